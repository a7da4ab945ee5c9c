"""The fundamental theorem and no free lunch, at the standard classes.

Statement: every ERM over a countable list of boxes in $ℝ^k$ is a PAC learner, from
`sample_size(2k, ε, δ)` examples on, in the realizable and the agnostic case. For any learner from
$k$ examples or fewer, some box and distribution make its error exceed $1/8$ with probability $1/7$
or more.

Why: boxes have VC dimension $2k$, and the general theorems do the rest. The lemmas here give the
dimension of a list of thresholds, intervals, stumps or half-spaces in the same form.

Not checked: distributions of infinite support.

Source: standard corollaries.

Uses: fundamental_theorem, no_free_lunch, standard_dimensions, growth_functions, radon
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Generic, TypeAlias, TypeVar

from compac.claims import assume, lemma, proof, steps, unfold, use
from compac.kernel import (
    Distribution,
    Hypothesis,
    Presentation,
    Rational,
    Sample,
    Vector,
    boxes,
    halfspaces,
    intervals,
    labelling,
    sample_expectation,
    stumps,
    thresholds,
)
from compac.strategies import Draw, domain, integers
from compac.theorems.classical.fundamental_theorem import (
    CONTRACTS,
    erm_failure,
    every_erm_learns_agnostically,
    every_erm_learns_realizably,
    finite_dimension_gives_uniform_convergence,
    is_realizable,
)
from compac.theorems.classical.growth_functions import (
    is_stump,
    one_more_point_has_too_many,
    stumps_shatter_few,
)
from compac.theorems.classical.no_free_lunch import (
    is_defeated,
    labelled,
    some_labelling_defeats_each_learner,
)
from compac.theorems.classical.radon import halfspaces_shatter_at_most_d_plus_1
from compac.theorems.classical.standard_dimensions import (
    box_follows_its_labels,
    box_for,
    boxes_shatter_at_most_2d,
    cross,
    intervals_shatter_at_most_2,
    thresholds_shatter_at_most_1,
)
from compac.theorems.lemmas.dimension_bounds import table_up_to
from compac.theorems.lemmas.errors import Point
from compac.theorems.lemmas.expectations import is_distribution
from compac.theorems.lemmas.fitting import Small
from compac.theorems.lemmas.generalisation import CountableClass, deviates, points_of
from compac.theorems.lemmas.sample_sizes import SampleSize
from compac.theorems.lemmas.tables import (
    TABLES,
    Centre,
    Restriction,
    equal_tables_shatter_alike,
)
from compac.theory import sample_size
from compac.theory.dimensions import box_dimension, stump_dimension_bound

A = TypeVar("A")
Index = TypeVar("Index")
X = TypeVar("X")


@dataclass(frozen=True)
class BoxList:
    """Finitely or countably many boxes in a dimension. Box n has the index `side(n, 0)`, ..."""

    dimension: int
    side: Callable[[int, int], Rational]
    size: int
    is_infinite: bool = False

    def index(self, n: int) -> Vector:
        return tuple([self.side(n, j) for j in range(2 * self.dimension)])

    @property
    def cls(self) -> CountableClass[Vector]:
        return CountableClass(lambda n: lambda x: label(self, n, x), self.size, self.is_infinite)


def label(listed: BoxList, n: int, x: Vector) -> int:
    """That of the kernel's box. A vector of another length is no point, and gets the label 0."""
    d = listed.dimension
    return boxes(d).hypothesis(listed.index(n))(x) if len(x) == d >= 1 else 0


@domain("up to three boxes in the plane")
def box_lists(draw: Draw) -> BoxList:
    sides = [Rational(draw.index(3) + (2 if j % 2 else -2), 2) for j in range(12)]
    return BoxList(2, lambda n, j: sides[(4 * n + j) % 12], 1 + draw.index(3))


@domain("one or two labelled corners of a square")
def corner_laws(draw: Draw) -> Distribution[tuple[Vector, int]]:
    def example() -> tuple[Vector, int]:
        return (Rational(draw.index(2)), Rational(draw.index(2))), draw.index(2)

    return Distribution.uniform([example() for _ in range(1 + draw.index(2))])


@domain("the learners that memorise, and give other points one label")
def memorisers(draw: Draw) -> Callable[[Sample[Vector, int]], Hypothesis[Vector, int]]:
    other = draw.index(2)
    return lambda sample: lambda x: next((y for seen, y in sample if seen == x), other)


# A proof covers all values of a type: the ranges here are only those of its plain runs.

Boxes = Annotated[BoxList, box_lists()]
Law = Annotated[Distribution[tuple[Vector, int]], corner_laws()]
Learner = Annotated[Callable[[Sample[Vector, int]], Hypothesis[Vector, int]], memorisers()]
Size = Annotated[int, integers(0, 2)]


@lemma(of=label)
def label_is_total(
    label: Callable[[BoxList, int, Vector], int], listed: Boxes, n: int, x: Vector
) -> None:
    """Each box labels each vector."""
    label(listed, n, x)


