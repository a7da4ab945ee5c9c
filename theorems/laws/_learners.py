"""The laws of a proper learner for the realizable case."""

from dataclasses import replace
from typing import Annotated, TypeVar

from compac.claims import Claim, answer, claim, telling
from compac.kernel import Done, RealizableProperLearner
from compac.strategies import Problem, Setting, realizable_samples
from compac.theorems.laws._presentations import ONLY_SEARCHED, SAMPLE_SIZE

Index = TypeVar("Index")
X = TypeVar("X")


def learner_laws(
    learner: RealizableProperLearner[Index, X],
    setting: Setting[Index, X],
    *,
    suffix: str = "",
    reach: int = 200,
) -> list[Claim[RealizableProperLearner[Index, X]]]:
    """A learner fits realizable samples, with any index that it likes, and obeys the laws of fuel.

    It is given about as much fuel as there are ideal points before one that fits.
    """
    problems = realizable_samples(setting, max_size=SAMPLE_SIZE, reach=reach)

    @claim(
        of=learner,
        name=f"learner_is_consistent{suffix}",
        no_crosshair=ONLY_SEARCHED,
        no_enumeration=ONLY_SEARCHED,
    )
    def is_consistent(
        learner: RealizableProperLearner[Index, X], problem: Annotated[Problem[X], problems]
    ) -> None:
        """The index that the learner chooses fits the sample, and more fuel doesn't change it. The
        induced learner gives the first example its label."""
        index = answer(learner.choose(problem.named(), problem.fuel))
        telling(len(problem.examples) > 1)
        assert setting.fitted_by(index, problem.examples), f"{index} makes a mistake"
        assert learner.choose(problem.named(), 2 * problem.fuel) == Done(index)
        for point, label in problem.examples[:1]:
            predicted = learner.induced().predict(problem.named(), point.name(1), problem.fuel)
            assert predicted == Done(label)

    is_consistent.control(
        replace(learner, choose=lambda sample, fuel: learner.choose(sample[:-1], fuel)),
        name="ignores_the_last_example",
        why="Has a loop that stops one short.",
    )
    return [is_consistent]
