"""The counterexamples that a deep search keeps, for each later run to start with."""

import os
from dataclasses import dataclass
from pathlib import Path

from compac.claims.domains import Recording
from compac.kernel import InvalidArgument
from compac.support.files import json_text, read_record, writing

KEPT = Path(".compac/counterexamples.json")


@dataclass(frozen=True)
class _Saved:
    claims: dict[str, list[str]]


def key_of(selector: str) -> str:
    """One spelling for each claim, whether its file was named from here or from the root."""
    file, _, name = selector.rpartition("::")
    return f"{os.path.relpath(file)}::{name}" if file else selector


def read_kept(path: Path = KEPT) -> dict[str, list[Recording]]:
    """The kept counterexamples, by the selector of their claim."""
    if not path.exists():
        return {}
    saved = read_record(path, "a list of kept counterexamples", _Saved)
    kept: dict[str, list[Recording]] = {}
    try:
        for key, recordings in saved.claims.items():
            kept.setdefault(key_of(key), []).extend(map(Recording.parse, recordings))
    except InvalidArgument as error:
        raise InvalidArgument(f"{path}: {error}") from None
    return kept


def keep(found: list[tuple[str, str]], path: Path = KEPT) -> None:
    """Add pairs of a selector and a recording to the kept counterexamples."""
    path = path.resolve()  # a link to a shared list stays one
    with writing(path.parent) as put:
        claims = {key: list(map(str, recordings)) for key, recordings in read_kept(path).items()}
        for selector, recording in found:
            if recording not in (known := claims.setdefault(key_of(selector), [])):
                known.append(recording)
        put({path.name: json_text({"format": 1, "claims": claims})})
