"""A decidable class that no computable learner learns.

Statement: there is a decidable class of finite subsets of ℕ, pairwise disjoint and so of VC
dimension at most $1$, that no total computable learner learns, proper or not. For each such learner
and each sample size $m ≥ 1$ there is a realizable distribution on which its error exceeds $1/8$
with probability at least $1/7$.

Why: list all pairs of a program and a size $m$, and give each pair $2m$ even numbers of its own.
Search there for a labelling that defeats the program, as no free lunch promises if it is total.
If the search ends, put that labelling in the class, with one odd number that records how long
the search took. To decide whether a set is a member, run the search for that long.

Checked: the adversary, on generated learners, with a separate checker of its exact probability;
that a learner which answers only on realizable samples is left owing an answer; on rosters of
slow and looping learners, that the members are disjoint, that membership is decided, and that
each total learner is defeated while an ERM from outside the roster learns the class.

Not checked: the roster of all programs, which is what leaves no learner outside; sizes above 3.
The adversary goes up to size 4, and builds the class with its candidate first on the roster.

Source: Delle Rose, Kozachinskiy, Rojas and Steifer, "Find a witness or shatter: the landscape of
computable PAC learning", COLT 2023 (PMLR 195), Theorem 15, a published theorem. The first class
with no improper learner is in Sterkenburg, "On characterizations of learnability with computable
learners", COLT 2022 (PMLR 178), Theorem 10. Theorem 15 diagonalises against witnesses, and the
form here, against the learners themselves, is our own derivation.

Uses: no_free_lunch

Contrasts with: fundamental_theorem, halting_class_improper_learner

Claims by sentence:
  "there is a decidable class": each_candidate_is_refuted_or_owes_an_answer,
    the_class_is_decidable_and_has_dimension_one
  "there is a realizable distribution": each_candidate_is_refuted_or_owes_an_answer,
    only_a_learner_off_the_roster_learns
"""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import partial
from itertools import combinations, product

from compac.claims import Impossibility, Match, Owed, Refuted, answer, claim, telling
from compac.claims.checkers.improper_learner import check
from compac.kernel import (
    Distribution,
    Done,
    FiniteClass,
    Hypothesis,
    PartialFunction,
    Pending,
    Rational,
    Sample,
    failure_probability,
    finite_erm,
    pair,
)
from compac.strategies.candidates.learners import Textbook, counted_failure
from compac.strategies.named.rosters import (
    LEARNERS_WITH_SIZES,
    FourLabels,
    TimedRoster,
    enough_fuel,
)
from compac.theory.adversaries.improper_learner import Candidate, attack, predictions
from compac.theory.attacks import Adversary, narrated
from compac.theory.discrete import Support
from compac.theory.no_free_lunch import Predictions, search_for_defeat
from compac.theory.separations import DiagonalClass

IMPROPER_LEARNER = Impossibility(
    "improper-learner",
    signature="(sample: list[tuple[int, int]]) -> a function from an int to 0 or 1",
    promise="learns, from the sample size that it claims, the decidable class built against it",
    adversary=attack,
    checker=check,
    size_fact="size",
)

# Each learner that answers is refuted at the size that it claims: the checker confirms a member of
# the class on which its error exceeds 1/8 with probability 1/7 or more.
each_candidate_is_refuted_or_owes_an_answer = IMPROPER_LEARNER.claim(LEARNERS_WITH_SIZES)


