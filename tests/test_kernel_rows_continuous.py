"""Fixed examples of presentations."""

import pytest

from compac.kernel import (
    CANTOR,
    IRRATIONALS,
    NATURALS,
    REALS,
    InvalidArgument,
    Presentation,
    Rational,
    cylinders,
    enumerated,
    power,
    product,
    sequences,
)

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
