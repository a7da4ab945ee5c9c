"""Races between whole processes, and the runner against bare Hypothesis."""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from measure import Race, resident_kib

from compac import check
from compac.claims import claim
from compac.engines.search import PROFILES
from compac.kernel import Rational

COMPAC = str(Path(sys.executable).with_name("compac"))

_ECHO = "import sys, json\nfor line in sys.stdin: print(json.dumps(json.loads(line)), flush=True)"
_SMALL = [
    ("real.approx", {"expr": ["sqrt", "2"], "bits": 53}),
    ("real.compare", {"left": ["pi"], "right": "22/7", "bits": 20}),
    ("machine.run", {"machine": "1RB1LB_1LA1RZ", "fuel": 100}),
    (
        "presentation.evaluate",
        {"class": {"kind": "threshold"}, "index": ["1/2"], "name": [["1"], ["5/4"], ["9/8"]]},
    ),
    ("vc.dimension", {"rows": ["000", "001", "100", "101"]}),
]
_LINES = [
    json.dumps({"jsonrpc": "2.0", "id": 1, "method": m, "params": p}).encode() + b"\n"
    for m, p in _SMALL
]


def _converse(server: subprocess.Popen[bytes], requests: int) -> int:
    """Sends the small requests in turn, one at a time, and counts the good replies."""
    assert server.stdin is not None and server.stdout is not None
    good = 0
    for number in range(requests):
        server.stdin.write(_LINES[number % len(_LINES)])
        server.stdin.flush()
        good += "error" not in json.loads(server.stdout.readline())
    return good


def _started(*words: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _output(*words: str) -> bytes:
    return subprocess.run(
        words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True
    ).stdout


def server() -> Iterator[Race]:
    with _started(COMPAC, "serve") as ours, _started(sys.executable, "-c", _ECHO) as echo:
        sides = [partial(_converse, process, 10_000) for process in (ours, echo)]
        yield Race("10,000 small requests to `serve`", "a JSON echo loop", 3, *sides, memory=False)


def _entries(process: subprocess.Popen[bytes], is_echo: bool) -> int:
    """Answers the 10,000 call-backs of 100 comparisons of 1/3 with itself, or echoes as many."""
    assert process.stdin is not None and process.stdout is not None
    params, read = {"left": "p", "right": "q", "fuel": 50}, 0
    for _ in range(100):
        message = {"jsonrpc": "2.0", "id": 1, "method": "name.compare", "params": params}
        for _ in range(101):
            process.stdin.write(json.dumps(message).encode() + b"\n")
            process.stdin.flush()
            reply = json.loads(process.stdout.readline())
            read += is_echo or "error" not in reply
            n = reply.get("params", {}).get("precision", 25)
            point = [f"{2**n // 3}/{2**n}"]
            message = {"jsonrpc": "2.0", "id": reply["id"], "result": {"point": point}}
    return read


def on_demand() -> Iterator[Race]:
    with _started(COMPAC, "serve") as ours, _started(sys.executable, "-c", _ECHO) as echo:
        sides = partial(_entries, ours, False), partial(_entries, echo, True)
        yield Race(
            "10,000 entries on demand, read by `serve`", "a JSON echo loop", 3, *sides, memory=False
        )


def conformance() -> Iterator[str]:
    """It must conform, or `_output` raises."""
    start = time.perf_counter()
    tallies = json.loads(_output(COMPAC, "conform", "--json", "--", COMPAC, "serve"))["methods"]
    seconds, cases = time.perf_counter() - start, sum(t["cases"] for t in tallies.values())
    target = f"The target of 60 s is {'met' if seconds < 60 else 'missed'}."
    yield f"`conform -- compac serve` runs {cases:,} cases in {seconds:.0f} s. {target}"


def server_memory() -> Iterator[str]:
    with _started(COMPAC, "serve") as ours:
        _converse(ours, 10**4)
        early = resident_kib(pid=ours.pid)
        _converse(ours, 10**6 - 10**4)
        yield (
            f"`serve` holds {early / 1024:.1f} MiB after 10⁴ requests, and "
            f"{resident_kib(pid=ours.pid) / 1024:.1f} MiB after 10⁶."
        )


def start() -> Iterator[Race]:
    flint = partial(_output, sys.executable, "-c", "import flint")
    for words, printed in ((["real", "pi", "--digits", "2"], b"3.14\n"), (["serve"], b"")):
        ours = partial(_output, COMPAC, *words)
        yield Race(
            f"Start of `compac {words[0]}`",
            "`import flint`",
            3,
            ours,
            flint,
            lambda a, _, p=printed: a == p,
            15,
            False,
        )


def _distributes(a: int, b: int, c: int, d: int) -> bool:
    x, y = Rational(a, abs(b) + 1), Rational(c, abs(d) + 1)
    return x * (y + 1) == x * y + x


@claim(effort=8)
def distributes(a: int, b: int, c: int, d: int) -> None:
    assert _distributes(a, b, c, d)


def runner() -> Iterator[Race]:
    def ours() -> int:
        [result] = check(distributes, engine="hypothesis")
        return result.engines["hypothesis"].cases - PROFILES["standard"].large

    def bare() -> int:
        held = []

        @settings(max_examples=2000, database=None, deadline=None, derandomize=True)
        @given(st.integers(), st.integers(), st.integers(), st.integers())
        def test(a: int, b: int, c: int, d: int) -> None:
            held.append(_distributes(a, b, c, d))

        test()
        return sum(held)

    yield Race("A claim, 2,000 cases", "bare Hypothesis", 1.2, ours, bare, memory=False)


def cores() -> Iterator[Race]:
    two, one = (
        partial(_output, COMPAC, "check", "--profile", "quick", "--json", "--jobs", n) for n in "21"
    )
    yield Race(
        "`compac check --profile quick`, two cores",
        "on one",
        0.6,
        two,
        one,
        repeats=1,
        memory=False,
    )


def prover() -> Iterator[str]:
    """Each run must hold, or `_output` raises. Each seed must also give the same strengths."""
    seconds, strengths = [], set()
    for seed in range(10):
        start = time.perf_counter()
        ran = _output(COMPAC, "check", "--engine", "prover", "--json", "--seed", str(seed))
        seconds.append(time.perf_counter() - start)
        strengths.add(tuple(c["engines"]["prover"]["strength"] for c in json.loads(ran)["claims"]))
    [agreed] = strengths
    yield (
        f"`compac check --engine prover` proves all {len(agreed)} proofs on each of ten seeds, in "
        f"{min(seconds):.0f} to {max(seconds):.0f} s. The target is 60 s on two cores."
    )


def large_files() -> Iterator[str]:
    """The peak is that of the command alone, which it reads off itself as it ends."""
    program = (
        "import sys, time; from compac.tools.cli import main; start = time.perf_counter(); main(); "
        "print(time.perf_counter() - start, "
        "open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    draw = random.Random(0)
    for rows in (10**5, 10**6):
        with tempfile.NamedTemporaryFile("w") as file:
            points = ((draw.random(), draw.random()) for _ in range(rows))
            file.writelines(f"{x:.6f},{y:.6f},{int(x + y / 9 > 0.5)}\n" for x, y in points)
            file.flush()
            seconds, kib = _output(
                sys.executable, "-c", program, "learn", file.name, "--class", "stump"
            ).split()[-2:]
        yield (
            f"`compac learn` on {rows:,} rows of two features takes {float(seconds):.2g} s and "
            f"{int(kib) / 1024:.0f} MiB."
        )
