"""Which balls a program's list has, and with how much fuel.

Statement: a program's list has a ball for a goal only if one of the runs in reach shows that it
maps into the goal. It has the ball if one does so with a little to spare.

Why: the search runs through the codes of a start of a name and a precision. It lists a ball that
lies inside the tolerance of each entry that a run reads.

Not checked: a name's memo, which tells how far a run reads. The proof is of a `TracedRealizer`,
which is told that, and `map_laws` links the two.

Source: ours.

Uses: map_laws, enumeration_laws, dense_lists
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Generic, TypeAlias, TypeVar

from compac.claims import (
    assume,
    claim,
    every,
    lemma,
    proof,
    some,
    steps,
    unfold,
    use,
)
from compac.kernel import (
    NATURALS,
    RATIONALS,
    REALS,
    Ball,
    Done,
    Enumeration,
    Name,
    Pending,
    Preimages,
    Rational,
    Realizer,
    sequences_of,
    tolerance,
    unpair,
)
from compac.kernel.analysis.maps import _sends_into
from compac.strategies import (
    Draw,
    balls,
    counts,
    domain,
    lists,
    sampled_from,
    sized,
)
from compac.theorems.contracts.enumeration_laws import pair_undoes_unpair
from compac.theorems.contracts.map_laws import (
    CENTERS,
    RADII,
    Fuel,
    Interval,
    Small,
    X,
    Y,
    measures,
    refining_ends,
    shown_inside_is_sound_and_complete,
    simple_maps,
    slack,
)
from compac.theorems.contracts.rational_laws import (
    tolerance_is_positive,
)
from compac.theorems.lemmas.dense_lists import each_sequence_is_listed, has_items
from compac.theory import Map
from compac.theory.analysis import TracedRealizer

P = TypeVar("P")
Q = TypeVar("Q")


def start_at(f: Map[X, Y], k: int) -> tuple[X, ...]:
    """Number k of the finite sequences of ideal points."""
    return sequences_of(f.source.space.ideal_points)(k)


def padded(f: Map[X, Y], k: int, center: X) -> Name[X]:
    """The name that has that start, and then the centre for ever."""
    return Name.constant(center).after(start_at(f, k))


@dataclass(frozen=True)
class Query(Generic[P, Q]):
    """Whether the list of a map's program has B(a, r) for the goal B(t, q), with this fuel."""

    f: Map[P, Q]
    a: P
    r: Rational
    t: Q
    q: Rational
    fuel: int

    def balls(self) -> tuple[Ball[P], Ball[Q]]:
        return Ball(self.f.source.space, self.a, self.r), Ball(self.f.target.space, self.t, self.q)

    def is_well_formed(self) -> bool:
        return (
            self.r > 0
            and self.q > 0
            and self.fuel >= 0
            and has_items(self.f.source.space.ideal_points)
        )


@domain("such a map, two balls near 0, and a little fuel")
def _queries(draw: Draw) -> Query[Rational, Rational]:
    a, t, r, q = draw(CENTERS), draw(CENTERS), draw(RADII), draw(RADII)
    return Query(draw(simple_maps()), a, r, t, 2 * q, draw.index(7))


AnyQuery: TypeAlias = Annotated[Query[X, Y], _queries()]


def is_measured(ask: Query[X, Y], k: int, n: int) -> bool:
    """Whether the spaces compute the distances from the two centres to the entries and the answer
    of one run: that on start k, at precision n."""
    f, fuel, name = ask.f, ask.fuel, padded(ask.f, k, ask.a)
    image, read = f.run(name, n, fuel), f.realizer().read(name, n, fuel)
    return all(measures(f.source, ask.a, entry, fuel) for entry in [*start_at(f, k), *read]) and (
        isinstance(image, Pending) or measures(f.target, image.value, ask.t, fuel)
    )


def is_shown(ask: Query[X, Y], k: int, n: int, share: int) -> bool:
    """Whether start k, and what that run reads, begin a name of each point of the ball, and the
    answer is 2^-n inside the goal. Each must hold with this share of the slack to spare."""
    f, fuel, name = ask.f, ask.fuel, padded(ask.f, k, ask.a)
    image, read = f.run(name, n, fuel), f.realizer().read(name, n, fuel)
    radius = ask.r + share * slack(f.source.space, fuel)
    error = tolerance(n) + share * slack(f.target.space, fuel)
    return (
        isinstance(image, Done)
        and f.target.between(image.value, ask.t) + error <= ask.q
        and all(
            f.source.between(ask.a, entry) + radius <= tolerance(i)
            for entries in (start_at(f, k), read)
            for i, entry in enumerate(entries)
        )
    )


Attempt: TypeAlias = Callable[[TracedRealizer[X, Y], Ball[X], Ball[Y], Sequence[X], int, int], bool]


Points: TypeAlias = Annotated[Enumeration[X], sampled_from([RATIONALS], "the rationals")]


@lemma(of=sequences_of)
def starts_never_end(
    starts: Callable[[Enumeration[X]], Enumeration[tuple[X, ...]]], points: Points
) -> None:
    """There is a start at each position. As a contract, this keeps their order from the solver."""
    assume(has_items(points))
    assert starts(points).size is None


@lemma(using=[starts_never_end])
def each_start_has_a_position(
    points: Points, start: Annotated[list[X], lists(counts(0, 1).map(Rational), max_size=2)]
) -> None:
    """Any finitely many ideal points are one of the starts."""
    assume(has_items(points))
    assume(all(any(points(k) == entry for k in every(NATURALS)) for entry in start))
    with steps():
        places = [some(k for k in every(NATURALS) if points(k) == entry) for entry in start]
        use(each_sequence_is_listed, points, places)
        unfold(sequences_of, points)
    assert any(sequences_of(points)(k) == tuple(start) for k in every(NATURALS))


