"""Random types for a proof's inputs, and the code that makes, reads and pins a value of each."""

from dataclasses import dataclass, replace
from itertools import combinations, count

from compac.claims.domains import Draw
from compac.claims.kinds import Table
from compac.kernel import Name, Rational

DECLARED = """
from collections.abc import Callable, Iterable
from typing import Generic, Literal, TypeVar

from compac.claims import Opaque
from compac.kernel import Name

A, B = TypeVar("A"), TypeVar("B")

class T(Opaque): pass
class U(Opaque): pass

@dataclass(frozen=True)
class Box(Generic[A]):
    first: A

@dataclass(frozen=True)
class Both(Generic[A, B]):
    first: A
    second: B

@dataclass(frozen=True)
class Noted(Generic[A, B]):
    first: A
    second: B = field(compare=False)
"""

SCALARS = ("int", "bool", "Rational", "str")
RECORDS = {"Box": 1, "Both": 2, "Noted": 2}
SEQUENCES = ("list", "tuple", "Sequence")
ONCE = ("Iterator", "Iterable")
OPAQUES = ("T", "U")

FIELDS = ("first", "second")
POINTS = (0, 1, 2)  # the only numbers that a function or a name is asked about
STRINGS = ("", "a", "b", "ab", "0")
LITERALS = ((0, 1), (1, 2, 3), (-1, 0), ("a", "b"), ("", "a"), (1, "a"), (True,), (0,))


@dataclass(frozen=True)
class Type:
    """A `row` is a tuple of a fixed length. The last part of a `Callable` is its result."""

    form: str
    parts: tuple = ()
    values: tuple = ()

    def __str__(self):
        parts = list(map(str, self.parts))
        match self.form:
            case "Literal":
                return f"Literal{list(self.values)}"
            case "union":
                return " | ".join(parts)
            case "Callable":
                return f"Callable[[{', '.join(parts[:-1])}], {parts[-1]}]"
            case "tuple":
                parts.append("...")
        form = "tuple" if self.form == "row" else self.form
        return f"{form}[{', '.join(parts)}]" if parts else form

    @property
    def forms(self):
        inside = {form for part in self.parts for form in part.forms}
        has_a_literal = self.form == "union" and any(one.values for one in self.parts)
        return {self.form, *inside, *["Literal in a union"] * has_a_literal}

    @property
    def classes(self):
        """The names of the classes that its values have."""
        if self.form == "Literal":
            return {type(value).__name__ for value in self.values}
        return {{"row": "tuple", "None": "NoneType"}.get(self.form, self.form)}

    def at(self, instance):
        return instance.get(self) or replace(self, parts=tuple(p.at(instance) for p in self.parts))

    def member_for(self, value):
        return next(one for one in self.parts if type(value).__name__ in one.classes)


INT, BOOL, RATIONAL, STR, NONE, T, U = map(Type, (*SCALARS, "None", *OPAQUES))

FORMS = (*SCALARS, "Literal", "union", "union", "row", *SEQUENCES, *RECORDS, "Callable", "Name")
_MEMBERS = (*SCALARS, "None", "None", "None", *["Literal"] * 4, "row", "list", "tuple", *RECORDS)


def any_type(random, depth, leaves=(), form=None, *, of_ints=True):
    """Unless it is only `of_ints`, a function in it may take arguments of any types."""

    def inner(form=None):
        return any_type(random, depth - 1, leaves, form, of_ints=of_ints)

    if form is None and depth <= 0:
        return random.choice((INT, INT, INT, BOOL, RATIONAL, STR, *leaves * 4))
    match form := form or random.choice(FORMS):
        case "Literal":
            return Type(form, values=random.choice(LITERALS))
        case "union":
            members = []
            while len(members) < 2 or (len(members) == 2 and random.random() < 0.3):
                new = inner(random.choice(_MEMBERS))
                members += [new] * all(new.classes.isdisjoint(one.classes) for one in members)
            return Type(form, tuple(members))
        case "Callable" if of_ints:
            return Type(form, (INT, inner()))
        case "Callable":
            takes = [any_type(random, depth - 1) for _ in range(random.choice((0, 1, 1, 2)))]
            return Type(form, (*takes, inner()))
        case "row":
            return Type(form, tuple(inner() for _ in range(random.choice((1, 2, 2, 3)))))
    size = RECORDS.get(form, form in (*SEQUENCES, *ONCE, "Name"))
    return Type(form, tuple(inner() for _ in range(size)))


def _members(text, kind, value):
    """The code, the type and the value of each part of a row or of a record."""
    for k, part in enumerate(kind.parts):
        if kind.form == "row":
            yield f"{text}[{k}]", part, value and value[k]
        else:
            yield f"{text}.{FIELDS[k]}", part, value and getattr(value, FIELDS[k])


