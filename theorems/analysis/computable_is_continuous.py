"""A computable map is continuous.

Statement: let a realizer of $f$, asked for precision $n$, read a name $a$ of $x$ up to entry $u$.
Then $r = min_{i ≤ u} (2^{-i} - d(a(i), x))$ is positive, and $d(x, y) < r$ implies
$d(f(x), f(y)) < 2^{1-n}$. Such a radius can be computed. So a map that jumps has no realizer. On
$ℕ$ this is no constraint: the radius $1/2$ serves for every map, computable or not.

Why: each such $y$ has a name that starts with the entries that were read. The run can't tell the
two names apart, and its one answer is within $2^{-n}$ of both images.

Checked: with no bound, that the computed radius comes and is right, between any two spaces, given
that a run reads finitely much of a name. By search: the radius and the fuel that finds it, on
piecewise linear maps of the line and on names that err by nearly their whole allowance; the jump at
0, against candidates that compare one entry with any threshold, up to entry 300; maps on $ℕ$ with
any values and running times.

Not checked: the jump and the maps on $ℕ$, past the cases searched.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
remark after the definition of a computable map. The radius is our own derivation.

Uses: preimages_and_realizers

Claims by sentence:
  "is positive, and": points_within_the_radius_get_the_same_answer,
    every_computable_map_is_continuous
  "Such a radius can be computed": points_within_the_radius_get_the_same_answer,
    a_radius_is_always_found
  "a map that jumps has no realizer": a_jump_has_no_realizer
  "serves for every map": on_the_naturals_one_radius_serves_every_map
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias, TypeVar

from compac.claims import all_of, any_of, assume, claim, every, granted, proof, telling
from compac.kernel import NATURALS, Done, Name, Outcome, Pending, Rational, Realizer, tolerance
from compac.strategies import RealPoint
from compac.strategies.candidates.classifiers import Rounding
from compac.strategies.named.analysis import NamedReal, WouldBeStep
from compac.strategies.named.maps import (
    AnyFuel,
    GridPrecision,
    MapOfNaturals,
    OutputPrecision,
    SpareFuel,
    SteepMap,
)
from compac.strategies.named.numbers import Natural
from compac.strategies.named.proofs import A_CONSTANT_MAP, AnyMap, Early, Index, Late, Point
from compac.theorems.contracts.rational_laws import precision_for, tolerance_is_positive
from compac.theory.analysis import mistaken_for_zero

P = TypeVar("P")

Program: TypeAlias = Realizer[Rational, Rational]
Modulus: TypeAlias = Callable[[Realizer[P, P], Name[P], int, int], Outcome[Rational]]
RealAndName: TypeAlias = tuple[Rational, Name[Rational]]


@claim(of=Realizer.modulus)
def points_within_the_radius_get_the_same_answer(
    modulus: Modulus[Rational], f: SteepMap, x: NamedReal, n: OutputPrecision, spare: SpareFuel
) -> None:
    """The computed radius round $x$ is positive and at most $r$, and comes once an entry of
    accuracy $r/2$ is in reach. Points almost that far from $x$ can get the answer that $x$ gets,
    and have images within $2^{1-n}$ of $f(x)$.

    The radius is all that is certain from the first entry that shows any room.
    """
    realizer, use, name = f.realizer(), f.use(n), x.name()
    read = [name(i) for i in range(use + 1)]
    room = [-abs(x.value - entry) + tolerance(i) for i, entry in enumerate(read)]  # r is the least
    name(use + 3)  # What others have read of the name is no part of this run's use.
    outcome = modulus(realizer, name, n, use + spare + 1)
    telling(isinstance(outcome, Done))
    if isinstance(outcome, Pending):
        assert any_of(gap < 2 * tolerance(use + spare) for gap in room)
        return
    radius = outcome.value
    assert radius > 0 and all_of(gap >= radius for gap in room)

    below, above = (x.value + radius * Rational(share, 1000) for share in (-999, 999))
    assert realizer.run(RealPoint(below).name().after(read), n, 1) == realizer.run(name, n, 1)
    image = f.at(x.value)
    assert all_of(abs(f.at(y) - image) < 2 * tolerance(n) for y in (below, above))

    for k in range(use + spare + 1):
        ends = (name(k) - tolerance(k), name(k) + tolerance(k))
        certain = [tolerance(i) - abs(end - a) for i, a in enumerate(read) for end in ends]
        if all_of(gap > 0 for gap in certain):
            assert all_of(gap >= radius for gap in certain)
            assert any_of(gap == radius for gap in certain)
            break


@points_within_the_radius_get_the_same_answer.control
def gives_a_small_constant(f: Program, x: Name[Rational], n: int, fuel: int) -> Outcome[Rational]:
    """Gives 2^-200 without looking, as if no map read that far."""
    return Done(tolerance(200))


@points_within_the_radius_get_the_same_answer.control
def takes_the_name_as_exact(f: Program, x: Name[Rational], n: int, fuel: int) -> Outcome[Rational]:
    """Gives 2^-u, as if each entry were the point itself."""
    watched = x.recorded()
    image = f.run(watched, n, fuel)
    return Pending() if isinstance(image, Pending) else Done(tolerance(watched.use))


@points_within_the_radius_get_the_same_answer.control
def takes_a_late_entry_as_exact(
    f: Program, x: Name[Rational], n: int, fuel: int
) -> Outcome[Rational]:
    """Measures the room from the finest entry in reach, and forgets that entry's own error."""
    watched = x.recorded()
    f.run(watched, n, fuel)
    room = min(tolerance(i) - abs(a - x(fuel - 1)) for i, a in enumerate(watched.transcript()))
    return Done(room) if room > 0 else Pending()


