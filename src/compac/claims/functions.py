"""Functions as inputs. Each result is drawn when it is first asked for.

A run asks only finitely often, so an engine that covers every way to answer covers every function.
"""

from copy import deepcopy
from random import Random
from typing import Any

from compac.claims.domains import Domain, Draw
from compac.kernel import Rational

_FRESH = 100  # results in a random case, after which they repeat: Hypothesis has only so many draws
_UNSEEN = "a bound couldn't say what your domain draws for a function's results"


def _snapshot(value: Any) -> Any:
    """An equal value, which a later change to this one leaves as it is."""
    if isinstance(value, (int, Rational)):
        return value
    if type(value) in (list, tuple):
        return type(value)([_snapshot(item) for item in value])
    has_equality = any("__eq__" in vars(base) for base in type(value).__mro__[:-1])
    return deepcopy(value) if has_equality else value


class DrawnFunction:
    def __init__(self, draw: Draw, results: Domain[object]) -> None:
        self._draw, self._results = draw, results
        self._calls: list[tuple[tuple[object, ...], object]] = []
        self._by_hash: dict[int | None, list[int]] = {None: []}
        self._reuse: Random | None = None

    def __call__(self, *arguments: object) -> object:
        key, count = self._hash(arguments), len(self._calls)
        alike = self._by_hash.setdefault(key, [])
        # What has no hash may equal what has one, as a set does a frozenset.
        for place in range(count) if key is None else alike + self._by_hash[None]:
            if self._calls[place][0] == arguments:
                return _snapshot(self._calls[place][1])
        result = self._new_result()
        alike.append(count)
        self._calls.append((_snapshot(arguments), result))
        return _snapshot(result)

    def __deepcopy__(self, _: object) -> "DrawnFunction":
        """A copy would draw its results where no engine sees them."""
        return self

    def _new_result(self) -> object:
        if not self._draw.searching or len(self._calls) < _FRESH:
            return self._draw(self._results)
        self._reuse = self._reuse or Random(self._draw.index(2**32))
        return self._calls[self._reuse.randrange(_FRESH)][1]

    def _hash(self, arguments: tuple[object, ...]) -> int | None:
        """It only saves time. A solver can compare two unknowns, but not hash one."""
        try:
            return hash(arguments) if self._draw._is_plain else None
        except TypeError:
            return None

    def __repr__(self) -> str:
        pairs = [f"{x[0] if len(x) == 1 else x!r} ↦ {y!r}" for x, y in self._calls]
        return f"<a function with {', '.join(pairs)}>" if pairs else "<any function>"


def functions(results: Domain[object]) -> Domain[DrawnFunction]:
    found = Domain(
        lambda draw: DrawnFunction(draw, results),
        lambda scope: f"any function that respects ==, each result {results._describe(scope)}",
        False,
        results._tuning,
        _literal=True,
    )
    return found if results._literal else found.tuned(no_crosshair=_UNSEEN, no_enumeration=_UNSEEN)
