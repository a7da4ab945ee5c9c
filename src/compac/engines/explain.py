"""Writes a case out for a person: what went wrong, and code to paste."""

import dataclasses
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from decimal import MAX_EMAX, MIN_EMIN, Context
from fractions import Fraction
from pathlib import Path
from types import FunctionType
from typing import Any

from compac import kernel, strategies
from compac.claims.case import Case, ClaimFailure
from compac.claims.checkable import Checkable
from compac.claims.domains import Recording
from compac.claims.source import function_text
from compac.support.reprs import readable

_LONGEST_VALUE = 600
_LONGEST_LITERAL = 4_000
_LONG_NUMERAL = re.compile(r"[0-9]{100,}")
_UNORDERED = re.compile(r"TypeError: '[<>]=?' not supported between .*'(_Written)?Real'")
_DIGITS = Context(prec=4, Emax=MAX_EMAX, Emin=MIN_EMIN)  # for a reader: they decide nothing


def rounded(q: kernel.Rational) -> str:
    near = _DIGITS.divide(q.numerator, q.denominator).normalize(_DIGITS)
    return f"{near:{'f' if -5 < near.adjusted() < 4 else 'e'}}"


def _repr(value: object) -> str:
    """Also of what holds an integer that is too long for Python to write."""
    try:
        return repr(value)
    except ValueError:
        name = type(value).__name__
    if isinstance(value, int):
        from compac.fast import numerals

        return numerals.write(kernel.Rational(value))
    if isinstance(value, Fraction):
        return f"{name}({_repr(value.numerator)}, {_repr(value.denominator)})"
    if dataclasses.is_dataclass(value):
        fields = [field.name for field in dataclasses.fields(value) if field.repr]
        return f"{name}({', '.join(f'{k}={_repr(getattr(value, k))}' for k in fields)})"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{_repr(k)}: {_repr(v)}' for k, v in value.items())}}}"
    if isinstance(value, (list, tuple, set, frozenset)):
        ends = "[]" if isinstance(value, list) else "()" if isinstance(value, tuple) else "{}"
        return ends[0] + ", ".join(map(_repr, value)) + ends[1]
    return f"<a {name}>"


def shown(value: object) -> str:
    """A repr on one line, of a fair length, and the same in every run."""
    try:
        is_lambda = isinstance(value, FunctionType) and value.__name__ == "<lambda>"
        text = function_text(value) if is_lambda else readable(" ".join(_repr(value).split()))
    except Exception:
        text = f"<a {type(value).__name__}>"
    if len(text) > _LONGEST_VALUE:
        text = _LONG_NUMERAL.sub(
            lambda n: f"{n[0][:20]}...{n[0][-20:]} ({len(n[0]):,} digits)", text
        )
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + " ..."


def place_of(error: BaseException) -> str:
    """The last line of a user's own code that an error passed through, or else its last line."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = tuple(str(Path(f).parent.parent) for f in (kernel.__file__, traceback.__file__))
    theirs = [f for f in frames if not f.filename.startswith((*ours, "<frozen ", "<string>"))]
    theirs = [f for f in theirs if Path(f.filename).parent.name != "_pytest"]
    return "".join(f"{frame.filename}:{frame.lineno}" for frame in (theirs or frames)[-1:])


def what_happened(case: Case) -> list[str]:
    """The assertion that failed with the values in it, or the exception."""
    error = case.error
    if error is None and case.misstep is not None:
        return [readable(case.misstep.words)]
    if error is None:
        return [
            "it did not fail when it was run again, so it keeps state from one case to the next"
        ]
    if not isinstance(error, ClaimFailure):
        said = readable(f"{type(error).__name__}: {error}").removesuffix(": ")
        advice = ": compare reals with at_most or less_than, or take x.max(y) or x.min(y)"
        return [f"{said}{advice * bool(_UNORDERED.match(said))} ({place_of(error)})"]
    lines = [f"fails: {error.text}"]
    if error.message is not None:
        lines.append(readable(f"because {error.message()}"))
    for last in case.compared[-1:]:
        if last.text in error.text and last.left >= last.right and last.tolerance is None:
            over = rounded(last.left - last.right)
            lines.append(
                f"where the left side, {rounded(last.left)}, is about {over} over the right"
            )
    lines += dict.fromkeys(f"where {side} = {shown(value)}" for side, value in error.sides)
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    known = {*case.inputs, *frame.f_code.co_freevars}
    for name in dict.fromkeys(re.findall(r"(?<![.\w])[^\W\d]\w*", error.text)):
        value = frame.f_locals.get(name)
        if name in frame.f_locals and name not in known and not callable(value):
            lines.append(f"where {name} = {shown(value)}")
    return lines


def in_words(case: Case) -> str:
    inputs = [f"{name} = {shown(value)}" for name, value in case.inputs.items()]
    return "\n".join(inputs + what_happened(case))


def _classes(value: object) -> Iterator[type]:
    yield type(value)
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    if isinstance(value, Mapping):
        value = list(value.items())
    if isinstance(value, (list, tuple, set, frozenset)):
        for item in value:
            yield from _classes(item)


def _literal_inputs(claim: Checkable, case: Case) -> tuple[list[str], str] | None:
    """Imports and arguments that spell the inputs out, if they really do give the same failure."""
    try:
        arguments = "".join(f"\n    {name}={value!r}," for name, value in case.inputs.items())
    except ValueError:  # an integer that is too long for Python to write, or to read
        return None
    if len(arguments) > _LONGEST_LITERAL:
        return None
    used = {
        k for k in _classes(case.inputs) if k.__module__ != "builtins" and k.__name__ in arguments
    }
    homes: dict[str, list[str]] = {}
    for kind in used:
        public = [m for m in (kernel, strategies) if getattr(m, kind.__name__, None) is kind]
        homes.setdefault((public or [sys.modules[kind.__module__]])[0].__name__, []).append(
            kind.__name__
        )
    try:
        inputs: dict[str, Any] = eval(f"dict({arguments})", {k.__name__: k for k in used})
    except Exception:
        return None
    again = claim.run(inputs)
    if (again.status, again.misstep is None) != (case.status, case.misstep is None):
        return None
    imports = [f"from {home} import {', '.join(sorted(names))}" for home, names in homes.items()]
    return sorted(imports), arguments + "\n"


def as_code(claim: Checkable, case: Case, recording: Recording | None, finder: str) -> str:
    """A program that fails in the same way. `finder` is an expression for the claim."""
    literal = _literal_inputs(claim, case)
    notes = what_happened(case) if literal else in_words(case).splitlines()
    imports, arguments = literal or ([], repr(str(recording)))
    comments = [f"# {line}" for note in notes for line in note.splitlines()]
    if not literal and recording is None:  # a pin or the solver's values, with a function in them
        return "\n".join(comments)
    imports = ["from compac import find_claim"] * finder.startswith("find_claim(") + imports
    return "\n".join([*imports, "", f"{finder}.replay({arguments})", *comments]).lstrip()