@claim(of=mistaken_for_zero)
def a_jump_has_no_realizer(
    attack: Callable[[Program, int], Outcome[RealAndName]], candidate: WouldBeStep
) -> None:
    """A program for the step at 0 that reads up to entry $u$ gives one answer for 0 and for a name
    of $2^{-u-2}$. No answer is within 1/2 of both their images, 0 and 1."""
    realizer, use = candidate.realizer(), candidate.precision
    outcome = attack(realizer, use + 2)
    assert isinstance(outcome, Done), "entry u + 1 of an exact name shows the room"
    y, name = outcome.value
    assert y == tolerance(use + 2)
    assert all(abs(name(i) - y) < tolerance(i) for i in range(use + 5))
    assert realizer.run(name, 1, 1) == realizer.run(Name.constant(Rational(0)), 1, 1)


@a_jump_has_no_realizer.control
def names_it_exactly(realizer: Program, fuel: int) -> Outcome[RealAndName]:
    """Takes a point that is close enough, but a name of it that starts differently."""
    radius = realizer.modulus(Name.constant(Rational(0)), 1, fuel)
    if isinstance(radius, Pending):
        return radius
    return Done((radius.value / 2, Name.constant(radius.value / 2)))


@claim(of=Realizer.modulus)
def on_the_naturals_one_radius_serves_every_map(
    modulus: Modulus[int], f: MapOfNaturals, x: Natural, n: GridPrecision, fuel: AnyFuel
) -> None:
    """Wherever a map on $ℕ$ halts, its radius is 1/2, whose ball holds no other number."""
    realizer = Realizer(NATURALS, NATURALS, lambda name, _, steps: f.function()(name(0), steps))
    fate = f.entry(x)
    in_reach = fate is not None and fate[0] <= fuel and fuel >= 2  # entry 1 shows the room
    telling(in_reach)
    radius = modulus(realizer, Name.constant(x), n, fuel)
    assert radius == (Done(tolerance(1)) if in_reach else Pending())


@on_the_naturals_one_radius_serves_every_map.control
def gives_the_bound_on_the_images(
    f: Realizer[int, int], x: Name[int], n: int, fuel: int
) -> Outcome[Rational]:
    """Returns ε for δ. At precision 0 its ball holds every number."""
    return Pending() if isinstance(f.run(x, n, fuel), Pending) else Done(2 * tolerance(n))


def watched_run(case: AnyMap, n: int) -> Realizer[Point, Index]:
    """The realizer as the modulus sees it on the name of $x$: with enough fuel, it reads up to an
    entry and answers."""
    d, x, source = case.source.between, case.x, case.source.space
    assume(n >= 0 and case.last_read >= 0)
    assume(all(d(x.name(i), x.point) < tolerance(i) for i in every(NATURALS)), "x has its name")

    def is_measured(a: Point, b: Point, k: int) -> bool:
        error = abs(source.distance(a, b, k) - d(a, b))
        is_close = error == 0 if source.exact else error < tolerance(k)
        return is_close and abs(d(a, x.point) - d(a, b)) <= d(b, x.point)

    assume(
        all(
            is_measured(x.name(i), x.name(k), k)
            for i in range(case.last_read + 1)
            for k in every(NATURALS)
        ),
        "the source is a computable metric space",
    )

    def run(name: Name[Point], precision: int, fuel: int) -> Outcome[Index]:
        if fuel < case.time or precision != n:
            return Pending()
        name(case.last_read)
        return Done(case.answer(x.name, precision))

    return Realizer(source, case.target.space, run)


