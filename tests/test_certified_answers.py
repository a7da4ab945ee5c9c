"""The core checks `learn`, `vc`, `pac`, the searches on names and the oracle.

A wrong answer is planted in each fast path, and must be stopped, or at least not be certified.
"""

import json
import subprocess
import sys
from itertools import product

import numpy as np
import pytest

import compac
from compac.fast import (
    along_axes,
    boxes,
    checked_erm,
    columns,
    dimension,
    erm,
    fitting,
    halfspaces,
    reals,
    sweeps,
)
from compac.fast.certifying import FailedCheck
from compac.fast.fewest import Unproved
from compac.kernel import (
    IRRATIONALS,
    REALS,
    Done,
    Presentation,
    Rational,
    Real,
    Run,
    Undecided,
    signed,
    thresholds,
    tolerance,
)
from compac.kernel import halfspaces as planes
from compac.oracle import ask, conform, exact_methods, function
from compac.oracle.conformance import values
from compac.oracle.conformance.vectors import vector_files
from compac.oracle.server import answer_line

SOLVERS = {
    "threshold": (sweeps, "best_threshold"),
    "interval": (boxes, "best_box"),
    "stump": (sweeps, "best_stump"),
    "box": (boxes, "best_box"),
    "halfspace": (halfspaces, "best_halfspace"),
}
FINDERS = {
    "threshold": (erm, "threshold_conflict"),
    "interval": (erm, "box_conflict"),
    "stump": (erm, "stump_conflict"),
    "box": (erm, "box_conflict"),
    "halfspace": (halfspaces, "halfspace_conflict"),
}
CLEAN, NOISY = [0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1], [0, 1, 0, 0, 0, 1, 1, 1, 0, 1, 1]
ROOTS = [Real.of(k).sqrt() for k in (2, 3, 5, 7)]
TABLE = ["000", "001", "100", "101"]


def points(kind):
    return [[x] if kind in ("threshold", "interval") else [x, 2 * x] for x in range(len(CLEAN))]


def request(kind, labels):
    rows = [list(map(str, row)) for row in points(kind)]
    return {"class": {"kind": kind, "dim": len(rows[0])}, "points": rows, "labels": labels}


def served(method, params):
    line = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    return json.loads(answer_line(line.encode()))


def is_stopped_in_the_oracle(method, params):
    with pytest.raises(FailedCheck):
        ask(method, params)
    error = served(method, params)["error"]
    return error["code"] == -32603 and "fault in compac" in error["message"]


def is_stopped(kind, labels):
    with pytest.raises(FailedCheck):
        compac.learn(points(kind), labels, kind)
    asked = request(kind, labels)
    return is_stopped_in_the_oracle("learn.index", asked) and is_stopped_in_the_oracle(
        "learn.predict", asked | {"queries": []}
    )


def plant(monkeypatch, kind, wrong):
    """`wrong` takes the true solver, and then its arguments."""
    true = getattr(*SOLVERS[kind])
    monkeypatch.setattr(*SOLVERS[kind], lambda *given: wrong(true, *given))


def for_all_zeros(true, features, labels):
    """An honest count of a poor hypothesis."""
    return true(features, np.zeros_like(labels))


# Right answers.


@pytest.mark.parametrize(("kind", "labels"), [*product(SOLVERS, [CLEAN, NOISY])])
def test_small_fits_are_certified(kind, labels):
    fit = compac.learn(points(kind), labels, kind)
    assert fit.errors == (2 if labels == NOISY else 0)
    assert fit.certified and repr(fit).endswith("Certified   yes, by the core")


@pytest.mark.parametrize("kind", SOLVERS)
def test_no_right_answer_fails_its_check(kind):
    """On a coarse grid, with many ties."""
    random, width = np.random.default_rng(0), len(points(kind)[0])
    for rows in [*range(1, 12)] * 4:
        fit = compac.learn(random.integers(0, 4, (rows, width)), random.random(rows) < 0.5, kind)
        assert fit.certified or (kind in ("box", "halfspace") and fit.errors > 1)


