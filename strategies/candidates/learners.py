"""Learners on ℕ for the lower bounds to defeat, and a count of their failures."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from compac.kernel import Hypothesis, Rational, Row, Sample
from compac.strategies import Draw, domain, labellings
from compac.theory.no_free_lunch import Learn

STYLES = ("constant", "memorising", "majority", "nearest neighbour")


@dataclass(frozen=True)
class Textbook:
    """A learner in one of the `STYLES`, for samples that are not empty."""

    style: str

    def __call__(self, sample: Sample[int, int]) -> Hypothesis[int, int]:
        labels = [y for _, y in sample]
        styles: dict[str, Hypothesis[int, int]] = {
            "constant": lambda _: 0,
            "memorising": lambda x: dict(sample).get(x, 0),
            "majority": lambda _: max(sorted(labels), key=labels.count),
            "nearest neighbour": lambda x: min(sample, key=lambda seen: abs(seen[0] - x))[1],
        }
        return styles[self.style]


@dataclass(frozen=True)
class Tabled:
    """A learner that reads the sample as a numeral, and answers with that row of a cyclic table.

    A row labels the multiples of `spacing`. One that `remembers` overrides it with the sample.
    """

    table: tuple[Row, ...]
    remembers: bool = False
    spacing: int = 1

    def __call__(self, sample: Sample[int, int]) -> Hypothesis[int, int]:
        width, code = len(self.table[0]), 0
        for x, y in sample:
            code = 2 * (code * width + x // self.spacing % width) + y
        row, seen = self.table[code % len(self.table)], dict(sample) if self.remembers else {}
        return lambda x: seen.get(x, row[x // self.spacing % width])


@dataclass(frozen=True)
class Claimant:
    """A learner, and the sample size that it claims is enough."""

    learn: Learn
    size: int


@domain("four textbook learners, with sample sizes 1 to {max_size}")
def textbook_claimants(draw: Draw, max_size: int) -> Claimant:
    return Claimant(Textbook(draw.choice(STYLES)), 1 + draw.index(max_size))


@domain(
    "all 256 learners from one example on two points, and four textbook learners with sample "
    "sizes 1 to {max_size}"
)
def claimants(draw: Draw, max_size: int, *, spacing: int = 1) -> Claimant:
    """Learners with the sample sizes that they claim. A search draws tables for every size."""
    if draw.index(3 if draw.searching else 2) == 0:
        return draw(textbook_claimants(max_size))
    if not draw.searching:
        return Claimant(Tabled(tuple(draw(labellings(2)) for _ in range(4)), False, spacing), 1)
    size = 1 + draw.index(max_size)
    table = tuple(draw(labellings(2 * size)) for _ in range(draw.choice((1, 3, 5))))
    return Claimant(Tabled(table, draw.index(2) == 1, spacing), size)


def counted_failure(learn: Learn, points: Sequence[int], labels: Row, size: int) -> Rational:
    """The share of all samples from a labelling after which over 1/8 of its points are wrong."""
    graph = list(zip(points, labels, strict=True))
    outputs = [learn(sample) for sample in product(graph, repeat=size)]
    failed = sum(8 * sum(h(x) != y for x, y in graph) > len(graph) for h in outputs)
    return Rational(failed, len(outputs))
