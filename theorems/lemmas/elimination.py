r"""Gaussian elimination.

Statement: any $n + 1$ vectors of $ℝ^n$ are dependent, and `dependence` finds the factors. For
vectors $(x, 1)$ those sum to 0, and may be scaled so that the positive ones sum to 1.

Why: keep independent combinations of the vectors that are 0 on the first few axes. At each new axis
one of them cancels the others, and only that one is lost.

Not checked: which dependence it finds, where there are several.

Source: standard.

Uses: sums
"""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeAlias

from compac.claims import assume, by_induction, lemma, steps, unfold, use
from compac.kernel import Rational, Vector
from compac.strategies import Draw, domain
from compac.theorems.lemmas.binomials import Count
from compac.theorems.lemmas.sums import sum_at_least_term
from compac.theory.dimensions import combination, dependence, eliminate, less

ZERO = Rational(0)

Found: TypeAlias = Sequence[tuple[int, Vector]]


@domain("n + 1 small vectors of n entries, for n up to 3")
def _vectors(draw: Draw) -> list[Vector]:
    n = draw.integer(0, 3)
    return [tuple(Rational(draw.integer(-2, 2)) for _ in range(n)) for _ in range(n + 1)]


Vectors: TypeAlias = Annotated[Sequence[Vector], _vectors()]
"""Any vectors. Only its plain runs are small."""


def up_to(n: int, term: Callable[[int], Rational]) -> Rational:
    return sum((term(i) for i in range(n)), ZERO)


def have_axis(vectors: Sequence[Vector], axis: int) -> bool:
    return axis >= 0 and all(axis < len(v) for v in vectors)


@lemma(of=combination)
def combination_is_total(
    combination: Callable[[Sequence[Rational], Sequence[Vector], int], Rational],
    factors: Sequence[Rational],
    vectors: Vectors,
    axis: Count,
) -> None:
    """With a factor for each vector, it has a value on each axis."""
    assume(len(factors) == len(vectors) and have_axis(vectors, axis))
    combination(factors, vectors, axis)


@lemma(using=[combination_is_total])
def combination_is_linear(
    one: Vector, times: Rational, other: Vector, vectors: Vectors, axis: Count
) -> None:
    """It is linear in the factors."""
    assume(len(one) == len(other) == len(vectors) and have_axis(vectors, axis))
    both = less(one, times, other)

    def first(factors: Vector, n: int) -> Rational:
        return up_to(n, lambda i: factors[i] * vectors[i][axis])

    with steps():
        for factors in (one, other, both):
            unfold(combination, factors, vectors, axis)
        assert by_induction(
            lambda n: first(both, n) == first(one, n) - times * first(other, n), len(vectors)
        )
    a, b = combination(one, vectors, axis), combination(other, vectors, axis)
    assert combination(both, vectors, axis) == a - times * b


def are_independent(found: Found, n: int) -> bool:
    """Whether each has the factor 1 at its own place, where the others have 0."""
    rows = range(len(found))
    return all(0 <= found[r][0] < n == len(found[r][1]) for r in rows) and all(
        found[r][1][found[s][0]] == int(r == s) for r in rows for s in rows
    )


def vanish(found: Found, vectors: Sequence[Vector], axes: int) -> bool:
    return all(combination(f, vectors, axis) == 0 for _, f in found for axis in range(axes))


@lemma(of=eliminate, using=[combination_is_total])
def eliminate_clears_an_axis(
    eliminate: Callable[[Found, Sequence[Vector], int], Found],
    found: Found,
    vectors: Vectors,
    axis: Count,
) -> None:
    """All but one of the combinations are kept, and they are 0 on one more axis."""
    assume(have_axis(vectors, axis) and are_independent(found, len(vectors)))
    assume(vanish(found, vectors, axis))
    with steps():
        values = [combination(factors, vectors, axis) for _, factors in found]
        pivot = next((r for r in range(len(found)) if values[r] != 0), len(found))
        if pivot < len(found):
            for r in range(len(found)):
                times = values[r] / values[pivot]
                for k in range(axis + 1):
                    use(combination_is_linear, found[r][1], times, found[pivot][1], vectors, k)
                    assert combination(less(found[r][1], times, found[pivot][1]), vectors, k) == 0
    left = eliminate(found, vectors, axis)
    assert len(left) >= len(found) - 1 and are_independent(left, len(vectors))
    assert vanish(left, vectors, axis + 1)


