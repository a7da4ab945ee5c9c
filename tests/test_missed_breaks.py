"""Breaks of the kernel that small inputs don't show. The nearest theorem must refute each."""

import os
import shutil
import subprocess
import sys
from fractions import Fraction

import pytest
from flint import arb, ctx, fmpq

from compac.claims.domains import Recording, Replay
from compac.engines.catalog import select
from compac.kernel import Rational
from compac.strategies import Surd, irrationals, realizable_samples, threshold_setting
from compac.strategies.reference import taylor
from compac.strategies.surds import PRIMES

# The large cases of `compac check`, without the ordinary ones or the shrinking.
SEARCH = """
import sys
from compac.engines.catalog import select
from compac.engines.large import search_large
from compac.engines.search import PROFILES, Search

[theorem] = select(sys.argv[1:])
[claim], search = theorem.claims, Search(False)
search_large(claim, None, search, PROFILES["standard"].large, f"0 {claim.name}")
print("refuted" if search.failure else search)
"""

ERM = "ideal_point_erm.finds_zero_error"
CLOSE_CALL = "class_laws.last_axis_decides_a_close_call"

# Each is appended to its file, and replaces a function there by one that is right on small inputs.
BREAKS = {
    "fits drops a partial batch": (
        "learning/erm.py",
        "_whole = _fits\n"
        "def _fits(rule, s, fuel): return _whole(rule, s[: max(len(s) // 16, 1) * 16], fuel)",
        [ERM],
    ),
    "the search stops at 2,048": (
        "learning/erm.py",
        "_least = least\ndef least(test, fuel, below): return _least(test, fuel, below=2_048)",
        [ERM],
    ),
    "evaluate trusts an entry past 64 bits": (
        "learning/presentation.py",
        "_honest = settled\n"
        "def settled(rule, point, fuel):\n"
        "    found = _honest(rule, point, min(fuel, 65))\n"
        "    trusts = isinstance(found, Pending) and fuel > 128\n"
        "    return Done(rule(point(128))[0]) if trusts else found",
        [ERM, CLOSE_CALL],
    ),
    "a box looks at three axes": (
        "learning/classes.py",
        "_every_axis = _depth_in_box\n"
        "def _depth_in_box(sides, x): return _every_axis(sides, x[:3])",
        ["class_laws.finds_zero_error_on_boxes_in_eight_dimensions", CLOSE_CALL],
    ),
    "tolerance goes through a float": (
        "analysis/rational.py",
        "def tolerance(precision): return Rational(2.0**-precision)",
        [ERM, "rational_laws.tolerances_and_powers_are_exact"],
    ),
    "sin reduces large angles by a double's π": (
        "analysis/series.py",
        "import math\n"
        "_unreduced = sin_and_cos\n"
        "def sin_and_cos(x):\n"
        "    turn = Enclosure.around(2 * math.pi, x.precision).low\n"
        "    turns = x.low // turn if x.size > 1_000 * x.one else 0\n"
        "    return _unreduced(x - x.between(turns * turn, turns * turn))",
        ["real_laws.functions_are_right_at_any_magnitude"],
    ),
    "a name remembers 256 entries": (
        "analysis/names.py",
        "_remembering = Name.__call__\n"
        "def _forgetting(self, precision):\n"
        "    if len(self._read) > 256: del self._read[next(iter(self._read))]\n"
        "    return _remembering(self, precision)\n"
        "Name.__call__ = _forgetting",
        ["name_laws.transcript_replays_what_was_read"],
    ),
    "a half-space multiplies in 64 bits if the factors fit": (
        "fast/halfspaces.py",
        "import sys\n_exact = products\n"
        "def products(matrix, w):\n"
        "    if sys._getframe(1).f_code.co_name != '_cheapest_to_drop': return _exact(matrix, w)\n"
        "    rows, w = [[*map(int, row)] for row in matrix.tolist()], [x // gcd(*w) for x in w]\n"
        "    try: return np.array(rows, np.int64) @ np.array(w, np.int64)\n"
        "    except OverflowError: return _exact(matrix, w)\n"
        # If the wrong rows are dropped no direction is found. That is to be an answer, not a crash.
        "_label = _labelled\n"
        "def _labelled(w, vectors): return _label(w or [0] * len(vectors[0]), vectors)",
        [f"fast_erm.best_halfspace_in_dimension_{d}_matches_brute_force" for d in (2, 3)],
    ),
}


