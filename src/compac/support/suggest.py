"""Suggestions for a name that was mistyped."""

import difflib
from collections.abc import Iterable


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest known names, with a space before it, or nothing."""
    names = list(known)
    close = difflib.get_close_matches(word, names, cutoff=0.5)
    close += [name for name in names if word and word in name and name not in close]
    return f" Did you mean {', '.join(close[:4])}?" if close else ""