def test_an_optimum_with_no_short_certificate_says_so():
    """Any two of its conflicts meet, since each has two of the three 1s."""
    fit = compac.learn([[x, x] for x in range(5)], [1, 0, 1, 0, 1], "box", certify=True)
    assert (fit.errors, fit.certified) == (2, False)
    assert fit.unconfirmed == (
        "that no rule makes fewer mistakes than 2 rests on the search, as disjoint conflicts show "
        "only 1",
    )


def test_certify_lifts_the_budget(monkeypatch):
    monkeypatch.setattr(checked_erm, "_PER_ROW", 10**6)
    fit = compac.learn(points("stump"), NOISY)
    assert not fit.certified and "past the budget" in repr(fit).replace("\n           ", "")
    assert compac.learn(points("stump"), NOISY, certify=True).certified


def test_long_numbers_count_against_the_budget():
    assert not compac.learn([10**40_000 * x for x in range(4)], [0, 0, 1, 1]).certified


def test_the_dimension_is_certified_by_a_count_or_by_each_larger_set():
    assert compac.vc(TABLE).certified
    chain = ["1" * k + "0" * (500 - k) for k in range(501)]
    assert compac.vc([row[:20] for row in chain]).certified
    assert compac.vc(chain).unconfirmed[0].startswith("that no larger set is shattered rests on")


def test_an_experiment_says_what_is_only_tested():
    assert compac.pac("interval", "uniform", "1/pi, sqrt(2)/2", "0.2").certified
    assert "normal law" in compac.pac("threshold", "normal", "1/pi", "0.2").unconfirmed[0]
    assert "polygons" in compac.pac("halfspace", "uniform", "1, -1/pi", "0.2").unconfirmed[0]


# Wrong answers on exact data.


@pytest.mark.parametrize("kind", SOLVERS)
def test_hidden_mistakes_are_stopped(monkeypatch, kind):
    plant(monkeypatch, kind, lambda true, features, labels: (true(features, labels)[0], labels))
    assert is_stopped(kind, NOISY)


@pytest.mark.parametrize("kind", SOLVERS)
def test_the_right_count_of_the_wrong_rows_is_stopped(monkeypatch, kind):
    def elsewhere(true, features, labels):
        index, ones = true(features, labels)
        return index, labels ^ np.roll(ones != labels, 1)

    plant(monkeypatch, kind, elsewhere)
    assert is_stopped(kind, NOISY)


@pytest.mark.parametrize("kind", SOLVERS)
def test_a_poor_rule_for_a_realizable_sample_is_stopped(monkeypatch, kind):
    plant(monkeypatch, kind, for_all_zeros)
    assert is_stopped(kind, CLEAN)


@pytest.mark.parametrize("kind", SOLVERS)
def test_a_poor_rule_is_stopped_or_if_that_is_hard_not_certified(monkeypatch, kind):
    plant(monkeypatch, kind, for_all_zeros)
    if kind in ("box", "halfspace"):
        assert not compac.learn(points(kind), NOISY, kind, certify=True).certified
    else:
        assert is_stopped(kind, NOISY)


@pytest.mark.parametrize(("kind", "at_least"), [*product(["box", "halfspace"], [2, 3])])
def test_a_lower_bound_is_certified_only_if_conflicts_show_it(monkeypatch, kind, at_least):
    def ends_early(true, features, labels):
        spoiled = labels.copy()
        spoiled[4] = True
        found = true(features, spoiled)
        raise Unproved(found, int((found[1] != labels).sum()), at_least)

    plant(monkeypatch, kind, ends_early)
    fit = compac.learn(points(kind), NOISY, kind)
    assert (fit.at_least, fit.certified) == (at_least, at_least == 2)


def test_conflicts_that_share_a_row_are_stopped(monkeypatch):
    monkeypatch.setattr(halfspaces, "disjoint_conflicts", lambda *_: [[0, 1, 2], [0, 1, 3]])
    assert is_stopped("halfspace", NOISY)


