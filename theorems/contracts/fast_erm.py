"""ERM on exact data makes as few mistakes as brute force.

Statement: on rational points, the sweeps for thresholds, stumps and intervals and the exact
searches for boxes and half-spaces give a hypothesis with the fewest mistakes, whether the
sample is realizable or not. If the budget for a box or a half-space ends, its lower bound is true.
On a realizable sample the threshold is the first ideal point that fits and is not itself one of the
points.

Why: only the order of the points matters along an axis, so finitely many cutoffs cover every
case. A best half-space can be turned until it rests on some of the points. The simplest
rational in an interval has the least height there.

Not checked: samples of more than 9 points or 3 dimensions, but for those that are built round a
known optimum. The tests cover others. Of the last sentence, only that the simplest rational in a
gap is the first ideal point there.

Source: standard algorithms. The claims are our own.

Uses: ideal_point_erm
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Annotated, Literal, TypeAlias

import numpy as np

from compac import kernel
from compac.claims import Claim, answer, assume, claim, telling
from compac.fast.boxes import best_box, searched_box
from compac.fast.columns import Column, Mask
from compac.fast.erm import (
    ConflictFinder,
    Solver,
    best_row,
    box_conflict,
    stump_conflict,
    threshold_conflict,
)
from compac.fast.fewest import Found, Unproved
from compac.fast.halfspaces import (
    best_halfspace,
    halfspace_conflict,
    searched_halfspace,
    signed,
)
from compac.fast.simplest import simplest_between
from compac.fast.sweeps import best_stump, best_threshold
from compac.kernel import FiniteClass, Hypothesis, Rational, Vector
from compac.strategies import (
    Domain,
    Draw,
    domain,
    finite_classes,
    integers,
    large_cases,
    lists,
    sampled_from,
    samples,
    sized,
    tuples,
)
from compac.strategies.reference.geometry import REFERENCES, Example

SOLVERS: dict[str, tuple[Solver, ConflictFinder]] = {
    "threshold": (best_threshold, threshold_conflict),
    "interval": (best_box, box_conflict),
    "stump": (best_stump, stump_conflict),
    "box": (best_box, box_conflict),
    "halfspace": (best_halfspace, halfspace_conflict),
}
"""For each class, a solver, and a finder of a few rows that no hypothesis fits."""

NUMPY = "it calls NumPy"

# Small samples, against brute force.

Table: TypeAlias = list[tuple[tuple[str, ...], int]]
"""Labelled points, with each coordinate written as a numeral."""

# Two spellings of one number, two numbers with one double, and one that is past every double.
NUMERALS = ["0", "1", "2", "-1", "1/3", "1.0", "1.00000000000000000001", "3", "1e400", "-5/2"]


@domain(
    "{size} labelled points in dimension {dimension}, "
    f"with coordinates among the first {{values}} of {', '.join(NUMERALS)}"
)
def tables(draw: Draw, dimension: int, *, size: int, values: int = 10) -> Table:
    """A search also takes fewer points, and often only three values, so that there are ties."""
    few = draw.choice((3, values)) if draw.searching else values
    example = tuples(tuples(*[sampled_from(NUMERALS[:few])] * dimension), sampled_from((0, 1)))
    return draw(lists(example, min_size=0 if draw.searching else size, max_size=size))


def near_overflow(usual: Domain[Table], dimension: int, size: int) -> Domain[Table]:
    """Adds large cases in which a coordinate fits in 64 bits, and a product of a few may not."""

    def scattered(bits: int, draw: Draw) -> Table:
        over = draw.towards(1, 2**bits - 1)
        return [
            (tuple(f"{draw.integer(-over, over)}/{over}" for _ in range(dimension)), row % 2)
            for row in range(draw.towards(0, size))
        ]

    return large_cases(usual, *(partial(scattered, bits) for bits in (18, 20, 24, 28, 31, 62)))


ON_THE_LINE = tables(1, size=sized(9, proof=4), values=sized(10, proof=3))
IN_THE_PLANE = near_overflow(tables(2, size=sized(9, proof=3), values=sized(10, proof=2)), 2, 9)
SEVEN_IN_SPACE = near_overflow(tables(3, size=7), 3, 7)


def brute_force_law(
    kind: str,
    dimension: int,
    core: Callable[[Vector], Hypothesis[Vector, int]],
    inputs: Domain[Table],
) -> Claim[Solver]:
    """The claim for one class. `core` is the hypothesis that the kernel gives to an index."""
    reference, (solver, conflict) = REFERENCES[kind], SOLVERS[kind]
    name = f"best_{kind}_in_dimension_{dimension}_matches_brute_force"

    @claim(of=solver, name=name, no_crosshair=NUMPY)
    def matches_brute_force(best: Solver, table: Annotated[Table, inputs]) -> None:
        """The solver's index makes the fewest mistakes in its class, and labels the rows as the
        solver and the core say. If there are none the conflict is empty, and otherwise it is a
        set of rows that no hypothesis fits, though one does once any row is left out."""
        examples = [([Fraction(c) for c in x], y) for x, y in table]
        columns = [Column.of_numerals([x[k] for x, _ in table]) for k in range(dimension)]
        labels = np.array([y for _, y in table], dtype=np.bool_)
        telling(0 < labels.sum() < len(labels))

        index, ones = best(columns, labels)
        given = [reference.label([q.fraction() for q in index], x) for x, _ in examples]
        mistakes = sum(label != y for label, (_, y) in zip(given, table, strict=True))
        assert mistakes == reference.fewest_mistakes(examples)
        assert ones.tolist() == given
        assert [core(index)(tuple(map(Rational, x))) for x, _ in examples] == given

        clash = [examples[row] for row in conflict(columns, labels)]
        assert reference.fewest_mistakes(clash) == min(mistakes, 1)
        for k in range(len(clash)):
            assert reference.fewest_mistakes(clash[:k] + clash[k + 1 :]) == 0
        assert mistakes or not clash

    matches_brute_force.control(without_repeats(solver))
    matches_brute_force.pin(table=[(("0",) * dimension, label) for label in (0, 1, 1)])
    return matches_brute_force


def without_repeats(solver: Solver) -> Solver:
    """A wrong solver, made from a right one."""

    def ignores_multiplicities(columns: Sequence[Column], labels: Mask) -> tuple[Vector, Mask]:
        """Keeps only the first example at each point, and so can't see a majority there."""
        keys = np.stack([column.keys for column in columns], axis=1)
        _, first, back = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        index, ones = solver([column.take(first) for column in columns], labels[first])
        return index, ones[back.ravel()]

    return ignores_multiplicities


