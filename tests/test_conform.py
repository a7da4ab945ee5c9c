"""`conform` catches subtly wrong implementations, and passes right ones that are unlike ours."""

import json
import math
import shutil
import sys
from fractions import Fraction as F
from itertools import combinations

import psutil
import pytest
from sklearn.tree import DecisionTreeClassifier

from compac.kernel import FiniteClass
from compac.oracle import ask, checks, command, conform, estimator, function, learner
from compac.oracle.conformance.rules import RULES
from compac.oracle.demand_methods import ON_NAMES, ON_SPACES


def changed(method, params=lambda p: p, result=lambda r, p: r):
    """The oracle, with its question or its answer altered."""
    return method, lambda p: result(ask(method, p | params(p)), p)


def as_doubles(value):
    if isinstance(value, list):
        return list(map(as_doubles, value))
    return (
        str(F(float(F(value))))
        if isinstance(value, str) and value[-1].isdigit() and len(value) < 300
        else value
    )


def trusting(name):
    return name if len(name[0]) == 0 else [name[-1]] * 200


def is_table(p):
    return p["class"]["kind"] == "table"


def skipping(p):
    alone = (
        ask("erm.search", p | {"ideal_points": [index]})["position"] for index in p["ideal_points"]
    )
    return {"position": next((k for k, found in enumerate(alone) if found == 0), None)}


def last_fit(p):
    found = skipping(p | {"ideal_points": p["ideal_points"][::-1]})["position"]
    return {"position": None if found is None else len(p["ideal_points"]) - 1 - found}


def at_the_ends(p):
    """Forgets extremes inside the ball."""
    if p["operation"] not in ("sin", "cos", "abs"):
        return ask("ball.image", p)
    c, r = (F(p["balls"][0][key]) for key in ("center", "radius"))
    a, b = (
        F(ask("real.approx", {"expr": [p["operation"], str(x)], "bits": 80})["value"])
        for x in (c - r, c + r)
    )
    return {"center": (a + b) / 2, "radius": abs(a - b) / 2 + F(1, 2**70)}


def distinct(p):
    kept = dict(zip(map(tuple, p["points"]), p["labels"], strict=True))
    return {"points": list(map(list, kept)), "labels": list(kept.values())}


def memorised(p):
    def vote(query):
        labels = [
            y
            for x, y in zip(p["points"], p["labels"], strict=True)
            if list(map(F, x)) == list(map(F, query))
        ]
        return int(2 * sum(labels) > len(labels))

    return {"labels": list(map(vote, p["queries"]))}


def table_of(p):
    return FiniteClass(tuple(tuple(map(int, row)) for row in p["rows"]))


def greedy(p):
    chosen = []
    for column in range(len(p["rows"][0])):
        chosen += [column] if table_of(p).shatters([*chosen, column]) else []
    return {"dimension": len(chosen), "shattered": chosen}


def last_witness(r, p):
    sets = combinations(reversed(range(len(p["rows"][0]))), r["dimension"])
    return r | {"shattered": next(filter(table_of(p).shatters, sets))}


def exactly_rational(p):
    return isinstance(p["expr"], str) and len(p["expr"]) < 50


