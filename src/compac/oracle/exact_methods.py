"""The protocol's methods on exact data."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from compac.answers.classes import CLASSES
from compac.fast import numerals
from compac.fast.certifying import Budget, Checks, confirm
from compac.fast.columns import Column
from compac.fast.erm import best_row
from compac.kernel import Rational, Sample, Vector, empirical_error
from compac.oracle.wire import Class, Field, Request


def _exact_points(points: Field, of: Class) -> list[Vector]:
    return [point.point(of) for point in points.items()]


def _best_row(rows: Sequence[str], sample: Sample[int, int], budget: Budget) -> tuple[int, int]:
    """Its number and its mistakes. The core counts those of each row, if the budget allows."""

    def mistakes(row: str) -> int:
        return empirical_error(lambda x: int(row[x]), sample)

    best = best_row(rows, [x for x, _ in sample], [y for _, y in sample])
    errors = mistakes(rows[best])
    if budget.affords(len(rows) * (4 + len(sample)) // 3):
        confirm(errors == min(map(mistakes, rows)), f"row {best} makes the fewest mistakes")
    return best, errors


def _learned(params: Request, of: Class) -> tuple[Vector, int]:
    labels = params["labels"].labels(len(params["points"].raw_items()))
    if of.rows:
        points = [x.numerator for (x,) in _exact_points(params["points"], of)]
        row, errors = _best_row(of.rows, list(zip(points, labels, strict=True)), params.budget)
        return (Rational(row),), errors
    wanted, record = np.array(labels, dtype=np.bool_), CLASSES[of.kind]
    columns = list(map(Column.of_numerals, params["points"].columns(of.dimension)))
    index, ones = record.best(columns, wanted)
    errors = int((ones != wanted).sum())
    record.check((index, ones), errors, columns, wanted, Checks(params.budget))
    return index, errors


def learn_index(params: Request) -> dict[str, Any]:
    index, errors = _learned(params, params["class"].hypothesis_class())
    return {"index": list(map(numerals.write, index)), "errors": errors}


def learn_predict(params: Request) -> dict[str, Any]:
    of = params["class"].hypothesis_class()
    queries = _exact_points(params["queries"], of)
    hypothesis = of.presentation(of.dimension).hypothesis(_learned(params, of)[0])
    return {"labels": list(map(hypothesis, queries))}
