"""The exact probability that the worst ERM fails, without a sum over all sets of atoms."""

from collections import Counter

from compac.kernel.analysis.rational import Rational
from compac.kernel.errors import natural
from compac.kernel.learning.finite import FiniteClass
from compac.kernel.learning.samples import Distribution


def worst_erm_failure(
    hypotheses: FiniteClass,
    distribution: Distribution[tuple[int, int]],
    size: int,
    epsilon: Rational,
) -> Rational:
    """The probability that some hypothesis with true error ε or more fits the whole sample.

    That is the event that the sample avoids one of their sets of mistakes. Only the minimal
    sets matter, and thresholds have two, so inclusion and exclusion over those is short.
    """
    size, atoms = natural(size, "a sample's size"), distribution.atoms

    def weight(mask: int) -> Rational:
        return Rational(sum(share for k, (_, share) in enumerate(atoms) if mask >> k & 1))

    mistakes = {
        sum(int(row[x] != y) << k for k, ((x, y), _) in enumerate(atoms)) for row in hypotheses.rows
    }
    minimal: list[int] = []
    signs = Counter[int]()  # of each union of sets, in the sum
    for mask in sorted(mistakes, key=int.bit_count):
        if not any(mask & smaller == smaller for smaller in minimal) and weight(mask) >= epsilon:
            minimal.append(mask)
            for union, sign in [(0, -1), *signs.items()]:
                signs[union | mask] -= sign
    return Rational(
        sum(sign * (1 - weight(union)) ** size for union, sign in signs.items() if sign)
    )
