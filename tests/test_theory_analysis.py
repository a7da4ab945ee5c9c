import pytest

from compac.kernel import Done, Name, Rational, tolerance
from compac.theory.analysis import euclidean_space, lipschitz_preimages


@pytest.mark.parametrize("precision", [0, 5, 300])
@pytest.mark.parametrize(
    ("point", "length"),
    [((0,), 0), ((3, 4), 5), ((2, -3, 6), 7), ((3, 4), Rational(5, 7**40)), ((5, 12), 13 * 7**40)],
)
def test_euclidean_lengths_of_pythagorean_tuples(point, length, precision):
    scale = Rational(length) / (round(sum(x * x for x in point) ** 0.5) or 1)
    vector, origin = tuple(x * scale for x in point), (Rational(0),) * len(point)
    found = euclidean_space(len(point)).distance(vector, origin, precision)
    assert abs(found - length) < tolerance(precision)


def test_a_lipschitz_constant_gives_a_program_on_names():
    triples = lipschitz_preimages(lambda x: 3 * x, 3).realizer()
    assert triples.run(Name.constant(Rational(1, 3)), 4, 20) == Done(Rational(1))
