"""What a computation reads of a name.

Statement: a test of a named point with fuel $f$ reads only the first $f$ entries of the name. Any
one of them may settle it, and a test that is pending has read them all. A run can be replayed from
the entries up to its use.

Why: more fuel must keep an answer, so whatever less fuel would have read is still read.

Not checked: a name's memo, which the proofs take on trust. Two searched claims run it.

Source: ours.

Uses: fuel_laws
"""

from collections.abc import Callable, Iterator
from typing import Annotated

from compac.claims import Opaque, assume, claim, proof
from compac.kernel import REALS, Ball, Done, Name, Outcome, Pending, Rational, thresholds, tolerance
from compac.kernel.analysis.names import reading_order
from compac.strategies import Draw, counts, large_cases, lists, sized

Test = Callable[[Name[Rational], int], Outcome[int]]


@proof(of=reading_order)
def reading_order_has_each_precision(order: Callable[[int], Iterator[int]], fuel: int) -> None:
    """The precisions that are read are just those below the fuel."""
    assume(fuel >= 0)
    read = list(order(fuel))
    assert all(0 <= n < fuel for n in read)
    assert all(n in read for n in range(fuel))


@reading_order_has_each_precision.invariant(decreases=lambda fuel, precision: fuel - precision)
def doubled_so_far(fuel: int, doubling: list[int], precision: int, yielded: list[int]) -> bool:
    return precision > 0 and yielded == doubling and all(0 <= n < fuel for n in doubling)


@reading_order_has_each_precision.control
def leaves_out_entry_0(fuel: int) -> Iterator[int]:
    """Counts from 1."""
    return iter(range(1, fuel))


@proof(of=reading_order)
def reading_order_starts_by_doubling(
    order: Callable[[int], Iterator[int]], fuel: Annotated[int, counts(0, 40)], count: int
) -> None:
    """If just `count` of 8, 16, 32, ... are below the fuel, then those come first."""
    assume(fuel >= 0 and count >= 0)
    assume(all(8 * 2**j < fuel for j in range(count)) and 8 * 2**count >= fuel)
    read = list(order(fuel))
    assert len(read) >= count and all(read[j] == 8 * 2**j for j in range(count))


@reading_order_starts_by_doubling.invariant(decreases=lambda fuel, precision: fuel - precision)
def powers_so_far(
    fuel: int, doubling: list[int], precision: int, yielded: list[int], done: int
) -> bool:
    return (
        0 < precision == 8 * 2**done
        and yielded == doubling == [8 * 2**j for j in range(done)]
        and all(8 * 2**j < fuel for j in range(done))
    )


reading_order_starts_by_doubling.control(
    lambda fuel: iter(range(fuel)), name="counts_up", why="Reads every coarse entry first."
)


class X(Opaque):
    """The ideal points of any space."""


@proof(of=Name.after)
def after_replays_and_then_goes_on(
    after: Callable[[Name[X], list[X]], Name[X]], name: Name[X], start: list[X], n: int
) -> None:
    """The entries are those of the start, and past its end the name's own, in their own places."""
    assume(n >= 0)
    assert after(name, start)(n) == [*start, *map(name, range(len(start), n + 1))][n]


@after_replays_and_then_goes_on.control
def shifts_the_name_along(name: Name[X], start: list[X]) -> Name[X]:
    """Puts entry 0 of the name after the start, where it is too coarse."""
    return Name(lambda n: start[n] if n < len(start) else name(n - len(start)))


@proof(of=Name.transcript)
def transcript_is_of_one_run(
    transcript: Callable[[Name[X]], list[X]], name: Name[X], point: X, earlier: int, i: int, j: int
) -> None:
    """A recorded name has the same entries, and its transcript goes up to the greatest precision
    that is read of it, whatever was read before. That of an unread constant is its point."""
    assume(min(earlier, i, j) >= 0)
    name(earlier)
    watched = name.recorded()
    assert (watched(i), watched(j)) == (name(i), name(j))
    assert transcript(watched) == [name(n) for n in range(max(i, j) + 1)]
    assert transcript(Name.constant(point)) == [point] and Name.constant(point)(i) == point


@transcript_is_of_one_run.control
def leaves_out_the_last_entry(name: Name[X]) -> list[X]:
    """Takes the use for the number of entries read."""
    return [name(n) for n in range(name.use)]


def is_positive(point: Name[Rational], fuel: int) -> Outcome[int]:
    """The label that the threshold at 0 gives."""
    return thresholds().evaluate(Rational(0), point, fuel)


@claim(of=is_positive)
def pending_test_reads_each_entry_once(
    test: Test, fuel: Annotated[int, counts(0, sized(140, proof=40, large=3_000))]
) -> None:
    """A test that stays pending reads each entry below its fuel once: first those at 8, 16, 32,
    ..., and then the others from the finest down."""
    read: list[int] = []

    def zero(n: int) -> Rational:
        read.append(n)
        return Rational(0)

    first = [2**k for k in range(3, fuel.bit_length()) if 2**k < fuel]
    assert test(Name(zero), fuel) == Pending()
    assert read == first + sorted(set(range(fuel)) - set(first), reverse=True)


pending_test_reads_each_entry_once.control(
    lambda point, fuel: is_positive(point, fuel + 1),
    name="reads_entry_f",
    why="Takes the fuel for a precision, and not for a number of entries.",
)


@claim(of=is_positive)
def coarsest_entry_may_settle_a_test(
    test: Test, n: Annotated[int, counts(0, sized(12, proof=6, large=1_300))]
) -> None:
    """A point that only entry 0 of its name shows to be positive gets its label, from an exact
    cutoff or a named one, and is found inside a ball, however many entries are read before."""
    name = Name.constant(tolerance(n + 2)).after([Rational(1)])
    assert test(name, n + 1) == Done(1)
    assert thresholds().as_map().run(Name(lambda k: (-name(k), name(k))), 0, n + 1) == Done(1)
    assert Ball(REALS, Rational(1), Rational(1)).contains(name, n + 1) == Done(True)


coarsest_entry_may_settle_a_test.control(
    lambda point, fuel: is_positive(Name.constant(point(fuel - 1)), fuel),
    name="reads_only_the_finest",
    why="Takes the entries of a name to be nested, so that the last says most.",
)


def finest_first(draw: Draw) -> list[int]:
    """Thousands of precisions, so that the read which sets the use is the oldest."""
    return list(reversed(range(draw.towards(0, 3_000))))


READS = lists(counts(0, sized(9, proof=3, large=3_000)), max_size=3)


@claim(of=Name.after)
def transcript_replays_what_was_read(
    after: Callable[[Name[int], list[int]], Name[int]],
    reads: Annotated[list[int], large_cases(READS, lambda draw: draw(READS), finest_first)],
) -> None:
    """The use of a name is the greatest precision read. A replay of its transcript agrees with it
    up to there, and not beyond."""
    original = Name(lambda n: n + 100)
    original(50)
    watched, use = original.recorded(), max([0, *reads])
    assert [watched(n) for n in reads] == [n + 100 for n in reads]
    assert watched.use == use
    replayed = after(Name.constant(-1), watched.transcript())
    assert [replayed(n) for n in range(use + 2)] == [*range(100, 101 + use), -1]


transcript_replays_what_was_read.control(
    lambda name, transcript: name.after(transcript[:-1]),
    name="stops_before_the_use",
    why="Takes the use for the number of entries read.",
)
