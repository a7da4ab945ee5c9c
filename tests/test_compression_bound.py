"""The compression bound, at sizes past those that its claims can enumerate."""

from fractions import Fraction
from math import comb

import pytest

from compac.theory import compression_bound


@pytest.mark.parametrize(("size", "m"), [(300, 1_000), (999, 1_000), (1_001, 1_000)])
def test_it_is_the_sum_in_its_statement(size, m):
    terms = (comb(m, j) * Fraction(2, 3) ** (m - j) for j in range(min(size, m) + 1))
    assert compression_bound(size, Fraction(1, 3), m).fraction() == sum(terms)
