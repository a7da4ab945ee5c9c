"""The few parts of the kernel that a proof takes on trust. Each says so when it is used."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial

from compac.claims.proofs import SAMPLED
from compac.kernel import RATIONALS, Name, Rational, stall
from compac.kernel.analysis import rational
from compac.kernel.computability import enumerations
from compac.prover import sequences, terms
from compac.prover.arithmetic import ratio
from compac.prover.blocks import source_of
from compac.prover.kinds import Map, Named, kind_of
from compac.prover.library import modelled
from compac.prover.objects import (
    ENTRIES,
    behind_a_cache,
    call,
    equal,
    lift,
    setting,
    through_a_cache,
    truth,
)
from compac.prover.paths import define, learn, now, out_of_turn, prove, refuse
from compac.prover.statements import Statement
from compac.prover.terms import INT, ONE, REAL, ZERO, Term, le, lt, not_, symbol
from compac.prover.values import (
    Function,
    Inert,
    Items,
    Record,
    Run,
    Span,
    Stream,
    Value,
    numeric,
)

EXACT = "Rational is exact arithmetic, as rational_laws proves, and here may be any real"
_FUNCTIONS = (
    "a function that is an input is total, changes nothing, and gives alike results for alike "
    "arguments"
)
_ITERATORS = "an iterator that is an input ends"
_EQUALITY = "== is identity on an opaque type, as it is not on NaN"
_MEMO = "a Name gives the entries of its function, and its use is the last that was read"
_LISTS = "the kernel's lists of rationals, of tuples and of sequences have an item at each place"
_CACHE = "functools.cache gives what its function gives"
_STALL = "stall() yields for ever"

_STALLED = Inert(object())
_SIZES = kind_of(enumerations.Sizes)


def _rational(top: Value, bottom: Value = ONE, /) -> Term:
    return ratio(numeric(top), numeric(bottom))


def _ratio(top: Value, bottom: Value, /) -> Term:
    prove(lt(ZERO, numeric(bottom, INT)), "the denominator is positive")
    return _rational(numeric(top, INT), bottom)


def _name(approximate: Value) -> Record:
    setting.followed.append(Record(Name, {ENTRIES: approximate}, owner=now.owner, use=ZERO))
    return setting.followed[-1]


def _entry(name: Value, precision: Value) -> Value:
    if not kind_of(Name[int]).admits(name) or not kind_of(int).admits(precision):
        refuse("an entry of a name at anything but an int")
    assert isinstance(name, Record) and isinstance(precision, Term)
    prove(le(ZERO, precision), "the precision is not negative")
    with out_of_turn(paused=True, catching=now.mode.catching):  # Python may have run it before
        entry = call(name.fields[ENTRIES], [precision])
    is_followed = name.use is not None and name.owner is now.owner
    name.use = sequences.larger(name.use or ZERO, precision) if is_followed else None
    return entry


def _use(name: Value) -> Term:
    if (
        not isinstance(name, Record)
        or not name.use
        or name.owner is not now.owner
        or now.mode.paused
    ):
        refuse("the use of a name, in or after a loop, a generator or a function that isn't known")
    return name.use


def _position(position: Value) -> Term:
    prove(le(ZERO, k := numeric(position, INT)), "the position is not negative")
    return k


def _listed_rational(position: Value, /) -> Value:
    k = _position(position)
    if setting.is_on_a_case and k.value is not None and k.value < 10_000:
        return lift(RATIONALS(int(k.value)))
    for known in range(SAMPLED if setting.is_on_a_case else 0):
        listed = terms.constant(RATIONALS(known).fraction(), REAL)
        define(terms.eq(symbol("RATIONALS", (terms.constant(known),), REAL), listed))
    return symbol("RATIONALS", (k,), REAL)


def unfold_rational(position: Value, /) -> None:
    """Learn that the symbol for a rational of the list is what the list's source gives."""
    given = call(lift(behind_a_cache(RATIONALS.at)), [position])
    learn(terms.eq(numeric(_listed_rational(position)), numeric(given)))


def _require_factors(sizes: Value) -> None:
    prove(truth(sizes), "there is a factor")
    prove(_are_natural(sizes, None), "no size is negative")


def _number_of_tuples(sizes: Value, /) -> Term:
    _require_factors(sizes)
    prove(_are_finite(sizes), "each factor is finite")
    return _product(sizes)


def _are_finite(sizes: Value) -> Term:
    return not_(sequences.exists(sequences.parts_of(sizes), lambda n: not_(truth(n))))


