"""Random programs in the part of Python that the prover models, and a little beyond it.

In a rule, `«int»` stands for any text of that kind, and `«int x»` for one that may also read `x`.
"""

import re
import textwrap
from dataclasses import dataclass
from random import Random

from compac.kernel import Rational

PRELUDE = """
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, floor, gcd, isqrt

from compac.claims import all_of, any_of, assume
from compac.kernel import Rational

class Odd(ValueError): pass

@dataclass(frozen=True)
class Pair:
    left: int
    right: int = 1
    note: int = field(default=0, compare=False, kw_only=True)

    @property
    def gap(self): return self.right - self.left
    @staticmethod
    def twice(n): return Pair(n, n)
    @classmethod
    def unit(cls): return cls(0)
    def moved(self, by=1): return Pair(self.left + by, self.right)
    def __add__(self, other): return Pair(self.left + other.left, self.right + other.right)
    def __rmul__(self, n): return Pair(n * self.left, n * self.right)
    def __neg__(self): return Pair(self.right, self.left)
    def __lt__(self, other): return self.left < other.left
    def __contains__(self, n): return self.left <= n < self.right
    def __getitem__(self, k): return (self.left, self.right)[k]
    def __call__(self, n): return self.left * 2 + n
    def __bool__(self): return self.left != 0

@dataclass(frozen=True)
class Ordered(Pair):
    def __post_init__(self):
        if self.left > self.right:
            raise Odd

class Cell:
    __slots__ = ("held",)
    def __init__(self, held): self.held = held
    def __len__(self): return self.held

def cell(held):
    made = object.__new__(Cell)
    made.held = held
    return made

def even(n):
    if n % 2:
        raise Odd("odd")
    return n

def weigh(first, second=2, *more, last=0):
    return first - 2 * second + 3 * len(more) + last

def adder(n):
    return lambda k: k + n

def framed(first, items, last):
    yield first
    yield from items
    if last < 0:
        return first
    yield last
    return last

def relayed(make):
    result = yield from make()
    yield -1 if result is None else result

def unfolded(term, low, high):
    # Each sum comes with its last step, so these are enough for four terms.
    return [sum(term(k) for k in range(low, high - back)) for back in range(5)][0]

def kind(value):
    kinds = bool, int, Rational, list, tuple, range, Ordered, Pair
    return [isinstance(value, one) for one in kinds].index(True)
"""

PARAMETERS = (
    "a: int, b: int, c: int, p: bool, q: Rational, r: Rational, "
    "xs: list[int], ys: tuple[int, ...], qs: list[Rational]"
)

LEAVES = {
    "int": "a | b | c | a | b | m | n | 0 | 1 | 2 | 3 | (-1) | (-2)",
    "small": "a | b | c | 0 | 1 | 2 | 3 | (-1) | len(xs) | len(ys)",
    "natural": "abs(a) | abs(b) | 0 | 1 | 2 | len(ys) | c | p",
    "index": "0 | 0 | 1 | -1 | -1 | -2 | c | p | len(xs) - 1",
    "end": " | | 0 | 1 | 2 | 9 | -1 | -2 | -9 | c | abs(a) | None",
    "divisor": "2 | 3 | (-2) | (-3) | a | b | (c + 1) | (-1 - c)",
    "step": "2 | 3 | -1 | -2 | 1 | c",
    "order": "< | <= | > | >= | == | !=",
    "best": "min | max",
    "bool": "p | (a < b) | (b <= c) | (a == c) | (m > 0) | True | False",
    "ratio": "q | r | Rational(1, 2) | Rational(a) | Rational(-7, 3)",
    "number": "«int» | «int» | «ratio» | «bool»",
    "list": "xs | xs | xs | [a, b] | [] | [2, c, 2]",
    "tuple": "ys | ys | (a, b) | () | (c,)",
    "range": "range(«small») | range(«small», «small») | range(c + 1)",
    "sequence": "«list» | «list» | «tuple» | «range»",
    "items": "«sequence»",
    "iterator": "iter(«sequence») | reversed(«sequence»)",
    "numbers": "qs | qs | xs | [q, a] | [p, b]",
    "pair": "Pair(a, b) | Pair(c) | Pair.unit()",
    "maybe": "None | «int»",
    "function": "abs | adder(«int») | even",
    "any": "«int» | «bool» | «ratio» | «list» | «tuple» | «pair»",
    "error": "Odd | ValueError | KeyError | LookupError | Exception | ZeroDivisionError",
    "local": "m | n",
    "statement": "«local» = «int» | «local» += «int»",
    "exit": "break | break | continue | return «any»",
}

