"""Figures whose every number comes from the kernel. Doubles appear only in the drawing."""

import io
from collections.abc import Callable
from dataclasses import dataclass

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from compac.claims import answer
from compac.fast.risk import worst_erm_failure
from compac.kernel import (
    Distribution,
    Done,
    FiniteClass,
    Machine,
    Rational,
    fits,
    ideal_point_erm,
    intervals,
    tolerance,
)
from compac.strategies import RealPoint, Surd
from compac.theory.adversaries.real_classifier import bisection
from compac.theory.bounds import threshold_bound, union_bound
from compac.theory.sample_functions import arrivals, halting_among

_BLUE, _RED, _GREEN, _GREY = "#0072b2", "#d55e00", "#007a5a", "#8a8a8a"


def _root_two(times: Rational, plus: Rational | int = 0) -> Surd:
    return Surd(Rational(plus), (times,))


def _names(plot: Axes) -> str:
    x = _root_two(Rational(1))
    name = RealPoint(x, (90, -85, 20, 95, -60)).name()
    for n in range(8):
        plot.plot(
            [float(name(n) - tolerance(n)), float(name(n) + tolerance(n))],
            [n, n],
            color=_BLUE,
            linewidth=5,
            alpha=0.45,
            solid_capstyle="butt",
        )
        plot.plot(float(name(n)), n, "o", color=_BLUE)
    plot.axvline(float(x.approximation(30)), color=_RED)
    plot.set(xlabel="the real line", ylabel="precision n")
    plot.invert_yaxis()
    return (
        "A name of √2. Entry n is a dot, and its bar is the open ball of radius 2⁻ⁿ. Each ball "
        "holds √2, the upright line, though the balls are not nested."
    )


def _search(plot: Axes) -> str:
    xs = [_root_two(Rational(k, 100)) for k in (-65, -22, 85, 125)]
    sample = [(RealPoint(x).name(), y) for x, y in zip(xs, (0, 1, 1, 0), strict=True)]
    found = answer(ideal_point_erm(intervals(), sample, 2000))
    listed = intervals().indices.ideal_points.first(found.position)
    tried = [ends for ends in listed if fits(intervals(), ends, sample, 64) == Done(False)]
    edges = [float(x.approximation(30)) for x in xs]
    plot.fill_between(
        edges[:2], edges[2], edges[3], color=_GREEN, alpha=0.25, label="indices that fit"
    )
    plot.scatter(
        [float(a) for a, _ in tried],
        [float(b) for _, b in tried],
        s=14,
        color=_GREY,
        marker="x",
        label="tried: each misses a point",
    )
    a, b = found.value
    plot.scatter(
        float(a),
        float(b),
        s=70,
        color=_RED,
        label=f"ideal point {found.position}: the answer",
    )
    plot.set(xlabel="left end a", ylabel="right end b")
    plot.figure.legend(
        loc="outside upper center", ncols=3, frameon=False, fontsize=8.5, columnspacing=1
    )
    return (
        "The search for an interval that fits four irrational points. The indices that fit form "
        f"an open rectangle. After {len(tried)} misses the search lands in it, at ({a}, {b})."
    )


def _failure(plot: Axes) -> str:
    atoms, epsilon, sizes = 8, Rational(1, 4), range(1, 31)
    cuts = FiniteClass(
        tuple(tuple(int(x >= cut) for x in range(atoms)) for cut in range(atoms + 1))
    )
    middle = Distribution.uniform(enumerate(cuts.rows[atoms // 2]))
    exact = [float(worst_erm_failure(cuts, middle, m, epsilon)) for m in sizes]
    plot.plot(
        sizes,
        [float(union_bound(atoms + 1, epsilon, m)) for m in sizes],
        ":",
        color=_GREY,
        label="union bound over the class",
    )
    plot.plot(
        sizes,
        [float(threshold_bound(2, epsilon, m)) for m in sizes],
        color=_BLUE,
        label="bound for any threshold ERM",
    )
    plot.plot(
        sizes,
        [float(threshold_bound(1, epsilon, m)) for m in sizes],
        "--",
        color=_GREEN,
        label="bound for the greatest-negative rule",
    )
    plot.plot(sizes, exact, "o", color=_RED, markersize=4, label="worst ERM, exactly")
    plot.set(xlabel="sample size m", ylabel="probability of error ≥ 1/4", yscale="log")
    plot.legend(frameon=False, fontsize=9)
    return (
        "Thresholds on eight equal atoms. The worst ERM's exact probability of failure attains "
        "the bound for any ERM. It exceeds the bound that holds for one particular rule, and "
        "the union bound is loose."
    )


def _bisection(plot: Axes) -> str:
    found = bisection(lambda x: int(x(8) > Rational(1, 3)), 8)
    assert isinstance(found, list)
    for step, (low, high) in enumerate(found):
        plot.plot([float(low), float(high)], [step, step], color=_GREY)
        plot.plot(float(low), step, "o", color=_BLUE, label="labelled 0" * (step == 0))
        plot.plot(float(high), step, "^", color=_RED, label="labelled 1" * (step == 0))
    plot.set(xlabel="the real line", ylabel="step")
    plot.invert_yaxis()
    plot.legend(frameon=False, loc="lower right")
    return (
        "The adversary's bisection against the classifier “entry 8 is above 1/3”. The two ends "
        "keep different labels while they close in, until one start of a name serves for both."
    )


_SLOW = {4: "1RB1LB_1LA0LC_1RZ1LD_1RD0RA", 13: "1RB2LB1RZ_2LA2RB1LB", 22: "1RB1RZ_1LB0RC_1LC1LA"}


def _arrivals(plot: Axes) -> str:
    machines = [Machine.parse(_SLOW[k]) if k in _SLOW else Machine.numbered(k) for k in range(60)]
    listed = arrivals(halting_among(machines), 7_000)
    late = [a for k, a in enumerate(listed) if any(b.member > a.member for b in listed[:k])]
    prompt = [a for a in listed if a not in late]
    for some, colour, marker, label in (
        (prompt, _BLUE, "o", "in order"),
        (late, _RED, "^", "after a larger number"),
    ):
        plot.scatter(
            [a.member for a in some],
            [a.stage for a in some],
            s=30,
            color=colour,
            marker=marker,
            label=label,
        )
    plot.set(xlabel="machine", ylabel="stage at which it is listed")
    plot.legend(frameon=False)
    return (
        "A piece of 0′, as the kernel lists it: sixty machines, three of them busy beavers. Of "
        f"the {len(listed)} that halt, {len(late)} arrive after a larger number. A sample "
        "function would have to say how late each can come."
    )


_FIGURES: dict[str, Callable[[Axes], str]] = {
    "real_apartness": _names,
    "ideal_point_erm": _search,
    "fundamental_theorem": _failure,
    "real_classifiers_constant": _bisection,
    "sample_function_noncomputable": _arrivals,
}


@dataclass(frozen=True)
class Picture:
    svg: str
    caption: str


def figure_for(theorem: str) -> Picture | None:
    if theorem not in _FIGURES:
        return None
    out = io.StringIO()
    with rc_context(
        {
            "svg.hashsalt": theorem,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "font.size": 11,
        }
    ):
        figure = Figure(figsize=(6.2, 3.9), layout="constrained")
        caption = _FIGURES[theorem](figure.subplots())
        figure.savefig(out, format="svg", metadata={"Date": None, "Creator": None})
    return Picture(out.getvalue(), caption)