def _product(sizes: Value) -> Term:
    return terms.add(terms.natural(symbol("product", (_SIZES.written(sizes),), INT)), ONE)


def _naturals(length: Term, label: str, key: Term, position: Term) -> Items:
    """Which they are is not known, but on a case, that those of the first item are all 0."""

    def entry(k: Term) -> tuple[Term]:
        some = terms.natural(symbol(label, (key, position, k), INT))
        return (terms.ite(le(position, ZERO), ZERO, some) if setting.is_on_a_case else some,)

    return Items(tuple, sequences.span(ZERO, length, entry))


def _tuple_at(sizes: Value, position: Value, /) -> Items:
    key, k = _SIZES.written(sizes), _position(position)
    _require_factors(sizes)
    prove(terms.implies(_are_finite(sizes), lt(k, _product(sizes))), "the list has that position")
    return _naturals(sequences.size(sequences.parts_of(sizes)), "positions", key, k)


def _sequence_at(size: Value, position: Value, /) -> Items:
    key, k = kind_of(int).written(size), _position(position)
    prove(le(ZERO, key), "no size is negative")
    return _naturals(terms.natural(symbol("length", (key, k), INT)), "sequence", key, k)


def _is_positive(given: Value, _: Value) -> Term:
    return le(ONE, kind_of(int).written(given))


def _are_natural(given: Value, _: Value) -> Term:
    _SIZES.written(given)  # which proves that it is a tuple of ints
    return not_(sequences.exists(sequences.parts_of(given), lambda n: lt(numeric(n), ZERO)))


def _has_a_natural_for_each(given: Value, sizes: Value) -> Term:
    lengths = (sequences.size(sequences.parts_of(one)) for one in (given, sizes))
    return terms.and_(_are_natural(given, sizes), terms.eq(*lengths))


def _kept(
    cached: object, model: Callable[..., Value], fits: Callable[[Value, Value], Term]
) -> dict[object, Run]:
    """A cached function of the lists is seen as symbols. A call of the function behind the cache
    reads the source, proves that the symbols can stand for its result, and learns that they do."""
    function = behind_a_cache(cached)
    assert function is not None

    def read(*args: Value) -> Value:
        symbols, given = model(*args), source_of(function)(args, {})
        prove(fits(given, args[0]), "it gives what proofs take it to")
        learn(equal(symbols, given))
        return given

    return {cached: _on_trust(_LISTS, model), function: _on_trust(_CACHE, read)}


def _cache(function: Value, /) -> Value:
    is_ours = now.mode.calls[-1].real.__globals__ is vars(enumerations)
    if not (is_ours and isinstance(function, Function)):
        refuse("a cache, other than those of the kernel's lists")
    return Function(partial(through_a_cache, function.run))


def trusts_of(statement: Statement) -> list[str]:
    """What a statement takes for granted of its inputs, which their types don't say."""
    kinds = [inner for kind in statement.kinds for inner in kind.inside]
    trusts = {
        _FUNCTIONS: any(isinstance(kind, (Map, Named)) for kind in kinds),
        _ITERATORS: any(kind.is_once for kind in kinds),
        _EQUALITY: bool(statement.compared),
    }
    return [f"trusted: {sentence}" for sentence, does in trusts.items() if does]


def _stall() -> Stream:
    return Stream(lambda: ((Span(ZERO, None, lambda _: (_STALLED,), is_run=True),), None))


def _on_trust(sentence: str, model: Callable[..., Value]) -> Run:
    inner = modelled(model)

    def run(args: Sequence[Value], named: Mapping[str, Value]) -> Value:
        setting.assumes[f"trusted: {sentence}"] = None
        return inner(args, named)

    return run


AS_REALS: dict[object, Run] = {
    Rational: modelled(_rational),
    rational._ratio: modelled(_ratio),  # noqa: SLF001
}
"""These are left out of a proof whose subject is `Rational` itself."""

TRUSTED: dict[object, Run] = {
    Name: _on_trust(_MEMO, _name),
    Name.__call__: _on_trust(_MEMO, _entry),
    vars(Name)["use"].fget: _on_trust(_MEMO, _use),
    RATIONALS.at: _on_trust(_LISTS, _listed_rational),
    **_kept(enumerations._number_of_tuples, _number_of_tuples, _is_positive),  # noqa: SLF001
    **_kept(enumerations._tuple_at, _tuple_at, _has_a_natural_for_each),  # noqa: SLF001
    **_kept(enumerations._sequence_at, _sequence_at, _are_natural),  # noqa: SLF001
    cache: _on_trust(_CACHE, _cache),
    stall: _on_trust(_STALL, _stall),
}
