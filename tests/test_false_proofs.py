"""False statements that turn on how lemmas, invariants and contracts meet Python.

Each is false only at one huge number, so no random case helps. The prover must find a gap.
"""

import re
import runpy
import sys
import textwrap
from pathlib import Path

import pytest

from compac.claims.proofs import proof_spec_of
from compac.kernel import CompacError
from compac.prover.engine import ProverRun

MODULE = """
from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from compac.claims import by_induction, every, granted, proof, use
from compac.kernel import NATURALS, Name, stall

USING = []
{above}
@proof(using=USING)
def it(n: int) -> None:
    if n == 10**30:
{body}
{below}
"""

LISTS = """
from functools import cache
from compac.kernel import Enumeration, Rational
from compac.kernel.computability.enumerations import (
    _counts, _number_of_tuples, _sequence_at, _tuple_at, in_shells
)
"""

NAMED = "from typing import NamedTuple\nclass Both(NamedTuple):\n    x: int\n    y: int\n"

IDLE = """
def scan(m):
    for k in range(m):
        pass
@proof
def lemma(m: int) -> None:
    scan(m)
"""
SMALL = "use(lemma, n)\nassert n <= 6"

# What stands above the proof, its body, what stands below it, and words of the reason.
FALSE = {
    "a lemma's loop is run past its exit": (
        """
        def scan(m):
            for k in range(m):
                if k == 5:
                    break
                assert k < 5
        @proof
        def lemma(m: int) -> None:
            scan(m)
        @lemma.invariant(of=scan)
        def early(done: int) -> bool:
            return done <= 5
        """,
        SMALL,
        "",
        "n <= 6",
    ),
    "a contract hides the length of a lemma's loop": (
        """
        def three(m):
            return 3
        @proof(of=three)
        def contract(three: Callable[[int], int], m: int) -> None:
            assert three(m) == 3
        USING = [contract]
        @proof
        def lemma(m: int) -> None:
            for k in range(three(m)):
                if k == 1:
                    break
                assert k < 1
        """,
        SMALL,
        "",
        "n <= 6",
    ),
    "an invariant has a false induction inside a lemma": (
        IDLE,
        SMALL,
        """
        @it.invariant(of=scan)
        def holds(m: int) -> bool:
            return by_induction(lambda j: j <= 6, m)
        """,
        "n <= 6",
    ),
    "an invariant grants a fact inside a lemma": (
        IDLE,
        SMALL,
        """
        @it.invariant(of=scan)
        def holds(m: int) -> bool:
            granted(m <= 6, "nonsense")
            return True
        """,
        "n <= 6",
    ),
    "closures that a loop keeps share its variable": (
        """
        def makers(m):
            made = []
            for k in range(m):
                made.append(lambda: k)
            return made
        """,
        "assert makers(n)[0]() == 0",
        """
        @it.invariant(of=makers)
        def holds(made: list[Callable[[], int]], done: int) -> bool:
            return len(made) == done and all(made[j]() == j for j in range(done))
        """,
        "while k, which it reads, may change",
    ),
    "a closure outlives its variable inside a contract's result": (
        """
        def same(f):
            return f
        @proof(of=same)
        def contract(same: Callable[..., Callable[[], int]], f: Callable[[], int]) -> None:
            assert same(f)() == f()
        USING = [contract]
        """,
        "x = 0\nf = lambda: x\nkept = same(lambda: f())\nx = 1\nassert kept() == 0",
        "",
        "while f, which it reads, may change",
    ),
    "a closure sees a paused generator": (
        """
        def paused():
            x = 1
            f = lambda: x
            x = 2
            yield f
            x = 1
        """,
        "assert next(paused())() == 1",
        "",
        "while x, which it reads, may change",
    ),
    "an iterable is taken for an iterator": (
        """
        def ones(m):
            return [1]
        @proof(of=ones)
        def contract(ones: Callable[[int], Iterable[int]], m: int) -> None:
            assert list(ones(m)) == [1]
        USING = [contract]
        """,
        "assert next(ones(n)) == 1",
        "",
        "an iterator",
    ),
    "a lemma says that each iterable is an iterator": (
        """
        @proof
        def lemma(xs: Iterable[int]) -> None:
            assert isinstance(xs, Iterator)
        """,
        "use(lemma, [1])\nassert n <= 6",
        "",
        "whether any Iterable",
    ),
    "1 is taken for True": (
        """
        @proof
        def lemma(x: Literal[0, True]) -> None:
            assert x == 0 or isinstance(x, bool)
        """,
        "use(lemma, 1)\nassert n <= 6",
        "",
        "Literal",
    ),
    "a range is too long for len": ("", "assert len(range(n)) == n", "", "len()"),
    "every reads a closure's variable": (
        """
        kind = NATURALS
        def make(kind):
            return lambda: all(k >= 0 for k in every(kind))
        of_ints = make(int)
        """,
        "assert of_ints()",
        "",
        "of_ints()",
    ),
    "a name is mangled": (
        """
        __x, _Box__x = 1, 2
        class Box:
            def __init__(self): pass
            def get(self): return __x
        """,
        "assert Box().get() == 1",
        "",
        "mangles",
    ),
    "a loop carries a function whose variable goes on changing": (
        """
        def last(m):
            k, f, seen = 0, (lambda: 0), 0
            for k in range(m):
                seen = f()
                f = lambda: k
            return seen
        """,
        "assert last(n) == n - 2",
        """
        @it.invariant(of=last)
        def holds(f: Callable[[], int], seen: int, done: int) -> bool:
            return f() == max(done - 1, 0) and seen == max(done - 2, 0)
        """,
        "f, a function that is kept from turn to turn",
    ),
    "a generator's loop reads a name": (
        """
        def read(name, m):
            for k in range(m):
                name(k)
                yield k
        """,
        "name = Name(lambda p: p)\nlist(read(name, n))\nassert name.use == 0",
        """
        @it.invariant(of=read)
        def holds(yielded: list[int]) -> bool:
            return True
        """,
        "the use of a name",
    ),
    "a method keeps a function whose variable changes": (
        """
        class Box:
            def __init__(self): pass
            def keep(self, f): self.f = f
        """,
        "box, x = Box(), 0\nbox.keep(lambda: x)\nx = 1\nassert box.f() == 0",
        "",
        "a change to an object",
    ),
    "a function reads all of an endless run": (
        "def spin():\n    all(True for _ in stall())\n    return 0",
        "assert spin() == 0",
        "",
        "stall()",
    ),
    **{
        f"a cache in `{body}`": (LISTS, body, "", words)
        for body, words in [
            ("f = cache(lambda k: iter([k]))\nassert list(f(0)) == list(f(0))", "a cache, other"),
            ("assert Enumeration(cache)(3) == 3", "a cache, other"),
            ("e = in_shells(lambda m: [iter([m])])\nassert list(e(0)) == list(e(0))", "twice"),
            ("e = in_shells(lambda m: [Name(abs)])\ne(0)(5)\nassert e(0).use == 0", "the use of"),
            ("assert not isinstance(_counts((5,), Rational(2))[0], int)", "the key of a cache"),
            ("assert _number_of_tuples((-1,)) >= 1", "no size is negative"),
            ("_tuple_at((-1, -1), 0)", "no size is negative"),
            ("_sequence_at(-2, 1)", "no size is negative"),
        ]
    },
    "a named tuple's getters are swapped": (
        f"{NAMED}Both.x, Both.y = Both.y, Both.x",
        "assert Both(1, 2).x == 1",
        "",
        "Both",
    ),
    "a sequence is a named tuple": (
        f"""{NAMED}
from collections.abc import Sequence
@proof
def lemma(p: Sequence[int]) -> None:
    assert not isinstance(p, Both)""",
        "use(lemma, (1, 2))",
        "",
        "whether any Sequence",
    ),
}