@pytest.mark.parametrize(("kind", "rows"), [*product(FINDERS, [[], [0, 2, 5], [0, 1, 99]])])
def test_a_false_conflict_is_stopped(monkeypatch, kind, rows):
    fit = compac.learn(points(kind), NOISY, kind)
    monkeypatch.setattr(*FINDERS[kind], lambda *_: rows)
    for show in (repr, lambda fit: fit.conflict, lambda fit: fit.certified):
        with pytest.raises(FailedCheck):
            show(fit)


def test_a_cutoff_outside_its_gap_is_stopped(monkeypatch):
    monkeypatch.setattr(sweeps, "simplest_between", lambda low, high: high)
    assert is_stopped("threshold", CLEAN)


def test_a_wrong_order_of_the_rows_is_stopped(monkeypatch):
    """The rule is then a poor one, whose mistakes are rightly counted."""
    true = columns._ordered

    def swaps_two(*given):
        column = true(*given)
        column.keys[[0, 4]] = column.keys[[4, 0]]
        return column

    monkeypatch.setattr(columns, "_ordered", swaps_two)
    assert is_stopped("threshold", [0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1])


def test_a_poor_row_of_a_table_is_stopped(monkeypatch):
    monkeypatch.setattr(exact_methods, "best_row", lambda *_: 0)
    asked = {"class": {"kind": "table", "rows": TABLE}, "points": [["2"]], "labels": [1]}
    assert is_stopped_in_the_oracle("learn.index", asked)


@pytest.mark.parametrize("found", [(0, 1), (0,), (0, 0), (0, 3), (0, -1), (0, 1, 2)])
def test_a_wrong_shattered_set_is_stopped(monkeypatch, found):
    monkeypatch.setattr(dimension, "largest_shattered", lambda _: found)
    with pytest.raises(FailedCheck):
        compac.vc(TABLE)
    assert is_stopped_in_the_oracle("vc.dimension", {"rows": TABLE})


def test_a_wrong_run_is_stopped_in_the_oracle(monkeypatch):
    monkeypatch.setattr("compac.answers.machines.run", lambda *_: Run(True, 6, 5))
    assert is_stopped_in_the_oracle("machine.run", {"machine": "1RB1LB_1LA1RZ", "fuel": 100})


# Wrong answers on names.

OWN = Presentation("own", REALS, IRRATIONALS, lambda c, x: signed(x - c))


@pytest.mark.parametrize(
    ("module", "path", "search", "presentation", "index"),
    [
        (along_axes, "first", compac.first_fit, thresholds(), [0]),
        (along_axes, "surely", compac.some_fit, thresholds(), [0]),
        (fitting, "some_halfspace", compac.some_fit, planes(1), [1, 0]),
        (fitting, "branch_and_prune", compac.some_fit, OWN, [0]),
    ],
)
def test_an_index_that_does_not_fit_is_stopped(
    monkeypatch, module, path, search, presentation, index
):
    sample = [(compac.name_of([x] if index[1:] else x), int(k > 1)) for k, x in enumerate(ROOTS)]
    assert isinstance(search(presentation, sample, 1000), Done)
    monkeypatch.setattr(module, path, lambda *_: Done(tuple(map(Rational, index))))
    with pytest.raises(FailedCheck):
        search(presentation, sample, 1000)


def test_an_index_through_a_point_is_not_certified(monkeypatch):
    for path in ("first", "surely"):
        monkeypatch.setattr(along_axes, path, lambda *_: Done((Rational(2),)))
    two = Real.of(4).sqrt()
    assert not compac.learn([two, ROOTS[2]], [0, 1], "threshold").certified
    with pytest.raises(FailedCheck):
        compac.some_fit(thresholds(), [(compac.name_of(two), 0)], 10**6)


