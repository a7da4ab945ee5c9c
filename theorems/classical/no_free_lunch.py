"""No free lunch.

Statement: give any learner $m$ uniform examples from a labelling of $n ≥ 1$ points by 0 and 1. Its
expected error, averaged over all labellings, is at least $(1 - 1/n)^m / 2$. For $n ≥ 2m$ there is a
labelling on which its error exceeds $1/8$ with probability at least $1/7$.

Why: flipping the label of a point outside the sample changes nothing that the learner sees, so
it is wrong there for half of the labellings. An error that is at most $1$ and has a mean of $1/4$
exceeds $1/8$ with probability at least $1/7$.

Not checked: learners that toss coins. That `defeat` finds the labelling is only tested, for
$m ≤ 3$.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On Learnability with Computable
Learners", ALT 2020, Lemma 19, which counts errors of $1/8$ or more. The strict inequality and the
exact average are our own derivation.

Uses: errors, probability
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Annotated, TypeVar

from compac.claims import (
    answer,
    assume,
    by_induction,
    claim,
    lemma,
    proof,
    some,
    steps,
    unfold,
    use,
)
from compac.kernel import (
    Done,
    Hypothesis,
    Outcome,
    Rational,
    Sample,
    failure_probability,
    labelling,
    sample_expectation,
    true_error,
)
from compac.strategies import Draw, domain, integers
from compac.strategies.candidates.learners import Claimant, claimants, counted_failure
from compac.theorems.lemmas import (
    power_bernoulli,
    scaling_monotone,
    sum_add,
    sum_congruent,
    sum_scale,
    sum_swap,
)
from compac.theorems.lemmas.errors import (
    Example,
    Examples,
    Learner,
    Point,
    loss,
    true_error_is_mean_loss,
    uniform,
    uniform_is_a_distribution,
    uniform_mean_is_average,
)
from compac.theorems.lemmas.expectations import ONE, ZERO
from compac.theorems.lemmas.probability import (
    MEANS,
    after_one,
    chance_bounds,
    draw_commutes_with_sample,
    given,
    indicator,
    mean_conditions_on_first,
    over_many,
    over_one,
    sample_where,
)
from compac.theorems.lemmas.shattering import labelling_ends_in_parity, labelling_is_binary
from compac.theory import Defeat, defeat
from compac.theory.no_free_lunch import Learn

X = TypeVar("X")
EIGHTH, SEVENTH = Rational(1, 8), Rational(1, 7)


@domain("one to three points")
def some_points(draw: Draw) -> list[Point]:
    return [Point(k) for k in range(1 + draw.index(3))]


# A proof covers every learner, list of points and size. Only its plain runs are this small.
Points = Annotated[list[Point], some_points()]
Size = Annotated[int, integers(0, 2)]

CONTRACTS = *MEANS, uniform_is_a_distribution, labelling_is_binary


def labelled(points: list[X], number: int) -> list[tuple[X, int]]:
    """The points, with the binary digits of a number for their labels."""
    labels = labelling(number, len(points))
    return [(points[k], labels[k]) for k in range(len(points))]


def mean_error(learn: Learner, examples: Examples, m: int) -> Rational:
    """The expected true error after m draws, if the examples are equally likely."""
    law = uniform(examples)
    return sample_expectation(law, m, lambda sample: true_error(learn(sample), law))


def is_defeated(
    learn: Callable[[Sample[X, int]], Hypothesis[X, int]], examples: list[tuple[X, int]], m: int
) -> bool:
    return failure_probability(learn, uniform(examples), m, lambda e: e > EIGHTH) >= SEVENTH


def half_of_the_unseen(n: int, m: int) -> Rational:
    return (1 - Rational(1, n)) ** m / 2


@proof(of=half_of_the_unseen, main=True, using=CONTRACTS)
def mean_error_ge_half_unseen_mass(
    bound: Callable[[int, int], Rational], learn: Learner, points: Points, m: Size
) -> None:
    """Over all labellings of $n$ points, any learner's mean error is $(1 - 1/n)^m / 2$ or more."""
    n = len(points)
    assume(n >= 1 and m >= 0)
    errors = sum((mean_error(learn, labelled(points, c), m) for c in range(2**n)), ZERO)
    with steps():
        use(errors_add_up, learn, points, m)
    assert errors >= 2**n * bound(n, m)


