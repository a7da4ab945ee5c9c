r"""The mistakes of a rule that gives the label 1 to one run of a sorted sample.

Statement: a cut is a place in a sorted sample that parts no two equal points. Each cutoff makes a
cut, and each cut has a cutoff. A rule that gives 1 to the places between two cuts errs as often as
there are 1s, less their lead over the 0s in those places. `fewest_along` finds the best such runs.

Why: a one-to-one map of the rows keeps the number of the wrong ones, and of the right ones.

Not checked: labels other than 0 and 1.

Source: standard.

Uses: tables
"""

from collections.abc import Callable
from typing import Literal, TypeAlias

from compac.claims import assume, by_induction, exhibit, lemma, some, steps, use
from compac.kernel import Rational
from compac.kernel.learning.certificates import Examples, Fewest, Rows, fewest_along, sorts
from compac.theorems.lemmas.tables import one_to_one_le

Kind: TypeAlias = Literal["above", "below", "between"]
Sorts: TypeAlias = Callable[[Examples, int, Rows], bool]
Sweep: TypeAlias = Callable[[Examples, int, Rows], Fewest | None]


def has_axis(sample: Examples, axis: int) -> bool:
    return all(0 <= axis < len(x) for x, _ in sample)


def are_distinct(order: Rows, m: int) -> bool:
    """Whether the first m are."""
    return all(order[i] != order[j] for j in range(m) for i in range(j))


def _is_place(sample: Examples, order: Rows, k: int) -> bool:
    """The functions below ask this so as to be total, which spares the prover many obligations."""
    return 0 <= k < len(order) and 0 <= order[k] < len(sample)


def value(sample: Examples, axis: int, order: Rows, k: int) -> Rational:
    """That of the row at place k."""
    has_one = _is_place(sample, order, k) and 0 <= axis < len(sample[order[k]][0])
    return sample[order[k]][0][axis] if has_one else Rational(0)


def label(sample: Examples, order: Rows, k: int) -> int:
    return sample[order[k]][1] if _is_place(sample, order, k) else 0


def is_cut(sample: Examples, axis: int, order: Rows, k: int) -> bool:
    """Whether a cutoff can leave just the first k places below it."""
    n = len(order)
    return k in (0, n) or (
        0 < k < n and value(sample, axis, order, k - 1) < value(sample, axis, order, k)
    )


def lead_at(sample: Examples, order: Rows, k: int) -> int:
    """By how many the 1s outnumber the 0s, in the first k places."""
    return sum(2 * label(sample, order, t) - 1 for t in range(k))


def run_mistakes(sample: Examples, order: Rows, i: int, j: int) -> int:
    """Those of the rule that gives 1 to the places from i up to j."""
    return (
        (len(order) + lead_at(sample, order, len(order))) // 2
        - lead_at(sample, order, j)
        + lead_at(sample, order, i)
    )


# Orders.


@lemma(of=sorts)
def a_sorting_order_has_rows(sorts: Sorts, sample: Examples, axis: int, order: Rows) -> None:
    """An order that passes has a row of the sample at each place."""
    assume(has_axis(sample, axis))
    if sorts(sample, axis, order):
        assert len(order) == len(sample) and all(0 <= row < len(sample) for row in order)


@lemma(of=sorts)
def sorts_just_if_a_rising_permutation(
    sorts: Sorts, sample: Examples, axis: int, order: Rows
) -> None:
    """An order passes just if it is a permutation in which no point is above a later one."""
    assume(has_axis(sample, axis))
    passes, n = sorts(sample, axis, order), len(sample)

    def at(k: int) -> Rational:
        return value(sample, axis, order, k)

    with steps():

        def is_new(j: int) -> bool:
            return not any(order[i] == order[j] for i in range(j))

        def new(m: int) -> int:
            return sum(map(is_new, range(m)))

        def rises_from(i: int) -> Callable[[int], bool]:
            return lambda k: k < i or at(i) <= at(k)

        size = len(order)
        assert len(set(order)) == new(size)
        assert by_induction(
            lambda m: new(m) <= m and (new(m) == m) == all(map(is_new, range(m))), size
        )
        if passes:
            for j in range(n):
                for i in range(j):
                    assert by_induction(rises_from(i), j)
    has_rows = len(order) == n and all(0 <= row < n for row in order)
    rises = all(at(i) <= at(j) for j in range(n) for i in range(j))
    assert passes == (has_rows and are_distinct(order, n) and rises)


