"""The protocol's methods on exact data."""

from typing import Any

import numpy as np

from compac.answers.classes import CLASSES
from compac.fast import numerals
from compac.fast.columns import Column
from compac.fast.erm import best_row
from compac.kernel import Rational, Vector
from compac.oracle.wire import Class, Field


def _exact_points(points: Field, of: Class) -> list[Vector]:
    return [point.point(of) for point in points.items()]


def _learned(params: Field, of: Class) -> tuple[Vector, int]:
    labels = params["labels"].labels(len(params["points"].raw_items()))
    if of.rows:
        columns = [x.numerator for (x,) in _exact_points(params["points"], of)]
        row = best_row(of.rows, columns, labels)
        return (Rational(row),), sum(
            of.rows[row][x] != str(y) for x, y in zip(columns, labels, strict=True)
        )
    wanted = np.array(labels, dtype=np.bool_)
    index, ones = CLASSES[of.kind].best(
        list(map(Column.of_numerals, params["points"].columns(of.dimension))), wanted
    )
    return index, int((ones != wanted).sum())


def learn_index(params: Field) -> dict[str, Any]:
    index, errors = _learned(params, params["class"].hypothesis_class())
    return {"index": list(map(numerals.write, index)), "errors": errors}


def learn_predict(params: Field) -> dict[str, Any]:
    of = params["class"].hypothesis_class()
    queries = _exact_points(params["queries"], of)
    hypothesis = of.presentation(of.dimension).hypothesis(_learned(params, of)[0])
    return {"labels": list(map(hypothesis, queries))}
