"""Two definitions of a computable map agree.

Statement: for a map $f$ between computable metric spaces, one can list balls that make up the
preimage of each ideal ball just if a program turns each name of $x$ into a name of $f(x)$. Each
of the two can be computed from the other. A map of the line with a rational Lipschitz constant
$L > 0$, whose values at rationals are known exactly, has such a list: for the goal $B(t, q)$, take
$B(s, p)$ if $|f(s) - t| + Lp ≤ q$. All balls are open.

Why: given the list, wait until a ball round $x$ is listed for a goal of radius $2^{-n}$, and give
that goal's centre. Given the program, list a ball once all its points share the start of a name
on which the program's answer lies well inside the goal.

Not checked: that a name's memo tells how far a run reads, which only the round trip tests. A list
must have each ball that is formally inside one of its own, and a run that has halted must read no
further with more fuel. Both are hypotheses, and it is not proved that any list or program can be
made to meet them. Lipschitz maps between other spaces, or with approximate values. For a map with a
smaller domain, the preimage and the balls are to be intersected with it.

Source: the talk, the definition by preimages. The equivalence is standard, and the bounds on fuel
are ours.

Uses: enumeration_laws, fuel_laws, preimage_laws
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypeAlias

from compac.claims import (
    assume,
    claim,
    every,
    exhibit,
    lemma,
    proof,
    some,
    steps,
    telling,
    unfold,
    use,
)
from compac.kernel import (
    NATURALS,
    RATIONALS,
    REALS,
    Ball,
    Done,
    Name,
    Pending,
    Preimages,
    Rational,
    Realizer,
    pair,
    tolerance,
    unpair,
)
from compac.strategies import (
    Domain,
    Draw,
    RealPoint,
    Surd,
    counts,
    domain,
    indices,
    piecewise_linear_maps,
    real_points,
    sampled_from,
)
from compac.strategies.reference.piecewise_linear import PiecewiseLinear
from compac.theorems.contracts.enumeration_laws import pair_is_injective, pair_undoes_unpair
from compac.theorems.contracts.map_laws import (
    CENTERS,
    AnyMap,
    Fuel,
    Named,
    Radius,
    Small,
    X,
    Y,
)
from compac.theorems.contracts.preimage_laws import (
    RUNS,
    AnyQuery,
    Query,
    Translation,
    ball_is_listed_iff_a_run_shows_it,
    each_start_has_a_position,
    forgets_what_the_run_read,
    is_measured,
    is_shown,
    one_run_is_judged_rightly,
    padded,
    start_at,
)
from compac.theorems.contracts.rational_laws import (
    precision_for,
    tolerance_falls,
    tolerance_is_positive,
)
from compac.theorems.lemmas.dense_lists import has_items
from compac.theory import Map, Metric, NamedPoint
from compac.theory.analysis import lipschitz_preimages

# A proof holds of every value of its inputs' types, and X and Y are any types of points. Its
# domains are only for plain runs. A `Rational` stands for any real, and `tolerance(n)` is 2^-n.

# From a list to a program.

Lists: TypeAlias = Callable[[Ball[X], Ball[Y], int], bool]
ITS_LIST = sampled_from([lipschitz_preimages(lambda x: x, 1).lists], "the list of the identity")
ToProgram: TypeAlias = Callable[[Preimages[X, Y]], Realizer[X, Y]]


@proof(of=Preimages.realizer, using=[tolerance_is_positive], main=True)
def program_of_a_list_is_right(
    realizer: ToProgram,
    f: AnyMap,
    lists: Annotated[Lists, ITS_LIST],
    x: Named,
    n: Small,
    fuel: Fuel,
) -> None:
    """Between any two spaces, let each ball round $x$ be listed only for goals that hold $f(x)$. On
    a name of $x$, an answer of the list's program is then within $2^{-n}$ of $f(x)$."""
    source, target, image = f.source.space, f.target.space, f.image(x.point)
    assume(n >= 0 and fuel >= 0 and has_items(target.ideal_points))
    assume(
        all(f.source.between(x.name(i), x.point) < tolerance(i) for i in range(fuel)),
        "x has its name",
    )

    def is_true(ball: Ball[X], goal: Ball[Y], stage: int) -> bool:
        has_x = f.source.between(ball.center, x.point) < ball.radius
        has_image = f.target.between(goal.center, image) < goal.radius
        return has_image or not (has_x and lists(ball, goal, stage))

    assume(
        all(
            is_true(
                Ball(source, x.name(i), tolerance(i)),
                Ball(target, target.ideal_points(k), tolerance(n)),
                i,
            )
            for i in range(fuel)
            for k in range(fuel)
        ),
        "a listed ball lies in the preimage of its goal",
    )
    program = realizer(Preimages(source, target, lists))
    found = program.run(x.name, n, fuel)
    assert isinstance(found, Pending) or f.target.between(found.value, image) < tolerance(n)
    assert (program.source.name, program.target.name) == (source.name, target.name)


