"""Comparisons of reals: a tolerance is always shown, and never refutes."""

import json
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

import pytest

from compac.claims import ClaimResult, assume, at_most, claim, less_than, telling
from compac.engines.results import read_results, results_document
from compac.engines.search import PROFILES
from compac.engines.verdict import Task, judge
from compac.kernel import InvalidArgument, Name, Rational, Real, tolerance
from compac.strategies import integers
from compac.tools.summary import closest_cases, evidence, tally

Digit = Annotated[int, integers(1, 9)]


def past_one(bits):
    return Real.of(tolerance(bits)).exp()


def judged(stated, engine="enumeration"):
    stated._checkable.validate()
    return judge(Task(stated._checkable, engine, PROFILES["quick"], 0, "claim"))[0]


def at_most_one(x, **options):
    @claim(of=x)
    def stated(x) -> None:
        assert at_most(x, 1, **options)

    stated.control(2, name="two")
    return stated


def test_a_false_inequality_is_refuted_or_shows_its_tolerance():
    assert judged(at_most_one(past_one(300))).verdict == "refuted"
    for stated, shown in [
        (at_most_one(past_one(300), bits=64), 64),
        (at_most_one(past_one(5000)), 1000),
    ]:
        found = judged(stated)
        assert (found.verdict, found.tolerance) == ("proved", f"2^-{shown}")
        assert found.bound.endswith(f"; up to a tolerance of 2^-{shown}")
        assert f"tolerance of 2^-{shown}" in evidence("hypothesis", judged(stated, "hypothesis"))
        assert "1 claim needed a tolerance" in tally(
            [ClaimResult("t", "c", {"enumeration": found})]
        )


@pytest.mark.parametrize("bits", [1, 40, 60, 64, 120, 128, 1000])
def test_nothing_past_the_tolerance_passes(bits):
    with pytest.raises(AssertionError):
        at_most_one(
            Real.of(2).sqrt() ** 2 / 2 + tolerance(bits) * Rational(9, 8), bits=bits
        ).replay()


@pytest.mark.parametrize("x", [1, Fraction(1), Real.of(1), Real.of(0).exp(), 1 / past_one(300)])
def test_what_is_decided_has_no_tolerance(x):
    found = judged(at_most_one(x))
    assert (found.verdict, found.tolerance, found.bound) == ("proved", "", "its one case")


def test_rationals_are_compared_exactly():
    assert not at_most(1 + tolerance(9000), 1) and less_than(1, Real.of(1 + tolerance(9000)))
    assert at_most(Real.of("1/3"), Rational(1, 3)) and not less_than(Real.of("1/3"), Rational(1, 3))


def test_a_tie_passes_only_where_that_helps_an_assertion():
    x = past_one(5000)

    @claim
    def uses(way: int) -> None:
        if way == 0:
            assert at_most(x, 1) and all(at_most(x, k) for k in (1, 2))
            assert all([at_most(x, 1), way == 0]) and any((way > 0, at_most(x, 1)))
            assert way > 0 or (at_most(x, 1) if way == 0 else False)
        elif way == 1:
            assert not at_most(x, 1)
        elif way == 2:
            assert not all(at_most(x, k) for k in (1, 2))
        elif way == 3:
            assume(at_most(x, 1))
        elif way == 4:
            assert at_most(x, 1) == (way < 0)
        elif way == 5:
            assert less_than(1, x)
        elif way == 6:
            assert all(k < 0 for k in (1, 2) if at_most(x, k))
        assert way == 0

    assert [uses.replay(way=way) for way in range(7)] == ["telling", *["out of fuel"] * 6]


def test_a_tie_does_not_hide_a_failure_beside_it():
    @claim
    def both() -> None:
        assert all(at_most(x, 1) for x in (past_one(5000), past_one(3)))

    assert judged(both).verdict == "refuted"
    assert "1.133, is about 0.1331 over the right" in judged(both).counterexample


def test_a_solver_that_needed_a_tolerance_has_not_verified():
    @claim(of=0)
    def stated(more, n: int) -> None:
        assert at_most(n + more, n) and at_most(Real.of("1/3") * 3, 1, bits=8)

    stated.control(1, name="one")
    found = judged(stated, "crosshair")
    assert (found.verdict, found.strength, found.tolerance) == ("proved", "bounded", "2^-8"), (
        found.reason
    )


