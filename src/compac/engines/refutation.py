"""Attacks a user's candidate, and stores and replays the certificate."""

import hashlib
import json
import os
import shlex
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from compac.claims import Impossibility, Match, Owed, Refuted, Rejected, confirm
from compac.claims.certificates import Checked, brief, replay
from compac.engines.candidates import Metered, Unanswered
from compac.engines.catalog import Theorem, is_contract, known_theorems, named, theorem_at
from compac.engines.explain import place_of, shown
from compac.engines.isolation import Broken, run_isolated
from compac.engines.loading import load_object, split_reference
from compac.kernel import CompacError, InvalidArgument, Undecided
from compac.kernel.errors import require
from compac.support.suggest import nearest
from compac.support.timeouts import OutOfTime, time_limit

T = TypeVar("T")

Function: TypeAlias = Callable[..., Any]

CERTIFICATE_FORMAT = 2
"""That of a certificate against a program. One against a function still has format 1."""

_CANDIDATE = ("file", "name", "sha256")


def impossibilities(
    file: Path | None = None, wanted: str | None = None
) -> dict[str, Impossibility[Any]]:
    """What can be refuted, by kind: in our results, in installed collections, and in one file.

    If one of our own is the `wanted` kind, and no file is given, nothing further is imported.
    """
    known, found = known_theorems(), dict[str, tuple[Impossibility[Any], Theorem]]()

    def add(theorem: Theorem) -> None:
        for held in theorem.impossibilities:
            first, home = found.setdefault(held.kind, (held, theorem))
            if first is not held:
                places = f"{home.module.__file__} and {theorem.module.__file__}"
                raise CompacError(f"{places} both have the kind {held.kind}: rename one")

    for name, module in known.items():
        ours = module.startswith("compac.")
        if not (ours and is_contract(module)):
            add(named(name, known))
        if ours and wanted in found and file is None:
            break
    if file is not None:
        add(theirs := theorem_at(file))
        require(len(theirs.impossibilities) > 0, f"{file} holds no Impossibility")
    return {kind: found[kind][0] for kind in sorted(found)}


def no_such_kind(kind: str, known: Collection[str]) -> str:
    return (
        f"there is no kind {kind[:40]!r}.{nearest(kind, known)} The kinds are "
        f"{', '.join(known)}. For one of your own, name its module with --from FILE.py"
    )


@dataclass(frozen=True)
class Limits:
    steps: int
    timeout: float


@dataclass(frozen=True)
class Program:
    """A candidate that a command starts. `start` takes the kind, and gives it as a function."""

    words: tuple[str, ...]
    start: Callable[[str], AbstractContextManager[Function]]

    def __str__(self) -> str:
        return shlex.join(self.words)


def _attempt(work: Callable[[], T], timeout: float) -> T | Owed | CompacError:
    try:
        # This catches a candidate that waits without taking steps, while its input is known.
        with time_limit(timeout):
            return work()
    except Unanswered as silence:
        return Owed(silence.call, f"It {silence.how}.")
    except CompacError as error:
        return error
    except OutOfTime as limit:
        return Undecided(f"the adversary or its checker was still running after {limit}")
    except Exception as error:
        cause = f"{type(error).__name__}: {error} ({place_of(error)})"
        return Undecided(f"the adversary or its checker crashed: {cause}")


def _guarded(
    candidate: str | Program, kind: str, limits: Limits, work: Callable[[Function], T]
) -> T | Owed | CompacError:
    """Do some work with a candidate, which runs in another process and on a budget."""
    outcome: T | Owed | CompacError | Broken
    if isinstance(candidate, Program):
        with candidate.start(kind) as remote:
            outcome = _attempt(partial(work, remote), limits.timeout)
    else:
        function = load_object(candidate)
        require(callable(function), f"{candidate} is not a function")
        metered = Metered(function, split_reference(candidate)[1], limits.steps)
        [(_, outcome)] = run_isolated(
            [lambda: _attempt(partial(work, metered), limits.timeout)], 1, limits.timeout + 5
        )
    if isinstance(outcome, Broken):
        return Owed("one of the adversary's calls", f"The run broke: {outcome.reason}.")
    if isinstance(outcome, Undecided):
        raise outcome
    return outcome