@program_of_a_list_is_right.control
def takes_an_entry_for_the_point(listing: Preimages[X, Y]) -> Realizer[X, Y]:
    """Asks about a tiny ball round the entry, which need not hold the point."""

    def lists(ball: Ball[X], goal: Ball[Y], fuel: int) -> bool:
        return listing.lists(replace(ball, radius=ball.radius / 1000), goal, fuel)

    return replace(listing, lists=lists).realizer()


@proof(of=Preimages.realizer, using=[tolerance_is_positive], main=True)
def program_of_a_list_halts(
    realizer: ToProgram,
    f: AnyMap,
    lists: Annotated[Lists, ITS_LIST],
    x: Named,
    n: Annotated[int, indices(1)],
    k: Small,
    center: Annotated[X, CENTERS],
    radius: Annotated[Rational, counts(1, 4).map(lambda k: Rational(k, 4))],
    time: Small,
    spare: Small,
) -> None:
    """Let the list have, from some time on, each ball that is formally inside some ball round $x$,
    for the goal of radius $2^{-n}$ round ideal point $k$. Then its program halts on any name of
    $x$, with all fuel from some amount on."""
    source, target, d = f.source.space, f.target.space, f.source.between
    assume(min(n, k, time, spare) >= 0 and has_items(target.ideal_points))
    assume(d(center, x.point) < radius, "the ball holds x")
    fine = precision_for((radius - d(center, x.point)) / 2)
    stage = max(k, time, fine)
    entry, goal = x.name(stage), Ball(target, target.ideal_points(k), tolerance(n))
    assume(d(entry, x.point) < tolerance(stage), "x has its name")
    assume(d(entry, center) <= d(entry, x.point) + d(center, x.point), "the triangle inequality")
    assume(
        d(entry, center) + tolerance(stage) >= radius
        or lists(Ball(source, entry, tolerance(stage)), goal, stage),
        "from that time on, each ball that is formally inside it is listed",
    )
    with steps():
        use(tolerance_falls, fine, stage)
    found = realizer(Preimages(source, target, lists)).run(x.name, n, stage + 1 + spare)
    assert isinstance(found, Done)


@program_of_a_list_halts.control
def tries_only_the_first_goal(listing: Preimages[X, Y]) -> Realizer[X, Y]:
    """Doesn't dovetail, and so waits for ever on the goal round ideal point 0."""

    def lists(ball: Ball[X], goal: Ball[Y], stage: int) -> bool:
        return goal.center == listing.target.ideal_points(0) and listing.lists(ball, goal, stage)

    return replace(listing, lists=lists).realizer()


# From a program to a list.


@proof(of=Realizer.preimages, using=RUNS, main=True)
def listed_ball_lies_in_the_preimage(
    preimages: Translation, ask: AnyQuery, x: Annotated[X, CENTERS]
) -> None:
    """Between any two spaces, if a program for $f$ lists $B(a, r)$ for the goal $B(t, q)$, then $f$
    sends each point $x$ of that ball into the goal."""
    assume(ask.is_well_formed())
    f, a, t, fuel = ask.f, ask.a, ask.t, ask.fuel
    d, e, runs = f.source.between, f.target.between, list(map(unpair, range(fuel)))

    def is_right(name: Name[X], n: int) -> bool:
        found, read = f.run(name, n, fuel), f.realizer().read(name, n, fuel)
        names_x = all(d(entry, x) < tolerance(i) for i, entry in enumerate(read))
        return (
            isinstance(found, Pending) or not names_x or e(found.value, f.image(x)) < tolerance(n)
        )

    def keeps_triangles(name: Name[X], n: int) -> bool:
        found, read = f.run(name, n, fuel), f.realizer().read(name, n, fuel)
        return all(d(entry, x) <= d(a, entry) + d(a, x) for entry in read) and (
            isinstance(found, Pending)
            or e(t, f.image(x)) <= e(found.value, t) + e(found.value, f.image(x))
        )

    assume(
        all(is_right(padded(f, k, a), n) for k, n in runs),
        "a run that has read the start of a name of x answers within 2^-n of f(x)",
    )
    assume(all(keeps_triangles(padded(f, k, a), n) for k, n in runs), "the triangle inequality")
    assume(all(is_measured(ask, k, n) for k, n in runs), "both spaces compute their distances")
    if d(a, x) < ask.r and preimages(f.realizer()).lists(*ask.balls(), fuel):
        with steps():
            use(ball_is_listed_iff_a_run_shows_it, ask)
            k, n = some(run for run in runs if is_shown(ask, *run, 0))
            assert is_right(padded(f, k, a), n)
            assert keeps_triangles(padded(f, k, a), n)
            unfold(is_shown, ask, k, n, 0)
        assert e(t, f.image(x)) < ask.q


