"""What `check` and `show` print for a reader."""

import re
from fractions import Fraction

import pytest

from compac import machine
from compac.engines.catalog import known_theorems, select
from compac.engines.explain import shown
from compac.kernel import Done, Rational
from compac.strategies import samples
from compac.theory.adversaries.halting import attack
from compac.theory.attacks import Match, agreeing
from compac.tools import talk
from compac.tools.subjects import in_reading_order

THEOREMS = select([])

MODULE = '''"""A title.

Statement: {statement}
"""
from compac.claims import claim

@claim(of=abs)
def is_small(size, b: bool) -> None:
    """It is small."""
    assert size(b) < 2

@claim(of=abs)
def is_zero(size, b: bool) -> None:
    assert size(b) <= {most}

is_small.control(lambda b: 2, name="two", why="It is 2.")
is_zero.control(lambda b: 2, name="two", why="It is 2.")
'''


def module(statement="it is small. It is zero.", most=1):
    return MODULE.format(statement=statement, most=most)


def test_check_gives_a_line_for_each_theorem_and_detail_only_where_it_is_due(compac, write):
    good, other, bad = (
        write(f"{name}.py", module(most=most))
        for name, most in (("good", 1), ("other", 1), ("bad", 0))
    )
    quick = ["--profile", "quick", "--engine", "enumeration", "--jobs", 1]
    assert compac("check", good, other, *quick).stdout.splitlines() == [
        "Other results",
        "  good   2 enumerated",
        "  other  2 enumerated",
        "",
        "2 results, 4 claims: 4 enumerated. 4 of 4 controls refuted.",
    ]
    failed = compac("check", good, bad, *quick)
    assert failed.returncode == 1 and "  bad   REFUTED: 1 enumerated, 1 refuted" in failed.stdout
    assert "Replay it: compac check bad.py::is_zero" in failed.stdout
    assert "enumeration  refuted" in failed.stdout and "is_small" not in failed.stdout
    verbose = compac("check", good, other, "--verbose", *quick).stdout
    assert verbose.count("enumeration  proved") == 4


def test_subjects_come_in_reading_order_and_none_is_lost():
    subjects = ["Other results", "Online", "Past the talk", "Computation on ℕ", "Online"]
    assert in_reading_order(subjects) == [*subjects[3:1:-1], "Online", "Other results"]


def test_the_sections_that_were_once_parsed_are_plain_text(compac, write):
    old = 'it is small.\n\nChecked: both cases.\n\nClaims by sentence:\n  "gone": no_such_claim'
    shown = compac("show", write("mine.py", module(old)), "--json").json
    assert shown["sections"] == {
        "Statement": 'it is small.\n\nChecked: both cases.\n\nClaims by sentence: "gone": '
        "no_such_claim"
    }
    assert compac("check", "mine.py", "--engine", "enumeration").returncode == 0


MAIN = """
from typing import Annotated
from compac.claims import assume, claim, granted, lemma, proof, use
from compac.strategies import counts

@lemma
def step(n: int) -> None:
    {fact}
    assert n * n >= 0

@proof(main=True)
def everywhere(n: int) -> None:
    assume(n > 0, "positive")
    use(step, n)
    assert 2 * n > n

@claim(main={main})
def up_to_nine(n: Annotated[int, counts(0, 9)]) -> None:
    assume(n > 0, "positive")
    assert n**n >= n > 0

everywhere.without("positive", "0 is its own double.")
up_to_nine.without("positive", "0 is not.")
"""


@pytest.mark.parametrize(
    ("fact", "main", "strength"),
    [
        ("pass", False, "verified"),
        ("granted(n * n >= 0, 'squares')", False, "conditional"),
        ("pass", True, "enumerated"),
    ],
)
def test_a_result_is_as_strong_as_its_weakest_main_claim(compac, write, fact, main, strength):
    file, other = write("mine.py", MAIN.format(fact=fact, main=main)), write("other.py", module())
    lines = compac("check", file, other, "--profile", "quick").stdout.splitlines()
    assert lines[1:3] == [f"  mine   {strength}", "  other  2 bounded"]
    assert f"By the weakest main claim, of 1 result: 1 {strength}." in lines
    assert compac("list", file).stdout.endswith(f"(at best {strength})\n")
    assert f"Strength: at best {strength}," in compac("show", file).stdout


def test_a_run_that_leaves_out_a_main_claim_gives_the_result_no_strength(compac, write):
    file = write("mine.py", MAIN.format(fact="pass", main=True))
    assert compac("check", file, "--profile", "quick", "--json").json["strengths"] == {
        "mine": "enumerated"
    }
    assert "strengths" not in compac("check", file, "--engine", "prover", "--json").json
    assert "weakest" not in compac("check", f"{file}::everywhere", "--profile", "quick").stdout


def test_each_of_our_results_starts_with_a_main_claim():
    for theorem in (theorem for theorem in THEOREMS if theorem.sort == "result"):
        assert next(c for c in theorem.claims if c.role != "lemma").role == "main", theorem.name


def test_the_talks_items_agree_with_the_modules_and_the_docs(root):
    items = [*talk.THEOREMS, *talk.DEFINITIONS, *talk.REMARKS]
    listed = {name for item in items for name in item.modules}
    assert set(talk.REPAIRS) <= listed <= set(known_theorems())
    assert set(talk.REPAIRS) == {
        theorem.name
        for theorem in THEOREMS
        for claim in theorem.claims
        if any(control.name.startswith(talk.CONTROL) for control in claim.controls)
    }
    rows = re.findall(r"^\| (.*?) \|.*\| (`.*`) \|$", (root / "docs/talk.md").read_text(), re.M)
    for words, cell in rows:
        modules = set(re.findall(r"\w+", cell))
        assert ("†" in words) == bool(modules & set(talk.REPAIRS)), words
        for number in re.findall(r"\d\.\d+", words):
            [item] = [item for item in items if number in item.label.split()]
            assert item.modules[0] in modules


def maker():
    return [lambda: 0]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (lambda k: 2 * k, "(k ↦ 2 * k)"),
        (maker(), "[<a function from maker>]"),
        ((maker, abs), "(maker, abs)"),
        ([[1].__getitem__, (1,).__getitem__], "[<a look-up in a list>, <a look-up in a tuple>]"),
        (object(), "<object object>"),
        (["<function f at 0x1f>"], "['<function f at 0x1f>']"),
    ],
)
def test_a_function_is_shown_by_its_name_or_its_formula(value, text):
    assert shown(value) == text


def test_a_long_number_is_shown_by_its_ends_and_its_length():
    n, text = 10**5000 + 7, f"1{'0' * 19}...{'0' * 19}7 (5,001 digits)"
    assert shown(-n) == f"-{text}"
    assert shown({"k": [(n, 2)]}) == f"{{'k': [({text}, 2)]}}"
    assert shown(Done(Fraction(1, n))) == f"Done(value=Fraction(1, {text}))"
    assert shown(Rational(n, 2)) == f"Rational({text}, 2)"
    assert shown(10**200) == str(10**200)


def test_one_of_a_thing_is_singular():
    assert agreeing("1 steps, 11 steps, 2,001 steps") == "1 step, 11 steps, 2,001 steps"
    assert samples(3, max_size=1)._describe("standard").startswith("up to 1 example on 3 points")
    assert repr(machine("1RZ1RZ")).startswith("Halts after 1 step, with 1 non-blank cell.\n")
    refuted = attack(lambda table, number: next(table.steps(number)) is None, Match())
    assert "simulating 1 step," in refuted.explanation