def _built(kind, parts):
    return f"({', '.join(parts)},)" if kind.form == "row" else f"{kind.form}({', '.join(parts)})"


def _is_one(text, member):
    """Tells a member of a union from the others."""
    if member == NONE:
        return f"{text} is None"
    test = f"isinstance({text}, ({', '.join(sorted(member.classes))},))"
    return f"({test} and not isinstance({text}, bool))" if "int" in member.classes else test


def _chain(options, tests):
    """The first option whose test holds, or else the last."""
    pairs = zip(options[:-1], tests, strict=False)
    return f"({''.join(f'{one} if {test} else ' for one, test in pairs)}{options[-1]})"


# Plain values.


class Seeded(Draw):
    """Draws for `small_values`."""

    def __init__(self, random):
        super().__init__("search")
        self._choose = random.randint


def plain(kind, random, names):
    """A short value, which often has repeats. `names` has the classes of records."""

    def of(part):
        return plain(part, random, names)

    match kind.form:
        case "int":
            return random.randint(-2, 3)
        case "bool":
            return random.random() < 0.5
        case "Rational":
            return Rational(random.randint(-3, 4), random.randint(1, 2))
        case "str" | "Literal" | "None":
            return random.choice(STRINGS if kind == STR else kind.values or [None])
        case "union":
            return of(random.choice(kind.parts))
        case "row":
            return tuple(map(of, kind.parts))
        case "Callable" | "Name":
            table = Table(tuple(of(kind.parts[-1]) for _ in range(random.choice((1, 2)))))
            return Name(table) if kind.form == "Name" else table
        case form if form in RECORDS:
            return names[form](*map(of, kind.parts))
    items = [of(kind.parts[0]) for _ in range(random.choice((0, 1, 2, 2, 3)))]
    items = items[:1] * len(items) if random.random() < 0.3 else items
    is_a_tuple = kind.form == "tuple" or (kind.form == "Sequence" and random.random() < 0.5)
    return tuple(items) if is_a_tuple else items


def changed(kind, value, random, names):
    """The value with one part drawn again, or with each item of a list in it."""

    def again(part, old):
        return changed(part, old, random, names)

    if kind.form == "union" and random.random() < 0.5:
        return again(kind.member_for(value), value)
    if kind.form in ("row", *RECORDS):
        parts = [old for _, _, old in _members("", kind, value)]
        k = random.randrange(len(parts))
        parts[k] = again(kind.parts[k], parts[k])
        return tuple(parts) if kind.form == "row" else type(value)(*parts)
    if kind.form in ("Callable", "Name"):
        table = Table(
            again(Type("tuple", kind.parts[-1:]), tuple(map(value, POINTS))) or (value(0),)
        )
        return Name(table) if kind.form == "Name" else table
    if kind.form in (*SEQUENCES, *ONCE) and value:
        k = random.randrange(len(value))
        new, before, after = again(kind.parts[0], value[k]), value[:k], value[k + 1 :]
        ways = [[*before, new, *after]] * 2 + [[new] * len(value), [*before, *after], value[::-1]]
        items = random.choice(ways)
        if kind.form == "Sequence" and random.random() < 0.3:
            return tuple(value) if isinstance(value, list) else list(value)
        return type(value)(items)
    return plain(kind, random, names)


def spelled(kind, value, random=None):
    """Code for a value. With no `random`, two values have one spelling only if no code that keeps
    to `POINTS` tells them apart. With it, the code may read an unknown `one` that is 1."""

    def of(part, its):
        return spelled(part, its, random)

    match kind.form:
        case "union":
            return of(kind.member_for(value), value)
        case "int" | "Rational" if random and random.random() < 0.4:
            return f"({value!r} * one)"
        case "bool" if random and random.random() < 0.4:
            return f"(one == {int(value)})"
        case "Callable" | "Name":
            results = [of(kind.parts[-1], value(k)) for k in POINTS]
            code = f"lambda k: {_chain(results, (f'k == {k}' for k in POINTS))}"
            return f"Name({code})" if kind.form == "Name" else f"({code})"
        case form if form in ("row", *RECORDS):
            return _built(kind, [of(part, its) for _, part, its in _members("", kind, value)])
        case form if form in (*SEQUENCES, *ONCE):
            items = [of(kind.parts[0], item) for item in value]
            code = random.choice(_lists(items, value)) if random else f"[{', '.join(items)}]"
            code = f"tuple({code})" if isinstance(value, tuple) else code
            return f"iter({code})" if form == "Iterator" else code
    return repr(value)


