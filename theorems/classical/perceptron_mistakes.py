"""The perceptron's mistake bound.

Statement: let examples $(x, y)$ in any dimension have $y = ±1$ and $|x| ≤ R$, and let some $u$ have
$y(u·x) ≥ γ > 0$ on each. The perceptron starts at $w = 0$, and adds $yx$ whenever $y(w·x) ≤ 0$. It
does so at most $R²|u|²/γ²$ times, however long the sequence is. That bound is attained.

Why: with $a = R²/γ$, each mistake takes $R²$ or more off $|w - au|²$, which starts at $a²|u|²$ and
is never negative.

Not checked: sequences that no $u$ separates.

Source: credited to Block (1962) and Novikoff (1962), and cited second-hand. The usual proof bounds
$w·u$ and $|w|²$ apart. One potential does the same with no square root.
"""

from collections.abc import Callable
from math import isqrt
from typing import Annotated

from compac.claims import assume, by_induction, claim, lemma, proof, steps, use
from compac.kernel import Rational, Sample, Vector
from compac.strategies import Draw, domain, integers, lists, sampled_from, sized
from compac.theorems.lemmas import product_monotone
from compac.theory import perceptron_weights
from compac.theory.online import dot

Example = tuple[Vector, int]
Examples = Sample[Vector, int]
Bound = Callable[[Rational, Vector, Rational], Rational]
Problem = tuple[Examples, Vector, Rational, Rational]
"""A sequence of examples, with u, R and γ."""


@domain("three points of ℤ², shown in turn, with a direction, a radius and a margin")
def problems(draw: Draw) -> Problem:
    """The proofs are of every problem. Their plain runs draw these, where a label may be wrong."""
    u, *points = [(draw.integer(-4, 4), draw.integer(-4, 4)) for _ in range(4)]
    heights = [u[0] * a + u[1] * b for a, b in points]
    labels = [1 if height > 0 else -1 for height in heights]
    labels[0] *= draw.choice((1, 1, -1))
    examples = [(tuple(map(Rational, x)), y) for x, y in zip(points, labels, strict=True)]
    radius = Rational(isqrt(max(a * a + b * b for a, b in points)) + 1)
    margin = Rational(min(map(abs, heights)) or 1)
    return examples * draw.choice((1, 0, 3)), tuple(map(Rational, u)), radius, margin


def is_mistake(w: Vector, example: Example, d: int) -> bool:
    x, y = example
    return y * dot(w, x, d) <= 0


def mistake_bound(radius: Rational, u: Vector, margin: Rational) -> Rational:
    return radius**2 * dot(u, u, len(u)) / margin**2


@proof(of=mistake_bound, main=True)
def mistakes_are_bounded(bound: Bound, problem: Annotated[Problem, problems()]) -> None:
    """If each $|x| ≤ R$ and each $y(u·x) ≥ γ > 0$, it makes at most $R²|u|²/γ²$ mistakes. Its
    weights before example $t$ are `w[t]`, and `dot` sums over the first $d$ coordinates."""
    sample, u, radius, margin = problem
    d, n = len(u), len(sample)
    assume(all(len(x) == d and y in (1, -1) for x, y in sample), "it is well formed")
    assume(radius > 0, "the radius is positive")
    assume(margin > 0, "the margin is positive")
    assume(all(dot(x, x, d) <= radius**2 for x, _ in sample), "the points are within the radius")
    assume(all(y * dot(u, x, d) >= margin for x, y in sample), "u has the margin")
    w = perceptron_weights(sample, d)

    def mistakes(rounds: int) -> int:
        return sum(is_mistake(w[t], sample[t], d) for t in range(rounds))

    with steps():
        use(weights_follow_the_rule, sample, d)
        r, a = radius**2, radius**2 / margin

        def has_dropped(t: int) -> bool:
            return potential(w[t], a, u, d) + mistakes(t) * r <= potential(w[0], a, u, d)

        def step(t: int) -> None:
            x, y = sample[t]
            use(product_monotone, a, a, margin, y * dot(u, x, d))
            use(mistake_lowers_potential, w[t], sample[t], w[t + 1], u, a, r, d)

        assert by_induction(has_dropped, n, step)
        assert by_induction(lambda k: potential(w[0], a, u, k) == a * a * dot(u, u, k), d)
        assert by_induction(lambda k: potential(w[n], a, u, k) >= 0, d)
    assert mistakes(n) <= bound(radius, u, margin)


