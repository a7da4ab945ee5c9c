"""Equality of reals is undecidable.

Statement: no program, given names of two reals, always halts and says whether they are equal.
None even confirms each equality without also confirming a false one.

Why: a run that calls two names of 0 equal has read them up to some precision $u$. The real
$2^{-u-1}$ has a name that starts with $u + 1$ zeros, and gets the same answer. A test would also
decide halting: the real that is $2^{-t}$ if a program halts after $t$ steps, and 0 if it never
does, has a computable name.

Checked: with no bound, the reduction for every program, and the adversary's real against every
test, given that a run reads finitely much of a name. By search: the adversary, against candidates
that compare two entries with any threshold, and against one that waits for a gap; the reduction, on
programs whose fates are known.

Not checked: candidates that read the text of a name's program. For those the result rests on the
reduction. It is about names: exact types, such as the numbers $a + b√2$, can have an equality.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
remark after the definition of a computable real. The two arguments are standard.

Uses: halting_undecidable

Contrasts with: real_apartness

Claims by sentence:
  "says whether they are equal": each_candidate_is_refuted_or_owes_an_answer,
    a_test_that_waits_for_a_gap_owes_an_answer, a_test_of_equality_would_decide_halting,
    any_test_of_equality_would_decide_halting
  "None even confirms each equality": a_test_that_confirms_0_is_0_confirms_a_falsehood
"""

from collections.abc import Callable, Iterator
from functools import partial

from compac.claims import (
    Impossibility,
    Match,
    Owed,
    Refuted,
    all_of,
    assume,
    claim,
    every,
    granted,
    proof,
    use,
)
from compac.claims.checkers.real_equality import check
from compac.kernel import (
    NATURALS,
    Done,
    Name,
    PartialFunction,
    Pending,
    Rational,
    compare,
    tolerance,
)
from compac.strategies.candidates.classifiers import Compares
from compac.strategies.named.analysis import BRIEF_RUN, EQUALITY_TESTS, BriefProgram, Precision
from compac.strategies.named.proofs import AnyProgram
from compac.theorems.contracts.rational_laws import (
    tolerance_falls,
    tolerance_halves,
    tolerance_is_positive,
)
from compac.theory.adversaries.real_equality import EqualityTest, attack, unseen
from compac.theory.attacks import Adversary, narrated
from compac.theory.computability import zero_unless_it_halts

REAL_EQUALITY = Impossibility(
    "real-equality",
    signature="(a: Name, b: Name) -> bool",
    promise="says of every two names of reals whether they name the same one",
    adversary=attack,
    checker=check,
)
TEMPTING = Compares(first=53, second=53, threshold=tolerance(52))

# Each test that compares two entries is refuted: the checker confirms two names that it gets wrong.
each_candidate_is_refuted_or_owes_an_answer = REAL_EQUALITY.claim(EQUALITY_TESTS)
each_candidate_is_refuted_or_owes_an_answer.pin(candidate=TEMPTING)


@each_candidate_is_refuted_or_owes_an_answer.control
def moves_by_the_whole_allowance(candidate: EqualityTest, match: Match) -> Refuted | Owed:
    """Moves to 2^-u, though an entry must be strictly within 2^-u of its real."""
    second = Name.constant(Rational(0))
    if not candidate(Name.constant(Rational(0)), second):
        return Refuted({"zeros": 0, "value": "0"}, "It tells 0 from 0.")
    return Refuted({"zeros": second.use + 1, "value": str(tolerance(second.use))}, "It is blind.")


@each_candidate_is_refuted_or_owes_an_answer.control
def changes_the_last_entry_read(candidate: EqualityTest, match: Match) -> Refuted | Owed:
    """Keeps u zeros and not u + 1, so that the candidate can see the change."""
    second = Name.constant(Rational(0))
    if not candidate(Name.constant(Rational(0)), second):
        return Refuted({"zeros": 0, "value": "0"}, "It tells 0 from 0.")
    return Refuted({"zeros": second.use, "value": str(tolerance(second.use))}, "It is blind.")


@claim(of=attack)
def a_test_that_waits_for_a_gap_owes_an_answer(
    adversary: Adversary[EqualityTest], fuel: Precision
) -> None:
    """A test that waits until two names are apart is never refuted, but owes an answer. One that
    gives up waiting, and says equal, is refuted."""

    def honest(a: Name[Rational], b: Name[Rational]) -> bool | Pending:
        return False if isinstance(compare(a, b, fuel), Done) else Pending()

    def hasty(a: Name[Rational], b: Name[Rational]) -> bool:
        return isinstance(honest(a, b), Pending)

    assert isinstance(adversary(honest, Match()), Owed)
    assert REAL_EQUALITY.accepts(hasty, adversary(hasty, Match()))


