"""Random programs that use lemmas, contracts and recursion, with inputs of every type."""

import re
import textwrap
from dataclasses import dataclass, field

import prover_programs
from prover_programs import any_inputs, expanded
from prover_types import (
    BOOL,
    DECLARED,
    FORMS,
    INT,
    ONCE,
    RATIONAL,
    RECORDS,
    SEQUENCES,
    T,
    Type,
    U,
    Writer,
    any_type,
    plain,
)

# The prover fills in definitions two deep. So a caller of a function that asks `veil()` can't tell
# which way it goes, and learns its result only from a statement or through `unfold`.
PRELUDE = f"""{prover_programs.PRELUDE}{DECLARED}
from compac.claims import every, exhibit, lemma, proof, steps, unfold, use
from compac.kernel import NATURALS

USING = ()

def lining(): return True
def veil(): return lining()

@lemma(of=lining)
def lining_returns(lining: Callable[[], bool]): lining()

@lemma(of=veil, using=[lining_returns])
def veil_returns(veil: Callable[[], bool]): veil()

@lemma(using=[veil_returns, lining_returns])
def unveiled(): assert veil()

def at_one(f): return f(1)
"""


@dataclass(frozen=True)
class Script:
    """`body` is that of a function `program` of the `inputs`, each a type and a plain value.

    The proofs that it uses go `above` it, and the invariants of the proof `stated` go `below`.
    """

    body: str
    inputs: dict
    features: set = field(default_factory=set)
    above: str = ""
    below: str = ""

    @property
    def parameters(self):
        return _declared((name, kind) for name, (kind, _) in self.inputs.items())

    @property
    def source(self):
        return f"{self.above}\n\ndef program({self.parameters}):\n{_block(self.body)}\n"


def _declared(known):
    return ", ".join(f"{name}: {kind}" for name, kind in known)


def _block(*lines):
    return textwrap.indent("\n".join(lines), "    ")


def _with_values(known, random, names):
    return {name: (kind, plain(kind, random, names)) for name, kind in known}


def _called(kind):
    """The names of the features that a type has."""
    groups = dict.fromkeys(RECORDS, "record") | dict.fromkeys(ONCE, "Iterator")
    return {groups.get(form, form) for form in kind.forms - {"T", "U"}}


def of_any_inputs(seed, random, names):
    """Reads inputs of any types, and values that it makes from them."""
    writer, form = Writer(random), FORMS[seed % len(FORMS)]
    known = [("u", any_type(random, 2, form=form)), ("v", any_type(random, 1)), ("a", INT)]
    kind = any_type(random, 2)
    body = (
        f"w = {writer.made(kind, known, 2)}\n"
        f"return {', '.join(writer.read(*one, known, 2) for one in (*known[:2], ('w', kind)))}"
    )
    features = _called(known[0][1]) | _called(known[1][1])
    return Script(body, _with_values(known, random, names), features)


_INSTANCES = ("int", "Rational", "row", "list", "Both", "union", None, None, None, None)


