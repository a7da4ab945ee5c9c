"""What an exhaustive search really covered, to be set beside what its domains say they give."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass
from math import prod
from typing import Any, TypeAlias, get_args, get_origin

from compac.claims.basic import range_in_words
from compac.claims.case import Case
from compac.claims.checkable import Checkable
from compac.claims.domains import Draw, Scope, numeral, recording_of, spans_of
from compac.claims.hints import bare, fields_of, is_record
from compac.kernel import Ball, Rational

_Choice: TypeAlias = tuple[Any, Any] | int
"""The ends of an unknown's range, or a plain value."""

_VAST = 2**1100  # past any limit that a claim could put on an input and still mean "any"
_LONGEST_TERM, _MOST_TERMS = 60, 3


@dataclass
class _Input:
    shapes: set[tuple[_Choice, ...]] = field(default_factory=set)
    terms: dict[str, bool] = field(default_factory=dict)  # and whether each is just the draws
    is_free: bool = True

    def count(self) -> int | None:
        """An upper bound on the number of its values, if they are finitely many."""
        ranges = {choice for shape in self.shapes for choice in shape if type(choice) is tuple}
        if any(type(end) is not int for ends in ranges for end in ends):
            return None
        return sum(
            prod(choice[1] - choice[0] + 1 for choice in shape if isinstance(choice, tuple))
            for shape in self.shapes
        )

    def in_words(self) -> str:
        if (count := self.count()) is not None:
            size = f"{count:,}" if count < 10**12 else f"10^{len(numeral(count))}"
            return f"at most {size} value{'s' * (count != 1)}"
        ranges = {choice for shape in self.shapes for choice in shape if isinstance(choice, tuple)}
        made = sorted(range_in_words(*ends) for ends in ranges)
        if not all(self.terms.values()):
            shown = [*self.terms][:3] + ["..."] * (len(self.terms) > 3)
            return f"drawn as {' or '.join(shown)}, from {', '.join(made)}"
        return "" if made == ["any integer"] else f"drawn from {', '.join(made)}"


def _leaves(value: Any) -> Iterator[Any]:
    if type(value) is Rational:
        yield from (getattr(value, part) for part in ("_top", "_bottom"))  # unreduced
    elif type(value) is tuple:
        yield from (leaf for item in value for leaf in _leaves(item))
    elif is_dataclass(type(value)):
        yield from (leaf for part in fields(value) for leaf in _leaves(getattr(value, part.name)))
    else:
        yield value


def _is_exactly(declared: Any, value: Any) -> bool:
    """Whether a value is of a type, and not of a part of it, as a pair is of `tuple`."""
    declared = bare(declared)
    parts, kind = get_args(declared), get_origin(declared) or declared
    if kind is tuple:
        fits = type(value) is tuple and len(value) == len(parts) and ... not in parts
        return fits and all(map(_is_exactly, parts, value))
    if kind is Ball:  # its space is its domain's to name, and is no input
        return type(value) is Ball and all(_is_exactly(part, value.center) for part in parts)
    if is_record(declared) and type(value) is kind:
        with suppress(NameError, AttributeError):  # a field's type can't be read, or it is unset
            return all(_is_exactly(hint, getattr(value, key)) for key, hint in fields_of(declared))
        return False
    from compac.engines.unknowns import is_unknown, plain_type

    return kind is (plain_type(value) if is_unknown(value) else type(value))


class Reach:
    """Gathered case by case. One that is not `wanted` gathers nothing."""

    def __init__(self, claim: Checkable, wanted: bool) -> None:
        self._claim, self._wanted = claim, wanted
        self._inputs = {name: _Input() for name in claim.domains}
        self._described = claim.described
        self._assumed: dict[str, None] = {}
        self._silent, self._as_declared = 0, True
        self._ends: dict[tuple[int, int], bool] = {}  # whether each open end was seen to be vast

    def add_case(self, draw: Draw, case: Case, choices: Sequence[_Choice] | None = None) -> None:
        if not self._wanted:
            return
        if case.assumption:
            self._assumed[case.assumption] = None
        self._silent += case.status == "dull" and not case.checked
        if self._described and case.inputs:
            choices = recording_of(draw).choices if choices is None else choices
            for name, span in zip(self._inputs, spans_of(draw), strict=True):
                self._inputs[name].shapes.add(tuple(choices[span]))

    def add_path(self, draw: Draw, choices: list[_Choice], case: Case) -> None:
        """A case whose inputs hold unknowns. Their solver must still be on that path."""
        from compac.engines.unknowns import is_unknown, may_exceed

        if not self._wanted:
            return
        plain: list[_Choice] = [
            (*("an earlier draw" if is_unknown(end) else end for end in choice),)  # type: ignore[misc]
            if isinstance(choice, tuple)
            else choice
            for choice in choices
        ]
        self.add_case(draw, case, plain)
        drawn: tuple[Any, ...] = recording_of(draw).choices
        for (name, value), span in zip(case.inputs.items(), spans_of(draw), strict=False):
            if self._claim.is_unlimited:
                self._as_declared &= _is_exactly(self._claim.types[name], value)
            if name not in self._described:
                continue
            seen, leaves = self._inputs[name], list(_leaves(value))
            raw = [unknown.var.get_id() for unknown in drawn[span]]
            used = [leaf.var.get_id() if is_unknown(leaf) else None for leaf in leaves]
            below = 1 if type(value) is Rational else None  # a denominator is positive
            is_open = all(ends in ((None, None), (below, None)) for ends in plain[span][1:])
            seen.is_free &= used == raw and is_open and plain[span][:1] == [(None, None)]
            numbers = all(is_unknown(leaf) or type(leaf) is int for leaf in leaves)
            if numbers and 0 < len(leaves) <= _MOST_TERMS:
                terms = [str(leaf.var) if is_unknown(leaf) else numeral(leaf) for leaf in leaves]
                text = "/".join(terms) if below else ", ".join(terms)
                text = " ".join(text.split())[:_LONGEST_TERM]
                seen.terms[text if below or len(terms) == 1 else f"({text})"] = used == raw
        if self._claim.is_unlimited:
            asserts = bool(case.checked) and case.status in ("telling", "dull")
            for place, (unknown, ends) in enumerate(zip(drawn, plain, strict=True)):
                for sign, end in zip(
                    (-1, 1), ends if isinstance(ends, tuple) else (), strict=False
                ):
                    if end is None and not self._ends.get((place, sign)):
                        vast = asserts and may_exceed(unknown, sign * _VAST)
                        self._ends[place, sign] = vast

    @property
    def is_unbounded(self) -> bool:
        """Whether every value of each input's type was drawn, and asserted about at any size."""
        borne_out = all(self._inputs[name].is_free for name in self._claim.said_to_be_whole)
        is_vast = bool(self._ends) and all(self._ends.values())
        return borne_out and is_vast and self._as_declared and not self._silent

    def bound(self, scope: Scope) -> str:
        notes = {name: self._inputs[name].in_words() for name in self._described}
        limits = ["no bound" if self.is_unbounded else self._claim.limits(scope, notes)]
        limits += [f"assuming {condition}" for condition in sorted(self._assumed)]
        if self._silent:
            limits.append("but for cases on which it asserts nothing")
        return "; ".join(limits)