RULES = {
    "int": """
        («int» + «int») | («int» - «int») | («int» * «small») | (-«int») | («int» + «bool»)
        («int» // «divisor») | («int» % «divisor») | («int» // «divisor») | («int» % «divisor»)
        («int» >> «natural») | («int» << «natural») | (2 ** «natural») | («small» ** 2)
        («small» ** «natural»)
        («int» ** 0) | («int» if «any» else «int») | («int» and «int») | («int» or «int»)
        «sequence»[«index»] | «sequence»[«index»] | len(«sequence») | len(«numbers»)
        abs(«int») | int(«bool») | floor(«number») | ceil(«number») | isqrt(abs(«int»))
        gcd(«int», «int») | (a).bit_length() | kind(«number») | kind(«any»)
        «best»(«int», «int») | «best»(«items») | «best»(«items», default=«int»)
        sum(«items») | sum(«items», «int») | sum(«bool x» for x in «items»)
        unfolded(lambda x: «int x», «small», «small») | unfolded(lambda x: xs[x], 0, len(xs))
        next(«iterator») | next(«iterator», «int») | next((x for x in «items» if «bool x»), «int»)
        «list».index(«int») | «tuple».index(«int») | «tuple».__getitem__(«index»)
        «pair».left | «pair».gap | «pair».note | «pair»[«index»] | «function»(«int»)
        weigh(«int», last=«int») | weigh(*(«int», «int»), «int») | weigh(second=«int», first=«int»)
        len({«int x» for x in «items»}) | len(set(«items»))
        len({(«bool x», x % 2) for x in «items»})
        len(Cell(«small»)) | cell(«int»).held | («maybe» or «int»)
        [[«int x y» for y in «sequence x»] for x in «sequence»][«index»][«index»]
        [lambda: «int x» for x in «sequence»][«index»]()
    """,
    "small": "«small» | («int» % 4)",
    "bool": """
        («number» «order» «number») | («int» «order» «int») | («int» «order» «int»)
        («number» «order» «int» «order» «number») | (not «any») | bool(«any»)
        («bool» and «bool») | («bool» or «bool») | («bool» & «bool») | («bool»|«bool»)
        («int» in «items») | («number» not in «numbers») | («int» in «pair») | («pair» < «pair»)
        («any» == «any») | («list» == «list») | («tuple» != «tuple») | («range» == «range»)
        («pair» == «pair») | («maybe» is None) | («maybe» is not None) | («maybe» == «maybe»)
        all(«bool x» for x in «items») | any(«bool x» for x in «items») | all(«items»)
        any(«numbers») | all_of([«bool», «bool»]) | any_of(«bool x» for x in «items»)
        any(all(«bool x y» for y in «items x») for x in «items»)
        isinstance(«number», int) | isinstance(«any», (bool, Rational, Sequence))
        isinstance(«items», Iterator) | («number» in set(«items»))
        («int» not in {x for x in «items»})
    """,
    "ratio": """
        («ratio» + «number») | («number» - «ratio») | («ratio» * «number») | («ratio» / «divisor»)
        («number» / «ratio») | (-«ratio») | abs(«ratio») | («ratio» ** 2) | qs[«index»]
        Rational(«number», «divisor») | «best»(qs, default=«ratio») | sum(«numbers», «ratio»)
        («ratio» if «bool» else «ratio»)
    """,
    "number": """
        «int» | «ratio» | «bool» | («number» and «number») | («number» or «number»)
        «best»(«number», «number», «number») | «best»(«numbers») | sum(«numbers»)
        («number» if «bool» else «number») | «numbers»[«index»] | (-«number») | abs(«number»)
        unfolded(lambda x: «number x», 0, «small»)
    """,
    "numbers": """
        [«number x» for x in «items»] | [«ratio x» for x in «items» if «bool x»]
        «numbers»[«end»:«end»] | («numbers» + «numbers») | [«number», «number»]
    """,
    "list": """
        [«int x» for x in «items»] | [«int x» for x in «items»] | list(«items») | list(«iterator»)
        [«int x» for x in «items» if «bool x»] | [«int x y» for x in «items» for y in «items x»]
        «list»[«end»:«end»] | «list»[«end»:«end»] | («list» + «list») | («list» * «small»)
        («small» * [«int»]) | [«int», *«items», «int»] | [«int», «int»] | («list» or «list»)
    """,
    "tuple": """
        tuple(«items») | «tuple»[«end»:«end»] | («tuple» + «tuple») | («int», «int», «int»)
        (*«items», «int») | («tuple» * «small») | («tuple» if «bool» else «tuple»)
    """,
    "range": "«range» | «range»[«end»:«end»] | range(«small», «small», «step»)",
    "sequence": "«list» | «list» | «tuple» | «range»",
    "items": "«sequence» | «iterator»",
    "iterator": """
        («int x» for x in «items») | («int x» for x in «items» if «bool x»)
        (x for x in «items» if «bool x» if «bool x»)
        («int x y» for x in «items» for y in «items x» if «bool x y»)
        («int x y» for x in «items» if «bool x» for y in «items x» for x in «items x y»)
        iter(«items») | reversed(«sequence») | reversed(«sequence») | map(«function», «items»)
        («int x y» for x, y in enumerate(«items»)) | (x - y for x, y in enumerate(«items», «int»))
        («int x y» for x, y in zip(«items», «items»))
        (x - y for x, y in zip(«items», «items», strict=«bool»))
        framed(«int», «sequence», «int») | relayed(lambda: «items»)
        relayed(lambda: iter(framed(«int», (), «int»)))
    """,
    "pair": """
        Pair(«int», «int») | Pair(right=«int», left=«int», note=«int») | Ordered(«int», «int»)
        Pair.twice(«int») | «pair».moved() | «pair».moved(«int») | («pair» + «pair») | (-«pair»)
        («small» * «pair») | replace(«pair», right=«int») | («pair» if «bool» else «pair»)
    """,
    "maybe": "(«int» if «bool» else None) | next(«iterator», None) | max(«items», default=None)",
    "function": "(lambda x: «int x») | (lambda x, y=«int»: «int x y») | «pair» | «function»",
    "any": "«int» | «int» | «bool» | «bool» | «number» | «list» | «tuple» | «pair» | «numbers»",
}

