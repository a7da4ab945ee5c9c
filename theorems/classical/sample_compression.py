"""Compression implies learning.

Statement: fix a rule that makes a hypothesis from any $k$ or fewer examples. On $m$ independent
examples, the chance that it turns some of them into a hypothesis that fits them all, and has an
error of $ε$ or more, is at most the sum of $C(m, j)(1 - ε)^{m-j}$ for $j ≤ k$. For $1 ≤ k ≤ m$ that
is at most $(em/k)^k e^{-ε(m-k)}$. Closed boxes in dimension $d$ have such a rule with $k = 2d$,
which fits every realizable sample.

Why: once $j$ places in the sample are chosen, the other $m - j$ examples are independent of the
hypothesis, and a union bound covers the choices. The least box round the positive examples is that
round the ones which reach furthest along each axis.

Not checked: the probability for $m > 6$ or $k > 2$, or on laws other than the uniform one on three
or four points. The second bound at any $ε$ but 1/2, 1/3 and 1/4, for $k > 8$, or for $m - k > 200$
but in a few cases up to 1,300. Boxes for $d > 3$, over nine positive examples, or coordinates
outside 0 to 8. Those are a search's limits, and exhaustive checking stops sooner. A sample with no
positive example, whose box is empty. Side information, and that each class of finite VC dimension
has a scheme.

Source: credited to Littlestone and Warmuth (1986) and to Floyd and Warmuth (1995), and cited
second-hand.

Uses: sauer_shelah
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import itemgetter
from typing import Annotated

from compac.claims import at_most, claim, telling
from compac.kernel import Distribution, Rational, Real, sample_expectation
from compac.strategies import Draw, counts, domain, sampled_from, sized
from compac.theory import compression_bound, sauer_bound

Bound = Callable[[int, Rational, int], Rational]
"""From k, ε and m to a probability. `compression_bound` is the sum in the Statement."""


@dataclass(frozen=True)
class Rule:
    """For each set of up to k of n points, where the hypothesis that is made from it is wrong."""

    n: int
    k: int
    wrong: dict[frozenset[int], set[int]]


@domain("any rule from sets of up to {most} of {n} points to hypotheses that are right on them")
def rules(draw: Draw, n: int, most: int) -> Rule:
    """A search favours those whose hypotheses from k points are wrong everywhere else."""
    k, is_worst, wrong = draw.index(most + 1), draw.searching and draw.index(4) == 3, {}
    for size in range(k + 1):
        for kept in combinations(range(n), size):
            others = [x for x in range(n) if x not in kept]
            everywhere = is_worst and size == k
            wrong[frozenset(kept)] = {x for x in others if everywhere or draw.index(2)}
    return Rule(n, k, wrong)


@claim(of=compression_bound, main=True)
def failure_le_compression_bound(
    bound: Bound,
    rule: Annotated[Rule, rules(n=sized(4, proof=3), most=sized(2, proof=1))],
    errors: Annotated[int, counts(1, sized(3, proof=2))],
    m: Annotated[int, counts(1, 6)],
) -> None:
    """On $n$ equally likely points, and for $ε$ = `errors`/$n$, some $k$ or fewer of $m$ examples
    give a hypothesis that fits them all and errs by $ε$ or more with probability at most the sum
    of $C(m, j)(1 - ε)^{m-j}$ for $j ≤ k$."""
    bad = {kept: wrong for kept, wrong in rule.wrong.items() if len(wrong) >= errors}

    def is_misled(seen: list[int]) -> bool:
        return any(kept.issubset(seen) and wrong.isdisjoint(seen) for kept, wrong in bad.items())

    # Exact, since the event depends only on the set of points drawn.
    chance = sample_expectation(Distribution.uniform(range(rule.n)), m, is_misled, sees="set")
    telling(chance > 0)
    # `at_most` compares reals with certainty, but passes a tie within 2^-1000.
    assert at_most(chance, bound(rule.k, Rational(errors, rule.n), m))


@failure_le_compression_bound.control
def tests_on_the_kept_examples_too(k: int, epsilon: Rational, m: int) -> Rational:
    """Counts all m examples as independent of the hypothesis that some of them made."""
    return sauer_bound(m, k) * (1 - epsilon) ** m


@claim(of=compression_bound, main=True)
def bound_decays_exponentially(
    bound: Bound,
    k: Annotated[int, counts(1, sized(8, proof=5))],
    epsilon: Annotated[
        Rational, sampled_from([Rational(1, n) for n in (2, 3, 4)], "1/2, 1/3 or 1/4")
    ],
    more: Annotated[int, counts(0, sized(200, proof=12, large=1_300))],
) -> None:
    """For $m = k$ + `more`, which a few large random cases take past 1,000, the bound is at most
    $(em/k)^k e^{-ε(m-k)}$."""
    m = k + more
    choices = (Real.of(1).exp() * Rational(m, k)) ** k
    assert at_most(bound(k, epsilon, m), choices * Real.of(-epsilon * (m - k)).exp())


@bound_decays_exponentially.control
def counts_the_orders(k: int, epsilon: Rational, m: int) -> Rational:
    """Counts m^k lists of examples, where the rule sees only their set."""
    return Rational(m) ** k * (1 - epsilon) ** (m - k)


# The scheme for boxes.

Points = Sequence[tuple[int, ...]]


def extremes(ones: Points) -> Points:
    """Along each axis, a lowest and a highest of the positive examples."""
    return [end(ones, key=itemgetter(k)) for k in range(len(ones[0])) for end in (min, max)]


@domain("1 to {count} points with coordinates below {side}, in dimension 1 to {most}")
def grid_points(draw: Draw, count: int, side: int, most: int) -> Points:
    count, d = 1 + draw.index(count), 1 + draw.index(most)
    return [tuple(draw.index(side) for _ in range(d)) for _ in range(count)]


@claim(of=extremes, main=True)
def boxes_compress_to_extremes(
    compress: Callable[[Points], Points],
    ones: Annotated[
        Points, grid_points(count=sized(9, proof=3), side=sized(9, proof=3), most=sized(3, proof=2))
    ],
) -> None:
    """Some $2d$ or fewer of the positive examples have a least box that holds them all. It lies
    inside each box that does, and so fits the negative examples too if any box does."""
    kept, axes = compress(ones), range(len(ones[0]))
    telling(len(set(ones)) > 2)
    assert len(kept) <= 2 * len(axes) and set(kept) <= set(ones)
    assert all(
        min(p[k] for p in kept) <= x[k] <= max(p[k] for p in kept) for x in ones for k in axes
    )


@boxes_compress_to_extremes.control
def two_corners(ones: Points) -> Points:
    """Keeps the first and the last, as for an interval, though no example need be at a corner."""
    return [min(ones), max(ones)]
