"""Thresholds have no total computable learner.

Statement: no computable learner that halts on every sample of irrational points, proper or not,
PAC learns thresholds, even in the realizable case. For each such learner and each size $m$ there
is a realizable distribution on two points under which every sample of size $m$ gives an error of
$1/2$ or more. So the class has no computable agnostic learner either.

Why: run the learner on all $2^m$ labellings of $m$ copies of a point $x$, with $x$ as the test
point too. These runs read at most some $u$ entries. The point $y = x + 2^{-u}$ has a name with the
same start, so on samples of $(x, 0)$ and $(y, 1)$ the learner gives $x$ and $y$ one label. All but
two of the first runs are on unrealizable samples, which is how the step learner escapes. If $x$ is
irrational, or noncomputable as in the talk's domain, then so is $y$.

Not checked: the agnostic case, which follows since an agnostic learner is total. The adversary of
`compac refute` is only in unmarked claims, against learners that round, at sizes up to 4.

Source: our own derivation. It shows that the talk's own example needs its Definition 3.6, of
computability in the realizable case.

Uses: close_reals_look_alike, rational_list

Contrasts with: step_learner
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from compac.claims import (
    Impossibility,
    Match,
    Owed,
    Refuted,
    assume,
    claim,
    every,
    lemma,
    proof,
    steps,
    unfold,
    use,
)
from compac.claims.checkers.stump_learner import check
from compac.kernel import (
    NATURALS,
    RATIONALS,
    Done,
    Name,
    Pending,
    Rational,
    RealizableProperLearner,
    Sample,
    thresholds,
    tolerance,
)
from compac.strategies import counts, indices, sized, tuples
from compac.strategies.candidates.classifiers import silence_as_0
from compac.strategies.candidates.rounding import rounding_learners
from compac.theorems.analysis.close_reals_look_alike import (
    ZERO,
    Fuel,
    NamedReal,
    greater_real_has_a_name_with_the_same_start,
    is_named,
    just_above,
    runs_on_one_start_agree,
    sharpened,
)
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theorems.lemmas.rational_list import the_list_is_dense
from compac.theory.adversaries.stump_learner import (
    StumpLearner,
    attack,
    deepest_use,
    two_points_beyond,
)
from compac.theory.analysis import LearningProgram, as_one_name, run_on

Time: TypeAlias = Callable[[list[bool]], int]
"""Some fuel for each labelling."""


def longest(time: Time, size: int) -> int:
    """The most fuel that a labelling of this size has, or 0 if that is more."""
    if size <= 0:
        return max(time([]), 0)
    return max(
        longest(lambda rest: time([False, *rest]), size - 1),
        longest(lambda rest: time([True, *rest]), size - 1),
    )


@lemma(of=longest, decreases=lambda time, size: max(size, 0))
def longest_is_natural(longest: Callable[[Time, int], int], time: Time, size: Fuel) -> None:
    """It is never negative."""
    assert longest(time, size) >= 0


@lemma(using=[longest_is_natural], decreases=lambda time, labels: len(labels))
def no_labelling_takes_longer(time: Time, labels: list[bool]) -> None:
    """It bounds the fuel of each labelling."""
    with steps():
        unfold(longest, time, len(labels))
        if not labels:
            assert time(labels) == time([])
        elif labels[0]:
            assert time(labels) == time([True, *labels[1:]])
            use(no_labelling_takes_longer, lambda rest: time([True, *rest]), labels[1:])
        else:
            assert time(labels) == time([False, *labels[1:]])
            use(no_labelling_takes_longer, lambda rest: time([False, *rest]), labels[1:])
    assert time(labels) <= longest(time, len(labels))


# In a proof, a `Rational` stands for any real, and a domain is only for plain runs.
@proof(using=[tolerance_is_positive, longest_is_natural], main=True)
def total_learner_errs_on_every_sample(
    learner: LearningProgram, x: NamedReal, time: Time, labels: list[bool]
) -> None:
    """Let any program halt, with the fuel `time(labels)`, when each feature and the test point is
    $x$. A rational cutoff parts $x$ from a $y$ that depends on the size but not on the labels. On
    each sample of $(x, 0)$ and $(y, 1)$, the program mislabels one of the two."""
    assume(is_named(x), "x has its name")
    fuel, most = time(labels), longest(time, len(labels))
    low, high = sharpened(x), just_above(x, most)
    copies = as_one_name([(low.name, int(label)) for label in labels], low.name)
    assume(isinstance(run_on(learner, copies, fuel), Done), "it halts, realizable or not")

    drawn = Name(lambda n: [(high.name(n) if y else low.name(n), int(y)) for y in labels])
    at_low = Name(lambda n: (drawn(n), low.name(n)))
    at_high = Name(lambda n: (drawn(n), high.name(n)))
    with steps():
        use(no_labelling_takes_longer, time, labels)
        use(greater_real_has_a_name_with_the_same_start, x, most)
        use(runs_on_one_start_agree, learner, copies, at_low, fuel)
        use(runs_on_one_start_agree, learner, copies, at_high, fuel)
        use(the_list_is_dense, low.point, high.point)
    first, second = run_on(learner, at_low, fuel), run_on(learner, at_high, fuel)
    assert isinstance(first, Done) and isinstance(second, Done)
    assert first.value != 0 or second.value != 1
    assert is_named(low) and is_named(high) and high.point == x.point + tolerance(most)
    assert any(low.point < RATIONALS(k) < high.point for k in every(NATURALS))


total_learner_errs_on_every_sample.without(
    "it halts, realizable or not", "The step learner waits for ever on a point with both labels."
)
total_learner_errs_on_every_sample.pin(
    learner=lambda start: Done(0), x=ZERO, time=lambda labels: 0, labels=[False, True]
)
total_learner_errs_on_every_sample.pin(
    learner=lambda start: Pending(), x=ZERO, time=lambda labels: 0, labels=[False, True]
)


# The argument as a program, which `compac refute stump-learner` runs on a user's learner, at √2.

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
adversary_wins = STUMP_LEARNER.claim(tuples(LEARNERS, CLAIMED_SIZES), name="adversary_wins")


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