WRONG = {
    "one bit short": changed("real.approx", lambda p: {"bits": max(p["bits"] - 2, 0)}),
    "an error exactly at the bound": changed(
        "real.approx",
        result=lambda r, p: (
            {"value": F(p["expr"]) + F(1, 2 ** p["bits"])} if exactly_rational(p) else r
        ),
    ),
    "inputs rounded to doubles": changed("real.approx", lambda p: {"expr": as_doubles(p["expr"])}),
    "a number where text is due": changed(
        "real.approx", result=lambda r, p: {"value": 0} if r["value"] == "0" else r
    ),
    "close within twice the tolerance": changed(
        "real.compare", lambda p: {"bits": max(p["bits"] - 2, 0)}
    ),
    "never close": changed(
        "real.compare", result=lambda r, p: {"order": r["order"].replace("close", "less")}
    ),
    "compares doubles": changed("real.compare", lambda p: {"bits": min(p["bits"], 52)}),
    "extremes only at the ends": ("ball.image", at_the_ends),
    "no radius for an exact ball": changed(
        "ball.image",
        result=lambda r, p: (
            r | {"radius": "0"} if all(b["radius"] == "0" for b in p["balls"]) else r
        ),
    ),
    "never tightens": changed(
        "ball.image", result=lambda r, p: r | {"radius": F(r["radius"]) + F(1, 1000)}
    ),
    "one step too many": changed("machine.run", lambda p: {"fuel": p["fuel"] + 1}),
    "the halt is no step": changed(
        "machine.run", result=lambda r, p: r | {"steps": r["steps"] - r["halted"]}
    ),
    "dashes write nothing": changed(
        "machine.run", lambda p: {"machine": p["machine"].replace("---", "0RZ")}
    ),
    "H always halts": changed("machine.run", lambda p: {"machine": p["machine"].replace("H", "Z")}),
    "a tape of 65,536 cells": changed(
        "machine.run", result=lambda r, p: r | {"nonblank": min(r["nonblank"], 2**16)}
    ),
    "trusts the last entry": changed(
        "presentation.evaluate", lambda p: {} if is_table(p) else {"name": trusting(p["name"])}
    ),
    "trusts the 129th entry": changed(
        "presentation.evaluate",
        lambda p: (
            {"name": p["name"] + p["name"][128:129] * 50} if p["class"]["kind"] == "box" else {}
        ),
    ),
    "reads only the first entries": changed(
        "presentation.evaluate", lambda p: {"name": p["name"][:53]}
    ),
    "pending is 0": changed(
        "presentation.evaluate", result=lambda r, p: {"label": r["label"] or 0}
    ),
    "skips undecided points": ("erm.search", skipping),
    "takes the last fit": ("erm.search", last_fit),
    "ignores the last example": changed(
        "erm.search", lambda p: {"names": p["names"][:-1], "labels": p["labels"][:-1]}
    ),
    "searches on last entries": changed(
        "erm.search", lambda p: {} if is_table(p) else {"names": list(map(trusting, p["names"]))}
    ),
    "ignores repeats": changed("learn.index", distinct),
    "learns on doubles": changed("learn.index", lambda p: {"points": as_doubles(p["points"])}),
    "rounds its cutoff": changed(
        "learn.index", result=lambda r, p: r | {"index": as_doubles(r["index"])}
    ),
    "reports no errors": changed("learn.index", result=lambda r, p: r | {"errors": 0}),
    "memorises": ("learn.predict", memorised),
    "predicts without repeats": changed("learn.predict", distinct),
    "one label short": changed(
        "learn.predict", result=lambda r, p: {"labels": r["labels"][: len(p["points"]) + 1]}
    ),
    "greedy": ("vc.dimension", greedy),
    "64 columns": changed("vc.dimension", lambda p: {"rows": [row[:64] for row in p["rows"]]}),
    "any columns will do": changed(
        "vc.dimension", result=lambda r, p: r | {"shattered": list(range(r["dimension"]))}
    ),
}


SLOW_TO_SHRINK = {"a tape of 65,536 cells", "searches on last entries", "trusts the 129th entry"}
"""Others of the same methods are shrunk."""


def shifted(r, p):
    """Another best index: a half-space scaled, or a threshold moved down onto the greatest 0."""
    index = list(map(F, r["index"]))
    if p["class"]["kind"] == "threshold":
        index = [max((F(x) for [x] in p["points"] if F(x) <= index[0]), default=index[0] - 10**6)]
    return r | {
        "index": [w * F(7, 3) for w in index] if p["class"]["kind"] == "halfspace" else index
    }


def nearly_at_the_bound(r, p):
    near = F(ask("real.approx", p | {"bits": p["bits"] + 100})["value"])
    return {"value": near + F(2**99 - 1, 2 ** (p["bits"] + 99))}


