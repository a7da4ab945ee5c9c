import pytest

from compac.kernel import DecidableSet, Done, InvalidArgument, Machine, PartialFunction, Pending
from compac.theory.computability import (
    HALVING_MACHINE,
    TRIPLE_PLUS_ONE_MACHINE,
    decide_by_enumerators,
    zero_if_it_halts,
)

EVEN = DecidableSet(lambda n: n % 2 == 0).enumerated()
ODD = DecidableSet(lambda n: n % 2 == 1).enumerated()


def test_the_machines_take_27_to_1_in_111_collatz_steps():
    orbit = [27]
    for _ in range(111):
        machine = TRIPLE_PLUS_ONE_MACHINE if orbit[-1] % 2 else HALVING_MACHINE
        orbit.append(machine.function()(orbit[-1], 100).value)
    assert (orbit.index(1), max(orbit)) == (111, 9232)


def test_a_number_is_decided_once_it_is_listed():
    answers = [decide_by_enumerators(EVEN, ODD, n, 5000) for n in (4998, 4999, 5000)]
    assert answers == [Done(True), Done(False), Pending()]


def test_zero_is_listed_only_for_a_run_that_halts():
    halts_on_zero = Machine.parse("0RZ1RB2RB_0RB1RB2RB").function()
    assert zero_if_it_halts(halts_on_zero, 0).confirm(0, 50) == Done(1)
    assert zero_if_it_halts(halts_on_zero, 1).listed(50) == []


@pytest.mark.parametrize(
    "call",
    [
        lambda: decide_by_enumerators(EVEN, ODD, -1, 5),
        lambda: decide_by_enumerators(EVEN, ODD, 1, -1),
        lambda: zero_if_it_halts(PartialFunction.total(abs), -1),
    ],
)
def test_a_negative_number_is_refused(call):
    with pytest.raises(InvalidArgument, match="0 or more"):
        call()
