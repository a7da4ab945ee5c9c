"""Replays a certificate against a total learner for thresholds.

The distribution is uniform on (√2, 0) and (√2 + `gap`, 1). Both points have names that begin
with the entries in `start`. Every sample of `size` examples must give an error of 1/2 or more.
"""

from collections.abc import Callable
from itertools import product
from math import isqrt

from compac.claims.certificates import Facts, brief, conclude, confirm
from compac.kernel import Name, Rational, Sample, tolerance


def _holds_root_two(low: Rational, high: Rational) -> bool:
    return (low < 0 or low * low < 2) and high > 0 and high * high > 2


def check(
    candidate: Callable[[Sample[Name[Rational], int], Name[Rational]], object], facts: Facts
) -> None:
    size, gap = facts.integer("size", 0, 12), facts.rational("gap")
    start = facts.rationals("start", most=2_001)
    confirm(gap > 0, "no threshold gives these labels unless the gap is positive")
    for (n, entry), shift in product(enumerate(start), (Rational(0), gap)):
        near = _holds_root_two(entry - shift - tolerance(n), entry - shift + tolerance(n))
        confirm(near, f"entry {n} is too far from one of the two points")

    def name(label: int) -> Name[Rational]:
        return Name(lambda n: Rational(isqrt(2 << 2 * n), 1 << n) + gap * label).after(start)

    for labels in product((0, 1), repeat=size):
        said = [candidate([(name(y), y) for y in labels], name(point)) for point in (0, 1)]
        on = f"on the sample with the labels {list(labels)}"
        confirm(all(isinstance(s, int) and s in (0, 1) for s in said), f"there is no label {on}")
        confirm(said != [0, 1], f"the learner has error 0 {on}")
    conclude(
        facts,
        lambda: (
            f"On every sample of size {size} from (√2, 0) and (√2 + {brief(gap)}, 1), under the "
            f"names given, its error is 1/2 or more. That refutes the size {size}, and no other."
        ),
    )
