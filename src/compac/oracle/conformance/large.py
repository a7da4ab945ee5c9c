"""A few large cases for each method: many rows, long names, eight dimensions and any angle."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import cycle, islice

from compac.answers.classes import Entry
from compac.oracle.conformance.fixed_cases import long_names
from compac.oracle.conformance.geometry import fractions, knowledge, reference_of
from compac.oracle.conformance.name_cases import NameCases, across_a_gap, late_example
from compac.oracle.conformance.requests import Requests
from compac.oracle.wire import TABLE, Field, Params

_TWO = Fraction(2)
_SPAN = 5000  # of a sample's coordinates, which are integers so that a shrunk one can be read


def last_rows(case: Params, rows: int) -> Params:
    """The same case with only the end of its sample."""
    start = len(case["labels"]) - rows
    cut = {key: case[key][start:] for key in ("points", "names", "labels") if key in case}
    return case | cut | ({"queries": _distinct(cut["points"])} if "queries" in case else {})


def _distinct(points: list[list[str]]) -> list[list[str]]:
    return list(map(list, dict.fromkeys(map(tuple, points))))


class Large(Requests):
    dimensions: tuple[int, ...] = (8,)
    lengths: tuple[int, ...] = (100, 200, 400)

    def angles(self) -> Iterator[tuple[str, str]]:
        """Each integer for a few turns either way, and then each sign at sizes far apart."""
        sizes = [*range(-60, 0, 20), *range(5, 70, 4), 100, 300, 1000]
        for operation in ("sin", "cos", "atan"):
            whole = range(0) if operation == "atan" else range(-20, 21)
            far = (s * self.draw.integer(64, 127) * _TWO ** (k - 6) for k in sizes for s in (1, -1))
            yield from ((operation, str(angle)) for angle in [*whole, *far])

    def approximations(self) -> Iterator[Params]:
        yield from ({"expr": list(angle), "bits": self.bits()} for angle in self.angles())
        yield from ({"expr": self.expression(3), "bits": bits} for bits in (500, 1000, 2000))

    def comparisons(self) -> Iterator[Params]:
        for bits, sign in ((500, 1), (1000, -1), (2000, 1)):
            x = self.expression(2)
            yield {"left": ["add", str(sign / _TWO**bits), x], "right": x, "bits": bits}

    def images(self) -> Iterator[Params]:
        for operation, center in self.angles():
            for radius in ("0", self.draw.choice(("1/1024", "1/2", "2"))):
                yield {"operation": operation, "balls": [{"center": center, "radius": radius}]}

    def machines(self) -> Iterator[Params]:
        return (self.machine() | {"fuel": 100_000} for _ in range(4))

    def tables(self) -> Iterator[Params]:
        """In the second, only the last row shatters all the columns."""
        yield {"rows": [f"{self.draw.index(2**9):09b}" for _ in range(300)]}
        yield {"rows": [f"{self.draw.integer(1, 63):06b}" for _ in range(2000)] + ["0" * 6]}

    def _longest_names(self, method: str) -> Iterator[Params]:
        cases = (probe.params for probe in long_names(1000) if probe.method == method)
        return (case for case in cases if case["class"]["kind"] == self.kind)

    def evaluations(self) -> Iterator[Params]:
        yield from (self.evaluate() for _ in range(4))
        yield from self._longest_names("presentation.evaluate")

    def searches(self) -> Iterator[Params]:
        """Long names. Then a fit that comes late in a long list, and a miss late in a sample."""
        yield from (self.search() for _ in range(2))
        yield from self._longest_names("erm.search")
        self.lengths, self.dimensions = (12,), (2,)
        of = self.hypothesis_class()
        fit, *others = (list(map(str, self.index(of))) for _ in range(300))
        drawn = (self.name(of, self.index(of)) for _ in range(200))
        names = [name for name in drawn if knowledge(of, fit, name)[1]]
        labels = [self.label(of, fractions(fit), name[-1]) for name in names]

        def is_a_plain_miss(index: list[str]) -> bool:
            known = [knowledge(of, index, name) for name in names[:3]]
            return all(plain for _, plain in known) and [y for y, _ in known] != labels[:3]

        misses = islice(cycle(filter(is_a_plain_miss, others)), 299)
        yield {
            "class": of,
            "ideal_points": [*misses, fit],
            "names": names[:3],
            "labels": labels[:3],
        }
        flipped = labels[:-1] + [1 - label for label in labels[-1:]]
        yield {"class": of, "ideal_points": [fit], "names": names, "labels": flipped}

    def _wide(self, of: Params, entry: Entry) -> Fraction:
        """An entry of an index that gives each label to many points."""
        if entry in ("cutoff", "offset"):
            return Fraction(self.draw.integer(-_SPAN, _SPAN), 2)
        if entry in ("low", "high"):
            return Fraction(
                self.draw.integer(_SPAN * 3 // 4, _SPAN) * (-1 if entry == "low" else 1)
            )
        if entry == "weight":
            return Fraction(self.draw.integer(1, 5) * self.draw.choice((1, -1)))
        return self.entry(of, entry)

    def _sample(self, size: int, dimension: int, is_noisy: bool) -> Params:
        draw, of, ends = self.draw, self.hypothesis_class(), (-_SPAN, _SPAN)
        if self.kind == TABLE:
            of["rows"], ends = [f"{draw.index(2**40):040b}" for _ in range(100)], (0, 39)
        of |= {"dim": dimension} if "dim" in of else {}
        entries = Field(of).hypothesis_class().entries
        target, label = [self._wide(of, entry) for entry in entries], reference_of(of).label
        points = [[draw.integer(*ends) for _ in range(of.get("dim", 1))] for _ in range(size)]
        labels = [int(label(target, x)) ^ (is_noisy and draw.index(10) == 0) for x in points]
        return {"class": of, "points": [list(map(str, x)) for x in points], "labels": labels}

    def samples(self) -> Iterator[Params]:
        yield self._sample(2000, 1, False)
        yield self._sample(1000, 8, False)
        if self.kind in self.offer.agnostic:
            yield self._sample(300, 1, True)

    def predictions(self) -> Iterator[Params]:
        for sample in self.samples():
            yield sample | {"queries": _distinct(sample["points"])}

    def named_samples(self) -> Iterator[Params]:
        """Each label is missing from a long stretch of it. The last needs a long search."""
        case = NameCases(self.draw, self.offer, self.kind).realizable(120)
        examples = sorted(zip(case["labels"], case["names"], strict=True))
        yield case | {"names": [x for _, x in examples], "labels": [y for y, _ in examples]}
        if self.kind == "threshold":
            yield late_example(300)
            yield across_a_gap(self.kind, "25/64 51/128 2/5", 1, 12)


LARGE: dict[str, Callable[[Large], Iterator[Params]]] = {
    "real.approx": Large.approximations,
    "real.compare": Large.comparisons,
    "ball.image": Large.images,
    "machine.run": Large.machines,
    "presentation.evaluate": Large.evaluations,
    "erm.search": Large.searches,
    "learn.index": Large.samples,
    "learn.predict": Large.predictions,
    "vc.dimension": Large.tables,
    "erm.run": Large.named_samples,
}
