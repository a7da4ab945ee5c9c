"""The classical stump learner is not computable.

Statement: let $m$ be the greatest feature with the label 0, or the least feature minus 1 if there
is none, or 0 if the sample is empty. Labelling $x$ by whether $x > m$ is an ERM for thresholds on
realizable samples, and $m$ is computable from the sample. The label is not computable from the
sample and $x$, even on irrational points. The least feature with the label 1 will not serve as $m$:
that example itself gets the label 0.

Why: on the one example $(m, 0)$ the rule gives $m$ the label 0. A program that says so has read
the test point only to some precision $u$. It then says the same of $m + 2^{-u-1}$, under a name
with the same start, and there the rule says 1.

Checked: with no bound, that the rule is an ERM on exact points. By search: the adversary against
generated learners that round, judged by exact arithmetic; that an honest comparison owes an answer;
the rule on exact points; the name of $m$.

Not checked: that the adversary wins against every program, which rests on the argument above.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
example of the decision stump. The talk offers both choices of $m$, and none for a sample that
lacks the label. The repair and the adversary are our own derivation.

Uses: computable_is_continuous

Contrasts with: step_learner

Claims by sentence:
  "is an ERM for thresholds": on_exact_points_the_rule_is_an_erm, the_cutoff_itself_is_computable,
    the_rule_fits_every_realizable_sample
  "The label is not computable": every_total_program_departs_from_the_rule,
    an_honest_program_owes_an_answer
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from compac.claims import Owed, all_of, claim, proof, telling
from compac.kernel import Name, Pending, Rational, Sample, tolerance
from compac.strategies import Surd
from compac.strategies.candidates.classifiers import is_above, silence_as_0
from compac.strategies.candidates.rounding import RoundingLearner
from compac.strategies.named.numbers import Fuel, OnGrid
from compac.strategies.named.step import (
    ROOT_TWO,
    AnyRoundingLearner,
    CoarseEntry,
    GridFeatures,
    MultipleOfRootTwo,
    RealExamples,
    RealFeature,
)
from compac.theory.adversaries.classical_stump import Mistake, attack, roomy_name
from compac.theory.adversaries.stump_learner import StumpLearner
from compac.theory.standard_learners import classical_cutoff, classical_cutoff_name

NamedSample: TypeAlias = Sample[Name[Rational], int]
Attack: TypeAlias = Callable[[StumpLearner, Surd], Mistake[Surd] | Owed]


@claim(of=attack)
def every_total_program_departs_from_the_rule(
    adversary: Attack, learner: AnyRoundingLearner, m: RealFeature
) -> None:
    """On the sample $((m, 0))$, the adversary finds a true name of a point $x$ to which a total
    program does not give the label of $x > m$."""
    found = adversary(learner, m)
    assert isinstance(found, Mistake)
    assert learner([(roomy_name(m), 0)], found.name()) == (0 if found.point > m else 1)
    errors = [found.point - entry for entry in found.start]
    assert all_of((e < tolerance(n)) & (e > -tolerance(n)) for n, e in enumerate(errors))
    telling(found.point > m)


@every_total_program_departs_from_the_rule.control
def moves_by_the_whole_allowance(learner: StumpLearner, m: Surd) -> Mistake[Surd]:
    """Moves the test point by 2^-u, so that the last entry read no longer names it."""
    x = roomy_name(m)
    label = learner([(roomy_name(m), 0)], x)
    return Mistake(m if label == 1 else m + tolerance(x.use), tuple(x.transcript()))


@every_total_program_departs_from_the_rule.control
def names_the_new_point_afresh(learner: StumpLearner, m: Surd) -> Mistake[Surd]:
    """Moves the test point, and does not replay the entries that were read."""
    x = roomy_name(m)
    label = learner([(roomy_name(m), 0)], x)
    return Mistake(m if label == 1 else m + tolerance(x.use + 1), start=())


@claim(of=attack)
def an_honest_program_owes_an_answer(adversary: Attack, m: MultipleOfRootTwo, fuel: Fuel) -> None:
    """A program that compares $x$ with $m$ until the order is certain gives no answer at $x = m$.
    One that gives up and says 0 is wrong just above $m$."""

    def honest(sample: NamedSample, x: Name[Rational]) -> int | Pending:
        return is_above(x, classical_cutoff_name(sample), fuel)

    telling(fuel > 0)
    assert isinstance(adversary(honest, m), Owed)
    found = adversary(silence_as_0(honest), m)
    assert isinstance(found, Mistake)
    assert found.point > m
    assert honest([(roomy_name(m), 0)], found.name()) == Pending()


@an_honest_program_owes_an_answer.control
def takes_silence_for_a_0(learner: StumpLearner, m: Surd) -> Mistake[Surd] | Owed:
    """Counts a run that is still pending as the answer 0."""
    return attack(silence_as_0(learner), m)


@claim(of=classical_cutoff)
def on_exact_points_the_rule_is_an_erm(
    rule: Callable[[Sample[Rational, int]], Rational], features: GridFeatures, target: OnGrid
) -> None:
    """Where ties can be decided, the rule gives back the labels of any threshold."""
    sample = [(x, 1 if x > target else 0) for x in features]
    m = rule(sample)
    telling(len(sample) > 0)
    for x, y in sample:
        assert (x > m) == (y == 1)


@on_exact_points_the_rule_is_an_erm.control
def as_in_the_talk_least_positive(sample: Sample[Rational, int]) -> Rational:
    """Cuts at the least feature with the label 1, which is then not above the cutoff."""
    return min([x for x, y in sample if y == 1], default=classical_cutoff(sample))


@on_exact_points_the_rule_is_an_erm.control
def starts_the_maximum_at_0(sample: Sample[Rational, int]) -> Rational:
    """Cuts at 0 when no example has the label 0."""
    return max([x for x, y in sample if y == 0], default=Rational(0))


@claim(of=classical_cutoff_name)
def the_cutoff_itself_is_computable(
    name_of: Callable[[NamedSample], Name[Rational]], examples: RealExamples, n: CoarseEntry
) -> None:
    """The rule, applied to the entries at precision $n$, is within $2^{-n}$ of $m$."""
    zeros = [x.value for x, y in examples if y == 0]
    m = max(zeros) if zeros else min(x.value for x, _ in examples) - 1
    error = m - name_of([(x.name(), y) for x, y in examples])(n)
    assert (error < tolerance(n)) & (error > -tolerance(n))


@the_cutoff_itself_is_computable.control
def picks_the_greatest_once(sample: NamedSample) -> Name[Rational]:
    """Decides from the first entries which feature is greatest, and gives that one's name."""
    zeros = [x for x, y in sample if y == 0]
    return max(zeros, key=lambda x: x(0), default=classical_cutoff_name(sample))