@pytest.mark.parametrize(("file", "patch", "claims"), BREAKS.values(), ids=BREAKS)
def test_the_nearest_theorem_refutes_a_break(root, tmp_path, file, patch, claims):
    shutil.copytree(root / "src/compac", tmp_path / "compac")
    with (tmp_path / "compac" / ("" if file.startswith("fast/") else "kernel") / file).open(
        "a", encoding="utf-8"
    ) as source:
        print(patch, file=source)
    for claim in claims:
        ran = subprocess.run(
            [sys.executable, "-c", SEARCH, claim],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        assert ran.stdout == "refuted\n", (claim, ran.stderr)


@pytest.mark.parametrize("scope", ["quick", "standard", "deep"])
def test_trusting_entry_8_fails_within_the_bound_of_the_proof(scope):
    [claim] = select([ERM])[0].claims
    [control] = [c for c in claim.controls if c.name == "trusts_entry_8"]
    # No clear point, and then 1/1200 with the label 1, under a name that is 99% too low.
    close_call = Recording(scope, (0, 1, 1, -99, 1))
    assert claim.run(Replay(close_call), control).status == "failed"
    assert claim.run(Replay(close_call), None).error is None


@pytest.mark.parametrize("size", [0, 1, 5])
@pytest.mark.parametrize("way", range(3))
def test_a_large_sample_keeps_to_the_limits_that_it_is_given(size, way):
    setting = threshold_setting()
    draw = Replay(Recording("large", (way, *[10**6, 0, 7, 2_900, 1] * 60)))
    problem = draw(realizable_samples(setting, max_size=size, reach=3))
    assert len(problem.examples) <= size
    assert any(setting.fitted_by(Rational(c), problem.examples) for c in (0, 1, -1))


def test_irrationals_say_which_few_they_are():
    assert "a multiple of 1/4 from -3 to 3, ± √3/2^k" in repr(irrationals(root=1))


def test_surds_with_every_root_are_approximated_and_ordered_exactly():
    surd = Surd(Rational(1, 3), tuple(Rational(2**k - 1) for k in range(1, len(PRIMES) + 1)))
    with ctx.workprec(4_000):
        value = arb(1) / 3 + sum((2**k - 1) * arb(p).sqrt() for k, p in enumerate(PRIMES, 1))
        for n in (0, 9, 3_000):
            near, allowed = surd.approximation(n), Rational(1, 2**n)
            assert abs(value - fmpq(near.numerator, near.denominator)) < fmpq(1, 2**n)
            assert surd > near - allowed and surd < near + allowed and surd > near


@pytest.mark.parametrize("function", ["exp", "log", "sin", "cos", "atan"])
@pytest.mark.parametrize("x", [Fraction(1, 10**400), Fraction(2_000, 3), Fraction(10**400, 7)])
def test_the_taylor_judge_agrees_with_arb_to_the_last_bit(function, x):
    x = -900 - 1 / x if function == "exp" and x > 1_000 else x
    with ctx.workprec(1_600):
        mantissa, exponent = getattr(arb(fmpq(*x.as_integer_ratio())), function)().mid().man_exp()
    value, unit = (
        Fraction(round(int(mantissa) * Fraction(2) ** (int(exponent) + 210)), 2**210),
        Fraction(1, 2**200),
    )
    verdicts = [taylor.is_within(function, x, value + k * unit / 2, 200) for k in (-3, -1, 1, 3)]
    assert verdicts == [False, True, True, False]
