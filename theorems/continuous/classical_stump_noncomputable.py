"""The classical stump learner is not computable.

Statement: let $m$ be the greatest feature with the label 0, or the least feature minus 1 if there
is none, or 0 if the sample is empty. Labelling $x$ by whether $x > m$ is an ERM for thresholds on
realizable samples, and $m$ is computable from the sample. The label is not computable from the
sample and $x$, even on irrational points. The least feature with the label 1 will not serve as $m$:
that example itself gets the label 0.

Why: on the one example $(m, 0)$ the rule gives $m$ the label 0. A program that says so has read
the test point only to some precision $u$. It then says the same of $m + 2^{-u-1}$, under a name
with the same start, and there the rule says 1.

Not checked: programs other than those that round, and irrationals other than $a + b√2$. The rest is
by the argument above. That the least feature with the label 1 fails is shown only by a control.

Source: the talk, the example of the decision stump. It offers both choices of $m$, and none for a
sample that lacks the label. The repair and the adversary are our own derivation.

Uses: computable_is_continuous

Contrasts with: step_learner
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from compac.claims import all_of, claim, proof, telling
from compac.kernel import Name, Pending, Rational, Sample, tolerance
from compac.strategies import (
    Draw,
    RealPoint,
    Surd,
    counts,
    domain,
    grid_rationals,
    indices,
    irrationals,
    lists,
    real_points,
    sampled_from,
    sized,
    tuples,
)
from compac.strategies.candidates.classifiers import is_above, silence_as_0
from compac.strategies.candidates.rounding import rounding_learners
from compac.theory.standard_learners import classical_cutoff, classical_cutoff_name

NamedSample = Sample[Name[Rational], int]
Learner = Callable[[NamedSample, Name[Rational]], int | Pending]
"""From a sample and a test point to a label."""


def name_of(x: Surd) -> Name[Rational]:
    """A name whose entry n is within 2^-(n+1). So its entries up to u also name x + 2^-(u+1)."""
    return Name(lambda n: x.approximation(n + 1))


@dataclass(frozen=True)
class Mistake:
    """A test point that gets the wrong label, under the name that begins with `start`."""

    point: Surd
    start: tuple[Rational, ...]

    def name(self) -> Name[Rational]:
        return name_of(self.point).after(self.start)


def attack(learner: Learner, m: Surd) -> Mistake | Pending:
    """Where a learner departs from the classical rule, on the sample ((m, 0))."""
    x = name_of(m)
    label = learner([(name_of(m), 0)], x)
    if isinstance(label, Pending):
        return label
    return Mistake(m if label == 1 else m + tolerance(x.use + 1), tuple(x.transcript()))


Attack = Callable[[Learner, Surd], Mistake | Pending]
LEARNERS = rounding_learners(precision=sized(60, proof=10), more=0)
"""Each takes entry n of each name for its point, for one n up to `precision`, and cuts at the m of
those entries plus any multiple of 10^-6. In a search that offset is within `tolerance(n)`, which is
2^-n, and some round that m to a float, or cut 1 higher."""


@domain("√2, -√2/1024 or any multiple of 1/1000000")
def features(draw: Draw) -> Surd:
    """Exact reals: `Surd(a, (b,))` is a + b√2. In a search all are irrational: a multiple of 1/4
    from -3 to 3, ± √2/2^k for a k up to 40."""
    if draw.searching:
        return draw.ordinary(irrationals())
    b = draw.choice((Rational(1), Rational(-1, 1024), None))
    return Surd(draw(grid_rationals())) if b is None else Surd(Rational(0), (b,))


@claim(of=attack, main=True)
def total_learner_departs_from_the_rule(
    adversary: Attack, learner: Annotated[Learner, LEARNERS], m: Annotated[Surd, features()]
) -> None:
    """On the sample $((m, 0))$ the adversary finds a true name of a point $x$ to which the learner
    does not give the label of $x > m$. If $m$ is irrational, then so is $x$."""
    found = adversary(learner, m)
    assert isinstance(found, Mistake)
    assert learner([(name_of(m), 0)], found.name()) == (0 if found.point > m else 1)
    errors = [found.point - entry for entry in found.start]
    assert all_of((e < tolerance(n)) & (e > -tolerance(n)) for n, e in enumerate(errors))
    assert found.point.roots == m.roots, "x has the same multiple of √2 as m"
    telling(found.point > m)


@total_learner_departs_from_the_rule.control
def moves_by_the_whole_allowance(learner: Learner, m: Surd) -> Mistake:
    """Moves the test point by 2^-u, so that the last entry read no longer names it."""
    x = name_of(m)
    label = learner([(name_of(m), 0)], x)
    return Mistake(m if label == 1 else m + tolerance(x.use), tuple(x.transcript()))


@total_learner_departs_from_the_rule.control
def names_the_new_point_afresh(learner: Learner, m: Surd) -> Mistake | Pending:
    """Moves the test point, and does not replay the entries that were read."""
    found = attack(learner, m)
    return found if isinstance(found, Pending) else Mistake(found.point, start=())


# In a proof, a `Rational` stands for any real.
@proof(of=classical_cutoff, main=True)
def on_exact_points_the_rule_is_an_erm(
    cutoff: Callable[[Sequence[tuple[Rational, int]]], Rational],
    points: Sequence[Rational],
    target: Rational,
) -> None:
    """On any sample that a threshold labels, the classical cutoff makes no mistake."""
    m = cutoff([(x, int(x > target)) for x in points])
    assert all((x > m) == (x > target) for x in points)


@on_exact_points_the_rule_is_an_erm.control
def as_in_the_talk_least_positive(sample: Sequence[tuple[Rational, int]]) -> Rational:
    """Cuts at the least feature with the label 1, which is then not above the cutoff."""
    return min([x for x, y in sample if y == 1], default=classical_cutoff(sample))


EXAMPLES = lists(tuples(real_points(), indices(1)), max_size=sized(6, proof=2))
"""Reals with the label 0 or 1, whose names are off by up to 99% of their tolerance. A search takes
irrationals, as for `features`, and exhaustive checking any multiples of 1/1000000."""


@claim(of=classical_cutoff_name, main=True)
def cutoff_is_computable(
    cutoff_name: Callable[[NamedSample], Name[Rational]],
    examples: Annotated[list[tuple[RealPoint, int]], EXAMPLES],
    n: Annotated[int, indices(sized(20, proof=4))],
) -> None:
    """The rule, applied to the entries at precision $n$, is within $2^{-n}$ of $m$."""
    zeros = [x.value for x, y in examples if y == 0]
    m = max(zeros) if zeros else min((x.value - 1 for x, _ in examples), default=Surd(Rational(0)))
    telling(len(examples) > 1)
    error = m - cutoff_name([(x.name(), y) for x, y in examples])(n)
    assert (error < tolerance(n)) & (error > -tolerance(n))


cutoff_is_computable.pin(examples=[], n=0)


@cutoff_is_computable.control
def picks_the_greatest_once(sample: NamedSample) -> Name[Rational]:
    """Decides from the first entries which feature is greatest, and gives that one's name."""
    zeros = [x for x, y in sample if y == 0]
    return max(zeros, key=lambda x: x(0), default=classical_cutoff_name(sample))


@claim(of=attack)
def exact_comparison_never_answers(
    adversary: Attack,
    k: Annotated[int, sampled_from((1, -1, 7), "1, -1 or 7")],
    fuel: Annotated[int, counts(0, sized(24, proof=8))],
) -> None:
    """A learner that compares $x$ with $m = k√2$ until the order is certain gives no answer at
    $x = m$. One that gives up and says 0 is wrong just above $m$."""
    m = Surd(Rational(0), (Rational(k),))

    def compares(sample: NamedSample, x: Name[Rational]) -> int | Pending:
        return is_above(x, classical_cutoff_name(sample), fuel)

    telling(fuel > 0)
    assert isinstance(adversary(compares, m), Pending)
    found = adversary(silence_as_0(compares), m)
    assert isinstance(found, Mistake)
    assert found.point > m
    assert compares([(name_of(m), 0)], found.name()) == Pending()


@exact_comparison_never_answers.control
def takes_silence_for_a_0(learner: Learner, m: Surd) -> Mistake | Pending:
    """Counts a run that is still pending as the answer 0."""
    return attack(silence_as_0(learner), m)
