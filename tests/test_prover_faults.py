"""Edits to a copy of the kernel. A fault that no test could reach breaks the nearest proof, and an
edit that changes nothing doesn't."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

# The obligations of `compac check`, without the controls or the search for a counterexample.
PROVE = """
import json, sys
from importlib import import_module
from compac.claims.proofs import proof_spec_of
from compac.prover.engine import ProverRun
from compac.engines.search import PROFILES

module, _, name = sys.argv[1].rpartition(".")
argument = proof_spec_of(getattr(import_module(f"compac.theorems.{module}"), name))
gap = ProverRun(PROFILES["standard"].proving, 0).gap_in(argument)
print(json.dumps(gap and gap.reason))
"""

# Each is a file of the kernel, and the proof that is nearest to one of its functions.
_CLASSES = "contracts.class_laws"
LEAST = "computability/fuel.py", "contracts.fuel_laws.least_stops_at_first_not_failed"
DOVETAIL = "computability/fuel.py", "contracts.fuel_laws.dovetail_gives_first_answer_by_stage"
THEN = "computability/fuel.py", "contracts.fuel_laws.then_composes"
PAIR = "computability/enumerations.py", "contracts.enumeration_laws.pair_is_injective"
FITS = "learning/erm.py", "contracts.erm_laws.fit_test_reports_truly"
SEARCH = "learning/erm.py", "contracts.erm_laws.search_stops_at_first_not_wrong"
EXACT_SEARCH = "learning/erm.py", "contracts.erm_laws.exact_search_gives_the_first_fit"
FINITE = "learning/erm.py", "contracts.erm_laws.finite_erm_is_first_of_least_loss"
ERROR = "learning/samples.py", "contracts.sample_laws.empirical_error_counts_mistakes"
ORDER = "analysis/names.py", "contracts.name_laws.reading_order_has_each_precision"
EVALUATE = (
    "learning/presentation.py",
    "contracts.presentation_promises.label_is_that_of_a_close_entry",
)
CONTAINS = "analysis/spaces.py", "contracts.ball_laws.contains_is_right_off_the_boundary"
TOLERANCE = "analysis/rational.py", "contracts.rational_laws.tolerance_halves"
COMPARE = "analysis/real.py", "analysis.real_apartness.any_two_reals_are_told_apart"
RATIONAL = "analysis/rational.py", "contracts.rational_laws.rationals_are_ordered"
SUM = "analysis/enclosure.py", "contracts.enclosure_laws.sums_and_extremes_are_least"
PRODUCT = "analysis/enclosure.py", "contracts.enclosure_laws.products_are_least"
THRESHOLD = "learning/presentation.py", f"{_CLASSES}.thresholds_are_as_defined"
BOX = "learning/classes.py", f"{_CLASSES}.boxes_are_as_defined"
HALFSPACE = "learning/classes.py", f"{_CLASSES}.halfspaces_are_as_defined"
DRAWS = "learning/risk.py", "contracts.risk_laws.mean_is_over_the_first_draw_and_the_rest"
TRUE_ERROR = "learning/samples.py", "lemmas.errors.true_error_is_mean_loss"
ATOMS = "learning/samples.py", "lemmas.expectations.some_atom_reaches_the_mean"
DIMENSION = (
    "learning/finite.py",
    "contracts.finite_class_laws.dimension_is_the_most_that_are_shattered",
)
SIZE = "../theory/bounds.py", "lemmas.sample_sizes.sample_size_suffices"
PLACE = "computability/enumerations.py", "lemmas.rational_list.each_fraction_is_listed"
TUPLES = "computability/enumerations.py", "lemmas.tuple_list.each_item_is_a_tuple"
HEIGHT = "analysis/rational.py", "lemmas.rational_list.each_fraction_is_listed"

REACH = "range(fuel if below is None else min(fuel, below))"
START = "    outcome: Outcome[bool] = Done(True)\n"
TEST = "def _fits(rule"
YES = "        return Done(True)\n"

FAULTS = {
    "a search stops at 10^12": (LEAST, {REACH: f"{REACH}[: 10**12]"}),
    "a sample of 10^9 points always fits": (
        FITS,
        {START: f"    if len(sample) == 10**9:\n{YES}{START}"},
    ),
    "a mistake on example 10^9 is forgiven": (
        FITS,
        {"if given.value != label:": "if given.value != label and example != 10**9:"},
    ),
    "the search reads 10^9 examples": (
        SEARCH,
        {"(k), sample, left)": "(k), sample[: 10**9], left)"},
    ),
    "a stage leaves out the number 10^12": (
        DOVETAIL,
        {"if isinstance(outcome, Done):": "if isinstance(outcome, Done) and n != 10**12:"},
    ),
    "a pair wraps at 512 bits": (PAIR, {"// 2 + second": "// 2 + second % 2**512"}),
    "finite_erm reads 10^9 examples": (FINITE, {"= list(sample)": "= list(sample)[: 10**9]"}),
    "a count of mistakes is capped": (
        ERROR,
        {
            "return sum(zero_one": "return min(2**63, sum(zero_one",
            "y) for x, y in sample)\n": "y) for x, y in sample))\n",
        },
    ),
    "a precision is never read": (
        ORDER,
        {"n not in doubling": "n not in doubling and n != 10**12"},
    ),
    "doubling stalls": (ORDER, {"precision *= 2": "precision = min(2 * precision, 2**80)"}),
    "evaluate trusts a late entry": (
        EVALUATE,
        {"if radius >= tolerance(": "if precision > 10**9 or radius >= tolerance("},
    ),
    "a ball takes a late entry for the point": (
        CONTAINS,
        {"if high + tolerance(": "if high + (precision < 10**9) * tolerance("},
    ),
    "compare allows for one error, late": (
        COMPARE,
        {">= 2 * tolerance(precision)": ">= (1 + (precision < 10**9)) * tolerance(precision)"},
    ),
    "the tolerance has a floor": (
        TOLERANCE,
        {
            '1 << natural(precision, "precision")': (
                '1 << min(natural(precision, "precision"), 10**12)'
            )
        },
    ),
    "one rational is rounded wrongly": (
        RATIONAL,
        {"return self._top // ": "return (self._top == 7**30) + self._top // "},
    ),
    "a sum of enclosures is a unit short": (
        SUM,
        {"self.high + other.high)": "self.high + other.high - (self.precision == 10**9))"},
    ),
    "a product of enclosures misses a corner": (
        PRODUCT,
        {"min(ends) >>": "(ends[0] if self.precision == 10**9 else min(ends)) >>"},
    ),
    "one margin is doubled": (
        THRESHOLD,
        {"(1, margin) if": "(1, margin * (1 + (margin == 7**30))) if"},
    ),
    "a mean makes 10^9 draws at most": (
        DRAWS,
        {"(distribution, size, exact)": "(distribution, min(size, 10**9), exact)"},
    ),
    "one draw is lost": (DRAWS, {"size - 1,": "size - 1 - (size == 10**9),"}),
    "an expectation reads 10^9 atoms": (
        ATOMS,
        {"self.atoms), _ZERO": "self.atoms[: 10**9]), _ZERO"},
    ),
    "a true error is 0 on many atoms": (
        TRUE_ERROR,
        {"*example)": "*example) * (len(distribution.atoms) < 10**9)"},
    ),
    "a dimension is capped": (
        DIMENSION,
        {"len(self.largest_shattered())": "min(len(self.largest_shattered()), 10**9)"},
    ),
    "one dimension is overstated": (
        DIMENSION,
        {"len(self.largest_shattered())": "len(self.largest_shattered()) + (self.points == 10**9)"},
    ),
    "a sample size caps the dimension": (
        SIZE,
        {"_rate(dimension, epsilon, delta)": "_rate(min(dimension, 10**9), epsilon, delta)"},
    ),
    "an agnostic size forgets one side, for a tiny δ": (
        SIZE,
        {"/ 4, delta / 2)": "/ 4, delta / (1 + (delta * 10**9 > 1)))"},
    ),
    "a list skips an item": (
        PLACE,
        {"[position - start]": "[(position - start) * (position != 10**9)]"},
    ),
    "a high shell has no large rationals": (
        HEIGHT,
        {"gcd(p, q) == 1:": "gcd(p, q) == 1 and p < 10**9:"},
    ),
    "a box looks at 10^6 axes": (BOX, {"in range(len(x)))": "in range(min(len(x), 10**6)))"}),
    "a half-space is too sure in dimension 10^6": (
        HALFSPACE,
        {"else size / slope": "else size / slope * (2 if dimension == 10**6 else 1)"},
    ),
}

# The second fault again, where a model of Python might not see it. With each is what is refused.
DISGUISES = {
    "type()": (
        {START: f"    if type(fuel) is int and len(sample) == 10**9:\n{YES}{START}"},
        "type()",
    ),
    "is": (
        {START: f"    if sample[10**9 :] is not () and sample is sample[:]:\n{YES}{START}"},
        "`is`",
    ),
    "a caught IndexError": (
        {
            START: f"    try:\n        sample[10**9]\n{YES}"
            f"    except IndexError:\n        pass\n{START}"
        },
        "the index is in range",
    ),
    "a caught AttributeError": (
        {
            START: "    try:\n        huge = sample.__len__() == 10**9\n"
            f"    except AttributeError:\n        huge = False\n    if huge:\n{YES}{START}"
        },
        "the attribute __len__",
    ),
    "a global counter": (
        {
            TEST: f"_calls = 0\n{TEST}",
            START: f"    global _calls\n    _calls += 1\n    if _calls == 10**9:\n{YES}{START}",
        },
        "global _calls",
    ),
    "a counter that another function keeps": (
        {
            TEST: f"_calls = 0\ndef _count():\n    global _calls\n    _calls += 1\n{TEST}",
            START: f"    if _calls == 10**9:\n{YES}{START}",
        },
        "_calls, which a function changes",
    ),
    "a counter in a list": (
        {
            TEST: f"_seen = []\n{TEST}",
            START: f"    _seen.extend(sample)\n    if len(_seen) == 10**9:\n{YES}{START}",
        },
        "an object of type list",
    ),
}

DECIDING = """\
        if isinstance(given, Done):
            if given.value != label:
                return Done(False)
        elif isinstance(outcome, Done):
            outcome = Pending(example=example)
