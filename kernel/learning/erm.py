"""Empirical risk minimisation."""

from collections.abc import Iterable, Sized
from numbers import Integral
from typing import TypeVar

from compac.kernel.analysis.names import Name
from compac.kernel.analysis.spaces import IdealPoint
from compac.kernel.computability.enumerations import Enumeration
from compac.kernel.computability.fuel import Done, Outcome, PartialFunction, Pending, least
from compac.kernel.errors import InvalidArgument, natural, require
from compac.kernel.learning.presentation import Presentation, Rule, settled
from compac.kernel.learning.samples import Hypothesis, Loss, Sample, empirical_loss, zero_one_loss

Index = TypeVar("Index")
X = TypeVar("X")
Y = TypeVar("Y")


def _check_labels(sample: Sample[X, int], labels: int | None) -> None:
    """A label that no hypothesis gives would keep a search going for ever."""
    require(isinstance(sample, Sized), "a sample must be a list, since it is read many times")
    for example, (_, label) in enumerate(sample):
        if not _is_label(label, labels):
            raise InvalidArgument(
                f"example {example} has the label {label!r:.40}, which this class never gives"
            )


def _is_label(label: object, labels: int | None) -> bool:
    if isinstance(label, (int, Integral)):
        return not label < 0 and (labels is None or label < labels)
    return label in (0, 1)


def fits(
    presentation: Presentation[Index, X], index: Index, sample: Sample[Name[X], int], fuel: int
) -> Outcome[bool]:
    """Whether an index makes no mistake. One certain mistake settles it, whatever is pending.

    If it is pending, it gives the first `example` whose label is undecided.
    """
    _check_labels(sample, presentation.labels)
    return _fits(_rule_of(presentation, index), sample, natural(fuel, "fuel"))


def _rule_of(presentation: Presentation[Index, X], index: Index) -> Rule[X]:
    return lambda x: presentation.rule(index, x)


def _fits(rule: Rule[X], sample: Sample[Name[X], int], fuel: int) -> Outcome[bool]:
    outcome: Outcome[bool] = Done(True)
    for example, (point, label) in enumerate(sample):
        given = settled(rule, point, fuel)
        if isinstance(given, Done):
            if given.value != label:
                return Done(False)
        elif isinstance(outcome, Done):
            outcome = Pending(example=example)
    return outcome


def ideal_point_erm(
    presentation: Presentation[Index, X], sample: Sample[Name[X], int], fuel: int
) -> Outcome[IdealPoint[Index]]:
    """The first ideal point that makes no mistake on a sample of named points.

    It tries `fuel` ideal points, and reads `fuel` entries of each name at most. It halts on
    every realizable sample. It never skips an ideal point that is still undecided, because
    the answer would then depend on the names and not just on the points.

    If it is pending, it gives the `position` of that ideal point and the `example` that holds it
    up. Both are None if each ideal point that it tried makes a certain mistake.
    """
    _check_labels(sample, presentation.labels)
    listed = presentation.indices.ideal_points
    rules = Enumeration(lambda k: _rule_of(presentation, listed(k)), listed.size)
    return _ideal_point(presentation, first_fit(rules, sample, fuel))


def first_fit(rules: Enumeration[Rule[X]], sample: Sample[Name[X], int], fuel: int) -> Outcome[int]:
    """The position that `ideal_point_erm` finds, from the rule of each ideal point."""
    test: PartialFunction[int, bool] = PartialFunction(
        lambda k, left: _fits(rules(k), sample, left)
    )
    return least(test, fuel, below=rules.size)


def exact_ideal_point_erm(
    presentation: Presentation[Index, X], sample: Sample[X, int], fuel: int
) -> Outcome[IdealPoint[Index]]:
    """The same search on exact points, where even a point on a boundary has its label."""
    _check_labels(sample, presentation.labels)
    listed = presentation.indices.ideal_points

    def does_fit(position: int) -> bool:
        hypothesis = presentation.hypothesis(listed(position))
        return all(hypothesis(x) == label for x, label in sample)

    found = least(PartialFunction.total(does_fit), fuel, below=listed.size)
    return _ideal_point(presentation, found)


def _ideal_point(
    presentation: Presentation[Index, X], found: Outcome[int]
) -> Outcome[IdealPoint[Index]]:
    if isinstance(found, Pending):
        return found
    return Done(presentation.indices.ideal_point(found.value))


def finite_erm(
    hypotheses: Iterable[Hypothesis[X, Y]], sample: Sample[X, Y], loss: Loss[X, Y] = zero_one_loss
) -> int:
    """The position of the first of finitely many hypotheses with the least loss. Total."""
    examples = list(sample)
    losses = [empirical_loss(hypothesis, examples, loss) for hypothesis in hypotheses]
    require(len(losses) > 0, "the empty class has no ERM")
    return losses.index(min(losses))
