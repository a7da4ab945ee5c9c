"""When agnostic ERM is computable.

Statement: let $H$ be a computable list of total hypotheses on $ℕ$, with two labels. It has a
computable ERM on all samples if and only if it is decidable which samples are realizable. It is
enough that the number of labellings that $H$ gives to each finite set is computable, as it is for a
maximum class of finite dimension, where that number is Sauer's bound. Given only a promise that
some member makes at most $k$ mistakes, a search finds such a member.

Why: a member with $k$ mistakes fits the sample with $k$ labels flipped, so fit the nearest
realizable relabelling. In the other direction, a sample is realizable just when an ERM fits it.
A count of labellings tells the search when it has seen them all.

Checked: each of the three searches against brute force, on generated classes listed with repeats,
with no more fuel than it needs, and on a few with 300 members or over 1,000 examples; Sauer's bound
as the count, on maximum classes.

Not checked: infinite classes. The searches see a class only through its list and their oracle.

Source: Sterkenburg, "On characterizations of learnability with computable learners", COLT 2022
(PMLR 178), Lemma 14. Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On Learnability
with Computable Learners", ALT 2020 (PMLR 117), Theorems 12 and 13 and Corollary 14. The claims
are finite forms of these.

Uses: enumerable_class_erm, sauer_shelah

Contrasts with: no_proper_agnostic_learner

Claims by sentence:
  "decidable which samples are realizable": deciding_realizability_gives_an_erm
  "the number of labellings": counting_labellings_gives_an_erm, a_maximum_class_needs_no_oracle
  "Given only a promise": a_promise_is_met_if_it_is_true
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import comb

from compac.claims import claim, telling
from compac.kernel import Done, Enumeration, Outcome, Pending, finite_erm
from compac.strategies.named.agnostic import (
    LISTED_CLASSES,
    ListedClass,
    MaximumClass,
    MistakesAllowed,
    SampleOnThatClass,
)
from compac.strategies.reference.mistakes import fewest_mistakes, mistakes
from compac.theory.agnostic import (
    LabellingCount,
    RealizabilityTest,
    erm_by_counting,
    erm_by_promise,
    erm_by_relabelling,
)
from compac.theory.dimensions import sauer_bound
from compac.theory.discrete import Examples, Listing


@claim(of=erm_by_relabelling)
def deciding_realizability_gives_an_erm(
    erm: Callable[[Listing, RealizabilityTest, Examples, int], Outcome[int]],
    members: ListedClass,
    sample: SampleOnThatClass,
) -> None:
    """Given a test for realizability, the search finds a member with the fewest mistakes. That
    member makes none just if the sample is realizable."""
    listing = Enumeration.of(members.hypotheses())
    found = erm(listing, members.realizes, sample, len(members.rows))
    best = fewest_mistakes(members.hypotheses(), sample)
    telling(best > 0)
    assert isinstance(found, Done), "the fuel reaches every member"
    assert mistakes(listing(found.value), sample) == best
    assert members.realizes(sample) == (best == 0)


@deciding_realizability_gives_an_erm.control
def ignores_repeats(
    listing: Listing, realizable: RealizabilityTest, sample: Examples, fuel: int
) -> Outcome[int]:
    """Counts each distinct example once, however often it occurs."""
    return erm_by_relabelling(listing, realizable, list(dict.fromkeys(sample)), fuel)


@deciding_realizability_gives_an_erm.control
def keeps_examples_greedily(
    listing: Listing, realizable: RealizabilityTest, sample: Examples, fuel: int
) -> Outcome[int]:
    """Keeps each example that is realizable together with those already kept."""
    kept: list[tuple[int, int]] = []
    for example in sample:
        if realizable([*kept, example]):
            kept.append(example)
    return erm_by_relabelling(listing, realizable, kept, fuel)


@deciding_realizability_gives_an_erm.control
def flips_one_label_at_most(
    listing: Listing, realizable: RealizabilityTest, sample: Examples, fuel: int
) -> Outcome[int]:
    """Searches for a member with one mistake whenever there is none that fits."""
    return erm_by_promise(listing, 0 if realizable(sample) else 1, sample, fuel)


@claim(of=erm_by_counting)
def counting_labellings_gives_an_erm(
    erm: Callable[[Listing, LabellingCount, Examples, int], Outcome[int]],
    members: ListedClass,
    sample: SampleOnThatClass,
) -> None:
    """Given the number of labellings, the search finds the first member with fewest mistakes."""
    counts = [mistakes(h, sample) for h in members.hypotheses()]
    listing = Enumeration.of(members.hypotheses())
    found = erm(listing, lambda points: len(members.traces(points)), sample, len(counts))
    telling(len(set(counts)) > 1)
    assert found == Done(counts.index(min(counts)))


@counting_labellings_gives_an_erm.control
def stops_one_short(
    listing: Listing, count: LabellingCount, sample: Examples, fuel: int
) -> Outcome[int]:
    """Stops with one labelling still unseen, which may be the best."""
    return erm_by_counting(listing, lambda points: count(points) - 1, sample, fuel)


@counting_labellings_gives_an_erm.control
def counts_members(
    listing: Listing, count: LabellingCount, sample: Examples, fuel: int
) -> Outcome[int]:
    """Reads as many members as there are labellings, though two may give the same one."""
    return Done(finite_erm(map(listing, range(count(sorted(dict(sample))))), sample))


def sauer_count(dimension: int, points: Sequence[int]) -> int:
    return sauer_bound(len(points), dimension)


@claim(of=sauer_count)
def a_maximum_class_needs_no_oracle(
    bound: Callable[[int, Sequence[int]], int], members: MaximumClass, sample: SampleOnThatClass
) -> None:
    """On a maximum class, with Sauer's bound as the count, the search ends on a best member."""
    listing, count = Enumeration.of(members.hypotheses()), partial(bound, members.vc_dimension())
    found = erm_by_counting(listing, count, sample, len(members.rows))
    telling(sample and len(members.rows) > 1)
    assert isinstance(found, Done), "every member has been read, so it would wait for ever"
    assert mistakes(listing(found.value), sample) == fewest_mistakes(members.hypotheses(), sample)


@a_maximum_class_needs_no_oracle.control
def leaves_out_the_empty_set(dimension: int, points: Sequence[int]) -> int:
    """Sums the binomial coefficients from 1."""
    return sum(comb(len(points), size) for size in range(1, dimension + 1))


a_maximum_class_needs_no_oracle.without(
    "a maximum class",
    "The empty set and {0} give two points 2 labellings, and the search waits for a third.",
    members=LISTED_CLASSES,
)


@claim(of=erm_by_promise)
def a_promise_is_met_if_it_is_true(
    search: Callable[[Listing, int, Examples, int], Outcome[int]],
    members: ListedClass,
    sample: SampleOnThatClass,
    allowed: MistakesAllowed,
) -> None:
    """The search finds the first member within the mistakes allowed, or waits if there is none."""
    good = [k for k, h in enumerate(members.hypotheses()) if mistakes(h, sample) <= allowed]
    found = search(Enumeration.of(members.hypotheses()), allowed, sample, len(members.rows))
    telling(len(good) < len(members.rows))
    assert found == (Done(good[0]) if good else Pending())


@a_promise_is_met_if_it_is_true.control
def wants_to_beat_the_promise(
    listing: Listing, allowed: int, sample: Examples, fuel: int
) -> Outcome[int]:
    """Waits for strictly fewer mistakes than were promised."""
    return next((Done(k) for k in range(fuel) if mistakes(listing(k), sample) < allowed), Pending())
