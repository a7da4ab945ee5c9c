"""`compac show`."""

import argparse
import inspect
import json
import re
import textwrap
from functools import partial
from typing import Any

from compac.claims.checkable import NO_SUBJECT, Checkable
from compac.claims.domains import Replay
from compac.claims.hints import type_in_words
from compac.claims.verdicts import Role
from compac.claims.written import any_signature
from compac.engines import explain
from compac.engines.catalog import Theorem, select
from compac.engines.isolation import Broken, run_isolated
from compac.engines.search import Search
from compac.kernel import Undecided
from compac.kernel.errors import require
from compac.support.reprs import readable
from compac.support.terminal import say, without_markup
from compac.tools.commands._options import add_json
from compac.tools.strength import at_best, ceiling
from compac.tools.talk import labels_of


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="THEOREM, THEOREM.CLAIM or FILE.py")
    parser.add_argument("--trace", action="store_true", help="walk through one case, step by step")
    add_json(parser)


def _subject(claim: Checkable) -> str | None:
    """The thing under test, with the signature that a replacement needs."""
    subject = claim.subject
    if subject is NO_SUBJECT:
        return None
    if not inspect.isroutine(subject) or not hasattr(subject, "__name__"):
        return explain.shown(subject)
    if subject.__name__ == "<lambda>":
        return explain.shown(subject)
    try:
        signature = readable(str(any_signature(subject)))
        return subject.__name__ + re.sub(r"([^\W\d]\w*\.)+|~", "", signature)
    except ValueError:
        return subject.__name__


def _bound(claim: Checkable) -> str | None:
    """What its domains say that a proof covers, unless no engine could prove it."""
    if claim.is_proof:
        return "no bound"
    return None if ceiling(claim) == "unrefuted" else claim.limits("standard")


def _described(claim: Checkable, role: Role) -> dict[str, Any]:
    return {
        "name": claim.name,
        "role": role,
        "says": claim.proposition,
        "at_best": ceiling(claim),
        "subject": _subject(claim),
        "bound": _bound(claim),
        "inputs": {name: type_in_words(kind) for name, kind in claim.types.items()},
        "skips": dict(claim.skips),
        "controls": [{"name": control.name, "why": control.why} for control in claim.controls],
    }


def _one_case(claim: Checkable) -> list[str]:
    from compac.engines.random import search_randomly

    cases = [
        claim.run(Replay(r)) for r in search_randomly(claim, None, Search(False), 100, "trace")
    ]
    case = next((c for c in cases if c.error or c.status == "telling"), cases[-1])
    inputs = [f"  {name} = {explain.shown(value)}" for name, value in case.inputs.items()]
    checked = [f"  checks {text}" for text in dict.fromkeys(case.checked)]
    is_wrong = case.error or case.sure_misstep
    ending = explain.what_happened(case) if is_wrong else [f"the case is {case.status}"]
    return [f"{claim.name}, on", *inputs, *checked, *(f"  {line}" for line in ending)]


def _trace(theorem: Theorem) -> list[str]:
    """The module's own `trace()`, or else one telling case of each claim."""
    own = getattr(theorem.module, "trace", None)
    if callable(own) and not inspect.signature(own).parameters:  # or it is some class's trace
        return [str(line) for line in own()]
    return [line for claim in theorem.claims for line in _one_case(claim)]


def _paragraphs(text: str, first: str = "", rest: str = "") -> None:
    for paragraph in without_markup(text).split("\n\n"):
        say(textwrap.fill(paragraph, 100, initial_indent=first, subsequent_indent=rest))


def run(options: argparse.Namespace) -> int:
    theorems = select([options.name])
    require(len(theorems) == 1, f"{options.name} holds several theorems: name one")
    [theorem] = theorems
    claims = [_described(claim, theorem.role_of(claim)) for claim in theorem.claims]
    sections = theorem.sections
    document: dict[str, Any] = {
        "format": 1,
        "name": theorem.name,
        "title": theorem.title,
        "talk": labels_of(theorem),
        "at_best": at_best(theorem),
        "sections": sections,
        "claims": claims,
    }
    if options.trace:
        [(_, steps)] = run_isolated([partial(_trace, theorem)], 1, 60)
        if isinstance(steps, Broken):
            raise Undecided(f"the trace of {theorem.name} broke: {steps.reason}")
        document["trace"] = steps
    if options.json:
        print(json.dumps(document, indent=2))
        return 0
    _paragraphs(f"{theorem.name}: {theorem.title}")
    if options.trace:
        say("\n" + "\n".join(document["trace"]))
        return 0
    if document["talk"]:
        say(f"Bears on the talk: {', '.join(document['talk'])}")
    if document["at_best"]:
        say(f"Strength: at best {document['at_best']}, which is that of its weakest main claim")
    for heading, text in sections.items():
        say(f"\n{heading}")
        _paragraphs(text, "  ", "  ")
    for claim in claims:
        heading = {"main": "Main claim", "lemma": "Lemma"}.get(claim["role"], "Claim")
        say(f"\n{heading} {claim['name']}")
        lines = [claim["says"]]
        lines += [claim["role"] == "main" and f"at best: {claim['at_best']}"]
        lines += [claim["subject"] and f"subject: {claim['subject']}"]
        inputs = ", ".join(f"{name}: {kind}" for name, kind in claim["inputs"].items())
        lines += [inputs and f"inputs: {inputs}"]
        lines += [claim["bound"] and f"bound of a proof: {claim['bound']}"]
        lines += [f"not under {engine}: {why}" for engine, why in claim["skips"].items()]
        lines += [f"control {c['name']}: {c['why']}" for c in claim["controls"]]
        for line in filter(None, lines):
            _paragraphs(line, "  ", "      ")
    return 0
