"""The harness can't be fooled into a pass, or into a proof."""

import os
import shutil
import signal
import subprocess
import sys
import textwrap
import time

import psutil
import pytest

HEAD = """
from typing import Annotated
from compac.claims import answer, assume, claim, telling
from compac.kernel import Done, Pending, Rational
from compac.strategies import integers
"""


@pytest.fixture
def check(compac, write):
    def run(body, *options, python=()):
        file = write("mine.py", HEAD + textwrap.dedent(body))
        return compac("check", file, "--profile", "quick", "--json", *options, python=python)

    return run


def verdicts(ran, number=0):
    return {
        engine: found["verdict"] for engine, found in ran.json["claims"][number]["engines"].items()
    }


SOUND = """
@claim(of=abs)
def never_negative(size, n: Annotated[int, integers(-50, 50)]) -> None:
    assert size(n) >= 0
"""
CONTROL = "never_negative.control(lambda n: n, name='identity')\n"


def test_a_true_claim_with_a_control_is_proved_with_its_bound(check):
    ran = check(SOUND + CONTROL)
    assert ran.returncode == 0 and ran.json["ok"]
    assert verdicts(ran) == {
        "hypothesis": "unrefuted",
        "crosshair": "proved",
        "enumeration": "proved",
    }
    [result] = ran.json["claims"]
    assert result["engines"]["enumeration"]["cases"] == 101
    assert result["engines"]["crosshair"]["bound"] == "n: -50 to 50"
    assert result["controls"][0]["engines"] == ["hypothesis", "crosshair", "enumeration"]
    assert result["controls"][0]["counterexample"].startswith("n = -1\n")


def test_a_needle_is_found_and_can_be_pasted_replayed_and_pinned(check, compac, tmp_path):
    needle = "@claim\ndef needle(n: int) -> None:\n    assert n != 123456789\n"
    ran = check(needle)
    found = ran.json["claims"][0]["engines"]["crosshair"]
    assert ran.returncode == 1 and found["verdict"] == "refuted"
    pasted = subprocess.run(
        [sys.executable, "-c", found["counterexample"]],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert "n=123456789" in found["counterexample"] and "ClaimFailure" in pasted.stderr
    assert compac("check", "mine.py::needle", "--replay", found["recording"]).returncode == 1
    assert compac("check", "mine.py::needle", "--replay", "search:5").returncode == 0
    for pin in (repr(found["recording"]), "n=123456789"):
        assert check(f"{needle}needle.pin({pin})", "--engine", "hypothesis").returncode == 1


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("assume(False)\n    assert n == n", "assume() set aside"),
        ("assert answer(Pending()) == n", "ran out of fuel"),
        (
            "telling(True)\n    if isinstance(Pending(), Pending):\n        return\n    assert n",
            "ran no assertion",
        ),
        ("telling(False)\n    assert n == n", "telling()"),
    ],
)
def test_a_claim_that_checks_nothing_is_vacuous(check, body, advice):
    ran = check(f"@claim\ndef empty(n: Annotated[int, integers(0, 99)]) -> None:\n    {body}\n")
    assert ran.returncode == 3 and set(verdicts(ran).values()) == {"vacuous"}
    reason = ran.json["claims"][0]["engines"]["hypothesis"]["reason"]
    assert advice in reason and "mine.py:6" in reason


def test_one_telling_case_in_ten_is_too_few(check):
    ran = check(
        "@claim\ndef rare(n: Annotated[int, integers(0, 999)]) -> None:\n    assume(n % 10 == "
        "7)\n    assert n > 0\n"
    )
    assert verdicts(ran)["hypothesis"] == "vacuous"


def test_a_case_out_of_fuel_blocks_a_proof(check):
    ran = check(
        SOUND.replace("assert size(n)", "assert answer(Pending() if n == 7 else Done(size(n)))")
        + CONTROL
    )
    assert set(verdicts(ran).values()) == {"unrefuted"}


@pytest.mark.parametrize(
    ("control", "doubt"),
    [
        ("", "uncontrolled"),
        ("never_negative.control(lambda n: n * n, name='square')", "survived"),
        ("never_negative.control(lambda n: 1 // 0, name='crash')", "crashed"),
        ("@never_negative.control\ndef asserts(n):\n    assert False", "crashed"),
    ],
)
def test_no_pass_and_no_proof_without_a_refuted_control(check, control, doubt):
    ran = check(SOUND + control)
    assert ran.returncode == 3 and "proved" not in verdicts(ran).values()
    assert doubt in ran.json["claims"][0]["doubts"][0]


def test_a_control_refuted_only_outside_the_bound_proves_nothing(check):
    ran = check(
        SOUND + "never_negative.without('range', 'wider', n=integers().map(lambda n: n + 0j))"
    )
    assert "proved" not in verdicts(ran).values()
    narrow = SOUND.replace("integers(-50, 50)", "integers(sized(-50, proof=0), 50)")
    ran = check("from compac.strategies import sized" + narrow + CONTROL)
    assert ran.returncode == 0 and set(verdicts(ran).values()) == {"unrefuted"}


UNSOUND = {
    "case int()": "def f(n):\n    match n:\n        case int():\n            return n != "
    "987654321\n    return True",
    "`is`": "RARE = 201\ndef f(n):\n    return (n - 987654120) is not RARE",
    "lru_cache": (
        "import functools\n@functools.lru_cache\ndef box():\n    return []\ndef f(n):\n    "
        "box().clear(); box().append(n)\n    return 987654321 not in box()"
    ),
    "gmpy2": (
        "import gmpy2\ndef f(n):\n    try:\n        return gmpy2.mpz(n) != 987654321\n    "
        "except TypeError:\n        return True"
    ),
}