BOXES = *CONTRACTS, label_is_total


def assume_setting(law: Distribution[tuple[Vector, int]], listed: BoxList) -> None:
    """There is a box, and a distribution on labelled points of its space."""
    assume(listed.dimension >= 1 and (listed.is_infinite or listed.size >= 1))
    assume(is_distribution(law) and all(len(x) == listed.dimension for x in points_of(law)))


@proof(of=sample_size, main=True, using=BOXES)
def every_erm_learns_boxes(
    size: SampleSize, law: Law, m: Size, listed: Boxes, epsilon: Small, delta: Small
) -> None:
    """If some box in the list has no error, then from `sample_size(2k, ε, δ)` examples on, every
    ERM over the list errs by less than $ε$ with probability $1 - δ$ or more."""
    assume_setting(law, listed)
    assume(m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    cls, d = listed.cls, box_dimension(listed.dimension)
    assume(is_realizable(law, cls), "some box has no error")
    with steps():
        use(box_list_has_dimension, listed, points_of(law))
        use(every_erm_learns_realizably, law, m, cls, d, epsilon, delta)
    assert erm_failure(law, m, cls, epsilon) <= delta or m < size(d, epsilon, delta)


@proof(of=sample_size, main=True, using=BOXES)
def every_erm_learns_boxes_agnostically(
    size: SampleSize, law: Law, m: Size, listed: Boxes, epsilon: Small, delta: Small
) -> None:
    """From the agnostic size on, whatever the labels, with probability $1 - δ$ or more each box's
    share of mistakes is within $ε/2$ of its error. With that probability too, every ERM is within
    $ε$ of each box."""
    assume_setting(law, listed)
    assume(m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    cls, d = listed.cls, box_dimension(listed.dimension)
    with steps():
        use(box_list_has_dimension, listed, points_of(law))
        use(finite_dimension_gives_uniform_convergence, law, m, cls, d, epsilon, delta)
        use(every_erm_learns_agnostically, law, m, cls, d, epsilon, delta)
    if m >= size(d, epsilon, delta, agnostic=True):
        assert sample_expectation(law, m, cls.some_member(deviates(law, epsilon / 2))) <= delta
        assert erm_failure(law, m, cls, epsilon) <= delta


@every_erm_learns_boxes.control
@every_erm_learns_boxes_agnostically.control
def one_for_each_axis(d: int, epsilon: Rational, delta: Rational, agnostic: bool = False) -> int:
    """Takes one example for each axis to place a box."""
    return d // 2


# The intervals (-1/2, 1/2) and (-1/2, 3/2), of which only the second holds the rare point 1.
TWO_INTERVALS = BoxList(1, lambda n, j: Rational(2 * n + 1, 2) if j else Rational(-1, 2), 2)
RARELY_1 = Distribution.weighted([(((Rational(0),), 1), 2), (((Rational(1),), 1), 1)])
ONLY_1 = Distribution.uniform([((Rational(1),), 1)])
TENTH, THIRD, HALF = Rational(1, 10), Rational(1, 3), Rational(1, 2)
for one in (every_erm_learns_boxes, every_erm_learns_boxes_agnostically):
    one.pin(law=RARELY_1, m=1, listed=TWO_INTERVALS, epsilon=THIRD, delta=HALF)
every_erm_learns_boxes.pin(law=ONLY_1, m=20, listed=TWO_INTERVALS, epsilon=HALF, delta=HALF)
every_erm_learns_boxes_agnostically.pin(
    law=ONLY_1, m=51, listed=TWO_INTERVALS, epsilon=1 - TENTH, delta=1 - TENTH
)


@proof(main=True, using=CONTRACTS)
def some_box_defeats_each_learner(learn: Learner, centre: Centre, m: Size) -> None:
    """Let the $2k$ points of a cross be equally likely. Some box labels them so that any given
    learner from $m ≤ k$ examples errs by more than $1/8$ with probability $1/7$ or more."""
    k, points = len(centre), cross(centre)
    assume(k >= 1 and m >= 0)
    assume(m <= k, "there are no more examples than axes")

    def is_a_box(c: int) -> bool:
        box = boxes(k).hypothesis(box_for(centre, labelling(c, 2 * k)))
        return all(box(x) == y for x, y in labelled(points, c))

    with steps():
        use(some_labelling_defeats_each_learner, learn, points, m)
        for c in range(2 ** len(points)):
            for i in range(2 * k):
                use(box_follows_its_labels, centre, labelling(c, 2 * k), i)
    assert all(map(is_a_box, range(2 ** len(points))))
    assert any(is_defeated(learn, labelled(points, c), m) for c in range(2 ** len(points)))


some_box_defeats_each_learner.without(
    "there are no more examples than axes", "Enough examples show each point."
)
some_box_defeats_each_learner.pin(
    learn=lambda sample: lambda x: int((x, 1) in sample), centre=[HALF], m=4
)


@lemma(using=BOXES)
def box_list_has_dimension(listed: Boxes, points: list[Vector]) -> None:
    """It meets the fundamental theorem's hypotheses, on any points of its space."""
    cls, d = listed.cls, listed.dimension
    assume(d >= 1 and cls.has(0) and all(len(x) == d for x in points))
    with steps():
        for n in cls.positions():
            for x in points:
                unfold(label, listed, n, x)
        use(listed_boxes_shatter_at_most_2d, Listed(cls, points, lambda x: x, listed.index), d)
    assert cls.is_binary(points) and cls.has_dimension_at_most(box_dimension(d), points)


# Each of these gives what `assume_dimension` asks of a class: that `is_binary` and
# `has_dimension_at_most` hold on some points.


@dataclass(frozen=True)
class Listed(Generic[A, Index, X]):
    """A class whose member k is to be the hypothesis of `index(k)`, at the place of each point."""

    cls: CountableClass[A]
    points: list[A]
    place: Callable[[A], X]
    index: Callable[[int], Index]

    def assume_in(self, presentation: Presentation[Index, X]) -> None:
        def agrees(k: int, x: A) -> bool:
            return self.cls.member(k)(x) == presentation.hypothesis(self.index(k))(self.place(x))

        assume(self.cls.has(0))
        assume(all(agrees(k, x) for k in self.cls.positions() for x in self.points))

    def bound_each_table(
        self,
        presentation: Presentation[Index, X],
        d: int,
        most: int,
        bound: Callable[[Restriction[Index, X]], None],
    ) -> None:
        """`bound` is to show that any indices shatter at most so many of any points."""
        assert self.cls.is_binary(self.points)
        for last in self.cls.positions():
            table = table_up_to(self.cls, last, self.points)
            indices = [self.index(k) for k in range(last + 1)]
            bound(case := Restriction(d, indices, [self.place(x) for x in self.points]))
            use(equal_tables_shatter_alike, table, case.table(presentation))
            assert table.vc_dimension() <= most

    def has_dimension(self, most: int) -> bool:
        return self.cls.is_binary(self.points) and self.cls.has_dimension_at_most(most, self.points)


Vectors: TypeAlias = Listed[Point, Vector, Vector]


def assume_lengths(listed: Vectors, d: int, is_index: Callable[[Vector], bool]) -> None:
    assume(d >= 1 and all(len(listed.place(x)) == d for x in listed.points))
    assume(all(is_index(listed.index(k)) for k in listed.cls.positions()))


@lemma(using=TABLES)
def listed_thresholds_shatter_at_most_1(listed: Listed[Point, Rational, Rational]) -> None:
    """A list of thresholds has dimension at most 1."""
    listed.assume_in(thresholds())
    with steps():
        listed.bound_each_table(thresholds(), 1, 1, lambda c: use(thresholds_shatter_at_most_1, c))
    assert listed.has_dimension(1)


@lemma(using=TABLES)
def listed_intervals_shatter_at_most_2(listed: Listed[Point, Vector, Rational]) -> None:
    """A list of intervals has dimension at most 2."""
    assume(all(len(listed.index(k)) == 2 for k in listed.cls.positions()))
    listed.assume_in(intervals())
    with steps():
        listed.bound_each_table(intervals(), 1, 2, lambda c: use(intervals_shatter_at_most_2, c))
    assert listed.has_dimension(2)


@lemma(using=TABLES)
def listed_boxes_shatter_at_most_2d(listed: Vectors, d: Size) -> None:
    """A list of boxes in dimension $d$ has dimension at most $2d$."""
    assume_lengths(listed, d, lambda sides: len(sides) == 2 * d)
    listed.assume_in(boxes(d))
    with steps():
        listed.bound_each_table(boxes(d), d, 2 * d, lambda c: use(boxes_shatter_at_most_2d, c))
    assert listed.has_dimension(2 * d)


@lemma(using=(*TABLES, one_more_point_has_too_many))
def listed_stumps_shatter_few(listed: Vectors, d: Size) -> None:
    """A list of stumps on $d$ features has dimension at most `stump_dimension_bound(d)`."""
    assume_lengths(listed, d, lambda index: is_stump(index, d))
    listed.assume_in(stumps(d))
    most = stump_dimension_bound(d)
    with steps():
        listed.bound_each_table(stumps(d), d, most, lambda c: use(stumps_shatter_few, c))
    assert listed.has_dimension(most)


@lemma(using=TABLES)
def listed_halfspaces_shatter_at_most_d_plus_1(listed: Vectors, d: Size) -> None:
    """A list of half-spaces of $ℝ^d$ has dimension at most $d + 1$."""
    assume_lengths(listed, d, lambda index: len(index) == d + 1)
    listed.assume_in(cls := halfspaces(d))
    with steps():
        listed.bound_each_table(
            cls, d, d + 1, lambda c: use(halfspaces_shatter_at_most_d_plus_1, c)
        )
    assert listed.has_dimension(d + 1)
