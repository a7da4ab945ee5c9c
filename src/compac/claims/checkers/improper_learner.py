"""Checks that a learner fails on its own member of the diagonal class.

The facts are the sample `size` m, the `member` as an increasing list, and the exact probability
of `failure`. The learner's block is the first 2m even numbers. Its member holds the 1s of the
first labelling of the block, in dictionary order, on which the error exceeds 1/8 with probability
1/7 or more. If that is the s-th labelling, it also holds the marker 2·pair(0, s) + 1.
"""

from collections.abc import Callable
from itertools import product
from numbers import Integral

from compac.claims.certificates import Facts, Rejected, conclude, confirm
from compac.kernel import Distribution, Hypothesis, Rational, Sample, failure_probability, pair

_LARGEST_SIZE = 4


def check(candidate: Callable[[Sample[int, int]], object], facts: Facts) -> None:
    size = facts.integer("size", 1, _LARGEST_SIZE)
    member, stated = facts.integers("member", most=2 * size + 1), facts.rational("failure")
    block = range(0, 4 * size, 2)
    labels = tuple(int(x in member) for x in block)
    rows = list(product((0, 1), repeat=len(block)))
    earlier = rows[: rows.index(labels)]
    marker = 2 * pair(0, len(earlier) + 1) + 1
    confirm(
        member == sorted([marker, *(x for x in block if x in member)]),
        f"'member' must list, in order, some of {list(block)} and their marker, here {marker}",
    )
    outputs: dict[tuple[tuple[int, int], ...], dict[int, int]] = {}

    def learn(sample: Sample[int, int]) -> Hypothesis[int, int]:
        if tuple(sample) not in outputs:
            hypothesis = candidate(list(sample))
            if not callable(hypothesis):
                raise Rejected(f"the candidate gives no hypothesis for {sample}")
            given = {x: hypothesis(x) for x in block}
            binary = all(isinstance(y, Integral) and int(y) in (0, 1) for y in given.values())
            confirm(binary, f"the hypothesis for {sample} gives a label other than 0 and 1")
            outputs[tuple(sample)] = given
        return outputs[tuple(sample)].__getitem__

    def failure(row: tuple[int, ...]) -> Rational:
        graph = Distribution.uniform(zip(block, row, strict=True))
        return failure_probability(learn, graph, size, lambda error: 8 * error > 1)

    actual = failure(labels)
    confirm(actual == stated, f"the learner fails with probability {actual}, not as stated")
    confirm(7 * actual >= 1, f"a probability of {actual} is below 1/7")
    for row in earlier:
        confirm(7 * failure(row) < 1, f"the class holds the earlier labelling {row}, not this one")
    conclude(
        facts,
        lambda: (
            f"On samples of size {size} from the points {list(block)}, labelled by the member "
            f"{member} of the class built against it, its error exceeds 1/8 with probability "
            f"{actual}. That refutes the size {size}, and no other."
        ),
    )