def threshold(index: Vector) -> Hypothesis[Vector, int]:
    return lambda x: kernel.thresholds().hypothesis(index[0])(x[0])


def interval(index: Vector) -> Hypothesis[Vector, int]:
    return lambda x: kernel.intervals().hypothesis(index)(x[0])


LAWS: list[Claim[Solver]] = [
    brute_force_law("threshold", 1, threshold, ON_THE_LINE),
    brute_force_law("interval", 1, interval, ON_THE_LINE),
    brute_force_law("stump", 2, kernel.stumps(2).hypothesis, IN_THE_PLANE),
    brute_force_law("box", 2, kernel.boxes(2).hypothesis, IN_THE_PLANE),
    brute_force_law("halfspace", 2, kernel.halfspaces(2).hypothesis, IN_THE_PLANE),
    brute_force_law("box", 3, kernel.boxes(3).hypothesis, tables(3, size=9)),
    brute_force_law("halfspace", 3, kernel.halfspaces(3).hypothesis, SEVEN_IN_SPACE),
]


# The searches that have a budget.

Search: TypeAlias = Callable[[Sequence[Column], Mask, int, int], Found]


def search_for_halfspace(
    columns: Sequence[Column], labels: Mask, steps: int = 10**18, *shown: int
) -> Found:
    """The search with a budget, which is meant only for samples that no half-space fits."""
    if not halfspace_conflict(columns, labels):
        return best_halfspace(columns, labels)
    return searched_halfspace(signed(columns, labels), steps, *shown)


@domain("up to 9 labelled points in the plane, or 7 in space")
def small_tables(draw: Draw) -> Table:
    return draw(SEVEN_IN_SPACE if draw.index(2) else IN_THE_PLANE)


