"""No decorator loses a claim, and pytest's marks, skips and fixtures apply to claims."""

import importlib
import re
import textwrap

import pytest
from test_plugin import run  # noqa: F401

from compac.engines.catalog import claims_of, theorem_at
from compac.kernel import CompacError

HEAD = """\
import functools, os, unittest
from unittest import mock
import pytest
from compac.claims import claim, claim as says, proof
"""


def false(name, above="", below="", word="claim"):
    return f"{above}\n@{word}\n{below}\ndef {name}(b: bool) -> None:\n    assert b\n"


def sees(name, above=""):
    """It holds just if the environment has been set up."""
    return (
        f"{above}\n@claim(of=bool)\ndef {name}(f, b: bool) -> None:\n"
        f"    assert os.environ.get('MODE') == 'test' and f(b) == b\n"
        f"{name}.control(lambda b: not b, name='negates')\n"
    )


@pytest.fixture
def outcomes(run):  # noqa: F811
    def of(*words):
        ran = run("-vv", "--compac-engine", "hypothesis", *words)
        assert "INTERNALERROR" not in ran.stdout + ran.stderr and "warning" not in ran.stdout
        found = re.findall(r"^\S+?::(\S+) (?:<- \S+ )?([A-Z]+)", ran.stdout, re.M)
        return dict(found), ran.stdout

    return of


def test_marks_apply_on_either_side_under_pytest(outcomes, write):
    write("pytest.ini", "[pytest]\nmarkers =\n  slow\n  unwanted")
    in_a_class = textwrap.indent(false("inside"), "    ")
    write(
        "test_it.py",
        HEAD
        + "READY = False\n"
        + false("above", "@pytest.mark.slow")
        + false("a_proof", "@pytest.mark.slow", word="proof")
        + false("test_named", "@pytest.mark.slow")
        + false("skip_above", "@pytest.mark.skip(reason='later')\n@pytest.mark.slow")
        + false("skip_below", below="@pytest.mark.skip")
        + false("skip_if", below="@pytest.mark.skipif('not READY')")
        + false("xfail_above", "@pytest.mark.xfail")
        + false("xfail_below", below="@pytest.mark.xfail(strict=True)")
        + false("deselected", "@pytest.mark.unwanted")
        + f"@pytest.mark.skip\nclass TestGroup:\n{in_a_class}",
    )
    found, _ = outcomes("-p", "no:warnings", "--strict-markers", "-m", "not unwanted")
    assert found == {
        **dict.fromkeys(["above", "a_proof", "test_named"], "FAILED"),
        **dict.fromkeys(["skip_above", "skip_below", "skip_if", "TestGroup::inside"], "SKIPPED"),
        **dict.fromkeys(["xfail_above", "xfail_below"], "XFAIL"),
    }


def test_fixtures_and_setup_run_under_pytest(outcomes, write):
    fixture = "@pytest.fixture({})\ndef mode(monkeypatch, request):\n    monkeypatch.setenv({})\n"
    plain, varied = "'MODE', 'test'", "'MODE', request.param"
    write("a/conftest.py", HEAD + fixture.format("autouse=True", plain))
    write("a/test_a.py", HEAD + sees("from_conftest"))
    write(
        "b.py",
        HEAD
        + "def setup_module(): os.environ['MODE'] = 'test'\n"
        + "def teardown_module(): del os.environ['MODE']\n"
        + "def test_not_asked_for(): assert False\n"
        + sees("set_up"),
    )
    asks = sees("asks", "@pytest.mark.usefixtures('mode')")
    write("c.py", HEAD + fixture.format("", plain) + asks + sees("does_not_ask"))
    write(
        "d.py", HEAD + fixture.format("autouse=True, params=['test', 'x']", varied) + sees("each")
    )
    assert outcomes(".", "-W", "error")[0] == {
        **dict.fromkeys(["from_conftest", "set_up", "asks", "each[test]"], "PASSED"),
        **dict.fromkeys(["does_not_ask", "each[x]"], "FAILED"),
    }


def test_a_module_may_skip_itself_under_pytest(outcomes, write):
    write("a.py", HEAD + "pytest.importorskip('an_optional_package')" + false("a"))
    write("b.py", HEAD + "pytest.skip('later', allow_module_level=True)" + false("b"))
    write("c.py", HEAD + "raise unittest.SkipTest('later')" + false("c"))
    write("d.py", HEAD + false("d"))
    found, text = outcomes(".")
    assert found == {"d": "FAILED"} and "1 failed, 3 skipped" in text


def test_what_cannot_apply_is_refused_under_pytest(outcomes, write):
    write("test_a.py", HEAD + false("a", "@functools.cache"))
    write("test_b.py", HEAD + false("b", "@pytest.mark.parametrize('b', [True])"))
    write("c.py", HEAD + "pytest.skip('later')" + false("c"))
    _, text = outcomes(".")
    assert "3 errors" in text and "test_a.py:5: the claim a would never run" in text
    assert "parametrize can't" in text and "allow_module_level" in text


def test_check_runs_a_marked_claim_and_skips_no_module(compac, write):
    write(
        "marked.py", HEAD + false("a", "@pytest.mark.skip") + false("b", below="@pytest.mark.skip")
    )
    ran = compac("check", "marked.py", "--engine", "enumeration", "--json")
    assert [(c["claim"], c["status"]) for c in ran.json["claims"]] == [("a", 1), ("b", 1)]
    write("optional.py", HEAD + "pytest.importorskip('an_optional_package')" + false("a"))
    assert compac("check", "optional.py").refused("optional.py:5", "an_optional_package")


def made_by_a_function(above):
    return f"def make():\n{textwrap.indent(false('lost', above), '    ')}\n    return lost\n"


@pytest.mark.parametrize(
    "source",
    [
        false("lost", "@functools.cache"),
        false("lost", "@functools.cache", word="proof"),
        false("lost", "@functools.cache", word="says"),
        false("lost", "@mock.patch('os.sep', '/')"),
        false("lost", "@unittest.skip('later')"),
        false("lost", "@pytest.fixture"),
        false("lost", "@lambda _: None"),
        false("lost") + "lost = 1",
        false("lost") + "if True:\n    def lost(): ...",
        false("lost") + "lost = {lost}",
        "for k in range(2):" + textwrap.indent(false("lost"), "    "),
        "class Group:\n" + textwrap.indent(false("lost", "@staticmethod"), "    "),
        made_by_a_function("@functools.cache") + "made = make()",
        made_by_a_function("") + "laws = pytest.mark.skip([make()])",
    ],
)
def test_a_claim_that_would_never_run_is_refused(write, tmp_path, source):
    with pytest.raises(CompacError, match=r"mine.py:\d+: the claim lost would never run"):
        theorem_at(tmp_path / write("mine.py", HEAD + false("kept") + source))


def test_a_claim_that_is_wrapped_from_below_is_refused(write, tmp_path):
    source = HEAD + false("inner", below="@mock.patch('os.sep', '/')")
    with pytest.raises(CompacError, match=r"mine.py:6: a decorator has wrapped inner"):
        theorem_at(tmp_path / write("mine.py", source))


def test_a_function_may_discard_a_claim_and_a_module_be_reloaded(write, tmp_path, monkeypatch):
    write("loaded_twice.py", HEAD + made_by_a_function("") + "make()" + false("kept"))
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.reload(importlib.import_module("loaded_twice"))
    assert [claim.name for claim in claims_of(module)] == ["kept"]
