"""The core checks the digits that Arb gives, within a budget, and stops those that are wrong."""

import json
import subprocess
import sys

import pytest

import compac
from compac.fast import numerals, reals
from compac.fast.certifying import Budget, FailedCheck
from compac.fast.checked_reals import confirmed
from compac.kernel import InvalidArgument, Name, Rational, Real, Undecided, tolerance
from compac.oracle import ask

ROOT_2 = ["sqrt", "2"]
DEAR = "sin(1/e/e/e/e/e/e/e/e)"  # by the estimate, which allows for tiny divisors


@pytest.fixture
def wrong_arb(monkeypatch):
    """Each value of the fast path is off by 2^-20."""
    rounded = reals._rounded
    monkeypatch.setattr(reals, "_rounded", lambda x, bits: rounded(x, bits) + tolerance(20))


@pytest.mark.parametrize(
    "text",
    [
        "exp(pi*sqrt(163))",
        "asin(1) + tan(1) - cbrt(pi - pi) + min(log(3), abs(-1))",
        "sinh(1) + 2*cosh(2) + 3*tanh(3) + 4*asinh(-4) + 2^pi + 3^sqrt(2)",
        "exp(1000)/exp(999)",
    ],
)
def test_digits_are_certified_by_default(text):
    assert compac.real(text, 15).certified


@pytest.mark.parametrize(
    "text",
    [
        "2^(1/999999937)",
        "exp(-1e99999)",
        "sin(6^(6^6))",
        "log(1e99999)",
        "tanh(1e9)",
        "sqrt(1/3 - 1/3)",
        "sqrt(pi - pi)",
        "(-2)^sqrt(4)",
    ],
)
def test_what_the_core_cannot_afford_or_settle_is_answered_and_not_certified(text):
    assert not compac.real(text).certified


def test_certify_lifts_the_budget_and_not_the_fuel():
    assert not compac.real(DEAR, 1000).certified
    assert compac.real(DEAR, 1000, certify=True).certified
    assert not compac.real("sqrt(1/3 - 1/3)", certify=True).certified


def test_the_bound_is_strict_and_the_budget_is_spent():
    half, budget = Real.of("1/2"), Budget()
    assert confirmed(half, Rational(1, 4) + tolerance(200), 2, budget)
    assert budget.left < Budget().left
    assert not confirmed(half, Rational(7), 2, Budget(0))
    with pytest.raises(FailedCheck):
        confirmed(half, Rational(1, 4), 2, budget)


def test_a_name_that_breaks_its_promise_is_mentioned():
    with pytest.raises(FailedCheck, match="keep their promises"):
        compac.real(Real.named(Name(Rational)), 5)


@pytest.mark.parametrize("number", ["sqrt(2)", "sinh(1)", Real.pi(), Rational(1, 3)])
def test_wrong_digits_are_stopped_in_python(wrong_arb, number):
    with pytest.raises(FailedCheck):
        compac.real(number, 10)


def test_wrong_digits_past_the_budget_are_not_certified(wrong_arb):
    assert not compac.real("pi", 20_000).certified


def test_a_wrong_decimal_of_a_right_value_is_stopped(monkeypatch):
    monkeypatch.setattr(numerals, "decimal", lambda *_: "3.143")
    with pytest.raises(FailedCheck):
        compac.real("pi", 3)


def test_a_value_of_what_has_none_is_stopped(monkeypatch):
    monkeypatch.setitem(reals._WITH_BALLS, "log", lambda x, _: abs(x).log())
    with pytest.raises(FailedCheck, match="has a value"):
        compac.real("log(-2)")


def run(*words, before=""):
    code = f"import sys; from compac.tools.cli import main; {before}sys.exit(main())"
    return subprocess.run([sys.executable, "-c", code, *words], capture_output=True, text=True)


def test_the_command_says_whether_it_is_certified():
    ran = run("real", "1/8", "--digits", "3")
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "0.125\n", "Certified by the core.\n")
    for options, is_certified in (([], False), (["--certify"], True)):
        ran = run("real", DEAR, "--digits", "1000", "--json", *options)
        assert json.loads(ran.stdout)["certified"] is is_certified


def test_wrong_digits_are_stopped_in_the_command():
    plant = "from compac.fast import reals; reals._WITH_BALLS['add'] = reals._WITH_BALLS['sub']; "
    ran = run("real", "pi + 1", before=plant)
    assert ran.returncode != 0 and ran.stdout == "" and "fault in compac" in ran.stderr


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("real.approx", {"expr": ROOT_2, "bits": 53}),
        ("real.compare", {"left": ROOT_2, "right": ROOT_2, "bits": 53}),
        ("ball.image", {"operation": "exp", "balls": [{"center": "1", "radius": "0"}]}),
    ],
)
def test_wrong_values_are_stopped_in_the_oracle(wrong_arb, method, params):
    with pytest.raises(FailedCheck):
        ask(method, params)


def test_reals_that_are_too_close_to_tell_apart_are_no_conflict():
    close = [Real.pi(), Real.pi() + Rational(1, 2**5000)]
    with pytest.raises(Undecided, match=r"can't be told apart|too close to part"):
        compac.learn(close, [0, 1], "threshold")
    with pytest.raises(Undecided, match="can't be told apart"):
        compac.learn([Real.of(0), Real.of(Rational(1, 2**5000))], [0, 1], "threshold")
    with pytest.raises(InvalidArgument, match="no threshold fits rows 0, 1"):
        compac.learn([Real.pi(), Real.pi() + 1], [1, 0], "threshold")
