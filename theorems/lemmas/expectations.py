r"""The mean over one draw from a distribution of finite support.

Statement: an expectation is linear, some atom reaches it, and two of them may be taken in either
order. The weights are any positive reals that sum to 1.

Why: each is a fact of finite sums.

Not checked: distributions of infinite support.

Source: standard.

Uses: sums
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import assume, by_induction, lemma, steps, unfold, use
from compac.kernel import Distribution, Rational
from compac.strategies import Draw, domain
from compac.theorems.lemmas.powers import scaling_monotone
from compac.theorems.lemmas.sums import Item, sum_add, sum_congruent, sum_scale, sum_swap

A = TypeVar("A")

ZERO, ONE = Rational(0), Rational(1)


@domain("up to three items, with weights")
def _laws(draw: Draw) -> Distribution[Item]:
    return Distribution.weighted((Item(k), 1 + draw.index(3)) for k in range(1 + draw.index(3)))


Law: TypeAlias = Annotated[Distribution[Item], _laws()]
OfOne: TypeAlias = Callable[[Item], Rational]
OfTwo: TypeAlias = Callable[[Item, Item], Rational]
_Atom: TypeAlias = tuple[Item, Rational]


def is_distribution(law: Distribution[A]) -> bool:
    """What a `Distribution` checks when it is made."""
    return all(weight > 0 for _, weight in law.atoms) and sum(w for _, w in law.atoms) == 1


def expect(law: Distribution[A], f: Callable[[A], Rational]) -> Rational:
    """`law.expectation(f)`, under a name that keeps its sum from the solver."""
    return law.expectation(f)


@lemma(of=is_distribution)
def distribution_has_an_atom(is_distribution: Callable[[Law], bool], law: Law) -> None:
    """No distribution is empty."""
    assert not is_distribution(law) or len(law.atoms) > 0


@lemma(of=expect)
def expect_is_total(expect: Callable[[Law, OfOne], Rational], law: Law, f: OfOne) -> None:
    """Each function has an expectation."""
    expect(law, f)


ONE_DRAW = distribution_has_an_atom, expect_is_total


def mix(
    a: Rational, f: Callable[[A], Rational], b: Rational, g: Callable[[A], Rational]
) -> Callable[[A], Rational]:
    """The function af + bg."""
    return lambda z: a * f(z) + b * g(z)


def _part(f: OfOne) -> Callable[[_Atom], Rational]:
    """What an atom adds to an expectation."""
    return lambda atom: atom[1] * f(atom[0])


def _first(law: Law, f: OfOne, n: int) -> Rational:
    """The part of an expectation that its first n atoms give."""
    return sum((law.atoms[k][1] * f(law.atoms[k][0]) for k in range(n)), ZERO)


@lemma(using=ONE_DRAW)
def expectation_linear(law: Law, a: Rational, f: OfOne, b: Rational, g: OfOne) -> None:
    """An expectation is linear."""
    both = mix(a, f, b, g)
    with steps():
        for one in (f, g, both):
            unfold(expect, law, one)
        use(sum_scale, law.atoms, a, _part(f), lambda atom: a * _part(f)(atom))
        use(sum_scale, law.atoms, b, _part(g), lambda atom: b * _part(g)(atom))
        use(sum_add, law.atoms, lambda z: a * _part(f)(z), lambda z: b * _part(g)(z), _part(both))
    assert expect(law, both) == a * expect(law, f) + b * expect(law, g)


def highest_atom(law: Distribution[A], f: Callable[[A], Rational]) -> int:
    """The position of an atom at which f is greatest."""
    values = [f(z) for z, _ in law.atoms]
    return values.index(max(values))


@lemma(of=highest_atom, using=ONE_DRAW)
def some_atom_reaches_the_mean(highest: Callable[[Law, OfOne], int], law: Law, f: OfOne) -> None:
    """Some atom is at least as high as the mean."""
    assume(is_distribution(law), "it is a distribution")
    k = highest(law, f)
    assert 0 <= k < len(law.atoms)
    top = f(law.atoms[k][0])
    with steps():
        unfold(is_distribution, law)
        unfold(expect, law, f)
        assert by_induction(
            lambda n: _first(law, f, n) <= top * _first(law, lambda z: ONE, n),
            len(law.atoms),
            lambda n: use(scaling_monotone, f(law.atoms[n][0]), top, law.atoms[n][1]),
        )
    assert expect(law, f) <= top


EXPECTATIONS = *ONE_DRAW, some_atom_reaches_the_mean


def draw_where(law: Distribution[A], *terms: tuple[Rational, Callable[[A], Rational]]) -> A:
    """An atom z at which the sum of c·f(z), over the terms (c, f), is at least its mean.

    This is the probabilistic method. It turns an inequality of means into one at a single atom.
    """
    a, f = terms[0]
    for b, g in terms[1:] or [(ZERO, f)]:
        use(expectation_linear, law, a, f, b, g)
        a, f = ONE, mix(a, f, b, g)
    return law.atoms[highest_atom(law, f)][0]


@lemma(using=EXPECTATIONS)
def expectation_monotone(law: Law, f: OfOne, g: OfOne) -> None:
    """An expectation grows with the values at the atoms."""
    assume(is_distribution(law), "it is a distribution")
    assume(all(f(z) <= g(z) for z in law.support), "f is at most g")
    with steps():
        draw_where(law, (ONE, f), (-ONE, g))
    assert expect(law, f) <= expect(law, g)


def inner(law: Law, f: OfTwo) -> OfOne:
    """The mean over the second argument, as a function of the first."""
    return lambda x: expect(law, lambda y: f(x, y))


def turned(f: OfTwo) -> OfTwo:
    return lambda x, y: f(y, x)


def _weighted(f: OfTwo) -> Callable[[_Atom, _Atom], Rational]:
    return lambda a, b: a[1] * b[1] * f(a[0], b[0])


@lemma(using=EXPECTATIONS)
def two_draws_make_a_double_sum(law: Law, f: OfTwo) -> None:
    """The mean of a mean weighs each pair of atoms by the product of their weights."""
    term, atoms = _weighted(f), law.atoms

    def row(a: _Atom) -> Rational:
        return sum((term(a, b) for b in atoms), ZERO)

    def scale(a: _Atom) -> None:
        unfold(expect, law, lambda y: f(a[0], y))
        use(sum_scale, atoms, a[1], lambda b: b[1] * f(a[0], b[0]), lambda b: term(a, b))

    with steps():
        unfold(expect, law, inner(law, f))
        for atom in atoms:
            scale(atom)
            assert atom[1] * inner(law, f)(atom[0]) == row(atom)
        use(sum_congruent, atoms, lambda a: a[1] * inner(law, f)(a[0]), row)
    assert expect(law, inner(law, f)) == sum(map(row, atoms), ZERO)


@lemma(using=EXPECTATIONS)
def two_draws_commute(law: Law, f: OfTwo) -> None:
    """Fubini's theorem: two independent draws may be made in either order."""
    with steps():
        use(two_draws_make_a_double_sum, law, f)
        use(two_draws_make_a_double_sum, law, turned(f))
        use(sum_swap, law.atoms, law.atoms, _weighted(f))
    assert expect(law, inner(law, f)) == expect(law, inner(law, turned(f)))
