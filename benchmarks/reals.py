"""Races in exact real arithmetic."""

from collections.abc import Callable, Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any

import flint
import mpmath
from flint import arb
from measure import Race

import compac
from compac.fast.numerals import read
from compac.kernel import Rational, Real

# The twelve problems of the Many Digits competition (Nijmegen), each also as Python on a
# library `m`, with the bits that it needs beyond those of the answer.
_PROBLEMS: list[tuple[str, Callable[[Any], Any], int]] = [
    ("sin(tan(cos(1)))", lambda m: m.sin(m.tan(m.cos(m.number(1)))), 0),
    ("sqrt(e/pi)", lambda m: m.sqrt(m.e() / m.pi()), 0),
    ("sin((e+1)^3)", lambda m: m.sin((m.e() + 1) ** 3), 8),
    ("exp(pi*sqrt(2011))", lambda m: m.exp(m.pi() * m.sqrt(m.number(2011))), 220),
    ("exp(exp(exp(1/2)))", lambda m: m.exp(m.exp(m.exp(m.number(1) / 2))), 16),
    (
        "atanh(1-atanh(1-atanh(1-atanh(1/pi))))",
        lambda m: m.atanh(1 - m.atanh(1 - m.atanh(1 - m.atanh(1 / m.pi())))),
        8,
    ),
    ("pi^1000", lambda m: m.pi() ** 1000, 1670),
    ("sin(6^(6^6))", lambda m: m.sin(m.number(6**6**6)), 0),
    (
        "sin(10*atan(tanh(pi*sqrt(2011)/3)))",
        lambda m: m.sin(10 * m.atan(m.tanh(m.pi() * m.sqrt(m.number(2011)) / 3))),
        8,
    ),
    (
        "(7+2^(1/5)-5*8^(1/5))^(1/3)+4^(1/5)-2^(1/5)",
        lambda m: (
            m.root(7 + m.root(m.number(2), 5) - 5 * m.root(m.number(8), 5), 3)
            + m.root(m.number(4), 5)
            - m.root(m.number(2), 5)
        ),
        8,
    ),
    (
        "tan(sqrt(2))+atanh(sin(1))",
        lambda m: m.tan(m.sqrt(m.number(2))) + m.atanh(m.sin(m.number(1))),
        8,
    ),
    ("asin(1/e^2)+asinh(e^2)", lambda m: m.asin(1 / m.e() ** 2) + m.asinh(m.e() ** 2), 8),
]
_SHARED = ["sin", "cos", "tan", "exp", "sqrt", "atan", "atanh", "tanh", "asin", "asinh", "root"]


def _ours(digits: int) -> list[str]:
    return [compac.real(text, digits).text for text, _, _ in _PROBLEMS]


def _with_flint(digits: int) -> list[str]:
    library = SimpleNamespace(
        number=arb, pi=arb.pi, e=arb.const_e, **{f: getattr(arb, f) for f in _SHARED}
    )
    found = []
    for _, problem, extra in _PROBLEMS:
        flint.ctx.prec = int(digits * 3.322) + 32 + extra
        found.append(problem(library).str(digits + 5 + extra // 3, radius=False))
    return found


def _with_mpmath(digits: int) -> list[str]:
    exactly = partial(mpmath.mpf, prec=2**17)  # so that 6^(6^6) stays whole
    functions = {f: getattr(mpmath, f) for f in _SHARED}
    library = SimpleNamespace(
        number=exactly, pi=lambda: +mpmath.pi, e=lambda: +mpmath.e, **functions
    )
    found = []
    for _, problem, extra in _PROBLEMS:
        with mpmath.workprec(int(digits * 3.322) + 32 + extra):
            found.append(mpmath.nstr(problem(library), digits + 5 + extra // 3))
    return found


def _close(digits: int, ours: list[str], theirs: list[str]) -> bool:
    return all(
        abs(read(a) - read(b)) < Rational(2, 10**digits) for a, b in zip(ours, theirs, strict=True)
    )


def many_digits() -> Iterator[Race]:
    for digits, peer, other, target in (
        (10_000, "python-flint, told the precision", _with_flint, 2),
        (10_000, f"mpmath on {mpmath.libmp.BACKEND}, told the precision", _with_mpmath, 1),
        (100_000, "python-flint, told the precision", _with_flint, None),
    ):
        work = f"Many Digits, {digits:,} digits"
        yield Race(
            work,
            peer,
            target,
            partial(_ours, digits),
            partial(other, digits),
            partial(_close, digits),
            7 if target else 3,
        )


def logistic_map(steps: int = 10_000) -> Iterator[Race]:
    def ours() -> list[str]:
        c, x = Real.of("15/4"), Real.of("1/2")
        for _ in range(steps):
            x = c * x * (1 - x)
        return [compac.real(x, 50).text]

    def doubling() -> list[str]:
        flint.ctx.prec = 64
        while True:
            c, x = arb(15) / 4, arb(1) / 2
            for _ in range(steps):
                x = c * x * (1 - x)
            if x.rel_accuracy_bits() > 180:
                return [x.str(55, radius=False)]
            flint.ctx.prec *= 2

    yield Race(
        f"Logistic map, {steps:,} steps",
        "python-flint, doubling its precision",
        2,
        ours,
        doubling,
        partial(_close, 50),
    )
