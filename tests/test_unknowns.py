"""Whatever a proof may do to an unknown integer, it gets what plain Python gets.

Each expression runs on unknowns that the solver pins to given values, under the tracer. The
solver must then find the result equal to the plain one, and of the same type.
"""

# The expressions in the tables use these.
# ruff: noqa: F401, SIM905

import bisect
import collections
import datetime
import functools
import itertools
import json
import math
import numbers
import operator
import random
import subprocess
import sys
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from pathlib import Path

import pytest

from compac.claims import all_of, any_of
from compac.kernel import Done, Rational

VALUES = [-(2**64) - 1, -7, -2, -1, 0, 1, 2, 3, 8, 2**53 + 1]
SMALL = [-3, -1, 0, 1, 2, 5]


@dataclass(frozen=True, order=True)
class Pair:
    left: int
    right: int


class Sign(IntEnum):
    PLUS = 1


class Flag:
    def __init__(self, n):
        super().__init__()
        self.n = n

    def __bool__(self):
        return self.n != 0

    def __index__(self):
        return self.n


def matched(value):
    match value:
        case True:
            return "true"
        case 0:
            return "zero"
        case bool():
            return "bool"
        case Done() | str():
            return "other"
        case int(n) if n < 0:
            return n
    return "positive"


def changed(container, method, *arguments):
    return getattr(container, method)(*arguments), container


def after(function, items):
    """What a function gives, and what it leaves of an iterator."""
    items = iter(items)
    return function(items), list(items)


ON_ANY = [
    *(f"{x} {sign} {y}" for sign in "+ - * // % & | ^ == != < <= > >=".split() for x, y in [
        ("a", "b"), ("a", "3"), ("-3", "b"), ("(a < b)", "(a < 1)"), ("True", "(a < b)"),
        ("(a < b)", "b"), ("a", "1"), ("a", "0"),
    ]),
    *(f"{f}({x})" for x in ("a", "a < b") for f in """
        - + ~ not abs bool int hash repr str round format bin hex callable type matched math.floor
        math.ceil math.trunc operator.index operator.abs operator.neg operator.not_ operator.truth
    """.split()),
    *(f"operator.{f}(a, b)" for f in "add sub mul floordiv mod and_ or_ xor".split()),
    *(f"operator.{f}(a, b)" for f in "eq ne lt le gt ge".split()),
    "divmod(a, b)", "divmod(7, b)", "a ** 0", "a ** 3", "pow(a, 2)", "a << 70", "a >> 2", "a & 7",
    "a.bit_length()", "a.numerator, a.denominator, a.as_integer_ratio(), a.__class__",
    "f'{a:>5} {a < b}'", "'%d %s' % (a, b)", "'{} {}'.format(a, b)", "','.join(map(str, [a, b]))",
    "(a < b) is True", "(a < b) is (a < 0)", "a is None", "a is True", "a == None", "a < None",
    "a + 'x'", "a == (1,)", "isinstance(a, int), isinstance(a, bool), isinstance(a < b, int)",
    "isinstance(a, numbers.Integral), isinstance(a, (str, float)), isinstance(a, int | str)",
    "getattr(a, 'numerator'), hasattr(Pair(a, b), 'left')", "setattr(Flag(0), 'n', a)",
    "a in {1: b}.values()", "bool(changed(Flag(0), '__setattr__', 'n', a)[1])",
    "all_of([a, 2, a < b]), any_of([a < b, b])",
    "bisect.bisect_left([0, 1, 8], a), bisect.bisect_right([1, b], a, key=abs)",
    "a in (1, b)", "a in {0, 1, 8}", "a not in {2: 0}", "a in range(-7, 9, 3)", "a in range(0)",
    "a not in range(8, -3, -2)", "{1: 'x', 8: b}.get(a, b)", "{1: 'x'}[a]", "{(a, 1): 2}[b, 1]",
    "list({a, b, a + 1})", "list(set([a, a + 8, b]))", "list(frozenset([b, a]) & {0, 1, 2})",
    "{n: n for n in (a, b)}", "dict([(a, b)])", "[5, 6, 7][a]", "(5, 6, 7)[a:b]",
    "[1, 2, 3][slice(a, b)]", "min(a, b), max([a, b], key=abs), sum([a, b, a < b])",
    "sorted([a, b, 1], reverse=True)", "[a, b] < [b, a], (a, 1) == (b, 1)",
    "after(all, [a < b, a, b]), after(any, [a < b, a, b])", "after(next, [a, b])",
    "list(zip(enumerate([a, b]), reversed([a, b]))), tuple(filter(None, [a, b])), len([a])",
    "list(map(abs, [a, b])), list(map(int, [a < b]))", "[1, a, b, 1].index(1, 1)",
    "[a, b].count(1)", "changed([a, b], 'remove', 1)", "changed([b, a], 'sort')",
    "changed([1, 2], 'insert', b % 3, a)", "changed(collections.deque([a]), 'appendleft', b)",
    "collections.defaultdict(list)[a]", "sorted(collections.Counter([a, b, 1]).items())",
    "math.gcd(a, b), math.lcm(a, b), math.prod([a, b, 2])", "math.isqrt(a)",
    "functools.reduce(operator.mul, [a, b], 2), functools.partial(max, a)(b)",
    "operator.itemgetter(1)([a, b])", "Pair(a, b) < Pair(b, a), replace(Pair(a, b), left=b).left",
    "list(itertools.chain([b], [a]))",
    "list(itertools.accumulate(itertools.chain.from_iterable([[a], itertools.repeat(b, 2)])))",
    "list(itertools.product([a, b], itertools.islice(itertools.cycle([b]), 2)))",
    "list(itertools.combinations([a, b, 1], 2)), list(itertools.permutations([a, b]))",
    "list(itertools.combinations_with_replacement([a, b], 2)), list(itertools.pairwise([a, b]))",
    "list(itertools.compress([1, 2], [a, b])), list(itertools.zip_longest([a], [], fillvalue=b))",
    "list(itertools.takewhile(bool, [a, b])), list(itertools.dropwhile(bool, [a, b]))",
    "[key for key, _ in itertools.groupby([a, b, 1])], list(itertools.starmap(min, [(a, b)]))",
    "Rational(a, b).numerator, Rational(a, 4).denominator, Rational(a).numerator",
    "Rational(a, b) < Rational(1, 2), math.floor(Rational(a, 6) * 4), bool(Rational(a, 3))",
    "Rational(a, 4) == 0.5", "a + Rational(1, 2) > b",
    "functools.cache(lambda f, n: f() + n)(lambda: a * b, 1)",
]  # fmt: skip
ON_SMALL = [
    "a ** b", "2 ** b", "(a < b) ** 2", "operator.pow(a, b)", "a << b", "a >> b", "1 << b",
    "list(range(a, b))", "[k for k in range(a, b)]", "[k for k in range(a < b)]",
    "[0] * a", "a * 'x'", "chr(70 + a)", "math.comb(a, b)", "math.perm(a, b)",
    "math.factorial(a)",
]  # fmt: skip
UNLISTED = [
    "a / b", "float(a)", "a == 0.5", "0.5 * a", "a + 1j", "a is b", "a + 1 is Sign.PLUS.value",
    "id(a)", "a == Sign.PLUS", "Decimal(a)", "Decimal(1) < a", "Decimal(1) in [a]",
    "Fraction(a, 3)", "json.dumps([a])", "math.sqrt(a)", "pow(a, 2, 5)", "round(a, -1)",
    "a.to_bytes(8)", "list(map(type, [a]))", "max([a, b], key=id)", "type(*[a])",
    "functools.partial(type)(a)", "functools.cache(abs)(a)", "[0][Flag(a)]", "sys.getsizeof(a)",
    "bytes([a])", "a in b'x'", "int.bit_length(a)", "(1).__add__(a)", "dir(a)",
    "subprocess.run(['true'])", "pow(2, a, 7)", "pow(2, 3, b)", "collections.deque(maxlen=a)",
    "itertools.permutations([1], a)", "OSError(a, '')", "random.Random().random()",
    "datetime.datetime.now()", "open(__file__).read()",
]  # fmt: skip


