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

Not checked: learnability in general, where the bound comes from the VC dimension and the support
may be infinite. The bound is checked on at most three points, for three values of $ε$. That no
total learner at all serves for the clocked class rests on Sterkenburg's proof. Here only a control,
the search that is cut short, is seen to fail, and `no_improper_learner` runs an adversary for
another such class.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner (ALT 2020), Theorem 10; the talk, the
corollary on CER classes. The clocked class is from Sterkenburg (COLT 2022), Lemma 9 and Theorem 10.
That his proof needs only realizable distributions, and the exact probabilities, are ours.

Uses: enumerable_class_erm, fundamental_theorem

Contrasts with: no_improper_learner, halting_class_no_proper_learner
"""

from collections.abc import Callable
from typing import Annotated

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
    Sample,
    enumerated,
    failure_probability,
)
from compac.strategies import (
    Timetable,
    counts,
    finite_classes,
    indices,
    lists,
    partial_functions,
    sampled_from,
    sized,
)
from compac.theory import clocked_class, finite_sets, union_bound

Class = Presentation[int, int]
Learner = Callable[[Class, Sample[int, int], int, int], Outcome[int]]
"""From a class, the distinct examples, the number m of draws, and fuel, to an index."""

POINTS = sized(3, proof=2)
Weights = Annotated[
    list[int], lists(counts(1, sized(4, proof=2)), min_size=POINTS, max_size=POINTS)
]
SampleSize = Annotated[int, counts(1, sized(20, proof=4))]
Epsilon = Annotated[Rational, sampled_from([Rational(1, k) for k in (2, 3, 4)], "1/2, 1/3 or 1/4")]


def first_fit(listed: Class, seen: Sample[int, int], m: int, fuel: int) -> Outcome[int]:
    """The learner that outputs the first hypothesis that makes no mistake."""
    named = [(Name.constant(x), y) for x, y in seen]
    return RealizableProperLearner.erm(listed).choose(named, fuel)


def failure(
    learn: Learner, listed: Class, target: int, weights: list[int], m: int, epsilon: Rational
) -> Rational:
    """The chance of error ε or more, where point x has weight `weights[x]`. Summing over the sets
    drawn is exact, since the learner ignores order and repeats."""

    def learner(seen: Sample[int, int]) -> Hypothesis[int, int]:
        return listed.hypothesis(answer(learn(listed, seen, m, target + 1)))

    label = listed.hypothesis(target)
    distribution = Distribution.weighted(((x, label(x)), w) for x, w in enumerate(weights))
    return failure_probability(learner, distribution, m, lambda error: error >= epsilon, sees="set")


@claim(of=first_fit, main=True)
def failure_le_union_bound(
    learn: Learner,
    cls: Annotated[FiniteClass, finite_classes(points=POINTS)],
    weights: Weights,
    m: SampleSize,
    epsilon: Epsilon,
) -> None:
    """If a class labels the points in $N$ ways, the first fit to $m$ examples has error $ε$ or more
    with probability at most $(N-1)(1-ε)^m$. A sole rival of error exactly $ε$ attains the bound.

    The class is any non-empty set of 0/1 rows on the points. The target is listed last.
    """
    hypotheses = cls.hypotheses()[::-1]
    listed = enumerated(lambda k: hypotheses[k % len(hypotheses)])
    found = failure(learn, listed, len(hypotheses) - 1, weights, m, epsilon)
    labellings = len(cls.traces(range(cls.points)))
    bound = union_bound(labellings, epsilon, m)  # (N-1)(1-ε)^m
    telling(0 < bound < 1)
    assert found <= bound
    if labellings == 2:
        wrong = [w for w, a, b in zip(weights, cls.rows[-1], cls.rows[0], strict=True) if a != b]
        assert found == bound or sum(wrong) != epsilon * sum(weights)


@failure_le_union_bound.control
def minds_only_the_positives(
    listed: Class, seen: Sample[int, int], m: int, fuel: int
) -> Outcome[int]:
    """Is no ERM: it takes the first hypothesis that covers each 1."""
    return first_fit(listed, [(x, y) for x, y in seen if y == 1], m, fuel)


# The clocked class.

Programs = Annotated[Timetable, partial_functions(period=POINTS, time=sized(12, proof=4), top=0)]
"""Any program for each of the `period` points. Its entry is (t, 0) if it halts after t ≤ `time`
steps, or else None. `top=0` makes each output 0."""


@claim(of=first_fit, main=True)
def clocked_class_is_learnable(
    learn: Learner, programs: Programs, weights: Weights, m: SampleSize, epsilon: Epsilon
) -> None:
    """The clocked class has VC dimension at most 1, and on it the first fit has error $ε$ or more
    with probability at most $(1-ε)^m$, however long the programs run.

    The target gives the label 1 to all that halt. The probability is exactly $(1-q)^m$, where $q$
    is the weight of the slowest programs, as few of them as weigh $ε$.
    """
    clocked = clocked_class(programs.function())
    times = [entry[0] if entry else 0 for entry in programs.entries]

    def weight_from(time: int) -> Rational:
        slow = [w for w, t in zip(weights, times, strict=True) if t >= time]
        return Rational(sum(slow), sum(weights))

    heavy = [weight_from(t) for t in times if t > 0 and weight_from(t) >= epsilon]
    q = min(heavy, default=Rational(1))
    found = failure(learn, clocked, max(times), weights, m, epsilon)
    hypotheses = map(clocked.hypothesis, range(max(times) + 1))
    telling(heavy)
    assert FiniteClass.of(hypotheses, range(len(times))).vc_dimension() == min(max(times), 1)
    assert found <= (1 - epsilon) ** m
    assert found == (1 - q) ** m


@clocked_class_is_learnable.control
def as_in_the_talk(listed: Class, seen: Sample[int, int], m: int, fuel: int) -> Outcome[int]:
    """Halts on every sample, as the talk requires: on m examples it gives up at h_m."""
    found = first_fit(listed, seen, m, m + 1)
    return Done(m) if isinstance(found, Pending) else found


clocked_class_is_learnable.pin(
    programs=Timetable(((50, 0), None)), weights=[1, 1], m=8, epsilon=Rational(1, 2)
)


def is_realizable(programs: Timetable, sample: Sample[int, int]) -> bool:
    """Whether some h_s fits: the programs labelled 1 halt within s steps, and no others do."""
    times = [(entry[0] if (entry := programs.entry(x)) else None, y) for x, y in sample]
    ones = [time for time, y in times if y == 1]
    halting_zeros = [time for time, y in times if y == 0 and time is not None]
    return not any_of(time == 0 for time in halting_zeros) and all_of(
        one is not None and all_of(one < time for time in halting_zeros) for one in ones
    )


@claim(of=is_realizable, main=True)
def first_fit_halts_iff_realizable(
    should_halt: Callable[[Timetable, Sample[int, int]], bool],
    programs: Programs,
    labels: Annotated[list[int], lists(indices(1), min_size=POINTS, max_size=POINTS)],
) -> None:
    """On the clocked class, the search for the first fit halts just if the sample is realizable.

    Fuel past the longest running time meets every hypothesis of the class.
    """
    sample = list(enumerate(labels))
    fuel = 1 + max((entry[0] for entry in programs.entries if entry), default=0)
    found = first_fit(clocked_class(programs.function()), sample, len(sample), fuel)
    telling(1 in labels)
    assert isinstance(found, Done) == should_halt(programs, sample)


@first_fit_halts_iff_realizable.control
def as_in_the_talk_it_always_halts(programs: Timetable, sample: Sample[int, int]) -> bool:
    """Takes the search for a total map, which the talk's definition of a learner asks for."""
    return True


# The dimension must be finite.


@claim(of=finite_sets())
def finite_sets_defeat_first_fit(listed: Class, m: Annotated[int, counts(1, 3)]) -> None:
    """Among the finite sets, the first fit to $m$ examples surely has error 1/2 or more, if they
    come from $2m$ equally likely points that all have the label 1."""
    target = first_fit(listed, [(x, 1) for x in range(2 * m)], m, 4**m)
    assert isinstance(target, Done)
    assert failure(first_fit, listed, target.value, [1] * (2 * m), m, Rational(1, 2)) == 1


finite_sets_defeat_first_fit.control(
    enumerated(lambda k: lambda x: int(x < k)),
    name="initial_segments",
    why="Takes infinitely many hypotheses to be obstacle enough. These have dimension 1.",
)
