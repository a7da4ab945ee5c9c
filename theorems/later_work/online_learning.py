"""Online learning, and the Littlestone dimension.

Statement: an online learner predicts each label before it is told it. Let $H$ be a class with two
labels that is not empty. The fewest mistakes that a deterministic learner can promise on the
sequences that $H$ realizes is the Littlestone dimension of $H$, which lies between its VC dimension
and $log_2 |H|$. The standard optimal learner attains it. But some class on $ℕ$ of Littlestone
dimension 1 has no total computable learner with any finite bound on its mistakes.

Why: at most one label of a point leaves the dimension as it was, so a learner that predicts that
label lowers the dimension with each mistake. For the last part, give each pair of a program and a
bound $T$ its own block of $T+1$ points, and label each point against the program's prediction.
The hypotheses have disjoint supports, so the first positive example identifies the target.

Not checked: infinite classes, and learners other than a family of 16 table rules. The adversary
builds only the part of the class that defeats the rule in front of it; the theorem joins these
parts over all programs. Two further results of the source are not run: infinite enumerable classes
of dimension 1 have optimal computable learners (Corollary 28), and some decidable class of finite
dimension has none (Theorem 29).

Source: Hasrati and Ben-David, ALT 2023: Definitions 7 and 9; Theorem 10, which they credit to
Littlestone (1988); and Theorem 30, in finite form.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from compac.claims import Facts, Impossibility, Match, Owed, Refuted, claim, telling
from compac.claims.checkers.online_learner import check
from compac.kernel import FiniteClass, Pending, Row, Sample, TotalLearner
from compac.strategies import Cube, Draw, counts, cubes, domain, finite_classes, labellings, sized
from compac.strategies.reference.online import game_value, worst_case
from compac.theory import littlestone_dimension, standard_optimal_learner
from compac.theory.adversaries.online_learner import Candidate, attack, block_for_bound
from compac.theory.online import version_space

# `finite_classes` is any non-empty set of 0/1 rows on its points. A few random cases go as far as
# a size's `large`.


@claim(of=standard_optimal_learner, main=True)
def optimal_learner_attains_game_value(
    learner_for: Callable[[FiniteClass], TotalLearner[int, int]],
    cls: Annotated[FiniteClass, finite_classes(points=sized(4, proof=3))],
) -> None:
    """The standard optimal learner's worst case is the fewest mistakes that a learner can promise.

    That is the value of the game, which is found by minimax. The worst case is over all orders of
    the points, with any repeat that the learner would miss.
    """
    value = game_value(frozenset(cls.rows))
    telling(value > 0)
    assert worst_case(learner_for(cls), cls) == value


@optimal_learner_attains_game_value.control
def follows_the_first_fit(cls: FiniteClass) -> TotalLearner[int, int]:
    """Predicts with an ERM, which is enough for PAC learning."""
    return TotalLearner(lambda history, x: version_space(cls, history)[0][x])


@optimal_learner_attains_game_value.control
def follows_the_majority(cls: FiniteClass) -> TotalLearner[int, int]:
    """Halves the class with each mistake, though the smaller side may be the deeper one."""

    def predict(history: Sample[int, int], x: int) -> int:
        votes = [row[x] for row in set(version_space(cls, history))]
        return int(votes.count(1) >= votes.count(0))

    return TotalLearner(predict)


# The rows with the binary codes 0 to 6 and 9: a smallest class on 4 points that beats the majority.
optimal_learner_attains_game_value.pin("search:1,0,1,1,1,2,1,3,1,4,1,5,1,6,1,9")


@claim(of=littlestone_dimension, main=True)
def dimension_eq_game_value(
    dimension: Callable[[FiniteClass], int],
    cls: Annotated[FiniteClass, finite_classes(points=sized(5, proof=3))],
) -> None:
    """The Littlestone dimension of $H$ is the fewest mistakes that a learner can promise, and it
    lies between the VC dimension and $log_2 |H|$."""
    found, rows = dimension(cls), frozenset(cls.rows)
    telling(len(rows) > 1)
    assert found == game_value(rows)
    assert cls.vc_dimension() <= found
    assert 2**found <= len(rows)


@dimension_eq_game_value.control
def logarithm_of_the_size(cls: FiniteClass) -> int:
    """Takes the bound of the halving argument to be attained. Singletons show that it is not."""
    return len(set(cls.rows)).bit_length() - 1


# No computable learner.

ONLINE_LEARNER = Impossibility(
    "online-learner",
    signature="(history: list[tuple[int, int]], x: int) -> int",
    promise="keeps to its mistake bound on the class of Littlestone dimension 1 built against it",
    adversary=attack,
    checker=check,
    size_fact="bound",
)


@dataclass(frozen=True)
class Rule:
    """Looks up the last label and the majority label in `table`. It waits in round `waits_at`."""

    table: Row
    waits_at: int | None = None

    def __call__(self, history: Sample[int, int], x: int) -> int | Pending:
        if len(history) == self.waits_at:
            return Pending()
        labels = [label for _, label in history] or [x % 2]
        return self.table[2 * labels[-1] + (2 * sum(labels) > len(labels))]


@domain(
    "any rule in the last label and the majority label, which may wait in a round up to {last}; "
    "and a claimed bound of 0 to {most} mistakes"
)
def rules_and_bounds(draw: Draw, last: int, most: int) -> tuple[Rule, int]:
    waits_at = draw.index(last + 1) if draw.index(4 if draw.searching else 2) == 1 else None
    return Rule(draw(labellings(points=4)), waits_at), draw.towards(0, most)


def waits(candidate: Candidate, bound: int) -> bool:
    """Whether a rule is silent in one of the first `bound` + 1 rounds."""
    return any(candidate([(0, 0)] * rounds, 0) == Pending() for rounds in range(bound + 1))


# A rule with bound T is shown the T + 1 points from T(T+1)/2 on, in order, each labelled against
# its prediction. The target with those labels there, and 0 elsewhere, realizes that sequence, and a
# checker confirms all T + 1 mistakes. Just the rules that `waits` picks out are reported as silent.
adversary_wins = ONLINE_LEARNER.claim(
    rules_and_bounds(last=sized(8, proof=4), most=sized(12, proof=6, large=300)),
    owes=waits,
    name="adversary_wins",
    main=True,
)


@adversary_wins.control
def withholds_the_history(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Fixes all the labels against the learner's first hypothesis, and forgets that it adapts."""
    return attack(lambda _, x: candidate([], x), match)


