"""Values at the edge of a function's domain, and numbers far from 1."""

import json
import tracemalloc
from typing import Annotated

import pytest

import compac
from compac.claims import claim
from compac.claims.claim import checkables
from compac.claims.domains import Recording
from compac.engines.shrink import shrink
from compac.fast.reals import approximate
from compac.kernel import Done, InvalidArgument, Pending, Rational, Real, Undecided, Undefined
from compac.oracle import ask
from compac.strategies import integers

JUST_NEGATIVE = Real.of("1e-30").cos() - 1
ZERO = Real.pi() - Real.pi()


@pytest.mark.parametrize("digits", [0, 5, 40])
@pytest.mark.parametrize(
    "text",
    [
        *("sqrt(cos(1e-30)-1)", "asin(cosh(1e-30))", "acos(1+1e-5000)", "acosh(cos(1e-300))"),
        *("sqrt(cos(10^-50000)-1)", "0*sqrt(cos(1e-30)-1)", "sqrt(pi-pi)+sqrt(cos(1e-300)-1)"),
        *("(cos(1e-30)-1)^0.25", "(cos(1e-30)-1)^pi", "sqrt((cos(1e-30)-1)^3)"),
        *("sqrt(min(1, cos(1e-30)-1))", "sqrt(cbrt(cos(1e-30)-1))", "atanh(cosh(1e-40))"),
        *("sqrt(-1)^0", "(1/0)^0", "atanh(1)", "atanh(-1)"),
    ],
)
def test_what_has_no_value_is_refused_whatever_the_digits(text, digits):
    with pytest.raises(Undefined, match="no real value"):
        compac.real(text, digits)


@pytest.mark.parametrize("x", [JUST_NEGATIVE.sqrt(), JUST_NEGATIVE.root(4) ** 0])
def test_each_evaluator_refuses_a_real_with_no_value(x):
    for asked in (
        lambda: compac.real(x, 2),
        lambda: compac.name_of(x)(2),
        lambda: x.approximate(2, 1000),
        lambda: x.compare(5, 1000),
    ):
        with pytest.raises(Undefined):
            asked()


def test_the_oracle_refuses_it_too():
    root = ["sqrt", ["sub", ["cos", "1e-30"], "1"]]
    with pytest.raises(Undefined):
        ask("real.approx", {"expr": root, "bits": 4})
    with pytest.raises(Undefined):
        ask("real.compare", {"left": root, "right": "1", "bits": 4})


@pytest.mark.parametrize(
    ("text", "value", "said"),
    [
        ("sqrt(pi-pi)", "0.000", ["argument of sqrt at character 1 for 0"]),
        ("1+(pi-pi)^e", "1.000", ["base of ^ at character 10 for 0"]),
        ("acos(cos(pi))+acosh(e/e)", "3.142", ["acos at character 1 for ±1", "15 for 1"]),
        ("sqrt(sqrt(pi-pi))", "0.000", ["sqrt at character 6"]),
        ("sqrt((pi-pi)^2+abs(e-e))+max(pi-pi,0)^0.5", "0.000", []),
        ("sqrt(1-cos(1e-30))+cbrt(pi-pi)+(pi-pi)^sqrt(4)+asin(1)", "1.571", []),
    ],
)
def test_an_answer_names_each_sign_that_stayed_unknown(text, value, said):
    found = compac.real(text, 3)
    assert found.text == value
    for words, sentence in zip(said, found.assumes, strict=True):
        assert words in sentence and sentence in repr(found)


def test_each_way_to_ask_says_that_a_sign_stayed_unknown(compac):
    number, sentence = compac("real", "sqrt(pi-pi)", "--digits", 1).stdout.splitlines()
    assert number == "0.0" and "for 0" in sentence
    assert json.loads(compac("real", "sqrt(pi-pi)", "--json").stdout)["assumes"] == [sentence]
    root = ["sqrt", ["sub", ["pi"], ["pi"]]]
    assert ask("real.approx", {"expr": root, "bits": 4})["assumes"]
    assert ask("real.compare", {"left": root, "right": "1", "bits": 4})["assumes"]
    assert set(ask("real.approx", {"expr": ["sqrt", "0"], "bits": 4})) == {"value"}


