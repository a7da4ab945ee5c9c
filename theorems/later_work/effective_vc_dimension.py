"""Effective VC dimension.

Statement: a $k$-witness for a class on ℕ with two labels maps any $k + 1$ increasing points to a
labelling that no member gives them. A class has a total computable PAC learner, which need not be
proper, if and only if it has a computable $k$-witness for some $k$. Such a learner that needs
$m ≥ 1$ examples for $ε = δ = 1/8$ gives a $(2m - 1)$-witness. A computable $k$-witness gives a
computable ERM for a second class, of dimension $k + 1$, and on no sample does it make more mistakes
than the best member of the first.

Why: no free lunch finds a labelling of any $2m$ points that defeats the learner, and so belongs
to no member. For the converse, call a finite set good if it avoids the witness strictly below
its last point. A member, cut off after the sample's last point, is good, and the good sets up to
there can be listed. On $k + 2$ points, none has the witness's labelling followed by a $1$.

Checked: both constructions, on generated learners and on any table for a witness; that the good
sets are those of the definition, hold each cut-off member, and have dimension exactly $k + 1$;
that a false witness can stop the learner from fitting a member.

Not checked: more than six points, $k$ above 2 for a given witness, and $m$ above 2. That an ERM
for a class of finite dimension learns it rests on the fundamental theorem.

Source: Delle Rose, Kozachinskiy, Rojas and Steifer, "Find a witness or shatter: the landscape of
computable PAC learning", COLT 2023 (PMLR 195), Definition 9 and Theorem 11, a published theorem.
The way from a learner to a witness is Sterkenburg, "On characterizations of learnability with
computable learners", COLT 2022 (PMLR 178), Lemma 9. That the dimension is exactly $k + 1$ is
our own derivation.

Uses: no_free_lunch, fundamental_theorem

Contrasts with: no_improper_learner

Claims by sentence:
  "if and only if it has a computable": a_witness_gives_a_learner, a_learner_gives_a_witness
  "Such a learner that needs": a_learner_gives_a_witness
  "a computable ERM for a second class": a_witness_gives_a_learner,
    a_true_witness_lets_each_member_be_fitted, good_sets_have_dimension_one_more
"""

from collections.abc import Callable, Iterator
from itertools import combinations, product

from compac.claims import assume, claim, telling
from compac.kernel import FiniteClass, Hypothesis, Rational, Sample, finite_erm
from compac.kernel.learning.finite import Row
from compac.strategies.candidates.learners import Textbook, counted_failure
from compac.strategies.named.witnesses import (
    BinarySample,
    BinaryWitness,
    LearnerAndPoints,
    SmallBinaryWitness,
    WitnessAndLabelling,
)
from compac.strategies.reference.mistakes import fewest_mistakes, mistakes
from compac.theory.no_free_lunch import Learn
from compac.theory.witnesses import (
    DimensionWitness,
    LabelPairs,
    Points,
    good_functions,
    learner_from_witness,
    padded,
    witness_from_learner,
)


def zero_or_one(points: int) -> LabelPairs:
    """A witness picks from two labels at each point, and here they are always the same."""
    return ((0, 1),) * points


@claim(of=learner_from_witness)
def a_witness_gives_a_learner(
    build: Callable[[DimensionWitness], Learn], table: SmallBinaryWitness, sample: BinarySample
) -> None:
    """The learner from a witness gives a good set with the fewest mistakes on the sample, and no
    member of the witness's class makes fewer."""
    learned = tuple(map(build(table.witness())(sample), range(table.points + 1)))
    good, members = table.good(table.points + 1), table.members()
    made = mistakes(padded(learned), sample)
    telling(members and any(y for _, y in sample))
    assert learned in good
    assert made == fewest_mistakes(map(padded, good), sample)
    assert all(made <= mistakes(padded(member), sample) for member in members)


@a_witness_gives_a_learner.control
def memorises_the_sample(witness: DimensionWitness) -> Learn:
    """Does as well as any member, but its outputs have no finite dimension."""
    return Textbook("memorising")


@a_witness_gives_a_learner.control
def stops_before_the_last_point(witness: DimensionWitness) -> Learn:
    """Lists the good sets that lie below the sample's last point, and none that holds it."""

    def learn(sample: Sample[int, int]) -> Hypothesis[int, int]:
        good = good_functions(witness, max((x for x, _ in sample), default=0))
        return padded(good.rows[finite_erm(map(padded, good.rows), sample)])

    return learn


