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

Not checked: that an ERM for a class of finite dimension learns it, which rests on the fundamental
theorem, and that a labelling which defeats a PAC learner belongs to no member. Witnesses have
$k ≤ 2$ and are known only on the first few points. Learners are those below, with $m ≤ 2$.

Source: Delle Rose, Kozachinskiy, Rojas and Steifer, COLT 2023, Definition 9 and Theorem 11. The way
from a learner to a witness is Sterkenburg, COLT 2022, Lemma 9. That the dimension is exactly
$k + 1$ is our own derivation.

Uses: no_free_lunch, fundamental_theorem

Contrasts with: no_improper_learner
"""

from collections.abc import Callable
from itertools import combinations, product
from typing import Annotated

from compac.claims import assume, claim, telling
from compac.kernel import FiniteClass, Rational, Row, Sample
from compac.strategies import Draw, WitnessTable, domain, labellings, samples, sized, witness_tables
from compac.strategies.candidates.learners import Claimant, Textbook, claimants, counted_failure
from compac.strategies.reference.mistakes import fewest_mistakes, mistakes
from compac.theory import DimensionWitness, learner_from_witness, witness_from_learner
from compac.theory.no_free_lunch import Learn
from compac.theory.witnesses import LabelPairs, Points, good_functions, padded

POINTS = sized(5, proof=3)
TABLES = witness_tables(POINTS, max_k=2)
"""For $k ≤ 2$, any table that names a labelling for each $k + 1$ of those points. By brute force it
gives the `members` of the largest class that it is a witness for, and its `good` sets. Each is a
row of labels, and `padded` makes it a hypothesis that is 0 further on."""


def zero_or_one(points: int) -> LabelPairs:
    """The two labels that a witness picks from at each point."""
    return ((0, 1),) * points


@claim(of=learner_from_witness, main=True)
def witness_gives_learner(
    build: Callable[[DimensionWitness], Learn],
    table: Annotated[WitnessTable, TABLES],
    sample: Annotated[Sample[int, int], samples(POINTS, max_size=sized(8, proof=2))],
) -> None:
    """The learner from a witness gives a good set with the fewest mistakes on the sample, and no
    member of the witness's class makes fewer. The sample is any list of up to `max_size` examples
    on the table's points, and may repeat or contradict itself."""
    learned = tuple(map(build(table.witness())(sample), range(table.points + 1)))
    good, members = table.good(table.points + 1), table.members()
    made = mistakes(padded(learned), sample)
    telling(members and any(y for _, y in sample))
    assert learned in good
    assert made == fewest_mistakes(map(padded, good), sample)
    assert all(made <= mistakes(padded(member), sample) for member in members)


@witness_gives_learner.control
def memorises_the_sample(witness: DimensionWitness) -> Learn:
    """Does as well as any member, but its outputs have no finite dimension."""
    return Textbook("memorising")


@witness_gives_learner.control
def stops_before_the_last_point(witness: DimensionWitness) -> Learn:
    """Leaves out the sample's last point, and so lists no good set that holds it."""
    learn = learner_from_witness(witness)
    return lambda sample: learn([(x, y) for x, y in sample if x < max(dict(sample))])


@claim(of=good_functions, main=True, no_crosshair="it hashes labellings")
def good_sets_have_dimension_k_plus_one(
    good: Callable[[DimensionWitness, int], FiniteClass], table: Annotated[WitnessTable, TABLES]
) -> None:
    """The good sets of a $k$-witness have VC dimension $k + 1$, and include each member and each
    good set cut off anywhere. None has the witness's labelling followed by a $1$."""
    n, witness = table.points + 1, table.witness()
    cls = good(witness, n)
    assert cls.vc_dimension() == table.k + 1
    for row, end in product([*table.members(), *cls.rows], range(n)):
        assert row[:end] + (0,) * (n - end) in cls.rows
    for points in combinations(range(n), table.k + 2):
        missing = witness.missing(points[:-1], zero_or_one(table.k + 1))
        assert (*missing, 1) not in cls.traces(points)
    assert list(cls.rows) == table.good(n)