def bracket_law(kind: str, subject: Search) -> Claim[Search]:
    """The claim for one search."""
    reference = REFERENCES[kind]

    @claim(of=subject, name=f"the_search_for_a_{kind}_brackets_the_optimum", no_crosshair=NUMPY)
    def brackets(
        search: Search,
        table: Annotated[Table, small_tables()],
        steps: Annotated[int, sampled_from([10**18, 0, 40, 150, 600, 2_500])],
        shown: Literal[100, 1, 3],
    ) -> None:
        """However few steps z3 has, and however few rows it is shown at first, the fewest mistakes
        lie between the lower bound and those of the index. With 10¹⁸ steps the two meet."""
        examples = [([Fraction(c) for c in x], y) for x, y in table]
        least = reference.fewest_mistakes(examples) or 0
        assume(least > 0)
        columns = list(map(Column.of_numerals, zip(*(x for x, _ in table), strict=True)))
        labels = np.array([y for _, y in table], dtype=np.bool_)
        try:
            (index, ones), bound = search(columns, labels, steps, shown), None
        except Unproved as ended:
            (index, ones), bound = ended.found, ended.at_least
        given = [reference.label([q.fraction() for q in index], x) for x, _ in examples]
        mistakes = sum(label != y for label, (_, y) in zip(given, table, strict=True))
        assert ones.tolist() == given
        assert mistakes == least if bound is None else 0 < bound <= least and bound < mistakes
        assert bound is None or steps < 10**18

    @brackets.control
    def drops_a_row_of_each_conflict(columns: Sequence[Column], labels: Mask, *_: int) -> Found:
        """Takes the rows that are left to be the most that fit."""
        best, conflict = SOLVERS[kind]
        rows = np.arange(len(labels))
        while clash := conflict(left := [column.take(rows) for column in columns], labels[rows]):
            rows = np.delete(rows, clash[0])
        index = [q.fraction() for q in best(left, labels[rows])[0]]
        points = ([column.value(k).fraction() for column in columns] for k in range(len(labels)))
        return tuple(map(Rational, index)), np.array([reference.label(index, x) for x in points])

    return brackets


BRACKETS = [bracket_law("box", searched_box), bracket_law("halfspace", search_for_halfspace)]


# Large samples, whose fewest mistakes are known from how they are built.

Group: TypeAlias = tuple[tuple[Fraction | int, ...], int, int]
"""A point, a label, and how many rows there are with them."""


@dataclass(frozen=True)
class Planted:
    """A sample, and the fewest mistakes that a hypothesis can make on it."""

    groups: list[Group]
    fewest: int


def planted_law(kind: str, name: str, solver: Solver, inputs: Domain[Planted]) -> Claim[Solver]:
    """The claim for one solver. The samples are built below."""
    reference, (_, conflict) = REFERENCES[kind], SOLVERS[kind]

    def fits(examples: Sequence[Example]) -> bool:
        return reference.fewest_mistakes(examples, at_most=0) == 0

    @claim(of=solver, name=f"{name}_finds_a_planted_optimum", no_crosshair=NUMPY)
    def finds_the_optimum(best: Solver, planted: Annotated[Planted, inputs]) -> None:
        """On a sample whose fewest mistakes are known, the solver's index makes that many, and
        labels the rows as the solver says. The conflict is empty if there are none, and otherwise
        no hypothesis fits it, though one does once any row is left out."""
        points, given, times = zip(*planted.groups, strict=True)
        group = np.repeat(np.arange(len(points)), times)
        axes = zip(*points, strict=True)
        columns = [Column.of_rationals(list(map(Rational, axis))).take(group) for axis in axes]
        labels = np.array(given, dtype=np.bool_)[group]

        index, ones = best(columns, labels)
        exact = [q.fraction() for q in index]
        said = np.array([reference.label(exact, x) for x in points])[group]
        assert (said != labels).sum() == planted.fewest
        assert ones.tolist() == said.tolist()

        rows = conflict(columns, labels)
        clash = [(list(map(Fraction, points[group[k]])), given[group[k]]) for k in rows if k >= 0]
        assert len(clash) == len(rows) and (not fits(clash) if planted.fewest else not clash)
        assert all(fits(clash[:k] + clash[k + 1 :]) for k in range(len(clash)))

    finds_the_optimum.control(without_repeats(solver))
    return finds_the_optimum


