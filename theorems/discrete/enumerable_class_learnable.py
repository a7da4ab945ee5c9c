"""An enumerable class of finite VC dimension is learnable.

Statement: a computable list of total hypotheses on $ℕ$, with two labels and finite VC dimension, is
properly PAC learnable in the realizable case, by a computable learner that halts on the realizable
samples. If the class labels the support of the distribution in $N$ ways, then on $m$ examples, for
$0 < ε ≤ 1$, that learner has error $ε$ or more with probability at most $(N-1)(1-ε)^m$.

The talk asks a computable learner to halt on every sample, and under that definition the statement
is false. Let $h_s(x) = 1$ when program $x$ halts on $x$ within $s$ steps. This clocked class is
enumerable and has dimension 1, and it has no computable PAC learner that always halts.

Why: the search for the first fit is an ERM, and any ERM learns a class of finite dimension. A
labelling with error $ε$ survives $m$ examples with probability at most $(1-ε)^m$. But a learner
that always halts can't wait for a slow program.

Checked: the bound, with exact probabilities, on small classes. On the clocked class, the exact
probability of failure, which does not grow with the running times; the samples on which the
search halts; and that a search which is cut short fails. On the class of all finite sets, whose
dimension is infinite, the search fails surely at each sample size tried.

Not checked: distributions of infinite support, where the bound comes from the VC dimension. That
no total learner at all serves for the clocked class rests on Sterkenburg's proof; the module
`no_improper_learner` runs an adversary for another class with these properties.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On Learnability with Computable
Learners" (ALT 2020, PMLR 117), Theorem 10. Ackerman, Asilis, Di, Freer and Tristan, "The
Computability of PAC Learning" (talk), the corollary on CER classes. The clocked class is from
Sterkenburg, "On characterizations of learnability with computable learners" (COLT 2022, PMLR
178), Lemma 9 and Theorem 10. That his proof needs only realizable distributions, and the exact
probabilities, are our own derivation.

Uses: enumerable_class_erm, fundamental_theorem

Contrasts with: no_improper_learner, halting_class_no_proper_learner

Claims by sentence:
  "is properly PAC learnable": slow_programs_need_no_more_examples,
    halts_on_just_the_realizable_samples
  "with probability at most": fails_within_the_union_bound
  "is enumerable and has dimension 1": slow_programs_need_no_more_examples
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from compac.claims import all_of, answer, any_of, claim, telling
from compac.kernel import (
    Distribution,
    Done,
    FiniteClass,
    Hypothesis,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    RealizableProperLearner,
    enumerated,
    failure_probability,
)
from compac.strategies import Timetable
from compac.strategies.named.discrete import (
    ClassOnWeightedPoints,
    LabelOfEachPoint,
    RunningTimes,
    WeightOfEachPoint,
)
from compac.strategies.named.numbers import Accuracy, SampleSize, TinySampleSize
from compac.theory.bounds import union_bound
from compac.theory.discrete import Examples, binary_digits, clocked_class

Listed: TypeAlias = Presentation[int, int]
Learner: TypeAlias = Callable[[Listed, Examples, int, int], Outcome[int]]
"""From a class, a set of examples, the number of draws that gave it, and fuel, to an index."""


def first_fit(listed: Listed, seen: Examples, draws: int, fuel: int) -> Outcome[int]:
    """The kernel's learner for the realizable case. Repeats make no difference to it."""
    named = [(Name.constant(x), y) for x, y in seen]
    return RealizableProperLearner.erm(listed).choose(named, fuel)


def _failure(
    learn: Learner, listed: Listed, target: int, weights: list[int], m: int, epsilon: Rational
) -> Rational:
    """The chance of error ε or more, where point x has weight `weights[x]`."""

    def learner(seen: Examples) -> Hypothesis[int, int]:
        return listed.hypothesis(answer(learn(listed, seen, m, target + 1)))

    label = listed.hypothesis(target)
    distribution = Distribution.weighted(((x, label(x)), w) for x, w in enumerate(weights))
    return failure_probability(learner, distribution, m, lambda error: error >= epsilon, sees="set")


@claim(of=first_fit)
def fails_within_the_union_bound(
    learn: Learner,
    rows: ClassOnWeightedPoints,
    weights: WeightOfEachPoint,
    m: SampleSize,
    epsilon: Accuracy,
) -> None:
    """If a class labels the points in $N$ ways, the first fit to $m$ examples has error $ε$ or more
    with probability at most $(N-1)(1-ε)^m$. A sole rival of error exactly $ε$ attains the bound.

    The target is listed last, so that every rival comes before it.
    """
    hypotheses = rows.hypotheses()[::-1]
    listed = enumerated(lambda k: hypotheses[k % len(hypotheses)])
    failure = _failure(learn, listed, len(hypotheses) - 1, weights, m, epsilon)
    labellings = len(rows.traces(range(rows.points)))
    bound = union_bound(labellings, epsilon, m)
    telling(0 < bound < 1)
    assert failure <= bound
    if labellings == 2:
        wrong = [w for w, a, b in zip(weights, rows.rows[-1], rows.rows[0], strict=True) if a != b]
        assert failure == bound or sum(wrong) != epsilon * sum(weights)


