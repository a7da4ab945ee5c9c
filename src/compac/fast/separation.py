"""The widest separation of exact points by a plane, or a few that no plane separates.

An example is the integer vector ±m(x, 1), with the sign of its label and any m > 0. A half-space
is right on some examples just when it has a positive product with each of their vectors.

Put m after each vector, and take the point of their cone that is nearest to (0, ..., 0, 1). If it
is that point itself, the vectors that make it sum to 0, and so conflict. Otherwise what is left
over is the direction of widest margin. Doubles suggest which vectors to start from.

Source: least distance programming, in Lawson and Hanson, "Solving Least Squares Problems" (1974),
cited second-hand.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from math import gcd
from typing import TypeAlias, TypeVar

import numpy as np
from flint import fmpq, fmpq_mat, fmpz, fmpz_mat
from numpy.typing import NDArray

from compac.fast.simplest import simplest_between
from compac.kernel.analysis.rational import Rational

N = TypeVar("N", float, fmpq)

Signed: TypeAlias = tuple[int, ...]
Doubles: TypeAlias = NDArray[np.float64]


def products(matrix: fmpz_mat, direction: Sequence[int]) -> list[fmpz]:
    entries: list[fmpz] = (matrix * fmpz_mat(len(direction), 1, list(direction))).entries()
    return entries


def _descend(rows: list[int], now: list[N], ideal: Callable[[list[int]], list[N]]) -> list[N]:
    """Moves the rows' weights towards their least squares. A row whose weight reaches 0 leaves."""
    while rows:
        pairs = list(zip(now, goal := ideal(rows), strict=True))
        stops = [(u / (u - z) if u > 0 else u, k) for k, (u, z) in enumerate(pairs) if z <= 0]
        if not stops:
            return goal
        step, leaving = min(stops)
        now = [u + step * (z - u) for u, z in pairs]
        del rows[leaving], now[leaving]
    return []


def as_doubles(vectors: Sequence[Signed]) -> Doubles:
    """Each with m after it, and of length 1."""
    longest = (max(map(abs, vector)) for vector in vectors)
    rows = np.array([[x / most for x in v] for v, most in zip(vectors, longest, strict=True)])
    rows = np.column_stack([rows, np.abs(rows[:, -1])])
    unit: Doubles = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return unit


def suggested(doubles: Doubles) -> list[int]:
    """The rows that seem to conflict, or to lie nearest to the widest separation."""
    target = np.eye(doubles.shape[1])[-1]
    rows: list[int] = []
    weights: list[float] = []

    def ideal(rows: list[int]) -> list[float]:
        return list(np.linalg.lstsq(doubles[rows].T, target)[0].tolist())

    for _ in range(20 * len(target)):
        pulls = doubles @ (target - np.array(weights) @ doubles[rows])
        if pulls[entering := int(pulls.argmax())] < 1e-14 or entering in rows:
            break
        rows.append(entering)
        weights = _descend(rows, [*weights, 0.0], ideal)
    return rows


def widest(vectors: Sequence[Signed], start: Sequence[int]) -> tuple[list[int], list[int]]:
    """The direction of widest margin, or else a conflict with no spare vector.

    The start only saves time. Each round comes strictly nearer, so no set of rows comes twice.
    """
    longer = [(*vector, abs(vector[-1])) for vector in vectors]
    matrix, rows, weights = fmpz_mat(longer), list(start), list[fmpq]()

    def ideal(rows: list[int]) -> list[fmpq]:
        some = fmpz_mat([longer[k] for k in rows])
        return list((some * some.transpose()).solve(fmpz_mat([longer[k][-1:] for k in rows])))

    with suppress(ZeroDivisionError):  # the rows were independent only in doubles
        weights = _descend(rows, [fmpq(0)] * len(rows), ideal)
    rows = rows[: len(weights)]
    while True:
        left = [0] * matrix.ncols()
        tops, bottom = fmpq_mat(1, len(rows), weights).numer_denom()
        if rows:
            left = list(map(int, tops * fmpz_mat([longer[k] for k in rows])))
        left[-1] -= int(bottom)
        if not any(left):
            return [], rows
        pulls = products(matrix, left)
        if (worst := min(pulls)) >= 0:
            return left[:-1], []
        rows.append(pulls.index(worst))
        weights = _descend(rows, [*weights, fmpq(0)], ideal)


def centred(vectors: Sequence[Signed]) -> tuple[list[Signed], list[int]]:
    """With each feature moved to near 0, and stretched to a like spread. Also by how much."""
    powers, middles = [], []
    for axis in range(len(vectors[0]) - 1):
        values = [
            fmpq(vector[axis], vector[-1]) for vector in vectors[:: len(vectors) // 2_000 + 1]
        ]
        low, high = min(values), max(values)
        spread = high - low or fmpq(1)
        powers.append((spread.p.bit_length() - spread.q.bit_length()) * 30_103 // 100_000)
        middles.append(int(((low + high) / 2 / fmpq(10) ** powers[-1] + fmpq(1, 2)).floor()))
    top = max(0, *powers)
    stretches, unit = [10 ** (top - power) for power in powers], 10**top
    axes = [(stretch, middle * unit) for stretch, middle in zip(stretches, middles, strict=True)]
    return [
        (*[x * a - v[-1] * b for x, (a, b) in zip(v, axes, strict=False)], v[-1] * unit)
        for v in vectors
    ], stretches


def _shortened(weights: list[int], stretches: list[int], vectors: Sequence[Signed]) -> list[int]:
    """Weights with few digits that keep half of the gap, and an offset in its middle half."""
    matrix = fmpz_mat([vector[:-1] for vector in vectors])

    def gap(weights: list[int]) -> tuple[list[int], fmpq, fmpq]:
        plain = [w * stretch for w, stretch in zip(weights, stretches, strict=True)]
        sides: tuple[list[fmpq], list[fmpq]] = [], []
        for product, vector in zip(products(matrix, plain), vectors, strict=True):
            sides[vector[-1] > 0].append(fmpq(product, vector[-1]))
        return plain, max(sides[0]), min(sides[1])

    longest, (_, low, high) = max(map(abs, weights)), gap(weights)
    wanted = (high - low) / (2 * longest)
    for turn in count():
        scale = 10 ** max(turn, 2**turn >> 4)
        plain, low, high = gap([(2 * w * scale + longest) // (2 * longest) for w in weights])
        if high - low >= wanted * scale:
            break
    common = gcd(*plain)
    ends = ((3 * a + b) / (4 * common) for a, b in ((low, high), (high, low)))
    cutoff = simplest_between(*(Rational(int(end.p), int(end.q)) for end in ends))
    return [*(w // common * cutoff.denominator for w in plain), -cutoff.numerator]


def separating(vectors: Sequence[Signed]) -> tuple[list[int], list[int]]:
    """A short direction, well inside the gap, or else the vectors that conflict."""
    if len(signs := {vector[-1] > 0 for vector in vectors}) == 1:
        return [*[0] * (len(vectors[0]) - 1), 1 if signs.pop() else -1], []
    moved, stretches = centred(vectors)
    direction, conflict = widest(moved, suggested(as_doubles(moved)) if len(moved) > 20 else [])
    return direction and _shortened(direction[:-1], stretches, vectors), conflict