@mean_error_ge_half_unseen_mass.control
def forgets_the_lucky_guesses(n: int, m: int) -> Rational:
    """Counts each unseen point as a mistake."""
    return (1 - Rational(1, n)) ** m


@proof(main=True, using=CONTRACTS)
def some_labelling_defeats_each_learner(learn: Learner, points: Points, m: Size) -> None:
    """On some labelling of $2m$ points or more, any learner from $m$ examples has an error above
    $1/8$ with probability $1/7$ or more."""
    n = len(points)
    assume(n >= 1 and m >= 0)
    assume(n >= 2 * m, "there are twice as many points as examples")

    def error(c: int) -> Rational:
        return mean_error(learn, labelled(points, c), m)

    with steps():
        use(errors_add_up, learn, points, m)
        use(half_stays_unseen, n, m)
        use(some_term_reaches_the_mean, error, 2**n, half_of_the_unseen(n, m))
        hard = some(c for c in range(2**n) if error(c) >= half_of_the_unseen(n, m))
        use(large_mean_makes_failure_likely, learn, labelled(points, hard), m)
    assert any(is_defeated(learn, labelled(points, c), m) for c in range(2**n))


some_labelling_defeats_each_learner.without(
    "there are twice as many points as examples", "One example shows the label of one point."
)


# The steps. First, a point that the sample misses.

Says = Callable[[Examples], int]
Numbers = Callable[[int], Rational]


def up_to(n: int, f: Numbers) -> Rational:
    return sum((f(k) for k in range(n)), ZERO)


def wrong(examples: Examples, m: int, says: Says, label: int) -> Rational:
    """The chance that what is said after m draws is not that label."""
    return sample_expectation(uniform(examples), m, lambda sample: says(sample) != label)


@lemma
def all_but_one_share(n: Rational, a: Rational, b: Rational, p: Rational) -> None:
    """If $n - 1$ of $n$ terms are $p$ or more, then their mean is $(1 - 1/n) p$ or more."""
    assume(n >= 1 and n * a + n * b >= n * p - p)
    assert a + b >= p * (1 - 1 / n)


@lemma(using=CONTRACTS, decreases=lambda one, other, k, m, says: m)
def unseen_label_is_a_guess(one: Examples, other: Examples, k: int, m: Size, says: Says) -> None:
    """Let two lists differ only in label $k$. If the sample misses it, then what is said of it is
    wrong for one of them."""
    n = len(one)
    assume(m >= 0 and 0 <= k < n == len(other) and one[k][1] != other[k][1])
    assume(all(one[j] == other[j] for j in range(n) if j != k))

    def after(examples: Examples) -> Callable[[Example], Rational]:
        label = examples[k][1]
        return after_one(uniform(examples), m, indicator(lambda sample: says(sample) != label))

    def condition(examples: Examples) -> None:
        law, label = uniform(examples), examples[k][1]
        errs: Callable[[Examples], Rational] = indicator(lambda sample: says(sample) != label)
        use(mean_conditions_on_first, law, m, errs)
        if m > 0:
            use(uniform_mean_is_average, examples, after(examples))
            use(chance_bounds, law, m - 1, lambda rest: says([examples[k], *rest]) != label)

    def first(examples: Examples, j: int) -> Rational:
        return sum((after(examples)(examples[i]) for i in range(j)), ZERO)

    with steps():
        condition(one)
        condition(other)
        if m > 0:
            p = (1 - Rational(1, n)) ** (m - 1)
            assert by_induction(
                lambda j: first(one, j) + first(other, j) >= j * p - (p if k < j else ZERO),
                n,
                lambda j: use(unseen_label_is_a_guess, one, other, k, m - 1, given(says, one[j])),
            )
            chances = wrong(one, m, says, one[k][1]), wrong(other, m, says, other[k][1])
            use(all_but_one_share, n, *chances, p)
    both = wrong(one, m, says, one[k][1]) + wrong(other, m, says, other[k][1])
    assert both >= (1 - Rational(1, n)) ** m