def outcome(function, a, b):
    try:
        return function(a, b)
    except Exception as error:
        return type(error)


def agree(symbolic, plain):
    from compac.engines.unknowns import is_unknown, plain_type

    if is_unknown(symbolic):
        differs = symbolic != plain
        return plain_type(symbolic) is type(plain) and not symbolic.space.is_possible(differs)
    if isinstance(symbolic, dict):
        symbolic, plain = list(symbolic.items()), list(plain.items())
    if type(symbolic) in (tuple, list, collections.deque) and type(symbolic) is type(plain):
        return len(symbolic) == len(plain) and all(map(agree, symbolic, plain))
    return type(symbolic) is type(plain) and symbolic == plain


def compared(text, pairs):
    """The first pair on which an expression is unlisted, or differs from plain Python."""
    from crosshair import core, smt
    from crosshair.statespace import SimpleStateSpace, StateSpaceContext
    from crosshair.tracers import COMPOSITE_TRACER

    from compac.engines.soundness import faithful_python
    from compac.engines.unknowns import NOTES, Unknown, Unlisted

    function = eval(f"lambda a, b: ({text})")
    for a, b in pairs:
        plain, space, NOTES.unlisted = outcome(function, a, b), SimpleStateSpace(), ""
        with faithful_python(), core.Patched(), StateSpaceContext(space):
            x, y = (Unknown(space, smt.const(name, smt.int_sort)) for name in "ab")
            space.add(x == a)
            space.add(y == b)
            try:
                with COMPOSITE_TRACER:
                    symbolic = outcome(function, x, y)
            except Unlisted:
                symbolic = None
            if NOTES.unlisted:
                return f"unlisted: {NOTES.unlisted}"
            if not agree(symbolic, plain):
                return f"differs at {a}, {b}"
    return "agrees"


def everything():
    def some(values):
        pairs = list(itertools.product(values, repeat=2))
        return pairs[:: 7 if len(pairs) > 50 else 1] + [(n, n) for n in values[::3]]

    found = {text: compared(text, some(VALUES)) for text in ON_ANY}
    found |= {text: compared(text, some(SMALL)) for text in ON_SMALL}
    return found | {text: compared(text, [(1, 2)]) for text in UNLISTED}


@pytest.fixture(scope="module")
def found():
    """From another process, since the tracer would disturb this one."""
    return json.loads(subprocess.check_output([sys.executable, __file__]))


def test_what_is_listed_agrees_with_python_and_the_rest_is_refused(found):
    assert {text: found[text] for text in ON_ANY + ON_SMALL if found[text] != "agrees"} == {}
    assert [text for text in UNLISTED if not found[text].startswith("unlisted: ")] == []


def test_each_listed_call_is_compared():
    listing = "from compac.engines.listed import CALLS; print(*(f.__name__ for f in CALLS))"
    names = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    used = Path(__file__).read_text().partition("UNLISTED = ")[0]
    words = set("".join(c if c.isalnum() or c == "_" else " " for c in used).split())
    assert set(names) - words == {"_count_elements"}  # which `Counter` calls


if __name__ == "__main__":
    print(json.dumps(everything()))
