"""Every input to every parser gives a value or our own error. `make fuzz` runs these for longer."""

import argparse
import copy
import importlib
import json
import os
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import compac
from compac.claims.certificates import Facts
from compac.claims.domains import Recording
from compac.engines.kept import read_kept
from compac.engines.loading import load_object
from compac.engines.results import read_results
from compac.fast import numerals
from compac.kernel import CompacError, Machine, Rational
from compac.oracle.conformance.capabilities import Capabilities
from compac.oracle.conformance.fixed_cases import fixed_cases
from compac.oracle.conformance.rules import Wrong, judge
from compac.oracle.methods import ask
from compac.oracle.server import answer_line
from compac.tools.commands import learn, predict, vc
from compac.tools.commands.conform import read_known_failures
from compac.tools.report.typeset import typeset

FIXTURES = Path(__file__).parent / "fixtures/format-1"
fuzzed = settings(max_examples=int(os.environ.get("COMPAC_FUZZ_CASES", "300")))


def made_of(pieces, most=14):
    return st.lists(
        st.sampled_from(pieces) | st.sampled_from(pieces) | st.text(max_size=1), max_size=most
    ).map("".join)


NUMERALS = made_of([*"0179-+./eE_ ", "00", "99999999999", "٣", "\n"], 8)
VALUES = st.recursive(
    st.sampled_from(
        [
            None,
            True,
            0,
            1,
            -1,
            2,
            10**30,
            0.5,
            "",
            "0",
            "-1",
            "1/3",
            "1e400",
            "pi",
            "sqrt",
            "table",
            "box",
        ]
    )
    | NUMERALS,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)


@st.composite
def damaged(draw, documents):
    """A good document, with one part replaced, removed or repeated."""
    holder = [copy.deepcopy(draw(st.sampled_from(documents)))]
    parent, key = holder, 0
    while isinstance(parent[key], (list, dict)) and parent[key] and draw(st.integers(0, 5)):
        parent = parent[key]
        key = draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
    how = draw(st.integers(0, 3))
    if how == 2 and parent is not holder:
        del parent[key]
    else:
        parent[key] = [parent[key]] * 2 if how == 3 else draw(VALUES)
    return holder[0]


@fuzzed
@given(NUMERALS)
def test_rationals(text):
    with suppress(CompacError):
        assert Rational(text) == numerals.read(text) == Fraction(text)
    with suppress(CompacError):
        assert str(Recording.parse(f"search:{text}")).startswith("search:")


@fuzzed
@given(
    made_of(
        [
            *"0129.+-*/^(), e",
            "pi",
            "sqrt(",
            "exp(",
            "log(",
            "asin(",
            "tan(",
            "max(",
            "1e9",
            "**",
            "^-",
        ],
        10,
    )
)
def test_expressions(text):
    with suppress(CompacError):
        assert str(compac.real(text, 3))[-4] == "."


@fuzzed
@given(made_of(["1RB", "0LA", "---", "1RZ", "2LC", "_", "1", "R", "a"]))
def test_machines(text):
    with suppress(CompacError):
        machine = Machine.parse(text)
        assert Machine.parse(str(machine)) == machine
        assert compac.machine(text, 300).steps == machine.run(300).steps


CELLS = [
    *',;\t\n\n\r" 01',
    ",0\n",
    ",1\n",
    "x",
    "yes",
    "1.5",
    "1,234",
    "1/0",
    "1e9999",
    "sep=",
    "\ufeff",
    "\0",
]


@fuzzed
@given(
    made_of(CELLS, 30).map(str.encode) | st.binary(max_size=30),
    st.sampled_from(
        [
            [],
            ["--header"],
            ["--no-header"],
            ["--label", "x"],
            ["--label", "1"],
            ["--label", "0"],
            ["--positive", "x"],
            ["--features", "9"],
        ]
    ),
    st.sampled_from(["stump", "box", "halfspace"]),
)
def test_tables(tmp_path_factory, data, options, kind):
    (path := tmp_path_factory.getbasetemp() / "fuzz.csv").write_bytes(data)
    for command, words in (
        (learn, [str(path), "--class", kind, *options]),
        (vc, [str(path)]),
        (predict, [str(FIXTURES / "fit.json"), str(path)]),
    ):
        parser = argparse.ArgumentParser()
        command.arguments(parser)
        with suppress(CompacError):
            assert command.run(parser.parse_args(words)) == 0


PROBES = fixed_cases()
REQUESTS = [{"jsonrpc": "2.0", "id": 1, "method": p.method, "params": p.params} for p in PROBES]


@fuzzed
@given(damaged(REQUESTS).map(lambda request: json.dumps(request).encode()) | st.binary(max_size=20))
def test_requests(line):
    replies = json.loads(answer_line(line) or "[]")
    for reply in replies if isinstance(replies, list) else [replies]:
        assert "result" in reply or reply["error"]["code"] in (
            1,
            2,
            3,
            -32600,
            -32601,
            -32602,
            -32700,
        )


@fuzzed
@given(st.sampled_from(PROBES), st.data())
def test_responses(probe, data):
    with suppress(Wrong):
        assert (
            judge(probe.method, probe.params, data.draw(damaged([ask(probe.method, probe.params)])))
            is None
        )
    with suppress(CompacError):
        assert isinstance(
            Capabilities.read(data.draw(damaged([ask("hello", {"protocol": 1})]))), Capabilities
        )


@fuzzed
@given(st.sampled_from(sorted(FIXTURES.glob("*.certificate.json"))), st.data())
def test_certificates(path, data):
    saved = json.loads(path.read_text())
    candidate = load_object(f"{FIXTURES / saved['candidate']['file']}:{saved['candidate']['name']}")
    checker = importlib.import_module(f"compac.claims.checkers.{saved['what'].replace('-', '_')}")
    with suppress(CompacError):
        assert checker.check(candidate, Facts(data.draw(damaged([saved["facts"]])))) is None


@pytest.mark.parametrize(
    ("file", "read"),
    [
        ("results.json", read_results),
        ("counterexamples.json", read_kept),
        ("known-failures.json", read_known_failures),
    ],
)
@fuzzed
@given(data=st.data())
def test_stored_files(tmp_path_factory, file, read, data):
    document = data.draw(damaged([json.loads((FIXTURES / file).read_text())]))
    (path := tmp_path_factory.getbasetemp() / file).write_text(json.dumps(document))
    with suppress(CompacError):
        assert read(path) is not None


@fuzzed
@given(made_of([*'$${}^_`<>&"x', "\\text{", "\\frac", "\\href{", "<img>", "\\left"]))
def test_formulas(text):
    assert "<img" not in typeset(text) and "href=" not in typeset(text)