def noisy_line(zeros: int, ones: int, noise: int) -> Planted:
    """A threshold's labels, with the first and the last `noise` points outvoted two to one.

    Each of those costs any hypothesis a mistake, and the threshold makes no other.
    """
    groups: list[Group] = []
    for x in range(zeros + ones):
        label, noisy = int(x >= zeros), not noise <= x < zeros + ones - noise
        groups += [((x,), 1 - label, 1), ((x,), label, 2)] if noisy else [((x,), label, 1)]
    return Planted(groups, 2 * noise)


@domain("a threshold's labels on 2 to 8 points of a line, with the ends outvoted or not")
def short_lines(draw: Draw) -> Planted:
    return noisy_line(1 + draw.index(4), 1 + draw.index(4), draw.index(2))


PAST_16_BITS = 2**15 + 2**7


def overflowing(draw: Draw) -> int:
    """A count that is negative if it is kept in 8 bits or in 16."""
    return PAST_16_BITS + draw.index(100)


def long_line(draw: Draw) -> Planted:
    return noisy_line(overflowing(draw), draw.towards(300, 700), 300)


def moved(planted: Planted, start: Fraction | int, *units: Fraction | int) -> Planted:
    """The sample with each axis stretched and shifted, which changes no count of mistakes."""
    groups = [
        (tuple(start + c * unit for c, unit in zip(x, units, strict=True)), y, times)
        for x, y, times in planted.groups
    ]
    return replace(planted, groups=groups)


def many_mistakes(draw: Draw) -> Planted:
    return noisy_line(150, draw.towards(270, 300), 140)


def stripes(width: int) -> Planted:
    """Four runs of zeros on a line, each before a longer run of ones. At best three are wrong.

    Disjoint conflicts don't show as much, so the bound has to come from z3.
    """
    period = 2 * width + 1
    return Planted([((x,), int(x % period >= width), 1) for x in range(4 * period)], 3 * width)


def padded_stripes(before: int, after: int, label: int) -> Planted:
    """Stripes in the plane, between rows that cost nothing: ones in a run of ones, or zeros off the
    line. If rows' numbers wrap round, z3 is shown a mistake under two, and counts it twice."""
    line, easy = stripes(12), (12, 1 - label)
    groups: list[Group] = [((*x, 0), y, times) for x, y, times in line.groups]
    return replace(line, groups=[(easy, label, before), *groups, (easy, label, after)])


def spread_out(draw: Draw) -> Planted:
    count = draw.towards(1, 320)
    return moved(noisy_line(count, count, count), 40_000, 1_001)


def wrong_label_last(most: int, draw: Draw) -> Planted:
    """The one wrong label is last, at a point that is past 64 bits."""
    count, far = draw.towards(2, most), (2**70,)
    return Planted([*noisy_line(count, count, 0).groups, (far, 1, 2), (far, 0, 1)], 1)


def heavy_point(label: int, draw: Draw) -> Planted:
    """A point that is there many times lies between two with the other label."""
    few, many = draw.towards(1, 100), overflowing(draw)
    groups: list[Group] = [((0,), 1 - label, few), ((2,), 1 - label, few), ((1,), label, many)]
    return Planted(groups, few)


def heavy_ones(draw: Draw) -> Planted:
    """A heavy point with the label 1, and a lone 1 beyond the zeros, so that no box fits."""
    groups = heavy_point(1, draw).groups
    return Planted([((3,), 1, 1), *groups], 1)


def fine_line(draw: Draw) -> Planted:
    """No double tells two of these points apart."""
    unit = Fraction(1, 3 ** draw.towards(0, 1_500))
    return moved(noisy_line(6, 6, 1), Fraction(draw.integer(), 7), unit)


