r"""The good hypotheses of a witness of VC dimension.

Statement: a hypothesis on ℕ is good if it avoids a $k$-witness strictly below each point that it
labels 1. `good_rows` lists just the starts of the good hypotheses, and these shatter no $k + 2$
points.

Why: the list stops adding 1s to a start once that has the witness's labelling somewhere. So on
$k + 2$ rising points, nothing good has that labelling followed by a 1.

Not checked: more than two labels.

Source: Delle Rose, Kozachinskiy, Rojas and Steifer, COLT 2023, section 4.

Uses: shattered_points
"""

from collections.abc import Callable
from typing import Annotated

from compac.claims import assume, lemma, steps, unfold, use
from compac.kernel import (
    Row,
    empirical_error,
    subsets,
)
from compac.strategies import (
    Draw,
    domain,
    labellings,
    samples,
    witness_tables,
)
from compac.theorems.lemmas.dimension_bounds import shattered_by
from compac.theorems.lemmas.shattered_points import (
    Listed,
    Size,
    Some,
    member_with,
    shattered_get_any_labels,
    shattered_in_order,
    start_is_rising,
)
from compac.theorems.lemmas.shattering import (
    DIMENSION,
    Bits,
    in_order,
    sorting_loses_no_point,
    subsets_are_all,
)
from compac.theory import DimensionWitness
from compac.theory.discrete import Examples
from compac.theory.witnesses import (
    Points,
    best_good_row,
    fits_none,
    good_rows,
    padded,
    ruled_out,
    zero_or_one,
)


@domain("a k-witness with k up to 2: any table on four points, and zeros further on")
def witnesses(draw: Draw) -> DimensionWitness:
    table = draw(witness_tables(4, max_k=2))
    zeros = (0,) * (table.k + 1)
    return DimensionWitness(
        table.k, lambda points, pairs: table.answers.get((points, pairs), zeros)
    )


Witness = Annotated[DimensionWitness, witnesses()]
Labels = Annotated[Callable[[int], int], labellings(4).map(padded)]
Seen = Annotated[Examples, samples(4, max_size=5)]


# The terms of the statements. Each asks only about the points below some n, which may be any.


def named(witness: DimensionWitness, points: Points) -> Row:
    """The labelling by 0 and 1 that a witness says is missing."""
    return witness.missing(points, zero_or_one(witness.k + 1))


def is_labelling(labels: Row, n: int) -> bool:
    return len(labels) == n and all(0 <= y <= 1 for y in labels)


def answers_at(witness: DimensionWitness, x: int) -> bool:
    """Whether it names a labelling of each k + 1 increasing points that end with x."""
    k = witness.k
    return x < k or all(is_labelling(named(witness, (*low, x)), k + 1) for low in subsets(x, k))


def answers_below(witness: DimensionWitness, n: int) -> bool:
    """Whether it has two labels, and names a labelling of each k + 1 increasing points below n."""
    is_binary = witness.k >= 0 and witness.labels == 2
    return is_binary and all(answers_at(witness, x) for x in range(n))


def is_witness_for(witness: DimensionWitness, h: Labels, n: int) -> bool:
    """Whether h gives no k + 1 increasing points below n the labelling that the witness names."""
    return all(
        tuple(map(h, (*low, x))) != named(witness, (*low, x))
        for x in range(witness.k, n)
        for low in subsets(x, witness.k)
    )


def is_good(witness: DimensionWitness, h: Labels, n: int) -> bool:
    """Whether below n it has two labels, and avoids the witness strictly below each of its 1s."""
    return all(0 <= h(x) <= 1 for x in range(n)) and all(
        fits_none(h, ruled_out(witness, x)) or all(h(z) == 0 for z in range(x + 1, n))
        for x in range(n)
    )


# What `compac.theory.witnesses` lists.


@lemma(of=answers_at, using=DIMENSION)
def answers_at_is_total(
    answers_at: Callable[[Witness, int], bool], witness: Witness, x: int
) -> None:
    """It has a value."""
    assume(witness.k >= 0)
    answers_at(witness, x)


@lemma(of=ruled_out, using=(*DIMENSION, answers_at_is_total))
def ruled_out_is_below(
    ruled_out: Callable[[Witness, int], list[Examples]], witness: Witness, x: int
) -> None:
    """No point of these samples is past x."""
    assume(witness.k >= 0 and witness.labels == 2 and (x < 0 or answers_at(witness, x)))
    with steps():
        unfold(answers_at, witness, x)
    barred = ruled_out(witness, x)
    assert all(0 <= p <= x for sample in barred for p, _ in sample)
    assert x >= 0 or len(barred) == 0


