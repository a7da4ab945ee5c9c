"""Learning from reals: `name_of`, the two searches, `learn`, and `compac pac`."""

import json
import math
from fractions import Fraction
from pathlib import Path

import mpmath
import numpy as np
import pytest

import compac
from compac.answers.classes import CLASSES
from compac.answers.experiments import plan
from compac.answers.guarantees import enough_examples
from compac.kernel import (
    IRRATIONALS,
    REALS,
    CompacError,
    Done,
    InvalidArgument,
    LimitExceeded,
    Name,
    Pending,
    Presentation,
    Rational,
    Real,
    Undecided,
    Undefined,
    boxes,
    cylinders,
    fits,
    halfspaces,
    power,
    signed,
    stumps,
    thresholds,
    tolerance,
)
from compac.theory import RandomPoints, disagreement, sample_size, threshold_bound
from compac.theory.dimensions import threshold_capacity

ROOTS = [Real.of(k).sqrt() for k in range(1, 51)]
UNIFORM, NORMAL = RandomPoints.uniform(), RandomPoints.normal()


def test_a_real_and_a_tuple_of_them_have_names():
    root, point = compac.name_of(ROOTS[1]), compac.name_of((Real.pi(), Fraction(1, 3), 2))
    for n in (1, 5, 3_000):
        assert (root(n) - tolerance(n)) ** 2 < 2 < (root(n) + tolerance(n)) ** 2
        assert abs(point(n)[1] - Rational(1, 3)) < tolerance(n) and point(n)[2] == 2
    assert abs(float(point(60)[0]) - math.pi) < 1e-15
    with pytest.raises(Undefined):
        compac.name_of(Real.of(-1).sqrt())(0)
    with pytest.raises(Undecided):
        compac.name_of(1 / (Real.pi() - Real.pi()), 500)(0)


@pytest.mark.parametrize("kind", ["threshold", "interval", "stump", "box", "halfspace"])
def test_learn_takes_reals(kind):
    labels = [int(k > 7) for k in range(1, 51)]
    fit = compac.learn(ROOTS, labels, kind)
    assert (fit.errors, fit.conflict, fit.predict(ROOTS)) == (0, [], labels)
    assert fit.predict([math.sqrt(k) for k in range(1, 51)]) == labels
    assert "Mistakes    0 of 50" in repr(fit)


def test_reals_mix_with_numbers_and_may_be_closer_than_any_double():
    root = ROOTS[1]
    rows = np.array([[root, 1], [root + tolerance(900), "1/3"], [0.5, root]], dtype=object)
    fit = compac.learn(rows, [0, 1, 0], "halfspace")
    assert fit.predict(rows) == [0, 1, 0]
    [cutoff] = compac.learn([root, root + tolerance(900)], [0, 1], "threshold").index
    assert cutoff**2 > 2 and (cutoff - Fraction(1, 2**900)) ** 2 < 2


@pytest.mark.parametrize("kind", ["threshold", "stump", "interval"])
@pytest.mark.parametrize("last_zero", [3, 4])
def test_a_real_on_the_first_cutoff_holds_nothing_up(kind, last_zero):
    labels = [int(k > last_zero) for k in range(1, 51)]
    assert compac.learn(ROOTS, labels, kind).predict(ROOTS) == labels


@pytest.mark.parametrize("kind", ["threshold", "stump", "interval", "halfspace"])
def test_one_real_under_both_labels_gets_no_fit(kind):
    with pytest.raises(Undecided, match=r"points\[0\] and points\[1\] .* can't be told apart"):
        compac.learn([ROOTS[3], ROOTS[1] * ROOTS[1]], [0, 1], kind)


def test_a_rational_among_reals_holds_nothing_up():
    assert compac.learn([0, ROOTS[1], 3], [0, 1, 1], "threshold").index == (1,)
    rows = [[k % 2, ROOTS[n]] for k, n in enumerate((1, 2, 4, 6))]
    assert compac.learn(rows, [0, 0, 1, 1], "box").predict(rows) == [0, 0, 1, 1]
    fit = compac.learn(ROOTS[1:3], [0, 1], "threshold")
    assert fit.predict([*fit.index, ROOTS[2], compac.name_of(ROOTS[1])]) == [0, 1, 0]


