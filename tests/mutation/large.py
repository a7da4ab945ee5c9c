"""Tries the large-input breaks.

One watched run of each claim shows which breaks would have changed a value in it. A break is
then made, and tried against those claims alone.
"""

import importlib
import json
import signal
import time
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import limits
from caps import Break, breaks_of, source_with
from proofs import qualified
from trial import PACKAGE, claims_of, in_child, load_instead

RESULTS = Path("large.jsonl")
REASONS = Path(__file__).resolve().with_name("large.toml")

_NEAREST = 20  # searches are tried, of those that feel a break
_NEAREST_IF_LISTED = 1


@dataclass(frozen=True)
class Watched:
    """A claim's large cases or its ordinary ones, and the breaks that they would feel.

    `own` leaves out those that only the import of its module felt.
    """

    module: str
    claim: str
    is_large: bool
    seconds: float
    felt: list[str]
    own: list[str]


def _holds(claim: Any, is_large: bool) -> bool:
    """At seed 0: the default profile's large cases, or the pins and the quick profile's cases.

    Running out of fuel or of time is no failure here, since `compac check` would pass.
    """
    from compac.claims.domains import Recording, Replay
    from compac.engines.large import search_large
    from compac.engines.random import search_randomly
    from compac.engines.search import PROFILES, Search

    search, key = Search(False), f"0 {claim.name}"
    if is_large:
        search_large(claim, None, search, PROFILES["standard"].large, key)
    elif any(claim.run(Replay(p) if isinstance(p, Recording) else p).error for p in claim.pins):
        return False
    else:
        cases = max(round(PROFILES["quick"].cases * claim.effort), 10)
        search_randomly(claim, None, search, cases, f"{key} 0")
    return not (search.failure or search.crash)


def _watch(sources: dict[str, str], module: str) -> list[Watched]:
    def one(claim: Any) -> Iterator[object]:
        on_import = set(limits.felt)
        for is_large in (False, True):
            start = time.process_time()
            limits.felt.clear()
            if not _holds(claim, is_large):
                return
            seconds, own = time.process_time() - start, list(limits.felt)
            yield [module, claim.name, is_large, seconds, [*on_import.union(own)], own]
            if not limits.called:
                break
        yield None  # all went well

    def each() -> Iterator[object]:
        load_instead(sources)
        importlib.import_module("compac.engines.large")
        importlib.import_module("compac.engines.random")
        claims = claims_of(module)
        limits.called.clear()
        for name, claim in claims.items():
            # A process each, or only the first claim would be seen to fill the kernel's lists.
            yield name, in_child(partial(one, claim))
        yield None

    found, watched = in_child(each), []
    if found[-1:] != [None]:
        print(f"Left out: {module}, which can't be imported", flush=True)
    for name, rows in found[:-1]:
        if rows[-1:] == [None]:
            watched += [Watched(*row) for row in rows[:-1]]
        else:
            print(f"Left out: {module}.{name}, which fails with no break", flush=True)
    return watched


def _kills(watched: Watched, file: str, source: str) -> bool:
    def work() -> Iterator[bool]:
        signal.setitimer(signal.ITIMER_PROF, 3 + 3 * watched.seconds)
        load_instead({file: source})
        try:
            claim = claims_of(watched.module)[watched.claim]
        except Exception:
            yield False
        else:
            yield _holds(claim, watched.is_large)

    return in_child(work) == [False]


def _try_all(watched: list[Watched], listed: set[str], group: list[Break], keys: set[str]) -> None:
    """The waiting breaks of one function, whose breaks are `keys`. Recent killers go first."""
    order = sorted(
        watched,
        key=lambda w: (not w.is_large, -len(keys.intersection(w.felt)) / (w.seconds + 1)),
    )
    for found in group:
        source = source_with(PACKAGE, found.file, found)
        feeling = [w for w in order if found.key in w.felt]
        feeling.sort(key=lambda w: found.key not in w.own)
        nearest = feeling[: _NEAREST_IF_LISTED if found.key in listed else _NEAREST]
        killer = next((w for w in nearest if _kills(w, found.file, source)), None)
        if killer is not None:
            order.insert(0, order.pop(order.index(killer)))
        names = [f"{w.module.rpartition('.')[2]}.{w.claim}" for w in (killer, *nearest) if w]
        row = {"key": found.key, "after": found.after, "killer": killer and names.pop(0)}
        with RESULTS.open("a") as results:
            print(json.dumps(row | {"tried": [] if killer else names}), file=results)


def _results() -> dict[str, dict[str, Any]]:
    lines = RESULTS.read_text().splitlines() if RESULTS.exists() else []
    return {row["key"]: row for row in map(json.loads, lines)}


def _reasons(files: list[str]) -> set[tuple[str, str, str]]:
    return {
        (entry["file"], function, after)
        for entry in tomllib.loads(REASONS.read_text()).get("survivor", [])
        for function, _, after in (line.partition(": ") for line in entry["breaks"])
        if entry["file"] in files and entry["why"]
    }


def _report(breaks: list[Break], reasons: set[tuple[str, str, str]]) -> int:
    results, counts, needless = _results(), Counter[str](), set(reasons)
    for found in breaks:
        row, place = results[found.key], (found.file, found.function, found.after)
        fate = "died" if row["killer"] else "listed" if place in reasons else "survived"
        counts[fate] += 1
        if fate == "listed":
            needless.discard(place)
        if fate == "survived":
            tried = ", ".join(list(dict.fromkeys(row["tried"]))[:3])
            why = f"passes {tried}" if tried else "no case is large enough to feel it"
            print(f'{found.file} "{found.function}: {found.after}"\n    {why}')
    for file, function, after in sorted(needless):
        print(f'{file} "{function}: {after}"\n    is listed, but no such break survives')
    print(
        f"{counts['died']} of {len(breaks)} large-input breaks died. Of the rest, "
        f"{counts['listed']} are listed with a reason and {counts['survived']} are not."
    )
    return int(counts["survived"] > 0)


def run(
    files: list[str], modules: list[str], spread: Callable[..., list[Any]], proved: set[str]
) -> int:
    """`spread` is a `starmap` over the processes. The `proved` functions are left alone."""
    breaks = [
        found
        for file in files
        for found in breaks_of(PACKAGE, file)
        if qualified(file, found.function) not in proved
    ]
    known, reasons = _results(), _reasons(files)
    waiting = [found for found in breaks if not known.get(found.key, {}).get("killer")]
    print(f"{len(waiting)} of {len(breaks)} large-input breaks to try", flush=True)
    if waiting:
        sources = {file: source_with(PACKAGE, file) for file in {found.file for found in waiting}}
        watched = [w for some in spread(_watch, [(sources, m) for m in modules]) for w in some]
        listed = {b.key for b in waiting if (b.file, b.function, b.after) in reasons}
        groups = [
            (list(group), {b.key for b in breaks if (b.file, b.function) == place})
            for place, group in groupby(waiting, lambda b: (b.file, b.function))
        ]
        spread(partial(_try_all, [w for w in watched if w.felt], listed), groups)
    return _report(breaks, reasons)
