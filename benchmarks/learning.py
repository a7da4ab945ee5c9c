"""Races in learning: stumps, the first ideal point, VC dimension and failure probability."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, product
from typing import Any

import numpy as np
from measure import Race
from sklearn.tree import DecisionTreeClassifier

import compac
from compac.fast.risk import worst_erm_failure
from compac.fast.simplest import simplest_between
from compac.kernel import Distribution, FiniteClass, Rational, exact_ideal_point_erm, thresholds


def _data(rows: int, features: int, noise: float) -> tuple[Any, Any]:
    random = np.random.default_rng(0)
    points = random.random((rows, features))
    return points, (points[:, -1] > 0.3) ^ (random.random(rows) < noise)


def stumps() -> Iterator[Race]:
    for features, noise in product((1, 10), (0, 0.2)):
        points, labels = _data(10**6, features, noise)
        yield Race(
            f"Stump, 10⁶ × {features}, {'noisy' if noise else 'clean'}",
            "scikit-learn, depth 1",
            0.5,
            partial(compac.learn, points, labels),
            partial(DecisionTreeClassifier(max_depth=1).fit, points, labels),
            lambda fit, tree, x=points, y=labels: (
                0 <= (tree.predict(x) != y).sum() - fit.errors < 100
            ),
            repeats=3,
        )
    large, small = (partial(compac.learn, *_data(rows, 1, 0.2)) for rows in (10**7, 10**6))
    yield Race(
        "Stump, 10⁷ × 1",
        "ours at 10⁶",
        None,
        large,
        small,
        lambda a, b: abs(a.index[2] - b.index[2]) < 0.01,
    )


def ideal_points() -> Iterator[Race]:
    def gap(digits: int) -> tuple[Rational, Rational]:
        low = Rational(compac.real("sqrt(2)", digits + 3).value)
        return low, low + Rational(1, 10**digits)

    low, high = gap(3)
    search = partial(exact_ideal_point_erm, thresholds(), [(low, 0), (high, 1)], 10**6)
    fast = partial(simplest_between, low, high)
    yield Race(
        "First ideal point, gap 10⁻³",
        "the generic search",
        0.01,
        fast,
        search,
        lambda a, b: a == b.value.value,
    )
    for digits, fewer in ((100, 10), (1000, 100)):
        large, small = (partial(simplest_between, *gap(n)) for n in (digits, fewer))
        yield Race(
            f"First ideal point, gap 10^-{digits}",
            f"ours at 10^-{fewer}",
            None,
            large,
            small,
            lambda a, b: abs(a - b) < Rational(1, 10**9),
        )


def _level_by_level(rows: list[tuple[int, ...]]) -> int:
    """Tries only the sets all of whose subsets are shattered."""
    level, size = {()}, 0
    while True:
        larger = ((*s, c) for s in level for c in range(max(s, default=-1) + 1, len(rows[0])))
        hopeful = (s for s in larger if all(part in level for part in combinations(s, size)))
        level = {
            s for s in hopeful if len({tuple(row[c] for c in s) for row in rows}) == 2 ** (size + 1)
        }
        if not level:
            return size
        size += 1


def dimensions() -> Iterator[Race]:
    heights = (
        np.array(list(product(range(-3, 4), repeat=4)))
        @ np.array(list(product((0, 1), repeat=4))).T
    )
    tables = {
        "1,882 threshold functions": np.unique(
            np.concatenate([heights > c for c in range(-13, 13)]), axis=0
        ),
        "random 200 × 20": np.random.default_rng(0).random((200, 20)) < 0.5,
    }
    for name, table in tables.items():
        rows = list(map(tuple, table.astype(int).tolist()))
        ours, theirs = partial(compac.vc, rows), partial(_level_by_level, rows)
        yield Race(
            f"VC dimension, {name}",
            "level by level",
            0.01,
            ours,
            theirs,
            lambda a, b: a.dimension == b,
            3,
        )


def failure_probability() -> Iterator[Race]:
    atoms, size, trials = 16, 30, 10**5
    cuts = FiniteClass(
        tuple(tuple(int(x >= cut) for x in range(atoms)) for cut in range(atoms + 1))
    )
    target = cuts.rows[atoms // 2]

    def simulated() -> float:
        seen = np.random.default_rng(0).multinomial(size, [1 / atoms] * atoms, trials) > 0
        mistakes = np.array(cuts.rows) != target
        bad = mistakes[8 * mistakes.sum(axis=1) >= atoms]
        return float((seen.astype(np.float32) @ bad.T == 0).any(axis=1).mean())

    yield Race(
        "Worst threshold ERM's failure probability",
        "Monte Carlo, 10⁵ trials",
        1,
        partial(
            worst_erm_failure, cuts, Distribution.uniform(enumerate(target)), size, Rational(1, 8)
        ),
        simulated,
        lambda exact, share: abs(float(exact) - share) < 4 * (share * (1 - share) / trials) ** 0.5,
    )