@claim(of=learner_from_witness)
def a_true_witness_lets_each_member_be_fitted(
    build: Callable[[DimensionWitness], Learn], case: WitnessAndLabelling
) -> None:
    """Shown all the labels of a member, the learner from a true witness gives them back."""
    table, target = case
    assume(table.avoided_by(target, table.points), "a true witness")
    telling(1 in target)
    learned = build(table.witness())(list(enumerate(target)))
    assert tuple(map(learned, range(table.points))) == target


a_true_witness_lets_each_member_be_fitted.without(
    "a true witness",
    "If it names 1 at each point, the good sets have one point at most, and none fits {0, 1}.",
)


@claim(of=good_functions)
def good_sets_have_dimension_one_more(
    good: Callable[[DimensionWitness, int], FiniteClass], table: BinaryWitness
) -> None:
    """The good sets of a $k$-witness have VC dimension $k + 1$, and include each member and each
    good set cut off anywhere. None has the witness's labelling followed by a $1$."""
    n = table.points + 1
    cls = good(table.witness(), n)
    assert cls.vc_dimension() == table.k + 1
    for row, end in product([*table.members(), *cls.rows], range(n)):
        assert row[:end] + (0,) * (n - end) in cls.rows
    for some in combinations(range(n), table.k + 2):
        pattern = table.patterns[some[:-1], zero_or_one(table.k + 1)]
        assert (*pattern, 1) not in cls.traces(some)
    assert list(cls.rows) == table.good(n)


@good_sets_have_dimension_one_more.control
def avoids_the_witness_at_the_last_point_too(witness: DimensionWitness, points: int) -> FiniteClass:
    """Reads "strictly below" as "up to", in the hope of dimension k."""
    pairs = zero_or_one(witness.k + 1)

    def is_good(row: Row) -> bool:
        # A table has no answers about the very last point.
        up_to_its_last = [x for x in range(points - 1) if 1 in row[x:]]
        asked = combinations(up_to_its_last, witness.k + 1)
        return all(tuple(row[x] for x in some) != witness.missing(some, pairs) for some in asked)

    return FiniteClass(tuple(filter(is_good, product((0, 1), repeat=points))))


@claim(of=witness_from_learner)
def a_learner_gives_a_witness(
    build: Callable[[Learn, int], DimensionWitness], placed: LearnerAndPoints
) -> None:
    """A learner that takes $m$ examples gives a $(2m - 1)$-witness, which names the first labelling
    of its points on which the learner's error exceeds 1/8 with probability 1/7 or more."""
    claimant, points = placed
    witness = build(claimant.learn, claimant.size)
    assert witness.k + 1 == len(points)
    rows = list(product((0, 1), repeat=len(points)))
    failures = {row: counted_failure(claimant.learn, points, row, claimant.size) for row in rows}
    unlearned = [row for row in rows if failures[row] >= Rational(1, 7)]
    telling(len(unlearned) < len(rows))
    assert witness.missing(points, zero_or_one(len(points))) == unlearned[0]


@a_learner_gives_a_witness.control
def contradicts_one_answer(learn: Learn, size: int) -> DimensionWitness:
    """Negates the learner's answer to one sample, though other samples may teach it that."""

    def missing(points: Points, pairs: LabelPairs) -> Row:
        h = learn([(x, 0) for x in points[:size]])
        return tuple(1 - h(x) for x in points)

    return DimensionWitness(2 * size - 1, missing)


def trace() -> Iterator[str]:
    witness = DimensionWitness(1, lambda points, pairs: (1, 0))
    yield "No threshold has a 1 and then a 0, so the constant answer (1, 0) is a 1-witness."
    good = good_functions(witness, 4)
    yield f"The good sets on 4 points: {' '.join(''.join(map(str, row)) for row in good.rows)}."
    yield f"Their VC dimension is {good.vc_dimension()}."
    sample = [(0, 0), (1, 1), (2, 0), (2, 1), (2, 1), (3, 1)]
    learned = learner_from_witness(witness)(sample)
    yield f"From {sample} the learner gets {tuple(map(learned, range(6)))}."
    pattern = witness_from_learner(Textbook("majority"), 1).missing((3, 8), zero_or_one(2))
    yield "One example and a majority vote learn the two constants."
    yield f"On the points (3, 8), the witness from that learner names {pattern}."
