"""From a real, or a tuple of them, to a name."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import TypeAlias, overload

from compac.fast.reals import evaluate
from compac.kernel.analysis.names import Name
from compac.kernel.analysis.rational import Rational
from compac.kernel.analysis.real import Real
from compac.kernel.analysis.spaces import Vector
from compac.kernel.errors import Undecided, require

Number: TypeAlias = Real | Rational | Fraction | int | float


def settled(x: Real, bits: int, fuel: int | None = None) -> Rational:
    """A rational strictly within 2^-bits. Raises `Undecided` if the fuel runs out first."""
    value, in_doubt = evaluate(x, bits, fuel)
    if in_doubt:
        raise Undecided(
            "undecided within the fuel: what is under a root can't be told from 0, so it may be "
            "negative. If you know that it isn't, take its max with 0"
        )
    return value


@overload
def name_of(point: Number, fuel: int | None = None) -> Name[Rational]: ...
@overload
def name_of(point: Iterable[Number], fuel: int | None = None) -> Name[Vector]: ...
def name_of(
    point: Number | Iterable[Number], fuel: int | None = None
) -> Name[Rational] | Name[Vector]:
    """A name of a real, or of a tuple of reals as a point of ℝ^d.

    `fuel` caps the working precision of each entry, as for `compac.real`. Reading one raises
    `Undefined` if the real has no value, and `Undecided` if the fuel ends first.
    """
    if isinstance(point, Iterable):
        require(not isinstance(point, str), "name_of takes numbers and reals, and no text")
        reals = [Real.of(x) for x in point]
        return Name(lambda n: tuple([settled(x, n, fuel) for x in reals]))
    return Name(partial(settled, Real.of(point), fuel=fuel))
