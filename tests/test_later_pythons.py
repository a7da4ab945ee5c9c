"""An annotation means what it meant at its `def`, and a fork raises no warning."""

import subprocess
import sys

import pytest

from compac.claims.domains import Recording, Replay
from compac.engines.catalog import theorem_at

HEAD = """\
from dataclasses import dataclass
from typing import Annotated
from compac.claims import claim, proof
from compac.strategies import Draw, domain, integers
N = 20
"""
SMALL = "@claim\ndef small(a: Annotated[int, integers(-1, N)]{}) -> None:\n    assert a < 10\n"
LATER = "@dataclass(frozen=True)\nclass Later:\n    b: bool\n"
QUOTED = "from __future__ import annotations\n"
LAZY = pytest.param("", marks=pytest.mark.skipif(sys.version_info < (3, 14), reason="needs 3.14"))


@pytest.fixture
def claims(write, tmp_path):
    return lambda source: theorem_at(tmp_path / write("mine.py", source)).claims


@pytest.mark.parametrize("future", ["", QUOTED])
def test_a_bound_is_the_one_that_was_written(claims, future):
    source = f"""{future}{HEAD}{SMALL.format("")}
N = 3
def made():
    for N in (5, 6):
        @claim(name=f"up_to_{{N}}")
        def local(a: Annotated[int, integers(-1, N).map(lambda n: later(n))]) -> None:
            assert a < 10
        yield local
others = list(made())
def later(n):
    return n
"""
    found = claims(source)
    for claim, bound in zip(found, (20, 5, 6), strict=True):
        assert f"-1 to {bound}" in claim.limits("quick")
    assert found[1].run(Replay(Recording.parse("search:2"))).inputs == {"a": 2}


@pytest.mark.parametrize("future", [LAZY, QUOTED])
def test_a_forward_reference_leaves_the_other_names_as_they_were(claims, future):
    [claim] = claims(future + HEAD + SMALL.format(", b: Later") + LATER + "N = 3")
    assert "-1 to 20" in claim.limits("quick") and claim.types["b"].__name__ == "Later"


@pytest.mark.parametrize("future", ["", QUOTED])
def test_a_records_field_is_read_with_the_claim(claims, future):
    record = "@dataclass\nclass Cell:\n    n: Annotated[int, integers(-1, N)]\n"
    small = "@claim\ndef small(c: Cell) -> None:\n    assert c.n < 10\n"
    [claim] = claims(future + HEAD + record + small + "N = 3")
    assert "-1 to 20" in claim.limits("quick")


@pytest.mark.parametrize("future", [LAZY, QUOTED])
def test_a_domain_may_name_a_later_class(compac, write, future):
    source = """
@domain("cells from 0 to 3")
def cells(draw: Draw) -> Cell:
    return Cell(draw.integer(0, 3))
def size(c: Cell) -> OnlyForTypeCheckers:
    return c.n
@claim(of=size)
def small(f, c: Annotated[Cell, cells()]) -> None:
    assert f(c) < 4
small.control(lambda c: c.n + 1, name="one_more")
@dataclass(frozen=True)
class Cell:
    n: int
"""
    write("mine.py", future + HEAD + source)
    ran = compac("check", "mine.py", "--engine", "enumeration", "--json")
    assert ran.json["claims"][0]["engines"]["enumeration"]["verdict"] == "proved"
    assert "size(c: " in compac("show", "mine.py").stdout


def test_check_runs_where_warnings_are_errors_and_leaves_no_child():
    program = """
import os, compac
results = compac.check("real_apartness", profile="quick", jobs=1)
print({result.status for result in results})
try:
    os.wait()
except ChildProcessError:
    print("no child")
"""
    command = [sys.executable, "-W", "error", "-c", program]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert (ran.stdout, ran.stderr) == ("{0}\nno child\n", "")
