"""Domains of metrics and of maps."""

from dataclasses import replace

from compac.claims.domains import Draw, domain
from compac.kernel import REALS, Rational, tolerance
from compac.strategies.reference.piecewise_linear import PiecewiseLinear
from compac.theory.analysis import Metric


@domain("the line, with distances that are exact, or off by 9/10 of the tolerance either way")
def line_metrics(draw: Draw) -> Metric[Rational]:
    """The line with an exact or an approximate program, for the plain runs of a proof."""
    error = Rational(draw.choice((0, 9, -9)), 10)
    space = replace(
        REALS, distance=lambda a, b, n: abs(a - b) + error * tolerance(n), exact=error == 0
    )
    return Metric(space, lambda a, b: abs(a - b))


@domain("x ↦ x + |x|, x ↦ 1 or x ↦ 1/3 - x/2")
def piecewise_linear_maps(draw: Draw) -> PiecewiseLinear:
    """Maps x ↦ ax + b|x - c| + d. A search takes each of a to d among the halves from -2 to 2."""
    if draw.searching:
        return PiecewiseLinear(*(Rational(draw.integer(-4, 4), 2) for _ in range(4)))
    steep = PiecewiseLinear(slope=Rational(1), bend=Rational(1))
    constant = PiecewiseLinear(offset=Rational(1))
    gentle = PiecewiseLinear(slope=Rational(-1, 2), offset=Rational(1, 3))
    return draw.choice((steep, constant, gentle))
