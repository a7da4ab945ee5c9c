"""Names on demand: the laws of fuel catch subtly wrong implementations, and pass unlike right ones.

COMPAC_SEEDS=10 runs each of them on ten seeds.
"""

import io
import json
import math
import os
import shlex
import shutil
import sys
from fractions import Fraction as F
from functools import cache
from itertools import count, islice

import pytest

from compac.kernel import InvalidArgument
from compac.oracle import ask, command, conform, function
from compac.oracle.conformance import exchange
from compac.oracle.conformance.capabilities import Capabilities
from compac.oracle.conformance.cases import fixed, is_valid
from compac.oracle.conformance.geometry import distance, fractions
from compac.oracle.conformance.hidden import NAMINGS, hidden_points
from compac.oracle.conformance.session import Session
from compac.oracle.conformance.suite import replay as replayed
from compac.oracle.demand_methods import ON_NAMES, ON_SPACES
from compac.oracle.server import serve

SEEDS = range(int(os.environ.get("COMPAC_SEEDS", 1)))
THRESHOLDS = {"classes": ["threshold"]}
HALVES = [F(k, 2) for k in range(-4, 5)]


def calkin_wilf(fuel):
    x = F(1)
    yield F(0)
    for _ in range(fuel // 2):
        yield from (x, -x)
        x = 1 / (2 * (x // 1) - x + 1)


def refining(base):
    """Stage m has the multiples of base^-m from -m - 1 to m + 1."""

    def order(fuel):
        stages = ((base**m, (m + 1) * base**m) for m in count())
        return islice((F(k, d) for d, end in stages for k in range(-end, end + 1)), fuel)

    return order


def grid(parts, end):
    return lambda fuel: [F(k, parts) for k in range(-end * parts, end * parts + 1)][:fuel]


def renamed(method, change, **hello):
    """The oracle, reading each name through `change(name, n)`."""

    def answer(p):
        def seen(name):
            return lambda n: change(name, n)

        names = {key: seen(p[key]) for key in ("left", "right", "name") if key in p}
        names["names"] = list(map(seen, p.get("names", [])))
        return ask(method, p | names | {"fuel": min(p["fuel"], 300)})  # enough under `quick`

    return method, answer, hello


def changed(method, params=lambda p: {}, result=lambda r, p: r, **hello):
    return method, lambda p: result(ask(method, p | params(p)), p), hello


def stops_at(bits):
    """Takes the entry at that precision for the point."""
    return lambda name, n: name(min(n, bits))


def one_bit_short(name, n):
    return name(max(n - 1, 0))


def at_doublings(name, n):
    return name(1 << n.bit_length())


def comparing(precisions, tolerances=2, reads_on=False):
    def answer(p):
        for n in precisions(p["fuel"]) if reads_on else ():
            p["left"](n % 9), p["right"](n % 9)
        for n in precisions(p["fuel"]):
            gap = F(p["left"](n)[0]) - F(p["right"](n)[0])
            if abs(gap) * 2**n >= tolerances:
                return {"order": "less" if gap < 0 else "greater"}
        return {"order": None}

    return "name.compare", answer, {}


def doublings(fuel):
    return [2**k for k in range(fuel.bit_length())]


def searching(order=lambda fuel: HALVES, skips=False, **hello):
    def label(name, cutoff, fuel):
        gaps = ((name(n) - cutoff) * 2**n for n in doublings(fuel))
        return next((int(gap > 0) for gap in gaps if abs(gap) >= 1), None)

    def answer(p):
        names = [cache(lambda n, x=x: F(x(n)[0])) for x in p["names"]]
        for cutoff in order(p["fuel"]):
            given = [label(x, cutoff, p["fuel"]) for x in names]
            if given == p["labels"]:
                return {"index": [cutoff]}
            if not skips and all(y != 1 - z for y, z in zip(given, p["labels"], strict=True)):
                break
        return {"index": None}

    return "erm.run", answer, THRESHOLDS | hello


def midpoint(precisions=doublings, slack=1, **hello):
    def answer(p):
        for n in precisions(p["fuel"]):
            read = [(F(x(n)[0]), y) for x, y in zip(p["names"], p["labels"], strict=True)]
            low = max((x + F(slack, 2**n) for x, y in read if y == 0), default=-9)
            high = min((x - F(slack, 2**n) for x, y in read if y == 1), default=9)
            if low <= high:
                return {"index": [F(low + high) / 2]}
        return {"index": None}

    return "erm.run", answer, THRESHOLDS | hello


def listing(point_at, kind):
    return "space.ideal_point", lambda p: {"point": point_at(p)}, {"spaces": [kind]}


def our_point(p, position):
    return ask("space.ideal_point", p | {"position": position})["point"]


def measuring(apart, kind):
    def answer(p):
        return {"distance": F(apart(fractions(p["a"]), fractions(p["b"]), p["bits"]))}

    return "space.distance", answer, {"spaces": [kind]}


def gaps(a, b):
    return [abs(x - y) for x, y in zip(a, b, strict=True)]


def or_else(key, guess, fuel=0):
    return lambda r, p: {key: guess} if r[key] is None and p["fuel"] >= fuel else r


def wider(p):
    return {"radius": str(F(p["radius"]) * (1 + F(1, 2**70)))}


def first_axis_only(name, n):
    return [name(n)[0], *name(min(n, 64))[1:]]


def to_80_bits(p):
    return {"index": [str(F(F(x) * 2**80 // 1, 2**80)) for x in p["index"]]}


def cut_short(*keys):
    return lambda p: {key: p[key][:256] for key in keys}


def in_doubles(r, p):
    return {"index": r["index"] and [F(float(F(x))) for x in r["index"]]}


def lost_above(fuel):
    return lambda r, p: dict.fromkeys(r) if p["fuel"] > fuel else r


def closed_at_zero(r, p):
    return {"label": 1} if set(p["index"]) == {"0"} else r


def waits_if_empty(p):
    """Takes the ends of an empty interval or box for its boundary."""
    sides, x = fractions(p["index"]), fractions(p["name"](200))
    is_at_an_end = any(abs(x[k // 2] - side) * 2**200 < 1 for k, side in enumerate(sides))
    is_empty = any(low >= high for low, high in zip(sides[::2], sides[1::2], strict=True))
    return {"label": None} if is_empty and is_at_an_end else ask("presentation.label", p)


def ones_on_the_cutoff(r, p):
    """Takes a point that stays on the cutoff 0 for a 1."""
    points = [F(x(500)[0]) for x in p["names"]]
    return {"index": ["0"]} if (points, p["labels"]) == ([-1, 0], [0, 1]) else r


CALLS = count()

WRONG = {
    "compare: guesses after 53 bits": ("untrue", renamed("name.compare", stops_at(53))),
    "compare: one tolerance for two names": ("untrue", comparing(doublings, F(3, 2))),
    "compare: reads only its last entry": ("unsteady", comparing(lambda fuel: [fuel])),
    "compare: gives up at 64 bits": ("pending", comparing(lambda fuel: doublings(min(fuel, 64)))),
    "compare: equal is less": (
        "untrue",
        changed("name.compare", result=or_else("order", "less", 64)),
    ),
    "ball: guesses after 30 bits": (
        "untrue",
        renamed("ball.contains", stops_at(30), spaces=["reals"]),
    ),
    "ball: later axes to 64 bits": (
        "untrue",
        renamed("ball.contains", first_axis_only, spaces=["reals"]),
    ),
    "ball: 256 bits of a string": (
        "untrue",
        changed("ball.contains", cut_short("center"), spaces=["cantor"]),
    ),
    "ball: one bit short": ("untrue", renamed("ball.contains", one_bit_short)),
    "ball: a little too wide": ("untrue", changed("ball.contains", wider, spaces=["reals"])),
    "ball: pending is outside": (
        "untrue",
        changed("ball.contains", result=or_else("inside", False, 64)),
    ),
    "ball: never says outside": (
        "pending",
        changed("ball.contains", result=lambda r, p: {"inside": r["inside"] or None}),
    ),
    "label: guesses after 53 bits": (
        "untrue",
        renamed("presentation.label", stops_at(53), classes=["halfspace"]),
    ),
    "label: later axes to 64 bits": (
        "untrue",
        renamed("presentation.label", first_axis_only, classes=["box"]),
    ),
    "label: an index to 80 bits": (
        "untrue",
        changed("presentation.label", to_80_bits, **THRESHOLDS),
    ),
    "label: 256 bits of a cylinder": (
        "untrue",
        changed("presentation.label", cut_short("index"), classes=["cylinder"]),
    ),
    "label: one bit short": ("untrue", renamed("presentation.label", one_bit_short)),
    "label: pending is 0": (
        "untrue",
        changed("presentation.label", result=or_else("label", 0, 64)),
    ),
    "label: fuel wraps round": (
        "pending",
        changed("presentation.label", lambda p: {"fuel": p["fuel"] % 256}),
    ),
    "label: two bits of a string": (
        "untrue",
        renamed("presentation.label", lambda name, n: name(n)[:2], classes=["cylinder"]),
    ),
    "erm: guesses after 30 bits": ("untrue", renamed("erm.run", stops_at(30), **THRESHOLDS)),
    "erm: the midpoint at 30 bits": ("untrue", midpoint(lambda fuel: [30], slack=0)),
    "erm: a midpoint that moves": ("unsteady", midpoint(lambda fuel: [min(fuel, 300)])),
    "erm: a midpoint that seldom moves": (
        "unsteady",
        midpoint(lambda fuel: [128 + fuel // 1000]),
    ),
    "erm: skips undecided points": ("unsteady", searching(skips=True)),
    "erm: only integers": ("pending", searching(lambda fuel: HALVES[::2])),
    "erm: only halves": ("pending", searching(extensional=True)),
    "erm: only hundredths": ("pending", searching(grid(100, 4), extensional=True)),
    "erm: only to 2": ("pending", searching(grid(128, 2), extensional=True)),
    **{
        f"erm: a {kind} in doubles": (
            "untrue",
            changed("erm.run", result=in_doubles, classes=[kind], extensional=True),
        )
        for kind in ("threshold", "interval", "stump", "box", "halfspace")
    },
    "erm: waits on an exact point, undeclared": ("pending", searching(calkin_wilf)),
    "erm: closed for open on an exact point": (
        "untrue",
        changed("erm.run", result=ones_on_the_cutoff, extensional=True, **THRESHOLDS),
    ),
    "erm: lost above the fuel 4,096": (
        "unsteady",
        changed("erm.run", result=lost_above(4096), classes=["table"]),
    ),
    "compare: lost at the most fuel": (
        "unsteady",
        changed("name.compare", result=lost_above(2**16 - 1)),
    ),
    "label: lost above the fuel 4,096": (
        "unsteady",
        changed("presentation.label", result=lost_above(4096), classes=["box"]),
    ),
    "label: closed at the half-space 0": (
        "untrue",
        changed("presentation.label", result=closed_at_zero, classes=["halfspace"]),
    ),
    "label: waits on an empty interval": (
        "pending",
        ("presentation.label", waits_if_empty, {"classes": ["interval"]}),
    ),
    "label: waits on an empty box": (
        "pending",
        ("presentation.label", waits_if_empty, {"classes": ["box"]}),
    ),
    "erm: not extensional, as it says": ("intensional", midpoint(extensional=True)),
    "erm: ignores the last example": (
        "untrue",
        changed(
            "erm.run",
            lambda p: {k: p[k][:-1] for k in ("names", "labels")},
            classes=["box"],
            extensional=True,
        ),
    ),
    "points: none negative": (
        "sparse",
        listing(lambda p: [x.lstrip("-") for x in our_point(p, p["position"])], "reals"),
    ),
    "points: from 1": ("sparse", listing(lambda p: [str(p["position"] + 1)], "naturals")),
    "points: each starts with 1": (
        "sparse",
        listing(lambda p: ["1", *f"{p['position']:b}"], "cantor"),
    ),
    "points: a stream": ("unsteady", listing(lambda p: [str(next(CALLS) % 40)], "naturals")),
    "points: a digit 2": ("malformed", listing(lambda p: list(str(p["position"])), "cantor")),
    "distance: the sum": ("inexact", measuring(lambda a, b, _: sum(gaps(a, b)), "reals")),
    "distance: in doubles": ("inexact", measuring(lambda a, b, _: float(max(gaps(a, b))), "reals")),
    "distance: to 256 bits": (
        "inexact",
        measuring(lambda a, b, _: F(max(gaps(a, b)) * 2**256 // 1, 2**256), "reals"),
    ),
    "distance: 256 bits of a string": (
        "inexact",
        changed("space.distance", cut_short("a", "b"), spaces=["cantor"]),
    ),
    "distance: at the bound": (
        "inexact",
        measuring(lambda a, b, bits: (a != b) + F(1, 2**bits), "naturals"),
    ),
    "distance: places from 1": (
        "inexact",
        measuring(lambda a, b, _: distance("cantor", a, b) / 2, "cantor"),
    ),
}

RIGHT = {
    "compare: at doubling precisions": comparing(doublings),
    "compare: cautious, and slow to start": comparing(lambda fuel: range(fuel // 20), 9),
    "ball: at doubling precisions": renamed("ball.contains", at_doublings),
    "ball: with a tenth of the fuel": changed("ball.contains", lambda p: {"fuel": p["fuel"] // 10}),
    "label: at doubling precisions": renamed("presentation.label", at_doublings),
    "label: finer than it needs": renamed("presentation.label", lambda name, n: name(3 * n + 50)),
    "erm: another order": searching(calkin_wilf, extensional=True),
    "erm: by powers of 2": searching(refining(2), extensional=True),
    "compare: each entry up to the fuel": comparing(lambda fuel: range(fuel), reads_on=True),
    "erm: a midpoint rule": midpoint(),
    "erm: at doubling precisions": renamed("erm.run", at_doublings, extensional=True),
    "points: another order": listing(lambda p: our_point(p, p["position"] ^ 21), "reals"),
    "points: with repeats": listing(lambda p: [*our_point(p, p["position"] // 3), "0"], "cantor"),
    "distance: rounded": measuring(
        lambda a, b, bits: max(gaps(a, b)) * 2**bits // 1 / F(2**bits), "reals"
    ),
    "distance: nearly at the bound": measuring(
        lambda a, b, bits: (a != b) - F(999, 1000 << bits), "naturals"
    ),
}


def report_on(implementation, profile="quick", seed=0):
    method, answer, hello = implementation
    return conform(function(method, answer, **hello), only=[method], profile=profile, seed=seed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", WRONG)
def test_a_subtly_wrong_implementation_is_caught(name, seed, only_judging):
    fault, implementation = WRONG[name]
    report = report_on(implementation, seed=seed)
    assert report.status == 1 and fault in {failure["fault"] for failure in report.failures}, report


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_implementation_is_not_accused(name, seed, only_judging):
    report = report_on(RIGHT[name], seed=seed)
    assert report.ok, report


def test_a_point_is_put_just_past_a_deep_reading(only_judging):
    def at_1900_bits(p):
        gap = F(p["left"](1900)[0]) - F(p["right"](1900)[0])
        return {"order": "less" if gap < 0 else "greater" if gap else None}

    failures = report_on(("name.compare", at_1900_bits, {}), "standard").failures
    [chased] = [failure for failure in failures if failure["id"] == "name.compare/above"]
    assert "2^-1902)" in chased["dialogue"][0][1]


def test_a_search_that_keeps_256_examples_is_caught(only_judging):
    method, answer, hello = midpoint()
    short = method, lambda p: answer(p | cut_short("names", "labels")(p)), hello
    assert [f["id"] for f in report_on(short, "standard").failures] == [
        "erm.run/threshold/large:untrue"
    ]


def test_a_long_string_shrinks_to_the_bits_that_matter(unforked):
    five = changed("presentation.label", lambda p: {"index": p["index"][:5]}, classes=["cylinder"])
    [found] = [f for f in report_on(five).failures if f["id"].endswith("/outside")]
    assert len(found["request"]["params"]["index"]) == 6


@pytest.mark.parametrize("method", [*ON_NAMES, *ON_SPACES])
def test_each_class_or_space_that_is_left_out_is_counted(method):
    kinds = Capabilities.read(ask("hello", {"protocol": 1})).kinds(method)
    cases = [probe.params for probe in fixed(method)]
    assert {case.get("class", case.get("space", {})).get("kind", "") for case in cases} == {*kinds}
    assert all(is_valid(method, case) for case in cases)


def test_a_hidden_point_keeps_to_the_magnitudes(only_judging):
    def fussy(p):
        sizes = [abs(F(p[key](200)[0])) for key in ("left", "right")]
        assert not any(F(1, 2**199) < size < F(1, 2**11) for size in sizes)
        return ask("name.compare", p)

    assert report_on(("name.compare", fussy, {"magnitudes": ["1/1024", "1e6"]})).ok
    assert not report_on(("name.compare", fussy, {})).ok


def test_only_an_extensional_search_may_wait_on_an_exact_point(unforked):
    [case] = [p.params for p in fixed("erm.run") if p.id == "erm.run/threshold/exact-above"]
    declared, undeclared = (
        replayed(
            function(*searching(calkin_wilf)[:2], extensional=it), case | {"method": "erm.run"}, 60
        )
        for it in (True, False)
    )
    [failure] = undeclared.failures
    assert (
        declared.ok and "extensional" in failure["why"] and failure["right"] == {"index": ["1/2"]}
    )


@pytest.mark.parametrize(
    ("zero", "one", "example", "cutoff"),
    [("0", "1", 0, "0"), ("-1", "0", 1, "0"), ("3", "4", 0, "3")],
)
def test_the_oracle_says_which_point_holds_up_its_search(zero, one, example, cutoff):
    sample = {"names": [lambda n: [zero], lambda n: [one]], "labels": [0, 1], "fuel": 64}
    result = ask("erm.run", {"class": {"kind": "threshold"}} | sample)
    assert result == {"index": None, "held_up": {"example": example, "index": [cutoff]}}


def test_a_search_that_is_slow_to_spread_is_neither_passed_nor_accused(only_judging):
    method, answer, hello = searching(refining(10), extensional=True)
    report = conform(function(method, answer, **hello), profile="quick", timeout=math.inf)
    unanswered = report.to_json()["methods"]["erm.run"]["unanswered"]
    assert report.status == 3 and {case["fault"] for case in unanswered} == {"unreached"}


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize("kind", ["reals", "cantor"])
def test_each_misleading_name_is_a_name(kind, naming):
    point = {"near": ["1", "0", "1"], "toward": [1, -1, 0], "naming": naming}
    case = {"space": {"kind": kind}, "hidden": {"depth": 9, "points": {"p": point}}}
    hidden = hidden_points(case)["p"]
    errors = [distance(kind, fractions(hidden.entry(n)), hidden.point) * 2**n for n in range(40)]
    assert max(errors) < 1
    assert naming != "high" or min(errors) >= (F(1, 2) if kind == "cantor" else F(99, 100))


def test_the_javascript_kernel_conforms(root):
    if shutil.which("node") is None:
        pytest.skip("Node is not installed")
    report = conform(command("node", str(root / "examples/kernel/serve.js")), profile="quick")
    tallies = report.to_json()["methods"].values()
    assert report.ok and sum(t["cases"] > 0 and not t["not_offered"] for t in tallies) == 6, report


PROGRAM = """
import json, sys
from fractions import Fraction
def send(message): print(json.dumps(message), flush=True)
def call(name, precision):
    params = {"name": name, "precision": precision}
    return {"jsonrpc": "2.0", "id": name, "method": "name.entry", "params": params}
def value(response): return Fraction(response["result"]["point"][0])
def entry(*asked):
    send(call(*asked))
    return value(json.loads(input()))
def entries(p, q, n):
    BODY
for line in sys.stdin:
    request = json.loads(line)
    result = {"protocol": 1, "name": "it's", "version": "", "methods": ["name.compare"]}
    if request["method"] != "hello":
        p, result = request["params"], {"order": None}
        for n in (2**k for k in range(p["fuel"].bit_length())):
            a, b = entries(p["left"], p["right"], n)
            if abs(a - b) * 2**n >= 2:
                result = {"order": "less" if a < b else "greater"}
                break
    send({"jsonrpc": "2.0", "id": request["id"], "result": result})
"""


def run_program(tmp_path, body):
    (path := tmp_path / "my program.py").write_text(PROGRAM.replace("BODY", body))
    return conform(command(sys.executable, "-S", str(path)), profile="quick", only=["name.compare"])


@pytest.mark.parametrize(
    "body",
    [
        "send([call(p, n), call(q, n)]); return map(value, json.loads(input()))",
        "send(call(p, n)); send(call(q, n)); return [value(json.loads(input())) for _ in 'pq']",
    ],
)
def test_call_backs_may_come_in_a_batch_or_unawaited(tmp_path, body):
    assert run_program(tmp_path, body).ok


@pytest.mark.parametrize(
    ("call", "why"),
    [
        ("entry('r', n)", "'r' is not one of p, q"),
        ("entry(p, 10**30)", "may be at most 262,144"),
        ("entry(p, -1)", "an integer from 0 up"),
        ("send({'method': 'name.entry'})", 'an "id" of its own'),
    ],
)
def test_a_bad_call_back_is_a_finding(tmp_path, call, why, only_judging):
    report = run_program(tmp_path, f"n == 128 and {call}; return entry(p, n), entry(q, n)")
    assert report.status == 1 and all(why in failure["why"] for failure in report.failures)


def test_too_many_call_backs_leave_a_case_undecided(tmp_path, monkeypatch, only_judging):
    monkeypatch.setattr(exchange, "MAX_CALL_BACKS", 500)
    body = "return [(entry(p, n), entry(q, n)) for _ in range(300 if n == 128 else 1)][0]"
    report = run_program(tmp_path, body)
    assert report.status == 3 and "undecided it made over 500 call-backs" in str(report)


def test_a_long_batch_of_call_backs_is_cut_off_at_the_timeout(tmp_path):
    body = "send([call(p, 2**18)] * 20_000); input(); input()"
    (path := tmp_path / "greedy.py").write_text(PROGRAM.replace("BODY", body))
    case = fixed("name.compare")[0].params
    session = Session(child := command(sys.executable, "-S", str(path)), 0.3)
    try:
        failure = session._attempt("name.compare", case)
    finally:
        child._stop()
    assert failure.fault == "hangs" and failure.dialogue.turns[-1].names.count < 20_000


def test_a_function_cannot_swallow_its_bad_call_back():
    def greedy(p):
        try:
            return p["left"](2**40)
        except Exception:
            return {"order": None}

    assert {f["fault"] for f in report_on(("name.compare", greedy, {})).failures} == {"call-back"}


def test_a_failure_shows_its_dialogue_and_replays(tmp_path, compac):
    report = run_program(tmp_path, "return entry(p, min(n, 16)), entry(q, min(n, 16))")
    [failure] = [found for found in report.failures if found["id"] == "name.compare/above"]
    words = [word for word, _ in failure["dialogue"]]
    assert words[:4] == ["hidden", "hidden", "request", "entry"] and words[-1] == "response"
    assert failure["right"] != failure["response"]["result"] and failure["replay"] in str(report)
    _, *replay = shlex.split(failure["replay"])
    assert 10 < json.loads(replay[2])["hidden"]["depth"] < 18
    again = compac("conform", "--json", *replay[1:])
    [found] = again.json["methods"]["name.compare"]["failures"]
    assert again.returncode == 1 and found["dialogue"] == list(map(list, failure["dialogue"]))
    (tmp_path / "my program.py").write_text(
        PROGRAM.replace("BODY", "return entry(p, n), entry(q, n)")
    )
    assert compac(*replay).returncode == 0
    replay[2] = replay[2].replace('"depth":', '"depth":9999')
    assert compac(*replay).refused("hidden.depth")


def served(*messages):
    lines = (m if isinstance(m, str) else json.dumps({"jsonrpc": "2.0"} | m) for m in messages)
    serve(io.BytesIO("".join(f"{line}\n" for line in lines).encode()), out := io.BytesIO())
    return list(map(json.loads, out.getvalue().splitlines()))


LABEL = {"class": {"kind": "threshold"}, "index": ["0"], "name": "p", "fuel": 1}
REQUEST = {"id": 7, "method": "presentation.label", "params": LABEL}


def test_a_request_during_a_call_back_waits_for_its_turn():
    hello = {"id": 8, "method": "hello", "params": {"protocol": 1}}
    call, label, greeting = served(REQUEST, hello, {"id": "a1", "result": {"point": ["2"]}})
    assert (call["method"], call["params"]) == ("name.entry", {"name": "p", "precision": 0})
    assert (label["id"], label["result"], greeting["id"]) == (7, {"label": 1}, 8)


@pytest.mark.parametrize(
    ("responses", "why"),
    [
        ([], "the input ended"),
        (["{oops"], "not a line of JSON"),
        ([{"id": "b", "result": {"point": ["2"]}}], '"a1"'),
        ([{"id": "a1", "error": "none left"}], "none left"),
        ([{"id": "a1", "result": {}}], '"point" is missing'),
        ([{"id": "a1", "result": {"point": [2]}}], "params.name[0][0]: a rational"),
    ],
)
def test_a_bad_entry_is_an_error_that_names_it(responses, why):
    _, response = served(REQUEST, *responses)
    assert response["error"]["code"] == -32602 and why in response["error"]["message"]


def test_what_would_not_end_is_refused():
    box = {"class": {"kind": "box", "dim": 50}, "names": [], "labels": [], "fuel": 9}
    far = {"space": {"kind": "cantor"}, "position": 10**30}
    for method, params in ("erm.run", box), ("space.ideal_point", far):
        assert served({"id": 1, "method": method, "params": params})[0]["error"]["code"] == 3
    with pytest.raises(InvalidArgument, match="in Python a function"):
        ask("presentation.label", LABEL)