def _lists(items, value):
    size, shown = len(items), f"[{', '.join(items)}]"
    if not items:
        return [shown]
    at = _chain(items, (f"j == {j}" for j in count()))
    ways = [
        shown,
        f"[{at} for j in range({size} * one)]",
        f"[{at} for j in range(-one, {size}) if j >= 0]",
        f"([{items[-1]}] + {shown})[one:]",
        f"([{items[0]}] * one + [{', '.join(items[1:])}])",
    ]
    is_constant = len(set(map(repr, value))) == 1
    return ways + [f"([{items[0]}] * ({size} * one))"] * 4 * is_constant


def pinned(text, kind, value, random, names):
    """A condition that holds of the value, and that fixes all that a `Writer` reads of it."""
    opaques = []

    def pin(text, kind, value):
        match kind.form:
            case "union":
                member = kind.member_for(value)
                return [_is_one(text, member), *pin(text, member, value) * (member != NONE)]
            case "None":
                return [f"{text} is None"]
            case "T" | "U":
                opaques.append((text, value))
                return []
            case "Name":
                return [c for k in POINTS for c in pin(f"{text}({k})", kind.parts[0], value(k))]
            case "Callable":
                *takes, gives = kind.parts
                asked = (
                    [k if p == INT else plain(p, random, names) for p in takes] for k in POINTS
                )
                calls = {", ".join(map(spelled, takes, args)): value(*args) for args in asked}
                return [
                    c for args, its in calls.items() for c in pin(f"{text}({args})", gives, its)
                ]
            case form if form in ("row", *RECORDS):
                return [c for member in _members(text, kind, value) for c in pin(*member)]
            case form if form in ONCE:
                inside = " and ".join(pin("items", replace(kind, form="list"), list(value)))
                opaques.clear()
                return [f"(lambda items: {inside})(list({text}))"]
            case form if form in SEQUENCES:
                each = (pin(f"{text}[{k}]", kind.parts[0], item) for k, item in enumerate(value))
                return [f"len({text}) == {len(value)}", *(c for some in each for c in some)]
        return [f"{text} == {value!r}"]

    found = pin(text, kind, value)
    pairs = (pair for pair in combinations(opaques, 2) if type(pair[0][1]) is type(pair[1][1]))
    found += [f"({a} == {b}) == {x == y}" for (a, x), (b, y) in pairs]
    return " and ".join(found) or "True"


# Code.


