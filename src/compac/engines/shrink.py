"""Makes a failing case smaller.

Hypothesis can shrink only what it drew itself. This works on a recording, from any engine.
"""

from collections.abc import Iterator
from itertools import chain, takewhile

from compac.claims.checkable import Checkable, Control
from compac.claims.domains import Recording, Replay, recording_of

_Choices = tuple[int, ...]


def _weight(choices: _Choices) -> tuple[int, list[tuple[int, bool]]]:
    return len(choices), [(abs(choice), choice < 0) for choice in choices]


def _simpler_values(value: int) -> Iterator[int]:
    """One at a time, since a value has as many of them as it has bits."""
    sign, size = (1 if value > 0 else -1), abs(value)
    steps = (size - (size >> k) for k in range(1, size.bit_length()))
    yield from (n * sign for n in chain([0, 1, 2, 3, size >> 32, size >> 8], steps) if n < size)
    yield size


def shrink(claim: Checkable, control: Control | None, found: Recording, attempts: int) -> Recording:
    """A recording that ends the way `found` does, and is no more complicated."""

    def outcome(choices: _Choices) -> tuple[object, _Choices]:
        replay = Replay(Recording(found.scope, choices))
        case = claim.run(replay, control)
        ending = case.status, type(case.error), case.is_sampled, case.sure_misstep is None
        return ending, recording_of(replay).choices

    wanted, best = outcome(found.choices)
    tried = {best}

    def improves(candidate: _Choices) -> bool:
        nonlocal best
        if candidate in tried or len(tried) > attempts:
            return False
        tried.add(candidate)
        ended, used = outcome(candidate)
        if ended != wanted or _weight(used) >= _weight(best):
            return False
        best = used
        return True

    def simpler(value: int) -> Iterator[int]:
        return takewhile(lambda _: len(tried) <= attempts, _simpler_values(value))

    def lower(place: int) -> None:
        while place < len(best) and any(
            improves((*best[:place], value, *best[place + 1 :])) for value in simpler(best[place])
        ):
            pass

    if found.scope == "large":
        for place in range(4):  # its sizes come first, and there are few attempts to spend
            lower(place)
    before = None
    while best != before and len(tried) <= attempts:
        before = best
        for keep in range(0, len(best), len(best) // 16 + 1):
            if improves(best[:keep]):
                break
        place = 0
        while place < len(best):
            # Cutting a run of choices drops an item from a list, if the run is just that item.
            cuts = (best[:place] + best[place + width :] for width in range(12, 0, -1))
            if len(tried) > attempts or best[place] == 0 or not any(map(improves, cuts)):
                place += 1
        for place in range(len(best)):
            lower(place)
        for place in range(len(best)):
            # Two values that must stay equal can only shrink together.
            if len(tried) <= attempts and place < len(best) and best.count(twin := best[place]) > 1:
                for value in simpler(twin):
                    if improves(tuple(value if choice == twin else choice for choice in best)):
                        break
    return Recording(found.scope, best)
