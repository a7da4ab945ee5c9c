"""Learning with finitely many labels.

Statement: a class shatters some points, in Natarajan's sense, if each point has two different
labels such that the class realizes every choice between them. With $K ≥ 2$ labels and dimension
$d$, a class on $n$ points has at most $Σ_{i ≤ d} C(n, i) C(K, 2)^i$ members. A class on ℕ with
finitely many labels has a total computable PAC learner, which need not be proper, if and only if,
for some $k$, a computable witness takes any $k + 1$ points with two labels each and names a choice
that no member makes. For $K = 2$ these are the VC dimension, the Sauer-Shelah lemma and the
effective VC dimension.

Why: the binary proofs go through with $0$ as the default label. Of any two labels one is not
$0$, which bounds the dimension of the good functions by $k + 1$. A learner that is confined to
two labels at each point is a binary learner, and no free lunch defeats it.

Checked: with three labels, the dimension, the bound on size, and both constructions, which are the
code that the binary result runs; with two labels, that each gives the binary answer. The dimension
of cubes, with up to 512 hypotheses or 300 points, and the value of the bound, past $2^{64}$ points
or labels.

Not checked: other classes with more than three labels or four points, and that an ERM learns a
class of finite Natarajan dimension. Nothing is said of infinitely many labels.

Source: Gourdeau, Lechner and Urner, "On the Computability of Multiclass PAC Learning", arXiv
2502.06089, for the characterisation, cited second-hand. The form of the witness and the
constructions are our own derivation from the binary case. The bound on size is a known
generalisation of the Sauer-Shelah lemma, also cited second-hand.

Uses: effective_vc_dimension, sauer_shelah, no_free_lunch

Claims by sentence:
  "in Natarajan's sense": a_cube_needs_every_corner
  "points has at most": size_is_at_most_the_bound, the_bound_obeys_its_recurrence
  "has a total computable PAC learner": a_witness_gives_a_learner_for_three_labels,
    good_functions_have_dimension_one_more, a_learner_gives_a_witness_for_three_labels
  "these are the VC dimension": two_labels_give_the_binary_results
"""

from collections.abc import Callable
from itertools import combinations, product

from compac.claims import answer, claim, telling
from compac.kernel import FiniteClass, Rational, finite_erm
from compac.kernel.learning.finite import Row
from compac.strategies.candidates.learners import counted_failure
from compac.strategies.named.bounds import DimensionOfAnySize, LabelCount, ManyPoints
from compac.strategies.named.cubes import AnyCube
from compac.strategies.named.rosters import TinyBinaryClass
from compac.strategies.named.witnesses import (
    SmallTernaryWitness,
    TernaryClass,
    TernaryClassOnTwoPoints,
    TernarySample,
    TernaryWitness,
)
from compac.strategies.reference.mistakes import fewest_mistakes, mistakes
from compac.theory.dimensions import natarajan_bound, natarajan_dimension, sauer_bound
from compac.theory.no_free_lunch import Learn, defeat
from compac.theory.witnesses import (
    DimensionWitness,
    LabelPairs,
    Points,
    good_functions,
    label_pairs,
    learner_from_witness,
    padded,
    witness_from_learner,
)


def dimension_with_labels(cls: FiniteClass, labels: int) -> int:
    """A subject is also told the number of labels, which ours has no need of."""
    return natarajan_dimension(cls)


def erm_for(cls: FiniteClass) -> Learn:
    return lambda sample: cls.hypotheses()[finite_erm(cls.hypotheses(), sample)]


