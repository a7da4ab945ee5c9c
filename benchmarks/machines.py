"""Races in running Turing machines."""

import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from measure import Race

from compac.fast.machines import run
from compac.kernel import HALT, Machine

# From Shawn and Terry Ligocki's lists of busy beavers. They take 11 to 47 million steps.
_LONG = [
    "1RB2RA1LA_2LA2LB2RC_1RZ2RB1RB",
    "1RB1LC_1RC1RB_1RD0LE_1LA1LD_1RZ0LA",
    "1RB2RA1LA_2LC0RC1RB_1RZ2LA1RB",
    "1RB0LD_1LC1RD_1LA1LC_1RZ1RE_1RA0RB",
    "1RB1LA2LA_1LB1RC1RZ_1LA2RC1LC",
    "1RB1LA2LA_2RC1RC1RZ_1LA2RC1LC",
    "1RB1LA1RZ_0LC2RB1LB_1RA1LC2LC",
    "1RB2LA1RZ_0LC2RB1LB_1RA1LC2LC",
    "1RB2RA1LA_0RC1RC2LA_2LC1RB1RZ",
    "1RB1RA_1LC1LB_1RA0LD_0RB1LE_1RZ0RB",
]
# A binary counter, and two counters from the bbchallenge project. The last is Skelet's 34th.
_COUNTERS = ["1RB1LA_0LA0RB", "1RB0LD_1LC1RA_0RB0LC_---1LA", "1RB1LC_0RC0RB_1LD0LA_1LE---_1LA1RA"]


def _ours(machines: list[str], fuel: int) -> list[int]:
    return [number for text in machines for number in run(Machine.parse(text), fuel)[1:]]


def _in_python(machines: list[str], fuel: int) -> list[int]:
    found = []
    for text in machines:
        rows = [[tuple(move) for move in row] for row in Machine.parse(text).rows]
        tape, head, state, steps = [0] * 2**16, 2**15, 0, 0
        for steps in range(1, fuel + 1):  # noqa: B007
            tape[head], shift, state = rows[state][tape[head]]
            head += shift
            if state == HALT:
                break
        found += [steps, len(tape) - tape.count(0)]
    return found


def machines() -> Iterator[Race]:
    with tempfile.TemporaryDirectory() as folder:
        program = f"{folder}/step_loop"
        subprocess.run(
            ["cc", "-O2", "-o", program, Path(__file__).with_name("step_loop.c")], check=True
        )

        def in_c() -> list[int]:
            return list(map(int, subprocess.check_output([program, *_LONG]).split()))

        yield Race(
            "Ten long-running machines", "a step loop in C", 0.5, partial(_ours, _LONG, 10**9), in_c
        )
    for fuel, words in ((10**6, "10⁶"), (10**7, "10⁷")):
        ours, theirs = (partial(side, _COUNTERS, fuel) for side in (_ours, _in_python))
        yield Race(
            f"Three counters, {words} steps each",
            "a step loop in Python",
            1,
            ours,
            theirs,
            repeats=3,
        )
