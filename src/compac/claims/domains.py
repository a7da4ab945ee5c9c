"""Input domains, written once for all the engines.

A domain builds its value from a sequence of integers, and doesn't know who chooses them:
Hypothesis, a solver, an odometer, or the record of an earlier case.
"""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Concatenate, Generic, Literal, ParamSpec, TypeAlias, TypeVar, get_args

from compac.claims.source import function_text
from compac.claims.written import any_signature
from compac.kernel import Rational
from compac.kernel.errors import InvalidArgument, require
from compac.theory.attacks import agreeing

T = TypeVar("T")
U = TypeVar("U")
T_co = TypeVar("T_co", covariant=True)
Options = ParamSpec("Options")

Scope: TypeAlias = Literal["search", "large", "quick", "standard", "deep"]
"""A random search, one of its few large cases, or an attempt at a proof under a profile."""

SCOPES: tuple[Scope, ...] = get_args(Scope)


class _Size(int):
    by_scope: dict[Scope, int]


def sized(
    search: int,
    *,
    proof: int,
    quick: int | None = None,
    deep: int | None = None,
    large: int | None = None,
) -> int:
    """A size to pass to a domain: one value for the random search, and a smaller one for proofs.

    `quick` and `deep` replace `proof` under those profiles, and `large` replaces `search` in the
    search's few large cases. Arithmetic on the result gives a plain `int`, so do any arithmetic
    inside the domain.
    """
    size = _Size(search)
    size.by_scope = {
        "search": search,
        "large": search if large is None else large,
        "quick": proof if quick is None else quick,
        "standard": proof,
        "deep": proof if deep is None else deep,
    }
    return size


def within(scope: Scope, value: Any) -> Any:
    """A `sized` value as it is in one scope. Any other value is itself."""
    return value.by_scope[scope] if type(value) is _Size else value


class Draw:
    """What a domain draws from. Call it on another domain to get a value of that."""

    _is_plain = True  # its integers are Python's own, and not a solver's

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._choices: list[int] = []
        self._spans: list[slice] = []

    @property
    def searching(self) -> bool:
        """True in a random search, where a domain should favour ties and near misses.

        Those repeat values that a proof covers anyway, so leave them out when this is false.
        """
        return self._scope in ("search", "large")

    def __call__(self, domain: "Domain[T]") -> T:
        return domain._draw(self)

    def __deepcopy__(self, _: object) -> "Draw":
        """Returns `self`, since draws from a copy would not be recorded."""
        return self

    def integer(self, low: int | None = None, high: int | None = None) -> int:
        """An integer, ends included. A solver keeps it symbolic. It shrinks towards 0."""
        require(low is None or high is None or low <= high, "an empty range of integers")
        value = self._choose(low, high)
        self._choices.append(value)
        return value

    def index(self, count: int) -> int:
        """An integer below `count` that is a plain `int` under every engine."""
        return self.integer(0, count - 1)

    def towards(self, low: int, high: int) -> int:
        """A plain integer, ends included. In a large case it starts near `high`, and can shrink."""
        return low + self._take_much(high - low + 1)

    def ordinary(self, domain: "Domain[T]") -> T:
        """A value of the usual size, even in a large case: one item of a long list, say."""
        scope = self._scope
        self._scope = "search" if scope == "large" else scope
        try:
            return self(domain)
        finally:
            self._scope = scope

    def choice(self, options: Sequence[T]) -> T:
        """One of the options. It shrinks towards the first."""
        return options[self.index(len(options))]

    def _choose(self, low: int | None, high: int | None) -> int:
        raise NotImplementedError

    def _take_turn(self, count: int) -> int:
        return self.index(count)

    def _take_much(self, count: int) -> int:
        return self.index(count)


def aspect(draw: Draw, *ways: str) -> str | None:
    """In a large case, the way in which this value is to be large. Otherwise None.

    The ways take turns from case to case, so that a few cases are sure to try each.
    """
    return ways[draw._take_turn(len(ways))] if draw._scope == "large" else None


def large_cases(usual: "Domain[T]", *builders: Callable[[Draw], T], turns: int = 0) -> "Domain[T]":
    """The same domain, but its large cases come from each of `builders` in turn.

    Any further `turns` get a value of the usual size. That saves time, and since each input starts
    one turn after the last, it keeps a claim's inputs from all being large at once.
    """
    count = max(turns, len(builders))

    def build(draw: Draw) -> T:
        if draw._scope != "large":
            return draw(usual)
        turn = draw._take_turn(count)
        return builders[turn](draw) if turn < len(builders) else draw.ordinary(usual)

    return replace(usual, _draw=build)


def nearest(value: int, low: int | None, high: int | None) -> int:
    """The integer in a range that is closest to `value`."""
    if low is not None and value < low:
        return low
    return high if high is not None and value > high else value


def numeral(value: int) -> str:
    """An integer's digits, which `str` refuses to give past 4,300 of them."""
    return str(Rational(value))


@dataclass(frozen=True)
class Recording:
    """The integers that one case was built from."""

    scope: Scope
    choices: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.scope}:{','.join(map(numeral, self.choices))}"

    @staticmethod
    def parse(text: str) -> "Recording":
        name, _, numbers = text.partition(":")
        try:
            scope = next(scope for scope in SCOPES if scope == name)
            choices = [Rational(n) for n in numbers.split(",") if n]
            require(all(choice.denominator == 1 for choice in choices), "choices are integers")
            return Recording(scope, tuple(choice.numerator for choice in choices))
        except (StopIteration, ValueError):
            raise InvalidArgument(f"{text[:60]!r} is not a recording like search:3,0,-1") from None