@proof(of=Realizer.modulus, using=[tolerance_is_positive])
def every_computable_map_is_continuous(
    modulus: Callable[[Realizer[Point, Index], Name[Point], int, int], Outcome[Rational]],
    case: AnyMap,
    n: Early,
    fuel: Late,
) -> None:
    """Between any two spaces, the computed radius round $x$ is positive, and each $y$ within it has
    an image less than $2^{1-n}$ from that of $x$."""
    realizer, x, y, d, apart = (
        watched_run(case, n),
        case.x,
        case.y,
        case.source.between,
        case.target.between,
    )
    read = [x.name(i) for i in range(case.last_read + 1)]
    spliced = y.name.after(read)
    at_x, at_y = case.answer(x.name, n), case.answer(spliced, n)

    def is_named(point: Point, name: Name[Point]) -> bool:
        return all(d(name(i), point) < tolerance(i) for i in every(NATURALS))

    assume(fuel >= 0 and is_named(y.point, y.name), "y has its name")
    assume(
        apart(at_x, case.f(x.point)) < tolerance(n)
        and (not is_named(y.point, spliced) or apart(at_y, case.f(y.point)) < tolerance(n)),
        "on a name of a point, the realizer answers within 2^-n of its image",
    )
    assume(
        all(d(entry, y.point) <= d(entry, x.point) + d(x.point, y.point) for entry in read)
        and apart(case.f(x.point), case.f(y.point))
        <= apart(at_x, case.f(x.point)) + apart(at_x, case.f(y.point)),
        "the triangle inequality",
    )
    granted(
        at_x == at_y or any(spliced(i) != x.name(i) for i in range(case.last_read + 1)),
        "a run reads finitely much of a name: here, no entry past `last_read`",
    )
    radius = modulus(realizer, x.name, n, fuel)
    if isinstance(radius, Done):
        assert radius.value > 0
        assert all(
            radius.value <= tolerance(i) - d(x.name(i), x.point) for i in range(case.last_read + 1)
        )
        if d(x.point, y.point) < radius.value:
            assert apart(case.f(x.point), case.f(y.point)) < 2 * tolerance(n)


@proof(of=Realizer.modulus, using=[tolerance_is_positive])
def a_radius_is_always_found(
    modulus: Callable[[Realizer[Point, Index], Name[Point], int, int], Outcome[Rational]],
    case: AnyMap,
    n: int,
    spare: int,
) -> None:
    """Wherever the realizer halts, the search for a radius does too, from some fuel on."""
    realizer, x, d = watched_run(case, n), case.x, case.source.between
    room = min(tolerance(i) - d(x.name(i), x.point) for i in range(case.last_read + 1))
    fine = precision_for(room / 4)
    assert all(
        case.source.space.distance_bounds(x.name(i), x.name(fine), fine)[1] + tolerance(fine)
        < tolerance(i)
        for i in range(case.last_read + 1)
    )
    assert isinstance(modulus(realizer, x.name, n, max(fine + 1, case.time) + abs(spare)), Done)


@every_computable_map_is_continuous.control
def takes_each_entry_as_exact(
    f: Realizer[Point, Index], x: Name[Point], n: int, fuel: int
) -> Outcome[Rational]:
    """Gives 2^-u, as if each entry were the point itself."""
    watched = x.recorded()
    f.run(watched, n, fuel)
    return Done(tolerance(watched.use))


@a_radius_is_always_found.control
def looks_at_two_entries(
    f: Realizer[Point, Index], x: Name[Point], n: int, fuel: int
) -> Outcome[Rational]:
    """Gives up before a fine entry has shown the room."""
    return f.modulus(x, n, min(fuel, 2))


every_computable_map_is_continuous.pin(case=A_CONSTANT_MAP, n=1, fuel=4)
a_radius_is_always_found.pin(case=A_CONSTANT_MAP, n=1, spare=0)


def trace() -> Iterator[str]:
    step, zero = Rounding(Rational(0), 3), Name.constant(Rational(0))
    yield "The candidate for the step at 0 says 1 if entry 3 of the name is positive."
    yield f"On the name 0, 0, 0, ... it gives {step(zero)}."
    if isinstance(outcome := mistaken_for_zero(step.realizer(), 5), Done):
        y, name = outcome.value
        yield f"A name of {y} is {', '.join(str(name(i)) for i in range(6))}, ..."
        yield f"On that it gives {step(name)} again, though the step is 1 there."