class _Function:
    """A function `g` that gives what `formula` does, and calls of it on values made from `k`.

    `seen` takes its result to an int. Where `g` takes an iterator, the others take a list.
    """

    def __init__(self, seed, random, names, gives=None):
        self.random, self.features, self.instance = random, set(), {}
        if form := _INSTANCES[seed % len(_INSTANCES)]:
            self.instance = {T: any_type(random, 1, form=form)}
            self.instance |= {U: any_type(random, 0)} if random.random() < 0.2 else {}
            self.features.add(f"an Opaque at {'record' if form in RECORDS else form}")
        leaves = tuple(self.instance)
        forms = random.choice(SEQUENCES), random.choice((*FORMS, *ONCE, *["Callable", "Name"] * 2))
        self.takes = [
            (f"v{k}", any_type(random, random.choice((1, 1, 2)), leaves, one, of_ints=k == 0))
            for k, one in enumerate(forms)
        ]
        known = [("a", INT), ("xs", Type("list", (INT,)))]
        if form == "union":  # which only a value that has its type from a signature can show
            self.takes[0] = "v0", Type("list", (T,))
            known.append(("us", Type("list", (self.instance[T],))))
        elif random.random() < 0.3:
            known.append(("u", self.takes[0][1].at(self.instance)))
        for one in leaves:
            self.takes += [(f"some_{one}", one), (f"see_{one}", Type("Callable", (one, INT)))]
        self.inputs = _with_values(known, random, names)
        self.held = [
            (name, Type("list", kind.parts) if kind.form in ONCE else kind)
            for name, kind in self.takes
        ]
        self.gives = any_type(random, 1, leaves, gives or random.choice(("int", "int", None)))
        self.names, self.parameters = ", ".join(n for n, _ in self.held), _declared(self.held)
        self.passed = ", ".join(f"iter({n})" if k.form in ONCE else n for n, k in self.takes)
        self.made = self._arguments([*known, *[("k", INT)] * 3], form == "union")

    def _arguments(self, known, is_at_a_union):
        writer, lines = Writer(self.random), []
        for name, kind in self.held:
            concrete = kind.at(self.instance)
            if name.startswith("see_"):
                code = f"lambda seen: {writer.read('seen', concrete.parts[0], known, 1)}"
            else:
                code = "us" if is_at_a_union and name == "v0" else writer.made(concrete, known, 1)
            lines.append(f"{name} = {code}")
        given = {f"given {one}" for _, kind in self.takes[:2] for one in _called(kind)}
        self.features |= writer.features | given
        return lines

    def defined(self, when):
        """`g` gives something else unless the condition holds."""
        writer, about = Writer(self.random), self.held[:2]
        known = [*about * 2, *self.held[2::2]]
        formula, other = (writer.made(self.gives, some, 1) for some in (known, self.held[2::2]))
        if self.gives == INT:
            formula = " - 2 * ".join(writer.read(*one, known, 1) for one in about)
            other = f"formula({self.names}) + 1"
        listed = [f"{name} = list({name})" for name, kind in self.takes if kind.form in ONCE]
        return (
            f"def formula({self.names}): return {formula}\n"
            f"def other({self.names}): return {other}\n"
            f"def holds({self.names}): return {writer.test(about, 1)} or {writer.test(about)}\n"
            f"def seen(result, {self.names}):\n"
            f"    return {writer.read('result', self.gives, about, 1)}\n"
            f"def g({self.names}):\n"
            + _block(*listed, f"return formula({self.names}) if {when} else other({self.names})")
        )

    def seen(self, function):
        return f"seen({function}({self.passed if function == 'g' else self.names}), {self.names})"

    def contract(self, *lines):
        declared = Type("Callable", (*(kind for _, kind in self.takes), self.gives))
        head = f"def contract(g: {declared}, {_declared(self.takes)}):"
        return f"\n@lemma(of=g, using=[veil_returns])\n{head}\n{_block(*lines)}\n"

    def statement(self, way, reason="use(unveiled)"):
        """When `g` follows its formula, and the lines of a proof that says what it gives."""
        holds, says = f"holds({self.names})", f"assert {self.seen('g')} == {self.seen('formula')}"
        otherwise = f"assert {self.seen('g')} == {self.seen('other')}"
        shown = ["with steps():", _block(reason)]
        lines = {
            "plain": [*shown, says],
            "with a hypothesis": [f"assume({holds})", *shown, says],
            "with branches": [*shown, f"if {holds}:", _block(says), "else:", _block(otherwise)],
            "with a hypothesis in a branch": [f"if not {holds}: assume(False)", *shown, says],
            "false": [*shown, f"{says} + (not {holds})"],
        }[way]
        return "veil()" if way in ("plain", "false") else f"veil() and {holds}", lines

    def calls(self, *before):
        """A function that makes the arguments, and calls `g`."""
        return f"def at(k):\n{_block(*self.made, *before, 'return ' + self.seen('g'))}\n"

    def results(self):
        return "return at({}), at({})".format(*self.random.choice([(0, 1), (1, 2), ("a", "a + 1")]))


_STATEMENTS = (
    *["plain"] * 4,
    *("with a hypothesis", "with a hypothesis", "with branches", "with a hypothesis in a branch"),
    "false",
)


