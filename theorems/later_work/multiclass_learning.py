"""Learning with finitely many labels.

Statement: a class shatters some points, in Natarajan's sense, if each point has two different
labels such that the class realizes every choice between them. With $K ≥ 2$ labels and dimension
$d$, a class on $n$ points has at most $Σ_{i ≤ d} C(n, i) C(K, 2)^i$ members. A class on ℕ with
finitely many labels has a total computable PAC learner, which need not be proper, if and only if,
for some $k$, a computable witness takes any $k + 1$ points with two labels each and names a choice
that no member makes. For $K = 2$ these are the VC dimension, the Sauer-Shelah lemma and the
effective VC dimension.

Why: call a function good if it is 0 from some point on, and avoids the witness strictly below its
last other label. The binary proofs then go through. Of any two labels one is not $0$, which bounds
the dimension of the good functions by $k + 1$. A learner that is confined to two labels at each
point is a binary learner, and no free lunch defeats it.

Not checked: classes with more than three labels, witnesses with $k > 1$, that an ERM learns a class
of finite Natarajan dimension, and that no member makes a choice which defeats a PAC learner. A
witness is drawn only from ERMs that take one example, on two points. Nothing is said of infinitely
many labels.

Source: Gourdeau, Lechner and Urner, arXiv 2502.06089, for the characterisation, cited second-hand.
The form of the witness and the constructions are our own derivation from the binary case. The bound
on size is a known generalisation of the Sauer-Shelah lemma, also cited second-hand.

Uses: effective_vc_dimension, sauer_shelah, no_free_lunch
"""

from collections.abc import Callable
from itertools import combinations, product
from typing import Annotated

from compac.claims import answer, claim, telling
from compac.kernel import FiniteClass, Rational, Row, Sample, finite_erm
from compac.strategies import (
    Cube,
    Draw,
    WitnessTable,
    counts,
    cubes,
    domain,
    finite_classes,
    samples,
    sized,
    witness_tables,
)
from compac.strategies.candidates.learners import counted_failure
from compac.strategies.reference.mistakes import fewest_mistakes, mistakes
from compac.theory import (
    DimensionWitness,
    defeat,
    learner_from_witness,
    natarajan_bound,
    natarajan_dimension,
    sauer_bound,
    witness_from_learner,
)
from compac.theory.no_free_lunch import Learn
from compac.theory.witnesses import LabelPairs, Points, good_functions, label_pairs, padded

POINTS = sized(3, proof=2)
Table = Annotated[WitnessTable, witness_tables(POINTS, max_k=sized(1, proof=0), labels=3)]
"""Any table that names a choice for each $k + 1$ of those points with two labels each. By brute
force it gives the `members` of the largest class that it is a witness for, and its `good`
functions. Each is a row of labels, and `padded` makes it a hypothesis that is 0 further on."""

# `finite_classes(n)` is any non-empty set of rows of labels on n points, and `samples(n)` any list
# of examples on them. `label_pairs` gives each way to offer two labels at each point.


@claim(of=learner_from_witness, main=True)
def witness_gives_learner(
    build: Callable[[DimensionWitness], Learn],
    table: Table,
    sample: Annotated[Sample[int, int], samples(POINTS, max_size=sized(6, proof=2), labels=3)],
) -> None:
    """With three labels, the learner from a witness gives a good function with the fewest mistakes
    on the sample, and no member of the witness's class makes fewer."""
    learned = tuple(map(build(table.witness())(sample), range(table.points + 1)))
    good, members = table.good(table.points + 1), table.members()
    made = mistakes(padded(learned), sample)
    telling(members and any(y for _, y in sample))
    assert learned in good
    assert made == fewest_mistakes(map(padded, good), sample)
    assert all(made <= mistakes(padded(member), sample) for member in members)


@witness_gives_learner.control
def asks_only_about_zero_and_one(witness: DimensionWitness) -> Learn:
    """Runs the binary learner as it is."""
    return learner_from_witness(DimensionWitness(witness.k, witness.missing, labels=2))


@claim(of=natarajan_dimension, main=True, no_crosshair="it hashes labellings")
def good_functions_have_dimension_k_plus_one(
    dimension: Callable[[FiniteClass], int], table: Table
) -> None:
    """A class with a $k$-witness has Natarajan dimension at most $k$, and the witness's good
    functions have exactly $k + 1$."""
    good, members = good_functions(table.witness(), table.points + 1), table.members()
    assert list(good.rows) == table.good(table.points + 1)
    assert dimension(good) == table.k + 1
    assert not members or dimension(FiniteClass(tuple(members))) <= table.k


@good_functions_have_dimension_k_plus_one.control
def counts_the_points_that_vary(cls: FiniteClass) -> int:
    """Asks that each point get two labels, and not that each choice between them be made."""
    return sum(len(cls.traces([x])) > 1 for x in range(cls.points))


@domain("any class of 1 to 4 hypotheses on two points with 3 labels")
def small_classes(draw: Draw) -> FiniteClass:
    rows = product(range(3), repeat=2)
    return FiniteClass(draw.choice(list(combinations(rows, 1 + draw.index(4)))))


def erm_for(cls: FiniteClass) -> Learn:
    return lambda sample: cls.hypotheses()[finite_erm(cls.hypotheses(), sample)]