def test_a_name_has_no_room_to_say_so_and_is_undecided():
    assert compac.real(ZERO.sqrt()).assumes
    assert compac.real(JUST_NEGATIVE.sqrt(), 3, fuel=100).assumes
    with pytest.raises(Undecided, match="max with 0"):
        compac.name_of(ZERO.sqrt())(5)
    assert compac.name_of(ZERO.max(0).sqrt())(5) == 0


@pytest.mark.parametrize("x", [ZERO.sqrt(), JUST_NEGATIVE.sqrt(), ZERO.root(4) ** 0])
def test_the_core_is_pending_while_the_sign_under_a_root_is_unknown(x):
    assert x.approximate(5, 100) == x.compare(5, 100) == approximate(x, 5, 100) == Pending()


@pytest.mark.parametrize("x", [ZERO.max(0), abs(ZERO), ZERO * ZERO + ZERO**4, Real.of(-999).exp()])
def test_the_core_takes_the_root_of_what_cannot_be_negative(x):
    first, later = (x.sqrt().approximate(5, fuel) for fuel in (50, 500))
    assert isinstance(first, Done) and first == later and abs(first.value) < Rational(1, 32)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("10!", "no factorial"),
        ("log(8,2)", "write log(8)/log(2)"),
        ("min(1,2,3)", "min takes two arguments"),
        ("√2", "sqrt(2)"),
        ("2√2", "sqrt(2)"),
        ("math.sqrt(2)", "write sqrt alone"),
        ("sin(30°)", "30*pi/180"),
        ("3²", "3^2"),
        ("1,5", "the decimal mark is a point"),
        ("2*[1+2]", "round brackets"),
    ],
)
def test_other_notation_is_refused_with_the_spelling_that_works(text, words):
    with pytest.raises(InvalidArgument) as error:
        compac.real(text)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((f"{f}(10^-50000)*10^50000", "1.000") for f in ("sinh", "atanh", "asin", "tan")),
        ("sinh(exp(-10^9))*exp(10^9)", "1.000"),
        ("(exp(10^-50000)-1)*10^50000", "1.000"),
        ("10^-50000/log(1+10^-50000)", "1.000"),
        ("(sin(10^-50000)-10^-50000)*10^150000", "-0.167"),
        ("acosh(1+10^-50000)*10^25000", "1.414"),
        ("(-1)^(3^100000)", "-1.000"),
    ],
)
def test_the_default_fuel_allows_for_tiny_and_huge_subterms(text, value):
    assert repr(compac.real(text, 3)) == f"{value} ± 1e-3"


def test_too_little_fuel_is_not_blamed_on_a_divisor():
    with pytest.raises(Undecided, match="not yet known to that precision"):
        compac.real("pi", 100, fuel=50)


def test_a_huge_counterexample_is_shrunk_in_little_memory():
    @claim
    def is_small(n: Annotated[int, integers(0, 7**30_000)]) -> None:
        """Each is below a tenth of the greatest."""
        assert n < most // 10

    most = 7**30_000  # a list of its 84,000 simpler values would take 900 MB
    tracemalloc.start()
    try:
        [n] = shrink(checkables(is_small)[0], None, Recording("search", (most,)), 50).choices
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert most // 10 <= n < most // 4 and peak < 10**7


@pytest.mark.parametrize(
    "rows", [[{0: 1, 1: 0}, {0: 0, 1: 1}], [{0, 1}, {0, 1}], {"0": [0, 1], "1": [1, 1]}]
)
def test_vc_does_not_take_keys_for_labels(rows):
    with pytest.raises(InvalidArgument, match="list of"):
        compac.vc(rows)