def on_a_late_axis(way: int, draw: Draw) -> Planted:
    """Only the eighth or a later feature varies. Another follows it, for a box to sweep."""
    before, line = (0,) * draw.towards(0, 8), noisy_line(30, 30, 12)
    return replace(line, groups=[((*before, way * x, 0), y, n) for (x,), y, n in line.groups])


def on_axis(axis: int, length: int, dimension: int) -> tuple[int, ...]:
    return tuple(length * (k == axis) for k in range(dimension))


def star(dimension: int, outliers: int, zeros: int, draw: Draw) -> Planted:
    """A 1 on each axis, after many distant zeros, and after some ones that are outvoted."""
    far: Group = ((9,) * dimension, 0, zeros + draw.index(100))
    bad = [(on_axis(k, -5, dimension), y, 2 - y) for k in range(outliers) for y in (0, 1)]
    good = [(on_axis(k, 5, dimension), 1, 1) for k in range(dimension - 1)]
    return Planted([far, *bad, *good], outliers)


def simplex(draw: Draw) -> Planted:
    """The corners are ones, twice each, and a 0 lies inside. The conflict is all of them."""
    late = draw.towards(0, 2)
    lengths, dimension = [8] * 7 + [17 + draw.integer(0) % 2**200 for _ in range(late)], 7 + late
    corners = [(on_axis(k, length, dimension), 1, 2) for k, length in enumerate([*lengths, 0])]
    return moved(Planted([*corners, ((1,) * dimension, 0, 1)], 1), -1, *[1] * dimension)


def fine_parabola(draw: Draw) -> Planted:
    """A noisy line, bent into a parabola that is too small for doubles."""
    line, unit = noisy_line(4, 4, 4), Fraction(1, 3 ** draw.towards(0, 500))
    curve = replace(line, groups=[((x, x * x), y, times) for (x,), y, times in line.groups])
    return moved(curve, 1, unit, unit / 5**90)


def collinear(draw: Draw) -> Planted:
    """A 0 lies between two ones, and each has denominators of its own."""
    total, xs = Fraction(1, 11**30), (3 ** (40 + draw.index(60)), 11**15, 2)
    points = [(Fraction(1, x), total - Fraction(1, x)) for x in xs]
    return Planted([(x, y, 1) for x, y in zip(points, (1, 0, 1), strict=True)], 1)


def oblique(draw: Draw) -> Planted:
    """A half-space's labels, with the points nearest to its boundary last.

    The later axes are so fine that no double tells two points apart along them.
    """
    dimension, count = draw.towards(1, 9), draw.towards(2, 1_300)
    weights = [draw.integer(1, 1_000) for _ in range(dimension)]
    points = [tuple(draw.integer(-999, 999) for _ in weights) for _ in range(count)]
    heights = sorted((-abs(h := sum(map(int.__mul__, weights, x))), h, x) for x in points)
    units = [Fraction(1, 3**50) if axis >= 7 else 1 for axis in range(dimension)]
    return moved(Planted([(x, int(h > 0), 1) for _, h, x in heights], 0), 1, *units)


LINES = (long_line, partial(wrong_label_last, 700), fine_line)
HEAVY_ZERO = partial(heavy_point, 0)
WIDE = (partial(on_a_late_axis, 1), partial(star, 9, 4, 128))

FOR_SOLVERS: dict[str, list[Callable[[Draw], Planted]]] = {
    "threshold": [*LINES],
    "interval": [*LINES, HEAVY_ZERO, heavy_ones],
    "stump": [*LINES, partial(on_a_late_axis, -1), HEAVY_ZERO],
    "box": [*WIDE, partial(star, 3, 1, PAST_16_BITS)],
    "halfspace": [
        spread_out,
        partial(wrong_label_last, 450),
        HEAVY_ZERO,
        simplex,
        fine_parabola,
        oblique,
    ],
}
LAWS += [
    planted_law(kind, f"best_{kind}", SOLVERS[kind][0], large_cases(short_lines(), *large, turns=6))
    for kind, large in FOR_SOLVERS.items()
]

