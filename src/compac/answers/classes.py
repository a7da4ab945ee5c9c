"""One record for each class of hypotheses on real points.

`learn`, its plot, the server and the conformance suite all look a class up here by its name. A new
class needs a record, a solver in `compac.fast` with its checks, and a reference in
`strategies.reference.geometry`.
"""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from compac import kernel
from compac.answers.deferred import Deferred
from compac.fast import numerals
from compac.fast.certifying import Checks
from compac.kernel import Presentation, Rational, Vector, power

if TYPE_CHECKING:
    from compac.fast import boxes, checked_erm, erm, halfspaces, sweeps
    from compac.fast.columns import Column, Mask
    from compac.fast.fewest import Found
    from compac.theory import dimensions
else:
    # The server reads the records as it starts, and NumPy would double the time that takes.
    boxes = Deferred("compac.fast.boxes")
    checked_erm = Deferred("compac.fast.checked_erm")
    erm = Deferred("compac.fast.erm")
    halfspaces = Deferred("compac.fast.halfspaces")
    sweeps = Deferred("compac.fast.sweeps")
    dimensions = Deferred("compac.theory.dimensions")

Entry: TypeAlias = Literal[
    "feature", "direction", "row", "cutoff", "low", "high", "weight", "offset"
]
"""What one number of an index stands for.

A feature and a row count from 0, a direction is 1 or -1, and the others are any rationals.
"""


class HypothesisClass(NamedTuple):
    """A class in every dimension, or only `on_the_line`. Indices and points are vectors.

    `entries`, `presentation`, `capacity` and `vc_at_most`, which bounds the VC dimension, take the
    dimension. `condition(index, names)` says when the label is 1, in the features' names. `plain`
    is the kernel's own presentation, where that is not on vectors.
    """

    noun: str
    entries: Callable[[int], tuple[Entry, ...]]
    presentation: Callable[[int], Presentation[Vector, Vector]]
    best: "erm.Solver"
    conflict: "erm.ConflictFinder"
    lower_bound: "checked_erm.LowerBound"
    is_conflict: "checked_erm.ConflictCheck"
    capacity: "Callable[[int], dimensions.Capacity]"
    vc_at_most: Callable[[int], int]
    condition: Callable[[Vector, Sequence[str]], str]
    on_the_line: bool = False
    has_a_first_fit: bool = True
    plain: Presentation[Any, Any] | None = None

    def standard(self, dimension: int) -> Presentation[Any, Any]:
        """The presentation that `first_fit`, `some_fit` and `disagreement` know."""
        return self.plain or self.presentation(dimension)

    def checked_conflict(
        self, columns: "Sequence[Column]", labels: "Mask", checks: Checks
    ) -> list[int]:
        """That of a sample which is said to have one."""
        rows = self.conflict(columns, labels)
        checked_erm.check_conflict(self.is_conflict, columns, labels, rows, checks)
        return rows

    def check(
        self,
        found: "Found",
        at_least: int,
        columns: "Sequence[Column]",
        labels: "Mask",
        checks: Checks,
    ) -> None:
        """That the index labels just those rows 1, and that none makes under so many mistakes."""
        rule = self.presentation(len(columns)).hypothesis(found[0])
        checked_erm.check_best(rule, found, at_least, self.lower_bound, columns, labels, checks)


def on_vectors(
    plain: Presentation[Any, Any], read: Callable[[Vector], object] = itemgetter(0)
) -> Presentation[Vector, Vector]:
    """A presentation whose indices and points are single numbers, on vectors of length 1."""
    return Presentation(
        plain.name,
        power(plain.indices, 1),
        power(plain.points, 1),
        lambda index, x: plain.rule(read(index), read(x)),
    )


def _number(value: Rational) -> str:
    """A short decimal if there is one, and else the fraction."""
    places = next((k for k in range(9) if 10**k % value.denominator == 0), None)
    return numerals.write(value) if places is None else numerals.decimal(value, places)


def _stump_condition(index: Vector, names: Sequence[str]) -> str:
    feature, direction, cutoff = index
    return f"{names[feature.numerator]} {'>' if direction == 1 else '<'} {_number(cutoff)}"


def _box_condition(index: Vector, names: Sequence[str]) -> str:
    if index[0] >= index[1]:
        return "never"
    return " and ".join(
        f"{_number(index[2 * k])} < {name} < {_number(index[2 * k + 1])}"
        for k, name in enumerate(names)
    )


def _halfspace_condition(index: Vector, names: Sequence[str]) -> str:
    *weights, offset = index
    terms = [
        f"{'-' if w < 0 else '+'} {_number(abs(w))}·{name}"
        for w, name in zip(weights, names, strict=True)
        if w
    ]
    if not terms:
        return "always" if offset > 0 else "never"
    return f"{' '.join(terms).removeprefix('+ ')} > {_number(-offset)}"


_BOXES = HypothesisClass(
    noun="box",
    entries=lambda dimension: ("low", "high") * dimension,
    presentation=kernel.boxes,
    best=boxes.best_box,
    conflict=erm.box_conflict,
    lower_bound=checked_erm.box_bound,
    is_conflict=checked_erm.is_box_conflict,
    capacity=dimensions.box_capacity,
    vc_at_most=dimensions.box_dimension,
    condition=_box_condition,
)

CLASSES = {
    "threshold": HypothesisClass(
        noun="threshold",
        entries=lambda _: ("cutoff",),
        presentation=lambda _: on_vectors(kernel.thresholds()),
        best=sweeps.best_threshold,
        conflict=erm.threshold_conflict,
        lower_bound=checked_erm.threshold_bound,
        is_conflict=checked_erm.is_threshold_conflict,
        capacity=dimensions.threshold_capacity,
        vc_at_most=dimensions.threshold_dimension,
        condition=lambda index, names: f"{names[0]} > {_number(index[0])}",
        on_the_line=True,
        plain=kernel.thresholds(),
    ),
    "interval": _BOXES._replace(noun="interval", on_the_line=True),
    "stump": HypothesisClass(
        noun="stump",
        entries=lambda _: ("feature", "direction", "cutoff"),
        presentation=kernel.stumps,
        best=sweeps.best_stump,
        conflict=erm.stump_conflict,
        lower_bound=checked_erm.stump_bound,
        is_conflict=checked_erm.is_stump_conflict,
        capacity=dimensions.stump_capacity,
        vc_at_most=dimensions.stump_dimension_bound,
        condition=_stump_condition,
    ),
    "box": _BOXES,
    "halfspace": HypothesisClass(
        noun="half-space",
        entries=lambda dimension: tuple(
            "weight" if k < dimension else "offset" for k in range(dimension + 1)
        ),
        presentation=kernel.halfspaces,
        best=halfspaces.best_halfspace,
        conflict=halfspaces.halfspace_conflict,
        lower_bound=checked_erm.halfspace_bound,
        is_conflict=checked_erm.is_halfspace_conflict,
        capacity=dimensions.halfspace_capacity,
        vc_at_most=dimensions.halfspace_dimension,
        condition=_halfspace_condition,
        has_a_first_fit=False,
    ),
}
"""By the name that `learn` and the protocol use. The order is part of the test vectors."""
