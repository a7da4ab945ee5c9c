"""Ideal points that come before a given one, and that would fit if any earlier one did."""

from collections.abc import Iterator, Sequence
from itertools import count

from compac.kernel import RATIONALS, Rational, Vector
from compac.strategies.surds import Surd


def parents(q: Rational) -> list[Rational]:
    """The nearest rational on each side among those that are listed before q.

    They are its neighbours in a Farey sequence, so a modular inverse gives them.
    """
    top, bottom = q.numerator, q.denominator
    if bottom == 1:
        return [q - 1 if top > 0 else q + 1] if top else []
    below = pow(top, -1, bottom)
    lower = Rational((top * below - 1) // bottom, below)
    return [lower, Rational(top - lower.numerator, bottom - below)]


def simpler_indices(index: Rational | Vector, fixed: int = 0) -> Iterator[Rational | Vector]:
    """The indices that have one number, past the first `fixed`, moved to a parent."""
    if isinstance(index, Rational):
        yield from parents(index)
        return
    for k in range(fixed, len(index)):
        yield from ((*index[:k], parent, *index[k + 1 :]) for parent in parents(index[k]))


def tightest_earlier_boxes(box: Vector, ones: Sequence[Sequence[Surd]]) -> Iterator[Vector]:
    """Boxes before this one, such that any earlier box that holds the ones holds one of them.

    An earlier box has no end as late as this one's latest, or first differs by an earlier end.
    """
    positions = [next(k for k in count() if RATIONALS(k) == end) for end in box]
    edges = [extreme(x[k] for x in ones) for k in range(len(box) // 2) for extreme in (min, max)]

    def tightest(side: int, before: int) -> Rational | None:
        best = None
        for q in RATIONALS.first(before):
            if side % 2 and (best is None or q < best) and edges[side] < q:
                best = q
            if not side % 2 and (best is None or q > best) and edges[side] > q:
                best = q
        return best

    sides, latest = range(len(box)), max(positions)
    tight = [tightest(side, latest + 1) for side in sides]
    rivals = [[*box[:k], tightest(k, positions[k]), *tight[k + 1 :]] for k in sides]
    for rival in [*rivals, [tightest(side, latest) for side in sides]]:
        if len(ends := tuple(end for end in rival if end is not None)) == len(box):
            yield ends
