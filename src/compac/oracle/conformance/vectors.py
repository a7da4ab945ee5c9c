"""Test vectors: requests, each with enough to judge an answer and no need of compac."""

import hashlib
import json
from dataclasses import replace
from random import Random
from typing import Any

from compac.oracle.conformance.capabilities import EVERYTHING
from compac.oracle.conformance.cases import is_valid
from compac.oracle.conformance.fixed_cases import FixedCase, fixed_cases
from compac.oracle.conformance.requests import BUILDERS, Requests, SeededDraw
from compac.oracle.conformance.rules import RULES, fewest
from compac.oracle.methods import ask
from compac.oracle.wire import Params

_DRAWN = 60


def _drawn(method: str, seed: int) -> list[FixedCase]:
    random, found = Random(f"{seed} {method}"), {}
    kinds = EVERYTHING.kinds(method)
    for kind in kinds * (_DRAWN // len(kinds)):
        params = BUILDERS[method](Requests(SeededDraw(random), EVERYTHING, kind))
        digest = hashlib.sha256(json.dumps(params, sort_keys=True).encode()).hexdigest()[:12]
        name = "/".join(filter(None, [method, kind, f"drawn-{digest}"]))
        if is_valid(method, params):
            found[name] = FixedCase(
                name, method, params, "drawn at random, with ties and near misses"
            )
    return list(found.values())


def _case(probe: FixedCase) -> Params:
    needs = {"agnostic": "points" in probe.params and fewest(probe.params) != 0}
    needs["exact_numbers"] = not replace(EVERYTHING, numbers="binary64").covers(
        probe.method, probe.params
    )
    return {
        "id": probe.id,
        "probes": probe.note,
        "needs": [need for need, needed in needs.items() if needed],
        "params": probe.params,
        "expect": RULES[probe.method][1](probe.params),
        "example": ask(probe.method, probe.params),
    }


def _object(**properties: Any) -> Params:
    return {"type": "object", "required": list(properties), "properties": properties}


def _list(items: Any) -> Params:
    return {"type": "array", "items": items}


def _schema() -> Params:
    rational, count, text = (
        {"$ref": "#/$defs/rational"},
        {"type": "integer", "minimum": 0},
        {"type": "string"},
    )
    expression, label, flag = {"$ref": "#/$defs/expression"}, {"enum": [0, 1]}, {"type": "boolean"}
    points, of = _list(_list(rational)), _object(kind={"enum": list(EVERYTHING.classes)})
    sample = {"class": of, "points": points, "labels": _list(label)}
    shapes: dict[str, tuple[Params, Params]] = {
        "real.approx": ({"expr": expression, "bits": count}, {"low": rational, "high": rational}),
        "real.compare": (
            {"left": expression, "right": expression, "bits": count},
            {"allowed": _list({"enum": ["less", "greater", "close"]})},
        ),
        "ball.image": (
            {"operation": text, "balls": _list(_object(center=rational, radius=rational))},
            {"low": rational, "high": rational, "tight": flag},
        ),
        "machine.run": (
            {"machine": text, "fuel": count},
            {"halted": flag, "steps": count, "nonblank": count},
        ),
        "presentation.evaluate": (
            {"class": of, "index": _list(rational), "name": points},
            {"allowed": _list({"enum": [0, 1, None]})},
        ),
        "erm.search": (
            {"class": of, "ideal_points": points, "names": _list(points), "labels": _list(label)},
            {"allowed": _list({"type": ["integer", "null"]})},
        ),
        "learn.index": (sample, {"errors": count}),
        "learn.predict": (
            sample | {"queries": points},
            {"errors": count, "allowed": _list(_list(label))},
        ),
        "vc.dimension": (
            {"rows": _list({"type": "string", "pattern": "^[01]*$"})},
            {"dimension": count},
        ),
    }
    case = _object(
        id=text,
        probes=text,
        needs=_list({"enum": ["agnostic", "exact_numbers"]}),
        params={"type": "object"},
        expect={"type": "object"},
        example={"type": "object"},
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "compac test vectors, format 1",
        **_object(
            format={"const": 1},
            protocol={"const": 1},
            seed={"type": "integer"},
            method={"enum": list(shapes)},
            rule=text,
            cases=_list(case),
        ),
        "allOf": [
            {
                "if": _object(method={"const": method}),
                "then": _object(
                    cases=_list(_object(params=_object(**params), expect=_object(**expect)))
                ),
            }
            for method, (params, expect) in shapes.items()
        ],
        "$defs": {
            "rational": {
                "type": "string",
                "pattern": r"^-?[0-9]+(/[0-9]+|(\.[0-9]+)?([eE][-+]?[0-9]+)?)$",
            },
            "expression": {
                "anyOf": [
                    rational,
                    {
                        "type": "array",
                        "minItems": 1,
                        "prefixItems": [text],
                        "items": {"anyOf": [expression, {"type": "integer"}]},
                    },
                ]
            },
        },
    }


def vector_files(seed: int = 0) -> dict[str, str]:
    """The text of each file, by its name."""
    documents = {"schema.json": _schema()}
    for method, (_, _, rule) in RULES.items():
        probes = [probe for probe in fixed_cases() if probe.method == method] + _drawn(method, seed)
        cases = list(map(_case, probes))
        documents[f"{method}.json"] = {
            "format": 1,
            "protocol": 1,
            "seed": seed,
            "method": method,
            "rule": rule,
            "cases": cases,
        }
    return {name: json.dumps(document, indent=1) + "\n" for name, document in documents.items()}
