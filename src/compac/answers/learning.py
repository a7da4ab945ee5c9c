"""The best hypothesis of a class on exact data."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from compac.answers.classes import CLASSES, HypothesisClass
from compac.answers.guarantees import Guarantee, best_guarantee
from compac.answers.identifiers import could_identify
from compac.answers.named_samples import fitted_to, has_reals, labels_of
from compac.answers.summaries import refuse_margins
from compac.answers.tables.labels import read_labels
from compac.answers.values import (
    are_names,
    as_table,
    by_name,
    column_of,
    exact,
    index_of,
    listed_if_lazy,
    names_of,
    spelled,
)
from compac.fast.certifying import Budget, Checks, standing
from compac.fast.columns import Column, Mask
from compac.fast.fewest import Unproved
from compac.kernel import InvalidArgument, Rational, Vector
from compac.kernel.errors import require


def _listed(rows: Sequence[int], most: int) -> str:
    more = f" and {len(rows) - most:,} more" if len(rows) > most else ""
    return f"row{'s' * (len(rows) != 1)} {', '.join(map(str, rows[:most]))}{more}"


@dataclass(frozen=True, repr=False, eq=False)
class Fit:
    """The best hypothesis found. Rows count from 0, and `index` is the protocol's."""

    kind: str
    features: tuple[str, ...]
    _index: Vector
    _columns: Sequence[Column]
    _labels: Mask
    _wrong: Mask
    _delta: Rational
    _outcome: str
    _checks: Checks
    _gap: int = 0  # how many of its mistakes are not proved to be needed
    _headings: tuple[str, ...] = ()  # the features' names in the caller's own frame

    @property
    def _class(self) -> HypothesisClass:
        return CLASSES[self.kind]

    @property
    def index(self) -> tuple[Fraction, ...]:
        return tuple(entry.fraction() for entry in self._index)

    @property
    def rows(self) -> int:
        return len(self._labels)

    @property
    def errors(self) -> int:
        return int(self._wrong.sum())

    @property
    def at_least(self) -> int:
        """No hypothesis makes fewer mistakes. It is `errors`, unless the search's budget ended."""
        return self.errors - self._gap

    @property
    def realizable(self) -> bool:
        return self.errors == 0

    @property
    def mistakes(self) -> list[int]:
        """The rows that the rule gets wrong."""
        return list(np.flatnonzero(self._wrong).tolist())

    @cached_property
    def conflict(self) -> list[int]:
        """A few rows that no hypothesis fits together, or none if the sample is realizable."""
        if self.realizable:
            return []
        return self._class.checked_conflict(self._columns, self._labels, self._checks)

    @property
    def unconfirmed(self) -> tuple[str, ...]:
        """A clause for each part that rests on the search."""
        _ = self.conflict  # which is found and checked only when it is wanted
        return tuple(self._checks.unconfirmed)

    @property
    def certified(self) -> bool:
        """Whether the core has confirmed the mistakes, `at_least`, and the conflict."""
        return not (self._checks.unconfirmed or self.unconfirmed)

    @cached_property
    def guarantee(self) -> Guarantee:
        width = len(self.features)
        capacity, vc = self._class.capacity(width), self._class.vc_at_most(width)
        return best_guarantee(capacity, vc, self.rows, self.errors, self._delta)

    @property
    def rule(self) -> str:
        """When the label is 1, in the features' names."""
        return self._class.condition(self._index, self.features)

    def predict(self, points: Any) -> list[int]:
        """The rule's label, 0 or 1, for each point. A data frame's columns go by name."""
        points = listed_if_lazy(points)
        table, given = as_table(points, "points"), names_of(points)
        if index_of(points) is not None and points.ndim == 1:
            require(
                not any(name in points.index for name in self.features),
                "points is one row of a frame: give a frame, as frame.iloc[[0]] does",
            )
        if set(self.features) <= set(given):
            table = by_name(table, given, self.features)
        elif self._headings and (are_names(given) or (given and self._headings[0].isdigit())):
            used = features_used(self.kind, self._index, len(self.features))
            absent = {name for k, name in enumerate(self._headings) if k not in used} - {*given}
            fillers = [np.zeros(len(table[0]))] * len(absent)
            table = by_name([*table, *fillers], [*given, *absent], self._headings)
        if table and not len(table[0]):
            return []
        require(
            len(table) == len(self.features),
            f"each point needs {len(self.features)} features, and has {len(table)}. Give a list of "
            "rows, even for one point",
        )
        if has_reals(table):
            return labels_of(self._class.presentation(len(self.features)), self._index, table)
        return labelled(
            self.kind, self._index, len(table), len(table[0]), lambda k: column_of(table[k], k)
        )

    def _described(self, numbers: Sequence[int]) -> str:
        """`numbers[k]` is what row k is called."""
        noun = self._class.noun
        wrong, clash = ([numbers[row] for row in rows] for rows in (self.mistakes, self.conflict))
        least = f"no {noun} makes fewer"
        if self._gap:
            least = f"it may not be the best, but {least} than {self.at_least:,}"
        facts = {
            "Mistakes": f"{self.errors:,} of {self.rows:,}"
            + (f", and {least}: {_listed(wrong, 20)}" if wrong else ""),
            "Realizable": f"no: no {noun} fits {_listed(clash, 200)} together" if clash else "yes",
            "Guarantee": str(self.guarantee),
            "Certified": standing(self.unconfirmed),
        }
        when = "" if self.rule in ("always", "never") else "when "
        lines = [
            textwrap.fill(text, 100, initial_indent=f"{key:12}", subsequent_indent=" " * 12)
            for key, text in facts.items()
        ]
        return "\n".join([f"{'Rule':12}{self._outcome} {when}{self.rule}", *lines])

    def __repr__(self) -> str:
        return self._described(range(self.rows))


