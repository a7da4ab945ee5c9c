"""The laws of a computable metric space."""

from dataclasses import replace
from typing import Annotated, TypeVar

from compac.claims import Claim, claim, telling
from compac.kernel import IdealPoint, MetricSpace, Rational, tolerance
from compac.strategies import counts, ideal_points, sized

P = TypeVar("P")


def metric_space_laws(
    space: MetricSpace[P], *, suffix: str = "", reach: int = 60
) -> list[Claim[MetricSpace[P]]]:
    """The metric axioms on the first `reach` ideal points. `suffix` ends each claim's name."""
    points = ideal_points(space, sized(reach, proof=min(reach, 10)))

    @claim(of=space, name=f"distance_is_a_metric{suffix}")
    def is_a_metric(
        space: MetricSpace[P],
        a: Annotated[IdealPoint[P], points],
        b: Annotated[IdealPoint[P], points],
        c: Annotated[IdealPoint[P], points],
        level: Annotated[int, counts(0, sized(12, proof=1, large=1_000))],
    ) -> None:
        """The distance from an ideal point to itself is 0, and distances are symmetric and obey the
        triangle inequality, as nearly as their precision allows. Finer ones stay that close."""
        n = 3 * level + 1
        slack = Rational(0) if space.exact else tolerance(n)

        def d(p: IdealPoint[P], q: IdealPoint[P], precision: int = n) -> Rational:
            return space.distance(p.value, q.value, precision)

        telling(d(a, b) > slack or d(b, c) > slack)
        assert abs(d(a, a)) <= slack
        assert abs(d(a, b) - d(b, a)) <= 2 * slack
        assert d(a, c) <= d(a, b) + d(b, c) + 3 * slack
        assert abs(d(a, b) - d(a, b, n + 20)) <= slack * (1 + tolerance(20))

    origin = space.ideal_points(0)
    is_a_metric.control(
        replace(
            space,
            distance=lambda a, b, n: space.distance(a, origin, n) - space.distance(b, origin, n),
        ),
        name="subtracts_norms",
        why="Takes the difference of two distances from the first ideal point, which has a sign.",
    )
    return [is_a_metric]
