"""Effective VC dimension.

Statement: a $k$-witness for a class on ℕ with two labels maps any $k + 1$ increasing points to a
labelling that no member gives them. A class has a total computable PAC learner, which need not be
proper, if and only if it has a computable $k$-witness for some $k$. Such a learner that needs
$m ≥ 1$ examples for $ε = δ = 1/8$, even if only in the realizable case, gives a $(2m - 1)$-witness.
A $k$-witness gives an ERM for a larger class, of dimension at most $k + 1$, which learns that class
agnostically from `sample_size` examples.

Why: no free lunch finds a labelling of any $2m$ points that defeats the learner, and so belongs
to no member. For the converse, call a hypothesis good if it avoids the witness strictly below each
point that it labels 1. A member is good, and stays so if it is cut off after the sample's last
point, and the good ones up to there can be listed. On $k + 2$ points, none has the witness's
labelling followed by a $1$.

Not checked: distributions of infinite support, and learners that toss coins. Each of the two
constructions is a program that only calls the other side, and we take that to keep it computable.

Source: Delle Rose, Kozachinskiy, Rojas and Steifer, COLT 2023, Definition 9 and Theorem 11. The way
from a learner to a witness is Sterkenburg, COLT 2022, Lemma 9. That the dimension is exactly
$k + 1$, which is only tested, is our own derivation.

Uses: no_free_lunch, fundamental_theorem, good_hypotheses

Contrasts with: no_improper_learner
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Protocol, TypeVar

from compac.claims import assume, by_induction, claim, lemma, proof, some, steps, unfold, use
from compac.kernel import (
    Distribution,
    FiniteClass,
    Hypothesis,
    Rational,
    Row,
    Sample,
    empirical_error,
    failure_probability,
    labelling,
    sample_expectation,
    true_error,
    zero_one_loss,
)
from compac.strategies import (
    Draw,
    WitnessTable,
    domain,
    integers,
    labellings,
    lists,
    sized,
    witness_tables,
)
from compac.strategies.candidates.learners import Textbook, claimants
from compac.theorems.classical.fundamental_theorem import (
    CONTRACTS,
    finite_dimension_gives_uniform_convergence,
    one_of_two_gaps_is_half,
)
from compac.theorems.classical.no_free_lunch import (
    EIGHTH,
    SEVENTH,
    some_labelling_defeats_each_learner,
)
from compac.theorems.lemmas.errors import Examples as Drawn
from compac.theorems.lemmas.errors import Guess, Learner, Source, true_error_congruent, uniform
from compac.theorems.lemmas.expectations import ONE, is_distribution
from compac.theorems.lemmas.fitting import Small
from compac.theorems.lemmas.generalisation import (
    Class,
    CountableClass,
    assume_dimension,
    deviates,
    points_of,
)
from compac.theorems.lemmas.good_hypotheses import (
    GOODNESS,
    Labels,
    Seen,
    Witness,
    answers_below,
    few_points_are_shattered,
    good_rows_are_good,
    is_below,
    is_good,
    is_labelling,
    is_witness_for,
    member_fits_none,
    named,
    reach,
    some_row_agrees,
    some_row_is_good,
)
from compac.theorems.lemmas.probability import indicator, mean, sample_where
from compac.theorems.lemmas.shattered_points import (
    Listed,
    Rising,
    Size,
    Some,
    first_failure,
    first_failure_decides,
)
from compac.theory import DimensionWitness, learner_from_witness, sample_size, witness_from_learner
from compac.theory.discrete import Examples
from compac.theory.no_free_lunch import Learn
from compac.theory.witnesses import (
    LabelPairs,
    Points,
    best_good_row,
    defeats,
    fits_none,
    good_functions,
    good_rows,
    padded,
    ruled_out,
    unlearned_labels,
    zero_or_one,
)

X = TypeVar("X")
Graph = list[tuple[int, int]]

# A proof covers all values of a type: the ranges here are only those of its plain runs.


@domain("up to three examples on three points, with weights")
def laws(draw: Draw) -> Distribution[tuple[int, int]]:
    examples = [(draw.index(3), draw.index(2)) for _ in range(1 + draw.index(3))]
    return Distribution.weighted((example, 1 + draw.index(3)) for example in examples)


Law = Annotated[Distribution[tuple[int, int]], laws()]
Total = Annotated[Learn, claimants(2).map(lambda claimant: claimant.learn)]
Few = Annotated[int, integers(1, 2)]


def graph(h: Labels, points: Sequence[int]) -> Graph:
    return [(x, h(x)) for x in points]


def failure_on(learn: Learn, examples: Graph, m: int) -> Rational:
    """The probability of an error above 1/8 after m draws, if the examples are equally likely."""
    return failure_probability(learn, uniform(examples), m, lambda error: error > EIGHTH)


# What the search for a witness gives.


@lemma(of=defeats, using=CONTRACTS)
def defeat_is_likely_failure(
    defeats: Callable[[Learn, Graph, int], bool], learn: Total, examples: Graph, m: Few
) -> None:
    """The search tests for a defeat in the sense of no free lunch."""
    assume(len(examples) > 0 and m >= 1)

    def fails(law: Law) -> Callable[[Graph], Rational]:
        return indicator(lambda sample: true_error(learn(sample), law) > EIGHTH)

    with steps():
        law = uniform(examples)
        unfold(uniform, examples)
        same = Distribution.uniform(examples)
        unfold(is_distribution, same)
        for sign in (ONE, -ONE):
            s = sample_where(law, m, (sign, fails(law)), (-sign, fails(same)))
            assert true_error(learn(s), law) == true_error(learn(s), same)
        assert mean(law, m, fails(same)) == mean(same, m, fails(same))
    assert defeats(learn, examples, m) == (failure_on(learn, examples, m) >= SEVENTH)


@lemma(of=unlearned_labels, using=(*CONTRACTS, defeat_is_likely_failure))
def search_finds_a_defeat(
    search: Callable[[Learn, Points, LabelPairs, int], Row],
    learn: Total,
    points: Rising,
    pairs: Annotated[LabelPairs, integers(1, 2).map(lambda m: zero_or_one(2 * m))],
    m: Few,
) -> None:
    """By no free lunch the search ends, at a labelling that defeats the learner."""
    n = len(points)
    assume(m >= 1 and n == 2 * m and pairs == zero_or_one(n))

    def labelled(c: int) -> Graph:
        labels = labelling(c, n)
        return [(points[j], labels[j]) for j in range(n)]

    with steps():
        use(some_labelling_defeats_each_learner, learn, list(points), m)
        c = some(c for c in range(2**n) if failure_on(learn, labelled(c), m) >= SEVENTH)
        assert defeats(learn, labelled(c), m)
        assert defeats(learn, [(points[j], pairs[j][labelling(c, n)[j]]) for j in range(n)], m)
    labels = search(learn, points, pairs, m)
    assert is_labelling(labels, n)
    assert defeats(learn, [(points[j], labels[j]) for j in range(n)], m)


DEFEATS = *CONTRACTS, defeat_is_likely_failure, search_finds_a_defeat


# One sample that decides whether an agnostic learner learns.


def excess_chance(
    learn: Callable[[Sample[X, int]], Hypothesis[X, int]],
    h: Hypothesis[X, int],
    law: Distribution[tuple[X, int]],
    m: int,
    epsilon: Rational,
) -> Rational:
    """The probability that, after m draws, the learner's true error is ε or more above h's."""
    return failure_probability(learn, law, m, lambda e: e >= true_error(h, law) + epsilon)


@lemma(of=excess_chance, using=CONTRACTS)
def excess_has_a_chance(
    chance: Callable[[Learner, Guess, Source, int, Rational], Rational],
    learn: Learner,
    h: Guess,
    law: Source,
    m: Size,
    epsilon: Small,
) -> None:
    """It has a value."""
    assume(is_distribution(law) and m >= 0)
    chance(learn, h, law, m, epsilon)


def hardest_for(
    learn: Callable[[Sample[X, int]], Hypothesis[X, int]],
    h: Hypothesis[X, int],
    law: Distribution[tuple[X, int]],
    m: int,
    cls: CountableClass[X],
    epsilon: Rational,
) -> list[tuple[X, int]]:
    """A sample of atoms on which the learner does ε worse than h and no member deviates by ε/2, if
    the first is the likelier."""
    fails: Callable[[list[tuple[X, int]]], Rational] = indicator(
        lambda s: true_error(learn(s), law) >= true_error(h, law) + epsilon
    )
    strays = indicator(cls.some_member(deviates(law, epsilon / 2)))
    return sample_where(law, m, (ONE, fails), (-ONE, strays), each=lambda z: z[0] in points_of(law))


@lemma(of=hardest_for, using=(*CONTRACTS, excess_has_a_chance))
def hardest_sample_decides(
    hardest: Callable[[Learner, Guess, Source, int, Class, Rational], Drawn],
    learn: Learner,
    h: Guess,
    law: Source,
    m: Size,
    cls: Class,
    epsilon: Small,
) -> None:
    """If it fails there only when a member deviates, then it fails no more often than one does."""
    assume(is_distribution(law) and m >= 0)
    with steps():
        unfold(excess_chance, learn, h, law, m, epsilon)
    s, strays = hardest(learn, h, law, m, cls, epsilon), cls.some_member(deviates(law, epsilon / 2))
    assert len(s) == m and all(z[0] in points_of(law) for z in s)
    if strays(s) or true_error(learn(s), law) < true_error(h, law) + epsilon:
        failure = excess_chance(learn, h, law, m, epsilon)
        assert failure <= sample_expectation(law, m, strays)


def listed(rows: list[Row]) -> CountableClass[int]:
    return CountableClass(lambda c: padded(rows[c] if 0 <= c < len(rows) else ()), len(rows))


@lemma(of=listed)
def listed_has_the_rows(
    listed: Callable[[list[Row]], CountableClass[int]],
    rows: Annotated[list[Row], lists(labellings(2), max_size=3)],
) -> None:
    """It has a member for each."""
    cls = listed(rows)
    assert cls.size == len(rows) and not cls.is_infinite


AGNOSTIC = *CONTRACTS, excess_has_a_chance, hardest_sample_decides
LEARNER = *AGNOSTIC, *GOODNESS, first_failure_decides, listed_has_the_rows


# The theorem. `named(witness, points)` is the labelling that a witness names. The other terms ask
# only about the points below n, which may be any: `answers_below` says that it names a labelling by
# 0 and 1 of each k + 1 increasing points, `is_witness_for` that h has none of those, and `is_good`
# that h has none of them before a 1.


class FromLearner(Protocol):
    def __call__(self, learn: Learn, size: int, /, *, max_size: int) -> DimensionWitness: ...


@proof(of=witness_from_learner, main=True, using=DEFEATS)
def learner_gives_witness(
    build: FromLearner, learn: Total, m: Few, points: Rising, h: Labels
) -> None:
    """A learner from $m$ examples gives a $(2m - 1)$-witness. Its labelling of any $2m$ rising
    points is not that of any hypothesis which the learner learns there, to $ε = δ = 1/8$."""
    assume(m >= 1 and len(points) == 2 * m)
    assume(all(points[i] < points[j] for j in range(2 * m) for i in range(j)), "they increase")
    assume(failure_on(learn, graph(h, points), m) <= EIGHTH, "it learns h")
    witness = build(learn, m, max_size=m)
    labels = named(witness, points)
    with steps():
        assert not defeats(learn, graph(h, points), m)
    assert witness.k == 2 * m - 1 and is_labelling(labels, 2 * m)
    assert tuple(map(h, points)) != labels


@learner_gives_witness.control
def contradicts_one_answer(learn: Learn, size: int, max_size: int) -> DimensionWitness:
    """Negates the learner's answer to one sample, though other samples may teach it that."""

    def missing(points: Points, pairs: LabelPairs) -> Row:
        h = learn([(x, 0) for x in points[:size]])
        return tuple(1 - h(x) for x in points)

    return DimensionWitness(2 * size - 1, missing)