@claim(of=witness_from_learner, main=True)
def learner_gives_witness(
    build: Callable[[Learn, int, int], DimensionWitness],
    cls: Annotated[FiniteClass, small_classes()],
) -> None:
    """Offered two labels at each of two points, the witness from an ERM that takes one example
    names a choice on which that ERM errs somewhere with probability 1/7 or more. That is
    `counted_failure`: the example is either point, equally likely, with its chosen label."""
    witness = build(erm_for(cls), 1, 3)
    for pairs in label_pairs(points=2, labels=3):
        choice = witness.missing((0, 1), pairs)
        assert choice in product(*pairs)
        assert counted_failure(erm_for(cls), (0, 1), choice, size=1) >= Rational(1, 7)


@learner_gives_witness.control
def forgets_to_translate(learn: Learn, size: int, labels: int) -> DimensionWitness:
    """Defeats the learner on the labels 0 and 1, and renames them only afterwards."""

    def missing(points: Points, pairs: LabelPairs) -> Row:
        sides = answer(defeat(learn, points, size)).labels
        return tuple(two[side] for two, side in zip(pairs, sides, strict=True))

    return DimensionWitness(2 * size - 1, missing, labels)


@claim(of=natarajan_bound, main=True)
def size_le_natarajan_bound(
    bound: Callable[[int, int, int], int],
    cls: Annotated[FiniteClass, finite_classes(points=POINTS, labels=3)],
) -> None:
    """A class of Natarajan dimension $d$ on $n$ points has at most $Σ_{i ≤ d} C(n, i) C(K, 2)^i$
    members, and just that many if $d = 0$. That dimension is the size of the largest set of points
    on which the class realizes every choice between some two labels each."""
    d = natarajan_dimension(cls)
    telling(d > 0)
    assert d == max(
        size
        for size in range(cls.points + 1)
        for points in combinations(range(cls.points), size)
        for pairs in label_pairs(size, labels=3)
        if set(product(*pairs)) <= cls.traces(points)
    )
    members, allowed = len(set(cls.rows)), bound(cls.points, d, 3)
    assert members == allowed if d == 0 else members <= allowed


@size_le_natarajan_bound.control
def drops_the_label_factor(points: int, dimension: int, labels: int) -> int:
    """Uses the binary bound, which three constants on one point exceed."""
    return sauer_bound(points, dimension)


@claim(of=natarajan_dimension, main=True)
def two_labels_give_binary_results(
    dimension: Callable[[FiniteClass], int],
    cls: Annotated[FiniteClass, finite_classes(points=sized(4, proof=3))],
) -> None:
    """With two labels the Natarajan dimension is the VC dimension, the bound is Sauer's, a
    learner's witness is that of no free lunch, and a witness's learner fits each member."""
    n, d = cls.points, cls.vc_dimension()
    telling(0 < d < n)
    assert dimension(cls) == d
    assert natarajan_bound(n, d, 2) == sauer_bound(n, d)
    # `defeat` gives the first labelling, in dictionary order, on which the error exceeds 1/8 with
    # probability 1/7 or more. Here that is of two equally likely points, after one example.
    named = witness_from_learner(erm_for(cls), 1, 2).missing((0, 1), ((0, 1), (0, 1)))
    assert named == answer(defeat(erm_for(cls), (0, 1), 1)).labels
    first_missing = DimensionWitness(d, lambda points, _: cls.missing_pattern(points) or ())
    for row in set(cls.rows):
        learned = learner_from_witness(first_missing)(list(enumerate(row)))
        assert tuple(map(learned, range(n))) == row


two_labels_give_binary_results.control(counts_the_points_that_vary)


# The bound and the dimension, where they are known. A few random cases go as far as `large`.


@claim(of=natarajan_bound)
def natarajan_bound_recurrence(
    bound: Callable[[int, int, int], int],
    n: Annotated[int, counts(1, sized(9, proof=9, large=2**70))],
    d: Annotated[int, counts(1, sized(9, proof=9, large=40))],
    labels: Annotated[int, counts(1, sized(4, proof=4, large=2**70))],
) -> None:
    """The bound is 1 with no points or at dimension 0. One more point adds $C(K, 2)$ times the
    bound at one dimension less, and that determines it."""
    assert bound(0, d, labels) == bound(n, 0, labels) == 1
    pairs = labels * (labels - 1) // 2
    assert bound(n, d, labels) == bound(n - 1, d, labels) + pairs * bound(n - 1, d - 1, labels)


natarajan_bound_recurrence.control(drops_the_label_factor)


@claim(of=natarajan_dimension, no_crosshair="it hashes labellings")
def cube_needs_every_corner(
    dimension: Callable[[FiniteClass], int],
    cube: Annotated[Cube, cubes(max_axes=sized(4, proof=4, large=9))],
) -> None:
    """A cube, which has every choice between two labels at $d$ of its points, has Natarajan
    dimension $d$. Without its highest corner it has $d - 1$."""
    assert dimension(cube.whole()) == cube.axes
    assert dimension(cube.without_highest_corner()) == cube.axes - 1


cube_needs_every_corner.control(counts_the_points_that_vary)
