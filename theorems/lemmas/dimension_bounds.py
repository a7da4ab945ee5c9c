r"""Upper bounds on VC dimension, in the form that `assume_dimension` asks for.

Statement: a class that compares one feature of a point with a cutoff has the labels 0 and 1, and VC
dimension at most 1.

Why: of two points, no cutoff gives 1 to the lower and 0 to the higher.

Not checked: that the bounds are attained.

Source: standard.

Uses: generalisation, shattering, tables
"""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

from compac.claims import assume, lemma, steps, use
from compac.kernel import FiniteClass, Rational
from compac.theorems.lemmas.binomials import Count
from compac.theorems.lemmas.errors import Point
from compac.theorems.lemmas.generalisation import Class, CountableClass
from compac.theorems.lemmas.shattering import DIMENSION, Bits, shattered_gives_each
from compac.theorems.lemmas.tables import sides_bound_dimension

X = TypeVar("X")

Feature: TypeAlias = Callable[[Point], Rational]


def table_up_to(cls: CountableClass[X], last: int, points: list[X]) -> FiniteClass:
    """`cls.table(last, points)`, for a loop that is to prove `has_dimension_at_most`.

    z3 can use what such a loop asserts only if it is word for word the goal. With this assertion
    first, the table's own check that it has a row adds no condition to it.
    """
    assert len([cls.member(k) for k in range(last + 1)]) > 0
    return cls.table(last, points)


def shattered_by(cls: CountableClass[X], last: int, points: list[X]) -> list[X]:
    """The most of these points that the members up to that position shatter."""
    return [points[k] for k in cls.table(last, points).largest_shattered()]


@lemma(using=DIMENSION)
def some_member_gives_each(cls: Class, last: Count, points: list[Point], label: Bits) -> None:
    """The shattered points get any labels, by place, from one of those members."""
    assume(cls.is_binary(points) and cls.has(last))
    chosen = shattered_by(cls, last, points)
    with steps():
        table = cls.table(last, points)
        use(shattered_gives_each, table, table.largest_shattered(), label)
    assert any(
        all(cls.member(k)(chosen[i]) == label(i) for i in range(len(chosen)))
        for k in range(last + 1)
    )


@lemma(using=DIMENSION)
def cutoffs_shatter_at_most_1(
    cls: Class, points: list[Point], feature: Feature, cutoff: Callable[[int], Rational]
) -> None:
    """If member k gives x the label 1 just when `feature(x) > cutoff(k)`, the dimension is 0 or 1.

    A point may be of any type, such as a real or a `NamedPoint`.
    """
    assume(cls.has(0), "the class has a member")
    assume(
        all(cls.member(k)(x) == (feature(x) > cutoff(k)) for k in cls.positions() for x in points),
        "each member is a threshold",
    )
    assert cls.is_binary(points)
    with steps():
        for last in cls.positions():
            table, cutoffs = table_up_to(cls, last, points), [(cutoff(k),) for k in range(last + 1)]
            use(sides_bound_dimension, table, 1, [(feature(x),) for x in points], cutoffs)
            assert table.vc_dimension() <= 1
    assert cls.has_dimension_at_most(1, points)