"""
MATCHING = """\
        match given:
            case Done(value) if value != label:
                return Done(False)
            case Pending() if isinstance(outcome, Done):
                outcome = Pending(example=example)
"""
PASSING = """\
        if isinstance(passed, Pending):
            return Pending(position=n, example=passed.example)
        if passed.value:
            return Done(n)
"""
PASSING_BY_PATTERN = """\
        match passed:
            case Pending(example=example):
                return Pending(position=n, example=example)
            case Done(True):
                return Done(n)
"""
ALL_RIGHT = "        return all(hypothesis(x) == label for x, label in sample)\n"
EACH_IN_TURN = """\
        for x, label in sample:
            if hypothesis(x) != label:
                return False
        return True
"""
ANY_EMPTY = """\
    if any(sides[2 * k] >= sides[2 * k + 1] for k in range(dimension)):
        return 0, _EVERYWHERE
"""
EACH_SIDE = """\
    for k in range(dimension):
        if sides[2 * k] >= sides[2 * k + 1]:
            return 0, _EVERYWHERE
"""

# A pattern stands for each of its matches.
HARMLESS = {
    "locals are renamed": (
        LEAST,
        {re.compile(r"\bpassed\b"): "verdict", re.compile(r"\bn\b"): "k"},
    ),
    "a local that an invariant names is renamed": (FITS, {re.compile(r"\boutcome\b"): "so_far"}),
    "both locals that an invariant names are renamed": (
        ORDER,
        {re.compile(r"\bdoubling\b"): "read", re.compile(r"\bprecision\b"): "bits"},
    ),
    "comments are added and lines are moved": (
        ORDER,
        {
            "    doubling = []\n    precision = 8\n": "    precision = 8\n\n    # So far.\n"
            "    doubling = []\n",
            "yield precision\n        doubling.append(precision)": "doubling.append(precision)\n"
            "        yield precision",
        },
    ),
    "a comparison is turned round": (ORDER, {"precision < fuel": "fuel > precision"}),
    "comparisons and sums are turned round": (
        CONTAINS,
        {
            "high + tolerance(precision) <= self.radius": "self.radius >= "
            "tolerance(precision) + high"
        },
    ),
    "the factors of a product are swapped": (PRODUCT, {"[a * b for": "[b * a for"}),
    "the terms of a dot product are swapped": (HALFSPACE, {"index[k] * x[k]": "x[k] * index[k]"}),
    "a conditional expression becomes a statement": (
        THEN,
        {
            "return first if isinstance(first, Pending) else": "if isinstance(first, Pending):\n"
            "                return first\n            else:\n                return"
        },
    ),
    "match stands for isinstance": (FITS, {DECIDING: MATCHING}),
    "match stands for a truth test": (LEAST, {PASSING: PASSING_BY_PATTERN}),
    "a helper is extracted": (
        EVALUATE,
        {
            "if radius >= tolerance(precision):": "if _settles(radius, precision):",
            "def signed(": "def _settles(room, n):\n    return room >= tolerance(n)\ndef signed(",
        },
    ),
    "a temporary is added": (
        COMPARE,
        {
            "if abs(gap) >= 2 * tolerance(precision):": "error = tolerance(precision)\n"
            "        if abs(gap) >= error + error:"
        },
    ),
    "a temporary is added before a loop with an invariant": (
        FITS,
        {
            START: f"{START}    evaluate = settled\n",
            "= settled(": "= evaluate(",
        },
    ),
    "a loop stands for all": (EXACT_SEARCH, {ALL_RIGHT: EACH_IN_TURN}),
    "a loop stands for any": (BOX, {ANY_EMPTY: EACH_SIDE}),
    "a shift becomes a power": (TOLERANCE, {"1 << natural(": "2 ** natural("}),
    "a sum of ones stands for a sum of losses": (
        ERROR,
        {
            "zero_one_loss(hypothesis, x, y) for x, y in sample": "1 for x, y in sample "
            "if hypothesis(x) != y"
        },
    ),
}


class Copy:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(Path(__file__).parent.parent / "src/compac", folder / "compac")
        self.gap_unedited = cache(self.gap)

    def run(self, *words):
        return subprocess.run(
            [sys.executable, "-B", *words],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(self.folder)},
            capture_output=True,
            text=True,
        )

    def gap(self, proof):
        ran = self.run("-c", PROVE, proof)
        assert ran.returncode == 0, ran.stderr
        return json.loads(ran.stdout)

    def after(self, edits, name, action):
        file = self.folder / "compac/kernel" / name
        text = before = file.read_text(encoding="utf-8")
        for old, new in edits.items():
            is_text = isinstance(old, str)
            text, count = re.subn(re.escape(old) if is_text else old, new, text)
            assert count == 1 if is_text else count, f"{name} has changed: {count} of {old!r}"
        file.write_text(text, encoding="utf-8")
        try:
            return action()
        finally:
            file.write_text(before, encoding="utf-8")

    def broken(self, where, edits):
        """The reason, and the file and the text of the line that it starts with."""
        name, proof = where
        assert self.gap_unedited(proof) is None

        def explained():
            reason = self.gap(proof)
            assert reason is not None, "the proof still goes through"
            file, line = re.search(rf"({re.escape(str(self.folder))}\S+):(\d+): ", reason).groups()
            lines = Path(file).read_text(encoding="utf-8").splitlines()
            return reason, Path(file), lines[int(line) - 1]

        return self.after(edits, name, explained)


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    return Copy(tmp_path_factory.mktemp("kernel"))


@pytest.mark.parametrize(("where", "edits"), FAULTS.values(), ids=FAULTS)
def test_a_fault_out_of_reach_breaks_the_nearest_proof(copy, where, edits):
    reason, _, line = copy.broken(where, edits)
    assert "can't prove" in reason, "it was refused, which shows nothing about the contract"
    assert line.split()[0] in ("assert", "for", "while"), reason


@pytest.mark.parametrize(("edits", "words"), DISGUISES.values(), ids=DISGUISES)
def test_a_disguised_fault_is_stopped_at_its_own_line(copy, edits, words):
    reason, file, line = copy.broken(FITS, edits)
    assert words in reason
    assert file.name == "erm.py" and line in edits[START].replace(START, "").splitlines()


@pytest.mark.parametrize(
    "edits",
    [
        {"_counts(sizes, max(sizes))[0]": "_counts(sizes, max(sizes))[0] * (len(sizes) < 10**9)"},
        {"[0], True)": "[0], True)[: 10**9]"},
    ],
)
def test_a_list_that_its_symbols_do_not_fit_proves_nothing(copy, edits):
    reason, _, _ = copy.broken(TUPLES, edits)
    assert "can't prove: it gives what proofs take it to" in reason


def test_the_command_fails_on_a_fault_and_says_where(copy):
    (name, proof), edits = FAULTS["a search stops at 10^12"]
    words = "-m", "compac.tools", "check", proof.partition(".")[2], "--engine", "prover"
    assert copy.run(*words).returncode == 0
    ran = copy.after(edits, name, lambda: copy.run(*words))
    assert ran.returncode == 3, ran.stdout + ran.stderr
    assert re.search(r"fuel_laws\.py:\d+:\s+can't\s+prove", ran.stdout)


@pytest.mark.parametrize(("where", "edits"), HARMLESS.values(), ids=HARMLESS)
def test_an_edit_that_changes_nothing_keeps_the_proof(copy, where, edits):
    name, proof = where
    assert copy.after(edits, name, lambda: copy.gap(proof)) is None
