"""The points behind names on demand, and the misleading ways in which they are named.

A case is a request's params, less the fuel, with one more key. `hidden` has the `points` by id, a
`depth`, and for a sample an index that is a `fit`. A real point lies about 2^-depth from a place
that it is `near`, on the side that it is `toward` in each coordinate. If `hidden` has a `fuel`, the
answer must stand at that one too. A search that never reaches the fit fails, unless `pending` says
that this "passes" or is "undecided".
"""

from fractions import Fraction
from typing import NamedTuple

from flint import fmpq

from compac.oracle.conformance.exchange import MAX_PRECISION, CallBacks
from compac.oracle.conformance.geometry import fractions
from compac.oracle.spaces import CYLINDER
from compac.oracle.wire import TABLE, Field, Params

DEEPEST = 2000
NAMINGS = ("plain", "lingering", "high", "low", "jumping")
"""Rounded; at the place that it is near, while that will do; nearly 2^-n above; below; by turns."""

PRIMES = (101, 103, 107, 109, 113, 127, 131, 137)
"""A denominator for each axis. So no early ideal point has a hidden point on its boundary."""

_FINER = 8  # bits: a high entry is off by all but 2^-8 of what is allowed


def space_of(case: Params) -> Params:
    of = case.get("class", {})
    kind = {TABLE: "naturals", CYLINDER: "cantor"}.get(of.get("kind"), "reals")
    return dict(case.get("space", {"kind": kind, "dim": of.get("dim", 1)}))


class Hidden(NamedTuple):
    space: str
    near: list[Fraction]
    point: list[Fraction]
    naming: str
    words: str

    def _is_high(self, n: int) -> bool:
        """The length of n counts too, so that the name also jumps for a reader who doubles n."""
        return self.naming == "high" or (self.naming == "jumping" and (n + n.bit_length()) % 2 == 1)

    def _coordinate(self, axis: int, n: int) -> fmpq:
        """In FLINT's rationals, since Python's take quadratic time to reduce and to write."""
        x, near = (fmpq(*point[axis].as_integer_ratio()) for point in (self.point, self.near))
        if self.naming == "lingering" and abs(x - near) * 2**n < 1:
            return near
        if self.naming in ("plain", "lingering"):
            return fmpq((x * 2**n + fmpq(1, 2)).floor(), 2**n)
        scale, most = 2 ** (n + _FINER), 2**_FINER - 1
        top = (x * scale).ceil() + most if self._is_high(n) else (x * scale).floor() - most
        return fmpq(top, scale)

    def _bits(self, n: int) -> list[str]:
        """Right at the places up to n. A misleading name stops at its last 1, or goes wrong."""
        *right, following = [*map(str, self.point), *"0" * (n + 2)][: n + 2]
        if self._is_high(n):
            return [*right, "0" if following == "1" else "1", "1"]
        return right if self.naming == "plain" else list("".join(right).rstrip("0"))

    def entry(self, n: int) -> list[str]:
        if self.space == "cantor":
            return self._bits(n)
        if self.space == "naturals":
            return list(map(str, self.point))
        return [str(self._coordinate(axis, n)) for axis in range(len(self.point))]


def _hidden(space: str, spec: Params, depth: int) -> Hidden:
    near = fractions(spec["near"])
    point, words = near[:], list(spec["near"])
    for axis, side in enumerate(spec["toward"] if space == "reals" else []):
        if side:
            point[axis] += side * Fraction(100, PRIMES[axis] << depth)
            words[axis] += f" {'+' if side > 0 else '-'} 100/{PRIMES[axis]}·2^-{depth}"
    said = f"{''.join(words)}000..." if space == "cantor" else f"({', '.join(words)})"
    return Hidden(space, near, point, spec["naming"], f"{said}, under a {spec['naming']} name")


def hidden_points(case: Params) -> dict[str, Hidden]:
    space, hidden = space_of(case)["kind"], case["hidden"]
    return {name: _hidden(space, spec, hidden["depth"]) for name, spec in hidden["points"].items()}


def visible(case: Params) -> Params:
    return {key: value for key, value in case.items() if key != "hidden"}


def at_depth(case: Params, depth: int) -> Params:
    return case | {"hidden": case["hidden"] | {"depth": depth}}


def with_points(case: Params, points: Params) -> Params:
    return case | {"hidden": case["hidden"] | {"points": points}}


class Names(CallBacks):
    """Serves the entries of hidden points, and notes which were `read`."""

    def __init__(self, points: dict[str, Hidden]) -> None:
        self.points, self.read = points, list[tuple[str, int]]()

    def _answer(self, method: Field, params: Field) -> Params:
        method.one_of(("name.entry",))
        name = params["name"].one_of(self.points)
        precision = params["precision"].count(MAX_PRECISION)
        self.read.append((name, precision))
        return {"point": self.points[name].entry(precision)}