def attack(
    impossibility: Impossibility[Any],
    reference: str | Program,
    size: int,
    fuel: int,
    limits: Limits,
) -> tuple[Refuted | Owed, list[str]]:
    """The outcome, and the adversary's moves. A certificate has passed its checker."""

    def play(candidate: Function) -> tuple[Refuted | Owed, list[str]]:
        moves: list[str] = []
        try:
            outcome = impossibility.adversary(candidate, Match(size, fuel, moves.append))
            if not isinstance(outcome, (Refuted, Owed)):
                raise Undecided(
                    f"the adversary gave {shown(outcome)}, and neither Refuted nor Owed"
                )
            if isinstance(outcome, Refuted):
                replay(impossibility.checker, candidate, outcome.facts)
                if (fact := impossibility.size_fact) and outcome.facts.get(fact) != size:
                    raise Undecided(f"the adversary's fact {fact!r} is not the size {size}")
        except Unanswered as silence:
            outcome = Owed(silence.call, f"It {silence.how}.")
        except Rejected as error:
            why = (
                "It answered otherwise the second time, so it is not a function of its input, "
                f"unless the adversary is wrong: the checker says that {error}."
            )
            outcome = Owed("the inputs that the adversary chose", why)
        return outcome, moves

    played = _guarded(reference, impossibility.kind, limits, play)
    if isinstance(played, CompacError):
        raise InvalidArgument(f"{played}. The signature is: candidate{impossibility.signature}")
    return (played, []) if isinstance(played, Owed) else played


def _digest(file: Path) -> str:
    """Of the text, so that a checkout with other line ends still matches."""
    return hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _described(reference: str | Program, saved_at: Path) -> dict[str, object]:
    if isinstance(reference, Program):
        return {"command": reference.words}
    file, name = split_reference(reference)
    relative = os.path.relpath(file.resolve(), saved_at.resolve().parent)
    return {"file": relative, "name": name, "sha256": _digest(file)}


def certificate(
    what: str, reference: str | Program, outcome: Refuted, saved_at: Path
) -> dict[str, Any]:
    return {
        "format": CERTIFICATE_FORMAT if isinstance(reference, Program) else 1,
        "what": what,
        "candidate": _described(reference, saved_at),
        "facts": outcome.facts,
        "explanation": outcome.explanation,
    }


def _conclusion(impossibility: Impossibility[Any], checked: Checked) -> str:
    """From the checker alone. Anyone may have written the certificate's own explanation."""
    if words := checked.conclusion():
        return words
    facts = ", ".join(f"{key} = {brief(json.dumps(fact))}" for key, fact in checked.facts.items())
    size = checked.facts.get(impossibility.size_fact or "")
    limit = "" if size is None else f", for the size {size} and no other"
    return f"That it {impossibility.promise} is refuted{limit}. Facts checked: {facts or 'none'}."


def _named_candidate(stated: object, saved_at: Path) -> str:
    if isinstance(stated, dict) and isinstance(words := stated.get("command"), list):
        raise InvalidArgument(
            f"{saved_at} is about a program, and no command is run on a certificate's word. To "
            f"replay it, add: -- {brief(shlex.join(map(str, words)))}"
        )
    fields = [stated.get(key) for key in _CANDIDATE] if isinstance(stated, dict) else [None]
    require(
        all(isinstance(field, str) and "\0" not in field for field in fields),
        f'{saved_at} is not a certificate: its "candidate" needs a {", a ".join(_CANDIDATE)}',
    )
    relative, name, digest = map(str, fields)
    file = Path(os.path.relpath(saved_at.resolve().parent / relative))
    advice = "If it has moved or changed, name it with --candidate FILE.py:NAME"
    confirm(os.path.isfile(file), f"the candidate's file {file} is missing. {advice}")
    confirm(_digest(file) == digest, f"{file} is not the file that was refuted. {advice}")
    return f"{file}:{name}"


def verify(
    document: dict[str, Any],
    saved_at: Path,
    reference: str | Program | None,
    limits: Limits,
    theorem: Path | None = None,
) -> tuple[str, str]:
    """Replay a certificate, and give its candidate and what is shown of it. Raises `Rejected`."""
    kind, facts = document.get("what"), document.get("facts")
    if not isinstance(kind, str) or not isinstance(facts, dict):
        raise InvalidArgument(f'{saved_at} is not a certificate, which has "what" and "facts"')
    known = impossibilities(theorem, kind)
    require(kind in known, f"{saved_at}: {no_such_kind(kind, known)}")
    reference = reference or _named_candidate(document.get("candidate"), saved_at)

    def conclude(candidate: Function) -> str:
        """In words, since the function that makes them can't leave the checker's process."""
        return _conclusion(known[kind], replay(known[kind].checker, candidate, facts))

    outcome = _guarded(reference, kind, limits, conclude)
    if isinstance(outcome, Owed):
        raise Rejected(f"there is no answer to {outcome.input}. {outcome.why.removesuffix('.')}")
    if isinstance(outcome, CompacError):
        raise Rejected(str(outcome))
    return str(reference), outcome
