"""Computable classifiers of the reals are constant.

Statement: a computable map from $ℝ$ to the labels 0 and 1 is constant. So is one that is defined
only on the computable reals. A program that labels 0 and 1 differently either gives both labels
to one dyadic rational, or fails to halt on a computable name.

Why: bisect $[0, 1]$, and keep the half whose ends have different labels. The midpoints are a
computable name of a real $z$. A run on that name reads up to some precision $u$, and those
entries also begin names of both ends of interval $u$. One of the ends had the other label. The
theorem fails on $ℚ$, which may lack $z$.

Not checked: that the midpoints have a limit, which is the completeness of $ℝ$. They are proved to
converge fast enough for a name. That this name is computable if the labels of the rationals are is
only seen from how it is made. That the rational is dyadic, and the adversary's search for a depth,
are only in unmarked claims, on a few families. Points other than 0 and 1, to which an affine map
carries the argument.

Source: the talk, the remark on connectedness in the example of the decision stump. The form with a
certificate, and the case of the computable reals, are ours.

Uses: close_reals_look_alike

Contrasts with: step_class
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from compac.claims import (
    Facts,
    Impossibility,
    Match,
    Owed,
    Refuted,
    assume,
    by_induction,
    claim,
    every,
    lemma,
    proof,
    steps,
    telling,
    use,
)
from compac.claims.checkers.real_classifier import check
from compac.kernel import NATURALS, Done, Name, Pending, Rational, tolerance
from compac.strategies import Draw, RealPoint, Surd, counts, domain, sampled_from, sized
from compac.strategies.candidates.classifiers import is_above, silence_as_0
from compac.theorems.analysis.close_reals_look_alike import Fuel, runs_on_one_start_agree
from compac.theorems.contracts.rational_laws import tolerance_halves, tolerance_is_positive
from compac.theory import NamedPoint
from compac.theory.adversaries.real_classifier import (
    Classifier,
    Interval,
    attack,
    bisection,
    both_labels,
    end_with_other_label,
)
from compac.theory.analysis import Program, run_on

Total = Callable[[Name[Rational]], bool]
"""Labels for names. The bisection asks only for those of constant names."""

Labelling = Callable[[Rational], bool]
"""A map from the reals to the two labels, computable or not."""


@domain("a test of whether one of the first four entries lies between two sevenths")
def interval_tests(draw: Draw) -> Total:
    """Classifiers for the plain runs of the proofs, which hold of every classifier."""
    entry, low, inside = draw.index(4), Rational(draw.integer(-1, 7), 7), draw.index(2) == 0
    high = low + Rational(draw.choice((14, 14, 3)), 7)
    return lambda x: (low < x(entry) < high) == inside


def label_at(classify: Total, x: Rational) -> bool:
    """The label of a rational's constant name."""
    return classify(Name.constant(x))


def intervals_of(classify: Total, depth: int) -> list[Interval]:
    """Intervals 0 to `depth` of the bisection."""
    intervals = bisection(classify, depth)
    assert isinstance(intervals, list)
    return intervals


def bisected(f: Labelling, depth: int) -> Interval:
    """What is left of [0, 1] after so many halvings, each to where the map changes."""
    return intervals_of(lambda x: f(x(0)), depth)[depth]


def midpoints(f: Labelling) -> Name[Rational]:
    return Name(lambda n: (bisected(f, n)[0] + bisected(f, n)[1]) / 2)


def other_end(f: Labelling, last_read: int, label: int) -> NamedPoint[Rational]:
    """The end of an interval that doesn't have this label, named at first by the midpoints."""
    end = end_with_other_label(bisected(f, last_read), label, int(f(Rational(0))))
    return NamedPoint(end, Name(lambda n: midpoints(f)(n) if n <= last_read else end))


# `tolerance(n)` is 2^-n. A proof is of every input, and its domains are only for plain runs.
@proof(of=other_end, using=[tolerance_is_positive], main=True)
def no_program_computes_a_nonconstant_map(
    adversary: Callable[[Labelling, int, int], NamedPoint[Rational]],
    f: Labelling,
    program: Program[Rational],
    last_read: Fuel,
) -> None:
    """Let any map label 0 and 1 differently. If a program ever answers on the midpoints of the
    bisection, then it gives the wrong label on a name of an end of an interval."""
    assume(last_read >= 0)
    assume(f(Rational(0)) != f(Rational(1)), "0 and 1 have different labels")
    label = run_on(program, midpoints(f), last_read + 1)
    if isinstance(label, Done):
        end = adversary(f, last_read, label.value)
        with steps():
            use(intervals_are_nested, lambda x: f(x(0)), last_read, last_read)
            for n in range(last_read + 1):
                use(intervals_are_nested, lambda x: f(x(0)), n, last_read)
            use(runs_on_one_start_agree, program, midpoints(f), end.name, last_read + 1)
        assert run_on(program, end.name, last_read + 1) == label != Done(int(f(end.point)))
        assert all(abs(end.name(n) - end.point) < tolerance(n) for n in every(NATURALS))


