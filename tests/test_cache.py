"""A run reuses only what no change could affect."""

import ast
import json
import os
import shutil
import subprocess
import sys

import pytest

from compac.engines.reuse import imported_by, sources
from compac.support import cache
from compac.support.cache import Cache, digest

PROVED = "sample_laws.weights_are_in_proportion"
USES_A_LEMMA = "expectations.expectation_linear"
SEARCHED = "fast_dimension"


@pytest.fixture
def check(root, tmp_path):
    """`compac check` of a copy of the package, with a cache of its own."""
    shutil.copytree(root / "src/compac", tmp_path / "compac")
    env = os.environ | {"PYTHONPATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "home")}

    def run(*words):
        command = [sys.executable, "-m", "compac.tools", "check", "--profile", "quick", "--json"]
        ran = subprocess.run([*command, *words], cwd=tmp_path, env=env, capture_output=True)
        assert not ran.stderr, ran.stderr.decode()
        return json.loads(ran.stdout)

    return run


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_a_second_run_gives_the_same_results_and_says_that_it_reused_them(check):
    first, second = check(PROVED), check(PROVED)
    assert second.pop("reused") == {"claims": 1, "answers": 0}
    assert first["ok"] and second == first == check(PROVED, "--fresh")
    for other in (["--seed", "1"], ["--engine", "hypothesis"]):
        assert "reused" not in check(PROVED, *other)


@pytest.mark.parametrize(
    ("claim", "file", "old", "new"),
    [
        (PROVED, "kernel/learning/samples.py", "Rational(weight, total)", "Rational(1, len(kept))"),
        (USES_A_LEMMA, "theorems/lemmas/sums.py", "== c * sum(f(x) for x in xs)", "== c"),
        (
            SEARCHED,
            "fast/dimension.py",
            "\ndef largest_shattered(",
            "\ndef largest_shattered(rows):\n    return ()\n\n\ndef _right(",
        ),
        (
            "finite_class_laws.dimension_has_witnesses",
            "strategies/__init__.py",
            "\n__all__ = [",
            "\nfrom compac.kernel import FiniteClass as _Class\n"
            "finite_classes = lambda *_, **__: domain('one')(lambda draw: _Class(((0,),)))()\n"
            "__all__ = [",
        ),
    ],
    ids=["kernel", "lemma", "fast path", "domain"],
)
def test_a_fault_that_is_planted_after_a_run_is_found(check, tmp_path, claim, file, old, new):
    assert check(claim)["ok"]
    edit(tmp_path / "compac" / file, old, new)
    for _ in range(2):  # and a failure is not kept
        found = check(claim)
        assert not found["ok"] and found.get("reused", {"claims": 0})["claims"] == 0


def test_an_edit_to_another_result_repeats_nothing_and_one_to_a_comment_asks_z3_nothing(
    check, tmp_path
):
    check(PROVED)
    edit(tmp_path / "compac/theorems/classical/massart.py", "\nfrom ", "\n# Edited.\nfrom ")
    assert check(PROVED)["reused"]["claims"] == 1
    edit(tmp_path / "compac/theorems/lemmas/sums.py", "\nclass Item", "\n# Edited.\nclass Item")
    reused = check(PROVED)["reused"]
    assert reused["claims"] == 0 and reused["answers"] > 5


def test_a_users_claim_always_runs_and_so_do_ours_beside_it(check, write, tmp_path):
    mine = write(
        "mine.py",
        """
        from pathlib import Path
        from typing import Annotated
        from compac.claims import claim
        from compac.strategies import integers

        @claim
        def is_small(n: Annotated[int, integers(0, 5)]) -> None:
            assert n < int(Path("limit.txt").read_text())
        """,
    )
    check(PROVED)
    for limit, verdict in (("9", "unrefuted"), ("3", "refuted")):
        write("limit.txt", limit)
        found = check(mine, PROVED)
        assert found["claims"][0]["engines"]["hypothesis"]["verdict"] == verdict
        assert found["reused"]["claims"] == 0


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content[: len(content) // 2],
        lambda content: content.replace(b"sat", b"unsat"),
        lambda content: bytes(range(256)) * 9,
    ],
)
def test_a_damaged_entry_is_not_there(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (first := Cache.of_this_user()).put({digest(1): b"sat"})
    assert Cache.of_this_user().get(digest(1)) == b"sat"
    first.path.write_bytes(damage(first.path.read_bytes()))
    assert Cache.of_this_user().get(digest(1)) is None
    first.put({digest(2): b"sat"})
    assert Cache.of_this_user().get(digest(2)) == b"sat"


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_a_cache_that_is_no_file_keeps_nothing(tmp_path, monkeypatch, make):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "compac").mkdir()
    make(Cache.of_this_user().path)
    Cache.of_this_user().put({digest(1): b"sat"})
    assert Cache.of_this_user().get(digest(1)) is None


def test_the_oldest_entries_go_first(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "_LIMIT", 2_000)
    Cache.of_this_user().put({digest(k): b"unsat" for k in range(100)})
    kept = Cache.of_this_user()
    assert (kept.get(digest(0)), kept.get(digest(99))) == (None, b"unsat")
    assert kept.path.stat().st_size <= 2_000


@pytest.mark.parametrize(
    "text",
    [
        "from ._helper import step",
        "from . import _helper",
        "import compac.theorems.lemmas._helper",
        "from compac.theorems.lemmas import (  # (all of them)\n    _helper,\n)",
        "def late():\n    if late:\n        from ._helper import step",
    ],
)
def test_a_key_covers_each_way_to_import(text):
    home = "compac.theorems.lemmas"
    code = {home: b"", f"{home}.user": text.encode(), f"{home}._helper": b"", f"{home}.other": b""}
    assert {*imported_by(f"{home}.user", code)} - {home} == {f"{home}.user", f"{home}._helper"}


def test_no_module_changes_a_claim_of_another_which_its_key_would_not_show():
    code = sources()
    for module in (name for name in code if name.startswith("compac.theorems.")):
        nodes = list(ast.walk(ast.parse(code[module])))
        borrowed = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
        changed = [
            ast.unparse(node)
            for node in nodes
            if isinstance(node, ast.Attribute)
            and node.attr in ("control", "invariant", "pin", "without")
            and ast.unparse(node.value) in borrowed
        ]
        assert not changed, module
