import pytest

from compac.kernel import Done, InvalidArgument, Name, Pending, Rational
from compac.theory.standard_learners import classical_cutoff, shrinking_learner, step_learner


def name(text):
    return Name.constant(Rational(text))


def test_the_step_learner_stops_at_the_first_rational_in_the_gap_whatever_the_fuel():
    sample = [(name("51/100"), 0), (name("7/10"), 1)]
    assert step_learner(sample, 10) == step_learner(sample, 10**12) == Done(Rational(2, 3))
    assert step_learner(sample, 9) == Pending()


def test_the_classical_cutoff_is_the_greatest_zero_or_below_every_feature():
    assert classical_cutoff([(Rational(1), 0), (Rational(3), 1), (Rational(2), 0)]) == 2
    assert classical_cutoff([(Rational(-5), 1)]) < -5


def test_the_shrinking_learner_is_pending_on_a_contradiction():
    assert shrinking_learner([(0, 0), (0, 1)], 3, 200) == Pending()


@pytest.mark.parametrize(("sample", "fuel"), [([(name("1/3"), -1)], 9), ([], -1)])
def test_the_step_learner_refuses_nonsense(sample, fuel):
    with pytest.raises(InvalidArgument):
        step_learner(sample, fuel)