def with_a_lemma(seed, random, names):
    """Only the lemma says what `g` gives. It may be false, or be used outside its hypothesis."""
    g, way = _Function(seed, random, names), _STATEMENTS[seed % len(_STATEMENTS)]
    when, lines = g.statement(way)
    above = g.defined(when) + g.contract(f"g({g.names})")
    above += f"@lemma(using=[contract])\ndef fact({g.parameters}):\n{_block(*lines)}\n"
    used = f"use(fact, {g.names})"
    place = random.choice(("directly", "directly", "in steps", "in a loop", "by another lemma"))
    if place == "by another lemma":
        _, lines = g.statement(way, used)
        above += f"@lemma\ndef corollary({g.parameters}):\n{_block(*lines)}\n"
        used = f"use(corollary, {g.names})"
    if place == "in a loop":
        g.inputs["m"] = INT, 2
        body = f"def taken(k):\n{_block(*g.made, used)}\nfor j in range(m):\n    taken(j)\n"
        body += f"{g.calls()}return at(0), at(1)"
    else:
        body = g.calls(f"with steps(): {used}" if place == "in steps" else used) + g.results()
    is_inherited = random.random() < 0.5
    g.features |= {way, f"used {place}", *["an inherited contract"] * is_inherited}
    return Script(body, g.inputs, g.features, above + "USING = [contract]" * (not is_inherited))


_RESULTS = ("int", "Callable", "Iterator", "Both", "list", "union", "Name")


def with_a_contract(seed, random, names):
    """What `g` gives is known from its contract, or else from its definition."""
    g = _Function(seed, random, names, _RESULTS[seed % len(_RESULTS)])
    way = random.choice((*_STATEMENTS, *["by definition", "unfolded"] * 2))
    if g.takes != g.held:  # A contract can't both pass an iterator on and speak of its items.
        way = random.choice(("by definition", "unfolded"))
    if silent := {"by definition": "True", "unfolded": "veil()"}.get(way):
        when, lines = silent, [f"g({g.names})"]
    else:
        when, lines = g.statement(way)
    before = [f"unfold(g, {g.passed})"] * (way == "unfolded")
    above = f"{g.defined(when)}{g.contract(*lines)}USING = [contract]"
    g.features |= {way, f"gives {'record' if g.gives.form in RECORDS else g.gives.form}"}
    return Script(g.calls(*before) + g.results(), g.inputs, g.features, above)


# In these the holes are those of `prover_programs`. `‹one ¦ other ‖ wrong›` is a choice, where the
# options after ‖ are mistakes. `‹name: ...›` is the same choice wherever `‹name›` is. Lines of
# dashes part what goes above the program, its body, and what goes below.