@fails_within_the_union_bound.control
def minds_only_the_positives(listed: Listed, seen: Examples, draws: int, fuel: int) -> Outcome[int]:
    """Is no ERM: it takes the first hypothesis that covers each 1."""
    return first_fit(listed, [(x, y) for x, y in seen if y == 1], draws, fuel)


@claim(of=first_fit)
def slow_programs_need_no_more_examples(
    learn: Learner,
    programs: RunningTimes,
    weights: WeightOfEachPoint,
    m: SampleSize,
    epsilon: Accuracy,
) -> None:
    """The clocked class has VC dimension at most 1, and on it the first fit has error $ε$ or more
    with probability at most $(1-ε)^m$, however long the programs run.

    The target gives the label 1 to all that halt. The probability is exactly $(1-q)^m$, where $q$
    is the weight of the slowest programs, as few of them as weigh $ε$.
    """
    clocked = clocked_class(programs.function())
    times = [entry[0] if entry else 0 for entry in programs.entries]
    tails = [
        Rational(sum(w for w, t in zip(weights, times, strict=True) if t >= cut), sum(weights))
        for cut in times
        if cut > 0
    ]
    q = min((tail for tail in tails if tail >= epsilon), default=Rational(1))
    failure = _failure(learn, clocked, max(times), weights, m, epsilon)
    telling(any(tail >= epsilon for tail in tails))
    hypotheses = map(clocked.hypothesis, range(max(times) + 1))
    assert FiniteClass.of(hypotheses, range(len(times))).vc_dimension() == min(max(times), 1)
    assert failure <= (1 - epsilon) ** m
    assert failure == (1 - q) ** m


@slow_programs_need_no_more_examples.control
def as_in_the_talk(listed: Listed, seen: Examples, draws: int, fuel: int) -> Outcome[int]:
    """Halts on every sample, as the talk requires: on m examples it gives up at h_m."""
    found = first_fit(listed, seen, draws, draws + 1)
    return Done(draws) if isinstance(found, Pending) else found


def is_realizable(programs: Timetable, sample: Examples) -> bool:
    """Whether each program labelled 1 halts, and does so sooner than each one labelled 0."""
    times = [(entry[0] if (entry := programs.entry(x)) else None, y) for x, y in sample]
    ones = [time for time, y in times if y == 1]
    halting_zeros = [time for time, y in times if y == 0 and time is not None]
    return not any_of(time == 0 for time in halting_zeros) and all_of(
        one is not None and all_of(one < time for time in halting_zeros) for one in ones
    )


@claim(of=is_realizable)
def halts_on_just_the_realizable_samples(
    promised: Callable[[Timetable, Examples], bool],
    programs: RunningTimes,
    labels: LabelOfEachPoint,
) -> None:
    """On the clocked class, the search for the first fit halts just if the sample is realizable.

    Fuel past the longest running time meets every hypothesis of the class.
    """
    sample = list(enumerate(labels))
    fuel = 1 + max((entry[0] for entry in programs.entries if entry), default=0)
    outcome = first_fit(clocked_class(programs.function()), sample, len(sample), fuel)
    telling(1 in labels)
    assert isinstance(outcome, Done) == promised(programs, sample)


@halts_on_just_the_realizable_samples.control
def as_in_the_talk_it_always_halts(programs: Timetable, sample: Examples) -> bool:
    """Takes the search for a total map, which the talk's definition of a learner asks for."""
    return True


@claim(of=binary_digits)
def infinite_dimension_defeats_each_sample_size(
    hypothesis: Callable[[int], Hypothesis[int, int]], m: TinySampleSize
) -> None:
    """Among the finite sets, the first fit to $m$ examples surely has error 1/2 or more, if they
    come from $2m$ equally likely points that all have the label 1."""
    listed, points = enumerated(hypothesis), range(2 * m)
    target = first_fit(listed, [(x, 1) for x in points], m, 4**m)
    assert isinstance(target, Done), "the class holds those points"
    assert _failure(first_fit, listed, target.value, [1] * len(points), m, Rational(1, 2)) == 1


@infinite_dimension_defeats_each_sample_size.control
def initial_segments(k: int) -> Hypothesis[int, int]:
    """Takes infinitely many hypotheses to be obstacle enough. These have dimension 1."""
    return lambda x: int(x < k)


def trace() -> Iterator[str]:
    clocked, half = clocked_class(Timetable(((50, 0), None)).function()), Rational(1, 2)
    yield "Program 0 halts after 50 steps, and program 1 never does. They are equally likely, and"
    yield "the target is h_50. The chance of error 1/2 or more, on m examples:\n"
    for m in (1, 2, 4, 8):
        waits = _failure(first_fit, clocked, 50, [1, 1], m, half)
        total = _failure(as_in_the_talk, clocked, 50, [1, 1], m, half)
        yield f"  m = {m}   the search: {waits!s:6}  the search cut off at h_m: {total}"
    yield "\nFor each m there is a slower program."