@lemma(of=is_good, using=(answers_at_is_total, ruled_out_is_below))
def good_has_two_labels(
    is_good: Callable[[Witness, Labels, int], bool], witness: Witness, h: Labels, n: Size
) -> None:
    """A good hypothesis has the labels 0 and 1."""
    assume(answers_below(witness, n))
    assert not is_good(witness, h, n) or all(0 <= h(x) <= 1 for x in range(n))


_TERMS = answers_at_is_total, ruled_out_is_below, good_has_two_labels
RULES = *DIMENSION, *_TERMS


Starts = list[tuple[Row, bool]]


@lemma(of=good_rows, using=RULES)
def good_rows_are_rows(
    good_rows: Callable[[Witness, int], list[Row]], witness: Witness, n: Size
) -> None:
    """Each is a labelling of n points."""
    assume(n >= 0 and answers_below(witness, n))
    assert all(is_labelling(row, n) for row in good_rows(witness, n))


@good_rows_are_rows.invariant()
def each_start_is_a_row(starts: Starts, done: int) -> bool:
    return all(is_labelling(row, done) for row, _ in starts)


@lemma(of=good_rows, using=RULES)
def good_rows_stop_at_a_fit(
    good_rows: Callable[[Witness, int], list[Row]], witness: Witness, n: Size, last: Size
) -> None:
    """A row that fits a sample which is ruled out has only 0s after it."""
    assume(0 <= last < n and answers_below(witness, n))
    assert all(
        fits_none(padded(row), ruled_out(witness, last))
        or all(padded(row)(z) == 0 for z in range(last + 1, n))
        for row in good_rows(witness, n)
    )


@good_rows_stop_at_a_fit.invariant()
def a_fit_is_not_free(witness: Witness, starts: Starts, done: int, last: int) -> bool:
    return all(len(row) == done for row, _ in starts) and all(
        done <= last + 1
        or fits_none(padded(row), ruled_out(witness, last))
        or (not free and all(padded(row)(z) == 0 for z in range(last + 1, done)))
        for row, free in starts
    )


@lemma(of=good_rows, using=RULES)
def good_rows_are_all(
    good_rows: Callable[[Witness, int], list[Row]], witness: Witness, n: Size, h: Labels
) -> None:
    """The first n labels of each good hypothesis are among them."""
    assume(n >= 0 and answers_below(witness, n) and is_good(witness, h, n))
    with steps():
        unfold(is_good, witness, h, n)
    assert tuple(map(h, range(n))) in good_rows(witness, n)


@good_rows_are_all.invariant()
def its_start_is_there(starts: Starts, done: int, h: Labels, n: int) -> bool:
    return any(
        row == tuple(map(h, range(done))) and (free or all(h(z) == 0 for z in range(done, n)))
        for row, free in starts
    )


@lemma(using=(*RULES, good_rows_are_rows))
def some_row_is_good(witness: Witness, n: Size) -> None:
    """The row of zeros is."""
    assume(n >= 0 and answers_below(witness, n))
    with steps():
        unfold(is_good, witness, lambda x: 0, n)
        use(good_rows_are_all, witness, n, lambda x: 0)
    assert len(good_rows(witness, n)) > 0


def reach(sample: Examples) -> int:
    return max([0, *(x + 1 for x, _ in sample)])


def is_below(sample: Examples, n: int) -> bool:
    return all(0 <= x < n for x, _ in sample)


@lemma(of=is_below)
def below_bounds_the_reach(
    is_below: Callable[[Examples, int], bool], sample: Seen, n: Size
) -> None:
    """A sample of natural numbers below n reaches no further."""
    if is_below(sample, n):
        assert all(x >= 0 for x, _ in sample) and reach(sample) <= max(n, 0)


@lemma(of=best_good_row, using=(*RULES, good_rows_are_rows))
def best_row_is_a_good_row(
    best: Callable[[Witness, Examples], Row], witness: Witness, sample: Seen
) -> None:
    """It is one of those up to the sample's last point, and none of them makes fewer mistakes."""
    assume(all(x >= 0 for x, _ in sample) and answers_below(witness, reach(sample)))
    with steps():
        use(some_row_is_good, witness, reach(sample))
    row, rows = best(witness, sample), good_rows(witness, reach(sample))
    mistakes = empirical_error(padded(row), sample)
    assert row in rows
    assert all(mistakes <= empirical_error(padded(other), sample) for other in rows)


GOODNESS = *_TERMS, good_rows_are_rows, below_bounds_the_reach, best_row_is_a_good_row
"""The contracts of a proof that speaks of good hypotheses, beside those of `DIMENSION`."""

GOOD = *DIMENSION, *GOODNESS


# The good rows are the good hypotheses, cut off.


