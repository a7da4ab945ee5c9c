"""Learning from names without walking the list of ideal points: which search suits which class."""

from collections.abc import Sized
from typing import TypeVar

from compac.fast import along_axes
from compac.fast.certifying import Budget, Checks, confirm
from compac.fast.pruning import branch_and_prune
from compac.fast.some_halfspace import some_halfspace
from compac.kernel.analysis.names import Name
from compac.kernel.analysis.rational import Rational
from compac.kernel.analysis.spaces import REALS, Vector
from compac.kernel.computability.fuel import Done, Outcome
from compac.kernel.errors import InvalidArgument, natural, require
from compac.kernel.learning.classes import kind_of
from compac.kernel.learning.erm import _check_labels, fits
from compac.kernel.learning.presentation import Presentation
from compac.kernel.learning.samples import Sample

Index = TypeVar("Index", Rational, Vector)
X = TypeVar("X")

_PER_EXAMPLE, _PER_COORDINATE = 6, 10  # the work of `fits`, which may have to read new entries
_UNSETTLED = "that the rule fits its sample rests on the search, as the core left a label pending"

_SOLVERS: dict[str, along_axes.Solver] = {
    "threshold": along_axes.threshold,
    "interval": along_axes.box,
    "stump": along_axes.stump,
    "box": along_axes.box,
}


def _shaped(like: Index, numbers: Vector) -> Index:
    return numbers if isinstance(like, tuple) else numbers[0]


def _checked(
    presentation: Presentation[Index, X], sample: Sample[Name[X], int], fuel: int
) -> tuple[int, Index]:
    """The fuel, and the first ideal point, which shows the shape of an index."""
    require(isinstance(presentation, Presentation), "a class is a Presentation, such as boxes(2)")
    require(isinstance(sample, Sized), "a sample must be a list, since it is read many times")
    for example, pair in enumerate(sample):
        if not (isinstance(pair, Sized) and len(pair) == 2 and isinstance(pair[0], Name)):
            raise InvalidArgument(f"example {example} must be a Name and a label: see name_of")
    _check_labels(sample, presentation.labels)
    return natural(fuel, "fuel"), presentation.indices.ideal_points(0)


def first_fit(
    presentation: Presentation[Index, X],
    sample: Sample[Name[X], int],
    fuel: int,
    *,
    certify: bool = False,
) -> Outcome[Index]:
    """The index that `ideal_point_erm` would reach, for thresholds, intervals, stumps and boxes.

    Its time is polynomial in the sample's size and in the digits of its gap. It reads `fuel`
    entries of each name at most. If it is pending, it gives the `example` that it can't tell from
    the boundary of the next candidate, or None once it has seen that no index fits. The core checks
    that the index fits if that takes about a second or less, and with `certify`, always.
    """
    found = propose_first(presentation, sample, fuel)
    if isinstance(found, Done):
        check_fit(
            presentation, found.value, sample, reach(sample, fuel), Checks(Budget.of(certify))
        )
    return found


def some_fit(
    presentation: Presentation[Index, X],
    sample: Sample[Name[X], int],
    fuel: int,
    *,
    certify: bool = False,
) -> Outcome[Index]:
    """An ideal point that `fits` with this fuel. Which one may depend on the names.

    It takes the kernel's classes on real points, and any whose indices are `REALS` or a `power` of
    it. Fuel limits the precision that is read, and for the latter the cells that are visited. The
    core checks the index as for `first_fit`.
    """
    found, checks = propose_some(presentation, sample, fuel), Checks(Budget.of(certify))
    if isinstance(found, Done):
        check_fit(presentation, found.value, sample, reach(sample, fuel), checks)
        confirm(_UNSETTLED not in checks.unconfirmed, "the names show an index to fit")
    return found


def reach(sample: Sample[Name[X], int], fuel: int) -> int:
    """Fuel for a check, to read what a search has read and a little more, but not on for ever."""
    return min(fuel, 2 * max((point.use for point, _ in sample), default=0) + 65)


def check_fit(
    presentation: Presentation[Index, X],
    index: Index,
    sample: Sample[Name[X], int],
    fuel: int,
    checks: Checks,
) -> None:
    """By the core's `fits`."""
    dimension = kind_of(presentation)[1]
    work = len(sample) * (_PER_EXAMPLE + _PER_COORDINATE * dimension)
    if checks.affords(work, "that the rule fits its sample"):
        verdict = fits(presentation, index, sample, fuel)
        confirm(verdict != Done(False), "an index fits a sample of names")
        if verdict != Done(True):
            checks.leave(_UNSETTLED)


def propose_first(
    presentation: Presentation[Index, X], sample: Sample[Name[X], int], fuel: int
) -> Outcome[Index]:
    """`first_fit`, with no check."""
    fuel, first = _checked(presentation, sample, fuel)
    kind, dimension = kind_of(presentation)
    require(
        kind in _SOLVERS,
        f"first_fit takes the kernel's thresholds, intervals, stumps and boxes, and not "
        f"{presentation!r}: see some_fit and ideal_point_erm",
    )
    found = along_axes.first(_SOLVERS[kind], dimension, sample, fuel)
    return Done(_shaped(first, found.value)) if isinstance(found, Done) else found


def propose_some(
    presentation: Presentation[Index, X], sample: Sample[Name[X], int], fuel: int
) -> Outcome[Index]:
    """`some_fit`, with no check."""
    fuel, first = _checked(presentation, sample, fuel)
    (kind, dimension), indices = kind_of(presentation), presentation.indices
    if kind in _SOLVERS:
        found = along_axes.surely(_SOLVERS[kind], dimension, sample, fuel)
    elif kind == "halfspace":
        found = some_halfspace(dimension, sample, fuel)
    else:
        size = len(first) if isinstance(first, tuple) else 1
        require(
            indices.name in (REALS.name, f"{REALS.name}^{size}"),
            f"some_fit needs indices in ℝ or a power of it, not {indices!r}: see ideal_point_erm",
        )
        found = branch_and_prune(presentation, lambda v: _shaped(first, v), size, sample, fuel)
    return Done(_shaped(first, found.value)) if isinstance(found, Done) else found
