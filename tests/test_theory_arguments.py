"""The theory takes NumPy's integers at their value, and refuses what it can't do exactly."""

import numpy as np
import pytest

from compac import theory
from compac.kernel import FiniteClass, InvalidArgument, LimitExceeded, Real

CALLS = {
    "sauer": lambda n: theory.sauer_bound(n(100_000), n(4)),
    "natarajan": lambda n: theory.natarajan_bound(n(100_000), n(4), n(9)),
    "union": lambda n: theory.union_bound(n(10), "0.1", n(100)),
    "threshold": lambda n: theory.threshold_bound(2, "0.1", n(30)),
    "realizable bound": lambda n: theory.realizable_bound(n(5), "0.01", n(100_000)),
    "agnostic bound": lambda n: theory.agnostic_bound(n(5), "0.1", n(100_000)),
    "proved size": lambda n: theory.sample_size(n(30), "0.1", "0.1"),
    "realizable size": lambda n: theory.realizable_sample_size(n(3), "0.1", "0.1"),
    "agnostic size": lambda n: theory.agnostic_sample_size(n(3), "0.1", "0.1"),
    "defeat": lambda n: theory.defeat(theory.memorising_learner(), range(4), n(2)),
    "fat": lambda n: theory.fat_shattering_dimension(FiniteClass(((n(0),), (n(3),))), n(2)),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_count_is_any_integer_and_never_a_float(call):
    plain, wide = (
        x.approximate(20, 999) if isinstance(x, Real) else x for x in map(call, (int, np.int64))
    )
    assert plain == wide
    with pytest.raises(InvalidArgument, match="int"):
        call(float)


def test_narrow_labels_do_not_wrap_round():
    cls = FiniteClass(np.array([[200], [250]], dtype=np.uint8))
    assert [theory.fat_shattering_dimension(cls, gap) for gap in (50, 100)] == [1, 0]


@pytest.mark.parametrize(
    "call",
    [
        lambda: theory.union_bound(2**20, "0.001", 10**6),
        lambda: theory.threshold_bound(2, 0.001, 10_000),
        lambda: theory.defeat(theory.memorising_learner(), range(20), 10),
    ],
)
def test_what_would_take_minutes_is_refused_at_once(call):
    with pytest.raises(LimitExceeded):
        call()
