"""A sample of each stored format, as format 1 wrote it, still opens. Never edit the samples."""

import json
import shutil
from pathlib import Path

import jsonschema
import pytest

from compac.engines.kept import keep, read_kept
from compac.engines.refutation import impossibilities
from compac.engines.results import read_results, results_document
from compac.oracle import ask
from compac.oracle.conformance.fixed_cases import fixed_cases
from compac.oracle.conformance.rules import judge
from compac.oracle.conformance.vectors import vector_files
from compac.tools.commands.conform import read_known_failures

SAMPLES = Path(__file__).parent / "fixtures/format-1"


def test_results_open_whole(compac):
    saved = SAMPLES / "results.json"
    again = json.loads(json.dumps(results_document(*read_results(saved))))
    engines = [found for claim in again["claims"] for found in claim["engines"].values()]
    strengths = [found.pop("strength") for found in engines if found["verdict"] == "proved"]
    assert strengths and set(strengths) <= {"verified", "bounded", "enumerated"}
    assert {claim.pop("role") for claim in again["claims"]} == {"other"}
    assert again == json.loads(saved.read_text())
    assert compac("report", "site", "--from", saved).returncode == 0


def test_kept_counterexamples_still_refute(compac, tmp_path):
    assert list(read_kept(SAMPLES / "counterexamples.json")) == ["needle.py::needle"]
    (tmp_path / ".compac").mkdir()
    shutil.copy(SAMPLES / "counterexamples.json", tmp_path / ".compac")
    shutil.copy(SAMPLES / "needle.py", tmp_path)
    assert compac("check", "needle.py", "--engine", "hypothesis").returncode == 1


@pytest.mark.parametrize("kind", impossibilities())
def test_certificates_verify(compac, kind):
    assert compac("verify", SAMPLES / f"{kind}.certificate.json").returncode == 0


def test_known_failures_name_cases_that_exist():
    fixed = [
        name for name in read_known_failures(SAMPLES / "known-failures.json") if ":" not in name
    ]
    assert fixed and set(fixed) <= {probe.id for probe in fixed_cases()}


def test_vectors_keep_their_ids_and_their_meaning():
    files, old = vector_files(), json.loads((SAMPLES / "erm.search.json").read_text())
    jsonschema.validate(old, json.loads(files["schema.json"]))
    now = {case["id"]: case for case in json.loads(files["erm.search.json"])["cases"]}
    for case in old["cases"]:
        assert now.get(case["id"], case)["params"] == case["params"]
        assert ask("erm.search", case["params"])["position"] in case["expect"]["allowed"]
        judge("erm.search", case["params"], case["example"])


def test_an_earlier_report_is_replaced(compac, tmp_path):
    shutil.copytree(SAMPLES / "report", tmp_path / "site")
    assert compac("report", "site", "--from", SAMPLES / "results.json").returncode == 0
    assert "The verdicts" in (tmp_path / "site/index.html").read_text()


def test_what_names_a_claim_or_a_contract_that_is_gone_opens_whole(compac, tmp_path):
    saved = json.loads((SAMPLES / "results-of-claims-now-gone.json").read_text())
    assert compac("report", "site", "--from", SAMPLES / "results-of-claims-now-gone.json").stdout
    for claim in saved["claims"]:
        page = (tmp_path / "site" / f"{claim['theorem']}.html").read_text()
        article = page.partition(f'<article id="{claim["claim"]}">')[2].partition("</article>")[0]
        assert all(found["verdict"] in article for found in claim["engines"].values())
        assert all(control["name"] in article for control in claim["controls"])

    kept, gone = tmp_path / ".compac/counterexamples.json", {"exact_risk.gone": ["search:1,2"]}
    kept.parent.mkdir()
    kept.write_text(json.dumps({"format": 1, "claims": gone}))
    assert compac("check", "radon", "--profile", "quick").returncode == 0
    keep([("radon.new", "search:3")], kept)
    assert json.loads(kept.read_text())["claims"] == gone | {"radon.new": ["search:3"]}