mistakes_are_bounded.without("u has the margin", "With no separator it errs for ever.")
mistakes_are_bounded.without("the margin is positive", "The square hides the sign of γ.")
mistakes_are_bounded.without("the points are within the radius", "A far point overshoots.")

ONE = (Rational(1),)  # one example is one mistake, and with γ = -2 or R = 1/2 the bound is 1/4
mistakes_are_bounded.pin(problem=([(ONE, 1)], ONE, Rational(1), Rational(-2)))
mistakes_are_bounded.pin(problem=([(ONE, 1)], ONE, Rational(1, 2), Rational(1)))

SIGNS = lists(sampled_from((1, -1), "1 or -1"), min_size=1, max_size=sized(8, proof=5))


@claim(of=mistake_bound, main=True, no_crosshair="its labels are taken one by one")
def unit_vectors_attain_bound(bound: Bound, labels: Annotated[list[int], SIGNS]) -> None:
    """On the $d$ unit vectors with any labels it makes $d$ mistakes, which is the bound."""
    d, u = len(labels), tuple(map(Rational, labels))
    sample = [(tuple(Rational(j == k) for j in range(d)), y) for k, y in enumerate(labels)]
    w = perceptron_weights(sample, d)
    mistakes = sum(is_mistake(w[t], sample[t], d) for t in range(d))
    assert mistakes == d == bound(Rational(1), u, Rational(1))


@unit_vectors_attain_bound.control
def takes_u_for_a_unit_vector(radius: Rational, u: Vector, margin: Rational) -> Rational:
    """Quotes (R/γ)², though a longer u makes γ larger and the problem no easier."""
    return (radius / margin) ** 2


# The code is the perceptron.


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


@proof(of=perceptron_weights, main=True)
def weights_follow_the_rule(
    run: Callable[[Examples, int], list[Vector]],
    sample: Annotated[Examples, problems().map(lambda problem: problem[0])],
    d: Annotated[int, integers(2, 2)],  # in plain runs only
) -> None:
    """In any $ℝ^d$, the weights start at 0, gain $yx$ on a mistake, and otherwise stay."""
    assume(d >= 0 and all(len(x) == d and y in (1, -1) for x, y in sample), "it is well formed")
    assert follows_the_rule(run(sample, d), sample, d, len(sample))


weights_follow_the_rule.invariant()(follows_the_rule)


@weights_follow_the_rule.control
def starts_at_ones(sample: Examples, dimension: int) -> list[Vector]:
    """Starts each weight at 1, as Winnow does."""
    weights = [tuple(Rational(1) for _ in range(dimension))]
    for t, (x, y) in enumerate(sample):
        w = weights[t]
        step = y if y * dot(w, x, dimension) <= 0 else 0
        weights.append(tuple([w[k] + step * x[k] for k in range(dimension)]))
    return weights


# The potential.


def potential(w: Vector, a: Rational, u: Vector, d: int) -> Rational:
    """|w - au|², in the first d coordinates."""
    return sum(((w[k] - a * u[k]) ** 2 for k in range(d)), Rational(0))


@lemma
def mistake_lowers_potential(
    w: Vector, example: Example, after: Vector, u: Vector, a: Rational, r: Rational, d: int
) -> None:
    """If $|x|² ≤ r ≤ ay(u·x)$, a mistake takes $r$ or more off $|w - au|²$."""
    x, y = example
    assume(0 <= d <= min(len(w), len(x), len(after), len(u)), "each has d coordinates")
    assume(y in (1, -1) and is_update(w, example, after, d), "it is a round of the perceptron")
    assume(dot(x, x, d) <= r <= a * y * dot(u, x, d), "au has the margin r")
    erred = is_mistake(w, example, d)
    with steps():
        use(square_expands, w, Rational(y if erred else 0), x, after, a, u, d)
    assert potential(after, a, u, d) <= potential(w, a, u, d) - (r if erred else 0)


@lemma
def square_expands(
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