@proof(of=classical_cutoff)
def the_rule_fits_every_realizable_sample(
    cutoff: Callable[[Sequence[tuple[Rational, int]]], Rational],
    points: Sequence[Rational],
    target: Rational,
) -> None:
    """On any sample that a threshold labels, the classical cutoff makes no mistake."""
    found = cutoff([(x, int(x > target)) for x in points])
    assert all((x > found) == (x > target) for x in points)


@the_rule_fits_every_realizable_sample.control
def cuts_at_the_least_1(sample: Sequence[tuple[Rational, int]]) -> Rational:
    """Takes the least feature with the label 1, which then gets the label 0."""
    return min([x for x, y in sample if y == 1], default=classical_cutoff(sample))


def trace() -> Iterator[str]:
    zero = Rational(0)
    for words, rule in (("least 1", as_in_the_talk_least_positive), ("repair", classical_cutoff)):
        m = rule([(zero, 1)])
        yield f"On ((0, 1)) the {words} has m = {m}, and labels 0 with {int(zero > m)}."
    learner = RoundingLearner("greatest 0", 4, zero)
    yield "\nNow a program that applies the repaired rule at precision 4, on the sample ((√2, 0))."
    found = attack(learner, ROOT_TWO)
    if isinstance(found, Mistake):
        yield f"The test point's name begins {', '.join(map(str, found.start))}."
        yield f"Those entries are right for √2, and also for x = {found.point}."
        said = learner([(roomy_name(ROOT_TWO), 0)], found.name())
        yield f"The program gives x the label {said}, and the rule {int(found.point > ROOT_TWO)}."
