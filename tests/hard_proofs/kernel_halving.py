from compac.claims import assume, proof, steps, use
from compac.kernel import FiniteClass
from compac.theorems.lemmas.binomials import phi_at_0_and_1, sauer_bound_is_phi
from compac.theorems.lemmas.shattering import DIMENSION, shattered_gives_each
from compac.theory import sauer_bound, weighted_majority_learner


@proof
def one_hypothesis_is_followed(row: tuple[int, ...], x: int) -> None:
    assume(0 <= x < len(row), "x is a point")
    assume(all(0 <= y <= 1 for y in row))
    assert weighted_majority_learner(FiniteClass((row,)), 0).predict([], x) == row[x]


one_hypothesis_is_followed.without("x is a point", "It has no label.")


@proof(of=0, using=DIMENSION)
def one_hypothesis_has_dimension_0(d: int, row: tuple[int, ...]) -> None:
    assume(all(0 <= y <= 1 for y in row))
    cls = FiniteClass((row,))
    with steps():
        for label in (lambda k: False, lambda k: True):
            use(shattered_gives_each, cls, cls.largest_shattered(), label)
    assert cls.vc_dimension() == d


one_hypothesis_has_dimension_0.control(1, name="one", why="Counts the hypothesis.")


@proof(of=1, using=[sauer_bound_is_phi])
def sauer_at_1(more: int, m: int) -> None:
    assume(m >= 0)
    with steps():
        use(phi_at_0_and_1, m)
    assert sauer_bound(m, 1) == m + more


sauer_at_1.control(0, name="no_empty_set", why="Leaves out the empty set.")
