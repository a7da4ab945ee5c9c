"""What `check` and `show` print for a reader, and the words that tie claims to statements."""

import re
from fractions import Fraction

import pytest

from compac import machine
from compac.engines.catalog import known_theorems, select, theorem_at
from compac.engines.explain import shown
from compac.kernel import CompacError, Done, Rational
from compac.strategies import samples
from compac.theory.adversaries.halting import attack
from compac.theory.attacks import Match
from compac.theory.words import agreeing
from compac.tools import talk
from compac.tools.statement import sentences
from compac.tools.subjects import in_reading_order

THEOREMS = select([])

MODULE = '''"""A title.

Statement: {statement}

Claims by sentence:
  {entries}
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


def module(statement="it is small. It is zero.", entries='"small": is_small', most=1):
    return MODULE.format(statement=statement, entries=entries, most=most)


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


def test_show_gives_just_the_sentences_that_the_module_names(compac, write):
    small, zero = compac("show", write("mine.py", module()), "--json").json["claims"]
    assert (small["says"], small["sentences"]) == ("It is small.", ["It is small."])
    assert zero["sentences"] == []


def test_sentences_end_only_at_their_stops(write, tmp_path):
    statement = 'a set is c.e. If $a. B$ or `c. D`, e.g. $x$ (Li et al. 2020). "So." Why?\n\nSmall.'
    write("split.py", module(statement, '"Small": is_*\n  "Why": is_zero,\n    is_small'))
    found = sentences(theorem_at(tmp_path / "split.py"))
    assert [(s.paragraph, s.text, s.claims) for s in found] == [
        (1, "A set is c.e. If $a. B$ or `c. D`, e.g. $x$ (Li et al. 2020).", ()),
        (1, '"So."', ()),
        (1, "Why?", ("is_zero", "is_small")),
        (2, "Small.", ("is_small", "is_zero")),
    ]


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ('"large": is_zero', 'no sentences of the Statement have "large"'),
        ('"is": is_zero', '2 sentences of the Statement have "is"'),
        ('"zero": is_zeor', "no claim is named 'is_zeor'. Did you mean is_zero"),
        ('"zero": was_*', "no claim is named 'was_*'"),
        ("zero: is_zero", "is not of the form"),
        ('"zero":', "is not of the form"),
    ],
)
def test_a_stale_entry_is_refused_at_its_line(write, tmp_path, entry, words):
    write("stale.py", module(entries=f'"small": is_small\n  {entry}'))
    with pytest.raises(CompacError, match=rf"stale\.py:7: .*{re.escape(words)}"):
        sentences(theorem_at(tmp_path / "stale.py"))


def test_check_does_not_pass_over_a_stale_entry(compac, write):
    assert compac("check", write("mine.py", module("it is tiny."))).refused("mine.py:6", "small")


def test_each_of_our_modules_says_what_its_claims_cover():
    silent = [t.name for t in THEOREMS if not any(sentence.claims for sentence in sentences(t))]
    assert silent == [], "each needs the paragraph 'Claims by sentence:' in its docstring"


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
    assert repr(machine("1RZ1RZ")) == "Halts after 1 step, with 1 non-blank cell."
    refuted = attack(lambda table, number: next(table.steps(number)) is None, Match())
    assert "simulating 1 step," in refuted.explanation
