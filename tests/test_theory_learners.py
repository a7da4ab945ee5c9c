import pytest

from compac.kernel import (
    Done,
    InvalidArgument,
    LimitExceeded,
    PartialFunction,
    Pending,
    Rational,
)
from compac.theory.regression import HALF
from compac.theory.separations import DiagonalClass, RosterEntry
from compac.theory.witnesses import (
    DimensionWitness,
    examples_to_pass,
    first_to_pass,
    function_that_defeats,
    good_functions,
    learner_from_witness,
    witness_from_learner,
)

NO_DESCENT = DimensionWitness(1, lambda points, pairs: [1, 0])
ZEROS = PartialFunction.total(lambda question: (0,) * len(question[1]))


def says_zero(sample):
    return lambda x: 0


def test_a_witness_for_thresholds_learns_one():
    learned = learner_from_witness(NO_DESCENT)([(3, 0), (20, 1), (40, 1)])
    assert [learned(x) for x in (3, 20, 30, 40, 41)] == [0, 1, 1, 1, 0]


def test_the_constant_learner_fails_on_the_first_labelling_with_a_one():
    assert witness_from_learner(says_zero, 1).missing((3, 8), ((0, 1), (0, 1))) == (0, 1)
    assert list(map(function_that_defeats(says_zero), range(6))) == [0, 1, 0, 0, 0, 1]


def test_a_search_that_would_take_hours_is_refused():
    with pytest.raises(LimitExceeded, match="at most 4"):
        function_that_defeats(says_zero)(20)
    with pytest.raises(LimitExceeded, match="at most 4"):
        witness_from_learner(says_zero, 5).missing(tuple(range(10)), ((0, 1),) * 10)


@pytest.mark.parametrize(
    ("i", "epsilon", "delta", "m"),
    [(0, "1/2", "1/2", 2), (2, "1/2", "3/4", 4), (0, "1/1000", "1/100", 5296)],
)
def test_the_examples_that_a_program_must_get_right(i, epsilon, delta, m):
    assert examples_to_pass(i, Rational(epsilon), Rational(delta)) == m


def test_no_program_passes_on_too_few_examples():
    programs = [PartialFunction.total(lambda x: 0)]
    assert first_to_pass(programs, [2], [(0, 0)], 9) == Pending()
    assert first_to_pass(programs, [2], [(0, 0), (1, 0)], 9) == Done(0)


def test_the_diagonal_class_holds_one_set_against_the_constant_learner():
    diagonal = DiagonalClass((RosterEntry(ZEROS, 2),))
    assert {6, 11} in diagonal
    assert {6, -1} not in diagonal
    assert diagonal.member(-1, 99) == Pending()


@pytest.mark.parametrize(
    "call",
    [
        lambda: DimensionWitness(-1, NO_DESCENT.missing),
        lambda: DimensionWitness(1, NO_DESCENT.missing, labels=1),
        lambda: good_functions(DimensionWitness(0, NO_DESCENT.missing), 3),
        lambda: learner_from_witness(NO_DESCENT)([(-1, 0)]),
        lambda: witness_from_learner(says_zero, 0),
        lambda: witness_from_learner(says_zero, 1).missing((3, 3), ((0, 1), (0, 1))),
        lambda: witness_from_learner(says_zero, 1).missing((3, 8), ((0, 1),)),
        lambda: function_that_defeats(says_zero)(-1),
        lambda: examples_to_pass(0, Rational(0), HALF),
        lambda: examples_to_pass(0, HALF, Rational(0)),
        lambda: RosterEntry(ZEROS, 0),
    ],
)
def test_nonsense_is_refused(call):
    with pytest.raises(InvalidArgument):
        call()