def test_a_small_epsilon_gets_the_least_size_too():
    size, _ = enough_examples(threshold_capacity(), 1, Rational("0.0001"), Rational("0.05"), 10**6)
    chances = [2 * 0.9999**m - 0.9998**m for m in (size - 1, size)]
    assert chances[1] <= 0.05 < chances[0]


def test_a_caret_stands_under_the_place(compac):
    *_, text, caret = compac(*words("box", target="[0, 1/]")).stderr.splitlines()
    assert (text, caret) == ("   0, 1/", "        ^")


def test_some_fit_steps_round_a_boundary_and_predict_does_not_guess():
    sample = [(compac.name_of(x), int(k > 3)) for k, x in enumerate(ROOTS)]
    assert compac.first_fit(thresholds(), sample, 99).example == 3
    assert compac.some_fit(thresholds(), sample, 99) == Done(Rational(11, 5))
    with pytest.raises(Undecided, match=r"points\[1\]"):
        compac.learn(["1.9", "2.1"], [0, 1], "threshold").predict(ROOTS[2:5])


@pytest.mark.parametrize("kind", ["threshold", "box", "halfspace"])
def test_reals_that_nothing_fits_get_their_rows(kind):
    with pytest.raises(InvalidArgument, match=r"fits rows (0, )?1, 2 together"):
        compac.learn(
            [ROOTS[1], ROOTS[4], ROOTS[6]], [1, 0, 1] if kind == "box" else [0, 1, 0], kind
        )
    with pytest.raises(Undefined, match=r"points\[1\]"):
        compac.learn([ROOTS[1], Real.of(-2).log()], [0, 1], kind)


def test_a_search_refuses_what_it_does_not_know():
    impostor = Presentation("thresholds", REALS, IRRATIONALS, lambda c, x: signed(c - x))
    one = [(Name.constant(Rational(1, 3)), 1)]
    for search, presentation, sample, words in [
        (compac.first_fit, impostor, one, "first_fit takes"),
        (compac.first_fit, halfspaces(1), one, "see some_fit"),
        (compac.some_fit, cylinders(), [], "indices in ℝ"),
        (compac.first_fit, "threshold", one, "is a Presentation"),
        (compac.some_fit, thresholds(), [one[0][0]], "a Name and a label"),
        (compac.first_fit, boxes(2), one, "example 0 has dimension 1"),
        (compac.some_fit, thresholds(), [(ROOTS[1], 1)], "a Name and a label"),
        (compac.first_fit, thresholds(), [(one[0][0], -1)], "label -1"),
    ]:
        with pytest.raises(InvalidArgument, match=words):
            search(presentation, sample, 99)
    assert compac.some_fit(impostor, one, 99).value > Rational(1, 3)


def test_a_gap_next_to_a_simple_number_takes_no_walk():
    # Each of 1/2, 2/3, 3/4, ... is closer than the last, and 2^2000 of them are too far.
    near = [1 - tolerance(2_000), 1 - tolerance(2_001)]
    sample = [(Name.constant((x - tolerance(5_000),)), y) for y, x in enumerate(near)]
    low, _ = compac.first_fit(boxes(1), sample, 10**4).value
    assert low == near[0]
    assert compac.first_fit(stumps(1), sample, 10**4) == Done((0, 1, low))