LINE, ZERO = Metric(REALS, lambda a, b: abs(a - b)), Rational(0)
IDENTITY = Map(
    LINE, LINE, lambda x: x, lambda *_: True, lambda x, n, _: x(n), lambda _, n, _fuel: n
)
listed_ball_lies_in_the_preimage.control(forgets_what_the_run_read)
for radius, point in ((Rational(2), Rational(3, 2)), (Rational(1), Rational(1, 2))):
    listed_ball_lies_in_the_preimage.pin(
        ask=Query(IDENTITY, ZERO, radius, ZERO, Rational(1), 1), x=point
    )


@domain("a number near 0 or 1, whose name is 0 or 1 at every precision")
def near_an_ideal_point(draw: Draw) -> NamedPoint[Rational]:
    entry = Rational(draw.choice((0, 0, 1)))
    return NamedPoint(entry + Rational(draw.integer(-1, 1), 8), Name.constant(entry))


@proof(of=Realizer.preimages, using=RUNS, main=True)
def listed_balls_cover_the_preimage(
    preimages: Translation,
    f: AnyMap,
    x: Annotated[NamedPoint[X], near_an_ideal_point()],
    t: Annotated[Y, CENTERS],
    q: Annotated[Rational, counts(1, 8).map(lambda k: Rational(k, 2))],
    time: Small,
    a: Annotated[X, CENTERS],
    r: Annotated[Rational, counts(3, 5).map(tolerance)],
    spare: Small,
) -> None:
    """Let $f(x)$ lie in the goal $B(t, q)$, and the program halt on a name of $x$. There are a
    positive room and an amount of fuel, from which on each ball $B(a, r)$ within half that room of
    $x$ is listed for the goal."""
    space, d, e, image = f.source.space, f.source.between, f.target.between, f.image(x.point)
    assume(r > 0 and q > 0 and spare >= 0 and has_items(space.ideal_points))
    assume(e(t, image) < q, "f(x) is in the goal")
    n = precision_for(depth := (q - e(t, image)) / 3)
    found, read = f.run(x.name, n, time), f.realizer().read(x.name, n, time)
    assume(
        isinstance(found, Done) and e(found.value, image) < tolerance(n),
        "on the name, the program answers within 2^-n of f(x)",
    )
    assume(all(d(entry, x.point) < tolerance(i) for i, entry in enumerate(read)), "x has its name")
    assume(
        all(any(space.ideal_points(k) == entry for k in every(NATURALS)) for entry in read),
        "its entries are ideal points",
    )
    room = f.source.room(read, x.point)
    assert isinstance(found, Done) and room > 0
    with steps():
        use(each_start_has_a_position, space.ideal_points, read)
    k = some(k for k in every(NATURALS) if start_at(f, k) == tuple(read))
    fine = precision_for(min(room / 2, depth))
    fuel, name = max(time, pair(k, n) + 1, 2 * fine) + spare, padded(f, k, a)
    ask = Query(f, a, r, t, q, fuel)
    assume(
        f.run(name, n, fuel) == found and f.use(name, n, fuel) == f.use(x.name, n, time),
        "with more fuel, the run is the same on each name that starts with what it read",
    )
    assume(
        all(d(a, entry) <= d(entry, x.point) + d(a, x.point) for entry in read)
        and e(found.value, t) <= e(found.value, image) + e(t, image),
        "the triangle inequality",
    )
    assume(is_measured(ask, k, n), "both spaces compute their distances")
    if d(a, x.point) + r <= room / 2:
        with steps():
            use(tolerance_falls, fine, fuel // 2)
            unfold(is_shown, ask, k, n, 1)
            assert is_shown(ask, k, n, 1)
            use(one_run_is_judged_rightly, ask, k, n)
            use(unpair_undoes_pair, k, n)
            exhibit(pair(k, n))
        assert preimages(f.realizer()).lists(*ask.balls(), fuel)


@listed_balls_cover_the_preimage.control
def tries_only_the_centre(realizer: Realizer[X, Y]) -> Preimages[X, Y]:
    """Makes just one run, on the constant name of the centre and at precision 0."""

    def lists(ball: Ball[X], goal: Ball[Y], fuel: int) -> bool:
        return realizer.preimages().lists(ball, goal, min(fuel, 1))

    return Preimages(realizer.source, realizer.target, lists)


listed_balls_cover_the_preimage.pin(
    f=replace(IDENTITY, image=lambda _: ZERO, answer=lambda *_: ZERO, use=lambda *_: 0),
    x=NamedPoint(ZERO, Name.constant(ZERO)),
    t=Rational(1),
    q=Rational(7, 4),
    time=0,
    a=ZERO,
    r=tolerance(5),
    spare=0,
)


@lemma(using=[pair_undoes_unpair])
def unpair_undoes_pair(k: Small, n: Small) -> None:
    """Each pair of naturals has a code."""
    assume(k >= 0 and n >= 0)
    with steps():
        use(pair_is_injective, k, n, k, n)
        use(pair_is_injective, k, n, *unpair(pair(k, n)))
    assert pair(k, n) >= 0 and unpair(pair(k, n)) == (k, n)


# From a Lipschitz constant to a list.

OfTheLine: TypeAlias = Callable[[Rational], Rational]


@proof(of=lipschitz_preimages, using=[tolerance_is_positive], main=True)
def lipschitz_list_makes_up_the_preimage(
    listing: Callable[[OfTheLine, Rational], Preimages[Rational, Rational]],
    f: Annotated[OfTheLine, piecewise_linear_maps()],
    constant: Annotated[Rational, counts(1, 4).map(Rational)],
    s: Annotated[Rational, CENTERS],
    p: Radius,
    t: Rational,
    q: Radius,
    x: Annotated[Rational, CENTERS],
) -> None:
    """Let $B(s, p)$ hold $x$. If it is in the list of an $L$-Lipschitz map, then $f(x)$ is in the
    goal. It is in the list if $f(x)$ is $2Lp$ inside the goal, so for each small enough $p$."""
    assume(constant > 0 and q > 0 and abs(x - s) < p)
    assume(abs(f(x) - f(s)) <= constant * abs(x - s), "f is L-Lipschitz")
    with steps():
        assert constant * abs(x - s) < constant * p
    if listing(f, constant).lists(Ball(REALS, s, p), Ball(REALS, t, q), 0):
        assert abs(f(x) - t) < q
    else:
        assert abs(f(x) - t) + 2 * constant * p > q


@lipschitz_list_makes_up_the_preimage.control
def forgets_the_constant(f: OfTheLine, constant: Rational) -> Preimages[Rational, Rational]:
    """Looks only at the image of the centre."""
    return lipschitz_preimages(f, Rational(0))


# There and back, on the line, with real names.

Interval = Ball[Rational]
Program = Realizer[Rational, Rational]


@domain("{points}")
def near_zero(draw: Draw, points: Domain[RealPoint]) -> RealPoint:
    """Reals whose names are off by up to 99% of the tolerance. Exhaustive checking takes any
    multiple of 1/1000000, and a search eighths in (-1, 1), perhaps ± √2/8 or √2/1024."""
    x = draw(points)
    if not draw.searching:
        return x
    root = draw.choice((0, 1, -1)) * tolerance(draw.choice((3, 10)))
    return replace(x, value=Surd(Rational(draw.integer(-6, 6), 8), (root,)))


def round_trip(realizer: Program) -> Program:
    return realizer.preimages().realizer()


@claim(of=round_trip, no_crosshair="two nested searches make too many paths")
def round_trip_gives_the_same_map(
    translate: Callable[[Program], Program],
    f: Annotated[PiecewiseLinear, piecewise_linear_maps()],
    x: Annotated[RealPoint, near_zero(real_points())],
    n: Annotated[int, indices(1)],
) -> None:
    """A realizer that is turned into a list and back answers within $2^{-n}$ of $f(x)$, and does so
    once an ideal point within $2^{-n-1}$ of $f(x)$ is in reach. The maps are piecewise linear."""
    fuel, image = pair(0, n + 2) + 2, f(x.value)
    outcome = translate(f.realizer()).run(x.name(), n, fuel)
    telling(isinstance(outcome, Done))
    if isinstance(outcome, Done):
        assert abs(image - outcome.value) < tolerance(n)
    else:
        assert all(abs(image - t) > tolerance(n + 1) for t in RATIONALS.first(fuel))


@round_trip_gives_the_same_map.control
def reads_the_radius_as_a_diameter(realizer: Program) -> Program:
    """Doubles each goal on the way back, and so loses a bit of precision."""
    listing = realizer.preimages()

    def lists(ball: Interval, goal: Interval, fuel: int) -> bool:
        return listing.lists(ball, replace(goal, radius=2 * goal.radius), fuel)

    return replace(listing, lists=lists).realizer()
