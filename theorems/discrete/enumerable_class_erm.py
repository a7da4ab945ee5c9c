"""ERM for an enumerable class.

Statement: let $h_0, h_1, …$ be a computable list of total hypotheses on $ℕ$, with repeats
allowed. On a sample labelled by $h_j$, the search for the first $h_k$ that makes no mistake
halts with $k ≤ j$, after at most $(k+1)|S|$ evaluations. So ERM is computable on the realizable
samples. On any other sample the search never answers.

Why: each test is finitely many calls of a total program, and test $j$ succeeds. This is the
search over ideal points, in the discrete space $ℕ$, where every index is an ideal point.

Checked: with no bound, the search on exact points, for every list and sample. By search: the
kernel's generic search on the `enumerated` presentation, on names and on exact points, for
arbitrary tables of labels. It needs exactly $k+1$ units of fuel. The order of the examples and
their repeats change nothing. A slow $h_0$ only delays the answer, and one that loops can block it
though a later hypothesis fits.

Not checked: the count of evaluations on lists past 2,400 hypotheses, and samples past 1,300
examples. That each listed program is total is a promise, which no run can test.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On Learnability with Computable
Learners" (ALT 2020, PMLR 117), the proof of Theorem 10, in finite form. Ackerman, Asilis, Di,
Freer and Tristan, "The Computability of PAC Learning" (talk), states it as a theorem. The count
of evaluations is our own derivation.

Uses: ideal_point_erm

Contrasts with: halting_class_no_proper_learner, no_proper_agnostic_learner

Claims by sentence:
  "that makes no mistake halts": finds_the_first_fit_on_*, any_listed_class_has_an_erm
  "ERM is computable on the realizable samples": answers_exactly_on_realizable_samples,
    a_slow_hypothesis_only_delays_the_answer, any_listed_class_has_an_erm
  "the search never answers": answers_exactly_on_realizable_samples, any_listed_class_has_an_erm
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from compac.claims import all_of, assume, claim, proof, telling
from compac.kernel import (
    NATURALS,
    Done,
    Hypothesis,
    IdealPoint,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    enumerated,
    exact_ideal_point_erm,
    finite_erm,
    ideal_point_erm,
    tolerance,
)
from compac.strategies.named.discrete import (
    SampleOnFivePoints,
    SlowProgram,
    TableOfLabels,
    TwoLabels,
    ZerosAndOnes,
)
from compac.theory.discrete import Examples, binary_digits, finite_sets

Listed: TypeAlias = Presentation[int, int]
Found: TypeAlias = Outcome[IdealPoint[int]]
Search: TypeAlias = Callable[[Listed, Examples, int], Found]


def search_on_names(listed: Listed, sample: Examples, fuel: int) -> Found:
    """The generic search, given the one name that each natural number has."""
    return ideal_point_erm(listed, [(Name.constant(x), y) for x, y in sample], fuel)


def finds_the_first_fit(search: Search, table: TableOfLabels) -> None:
    """On a sample $S$ that $h_j$ labels, the search finds the first $h_k$ that fits, and $k ≤ j$.
    It needs exactly $k+1$ units of fuel, and at most $(k+1)|S|$ evaluations."""
    rows, calls = table.rows, []
    sample = [(x, rows[table.target][x]) for x in table.points]

    def hypothesis(k: int) -> Hypothesis[int, int]:
        def label(x: int) -> int:
            calls.append(k)
            return rows[k % len(rows)][x]

        return label

    outcome = search(enumerated(hypothesis), sample, table.target + 1)
    assert isinstance(outcome, Done), "the fuel reaches the target"
    k = outcome.value.value
    telling(k > 0)
    assert k == outcome.value.position <= table.target
    assert all_of(rows[k][x] == y for x, y in sample)
    for row in rows[:k]:
        assert not all_of(row[x] == y for x, y in sample)
    assert len(calls) <= (k + 1) * len(sample)
    assert search(enumerated(hypothesis), sample, k + 1) == outcome
    assert search(enumerated(hypothesis), sample, k) == Pending()


on_names = claim(of=search_on_names, name="finds_the_first_fit_on_names")(finds_the_first_fit)
on_points = claim(of=exact_ideal_point_erm, name="finds_the_first_fit_on_exact_points")(
    finds_the_first_fit
)


@on_names.control
@on_points.control
def minds_only_the_positives(listed: Listed, sample: Examples, fuel: int) -> Found:
    """Takes the first hypothesis that covers each 1, and forgets the 0s."""
    return search_on_names(listed, [(x, y) for x, y in sample if y == 1], fuel)


@on_names.control
@on_points.control
def best_of_a_fixed_prefix(listed: Listed, sample: Examples, fuel: int) -> Found:
    """Takes the best of the first two hypotheses, though the target may come later."""
    best = finite_erm(map(listed.hypothesis, range(2)), sample)
    return Done(IdealPoint(best, best)) if fuel > best else Pending()


@claim(of=search_on_names)
def answers_exactly_on_realizable_samples(search: Search, sample: SampleOnFivePoints) -> None:
    """Among the finite sets in binary order, the search finds the set of positive examples, in
    whatever order and however often they come. If some point has both labels, it stays pending."""
    positives = {x for x, y in sample if y == 1}
    code = sum(2**x for x in positives)
    realizable = all((x, 0) not in sample for x in positives)
    telling(positives)
    expected = Done(IdealPoint(code, code)) if realizable else Pending()
    for arranged in (sample, sample[::-1] + sample):
        assert search(finite_sets(), arranged, 40) == expected
        assert exact_ideal_point_erm(finite_sets(), arranged, 40) == expected


@answers_exactly_on_realizable_samples.control
def settles_for_the_best_so_far(listed: Listed, sample: Examples, fuel: int) -> Found:
    """Answers when the fuel runs out, though a later hypothesis might still fit."""
    best = finite_erm(map(listed.hypothesis, range(fuel)), sample)
    return Done(IdealPoint(best, best))


@claim(of=search_on_names)
def a_slow_hypothesis_only_delays_the_answer(
    search: Search, h_0: SlowProgram, target: TwoLabels, points: ZerosAndOnes
) -> None:
    """If a slow program $h_0$ is listed before the finite sets, then with enough fuel the search
    finds the first fit. With less it gives that or nothing."""
    assume(None not in h_0.entries, "total programs")

    # A label that takes t steps is certain only at precision t, so reading a name pays for the run.
    def rule(k: int, x: int) -> tuple[int, Rational]:
        run = h_0.entry(x) if k == 0 else (0, binary_digits(k - 1)(x))
        return (0, Rational(0)) if run is None else (run[1], tolerance(run[0]))

    listed = Presentation("a program, then the finite sets", NATURALS, NATURALS, rule)
    sample = [(x, target[x]) for x in points]
    positives = {x for x, y in sample if y == 1}
    time = max(entry[0] if entry else 0 for entry in h_0.entries)
    h_0_fits = all(h_0.function()(x, time) == Done(y) for x, y in sample)
    k = 0 if h_0_fits else 1 + sum(2**x for x in positives)
    telling(sample)
    assert search(listed, sample, time + 12) == Done(IdealPoint(k, k))
    for fuel in {*range(9), time}:
        assert search(listed, sample, fuel) in (Pending(), Done(IdealPoint(k, k)))


a_slow_hypothesis_only_delays_the_answer.without(
    "total programs", "If h_0 loops on an example, the search never reaches the set that fits."
)


@a_slow_hypothesis_only_delays_the_answer.control
def skips_what_is_still_running(listed: Listed, sample: Examples, fuel: int) -> Found:
    """Takes a run that has not ended for a mistake, so that more fuel may change the answer."""
    for k in range(fuel):
        if all(listed.evaluate(k, Name.constant(x), fuel) == Done(y) for x, y in sample):
            return Done(IdealPoint(k, k))
    return Pending()


Listing: TypeAlias = Callable[[int], Callable[[int], int]]


def fits_it(h: Hypothesis[int, int], sample: Examples) -> bool:
    return all(h(x) == y for x, y in sample)


@proof(of=exact_ideal_point_erm)
def any_listed_class_has_an_erm(
    search: Search, h: Listing, sample: Sequence[tuple[int, int]], j: int, fuel: int
) -> None:
    """For any list of total hypotheses, an answer is the first $h_k$ that fits, so on a sample that
    none fits there is no answer. If $h_j$ fits, then with any fuel past $j$ there is, and
    $k ≤ j$."""
    assume(j >= 0 and fuel >= 0)
    assume(all(y >= 0 for _, y in sample), "labels are natural numbers")
    found = search(enumerated(h), sample, fuel)
    if isinstance(found, Pending):
        assert fuel <= j or not fits_it(h(j), sample)
    else:
        k = found.value.value
        assert k == found.value.position >= 0 and fits_it(h(k), sample)
        assert k <= j or not fits_it(h(j), sample)


any_listed_class_has_an_erm.control(settles_for_the_best_so_far)
