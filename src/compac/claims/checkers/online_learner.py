"""A run on which an online learner makes more mistakes than its `bound`.

The points are the `bound` + 1 naturals from bound·(bound + 1)/2 on, in order, and `labels` are
their true labels. Different bounds get disjoint points, so that the labellings which beat one
learner form a class of Littlestone dimension at most 1.
"""

from collections.abc import Callable
from numbers import Integral

from compac.claims.certificates import Facts, conclude, confirm

_LARGEST_BOUND = 2000


def check(candidate: Callable[[list[tuple[int, int]], int], object], facts: Facts) -> None:
    bound = facts.integer("bound", 0, _LARGEST_BOUND)
    labels = facts.integers("labels", 0, 1, _LARGEST_BOUND + 1)
    confirm(len(labels) == bound + 1, "there must be one label more than the bound")
    examples = list(enumerate(labels, sum(range(bound + 1))))
    for seen, (x, label) in enumerate(examples):
        predicted = candidate(examples[:seen], x)
        wrong = isinstance(predicted, Integral) and int(predicted) == 1 - label
        confirm(wrong, f"the candidate does not predict the wrong label at the point {x}")
    conclude(
        facts,
        lambda: (
            "On a member of the class built against it, it errs at each point from "
            f"{examples[0][0]} to {examples[-1][0]}. That refutes the mistake bound {bound}, and "
            "no larger one."
        ),
    )
