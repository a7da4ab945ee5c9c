"""The constructions of agnostic and robust learning: known values, and what they refuse."""

import pytest

from compac.kernel import (
    Done,
    EnumerableSet,
    InvalidArgument,
    LimitExceeded,
    Name,
    Pending,
    Rational,
    thresholds,
    true_error,
)
from compac.strategies.reference.mistakes import fewest_mistakes, mistakes
from compac.theorems.later_work.agnostic_erm_conditions import erm_by_promise
from compac.theorems.later_work.effective_vc_gap import first_misfit
from compac.theorems.later_work.proper_but_not_strong import BLOCKS, Schedule
from compac.theory.agnostic import (
    erm_by_counting,
    erm_by_relabelling,
    erm_by_resampling,
    erm_guesses,
)
from compac.theory.discrete import Support, best_of
from compac.theory.robust import THRESHOLDS
from compac.theory.separations import (
    WitnessRoster,
    asymptotic_block_erm,
    even_block,
    exact_block_erm,
    marked_pair,
)

EVERYTHING = EnumerableSet(lambda stage: stage)


def below(k):
    return Support(range(k))


def fits_a_threshold(sample):
    return all(x < z for x, y in sample if y == 1 for z, w in sample if w == 0)


def test_the_searches_find_the_best_threshold_through_twenty_wrong_labels():
    sample = [(x, int(x < 40) ^ (x % 4 == 1)) for x in range(80)]
    best = fewest_mistakes(map(below, range(81)), sample)
    assert best == mistakes(below(40), sample) == 20
    for found in (
        erm_by_relabelling(below, fits_a_threshold, sample, 81),
        erm_by_counting(below, lambda points: len(points) + 1, sample, 81),
        erm_by_promise(below, best, sample, 81),
    ):
        assert mistakes(below(found.value), sample) == best


def test_guesses_wait_on_a_point_that_lies_on_a_cutoff():
    assert erm_guesses(thresholds(), [(Name.constant(Rational(0)), 1)], 3, 20) == Pending()
    assert erm_guesses(thresholds(), [], 3, 20) == Done([0, 0, 0])


def test_an_erm_for_thresholds_cannot_fit_a_zero_before_a_one():
    assert first_misfit(below, 9, [2, 5]) == (0, 1)
    assert first_misfit(below, 9, [2]) is None


def test_the_blocks_cut_up_the_even_numbers():
    assert {size: tuple(even_block(size)) for size in BLOCKS} == BLOCKS
    assert [x for size in range(1, 11) for x in even_block(size)] == list(range(0, 110, 2))


def test_only_the_oracle_finds_a_large_block_that_is_listed_late():
    sizes = Schedule((*[None] * 99, 20_000))
    sample = [(x, 1) for x in even_block(100)]
    assert mistakes(asymptotic_block_erm(sizes, sample), sample) == 1
    assert exact_block_erm(sizes, lambda _: True, sample) == {*even_block(100), 40_001}


def test_a_halting_program_doubles_the_best_robust_loss_of_a_threshold():
    cls = THRESHOLDS
    best = [
        min(true_error(h, cls.distribution(7), cls.loss(7, time)) for h in cls.members(7))
        for time in (None, 100)
    ]
    assert best == [Rational(1, 6), Rational(1, 3)]


def test_resampling_stops_at_its_limit():
    with pytest.raises(LimitExceeded, match=r"2\^40"):
        erm_by_resampling(lambda _: Support(), lambda *_: 40, [(0, 1), (1, 0)])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: best_of([], []), "empty class"),
        (lambda: erm_by_relabelling(below, fits_a_threshold, [(0, 2)], 9), "0 or 1"),
        (lambda: erm_by_relabelling(below, lambda _: False, [(0, 1)], 9), "empty class"),
        (lambda: erm_by_resampling(lambda _: Support(), lambda *_: -1, [(0, 1)]), "function"),
        (lambda: marked_pair(EVERYTHING, -1), "stage"),
        (lambda: even_block(0), "block"),
        (lambda: asymptotic_block_erm(Schedule(()), [(-2, 1)]), "points"),
        (lambda: WitnessRoster(0, ()), "witness"),
    ],
)
def test_nonsense_is_refused(call, message):
    with pytest.raises(InvalidArgument, match=message):
        call()
