"""The classical stump learner is not computable.

Statement: let $m$ be the greatest feature with the label 0, or the least feature minus 1 if there
is none, or 0 if the sample is empty. Labelling $x$ by whether $x > m$ is an ERM for thresholds on
realizable samples, and $m$ is computable from the sample. The label is not computable from the
sample and $x$, even on irrational points. The least feature with the label 1 will not serve as $m$:
that example itself gets the label 0.

Why: on the one example $(m, 0)$ the rule gives $m$ the label 0. A program that says so has read
only some $u$ entries of the test point. It then says the same of $m + 2^{-u}$, under a name with
the same start, and there the rule says 1. If $m$ is irrational, or noncomputable, so is that point.

Not checked: that the least feature with the label 1 fails, which is shown only by a control.

Source: the talk, the example of the decision stump. It offers both choices of $m$, and none for a
sample that lacks the label. The repair and the adversary are our own derivation.

Uses: close_reals_look_alike

Contrasts with: step_learner
"""

from collections.abc import Callable, Sequence
from typing import Annotated

from compac.claims import assume, proof, steps, use
from compac.kernel import Done, Name, Pending, Rational, Sample, tolerance
from compac.strategies import indices, lists, named_reals, tuples
from compac.theorems.analysis.close_reals_look_alike import (
    ZERO,
    Fuel,
    Move,
    NamedReal,
    greater_real_has_a_name_with_the_same_start,
    is_named,
    just_above,
    names_the_new_point_afresh,
    runs_on_one_start_agree,
    sharpened,
)
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theory import NamedPoint
from compac.theory.analysis import LearningProgram, as_one_name, run_on
from compac.theory.standard_learners import classical_cutoff, classical_cutoff_name

NamedSample = Sample[Name[Rational], int]


# In a proof, a `Rational` stands for any real, and a domain is only for plain runs.
@proof(of=just_above, using=[tolerance_is_positive], main=True)
def no_program_computes_the_rule(
    move: Move, learner: LearningProgram, m: NamedReal, fuel: Fuel
) -> None:
    """Take any program, and the sample $((m, 0))$ for any real $m$. If the program ever answers at
    the test point $m$, then it departs from the rule there, or on a name of $m + 2^{-u}$."""
    assume(fuel >= 0)
    assume(is_named(m), "m has its name")
    here, there = sharpened(m), move(m, fuel)
    cutoff = classical_cutoff([(m.point, 0)])

    def given(x: NamedPoint[Rational]) -> Name[tuple[list[tuple[Rational, int]], Rational]]:
        return as_one_name([(m.name, 0)], x.name)

    def departs_at(x: NamedPoint[Rational]) -> bool:
        label = run_on(learner, given(x), fuel)
        return isinstance(label, Done) and label.value != int(x.point > cutoff)

    with steps():
        use(greater_real_has_a_name_with_the_same_start, m, fuel)
        use(runs_on_one_start_agree, learner, given(here), given(there), fuel)
    assert run_on(learner, given(here), fuel) == Pending() or departs_at(here) or departs_at(there)
    assert is_named(here) and is_named(there) and there.point == m.point + tolerance(fuel)


no_program_computes_the_rule.control(names_the_new_point_afresh)
no_program_computes_the_rule.pin(
    learner=lambda start: Done(int(len(start) > 0 and start[0][1] > 0)), m=ZERO, fuel=1
)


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


@proof(of=classical_cutoff_name, using=[tolerance_is_positive], main=True)
def cutoff_is_computable(
    cutoff_name: Callable[[NamedSample], Name[Rational]],
    examples: Annotated[
        list[tuple[NamedPoint[Rational], int]], lists(tuples(named_reals(), indices(1)), max_size=4)
    ],
    n: Fuel,
) -> None:
    """If entry $n$ of each feature is within $2^{-n}$ of it, then the rule, applied to those
    entries, is within $2^{-n}$ of $m$."""
    assume(n >= 0)
    assume(all(abs(x.name(n) - x.point) < tolerance(n) for x, _ in examples), "they are names")
    m = classical_cutoff([(x.point, y) for x, y in examples])
    assert abs(cutoff_name([(x.name, y) for x, y in examples])(n) - m) < tolerance(n)


@cutoff_is_computable.control
def picks_the_greatest_once(sample: NamedSample) -> Name[Rational]:
    """Decides from the first entries which feature is greatest, and gives that one's name."""
    zeros = [x for x, y in sample if y == 0]
    greatest = (x for x in zeros if all(x(0) >= other(0) for other in zeros))
    return next(greatest, classical_cutoff_name(sample))