def test_each_inequality_has_its_closest_telling_case(tmp_path):
    @claim(of=3)
    def stated(top, n: Digit) -> None:
        telling(n < 9)
        assert at_most(Real.of(n).sqrt(), top) and less_than(Real.of(-100 * n).exp(), n)
        assert at_most(n, 4) or n > 4

    stated.control(2, name="two")
    found = judged(stated)
    assert [(c.left, c.right, c.slack, c.inputs) for c in found.closest] == [
        ("2.828", "3", "0.05719", "n = 8"),
        ("0", "1", "1", "n = 1"),
        ("4", "4", "0", "n = 4"),
    ]
    further = replace(found, closest=(replace(found.closest[0], slack="0.5", inputs="far"),))
    result = ClaimResult(
        "t", "c", {"enumeration": replace(found, tolerance="2^-9"), "hypothesis": further}
    )
    assert closest_cases(result)[0] == "at_most(Real.of(n).sqrt(), top): 2.828 against 3, at n = 8"
    saved = tmp_path / "results.json"
    saved.write_text(json.dumps(results_document([result], 0, "quick")))
    assert read_results(saved)[0] == [result]
    saved.write_text(saved.read_text().replace('"0.5"', '"NaN"'))
    with pytest.raises(InvalidArgument, match="claim 1: the 'slack'"):
        read_results(saved)


@pytest.mark.parametrize("side", [0.5, "1/2", None])
def test_a_side_that_is_not_exact_is_refused(side):
    with pytest.raises(InvalidArgument, match="between reals or rationals"):
        at_most(side, 1)


def test_a_vast_side_is_given_up_before_its_series_grow_slow():
    asked = []
    vast = Real.named(Name(lambda bits: asked.append(bits) or Rational(2**20_000)))

    @claim
    def stated() -> None:
        assert at_most(1, vast * vast)

    assert (stated.replay(), max(asked)) == ("out of fuel", 8192)


def test_a_wrong_way_to_compare_reals_is_told_the_right_one():
    @claim
    def by_operator() -> None:
        assert Real.pi() <= 4

    @claim
    def before_the_assertion() -> None:
        holds = at_most(Real.pi(), Real.pi())
        assert holds

    assert "compare reals with at_most" in judged(by_operator).reason
    assert "the claim's own `assert at_most`" in judged(before_the_assertion).reason


def test_the_solver_stops_at_once_at_a_root_of_an_unknown():
    @claim(of=3)
    def stated(top, n: Annotated[int, integers(1, 2)]) -> None:
        assert at_most(Real.of(n).sqrt(), top)

    stated.control(0, name="zero")
    found = judged(stated, "crosshair")
    assert found.verdict == "unrefuted" and found.reason.endswith("the root of an unknown")
    assert found.reason.startswith(__file__)


def test_a_replay_shows_its_tolerance(write, tmp_path, compac):
    write(
        "tie.py",
        "from compac.claims import at_most, claim\nfrom compac.kernel import Real\n"
        "@claim\ndef tie(): assert at_most(Real.pi(), Real.pi(), bits=9)",
    )
    ran = compac("check", tmp_path / "tie.py", "--replay", "search:")
    assert ran.stdout.endswith("does not fail, up to a tolerance of 2^-9\n")


@pytest.mark.parametrize("plus", [0, 1])
def test_a_root_of_a_tiny_negative_number_is_an_error(plus):
    found = judged(at_most_one((Real.of("1e-30").cos() - 1).sqrt() + plus))
    assert found.verdict == "error" and "even root of a negative" in found.reason


def test_a_root_of_what_may_be_negative_shows_a_tolerance():
    assert judged(at_most_one((Real.pi() - Real.pi()).sqrt())).tolerance == "2^-1000"
    for known in (Real.of(0), 1 - Real.of("1e-30").cos()):
        found = judged(at_most_one(known.sqrt()))
        assert (found.verdict, found.tolerance) == ("proved", "")
