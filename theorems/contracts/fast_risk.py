"""The worst ERM's failure probability, by inclusion and exclusion.

Statement: take a finite class and a distribution of finite support. Some hypothesis with error $ε$
or more fits a sample of its atoms just when the sample avoids a minimal one of their sets of
mistakes. Inclusion and exclusion over those sets gives the same probability as the core's sum.

Why: a sample that avoids a set avoids each of its subsets.

Checked: classes on up to 5 points, with any labels and weights, against the core's sum; chosen
cases with 512 hypotheses, 300 atoms, 1,000 draws or weights of hundreds of bits.

Not checked: other large classes.

Source: our own derivation.

Uses: exact_risk

Claims by sentence:
  "the same probability as the core's sum": inclusion_and_exclusion_gives_the_cores_sum
"""

from collections.abc import Callable

from compac.claims import claim, telling
from compac.fast.risk import worst_erm_failure
from compac.kernel import FiniteClass, Rational, empirical_error, sample_expectation, true_error
from compac.strategies.named.risk import AnyGamble
from compac.strategies.reference.risk import Law


@claim(of=worst_erm_failure)
def inclusion_and_exclusion_gives_the_cores_sum(
    failure: Callable[[FiniteClass, Law, int, Rational], Rational], gamble: AnyGamble
) -> None:
    """Inclusion and exclusion gives the same probability as the core's sum does, that some
    hypothesis with error $ε$ or more fits the sample."""
    table, law, size, epsilon = gamble
    bad = [h for h in table.hypotheses() if true_error(h, law) >= epsilon]
    expected = sample_expectation(
        law,
        size,
        lambda seen: int(any(empirical_error(h, seen) == 0 for h in bad)),
        sees="set" if len(law.atoms) <= 10 else "order",
    )
    telling(0 < expected < 1)
    assert failure(table, law, size, epsilon) == expected


@inclusion_and_exclusion_gives_the_cores_sum.control
def stops_at_the_union_bound(
    table: FiniteClass, law: Law, size: int, epsilon: Rational
) -> Rational:
    """Adds up the hypotheses' chances, and never takes off the overlaps."""
    errors = [true_error(row.__getitem__, law) for row in set(table.rows)]
    return Rational(sum((1 - error) ** size for error in errors if error >= epsilon))
