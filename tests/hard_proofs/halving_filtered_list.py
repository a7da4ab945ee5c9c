"""Halving makes at most log2|H| mistakes."""

from collections.abc import Callable

from compac.claims import assume, by_induction, proof, use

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


@proof
def filter_counts(alive: list[H], x: int, y: bool) -> None:
    assert by_induction(
        lambda k: (
            len([h for h in alive[:k] if h(x) == y])
            == (sum(h(x) for h in alive[:k]) if y else k - sum(h(x) for h in alive[:k]))
        ),
        len(alive),
    )
    assert len([h for h in alive if h(x) == y]) == (
        sum(h(x) for h in alive) if y else len(alive) - sum(h(x) for h in alive)
    )


@proof(of=halving)
def mistake_bound(
    run: Callable[[list[H], Stream], int], hs: list[H], stream: Stream, t: int
) -> None:
    assume(0 <= t < len(hs))
    assume(all(hs[t](x) == y for x, y in stream), "realizable")
    assert 2 ** run(hs, stream) <= len(hs)


@mistake_bound.invariant()
def shrinks(hs: list[H], stream: Stream, alive: list[H], mistakes: int, done: int) -> bool:
    if done < len(stream):
        use(filter_counts, alive, stream[done][0], stream[done][1])
    return (
        mistakes >= 0
        and len(alive) * 2**mistakes <= len(hs)
        and any(all(h(x) == y for x, y in stream) for h in alive)
    )


mistake_bound.without("realizable", "Noise.")
