"""The pytest nodes of a theorem module and of a claim."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any
from unittest import SkipTest

import pytest

from compac.claims.assertions import AuthoringError
from compac.claims.domains import Recording
from compac.claims.verdicts import HOLDS, ClaimResult
from compac.engines.catalog import Theorem, claims_in, holds_claims, theorem_of
from compac.engines.loading import load_file
from compac.engines.search import UNSHARDED, Shard
from compac.kernel import CompacError
from compac.kernel.errors import require
from compac.tools.pytest_plugin import FOUND, home_of


def _as_seen_from_home(path: Path, config: pytest.Config) -> Path:
    """From the folder where the user ran pytest, which for a worker may be on another machine."""
    if not path.is_relative_to(config.rootpath):
        return path
    home = home_of(config)
    return Path(os.path.relpath(home["root"] / path.relative_to(config.rootpath), home["folder"]))


def _result(theorem: Theorem, shard: Shard, config: pytest.Config) -> ClaimResult:
    from compac.engines.runner import Settings, run_claims
    from compac.support.cache import Cache

    option, home = config.option, home_of(config)
    if "trouble" in home:
        raise CompacError(home["trouble"])
    settings = Settings(
        option.compac_engine,
        option.compac_profile,
        option.compac_seed,
        1,
        seconds=option.compac_time,
        kept={key: [*map(Recording.parse, texts)] for key, texts in home["kept"].items()},
        shard=shard,
        cache=Cache.of_this_user() if theorem.claims[0].is_proof else None,
    )
    return run_claims([theorem], settings)[0]


def _run(theorem: Theorem, item: pytest.Function) -> None:
    """The test of a theorem's one claim."""
    from compac.support.terminal import printable
    from compac.tools.summary import evidence, trouble

    theorem = replace(theorem, path=theorem.path and _as_seen_from_home(theorem.path, item.config))
    selector = theorem.selector(theorem.claims[0])
    shard = item.callspec.params.get("compac_shard") if hasattr(item, "callspec") else None
    try:
        result = _result(theorem, shard if isinstance(shard, Shard) else UNSHARDED, item.config)
    except CompacError as mistake:
        raise pytest.fail.Exception(printable(str(mistake)), pytrace=False) from None
    for engine, found in result.engines.items():
        item.user_properties.append((engine, f"{found.verdict} {evidence(engine, found)}"))
        if found.recording and item.config.option.compac_profile == "deep":
            item.user_properties.append((FOUND, f"{selector} {found.recording}"))
    if all(found.verdict == "skipped" for found in result.engines.values()):
        pytest.skip("; ".join(found.reason for found in result.engines.values()))
    if result.status != HOLDS:
        pytest.fail(printable(trouble(result, selector)), pytrace=False)


def _as_function(theorem: Theorem, shards: int) -> FunctionType:
    """A test function for a theorem's one claim, so that marks and fixtures apply as to any."""
    [claim], run = theorem.claims, _run
    marks: list[Any] = [*getattr(claim.function, "pytestmark", []), *claim.marks]
    if any(mark.name == "parametrize" and not mark.kwargs.get("indirect") for mark in marks):
        problem = "parametrize can't give a claim its inputs: annotate them with their domains"
        raise AuthoringError(claim.function, problem)
    if shards > 1:
        parts = [pytest.param(Shard(k, shards), id=f"{k + 1}of{shards}") for k in range(shards)]
        marks.append(pytest.mark.parametrize("compac_shard", parts))

    def whole(request: pytest.FixtureRequest) -> None:
        __tracebackhide__ = True
        run(theorem, request.node)

    def part(request: pytest.FixtureRequest, compac_shard: Shard) -> None:
        whole(request)

    test = part if shards > 1 else whole
    # A mark's condition may be text, which is worked out among the test's globals.
    made = FunctionType(test.__code__, vars(theorem.module), claim.name, closure=test.__closure__)
    vars(made).update(pytestmark=marks, place_as=claim.function)
    made.__doc__ = claim.function.__doc__
    return made


def _items(parent: Any, theorem: Theorem) -> list[pytest.Item]:
    option, items = parent.config.option, []
    shards = option.compac_shards if option.compac_engine in ("all", "hypothesis") else 1
    for claim in theorem.claims:
        test = _as_function(replace(theorem, claims=(claim,)), shards)
        # pytest looks a test up by its name, and only as it makes the item.
        with pytest.MonkeyPatch.context() as patch:
            held = staticmethod(test) if isinstance(parent, pytest.Class) else test
            patch.setattr(parent.obj, claim.name, held, raising=False)
            items += parent._genfunctions(claim.name, test)
    return items


class TheoremFile(pytest.Module):
    """Imports the module as `compac check` does, so that it is never loaded twice."""

    def _getobj(self) -> ModuleType:
        try:
            return load_file(self.path, (pytest.skip.Exception, SkipTest))
        except SkipTest as skip:
            pytest.skip(str(skip), allow_module_level=True)
        except pytest.skip.Exception as skip:
            if skip.allow_module_level:
                raise
            raise self.CollectError("to skip a module, pass allow_module_level=True") from None
        except CompacError as error:
            raise self.CollectError(str(error)) from None

    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        """None of its tests. pytest's search of it finds its fixtures and `setup_module`."""
        super().collect()
        return []


class NamedFile(TheoremFile):
    """It is searched as a test module is. If it defines a test, pytest imports it too."""

    def _getobj(self) -> Any:
        functions = re.findall(rb"\bdef (\w+)", self.path.read_bytes())
        if any(self.funcnamefilter(name.decode()) for name in functions):
            return pytest.Module._getobj(self)  # type: ignore[no-untyped-call]
        return super()._getobj()

    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        return pytest.Module.collect(self)


def add_claims(parent: Any, report: pytest.CollectReport) -> None:
    """A claim in a class of tests is left to that class, for the sake of its marks and fixtures."""
    module = parent.getparent(pytest.Module)
    is_class = parent is not module
    if not (claims_in(parent.obj) if is_class else holds_claims(module.obj)):
        return
    try:
        require(hasattr(module, "path"), "claims need pytest 7 or later")
        theorem = theorem_of(module.obj, module.path)
        classes = [node.obj for node in report.result if type(node) is pytest.Class]
        left = {claim for kind in classes for claim in claims_in(kind)}
        here = claims_in(parent.obj) if is_class else theorem.claims
        claims = tuple(c for c in theorem.claims if c in here and c not in left)
        report.result += _items(parent, replace(theorem, claims=claims))
    except (CompacError, pytest.fail.Exception) as error:
        report.outcome, report.longrepr, report.result = "failed", str(error), []
