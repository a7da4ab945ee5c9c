"""No free lunch.

Statement: give a learner $m ≥ 1$ uniform examples from a labelling of $n$ points, and let both use
the labels 0 and 1. Its expected error, averaged over all labellings, is at least $(1 - 1/n)^m / 2$,
with equality exactly when it fits each of its samples. For $n = 2m$ that is at least $1/4$, and on
some labelling the error exceeds $1/8$ with probability at least $1/7$. If the learner is computable
and total, a finite search finds that labelling. So a class that shatters sets of every size is not
PAC learnable, even in the realizable case.

Why: flipping the label of a point outside the sample changes nothing that the learner sees, so
it is wrong there for half of the labellings. An error that is at most $1$ and has mean $μ$
exceeds $ε$ with probability at least $(μ - ε)/(1 - ε)$.

Not checked: the last sentence, which needs every sample size. Learners that toss coins, $m > 3$ and
$n > 6$. Beyond one example on two points, all learners but four textbook ones and some tables.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On Learnability with Computable
Learners", ALT 2020, Lemma 19, which counts errors of $1/8$ or more. The strict inequality and the
exact average are our own derivation.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Annotated

from compac.claims import all_of, answer, claim, telling
from compac.kernel import Distribution, Done, Outcome, Rational, failure_probability
from compac.strategies import Draw, counts, domain, sized
from compac.strategies.candidates.learners import (
    Claimant,
    claimants,
    counted_failure,
    textbook_claimants,
)
from compac.theory import Defeat, defeat
from compac.theory.no_free_lunch import Learn

Search = Callable[[Learn, Sequence[int], int], Outcome[Defeat]]
"""From a learner, some points and m, to a labelling and the probability of failure on it."""

EIGHTH = Rational(1, 8)

# A `Claimant` is a learner with its sample size m, from 1 to `max_size`. The textbook ones are
# constant, memorising, majority and nearest neighbour. `claimants` adds all 256 learners from one
# example on two points, and in a search tables of up to five labellings of 2m points: the sample
# picks one, and may override it with its own labels. The 256 and the tables look up each point,
# sampled or asked about, mod 2m. `counted_failure` is the chance of an error above 1/8, on equally
# likely points so labelled.


@claim(of=defeat, main=True)
def some_labelling_defeats_each_learner(
    search: Search, learner: Annotated[Claimant, claimants(max_size=3)]
) -> None:
    """For a learner from $m$ examples, the search finds a labelling of $2m$ points on which the
    error exceeds $1/8$ with probability $1/7$ or more. A count of all samples confirms that."""
    points, m = range(2 * learner.size), learner.size
    found = search(learner.learn, points, m)
    assert isinstance(found, Done), "some labelling defeats it"
    labels, failure = found.value.labels, found.value.failure
    assert failure == counted_failure(learner.learn, points, labels, m) >= Rational(1, 7)


@some_labelling_defeats_each_learner.control
def one_labelling_for_all(learn: Learn, points: Sequence[int], m: int) -> Outcome[Defeat]:
    """Swaps the quantifiers, and meets each learner with the same alternating labels."""
    labels = tuple(x % 2 for x in points)
    return Done(Defeat(labels, counted_failure(learn, points, labels, m)))


def half_of_the_unseen(n: int, m: int) -> Rational:
    return (1 - Rational(1, n)) ** m / 2


@claim(of=half_of_the_unseen, main=True)
def mean_error_ge_half_unseen_mass(
    bound: Callable[[int, int], Rational],
    learner: Annotated[Claimant, claimants(max_size=3)],
    n: Annotated[int, counts(1, 6)],
) -> None:
    """Over all labellings of $n$ points, a learner's mean error is $(1 - 1/n)^m / 2$ if it fits
    each of its samples, and more if it doesn't. For $n ≥ 2m$ that bound is at least $1/4$."""
    m, wrong, runs, fits = learner.size, 0, 0, True
    for labels in product((0, 1), repeat=n):
        for sample in product(enumerate(labels), repeat=m):
            h = learner.learn(sample)
            wrong += sum(h(x) != y for x, y in enumerate(labels))
            runs += 1
            fits = fits and all(h(x) == y for x, y in sample)
    mean = Rational(wrong, n * runs)
    assert mean == bound(n, m) if fits else mean > bound(n, m)
    assert n < 2 * m or bound(n, m) >= Rational(1, 4)


@mean_error_ge_half_unseen_mass.control
def no_point_is_drawn_twice(n: int, m: int) -> Rational:
    """Takes m examples to show m points. That is a true bound, but it is not attained."""
    return (1 - Rational(m, n)) / 2


# The step from a mean to a probability.


def reverse_markov_bound(mean: Rational) -> Rational:
    return (mean - EIGHTH) / (1 - EIGHTH)


@domain("any law on the errors 0, 1/8, 1/2 and 1 whose weights are multiples of 1/{grain}")
def error_laws(draw: Draw, grain: int) -> Distribution[Rational]:
    """A search often leaves a value out."""
    atoms, left = [], grain
    for error in (Rational(0), EIGHTH, Rational(1, 2)):
        weight = 0 if draw.searching and draw.index(2) == 0 else draw.integer(0, left)
        atoms.append((error, weight))
        left -= weight
    atoms.append((Rational(1), left))
    return Distribution(tuple((error, Rational(w, grain)) for error, w in atoms if w > 0))


@claim(of=reverse_markov_bound)
def large_mean_makes_failure_likely(
    bound: Callable[[Rational], Rational],
    law: Annotated[Distribution[Rational], error_laws(sized(56, proof=7_000_000))],
) -> None:
    """An error of mean $μ$ exceeds $1/8$ with probability at least $(8μ - 1)/7$, with equality just
    when it is always $1/8$ or $1$. For $μ ≥ 1/4$ that probability is at least $1/7$."""
    mean = law.expectation(lambda error: error)
    failure = law.expectation(lambda error: int(error > EIGHTH))
    telling(len(law.atoms) > 1)
    is_extreme = all_of(error in (EIGHTH, 1) for error in law.support)
    assert failure == bound(mean) if is_extreme else failure > bound(mean)
    assert mean < Rational(1, 4) or failure >= Rational(1, 7)


@large_mean_makes_failure_likely.control
def forgets_to_rescale(mean: Rational) -> Rational:
    """Leaves out the division by 1 - ε, and so gets 1/8 in place of 1/7."""
    return mean - EIGHTH


# Which labelling the search finds.


@claim(of=defeat, no_crosshair="a learner is a finite table")
def search_finds_first_defeat(
    search: Search, learner: Annotated[Claimant, textbook_claimants(max_size=3)]
) -> None:
    """On each labelling that comes before the one found, in dictionary order, the learner's error
    exceeds $1/8$ with probability below $1/7$."""
    points, m = range(2 * learner.size), learner.size
    found = answer(search(learner.learn, points, m))
    for labels in product((0, 1), repeat=len(points)):
        graph = Distribution.uniform(enumerate(labels))
        failure = failure_probability(learner.learn, graph, m, lambda error: error > EIGHTH)
        if labels == found.labels:
            assert failure == found.failure
            break
        assert failure < Rational(1, 7)


@search_finds_first_defeat.control
def counts_from_the_other_end(learn: Learn, points: Sequence[int], m: int) -> Outcome[Defeat]:
    """Lets the first label change fastest."""
    found = answer(defeat(learn, points[::-1], m))
    return Done(Defeat(found.labels[::-1], found.failure))
