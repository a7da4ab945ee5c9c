"""Equality of reals is undecidable.

Statement: no program, given names of two reals, always halts and says whether they are equal.
None even confirms each equality without also confirming a false one.

Why: a run that calls two names of 0 equal has read them up to some precision $u$. The real
$2^{-u-1}$ has a name that starts with $u + 1$ zeros, and gets the same answer. A test would also
decide halting: the real that is $2^{-t}$ if a program halts after $t$ steps, and 0 if it never
does, has a computable name.

Not checked: tests that read the text of a name's program. The reduction covers those, given that
halting is undecidable. The result is about names: an exact type, such as the numbers $a + b√2$, can
have an equality.

Source: the talk, the remark after the definition of a computable real. Both arguments are standard.

Uses: close_reals_look_alike, halting_undecidable

Contrasts with: real_apartness
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from compac.claims import (
    Impossibility,
    Match,
    Owed,
    Refuted,
    assume,
    claim,
    every,
    proof,
    steps,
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
from compac.strategies import Draw, Timetable, counts, domain, partial_functions, rationals, sized
from compac.theorems.analysis.close_reals_look_alike import runs_on_one_start_agree
from compac.theorems.contracts.rational_laws import (
    tolerance_falls,
    tolerance_halves,
    tolerance_is_positive,
)
from compac.theory import zero_unless_it_halts
from compac.theory.adversaries.real_equality import EqualityTest, attack, mistaken_for_zero
from compac.theory.analysis import Program, run_on

Machine = PartialFunction[int, int]


# `tolerance(n)` is 2^-n. In a proof, a `Rational` stands for any real. `using=` and `steps()` give
# the prover hints, and assume nothing.
@proof(of=mistaken_for_zero, using=[tolerance_is_positive], main=True)
def every_test_confuses_0_with_a_positive_real(
    adversary: Callable[[Name[Rational]], tuple[int, Rational]],
    test: Program[tuple[Rational, Rational]],
    last_read: int,
) -> None:
    """Let any test read two names of 0 up to entry `last_read`. The adversary makes a name of a
    positive real, on which the test has the same outcome. So if it answers, it errs on one."""
    assume(last_read >= 0)
    watched = Name.constant(Rational(0))
    watched(last_read)  # The adversary sees only how far the test has read.
    zeros, value = adversary(watched)
    moved = Name(lambda n: Rational(0) if n < zeros else value)
    equal = Name.constant((Rational(0), Rational(0)))
    unequal = Name(lambda n: (Rational(0), moved(n)))
    with steps():
        for n in range(zeros):
            use(tolerance_falls, n + 1, zeros)
            use(tolerance_halves, n)
        use(runs_on_one_start_agree, test, equal, unequal, last_read + 1)
    assert value > 0 and all(abs(moved(n) - value) < tolerance(n) for n in every(NATURALS))
    assert run_on(test, unequal, last_read + 1) == run_on(test, equal, last_read + 1)


@every_test_confuses_0_with_a_positive_real.control
def moves_by_the_whole_tolerance(name: Name[Rational]) -> tuple[int, Rational]:
    """Moves to 2^-u, though an entry must be strictly within 2^-u of its real."""
    return name.use + 1, tolerance(name.use)


# The proof is of every program. Its plain runs draw ones that diverge, or halt within 5 steps.
@proof(of=zero_unless_it_halts, using=[tolerance_is_positive], main=True)
def real_is_0_iff_program_never_halts(
    reduction: Callable[[Machine], Name[Rational]],
    f: Annotated[Machine, partial_functions(period=1, time=5, top=1).map(Timetable.function)],
    time: int | None,
    n: int,
) -> None:
    """For any program, the reduction gives a name of $2^{-t}$ if the program first halts with fuel
    $t$, and of 0 if it never does. So a test of equality would decide halting."""
    assume(n >= 0 and (time is None or time >= 0))
    assume(
        all(
            isinstance(f(0, fuel), Done) == (fuel == time)
            for fuel in every(NATURALS)
            if time is None or fuel <= time
        ),
        "it first halts with the fuel `time`, or never if that is None",
    )
    with steps():
        if time is not None and time > n:
            use(tolerance_falls, n + 1, time)
            use(tolerance_halves, n)
    value = Rational(0) if time is None else tolerance(time)
    assert abs(reduction(f)(n) - value) < tolerance(n)
    assert (value == 0) == (time is None)


real_is_0_iff_program_never_halts.pin(f=Machine(lambda n, fuel: Pending()), time=None, n=2)
real_is_0_iff_program_never_halts.pin(f=Machine(lambda n, fuel: Done(0)), time=0, n=0)


@real_is_0_iff_program_never_halts.control
def runs_one_step_too_few(f: Machine) -> Name[Rational]:
    """Tries n amounts of fuel for entry n, and so can be off by all of 2^-n."""

    def entry(n: int) -> Rational:
        halted = (t for t in range(n) if isinstance(f(0, t), Done))
        return next(map(tolerance, halted), Rational(0))

    return Name(entry)


# The first argument as a program, which `compac refute real-equality` runs on a user's test.

REAL_EQUALITY = Impossibility(
    "real-equality",
    signature="(a: Name, b: Name) -> bool",
    promise="says of every two names of reals whether they name the same one",
    adversary=attack,
    checker=check,
)


@dataclass(frozen=True)
class CloseEnough:
    """The test that says equal if two entries, one of each name, are within `threshold`."""

    first: int
    second: int
    threshold: Rational

    def __call__(self, a: Name[Rational], b: Name[Rational]) -> bool:
        return bool(abs(a(self.first) - b(self.second)) < self.threshold)


@domain("says equal if two entries up to precision {last} differ by less than any rational")
def equality_tests(draw: Draw, last: int) -> CloseEnough:
    first, second, threshold = draw.index(last + 1), draw.index(last + 1), draw(rationals())
    if draw.searching and draw.index(4) > 0:
        threshold = 2 * tolerance(second + draw.integer(0, 3))
    return CloseEnough(first, second, threshold)


# For each of these tests the adversary gives two names, and the checker confirms it wrong on them.
adversary_wins = REAL_EQUALITY.claim(equality_tests(sized(64, proof=4)), name="adversary_wins")
adversary_wins.pin(candidate=CloseEnough(53, 53, tolerance(52)))


@adversary_wins.control
def changes_the_last_entry_read(test: EqualityTest, match: Match) -> Refuted | Owed:
    """Keeps u zeros and not u + 1, so that the test can see the change."""
    second = Name.constant(Rational(0))
    if not test(Name.constant(Rational(0)), second):
        return attack(test, match)
    return Refuted({"zeros": second.use, "value": str(tolerance(second.use))}, "It is blind.")


@claim(of=attack)
def waiting_test_owes_an_answer(
    adversary: Callable[[EqualityTest, Match], Refuted | Owed],
    fuel: Annotated[int, counts(0, sized(140, proof=40))],
) -> None:
    """A test that waits until two names are apart is never refuted, but owes an answer. One that
    gives up waiting, and says equal, is refuted."""

    def waiting(a: Name[Rational], b: Name[Rational]) -> bool | Pending:
        return False if isinstance(compare(a, b, fuel), Done) else Pending()

    def hasty(a: Name[Rational], b: Name[Rational]) -> bool:
        return isinstance(waiting(a, b), Pending)

    # `Match()` holds the terms of an attack, at their defaults.
    assert isinstance(adversary(waiting, Match()), Owed)
    assert REAL_EQUALITY.accepts(hasty, adversary(hasty, Match()))


@waiting_test_owes_an_answer.control
def takes_silence_for_no(test: EqualityTest, match: Match) -> Refuted | Owed:
    """Counts any answer but True as the claim that the reals differ."""
    return attack(lambda a, b: test(a, b) is True, match)
