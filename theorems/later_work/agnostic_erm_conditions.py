"""When agnostic ERM is computable.

Statement: let $H$ be a computable list of total hypotheses on $ℕ$, with two labels. It has a
computable ERM on all samples if and only if it is decidable which samples are realizable. It is
enough that the number of labellings that $H$ gives to each finite set is computable, as it is for a
maximum class of finite dimension, where that number is Sauer's bound. Given only a promise that
some member makes at most $k$ mistakes, a search finds such a member.

Why: a member with $k$ mistakes fits the sample with $k$ labels flipped, so fit the nearest
realizable relabelling. In the other direction, a sample is realizable just when an ERM fits it.
A count of labellings tells the search when it has seen them all.

Not checked: infinite classes, though the searches see a class only through its list and their
oracle; maximum classes outside the two families below; promises of more than 3 mistakes.

Source: Sterkenburg, COLT 2022, Lemma 14. Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner,
ALT 2020, Theorems 12 and 13 and Corollary 14. The claims are finite forms of these.

Uses: enumerable_class_erm, sauer_shelah

Contrasts with: no_proper_agnostic_learner
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise, product
from operator import xor
from typing import Annotated

from compac.claims import claim, telling
from compac.kernel import (
    Done,
    Enumeration,
    FiniteClass,
    Outcome,
    PartialFunction,
    Pending,
    Row,
    empirical_error,
    least,
)
from compac.strategies import Draw, counts, domain, finite_classes, labellings, samples, sized
from compac.strategies.reference.mistakes import fewest_mistakes, mistakes
from compac.theory import erm_by_counting, erm_by_relabelling, sauer_bound
from compac.theory.agnostic import LabellingCount, RealizabilityTest
from compac.theory.discrete import Examples, Listing

POINTS = sized(4, proof=2)
Class = Annotated[FiniteClass, finite_classes(points=POINTS)]
Sample = Annotated[Examples, samples(POINTS, max_size=sized(8, proof=4))]

# A class is any non-empty set of 0/1 rows on the points, and a sample is any list of examples on
# them, with repeats and contradictions. Each search gets the class as a list, and just the fuel to
# read it. It answers with a position.


@claim(of=erm_by_relabelling, main=True)
def realizability_test_gives_erm(
    erm: Callable[[Listing, RealizabilityTest, Examples, int], Outcome[int]],
    cls: Class,
    sample: Sample,
) -> None:
    """Given a test for realizability, the search finds a member with the fewest mistakes. That
    member makes none just if the sample is realizable."""
    listing = Enumeration.of(cls.hypotheses())
    found = erm(listing, cls.realizes, sample, len(cls.rows))
    best = fewest_mistakes(cls.hypotheses(), sample)
    telling(best > 0)
    assert isinstance(found, Done)
    assert mistakes(listing(found.value), sample) == best
    assert cls.realizes(sample) == (best == 0)


@realizability_test_gives_erm.control
def ignores_repeats(
    listing: Listing, realizable: RealizabilityTest, sample: Examples, fuel: int
) -> Outcome[int]:
    """Counts each distinct example once, however often it occurs."""
    return erm_by_relabelling(listing, realizable, list(dict.fromkeys(sample)), fuel)


@claim(of=erm_by_counting, main=True)
def labelling_count_gives_erm(
    erm: Callable[[Listing, LabellingCount, Examples, int], Outcome[int]],
    cls: Class,
    sample: Sample,
) -> None:
    """Given the number of labellings, the search finds the first member with fewest mistakes."""
    errors = [mistakes(h, sample) for h in cls.hypotheses()]
    listing = Enumeration.of(cls.hypotheses())
    found = erm(listing, lambda points: len(cls.traces(points)), sample, len(cls.rows))
    telling(len(set(errors)) > 1)
    assert found == Done(errors.index(min(errors)))


@labelling_count_gives_erm.control
def stops_one_short(
    listing: Listing, count: LabellingCount, sample: Examples, fuel: int
) -> Outcome[int]:
    """Stops with one labelling still unseen, which may be the best."""
    return erm_by_counting(listing, lambda points: count(points) - 1, sample, fuel)


@domain("on {points} points, the labellings with at most d ones or d changes, flipped anywhere")
def maximum_classes(draw: Draw, points: int) -> FiniteClass:
    """Changes are counted from a first 0, so that d = 1 gives thresholds and d = 2 intervals."""
    d, by_changes, flips = draw.index(points + 1), draw.index(2), draw(labellings(points=points))

    def size(row: Row) -> int:
        return sum(a != b for a, b in pairwise((0, *row))) if by_changes else sum(row)

    rows = (row for row in product((0, 1), repeat=points) if size(row) <= d)
    return FiniteClass(tuple(tuple(map(xor, row, flips)) for row in rows))


def sauer_count(dimension: int, points: Sequence[int]) -> int:
    return sauer_bound(len(points), dimension)


@claim(of=sauer_count, main=True)
def maximum_class_has_erm(
    bound: Callable[[int, Sequence[int]], int],
    cls: Annotated[FiniteClass, maximum_classes(POINTS)],
    sample: Sample,
) -> None:
    """On a maximum class, with Sauer's bound as the count, the search ends on a best member."""
    listing = Enumeration.of(cls.hypotheses())
    found = erm_by_counting(listing, partial(bound, cls.vc_dimension()), sample, len(cls.rows))
    telling(sample and len(cls.rows) > 1)
    assert isinstance(found, Done), "every member has been read, so it would wait for ever"
    assert mistakes(listing(found.value), sample) == fewest_mistakes(cls.hypotheses(), sample)


@maximum_class_has_erm.control
def leaves_out_the_empty_set(dimension: int, points: Sequence[int]) -> int:
    """Sums the binomial coefficients from 1."""
    return sauer_count(dimension, points) - 1


maximum_class_has_erm.without(
    "a maximum class",
    "The empty set and {0} give two points 2 labellings, and the search waits for a third.",
    cls=finite_classes(points=POINTS),
)


def erm_by_promise(listing: Listing, allowed: int, sample: Examples, fuel: int) -> Outcome[int]:
    """The position of the first member with at most `allowed` mistakes."""

    def is_good(position: int) -> bool:
        return empirical_error(listing(position), sample) <= allowed

    return least(PartialFunction.total(is_good), fuel)


@claim(of=erm_by_promise, main=True)
def promise_met_iff_true(
    search: Callable[[Listing, int, Examples, int], Outcome[int]],
    cls: Class,
    sample: Sample,
    allowed: Annotated[int, counts(0, 3)],
) -> None:
    """The search finds the first member within the mistakes allowed, or waits if there is none."""
    good = [k for k, h in enumerate(cls.hypotheses()) if mistakes(h, sample) <= allowed]
    found = search(Enumeration.of(cls.hypotheses()), allowed, sample, len(cls.rows))
    telling(len(good) < len(cls.rows))
    assert found == (Done(good[0]) if good else Pending())


@promise_met_iff_true.control
def wants_to_beat_the_promise(
    listing: Listing, allowed: int, sample: Examples, fuel: int
) -> Outcome[int]:
    """Waits for strictly fewer mistakes than were promised."""
    return erm_by_promise(listing, allowed - 1, sample, fuel)
