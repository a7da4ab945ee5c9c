"""What a mistake count says about the true error. Every bound is rounded up, with certainty."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from compac.fast.naming import settled
from compac.kernel import Rational, Real, tolerance
from compac.theory.bounds import (
    blumer_margin,
    dkw_margin,
    realizable_threshold_margin,
    threshold_bound,
    two_sided_bound,
    vc_margin,
)
from compac.theory.dimensions import Capacity

_VC = "the Vapnik-Chervonenkis bound"
_DKW = "the Dvoretzky-Kiefer-Wolfowitz bound"
_BLUMER = "the Blumer-Ehrenfeucht-Haussler-Warmuth bound"
_CHAIN = "the bound 2(1 - ε)^m for thresholds"

_INDEPENDENT = (
    "the rows are independent draws from one distribution, and the class was chosen without "
    "seeing them"
)
_REALIZABLE = f"{_INDEPENDENT}, and that some threshold gives every label in that distribution"


@dataclass(frozen=True)
class Guarantee:
    """With probability 1 - delta or more, the true error is at most `bound`."""

    bound: Fraction
    delta: Fraction
    name: str
    assumption: str

    @property
    def meaningful(self) -> bool:
        """Whether it promises more than a tossed coin does."""
        return 2 * self.bound < 1

    def __str__(self) -> str:
        if not self.meaningful:
            return (
                f"none that means anything. The best bound that applies, {self.name}, allows a "
                "true error of 1/2 or more: it needs more rows, or fewer mistakes."
            )
        return (
            f"the true error is at most {float(self.bound):.4g}, with probability at least "
            f"1 - {float(self.delta):g}, by {self.name}. This assumes that {self.assumption}."
        )


def _rounded_up(x: Real) -> Fraction:
    """To four significant digits, and at most 1."""
    upper, scale = min(settled(x, 64) + tolerance(64), Rational(1)), 10_000
    while upper * scale < 1000:
        scale *= 10
    return Fraction(ceil(upper * scale), scale)


def best_guarantee(capacity: Capacity, rows: int, errors: int, delta: Rational) -> Guarantee:
    """Whether the sample is realizable decides which bound is used, so each sort gets δ/2.

    The bound for thresholds gets all of δ: under its assumption every sample is realizable.
    """

    def guarantee(bound: Real, name: str, assumption: str = _INDEPENDENT) -> Guarantee:
        return Guarantee(_rounded_up(bound), delta.fraction(), name, assumption)

    seen, share = Rational(errors, rows), delta / 2
    found = [guarantee(seen + vc_margin(capacity, rows, share), _VC)]
    if capacity.tails:
        margin = dkw_margin(capacity, rows, share)
        found.append(guarantee(seen + margin, _DKW))
    if errors == 0:
        margin = blumer_margin(capacity, rows, share)
        found.append(guarantee(margin, _BLUMER))
    if errors == 0 and capacity.chain:
        margin = realizable_threshold_margin(rows, delta)
        found.append(guarantee(margin, _CHAIN, _REALIZABLE))
    return min(found, key=lambda each: each.bound)


def realizable_margins(capacity: Capacity, rows: int, delta: Rational) -> dict[str, Real]:
    """Each bound on the error of whatever fits, if some hypothesis gives every label."""
    found = {_BLUMER: blumer_margin(capacity, rows, delta), _VC: vc_margin(capacity, rows, delta)}
    if capacity.tails:
        found[_DKW] = dkw_margin(capacity, rows, delta)
    if capacity.chain:
        found[_CHAIN] = realizable_threshold_margin(rows, delta)
    return found


def _is_at_most(x: Real, limit: Rational) -> bool:
    """Certainly, at a precision that suits the limit's size."""
    bits = 64 + ceil(1 / limit).bit_length()
    return settled(x, bits) + tolerance(bits) <= limit


def enough_examples(
    capacity: Capacity, epsilon: Rational, delta: Rational, most: int
) -> tuple[int, str] | None:
    """The least size up to `most` that a bound shows to be enough, and that bound's name."""

    def bound_at(rows: int) -> str:
        if capacity.chain and (
            threshold_bound(2, epsilon, rows) <= delta  # which settles a tie
            if rows * epsilon.denominator.bit_length() < 10_000
            else _is_at_most(two_sided_bound(epsilon, rows), delta)
        ):
            return "the bound 2(1 - ε)^m - (1 - 2ε)^m for thresholds"
        margins = realizable_margins(capacity, rows, delta).items()
        return next((name for name, margin in margins if _is_at_most(margin, epsilon)), "")

    rows = bisect_left(range(most + 1), True, 1, key=lambda rows: bool(bound_at(rows)))
    return (rows, bound_at(rows)) if rows <= most else None
