"""Domains for the dimensions of a class: cubes, which are shattered, and witnesses that bar it."""

from dataclasses import dataclass
from itertools import combinations, product

from compac.claims.domains import Draw, domain
from compac.kernel import FiniteClass, Row
from compac.strategies.learning import labellings
from compac.theory.witnesses import DimensionWitness, LabelPairs, Points, label_pairs


@dataclass(frozen=True)
class Cube:
    """A class with every choice between the labels `low` and `low + gap` at its last `axes` points.

    Each of `others` earlier points has the high label in one more hypothesis, which is low
    elsewhere. With two axes or more, those add to no dimension.
    """

    axes: int
    others: int
    low: int
    gap: int

    def whole(self) -> FiniteClass:
        """The class. Its last hypothesis is the highest corner, which is high on every axis."""
        low, high, points = self.low, self.low + self.gap, self.others + self.axes
        lone = [(low,) * x + (high,) + (low,) * (points - x - 1) for x in range(self.others)]
        corners = [(low,) * self.others + row for row in product((low, high), repeat=self.axes)]
        return FiniteClass((*lone, *corners))

    def without_highest_corner(self) -> FiniteClass:
        return FiniteClass(self.whole().rows[:-1])


@domain("a cube with 2 to {max_axes} axes, 0 to 4 other points, a low label -1 to 1, a gap 1 or 2")
def cubes(draw: Draw, *, max_axes: int) -> Cube:
    """Classes whose dimensions are known without a search."""
    return Cube(draw.towards(2, max_axes), draw.index(5), draw.index(3) - 1, 1 + draw.index(2))


@dataclass(frozen=True)
class WitnessTable:
    """A k-witness on the first few points, as the labelling that it names for each question."""

    k: int
    labels: int
    points: int
    answers: dict[tuple[Points, LabelPairs], Row]

    def witness(self) -> DimensionWitness:
        return DimensionWitness(self.k, lambda some, pairs: self.answers[some, pairs], self.labels)

    def avoided_by(self, row: Row, below: int) -> bool:
        """Whether a row differs from each answer about points that are all below that one."""
        return all(
            some[-1] >= below or tuple(row[x] for x in some) != answer
            for (some, _), answer in self.answers.items()
        )

    def members(self) -> list[Row]:
        """The largest class that this is a witness for. It may be empty."""
        rows = product(range(self.labels), repeat=self.points)
        return [row for row in rows if self.avoided_by(row, self.points)]

    def good(self, points: int) -> list[Row]:
        """The rows on that many points that avoid the witness below their last label but 0."""
        return [
            row
            for row in product(range(self.labels), repeat=points)
            if self.avoided_by(row, max((x for x, y in enumerate(row) if y != 0), default=0))
        ]


@domain("every k-witness on {points} points with {labels} labels, for k up to {max_k}")
def witness_tables(draw: Draw, points: int, *, max_k: int, labels: int = 2) -> WitnessTable:
    """Witnesses as tables. Few leave any class at all, so a search mostly spares one function."""
    k = draw.index(max_k + 1)
    spared = draw(labellings(points, labels)) if draw.searching and draw.index(4) > 0 else None
    answers = {}
    for some in combinations(range(points), k + 1):
        for pairs in label_pairs(k + 1, labels):
            own = None if spared is None else tuple(spared[x] for x in some)
            answers[some, pairs] = draw.choice([p for p in product(*pairs) if p != own])
    return WitnessTable(k, labels, points, answers)
