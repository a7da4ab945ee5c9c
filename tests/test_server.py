"""`compac serve`: JSON-RPC itself, known faults of other libraries, and bad input."""

import io
import json
import random
from fractions import Fraction

import pytest

from compac.fast.numerals import read
from compac.oracle import ask
from compac.oracle.server import answer_line, serve

PI = ["pi"]
ZERO = ["sub", PI, PI]
THRESHOLD = {"kind": "threshold"}


def line(method, params, **fields):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params, **fields})


def reply(text):
    answered = answer_line(text.encode() if isinstance(text, str) else text)
    return answered and json.loads(answered)


def value(expression, bits):
    return read(ask("real.approx", {"expr": expression, "bits": bits})["value"])


def test_the_server_goes_on_after_errors_and_ends_with_its_input(compac):
    good = line("real.approx", {"expr": ["sqrt", "2"], "bits": 4})
    ran = compac(
        "serve",
        stdin=b"\xef\xbb\xbf"
        + good.encode()
        + b"\r\n\n{oops\n\xff\n"
        + b"[" * 10**5
        + b"\n"
        + good.encode(),
    )
    first, *errors, last = map(json.loads, ran.stdout.splitlines())
    assert ran.returncode == 0 and first == last == {
        "jsonrpc": "2.0",
        "id": 1,
        "result": {"value": "23/16"},
    }
    assert [error["error"]["code"] for error in errors] == [-32700, -32700, 3]


def test_the_deepest_allowed_expression_is_answered(compac):
    def nested(depth):
        return line("real.approx", {"expr": "X", "bits": 4}).replace(
            '"X"', '["neg", ' * depth + '"1"' + "]" * depth
        )

    deepest, deeper = map(
        json.loads, compac("serve", stdin=f"{nested(1000)}\n{nested(1001)}\n").stdout.splitlines()
    )
    assert deepest["result"] == {"value": "1"} and deeper["error"]["code"] == 3


def test_a_line_past_the_limit_is_refused_and_the_next_is_answered():
    out = io.BytesIO()
    serve(
        io.BytesIO(b"x" * 500 + b"\n" + line("hello", {"protocol": 1}).encode()), out, longest=100
    )
    refused, answered = map(json.loads, out.getvalue().splitlines())
    assert refused["error"]["code"] == 3 and answered["result"]["name"] == "compac"


def test_batches_and_notifications():
    hello, notice = (
        line("hello", {"protocol": 1}, id="a"),
        '{"jsonrpc": "2.0", "method": "nothing"}',
    )
    assert reply(notice) is None and reply(f"[{notice}, {notice}]") is None
    assert [(r["id"], "result" in r) for r in reply(f"[{hello}, {notice}, 1]")] == [
        ("a", True),
        (None, False),
    ]
    assert reply("[]")["error"]["code"] == -32600
    assert reply(line("hello", {"protocol": 1}, id=None))["id"] is None


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ('{"jsonrpc": "2.0", "method": 1, "params": "bar"}', -32600, "method"),
        (line("hello", {}, jsonrpc="1.0"), -32600, "2.0"),
        (line("hello", {}, id=[1]), -32600, "id"),
        (line("hello", {"protocol": float("nan")}), -32700, "NaN"),
        (line("nothing", {}), -32601, "nothing"),
        (line("hello", [1]), -32602, "object"),
        (line("real.approx", {"expr": "1"}), -32602, '"bits" is missing'),
        (
            line("real.approx", {"expr": 0.5, "bits": 1}),
            -32602,
            "params.expr: a rational must be a string",
        ),
        (line("real.approx", {"expr": "1", "bits": True}), -32602, "params.bits"),
        (line("real.approx", {"expr": ["add", "1", "1_0"], "bits": 1}), -32602, "params.expr[2]"),
        (line("real.approx", {"expr": "١", "bits": 1}), -32602, "not a rational"),
        (line("real.approx", {"expr": "1/0", "bits": 1}), -32602, "denominator"),
        (line("real.approx", {"expr": ["pow", "2", "3"], "bits": 1}), -32602, "JSON integer"),
        (line("real.approx", {"expr": ["sqrt", "-1"], "bits": 1}), 1, "negative"),
        (line("real.approx", {"expr": ["log", "0"], "bits": 10**6}), 1, "logarithm"),
        (line("real.approx", {"expr": ["div", "1", ["sub", "1/3", "1/3"]], "bits": 1}), 1, "zero"),
        (line("real.approx", {"expr": ["pow", "0", -1], "bits": 1}), 1, "zero"),
        (line("real.approx", {"expr": ["div", "1", ZERO], "bits": 10**6}), 2, "disguise"),
        (line("real.approx", {"expr": PI, "bits": 100, "fuel": 50}), 2, "fuel"),
        (line("real.approx", {"expr": "1e99999999999", "bits": 1}), 3, "exponent"),
        (line("real.approx", {"expr": ["exp", ["exp", ["exp", "100"]]], "bits": 1}), 3, "exp"),
        (line("real.approx", {"expr": ["sin", ["exp", "1e20"]], "bits": 1}), 3, "sin"),
        (line("real.approx", {"expr": ["pow", "3", 10**17], "bits": 1}), 3, "past"),
        (line("real.approx", {"expr": "1", "bits": 10**9}), 3, "params.bits"),
        (
            line("ball.image", {"operation": "log", "balls": [{"center": "1", "radius": "1"}]}),
            1,
            "logarithm",
        ),
        (
            line("ball.image", {"operation": "abs", "balls": [{"center": "1", "radius": "-1"}]}),
            -32602,
            "radius",
        ),
        (line("machine.run", {"machine": "1RB1XB", "fuel": 1}), -32602, "move 2"),
        (line("machine.run", {"machine": "1RA1RA", "fuel": 10**30}), 3, "params.fuel"),
        (
            line(
                "presentation.evaluate",
                {"class": THRESHOLD, "index": ["0"], "name": [["0"], ["5"]]},
            ),
            -32602,
            "names no point",
        ),
        (
            line(
                "presentation.evaluate",
                {"class": {"kind": "stump", "dim": 1}, "index": ["1", "1", "0"], "name": []},
            ),
            -32602,
            "feature",
        ),
        (
            line("learn.index", {"class": THRESHOLD, "points": [["1"], ["x"]], "labels": [0, 1]}),
            -32602,
            "params.points[1][0]",
        ),
        (
            line("learn.index", {"class": THRESHOLD, "points": [["1"]], "labels": [True]}),
            -32602,
            "params.labels[0]",
        ),
        (
            line(
                "learn.index",
                {"class": THRESHOLD, "points": [["1e999999"]] * 50, "labels": [0] * 50},
            ),
            3,
            "in all",
        ),
        (line("vc.dimension", {"rows": ["01", "1"]}), -32602, "params.rows[1]"),
    ],
    ids=lambda value: str(value)[:60],
)
def test_each_bad_request_gets_its_code_and_its_place(text, code, words):
    error = reply(text)["error"]
    assert error["code"] == code and words in error["message"]


