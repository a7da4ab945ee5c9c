"""The sentences of a module's Statement, each with the claims that the module says cover it.

The section "Claims by sentence" quotes a few words of a sentence, and names claims after a colon.
Nothing is inferred, and a quotation or a name that no longer fits is an error.
"""

import linecache
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import NoReturn

from compac.engines.catalog import Theorem, claims_of
from compac.kernel import CompacError
from compac.support.suggest import nearest
from compac.support.terminal import FORMULA

HEADING = "Claims by sentence"

_ENTRY = re.compile(r'\s*"([^"]+)": ?([^\s",]+(?:, ?[^\s",]+)*)')
# Formulas, code and abbreviations are matched first, so that no sentence ends inside one.
_STOP = re.compile(
    rf"{FORMULA}|`[^`]+`|\b(?:al|cf|(?:[a-z]\.)+[a-z])\.|(?P<stop>[.?!][\"”)]? (?![a-z]))"
)


@dataclass(frozen=True)
class Sentence:
    """Sentences and paragraphs are counted from 1."""

    number: int
    paragraph: int
    text: str
    claims: tuple[str, ...]


def capitalised(text: str) -> str:
    """A section goes on from its heading in lower case. A Greek letter is a symbol, and stays."""
    return re.sub("^[a-z]", lambda first: first[0].upper(), text)


def _split(paragraph: str) -> list[str]:
    ends = [match.end() for match in _STOP.finditer(paragraph) if match["stop"]]
    spans = zip([0, *ends], [*ends, len(paragraph)], strict=True)
    return [paragraph[start:end].strip() for start, end in spans if start < end]


def _refuse(theorem: Theorem, words: str, problem: str) -> NoReturn:
    file = theorem.module.__file__ or ""
    lines = list(enumerate(linecache.getlines(file), 1))
    heading = next((number for number, line in lines if HEADING in line), 1)
    at = next((number for number, line in lines[heading - 1 :] if words in line), heading)
    raise CompacError(f"{file}:{at}: under '{HEADING}', {problem}")


def _entries(theorem: Theorem) -> Iterator[tuple[str, list[str]]]:
    """Each quotation, with the claims that are named after it."""
    rest = theorem.sections.get(HEADING, "")
    known = [claim.name for claim in claims_of(theorem.module)] if rest else []
    while rest:
        if (entry := _ENTRY.match(rest)) is None:
            form = '"words of a sentence": one_claim, another'
            _refuse(theorem, rest.split()[0], f"{rest.strip()[:40]!r} is not of the form {form}")
        for pattern in re.split(", ?", entry[2]):
            if not (names := [name for name in known if fnmatchcase(name, pattern)]):
                problem = f"no claim is named {pattern!r}.{nearest(pattern, known)}"
                _refuse(theorem, pattern, problem)
            yield entry[1], names
        rest = rest[entry.end() :]


def sentences(theorem: Theorem) -> list[Sentence]:
    paragraphs = enumerate(theorem.sections.get("Statement", "").split("\n\n"), 1)
    texts = [(paragraph, text) for paragraph, whole in paragraphs for text in _split(whole)]
    covering: list[list[str]] = [[] for _ in texts]
    for words, names in _entries(theorem):
        found = [k for k, (_, text) in enumerate(texts) if words in text]
        if len(found) != 1:
            many = len(found) or "no"
            problem = f'{many} sentences of the Statement have "{words}": quote just one'
            _refuse(theorem, f'"{words}"', problem)
        covering[found[0]] += names
    return [
        Sentence(k + 1, paragraph, text if k else capitalised(text), tuple(covering[k]))
        for k, (paragraph, text) in enumerate(texts)
    ]


def require_current(theorems: Iterable[Theorem]) -> None:
    """Refuse a stale quotation or name now, and not after a long run."""
    for theorem in theorems:
        sentences(theorem)
