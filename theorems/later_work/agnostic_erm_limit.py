"""Agnostic ERM is the limit of computable guesses.

Statement: take a computable presentation with finitely many labels, whose ideal points are indices,
and any sample $S$ of points in its domain. Let $g_t$ be the earliest of the first $t+1$ ideal
points with the fewest mistakes. Each $g_t$ is computable from names, the guess changes at most
$|S|$ times, and its limit is an ERM for the whole class. In general no computable rule can tell
when the limit has been reached.

Why: the indices that label $S$ in a given way form an open set, so some ideal point does as
well as any index. Each change of guess removes a mistake. A rule that stops has read finitely
many hypotheses, and a better one can come after them.

Checked: the guesses for thresholds on named irrational points with any labels, against all real
cutoffs; that on the class of marked pairs the limit shows whether a program halts; the adversary,
against generated stopping rules that read the class as a black box. A few cases have over 1,000
examples or 2,048 stages.

Not checked: other presentations, and how hard ERM is in the Weihrauch lattice.

Source: Ackerman, Asilis, Di, Freer and Tristan, "On computable learning of continuous features"
(arXiv 2111.14630), who bound the strong Weihrauch degree of an ERM, under
more general conditions than those that make it computable. That is cited second-hand. The guesses
and the adversary are our own derivation, from the search over ideal points in their talk, "The
Computability of PAC Learning".

Uses: ideal_point_erm

Contrasts with: no_proper_agnostic_learner, agnostic_erm_conditions

Claims by sentence:
  "its limit is an ERM": the_guesses_settle_on_an_erm
  "no computable rule can tell": the_limit_shows_whether_a_program_halts, no_rule_knows_when_to_stop
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import TypeAlias, TypeVar

from compac.claims import Match, Owed, answer, claim, telling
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
from compac.strategies import RealPoint, Surd
from compac.strategies.candidates.agnostic import stopping_rule
from compac.strategies.candidates.guessers import Guesser
from compac.strategies.named.agnostic import (
    ENOUGH_RATIONALS,
    IRRATIONAL_POINTS,
    IrrationalSample,
    LeapGuesser,
    TwoFates,
    ample_fuel,
    horizon,
)
from compac.strategies.named.numbers import NameErrorPercent, SmallCount
from compac.strategies.reference.mistakes import mistakes
from compac.theory.agnostic import (
    StoppingRule,
    erm_guesses,
    ideal_point_mistakes,
    stopping_rule_attack,
)
from compac.theory.discrete import Support
from compac.theory.separations import marked_pair

X = TypeVar("X")
Guesses: TypeAlias = Callable[
    [Presentation[X, X], Sample[Name[X], int], int, int], Outcome[list[int]]
]


@claim(of=erm_guesses)
def the_guesses_settle_on_an_erm(
    guess: Guesses[Rational], sample: IrrationalSample, error: NameErrorPercent
) -> None:
    """For thresholds, each guess is the earliest best so far, the changes of guess are at most the
    mistakes that they remove, and no real cutoff beats the last guess."""
    named = [(RealPoint(x, (error,)).name(), y) for x, y in sample]
    found = guess(thresholds(), named, ENOUGH_RATIONALS, 9)
    assert isinstance(found, Done), "entry 8 of a name settles each comparison"

    def errs(cutoff: Surd | Rational) -> int:
        return sum((x > cutoff) != y for x, y in sample)

    counts = [errs(cutoff) for cutoff in RATIONALS.first(ENOUGH_RATIONALS)]
    changes = [(old, new) for old, new in pairwise(found.value) if old != new]
    telling(min(counts) < counts[0])
    assert len(changes) <= counts[0] - min(counts) <= len(sample)
    assert found.value == [counts.index(min(counts[: t + 1])) for t in range(len(counts))]
    # Any real cutoff labels the sample as one of its points does, or as one below them all.
    assert counts[found.value[-1]] == min(errs(Rational(-9)), *map(errs, IRRATIONAL_POINTS))


@claim(of=erm_guesses)
def the_limit_shows_whether_a_program_halts(
    guess: Guesses[int], fates: TwoFates, n: SmallCount
) -> None:
    """On the marked pairs and the example $(2n,1)$, the guess moves to $⟨n,s⟩$ at that stage if
    program $n$ halts after $s$ steps, and otherwise never moves."""
    listing = partial(marked_pair, EnumerableSet.domain_of(fates.function()))
    stages, entry = pair(n, horizon(fates) + 1), fates.entry(n)
    found = guess(enumerated(listing), [(Name.constant(2 * n), 1)], stages, 1)
    stage = stages if entry is None else pair(n, entry[0])
    telling(entry is not None)
    assert found == Done([0 if t < stage else stage for t in range(stages)])
    assert isinstance(found, Done) and listing(found.value[-1])(2 * n) == (entry is not None)


@the_guesses_settle_on_an_erm.control
def ties_to_the_latest(
    presentation: Presentation[X, X], sample: Sample[Name[X], int], stages: int, fuel: int
) -> Outcome[list[int]]:
    """Moves to each cutoff that is as good as its guess, and so never settles."""
    errs = answer(ideal_point_mistakes(presentation, sample, stages, fuel))
    return Done([min(range(t, -1, -1), key=errs.__getitem__) for t in range(stages)])


def stops_when_quiet(
    presentation: Presentation[X, X], sample: Sample[Name[X], int], stages: int, fuel: int
) -> Outcome[list[int]]:
    """Stops looking after six stages with no change."""
    errs = answer(ideal_point_mistakes(presentation, sample, stages, fuel))
    guesses = [0]
    for t in range(1, stages):
        old = guesses[-1]
        guesses.append(t if t - old <= 6 and errs[t] < errs[old] else old)
    return Done(guesses)


the_guesses_settle_on_an_erm.control(stops_when_quiet)
the_limit_shows_whether_a_program_halts.control(stops_when_quiet)


@claim(of=stopping_rule_attack)
def no_rule_knows_when_to_stop(
    adversary: Callable[[StoppingRule, Match], int | Owed], rule: LeapGuesser
) -> None:
    """A rule that stops makes a mistake on the adversary's class, which the member just after all
    that it read or named avoids. A rule that waits for a perfect fit owes an answer."""
    candidate, sample = partial(stopping_rule, rule), [(0, 1)]
    place = adversary(candidate, Match(fuel=ample_fuel(rule)))
    if isinstance(rule.guess, Pending):
        assert isinstance(place, Owed)
        return
    assert not isinstance(place, Owed)

    def listing(k: int) -> Support:
        return Support([0] if k == place else [])

    chosen = candidate(listing, sample, ample_fuel(rule))
    assert isinstance(chosen, Done)
    assert mistakes(listing(chosen.value), sample) > mistakes(listing(place), sample)
    # The rule reads up to member `steps`, and then leaps `guess` members further.
    assert place == rule.steps + rule.guess + 1, "no fixed place is beyond every rule"


@no_rule_knows_when_to_stop.control
def goes_just_past_the_use(rule: StoppingRule, match: Match) -> int | Owed:
    """Forgets that a rule may answer with a position that it never read."""
    shown: Name[Support] = Name(lambda _: Support())
    if isinstance(rule(shown, [(0, 1)], match.fuel), Pending):
        return Owed("the example (0, 1)", "an ERM is total")
    return shown.use + 1


def trace() -> Iterator[str]:
    moves = ["A rule for the example (0, 1) stops after 5 stages with no change of guess."]
    stopping_rule_attack(partial(stopping_rule, Guesser(5, 0)), Match(say=moves.append))
    yield from moves
