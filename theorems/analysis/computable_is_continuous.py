"""A computable map is continuous.

Statement: let a realizer of $f$, asked for precision $n$, read a name $a$ of $x$ up to entry $u$.
Then $r = min_{i ≤ u} (2^{-i} - d(a(i), x))$ is positive, and $d(x, y) < r$ implies
$d(f(x), f(y)) < 2^{1-n}$. Such a radius can be computed. So a map that jumps has no realizer. On
$ℕ$ this is no constraint: the radius $1/2$ serves for every map, computable or not.

Why: each such $y$ has a name that starts with the entries that were read. The run can't tell the
two names apart, and its one answer is within $2^{-n}$ of both images.

Not checked: that a run depends only on the entries that it reads, which is a hypothesis: it is what
makes the realizer a program. That a map which jumps has no realizer is the contrapositive, and has
only an unmarked claim, for the step at 0.

Source: the talk, the remark after the definition of a computable map. The radius is ours.

Uses: map_laws, preimages_and_realizers
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import Opaque, all_of, assume, claim, every, proof, steps, telling
from compac.kernel import (
    NATURALS,
    REALS,
    Done,
    MetricSpace,
    Name,
    Outcome,
    Pending,
    Rational,
    Realizer,
    tolerance,
)
from compac.strategies import (
    Draw,
    RealPoint,
    domain,
    indices,
    integers,
    line_metrics,
    named_reals,
    piecewise_linear_maps,
    real_points,
    sized,
)
from compac.strategies.reference.piecewise_linear import PiecewiseLinear
from compac.theorems.contracts.map_laws import takes_each_entry_as_exact
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theory import Map, Metric, NamedPoint


class X(Opaque):
    """The points of any space."""


class Y(Opaque):
    """The points of any other."""


P = TypeVar("P")
Q = TypeVar("Q")
Modulus: TypeAlias = Callable[[Realizer[P, Q], Name[P], int, int], Outcome[Rational]]
"""Computes a radius from a realizer, a name of $x$, the precision $n$ and some fuel."""


# A proof holds of every value of its inputs' types. Its domains say only what plain runs draw, and
# a `Rational`, such as a distance, stands for any real. `tolerance(n)` is 2^-n.


@domain("x ↦ 2x, by a realizer that reads one of entries 1 to 4")
def doublings(draw: Draw) -> Map[Rational, Rational]:
    """A `Map` is a function `image`, with a program for it. On a name, a precision and fuel, that
    reads up to entry `use`, and if it `halts` gives its `answer`. `run` is its outcome."""
    line, last = draw(line_metrics()), draw.integer(1, 4)
    return Map(
        line,
        line,
        lambda x: 2 * x,
        lambda *_: True,
        lambda name, *_: 2 * name(last),
        lambda *_: last,
    )


def is_name_of(metric: Metric[X], name: Name[X], point: X) -> bool:
    """Whether each entry is within its tolerance of the point, in the true distance."""
    return all(metric.between(name(i), point) < tolerance(i) for i in every(NATURALS))


def radius_of_run(f: Map[X, Y], x: NamedPoint[X], read: list[X]) -> Rational:
    """The $r$ of the statement, for a run that read these entries. It assumes what both proofs
    need."""
    a, d = x.name, f.source.between
    assume(is_name_of(f.source, a, x.point), "x has its name")
    assume(
        all(
            f.source.is_computed(a(i), a(k), k)  # its program gives that distance to within 2^-k
            and abs(d(a(i), x.point) - d(a(i), a(k))) <= d(a(k), x.point)
            for i in range(len(read))
            for k in every(NATURALS)
        ),
        "the source is a computable metric space",
    )
    return f.source.room(read, x.point)


@proof(of=Realizer.modulus, using=[tolerance_is_positive], main=True)
def computable_map_is_continuous(
    modulus: Modulus[X, Y],
    f: Annotated[Map[X, Y], doublings()],
    x: Annotated[NamedPoint[X], named_reals()],
    y: Annotated[NamedPoint[X], named_reals()],
    n: Annotated[int, indices(2)],
    fuel: Annotated[int, integers(3, 14)],
) -> None:
    """Between any two spaces, $r$ is positive, and each $y$ within $r$ of $x$ has an image less
    than $2^{1-n}$ from that of $x$. A radius that is computed is positive and at most $r$."""
    assume(n >= 0 and fuel >= 0)
    read, d, e = f.realizer().read(x.name, n, fuel), f.source.between, f.target.between
    r, spliced = radius_of_run(f, x, read), y.name.after(read)
    fx, fy = f.image(x.point), f.image(y.point)
    at_x = f.answer(x.name, n, fuel)
    assume(f.halts(x.name, n, fuel), "the run halts")
    assume(f.run(spliced, n, fuel) == Done(at_x), "it depends only on the entries that it read")
    assume(is_name_of(f.source, y.name, y.point), "y has its name")
    assume(
        e(at_x, fx) < tolerance(n)
        and (not is_name_of(f.source, spliced, y.point) or e(at_x, fy) < tolerance(n)),
        "on a name of a point, the realizer answers within 2^-n of its image",
    )
    assume(
        all(d(entry, y.point) <= d(entry, x.point) + d(x.point, y.point) for entry in read)
        and e(fx, fy) <= e(at_x, fx) + e(at_x, fy),
        "the triangle inequality",
    )
    assert r > 0
    if d(x.point, y.point) < r:
        assert e(fx, fy) < 2 * tolerance(n)
    radius = modulus(f.realizer(), x.name, n, fuel)
    assert isinstance(radius, Pending) or 0 < radius.value <= r


@proof(of=Realizer.modulus, using=[tolerance_is_positive], main=True)
def modulus_halts(
    modulus: Modulus[X, Y],
    f: Annotated[Map[X, Y], doublings()],
    x: Annotated[NamedPoint[X], named_reals()],
    n: Annotated[int, indices(2)],
    k: Annotated[int, integers(3, 9)],
    fuel: Annotated[int, integers(3, 14)],
) -> None:
    """A radius is computed once the fuel is enough for the realizer, and for an entry $k$ of the
    name whose tolerance is below $r/4$."""
    assume(n >= 0 and 0 <= k < fuel)
    assume(f.halts(x.name, n, fuel), "the run halts")
    read = f.realizer().read(x.name, n, fuel)
    assume(4 * tolerance(k) < radius_of_run(f, x, read), "entry k is fine enough")
    with steps():
        assert all(
            f.source.space.distance_bounds(x.name(i), x.name(k), k)[1] + tolerance(k) < tolerance(i)
            for i in range(len(read))
        )
    assert isinstance(modulus(f.realizer(), x.name, n, fuel), Done)


LINE = Metric(REALS, lambda a, b: abs(a - b))
CONSTANT = Map(
    LINE, LINE, lambda _: Rational(1), lambda *_: True, lambda *_: Rational(1), lambda *_: 1
)
ZERO = NamedPoint(Rational(0), Name.constant(Rational(0)))
computable_map_is_continuous.pin(f=CONSTANT, x=ZERO, y=ZERO, n=1, fuel=4)
modulus_halts.pin(f=CONSTANT, x=ZERO, n=1, k=4, fuel=5)


computable_map_is_continuous.control(takes_each_entry_as_exact)


@modulus_halts.control
def looks_at_two_entries(f: Realizer[X, Y], x: Name[X], n: int, fuel: int) -> Outcome[Rational]:
    """Gives up before an entry is fine enough to show that r is positive."""
    return f.modulus(x, n, min(fuel, 2))


@proof(of=NATURALS, main=True)
def every_map_on_naturals_is_continuous(
    naturals: MetricSpace[int], f: Callable[[int], Y], x: int, y: int
) -> None:
    """Any map on $ℕ$ is constant on each ball of radius 1/2."""
    assume(naturals.distance(x, y, 0) < Rational(1, 2), "y is in the ball round x")
    assert f(x) == f(y)


every_map_on_naturals_is_continuous.without(
    "y is in the ball round x", "A map need not be constant."
)


# The computed radius on the line, through a name's memo, and the step at 0.


@claim(of=Realizer.modulus)
def modulus_on_the_line(
    modulus: Modulus[Rational, Rational],
    f: Annotated[PiecewiseLinear, piecewise_linear_maps()],
    x: Annotated[RealPoint, real_points()],
    n: Annotated[int, indices(sized(8, proof=1))],
    spare: Annotated[int, indices(sized(16, proof=2))],
) -> None:
    """The computed radius is positive and at most $r$, and comes once an entry of tolerance $r/2$
    is in reach. Points almost that far from $x$ can get the answer that $x$ gets, and have images
    within $2^{1-n}$ of $f(x)$.

    Here $f(x) = ax + b|x - c| + d$, for halves from -2 to 2, and its realizer reads only entry $u$.
    The real $x$ is irrational in a search, and its name is off by up to 99% of the tolerance.
    """
    realizer, u, a = f.realizer(), f.use(n), x.name()
    read = [a(i) for i in range(u + 1)]
    r = min(-abs(x.value - a(i)) + tolerance(i) for i in range(u + 1))
    a(u + 3)  # What others have read of the name is no part of this run's use.
    outcome = modulus(realizer, a, n, u + spare + 1)
    telling(isinstance(outcome, Done))
    if isinstance(outcome, Pending):
        assert r < 2 * tolerance(u + spare)
        return
    radius = outcome.value
    assert radius > 0 and r >= radius

    below, above = (x.value + radius * Rational(share, 1000) for share in (-999, 999))
    assert realizer.run(RealPoint(below).name().after(read), n, 1) == realizer.run(a, n, 1)
    assert all_of(abs(f(y) - f(x.value)) < 2 * tolerance(n) for y in (below, above))


modulus_on_the_line.control(takes_each_entry_as_exact)


def near_zero(f: Realizer[Rational, Rational], fuel: int) -> tuple[Rational, Name[Rational]]:
    """Half the radius round 0 at precision 1, and a name of it that starts as the run on 0 read."""
    zero = Name.constant(Rational(0))
    radius = f.modulus(zero, 1, fuel)
    assert isinstance(radius, Done), "entry u + 1 of an exact name shows that r is positive"
    watched, y = zero.recorded(), radius.value / 2
    f.run(watched, 1, fuel)
    return y, Name.constant(y).after(watched.transcript())


@claim(of=near_zero)
def step_has_no_realizer(
    adversary: Callable[[Realizer[Rational, Rational], int], tuple[Rational, Name[Rational]]],
    u: Annotated[int, indices(sized(20, proof=5))],
    threshold: Rational,  # every rational
) -> None:
    """A program for the step at 0 that compares entry $u$ with a threshold gives one answer for 0
    and for a name of $2^{-u-2}$. No answer is within 1/2 of both their images, 0 and 1."""
    step = Realizer(REALS, REALS, lambda x, *_: Done(Rational(1 if x(u) > threshold else 0)))
    y, name = adversary(step, u + 2)
    assert y == tolerance(u + 2)
    assert all(abs(name(i) - y) < tolerance(i) for i in range(u + 5))
    assert step.run(name, 1, 1) == step.run(Name.constant(Rational(0)), 1, 1)


@step_has_no_realizer.control
def names_it_exactly(f: Realizer[Rational, Rational], fuel: int) -> tuple[Rational, Name[Rational]]:
    """Takes a point that is close enough, but a name of it that starts differently."""
    y, _ = near_zero(f, fuel)
    return y, Name.constant(y)
