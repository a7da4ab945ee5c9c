import pytest

from compac.kernel import DecidableSet, InvalidArgument, Rational
from compac.theory import halting_class, sample_functions
from compac.theory.discrete import binary_digits, finite_sets

HALF = Rational(1, 2)
NOTHING_IS_LATE = sample_functions.skimming_sample_function(lambda _: None)


def test_index_5_of_the_finite_sets_holds_0_and_2():
    assert [finite_sets().hypothesis(5)(x) for x in range(4)] == [1, 0, 1, 0]


def test_the_odd_point_of_a_block_tells_the_fate():
    listed = halting_class.relative_halting_class(DecidableSet.finite([1]))
    supports = [[x for x in range(8) if listed.hypothesis(i)(x)] for i in range(3)]
    assert supports == [[0], [2, 3], [4]]


def test_with_no_late_arrival_the_size_is_the_least_that_meets_delta():
    assert NOTHING_IS_LATE(HALF, Rational(1, 8)) == 3
    assert NOTHING_IS_LATE(Rational(1, 20), Rational(1, 20)) == 59
    assert NOTHING_IS_LATE(Rational(1, 1000), Rational(1, 100)) == 4603


@pytest.mark.parametrize(
    "call",
    [
        lambda: binary_digits(-1),
        lambda: halting_class.halting_hypothesis(-1, True),
        lambda: halting_class.halting_class_witness(3, 3),
        lambda: halting_class.halting_from_proper_learner(
            halting_class.memorising_learner(), -1, 1
        ),
        lambda: halting_class.memorising_learner()([(0, 2)])(0),
        lambda: halting_class.halting_superclass_erm([(0, -1)]),
        lambda: NOTHING_IS_LATE(Rational(0), HALF),
        lambda: NOTHING_IS_LATE(HALF, Rational(0)),
        lambda: sample_functions.membership_from_sample_function(-1, abs, NOTHING_IS_LATE),
    ],
)
def test_nonsense_is_refused(call):
    with pytest.raises(InvalidArgument):
        call()
