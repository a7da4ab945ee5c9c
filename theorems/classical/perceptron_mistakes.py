"""The perceptron's mistake bound.

Statement: let examples $(x, y)$ in any dimension have $y = ±1$ and $|x| ≤ R$, and let some $u$ have
$y(u·x) ≥ γ > 0$ on each. The perceptron starts at $w = 0$, and adds $yx$ whenever $y(w·x) ≤ 0$. It
does so at most $R²|u|²/γ²$ times, however long the sequence is. That bound is attained.

Why: with $a = R²/γ$, each mistake takes $R²$ or more off $|w - au|²$, which starts at $a²|u|²$ and
is never negative.

Checked: the bound, with no limit on the dimension, the length or the real coordinates, by induction
on the rounds and on the source of `perceptron_weights`. That unit vectors attain it, in a few
dimensions.

Not checked: sequences that no $u$ separates.

Source: credited to Block (1962) and Novikoff (1962), and cited second-hand. The usual proof bounds
$w·u$ and $|w|²$ apart. One potential does the same with no square root.

Claims by sentence:
  "adds $yx$ whenever": it_adds_each_mistake
  "however long the sequence is": mistakes_are_bounded
  "That bound is attained": unit_vectors_attain_the_bound
"""

from collections.abc import Callable
from typing import TypeAlias

from compac.claims import assume, by_induction, claim, proof, use
from compac.kernel import Rational, Sample, Vector
from compac.strategies.named.online import (
    FAR_OUT,
    MISLABELLED,
    AnyDimension,
    AnySample,
    Round,
    SeparatedSample,
    Signs,
)
from compac.theory.online import dot, perceptron_weights

Example: TypeAlias = tuple[Vector, int]
Examples: TypeAlias = Sample[Vector, int]
Bound: TypeAlias = Callable[[Rational, Vector, Rational], Rational]


def is_mistake(w: Vector, example: Example, d: int) -> bool:
    x, y = example
    return y * dot(w, x, d) <= 0


def is_update(w: Vector, example: Example, after: Vector, d: int) -> bool:
    x, y = example
    step = y if is_mistake(w, example, d) else 0
    return all(after[k] == w[k] + step * x[k] for k in range(d))


def follows_the_rule(weights: list[Vector], sample: Examples, dimension: int, done: int) -> bool:
    return (
        len(weights) == done + 1
        and all(len(w) == dimension for w in weights)
        and all(weights[0][k] == 0 for k in range(dimension))
        and all(is_update(weights[t], sample[t], weights[t + 1], dimension) for t in range(done))
    )


@proof(of=perceptron_weights)
def it_adds_each_mistake(
    run: Callable[[Examples, int], list[Vector]], sample: AnySample, d: AnyDimension
) -> None:
    """The weights start at 0, gain $yx$ on a mistake, and otherwise stay."""
    assume(d >= 0 and all(len(x) == d and y in (1, -1) for x, y in sample), "it is well formed")
    assert follows_the_rule(run(sample, d), sample, d, len(sample))


it_adds_each_mistake.invariant()(follows_the_rule)


@it_adds_each_mistake.control
def starts_at_ones(sample: Examples, dimension: int) -> list[Vector]:
    """Starts each weight at 1, as Winnow does."""
    weights = [tuple(Rational(1) for _ in range(dimension))]
    for t, (x, y) in enumerate(sample):
        w = weights[t]
        step = y if y * dot(w, x, dimension) <= 0 else 0
        weights.append(tuple([w[k] + step * x[k] for k in range(dimension)]))
    return weights


def potential(w: Vector, a: Rational, u: Vector, d: int) -> Rational:
    return sum(((w[k] - a * u[k]) ** 2 for k in range(d)), Rational(0))


@proof
def the_square_expands(
    w: Vector, c: Rational, x: Vector, after: Vector, a: Rational, u: Vector, d: int
) -> None:
    """$|w + cx - au|² = |w - au|² + 2c(w·x) - 2ca(u·x) + c²|x|²$."""
    assume(0 <= d <= min(len(w), len(x), len(after), len(u)), "each has d coordinates")
    assume(all(after[k] == w[k] + c * x[k] for k in range(d)), "the step is along x")

    def change(wx: Rational, ux: Rational, xx: Rational) -> Rational:
        return 2 * c * wx - 2 * c * a * ux + c * c * xx

    def expands(k: int) -> bool:
        gained = change(dot(w, x, k), dot(u, x, k), dot(x, x, k))
        return potential(after, a, u, k) == potential(w, a, u, k) + gained

    def step(k: int) -> None:
        wx, ux, xx = dot(w, x, k), dot(u, x, k), dot(x, x, k)
        more = change(wx + w[k] * x[k], ux + u[k] * x[k], xx + x[k] * x[k]) - change(wx, ux, xx)
        assert (w[k] + c * x[k] - a * u[k]) ** 2 == (w[k] - a * u[k]) ** 2 + more

    assert by_induction(expands, d, step)