RIGHT = {
    "an error just inside the bound": changed("real.approx", result=nearly_at_the_bound),
    "decimals with an exponent": changed(
        "real.approx",
        lambda p: {"bits": p["bits"] + 2},
        lambda r, p: {"value": f"{math.floor(F(r['value']) * 10**120)}E-120"},
    ),
    "eager to order": changed("real.compare", lambda p: {"bits": p["bits"] + 300}),
    "as loose as allowed": changed(
        "ball.image", result=lambda r, p: r | {"radius": F(r["radius"]) + F(1, 2**21)}
    ),
    "extra fields": changed("machine.run", result=lambda r, p: r | {"tape": []}),
    "one entry less": changed(
        "presentation.evaluate", lambda p: {"name": p["name"][: max(len(p["name"]) - 1, 1)]}
    ),
    "a cautious search": changed(
        "erm.search", lambda p: {"names": [name[: max(len(name) - 1, 1)] for name in p["names"]]}
    ),
    "another best index": changed("learn.index", result=shifted),
    "the sample backwards": changed(
        "learn.predict", lambda p: {"points": p["points"][::-1], "labels": p["labels"][::-1]}
    ),
    "the last witness": changed("vc.dimension", result=last_witness),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_subtly_wrong_implementation_is_caught(name, unforked, request):
    if name in SLOW_TO_SHRINK:
        request.getfixturevalue("only_judging")
    method, answer = WRONG[name]
    report = conform(function(method, answer, agnostic=True), profile="quick", only=[method])
    assert report.status == 1
    failure = next(f for f in report.failures if "result" in f["response"])
    params = failure["request"]["params"]
    assert (
        failure["why"] and failure["right"] == ask(method, params) != failure["response"]["result"]
    )


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_implementation_with_unusual_answers_passes(name, unforked):
    report = conform(function(*RIGHT[name], agnostic=True), profile="quick")
    assert report.ok, report


def test_only_what_hello_declares_is_asked(unforked):
    assert conform(
        function("learn.predict", memorised, agnostic=True, proper=False), profile="quick"
    ).ok
    asked = []

    def spy(params):
        asked.append(params)
        return ask("learn.index", params)

    assert conform(
        function(
            "learn.index", spy, classes=["stump", "box"], numbers="binary64", agnostic=["box"]
        ),
        profile="quick",
    ).ok
    assert {p["class"]["kind"] for p in asked} == {"stump", "box"}
    assert {p["class"]["kind"] for p in asked if ask("learn.index", p)["errors"]} == {"box"}
    assert all(F(float(F(c))) == F(c) for p in asked for point in p["points"] for c in point)
    assert conform(function("learn.index", spy, classes=[])).status == 3


def greatest_zero(points, labels):
    zeros = [x for [x], y in zip(points, labels, strict=True) if y == 0]
    return [max(zeros, default=min(points)[0] - 1)]


@pytest.mark.parametrize("check", checks(learner(greatest_zero, kind="threshold"), profile="quick"))
def test_a_function_is_checked_by_one_parametrisation(check):
    assert check() is None


def test_the_parametrised_checks_can_fail():
    [*_, search] = checks(learner(greatest_zero, kind="threshold", agnostic=True), profile="quick")
    with pytest.raises(AssertionError, match="not-best"):
        search()


def test_the_search_shrinks_scikit_learns_miss_to_two_points():
    report = conform(estimator(DecisionTreeClassifier(max_depth=1), kind="stump"), profile="quick")
    [found] = [f for f in report.failures if f["id"] == "learn.predict/stump/search:not-best"]
    params = found["request"]["params"]
    assert len(params["points"]) == 2 and sorted(params["labels"]) == [0, 1]


@pytest.mark.parametrize(
    ("methods", "profile", "least"),
    [(RULES, "standard", 250), ([*ON_NAMES, *ON_SPACES], "quick", 25)],
)
def test_the_oracle_conforms_to_itself(compac, methods, profile, least):
    only = [f"--only={method}" for method in methods]
    serve = sys.executable, "-m", "compac.tools", "serve"
    ran = compac("conform", "--json", "--profile", profile, *only, "--", *serve)
    assert ran.returncode == 0 and list(ran.json["methods"]) == list(methods)
    assert all(t["cases"] > least and not t["not_offered"] for t in ran.json["methods"].values())


@pytest.mark.parametrize(
    ("adapter", "faults"),
    [
        ("flint_balls.py", set()),
        ("ideal_points.js", set()),
        ("mpmath_intervals.py", {"ball.image"}),
        ("sklearn_stump.py", {"learn.predict"}),
    ],
)
def test_the_example_adapters(root, adapter, faults, only_judging):
    runtime = shutil.which("node") if adapter.endswith(".js") else sys.executable
    if runtime is None:
        pytest.skip("Node is not installed")
    report = conform(command(runtime, str(root / "examples/adapters" / adapter)), timeout=60)
    assert {failure["request"]["method"] for failure in report.failures} == faults
    assert report.status == len(faults)


UNRULY = """
import json, os, subprocess, sys, time
from compac.oracle import ask
child = subprocess.Popen(["sleep", "999"], stdout=subprocess.DEVNULL)
open("pids", "a").write(f"{os.getpid()} {child.pid} ")
for line in sys.stdin:
    request = json.loads(line)
    print("its own log", file=sys.stderr)
    if request["params"].get("rows") == ["0110"]:
        ACT
    result = ask(request["method"], request["params"])
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
"""


@pytest.mark.parametrize(
    ("act", "why"),
    [
        ("time.sleep(999)", "no whole line in answer in 3 seconds"),
        ("os._exit(7)", "status 7"),
        ("while True: print('x' * 9999, end='')", "no end of line"),
        ("print('debugging', flush=True); time.sleep(0.2)", "not JSON"),
        ("request['id'] = 'other'", '"id"'),
    ],
)
def test_an_unruly_implementation_gets_a_finding_and_a_restart(compac, write, tmp_path, act, why):
    write("unruly.py", UNRULY.replace("ACT", act))
    timeout = 3 if "999)" in act else 60
    ran = compac(
        "conform",
        "--json",
        "--profile",
        "quick",
        "--only",
        "vc.dimension",
        "--timeout",
        timeout,
        "--",
        sys.executable,
        "unruly.py",
    )
    tally = ran.json["methods"]["vc.dimension"]
    status, listed = (3, "unanswered") if "999)" in act else (1, "failures")
    assert ran.returncode == status and tally["cases"] > 50 and "its own log" in ran.stderr
    found = tally[listed][0]
    assert why in found["why"] and found["request"]["params"] == {"rows": ["0110"]}
    assert "flushed" not in found["why"]
    left = [
        psutil.Process(int(pid))
        for pid in (tmp_path / "pids").read_text().split()
        if psutil.pid_exists(int(pid))
    ]
    assert all(
        process.status() == psutil.STATUS_ZOMBIE
        for process in psutil.wait_procs(left, timeout=1)[1]
    )


def test_a_flood_of_standard_error_is_capped_over_all_starts(compac, write):
    flood = "os.write(2, b'x' * 3_000_000); os._exit(1)"
    write(
        "unruly.py",
        UNRULY.replace("ACT", flood).replace('== ["0110"]', 'in (["0110"], ["01"] * 4)'),
    )
    ran = compac(
        "conform", "--profile=quick", "--only=vc.dimension", "--", sys.executable, "unruly.py"
    )
    assert ran.returncode == 1 and 2**20 < len(ran.stderr) < 2**20 + 200
    assert ran.stderr.count("the rest is left out") == 1


def test_known_failures_must_still_fail(compac, write, tmp_path):
    def run(*options):
        return compac(
            "conform",
            "--profile",
            "quick",
            "--only",
            "vc.dimension",
            *options,
            "--",
            sys.executable,
            "unruly.py",
        )

    write("unruly.py", UNRULY.replace("ACT", "request['params'] = {'rows': ['0', '1']}"))
    assert run("--write-known-failures", "known.json").returncode == 1
    assert "vc.dimension/one-row" in json.loads((tmp_path / "known.json").read_text())["known"]
    assert run("--known-failures", "known.json").returncode == 0
    assert run("--write-known-failures", "known.json").refused("exists")
    write("unruly.py", UNRULY.replace("ACT", "pass"))
    mended = run("--known-failures", "known.json")
    assert mended.returncode == 3 and "No longer fails" in mended.stdout


def test_a_method_that_is_asked_for_and_not_offered_is_no_pass(only_judging):
    comparing = function(*changed("real.compare"))
    report = conform(comparing, only=["name.compare", "real.compare"], profile="quick")
    assert report.status == 3 and "name.compare was asked for" in str(report)
    assert conform(comparing, only=["real.compare"], profile="quick").ok


def test_what_is_no_implementation_is_no_pass(compac):
    assert compac("conform", "--", "no-such-program").refused("can't be started")
    assert compac("conform").refused("give the command")
    assert compac("conform", "--only", "real.aprox", "--", "cat").refused("real.approx")
    assert (
        compac("conform", "--", "cat").returncode == compac("conform", "--", "true").returncode == 1
    )
