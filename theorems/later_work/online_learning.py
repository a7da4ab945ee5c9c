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

Checked: on small classes, the dimension against the value of the game, found by minimax, and the
optimal learner's worst case over all orders of the points. Thresholds, where the two dimensions
part, and cubes, with up to 512 hypotheses or 300 points. The adversary against generated learners,
and the dimension of the class that it builds.

Not checked: infinite classes. The adversary builds only the part of the class that defeats the
learner in front of it; the theorem joins these parts over all programs. Two further results of
the source are not run: infinite enumerable classes of dimension 1 have optimal computable
learners (Corollary 28), and some decidable class of finite dimension has none (Theorem 29).

Source: Hasrati and Ben-David, "On Computable Online Learning" (ALT 2023, PMLR 201): Definitions 7
and 9; Theorem 10, which they credit to Littlestone (1988); and Theorem 30, in finite form.

Claims by sentence:
  "is the Littlestone dimension of": dimension_is_the_value_of_the_game, a_cube_needs_every_corner,
    thresholds_force_a_binary_search
  "The standard optimal learner attains it": the_optimal_learner_attains_the_value_of_the_game
  "has no total computable learner": each_candidate_is_refuted_or_owes_an_answer,
    the_class_that_beats_a_learner_has_dimension_one
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from compac.claims import Facts, Impossibility, Match, Owed, Refuted, claim, telling
from compac.claims.checkers.online_learner import check
from compac.kernel import FiniteClass, Pending, Sample, TotalLearner
from compac.strategies.candidates.learners import OnlineRule
from compac.strategies.named.classes import SmallClass
from compac.strategies.named.cubes import AnyCube
from compac.strategies.named.rosters import (
    RULES_WITH_MISTAKE_BOUNDS,
    FourLabels,
    MistakeBound,
    PointCount,
    TinyBinaryClass,
)
from compac.strategies.reference.online import game_value, worst_case
from compac.theory.adversaries.online_learner import Candidate, attack, block_for_bound
from compac.theory.attacks import narrated
from compac.theory.dimensions import littlestone_dimension
from compac.theory.online import standard_optimal_learner, version_space


@claim(of=standard_optimal_learner)
def the_optimal_learner_attains_the_value_of_the_game(
    learner_for: Callable[[FiniteClass], TotalLearner[int, int]], hypotheses: TinyBinaryClass
) -> None:
    """The standard optimal learner's worst case is the fewest mistakes that a learner can promise.

    The worst case is over all orders of the points, with any repeat that the learner would miss.
    """
    value = game_value(frozenset(hypotheses.rows))
    telling(value > 0)
    assert worst_case(learner_for(hypotheses), hypotheses) == value


@the_optimal_learner_attains_the_value_of_the_game.control
def follows_the_first_fit(cls: FiniteClass) -> TotalLearner[int, int]:
    """Predicts with an ERM, which is enough for PAC learning."""
    return TotalLearner(lambda history, x: version_space(cls, history)[0][x])


@the_optimal_learner_attains_the_value_of_the_game.control
def follows_the_majority(cls: FiniteClass) -> TotalLearner[int, int]:
    """Halves the class with each mistake, though the smaller side may be the deeper one."""

    def predict(history: Sample[int, int], x: int) -> int:
        votes = [row[x] for row in set(version_space(cls, history))]
        return int(votes.count(1) >= votes.count(0))

    return TotalLearner(predict)


# The rows with the binary codes 0 to 6 and 9: a smallest class on 4 points that beats the majority.
the_optimal_learner_attains_the_value_of_the_game.pin("search:1,0,1,1,1,2,1,3,1,4,1,5,1,6,1,9")


@claim(of=littlestone_dimension)
def dimension_is_the_value_of_the_game(
    dimension: Callable[[FiniteClass], int], hypotheses: SmallClass
) -> None:
    """The Littlestone dimension of $H$ is the fewest mistakes that a learner can promise, and it
    lies between the VC dimension and $log_2 |H|$."""
    found, rows = dimension(hypotheses), frozenset(hypotheses.rows)
    telling(len(rows) > 1)
    assert found == game_value(rows)
    assert hypotheses.vc_dimension() <= found
    assert 2**found <= len(rows)


@dimension_is_the_value_of_the_game.control
def logarithm_of_the_size(cls: FiniteClass) -> int:
    """Takes the bound of the halving argument to be attained. Singletons show that it is not."""
    return len(set(cls.rows)).bit_length() - 1


