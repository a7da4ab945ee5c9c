"""Recursion, `unfold` and functions named by their formulas prove nothing false."""

import runpy
import textwrap

import pytest

from compac.claims.proofs import proof_spec_of
from compac.prover.engine import ProverRun

TOP = """
from collections.abc import Callable, Sequence
from compac.claims import assume, proof, unfold, use

F = Callable[[int], int]
G = Callable[[int, int], int]
Gives = Callable[..., int]

def both(f):
    return f(0) + 2 * f(1)

@proof(of=both)
def both_is_total(both: Gives, f: F):
    both(f)

def triangle(n):
    return 0 if n <= 0 else n + triangle(n - 1)

@proof(of=triangle, decreases=lambda n: n)
def triangle_is_total(triangle: Gives, n: int):
    assert triangle(n) >= 0

def size(xs):
    return len(xs)

@proof(of=size)
def size_is_total(size: Gives, xs: list[int]):
    size(xs)

ALL = [both_is_total, triangle_is_total, size_is_total]
"""


def lemma(inputs, body, options=""):
    lines = textwrap.indent(body, "    ")
    return f"@proof(using=ALL{options})\ndef it({inputs}):\n{lines}\n"


def contract(body, asserted, measure="n"):
    lines = textwrap.indent(body, "    ")
    return (
        f"def spin(n):\n{lines}\n"
        f"@proof(of=spin, using=ALL, decreases=lambda n: {measure})\n"
        f"def it(spin: Gives, n: int):\n    {asserted}\n"
    )


DOWN = ", decreases=lambda n: n"
ENDS = "the recursion ends"
GAUSS = (
    "assume(n >= 0)\nunfold(triangle, n)\nif n > 0:\n    use(it, n - 1)\nassert 2 * triangle(n) == "
)

TRUE = {
    "a closed form": lemma("n: int", GAUSS + "n * (n + 1)", DOWN),
    "two ways to write a function": lemma(
        "f: F", "def g(k):\n    return f(k)\nassert both(f) == both(g) == both(lambda j: g(j))"
    ),
    "the tail of a list": lemma("x: int, xs: list[int]", "assert size([x, *xs][1:]) == size(xs)"),
    "a call inside a function": contract(
        "return 0 if n <= 0 else both(lambda k: spin(n - 1))", "spin(n)"
    ),
}

