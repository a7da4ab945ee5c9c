"""Computable classifiers of the reals are constant.

Statement: a computable map from $ℝ$ to the labels 0 and 1 is constant. So is one that is defined
only on the computable reals. A program that labels 0 and 1 differently either gives both labels
to one dyadic rational, or fails to halt on a computable name.

Why: bisect $[0, 1]$, and keep the half whose ends have different labels. The midpoints are a
computable name of a real $z$. A run on that name reads up to some precision $u$, and those
entries also begin names of both ends of interval $u$. One of the ends had the other label.

Checked: with no bound, the bisection against every total program, and the rational that gets both
labels, given that $ℝ$ is complete and that a run reads finitely much of a name. By search: the
adversary against generated classifiers that read finitely many entries, with each certificate
replayed by its checker; the intervals against the binary digits of a cutoff; that an honest
comparison is left owing an answer. With an irrational cutoff it labels every rational that it is
shown: the theorem fails on $ℚ$, which lacks the point $z$.

Not checked: the loop in which the adversary finds how deep to bisect. Other pairs of points than 0
and 1, to which the argument carries over by an affine map.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
remark on connectedness in the example of the decision stump. The form with a certificate, and
the case of the computable reals, are our own derivation.

Uses: computable_is_continuous

Contrasts with: step_class

Claims by sentence:
  "0 and 1 is constant": each_candidate_is_refuted_or_owes_an_answer,
    a_classifier_that_is_not_constant_gives_a_real_both_labels
  "gives both labels to one dyadic rational": one_number_gets_both_labels,
    an_honest_comparison_owes_an_answer, a_classifier_that_is_not_constant_gives_a_real_both_labels
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, TypeAlias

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
    granted,
    proof,
    telling,
    use,
)
from compac.claims.checkers.real_classifier import check
from compac.kernel import NATURALS, Name, Pending, Rational, tolerance
from compac.strategies import RealPoint
from compac.strategies.candidates.classifiers import Rounding, is_above, silence_as_0
from compac.strategies.named.analysis import (
    TOTAL_CLASSIFIERS,
    Cutoff,
    Halvings,
    MoreHalvings,
    RealCutoff,
    TotalClassifier,
)
from compac.strategies.named.proofs import AnyClassifier
from compac.theorems.contracts.rational_laws import tolerance_halves, tolerance_is_positive
from compac.theory.adversaries.real_classifier import (
    Classifier,
    Interval,
    attack,
    bisection,
    both_labels,
    doubtful_end,
)
from compac.theory.attacks import Adversary, narrated

REAL_CLASSIFIER = Impossibility(
    "real-classifier",
    signature="(x: Name) -> 0 or 1",
    promise="labels every real, whatever its name, and gives 0 and 1 different labels",
    adversary=attack,
    checker=check,
)
TEMPTING = Rounding(Rational(1, 3), 8)

# Each classifier that rounds is refuted: the checker confirms that it gives 0 and 1 one label, or
# gives two labels to two names of one number.
each_candidate_is_refuted_or_owes_an_answer = REAL_CLASSIFIER.claim(TOTAL_CLASSIFIERS)
each_candidate_is_refuted_or_owes_an_answer.pin(candidate=Rounding(Rational(1, 2), 0))
each_candidate_is_refuted_or_owes_an_answer.pin(candidate=TEMPTING)


def _separates(classify: Classifier) -> bool:
    return classify(Name.constant(Rational(0))) != classify(Name.constant(Rational(1)))


@each_candidate_is_refuted_or_owes_an_answer.control
def names_the_limit_by_left_ends(classify: Classifier, match: Match) -> Refuted | Owed:
    """A left end can be exactly 2^-n from the point, and a name must be strictly closer."""
    intervals = bisection(classify, 20)
    if isinstance(intervals, Owed) or not _separates(classify):
        return attack(classify, match)
    limit, zero = Name(lambda n: intervals[n][0]), Name.constant(Rational(0))
    label, at_zero = int(classify(limit) == 1), int(classify(zero) == 1)
    return both_labels(intervals, limit.transcript(), label, at_zero, match)


@each_candidate_is_refuted_or_owes_an_answer.control
def stops_at_a_fixed_depth(classify: Classifier, match: Match) -> Refuted | Owed:
    """Bisects three times, however far the classifier reads."""
    return attack(classify, Match(fuel=3))


@claim(of=attack)
def one_number_gets_both_labels(
    adversary: Adversary[Classifier], classify: TotalClassifier
) -> None:
    """The certificate against a total classifier shows two names of one number just if the
    classifier gives 0 and 1 different labels."""
    certificate, separates = adversary(classify, Match()), _separates(classify)
    telling(separates)
    assert isinstance(certificate, Refuted)
    first, second = Facts(certificate.facts).rationals("points")
    assert (first == second) == separates


@one_number_gets_both_labels.control
def takes_near_for_equal(classify: Classifier, match: Match) -> Refuted | Owed:
    """Offers the two ends of a short interval, which may rightly have different labels."""
    intervals = bisection(classify, 4)
    if isinstance(intervals, Owed):
        return intervals
    return Refuted({"points": [str(end) for end in intervals[-1]]}, "It jumps between them.")


@claim(of=bisection)
def intervals_close_in_on_the_cutoff(
    bisect: Callable[[Classifier, int], list[Interval] | Owed],
    cutoff: Cutoff,
    depth: Halvings,
    above: Literal[0, 1],
) -> None:
    """Against a classifier with one cutoff, interval $n$ of the bisection holds that cutoff, has
    width $2^{-n}$, and starts at a multiple of its width."""
    intervals = bisect(Rounding(cutoff, 0, above=above), depth)
    telling(depth > 0)
    assert isinstance(intervals, list)
    assert len(intervals) == depth + 1
    for n, (left, right) in enumerate(intervals):
        assert left <= cutoff < right
        assert right - left == tolerance(n)
        assert left.numerator * 2**n % left.denominator == 0


@intervals_close_in_on_the_cutoff.control
def expects_the_label_0_on_the_left(classify: Classifier, depth: int) -> list[Interval] | Owed:
    """Moves right on a 0, without asking which label the point 0 has."""
    return bisection(lambda x: 0 if x(0) == 0 else classify(x), depth)


@claim(of=attack)
def an_honest_comparison_owes_an_answer(
    adversary: Adversary[Classifier], cutoff: RealCutoff, extra: MoreHalvings
) -> None:
    """A classifier that compares with a cutoff until it is sure is never refuted. It owes an answer
    at the cutoff if that is dyadic, and otherwise at the limit of the bisection. One that gives up
    after three entries, and says 0, is refuted."""

    def comparing(patience: int) -> Callable[[Name[Rational]], int | Pending]:
        return lambda x: is_above(x, RealPoint(cutoff).name(), patience)

    outcome = adversary(comparing(24 + 2 * extra), Match(fuel=3 + extra))
    assert isinstance(outcome, Owed)
    dyadic = not cutoff.roots and 8 % cutoff.rational.denominator == 0
    assert (f"name of {cutoff}" if dyadic else "limit") in outcome.input
    hasty = silence_as_0(comparing(3))
    assert REAL_CLASSIFIER.accepts(hasty, adversary(hasty, Match()))


@an_honest_comparison_owes_an_answer.control
def takes_silence_for_a_0(classify: Classifier, match: Match) -> Refuted | Owed:
    """Counts a run that is still pending as the answer 0."""
    return attack(silence_as_0(classify), match)


Total: TypeAlias = Callable[[Name[Rational]], bool]


def label_at(classify: Total, x: Rational) -> bool:
    return classify(Name.constant(x))


def is_a_bisection(classify: Total, intervals: list[Interval]) -> bool:
    """It starts with [0, 1], and keeps the right half just if the midpoint has the label of 0."""

    def half_of(left: Rational, right: Rational) -> Interval:
        middle = (left + right) / 2
        is_like_0 = label_at(classify, middle) == label_at(classify, Rational(0))
        return middle if is_like_0 else left, right if is_like_0 else middle

    return intervals[0] == (Rational(0), Rational(1)) and all(
        intervals[k] == half_of(*intervals[k - 1]) for k in range(1, len(intervals))
    )


@proof(of=bisection)
def bisection_follows_the_labels(
    bisect: Callable[[Total, int], list[Interval] | Owed], classify: AnyClassifier, depth: int
) -> None:
    """Against any total classifier, each interval is the half that its midpoint's label picks."""
    assume(depth >= 0)
    intervals = bisect(classify, depth)
    assert isinstance(intervals, list)
    assert len(intervals) == depth + 1 and is_a_bisection(classify, intervals)


