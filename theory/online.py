"""Online learners, which predict each label from the history, and are then told it.

Source: for the optimal learner, Hasrati and Ben-David, ALT 2023, who credit Littlestone (1988).
"""

from collections import Counter
from functools import lru_cache

from compac.kernel import FiniteClass, InvalidArgument, Rational, Row, Sample, TotalLearner, Vector
from compac.kernel.errors import require
from compac.theory.dimensions import Number, littlestone_dimension


def version_space(cls: FiniteClass, history: Sample[int, int]) -> tuple[Row, ...]:
    """The hypotheses that agree with every example so far."""
    return tuple(row for row in cls.rows if all(row[x] == y for x, y in history))


def standard_optimal_learner(cls: FiniteClass) -> TotalLearner[int, int]:
    """The learner that predicts the label which would leave the greatest Littlestone dimension.

    On a sequence that the class realizes it makes at most `littlestone_dimension(cls)` mistakes.
    A tie goes to the greatest label, and so does a history that no hypothesis fits.
    """
    require(isinstance(cls, FiniteClass), "the optimal learner is that of a FiniteClass")

    @lru_cache(maxsize=1024)
    def vote(history: frozenset[tuple[int, int]], x: int) -> int:
        known = all(0 <= point < cls.points for point in (x, *dict(history)))
        require(known, f"the class's points are the naturals below {cls.points}")

        def dimension_after(label: int) -> int:
            rows = version_space(cls, [*history, (x, label)])
            return littlestone_dimension(FiniteClass(rows)) if rows else -1

        return max(sorted({row[x] for row in cls.rows}, reverse=True), key=dimension_after)

    return TotalLearner(lambda history, x: vote(frozenset(history), x))


def mistakes_of(row: Row, history: Sample[int, int]) -> int:
    """How many of the examples a hypothesis gets wrong."""
    return sum(row[x] != y for x, y in history)


def weighted_vote(
    cls: FiniteClass, top: int, bottom: int, history: Sample[int, int], x: int
) -> int:
    """The label of x with the most weight, if each mistake multiplies a weight by top/bottom."""
    points = cls.points
    if not (0 <= x < points and all(0 <= point < points for point, _ in history)):
        raise InvalidArgument(f"the class's points are the naturals below {points}")
    labels, counts = [row[x] for row in cls.rows], [mistakes_of(row, history) for row in cls.rows]
    weights = [top**k * bottom ** (len(history) - k) for k in counts]  # over a common denominator
    if all(label in (0, 1) for label in labels):  # a proof can read this case, which needs no dict
        lead = sum(weights[i] if labels[i] else -weights[i] for i in range(len(labels)))
        return int(lead >= 0 and 1 in labels)
    votes = Counter[int]()
    for label, weight in zip(labels, weights, strict=True):
        votes[label] += weight
    return max(votes, key=lambda label: (votes[label], label))


def weighted_majority_learner(cls: FiniteClass, beta: Number) -> TotalLearner[int, int]:
    """The vote in which a hypothesis that has made k mistakes has the weight β^k, for 0 ≤ β < 1.

    With β = 0 this is Halving. A tie goes to the greatest label.
    """
    require(isinstance(cls, FiniteClass), "the experts are the rows of a FiniteClass")
    discount = Rational(beta)
    require(0 <= discount < 1, "β must be at least 0, and below 1")
    # In a proof a `Rational` is any real, which has no numerator, so 0 is spelled out.
    top, bottom = (0, 1) if discount == 0 else (discount.numerator, discount.denominator)
    return TotalLearner(lambda history, x: weighted_vote(cls, top, bottom, list(history), x))


# The perceptron, for half-spaces through the origin. Labels are 1 and -1.


def dot(a: Vector, b: Vector, d: int) -> Rational:
    """Of the first d coordinates."""
    return sum((a[k] * b[k] for k in range(d)), Rational(0))


def perceptron_weights(sample: Sample[Vector, int], dimension: int) -> list[Vector]:
    """The weights before each example, and after the last. They start at 0.

    An example (x, y) is a mistake if y(w·x) ≤ 0, and then yx is added to the weights w.
    """
    require(dimension >= 0, "the dimension must be 0 or more")
    require(all(len(x) == dimension for x, _ in sample), "a point has an entry for each dimension")
    require(all(y in (1, -1) for _, y in sample), "the perceptron's labels are 1 and -1")
    weights = [tuple(Rational(0) for _ in range(dimension))]
    for t, (x, y) in enumerate(sample):
        w = weights[t]
        step = y if y * dot(w, x, dimension) <= 0 else 0
        weights.append(tuple([w[k] + step * x[k] for k in range(dimension)]))
    return weights