@lemma(of=dependence, using=[combination_is_total, eliminate_clears_an_axis])
def dependence_sums_to_0(
    dependence: Callable[[Sequence[Vector]], Vector], vectors: Vectors
) -> None:
    """Of $n + 1$ vectors of $ℝ^n$, it is a combination that is 0 and has a factor of 1."""
    n = len(vectors) - 1
    assume(n >= 0 and all(len(v) == n for v in vectors))
    factors = dependence(vectors)
    assert len(factors) == n + 1 and any(factor == 1 for factor in factors)
    assert all(combination(factors, vectors, axis) == 0 for axis in range(n))


@dependence_sums_to_0.invariant()
def one_is_lost_for_each_axis(vectors: Sequence[Vector], found: Found, done: int) -> bool:
    n = len(vectors)
    return len(found) >= n - done and are_independent(found, n) and vanish(found, vectors, done)


ELIMINATION = combination_is_total, dependence_sums_to_0
"""The contracts of a proof that speaks of `combination` or `dependence`."""


# From a dependence to Radon's weights.


def positive_part(numbers: Sequence[Rational]) -> Rational:
    return sum((max(number, ZERO) for number in numbers), ZERO)


def are_enough(points: Sequence[Vector]) -> bool:
    """Whether they are d + 2 or more points of ℝ^d."""
    return len(points) >= 2 and all(len(x) == len(points[0]) <= len(points) - 2 for x in points)


def _factors(points: Sequence[Vector]) -> Vector:
    return dependence(_lifted(points))


def _lifted(points: Sequence[Vector]) -> list[Vector]:
    return [(*map(Rational, points[i]), Rational(1)) for i in range(len(points[0]) + 2)]


@lemma(using=ELIMINATION)
def factors_balance(points: Vectors) -> None:
    """The factors of the first $d + 2$ vectors $(x, 1)$ sum to 0, and some are positive."""
    assume(are_enough(points))
    factors, d = _factors(points), len(points[0])
    with steps():
        use(sum_at_least_term, factors, lambda factor: max(factor, ZERO))
        assert combination(factors, _lifted(points), d) == 0
        unfold(combination, factors, _lifted(points), d)
    assert positive_part(factors) > 0 and sum(factors, ZERO) == 0


@lemma
def division_comes_out(terms: Sequence[Rational], by: Rational, scaled: Sequence[Rational]) -> None:
    """To divide each term, and add some zeros, is to divide the sum."""
    n = len(terms)
    assume(by > 0 and len(scaled) >= n)
    assume(all(scaled[i] == (terms[i] / by if i < n else 0) for i in range(len(scaled))))
    with steps():
        assert by_induction(
            lambda t: by * up_to(t, lambda i: scaled[i]) == up_to(min(t, n), lambda i: terms[i]),
            len(scaled),
        )
    assert by * sum(scaled, ZERO) == sum(terms, ZERO)


@lemma(using=ELIMINATION)
def zero_survives_division(
    factors: Vector,
    vectors: Vectors,
    by: Rational,
    weights: Sequence[Rational],
    points: Vectors,
    axis: Count,
) -> None:
    """The same, for a combination that is 0."""
    n, m = len(vectors), len(points)
    assume(by > 0 and len(factors) == n <= m == len(weights))
    assume(have_axis(vectors, axis) and have_axis(points, axis))
    assume(all(vectors[i][axis] == points[i][axis] for i in range(n)))
    assume(all(weights[i] == (factors[i] / by if i < n else 0) for i in range(m)))
    assume(combination(factors, vectors, axis) == 0)
    with steps():
        unfold(combination, factors, vectors, axis)
        unfold(combination, weights, points, axis)
        assert by_induction(
            lambda t: (
                by * up_to(t, lambda i: weights[i] * points[i][axis])
                == up_to(min(t, n), lambda i: factors[i] * vectors[i][axis])
            ),
            m,
        )
    assert combination(weights, points, axis) == 0


@lemma(using=ELIMINATION)
def weights_balance(points: Vectors, weights: Sequence[Rational]) -> None:
    """Those factors, over the sum of the positive ones, are such weights."""
    assume(are_enough(points) and len(weights) == len(points))
    factors, lifted, d = _factors(points), _lifted(points), len(points[0])
    total, places = positive_part(factors), range(len(points))
    assume(total > 0 and sum(factors, ZERO) == 0)
    assume(all(weights[i] == (factors[i] / total if i < d + 2 else 0) for i in places))
    with steps():
        use(division_comes_out, factors, total, weights)
        parts = [max(factor, ZERO) for factor in factors]
        use(division_comes_out, parts, total, [max(w, ZERO) for w in weights])
        for axis in range(d):
            use(zero_survives_division, factors, lifted, total, weights, points, axis)
    assert positive_part(weights) == 1 and sum(weights, ZERO) == 0
    assert all(combination(weights, points, axis) == 0 for axis in range(d))
