"""A Hypothesis strategy as a domain. Hypothesis is loaded only if an author has used one."""

import inspect
import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from random import Random
from typing import Any

from compac.claims.basic import lists
from compac.claims.case import running_case, set_aside
from compac.claims.domains import Domain, Draw, Tuning
from compac.claims.scalars import FLOATS

_OPAQUE = "only Hypothesis can draw from a Hypothesis strategy"
_EXTRA_ITEMS = 20  # in a string, past the fewest that it may have


def is_strategy(value: object) -> bool:
    return any(kind.__name__ == "SearchStrategy" for kind in type(value).__mro__)


class _Backend:
    """Hypothesis makes every value from these five kinds of choice. Here they are our draws."""

    source: Draw

    def draw_integer(self, min_value: Any = None, max_value: Any = None, **_: Any) -> int:
        return self.source.integer(min_value, max_value)

    def draw_boolean(self, p: float = 0.5, **_: Any) -> bool:
        return p >= 1 or (p > 0 and self.source.index(16) >= min(max(16 - 16 * p, 1), 15))

    def draw_float(
        self, *, min_value: float, max_value: float, allow_nan: bool, **rest: Any
    ) -> float:
        value, least = self.source(FLOATS), rest["smallest_nonzero_magnitude"]
        if math.isnan(value) and allow_nan:
            return value
        if not min_value <= value <= max_value and math.isfinite(max_value - min_value):
            share = (self.source.index(120) + self.source.index(2**30) / 2**30) / 120
            share = self.source.choice(
                (share, share, share, share, 0, 1)
            )  # bounds fail at the ends
            value = min_value * (1 - share) + max_value * share
        if math.isnan(value) or 0 < abs(value) < least:
            value = 0.0
        return min_value if value <= min_value else max_value if value >= max_value else value

    def draw_string(self, intervals: Any, *, min_size: int, max_size: int, **_: Any) -> str:
        places = self._some(len(intervals), min_size, max_size)
        return "".join(map(intervals.char_in_shrink_order, places))

    def draw_bytes(self, min_size: int, max_size: int, **_: Any) -> bytes:
        return bytes(self._some(256, min_size, max_size))

    def _some(self, count: int, least: int, most: int) -> list[int]:
        """Numbers below `count`, and often small ones."""
        places = Domain(lambda draw: draw.index(min(draw.choice((4, 128, count)), count)), str)
        most = min(most, least + _EXTRA_ITEMS) if count else 0
        return self.source(lists(places, min_size=least, max_size=most))


@cache
def _machinery() -> tuple[type, dict[str, Any]]:
    """A backend, and the options of a `BuildContext`, for whichever version is installed."""
    from hypothesis.control import BuildContext
    from hypothesis.internal.conjecture.providers import PrimitiveProvider

    needs_test = "wrapped_test" in inspect.signature(BuildContext).parameters
    provider = type("Provider", (_Backend, PrimitiveProvider), {"lifetime": "test_case"})
    return provider, {"wrapped_test": from_hypothesis} if needs_test else {}


@contextmanager
def _test_case(draw: Draw) -> Iterator[Any]:
    """Hypothesis's own state for a whole case, which `shared`, `data` and `functions` need."""
    from hypothesis.control import BuildContext
    from hypothesis.errors import StopTest, UnsatisfiedAssumption
    from hypothesis.internal.conjecture.data import ConjectureData

    provider, options = _machinery()
    data: Any = ConjectureData(random=Random(0), provider=provider)
    data.provider.source = draw
    try:
        with BuildContext(data, **options):
            yield data
    except UnsatisfiedAssumption:
        set_aside()
    except StopTest as stop:
        if stop.testcounter != data.testcounter:  # it is from the random search, which is outside
            raise
        set_aside()


def from_hypothesis(strategy: Any) -> Domain[Any]:
    """Its choices are our draws, so that a case is recorded and shrinks."""
    return Domain(
        lambda draw: running_case("a strategy").entered(_test_case(draw)).draw(strategy),
        lambda _: repr(strategy),
        False,
        Tuning(None, _OPAQUE, _OPAQUE),
    )
