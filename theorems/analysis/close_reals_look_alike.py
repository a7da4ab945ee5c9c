"""No program tells a real from those just above it.

Statement: a program gives one answer on two names with the same start. Each real $x$ has a name
whose first $u$ entries also start a name of $x + 2^{-u}$, for each $u$.

Why: a run has only a finite start of a name to go by. A name whose entries are twice as close as
they need be leaves room to move the point.

Not checked: that each machine is a `Program`, which is our definition of computing on names.

Source: standard.

Uses: rational_laws
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from compac.claims import Opaque, assume, every, proof, steps, use
from compac.kernel import NATURALS, Name, Rational, tolerance
from compac.strategies import indices, named_reals
from compac.theorems.contracts.rational_laws import (
    tolerance_falls,
    tolerance_halves,
    tolerance_is_positive,
)
from compac.theory import NamedPoint
from compac.theory.analysis import Program, run_on


class X(Opaque):
    """The ideal points of any space."""


NamedReal: TypeAlias = Annotated[NamedPoint[Rational], named_reals()]
"""In a proof, any real with any sequence. Only its plain runs are so simple."""

Fuel: TypeAlias = Annotated[int, indices(5)]
"""In a proof, any int."""

ZERO = NamedPoint(Rational(0), Name.constant(Rational(0)))


def is_named(x: NamedPoint[Rational]) -> bool:
    """Whether each entry is strictly within its tolerance of the real."""
    return all(abs(x.name(n) - x.point) < tolerance(n) for n in every(NATURALS))


def sharpened(x: NamedPoint[Rational]) -> NamedPoint[Rational]:
    """The same real, with each entry taken from one place further on."""
    return NamedPoint(x.point, Name(lambda n: x.name(n + 1)))


def just_above(x: NamedPoint[Rational], fuel: int) -> NamedPoint[Rational]:
    """The real x + 2^-fuel. Its name starts as `sharpened(x)` does, and is rational if x's is."""
    gap = tolerance(fuel)
    return NamedPoint(x.point + gap, Name(lambda n: x.name(n + 1) + (n >= fuel) * gap))


Move: TypeAlias = Callable[[NamedPoint[Rational], int], NamedPoint[Rational]]


@proof(main=True)
def runs_on_one_start_agree(program: Program[X], a: Name[X], b: Name[X], fuel: Fuel) -> None:
    """A program's outcome depends only on the entries that its fuel lets it read."""
    assume(all(a(n) == b(n) for n in range(fuel)), "the names have one start")
    assert run_on(program, a, fuel) == run_on(program, b, fuel)


runs_on_one_start_agree.without("the names have one start", "A program may read its input.")


@proof(of=just_above, using=[tolerance_is_positive], main=True)
def greater_real_has_a_name_with_the_same_start(move: Move, x: NamedReal, fuel: Fuel) -> None:
    """$x$ and $x + 2^{-u}$ have names whose first $u$ entries agree."""
    assume(fuel >= 0)
    assume(is_named(x), "x has its name")
    here, there = sharpened(x), move(x, fuel)
    with steps():
        for n in every(NATURALS):
            use(tolerance_halves, n)
            assert abs(x.name(n + 1) - x.point) < tolerance(n + 1)
            if n < fuel:
                use(tolerance_falls, n + 1, fuel)
            assert abs(here.name(n) - here.point) < tolerance(n)
            assert abs(there.name(n) - there.point) < tolerance(n)
    assert is_named(here) and is_named(there)
    assert there.point == x.point + tolerance(fuel)
    assert all(here.name(n) == there.name(n) for n in range(fuel))


@greater_real_has_a_name_with_the_same_start.control
def names_the_new_point_afresh(x: NamedPoint[Rational], fuel: int) -> NamedPoint[Rational]:
    """Moves every entry, even those that have been read."""
    gap = tolerance(fuel)
    return NamedPoint(x.point + gap, Name(lambda n: x.name(n + 1) + gap))


greater_real_has_a_name_with_the_same_start.pin(x=ZERO, fuel=1)