FOR_SEARCHES = (many_mistakes, HEAVY_ZERO, simplex, partial(wrong_label_last, 1_500))
BOX_SEARCH = planted_law(
    "box", "the_search_for_a_box", searched_box, large_cases(short_lines(), *FOR_SEARCHES, *WIDE)
)
BOX_SEARCH.pin(planted=stripes(36))
BOX_SEARCH.pin(planted=padded_stripes(250, 2**15 - 150, label=1))

HALFSPACE_SEARCH = planted_law(
    "halfspace",
    "the_search_for_a_halfspace",
    search_for_halfspace,
    large_cases(short_lines(), *FOR_SEARCHES, fine_parabola, collinear),
)
HALFSPACE_SEARCH.pin(planted=padded_stripes(155, 1, label=0))
HALFSPACE_SEARCH.pin(planted=padded_stripes(250, 2**15 - 150, label=0))


# Columns, which the solvers sort by their keys.

Values: TypeAlias = Sequence[Fraction | int]


def many_values(draw: Draw) -> Values:
    """A long column, whose last three values have one double."""
    return [*range(overflowing(draw)), 2**60 + 2, 2**60, 2**60 + 1]


def one_cluster(draw: Draw) -> Values:
    """Hundreds of values with one double."""
    return [1 + Fraction(k, 3**700) for k in reversed(range(draw.towards(1, 700)))]


def many_clusters(draw: Draw) -> Values:
    """Hundreds of doubles with three values each."""
    return [(k << 60) + extra for k in range(1, draw.towards(2, 700)) for extra in (2, 0, 1)]


VALUES = sampled_from([Fraction(text) for text in NUMERALS], f"one of {', '.join(NUMERALS)}")
COLUMNS: Domain[Values] = large_cases(
    lists(VALUES, min_size=1, max_size=sized(9, proof=2)),
    many_values,
    one_cluster,
    many_clusters,
    turns=6,
)