def features_used(kind: str, index: Vector, dimension: int) -> list[int]:
    """Those that the rule mentions."""
    entries = CLASSES[kind].entries(dimension)
    if "feature" in entries:
        return [index[entries.index("feature")].numerator]
    return [k for k in range(dimension) if entries[k] != "weight" or index[k]]


def labelled(
    kind: str, index: Vector, dimension: int, rows: int, column: Callable[[int], Column]
) -> list[int]:
    """The hypothesis's label for each row. A feature that it doesn't use is not read."""
    columns = list(map(column, used := features_used(kind, index, dimension)))
    entries = CLASSES[kind].entries(dimension)
    if not columns:
        return [CLASSES[kind].presentation(dimension).hypothesis(index)(index[:dimension])] * rows
    index = tuple(
        Rational(0) if entry == "feature" else value
        for k, (entry, value) in enumerate(zip(entries, index, strict=True))
        if entry != "weight" or k in used
    )
    hypothesis = CLASSES[kind].presentation(len(columns)).hypothesis(index)
    return [hypothesis(tuple(each.value(row) for each in columns)) for row in range(rows)]


def refuse_identifiers(
    found: Fit,
    column: Callable[[int], Column | None],
    place: Callable[[int], str],
    option: Callable[[Sequence[int]], str],
) -> None:
    """For features that nobody picked. A rule that uses no identifier is best on either reading.

    `option` spells the choice of some features, and of none gives just the option's name.
    """
    names, every = found.features, range(len(found.features))
    for k in features_used(found.kind, found._index, len(names)):
        if could_identify(names, k, column):
            way_out = f"Say which columns to use, with {option([])}"
            if len(names) < 13 and (
                rest := [j for j in every if not could_identify(names, j, column)]
            ):
                way_out = f"Give {option(rest)} to leave it out, or {option(every)} to keep it"
            raise InvalidArgument(
                f"{place(k)} could be an identifier or a feature, and the best rule uses it. "
                + way_out
            )


def fit(
    kind: str,
    features: Sequence[str],
    columns: Sequence[Column],
    labels: Mask,
    delta: Rational,
    outcome: str,
    certify: bool,
) -> Fit:
    try:
        (index, ones), gap = CLASSES[kind].best(columns, labels), 0
    except Unproved as ended:
        (index, ones), gap = ended.found, ended.errors - ended.at_least
    wrong, checks = ones != labels, Checks(Budget.of(certify))
    CLASSES[kind].check((index, ones), int(wrong.sum()) - gap, columns, labels, checks)
    return Fit(kind, tuple(features), index, columns, labels, wrong, delta, outcome, checks, gap)