learner_gives_witness.pin(learn=Textbook("majority"), m=1, points=(0, 1), h=lambda x: 1)


@proof(main=True, using=LEARNER)
def members_are_good(witness: Witness, h: Labels, n: Size) -> None:
    """The good hypotheses include each member of any class that the witness is true of."""
    assume(answers_below(witness, n) and all(0 <= h(x) <= 1 for x in range(n)))
    assume(is_witness_for(witness, h, n), "a true witness")
    with steps():
        unfold(is_good, witness, h, n)
        for x in range(n):
            use(member_fits_none, witness, h, n, x)
    assert is_good(witness, h, n)


members_are_good.without("a true witness", "If it names 1 at each point, no good set has two.")


@proof(of=1, main=True, using=LEARNER)
def good_dimension_le_k_plus_one(
    one: int, witness: Witness, cls: Listed, points: Some, n: Size
) -> None:
    """Any good hypotheses have VC dimension at most $k + 1$."""
    assume(answers_below(witness, n) and cls.has(0) and all(0 <= x < n for x in points))
    assume(all(is_good(witness, cls.member(c), n) for c in cls.positions()), "each is good")
    assert cls.is_binary(points)
    with steps():
        d = witness.k + 1
        last = first_failure(
            cls, lambda c: not cls.has(c) or cls.table(c, points).vc_dimension() <= d
        )
        use(few_points_are_shattered, witness, cls, points, n, last)
    assert cls.has_dimension_at_most(witness.k + one, points)