def loaded(folder, above, body, below):
    above, below = textwrap.dedent(above), textwrap.dedent(below)
    text = MODULE.format(above=above, body=textwrap.indent(body, " " * 8), below=below)
    (folder / "false.py").write_text(text)
    return proof_spec_of(runpy.run_path(str(folder / "false.py"))["it"])


@pytest.mark.parametrize("case", FALSE.values(), ids=FALSE)
def test_it_is_not_proved(tmp_path, case):
    *parts, words = case
    gap = ProverRun(100_000, 0).gap_in(loaded(tmp_path, *parts))
    assert gap is not None and words in gap.reason


@pytest.mark.parametrize(
    ("options", "parameter", "words"),
    [
        ("", "yielded: Iterable[int]", "must be list"),
        ("", "m", "its type"),
        (", decreases='m'", "m: int", "takes a function"),
    ],
)
def test_a_malformed_invariant_is_refused_where_it_stands(tmp_path, options, parameter, words):
    below = f"@it.invariant(of=scan{options})\ndef holds({parameter}) -> bool:\n    return True"
    with pytest.raises(CompacError, match=rf"false.py:\d+: .*{words}"):
        loaded(tmp_path, IDLE, "pass", below)


@pytest.mark.skipif(sys.version_info < (3, 12), reason="it has no type parameters")
def test_a_type_parameter_hides_a_variable(tmp_path):
    gap = ProverRun(100_000, 0).gap_in(
        loaded(tmp_path, "", "def g[n]():\n    return n\nassert g() == n", "")
    )
    assert "doesn't model: `def g[n]" in gap.reason