FALSE = {
    "a wrong closed form": (lemma("n: int", GAUSS + "n * n", DOWN), "can't prove"),
    "the same inputs": (lemma("n: int", "assume(n >= 0)\nuse(it, n)\nassert False", DOWN), ENDS),
    "no floor": (lemma("n: int", "use(it, n - 1)\nassert False", DOWN), ENDS),
    "upwards": (lemma("n: int", "assume(n >= 0)\nuse(it, n + 1)\nassert False", DOWN), ENDS),
    "no base": (
        lemma("n: int", "assume(n >= 0)\nuse(it, n - 1)\nassert False", DOWN),
        "hypothesis",
    ),
    "no measure": (lemma("n: int", "use(it, n - 1)\nassert False"), "uses itself"),
    "a measure that is a fraction": (
        "from compac.kernel import Rational\n"
        + lemma(
            "x: Rational",
            "assume(x > 0)\nuse(it, x / 2)\nassert False",
            ", decreases=lambda x: x",
        ),
        "an int",
    ),
    "an input that is rebound": (
        lemma("n: int", "assume(n >= 0)\nn = n + 1\nuse(it, n - 1)\nassert False", DOWN),
        ENDS,
    ),
    "one turn of a loop too many": (
        lemma(
            "n: int", "assume(n >= 0)\nfor k in range(n + 1):\n    use(it, k)\nassert False", DOWN
        ),
        ENDS,
    ),
    "through another lemma": (
        "@proof(decreases=lambda n: n)\ndef other(n: int):\n    use(it, n)\n    assert False\n"
        + lemma("n: int", "use(other, n)\nassert False", DOWN),
        "uses itself",
    ),
    "a function that never ends": (contract("return spin(n) + 1", "spin(n)"), ENDS),
    "inside a list": (contract("return len([spin(n) for _ in range(n)])", "spin(n)"), ENDS),
    "inside a function that is passed on": (
        contract("return both(lambda k: spin(n))", "spin(n)"),
        ENDS,
    ),
    "two functions deep": (
        contract(
            "return both(lambda k: both(lambda j: spin(n - 1 + j)))", "assume(n > 0); spin(n)"
        ),
        "hypothesis holds: n > 0",
    ),
    "through a helper": (
        "def helper(n):\n    return spin(n)\n" + contract("return helper(n)", "spin(n)"),
        ENDS,
    ),
    "a result of another type": (
        contract("return None if n <= 0 else spin(n - 1)", "spin(n)"),
        "None where",
    ),
    "a false contract": (
        contract("return 1 if n <= 0 else spin(n - 1) - 1", "assert spin(n) > 0"),
        "can't prove",
    ),
    "a contract that never calls": (contract("return spin(n)", "pass"), "its own inputs"),
    "unfolding itself": (
        contract("unfold(spin, n)\nreturn 0", "assert spin(n) == 1"),
        "no contract",
    ),
    "unfolding with no contract": (
        "def bad(n):\n    return bad(n) + 1\n" + lemma("n: int", "unfold(bad, n)\nassert False"),
        "no contract",
    ),
    "unfolding with a false contract": (
        "def bad(n):\n    return bad(n) + 1\n"
        "@proof(of=bad, decreases=lambda n: n)\ndef total(bad: Gives, n: int):\n    bad(n)\n"
        "ALL.append(total)\n" + lemma("n: int", "unfold(bad, n)\nassert False"),
        ENDS,
    ),
    "unfolding outside the hypotheses": (
        "def half(n):\n    return half(n) + 1 if n < 0 else 0\n"
        "@proof(of=half)\ndef total(half: Gives, n: int):\n    assume(n >= 0)\n    half(n)\n"
        "ALL.append(total)\n" + lemma("n: int", "unfold(half, -1)\nassert False"),
        "hypothesis",
    ),
    "two functions": (lemma("f: F, g: F", "assert both(f) == both(g)"), "can't prove"),
    "two captured values": (
        lemma("g: G, a: int, b: int", "assert both(lambda k: g(a, k)) == both(lambda k: g(b, k))"),
        "can't prove",
    ),
    "a captured value and the argument": (
        lemma("g: G, a: int", "assert both(lambda k: g(a, k)) == both(lambda k: g(k, a))"),
        "can't prove",
    ),
    "an inner and an outer argument": (
        lemma(
            "g: G",
            "one = both(lambda j: both(lambda k: g(j, k)))\n"
            "assert one == both(lambda j: both(lambda k: g(k, k)))",
        ),
        "can't prove",
    ),
    "two arguments in turn": (
        "def pair(g):\n    return g(0, 1)\n"
        "@proof(of=pair)\ndef total(pair: Gives, g: G):\n    pair(g)\nALL.append(total)\n"
        + lemma("g: G", "assert pair(g) == pair(lambda j, k: g(k, j))"),
        "can't prove",
    ),
    "two branches": (
        lemma("a: int", "assert both(lambda k: a if k else 0) == both(lambda k: 0 if k else a)"),
        "can't prove",
    ),
    "a function that fails somewhere": (
        lemma("f: F", "assert both(lambda k: f(1 // k)) == both(lambda k: f(1 // k))"),
        "divide by zero",
    ),
    "an assertion inside a function": (
        lemma("f: F", "def g(k):\n    assert False\n    return 0\nboth(g)"),
        "can't prove",
    ),
    "the tail of a list that may be empty": (
        lemma("x: int, xs: list[int]", "assert [*xs, x][1:] == [*xs[1:], x]"),
        "can't prove",
    ),
    "a list and a tuple": (
        lemma(
            "f: Callable[[Sequence[None]], int], a: Sequence[None], b: Sequence[None]",
            "assume(len(a) == len(b))\nassert f(a) == f(b)",
        ),
        "can't prove",
    ),
}


def gap_in(folder, text):
    (folder / "it.py").write_text(TOP + text)
    return ProverRun(100_000, 0).gap_in(proof_spec_of(runpy.run_path(str(folder / "it.py"))["it"]))


@pytest.mark.parametrize("text", TRUE.values(), ids=TRUE)
def test_it_is_proved(tmp_path, text):
    assert gap_in(tmp_path, text) is None


@pytest.mark.parametrize(("text", "words"), FALSE.values(), ids=FALSE)
def test_it_is_not_proved(tmp_path, text, words):
    gap = gap_in(tmp_path, text)
    assert gap is not None and words in gap.reason