good_dimension_le_k_plus_one.control(0, name="keeps_k", why="Forgets that the last 1 is free.")

FromWitness = Callable[[DimensionWitness], Learn]


@proof(of=learner_from_witness, main=True, using=LEARNER)
def witness_gives_erm(
    build: FromWitness, witness: Witness, sample: Seen, h: Labels, n: Size
) -> None:
    """On any sample the learner gives a good hypothesis, and no good one makes fewer mistakes."""
    assume(n >= 0 and answers_below(witness, n) and all(0 <= x < n for x, _ in sample))
    assume(is_good(witness, h, n), "h is good")
    with steps():
        stop = reach(sample)
        use(good_rows_are_good, witness, stop, best_good_row(witness, sample), n)
        use(some_row_agrees, witness, stop, h, n)
        rows = good_rows(witness, stop)
        cut = some(row for row in rows if all(padded(row)(x) == h(x) for x in range(stop)))
        use(empirical_error_congruent, padded(cut), h, list(sample))
    learned = build(witness)(sample)
    assert is_good(witness, learned, n)
    assert empirical_error(learned, sample) <= empirical_error(h, sample)


@witness_gives_erm.control
def memorises_the_sample(witness: DimensionWitness) -> Learn:
    """Does as well as any member, but its outputs have no finite dimension."""
    return Textbook("memorising")


