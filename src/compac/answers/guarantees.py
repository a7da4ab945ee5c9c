"""What a mistake count says about the true error. Every bound is rounded up, with certainty."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from compac.kernel import Pending, Rational, Real, Undecided, tolerance
from compac.theory.bounds import (
    blumer_margin,
    deviation_margin,
    dkw_margin,
    fit_margin,
    is_enough,
    realizable_threshold_margin,
    sample_size,
    threshold_bound,
    two_sided_bound,
)
from compac.theory.dimensions import Capacity

BASES = {
    "proved": "proved here, for rules with rational numbers, given two facts of measure theory",
    "cited": "cited, with no proof here",
    "tested": "our own derivation, which is tested but has no proof here",
}
"""What a bound may rest on, and the words for it."""

_FUEL = 2**16


class Bound(NamedTuple):
    """A bound's name, and its key in `BASES`."""

    name: str
    basis: str


_DKW = Bound("the Dvoretzky-Kiefer-Wolfowitz bound", "cited")
_BLUMER = Bound("the Blumer-Ehrenfeucht-Haussler-Warmuth bound", "cited")
_CHAIN = Bound("the bound 2(1 - ε)^m for thresholds", "tested")
_EXACT_CHAIN = Bound("the bound 2(1 - ε)^m - (1 - 2ε)^m for thresholds", "tested")


def _for_fits(dimension: int) -> Bound:
    return Bound(f"the bound Φ(2m, {dimension})/(1 + ε)^m", "proved")


def _for_deviations(dimension: int) -> Bound:
    return Bound(f"the bound 2Φ(2m, {dimension})/(1 + g²)^m", "proved")


_INDEPENDENT = (
    "the rows are independent draws from one distribution, and the class was chosen without "
    "seeing them"
)
_REALIZABLE = f"{_INDEPENDENT}, and that some threshold gives every label in that distribution"


@dataclass(frozen=True)
class Guarantee:
    """With probability 1 - delta or more, the true error is at most `bound`.

    `basis` says whether the bound that is named is "proved" here, "cited", or only "tested".
    """

    bound: Fraction
    delta: Fraction
    name: str
    assumption: str
    basis: str = "cited"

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
            f"1 - {float(self.delta):g}, by {self.name}. This assumes that {self.assumption}. "
            f"The bound is {BASES[self.basis]}."
        )


def _above(x: Real, bits: int) -> Rational:
    """A rational just above it, from the core, so that no fast path has a part in a bound."""
    near = x.approximate(bits, _FUEL)
    if isinstance(near, Pending):
        raise Undecided(f"a bound on the true error is not settled within {_FUEL:,} bits")
    return near.value + tolerance(bits)


def _rounded_up(x: Real) -> Fraction:
    """To four significant digits, and at most 1."""
    upper, scale = min(_above(x, 64), Rational(1)), 10_000
    while upper * scale < 1000:
        scale *= 10
    return Fraction(ceil(upper * scale), scale)


def _error_of_a_fit(dimension: int, rows: int, delta: Rational) -> Fraction:
    """The margin proposes the digits, and the function that the proofs are about confirms them."""
    bound = _rounded_up(fit_margin(dimension, rows, delta))
    return bound if bound < 1 and is_enough(dimension, bound, delta, rows) else Fraction(1)


def _error_near(seen: Rational, dimension: int, rows: int, delta: Rational) -> Fraction:
    """The same, for a hypothesis with that share of mistakes. Each side of the gap has δ/2."""
    bound = _rounded_up(seen + deviation_margin(dimension, rows, delta))
    gap = Rational(bound) - seen
    holds = 0 < 2 * gap < 1 and is_enough(dimension, gap * gap, delta / 2, rows)
    return bound if holds else Fraction(1)


def best_guarantee(
    capacity: Capacity, dimension: int, rows: int, errors: int, delta: Rational
) -> Guarantee:
    """The least bound for a class of at most that VC dimension. A proved one wins a tie.

    Whether the sample is realizable decides which bound is used, so each sort gets δ/2. The bound
    for thresholds gets all of δ: under its assumption every sample is realizable.
    """
    chance = min(delta, Rational(f"{float(delta):g}"))  # so that it holds of δ as printed too
    seen, share = Rational(errors, rows), chance / 2
    found = {_for_fits(dimension): _error_of_a_fit(dimension, rows, share)} if errors == 0 else {}
    found[_for_deviations(dimension)] = _error_near(seen, dimension, rows, share)
    if capacity.tails:
        found[_DKW] = _rounded_up(seen + dkw_margin(capacity, rows, share))
    if errors == 0:
        found[_BLUMER] = _rounded_up(blumer_margin(capacity, rows, share))
    if errors == 0 and capacity.chain:
        found[_CHAIN] = _rounded_up(realizable_threshold_margin(rows, chance))
    best = min(found, key=found.__getitem__)
    assumption = _REALIZABLE if best == _CHAIN else _INDEPENDENT
    return Guarantee(found[best], delta.fraction(), best.name, assumption, best.basis)


def _unproved_margins(capacity: Capacity, rows: int, delta: Rational) -> dict[Bound, Real]:
    found = {_BLUMER: blumer_margin(capacity, rows, delta)}
    if capacity.tails:
        found[_DKW] = dkw_margin(capacity, rows, delta)
    if capacity.chain:
        found[_CHAIN] = realizable_threshold_margin(rows, delta)
    return found


def realizable_margins(
    capacity: Capacity, dimension: int, rows: int, delta: Rational
) -> dict[Bound, Real]:
    """Each bound on the error of whatever fits, if some hypothesis gives every label."""
    proved = {_for_fits(dimension): fit_margin(dimension, rows, delta)}
    return proved | _unproved_margins(capacity, rows, delta)


def _is_at_most(x: Real, limit: Rational) -> bool:
    """Certainly, at a precision that suits the limit's size."""
    return _above(x, 64 + ceil(1 / limit).bit_length()) <= limit


def enough_examples(
    capacity: Capacity, dimension: int, epsilon: Rational, delta: Rational, most: int
) -> tuple[int, Bound] | None:
    """The least size up to `most` that a bound shows to be enough. A proved one wins a tie."""

    def unproved_at(rows: int) -> Bound | None:
        if capacity.chain and (
            threshold_bound(2, epsilon, rows) <= delta  # which settles a tie
            if rows * epsilon.denominator.bit_length() < 10_000
            else _is_at_most(two_sided_bound(epsilon, rows), delta)
        ):
            return _EXACT_CHAIN
        margins = _unproved_margins(capacity, rows, delta).items()
        return next((bound for bound, margin in margins if _is_at_most(margin, epsilon)), None)

    is_in_reach = is_enough(dimension, epsilon, delta, most)
    proved = sample_size(dimension, epsilon, delta) if is_in_reach else most + 1
    if proved > 1 and (best := unproved_at(proved - 1)):
        rows = bisect_left(range(proved - 1), True, 1, key=lambda rows: bool(unproved_at(rows)))
        return rows, unproved_at(rows) or best
    return (proved, _for_fits(dimension)) if is_in_reach else None