def test_faults_that_other_libraries_have_had():
    assert value(["exp", ZERO], 200) == 1
    assert value(["sqrt", ZERO], 200) == 0
    for bits in (0, 53, 10**4, 10**6):
        assert value(["mul", ["sqrt", "2"], ["sqrt", "2"]], bits) == 2
    assert (
        0 < value(["sqrt", ["pow", "10", 7]], 60).fraction() - Fraction("3162.27766016837") < 1e-11
    )
    assert (
        Fraction(
            ask("ball.image", {"operation": "exp", "balls": [{"center": "1/2", "radius": "0"}]})[
                "radius"
            ]
        )
        > 0
    )
    long = "1234567891" * 500
    assert ask("real.approx", {"expr": long, "bits": 0}) == {"value": long}
    assert (
        ask("ball.image", {"operation": "neg", "balls": [{"center": f"{long}/7", "radius": "0"}]})[
            "center"
        ]
        == f"-{long}/7"
    )


@pytest.mark.parametrize("last", ["1RZ", "---"])
def test_the_five_state_champion(last):
    """Marxen and Buntrock's machine, whose run the bbchallenge project proved the longest."""
    machine = f"1RB1LC_1RC1RB_1RD0LE_1LA1LD_{last}0LA"
    assert ask("machine.run", {"machine": machine, "fuel": 10**9}) == {
        "halted": True,
        "steps": 47_176_870,
        "nonblank": 4098,
    }
    assert ask("machine.run", {"machine": machine, "fuel": 47_176_869}) == {
        "halted": False,
        "steps": 47_176_869,
        "nonblank": 4097,
    }


@pytest.mark.parametrize(
    ("points", "labels", "cutoff"),
    [
        ("2 3", [0, 1], "5/2"),
        ("1/3 1/2", [0, 1], "2/5"),
        ("7/2", [0], "4"),
        ("-7/2", [1], "-4"),
        ("5", [1], "0"),
        ("", [], "0"),
    ],
)
def test_the_threshold_is_the_simplest_rational_strictly_between(points, labels, cutoff):
    params = {"class": THRESHOLD, "points": [[x] for x in points.split()], "labels": labels}
    assert ask("learn.index", params) == {"index": [cutoff], "errors": 0}


@pytest.mark.parametrize("kind", ["box", "halfspace"])
def test_a_few_mistakes_are_found_at_any_size(kind):
    draw = random.Random(0)
    points = [[draw.randrange(-999, 999) for _ in range(3)] for _ in range(3000)]
    labels = [
        int(min(p) > -500 if kind == "box" else 3 * p[0] - p[1] + 2 * p[2] > 100) for p in points
    ]

    def learned(size, flipped):
        noisy = [1 - y if k < flipped else y for k, y in enumerate(labels[:size])]
        repeated = [*points[:size], *points[:flipped], *points[:flipped]]
        params = {
            "class": {"kind": kind, "dim": 3},
            "points": [list(map(str, p)) for p in repeated],
        }
        return reply(line("learn.index", params | {"labels": noisy + 2 * labels[:flipped]}))

    assert learned(3000, 0)["result"]["errors"] == 0
    assert learned(25, 2)["result"]["errors"] == 2  # each flipped row is outvoted at its own point
    assert learned(3000, 2)["result"]["errors"] == 2
