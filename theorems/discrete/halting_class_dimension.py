"""The halting class has VC dimension 1.

Statement: for a set $K ⊆ ℕ$, let $h_i$ give the label 1 to $2i$, and to $2i+1$ if $i ∈ K$. The
class of all $h_i$ has VC dimension exactly 1, whatever $K$ is. For $K = 0′$ it is the halting
class. A labelling that two points never get can be computed without knowing $K$.

Why: call $2i$ and $2i+1$ a block. The supports are disjoint, so two points from different blocks
never get the labels 1, 1. Within a block, $2i+1$ never gets the label 1 without $2i$. And $h_0$ and
$h_1$ differ at 0.

Not checked: the growth function, beyond that of the first few hypotheses.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner (ALT 2020), the proof of Theorem 9.
The computable witness and the growth function are ours.

Uses: pairs, shattering
"""

from collections.abc import Callable
from typing import Annotated

from compac.claims import assume, claim, proof, steps, use
from compac.kernel import DecidableSet
from compac.strategies import booleans, integers, lists, sized
from compac.theorems.lemmas.generalisation import CountableClass
from compac.theorems.lemmas.pairs import missing_pairs_bound_the_dimension
from compac.theorems.lemmas.shattering import DIMENSION, missed, shattered_le_dimension
from compac.theory import relative_halting_class

# A proof covers all values of a type: this range is only that of its plain runs. There a
# `DecidableSet` is any set at all, since nothing asks that its function be computable.
Points = Annotated[list[int], lists(integers(0, 5), max_size=4)]


def halting_class(halting: DecidableSet) -> CountableClass[int]:
    """All the h_i, where K is `halting`."""
    return CountableClass(
        lambda i: relative_halting_class(halting).hypothesis(abs(i)), is_infinite=True
    )


@proof(of=halting_class, main=True, using=DIMENSION)
def vc_dimension_is_one(
    build: Callable[[DecidableSet], CountableClass[int]], halting: DecidableSet, points: Points
) -> None:
    """For any set $K$, the class shatters no two of any points, and its first two members shatter
    the point 0."""
    cls = build(halting)
    with steps():
        use(missing_pairs_bound_the_dimension, cls, points, missing_labels)
        missed(cls.table(1, [0]), (0,))
        use(shattered_le_dimension, cls.table(1, [0]), (0,))
    assert cls.has_dimension_at_most(1, points) and cls.is_binary(points)
    assert cls.table(1, [0]).vc_dimension() == 1


@vc_dimension_is_one.control
def lets_the_blocks_overlap(halting: DecidableSet) -> CountableClass[int]:
    """Gives program i the points i and i + 1, in place of 2i and 2i + 1."""
    return CountableClass(
        lambda i: lambda x: int(x == i or (x == i + 1 and i in halting)), is_infinite=True
    )


vc_dimension_is_one.pin(halting=DecidableSet(lambda i: True), points=[0, 1, 2, 3])


def missing_labels(x: int, y: int) -> tuple[bool, bool]:
    """Labels that no h_i gives to the points x and y."""
    return (x > y, x <= y) if x // 2 == y // 2 else (True, True)


@proof(of=missing_labels, main=True)
def missing_labels_need_no_oracle(
    witness: Callable[[int, int], tuple[bool, bool]], halting: DecidableSet, i: int, x: int, y: int
) -> None:
    """No $h_i$ gives two points the labels that the witness names without asking about $K$."""
    assume(i >= 0)
    h = halting_class(halting).member(i)
    assert h(x) == (1 if x == 2 * i or (x == 2 * i + 1 and i in halting) else 0)
    assert (h(x), h(y)) != witness(x, y)


@missing_labels_need_no_oracle.control
def takes_supports_for_single_points(x: int, y: int) -> tuple[bool, bool]:
    """Says that no two points both get the label 1, which fails on a program that halts."""
    return True, x != y


# Neighbours in one block, and in two.
missing_labels_need_no_oracle.pin(halting=DecidableSet(lambda i: True), i=1, x=2, y=3)
missing_labels_need_no_oracle.pin(halting=DecidableSet(lambda i: True), i=1, x=1, y=2)


@claim(of=halting_class, no_crosshair="it hashes labellings")
def growth_is_linear(
    build: Callable[[DecidableSet], CountableClass[int]],
    halts: Annotated[list[bool], lists(booleans(), min_size=2, max_size=sized(4, proof=5))],
) -> None:
    """The first $N$ hypotheses label $m$ points in at most $min(m+1, N)$ ways, and attain that.

    `halts[i]` says whether i is in K.
    """
    points = range(2 * len(halts))
    hypotheses = build(DecidableSet(lambda i: halts[i])).table(len(halts) - 1, points)
    for m in range(len(points) + 1):
        assert hypotheses.growth(m) == min(m + 1, len(halts))


growth_is_linear.control(lets_the_blocks_overlap)
