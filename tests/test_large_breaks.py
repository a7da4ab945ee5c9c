"""The large-input breaks of `make mutants` leave small inputs alone, and large cases see them."""

import importlib
from pathlib import Path

import pytest

from compac.claims.claim import checkables
from compac.engines.large import search_large
from compac.engines.random import search_randomly
from compac.engines.search import PROFILES, Search
from compac.theorems.contracts import fast_erm

ROOT = Path(__file__).parents[1]
KERNEL = ROOT / "src/compac"


@pytest.fixture
def caps(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tests/mutation")
    return importlib.import_module("caps")


def planted_law(kind, source):
    names = {"__name__": "broken"}
    exec(source, names)
    claims = {claim.name: claim for claim in checkables(fast_erm.LAWS)}
    return claims[f"best_{kind}_finds_a_planted_optimum"].about(names[f"best_{kind}"])


@pytest.mark.parametrize("bits", [8, 16])
def test_a_narrow_count_passes_ordinary_cases_and_fails_a_large_one(caps, bits):
    [narrow] = [
        found
        for found in caps.breaks_of(KERNEL, "fast/sweeps.py")
        if found.after == f"np.searchsorted(ones, zeros, 'right') in {bits} bits"
    ]
    claim = planted_law("threshold", caps.source_with(KERNEL, "fast/sweeps.py", narrow))
    search = Search(False)
    search_randomly(claim, None, search, 30, "0")
    assert search.counts["telling"] == search.cases > 0
    search_large(claim, None, search, PROFILES["standard"].large, "0")
    assert search.failure or search.crash


def test_watching_for_breaks_changes_no_answer(caps):
    claim = planted_law("halfspace", caps.source_with(KERNEL, "fast/halfspaces.py"))
    search = Search(False)
    search_randomly(claim, None, search, 30, "0")
    assert search.counts["telling"] == search.cases > 0
    assert importlib.import_module("limits").called