@claim(of=learner_from_witness)
def a_witness_gives_a_learner_for_three_labels(
    build: Callable[[DimensionWitness], Learn], table: SmallTernaryWitness, sample: TernarySample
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


@a_witness_gives_a_learner_for_three_labels.control
def asks_only_about_zero_and_one(witness: DimensionWitness) -> Learn:
    """Runs the binary learner as it is."""
    return learner_from_witness(DimensionWitness(witness.k, witness.missing, labels=2))


@claim(of=dimension_with_labels)
def good_functions_have_dimension_one_more(
    dimension: Callable[[FiniteClass, int], int], table: TernaryWitness
) -> None:
    """A class with a $k$-witness has Natarajan dimension at most $k$, and the witness's good
    functions have exactly $k + 1$."""
    good, members = good_functions(table.witness(), table.points + 1), table.members()
    assert list(good.rows) == table.good(table.points + 1)
    assert dimension(good, 3) == table.k + 1
    assert not members or dimension(FiniteClass(tuple(members)), 3) <= table.k


@good_functions_have_dimension_one_more.control
def counts_the_points_that_vary(cls: FiniteClass, labels: int) -> int:
    """Asks that each point get two labels, and not that each choice between them be made."""
    return sum(len(cls.traces([x])) > 1 for x in range(cls.points))


@claim(of=natarajan_bound)
def size_is_at_most_the_bound(bound: Callable[[int, int, int], int], cls: TernaryClass) -> None:
    """A class of Natarajan dimension $d$ on $n$ points has at most $Σ_{i ≤ d} C(n, i) C(K, 2)^i$
    members, and just that many if $d = 0$. That dimension is the largest VC dimension of a part
    that keeps to two labels at each point."""
    dimensions = []
    for size in range(cls.points + 1):
        every = map(cls.traces, combinations(range(cls.points), size))
        for traces, two in product(every, label_pairs(size, 3)):
            part = [t for t in traces if all(t[i] in two[i] for i in range(size))]
            sides = tuple(tuple(two[i].index(t[i]) for i in range(size)) for t in part)
            dimensions += [FiniteClass(sides).vc_dimension()] if sides else []
    d = natarajan_dimension(cls)
    telling(d > 0)
    assert d == max(dimensions)
    members, allowed = len(set(cls.rows)), bound(cls.points, d, 3)
    assert members == allowed if d == 0 else members <= allowed


@size_is_at_most_the_bound.control
def drops_the_label_factor(points: int, dimension: int, labels: int) -> int:
    """Uses the binary bound, which three constants on one point exceed."""
    return sauer_bound(points, dimension)


@claim(of=natarajan_bound)
def the_bound_obeys_its_recurrence(
    bound: Callable[[int, int, int], int], n: ManyPoints, d: DimensionOfAnySize, k: LabelCount
) -> None:
    """The bound is 1 with no points or at dimension 0. One more point adds $C(K, 2)$ times the
    bound at one dimension less, and that determines it."""
    assert bound(0, d, k) == bound(n, 0, k) == 1
    pairs = k * (k - 1) // 2
    assert bound(n, d, k) == bound(n - 1, d, k) + pairs * bound(n - 1, d - 1, k)


the_bound_obeys_its_recurrence.control(drops_the_label_factor)


@claim(of=dimension_with_labels)
def a_cube_needs_every_corner(dimension: Callable[[FiniteClass, int], int], cube: AnyCube) -> None:
    """A cube with $d$ axes has Natarajan dimension $d$, and without its highest corner $d - 1$."""
    assert dimension(cube.whole(), 2) == cube.axes
    assert dimension(cube.without_its_last(), 2) == cube.axes - 1


a_cube_needs_every_corner.control(counts_the_points_that_vary)


@claim(of=witness_from_learner)
def a_learner_gives_a_witness_for_three_labels(
    build: Callable[[Learn, int, int], DimensionWitness], cls: TernaryClassOnTwoPoints
) -> None:
    """Offered two labels at each of two points, the witness from an ERM that takes one example
    names a choice on which that ERM errs with probability 1/7 or more."""
    witness = build(erm_for(cls), 1, 3)
    for pairs in label_pairs(2, 3):
        pattern = witness.missing((0, 1), pairs)
        assert pattern in product(*pairs)
        assert counted_failure(erm_for(cls), (0, 1), pattern, 1) >= Rational(1, 7)


@a_learner_gives_a_witness_for_three_labels.control
def forgets_to_translate(learn: Learn, size: int, labels: int) -> DimensionWitness:
    """Defeats the learner on the labels 0 and 1, and renames them only afterwards."""

    def missing(points: Points, pairs: LabelPairs) -> Row:
        sides = answer(defeat(learn, points, size)).labels
        return tuple(two[side] for two, side in zip(pairs, sides, strict=True))

    return DimensionWitness(2 * size - 1, missing, labels)


@claim(of=dimension_with_labels)
def two_labels_give_the_binary_results(
    dimension: Callable[[FiniteClass, int], int], cls: TinyBinaryClass
) -> None:
    """With two labels the Natarajan dimension is the VC dimension, the bound is Sauer's, a
    learner's witness is that of no free lunch, and a witness's learner fits each member."""
    n, d = cls.points, cls.vc_dimension()
    telling(0 < d < n)
    assert dimension(cls, 2) == d
    assert natarajan_bound(n, d, 2) == sauer_bound(n, d)
    named = witness_from_learner(erm_for(cls), 1, 2).missing((0, 1), ((0, 1), (0, 1)))
    assert named == answer(defeat(erm_for(cls), (0, 1), 1)).labels
    first_missing = DimensionWitness(d, lambda points, _: cls.missing_pattern(points) or ())
    for row in set(cls.rows):
        learned = learner_from_witness(first_missing)(list(enumerate(row)))
        assert tuple(map(learned, range(n))) == row


two_labels_give_the_binary_results.control(counts_the_points_that_vary)
