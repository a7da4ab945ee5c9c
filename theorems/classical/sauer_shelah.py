"""The Sauer-Shelah lemma.

Statement: a class with the labels 0 and 1 and VC dimension $d$ gives any $m$ points at most
$Φ(m, d) = C(m, 0) + … + C(m, d)$ labellings, which is at most $(m + 1)^d$.

Why: split the class by its label at one point. A set that one half shatters counts once. A set
that both halves shatter counts twice, because it is also shattered with that point added. So a
class shatters as many sets as it gives labellings, and only $Φ(m, d)$ sets are small enough.

Not checked: that the bound is attained, and that it is below $(em/d)^d$, are only tested. The class
is a finite table, which any class is on finitely many points.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On Learnability with Computable
Learners", ALT 2020, cite it as Lemma 6.10 of Shalev-Shwartz and Ben-David. The count of shattered
sets is as in Keskin, "Sauer-Shelah Lemma", Archive of Formal Proofs.

Uses: families, shattering
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import comb
from typing import Annotated

from compac.claims import assume, claim, lemma, less_than, proof, steps, telling, use
from compac.kernel import FiniteClass, Rational, Real, Row, subsets
from compac.strategies import counts, finite_classes, integers, labellings, lists, sized
from compac.strategies.reference.estimates import count_small_sets
from compac.theorems.lemmas.binomials import (
    phi,
    phi_grows_with_points,
    phi_polynomial,
    sauer_bound_is_phi,
)
from compac.theorems.lemmas.families import (
    CUTS,
    Family,
    cuts_le_phi,
    distinct_sets_make_distinct_cuts,
)
from compac.theorems.lemmas.shattering import (
    DIMENSION,
    are_points,
    is_table,
    subsets_are_all,
)
from compac.theory import sauer_bound

Bound = Callable[[int, int], int]
"""From m and d to Φ(m, d)."""

Class = Annotated[FiniteClass, finite_classes(points=4)]
Points = Annotated[Sequence[int], lists(integers(0, 3), max_size=5)]
"""A proof covers every class, and every list of its points. Only its plain runs are this small."""

SAUER = *DIMENSION, *CUTS, sauer_bound_is_phi


@proof(of=sauer_bound, main=True, using=SAUER)
def traces_le_sauer_bound(bound: Bound, cls: Class, points: Points) -> None:
    """A class of VC dimension $d$ gives $m$ points at most $Φ(m, d) ≤ (m + 1)^d$ labellings. The
    points may come in any order, and may repeat."""
    assume(is_table(cls), "it has a row, its rows are equally long, and its labels are 0 and 1")
    assume(are_points(cls, points), "the points are the class's")
    m, d = len(points), cls.vc_dimension()
    with steps():
        use(traces_le_phi, cls, points)
        use(phi_polynomial, m, d)
    assert len(cls.traces(points)) <= bound(m, d) <= (m + 1) ** d


@proof(of=sauer_bound, main=True, using=SAUER)
def growth_le_sauer_bound(bound: Bound, cls: Class, m: int) -> None:
    """So its growth function is at most $Φ(m, d)$."""
    assume(is_table(cls), "it has a row, its rows are equally long, and its labels are 0 and 1")
    assume(m >= 0)
    with steps():
        size = min(m, cls.points)
        use(subsets_are_all, cls.points, tuple(range(size)))
        use(phi_grows_with_points, size, m, cls.vc_dimension())
        for points in subsets(cls.points, size):
            use(traces_le_phi, cls, points)
    assert cls.growth(m) <= bound(m, cls.vc_dimension())


@traces_le_sauer_bound.control
@growth_le_sauer_bound.control
def stops_before_the_dimension(m: int, d: int) -> int:
    """Sums over the sizes below d, as in the form of the lemma where no d-set is shattered."""
    return sum(comb(m, size) for size in range(d))


# The step from a table to a family of sets, for which `cuts_le_phi` has the induction.


@lemma(using=SAUER)
def traces_le_phi(cls: Class, points: Points) -> None:
    """Keep the first hypothesis that gives each labelling. No two of those cut the points alike."""
    assume(is_table(cls) and are_points(cls, points))
    rows = cls.rows

    def trace(k: int) -> Row:
        return tuple([rows[k][x] for x in points])

    def is_first(k: int) -> bool:
        return 0 <= k < len(rows) and not any(trace(j) == trace(k) for j in range(k))

    def has_1(k: int, x: int) -> bool:
        return 0 <= k < len(rows) and 0 <= x < cls.points and rows[k][x] != 0

    with steps():
        family = Family(len(rows), has_1, is_first)
        use(distinct_sets_make_distinct_cuts, family, list(points))
        use(cuts_le_phi, cls, family, lambda x: (x, 0), list(points))
        assert len(cls.traces(points)) == sum(map(is_first, range(len(rows))))
    assert len(cls.traces(points)) <= phi(len(points), cls.vc_dimension())


# How tight it is.


@claim(of=sauer_bound)
def hamming_ball_attains_bound(
    bound: Bound,
    centre: Annotated[Row, labellings(points=sized(7, proof=5))],
    d: Annotated[int, counts(0, 3)],
) -> None:
    """The labellings within $d$ changes of any one have dimension $d$ and growth $Φ(m, d)$."""
    n = len(centre)
    changes = [some for size in range(d + 1) for some in combinations(range(n), size)]
    cls = FiniteClass(tuple(tuple(y ^ (x in c) for x, y in enumerate(centre)) for c in changes))
    telling(d > 0)
    assert cls.vc_dimension() == d
    assert [cls.growth(m) for m in range(n + 1)] == [bound(m, d) for m in range(n + 1)]


@hamming_ball_attains_bound.control
def the_usual_estimate(m: int, d: int) -> int:
    """The estimate (m + 1) to the d, which is true and not attained."""
    return int((m + 1) ** d)


def power_estimate(m: int, d: int) -> Real:
    k = min(m, d)
    return (Real.of(1).exp() * Rational(m, k)) ** k


@claim(of=power_estimate)
def sauer_bound_lt_power(
    estimate: Callable[[int, int], Real],
    m: Annotated[int, counts(1, sized(9, proof=9, large=1_300))],
    d: Annotated[int, counts(1, sized(9, proof=9, large=320))],
) -> None:
    """$Φ(m, d)$ counts the sets of at most $d$ among $m$ points. With $k$ the lesser of $m$ and
    $d$, the estimate $(em/k)^k$ exceeds it, by a factor below $3^d$. A few random cases go as far
    as `large`."""
    count = count_small_sets(m, d)
    assert count == sauer_bound(m, d)
    assert less_than(count, estimate(m, d))  # which compares reals with certainty
    assert less_than(estimate(m, d), 3**d * count)


@sauer_bound_lt_power.control
def for_any_number_of_points(m: int, d: int) -> Real:
    """Uses (em/d) to the d for m < d too. At m = 1 and d = 2 that is 1.85, for 2 sets."""
    return (Real.of(1).exp() * Rational(m, d)) ** d