def keys_order(column: Column, values: Values) -> bool:
    """Whether the keys are in the values' order, and three of them lead to their neighbours."""
    distinct = sorted(set(values))
    places = {value: place for place, value in enumerate(distinct)}
    ranks = np.unique(column.keys, return_inverse=True)[1].tolist()
    if len(column) != len(values) or ranks != [places[value] for value in values]:
        return False
    padded = [None, *distinct, None]
    ends = [(column.keys[row], ranks[row]) for row in (0, len(values) // 2, -1) if values]
    return all(
        [column.below(key), column.at(key), column.above(key)] == padded[rank : rank + 3]
        for key, rank in ends
    )


@claim(of=Column.of_numerals, no_crosshair=NUMPY)
def keys_are_ordered_as_values(
    read: Callable[[Sequence[str]], Column], values: Annotated[Values, COLUMNS]
) -> None:
    """A column's keys compare as its values do, and lead to the values at, below and above each.
    That holds from numerals, from rationals and from doubles, and with the rows reversed."""
    telling(len(values) > 1)
    column = read(list(map(str, values)))
    assert keys_order(column, values)
    assert keys_order(column.take(np.arange(len(values))[::-1]), values[::-1])
    assert keys_order(Column.of_rationals(list(map(Rational, values))), values)
    whole = [value for value in values if value.denominator == 1 and -(2**53) < value < 2**53]
    assert keys_order(Column.of_doubles(np.array(whole, dtype=np.float64)), whole)


@keys_are_ordered_as_values.control
def sorts_by_doubles(texts: Sequence[str]) -> Column:
    """Takes the nearest double for a key, so that values which are close get the same one."""
    values = list(map(Rational, texts))
    return Column(np.array([float(min(q, Rational(10**300))) for q in values]), values.__getitem__)


# Finite classes, as tables of 0s and 1s.

ClassAndSample: TypeAlias = tuple[FiniteClass, list[tuple[int, int]]]


def best_row_last(draw: Draw) -> ClassAndSample:
    return FiniteClass(((0,),) * overflowing(draw) + ((1,),)), [(0, 1)]


def deciding_point_last(draw: Draw) -> ClassAndSample:
    zeros = (0,) * overflowing(draw)
    return FiniteClass(((*zeros, 0), (*zeros, 1))), [(len(zeros), 1)]


def majority_last(draw: Draw) -> ClassAndSample:
    few, lead = draw.towards(0, 1_200), overflowing(draw)
    return FiniteClass(((1,), (0,))), [(0, 1)] * few + [(0, 0)] * (few + lead)


POINTS = sized(4, proof=2)
CLASSES_AND_SAMPLES = large_cases(
    tuples(finite_classes(POINTS), samples(POINTS, max_size=sized(8, proof=4))),
    best_row_last,
    deciding_point_last,
    majority_last,
)


@claim(of=best_row, no_crosshair=NUMPY)
def best_row_is_the_cores_erm(
    best: Callable[[Sequence[str], Sequence[int], Sequence[int]], int],
    problem: Annotated[ClassAndSample, CLASSES_AND_SAMPLES],
) -> None:
    """The best row of a 0/1 table is the core's ERM: the first with the fewest mistakes."""
    table, sample = problem
    rows = ["".join(map(str, row)) for row in table.rows]
    points, labels = [x for x, _ in sample], [y for _, y in sample]
    telling(len(set(rows)) > 1 and len(sample) > 0)
    assert best(rows, points, labels) == kernel.finite_erm(table.hypotheses(), sample)


@best_row_is_the_cores_erm.control
def breaks_ties_the_other_way(
    rows: Sequence[str], points: Sequence[int], labels: Sequence[int]
) -> int:
    """Takes the last of the best rows."""
    return len(rows) - 1 - best_row(rows[::-1], points, labels)


# The simplest rational in a gap, which the sweeps choose for a cutoff.

Simplest: TypeAlias = Callable[[Rational | None, Rational | None], Rational]
"""Takes the two ends. None is no end."""


@claim(of=simplest_between, no_crosshair="it divides by unknowns")
def simplest_rational_is_the_first_ideal_point(
    simplest: Simplest,
    start: Annotated[int, integers(sized(-60, proof=-12), sized(60, proof=12))],
    width: Annotated[int, integers(1, sized(9, proof=3))],
    over: Annotated[int, integers(1, sized(20, proof=5))],
) -> None:
    """The simplest rational in an interval or a half-line is the first threshold there that the
    core's search over ideal points reaches."""
    low, high = Rational(start, over), Rational(start + width, over)
    for below, above in ((low, high), (low, None), (None, high)):
        # The 0 sits just inside its end, since a cutoff at a 0 itself would fit.
        zeros = [] if below is None else [(below + Rational(1, 10**6), 0)]
        ones = [] if above is None else [(above, 1)]
        first = answer(kernel.exact_ideal_point_erm(kernel.thresholds(), zeros + ones, 10**5))
        assert simplest(below, above) == first.value
    telling(not low < 0 < high)


@simplest_rational_is_the_first_ideal_point.control
def takes_the_mediant(low: Rational | None, high: Rational | None) -> Rational:
    """Adds the ends' numerators and denominators, which is simplest only for neighbours."""
    if low is None or high is None:
        return simplest_between(low, high)
    return Rational(low.numerator + high.numerator, low.denominator + high.denominator)


@domain("any of -{most}/q to {most}/q, for q from 2 to {most}")
def fractions(draw: Draw, most: int) -> Fraction:
    return Fraction(draw.integer(-most, most), draw.integer(2, most))


FRACTIONS = large_cases(
    fractions(sized(10**6, proof=12)),
    lambda draw: draw.integer() + Fraction(1, draw.integer(2)),
    lambda draw: draw(fractions(2**3_000)),
)


@claim(of=simplest_between, no_crosshair="it divides by unknowns")
def fraction_is_simplest_between_its_parents(
    simplest: Simplest, x: Annotated[Fraction, FRACTIONS]
) -> None:
    """A fraction that is no integer is the simplest in each interval round it that keeps between
    its two parents in the Stern-Brocot tree."""
    assume(x.denominator > 1)
    p, q = x.as_integer_ratio()
    b = pow(p, -1, q)
    left, middle, right = Rational(p * b // q, b), Rational(x), Rational(p - p * b // q, q - b)
    for low in (left, (left + middle) / 2):
        for high in (right, (middle + right) / 2):
            assert simplest(low, high) == middle


fraction_is_simplest_between_its_parents.control(takes_the_mediant)
