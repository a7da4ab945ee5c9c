"""Fixed examples of the kernel. They use only the kernel, so that `make mutants` can run them."""

from dataclasses import replace
from itertools import islice
from math import isqrt

import numpy as np
import pytest

from compac import kernel as k
from compac.kernel import (
    CANTOR,
    HALT,
    IRRATIONALS,
    NATURALS,
    REALS,
    Ball,
    Done,
    InvalidArgument,
    Machine,
    Move,
    Name,
    Pending,
    Presentation,
    ProgramTable,
    Rational,
    cylinders,
    enumerated,
    power,
    product,
    sequences,
    stall,
)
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


@pytest.mark.parametrize("other", [Rational(0), Rational(1, 2)])
def test_names_have_no_equality(other):
    with pytest.raises(TypeError):
        _ = Name.constant(Rational(0)) == Name.constant(other)


def test_ideal_points_are_members_just_if_those_of_each_part_are():
    assert k.sequences(k.product(k.REALS, k.NATURALS)).ideal_points_are_members
    assert not k.sequences(k.product(k.IRRATIONALS, k.finite(2))).ideal_points_are_members


@pytest.mark.parametrize(("radius", "is_clear"), [(Rational(2, 5), True), (Rational(3, 7), False)])
def test_balls_whose_centres_are_root_2_apart(radius, is_clear):
    def distance(a, b, n):
        return abs(a - b) * Rational(isqrt(2 * 4**n), 2**n)

    space = k.MetricSpace("two points", k.Enumeration.of((0, 1)), distance)
    unit = Ball(space, 1, Rational(1))
    assert unit.formally_disjoint(Ball(space, 0, radius)) == is_clear
    assert unit.formally_inside(Ball(space, 0, 2 + radius)) != is_clear


@pytest.mark.parametrize(("x", "label"), [(Rational(-2), 0), (Rational(2), 1)])
def test_a_map_keeps_its_two_spaces_as_a_list_and_as_a_realizer(x, label):
    line = k.MetricSpace("inexact", k.RATIONALS, lambda a, b, n: abs(a - b) + k.tolerance(n + 1))

    def run(name, _, fuel):
        return Done(int(name(0) > 0)) if fuel > 0 and abs(name(0)) >= 1 else Pending()

    sign = k.Realizer(line, k.NATURALS, run)
    listed = sign.preimages()
    checked = replace(listed, lists=lambda a, b, n: b.space is k.NATURALS and listed.lists(a, b, n))
    back = checked.realizer()
    assert (back.source, back.target) == (line, k.NATURALS)
    assert back.run(Name.constant(x), 0, 4) == Done(label)
    assert Ball(line, x, Rational(1, 2)) in listed.balls(Ball(k.NATURALS, label, Rational(1)), 40)
    assert sign.modulus(Name.constant(x), 0, 9) == Done(1 - Rational(3, 8) - Rational(1, 4))


SPACES = [REALS, NATURALS, IRRATIONALS]


def is_admitted(index_space):
    try:
        Presentation("one hypothesis", index_space, NATURALS, lambda _, __: (0, Rational(1)))
    except InvalidArgument:
        return False
    return True


@pytest.mark.parametrize("one", SPACES, ids=lambda space: space.name)
def test_no_space_that_is_built_from_the_irrationals_indexes_a_presentation(one):
    for space in (one, power(one, 2), sequences(one)):
        assert is_admitted(space) == (one is not IRRATIONALS)
    for other in SPACES:
        assert is_admitted(product(one, other)) == (IRRATIONALS not in (one, other))


def test_cylinders_label_cantor_space_and_an_enumerated_class_labels_the_naturals():
    assert (cylinders().points, enumerated(lambda _: abs).points) == (CANTOR, NATURALS)