class Writer:
    """Writes expressions that raise nothing. What is `known` is a list of code with its type.

    An opaque `T` needs a value `some_T`, and a function `see_T` to ints. `features` names the
    forms that have been written.
    """

    def __init__(self, random):
        self.random, self.features, self._names = random, set(), (f"x{k}" for k in count())

    def _one_of(self, ways):
        """A way's name is a feature, unless it starts with a dash."""
        name = self.random.choice(list(ways))
        self.features |= set() if name.startswith("-") else {name}
        return ways[name]()

    def number(self, known, depth):
        if not known or self.random.random() < 0.12:
            return f"({self.random.randint(-1, 3)})"
        first = self.read(*self.random.choice(known), known, depth)
        if depth <= 0 or self.random.random() < 0.5:
            return first
        return (
            f"({first} {self.random.choice(('+', '-', '+ 2 *'))} {self.number(known, depth - 1)})"
        )

    def test(self, known, depth=0, about=None):
        left = self.read(*about, known, depth) if about else self.number(known, depth)
        order = self.random.choice(("<", "<=", ">", ">=", "==", "!="))
        return f"({left} {order} {self.number(known, 0) if depth else self.random.randint(0, 2)})"

    def _point(self, known, depth):
        is_fixed = depth <= 0 or self.random.random() < 0.6
        return str(self.random.choice(POINTS)) if is_fixed else f"{self.number(known, 0)} % 3"

    def read(self, text, kind, known, depth):
        """An int that depends on a value."""

        def of(inner, part):
            return self.read(inner, part, known, depth - 1)

        match kind.form:
            case "int":
                return text
            case "bool":
                return f"int({text})"
            case "Rational":
                return f"floor(2 * {text})"
            case "None":
                return "(-3)"
            case "str" | "Literal":
                values = kind.values or self.random.sample(STRINGS, 3)
                return _chain("1234"[: len(values) + 1], (f"{text} == {one!r}" for one in values))
            case "T" | "U":
                return f"see_{kind}({text})"
            case "union":
                each = [f"{of(text, one)} + {k}" for k, one in enumerate(kind.parts)]
                return _chain(each, (_is_one(text, one) for one in kind.parts))
            case "Callable" | "Name":
                takes = kind.parts[:-1] if kind.form == "Callable" else [INT]
                args = (
                    self._point(known, depth) if one == INT else self.made(one, (), 0)
                    for one in takes
                )
                return of(f"{text}({', '.join(args)})", kind.parts[-1])
            case form if form in ("row", *RECORDS):
                members = list(_members(text, kind, None))
                chosen = self.random.sample(members, min(len(members), 1 + (depth > 0)))
                return f"({' - 2 * '.join(of(inner, part) for inner, part, _ in chosen)})"
        x, item = next(self._names), kind.parts[0]
        if kind.form in ONCE:
            return (
                f"(lambda {x}: {self.read(x, Type('list', (item,)), known, depth)})(list({text}))"
            )
        k, test = self.random.choice((0, 1)), lambda: self.test(known, 0, (x, item))
        ways = [
            lambda: f"len({text})",
            lambda: f"({of(f'{text}[{k}]', item)} if len({text}) > {k} else 5)",
            lambda: f"({of(f'{text}[-1]', item)} + len({text}) if {text} else 5)",
            lambda: f"int(any({test()} for {x} in {text}))",
            lambda: f"int(all({test()} for {x} in {text}))",
            lambda: f"next(({of(x, item)} for {x} in {text} if {test()}), 5)",
        ]
        return self.random.choice(ways)()

    def made(self, kind, known, depth):
        """A value of a type."""
        random = self.random

        def of(part, *more):
            return self.made(part, (*known, *more * 3), depth - 1)

        ready = [text for text, its in known if its == kind]
        if kind.form in OPAQUES:
            return random.choice(ready or [f"some_{kind}"])
        if ready and kind != INT and random.random() < 0.6 - 0.2 * depth:
            return random.choice(ready)
        match kind.form:
            case "int":
                return self.number(known, min(depth, 1))
            case "bool":
                return self.test(known)
            case "Rational":
                return f"Rational({self.number(known, 0)}, 2)"
            case "None":
                return "None"
            case "str" | "Literal":
                values = [repr(random.choice(kind.values or STRINGS)) for _ in range(2)]
                return _chain(values, [self.test(known)])
            case "union":
                members = random.sample(kind.parts, random.choice((1, 2)))
                return _chain(list(map(of, members)), [self.test(known)])
            case "Callable" | "Name":
                takes = kind.parts[:-1] if kind.form == "Callable" else [INT]
                given = [(next(self._names), one) for one in takes]
                code = f"lambda {', '.join(x for x, _ in given)}: "
                if known and random.random() < 0.4:
                    self.features.add("a closure with a captured value")
                    held = next(self._names)
                    code = f"lambda {held}: {code}{of(kind.parts[-1], *given, (held, INT))}"
                    code = f"({code})({self.number(known, 0)})"
                else:
                    code += of(kind.parts[-1], *given)
                return f"Name({code})" if kind.form == "Name" else f"({code})"
            case form if form in ("row", *RECORDS):
                return _built(kind, list(map(of, kind.parts)))
        items = self._list(kind.parts[0], known, depth)
        wrappers = {"list": ["{}"], "tuple": ["tuple({})"], "Sequence": ["{}", "tuple({})"]}
        once = ["iter({})", "reversed({})", "(item for item in {})"]
        return random.choice(wrappers.get(kind.form, once)).format(items)

    def _list(self, item, known, depth):
        x, random = next(self._names), self.random
        sources = [(text, kind.parts[0]) for text, kind in known if kind.form in SEQUENCES]
        source, its = random.choice([*sources * 2, (f"range({self._size(known)})", INT)])

        def one(*more):
            return self.made(item, (*known, *more * 4), depth - 1)

        def inner():
            return self.made(Type("list", (item,)), known, depth - 1)

        ways = {
            "-written out": lambda: f"[{', '.join(one() for _ in range(random.randint(1, 2)))}]",
            "a constant list": lambda: f"([{one()}] * {self._size(known)})",
            "-mapped": lambda: f"[{one((x, its))} for {x} in {source}]",
        }
        cuts = ("1:", ":1", ":-1", f"{self._size(known)}:")
        more = {
            "a filtered list": lambda: (
                f"[{one((x, its))} for {x} in {source} if {self.test(known, 0, (x, its))}]"
            ),
            "a sliced list": lambda: f"{inner()}[{random.choice(cuts)}]",
            "a joined list": lambda: f"({inner()} + {inner()})",
        }
        self.features |= {"a nested list"} if item.form in SEQUENCES else set()
        return self._one_of(ways | more if depth > 0 else ways)

    def _size(self, known):
        ints = [text for text, kind in known if kind == INT]
        return f"abs({self.random.choice(ints)})" if ints else "2"
