"""ERM on exact data makes as few mistakes as brute force.

Statement: on rational points, the sweeps for thresholds, stumps and intervals and the exact
searches for boxes and half-spaces give a hypothesis with the fewest mistakes, whether the
sample is realizable or not. If the budget for a box or a half-space ends, its lower bound is true.
On a realizable sample the threshold is the first ideal point that fits and is not itself one of the
points.

Why: only the order of the points matters along an axis, so finitely many cutoffs cover every
case. A best half-space can be turned until it rests on some of the points. The simplest
rational in an interval has the least height there.

Checked: mistake counts against leaving out every subset of the sample, on points with ties,
repeats, values that no double tells apart and values whose products just pass 64 bits; that each
conflict is unrealizable and has no spare row; the first ideal point, against the core's search and
by its parents. Samples that are built round a known optimum go to 33,000 rows, ten dimensions and
numbers of thousands of bits.

Not checked: other samples of more than 9 points or 3 dimensions, which the tests cover.

Source: standard algorithms; the claims are our own.

Uses: ideal_point_erm

Claims by sentence:
  "a hypothesis with the fewest mistakes": *_matches_brute_force, *_finds_a_planted_optimum
  "its lower bound is true": *_brackets_the_optimum
  "the first ideal point that fits": simplest_rational_is_the_first_ideal_point
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Annotated, TypeAlias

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
from compac.kernel import Hypothesis, Rational, Vector, exact_ideal_point_erm, thresholds
from compac.strategies import Domain
from compac.strategies.named.classes import TableAndSample
from compac.strategies.named.exact_data import (
    FEW_IN_SPACE,
    IN_SPACE,
    IN_THE_PLANE,
    ON_THE_LINE,
    SMALL_TABLES,
    AnyFraction,
    CommonDenominator,
    ExactValues,
    NumeralTable,
    Numerator,
    Shown,
    Steps,
    Values,
    Width,
)
from compac.strategies.named.planted import PLANTED, SEARCHED, Planted
from compac.strategies.reference.geometry import JUDGES, Example

Core: TypeAlias = Callable[[Vector], Hypothesis[Vector, int]]
"""The hypothesis that the kernel's presentation gives to an index."""

_SOLVERS: dict[str, tuple[Solver, ConflictFinder]] = {
    "threshold": (best_threshold, threshold_conflict),
    "interval": (best_box, box_conflict),
    "stump": (best_stump, stump_conflict),
    "box": (best_box, box_conflict),
    "halfspace": (best_halfspace, halfspace_conflict),
}


def _without_repeats(solver: Solver) -> Solver:
    def ignores_multiplicities(columns: Sequence[Column], labels: Mask) -> tuple[Vector, Mask]:
        """Keeps only the first example at each point, and so can't see a majority there."""
        keys = np.stack([column.keys for column in columns], axis=1)
        _, first, back = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        index, ones = solver([column.take(first) for column in columns], labels[first])
        return index, ones[back.ravel()]

    return ignores_multiplicities


def _law(kind: str, dimension: int, core: Core, tables: Domain[NumeralTable]) -> Claim[Solver]:
    judge, (solver, conflict) = JUDGES[kind], _SOLVERS[kind]

    @claim(of=solver, name=f"best_{kind}_in_dimension_{dimension}_matches_brute_force")
    def matches_brute_force(best: Solver, table: Annotated[NumeralTable, tables]) -> None:
        """The solver's index makes the fewest mistakes in its class, and labels the rows as the
        solver and the core say. If there are none the conflict is empty, and otherwise it is a
        set of rows that no hypothesis fits, though one does once any row is left out."""
        examples = [([Fraction(c) for c in x], y) for x, y in table]
        columns = [Column.of_numerals([x[k] for x, _ in table]) for k in range(dimension)]
        labels = np.array([y for _, y in table], dtype=np.bool_)
        telling(0 < labels.sum() < len(labels))

        index, ones = best(columns, labels)
        given = [judge.label([q.fraction() for q in index], x) for x, _ in examples]
        mistakes = sum(label != y for label, (_, y) in zip(given, table, strict=True))
        assert mistakes == judge.fewest_mistakes(examples)
        assert ones.tolist() == given
        assert [core(index)(tuple(map(Rational, x))) for x, _ in examples] == given

        clash = [examples[row] for row in conflict(columns, labels)]
        assert judge.fewest_mistakes(clash) == min(mistakes, 1)
        for k in range(len(clash)):
            assert judge.fewest_mistakes(clash[:k] + clash[k + 1 :]) == 0
        assert mistakes or not clash

    matches_brute_force.control(_without_repeats(solver))
    return matches_brute_force