TRUSTED = {
    "infinite_iterator": "an iterator that is an input ends",
    "input_mutates": "a function that is an input is total, changes nothing",
    "opaque_nan": "== is identity on an opaque type",
}


def test_the_prover_alone_proves_no_false_file_but_on_a_printed_trust(compac):
    folder = Path(__file__).parent / "false_proofs"
    claims = compac("check", folder, "--engine", "prover", "--json").json["claims"]
    found = {c["theorem"]: c["engines"]["prover"] for c in claims if c["claim"] == "it"}
    assert found.keys() == {file.stem for file in folder.glob("*.py")}
    assert {name for name, one in found.items() if one["verdict"] == "proved"} == TRUSTED.keys()
    for name, words in TRUSTED.items():
        assert any(said.startswith(f"trusted: {words}") for said in found[name]["assumes"])
    assert sum(one["verdict"] == "refuted" for one in found.values()) >= 13
    true = [c for c in claims if c["claim"] != "it"]
    assert {c["engines"]["prover"]["verdict"] for c in true} == {"proved"}


HEAD = """
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal
from compac.claims import *
from compac.kernel import NATURALS, REALS, Enumeration, Name, Rational, stall
class A(Opaque): ...
class B(Opaque): ...
N = 10**30
"""

# Each starts with its name, and its counterexample unless that never ends or turns on `every`.
STATEMENTS = re.findall(
    r"^#### (\w+) ?([^\n]*)\n(.*?)(?=^####|\Z)",
    (Path(__file__).parent / "fixtures/false_statements.txt").read_text(),
    re.M | re.S,
)


@pytest.mark.parametrize(("name", "inputs", "text"), STATEMENTS, ids=[s[0] for s in STATEMENTS])
def test_a_statement_with_a_counterexample_is_not_proved(tmp_path, name, inputs, text):
    if name == "annotation_raises" and sys.version_info >= (3, 14):
        pytest.skip("annotations are not run at the def, so the statement is true")
    (tmp_path / f"{name}.py").write_text(HEAD + text)
    module = runpy.run_path(str(tmp_path / f"{name}.py"))
    proof = proof_spec_of(module["it"])
    assert not inputs or proof.run(eval(f"dict({inputs})", module)).error is not None
    assert ProverRun(100_000, 0).gap_in(proof) is not None
