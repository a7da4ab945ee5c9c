"""The pytest plugin adds claims to a suite, and takes nothing from it."""

import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from compac.engines.catalog import select
from compac.engines.sources import makes_claims, theorem_files

FALSE = "from compac.claims import claim\n@claim\ndef small(n: int) -> None:\n    assert n < 5\n"
TEST = "def test_fails():\n    assert [1] == [2]\n"
SCRIPTS = [
    "# See compac.theorems and compac.claims",
    "print('from compac.claims import claim')",
    "import compac.theorems",
    "from compac.theorems.analysis import real_apartness",
    "import compac\nfrom compac.claims import ClaimResult\n[r.claim for r in []]",
    "from insurance import claim\n@claim\ndef pay(): ...",
]


@pytest.fixture
def run(tmp_path):
    def pytest_(*words):
        environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
        command = [sys.executable, "-m", "pytest", "-q", "-p", "compac.tools.pytest_plugin", *words]
        environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return pytest_


def collected(ran):
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return sorted(re.findall(r"^\S+::\S+$", ran.stdout, re.M))


@pytest.mark.parametrize("words", [[], ["."], ["tests.py"]])
def test_a_test_module_keeps_its_tests_whatever_its_name(run, write, words):
    write("pytest.ini", "[pytest]\npython_files = tests.py\ncompac_paths = .")
    write("tests.py", f"import compac.theorems\n{FALSE}{TEST}")
    assert collected(run("--co", *words)) == ["tests.py::small", "tests.py::test_fails"]


def test_a_file_that_is_named_runs_its_tests_and_its_claims(run, write):
    write("both.py", FALSE + TEST)
    write("a/random.py", FALSE), write("b/random.py", FALSE)
    ran = run("both.py", "a/random.py", "b/random.py", "--compac-engine", "hypothesis")
    assert "4 failed" in ran.stdout and "At index 0 diff" in ran.stdout


def test_linked_folders_are_followed_and_scripts_left_alone(run, write, tmp_path):
    write("far/away/lemma.py", FALSE), write("far/away/test_lemma.py", FALSE)
    write("pytest.ini", "[pytest]\npython_files = tests.py")
    for number, script in enumerate(SCRIPTS):
        write(f"far/away/script{number}.py", f"open('ran', 'w')\n{script}")
    (tmp_path / "near").symlink_to("far/away")
    assert collected(run("--co", "near")) == ["near/lemma.py::small", "near/test_lemma.py::small"]
    assert not (tmp_path / "ran").exists()
    (tmp_path / "far/away/loop").symlink_to("..")
    (tmp_path / "outer").mkdir()
    (tmp_path / "outer/inner").symlink_to("../near")
    assert [path.name for path in theorem_files(tmp_path / "outer")] == [
        "lemma.py",
        "test_lemma.py",
    ]


def test_compac_paths_count_outside_testpaths_and_must_exist(run, write):
    write("pytest.ini", "[pytest]\ntestpaths = tests\ncompac_paths = lemmas")
    write("tests/test_it.py", TEST), write("lemmas/one.py", FALSE)
    assert collected(run("--co")) == ["lemmas/one.py::small", "tests/test_it.py::test_fails"]
    assert "lemas, which does not exist" in run("-o", "compac_paths=lemas").stderr


def test_each_claim_is_found_once_and_no_other_value_is_touched(run, write):
    write(
        "test_it.py",
        '''
        """
        >>> 1
        1
        """
        from math import floor
        from compac.claims import claim
        def made(name):
            @claim(name=name)
            def small(n: int) -> None:
                assert n < 5
            return small
        class Lazy:
            @property
            def __class__(self):
                raise RuntimeError("not configured yet")
        LAZY = [Lazy()]
        floor = alias = made("shadows")
        TABLE = {"a": [made("in_a_dict")]}
        class TestGroup:
            inner = made("in_a_class")
        ''',
    )
    names = ["TestGroup::in_a_class", "in_a_dict", "shadows", "test_it"]
    assert collected(run("--co", "--doctest-modules")) == [f"test_it.py::{name}" for name in names]


def test_a_module_that_ends_its_process_fails_the_run(run, write):
    write("mine.py", f"{FALSE}import os\nos._exit(0)")
    ran = run("mine.py")
    assert ran.returncode == 2 and "can't be imported: its process died" in ran.stdout


@pytest.mark.parametrize(
    "source",
    [
        "from compac.claims import claim as says",
        "from compac import claims\n@claims.claim\ndef c(): ...",
        "from compac import (\n    kernel,\n    claims,\n)\nc = claims.claim(f)",
        "from compac.theorems.laws import learner_laws",
        "from compac.theorems import laws",
        "from common import claim\n@claim(of=abs)\ndef c(): ...",
        "from .common import *\n@claim\ndef c(): ...",
        "from compac.claims import claim\ndef broken(:",
    ],
)
def test_each_way_to_make_claims_is_seen(write, tmp_path, source):
    write("common.py", "from compac.claims import claim")
    assert makes_claims(tmp_path / write("mine.py", source))


def test_each_of_our_modules_is_seen():
    assert all(makes_claims(Path(theorem.module.__file__)) for theorem in select([]))


def test_a_folder_hides_no_claim(run, write, compac):
    maker = "from compac.claims import claim\ndef _one():\n" + textwrap.indent(FALSE, "    ")
    write("lib/makers.py", maker + "    return small\ndef make(): return [_one()]\nSIZE = int")
    write("all/made.py", "from lib.makers import make as build\nlaws = build()")
    write("all/script.py", "from lib.makers import SIZE\nSIZE()\nraise RuntimeError")
    write("all/_private.py", FALSE), write("all/package/__init__.py", FALSE)
    files = ["_private.py", "made.py", "package/__init__.py"]
    assert collected(run("--co", "all")) == [f"all/{file}::small" for file in files]
    ran = compac("check", "all", "--engine", "hypothesis", "--json")
    assert [(c["theorem"], c["status"]) for c in ran.json["claims"]] == [
        (name, 1) for name in ("_private", "made", "package")
    ]
