"""Draws an experiment. Doubles are good enough for a picture, and decide nothing."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import NullFormatter

from compac.answers.experiments import Experiment, Progress
from compac.answers.guarantees import realizable_margins
from compac.answers.plot import MOST_POINTS, ONE, Doubles, span, with_examples
from compac.fast.naming import settled
from compac.kernel import Rational
from compac.strategies.reference.geometry import REFERENCES
from compac.support.terminal import counted

_SIZES = 8  # on a curve, each half of the next


def _sample(found: Experiment) -> Figure:
    task, [trial] = found._task, found.trials
    sample = task.sample(min(found.size, MOST_POINTS), 0)
    values = np.array([list(map(float, point(24))) for point, _ in sample]).T
    figure, plot = with_examples(list(values), np.array([y == 1 for _, y in sample]), size=6)
    spans = [span(np.append(along, [0, 1])) for along in values]
    mesh = np.meshgrid(spans[0], spans[1] if len(spans) == 2 else [-0.5, 1.5])

    def ones(index: list[float]) -> Doubles:
        return np.asarray(REFERENCES[task.kind].label(index, mesh[: task.dimension]), dtype=float)

    target, answer = ones(list(map(float, task.target(64)))), ones(list(map(float, trial.index)))
    plot.contourf(*mesh, target, levels=[0.5, 1.5], colors=[ONE], alpha=0.15)
    plot.contour(*mesh, answer, levels=[0.5], colors=["black"], linewidths=1)
    plot.fill([], [], color=ONE, alpha=0.15, label="target")
    plot.add_line(Line2D([], [], color="black", linewidth=1, label="answer"))
    plot.set(xlabel="x0", ylabel="x1" if task.dimension == 2 else "label")
    drawn = "" if len(sample) == found.size else f", of which {len(sample):,} are drawn"
    error = float(trial.error[1])
    plot.set_title(
        f"{counted(found.size, 'example')}{drawn}. The true error is about {error:.2g}",
        fontsize=10,
    )
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure


def _curve(found: Experiment, progress: Progress) -> Figure:
    """Each trial is learned again from the start of its sample."""
    task, count, delta = found._task, len(found.trials), Rational(found.delta)
    sizes = sorted({max(found.size >> k, 1) for k in range(_SIZES)})
    trials = []
    for done, size in enumerate(sizes[:-1]):
        for k in range(count):
            progress(done * count + k, (len(sizes) - 1) * count, "the learning curve")
            trials.append(task.trial(size, k))
    errors = np.reshape([float(t.error[1]) for t in [*trials, *found.trials]], (len(sizes), count))
    figure = Figure(figsize=(7, 5), layout="constrained")
    plot = figure.subplots()
    capacity = task.hypotheses.capacity(task.dimension)
    vc = task.hypotheses.vc_at_most(task.dimension)
    margins = [realizable_margins(capacity, vc, size, delta) for size in sizes]
    for bound in margins[0]:
        heights = [float(settled(m[bound], 40)) for m in margins]
        plot.plot(sizes, heights, "--", label=f"{bound.name} ({bound.basis})")
    if count > 1:
        high = np.quantile(errors, 1 - float(delta), axis=1, method="higher")
        plot.plot(sizes, high, "k^-", label="all but a share δ of the trials")
    middle = "the median trial" if count > 1 else "the trial"
    plot.plot(sizes, np.median(errors, axis=1), "o-", color="grey", label=middle)
    plot.axhline(float(found.epsilon), color="black", linestyle=":", label="ε")
    plot.set(xscale="log", yscale="log", xlabel="examples", ylabel="true error")
    plot.set_ylim(max(errors.min() / 2, float(found.epsilon) / 1_000), 1.5)
    for axis in (plot.xaxis, plot.yaxis):
        axis.set_major_formatter("{x:g}")
        axis.set_minor_formatter(NullFormatter())
    plot.set_title(f"Trials: {count:,}. The bounds are for δ = {float(delta):g}", fontsize=10)
    figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=9)
    return figure


def drawing(found: Experiment, progress: Progress) -> Figure:
    """The sample, if there is one and it lies in a plane, and otherwise the learning curve."""
    has_one = len(found.trials) == 1 and found._task.dimension <= 2
    return _sample(found) if has_one else _curve(found, progress)
