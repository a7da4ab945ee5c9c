"""The benchmarks still fit the code that they time. No time is judged here."""

import subprocess
import sys
from pathlib import Path

RACE = """
import run
[race] = run.commands.runner()
print(race.ours(), race.theirs())
"""


def test_each_benchmark_imports_and_the_runner_and_hypothesis_do_the_same_work():
    folder = Path(__file__).parents[1] / "benchmarks"
    ran = subprocess.run([sys.executable, "-c", RACE], cwd=folder, capture_output=True, text=True)
    assert ran.stdout == "2000 2000\n", ran.stderr
