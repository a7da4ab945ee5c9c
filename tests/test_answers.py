"""The Python calls behind `learn`, `real`, `machine` and `vc`."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from itertools import product

import mpmath
import numpy as np
import pytest
from sklearn import datasets
from sklearn.tree import DecisionTreeClassifier

import compac
from compac.answers.classes import CLASSES
from compac.answers.guarantees import best_guarantee
from compac.fast.machines import run
from compac.kernel import CompacError, LimitExceeded, Machine, Rational, Real, Undecided, Undefined


@pytest.mark.parametrize(
    "load", [datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer]
)
def test_the_stump_equals_brute_force_and_never_loses_to_the_tree(load):
    points, classes = load(return_X_y=True)
    for labels in (classes == one for one in set(classes)):
        fit = compac.learn(points, labels)
        sides = [side for x in points.T for side in (x[:, None] > x, x[:, None] >= x)]
        brute = min(
            int((given != labels[:, None]).sum(0).min())
            for side in sides
            for given in (side, ~side)
        )
        tree = DecisionTreeClassifier(max_depth=1, random_state=0).fit(points, labels)
        assert fit.errors == brute <= (tree.predict(points) != labels).sum()
        assert np.flatnonzero(np.array(fit.predict(points)) != labels).tolist() == fit.mistakes
        assert (
            fit.realizable or compac.learn(points[fit.conflict], labels[fit.conflict]).errors == 1
        )


def test_a_half_space_separates_the_breast_cancer_data_exactly():
    points, labels = datasets.load_breast_cancer(return_X_y=True)
    *weights, offset = compac.learn(points, labels, "halfspace").index
    heights = [
        sum(w * Fraction(x) for w, x in zip(weights, row, strict=True)) + offset for row in points
    ]
    assert [int(height > 0) for height in heights] == labels.tolist()


@pytest.mark.parametrize(
    "points",
    [
        ["0.1", 0.1],
        [Fraction(1, 10), np.float64(0.1)],
        [Decimal("0.1"), np.float32(0.1)],
        np.array([2**62, 2**62 + 1]),
        [10**400, 10**400 + 1],
        np.array([1, np.nextafter(np.longdouble(1), 2)]),
        [[1.0], [math.nextafter(1, 2)]],
    ],
    ids=str,
)
def test_each_kind_of_number_means_its_exact_value(points):
    assert compac.learn(points, ["no", "yes"], "threshold").predict(points) == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([1.0, math.nan], [0, 1]), r"points\[1\]\[0\]"),
        (([[1, 2], [3]], [0, 1]), r"points\[1\] has 1"),
        (([1, 2], [0]), "one label for each"),
        (([1, 2, 3], [0, 1, 2]), r"labels\[2\]"),
        (([1, 2], [0, None]), r"labels\[1\]"),
        (([], []), "at least one"),
        (([1], [1], "tree"), "must be one of"),
        (("abc", [1]), "list of rows"),
    ],
)
def test_bad_data_is_refused_with_its_place(arguments, words):
    with pytest.raises(CompacError, match=words):
        compac.learn(*arguments)


PHI = 1 + 4000 + math.comb(4000, 2)


@pytest.mark.parametrize(
    ("kind", "flipped", "name", "basis", "formula"),
    [
        ("threshold", 0, "2(1 - ε)^m", "tested", 1 - (0.01 / 2) ** (1 / 2000)),
        ("threshold", 20, "Dvoretzky", "cited", 0.01 + math.sqrt(2 * math.log(2 / 0.005) / 2000)),
        ("halfspace", 0, "Φ(2m, 2)/(1 + ε)", "proved", (PHI / 0.005) ** (1 / 2000) - 1),
        (
            "interval",
            20,
            "2Φ(2m, 2)",
            "proved",
            0.01 + ((2 * PHI / 0.005) ** (1 / 2000) - 1) ** 0.5,
        ),
    ],
)
def test_the_best_guarantee_is_named_and_rounded_up(kind, flipped, name, basis, formula):
    labels = np.arange(2000) >= 1000
    labels[:flipped] = True
    guarantee = compac.learn(np.arange(2000), labels, kind, delta="0.01").guarantee
    assert name in guarantee.name and guarantee.meaningful
    assert formula < guarantee.bound < formula * 1.001
    assert guarantee.basis == basis and basis in str(guarantee)


def test_the_command_says_what_its_guarantee_rests_on(compac, tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n" + "".join(f"{k},{k // 100}\n" for k in range(200)))
    command = "learn", "a.csv", "--class", "interval"
    assert compac(*command, "--json").json["guarantee"]["basis"] == "proved"
    assert "The bound is proved here" in " ".join(compac(*command).stdout.split())


def guarantee_of(kind, width, rows, errors, delta="0.05"):
    cls = CLASSES[kind]
    return best_guarantee(cls.capacity(width), cls.vc_at_most(width), rows, errors, Rational(delta))


def test_stumps_on_many_features_keep_the_cited_bound():
    guarantee = guarantee_of("stump", 100, 2000, 0)
    formula = 2 * math.log2(2 * (200 * 4000) / 0.025) / 2000
    assert "Blumer" in guarantee.name and formula < guarantee.bound < formula * 1.001


@pytest.mark.parametrize("errors", [0, 7])
@pytest.mark.parametrize("delta", ["0.05", "1/3"])
@pytest.mark.parametrize("rows", [300, 1001])
def test_a_proved_guarantee_holds_in_exact_arithmetic_as_printed(rows, errors, delta):
    printed = str(guarantee_of("box", 2, rows, errors, delta))
    bound, chance = map(Fraction, re.search(r"most (\S+), .* 1 - (\S+),", printed).groups())
    rate, sides = ((bound - Fraction(errors, rows)) ** 2, 2) if errors else (bound, 1)
    phi = sum(math.comb(2 * rows, k) for k in range(5))
    assert sides * phi / (1 + rate) ** rows <= min(chance, Fraction(delta)) / 2


@pytest.mark.parametrize("errors", [0, 7])
def test_a_margin_that_is_not_confirmed_is_not_given(errors, monkeypatch):
    for margin in ("fit_margin", "deviation_margin"):
        monkeypatch.setattr(f"compac.answers.guarantees.{margin}", lambda *_: Real.of("0.001"))
    guarantee = guarantee_of("box", 2, 1000, errors)
    assert guarantee.bound == 1 or guarantee.basis == "cited"


def test_a_gap_above_a_half_is_past_the_proof():
    assert [guarantee_of("box", 2, rows, 1).bound < 1 for rows in (60, 120)] == [False, True]


@pytest.mark.parametrize("kind", CLASSES)
def test_the_growth_function_bears_out_the_dimension(kind):
    for width in [1] if CLASSES[kind].on_the_line else [1, 2, 3, 4, 64]:
        d, growth = CLASSES[kind].vc_at_most(width), CLASSES[kind].capacity(width).growth
        assert growth(d) >= 2**d and growth(d + 1) < 2 ** (d + 1)


FUNCTIONS = [
    "sqrt",
    "cbrt",
    "exp",
    "log",
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "sinh",
    "cosh",
    "tanh",
    "asinh",
    "acosh",
    "atanh",
]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_each_function_agrees_with_mpmath(function):
    x = "7/3" if function == "acosh" else "3/7"
    with mpmath.workdps(330):
        expected = Fraction(str(getattr(mpmath, function)(mpmath.mpf(x))))
    assert abs(compac.real(f"{function}({x})", 300).value - expected) < Fraction(1, 10**300)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-2^2", "-4.00"),
        ("2^3^2", "512.00"),
        ("2**-1 - 1 - 1/2/2", "-0.75"),
        ("(-8)^(2/3) + 0^0.5 + 0^0", "5.00"),
        ("2^pi", "8.82"),
        ("e + 1e1 + .5 + 5.", "18.22"),
        ("arccos(-1) − π", "0.00"),
        ("max(1, min(2, 3))", "2.00"),
        ("exp(pi*sqrt(163))", "262537412640768744.00"),
    ],
)
def test_ordinary_notation(text, value):
    assert str(compac.real(text, 2)) == value


@pytest.mark.parametrize(
    ("text", "error", "place"),
    [
        ("2 +* 3", CompacError, 4),
        ("2pi", CompacError, 2),
        ("sin(1", CompacError, 6),
        ("1 + sine(1)", CompacError, 5),
        ("__import__('os')", CompacError, 1),
        ("", CompacError, 1),
        ("1 + asin(2)", Undefined, 5),
        ("3 + 1/(2-2)", Undefined, 6),
        ("1e99999999999", LimitExceeded, 1),
        ("(" * 500, LimitExceeded, 101),
    ],
)
def test_a_mistake_is_pointed_at(text, error, place):
    with pytest.raises(error, match=f"at character {place}:"):
        compac.real(text)


def test_a_logarithm_to_another_base_is_not_pointed_at_the_natural_one():
    with pytest.raises(CompacError, match=r"write log\(x\)/log\(10\)"):
        compac.real("log10(1000)")


def test_recurrences_that_defeat_floats():
    """Muller's recurrence tends to 6, and in floating point to 100. Rump's expression is -0.827."""
    a, b = Real.of("11/2"), Real.of("61/11")
    for _ in range(100):
        a, b = b, 111 - 1130 / b + 3000 / (a * b)
    assert abs(compac.real(a, 50).value - Fraction(6**101 + 5**101, 6**100 + 5**100)) < Fraction(
        1, 10**50
    )
    rump = "333.75*b^6 + x^2*(11*x^2*b^2 - b^6 - 121*b^4 - 2) + 5.5*b^8 + x/(2*b)"
    assert (
        repr(compac.real(rump.replace("x", "77617").replace("b", "33096"), 6)) == "-0.827396 ± 1e-6"
    )
    assert compac.real(0.1, 20).text == "0.10000000000000000555"
    with pytest.raises(Undecided):
        compac.real("tan(pi/2)")


def test_the_commands_exit_statuses(compac):
    assert compac("real", "-1/3", "--digits", 3).stdout == "-0.333\n"
    assert compac("real", "1/(pi-pi)").returncode == 3
    assert compac("real", "sqrt(-1)").refused("no real value")
    halts = compac("machine", "1RB1LB_1LA1RZ", "--json")
    assert (
        halts.returncode == 0
        and halts.json.items() >= {"halted": True, "steps": 6, "nonblank": 4}.items()
    )
    assert "Never halts" in compac("machine", "1RB1RA_1LA---").stdout
    assert compac("machine", "1RB1LB_1LA1RZ", "--fuel", 5).returncode == 3
    assert compac("machine", "---1RA").returncode == 0
    assert compac("machine", "1RB1LB_1LA").refused("row 2")


@pytest.mark.parametrize(
    "text",
    [
        "1RB1LC_1RC1RB_1RD0LE_1LA1LD_1RZ0LA",
        "1RB1LA_0LA0RB",
        "1RB2RA1LA_2LA2LB2RC_1RZ2RB1RB",
        "1RB1RB_1LA1LA",
    ],
)
def test_long_runs_on_blocks_equal_the_plain_ones(text):
    for fuel in (9_999, 200_003):
        assert run(Machine.parse(text), fuel) == Machine.parse(text).run(fuel)


def test_vc_dimension_of_the_threshold_functions_of_four_variables():
    """There are 1,882 (OEIS A000609), and they are half-spaces in dimension 4."""
    corners = np.array(list(product((0, 1), repeat=4)))
    heights = np.array(list(product(range(-3, 4), repeat=4))) @ corners.T
    rows = np.unique(np.concatenate([heights > cut for cut in range(-13, 13)]), axis=0)
    assert len(rows) == 1882 and compac.vc(rows).dimension == 5
    assert (
        repr(compac.vc(["000", [0, 0, 1], "100", (True, False, True)]))
        == "VC dimension 2: the columns [0, 2] are shattered.\nCertified by the core."
    )
