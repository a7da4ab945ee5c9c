"""The effective VC dimension can be any amount above the VC dimension.

Statement: a $k$-witness for a class on $ℕ$ gives each $k+1$ points a labelling that no member
gives, and the effective VC dimension is the least $k$ with a computable one. For each $ℓ ≥ 1$ some
computably enumerated class has VC dimension 1 and effective VC dimension $ℓ$, and so still has a
computable learner, which need not be proper. For a class with an ERM that is computable on all
samples, the two dimensions are equal.

Why: give each candidate $(ℓ-1)$-witness its own block of $ℓ$ points. When it answers there, list
the hypothesis with those labels on the block and 0 elsewhere. Disjoint members shatter no pair,
and none has $ℓ+1$ ones. With an ERM, a witness can name the first labelling that it fails to fit.

Checked: the class built from generated rosters of candidates, which may be slow, may never
answer, and may search the very class that is built against them; the witness from an ERM, on
generated finite classes.

Not checked: the roster of all programs, which is what makes the class defeat every computable
witness; VC dimensions above 1.

Source: Kattermann and Krapp, "Recursively Enumerably Representable Classes and Computable
Versions of the Fundamental Theorem of Statistical Learning", COLT 2026 (PMLR 336), a published
result, cited second-hand. Witnesses are from Delle Rose, Kozachinskiy, Rojas and
Steifer, "Find a witness or shatter: the landscape of computable PAC learning", COLT 2023 (PMLR
195), Definition 9. The construction is our own derivation.

Uses: effective_vc_dimension

Contrasts with: no_improper_learner

Claims by sentence:
  "has VC dimension 1 and effective": dimension_one_and_no_smaller_witness
  "the two dimensions are equal": an_erm_closes_the_gap
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations

from compac.claims import Owed, assume, claim, telling
from compac.kernel import Done, FiniteClass, Outcome, Pending, pair
from compac.kernel.learning.finite import Row
from compac.strategies.candidates.agnostic import slow_witness
from compac.strategies.candidates.guessers import Guesser
from compac.strategies.named.agnostic import SLOWEST_WITNESS, AnyRoster
from compac.strategies.named.classes import SmallClass
from compac.theory.discrete import best_of_first
from compac.theory.separations import GapClass, WitnessRoster, first_misfit


@claim(of=GapClass)
def dimension_one_and_no_smaller_witness(
    build: Callable[[WitnessRoster], GapClass], roster: AnyRoster
) -> None:
    """Each candidate that answers on its $ℓ$ points is contradicted by a member, and the others owe
    an answer. The class shatters no pair, and no member has $ℓ+1$ ones."""
    listing, fuel, some_member_has_a_one = build(roster), SLOWEST_WITNESS, False
    for e, candidate in enumerate(roster.candidates):
        position, points = listing.refute(e, fuel), listing.block(e)
        forbidden = candidate(listing, points, fuel)
        assert isinstance(position, Owed) == isinstance(forbidden, Pending)
        if not isinstance(position, Owed):
            assert len(set(points)) == roster.width
            assert forbidden == Done(tuple(map(listing(position), points)))
            some_member_has_a_one |= len(listing(position)) > 0
    count = len(roster.candidates)
    members = {listing(k) for k in range(2 + pair(count - 1, fuel))}
    dimension = FiniteClass.of(members, range(count * roster.width)).vc_dimension()
    telling(some_member_has_a_one)
    assert dimension == (1 if some_member_has_a_one else 0)
    assert all(len(member) <= roster.width for member in members)


class SharedBlock(GapClass):
    """Asks every candidate about the same points, which their answers then shatter."""

    def block(self, candidate: int) -> range:
        return range(self.roster.width)


class Impatient(GapClass):
    """Gives each candidate three steps, so that a slower one is never contradicted."""

    def answer_of(self, candidate: int, steps: int) -> Outcome[Row]:
        return super().answer_of(candidate, min(steps, 3))


dimension_one_and_no_smaller_witness.control(SharedBlock, name="one_block_for_all")
dimension_one_and_no_smaller_witness.control(Impatient, name="cuts_candidates_off")


def witness_from_erm(members: FiniteClass, points: Sequence[int]) -> Row | None:
    """The witness that sees the class only through its ERM."""
    erm = partial(best_of_first, members.hypotheses().__getitem__, len(members.rows))
    return first_misfit(erm, points)


@claim(of=witness_from_erm)
def an_erm_closes_the_gap(
    witness: Callable[[FiniteClass, Sequence[int]], Row | None], members: SmallClass
) -> None:
    """For a class of VC dimension $d$, the witness from an ERM names the first labelling of any
    $d+1$ points that no member gives, and names none on some $d$ points."""
    dimension = members.vc_dimension()
    assume(dimension < members.points)
    telling(dimension > 0)
    for points in combinations(range(members.points), dimension + 1):
        labels = witness(members, points)
        assert labels is not None
        assert all(tuple(row[x] for x in points) != labels for row in members.rows)
        assert labels == members.missing_pattern(points)
    assert witness(members, members.largest_shattered()) is None


@an_erm_closes_the_gap.control
def searches_two_members(members: FiniteClass, points: Sequence[int]) -> Row | None:
    """Builds on an ERM that stops early, and so forbids a labelling that comes later."""
    return witness_from_erm(FiniteClass(members.rows[:2]), points)


def trace() -> Iterator[str]:
    fixed = partial(slow_witness, Guesser(0, (1, 1, 1)))
    silent = partial(slow_witness, Guesser(0, Pending()))
    searching = partial(slow_witness, Guesser(5, None))
    listing = GapClass(WitnessRoster(3, (fixed, silent, searching)))
    for e in range(3):
        position, points = listing.refute(e, SLOWEST_WITNESS), list(listing.block(e))
        if isinstance(position, Owed):
            yield f"Candidate {e} owes an answer on {points}, and nothing is listed there."
        else:
            labels = [listing(position)(x) for x in points]
            yield f"Candidate {e} forbids {labels} on {points}. Member {position} gives just that."