@lemma(of=_sends_into, using=[tolerance_is_positive, refining_ends])
def one_run_ends(
    attempt: Attempt,
    f: Annotated[TracedRealizer[X, Y], simple_maps().map(Map.realizer)],
    ball: Interval,
    goal: Annotated[Ball[Y], balls()],
    start: Annotated[Sequence[X], lists(CENTERS, max_size=2)],
    n: Small,
    fuel: Fuel,
) -> None:
    """The test of one run returns. As a contract, this keeps its quantifiers from the solver."""
    assume(n >= 0 and ball.space.name == f.source.name and goal.space.name == f.target.name)
    attempt(f, ball, goal, start, n, fuel)


@lemma(of=is_measured, using=[tolerance_is_positive, starts_never_end])
def being_measured_is_total(
    test: Callable[[Query[X, Y], int, int], bool], ask: AnyQuery, k: Small, n: Small
) -> None:
    """`is_measured` returns."""
    assume(ask.is_well_formed() and k >= 0)
    test(ask, k, n)


@lemma(of=is_shown, using=[tolerance_is_positive, starts_never_end])
def being_shown_is_total(
    test: Callable[[Query[X, Y], int, int, int], bool],
    ask: AnyQuery,
    k: Small,
    n: Small,
    share: Small,
) -> None:
    """`is_shown` returns."""
    assume(ask.is_well_formed() and k >= 0 and n >= 0)
    test(ask, k, n, share)


_TESTS = tolerance_is_positive, starts_never_end, being_measured_is_total, being_shown_is_total


@lemma(of=_sends_into, using=[*_TESTS, refining_ends])
def one_run_is_judged_rightly(attempt: Attempt, ask: AnyQuery, k: Small, n: Small) -> None:
    """One run lists a ball only if it shows it to map into the goal, and does if with slack."""
    assume(ask.is_well_formed() and k >= 0 and n >= 0)
    assume(is_measured(ask, k, n))
    f, a, fuel, name = ask.f, ask.a, ask.fuel, padded(ask.f, k, ask.a)
    with steps():
        unfold(is_measured, ask, k, n)
        for entries in (start_at(f, k), f.realizer().read(name, n, fuel)):
            for i, entry in enumerate(entries):
                use(
                    shown_inside_is_sound_and_complete,
                    f.source,
                    a,
                    ask.r,
                    entry,
                    tolerance(i),
                    fuel,
                )
        if isinstance(image := f.run(name, n, fuel), Done):
            v = image.value
            use(shown_inside_is_sound_and_complete, f.target, v, tolerance(n), ask.t, ask.q, fuel)
        for share in (0, 1):
            unfold(is_shown, ask, k, n, share)
    listed = attempt(f.realizer(), *ask.balls(), start_at(f, k), n, fuel)
    assert not listed or is_shown(ask, k, n, 0)
    assert listed or not is_shown(ask, k, n, 1)


Translation: TypeAlias = Callable[[Realizer[X, Y]], Preimages[X, Y]]
RUNS = (*_TESTS, pair_undoes_unpair, one_run_ends)
"""The contracts that a proof about a program's list needs."""


@proof(of=Realizer.preimages, using=RUNS)
def ball_is_listed_iff_a_run_shows_it(preimages: Translation, ask: AnyQuery) -> None:
    """A ball is listed only if a run whose code is below the fuel shows it to map into the goal,
    and is if one does so with slack. The list has the program's two spaces."""
    assume(ask.is_well_formed())
    runs, listing = list(map(unpair, range(ask.fuel))), preimages(ask.f.realizer())
    assume(all(is_measured(ask, k, n) for k, n in runs))
    ball, goal = ask.balls()
    with steps():
        for k, n in runs:
            use(one_run_is_judged_rightly, ask, k, n)
    if listing.lists(ball, goal, ask.fuel):
        assert any(is_shown(ask, k, n, 0) for k, n in runs)
    else:
        assert not any(is_shown(ask, k, n, 1) for k, n in runs)
    assert (listing.source.name, listing.target.name) == (ball.space.name, goal.space.name)


@ball_is_listed_iff_a_run_shows_it.control
def forgets_what_the_run_read(realizer: Realizer[X, Y]) -> Preimages[X, Y]:
    """Lists a ball whenever it would list a tiny one with the same centre."""

    def lists(ball: Ball[X], goal: Ball[Y], fuel: int) -> bool:
        return realizer.preimages().lists(replace(ball, radius=ball.radius / 1000), goal, fuel)

    return Preimages(realizer.source, realizer.target, lists)


@claim(of=Realizer.preimages)
def list_sees_how_far_a_run_reads(
    preimages: Callable[[Realizer[Rational, Rational]], Preimages[Rational, Rational]],
    last: Annotated[int, counts(0, sized(12, proof=6, large=400))],
) -> None:
    """Through a name's memo, the list of a program that reads one entry has a ball just if that
    entry names all of it."""
    lists = preimages(Realizer(REALS, REALS, lambda x, _, __: Done(0 * x(last)))).lists
    goal, far = Ball(REALS, Rational(0), Rational(1)), Rational(100)
    assert lists(Ball(REALS, far, tolerance(last)), goal, 1)
    assert not lists(Ball(REALS, far, 2 * tolerance(last)), goal, 1)


list_sees_how_far_a_run_reads.control(
    lambda f: replace(f, run=lambda x, n, fuel: f.run(Name.constant(x(0)), n, fuel)).preimages(),
    name="watches_only_the_first_entry",
    why="Hands the program a copy of the name, and so doesn't see how far it reads.",
)