def check_request(kind: str, features: Sequence[str], delta: Any, way_out: str) -> Rational:
    """Refuse what can't be learned before any work is done, and give δ exactly."""
    require(kind in CLASSES, f"the class must be one of {', '.join(CLASSES)}, not {kind!r}")
    require(len(features) > 0, "there is no feature, only labels")
    require(
        len(features) == 1 or not CLASSES[kind].on_the_line,
        f"the class {kind} takes one feature, and there are {len(features)} "
        f"({', '.join(features[:6])}): {way_out}, or use stump or box",
    )
    chance = exact(delta, "delta")
    require(
        Rational(1, 10**300) <= chance < 1,
        "delta must be a probability below 1, and at least 1e-300",
    )
    return chance


def learn(
    points: Any,
    labels: Any,
    kind: str = "stump",
    *,
    features: Sequence[str] | None = None,
    positive: object = None,
    one_vs_rest: bool = False,
    delta: Fraction | Rational | float | str = "0.05",
    certify: bool = False,
) -> Fit:
    """A threshold, interval, stump, box or halfspace with the fewest possible mistakes.

    `points` is a list of rows, a flat list, an array or a data frame. Entries are integers,
    fractions, text such as "0.1", or floats, which mean their exact binary value. `features` picks
    a frame's columns by name, and otherwise names the columns. Without it, a rule that uses a
    frame's column that could be an identifier is refused.
    If any entry is a `Real`, the sample must be realizable. If a search's budget ends, the `Fit`
    is the best that was found, and its `at_least` is below its `errors`. The core checks the answer
    if that takes about a second or less, and with `certify`, however long it takes.
    """
    points = listed_if_lazy(points)
    table, targets = as_table(points, "points"), as_table(labels, "labels")
    given, asked = names_of(points), [] if features is None else list(map(str, features))
    if asked and (are_names(given) or set(given) & set(asked)):
        table, given = by_name(table, given, asked), asked
    names = asked if features is not None else given or [f"x{k}" for k in range(len(table))]
    headings = tuple(given or asked)
    require(len(names) == len(table), f"there are {len(table)} features and {len(names)} names")
    chance = check_request(kind, names, delta, "pass one column")
    require(
        len(targets) == 1 and len(targets[0]) == len(table[0]),
        f"there must be one label for each of the {len(table[0])} points",
    )
    for name in {*names_of(labels)} & {*given} if features is None and are_names(given) else ():
        require(
            not np.array_equal(table[given.index(name)], targets[0]) or len(given) == 1,
            f"the column {name!r} is the labels themselves: drop it from points, or give features=",
        )
    ours, theirs = index_of(points), index_of(labels)
    require(
        ours is None or theirs is None or ours.equals(theirs),
        "points and labels differ in their index: align them, as with labels.loc[points.index]",
    )
    require(len(table[0]) > 0, "there must be at least one example")
    require(positive is not None or not one_vs_rest, "one_vs_rest needs positive")
    [target] = targets
    if (
        positive is None
        and isinstance(target, np.ndarray)
        and target.dtype.kind in "biuf"
        and ((target == 0) | (target == 1)).all()
    ):
        wanted, one = target == 1, "1"
    else:
        *cells, named = spelled([*target, positive])
        read, one, _ = read_labels(
            cells,
            lambda row: f"labels[{row}]",
            None if positive is None else named,
            rest=one_vs_rest,
            flag="",
        )
        wanted = np.array(read, dtype=np.bool_)
    outcome = f"the label is {one}"

    def checked(found: Fit, column: Callable[[int], Column | None]) -> Fit:
        if given and features is None:
            refuse_identifiers(
                found,
                column,
                lambda k: f"the column {names[k]!r}",
                lambda wanted: f"features={[names[k] for k in wanted] or ''}",
            )
        return replace(found, _headings=headings)

    if has_reals(table):
        checks, wrong = Checks(Budget.of(certify)), np.zeros_like(wanted)
        index = fitted_to(CLASSES[kind], table, list(map(int, wanted)), checks)
        found = Fit(kind, tuple(names), index, (), wanted, wrong, chance, outcome, checks)
        return checked(found, lambda k: None if has_reals([table[k]]) else column_of(table[k], k))
    columns = [column_of(entries, axis) for axis, entries in enumerate(table)]
    refuse_margins(ours, columns)
    found = checked(
        fit(kind, names, columns, wanted, chance, outcome, certify), columns.__getitem__
    )
    # The caller may change the array. Copied only now, it takes the room that the search gave back.
    own = [
        Column.of_doubles(column.keys.copy())
        if isinstance(entries, np.ndarray) and np.may_share_memory(column.keys, entries)
        else column
        for column, entries in zip(columns, table, strict=True)
    ]
    return replace(found, _columns=own)
