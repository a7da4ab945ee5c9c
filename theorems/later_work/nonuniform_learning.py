"""Non-uniform learning.

Statement: a non-uniform learner may need more examples for some hypotheses than for others. Let $ε$
and $δ$ be rationals strictly between 0 and 1. (1) Each computable list of total hypotheses on $ℕ$
has a computable one, even in the agnostic case: on $m$ examples, take the best of $h_0, …, h_m$.
For $m ≥ max(i, 1)$ it does worse than $h_i$ by $ε$ or more with probability at most
$m(1-ε^2)^{m/2}$, which is below $m e^{-mε^2/2}$. (2) The class of all total computable functions
with two labels has no total computable non-uniform learner. (3) In the realizable case it has a
computable learner that is told $ε$ and $δ$, and decides for itself when it has seen enough. Its
output is a program, which counts as wrong where it doesn't halt. Its error is $ε$ or more with
probability at most $δ$.

Why: (1) is Chernoff's bound for each rival. For (2), give each sample size $m$ a block of $2m$
points, and search for a labelling of it on which the learner has error above $1/8$ with probability
$1/7$ or more. Together these are one computable function. For (3), dovetail all programs, and
accept program $i$ once it has got the first $m_i$ examples right, where
$(1-ε)^{m_i} ≤ δ/((i+1)(i+2))$. These shares add up to $δ$.

Not checked: in (1), distributions of infinite support, the exponential form of the bound, and that
it falls below each $δ$. In (2), that the function is computable if the learner is. Part (3) is only
tested: not that the learner stops, and only with three rivals and the target for the list of all
programs, uniform laws, the target 0, rivals whose error is exactly $ε$, $ε$ among $1/2$, $1/3$ and
$1/4$, and a few powers of $1/2$ for $δ$.

Source: (1) is Kattermann and Krapp, COLT 2026, Theorem 23, who use structural risk minimisation.
(3) is Soloveichik, arXiv 0806.3537, cited second-hand. The learners and bounds of both are our own
derivation. (2) is Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, ALT
2020, Theorem 18, by Lemma 19.

Uses: chernoff, no_free_lunch, effective_vc_dimension

Contrasts with: no_improper_learner
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import isqrt
from typing import Annotated

from compac.claims import answer, assume, claim, lemma, proof, steps, telling, use
from compac.kernel import Distribution, Hypothesis, Rational, Row, failure_probability, true_error
from compac.strategies import Draw, Timetable, counts, domain, labellings, sized
from compac.strategies.reference.streams import chance_by_prefixes
from compac.theorems.classical.no_free_lunch import SEVENTH
from compac.theorems.later_work.effective_vc_dimension import DEFEATS, Few, Total, failure_on, graph
from compac.theorems.lemmas.chernoff import (
    Side,
    a_worse_one_wins,
    assume_root,
    worse_ones_seldom_win,
)
from compac.theorems.lemmas.expectations import ONE, is_distribution
from compac.theorems.lemmas.probability import MEANS, Size, indicator, sample_where
from compac.theory import best_of_a_growing_prefix, function_that_defeats
from compac.theory.discrete import Examples, Listing, best_of_first
from compac.theory.no_free_lunch import Learn
from compac.theory.witnesses import (
    block_for_size,
    by_blocks,
    defeats,
    examples_to_pass,
    first_to_pass,
    unlearned_labels,
    zero_or_one,
)

# (1) A list of hypotheses.


@domain("weights up to {most} on the points 0 and 1, any labels, perhaps 1 more on 0's other label")
def noisy_distributions(draw: Draw, most: int) -> Distribution[tuple[int, int]]:
    labels = draw(labellings(points=2))
    atoms = [((x, labels[x]), 1 + draw.index(most)) for x in (0, 1)]
    if draw.index(2):
        atoms.append(((0, 1 - labels[0]), 1))
    return Distribution.weighted(atoms)


@proof(of=best_of_a_growing_prefix, main=True, using=MEANS)
def growing_prefix_competes_with_each_hypothesis(
    learn: Callable[[Listing, Examples], Hypothesis[int, int]],
    listing: Listing,
    law: Annotated[Distribution[tuple[int, int]], noisy_distributions(4)],
    m: Size,
    i: Size,
    r: Side,
    epsilon: Side,
) -> None:
    """For any list and any distribution of finite support, on $m ≥ i$ examples the learner does
    worse than $h_i$ by $ε$ or more with probability at most $m r^m$, where $r^2 = 1 - ε^2$."""
    assume_root(r, epsilon)
    assume(is_distribution(law) and 0 <= i <= m)
    too_much = true_error(listing(i), law) + epsilon
    failure = failure_probability(lambda s: learn(listing, s), law, m, lambda e: e >= too_much)

    def fails(sample: Examples) -> bool:
        return true_error(learn(listing, sample), law) >= too_much

    with steps():
        use(worse_ones_seldom_win, law, m, listing, i, m + 1, r, epsilon)
        misled = a_worse_one_wins(law, listing, i, m + 1, epsilon)
        s = sample_where(law, m, (ONE, indicator(fails)), (-ONE, indicator(misled)))
        assert misled(s) or not fails(s)
    assert failure <= m * r**m


@growing_prefix_competes_with_each_hypothesis.control
def best_of_a_fixed_prefix(listing: Listing, sample: Examples) -> Hypothesis[int, int]:
    """Never looks past h_1, however many examples it has."""
    return best_of_first(listing, 2, sample)


# The first hypothesis that gives the point 0 the label 1 is h_2.
growing_prefix_competes_with_each_hypothesis.pin(
    listing=lambda k: lambda x: int(k == 2),
    law=Distribution.uniform([(0, 1)]),
    m=4,
    i=2,
    r=Rational(3, 5),
    epsilon=Rational(4, 5),
)


# (2) All computable functions.


def first_defeat(learn: Learn, m: int) -> Row:
    """The first labelling of block m that defeats the learner."""
    return unlearned_labels(learn, tuple(block_for_size(m)), zero_or_one(2 * m), m)


@proof(of=by_blocks, main=True, using=DEFEATS)
def one_function_defeats_every_sample_size(
    join: Callable[[Callable[[int], Row]], Hypothesis[int, int]], learn: Total, m: Few
) -> None:
    """For each learner one function serves every $m$. If the points of block $m$ are equally
    likely, then on $m$ examples the error exceeds $1/8$ with probability at least $1/7$."""
    assume(m >= 1)
    target, block = join(lambda size: first_defeat(learn, size)), tuple(block_for_size(m))
    with steps():
        for x in block:
            use(block_has_its_size, m, x)
    examples = graph(target, block)
    with steps():
        labels = first_defeat(learn, m)
        assert all(examples[i] == (block[i], labels[i]) for i in range(2 * m))
        assert defeats(learn, examples, m)
    assert all(y in (0, 1) for _, y in examples)
    assert failure_on(learn, examples, m) >= SEVENTH


@one_function_defeats_every_sample_size.control
def one_function_for_all_learners(labels_for: Callable[[int], Row]) -> Hypothesis[int, int]:
    """Swaps the quantifiers: keeps the function that defeats a learner that always says 1."""
    return lambda x: 0


@claim(of=function_that_defeats)
def function_that_defeats_is_that_one(
    against: Callable[[Learn], Hypothesis[int, int]], learn: Total, m: Annotated[int, counts(1, 3)]
) -> None:
    """It only adds a memo, and refuses the blocks that take too long."""
    assert tuple(map(against(learn), block_for_size(m))) == first_defeat(learn, m)


function_that_defeats_is_that_one.control(
    lambda learn: lambda x: 0, name="ignores_the_learner", why="Is one function for all learners."
)


@lemma
def block_has_its_size(m: int, x: int) -> None:
    """A square root tells which block a point is in."""
    assume(m >= 1 and m * (m - 1) <= x < m * (m + 1))
    with steps():
        assert (2 * m - 1) * (2 * m - 1) <= 4 * x + 1 < (2 * m + 1) * (2 * m + 1)
    assert (1 + isqrt(4 * x + 1)) // 2 == m


# (3) A learner that stops itself.


@dataclass(frozen=True)
class Rival:
    """A program that gives 0 after `steps` steps, but at one point gives 1, or loops."""

    point: int
    steps: int
    loops: bool

    def on(self, n: int) -> Timetable:
        """Its steps and value, or None, at each of n points. Its own point is taken mod n."""
        right, wrong = (self.steps, 0), None if self.loops else (self.steps, 1)
        return Timetable(tuple(wrong if x == self.point % n else right for x in range(n)))


@domain("three instant programs; the i-th errs or loops at one point i + j, with j < {spread}")
def rival_programs(draw: Draw, spread: int) -> list[Rival]:
    """In a random search they take up to 4 steps."""
    time = 4 if draw.searching else 0
    return [
        Rival(i + draw.index(spread), draw.index(time + 1), draw.index(2) == 1) for i in range(3)
    ]


@claim(of=examples_to_pass, main=True)
def self_stopping_learner_is_probably_right(
    schedule: Callable[[int, Rational, Rational], int],
    rivals: Annotated[list[Rival], rival_programs(spread=sized(3, proof=2))],
    n: Annotated[int, counts(2, 4)],
    k: Annotated[int, counts(1, sized(4, proof=2))],
) -> None:
    """The learner that accepts the first program $i$ to get $m_i$ examples right takes one of error
    $ε = 1/n$ with probability at most $δ = 2^{-k}$, and no $m_i$ is larger than its share needs.

    The $n$ points are equally likely. The target is 0, and its program comes after the rivals.
    """
    epsilon, delta = Rational(1, n), Rational(1, 2**k)
    target = Timetable(((3, 0),))  # which gives 0 after three steps
    programs = [*(rival.on(n).function() for rival in rivals), target.function()]
    sizes = [schedule(i, epsilon, delta) for i in range(len(programs))]

    def accepts_a_rival(stream: Examples) -> bool:
        return answer(first_to_pass(programs, sizes, stream, fuel=5)) < len(rivals)

    uniform = Distribution.uniform((x, 0) for x in range(n))
    failure = chance_by_prefixes(uniform, sizes, accepts_a_rival)  # the exact probability
    telling(failure > 0)
    assert failure <= delta
    for i, m in enumerate(sizes):
        assert (1 - epsilon) ** (m - 1) > delta / ((i + 1) * (i + 2)), "one fewer would do"


@self_stopping_learner_is_probably_right.control
def asks_the_same_of_each_program(i: int, epsilon: Rational, delta: Rational) -> int:
    """Gives every program the first one's share of δ, so the shares add up to more."""
    return examples_to_pass(0, epsilon, delta)
