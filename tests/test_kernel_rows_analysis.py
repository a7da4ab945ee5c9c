"""Fixed examples of names, spaces and maps. They use only the kernel, for mutation testing."""

from dataclasses import replace
from math import isqrt

import pytest

from compac import kernel as k
from compac.kernel import Ball, Done, Name, Pending, Rational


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