@lemma(using=LEARNER)
def samples_are_below(law: Law, m: Size, n: Size) -> None:
    """If each atom is below $n$, then so is each sample that can be drawn."""
    assume(is_distribution(law) and m >= 0 and all(0 <= x < n for x in points_of(law)))
    with steps():
        for sign in (ONE, -ONE):
            below: Callable[[Graph], Rational] = indicator(lambda sample: is_below(sample, n))
            s = sample_where(law, m, (sign, below), each=lambda z: 0 <= z[0] < n)
            unfold(is_below, s, n)
    assert sample_expectation(law, m, lambda sample: is_below(sample, n)) == 1


@proof(of=learner_from_witness, main=True, using=LEARNER)
def witness_gives_learner(
    build: FromWitness,
    witness: Witness,
    law: Law,
    m: Size,
    h: Labels,
    n: Size,
    epsilon: Small,
    delta: Small,
) -> None:
    """From the agnostic `sample_size` for dimension $k + 1$ on, whatever the labels, the learner is
    within $ε$ of each good hypothesis with probability $1 - δ$ or more."""
    assume(is_distribution(law) and all(0 <= x < n for x in points_of(law)))
    assume(n >= 0 and answers_below(witness, n) and is_good(witness, h, n))
    assume(m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)

    def learn(sample: Examples) -> Hypothesis[int, int]:  # which is only ever given such samples
        return build(witness)(sample) if is_below(sample, n) else padded(())

    failure = excess_chance(learn, h, law, m, epsilon)
    with steps():
        cls, d = listed(good_rows(witness, n)), witness.k + 1
        s = hardest_for(learn, h, law, m, cls, epsilon)
        unfold(is_below, s, n)
        assert is_below(s, n)
        use(witness_gives_erm, witness, s, h, n)
        use(empirical_error_congruent, learn(s), build(witness)(s), s)
        use(good_is_listed, witness, law, h, n)
        use(good_is_listed, witness, law, build(witness)(s), n)
        use(listed_are_good, witness, n)
        use(good_dimension_le_k_plus_one, witness, cls, points_of(law), n)
        use(beating_a_member_is_enough, learn, h, law, m, cls, d, epsilon, delta)
        use(samples_are_below, law, m, n)
    assert sample_expectation(law, m, lambda sample: is_below(sample, n)) == 1
    assert failure <= delta or m < sample_size(witness.k + 1, epsilon, delta, agnostic=True)