@good_sets_have_dimension_k_plus_one.control
def avoids_the_witness_at_the_last_point_too(witness: DimensionWitness, points: int) -> FiniteClass:
    """Reads "strictly below" as "up to", in the hope of dimension k."""
    pairs = zero_or_one(witness.k + 1)

    def is_good(row: Row) -> bool:
        # A table has no answers about the very last point.
        up_to_its_last = [x for x in range(points - 1) if 1 in row[x:]]
        asked = combinations(up_to_its_last, witness.k + 1)
        return all(tuple(row[x] for x in some) != witness.missing(some, pairs) for some in asked)

    return FiniteClass(tuple(filter(is_good, product((0, 1), repeat=points))))


@domain("a learner from m = 1 or 2 examples (for m = 1 any, else a textbook one), on 0 to 2m - 1")
def learners_and_points(draw: Draw) -> tuple[Claimant, Points]:
    """The textbook ones are the constant, memorising, majority and nearest-neighbour rules. A
    search leaves gaps between the points, and also draws tables of up to five labellings of the
    points mod 2m. The sample picks one, and may override it with its own labels."""
    learner, points = draw(claimants(2)), [0]
    while len(points) < 2 * learner.size:
        points.append(points[-1] + 1 + (draw.index(3) if draw.searching else 0))
    return learner, tuple(points)


@claim(of=witness_from_learner, main=True)
def learner_gives_witness(
    build: Callable[[Learn, int], DimensionWitness],
    case: Annotated[tuple[Claimant, Points], learners_and_points()],
) -> None:
    """A learner that takes $m$ examples gives a $(2m - 1)$-witness, which names the first labelling
    of $2m$ points on which the learner's error exceeds 1/8 with probability 1/7 or more."""
    learner, points = case
    witness = build(learner.learn, learner.size)
    assert witness.k + 1 == len(points)
    rows = list(product((0, 1), repeat=len(points)))
    # The chance of an error above 1/8, on equally likely points with each labelling.
    failures = {row: counted_failure(learner.learn, points, row, learner.size) for row in rows}
    unlearned = [row for row in rows if failures[row] >= Rational(1, 7)]
    telling(len(unlearned) < len(rows))
    assert witness.missing(points, zero_or_one(len(points))) == unlearned[0]


@learner_gives_witness.control
def contradicts_one_answer(learn: Learn, size: int) -> DimensionWitness:
    """Negates the learner's answer to one sample, though other samples may teach it that."""

    def missing(points: Points, pairs: LabelPairs) -> Row:
        h = learn([(x, 0) for x in points[:size]])
        return tuple(1 - h(x) for x in points)

    return DimensionWitness(2 * size - 1, missing)


# The witness must be a true one.


@domain("a k-witness on {points} points for k up to 2, and any labelling of those points")
def tables_and_targets(draw: Draw, points: int) -> tuple[WitnessTable, Row]:
    """A search favours the labellings that the table is a true witness for."""
    table = draw(witness_tables(points, max_k=2))
    if draw.searching and draw.index(4) > 0 and (members := table.members()):
        return table, draw.choice(members)
    return table, draw(labellings(points=points))


@claim(of=learner_from_witness)
def learner_fits_each_member(
    build: Callable[[DimensionWitness], Learn],
    case: Annotated[tuple[WitnessTable, Row], tables_and_targets(POINTS)],
) -> None:
    """Shown all the labels of a member, the learner from a true witness gives them back."""
    table, target = case
    assume(table.avoided_by(target, table.points), "a true witness")
    telling(1 in target)
    learned = build(table.witness())(list(enumerate(target)))
    assert tuple(map(learned, range(table.points))) == target


learner_fits_each_member.without(
    "a true witness",
    "If it names 1 at each point, the good sets have one point at most, and none fits {0, 1}.",
)
