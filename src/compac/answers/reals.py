"""A real number, to any number of digits."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from compac.answers.expressions import Parser, pointing
from compac.fast import numerals
from compac.fast.certifying import Budget
from compac.fast.checked_reals import confirmed_to
from compac.fast.reals import approximate, evaluate
from compac.kernel import InvalidArgument, LimitExceeded, Rational, Real, Undefined
from compac.kernel.errors import natural

MAX_DIGITS = 1_900_000

_GUARD = 32  # bits, so that the last digit is nearly always the correctly rounded one


@dataclass(frozen=True, repr=False)
class Digits:
    """A decimal that is strictly within 10^-digits of a real. `str()` gives its text.

    `assumes` has a sentence for each argument that the fuel didn't tell from the end of its domain.
    If one of them is false, the real may have no value. It is `certified` if proved functions of
    the core have shown that the real has a value, and that the decimal is that close to it.
    """

    text: str
    digits: int
    assumes: tuple[str, ...] = ()
    certified: bool = False

    @property
    def value(self) -> Fraction:
        return numerals.read(self.text).fraction()

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return "\n".join([f"{self.text} ± 1e-{self.digits}", *self.assumes])


def assumption(word: str = "a root", place: int | None = None) -> str:
    """What an answer says of an operation whose argument may lie just outside its domain."""
    what = "the base of ^" if word == "^" else f"the argument of {word}"
    where = "" if place is None else f" at character {place + 1}"
    end = {"asin": "±1", "acos": "±1", "acosh": "1"}.get(word, "0")
    return f"This takes {what}{where} for {end}, since the fuel didn't tell them apart."


def located(parser: Parser, error: Undefined | InvalidArgument) -> Undefined | InvalidArgument:
    """The same error, at the innermost operation that raises it."""
    for step, place in parser.steps[:300]:
        try:
            approximate(step, 0, 4096)
        except Undefined as inner:
            return Undefined(
                pointing(parser.text, place, f"this has no real value, since it needs {inner}")
            )
        except InvalidArgument as inner:
            return InvalidArgument(pointing(parser.text, place, str(inner)))
        except LimitExceeded:
            continue
    if isinstance(error, InvalidArgument):
        return error
    return Undefined(f"the expression has no real value, since it needs {error}")


def real(
    number: str | Real | Rational | Fraction | int | float,
    digits: int = 20,
    *,
    fuel: int | None = None,
    certify: bool = False,
) -> Digits:
    """An expression such as `"exp(pi*sqrt(163))"`, or a `Real`, to `digits` decimal places.

    Raises `Undefined` if it has no value, and `Undecided` if the working precision reaches
    `fuel` bits first, as it must for a division by a disguised zero. The core checks the
    digits if that takes about a second or less, and with `certify`, however long it takes.
    """
    digits, fuel = natural(digits, "digits"), None if fuel is None else natural(fuel, "fuel")
    if digits > MAX_DIGITS:
        raise LimitExceeded(f"at most {MAX_DIGITS:,} digits can be asked for")
    bits = digits * 33220 // 10000 + _GUARD
    if not isinstance(number, str):
        from compac.answers.values import exact

        x = number if isinstance(number, Real) else Real.of(exact(number, "the number"))
        value, in_doubt = evaluate(x, bits, fuel)
        assumes = [assumption()] if in_doubt else []
    else:
        x = (parser := Parser(number)).real
        try:
            value, in_doubt = evaluate(x, bits, fuel)
        except (Undefined, InvalidArgument) as error:
            raise located(parser, error) from None
        assumes = [assumption(*each) for each in parser.operations_of(in_doubt)] if in_doubt else []
    text = numerals.decimal(value, digits)

    def as_printed() -> tuple[Rational, Rational]:
        return Rational(Fraction(Decimal(text))), Rational(1, 10**digits)

    is_certified = not in_doubt and confirmed_to(
        x, as_printed, bits - _GUARD, len(text) * 10 // 3, Budget.of(certify), fuel
    )
    return Digits(text, digits, tuple(assumes), is_certified)
