"""Fixed examples of the kernel's programs, integers and printed forms."""

from itertools import islice

import numpy as np
import pytest

from compac.kernel import HALT, Done, Machine, Move, Pending, ProgramTable, Rational, stall
from compac.kernel.errors import integer


def halts_on_0(_, n):
    if n != 0:
        yield from stall()
    yield
    return 7


def stalls_on_0(own, n):
    return halts_on_0(own, int(n == 0))


@pytest.mark.parametrize(
    ("program", "outcome", "stalls", "steps"),
    [(halts_on_0, Done(7), False, 1), (stalls_on_0, Pending(), True, 2)],
)
def test_a_program_with_no_input_is_given_0(program, outcome, stalls, steps):
    table = ProgramTable()
    number = table.add(program)
    assert table.run(number, 1) == outcome
    assert table.stalls(number, 1) == stalls
    assert len(list(islice(table.steps(number), 2))) == steps


@pytest.mark.parametrize("sign", [1, -1])
def test_numpys_integers_are_taken_exactly(sign):
    for n in (sign * (2**bits + off) for bits in range(63) for off in (-1, 0, 1)):
        plain = integer(np.int64(n), "a count")
        assert type(plain) is int and plain == n


@pytest.mark.parametrize(
    "value",
    [
        Rational(0),
        Rational(-2, 3),
        Rational(3**2_000, 2**3_000),
        Machine.parse("1RB1LB_1LA1RZ"),
        Machine(((Move(0, -1, HALT),),) * 30),
        Machine(((Move(11, 1, 0),) * 12,)),
    ],
    ids=["0", "a fraction", "a long fraction", "a machine", "30 states", "12 symbols"],
)
def test_a_printed_value_is_code_that_builds_it(value):
    copy = eval(repr(value), {"Machine": Machine, "Move": Move, "Rational": Rational})
    assert type(copy) is type(value) and copy == value
