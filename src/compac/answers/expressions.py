"""Reads ordinary notation into a `Real`. Nothing in the text is ever executed."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from compac.answers.limits import MAX_POWER
from compac.fast.reals import extension
from compac.kernel import CompacError, InvalidArgument, LimitExceeded, Rational, Real
from compac.kernel.analysis.real import bottom_up

MAX_LENGTH = 20_000
MAX_DEPTH = 100

_EXACT_BITS = 50_000  # an exponent is worked out exactly, as far as this size

_TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[A-Za-z_]\w*|\*\*|\S")
_SPELLINGS = {"**": "^", "−": "-", "×": "*", "·": "*", "÷": "/", "π": "pi", "ln": "log"}


def _asin(x: Real) -> Real:
    return 2 * (x / (1 + (1 - x * x).sqrt())).atan()  # this form also holds at ±1


_FUNCTIONS: dict[str, Callable[..., Real]] = {
    "abs": abs,
    "sqrt": Real.sqrt,
    "cbrt": lambda x: x.root(3),
    "exp": Real.exp,
    "log": Real.log,
    "sin": Real.sin,
    "cos": Real.cos,
    "tan": lambda x: x.sin() / x.cos(),
    "asin": _asin,
    "acos": lambda x: Real.pi() / 2 - _asin(x),
    "atan": Real.atan,
    "sinh": partial(extension, "sinh"),
    "cosh": partial(extension, "cosh"),
    "tanh": partial(extension, "tanh"),
    "asinh": partial(extension, "asinh"),
    "acosh": lambda x: (x + (x - 1).sqrt() * (x + 1).sqrt()).log(),
    "atanh": lambda x: ((1 + x) / (1 - x)).log() / 2,
    "min": Real.min,
    "max": Real.max,
}
_SPELLINGS |= {f"arc{name[1:]}": name for name in _FUNCTIONS if name[0] == "a" and name != "abs"}

_OTHER_NOTATION = {
    "!": "there is no factorial: write the product out, as 1*2*3*4",
    "√": "write a square root as sqrt(2)",
    "∛": "write a cube root as cbrt(2)",
    "°": "angles are in radians: write 30° as 30*pi/180",
    "%": "write 5% as 5/100. There is no remainder",
    "=": "write the expression alone, with no =",
    "|": "write an absolute value as abs(-2)",
    ",": "this comma is out of place: the decimal mark is a point, and thousands have no mark",
    **dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "write a power with ^, as in 3^2"),
    **dict.fromkeys("[]{}", "only round brackets are read"),
}
"""What to say of a symbol, wherever it stops the parser."""

_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_ON_RATIONALS: dict[str, Callable[..., Rational]] = {"abs": abs, "min": min, "max": max}


def pointing(text: str, place: int, problem: str) -> str:
    """A message with the text under it, and a caret at the place."""
    start = max(place - 60, 0)
    excerpt = re.sub(r"\s", " ", text[start : place + 30])
    return f"{problem}, at character {place + 1}:\n  {excerpt}\n  {' ' * (place - start)}^"


@dataclass(frozen=True)
class _Term:
    real: Real
    exact: Rational | None = None
    irrational: bool = False

    def __neg__(self) -> "_Term":
        return _Term(-self.real, None if self.exact is None else -self.exact, self.irrational)


def _size(value: Rational) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def _by_logarithms(base: Real, exponent: Rational) -> Real:
    """A rational power whose terms are too large for a root and for repeated squaring."""
    power = partial(extension, "unsigned pow")
    size = Real.of(abs(exponent))
    if exponent.denominator % 2 == 0:
        value = power(base, size)
    elif exponent.numerator % 2 == 0:
        value = power(abs(base), size)
    else:
        value = power(base.max(0), size) - power((-base).max(0), size)
    return value if exponent > 0 else 1 / value


class Parser:
    """`steps` holds each operation's result and its place, inner ones first.

    If there may be `several` expressions, they have commas between them, and `real` is the first.
    """

    def __init__(self, text: str, *, several: bool = False) -> None:
        if len(text) > MAX_LENGTH:
            raise LimitExceeded(f"an expression may have at most {MAX_LENGTH:,} characters")
        self.text, self.depth = text, 0
        self.steps: list[tuple[Real, int]] = []
        found = [
            (_SPELLINGS.get(m[0].lower(), m[0].lower()), m.start()) for m in _TOKEN.finditer(text)
        ]
        self.words = {place: word for word, place in found}
        self.tokens = [("", len(text)), *found[::-1]]
        self.constants = {
            "pi": _Term(Real.pi(), irrational=True),
            "e": _Term(Real.of(1).exp(), irrational=True),
        }
        self.terms = [self.sum()]
        while several and self.takes(","):
            self.terms.append(self.sum())
        self.real = self.terms[0].real
        if self.tokens[-1][0]:
            raise self.error(
                "this ) closes nothing"
                if self.tokens[-1][0] == ")"
                else "an operator such as * is missing"
            )

    def error(
        self, problem: str, place: int | None = None, kind: type[CompacError] = InvalidArgument
    ) -> CompacError:
        if place is None:
            word, place = self.tokens[-1]
            problem = _OTHER_NOTATION.get(word, problem)
        return kind(pointing(self.text, place, problem))

    def operations_of(self, nodes: list[Real]) -> list[tuple[str, int]]:
        """The word and the place of each operation that made one of these parts of `real`."""
        places = {id(step): place for step, place in reversed(self.steps)}
        wanted, found, is_inside = set(map(id, nodes)), [], False
        for node, _ in bottom_up(self.real, 0):
            is_inside |= id(node) in wanted
            if is_inside and id(node) in places:
                found.append(places[id(node)])
                is_inside = False
        return [(self.words[place], place) for place in sorted(found)]

    def takes(self, *wanted: str) -> tuple[str, int] | None:
        return self.tokens.pop() if self.tokens[-1][0] in wanted else None

    def expect(self, token: str) -> None:
        if not self.takes(token):
            raise self.error(f"expected {token}")

    def made(self, real: Real, place: int, exact: Rational | None = None) -> _Term:
        self.steps.append((real, place))
        return _Term(real, exact if exact is not None and _size(exact) <= _EXACT_BITS else None)

    def combined(self, left: _Term, token: tuple[str, int], right: _Term) -> _Term:
        (symbol, place), exact = token, None
        if left.exact is not None and right.exact is not None and (symbol != "/" or right.exact):
            exact = _ARITHMETIC[symbol](left.exact, right.exact)
        return self.made(_ARITHMETIC[symbol](left.real, right.real), place, exact)

    def sum(self) -> _Term:
        left = self.product()
        while token := self.takes("+", "-"):
            left = self.combined(left, token, self.product())
        return left

    def product(self) -> _Term:
        left = self.tower()
        while token := self.takes("*", "/"):
            left = self.combined(left, token, self.tower())
        return left

    def tower(self) -> _Term:
        """-2^2 is -4, and 2^3^2 is 2^9. Only brackets recurse, so only they have a limit."""
        waiting: list[tuple[bool, _Term, int]] = []
        while True:
            negative = False
            while sign := self.takes("+", "-"):
                negative ^= sign[0] == "-"
            term = self.atom()
            if not (caret := self.takes("^")):
                break
            waiting.append((negative, term, caret[1]))
        for earlier, base, place in reversed(waiting):
            term, negative = self.power(base, -term if negative else term, place), earlier
        return -term if negative else term

    def bracketed(self, count: int, function: str = "") -> list[_Term]:
        """That many expressions in one pair of brackets, with commas between them."""
        if self.depth == MAX_DEPTH:
            raise self.error(f"brackets may be nested {MAX_DEPTH} deep", kind=LimitExceeded)
        self.depth += 1
        terms = []
        for before in "(,"[:count]:
            self.expect(before)
            terms.append(self.sum())
        if function and (comma := self.takes(",")):
            problem = f"{function} takes {'one argument' if count == 1 else 'two arguments'}"
            advice = ", and is natural: write log(8)/log(2) for the logarithm of 8 to base 2"
            raise self.error(problem + advice * (function == "log"), comma[1])
        self.expect(")")
        self.depth -= 1
        return terms

    def power(self, base: _Term, exponent: _Term, place: int) -> _Term:
        if base is self.constants["e"]:
            return self.made(exponent.real.exp(), place)
        if exponent.exact is None:
            kind: Literal["pow", "unsigned pow"] = "unsigned pow" if exponent.irrational else "pow"
            return self.made(extension(kind, base.real, exponent.real), place)
        top, bottom = exponent.exact.numerator, exponent.exact.denominator
        if abs(top) > MAX_POWER or bottom > 10**9:
            return self.made(_by_logarithms(base.real, exponent.exact), place)
        exact = None
        if base.exact and bottom == 1 and abs(top) * (_size(base.exact) - 1) <= _EXACT_BITS:
            exact = base.exact**top
        return self.made(
            (base.real if bottom == 1 else base.real.root(bottom)) ** top, place, exact
        )

    def atom(self) -> _Term:
        word, place = self.tokens[-1]
        if word == "(":
            return self.bracketed(1)[0]
        if self.takes(*self.constants):
            return self.constants[word]
        if self.takes(*_FUNCTIONS):
            terms = self.bracketed(2 if word in ("min", "max") else 1, word)
            known = [term.exact for term in terms if term.exact is not None]
            plain = word in _ON_RATIONALS and len(known) == len(terms)
            return self.made(
                _FUNCTIONS[word](*(term.real for term in terms)),
                place,
                _ON_RATIONALS[word](*known) if plain else None,
            )
        if re.match(r"\.?[0-9]", word):
            try:
                value = Rational(re.sub(r"\.(?![0-9])", "", "0" + word))
            except CompacError as error:
                raise self.error(str(error), kind=type(error)) from None
            self.tokens.pop()
            return _Term(Real.of(value), value if _size(value) <= _EXACT_BITS else None)
        if word[:1].isalpha():
            from compac.support.suggest import nearest

            hint = nearest(word, [*_FUNCTIONS, *self.constants])
            if base := re.fullmatch(r"log_?(\d{1,9})", word):
                hint = f"log is natural, so write log(x)/log({base[1]})."
            elif inner := re.match(r"(?:\w+\.)+([A-Za-z]\w{0,39})", self.text[place:]):
                hint = f"Names have no module in front, so write {inner[1]} alone."
            raise InvalidArgument(
                pointing(self.text, place, f"{word[:40]!r} is not a known name")
                + (hint and f"\n  {hint.strip()}")
            )
        raise self.error("expected a number, a name or (")
