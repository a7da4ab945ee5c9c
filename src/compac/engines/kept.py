"""The counterexamples that a deep search keeps, for each later run to start with."""

import os
from pathlib import Path

from compac.claims.domains import Recording
from compac.engines.results import field_of
from compac.kernel import InvalidArgument
from compac.support.files import json_text, read_document, writing

KEPT = Path(".compac/counterexamples.json")


def key_of(selector: str) -> str:
    """One spelling for each claim, whether its file was named from here or from the root."""
    file, _, name = selector.rpartition("::")
    return f"{os.path.relpath(file)}::{name}" if file else selector


def read_kept(path: Path = KEPT) -> dict[str, list[Recording]]:
    """The kept counterexamples, by the selector of their claim."""
    if not path.exists():
        return {}
    document = read_document(path, "a list of kept counterexamples")
    try:
        claims, kept = field_of(document, "claims", dict), dict[str, list[Recording]]()
        for key in claims:
            recordings = [Recording.parse(str(text)) for text in field_of(claims, key, list)]
            kept.setdefault(key_of(key), []).extend(recordings)
        return kept
    except InvalidArgument as error:
        raise InvalidArgument(f"{path}: {error}") from None


def keep(found: list[tuple[str, str]], path: Path = KEPT) -> None:
    """Add pairs of a selector and a recording to the kept counterexamples."""
    path = path.resolve()  # a link to a shared list stays one
    with writing(path.parent) as put:
        claims = {key: list(map(str, recordings)) for key, recordings in read_kept(path).items()}
        for selector, recording in found:
            if recording not in (known := claims.setdefault(key_of(selector), [])):
                known.append(recording)
        put({path.name: json_text({"format": 1, "claims": claims})})