def _planted_law(kind: str, name: str, solver: Solver, samples: Domain[Planted]) -> Claim[Solver]:
    judge, (_, conflict) = JUDGES[kind], _SOLVERS[kind]

    def fits(examples: Sequence[Example]) -> bool:
        return judge.fewest_mistakes(examples, at_most=0) == 0

    @claim(of=solver, name=f"{name}_finds_a_planted_optimum")
    def finds_the_optimum(best: Solver, planted: Annotated[Planted, samples]) -> None:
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
        said = np.array([judge.label(exact, x) for x in points])[group]
        assert (said != labels).sum() == planted.fewest
        assert ones.tolist() == said.tolist()

        rows = conflict(columns, labels)
        clash = [(list(map(Fraction, points[group[k]])), given[group[k]]) for k in rows if k >= 0]
        assert len(clash) == len(rows) and (not fits(clash) if planted.fewest else not clash)
        assert all(fits(clash[:k] + clash[k + 1 :]) for k in range(len(clash)))

    finds_the_optimum.control(_without_repeats(solver))
    return finds_the_optimum


Search: TypeAlias = Callable[[Sequence[Column], Mask, int, int], Found]


def _searched(columns: Sequence[Column], labels: Mask, steps: int = 10**18, *shown: int) -> Found:
    """The search that is not exhaustive, wherever no half-space fits, with steps to spare."""
    if not halfspace_conflict(columns, labels):
        return best_halfspace(columns, labels)
    return searched_halfspace(signed(columns, labels), steps, *shown)


def _bracket_law(kind: str, subject: Search) -> Claim[Search]:
    judge = JUDGES[kind]

    @claim(of=subject, name=f"the_search_for_a_{kind}_brackets_the_optimum")
    def brackets(
        search: Search, table: Annotated[NumeralTable, SMALL_TABLES], steps: Steps, shown: Shown
    ) -> None:
        """However few steps z3 has, and however few rows it is shown at first, the fewest mistakes
        lie between the lower bound and those of the index. With 10¹⁸ steps the two meet."""
        examples = [([Fraction(c) for c in x], y) for x, y in table]
        least = judge.fewest_mistakes(examples) or 0
        assume(least > 0)
        columns = list(map(Column.of_numerals, zip(*(x for x, _ in table), strict=True)))
        labels = np.array([y for _, y in table], dtype=np.bool_)
        try:
            (index, ones), bound = search(columns, labels, steps, shown), None
        except Unproved as ended:
            (index, ones), bound = ended.found, ended.at_least
        given = [judge.label([q.fraction() for q in index], x) for x, _ in examples]
        mistakes = sum(label != y for label, (_, y) in zip(given, table, strict=True))
        assert ones.tolist() == given
        assert mistakes == least if bound is None else 0 < bound <= least and bound < mistakes
        assert bound is None or steps < 10**18

    @brackets.control
    def drops_a_row_of_each_conflict(columns: Sequence[Column], labels: Mask, *_: int) -> Found:
        """Takes the rows that are left to be the most that fit."""
        best, conflict = _SOLVERS[kind]
        rows = np.arange(len(labels))
        while clash := conflict(left := [column.take(rows) for column in columns], labels[rows]):
            rows = np.delete(rows, clash[0])
        index = [q.fraction() for q in best(left, labels[rows])[0]]
        points = ([column.value(k).fraction() for column in columns] for k in range(len(labels)))
        return tuple(map(Rational, index)), np.array([judge.label(index, x) for x in points])

    return brackets


def _threshold(index: Vector) -> Hypothesis[Vector, int]:
    return lambda x: thresholds().hypothesis(index[0])(x[0])