@lemma
def order_changes_no_count(marks: list[bool], order: Rows) -> None:
    """As many rows are marked in one order as in another."""
    n = len(marks)
    assume(len(order) == n and all(0 <= row < n for row in order) and are_distinct(order, n))
    moved = [marks[row] for row in order]
    with steps():

        def row_at(k: int) -> int:
            return order[k] if 0 <= k < n else 0

        def adds_up(xs: list[bool]) -> Callable[[int], bool]:
            return lambda m: sum(xs[k] for k in range(m)) + sum(not xs[k] for k in range(m)) == m

        use(one_to_one_le, moved, marks, row_at)
        use(one_to_one_le, [not b for b in moved], [not b for b in marks], row_at)
        assert by_induction(adds_up(marks), n) and by_induction(adds_up(moved), n)
    assert sum(moved) == sum(marks)


@lemma(using=[a_sorting_order_has_rows])
def mistakes_of_a_run(
    sample: Examples, axis: int, order: Rows, labels: Rows, i: int, j: int
) -> None:
    """If just the rows at the places from i up to j are given 1, then `run_mistakes` are wrong."""
    n = len(sample)
    assume(has_axis(sample, axis) and sorts(sample, axis, order))
    assume(all(0 <= y <= 1 for _, y in sample) and len(labels) == n and 0 <= i <= j <= n)
    assume(all(labels[order[k]] == (i <= k < j) for k in range(n)))

    def errors(m: int) -> int:
        return sum(0 if labels[row] == sample[row][1] else 1 for row in range(m))

    with steps():
        wrong = [labels[row] != sample[row][1] for row in range(n)]
        assert by_induction(lambda m: sum(wrong[row] for row in range(m)) == errors(m), n)
        assert by_induction(
            lambda m: (
                2 * sum(wrong[order[k]] for k in range(m))
                == m
                + lead_at(sample, order, m)
                - 2 * lead_at(sample, order, min(m, j))
                + 2 * lead_at(sample, order, min(m, i))
            ),
            n,
        )
        use(sorts_just_if_a_rising_permutation, sample, axis, order)
        use(order_changes_no_count, wrong, order)
    assert errors(n) == run_mistakes(sample, order, i, j)


# The sweep.


@lemma(of=fewest_along, using=[a_sorting_order_has_rows])
def the_sweep_answers_if_sorted(sweep: Sweep, sample: Examples, axis: int, order: Rows) -> None:
    """It answers just if the order sorts."""
    assume(has_axis(sample, axis))
    assert (sweep(sample, axis, order) is not None) == sorts(sample, axis, order)


@the_sweep_answers_if_sorted.invariant()
def are_numbers(lead: int, least: int, most: int, rise: int) -> bool:
    return True


SWEEP = a_sorting_order_has_rows, the_sweep_answers_if_sorted
"""The contracts of a proof that speaks of `sorts` or `fewest_along`."""


def count_of(found: Fewest, kind: Kind) -> int:
    return found.above if kind == "above" else found.below if kind == "below" else found.between


def is_run(sample: Examples, axis: int, order: Rows, kind: Kind, i: int, j: int) -> bool:
    """Whether i and j are two cuts, in order, and the run between them is of that kind."""
    are_cuts = is_cut(sample, axis, order, i) and is_cut(sample, axis, order, j)
    has_its_end = j == len(order) if kind == "above" else i == 0 or kind == "between"
    return are_cuts and i <= j and has_its_end


@lemma(of=fewest_along, using=[a_sorting_order_has_rows])
def no_run_beats_the_sweep(
    sweep: Sweep, sample: Examples, axis: int, order: Rows, kind: Kind, i: int, j: int
) -> None:
    """No run makes fewer mistakes than it counts for runs of that kind."""
    assume(has_axis(sample, axis) and sorts(sample, axis, order))
    assume(is_run(sample, axis, order, kind, i, j))
    found = sweep(sample, axis, order)
    assert found is not None and count_of(found, kind) <= run_mistakes(sample, order, i, j)


@no_run_beats_the_sweep.invariant()
def both_cuts_are_seen(
    sample: Examples,
    order: Rows,
    lead: int,
    least: int,
    most: int,
    rise: int,
    done: int,
    i: int,
    j: int,
) -> bool:
    start, end = lead_at(sample, order, i), lead_at(sample, order, j)
    return (
        lead == lead_at(sample, order, done)
        and rise >= 0
        and (done < i or least <= start)
        and (done < j or (end <= most and end - start <= rise))
    )


def _meets(
    found: Fewest | None, sample: Examples, axis: int, order: Rows, kind: Kind
) -> Callable[[int, int], bool]:
    """Whether a run is of that kind, and makes as many mistakes as the sweep found."""
    return lambda i, j: (
        found is not None
        and is_run(sample, axis, order, kind, i, j)
        and run_mistakes(sample, order, i, j) == count_of(found, kind)
    )


