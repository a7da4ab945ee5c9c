"""Runs claims, and the tables of plain tests, in a fresh process, with one file changed.

The process that calls this must never have imported compac.
"""

import compileall
import hashlib
import importlib
import io
import json
import os
import resource
import shutil
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from functools import partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, TypedDict

ROOT = Path(__file__).resolve().parents[2]
TREE = Path("compac-snapshot")  # in the working folder, which is the current one
PACKAGE = TREE / "compac"
KERNEL = PACKAGE / "kernel"
TABLES = TREE / "tables"  # a copy of each test file that uses only the kernel


class Coverage(TypedDict):
    """One claim: its cost, and the first line of each function of the core that it calls."""

    module: str
    claim: str
    seconds: float
    calls: dict[str, list[int]]
    own: dict[str, list[int]]  # without those that its module calls on import


def snapshot() -> str:
    """Copy the packages, so that work can go on during the run. Returns a digest of them."""
    shutil.rmtree(TREE, ignore_errors=True)
    shutil.copytree(ROOT / "src/compac", PACKAGE, ignore=shutil.ignore_patterns("__pycache__"))
    compileall.compile_dir(PACKAGE, quiet=1)  # or each trial would
    TABLES.mkdir()
    for name in ("test_kernel_tables.py", "test_kernel_examples.py"):
        shutil.copy(ROOT / "tests" / name, TABLES)
    parts = [TREE / "compac" / part for part in ("kernel", "theory", "strategies", "theorems")]
    files = sorted(path for part in (TABLES, *parts) for path in part.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]


def modules_of_theorems() -> list[str]:
    paths = sorted((PACKAGE / "theorems").rglob("[!_]*.py"))
    return [".".join(path.relative_to(TREE).with_suffix("").parts) for path in paths]


def in_child(
    work: Callable[[], Iterator[object]], tree: Path = TREE, memory: int = 3 * 2**30
) -> list[Any]:
    """What some work yields before it ends or dies."""
    reading, writing = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            sys.path.insert(0, str(tree.resolve()))
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
            for item in work():
                os.write(writing, json.dumps(item).encode() + b"\n")
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        items = list(map(json.loads, pipe))
    os.waitpid(pid, 0)
    return items


def load_instead(sources: dict[str, str]) -> None:
    """From now on, these files of the package are imported with these texts."""
    plain = SourceFileLoader.get_code
    texts = {str((PACKAGE / file).resolve()): source for file, source in sources.items()}

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        if loader.path in texts:
            return compile(texts[loader.path], loader.path, "exec", dont_inherit=True)
        return plain(loader, name)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]


def claims_of(module: str) -> dict[str, Any]:
    from compac.claims.claim import checkables

    values = vars(importlib.import_module(module)).values()
    return {claim.name: claim for value in values for claim in checkables(value)}


def _checks(module: str) -> dict[str, Callable[[int], bool]]:
    """By name, each a function from a number of random cases to whether it passes."""
    if module == TABLES.stem:
        return {module: lambda _: _tables_pass()}
    return {name: partial(_holds, claim) for name, claim in claims_of(module).items()}


def _tables_pass() -> bool:
    import pytest

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    alone = ["--noconftest", "-c", os.devnull, "--rootdir", str(TREE), "-p", "no:cacheprovider"]
    with redirect_stdout(io.StringIO()):
        return pytest.main([*alone, "-xq", "--assert=plain", "--tb=no", str(TABLES)]) == 0


def _holds(claim: Any, cases: int) -> bool:
    """Under Hypothesis, and under enumeration with the quick profile's bounds."""
    from compac.claims.domains import Recording, Replay
    from compac.engines.enumeration import enumerate_cases
    from compac.engines.random import search_randomly
    from compac.engines.search import PROFILES, CannotRun, Search

    pinned = (claim.run(Replay(p) if isinstance(p, Recording) else p) for p in claim.pins)
    if any((case.error and not case.is_sampled) or case.sure_misstep for case in pinned):
        return False
    searches = [Search(False)]
    search_randomly(
        claim, None, searches[0], max(round(cases * claim.effort), 10), f"{cases} {claim.name}"
    )
    if not (searches[0].failure or searches[0].crash or "enumeration" in claim.skips):
        with suppress(CannotRun):
            searches.append(enumerate_cases(claim, None, PROFILES["quick"]))
    # Random cases may never meet a proof's hypotheses, even with no mutation.
    is_idle = not claim.is_proof and any(s.counts["telling"] == 0 for s in searches)
    return not (is_idle or any(s.failure or s.crash or s.misstep for s in searches))


def _by_file(codes: set[CodeType]) -> dict[str, list[int]]:
    lines: dict[str, list[int]] = {}
    kernel = KERNEL.resolve()
    for code in codes:
        if code.co_filename.startswith(str(kernel)) and code.co_name != "<module>":
            lines.setdefault(str(Path(code.co_filename).relative_to(kernel.parent)), []).append(
                code.co_firstlineno
            )
    return lines


def coverage_of(module: str) -> Iterator[Coverage]:
    called: set[CodeType] = set()

    def note(frame: FrameType, *_: object) -> None:
        called.add(frame.f_code)

    sys.settrace(note)
    checks = _checks(module)

    def one(name: str, holds: Callable[[int], bool]) -> Iterator[Coverage]:
        start, on_import = time.process_time(), set(called)
        called.clear()
        if not holds(40):
            raise AssertionError(f"{module}.{name} fails with no mutation")
        seconds, own = time.process_time() - start, _by_file(set(called))
        yield Coverage(
            module=module, claim=name, seconds=seconds, calls=_by_file(called | on_import), own=own
        )

    for name, holds in checks.items():
        # A process each, or only the first claim would be seen to fill the kernel's lists.
        [covered] = in_child(partial(one, name, holds))
        yield covered
    yield Coverage(module=module, claim="", seconds=0, calls={}, own={})  # all went well


def killer(file: str, source: str, plan: Sequence[tuple[Coverage, int]]) -> Coverage | None:
    """The first claim in the plan that fails, crashes, hangs or is left with no telling case."""

    def work() -> Iterator[bool]:
        load_instead({file: source})
        for covered, cases in plan:
            # Processor time, so that a busy machine kills no mutant.
            signal.setitimer(signal.ITIMER_PROF, 2 + 3 * covered["seconds"] * cases / 40)
            if not _checks(covered["module"])[covered["claim"]](cases):
                return
            yield True

    passed = len(in_child(work))
    return plan[passed][0] if passed < len(plan) else None
