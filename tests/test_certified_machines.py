"""The core checks what the fast paths say of a machine."""

import pytest

from compac import machine
from compac.answers import machines as answers
from compac.fast import machines as fast
from compac.fast.certifying import Budget, FailedCheck
from compac.kernel import Done, Machine, Recurrence

SLOW = "1RB0LC_1RC1RD_1LA0RB_0RE1RZ_1LC1RA"  # halts after 134,467 steps
COUNTER = "1RB0LD_1LC1RA_0RB0LC_---1LA"
DRIFTER = "1RB1RA_1LA---"
RESTLESS = "1RB1LA_1LA1RB"
CHAMPION = "1RB1LC_1RC1RB_1RD0LE_1LA1LD_1RZ0LA"


@pytest.mark.parametrize(
    ("text", "fuel", "verdict"),
    [
        (SLOW, 10**11, "halts"),
        (SLOW, 0, "undecided"),
        (COUNTER, 5_000, "undecided"),
        (DRIFTER, 10**11, "never halts"),
        (RESTLESS, 1_000, "never halts"),
    ],
)
def test_each_kind_of_fate_is_certified(text, fuel, verdict):
    fate = machine(text, fuel)
    assert (fate.verdict, fate.certified) == (verdict, True)
    assert repr(fate).endswith("\nCertified by the core.")


def test_a_run_past_the_budget_says_so():
    fate = machine(CHAMPION, 10**8)
    assert (fate.steps, fate.certified) == (47_176_870, False)
    assert "Not certified: to replay the run" in repr(fate)


def test_certify_lifts_the_budget(monkeypatch):
    monkeypatch.setattr(Budget, "affords", lambda budget, work: budget.left is None)
    assert [machine(SLOW, certify=lifted).certified for lifted in (False, True)] == [False, True]


def test_the_replay_is_paid_from_the_budget():
    budget, parsed = Budget(30_000), Machine.parse(SLOW)
    runs = [answers.checked_run(parsed, 10**6, budget) for _ in range(2)]
    assert runs == [((True, 134_467, 501), True), ((True, 134_467, 501), False)]


def test_the_command_says_whether_it_is_certified(compac):
    assert compac("machine", SLOW, "--certify", "--json").json["certified"] is True


WRONG_RUNS = {
    "a step more": lambda ran: ran._replace(steps=ran.steps + 1),
    "a step less": lambda ran: ran._replace(steps=ran.steps - 1),
    "a cell more": lambda ran: ran._replace(nonblank=ran.nonblank + 1),
    "the other fate": lambda ran: ran._replace(halted=not ran.halted),
}


@pytest.mark.parametrize("wrong", WRONG_RUNS.values(), ids=WRONG_RUNS)
@pytest.mark.parametrize(("text", "fuel"), [(SLOW, 200_000), (COUNTER, 500), (RESTLESS, 500)])
def test_a_wrong_run_on_blocks_is_stopped(monkeypatch, wrong, text, fuel):
    advance = fast._Simulation.advance
    monkeypatch.setattr(
        fast._Simulation, "advance", lambda *args: (ran := advance(*args)) and wrong(ran)
    )
    monkeypatch.setattr(answers, "RECURRENCE_STEPS", 500)
    with pytest.raises(FailedCheck, match="the machine's run ends as"):
        machine(text, fuel)
    with pytest.raises(FailedCheck):
        answers.checked_run(Machine.parse(text), fuel, Budget())


def test_a_short_run_that_is_said_to_be_past_the_budget_is_stopped(monkeypatch):
    monkeypatch.setattr(answers, "run", lambda m, fuel: m.run(fuel)._replace(steps=fuel))
    with pytest.raises(FailedCheck):
        machine("1RB1LB_1LA1RZ", 10**11)


@pytest.mark.parametrize("wrong", [(4, 2, 1), (4, 3, 2), (4, 4, -2)])
def test_a_wrong_recurrence_is_stopped(monkeypatch, wrong):
    monkeypatch.setattr(answers, "find_recurrence", lambda *_: Done(Recurrence(*wrong)))
    with pytest.raises(FailedCheck, match="Recurrence"):
        machine(DRIFTER)


@pytest.mark.parametrize(
    "wrong", [((0, 1), (0,)), ((0,), (0, 1)), ((0, 1), (0, 1)), ((-1, 0, 1), (0, 1)), ((), ())]
)
def test_a_set_that_is_not_closed_is_stopped(monkeypatch, wrong):
    monkeypatch.setattr(answers, "_reachable", lambda _: wrong)
    with pytest.raises(FailedCheck, match="no halting move"):
        machine("1RB1LB_1LA1RZ", 3)