@claim(of=block_for_bound, main=True)
def adversary_class_has_dimension_one(
    points_for: Callable[[int], range],
    table: Annotated[Row, labellings(points=4)],
    last: Annotated[int, counts(2, sized(7, proof=6))],
) -> None:
    """The targets that beat one rule at the bounds up to `last` have Littlestone dimension at most
    1, and on the last one's block the optimal learner makes one mistake at most."""
    targets = []
    for bound in range(last + 1):
        result = attack(Rule(table), Match(bound))  # the mistake bound that the rule claims
        assert isinstance(result, Refuted)
        labels = Facts(result.facts).integers("labels")
        targets.append(dict(zip(points_for(bound), labels, strict=True)))
    points = range(1 + max(x for target in targets for x in target))
    cls = FiniteClass(tuple(tuple(target.get(x, 0) for x in points) for target in targets))
    telling(len(set(cls.rows)) > 2)
    assert littlestone_dimension(cls) == min(len(set(cls.rows)) - 1, 1)
    run, predict = list(targets[-1].items()), standard_optimal_learner(cls).predict
    assert sum(predict(run[:k], x) != y for k, (x, y) in enumerate(run)) <= 1


@adversary_class_has_dimension_one.control
def shares_its_points(bound: int) -> range:
    """Starts every block at 0, so that the supports overlap."""
    return range(bound + 1)


# Two classes whose dimension is known.


@claim(of=littlestone_dimension)
def thresholds_force_binary_search(
    dimension: Callable[[FiniteClass], int],
    n: Annotated[int, counts(1, sized(16, proof=16, large=64))],
) -> None:
    """The $n+1$ thresholds on $n$ points have VC dimension 1, and Littlestone dimension
    $⌊log_2(n+1)⌋$."""
    thresholds = FiniteClass(tuple((0,) * k + (1,) * (n - k) for k in range(n + 1)))
    found = dimension(thresholds)
    assert thresholds.vc_dimension() == 1
    assert 2**found <= n + 1 < 2 ** (found + 1)


thresholds_force_binary_search.control(
    FiniteClass.vc_dimension,
    why="Bounds the mistakes by the VC dimension, though the teacher picks points adaptively.",
)


@claim(of=littlestone_dimension, no_crosshair="it hashes labellings")
def cube_needs_every_corner(
    dimension: Callable[[FiniteClass], int],
    cube: Annotated[Cube, cubes(max_axes=sized(4, proof=4, large=9))],
) -> None:
    """A cube, which has every choice between a low and a high label at its last $d$ points, has
    Littlestone dimension $d$. Without its highest corner it has $d - 1$, and at the first of those
    points the optimal learner then predicts the low label, as it must."""
    rest = cube.without_highest_corner()
    assert dimension(cube.whole()) == cube.axes
    assert dimension(rest) == cube.axes - 1
    for rows in (rest.rows, rest.rows[::-1]):
        learner = standard_optimal_learner(FiniteClass(rows))
        assert learner.predict([], rest.points - cube.axes) == cube.low


cube_needs_every_corner.control(logarithm_of_the_size)