@claim(of=littlestone_dimension)
def a_cube_needs_every_corner(dimension: Callable[[FiniteClass], int], cube: AnyCube) -> None:
    """A cube with $d$ axes has Littlestone dimension $d$. Without its highest corner it has
    $d - 1$, and on an axis the optimal learner then predicts the low label, as it must."""
    rest = cube.without_its_last()
    assert dimension(cube.whole()) == cube.axes
    assert dimension(rest) == cube.axes - 1
    first_axis = cube.strays  # that many other points come before the axes
    for rows in (rest.rows, rest.rows[::-1]):
        assert standard_optimal_learner(FiniteClass(rows)).predict([], first_axis) == cube.low


a_cube_needs_every_corner.control(logarithm_of_the_size)


@claim(of=littlestone_dimension)
def thresholds_force_a_binary_search(
    dimension: Callable[[FiniteClass], int], n: PointCount
) -> None:
    """The $n+1$ thresholds on $n$ points have VC dimension 1, and Littlestone dimension
    $⌊log_2(n+1)⌋$."""
    thresholds = FiniteClass(tuple((0,) * k + (1,) * (n - k) for k in range(n + 1)))
    found = dimension(thresholds)
    assert thresholds.vc_dimension() == 1
    assert 2**found <= n + 1 < 2 ** (found + 1)


thresholds_force_a_binary_search.control(
    FiniteClass.vc_dimension,
    why="Bounds the mistakes by the VC dimension, though the teacher picks points adaptively.",
)

ONLINE_LEARNER = Impossibility(
    "online-learner",
    signature="(history: list[tuple[int, int]], x: int) -> int",
    promise="keeps to its mistake bound on the class of Littlestone dimension 1 built against it",
    adversary=attack,
    checker=check,
    size_fact="bound",
)


def waits(candidate: Candidate, bound: int) -> bool:
    """Whether a rule is silent in one of the first `bound` + 1 rounds."""
    return any(candidate([(0, 0)] * rounds, 0) == Pending() for rounds in range(bound + 1))


# Each rule that answers is refuted: the checker confirms one mistake more than its bound. A rule
# that is silent in one of those rounds owes an answer.
each_candidate_is_refuted_or_owes_an_answer = ONLINE_LEARNER.claim(
    RULES_WITH_MISTAKE_BOUNDS, owes=waits
)


@each_candidate_is_refuted_or_owes_an_answer.control
def withholds_the_history(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Fixes all the labels against the learner's first hypothesis, and forgets that it adapts."""
    return attack(lambda _, x: candidate([], x), match)


@each_candidate_is_refuted_or_owes_an_answer.control
def stops_at_the_bound(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Forces as many mistakes as the learner allowed for, and not one more."""
    return attack(candidate, Match(max(match.size - 1, 0)))


@claim(of=block_for_bound)
def the_class_that_beats_a_learner_has_dimension_one(
    points_for: Callable[[int], range], table: FourLabels, last: MistakeBound
) -> None:
    """The targets that beat one learner at the bounds up to `last` have Littlestone dimension at
    most 1, and on the last one's block the optimal learner makes one mistake at most.

    The learner that is beaten looks up its last label and its majority label in `table`.
    """
    targets = []
    for bound in range(last + 1):
        result = attack(OnlineRule(table), Match(bound))
        assert isinstance(result, Refuted)
        labels = Facts(result.facts).integers("labels")
        targets.append(dict(zip(points_for(bound), labels, strict=True)))
    points = range(1 + max(x for target in targets for x in target))
    beating = FiniteClass(tuple(tuple(target.get(x, 0) for x in points) for target in targets))
    telling(len(set(beating.rows)) > 2)
    assert littlestone_dimension(beating) == min(len(set(beating.rows)) - 1, 1)
    run, predict = list(targets[-1].items()), standard_optimal_learner(beating).predict
    assert sum(predict(run[:k], x) != y for k, (x, y) in enumerate(run)) <= 1


@the_class_that_beats_a_learner_has_dimension_one.control
def shares_its_points(bound: int) -> range:
    """Starts every block at 0, so that the supports overlap."""
    return range(bound + 1)


def trace() -> Iterator[str]:
    yield "A learner that repeats the last label claims to make at most 3 mistakes."
    yield from narrated(lambda match: attack(OnlineRule((0, 0, 1, 1)), replace(match, size=3)))