@pytest.mark.parametrize("construct", UNSOUND)
def test_false_claims_that_crosshair_gets_wrong_are_never_proved(check, construct):
    false = (
        "\n@claim(of=f)\ndef canary(f, n: int) -> None:\n    assert f(n)\ncanary.control(lambda "
        "n: n > 0, name='positive')\n"
    )
    ran = check(UNSOUND[construct] + false, "--engine", "crosshair")
    found = ran.json["claims"][0]["engines"]["crosshair"]
    assert found["verdict"] in ("refuted", "unrefuted")
    assert found["verdict"] == "refuted" or (
        construct in found["reason"] and "mine.py:" in found["reason"]
    )


def test_a_loop_on_a_symbolic_number_ends_and_is_not_proved(check):
    body = (
        "@claim(of=abs)\ndef counts(size, n: Annotated[int, integers(0)]) -> None:\n    k = 0\n "
        "   while k < n:\n        k += 1\n    assert size(-k) == n\ncounts.control(lambda n: n, "
        "name='identity')"
    )
    assert verdicts(check(body, "--engine", "crosshair")) == {"crosshair": "unrefuted"}


@pytest.mark.parametrize("flag", ["-O", "-OO"])
def test_optimised_python_changes_nothing(check, flag):
    assert (
        check("@claim\ndef false(n: int) -> None:\n    assert n < 5\n", python=[flag]).returncode
        == 1
    )
    assert check(SOUND + CONTROL, python=[flag]).returncode == 0


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        ("raise KeyError('lost')", "KeyError: 'lost'"),
        ("__import__('os').abort()", "signal 6"),
        ("raise SystemExit(0)", "SystemExit"),
        ("while True: pass", "hung"),
        ("bytearray(2**33)", "MemoryError"),
    ],
)
def test_a_broken_claim_is_its_own_error_and_the_run_goes_on(check, act, reason):
    broken = (
        f"@claim\ndef broken(n: int) -> None:\n    print('noise')\n    {act}\n    assert n == n\n"
    )
    ran = check(
        broken + SOUND + CONTROL,
        "--engine",
        "hypothesis",
        "--timeout",
        4 if reason == "hung" else 100,
    )
    assert ran.returncode == 3
    assert reason in ran.json["claims"][0]["engines"]["hypothesis"]["reason"]
    assert (verdicts(ran), verdicts(ran, 1)) == (
        {"hypothesis": "error"},
        {"hypothesis": "unrefuted"},
    )


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_a_run_leaves_no_process(write, tmp_path, stop):
    if stop == signal.SIGKILL and sys.platform != "linux":
        pytest.skip("only Linux ends a child with its parent")
    write(
        "mine.py",
        HEAD + "@claim\ndef spins(n: int) -> None:\n    open('started', 'w').close()\n"
        "    while True: pass\n    assert n\n",
    )
    words = [sys.executable, "-m", "compac.tools", "check", "mine.py", "--jobs", "2"]
    with subprocess.Popen(
        words,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while not (tmp_path / "started").exists() and run.poll() is None:
            time.sleep(0.02)
        children = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(stop)
        assert b"Traceback" not in run.communicate()[1]
    assert children and run.returncode != 0
    assert all(
        child.status() == psutil.STATUS_ZOMBIE
        for child in psutil.wait_procs(children, timeout=3)[1]
    )


def test_the_same_seed_gives_the_same_results_for_any_jobs_and_selection(compac):
    def claims(*words):
        return compac("check", *words, "--profile", "quick", "--json").json["claims"]

    alone = claims("real_apartness", "--seed", 7, "--jobs", 1)
    assert claims("enumeration_laws", "real_apartness", "--seed", 7, "--jobs", 3)[-2:] == alone
    assert claims("real_apartness", "--seed", 8) != alone


def test_a_deep_search_that_is_given_a_time_stops_its_proof_unproved(compac):
    claim = "ideal_point_erm.finds_zero_error_on_intervals"
    ran = compac("check", claim, "--profile", "deep", "--time", 2, "--json")
    assert ran.returncode == 0 and verdicts(ran)["crosshair"] in ("unrefuted", "skipped")


def test_a_deep_search_keeps_what_it_finds(check, compac, tmp_path):
    check(
        "@claim\ndef needle(n: int) -> None:\n    assert n != 123456789\n",
        "--profile",
        "deep",
        "--engine",
        "crosshair",
    )
    assert (tmp_path / ".compac/counterexamples.json").exists()
    assert compac("check", "mine.py", "--engine", "hypothesis").returncode == 1


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("presentation.py", "if radius >= tolerance(precision):", "if radius >= 0:"),
        (
            "erm.py",
            "(point, label) in enumerate(sample):",
            "(point, label) in enumerate(sample[:-1]):",
        ),
    ],
)
def test_a_broken_kernel_fails_with_a_case_to_paste(root, tmp_path, file, right, wrong):
    shutil.copytree(root / "src/compac", tmp_path / "compac")
    path = tmp_path / "compac/kernel/learning" / file
    assert right in path.read_text()
    path.write_text(path.read_text().replace(right, wrong))

    def python(*words):
        return subprocess.run(
            [sys.executable, *words],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
            capture_output=True,
            text=True,
        )

    ran = python(
        "-m", "compac.tools", "check", "ideal_point_erm.finds_zero_error", "--engine", "hypothesis"
    )
    assert ran.returncode == 1
    code = ran.stdout.partition("plain Python:\n")[2].partition("Replay it")[0]
    assert "Problem(examples=[(RealPoint(" in code
    assert "ClaimFailure" in python("-c", textwrap.dedent(code)).stderr