def test_an_index_that_does_not_fit_is_stopped_in_learn_and_pac(monkeypatch):
    assert compac.learn(ROOTS, [0, 0, 1, 1], "threshold").certified
    monkeypatch.setattr(along_axes, "first", lambda *_: Done((Rational(0),)))
    with pytest.raises(FailedCheck):
        compac.learn(ROOTS, [0, 0, 1, 1], "threshold")
    with pytest.raises(FailedCheck):
        compac.pac("threshold", "uniform", "1/2", "0.1")


def test_a_false_conflict_of_reals_is_stopped(monkeypatch):
    monkeypatch.setattr(erm, "threshold_conflict", lambda *_: [0, 1])
    with pytest.raises(FailedCheck):
        compac.learn(ROOTS, [0, 1, 0, 1], "threshold")


@pytest.fixture
def wrong_arb(monkeypatch):
    """Each value of the fast path is off by 2^-6."""
    rounded = reals._rounded
    monkeypatch.setattr(reals, "_rounded", lambda x, bits: rounded(x, bits) + tolerance(6))
    values._near.cache_clear()


def test_a_wrong_entry_of_a_real_is_stopped(request):
    fit = compac.learn(ROOTS, [0, 0, 1, 1], "threshold")
    request.getfixturevalue("wrong_arb")
    with pytest.raises(FailedCheck):
        compac.learn(ROOTS, [0, 0, 1, 1], "threshold")
    with pytest.raises(FailedCheck):
        fit.predict(ROOTS)
    with pytest.raises(FailedCheck):
        compac.pac("threshold", "uniform", "1/pi", "0.1")


def test_a_wrong_true_error_is_stopped(monkeypatch):
    monkeypatch.setattr("compac.answers.experiments.settled", lambda *_: Rational(0))
    with pytest.raises(FailedCheck):
        compac.pac("threshold", "uniform", "1/pi", "0.1")


def test_no_fast_path_has_a_part_in_a_guarantee(request):
    def bound():
        return compac.learn(range(200), [x > 50 or x == 7 for x in range(200)]).guarantee

    true = bound()
    request.getfixturevalue("wrong_arb")
    assert bound() == true and true.meaningful


# Conformance, the vectors and the commands.


def test_wrong_reals_accuse_nobody_and_make_no_vectors(wrong_arb, unforked):
    with pytest.raises(FailedCheck):
        values.bounds(["sqrt", "2"], 20)
    with pytest.raises(FailedCheck):
        vector_files()


def test_a_wrong_best_index_accuses_nobody(monkeypatch, unforked):
    plant(monkeypatch, "threshold", for_all_zeros)
    answers = {"index": ["0"], "errors": 0}
    with pytest.raises(Undecided, match="fault in compac"):  # the cases are drawn in a child
        conform(function("learn.index", lambda _: answers, classes=["threshold"]), profile="quick")


@pytest.mark.parametrize(
    ("words", "stdin", "wrong"),
    [
        (
            "learn - --class threshold",
            "x,y\n1,0\n2,1\n3,1\n",
            "sweeps.simplest_between = lambda low, high: high",
        ),
        ("vc -", "\n".join(TABLE), "dimension.largest_shattered = lambda _: (0, 1)"),
        (
            "pac --class threshold --distribution uniform --target 1/pi --epsilon 0.1",
            "",
            "along_axes.first = lambda *_: along_axes.Done((along_axes.Rational(0),))",
        ),
    ],
)
def test_a_command_certifies_a_right_answer_and_stops_a_wrong_one(words, stdin, wrong):
    def run(before):
        code = f"from compac.fast import along_axes, dimension, sweeps; {before}; "
        code += "from compac.tools.cli import main; raise SystemExit(main())"
        command = [sys.executable, "-c", code, *words.split(), "--json", "--certify"]
        return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=120)

    assert json.loads(run("pass").stdout)["certified"] is True
    ran = run(wrong)
    assert (ran.returncode, ran.stdout) == (3, "") and "fault in compac" in ran.stderr