@each_candidate_is_refuted_or_owes_an_answer.control
def leaves_out_the_marker(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Offers the defeating labelling as it is, though only a marker makes the class decidable."""
    size, block = match.size, range(0, 4 * match.size, 2)
    learner: Predictions = PartialFunction(lambda sample, _: predictions(candidate, sample, block))
    found = answer(search_for_defeat(learner, block, size, 4**size))
    ones = [x for x, y in zip(block, found.labels, strict=True) if y]
    return Refuted({"size": size, "member": ones, "failure": str(found.failure)}, "It fails.")


@each_candidate_is_refuted_or_owes_an_answer.control
def one_member_for_all(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Offers each learner the member that defeats the memoriser."""
    return attack(Textbook("memorising"), match)


@claim(of=attack)
def a_learner_for_realizable_samples_owes_an_answer(
    adversary: Adversary[Candidate], known: FourLabels
) -> None:
    """A learner that waits on each sample which contradicts the one hypothesis that it knows is
    left owing an answer, on a sample that it was really given."""
    unanswered = []

    def honest(sample: Sample[int, int]) -> Hypothesis[int, int] | Pending:
        if all(known[x // 2] == y for x, y in sample):
            return lambda x: known[x // 2]
        unanswered.append(list(sample))
        return Pending()

    result = adversary(honest, Match(size=2))
    assert isinstance(result, Owed)
    assert result.input in [f"candidate({sample})" for sample in unanswered if len(sample) == 2]


@a_learner_for_realizable_samples_owes_an_answer.control
def takes_silence_for_zero(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Reads a run that has not ended as the hypothesis 0."""
    return attack(lambda s: h if callable(h := candidate(s)) else lambda _: 0, match)


@claim(of=DiagonalClass)
def the_class_is_decidable_and_has_dimension_one(
    build: type[DiagonalClass], roster: TimedRoster
) -> None:
    """The diagonal class has one member for each total learner on its roster. The members are
    disjoint, so its VC dimension is at most 1, and its test tells them from the sets near them."""
    diagonal = build(tuple(timed.entry() for timed in roster))
    members, near = [], [frozenset[int](), frozenset([2 * pair(len(roster), 9) + 1])]
    for e, timed in enumerate(roster):
        block, learn, size = diagonal.block(e), timed.claimant.learn, timed.claimant.size
        # By brute force: the first labelling that defeats the learner, and the fuel to find it.
        tried, labels = next(
            (tried, labels)
            for tried, labels in enumerate(product((0, 1), repeat=2 * size), 1)
            if counted_failure(learn, block, labels, size) >= Rational(1, 7)
        )
        ones = frozenset(x for x, y in zip(block, labels, strict=True) if y)
        fuel = max(tried, timed.time or 0)
        early, exact, late = (ones | {2 * pair(e, fuel + k) + 1} for k in (-1, 0, 1))
        near += [ones, early, exact, late, exact | late, exact ^ {block[0]}, exact ^ {block[-1]}]
        loops = timed.time is None
        members += [] if loops else [exact]
        assert diagonal.member(e, enough_fuel(roster)) == (Pending() if loops else Done(exact))
    telling(members)
    assert all(a.isdisjoint(b) for a, b in combinations(members, 2))
    for support in near:
        assert (support in diagonal) == (support in members), sorted(support)
    if members:
        rows = FiniteClass.of([m.__contains__ for m in members], sorted(set().union(*members)))
        assert rows.vc_dimension() == min(len(members) - 1, 1)


class _SharedBlocks(DiagonalClass):
    """Starts each block at 0, so members overlap."""

    def block(self, e: int) -> range:
        return range(0, 4 * self.roster[e].size, 2)


class _FixedFuel(DiagonalClass):
    """Lists the members with a fixed fuel, and takes a search that is still running for a no."""

    def __contains__(self, support: Set[int]) -> bool:
        return any(self.member(e, 5) == Done(support) for e in range(len(self.roster)))


the_class_is_decidable_and_has_dimension_one.control(_SharedBlocks, name="shares_the_blocks")
the_class_is_decidable_and_has_dimension_one.control(_FixedFuel, name="ignores_the_marker")


@claim(of=finite_erm)
def only_a_learner_off_the_roster_learns(
    erm: Callable[[Sequence[Hypothesis[int, int]], Sample[int, int]], int], roster: TimedRoster
) -> None:
    """On its own member, each total learner on the roster has an error above 1/8 with probability
    1/7 or more. An ERM for the class, given 21 examples, has one with probability at most 1/8.

    The ERM's bound is $2(7/8)^{21} < 1/8$. So a finite roster shows nothing by itself.
    """
    diagonal = DiagonalClass(tuple(timed.entry() for timed in roster))
    total = [e for e, timed in enumerate(roster) if timed.time is not None]
    members = [Support(answer(diagonal.member(e, enough_fuel(roster)))) for e in total]

    def outsider(sample: Sample[int, int]) -> Support:
        return members[erm(members, sample)]

    def too_large(error: Rational) -> bool:
        return error > Rational(1, 8)

    telling(total)
    for e, target in zip(total, members, strict=True):
        law = Distribution.uniform((x, target(x)) for x in diagonal.block(e))
        learn, size = roster[e].claimant.learn, roster[e].claimant.size
        assert failure_probability(learn, law, size, too_large) >= Rational(1, 7)
        assert failure_probability(outsider, law, 21, too_large, sees="set") <= Rational(1, 8)


@only_a_learner_off_the_roster_learns.control
def minds_only_the_zeros(members: Sequence[Hypothesis[int, int]], sample: Sample[int, int]) -> int:
    """Strikes out the members that hold a point labelled 0, and takes the first that is left."""
    return finite_erm(members, [(x, y) for x, y in sample if y == 0])


def trace() -> Iterator[str]:
    yield "The candidate is the nearest-neighbour rule."
    yield from narrated(partial(attack, Textbook("nearest neighbour")))