the_square_expands.without("the step is along x", "The identity is about that step.")


@proof
def a_mistake_lowers_the_potential(turn: Round, a: Rational, r: Rational, d: AnyDimension) -> None:
    """If $|x|² ≤ r ≤ ay(u·x)$, a mistake takes $r$ or more off $|w - au|²$."""
    w, example, after, u = turn
    x, y = example
    assume(0 <= d <= min(len(w), len(x), len(after), len(u)), "each has d coordinates")
    assume(y in (1, -1) and is_update(w, example, after, d), "it is a round of the perceptron")
    assume(dot(x, x, d) <= r <= a * y * dot(u, x, d), "au has the margin r")
    erred = is_mistake(w, example, d)
    use(the_square_expands, w, Rational(y if erred else 0), x, after, a, u, d)
    assert potential(after, a, u, d) <= potential(w, a, u, d) - (r if erred else 0)


a_mistake_lowers_the_potential.without("au has the margin r", "A step may lead away from u.")


def mistake_bound(radius: Rational, u: Vector, margin: Rational) -> Rational:
    return radius**2 * dot(u, u, len(u)) / margin**2


@proof(of=mistake_bound, using=[it_adds_each_mistake])
def mistakes_are_bounded(bound: Bound, case: SeparatedSample) -> None:
    """If each $|x| ≤ R$ and each $y(u·x) ≥ γ > 0$, it makes at most $R²|u|²/γ²$ mistakes."""
    sample, u, radius, margin = case
    d, n = len(u), len(sample)
    assume(all(len(x) == d and y in (1, -1) for x, y in sample), "it is well formed")
    assume(radius > 0, "the radius is positive")
    assume(margin > 0, "the margin is positive")
    assume(all(dot(x, x, d) <= radius**2 for x, _ in sample), "the points are within the radius")
    assume(all(y * dot(u, x, d) >= margin for x, y in sample), "u has the margin")
    w, r, a = perceptron_weights(sample, d), radius**2, radius**2 / margin

    def mistakes(rounds: int) -> int:
        return sum(is_mistake(w[t], sample[t], d) for t in range(rounds))

    assert by_induction(
        lambda t: potential(w[t], a, u, d) + mistakes(t) * r <= potential(w[0], a, u, d),
        n,
        lambda t: use(a_mistake_lowers_the_potential, (w[t], sample[t], w[t + 1], u), a, r, d),
    )
    assert by_induction(lambda k: potential(w[0], a, u, k) == a * a * dot(u, u, k), d)
    assert by_induction(lambda k: potential(w[n], a, u, k) >= 0, d)
    assert mistakes(n) <= bound(radius, u, margin)


mistakes_are_bounded.without("the margin is positive", "The square hides the sign of γ.")
mistakes_are_bounded.without(
    "u has the margin", "With no separator it errs for ever.", case=MISLABELLED
)
mistakes_are_bounded.without(
    "the points are within the radius", "A far point overshoots.", case=FAR_OUT
)


@claim(of=mistake_bound)
def unit_vectors_attain_the_bound(bound: Bound, labels: Signs) -> None:
    """On the $d$ unit vectors with any labels it makes $d$ mistakes, which is the bound."""
    d, u = len(labels), tuple(map(Rational, labels))
    sample = [(tuple(Rational(j == k) for j in range(d)), y) for k, y in enumerate(labels)]
    w = perceptron_weights(sample, d)
    mistakes = sum(is_mistake(w[t], sample[t], d) for t in range(d))
    assert mistakes == d == bound(Rational(1), u, Rational(1))


@unit_vectors_attain_the_bound.control
def takes_u_for_a_unit_vector(radius: Rational, u: Vector, margin: Rational) -> Rational:
    """Quotes (R/γ)², though a longer u makes γ larger and the problem no easier."""
    return (radius / margin) ** 2
