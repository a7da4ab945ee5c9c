"""The effective VC dimension can be any amount above the VC dimension.

Statement: a $k$-witness for a class on $ℕ$ gives each $k+1$ points a labelling that no member
gives, and the effective VC dimension is the least $k$ with a computable one. For each $ℓ ≥ 1$ some
computably enumerated class has VC dimension 1 and effective VC dimension $ℓ$, and so still has a
computable learner, which need not be proper. For a class with an ERM that is computable on all
samples, the two dimensions are equal.

Why: give each candidate $(ℓ-1)$-witness its own block of $ℓ$ points. When it answers there, list
the hypothesis with those labels on the block and 0 elsewhere. Disjoint members shatter no pair,
and none has $ℓ+1$ ones. With an ERM, a witness can name the first labelling that it fails to fit.

Not checked: the list of all programs, which is what makes the class defeat every computable
witness: only two or three candidates of the kinds below are listed, with $ℓ ≤ 4$. Nor that the
class has a learner, the equality for infinite classes, or gaps above a VC dimension other than 1.

Source: Kattermann and Krapp, COLT 2026, Theorem 27 with $k = 1$, and Theorem 29. Witnesses are from
Delle Rose, Kozachinskiy, Rojas and Steifer, COLT 2023, Definition 9. The construction is our own
form of the diagonal argument that both papers use.

Uses: effective_vc_dimension

Contrasts with: no_improper_learner
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Annotated, Literal

from compac.claims import Owed, assume, claim, telling
from compac.kernel import Done, FiniteClass, Outcome, Pending, Row, empirical_error, pair
from compac.strategies import Draw, domain, finite_classes, labellings, sized
from compac.theory import GapClass, WitnessRoster
from compac.theory.discrete import Listing, best_of_first

SLOWEST = 6  # steps, of a candidate that answers


@dataclass(frozen=True)
class SlowWitness:
    """A candidate that forbids some labels after so many steps. One that "searches" reads a member
    of the class at each step, and forbids the first labelling that those miss."""

    steps: int
    forbids: Row | Literal["searches", "never answers"]

    def __call__(self, listing: Listing, points: Sequence[int], fuel: int) -> Outcome[Row]:
        if self.forbids == "never answers" or fuel < self.steps:
            return Pending()
        if self.forbids == "searches":
            return Done(first_misfit(listing, self.steps + 1, points) or (1,) * len(points))
        return Done(self.forbids)


@domain(
    "{count} candidates on ℓ = 1 to 4 points, each of which never answers, or takes 0 or {time} "
    "steps and gives any fixed labels or those that it finds missing"
)
def candidate_lists(draw: Draw, count: int, time: int) -> WitnessRoster:
    width = 1 + draw.index(4)

    def candidate() -> SlowWitness:
        kind = draw.choice(("fixed", "searching", "silent"))
        if kind == "silent":
            return SlowWitness(0, "never answers")
        steps = draw.index(time + 1) if draw.searching else draw.choice((0, time))
        return SlowWitness(steps, draw(labellings(points=width)) if kind == "fixed" else "searches")

    return WitnessRoster(width, tuple(candidate() for _ in range(count)))


@claim(of=GapClass, main=True)
def dimension_one_and_no_smaller_witness(
    build: Callable[[WitnessRoster], GapClass],
    roster: Annotated[WitnessRoster, candidate_lists(sized(3, proof=2), sized(SLOWEST, proof=4))],
) -> None:
    """In the class that is built against some candidates, a member contradicts each one that
    answers on its block of $ℓ$ points. The class shatters no pair, and no member has $ℓ+1$ ones.

    A member is held as the set of points that it labels 1. An $ℓ$-witness gives any $ℓ+1$ points a
    labelling that no member gives, so answering with all ones is such a witness.
    """
    listing, count, width = build(roster), len(roster.candidates), roster.width
    some_member_has_a_one = False
    for e, candidate in enumerate(roster.candidates):
        block = listing.block(e)
        position = listing.refute(e, SLOWEST)  # of the member against it, or Owed if it is silent
        forbidden = candidate(listing, block, SLOWEST)
        assert isinstance(position, Owed) == isinstance(forbidden, Pending)
        if not isinstance(position, Owed):
            member = listing(position)
            assert len(set(block)) == width
            assert forbidden == Done(tuple(map(member, block)))
            some_member_has_a_one |= len(member) > 0
    # Every member: ∅ is at 0, and candidate e's answer after s steps is at 1 + ⟨e,s⟩.
    members = {listing(k) for k in range(2 + pair(count - 1, SLOWEST))}
    dimension = FiniteClass.of(members, range(count * width)).vc_dimension()
    telling(some_member_has_a_one)
    assert dimension == (1 if some_member_has_a_one else 0)
    assert all(len(member) <= width for member in members)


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


def first_misfit(listing: Listing, length: int, points: Sequence[int]) -> Row | None:
    """The first labelling that an ERM over the first `length` members fails to fit, if any."""
    for labels in product((0, 1), repeat=len(points)):
        sample = list(zip(points, labels, strict=True))
        if empirical_error(best_of_first(listing, length, sample), sample) > 0:
            return labels
    return None


def witness_from_erm(cls: FiniteClass, points: Sequence[int]) -> Row | None:
    """The witness that sees the class only through its ERM."""
    return first_misfit(cls.hypotheses().__getitem__, len(cls.rows), points)


@claim(of=witness_from_erm, main=True)
def erm_closes_gap(
    witness: Callable[[FiniteClass, Sequence[int]], Row | None],
    cls: Annotated[FiniteClass, finite_classes(points=sized(5, proof=3))],
) -> None:
    """For a class of VC dimension $d$, the witness from an ERM names the first labelling of any
    $d+1$ points that no member gives, and names none on some $d$ points.

    The class is any non-empty set of 0/1 rows on that many points.
    """
    dimension = cls.vc_dimension()
    assume(dimension < cls.points)
    telling(dimension > 0)
    for points in combinations(range(cls.points), dimension + 1):
        labels = witness(cls, points)
        assert labels is not None
        assert all(tuple(row[x] for x in points) != labels for row in cls.rows)
        assert labels == cls.missing_pattern(points)
    assert witness(cls, cls.largest_shattered()) is None


@erm_closes_gap.control
def searches_two_members(cls: FiniteClass, points: Sequence[int]) -> Row | None:
    """Builds on an ERM that stops early, and so forbids a labelling that comes later."""
    return witness_from_erm(FiniteClass(cls.rows[:2]), points)