STATEMENTS = """
«local» = «int»

«local» -= «int»

m, n = «int», «int»

m, n = «items»

m, *xs = «items»

*xs, m, n = «items»

n = (m := «int») + «int»

n = «int» if «bool» and (m := «int») else «int»

n = int(«int» < (m := «int») <= (m := «int»))

ys += «tuple»

xs = «list»

assert «bool» or «bool»

if «any»:
    «block»

if «bool»:
    return «any»

if «bool»:
    «block»
elif «bool»:
    «block»
else:
    «block»

if «bool»:
    late = «int»
m = late

for x in «items»:
    if «bool x»:
        return «any x»

for x in «items»:
    if «bool x»:
        continue
    if «bool x»:
        m = «int x»
        break
else:
    m = «int»

for x in «items»:
    for y in «items x»:
        if «bool x y»:
            «exit x y»
    else:
        «exit x»
    return «any x»

for x in («int», «int»):
    «block x»
    if «bool x»:
        «exit x»
else:
    «block»

for x in «items»:
    «block x»

for n in «items»:
    pass

turn = 0
while turn < 3:
    turn += 1
    if «bool turn»:
        «exit turn»
    «local» += «int turn»
else:
    «block»

out = [«int»]
for x in («int», «int»):
    if x not in out:
        out.append(«int x»)
m, n = len(out), out[«index»]

out = [«int x» for x in «items»]
out.append(«int»)
return out

out = [«int x» for x in «items»]
out[«index»] = «int»
return out

out = [«int», «int», «int»]
for x in («index», «index»):
    out[x] = out[«index»] + «int x»
m, n = out[«index»], sum(out)

out = [«int», «int»]
alias = out
out[«index»] = «int»
m = alias[0]

out = [«int»]
alias = out
out.append(«int»)
m = len(alias)

once = «iterator»
«statement»
m = next(once, «int»)

once = «iterator»
m = int(«int» in once)
xs = list(once)

def inner(x, y=«int»):
    if «bool x y»:
        return «int x y»
    return m
«statement»
n = inner(«int»)

def made(x):
    yield «int x»
    if «bool x»:
        return «int x»
    yield from «items x»
    for y in («int x», «int x»):
        yield «int x y»
xs = list(relayed(lambda: made(«int»)))

for x in («int x» for x in («int», «int»)):
    m += x

match «any»:
    case bool():
        m = 7
    case 0 | 1 | -1:
        «block»
    case int() as x if «bool x»:
        m = «int x»
    case Pair(x, right=y) if «bool x y»:
        n = «int x y»
    case list() | tuple():
        «block»

match «pair»:
    case Ordered():
        «block»
    case Pair(0, x) | Pair(x, 1):
        m = «int x»
    case Pair(m, gap=n) if «bool»:
        pass
    case _:
        «block»

match «maybe»:
    case None:
        «block»
    case x:
        m = «int x»

try:
    «block»
    if «bool»:
        raise «error»
    n = even(«int»)
except «error»:
    «block»
except («error», Odd):
    m = «int»
else:
    «block»

try:
    for x in «items»:
        if «bool x»:
            raise «error»
        if «bool x»:
            «exit x»
except «error»:
    «block»

try:
    try:
        xs = [even(«int x») for x in «items»]
    except «error»:
        raise «error»("again")
except «error»:
    «block»
"""

