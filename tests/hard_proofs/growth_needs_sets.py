from compac.claims import assume, proof, steps, use
from compac.kernel import FiniteClass, Rational, thresholds
from compac.theorems.classical.sauer_shelah import SAUER, traces_le_sauer_bound
from compac.theorems.classical.standard_dimensions import thresholds_shatter_at_most_1
from compac.theorems.lemmas.binomials import phi_at_0_and_1, phi_monotone
from compac.theorems.lemmas.tables import Restriction


@proof(of=1, using=SAUER)
def growth(more: int, xs: list[Rational], cs: list[Rational]) -> None:
    """Thresholds give m points at most m + 1 labellings."""
    assume(len(cs) > 0)
    cls = FiniteClass.of([thresholds().hypothesis(c) for c in cs], xs)
    with steps():
        use(thresholds_shatter_at_most_1, Restriction(1, cs, xs))
        use(traces_le_sauer_bound, cls, range(len(xs)))
        use(phi_monotone, len(xs), cls.vc_dimension(), 1)
        use(phi_at_0_and_1, len(xs))
    assert len(cls.traces(range(len(xs)))) <= len(xs) + more


growth.control(0, name="one_each", why="Counts one cutoff for each point.")
