"""Classes of VC dimension at most 1.

Statement: if any two points have a pair of labels that no member gives them, then the class has VC
dimension at most 1.

Why: the first two points of a longer shattered list would get each pair of labels.

Not checked: the converse.

Source: the definition.

Uses: dimension_bounds
"""

from collections.abc import Callable

from compac.claims import assume, lemma, steps, use
from compac.theorems.lemmas.dimension_bounds import shattered_by, some_member_gives_each
from compac.theorems.lemmas.errors import Point
from compac.theorems.lemmas.generalisation import Class
from compac.theorems.lemmas.shattering import DIMENSION, Bits

Missing = Callable[[Point, Point], tuple[bool, bool]]


def _by_place(labels: tuple[bool, bool]) -> Bits:
    return lambda i: labels[0] if i == 0 else labels[1]


@lemma(using=DIMENSION)
def missing_pairs_bound_the_dimension(cls: Class, points: list[Point], missing: Missing) -> None:
    """If no member labels $x$ and $y$ by `missing(x, y)`, then no two points are shattered."""
    assume(cls.is_binary(points))
    members = map(cls.member, cls.positions())
    assume(all((h(x), h(y)) != missing(x, y) for h in members for x in points for y in points))
    with steps():
        for last in cls.positions():
            chosen = shattered_by(cls, last, points)
            if len(chosen) > 1:
                labels = _by_place(missing(chosen[0], chosen[1]))
                use(some_member_gives_each, cls, last, points, labels)
            assert len(chosen) <= 1
            assert cls.table(last, points).vc_dimension() <= 1
    assert cls.has_dimension_at_most(1, points)