# These come first in a program, and get an invariant.
CARRYING = """
for x in «sequence»:
    «block x»

for x in «sequence»:
    m += x
    if «bool x»:
        «exit x»
    n = «int x»
else:
    n += 1

while n < «small» + 2:
    n += 1
    if «bool»:
        «exit»
    m = «int»
else:
    m -= 1
"""


def _options(text):
    return [
        one.strip() for line in text.strip("\n").splitlines() for one in f" {line} ".split(" | ")
    ]


_LEAVES = {kind: _options(text.replace("| |", "|  |")) for kind, text in LEAVES.items()}
_RULES = {kind: _options(text.rstrip()) for kind, text in RULES.items()}
_RULES["statement"] = STATEMENTS.strip().split("\n\n")


def expanded(text, depth, bound, random):
    def choose(kind, names):
        if kind == "block":
            return "\n".join(choose("statement", names) for _ in range(random.choice((1, 1, 2))))
        if kind == "int" and names and random.random() < (0.2 if depth > 0 else 0.7):
            return random.choice(names)
        if kind == "bool" and names and random.random() < (0.5 if depth > 0 else 0.9):
            return expanded(f"({random.choice(names)} «order» «int»)", 0, names[:-1], random)
        if kind in _RULES and depth > 0:
            return expanded(
                random.choice(_RULES[kind]), depth - random.choice((1, 1, 2)), names, random
            )
        return expanded(random.choice(_LEAVES[kind]), 0, names, random)

    def fill(hole):
        kind, *names = hole[2].split()
        return textwrap.indent(choose(kind, (*bound, *names)), hole[1] or "")

    return re.sub(r"(^ +)?«(.*?)»", fill, text, flags=re.M)


@dataclass(frozen=True)
class Program:
    """The body of a function of `PARAMETERS`. If it `carries`, its first loop changes m and n."""

    body: str
    inputs: dict
    carries: bool = False

    @property
    def source(self):
        return f"def program({PARAMETERS}):\n" + textwrap.indent(
            f"m, n = a, 0\n{self.body}\n", "    "
        )


def any_inputs(random):
    def ints():
        return [random.randint(-3, 4) for _ in range(random.choice((0, 1, 1, 2, 2, 3, 3)))]

    def ratio():
        return Rational(random.randint(-7, 7), random.randint(1, 3))

    return {
        "a": random.randint(-4, 4),
        "b": random.randint(-4, 4),
        "c": random.randint(0, 2),
        "p": random.random() < 0.5,
        "q": ratio(),
        "r": ratio(),
        "xs": ints(),
        "ys": tuple(ints()),
        "qs": [ratio() for _ in ints()],
    }


def generated(seed):
    inputs = any_inputs(random := Random(seed))
    carrying = random.choice(CARRYING.strip().split("\n\n")) + "\nreturn m, n"
    shape, depth = random.choice(
        [
            *[("return «int»", 2), ("return «int»", 3), ("return «bool»", 2)],
            *[("return «number»", 3), ("return «list»", 3), ("return «any»", 4)],
            *[("«statement»\nreturn m, n, xs, ys", depth) for depth in (1, 2, 2)],
            ("«block»\nreturn m, n, «any»", 2),
            (carrying, 1),
        ]
    )
    return Program(expanded(shape, depth, (), random), inputs, shape is carrying)
