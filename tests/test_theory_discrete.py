import pytest

from compac.kernel import InvalidArgument, PartialFunction, Rational
from compac.theory import halting_class, sample_functions, zero_if_it_halts
from compac.theory.discrete import finite_sets

HALF = Rational(1, 2)
NOTHING_IS_LATE = sample_functions.skimming_sample_function(lambda _: None)


def test_index_5_of_the_finite_sets_holds_0_and_2():
    assert [finite_sets().hypothesis(5)(x) for x in range(4)] == [1, 0, 1, 0]


def test_with_no_late_arrival_the_size_is_the_least_that_meets_delta():
    assert NOTHING_IS_LATE(HALF, Rational(1, 8)) == 3
    assert NOTHING_IS_LATE(Rational(1, 20), Rational(1, 20)) == 59
    assert NOTHING_IS_LATE(Rational(1, 1000), Rational(1, 100)) == 4603


@pytest.mark.parametrize(
    "call",
    [
        lambda: zero_if_it_halts(PartialFunction.total(abs), -1),
        lambda: halting_class.halting_from_proper_learner(
            halting_class.memorising_learner(), -1, 1
        ),
        lambda: halting_class.memorising_learner()([(0, 2)])(0),
        lambda: sample_functions.membership_from_sample_function(-1, abs, NOTHING_IS_LATE),
    ],
)
def test_a_public_function_refuses_nonsense(call):
    with pytest.raises(InvalidArgument):
        call()
