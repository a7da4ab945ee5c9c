"""The Sauer-Shelah lemma.

Statement: a class $H$ with two labels on $n$ points shatters at least $|H|$ sets. So if its VC
dimension is $d$, it gives any $m$ points at most $Φ(m, d) = C(m, 0) + … + C(m, d)$ labellings. The
sets of at most $d$ points attain that bound for every $m ≤ n$. For $m ≥ d ≥ 1$ it is below
$(em/d)^d$.

Why: split the class by its label at one point. A set that one half shatters counts once. A set
that both halves shatter counts twice, because it is also shattered with that point added.

Checked: both inequalities and the case of equality; thresholds, on symbolic points; the value of
$Φ$, up to $2^{200}$ points or dimension 320; the estimate, by certified comparison of reals.

Not checked: classes on more than five points, or seven for the case of equality.

Source: a published theorem, which Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On
Learnability with Computable Learners", ALT 2020 (PMLR 117), cite as Lemma 6.10 of Shalev-Shwartz
and Ben-David. The count of shattered sets is as in Keskin, "Sauer-Shelah Lemma", Archive of
Formal Proofs.

Uses: finite_classes

Claims by sentence:
  "shatters at least": growth_is_at_most_the_bound
  "if its VC dimension is": growth_is_at_most_the_bound,
    thresholds_attain_the_bound_on_separated_points
  "attain that bound": small_sets_attain_the_bound
  "it is below": a_power_estimates_the_bound
"""

from collections.abc import Callable
from math import comb
from typing import TypeAlias

from compac.claims import any_of, claim, less_than, telling
from compac.kernel import FiniteClass, Hypothesis, Rational, Real, thresholds
from compac.strategies.named.bounds import DimensionOfAnySize, ManyPoints
from compac.strategies.named.classes import SmallClass
from compac.strategies.named.classical import Labelling, PointsOnTheLine
from compac.strategies.named.numbers import UpToThree
from compac.strategies.reference.estimates import small_sets
from compac.strategies.reference.labellings import subsets
from compac.theory.dimensions import sauer_bound

Bound: TypeAlias = Callable[[int, int], int]


@claim(of=sauer_bound)
def growth_is_at_most_the_bound(bound: Bound, cls: SmallClass) -> None:
    """A class of VC dimension $d$ shatters as many sets as it has members, or more. It gives $m$
    points at most $Φ(m, d)$ labellings, and exactly $2^m$ if $m ≤ d$."""
    n, d = cls.points, cls.vc_dimension()
    telling(0 < d < n)
    assert len(set(cls.rows)) <= sum(map(cls.shatters, subsets(n))) <= bound(n, d)
    for m in range(n + 1):
        assert cls.growth(m) == bound(m, d) == 2**m if m <= d else cls.growth(m) <= bound(m, d)


@growth_is_at_most_the_bound.control
def stops_before_the_dimension(points: int, dimension: int) -> int:
    """Sums over the sizes below d, as in the form of the lemma where no d-set is shattered."""
    return sum(comb(points, size) for size in range(dimension))


@growth_is_at_most_the_bound.control
def a_plain_power(points: int, dimension: int) -> int:
    """Takes the order of growth, n to the d, for the bound."""
    return int(points**dimension)


@claim(of=sauer_bound)
def small_sets_attain_the_bound(bound: Bound, centre: Labelling, d: UpToThree) -> None:
    """The labellings within $d$ changes of any one have dimension $d$ and growth $Φ(m, d)$."""
    n = len(centre)
    changes = [some for some in subsets(n) if len(some) <= d]
    cls = FiniteClass(tuple(tuple(y ^ (x in c) for x, y in enumerate(centre)) for c in changes))
    telling(d > 0)
    assert cls.vc_dimension() == d
    assert [cls.growth(m) for m in range(n + 1)] == [bound(m, d) for m in range(n + 1)]


@small_sets_attain_the_bound.control
def the_usual_estimate(points: int, dimension: int) -> int:
    """The estimate (n + 1) to the d, which is true and not attained."""
    return int((points + 1) ** dimension)


def growth_estimate(points: int, dimension: int) -> Real:
    """A bound on the dimension that exceeds the number of points says no more than that number."""
    d = min(points, dimension)
    return (Real.of(1).exp() * Rational(points, d)) ** d


@claim(of=growth_estimate)
def a_power_estimates_the_bound(
    estimate: Callable[[int, int], Real], n: ManyPoints, d: DimensionOfAnySize
) -> None:
    """$Φ(n, d)$ counts the sets of at most $d$ among $n$ points. With $k$ the lesser of $n$ and
    $d$, the estimate $(en/k)^k$ exceeds it, by a factor below $3^d$."""
    count = sum(len(some) <= d for some in subsets(n)) if n < 10 else small_sets(n, d)
    assert count == sauer_bound(n, d)
    assert less_than(count, estimate(n, d))
    assert less_than(estimate(n, d), 3**d * count)


@a_power_estimates_the_bound.control
def for_any_number_of_points(points: int, dimension: int) -> Real:
    """Uses (en/d) to the d for n < d too. At n = 1 and d = 2 that is 1.85, for 2 sets."""
    return (Real.of(1).exp() * Rational(points, dimension)) ** dimension


def _threshold(cutoff: int) -> Hypothesis[Rational, int]:
    rule = thresholds().rule
    return lambda x: rule(Rational(cutoff), x)[0]


@claim(of=FiniteClass.growth)
def thresholds_attain_the_bound_on_separated_points(
    growth: Callable[[FiniteClass, int], int], points: PointsOnTheLine
) -> None:
    """The cutoffs $0, …, m$ give $m$ points one labelling, and one more for each gap with a point.

    That is $Φ(m, 1)$ when no two of the points share a gap and none lies outside.
    """
    m = len(points)
    cls = FiniteClass.of(map(_threshold, range(m + 1)), points)
    gaps = sum(1 for c in range(m) if any_of((x > c) & (x <= c + 1) for x in points))
    telling(gaps > 0)
    assert cls.vc_dimension() == min(gaps, 1)
    assert growth(cls, m) == 1 + gaps <= sauer_bound(m, 1)


@thresholds_attain_the_bound_on_separated_points.control
def counts_hypotheses(cls: FiniteClass, size: int) -> int:
    """Counts two hypotheses twice though they agree on the points."""
    return min(len(cls.rows), 1 << size)