@no_program_computes_a_nonconstant_map.control
def always_takes_the_right_end(f: Labelling, last_read: int, label: int) -> NamedPoint[Rational]:
    """Doesn't ask which end has the other label."""
    return other_end(f, last_read, int(f(Rational(0))))


@proof(of=midpoints, using=[tolerance_is_positive], main=True)
def midpoints_name_a_real(
    name_of: Callable[[Labelling], Name[Rational]], f: Labelling, n: Fuel, later: Fuel
) -> None:
    """Each later midpoint is within $2^{-n-1}$ of midpoint $n$. So their limit is too."""
    assume(0 <= n <= later)
    assume(f(Rational(0)) != f(Rational(1)), "0 and 1 have different labels")
    with steps():
        use(intervals_are_nested, lambda x: f(x(0)), n, n)
        use(intervals_are_nested, lambda x: f(x(0)), n, later)
    assert abs(name_of(f)(later) - name_of(f)(n)) <= tolerance(n) / 2


@midpoints_name_a_real.control
def takes_the_left_ends(f: Labelling) -> Name[Rational]:
    """A left end can be all of 2^-n from the limit."""
    return Name(lambda n: bisected(f, n)[0])


# Two lemmas on the bisection.


def is_a_bisection(classify: Total, intervals: list[Interval]) -> bool:
    """Whether these start at [0, 1], and go right just where the midpoint has the label of 0."""

    def half_of(left: Rational, right: Rational) -> Interval:
        middle = (left + right) / 2
        is_like_0 = label_at(classify, middle) == label_at(classify, Rational(0))
        return middle if is_like_0 else left, right if is_like_0 else middle

    return intervals[0] == (Rational(0), Rational(1)) and all(
        intervals[k] == half_of(*intervals[k - 1]) for k in range(1, len(intervals))
    )


@lemma(of=bisection)
def bisection_follows_the_labels(
    bisect: Callable[[Total, int], list[Interval] | Owed],
    classify: Annotated[Total, interval_tests()],
    depth: int,
) -> None:
    """Each interval is the half of the one before that its midpoint's label picks."""
    assume(depth >= 0)
    intervals = bisect(classify, depth)
    assert isinstance(intervals, list)
    assert len(intervals) == depth + 1 and is_a_bisection(classify, intervals)


@bisection_follows_the_labels.invariant()
def bisected_so_far(
    classify: Total, left: Rational, right: Rational, intervals: list[Interval], done: int
) -> bool:
    return (
        len(intervals) == done + 1
        and intervals[done] == (left, right)
        and is_a_bisection(classify, intervals)
    )


@lemma(using=[tolerance_is_positive, bisection_follows_the_labels])
def intervals_are_nested(classify: Annotated[Total, interval_tests()], n: int, depth: int) -> None:
    """Interval $n$ is $2^{-n}$ wide and holds each later one, however far the bisection goes. If 0
    and 1 have different labels, then the ends of each interval have those."""
    assume(0 <= n <= depth)
    zero, one = label_at(classify, Rational(0)), label_at(classify, Rational(1))
    assume(zero != one, "0 and 1 have different labels")
    early, late = intervals_of(classify, n), intervals_of(classify, depth)

    def holds_at(k: int) -> bool:
        left, right = late[k]
        is_kept = early[k] == late[k] if k <= n else early[n][0] <= left and right <= early[n][1]
        has_labels = (label_at(classify, left), label_at(classify, right)) == (zero, one)
        return right - left == tolerance(k) and has_labels and is_kept

    use(tolerance_halves, 0)
    assert by_induction(holds_at, n, lambda k: use(tolerance_halves, k))
    assert by_induction(holds_at, depth, lambda k: use(tolerance_halves, k))


# The argument as a program, which `compac refute real-classifier` runs on a user's classifier.

Adversary = Callable[[Classifier, Match], Refuted | Owed]
"""A `Match` allows it `fuel` halvings, by default 1,000."""

REAL_CLASSIFIER = Impossibility(
    "real-classifier",
    signature="(x: Name) -> 0 or 1",
    promise="labels every real, whatever its name, and gives 0 and 1 different labels",
    adversary=attack,
    checker=check,
)


@dataclass(frozen=True)
class Rounding:
    """The classifier that says `above` just if the entry at `precision` is above the cutoff.

    If that entry is too close to call, it goes by the one `more` places on.
    """

    cutoff: Rational
    precision: int
    more: int = 0
    above: int = 1

    def __call__(self, x: Name[Rational]) -> int:
        entry = x(self.precision)
        if self.more and abs(entry - self.cutoff) < tolerance(self.precision):
            entry = x(self.precision + self.more)
        return self.above if entry > self.cutoff else 1 - self.above