@lemma(using=GOOD)
def member_fits_none(witness: Witness, h: Labels, n: Size, x: Size) -> None:
    """A member fits no sample that is ruled out."""
    assume(answers_below(witness, n) and is_witness_for(witness, h, n) and 0 <= x < n)
    with steps():
        unfold(ruled_out, witness, x)
        unfold(answers_at, witness, x)
    assert fits_none(h, ruled_out(witness, x))


@lemma(using=GOOD)
def good_rows_are_good(
    witness: Witness, stop: Size, row: Annotated[Row, labellings(2)], n: Size
) -> None:
    """A good row with zeros after it is good, however far one looks."""
    assume(0 <= stop <= n and answers_below(witness, n) and row in good_rows(witness, stop))
    h = padded(row)
    with steps():
        unfold(is_good, witness, h, n)
        assert is_labelling(row, stop)
        for x in range(n):
            if x < stop:
                use(good_rows_stop_at_a_fit, witness, stop, x)
            assert fits_none(h, ruled_out(witness, x)) or all(h(z) == 0 for z in range(x + 1, n))
    assert is_good(witness, h, n)


@lemma(using=GOOD)
def some_row_agrees(witness: Witness, stop: Size, h: Labels, n: Size) -> None:
    """A good hypothesis may be cut off anywhere."""
    assume(0 <= stop <= n and answers_below(witness, n) and is_good(witness, h, n))
    with steps():
        unfold(is_good, witness, h, n)
        unfold(is_good, witness, h, stop)
        use(good_rows_are_all, witness, stop, h)
    assert any(all(padded(row)(x) == h(x) for x in range(stop)) for row in good_rows(witness, stop))


# Their dimension.


@lemma(using=GOOD)
def answer_is_ruled_out(witness: Witness, h: Labels, x: Size, i: Size) -> None:
    """A hypothesis with the labelling that the witness names fits a sample that is ruled out."""
    k = witness.k
    assume(witness.labels == 2 and 0 <= k <= x and answers_at(witness, x))
    assume(0 <= i < len(subsets(x, k)))
    points = (*subsets(x, k)[i], x)
    labels = named(witness, points)
    with steps():
        unfold(ruled_out, witness, x)
        unfold(answers_at, witness, x)
    assert is_labelling(labels, k + 1)
    if all(h(points[j]) == labels[j] for j in range(k + 1)):
        assert not fits_none(h, ruled_out(witness, x))


def barred_ones(witness: DimensionWitness, points: Points, after: int) -> Bits:
    """The points that the witness labels 1, and one more."""
    labels = named(witness, points)
    n = min(len(points), len(labels))
    return lambda x: x == after or any(points[j] == x and labels[j] == 1 for j in range(n))


@lemma(using=GOOD)
def no_one_follows_the_answer(
    witness: Witness, h: Labels, n: Size, x: Size, i: Size, after: Size
) -> None:
    """No good hypothesis has the witness's labelling followed by a 1."""
    k = witness.k
    assume(answers_below(witness, n) and is_good(witness, h, n) and k <= x < after < n)
    assume(0 <= i < len(subsets(x, k)))
    points = (*subsets(x, k)[i], x)
    is_one = barred_ones(witness, points, after)
    with steps():
        unfold(is_good, witness, h, n)
        use(answer_is_ruled_out, witness, h, x, i)
        for j in range(k + 1):
            assert is_one(points[j]) == (named(witness, points)[j] == 1)
    assert h(after) != 1 or any(h(points[j]) != is_one(points[j]) for j in range(k + 1))


@lemma(using=(*GOOD, sorting_loses_no_point, shattered_get_any_labels))
def few_points_are_shattered(
    witness: Witness, cls: Listed, points: Some, n: Size, last: Size
) -> None:
    """So good hypotheses shatter no $k + 2$ points."""
    assume(answers_below(witness, n) and all(0 <= x < n for x in points))
    assume(cls.is_binary(points) and cls.has(last))
    assume(all(is_good(witness, cls.member(c), n) for c in range(last + 1)))
    k, chosen = witness.k, shattered_by(cls, last, points)
    with steps():
        if len(chosen) >= k + 2:
            use(shattered_in_order, cls, points, n, last)
            rising = in_order(chosen, n)
            x, after = rising[k], rising[k + 1]
            use(start_is_rising, rising, n, k)
            use(subsets_are_all, x, rising[:k])
            i = subsets(x, k).index(rising[:k])
            is_one = barred_ones(witness, (*subsets(x, k)[i], x), after)
            c = member_with(cls, last, points, is_one)
            assert all(cls.member(c)(z) == is_one(z) for z in rising)
            use(no_one_follows_the_answer, witness, cls.member(c), n, x, i, after)
    assert cls.table(last, points).vc_dimension() <= k + 1