RECURSIONS = {
    "a recursive contract with a closed form": """
        def f(n, t):
            if n ‹<= ‖ ==› 0:
                return t
            return f(n - 1, t + ‹by: 1 ¦ 2 ¦ -3›) + ‹more: 0 ¦ 1 ¦ 2›
        @lemma(of=f, decreases=lambda n, t: ‹n ¦ 2 * n ¦ n - 1 ‖ n - 3 ¦ -n ¦ t ¦ 0›)
        def closed(f: Callable[[int, int], int], n: int, t: int):
            assert f(n, t) == t + max(n, 0) * (‹by› + ‹more›) ‹ ‖ + (n > 1)›
        USING = [closed]
        ---
        return f(«small», «int»), f(a + 4, b)
    """,
    "a recursive definition that is unfolded": """
        def f(m, a, b):
            if m <= 0:
                return ‹a ¦ a - b ¦ 1›
            return ‹a + ¦ b - ¦ 2 * ¦ m +› f(‹m - 1 ¦ m - 2 ¦ m // 2 ‖ m›, b, ‹a ¦ a + b ¦ m›)
        @lemma(of=f, decreases=lambda m, a, b: ‹m ¦ m + 1 ‖ a›)
        def ends(f: Callable[[int, int, int], int], m: int, a: int, b: int):
            f(m, a, b)
        USING = [ends]
        ---
        unfold(f, c, a, b)
        unfold(f, c, b, a)
        return f(c, a, b), f(c, b, a)
    """,
    "a recursion on a list": """
        def f(items, t):
            if not items:
                return t
            return f(items[‹1: ¦ :-1 ‖ 0:›], t) + ‹by: 1 ¦ 2 ¦ -1›
        @lemma(of=f, decreases=lambda items, t: ‹len(items) ‖ t›)
        def counts(f: Callable[[list[T], int], int], items: list[T], t: int):
            assert f(items, t) == t + ‹by› * len(items) ‹ ‖ - (len(items) > 1)›
        USING = [counts]
        ---
        return f(«list», a), f(‹qs ¦ [(x, a) for x in xs] ¦ [Pair(a)] * c›, «int»)
    """,
    "a recursion on a function": """
        def f(h, n):
            if n <= 0:
                return h(0)
            return f(lambda k: h(k + ‹by: 1 ¦ 2 ¦ -1›), n - ‹1 ‖ 0›)
        @lemma(of=f, decreases=lambda h, n: ‹n ‖ 1 - n›)
        def shifts(f: Callable[[Callable[[int], T], int], T], h: Callable[[int], T], n: int):
            assume(n >= 0)
            assert f(h, n) == h(‹by› * ‹n ‖ min(n, 1)›)
        USING = [shifts]
        ---
        return f(lambda x: «int x», c + 1), f(lambda x: (x, b), ‹c ¦ 3 ‖ a›)[0]
    """,
    "a lemma that uses itself": """
        @lemma(decreases=lambda n, t: ‹n ¦ n + 1 ‖ n - 2 ¦ -n ¦ t›)
        def adds_up(n: int, t: int):
            assume(n >= 0)
            with steps():
                if ‹n > 0 ¦ n ‖ True›:
                    use(adds_up, ‹n - 1 ‖ n ¦ n + 1›, t)
            assert sum(‹by: 1 ¦ 2 ¦ -3› for k in range(t, t + n)) == ‹by› * n ‹ ‖ + (n > 5)›
        ---
        use(adds_up, c + 6, a)
        return sum(‹by› for k in range(a, a + c + 6))
    """,
    "a lemma that uses itself on a function": """
        @lemma(decreases=lambda h, n: ‹n ‖ h(n) ¦ 1›)
        def telescopes(h: Callable[[int], int], n: int):
            assume(n >= ‹0 ‖ -1›)
            if n > 0:
                use(telescopes, h, n - ‹1 ‖ 0›)
            assert sum(h(k + 1) - h(k) for k in range(n)) == h(n) - h(‹0 ‖ 1›)
        ---
        h = lambda x: «int x»
        use(telescopes, h, a + ‹more: 4 ¦ 9 ‖ -1›)
        return sum(h(k + 1) - h(k) for k in range(a + ‹more›))
    """,
    "a recursion that ends only from a natural number": """
        def f(n):
            return 0 if n == 0 else f(n - 1) + ‹by: 1 ¦ 2›
        @lemma(of=f, decreases=lambda n: n)
        def scales(f: Callable[[int], int], n: int):
            assume(n >= 0 or ‹least: 0 ‖ -1› < 0)
            assert f(n) == ‹by› * n
        USING = [scales]
        ---
        return f(‹least›), f(c + 5)
    """,
    "a recursion with a constant depth": """
        def f(n, h):
            return h(n) if n <= 0 else f(n - 1, lambda k: h(k) ‹+ ¦ - ¦ *› n)
        ---
        return f(‹0 ¦ 2 ¦ 3›, lambda x: «int x»)
    """,
}

_KEPT = """
        Function = Callable[[int], int]
        def kept(f): return f
        @lemma(of=kept)
        def keeps(kept: Callable[[Function], Function], f: Function):
            kept(f)
        USING = [keeps]
        ---"""

