"""Halving makes at most log2|H| mistakes."""

from collections.abc import Callable

from compac.claims import assume, proof

H = Callable[[int], bool]
Stream = list[tuple[int, bool]]


def halving(hs: list[H], stream: Stream) -> int:
    alive = hs
    mistakes = 0
    for x, y in stream:
        guess = 2 * sum(h(x) for h in alive) >= len(alive)
        if guess != y:
            mistakes += 1
        alive = [h for h in alive if h(x) == y]
    return mistakes


@proof(of=halving)
def mistake_bound(
    run: Callable[[list[H], Stream], int], hs: list[H], stream: Stream, t: int
) -> None:
    assume(0 <= t < len(hs))
    assume(all(hs[t](x) == y for x, y in stream), "realizable")
    assert 2 ** run(hs, stream) <= len(hs)


@mistake_bound.invariant()
def natural(mistakes: int) -> bool:
    return mistakes >= 0


@mistake_bound.invariant()
def shrinks(hs: list[H], alive: list[H], mistakes: int) -> bool:
    return len(alive) * 2**mistakes <= len(hs)


@mistake_bound.invariant()
def survives(stream: Stream, alive: list[H]) -> bool:
    return any(all(h(x) == y for x, y in stream) for h in alive)


mistake_bound.without("realizable", "Noise.")
