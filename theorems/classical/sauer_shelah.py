"""The Sauer-Shelah lemma.

Statement: a class $H$ with two labels on $n$ points shatters at least $|H|$ sets. So if its VC
dimension is $d$, it gives any $m$ points at most $Φ(m, d) = C(m, 0) + … + C(m, d)$ labellings. The
sets of at most $d$ points attain that bound for every $m ≤ n$. For $m ≥ d ≥ 1$ it is below
$(em/d)^d$.

Why: split the class by its label at one point. A set that one half shatters counts once. A set
that both halves shatter counts twice, because it is also shattered with that point added.

Not checked: the induction, and so classes on more than a few points. That the bound is attained for
$d > 3$.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On Learnability with Computable
Learners", ALT 2020, cite it as Lemma 6.10 of Shalev-Shwartz and Ben-David. The count of shattered
sets is as in Keskin, "Sauer-Shelah Lemma", Archive of Formal Proofs.

Uses: finite_class_laws
"""

from collections.abc import Callable
from math import comb
from typing import Annotated

from compac.claims import any_of, claim, less_than, telling
from compac.kernel import FiniteClass, Hypothesis, Rational, Real, Row, thresholds
from compac.strategies import Draw, counts, domain, finite_classes, labellings, sized
from compac.strategies.reference.estimates import count_small_sets
from compac.strategies.reference.labellings import subsets
from compac.theory import sauer_bound

Bound = Callable[[int, int], int]
"""From m and d to Φ(m, d)."""


@claim(of=sauer_bound, main=True)
def growth_le_sauer_bound(
    bound: Bound, cls: Annotated[FiniteClass, finite_classes(points=sized(5, proof=3))]
) -> None:
    """A class of VC dimension $d$ shatters as many sets as it has members, or more. It gives $m$
    points at most $Φ(m, d)$ labellings, and exactly $2^m$ if $m ≤ d$. A class is one or more rows
    of 0s and 1s on exactly `points` points, and a search may repeat a row."""
    n, d = cls.points, cls.vc_dimension()
    telling(0 < d < n)
    assert len(set(cls.rows)) <= sum(map(cls.shatters, subsets(n))) <= bound(n, d)
    assert all(cls.growth(m) == bound(m, d) == 2**m for m in range(d + 1))
    assert all(cls.growth(m) <= bound(m, d) for m in range(d + 1, n + 1))


@growth_le_sauer_bound.control
def stops_before_the_dimension(m: int, d: int) -> int:
    """Sums over the sizes below d, as in the form of the lemma where no d-set is shattered."""
    return sum(comb(m, size) for size in range(d))


@claim(of=sauer_bound, main=True)
def hamming_ball_attains_bound(
    bound: Bound,
    centre: Annotated[Row, labellings(points=sized(7, proof=5))],
    d: Annotated[int, counts(0, 3)],
) -> None:
    """The labellings within $d$ changes of any one have dimension $d$ and growth $Φ(m, d)$."""
    n = len(centre)
    changes = [some for some in subsets(n) if len(some) <= d]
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


@claim(of=power_estimate, main=True)
def sauer_bound_lt_power(
    estimate: Callable[[int, int], Real],
    m: Annotated[int, counts(1, sized(9, proof=9, large=1_300))],
    d: Annotated[int, counts(1, sized(9, proof=9, large=320))],
) -> None:
    """$Φ(m, d)$ counts the sets of at most $d$ among $m$ points. With $k$ the lesser of $m$ and
    $d$, the estimate $(em/k)^k$ exceeds it, by a factor below $3^d$. A few random cases go as far
    as `large`, and there the count is a sum of binomials."""
    count = sum(len(some) <= d for some in subsets(m)) if m < 10 else count_small_sets(m, d)
    assert count == sauer_bound(m, d)
    assert less_than(count, estimate(m, d))  # which compares reals with certainty
    assert less_than(estimate(m, d), 3**d * count)


@sauer_bound_lt_power.control
def for_any_number_of_points(m: int, d: int) -> Real:
    """Uses (em/d) to the d for m < d too. At m = 1 and d = 2 that is 1.85, for 2 sets."""
    return (Real.of(1).exp() * Rational(m, d)) ** d


# An example on the line.


@domain("any {count} multiples of 1/{grain}")
def points_on_the_line(draw: Draw, count: int, grain: int) -> list[Rational]:
    """A search stays near the cutoffs."""
    ends = (-1, (count + 1) * grain) if draw.searching else (None, None)
    return [Rational(draw.integer(*ends), grain) for _ in range(count)]


def threshold(cutoff: int) -> Hypothesis[Rational, int]:
    rule = thresholds().rule
    return lambda x: rule(Rational(cutoff), x)[0]


@claim(of=FiniteClass.growth)
def threshold_growth_counts_gaps(
    growth: Callable[[FiniteClass, int], int],
    points: Annotated[list[Rational], points_on_the_line(3, sized(2, proof=1000))],
) -> None:
    """The cutoffs $0, …, m$ give $m$ points one labelling, and one more for each gap with a point.

    That is $Φ(m, 1)$ when no two of the points share a gap and none lies outside.
    """
    m = len(points)
    cls = FiniteClass.of(map(threshold, range(m + 1)), points)
    gaps = sum(1 for c in range(m) if any_of((x > c) & (x <= c + 1) for x in points))
    telling(gaps > 0)
    assert cls.vc_dimension() == min(gaps, 1)
    assert growth(cls, m) == 1 + gaps <= sauer_bound(m, 1)


@threshold_growth_counts_gaps.control
def counts_hypotheses(cls: FiniteClass, size: int) -> int:
    """Counts two hypotheses twice though they agree on the points."""
    return min(len(cls.rows), 1 << size)