# Next, the labellings in pairs that differ at one point.


def flipped(number: int, digit: int) -> int:
    """With one binary digit changed, counted from the last."""
    if digit <= 0:
        return number + 1 - 2 * (number % 2)
    return 2 * flipped(number // 2, digit - 1) + number % 2


@lemma(of=flipped, decreases=lambda number, digit: digit)
def flipped_ends(flipped: Callable[[int, int], int], number: int, digit: int) -> None:
    """The recursion ends."""
    flipped(number, digit)


@lemma(using=[flipped_ends, labelling_is_binary], decreases=lambda number, n, k, j: n)
def flip_changes_one_label(number: int, n: int, k: int, j: int) -> None:
    """Label $j$ is kept just if it is not the one that is flipped."""
    assume(0 <= k < n and 0 <= j < n)
    other = flipped(number, n - 1 - k)
    with steps():
        unfold(flipped, number, n - 1 - k)
        use(labelling_ends_in_parity, number, n)
        use(labelling_ends_in_parity, other, n)
        if k < n - 1 and j < n - 1:
            use(flip_changes_one_label, number // 2, n - 1, k, j)
    assert (labelling(other, n)[j] == labelling(number, n)[j]) == (j != k)


@lemma
def evens_and_odds(f: Numbers, n: int) -> None:
    """A sum of $2n$ terms is one of $n$ pairs."""
    assume(n >= 0)

    def pairs(k: int) -> Rational:
        return up_to(k, lambda c: f(2 * c) + f(2 * c + 1))

    with steps():
        assert by_induction(lambda k: up_to(2 * k, f) == pairs(k), n, lambda k: up_to(2 * k + 1, f))
    assert up_to(2 * n, f) == pairs(n)


@lemma(using=[flipped_ends], decreases=lambda f, n, digit: n)
def flip_permutes(f: Numbers, n: Size, digit: Size) -> None:
    """To flip a digit of each number below $2^n$ only reorders them."""
    assume(0 <= digit < n)

    def moved(c: int) -> Rational:
        return f(flipped(c, digit))

    def pair(c: int) -> Rational:
        return f(2 * c) + f(2 * c + 1)

    def moved_pair(c: int) -> Rational:
        return pair(flipped(c, digit - 1)) if digit > 0 else pair(c)

    with steps():
        half = 2 ** (n - 1)
        use(evens_and_odds, f, half)
        use(evens_and_odds, moved, half)
        for c in range(half):
            unfold(flipped, 2 * c, digit)
            unfold(flipped, 2 * c + 1, digit)
            assert moved(2 * c) + moved(2 * c + 1) == moved_pair(c)
        if digit > 0:
            use(flip_permutes, pair, n - 1, digit - 1)
        same: Numbers = (lambda c: pair(flipped(c, digit - 1))) if digit > 0 else pair
        use(sum_congruent, range(half), lambda c: moved(2 * c) + moved(2 * c + 1), same)
    assert up_to(2**n, moved) == up_to(2**n, f)


def wrong_at(learn: Learner, points: list[Point], m: int, c: int, k: int) -> Rational:
    """The chance to be wrong about point k, on labelling c."""
    if not 0 <= k < len(points):
        return ZERO
    examples = labelled(points, c)
    return wrong(examples, m, lambda sample: learn(sample)(points[k]), examples[k][1])


@lemma(of=wrong_at, using=CONTRACTS)
def wrong_at_is_total(
    wrong_at: Callable[[Learner, Points, int, int, int], Rational],
    learn: Learner,
    points: Points,
    m: Size,
    c: int,
    k: int,
) -> None:
    """It has a value."""
    assume(m >= 0)
    wrong_at(learn, points, m, c, k)


PAIRS = *CONTRACTS, flipped_ends, wrong_at_is_total


@lemma(using=PAIRS)
def one_of_a_pair_is_missed(learn: Learner, points: Points, m: Size, c: int, k: int) -> None:
    """The chances to be wrong about a point, before and after it is flipped, cover its absence."""
    n = len(points)
    assume(m >= 0 and 0 <= k < n)
    other = flipped(c, n - 1 - k)
    with steps():
        unfold(wrong_at, learn, points, m, c, k)
        unfold(wrong_at, learn, points, m, other, k)
        for j in range(n):
            use(flip_changes_one_label, c, n, k, j)
        lists = labelled(points, c), labelled(points, other)
        use(unseen_label_is_a_guess, *lists, k, m, lambda sample: learn(sample)(points[k]))
    both = wrong_at(learn, points, m, c, k) + wrong_at(learn, points, m, other, k)
    assert both >= 2 * half_of_the_unseen(n, m)


@lemma(using=PAIRS)
def each_point_is_often_missed(learn: Learner, points: Points, m: Size, k: int) -> None:
    """So over all labellings, the learner is wrong about it for half of the times it is unseen."""
    n = len(points)
    assume(m >= 0 and 0 <= k < n)
    least = half_of_the_unseen(n, m)

    def here(c: int) -> Rational:
        return wrong_at(learn, points, m, c, k)

    def there(c: int) -> Rational:
        return here(flipped(c, n - 1 - k))

    with steps():
        numbers = range(2**n)
        for c in numbers:
            use(one_of_a_pair_is_missed, learn, points, m, c, k)
        use(flip_permutes, here, n, n - 1 - k)
        use(sum_add, numbers, here, there, lambda c: here(c) + there(c))
        use(sum_at_least, lambda c: here(c) + there(c), 2**n, 2 * least)
    assert up_to(2**n, here) >= 2**n * least


@lemma
def sum_at_least(f: Numbers, n: int, least: Rational) -> None:
    """A sum is at least the number of its terms times a bound on each."""
    assume(n >= 0 and all(f(k) >= least for k in range(n)))
    with steps():
        assert by_induction(lambda j: up_to(j, f) >= j * least, n)
    assert up_to(n, f) >= n * least


@lemma(using=PAIRS)
def mean_error_is_average(learn: Learner, points: Points, m: Size, c: int) -> None:
    """The mean error is the average, over the points, of the chance to be wrong about each."""
    n = len(points)
    assume(m >= 0 and n >= 1)
    examples = labelled(points, c)
    law = uniform(examples)

    def missed(z: Example, sample: Examples) -> Rational:
        return loss(learn(sample))(z)

    def error(sample: Examples) -> Rational:
        return true_error(learn(sample), law)

    with steps():
        use(draw_commutes_with_sample, law, m, missed)
        use(uniform_mean_is_average, examples, over_many(law, m, missed))
        for sign in (ONE, -ONE):
            s = sample_where(law, m, (sign, error), (-sign, over_one(law, missed)))
            use(true_error_is_mean_loss, law, learn(s))
        assert by_induction(
            lambda j: (
                up_to(j, lambda k: wrong_at(learn, points, m, c, k))
                == sum((over_many(law, m, missed)(examples[k]) for k in range(j)), ZERO)
            ),
            n,
            lambda k: unfold(wrong_at, learn, points, m, c, k),
        )
    assert n * mean_error(learn, examples, m) == up_to(
        n, lambda k: wrong_at(learn, points, m, c, k)
    )


@lemma(using=PAIRS)
def errors_add_up(learn: Learner, points: Points, m: Size) -> None:
    """Sum over the points first, and then over the labellings."""
    n = len(points)
    assume(m >= 0 and n >= 1)
    least = 2**n * half_of_the_unseen(n, m)

    def error(c: int) -> Rational:
        return mean_error(learn, labelled(points, c), m)

    def by_labelling(c: int) -> Rational:
        return up_to(n, lambda k: wrong_at(learn, points, m, c, k))

    def by_point(k: int) -> Rational:
        return up_to(2**n, lambda c: wrong_at(learn, points, m, c, k))

    with steps():
        for k in range(n):
            use(each_point_is_often_missed, learn, points, m, k)
        use(sum_at_least, by_point, n, least)
        use(sum_swap, range(2**n), range(n), lambda c, k: wrong_at(learn, points, m, c, k))
        for c in range(2**n):
            use(mean_error_is_average, learn, points, m, c)
        use(sum_scale, range(2**n), n, error, by_labelling)
        assert n * up_to(2**n, error) >= n * least
    assert up_to(2**n, error) >= least


# Last, from the average to one labelling, and from a mean to a probability.


@lemma
def half_stays_unseen(n: int, m: Size) -> None:
    """By Bernoulli's inequality, $m$ draws leave half of $2m$ points unseen, on average."""
    assume(m >= 0 and n >= 1 and n >= 2 * m)
    with steps():
        use(power_bernoulli, 1 - Rational(1, n), m)
        use(scaling_monotone, 2 * m, n, Rational(1, n))
    assert half_of_the_unseen(n, m) >= Rational(1, 4)


@lemma
def some_term_reaches_the_mean(f: Numbers, n: int, least: Rational) -> None:
    """Not every term is below the average."""
    assume(n >= 1 and up_to(n, f) >= n * least)
    with steps():
        if all(f(k) < least for k in range(n)):
            assert by_induction(lambda j: up_to(j, f) < j * least or j == 0, n)
    assert any(f(k) >= least for k in range(n))


@lemma(using=CONTRACTS)
def large_mean_makes_failure_likely(learn: Learner, examples: Examples, m: Size) -> None:
    """An error of mean $1/4$ or more exceeds $1/8$ with probability $1/7$ or more."""
    assume(m >= 0 and len(examples) >= 1 and mean_error(learn, examples, m) >= Rational(1, 4))
    law = uniform(examples)

    def error(sample: Examples) -> Rational:
        return true_error(learn(sample), law)

    with steps():
        s = sample_where(law, m, (ONE, error), (EIGHTH - 1, indicator(lambda s: error(s) > EIGHTH)))
        use(true_error_is_mean_loss, law, learn(s))
    assert is_defeated(learn, examples, m)


# The search that ships. A `Claimant` is a learner on ℕ with its sample size m: a constant one, one
# that memorises, takes the majority or the nearest neighbour, or a table. `counted_failure` is its
# chance of an error above 1/8, by a count of all samples.

Search = Callable[[Learn, Sequence[int], int], Outcome[Defeat]]


@claim(of=defeat, no_crosshair="a learner is a finite table")
def search_finds_first_defeat(
    search: Search, learner: Annotated[Claimant, claimants(max_size=3)]
) -> None:
    """`defeat` finds the first labelling of $2m$ points, in dictionary order, on which the error
    exceeds $1/8$ with probability $1/7$ or more, and gives that probability."""
    points, m = range(2 * learner.size), learner.size
    found = search(learner.learn, points, m)
    assert isinstance(found, Done), "some labelling defeats it"
    for labels in product((0, 1), repeat=len(points)):
        failure = counted_failure(learner.learn, points, labels, m)
        if labels == found.value.labels:
            assert found.value.failure == failure >= SEVENTH
            break
        assert failure < SEVENTH


@search_finds_first_defeat.control
def one_labelling_for_all(learn: Learn, points: Sequence[int], m: int) -> Outcome[Defeat]:
    """Swaps the quantifiers, and meets each learner with the same alternating labels."""
    labels = tuple(x % 2 for x in points)
    return Done(Defeat(labels, counted_failure(learn, points, labels, m)))


@search_finds_first_defeat.control
def counts_from_the_other_end(learn: Learn, points: Sequence[int], m: int) -> Outcome[Defeat]:
    """Lets the first label change fastest."""
    found = answer(defeat(learn, points[::-1], m))
    return Done(Defeat(found.labels[::-1], found.failure))