@domain("says 1 if the entry at a precision up to {last} is above any multiple of 1/1000000")
def classifiers(draw: Draw, last: int) -> Classifier:
    """Classifiers that round. A search also tries some with many alternating stripes."""
    n = draw.index(last + 1)
    if not draw.searching:
        return Rounding(Rational(draw.integer(), 10**6), n)
    if draw.index(5) == 4:
        stripes = draw.choice((1, 3, 7, 2, 1001))
        return lambda x: int(float(x(n)) * stripes) % 2
    return Rounding(Rational(draw.integer(0, 24), 24), n, draw.index(4), 1 - draw.index(2))


CLASSIFIERS = classifiers(sized(16, proof=4))

# For each of these the adversary gives a certificate, and the checker confirms from it that the
# classifier gives 0 and 1 one label, or gives two labels to two names of one number.
adversary_wins = REAL_CLASSIFIER.claim(CLASSIFIERS, name="adversary_wins")
adversary_wins.pin(candidate=Rounding(Rational(1, 2), 0))
adversary_wins.pin(candidate=Rounding(Rational(1, 3), 8))


def separates_0_from_1(classify: Classifier) -> bool:
    return classify(Name.constant(Rational(0))) != classify(Name.constant(Rational(1)))


@adversary_wins.control
def names_the_limit_by_left_ends(classify: Classifier, match: Match) -> Refuted | Owed:
    """A left end can be exactly 2^-n from the point, and a name must be strictly closer."""
    intervals = bisection(classify, 20)
    if isinstance(intervals, Owed) or not separates_0_from_1(classify):
        return attack(classify, match)
    limit, zero = Name(lambda n: intervals[n][0]), Name.constant(Rational(0))
    label, at_zero = int(classify(limit) == 1), int(classify(zero) == 1)
    return both_labels(intervals, limit.transcript(), label, at_zero, match)


@claim(of=attack)
def certificate_has_one_number_iff_0_and_1_differ(
    adversary: Adversary, classify: Annotated[Classifier, CLASSIFIERS]
) -> None:
    """The certificate against a total classifier shows two names of one number just if the
    classifier gives 0 and 1 different labels. That number is dyadic, as is each left end."""
    certificate, separates = adversary(classify, Match()), separates_0_from_1(classify)
    telling(separates)
    assert isinstance(certificate, Refuted)
    first, second = Facts(certificate.facts).rationals("points")
    assert (first == second) == separates
    if separates:
        depth = len(Facts(certificate.facts).rationals("start")) - 1
        intervals = bisection(classify, depth)
        assert isinstance(intervals, list) and first in intervals[depth]
        for n, (left, right) in enumerate(intervals):
            assert left.numerator * 2**n % left.denominator == 0 and right - left == tolerance(n)


@certificate_has_one_number_iff_0_and_1_differ.control
def takes_near_for_equal(classify: Classifier, match: Match) -> Refuted | Owed:
    """Offers the two ends of a short interval, which may rightly have different labels."""
    intervals = bisection(classify, 4)
    if isinstance(intervals, Owed):
        return intervals
    return Refuted({"points": [str(end) for end in intervals[-1]]}, "It jumps between them.")


CUTOFFS = sampled_from(
    [Surd(Rational(0), (Rational(k, 8),)) for k in (4, 1, 5)]
    + [Surd(Rational(q)) for q in ("1/3", "5/7", "1/2", "3/8", "0", "1")],
    "√2/2, √2/8, 5√2/8, 1/3, 5/7, 1/2, 3/8, 0 or 1",
)


@claim(of=attack)
def waiting_classifier_owes_an_answer(
    adversary: Adversary,
    cutoff: Annotated[Surd, CUTOFFS],
    halvings: Annotated[int, counts(3, sized(12, proof=8))],
) -> None:
    """A classifier that compares with a cutoff until it is sure is never refuted. It owes an answer
    at the cutoff if that is dyadic, and otherwise at the limit of the bisection. One that gives up
    after three entries, and says 0, is refuted."""

    def waiting(patience: int) -> Callable[[Name[Rational]], int | Pending]:
        return lambda x: is_above(x, RealPoint(cutoff).name(), patience)

    outcome = adversary(waiting(2 * halvings + 18), Match(fuel=halvings))
    assert isinstance(outcome, Owed)
    dyadic = not cutoff.roots and 8 % cutoff.rational.denominator == 0
    assert (f"name of {cutoff}" if dyadic else "limit") in outcome.input
    hasty = silence_as_0(waiting(3))
    assert REAL_CLASSIFIER.accepts(hasty, adversary(hasty, Match()))


@waiting_classifier_owes_an_answer.control
def takes_silence_for_a_0(classify: Classifier, match: Match) -> Refuted | Owed:
    """Counts a run that is still pending as the answer 0."""
    return attack(silence_as_0(classify), match)