CONSTRUCTS = {
    "a closure made in a loop": """
        out = []
        for x in ‹(a, b) ¦ («int», «int», «int»)›:
            out.append(‹lambda y: «int x y» + x ¦ lambda y, x=x: «int x y» + x ¦ adder(x)›)
        return [f(c) for f in out]
    """,
    "a closure made in a comprehension": """
        fs = [‹lambda y: x - y ¦ lambda y, x=x: x - y ¦ adder(«int x»)› for x in «sequence»]
        return [f(«int») for f in fs]
    """,
    "a closure called in its comprehension": """
        return [
            ‹(lambda y: «int x y»)(x) ¦ at_one(lambda y: x + y) ‖ [lambda: y for y in (x, b)][0]()›
            for x in «sequence»
        ]
    """,
    "a closure whose variable changes": """
        ‹f = lambda x: x + n ¦ def f(x): return m - n + x ‖ f = [lambda x: x + n][0]›
        g = ‹adder(n) ¦ adder(f(1)) ¦ lambda x: f(x) + 1 ‖ f›
        first = f(1)
        n = «int» + 1
        return first, f(1), g(1)
    """,
    "a closure given to a contract": f"""{_KEPT}
        f = kept(lambda x: x + ‹n ¦ b ¦ «int x»›)
        g = kept(‹adder(n) ¦ lambda x, n=n: x - n ¦ lambda x: x - b›)
        ‹n = «int» + 1 ¦ pass ¦ pass›
        return f(c), g(c), n
    """,
    "a generator that returns early": """
        def made(items):
            for x in items:
                if «bool x»:
                    return «int x»
                yield «int x»
            yield «int»
        return list(‹made((a, b, c)) ¦ relayed(lambda: made((«int», «int»))) ¦ made(«sequence»)›)
    """,
    "a generator that returns from a search": """
        def made(items):
            yield «int»
            for x in items:
                if «bool x»:
                    return x
            yield from «items»
        return list(relayed(lambda: made(«sequence»)))
    """,
    "a generator with an invariant": """
        def until(items, stop):
            for x in items:
                if x ‹order: == ¦ > ¦ <› stop:
                    return
                yield x + ‹by: 0 ¦ 1 ¦ stop›
        ---
        return list(until(xs, «int»))
        ---
        @stated.invariant(of=until)
        def so_far(items: list[int], stop: int, yielded: list[int], done: int):
            return len(yielded) == done and all(
                yielded[k] == items[k] + ‹by› ‹ ‖ + (k > 0)› and not items[k] ‹order› stop
                for k in range(done)
            )
    """,
    "a generator that reads a variable late": """
        items = ‹(x + n for x in «sequence») ¦ map(adder(n), «sequence») ¦ framed(n, «sequence», m)›
        ‹n = «int» + 1 ¦ m = «int» ¦ pass›
        return list(items)
    """,
    "an exception out of a search": """
        try:
            for x in «items»:
                if «bool x»:
                    raise ‹Odd ¦ Odd ¦ KeyError›
                ‹even(x) ¦ pass ¦ if «bool x»: return x ¦ if «bool x»: break›
        except ‹Odd ¦ ValueError ¦ (Odd, KeyError)›:
            return «int» + 10
        except «error»:
            return 20
        return «int»
    """,
    "an exception out of nested loops": """
        def search():
            for x in «sequence»:
                try:
                    for y in «sequence x»:
                        if «bool x y»:
                            raise ‹Odd ¦ KeyError›
                except ‹KeyError ¦ Odd›:
                    ‹continue ¦ return x ¦ raise Odd›
            return -9
        try:
            return search()
        except ‹Exception ¦ Odd›:
            return 9
    """,
    "an exception out of a loop with invariants": """
        try:
            for x in xs:
                n += ‹by: 1 ¦ 2›
                if x ‹order: == ¦ > ¦ <› b:
                    raise Odd
                m -= c
        except Odd:
            return m, n, 1
        return m, n, 0
        ---
        @stated.invariant(of=program)
        def counted(m: int, n: int, done: int, a: int, c: int):
            return n == ‹by› * ‹done ‖ min(done, 1)› and m == a - c * done
        @stated.invariant(of=program)
        def none_so_far(xs: list[int], b: int, done: int):
            return not any(x ‹order› b for x in xs[: done ‹ ‖ + 1›])
    """,
    "an exception out of a generator": """
        def made():
            for x in ‹(a, b) ¦ «sequence»›:
                try:
                    y = even(x)
                except ‹Odd ¦ Odd ¦ KeyError›:
                    ‹return ¦ continue›
                yield y
        try:
            return ‹list(made()) ¦ next(made(), 7)›
        except Odd:
            return -1
    """,
    "an invariant that names the proof's inputs": """
        def drained(left):
            total = 0
            while left > 0:
                left, total = left - 1, total + ‹by: 1 ¦ 3›
            return total
        ---
        return drained(‹c ‖ c + 1›), a
        ---
        @stated.invariant(of=drained, decreases=lambda left: ‹left ‖ -left›)
        def moved(left: int, total: int, c: int):
            return left >= 0 and total == ‹by› * (c - left)
    """,
    "steps": """
        with steps():
            x = «int»
            if «bool x»:
                assert «bool x» or «bool» or «bool x»
            ‹pass ¦ y = x ‖ n = x›
        return «int» + n
    """,
    "exhibit": """
        exhibit(‹w: «int»›)
        assert any(k * k * k == (‹w›) ** 3 ‹ ‖ + 20› for k in every(‹int ‖ NATURALS›))
        return «int»
    """,
    "every in an if": """
        if ‹any ¦ all›(‹2 * k == a ¦ k + c > 1 ¦ k != b ¦ k in xs› for k in every(NATURALS)):
            return «int»
        return «int» + 10
    """,
    "every in a for": """
        @lemma
        def halves(k: int):
            assume(k >= ‹0 ‖ -9 ¦ 1›)
            assert k // 2 <= k
        ---
        for k in every(‹NATURALS ‖ int›):
            ‹use(halves, k) ¦ use(halves, k + c) ¦ use(halves, abs(k))›
        return «int»
    """,
    "a power": """
        return ‹a ¦ q ¦ 3 ¦ (-2) ¦ «small»› ** ‹c ¦ c ¦ (c + 1) ¦ abs(b) ¦ p›, ‹0 ‖ r ** b›
    """,
    "a range with a step": """
        items = range(«small», «small» * 2, ‹2 ¦ 3 ¦ -1 ¦ -2 ¦ -3›)
        return list(‹items ¦ reversed(items) ¦ items[«end»:«end»]›), len(items), «int» in items
    """,
    "a starred target": """
        ‹m, *rest ¦ *rest, n ¦ m, *rest, n ¦ [*rest]› = ‹«items» ¦ [a, *«items», b]›
        return m, n, rest
    """,
}

