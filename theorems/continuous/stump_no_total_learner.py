"""Thresholds have no total computable learner.

Statement: no computable learner that halts on every sample of irrational points, proper or not,
PAC learns thresholds, even in the realizable case. For each such learner and each size $m$ there
is a realizable distribution on two points under which every sample of size $m$ gives an error of
$1/2$ or more. So the class has no computable agnostic learner either.

Why: run the learner on all $2^m$ labellings of $m$ copies of $x = √2$, with $x$ as the test point
too. These runs read up to some precision $u$. The point $y = x + 2^{-u-1}$ has a name with the
same start, so on samples of $(x, 0)$ and $(y, 1)$ the learner gives $x$ and $y$ one label. All but
two of the first runs are on unrealizable samples, which is how the step learner escapes.

Not checked: total learners other than those that round, and sizes above 4, though the adversary
takes any up to 12. The agnostic case, which follows since an agnostic learner is total. The talk's
domain, the noncomputable reals, holds no input of a program. The argument is the same at any of its
points, since it uses only continuity.

Source: our own derivation. It shows that the talk's own example needs its Definition 3.6, of
computability in the realizable case.

Uses: computable_is_continuous

Contrasts with: step_learner
"""

from collections.abc import Callable
from typing import Annotated

from compac.claims import Impossibility, Match, Owed, Refuted, claim
from compac.claims.checkers.stump_learner import check
from compac.kernel import Done, Name, Pending, Rational, RealizableProperLearner, Sample, thresholds
from compac.strategies import counts, indices, sized, tuples
from compac.strategies.candidates.classifiers import silence_as_0
from compac.strategies.candidates.rounding import rounding_learners
from compac.theory.adversaries.stump_learner import (
    StumpLearner,
    attack,
    deepest_use,
    two_points_beyond,
)

STUMP_LEARNER: Impossibility[StumpLearner] = Impossibility(
    "stump-learner",
    signature="(sample: list of (name, label), x: name) -> 0 or 1, "
    "where name(n) is a Rational within 2^-n of an irrational",
    promise="is a total learner for thresholds, with an error below 1/2 at its claimed size",
    adversary=attack,
    checker=check,
    size_fact="size",
)

LEARNERS = rounding_learners(precision=sized(20, proof=3), more=2)
"""Each takes entry n of each name for its point, for one n up to `precision`. If it sees both
labels, it takes entry n + `more`. It cuts at the greatest point labelled 0, or if there is none
below every point, plus any multiple of 10^-6. A search takes 0 to 2 for `more` and an offset
within 2^-n, and also cuts in the middle of the gap, or after rounding to a float."""

CLAIMED_SIZES = indices(sized(4, proof=2))

# It asserts that the adversary refutes each learner at each size, and that the checker agrees. That
# confirms a rational gap > 0, and the start of a name of both x = √2 and y = x + gap. It runs the
# learner on every sample of that size from (x, 0) and (y, 1), and each time x or y is mislabelled.
adversary_wins = STUMP_LEARNER.claim(
    tuples(LEARNERS, CLAIMED_SIZES), name="adversary_wins", main=True
)


@adversary_wins.control
def asks_only_realizable_samples(learner: StumpLearner, match: Match) -> Refuted | Owed:
    """Measures the use on the two constant labellings, and so misses the runs that read most."""
    use = deepest_use(learner, [(0,) * match.size, (1,) * match.size], match)
    return use if isinstance(use, Owed) else two_points_beyond(use, match)


@claim(of=attack)
def step_learner_stalls_on_a_contradiction(
    adversary: Callable[[StumpLearner, Match], Refuted | Owed],
    size: Annotated[int, counts(0, 6)],
    fuel: Annotated[int, counts(9, sized(69, proof=21))],
) -> None:
    """The step learner is refuted if it claims to need fewer than two examples. Otherwise it gives
    no answer on a sample in which $√2$ has both labels."""
    induced = RealizableProperLearner.erm(thresholds()).induced()

    def learner(sample: Sample[Name[Rational], int], x: Name[Rational]) -> int | Pending:
        label = induced.predict(sample, x, fuel)
        return label.value if isinstance(label, Done) else label

    outcome = adversary(learner, Match(size))  # the sample size that the learner claims
    if size < 2:
        assert STUMP_LEARNER.accepts(learner, outcome)
    else:
        assert isinstance(outcome, Owed)
        assert "(√2, 0), (√2, 1)" in outcome.input


@step_learner_stalls_on_a_contradiction.control
def takes_silence_for_a_0(learner: StumpLearner, match: Match) -> Refuted | Owed:
    """Counts a run that is still pending as the answer 0."""
    return attack(silence_as_0(learner), match)