@lemma(of=fewest_along, using=[a_sorting_order_has_rows])
def some_run_meets_the_sweep(
    sweep: Sweep, sample: Examples, axis: int, order: Rows, kind: Kind
) -> None:
    """Each of its counts is that of a run of that kind."""
    assume(has_axis(sample, axis) and sorts(sample, axis, order))
    meets, n = _meets(sweep(sample, axis, order), sample, axis, order, kind), len(order)
    if kind == "between":
        cuts = [j for j in range(n + 1) if is_cut(sample, axis, order, j)]
        assert any(any(meets(i, j) for i in range(j + 1)) for j in cuts)
    else:
        assert any(meets(k, n) if kind == "above" else meets(0, k) for k in range(n + 1))


@some_run_meets_the_sweep.invariant()
def each_is_attained(
    sample: Examples, axis: int, order: Rows, lead: int, least: int, most: int, rise: int, done: int
) -> bool:
    def cut(k: int) -> bool:
        return is_cut(sample, axis, order, k)

    def at(k: int) -> int:
        return lead_at(sample, order, k)

    ends = range(done + 1)
    exhibit(done)
    return (
        lead == at(done)
        and any(cut(k) and at(k) == least for k in ends)
        and any(cut(k) and at(k) == most for k in ends)
        and any(
            cut(j) and any(cut(i) and at(i) == at(j) - rise for i in range(j + 1)) for j in ends
        )
    )


def best_run(sample: Examples, axis: int, order: Rows, kind: Kind) -> tuple[int, int]:
    """One that makes as many mistakes as the sweep counts."""
    meets, n = _meets(fewest_along(sample, axis, order), sample, axis, order, kind), len(order)
    use(some_run_meets_the_sweep, sample, axis, order, kind)
    if kind == "above":
        return some(i for i in range(n + 1) if meets(i, n)), n
    if kind == "below":
        return 0, some(j for j in range(n + 1) if meets(0, j))
    return some((i, j) for j in range(n + 1) for i in range(j + 1) if meets(i, j))


@lemma(of=best_run, using=SWEEP)
def the_best_run_is_one(
    best_run: Callable[[Examples, int, Rows, Kind], tuple[int, int]],
    sample: Examples,
    axis: int,
    order: Rows,
    kind: Kind,
) -> None:
    """There is such a run."""
    assume(has_axis(sample, axis) and sorts(sample, axis, order))
    i, j = best_run(sample, axis, order, kind)
    assert _meets(fewest_along(sample, axis, order), sample, axis, order, kind)(i, j)


# From cutoffs to cuts, and back.


def cut_of(sample: Examples, axis: int, order: Rows, cutoff: Rational, level: bool) -> int:
    """How many points are below a cutoff, with those that are `level` with it or without."""
    heights = [value(sample, axis, order, k) - cutoff for k in range(len(order))]
    beyond = (k for k, height in enumerate(heights) if height > 0 or (height == 0 and not level))
    return next(beyond, len(order))


@lemma(of=cut_of, using=[a_sorting_order_has_rows])
def each_cutoff_makes_a_cut(
    cut_of: Callable[[Examples, int, Rows, Rational, bool], int],
    sample: Examples,
    axis: int,
    order: Rows,
    cutoff: Rational,
    level: bool,
) -> None:
    """Those points come first, and end at a cut."""
    assume(has_axis(sample, axis) and sorts(sample, axis, order))
    cut = cut_of(sample, axis, order, cutoff, level)
    assert is_cut(sample, axis, order, cut)
    with steps():
        use(sorts_just_if_a_rising_permutation, sample, axis, order)
    for k in range(len(order)):
        x = value(sample, axis, order, k)
        assert (k < cut) == (x <= cutoff if level else x < cutoff)


def cutoff_at(sample: Examples, axis: int, order: Rows, cut: int) -> Rational:
    """A number in the gap at a cut."""
    if cut == len(order):
        return value(sample, axis, order, cut - 1) + 1 if order else Rational(0)
    after = value(sample, axis, order, cut)
    return (value(sample, axis, order, cut - 1) + after) / 2 if cut > 0 else after - 1


@lemma(of=cutoff_at, using=[a_sorting_order_has_rows])
def each_cut_has_a_cutoff(
    cutoff_at: Callable[[Examples, int, Rows, int], Rational],
    sample: Examples,
    axis: int,
    order: Rows,
    cut: int,
) -> None:
    """The points before the cut are below it, and the others above."""
    assume(has_axis(sample, axis) and sorts(sample, axis, order))
    assume(is_cut(sample, axis, order, cut))
    cutoff = cutoff_at(sample, axis, order, cut)
    with steps():
        use(sorts_just_if_a_rising_permutation, sample, axis, order)
    for k in range(len(order)):
        x = value(sample, axis, order, k)
        assert x < cutoff if k < cut else x > cutoff


CUTS = *SWEEP, the_best_run_is_one, each_cutoff_makes_a_cut, each_cut_has_a_cutoff
"""The contracts of a proof that speaks of `best_run`, `cut_of` or `cutoff_at` too."""
