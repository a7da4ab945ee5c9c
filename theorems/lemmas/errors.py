r"""True and empirical errors, as the kernel computes them.

Statement: a true error is the mean loss on one example, is from 0 to 1, and depends only on the
labels that are given to the atoms. It is 0 just if each atom is right. An empirical error is 0 just
if each example is right. The uniform distribution on some examples is one, and its mean is their
average.

Why: each is a fact of finite sums.

Not checked: losses other than 0-1.

Source: the definitions.

Uses: expectations
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import Opaque, assume, by_induction, lemma, steps, unfold, use
from compac.kernel import (
    Distribution,
    Hypothesis,
    Rational,
    Sample,
    empirical_error,
    true_error,
    zero_one_loss,
)
from compac.strategies import Draw, domain
from compac.theorems.lemmas.expectations import (
    EXPECTATIONS,
    ONE,
    ZERO,
    OfOne,
    draw_where,
    expect,
    expectation_monotone,
    is_distribution,
)
from compac.theorems.lemmas.sums import Item, sum_at_least_term

A = TypeVar("A")
X = TypeVar("X")


class Point(Opaque):
    """The type of the points that are labelled."""


Example: TypeAlias = tuple[Point, int]
Examples: TypeAlias = list[Example]
Guess: TypeAlias = Callable[[Point], int]


@domain("up to three examples on three points, with weights")
def _sources(draw: Draw) -> Distribution[Example]:
    points = [Point((k + draw.index(2)) % 3) for k in range(1 + draw.index(3))]
    return Distribution.weighted(((x, draw.index(2)), 1 + draw.index(3)) for x in points)


Source: TypeAlias = Annotated[Distribution[Example], _sources()]
"""Any finitely many labelled points, with any real weights. Only its plain runs are small."""


@domain("learners that memorise or don't, and give other points fixed labels or the last one seen")
def _learners(draw: Draw) -> Callable[[Sample[Point, int]], Guess]:
    memorises, fixed = draw.index(4) > 0, draw.index(9)

    def learn(sample: Sample[Point, int]) -> Guess:
        seen, last = dict(sample) if memorises else {}, sample[-1][1] if sample else 0
        return lambda x: seen.get(x, last if fixed == 8 else fixed >> x.number & 1)

    return learn


Learner: TypeAlias = Annotated[Callable[[Sample[Point, int]], Guess], _learners()]
"""Any function from samples to hypotheses. Only its plain runs are so simple."""


def loss(guess: Hypothesis[X, int]) -> Callable[[tuple[X, int]], Rational]:
    """1 on the examples that a hypothesis gets wrong, and 0 on the others."""
    return lambda example: Rational(zero_one_loss(guess, example[0], example[1]))


@lemma(using=EXPECTATIONS)
def true_error_is_mean_loss(law: Source, guess: Guess) -> None:
    """A true error is the mean of the loss, and so is from 0 to 1."""
    assume(is_distribution(law), "it is a distribution")
    with steps():
        unfold(expect, law, loss(guess))
        for sign in (ONE, -ONE):
            draw_where(law, (sign, loss(guess)))
    assert true_error(guess, law) == expect(law, loss(guess))
    assert 0 <= true_error(guess, law) <= 1


@lemma(using=EXPECTATIONS)
def true_error_congruent(law: Source, guess: Guess, other: Guess) -> None:
    """Hypotheses that agree on the atoms have one true error."""
    assume(is_distribution(law), "it is a distribution")
    assume(all(guess(x) == other(x) for x, _ in law.support), "they agree")
    with steps():
        for one, two in ((guess, other), (other, guess)):
            use(true_error_is_mean_loss, law, one)
            use(expectation_monotone, law, loss(one), loss(two))
    assert true_error(guess, law) == true_error(other, law)


@lemma(using=EXPECTATIONS)
def true_error_zero_iff(law: Source, guess: Guess) -> None:
    """A true error is 0 just if each atom is right."""
    assume(is_distribution(law), "it is a distribution")
    with steps():
        use(true_error_is_mean_loss, law, guess)
        draw_where(law, (ONE, loss(guess)))
        unfold(is_distribution, law)
        unfold(expect, law, loss(guess))
        use(sum_at_least_term, law.atoms, lambda atom: atom[1] * loss(guess)(atom[0]))
    assert (true_error(guess, law) == 0) == all(guess(x) == y for x, y in law.support)


@lemma
def empirical_error_zero_iff(guess: Guess, sample: Examples) -> None:
    """An empirical error is 0 just if each example is right."""

    def mistakes(n: int) -> int:
        return sum(zero_one_loss(guess, sample[k][0], sample[k][1]) for k in range(n))

    with steps():
        assert by_induction(
            lambda n: (
                (mistakes(n) == 0) == all(guess(sample[k][0]) == sample[k][1] for k in range(n))
            ),
            len(sample),
        )
    assert (empirical_error(guess, sample) == 0) == all(guess(x) == y for x, y in sample)


def uniform(items: list[A]) -> Distribution[A]:
    """`Distribution.uniform(items)`, under a name that keeps its sums from the solver."""
    assert by_induction(lambda n: sum(1 for _ in range(n)) == n, len(items))
    share = Rational(1, len(items))
    assert by_induction(lambda n: sum((share for _ in range(n)), ZERO) == n * share, len(items))
    law = Distribution.uniform(items)
    unfold(is_distribution, law)
    return law


@lemma(of=uniform, using=EXPECTATIONS)
def uniform_is_a_distribution(
    uniform: Callable[[list[Item]], Distribution[Item]], items: list[Item]
) -> None:
    """Each place in the list has the weight $1/n$."""
    assume(len(items) > 0, "there is an item")
    law, n = uniform(items), len(items)
    assert is_distribution(law) and len(law.atoms) == n
    assert all(law.atoms[k][1] == Rational(1, n) for k in range(n))


@lemma(using=(*EXPECTATIONS, uniform_is_a_distribution))
def uniform_mean_is_average(items: list[Item], f: OfOne) -> None:
    """Its atoms are the items, and its mean is their average."""
    assume(len(items) > 0, "there is an item")
    law, n = uniform(items), len(items)
    with steps():
        unfold(uniform, items)
        unfold(expect, law, f)
        assert by_induction(
            lambda m: (
                sum((law.atoms[k][1] * f(law.atoms[k][0]) for k in range(m)), ZERO)
                == Rational(1, n) * sum((f(items[k]) for k in range(m)), ZERO)
            ),
            n,
        )
    assert all(law.atoms[k][0] == items[k] for k in range(n))
    assert n * expect(law, f) == sum(map(f, items), ZERO)
