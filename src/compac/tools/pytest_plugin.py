"""Makes each claim a pytest test. Nothing more of compac is imported until a claim is met."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Generator
from contextlib import suppress
from fnmatch import fnmatch
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any
from weakref import WeakSet

import pytest

FOUND = "compac_counterexample"
"""The property of a test's report that carries a selector and a recording."""

_KEPT = ".compac/counterexamples.json"  # as in engines.kept, which an unrelated suite doesn't load
_MOST_SHARDS = 1_024
_PYTHON_MODULES: WeakSet[pytest.Collector] = WeakSet()


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("compac").addoption
    add(
        "--compac-profile",
        choices=["quick", "standard", "deep"],
        default="quick",
        help="how hard each claim is attacked (default: quick)",
    )
    add(
        "--compac-engine",
        choices=["all", "hypothesis", "crosshair", "enumeration", "prover"],
        default="all",
        help="the engine for claims (default: all)",
    )
    add("--compac-seed", type=int, default=0, help="the seed for claims (default: 0)")
    add("--compac-time", type=float, default=0, help="seconds of random search for each claim")
    add("--compac-shards", type=int, default=1, help="split each random search into so many tests")
    parser.addini("compac_paths", "folders whose modules hold claims", type="args")


def _configured(config: pytest.Config) -> list[Path]:
    base = config.inipath.parent if config.inipath else config.invocation_params.dir
    return [Path(os.path.abspath(base / word)) for word in config.getini("compac_paths")]


def _is_within(path: Path, places: list[Path]) -> bool:
    return any(path.is_relative_to(p) or path.resolve().is_relative_to(p.resolve()) for p in places)


def pytest_configure(config: pytest.Config) -> None:
    """A run of the whole suite takes in `compac_paths`, even those outside `testpaths`."""
    is_whole = not config.option.file_or_dir and config.invocation_params.dir == config.rootpath
    for place in _configured(config):
        if not place.exists():
            raise pytest.UsageError(f"compac_paths names {place}, which does not exist")
        if is_whole and not _is_within(place, [config.rootpath / word for word in config.args]):
            config.args.append(str(place))
    if not 1 <= config.option.compac_shards <= _MOST_SHARDS:
        raise pytest.UsageError(f"--compac-shards must be from 1 to {_MOST_SHARDS:,}")
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(_Home(config), "compac-home")


class _Home:
    """In the process that the user started. It alone reads and writes the kept counterexamples,
    since a worker's disk may be another machine's."""

    def __init__(self, config: pytest.Config) -> None:
        self._config, self._notes = config, dict[str, None]()
        self._file = config.invocation_params.dir / _KEPT

    @cached_property
    def for_workers(self) -> dict[str, Any]:
        """Plain data, which xdist can send. `trouble` is why the kept ones can't be read."""
        config = self._config
        places = {"root": str(config.rootpath), "folder": str(config.invocation_params.dir)}
        if not self._file.exists():
            return places | {"kept": {}}
        from compac.engines.kept import read_kept

        try:
            kept = {key: [*map(str, found)] for key, found in read_kept(self._file).items()}
        except (ValueError, OSError) as error:
            return places | {"trouble": str(error)}
        return places | {"kept": kept}

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["compac"] = self.for_workers

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        found = [
            str(text).rpartition(" ")[::2] for key, text in report.user_properties if key == FOUND
        ]
        if found and report.when == "call":
            from compac.engines.kept import keep

            try:
                keep(found, self._file)
                note = f"Kept in {_KEPT}. Each later run from this folder starts with them."
            except (ValueError, OSError) as error:
                note = f"A counterexample could not be kept: {error}"
            self._notes[note] = None

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for note in self._notes:
            terminalreporter.write_line(note)


def home_of(config: pytest.Config) -> dict[str, Any]:
    """What a claim needs to know of the folder where the user ran pytest."""
    home: Any = config.pluginmanager.get_plugin("compac-home")
    known: dict[str, Any] = home.for_workers if home else vars(config)["workerinput"]["compac"]
    return known


def _is_theorem(path: Path, parent: pytest.Collector) -> bool:
    """A module that makes claims, in a place that the user has pointed to."""
    if path.suffix != ".py" or path.name == "conftest.py":
        return False
    config = parent.config
    named = config.option.file_or_dir and any(map(parent.session.isinitpath, (path, *path.parents)))
    return bool(named or _is_within(path, _configured(config))) and _makes_claims(path, config)


@cache
def _imports_us(folder: Path) -> bool:
    """Whether a module in a folder, or in a folder of it, imports compac."""
    for file in chain(folder.glob("*.py"), folder.glob("*/*.py")):
        with suppress(OSError):
            if file.is_file() and re.search(rb"(from|import) compac\b", file.read_bytes()):
                return True
    return False


def _makes_claims(path: Path, config: pytest.Config) -> bool:
    near = [folder for folder in path.parents if folder.is_relative_to(config.rootpath)]
    is_plain = re.search(rb"compac\b|@(claim|proof|lemma)\b", path.read_bytes())
    if not (is_plain or any(map(_imports_us, [path.parent, *near]))):
        return False
    from compac.engines.sources import Makers, makes_claims

    return makes_claims(path, vars(config).setdefault("compac_makers", Makers()))


def _is_test_module(path: Path, parent: pytest.Collector) -> bool:
    patterns = parent.config.getini("python_files")
    return any(fnmatch(str(path), f"*/{p}") if "/" in p else path.match(p) for p in patterns)


def _collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """The files that pytest passes over."""
    is_taken = parent.session.isinitpath(file_path) or _is_test_module(file_path, parent)
    if is_taken or not _is_theorem(file_path, parent):
        return None
    from compac.tools.pytest_items import TheoremFile

    return TheoremFile.from_parent(parent, path=file_path)


@pytest.hookimpl(tryfirst=True)
def _make_module(module_path: Path, parent: pytest.Collector) -> pytest.Module | None:
    """The files that pytest takes only because they are named outright."""
    if _is_test_module(module_path, parent) or not _is_theorem(module_path, parent):
        return None
    from compac.tools.pytest_items import NamedFile

    return NamedFile.from_parent(parent, path=module_path)


def _refuse_file(path: os.PathLike[str], parent: pytest.Collector) -> None:
    is_pointed = parent.config.option.file_or_dir or _configured(parent.config)
    if is_pointed and Path(path).suffix == ".py" and _makes_claims(Path(path), parent.config):
        raise pytest.UsageError(f"{path} holds claims, which need pytest 7 or later")


# pytest won't start at all if a hook has a parameter that it doesn't know.
_IS_RECENT = hasattr(pytest, "version_tuple")
pytest_collect_file = _collect_file if _IS_RECENT else _refuse_file
if _IS_RECENT:
    pytest_pycollect_makemodule = _make_module


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(collector: pytest.Collector, obj: object) -> list[pytest.Item] | None:
    """Notes each module that pytest looks for tests in, which a doctest's module is not.

    A claim whose name starts with `test` is kept from being taken for a function.
    """
    _PYTHON_MODULES.add(collector)
    claims = sys.modules.get("compac.claims")
    return [] if claims and issubclass(type(obj), claims.Claim) else None


@pytest.hookimpl(hookwrapper=True, trylast=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, None]:
    """Adds the claims of a module or a class after the tests that pytest found in it."""
    report = (yield).get_result()
    is_searched = type(collector) is pytest.Class or (
        isinstance(collector, pytest.Module) and collector in _PYTHON_MODULES
    )
    if is_searched and report.passed and "compac.claims" in sys.modules:
        from compac.tools.pytest_items import add_claims

        add_claims(collector, report)