def recording_of(draw: Draw) -> Recording:
    """What has been drawn so far."""
    return Recording(draw._scope, tuple(draw._choices))


def draw_input(draw: Draw, domain: "Domain[T]") -> T:
    """One of a claim's inputs, with a note of which choices it took."""
    start, value = len(draw._choices), draw(domain)
    draw._spans.append(slice(start, len(draw._choices)))
    return value


def spans_of(draw: Draw) -> list[slice]:
    """The choices that each input took."""
    return draw._spans


class Replay(Draw):
    """Plays a recording back. A choice that is out of range, or missing, is the nearest one."""

    def __init__(self, recording: Recording) -> None:
        super().__init__(recording.scope)
        self._left = iter(recording.choices)

    def _choose(self, low: int | None, high: int | None) -> int:
        return nearest(next(self._left, 0), low, high)


@dataclass(frozen=True)
class Tuning:
    """How the engines are to spend their time. None leaves a matter open."""

    effort: float | None = None
    no_crosshair: str | None = None
    no_enumeration: str | None = None

    def __post_init__(self) -> None:
        require(self.effort is None or self.effort > 0, "effort must be positive")

    @property
    def skips(self) -> dict[str, str]:
        reasons = {"crosshair": self.no_crosshair, "enumeration": self.no_enumeration}
        return {engine: reason for engine, reason in reasons.items() if reason}


_UNTUNED = Tuning()


def tuning_of(parts: Iterable[object]) -> Tuning:
    """For the domains among these, taken together: the least effort, and the first reasons."""
    each = [part._tuning for part in parts if isinstance(part, Domain)]
    if not each:
        return _UNTUNED
    return Tuning(
        min((t.effort for t in each if t.effort), default=None),
        next((t.no_crosshair for t in each if t.no_crosshair), None),
        next((t.no_enumeration for t in each if t.no_enumeration), None),
    )


@dataclass(frozen=True)
class Domain(Generic[T_co]):
    """A set of inputs, and how to draw from it. Make one with `domain`."""

    _draw: Callable[[Draw], T_co]
    _describe: Callable[[Scope], str]
    _whole: bool = False
    _tuning: Tuning = _UNTUNED
    _literal: bool = False  # its description comes from what it draws, and not from an author
    _vouched: bool = True  # nothing in it rests on a user's `whole=True`

    def map(self, function: Callable[[T_co], U]) -> "Domain[U]":
        """The images of these values. The description shows the function."""
        return Domain(
            lambda draw: function(draw(self)),
            lambda scope: f"{function_text(function)} of ({self._describe(scope)})",
            False,
            self._tuning,
            self._literal,
        )

    def tuned(
        self,
        *,
        effort: float | None = None,
        no_crosshair: str | None = None,
        no_enumeration: str | None = None,
    ) -> "Domain[T_co]":
        """The same values, with a note for the engines that each claim about them inherits.

        `effort` scales the number of random cases; of several inputs' efforts the least counts.
        The other two give the reason why that engine should skip such a claim.
        """
        old = self._tuning
        new = Tuning(
            old.effort if effort is None else effort,
            no_crosshair or old.no_crosshair,
            no_enumeration or old.no_enumeration,
        )
        return replace(self, _tuning=new)

    def __repr__(self) -> str:
        return f"<domain: {self._describe('search')}>"


def _in_words(option: object) -> object:
    return numeral(option) if type(option) is int and abs(option) > 10**100 else option


def domain(
    description: str, *, whole: bool = False
) -> Callable[[Callable[Concatenate[Draw, Options], T]], Callable[Options, Domain[T]]]:
    """Turn a function of a `Draw` and some options into a family of domains.

    The description is shown beside `proved` as its bound, so it must say all that limits the
    values. `{option}` in it stands for that option. `whole` says that nothing limits them.
    """
    require(isinstance(description, str), 'write @domain("what the values are") with its words')

    def family(build: Callable[Concatenate[Draw, Options], T]) -> Callable[Options, Domain[T]]:
        signature = any_signature(build)

        @functools.wraps(build)
        def member(*args: Options.args, **kwargs: Options.kwargs) -> Domain[T]:
            bound = signature.bind(None, *args, **kwargs)
            bound.apply_defaults()
            rest, named = bound.args[1:], bound.kwargs
            call: Callable[..., T] = build

            def draw_one(draw: Draw) -> T:
                scope = draw._scope
                options = {key: within(scope, option) for key, option in named.items()}
                return call(draw, *[within(scope, option) for option in rest], **options)

            def describe(scope: Scope) -> str:
                return description.format_map(
                    {
                        key: a._describe(scope)
                        if isinstance(a, Domain)
                        else _in_words(within(scope, a))
                        for key, a in bound.arguments.items()
                    }
                )

            return Domain(
                draw_one,
                lambda scope: agreeing(describe(scope)),
                whole,
                tuning_of(bound.arguments.values()),
                _vouched=build.__module__.startswith("compac."),
            )

        member.__signature__ = signature.replace(  # type: ignore[attr-defined]
            parameters=list(signature.parameters.values())[1:], return_annotation=Domain
        )
        return member

    return family