def _interval(index: Vector) -> Hypothesis[Vector, int]:
    return lambda x: kernel.intervals().hypothesis(index)(x[0])


LAWS = [
    _law("threshold", 1, _threshold, ON_THE_LINE),
    _law("interval", 1, _interval, ON_THE_LINE),
    _law("stump", 2, kernel.stumps(2).hypothesis, IN_THE_PLANE),
    _law("box", 2, kernel.boxes(2).hypothesis, IN_THE_PLANE),
    _law("halfspace", 2, kernel.halfspaces(2).hypothesis, IN_THE_PLANE),
    _law("box", 3, kernel.boxes(3).hypothesis, IN_SPACE),
    _law("halfspace", 3, kernel.halfspaces(3).hypothesis, FEW_IN_SPACE),
    *(_planted_law(k, f"best_{k}", _SOLVERS[k][0], PLANTED[k]) for k in _SOLVERS),
    _planted_law("box", "the_search_for_a_box", searched_box, SEARCHED["box"]),
    _planted_law("halfspace", "the_search_for_a_halfspace", _searched, SEARCHED["halfspace"]),
    _bracket_law("box", searched_box),
    _bracket_law("halfspace", _searched),
]


def _orders(column: Column, values: Values) -> bool:
    """Whether its keys are in the values' order, and give back those at and next to the ends'."""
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


@claim(of=Column.of_numerals)
def keys_are_in_the_order_of_the_values(
    read: Callable[[Sequence[str]], Column], values: ExactValues
) -> None:
    """A column's keys compare as its values do, and lead to the values at, below and above each.
    That holds from numerals, from rationals and from doubles, and with the rows reversed."""
    telling(len(values) > 1)
    column = read(list(map(str, values)))
    assert _orders(column, values)
    assert _orders(column.take(np.arange(len(values))[::-1]), values[::-1])
    assert _orders(Column.of_rationals(list(map(Rational, values))), values)
    whole = [value for value in values if value.denominator == 1 and -(2**53) < value < 2**53]
    assert _orders(Column.of_doubles(np.array(whole, dtype=np.float64)), whole)


@keys_are_in_the_order_of_the_values.control
def sorts_by_doubles(texts: Sequence[str]) -> Column:
    """Takes the nearest double for a key, so that values which are close get the same one."""
    values = list(map(Rational, texts))
    return Column(np.array([float(min(q, Rational(10**300))) for q in values]), values.__getitem__)


@claim(of=best_row)
def best_row_is_the_cores_erm(
    best: Callable[[Sequence[str], Sequence[int], Sequence[int]], int],
    problem: TableAndSample,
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


@claim(of=simplest_between)
def simplest_rational_is_the_first_ideal_point(
    simplest: Callable[[Rational | None, Rational | None], Rational],
    start: Numerator,
    width: Width,
    over: CommonDenominator,
) -> None:
    """The simplest rational in an interval or a half-line is the first threshold there that the
    core's search over ideal points reaches."""
    low, high = Rational(start, over), Rational(start + width, over)
    for below, above in ((low, high), (low, None), (None, high)):
        # The 0 sits just inside its end, since a cutoff at a 0 itself would fit.
        sample = [] if below is None else [(below + Rational(1, 10**6), 0)]
        sample += [] if above is None else [(above, 1)]
        first = answer(exact_ideal_point_erm(thresholds(), sample, 10**5))
        assert simplest(below, above) == first.value
    telling(not low < 0 < high)


@simplest_rational_is_the_first_ideal_point.control
def takes_the_mediant(low: Rational | None, high: Rational | None) -> Rational:
    """Adds the ends' numerators and denominators, which is simplest only for neighbours."""
    if low is None or high is None:
        return simplest_between(low, high)
    return Rational(low.numerator + high.numerator, low.denominator + high.denominator)


@claim(of=simplest_between)
def a_fraction_is_the_simplest_between_its_parents(
    simplest: Callable[[Rational | None, Rational | None], Rational], x: AnyFraction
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


a_fraction_is_the_simplest_between_its_parents.control(takes_the_mediant)