@bisection_follows_the_labels.invariant()
def bisected_so_far(
    classify: Total,
    depth: int,
    left: Rational,
    right: Rational,
    first: int,
    intervals: list[Interval],
    done: int,
) -> bool:
    return (
        len(intervals) == done + 1
        and intervals[done] == (left, right)
        and is_a_bisection(classify, intervals)
    )


@bisection_follows_the_labels.control
def stops_one_short(classify: Total, depth: int) -> list[Interval] | Owed:
    """Counts [0, 1] as a halving."""
    return bisection(classify, max(depth - 1, 0))


def intervals_of(classify: Total, depth: int) -> list[Interval]:
    intervals = bisection(classify, depth)
    assert isinstance(intervals, list)
    return intervals


@proof(using=[tolerance_is_positive, bisection_follows_the_labels])
def the_intervals_close_in(classify: AnyClassifier, n: int, depth: int) -> None:
    """Interval $n$ is $2^{-n}$ wide and holds each later one, however far the bisection goes. If 0
    and 1 have different labels, then the ends of each interval have those."""
    assume(0 <= n <= depth)
    zero, one = label_at(classify, Rational(0)), label_at(classify, Rational(1))
    assume(zero != one, "0 and 1 have different labels")
    early, late = intervals_of(classify, n), intervals_of(classify, depth)

    def is_so(k: int) -> bool:
        left, right = late[k]
        is_kept = early[k] == late[k] if k <= n else early[n][0] <= left and right <= early[n][1]
        has_labels = (label_at(classify, left), label_at(classify, right)) == (zero, one)
        return right - left == tolerance(k) and has_labels and is_kept

    use(tolerance_halves, 0)
    assert by_induction(is_so, n, lambda k: use(tolerance_halves, k))
    assert by_induction(is_so, depth, lambda k: use(tolerance_halves, k))


