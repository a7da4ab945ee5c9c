"""The theory's functions past the sizes that a claim can reach."""

from fractions import Fraction
from math import comb

import pytest

from compac.kernel import Done, PartialFunction, Pending, Rational, pair
from compac.theory import (
    DiagonalClass,
    RosterEntry,
    Support,
    asymptotic_block_erm,
    best_of_a_growing_prefix,
    compression_bound,
    dimensions,
    in_block_class,
    memorising_learner,
    realizable_sample_size,
    skimming_learner,
)
from compac.theory.bounds import examples_to_meet

HUGE = 2**1100 + 1


@pytest.mark.parametrize("m", [1_201, 2**64 + 1, HUGE], ids=["1201", "2^64", "2^1100"])
def test_one_more_point_adds_the_labellings_that_it_splits(m):
    def added(capacity):
        return capacity.growth(m + 1) - capacity.growth(m)

    assert added(dimensions.threshold_capacity()) == 1
    assert added(dimensions.stump_capacity(300)) == 600
    assert added(dimensions.box_capacity(1)) == m + 1
    assert added(dimensions.box_capacity(9)) == sum(comb(m, k) for k in range(18))
    assert added(dimensions.halfspace_capacity(9)) == dimensions.halfspace_capacity(8).growth(m)
    assert added(dimensions.sauer_capacity(9)) == sum(comb(m, k) for k in range(9))


def test_the_compression_bound_keeps_every_term_of_a_long_sum():
    # With every size of subset, the binomial theorem gives the sum.
    assert compression_bound(1_001, "1/3", 1_000) == Rational(5, 3) ** 1_000


def test_a_size_just_over_a_whole_number_is_rounded_up():
    assert realizable_sample_size(1, "1/2", Fraction(1, 2**1100)) == 8 * 1101
    assert realizable_sample_size(1, "1/2", Fraction(1, HUGE)) == 8 * 1101 + 1


def test_examples_to_meet_at_a_confidence_that_no_double_holds():
    half = Rational(1, 2)
    assert examples_to_meet(half, Rational(1, HUGE - 1)) == 1100
    assert examples_to_meet(half, Rational(1, HUGE)) == 1101


def test_a_marker_may_name_more_fuel_than_a_word_holds():
    def zeros(question, fuel):
        return Done((0,) * len(question[1])) if fuel >= 2**64 else Pending()

    diagonal = DiagonalClass((RosterEntry(PartialFunction(zeros), 1),))
    markers = [2 * pair(0, 2**64 + k) + 1 for k in (-1, 0, 1)]
    assert [{2, marker} in diagonal for marker in markers] == [False, True, False]


def test_learners_read_to_the_end_of_a_long_sample():
    sample = [(1, 0)] * 3_000 + [(0, 1)]
    assert memorising_learner().predict(sample, 0) == 1
    assert skimming_learner(lambda m: m).predict(sample, 0) == 1
    assert skimming_learner(lambda m: m - 1).predict(sample, 0) == 0


@pytest.mark.parametrize(("place", "found"), [(301, 1), (302, 0)])
def test_the_prefix_grows_with_a_long_sample(place, found):
    sample = [(1, 0)] * 300 + [(0, 1)]
    assert best_of_a_growing_prefix(lambda k: Support([0] * (k == place)), sample)(0) == found


def test_a_block_of_hundreds_of_points():
    def sizes(stage):
        return 300 if stage == 7 else 301 + stage

    block = range(300 * 299, 300 * 301, 2)
    assert in_block_class(sizes, Support([*block, 15]))
    assert in_block_class(sizes, Support(block[:-1]))
    assert not in_block_class(sizes, Support(block))
    assert not in_block_class(sizes, Support([*block[:-1], 15]))
    assert asymptotic_block_erm(sizes, [(x, 1) for x in block]) == Support([*block, 15])