@witness_gives_learner.control
def stops_before_the_last_point(witness: DimensionWitness) -> Learn:
    """Leaves out the sample's last point, and so lists no good set that holds it."""
    learn = learner_from_witness(witness)
    return lambda sample: learn([(x, y) for x, y in sample if x + 1 < reach(sample)])


# A witness that is true of thresholds, and a case that is large enough for `sample_size`.
NO_DESCENT = DimensionWitness(1, lambda points, pairs: (1, 0))
LOOSE, SURE = Rational(9, 10), Distribution.uniform([(2, 1)])
STEP = {"witness": NO_DESCENT, "h": lambda x: int(x > 1), "n": 4}
witness_gives_learner.pin(law=SURE, m=51, epsilon=LOOSE, delta=LOOSE, **STEP)
witness_gives_erm.pin(sample=[(0, 1), (1, 0), (2, 1)], **STEP)
members_are_good.pin(**STEP)


# From an ERM to a learner. On a finite support, finitely many hypotheses stand for them all.


@lemma(using=LEARNER)
def good_is_listed(witness: Witness, law: Law, h: Labels, n: Size) -> None:
    """Each good hypothesis agrees with a good row on the atoms."""
    assume(n >= 0 and answers_below(witness, n) and is_good(witness, h, n))
    assume(all(0 <= x < n for x in points_of(law)))
    with steps():
        use(some_row_agrees, witness, n, h, n)
        unfold(listed, good_rows(witness, n))
    assert is_listed(law, listed(good_rows(witness, n)), h)


@lemma(using=LEARNER)
def listed_are_good(witness: Witness, n: Size) -> None:
    """As a class, the good rows have a member, and each is good."""
    assume(n >= 0 and answers_below(witness, n))
    cls = listed(good_rows(witness, n))
    with steps():
        use(some_row_is_good, witness, n)
        unfold(listed, good_rows(witness, n))
        for c in cls.positions():
            use(good_rows_are_good, witness, n, good_rows(witness, n)[c], n)
            assert is_good(witness, cls.member(c), n)
    assert cls.has(0) and all(is_good(witness, cls.member(c), n) for c in cls.positions())


def is_listed(
    law: Distribution[tuple[X, int]], cls: CountableClass[X], h: Hypothesis[X, int]
) -> bool:
    """Whether some member agrees with h on the atoms."""
    return any(all(cls.member(c)(x) == h(x) for x in points_of(law)) for c in cls.positions())