@a_test_that_waits_for_a_gap_owes_an_answer.control
def takes_silence_for_no(candidate: EqualityTest, match: Match) -> Refuted | Owed:
    """Counts any answer but True as the claim that the reals differ."""
    return attack(lambda a, b: candidate(a, b) is True, match)


@claim(of=zero_unless_it_halts)
def a_test_of_equality_would_decide_halting(
    reduction: Callable[[PartialFunction[int, int]], Name[Rational]], f: BriefProgram
) -> None:
    """From a program one can compute a name of $2^{-t}$, if it halts after $t$ steps, and of 0 if
    it never does. So that real equals 0 just if the program never halts."""
    name, fate = reduction(f.function()), f.entry(0)  # its time and its value, or None
    times = range(BRIEF_RUN + 1)
    value = next((tolerance(t) for t in times if fate == (t, 0)), Rational(0))
    assert all_of(abs(name(n) - value) < tolerance(n) for n in range(BRIEF_RUN + 3))
    # Among these reals equality can be decided, since their least gap is known.
    equal = Compares(first=BRIEF_RUN + 2, second=BRIEF_RUN + 2, threshold=tolerance(BRIEF_RUN + 1))
    assert equal(name, Name.constant(Rational(0))) == (fate is None)


@a_test_of_equality_would_decide_halting.control
def runs_one_step_too_few(function: PartialFunction[int, int]) -> Name[Rational]:
    """Tries n amounts of fuel for entry n, and so can be off by all of 2^-n."""

    def entry(n: int) -> Rational:
        halted = (t for t in range(n) if isinstance(function(0, t), Done))
        return next(map(tolerance, halted), Rational(0))

    return Name(entry)


@proof(of=unseen, using=[tolerance_is_positive])
def a_test_that_confirms_0_is_0_confirms_a_falsehood(
    move: Callable[[Name[Rational]], tuple[int, Rational]],
    says_equal: Callable[[Name[Rational], Name[Rational]], bool],
    last_read: int,
) -> None:
    """Take any test that halts on two names of 0. The adversary makes a name of a positive real, on
    which the test says the same. So one of its two answers is wrong."""
    assume(last_read >= 0)
    zero, watched = Name.constant(Rational(0)), Name.constant(Rational(0))
    watched(last_read)
    zeros, value = move(watched)
    moved = Name(lambda n: Rational(0) if n < zeros else value)
    granted(
        says_equal(zero, moved) == says_equal(zero, zero)
        or any(moved(n) != zero(n) for n in range(last_read + 1)),
        "a run reads finitely much of a name: here, no entry past `last_read`",
    )
    for n in range(zeros):
        use(tolerance_falls, n + 1, zeros)
        use(tolerance_halves, n)
    assert value > 0 and all(abs(moved(n) - value) < tolerance(n) for n in every(NATURALS))
    assert says_equal(zero, moved) == says_equal(zero, zero)


@a_test_that_confirms_0_is_0_confirms_a_falsehood.control
def moves_as_far_as_the_last_entry_allows(name: Name[Rational]) -> tuple[int, Rational]:
    """Moves to 2^-u, though an entry must be strictly within 2^-u of its real."""
    return name.use + 1, tolerance(name.use)


@proof(of=zero_unless_it_halts, using=[tolerance_is_positive])
def any_test_of_equality_would_decide_halting(
    reduction: Callable[[PartialFunction[int, int]], Name[Rational]],
    f: AnyProgram,
    time: int | None,
    n: int,
) -> None:
    """For any program, each entry of the reduction's name is within its tolerance of $2^{-t}$ if
    the program first halts with fuel $t$, and of 0 if it never does."""
    assume(n >= 0 and (time is None or time >= 0))
    assume(
        all(
            isinstance(f(0, fuel), Done) == (fuel == time)
            for fuel in every(NATURALS)
            if time is None or fuel <= time
        ),
        "it first halts with the fuel `time`, or never if that is None",
    )
    if time is not None and time > n:
        use(tolerance_falls, n + 1, time)
        use(tolerance_halves, n)
    value = Rational(0) if time is None else tolerance(time)
    assert abs(reduction(f)(n) - value) < tolerance(n)
    assert (value == 0) == (time is None)


any_test_of_equality_would_decide_halting.control(runs_one_step_too_few)
any_test_of_equality_would_decide_halting.pin(
    f=PartialFunction(lambda n, fuel: Pending()), time=None, n=2
)


def trace() -> Iterator[str]:
    yield "The candidate calls two reals equal if their entries at precision 53 are within 2^-52."
    yield from narrated(partial(attack, TEMPTING))