the_intervals_close_in.without(
    "0 and 1 have different labels", "Every midpoint may have the other."
)


@proof(of=doubtful_end, using=[tolerance_is_positive, bisection_follows_the_labels])
def a_classifier_that_is_not_constant_gives_a_real_both_labels(
    end_of: Callable[[Interval, int, int], Rational], classify: AnyClassifier, last_read: int
) -> None:
    """Let a program label every name, and 0 and 1 differently. The midpoints of the bisection are a
    computable name. The start of it that a run reads also starts a name of the adversary's
    rational, whose constant name gets the other label."""
    assume(last_read >= 0)
    at_zero = label_at(classify, Rational(0))
    assume(at_zero != label_at(classify, Rational(1)), "0 and 1 have different labels")

    def midpoint(n: int) -> Rational:
        left, right = intervals_of(classify, n)[n]
        return (left + right) / 2

    label = classify(Name(midpoint))
    end = end_of(intervals_of(classify, last_read)[last_read], label, at_zero)
    spliced = Name(lambda n: midpoint(n) if n <= last_read else end)
    granted(
        classify(spliced) == label or any(spliced(n) != midpoint(n) for n in range(last_read + 1)),
        "ℝ is complete, so the midpoints name a real, and the run on them halts. It reads finitely "
        "much of that name: here, no entry past `last_read`",
    )
    use(the_intervals_close_in, classify, last_read, last_read)
    for n in range(last_read + 1):
        use(the_intervals_close_in, classify, n, last_read)
    assert all(abs(spliced(n) - end) < tolerance(n) for n in every(NATURALS))
    assert classify(spliced) != label_at(classify, end)


@a_classifier_that_is_not_constant_gives_a_real_both_labels.control
def always_takes_the_right_end(interval: Interval, label: int, at_zero: int) -> Rational:
    """Doesn't ask which end has the other label."""
    return interval[1]


def trace() -> Iterator[str]:
    yield "The classifier says 1 when the entry at precision 8 is above 1/3."
    yield from narrated(partial(attack, TEMPTING))
