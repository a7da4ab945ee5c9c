"""Agnostic ERM is the limit of computable guesses.

Statement: take a computable presentation with finitely many labels, whose ideal points are indices,
and any sample $S$ of points in its domain. Let $g_t$ be the earliest of the first $t+1$ ideal
points with the fewest mistakes. Each $g_t$ is computable from names, the guess changes at most
$|S|$ times, and its limit is an ERM for the whole class. In general no computable rule can tell
when the limit has been reached.

Why: the indices that label $S$ in a given way form an open set, so some ideal point does as
well as any index. Each change of guess removes a mistake. A rule that stops has read finitely
many hypotheses, and a better one can come after them.

Not checked: presentations other than the thresholds and the marked pairs, and so more than two
labels; stopping rules other than those below, which read the class as a black box; how hard ERM is
in the Weihrauch lattice.

Source: the guesses and the adversary are our own derivation, from the talk's search over ideal
points. Ackerman, Asilis, Di, Freer and Tristan, arXiv 2111.14630, cited second-hand, bound the
strong Weihrauch degree of an ERM, under more general conditions than those that make it computable.

Uses: ideal_point_erm

Contrasts with: no_proper_agnostic_learner, agnostic_erm_conditions
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Annotated, Literal, TypeAlias, TypeVar

from compac.claims import answer, claim, telling
from compac.kernel import (
    RATIONALS,
    Done,
    EnumerableSet,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    Sample,
    enumerated,
    pair,
    thresholds,
)
from compac.strategies import (
    Draw,
    RealPoint,
    Surd,
    Timetable,
    counts,
    domain,
    lists,
    partial_functions,
    sized,
)
from compac.strategies.reference.mistakes import mistakes
from compac.theory import Support, marked_pair
from compac.theory.agnostic import erm_guesses
from compac.theory.discrete import Examples, Listing

X = TypeVar("X")
Guesses: TypeAlias = Callable[
    [Presentation[X, X], Sample[Name[X], int], int, int], Outcome[list[int]]
]
"""From a class, a sample, a number of stages and fuel, to the positions of $g_0, g_1, …$."""

POINTS = [Surd(Rational(0), (Rational(k, 4),)) for k in (8, 1, -4, 2, 4, -2)]
STAGES = 14  # so many of the first rationals have one in each gap of the points, and past each end


@domain("one of the first {count} of 2√2, √2/4, -√2, √2/2, √2, -√2/2, with either label")
def irrational_examples(draw: Draw, count: int) -> tuple[Surd, int]:
    return draw.choice(POINTS[:count]), draw.index(2)


@claim(of=erm_guesses, main=True)
def guesses_converge_to_erm(
    guess: Guesses[Rational],
    sample: Annotated[
        list[tuple[Surd, int]],
        lists(irrational_examples(sized(6, proof=5)), max_size=sized(8, proof=3)),
    ],
    percent: Literal[99, -99],
) -> None:
    """For thresholds, each guess is the earliest best so far, the changes of guess are at most the
    mistakes that they remove, and no real cutoff beats the last guess.

    Ideal point $t$ is the $t$-th rational cutoff $c$, which labels $x$ with 1 if $x > c$. Each
    entry of a point's name is off by that `percent` of the error that it is allowed.
    """
    named = [(RealPoint(x, (percent,)).name(), y) for x, y in sample]
    found = guess(thresholds(), named, STAGES, 9)
    assert isinstance(found, Done), "entry 8 of a name settles each comparison"

    def mistakes_at(cutoff: Surd | Rational) -> int:
        return sum((x > cutoff) != y for x, y in sample)

    errors = [mistakes_at(cutoff) for cutoff in RATIONALS.first(STAGES)]
    changes = sum(old != new for old, new in pairwise(found.value))
    telling(min(errors) < errors[0])
    assert changes <= errors[0] - min(errors) <= len(sample)
    assert found.value == [errors.index(min(errors[: t + 1])) for t in range(STAGES)]
    # Any real cutoff labels the sample as one of the points does, or as one below them all.
    assert errors[found.value[-1]] == min(mistakes_at(Rational(-9)), *map(mistakes_at, POINTS))


def stops_when_quiet(
    presentation: Presentation[X, X], sample: Sample[Name[X], int], stages: int, fuel: int
) -> Outcome[list[int]]:
    """Stops looking after six stages with no change."""
    kept = [0]
    for new in answer(erm_guesses(presentation, sample, stages, fuel))[1:]:
        kept.append(new if new - kept[-1] <= 6 else kept[-1])
    return Done(kept)


guesses_converge_to_erm.control(stops_when_quiet)


@claim(of=erm_guesses, main=True)
def limit_decides_halting(
    guess: Guesses[int],
    f: Annotated[Timetable, partial_functions(period=2, time=sized(9, proof=6), top=0)],
    n: Annotated[int, counts(0, sized(9, proof=3))],
) -> None:
    """On the example $(2n,1)$, the guess moves to $⟨n,s⟩$ at that stage if $f$ halts on $n$ after
    $s$ steps, and otherwise never moves. So the limit fits the example just if $f$ halts on $n$.

    The class is the marked pairs: member $⟨n,s⟩$ is the set of $2n$ and $2⟨n,s⟩+1$ if $f$ halts on
    $n$ after exactly $s$ steps, and is otherwise empty. On the even inputs $f$ either diverges, or
    gives 0 (its `top`) after one number of steps from 0 to `time`; and likewise, independently, on
    the odd, as its `period` is 2.
    """
    listing = partial(marked_pair, EnumerableSet.domain_of(f.function()))
    halt = f.entry(n)  # the running time and the value, or None if f diverges on n
    stages = pair(n, 10)  # past the slowest halt
    found = guess(enumerated(listing), [(Name.constant(2 * n), 1)], stages, 1)
    move = stages if halt is None else pair(n, halt[0])
    telling(halt is not None)
    assert found == Done([0 if t < move else move for t in range(stages)])
    assert isinstance(found, Done) and listing(found.value[-1])(2 * n) == (halt is not None)


limit_decides_halting.control(stops_when_quiet)

StoppingRule: TypeAlias = Callable[[Listing, Examples, int], Outcome[int]]
"""A would-be ERM for all listed classes. It takes fuel, and answers with a position."""


def fooling_position(rule: StoppingRule, fuel: int) -> int | Pending:
    """Where to list the set {0}, among empty sets, so that the rule misses it."""
    empty_sets: Name[Support] = Name(lambda _: Support())  # a name's `use` is how far it was read
    chosen = rule(empty_sets, [(0, 1)], fuel)
    return chosen if isinstance(chosen, Pending) else max(empty_sets.use, chosen.value) + 1


@claim(of=fooling_position, main=True)
def stopping_rule_is_fooled(
    adversary: Callable[[StoppingRule, int], int | Pending],
    patience: Annotated[int, counts(0, sized(60, proof=60, large=2_400))],  # a few go to 2,400
    leap: Literal[0, 1, 2, 3, "it waits"],
) -> None:
    """On the adversary's class, a rule that gives up gets $(0,1)$ wrong, and the member just after
    all that it read or named gets it right. A rule that waits for a perfect fit never answers."""

    def rule(listing: Listing, sample: Examples, fuel: int) -> Outcome[int]:
        """Looks for a fit up to member `patience`. Then it names member 0, or one `leap` ahead."""
        for k in range(fuel):
            if mistakes(listing(k), sample) == 0:
                return Done(k)
            if k == patience and leap != "it waits":
                return Done(k + leap if leap else 0)
        return Pending()

    sample, fuel = [(0, 1)], patience + 80
    position = adversary(rule, fuel)
    if leap == "it waits":
        assert isinstance(position, Pending)
        return
    assert isinstance(position, int)

    def listing(k: int) -> Support:
        return Support([0] if k == position else [])

    chosen = rule(listing, sample, fuel)
    assert isinstance(chosen, Done)
    assert mistakes(listing(chosen.value), sample) > mistakes(listing(position), sample)
    assert position == patience + leap + 1, "no fixed position is beyond every rule"


@stopping_rule_is_fooled.control
def goes_just_past_the_use(rule: StoppingRule, fuel: int) -> int | Pending:
    """Forgets that a rule may answer with a position that it never read."""
    empty_sets: Name[Support] = Name(lambda _: Support())
    chosen = rule(empty_sets, [(0, 1)], fuel)
    return chosen if isinstance(chosen, Pending) else empty_sets.use + 1