_TYPES = {
    **dict.fromkeys("abc", INT),
    "p": BOOL,
    **dict.fromkeys("qr", RATIONAL),
    "xs": Type("list", (INT,)),
    "ys": Type("tuple", (INT,)),
    "qs": Type("list", (RATIONAL,)),
}


def _from(templates, seed, random):
    feature, chosen = list(templates)[seed % len(templates)], {}
    errs = seed // len(templates) % 2

    def choose(hole):
        if hole[2] in chosen:
            return chosen[hole[2]]
        right, _, wrong = hole[2].partition("‖")
        options = wrong if wrong and errs and random.random() < 0.5 else right
        chosen[hole[1]] = expanded(random.choice(options.split("¦")).strip(), 0, (), random)
        return chosen[hole[1]]

    text = re.sub(r"‹(?:([a-z]+): )?(.*?)›", choose, textwrap.dedent(templates[feature]))
    parts = expanded(text, random.choice((0, 1)), (), random).split("---\n")
    has_none_above = len(parts) == 1 or "@stated" in parts[1]
    above, body, below = [*[""] * has_none_above, *parts, ""][:3]
    body = f"m, n = a, 0\n{body.strip()}"
    read = (name for name in _TYPES if re.search(rf"\b{name}\b", body + below))
    values = any_inputs(random)
    return Script(
        body, {name: (_TYPES[name], values[name]) for name in read}, {feature}, above, below
    )


def with_recursion(seed, random, names):
    """Some measures don't fall, some recursions don't end, and some statements are false."""
    return _from(RECURSIONS, seed, random)


def with_a_construct(seed, random, names):
    """Closures, generators, exceptions and the words of a proof."""
    return _from(CONSTRUCTS, seed, random)
