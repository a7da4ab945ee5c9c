"""What an implementation says that it can do, and so what it may be asked."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from compac.oracle.conformance.hidden import hidden_points
from compac.oracle.conformance.laws import truth_of
from compac.oracle.conformance.rules import RULES, fewest
from compac.oracle.conformance.values import operands, operations
from compac.oracle.demand_methods import ON_NAMES, ON_SPACES
from compac.oracle.spaces import CYLINDER, SPACES
from compac.oracle.wire import KINDS, OPERATIONS, Field, Params

TESTED = (*RULES, *ON_NAMES, *ON_SPACES)
EXPRESSIONS = ("expr", "left", "right")
NUMERIC = ("balls", "index", "name", "ideal_points", "names", "points", "queries")
IN_A_SPACE = ("center", "radius", "a", "b")

_FLOATS = {"binary64": "<d", "binary32": "<f"}
_MARGIN = 12  # bits past a hidden point's depth that it may take to tell its side


def _numerals(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for part in (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    ):
        yield from _numerals(part)


def _leaves(expression: Any) -> list[str]:
    return (
        [expression]
        if isinstance(expression, str)
        else [n for e in operands(expression) for n in _leaves(e)]
    )


def _expressions(case: Params) -> list[Any]:
    return [case[key] for key in EXPRESSIONS if key in case and "hidden" not in case]


def _numbers(case: Params) -> Iterator[Fraction]:
    parts = [case.get(key) for key in (*IN_A_SPACE, *(["index"] if "hidden" in case else NUMERIC))]
    yield from map(Fraction, set(_numerals([*parts, *map(_leaves, _expressions(case))])))
    for hidden in hidden_points(case).values() if "hidden" in case else ():
        yield from hidden.point


def _is_float(value: Fraction, layout: str) -> bool:
    try:
        return Fraction(struct.unpack(layout, struct.pack(layout, float(value)))[0]) == value
    except OverflowError:
        return False


def _precision(method: str, case: Params) -> int | None:
    """The bits that a case calls for. None if no number of them would settle it."""
    if method in ON_NAMES:
        return case["hidden"]["depth"] + _MARGIN if truth_of(method, case).is_owed else None
    names = case.get("names", [case.get("name", [])])
    return max([case.get("bits", 0), *(len(name) - 1 for name in names)])


def _magnitudes(field: Field) -> tuple[Fraction, Fraction]:
    least, greatest = (end.fraction() for end in field.vector(2))
    if not 0 <= least <= greatest:
        raise field.error("must be a least size from 0 up, and then a greatest")
    return least, greatest


@dataclass(frozen=True)
class Capabilities:
    """The result of `hello`."""

    name: str
    methods: frozenset[str]
    operations: tuple[str, ...] = tuple(OPERATIONS)
    classes: tuple[str, ...] = KINDS
    spaces: tuple[str, ...] = SPACES
    numbers: str = "exact"
    agnostic: tuple[str, ...] = ()
    proper: bool = True
    extensional: bool = False
    both_labels: bool = False
    max_bits: int | None = None
    max_rows: int | None = None
    magnitudes: tuple[Fraction, Fraction] | None = None

    @staticmethod
    def read(result: object) -> "Capabilities":
        hello = Field(result, "result")

        def listed(key: str, known: tuple[str, ...]) -> tuple[str, ...]:
            """Names from a later version of the protocol are passed over."""
            said = [item.text() for item in hello[key].items()] if hello.has(key) else known
            return tuple(name for name in known if name in said)

        def flag(key: str, default: bool = False) -> bool:
            return hello[key].flag() if hello.has(key) else default

        if hello["protocol"].count() != 1:
            raise hello["protocol"].error("must be 1")
        by_kind = hello.has("agnostic") and type(hello["agnostic"].value) is list
        return Capabilities(
            f"{hello['name'].text()} {hello['version'].text()}".strip(),
            frozenset(method.text() for method in hello["methods"].items()) & set(TESTED),
            listed("operations", tuple(OPERATIONS)),
            listed("classes", (*KINDS, CYLINDER)),
            listed("spaces", SPACES),
            hello["numbers"].one_of(("exact", *_FLOATS)) if hello.has("numbers") else "exact",
            listed("agnostic", KINDS) if by_kind else KINDS if flag("agnostic") else (),
            flag("proper", True),
            flag("extensional"),
            flag("both_labels"),
            hello["max_bits"].count() if hello.has("max_bits") else None,
            hello["max_rows"].count() if hello.has("max_rows") else None,
            _magnitudes(hello["magnitudes"]) if hello.has("magnitudes") else None,
        )

    @property
    def floats(self) -> bool:
        return self.numbers in _FLOATS

    def kinds(self, method: str) -> tuple[str, ...]:
        """The classes or the spaces among which a method's cases are shared."""
        if method.startswith(("presentation.", "erm.", "learn.")):
            return tuple(kind for kind in self.classes if kind != CYLINDER or method in ON_NAMES)
        return self.spaces if method in ("ball.contains", *ON_SPACES) else ("",)

    def _holds(self, value: Fraction) -> bool:
        least, greatest = self.magnitudes or (0, abs(value))
        is_in_range = value == 0 or least <= abs(value) <= greatest
        return is_in_range and (not self.floats or _is_float(value, _FLOATS[self.numbers]))

    def _is_within_limits(self, method: str, case: Params) -> bool:
        if self.floats and method in ON_NAMES:  # an entry has as many bits as are asked for
            return False
        if self.both_labels and len(set(case.get("labels", (0, 1)))) < 2:
            return False
        if self.max_rows is not None and len(case.get("labels", ())) > self.max_rows:
            return False
        if self.max_bits is not None:
            bits = _precision(method, case)
            if bits is None or bits > self.max_bits:
                return False
        return not (self.floats or self.magnitudes) or all(map(self._holds, _numbers(case)))

    def covers(self, method: str, case: Params) -> bool:
        used = {case["operation"]} if "operation" in case else set[str]()
        used = used.union(*map(operations, _expressions(case)))
        kind = (case.get("class") or case.get("space") or {"kind": ""})["kind"]
        return (
            method in self.methods
            and used <= set(self.operations)
            and kind in self.kinds(method)
            and self._is_within_limits(method, case)
            and ("points" not in case or kind in self.agnostic or fewest(case, at_most=0) == 0)
        )


EVERYTHING = Capabilities("everything", frozenset(RULES), agnostic=KINDS)
