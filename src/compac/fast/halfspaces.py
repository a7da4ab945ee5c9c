"""Exact ERM for half-spaces, on the signed vectors of `separation`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from math import comb, gcd, isqrt, lcm

import numpy as np
from flint import fmpz, fmpz_mat

from compac.fast.columns import Column, Mask, Rows
from compac.fast.fewest import MAX_CANDIDATES, MAX_ROWS, Found, Unproved, can_exhaust, fewest
from compac.fast.separation import (
    Doubles,
    Signed,
    as_doubles,
    centred,
    products,
    separating,
    suggested,
    widest,
)
from compac.kernel.analysis.rational import Rational
from compac.kernel.errors import LimitExceeded

MAX_FEATURES = 64
STEPS = 300_000_000
"""Of z3, which counts its own. Long numbers and many rows make each dearer, so get fewer."""

_TRIES = 10**9  # for conflicts, in units of about one product of doubles


def signed(columns: Sequence[Column], labels: Mask) -> list[Signed]:
    if len(columns) > MAX_FEATURES:
        raise LimitExceeded(f"a half-space may have at most {MAX_FEATURES} features")
    vectors = []
    for row, label in enumerate(labels.tolist()):
        point = [column.value(row) for column in columns]
        scale = lcm(*[x.denominator for x in point]) * (1 if label else -1)
        vectors.append((*[x.numerator * (scale // x.denominator) for x in point], scale))
    return vectors


def _bits(vector: Signed) -> int:
    """About how long a determinant of such vectors is. Even with 0s and 1s, it grows."""
    return len(vector) * max(len(vector) // 4, *map(abs, vector)).bit_length()


def _labelled(direction: list[int], vectors: list[Signed]) -> Found:
    pairs = zip(products(fmpz_mat(vectors), direction), vectors, strict=True)
    ones = [product > 0 if vector[-1] > 0 else product < 0 for product, vector in pairs]
    return tuple(map(Rational, direction)), np.array(ones, dtype=np.bool_)


def _cheapest_to_drop(counts: dict[Signed, int], tries: Iterator[int]) -> tuple[int, list[Signed]]:
    """The vectors of least total count without which some direction is positive on the rest.

    The best direction can be turned until it is orthogonal to rank - 1 independent vectors.
    Turning it back a little settles those that it is orthogonal to, a smaller such problem. Each
    turn takes one of the `tries`, and if they run out the answer may not be the least.
    """
    vectors = list(counts)
    echelon, _, rank = fmpz_mat(vectors).rref()
    if rank == len(vectors):
        return 0, []
    axes = [next(j for j in range(echelon.ncols()) if echelon[i, j]) for i in range(rank)]
    reduced = [[vector[j] for j in axes] for vector in vectors]
    longest = max(abs(entry) for vector in reduced for entry in vector)
    matrix = fmpz_mat(reduced)
    table = np.array(reduced, dtype=np.int64) if (rank * longest) ** rank < 2**63 else None
    weights = np.array(list(counts.values()))
    best, dropped, seen = int(weights.sum()), vectors, set()
    for chosen, _ in zip(combinations(reduced, rank - 1), tries, strict=False):
        kernel, nullity = fmpz_mat(list(chosen) or [[0]]).nullspace()
        if nullity > 1:
            continue
        normal = [int(kernel[i, 0]) for i in range(rank)]
        if table is None:
            sides = np.array([1 if p > 0 else -1 if p else 0 for p in products(matrix, normal)])
        else:
            sides = table @ np.array([w // gcd(*normal) for w in normal], dtype=np.int64)
        for wrong in (sides < 0, sides > 0):
            cost = int(weights @ wrong)
            if cost < best and (case := (wrong.tobytes(), (sides == 0).tobytes())) not in seen:
                seen.add(case)
                level = {vectors[k]: counts[vectors[k]] for k in np.flatnonzero(sides == 0)}
                more, others = _cheapest_to_drop(level, tries) if level else (0, [])
                if cost + more < best:
                    best, dropped = (
                        cost + more,
                        [vectors[k] for k in np.flatnonzero(wrong)] + others,
                    )
    return best, dropped


def _seemingly_right(doubles: Doubles) -> Mask:
    """The rows that a good half-space gets right. It comes from Newton's method on the logistic
    loss, in which a row counts for ever less as it goes on being wrong."""
    points = doubles[:, :-1]
    direction, best = np.zeros(points.shape[1]), np.zeros(len(points), dtype=np.bool_)
    for turn in range(100):
        margins = points @ direction
        best = max(best, margins > 0, key=np.count_nonzero)
        doubt = (1 - np.tanh(margins / 2)) / 2
        counts = (1 - doubt) ** max(0, (turn - 10) / 60)
        curvature = points.T * (counts * doubt * (1 - doubt)) @ points
        ridge = 1e-4 * 0.8**turn + 1e-9
        slope = (counts * doubt) @ points - ridge * direction
        step = np.linalg.solve(curvature + ridge * np.eye(len(direction)), slope)
        direction += step / max(1, np.linalg.norm(step) / (1 + np.linalg.norm(direction) / 2))
    return best


def _add_each(
    moved: list[Signed], doubles: Doubles, right: Mask, most: int, peel: bool
) -> list[list[int]]:
    """Adds that many mistakes to the `right` rows, one by one, and gives the conflicts.

    One that makes a conflict leaves again. To `peel` is to take the whole conflict with it, so
    that no two share a row, and each costs any half-space a mistake.
    """
    conflicts = []
    for mistake in np.flatnonzero(~right)[:most]:
        right[mistake] = True
        rows = np.flatnonzero(right)[suggested(doubles[right])]
        if conflict := widest([moved[k] for k in rows], range(len(rows)))[1]:
            right[rows[conflict] if peel else mistake] = False
            conflicts.append(rows[conflict].tolist())
    return conflicts


def work_of_a_try(vectors: list[Signed]) -> int:
    """That of adding one mistake, in the units of `_TRIES`."""
    size, bits = len(vectors[0]), max(map(_bits, vectors))
    return size**2 * len(vectors) + size * bits**2 // 8 + 10**5


def disjoint_conflicts(vectors: list[Signed], right: Mask) -> list[list[int]]:
    """At most one for each mistake of a half-space that is right on those rows."""
    moved = centred(vectors)[0]
    return _add_each(moved, as_doubles(moved), right.copy(), len(vectors), peel=True)


def searched_halfspace(vectors: list[Signed], steps: int = STEPS, shown: int = MAX_ROWS) -> Found:
    """For a sample that none fits: from a good half-space, by disjoint conflicts, then by z3."""
    labels, size = np.array([vector[-1] > 0 for vector in vectors]), len(vectors[0])

    def fitting(rows: Rows) -> Found:
        direction = separating([vectors[k] for k in rows])[0] if len(rows) else []
        return _labelled(direction or [0] * size, vectors)

    def encode(rows: Rows) -> tuple[str, list[str]]:
        def right_on(vector: Signed) -> str:
            terms = (f"(* {fmpz(x)} w{axis})" for axis, x in enumerate(vector))
            return f"(>= (+ {' '.join(terms)}) {abs(fmpz(vector[-1]))})"

        unknowns = "".join(f"(declare-const w{axis} Real)" for axis in range(size))
        return unknowns, [right_on(vectors[k]) for k in rows]

    moved = centred(vectors)[0]
    doubles = as_doubles(moved)
    bits = max(map(_bits, vectors))
    tries = _TRIES // work_of_a_try(vectors)
    right = _seemingly_right(doubles)
    _add_each(moved, doubles, more := right.copy(), tries // 8, peel=False)
    starts = [more, *([right] if (more != right).any() else []), labels == (labels.mean() > 0.5)]
    found = min(
        (fitting(np.flatnonzero(rows)) for rows in starts),
        key=lambda found: np.count_nonzero(found[1] != labels),
    )
    bound = max(1, len(_add_each(moved, doubles, found[1] == labels, tries, peel=True)))
    steps = steps * 40**3 // (40**3 + bits**3) * 500 // max(500, min(len(vectors), shown))
    return fewest(found, bound, labels, np.arange(len(labels)), shown, steps, encode, fitting)


def halfspace_conflict(columns: Sequence[Column], labels: Mask) -> list[int]:
    """At most d + 2 rows that no half-space fits, or none if one fits them all."""
    return sorted(separating(signed(columns, labels))[1]) if len(labels) else []


def best_halfspace(columns: Sequence[Column], labels: Mask) -> Found:
    """An index with the fewest mistakes, in small integers, and the rows that it labels 1."""
    if labels.all() or not labels.any():
        return (*[Rational(0)] * len(columns), Rational(int(labels.any()))), labels
    vectors = signed(columns, labels)
    if direction := separating(vectors)[0]:
        return tuple(map(Rational, direction)), labels
    counts = Counter(vectors)
    rank = fmpz_mat(list(counts)).rank()
    candidates = comb(len(counts), rank - 1)
    cost = 1 + sum(isqrt(_bits(v) ** 3) for v in counts) // (8_000 * len(counts))  # of a product
    if can_exhaust(candidates, (len(counts) + rank**2) * cost):
        if rank > 5:  # so few rows in so many dimensions have few mistakes, which z3 finds sooner
            with suppress(Unproved):
                return searched_halfspace(vectors, 50 * candidates)
        tries = iter(range(3 * MAX_CANDIDATES))
        dropped = set(_cheapest_to_drop(counts, tries)[1])
        if next(tries, None) is not None:
            return _labelled(separating([v for v in vectors if v not in dropped])[0], vectors)
    return searched_halfspace(vectors)