def test_branch_and_prune_finds_a_disc_and_a_distant_cutoff():
    def rule(index, x):
        a, b, r = index
        gap = r * abs(r) - (x[0] - a) ** 2 - (x[1] - b) ** 2
        return int(gap > 0), min(1, abs(gap) / (4 * abs(x[0] - a) + 4 * abs(x[1] - b) + 9))

    discs = Presentation("discs", power(REALS, 3), power(IRRATIONALS, 2), rule)
    target = tuple(map(Rational, ("1.9", "-0.8", "1.77")))
    sample = [
        (x, rule(target, x(99))[0]) for x in RandomPoints.product(UNIFORM, NORMAL).sample(300)
    ]
    found = compac.some_fit(discs, sample, 10**5)
    assert fits(discs, found.value, sample, 10**5) == Done(True)
    assert compac.some_fit(discs, [*sample, (sample[0][0], 1 - sample[0][1])], 500) == Pending()
    mine = Presentation("mine", REALS, IRRATIONALS, lambda c, x: signed(x - c))
    far = [(Name.constant(Rational(10**9 + k)), k) for k in (0, 1)]
    two = Presentation(
        "two cutoffs",
        power(REALS, 2),
        IRRATIONALS,
        lambda c, x: ((x > c[0]) + (x > c[1]), min(abs(x - c[0]), abs(x - c[1]))),
    )
    thirds = [(Name.constant(1_000 + Rational(k, 7)), k // 3) for k in range(9)]
    assert fits(two, compac.some_fit(two, thirds, 10**5).value, thirds, 99) == Done(True)
    assert 10**9 < compac.some_fit(mine, far, 10**4).value < 10**9 + 1


def test_normal_points_follow_the_error_function():
    # By Dvoretzky, Kiefer and Wolfowitz, a false alarm has chance 2·exp(-2·24,000·0.022²) < 10^-9.
    points = sorted(float(x(30)) for x in NORMAL.sample(24_000))
    gaps = ((1 + math.erf(x / 2**0.5)) / 2 - k / len(points) for k, x in enumerate(points))
    assert max(map(abs, gaps)) < 0.022


def by_quadrature(kind, law, index, target):
    """The error of one trial, in mpmath and from the definitions."""
    if kind == "halfspace":

        def edge(w, x):
            return min(max(-(w[0] * x + w[2]) / w[1], 0), 1)

        steps = 20_000
        return (
            sum(abs(edge(index, x) - edge(target, x)) for x in np.arange(0.5, steps) / steps)
            / steps
        )
    below = mpmath.ncdf if law == "normal" else lambda t: min(max(t, 0), 1)
    if kind in ("threshold", "stump"):
        assert index[:-1] == target[:-1]
        return abs(below(index[-1]) - below(target[-1]))

    def weight(lows, highs):
        return math.prod(max(below(b) - below(a), 0) for a, b in zip(lows, highs, strict=True))

    both = weight(map(max, index[::2], target[::2]), map(min, index[1::2], target[1::2]))
    return weight(index[::2], index[1::2]) + weight(target[::2], target[1::2]) - 2 * both


@pytest.mark.parametrize(
    ("kind", "law", "text", "target"),
    [
        ("threshold", "uniform", "1/pi", [1 / math.pi]),
        ("threshold", "normal", "-sqrt(2)", [-(2**0.5)]),
        ("stump", "normal", "2, -1, min(1/e, 1)", [2, -1, 1 / math.e]),
        ("interval", "uniform", "1/pi,sqrt(2)/2", [1 / math.pi, 0.5**0.5]),
        ("box", "normal", "-1,e/2,-pi/4,2", [-1, math.e / 2, -math.pi / 4, 2]),
        ("box", "uniform", "-1,1/e,0.1,0.9,1/7,3", [-1, 1 / math.e, 0.1, 0.9, 1 / 7, 3]),
        ("halfspace", "uniform", "1,-pi,1", [1, -math.pi, 1]),
    ],
)
def test_certified_errors_agree_with_an_independent_computation(kind, law, text, target):
    found = compac.pac(kind, law, text, "0.2", trials=2)
    assert found.failures == 0 and found.bound
    for trial in found.trials:
        low, high = trial.error
        error = float(by_quadrature(kind, law, list(map(float, trial.index)), target))
        assert high - low < 1e-6 and low - 1e-8 < error < high + 1e-8


def test_the_size_is_the_least_that_a_bound_allows():
    size = compac.pac("threshold", "uniform", "0.3", "0.1").size
    assert threshold_bound(2, "0.1", size) <= Fraction(1, 20) < threshold_bound(2, "0.1", size - 1)
    box = compac.pac("box", "uniform", [0.1, "pi/4", 0, Real.of(2).sqrt()], 0.25)
    assert (box.size, box.basis) == (sample_size(4, 0.25, "0.05"), "proved")
    assert "Φ(2m, 4)" in box.bound and "proved here" in repr(box)


def test_a_cited_bound_is_used_where_it_is_better_and_says_so():
    found = compac.pac("stump", "uniform", "63, 1, 1/pi", "0.1", size=1_000)
    assert "Blumer" in found.bound and found.basis == "cited" and "cited" in repr(found)
    size = plan("stump", "uniform", "63, 1, 1/pi", "0.1", "0.05", None, 1, 0, False).size
    chances = [2 * (2 * 64 * 2 * m) * 2 ** (-0.1 * m / 2) for m in (size - 1, size)]
    assert chances[1] <= 0.05 < chances[0] and size < sample_size(10, "0.1", "0.05")


@pytest.mark.parametrize(("kind", "width"), [("box", 2), ("stump", 64), ("threshold", 1)])
def test_a_size_just_at_the_limit_is_found(kind, width):
    asked = (
        CLASSES[kind].capacity(width),
        CLASSES[kind].vc_at_most(width),
        *map(Rational, ("0.2", "0.05")),
    )
    size, _ = enough_examples(*asked, 10**6)
    assert enough_examples(*asked, size)[0] == size and enough_examples(*asked, size - 1) is None


def test_failures_are_counted_and_a_tie_is_neither():
    found = compac.pac("threshold", UNIFORM, "0.4", "0.1", size=2, trials=60)
    errors = [abs(trial.index[0] - Fraction(2, 5)) for trial in found.trials]
    assert found.failures == sum(error > Fraction(1, 10) for error in errors) > 0
    assert found.undecided == errors.count(Fraction(1, 10)) > 0
    assert found.bound == found.basis == "" and "can't be told from ε" in repr(found)


def test_an_error_needs_marginals():
    bare = RandomPoints(UNIFORM.draw)
    with pytest.raises(InvalidArgument, match="marginals"):
        disagreement(thresholds(), bare, Rational(0), Name.constant(Rational(1)))
    mixed = RandomPoints.product(UNIFORM, NORMAL)
    assert compac.pac("box", mixed, "0,1/2,0,1", "0.3").failures == 0
    with pytest.raises(CompacError, match="marginals"):
        compac.pac("interval", mixed, "0,1", "0.3")
    with pytest.raises(LimitExceeded, match="each bound asks for more"):
        compac.pac("interval", NORMAL, "0,1", "1e-200")


def words(kind="threshold", law="uniform", target="1/pi", epsilon="0.1"):
    return "pac", "--class", kind, "--distribution", law, "--target", target, "--epsilon", epsilon


def test_the_same_seed_gives_the_stored_document(compac):
    stored = json.loads((Path(__file__).parent / "fixtures/format-1/pac.json").read_text())
    command = *words("interval", "normal", "-1/pi,sqrt(2)/2"), "--trials", 2, "--json"
    command += "--size", stored["size"]
    better = {"bound": "the bound Φ(2m, 2)/(1 + ε)^m", "basis": "proved"}
    printed = compac(*command).json
    assert printed == stored | better | {"certified": False, "unconfirmed": printed["unconfirmed"]}
    assert compac(*command, "--seed", 1).json["trials"] != stored["trials"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (words(target="1/pi,2"), "2 numbers, and its class takes cutoff"),
        (words("box", target="0,1,2"), "low,high or low,high,low,high"),
        (words("box", target="0,1/pie"), "at character 5"),
        (words("box", target="0,sqrt(-1)"), "no real value"),
        (words("stump", target="1/2,1,0"), "feature must be whole"),
        (words("stump", target="0,pi,0"), "direction"),
        (words(target="10^200"), "10^100"),
        (words("halfspace", "normal", "1,1,0"), "only under the uniform"),
        (words("halfspace", target="1,1,1,0"), "one or two dimensions"),
        (words(epsilon="-0.1"), "epsilon must be"),
        (words(epsilon="ten"), "epsilon: 'ten'"),
        ((*words(), "--delta", 1), "delta"),
        (words(epsilon="1e-9"), "500,000 examples"),
        ((*words(), "--size", 10**9), "and not 1,000,000,000"),
        ((*words(), "--trials", 10**6), "trials at most"),
        ((*words(), "--plot", "curve.gif"), ".png"),
    ],
)
def test_bad_input_gets_its_cause(compac, command, message):
    assert compac(*command).refused(message)


def test_a_target_of_zeros_is_undecided(compac):
    ran = compac(*words("halfspace", target="0,pi-pi,0"))
    assert ran.returncode == 3 and "may be 0" in ran.stderr


@pytest.mark.parametrize(("trials", "label"), [(1, "target"), (3, "the median trial")])
def test_a_plot_is_drawn_and_never_overwritten(compac, tmp_path, trials, label):
    command = (
        *words("interval", target="0.2,1/e", epsilon="0.3"),
        "--trials",
        trials,
        "--plot",
        "a.svg",
    )
    assert compac(*command).returncode == 0 and label in (tmp_path / "a.svg").read_text()
    assert compac(*command).refused("exists")
