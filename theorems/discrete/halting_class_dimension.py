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
"""

from collections.abc import Callable
from itertools import combinations
from typing import Annotated

from compac.claims import assume, claim, proof, telling
from compac.kernel import DecidableSet, FiniteClass
from compac.strategies import booleans, lists, sized
from compac.theory import relative_halting_class


def missing_labels(x: int, y: int) -> tuple[int, int]:
    """Labels that no h_i gives to the points x < y."""
    return (0, 1) if x // 2 == y // 2 else (1, 1)


@proof(of=missing_labels, main=True)
def vc_dimension_is_one(
    witness: Callable[[int, int], tuple[int, int]], halting: DecidableSet, i: int, x: int, y: int
) -> None:
    """For any set $K$, the point 0 gets both labels. No $h_i$ gives two points $x < y$ the labels
    that the witness names without asking about $K$. Here $K$ is `halting`, and `h(i)` is $h_i$."""
    assume(i >= 0 and 0 <= x < y)
    h = relative_halting_class(halting).hypothesis
    assert h(i)(x) == (1 if x == 2 * i or (x == 2 * i + 1 and i in halting) else 0)
    assert (h(0)(0), h(1)(0)) == (1, 0)
    assert witness(x, y) in ((0, 0), (0, 1), (1, 0), (1, 1))
    assert (h(i)(x), h(i)(y)) != witness(x, y)


@vc_dimension_is_one.control
def takes_supports_for_single_points(x: int, y: int) -> tuple[int, int]:
    """Says that no two points both get the label 1, which fails on a program that halts."""
    return 1, 1


# Neighbours in one block, and in two.
vc_dimension_is_one.pin(halting=DecidableSet(lambda i: True), i=1, x=2, y=3)
vc_dimension_is_one.pin(halting=DecidableSet(lambda i: True), i=1, x=1, y=2)

# The first few hypotheses, by brute force. `halts[i]` says whether i is in K.


def first_hypotheses(halts: list[bool]) -> FiniteClass:
    """One hypothesis for each entry of the list, on the points of their blocks."""
    h = relative_halting_class(DecidableSet(lambda i: halts[i])).hypothesis
    return FiniteClass.of(map(h, range(len(halts))), range(2 * len(halts)))


@claim(of=FiniteClass.vc_dimension, no_crosshair="it hashes labellings")
def first_hypotheses_have_dimension_one(
    dimension: Callable[[FiniteClass], int],
    halts: Annotated[list[bool], lists(booleans(), min_size=2, max_size=sized(12, proof=8))],
) -> None:
    """The first two or more $h_i$ have VC dimension 1, and shatter the point 0. Alone, $h_0$ has
    dimension 0. Adding every singleton raises the dimension to 2 just if some program halts."""
    hypotheses, points = first_hypotheses(halts), range(2 * len(halts))
    singletons = tuple(tuple(int(x == only) for x in points) for only in points)
    telling(any(halts))
    assert dimension(hypotheses) == 1
    assert hypotheses.largest_shattered() == (0,)
    assert dimension(first_hypotheses(halts[:1])) == 0
    assert dimension(FiniteClass(hypotheses.rows + singletons)) == (2 if any(halts) else 1)


@first_hypotheses_have_dimension_one.control
def largest_support(hypotheses: FiniteClass) -> int:
    """Takes a hypothesis with two 1s to mean dimension 2."""
    return max(map(sum, hypotheses.rows))


@claim(of=first_hypotheses, no_crosshair="it hashes labellings")
def growth_is_linear(
    build: Callable[[list[bool]], FiniteClass],
    halts: Annotated[list[bool], lists(booleans(), min_size=2, max_size=sized(4, proof=5))],
) -> None:
    """The first $N$ hypotheses label $m$ points in at most $min(m+1, N)$ ways, and attain that.
    They give no pair the witness's labels, and $h_i(2i+1)$ says whether program $i$ halts."""
    hypotheses, points = build(halts), range(2 * len(halts))
    for m in range(len(points) + 1):
        assert hypotheses.growth(m) == min(m + 1, len(halts))
    for x, y in combinations(points, 2):
        assert missing_labels(x, y) not in hypotheses.traces((x, y))
    assert [row[2 * i + 1] == 1 for i, row in enumerate(hypotheses.rows)] == halts


@growth_is_linear.control
def lets_the_blocks_overlap(halts: list[bool]) -> FiniteClass:
    """Gives program i the points i and i + 1, in place of 2i and 2i + 1."""
    points = range(2 * len(halts))
    supports = [(i, i + 1) if halts[i] else (i,) for i in range(len(halts))]
    return FiniteClass(tuple(tuple(int(x in support) for x in points) for support in supports))