@lemma
def empirical_error_congruent(guess: Guess, other: Guess, sample: Drawn) -> None:
    """Hypotheses that agree on a sample make as many mistakes."""
    assume(all(guess(x) == other(x) for x, _ in sample))

    def mistakes(h: Guess, n: int) -> int:
        return sum(zero_one_loss(h, sample[k][0], sample[k][1]) for k in range(n))

    with steps():
        assert by_induction(lambda n: mistakes(guess, n) == mistakes(other, n), len(sample))
    assert empirical_error(guess, sample) == empirical_error(other, sample)


@lemma(using=CONTRACTS)
def listed_deviates_with_a_member(
    law: Source, cls: Class, h: Guess, sample: Drawn, gap: Small
) -> None:
    """If a hypothesis deviates on a sample of atoms, then so does a member that agrees with it."""
    assume(is_distribution(law) and is_listed(law, cls, h))
    assume(all(z[0] in points_of(law) for z in sample))
    with steps():
        members = map(cls.member, cls.positions())
        twin = some(g for g in members if all(g(x) == h(x) for x in points_of(law)))
        use(true_error_congruent, law, twin, h)
        use(empirical_error_congruent, twin, h, sample)
        assert deviates(law, gap)(twin, sample) == deviates(law, gap)(h, sample)
    assert cls.some_member(deviates(law, gap))(sample) or not deviates(law, gap)(h, sample)


@lemma(using=AGNOSTIC)
def beating_a_member_is_enough(
    learn: Learner, h: Guess, law: Source, m: Size, cls: Class, d: Few, epsilon: Small, delta: Small
) -> None:
    """A learner is within $ε$ of a member if, on the hardest sample, it gives a member that makes
    no more mistakes. Here a member is anything that agrees with one on the atoms."""
    assume_dimension(law, cls, d)
    assume(m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    s = hardest_for(learn, h, law, m, cls, epsilon)
    g = learn(s)
    assume(is_listed(law, cls, h) and is_listed(law, cls, g), "both are members")
    assume(empirical_error(g, s) <= empirical_error(h, s), "it makes no more mistakes")
    with steps():
        use(finite_dimension_gives_uniform_convergence, law, m, cls, d, epsilon, delta)
        for one in (g, h):
            use(listed_deviates_with_a_member, law, cls, one, s, epsilon / 2)
        errors = true_error(g, law), true_error(h, law)
        if errors[0] >= errors[1] + epsilon:
            counts = empirical_error(g, s), empirical_error(h, s)
            use(one_of_two_gaps_is_half, len(s), epsilon, *errors, *counts)
    failure = excess_chance(learn, h, law, m, epsilon)
    assert failure <= delta or m < sample_size(d, epsilon, delta, agnostic=True)


# The list that ships, against one made by brute force.


@claim(of=good_functions, no_crosshair="it hashes labellings")
def good_sets_have_dimension_k_plus_one(
    good: Callable[[DimensionWitness, int], FiniteClass],
    table: Annotated[WitnessTable, witness_tables(sized(5, proof=3), max_k=2)],
) -> None:
    """The good sets of a $k$-witness are in dictionary order, and have dimension just $k + 1$."""
    cls = good(table.witness(), table.points + 1)
    assert cls.vc_dimension() == table.k + 1
    assert list(cls.rows) == table.good(table.points + 1)


@good_sets_have_dimension_k_plus_one.control
def avoids_the_witness_at_the_last_point_too(witness: DimensionWitness, points: int) -> FiniteClass:
    """Reads "strictly below" as "up to", in the hope of dimension k."""

    def is_kept(row: Row) -> bool:
        # A table has no answers about the very last point.
        up_to_its_last = [x for x in range(points - 1) if 1 in row[x:]]
        return all(fits_none(padded(row), ruled_out(witness, x)) for x in up_to_its_last)

    return FiniteClass(tuple(filter(is_kept, good_rows(witness, points))))
