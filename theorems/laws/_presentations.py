"""The laws of a computable presentation, and of ERM over its ideal points."""

from collections.abc import Callable
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import Claim, any_of, claim, telling
from compac.kernel import (
    Done,
    IdealPoint,
    Name,
    Outcome,
    Presentation,
    Sample,
    ideal_point_erm,
)
from compac.strategies import Point, Problem, Setting, boundary_cases, realizable_samples, sized
from compac.theorems.laws._promises import AsMap, domain_law, leeway_law

Index = TypeVar("Index")
X = TypeVar("X")

Erm: TypeAlias = Callable[
    [Presentation[Index, X], Sample[Name[X], int], int], Outcome[IdealPoint[Index]]
]
Evaluate: TypeAlias = Callable[[Presentation[Index, X], Index, Name[X], int], Outcome[int]]

ONLY_SEARCHED = "this law is only searched, since its points were not written for a solver"
SAMPLE_SIZE = sized(8, proof=8, large=1_200)


def ignores_the_last_example(
    presentation: Presentation[Index, X], sample: Sample[Name[X], int], fuel: int
) -> Outcome[IdealPoint[Index]]:
    """Has a loop that stops one short."""
    return ideal_point_erm(presentation, sample[:-1], fuel)


def erm_law(
    name: str,
    setting: Setting[Index, X],
    *,
    reach: int,
    max_size: int = SAMPLE_SIZE,
    symbolic: bool = False,
) -> Claim[Erm[Index, X]]:
    """The claim that ERM finds the first fit, when one of the first `reach` ideal points fits.

    It is only searched, unless the setting's points are `symbolic` under CrossHair.
    """
    presentation, skip = setting.presentation, None if symbolic else ONLY_SEARCHED
    problems = realizable_samples(setting, max_size=max_size, reach=reach)

    @claim(of=ideal_point_erm, name=name, no_crosshair=skip, no_enumeration=skip)
    def finds_zero_error(erm: Erm[Index, X], problem: Annotated[Problem[X], problems]) -> None:
        """On a realizable sample the search halts, at the first ideal point that fits."""
        outcome = erm(presentation, problem.named(), problem.fuel)
        assert isinstance(outcome, Done), "the fuel reaches an ideal point that fits"
        found = outcome.value
        telling(found.position > 0)
        assert found.value == presentation.indices.ideal_points(found.position)
        assert setting.fitted_by(found.value, problem.examples), f"{found} makes a mistake"
        earlier = presentation.indices.ideal_points.first(found.position)
        assert not any_of(setting.fitted_by(index, problem.examples) for index in earlier)

    finds_zero_error.control(ignores_the_last_example)
    return finds_zero_error


def ignores_the_index(
    presentation: Presentation[Index, X], _: Index, point: Name[X], fuel: int
) -> Outcome[int]:
    """Labels by the first ideal point, whichever index it is given."""
    return presentation.evaluate(presentation.indices.ideal_points(0), point, fuel)


def label_law(name: str, setting: Setting[Index, X], *, reach: int) -> Claim[Evaluate[Index, X]]:
    """The claim that a setting's first `reach` ideal points label names rightly."""
    cases = boundary_cases(setting, reach)

    @claim(
        of=Presentation.evaluate,
        name=name,
        no_crosshair=ONLY_SEARCHED,
        no_enumeration=ONLY_SEARCHED,
    )
    def labels_are_right(
        evaluate: Evaluate[Index, X], case: Annotated[tuple[Index, Point[X]], cases]
    ) -> None:
        """A label read off a name is the true one, whatever the fuel, and enough fuel gives it."""
        index, point = case
        right = Done(int(setting.label(index, point.value)))
        for variant in (0, 1):
            outcomes = [
                evaluate(setting.presentation, index, point.name(variant), fuel)
                for fuel in (1, 2, 3, 5, 9, 12, 130)
            ]
            assert right in outcomes, "some fuel suffices"
            first = outcomes.index(right)
            assert not any(isinstance(early, Done) for early in outcomes[:first])
            assert all(later == right for later in outcomes[first:])

    labels_are_right.control(ignores_the_index)
    return labels_are_right


def presentation_laws(
    setting: Setting[Index, X], *, suffix: str = "", reach: int = 200
) -> list[
    Claim[Evaluate[Index, X]] | Claim[Erm[Index, X]] | Claim[AsMap] | Claim[Presentation[Index, X]]
]:
    """At its first `reach` ideal points, a presentation labels names rightly, ERM works, the leeway
    is kept, and no point of the declared domain is on a boundary."""
    return [
        label_law(f"labels_are_right{suffix}", setting, reach=reach),
        erm_law(f"finds_zero_error{suffix}", setting, reach=reach),
        leeway_law(f"leeway_is_kept{suffix}", setting, reach=reach),
        domain_law(f"no_point_is_on_a_boundary{suffix}", setting, reach=reach),
    ]
