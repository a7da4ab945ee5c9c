"""A user's module can't end or hang a run, no child outlives one, and the caller is left alone."""

import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

import compac as library
from compac.engines import isolation, loading
from compac.kernel import CompacError
from compac.support.timeouts import OutOfTime, time_limit

TRUE = """
from compac.claims import claim
@claim(of=abs)
def holds(size, n: int) -> None:
    BODY
    assert size(n) >= 0
holds.control(int)
"""
QUICK = ["--profile", "quick", "--engine", "hypothesis"]


def python(folder, program):
    ran = subprocess.run(
        [sys.executable, "-c", program], cwd=folder, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.mark.parametrize(
    ("words", "act", "how"),
    [
        (["check", "mine.py"], "os._exit(0)", "status 0"),
        (["check", "."], "os.abort()", "signal 6"),
        (["list", "mine.py"], "os.execvp('true', ['true'])", "died"),
        (["show", "mine.py"], "ctypes.string_at(0)", "signal 11"),
        (["report", "site", "mine.py"], "os._exit(0)", "status 0"),
        (["check", "real_apartness", "--with", "mine.py:f"], "os._exit(0)", "status 0"),
        (["refute", "halting", "mine.py:f"], "os._exit(1)", "status 1"),
    ],
)
def test_a_module_that_ends_its_process_is_an_error(compac, write, words, act, how):
    write("mine.py", f"from compac.claims import claim\nimport ctypes, os\n{act}")
    assert compac(*words).refused("mine.py can't be imported", how)


@pytest.mark.parametrize("call", [library.check, library.find_claim])
def test_nor_does_it_end_a_caller(write, tmp_path, call):
    write("exits.py", "import os\nos._exit(7)")
    with pytest.raises(CompacError, match=r"exits.py can't be imported: .* status 7"):
        call(str(tmp_path / "exits.py"))


def test_an_import_that_no_signal_stops_is_stopped(write, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "_IMPORT_SECONDS", 0.2)
    write("deaf.py", "import signal, time\nsignal.alarm(0)\ntime.sleep(999)")
    with pytest.raises(CompacError, match=r"deaf.py can't be imported: it hung"):
        library.find_claim(str(tmp_path / "deaf.py"))


def test_a_command_imports_a_file_once_and_runs_its_exit_handlers(compac, write, tmp_path):
    head = "import atexit, os\nos.mkdir('scratch')\natexit.register(os.rmdir, 'scratch')\n"
    write("mine.py", head + TRUE.replace("BODY", "assert os.path.isdir('scratch')"))
    assert compac("check", "mine.py", *QUICK).returncode == 0
    assert not (tmp_path / "scratch").exists()


def test_a_module_may_use_openmp_on_import(compac, write, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    monkeypatch.setenv("OMP_WAIT_POLICY", "passive")
    head = (
        "import numpy as np\nfrom sklearn.cluster import KMeans\n"
        "X = np.arange(2000.0).reshape(-1, 2)\nMODEL = KMeans(2, n_init=1, random_state=0).fit(X)\n"
    )
    write("mine.py", head + TRUE.replace("BODY", "assert n or len(set(MODEL.predict(X))) == 2"))
    assert compac("check", "mine.py", *QUICK, "--timeout", 60).returncode == 0


def test_waiting_for_a_thread_from_before_the_fork_is_named(write, tmp_path, monkeypatch):
    monkeypatch.setattr(isolation, "_STUCK_SECONDS", 1)
    head = "from concurrent.futures import ThreadPoolExecutor\nPOOL = ThreadPoolExecutor(1)\n"
    write("pool.py", f"{head}POOL.submit(int)" + TRUE.replace("BODY", "POOL.submit(int).result()"))
    [result] = library.check(str(tmp_path / "pool.py"), profile="quick", engine="hypothesis")
    assert "Threads that are started on import" in result.engines["hypothesis"].reason


def test_a_claim_sees_thread_local_data(write, tmp_path):
    head = (
        "import threading\nclass Mine(threading.local):\n    mode = 'unset'\n"
        "HELD = [threading.local(), Mine()]\nHELD[0].mode = HELD[1].mode = 'set'\n"
    )
    write("local.py", head + TRUE.replace("BODY", "assert HELD[0].mode == HELD[1].mode == 'set'"))
    [result] = library.check(str(tmp_path / "local.py"), profile="quick", engine="hypothesis")
    assert result.status == 0


def test_a_fork_that_holds_the_pipe_does_not_hide_a_death():
    def dies():
        if os.fork() == 0:
            threading.Event().wait()
        os._exit(5)

    [(_, outcome)] = isolation.run_isolated([dies], 1, 60)
    assert outcome.reason == "its process died, with status 5"


# One child stays in the group. The other leaves the session, and is orphaned.
BREEDS = """
import os, subprocess, time
def breed():
    near = subprocess.Popen(["sleep", "999"])
    daemon = "sleep 999 >/dev/null & echo $!"
    far = subprocess.check_output(daemon, shell=True, start_new_session=True)
    with open("draft", "w") as file:
        print(os.getpid(), near.pid, int(far), file=file)
    os.rename("draft", "pids")
"""
STOPPED = {
    "claim": ["-m", "compac.tools", "check", "claim.py", *QUICK],
    "import": ["-m", "compac.tools", "list", "breeds.py"],
    "adapter": ["-m", "compac.tools", "conform", "--", sys.executable, "breeds.py"],
    "library": ["-c", "import compac; compac.check('claim.py', engine='hypothesis')"],
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process adopt orphans")
@pytest.mark.parametrize(
    ("parent", "stop", "kill"),
    [
        ("claim", signal.SIGHUP, os.kill),
        ("claim", signal.SIGKILL, os.kill),
        ("claim", signal.SIGKILL, os.killpg),
        ("import", signal.SIGINT, os.killpg),
        ("adapter", signal.SIGHUP, os.killpg),
        ("adapter", signal.SIGKILL, os.kill),
        ("library", signal.SIGKILL, os.killpg),
    ],
)
def test_no_descendant_outlives_a_run_that_is_stopped(write, tmp_path, parent, stop, kill):
    write("breeds.py", f"{BREEDS}breed()\ntime.sleep(999)")
    write("claim.py", BREEDS + TRUE.replace("BODY", "breed(); time.sleep(999)"))
    with subprocess.Popen(
        [sys.executable, *STOPPED[parent]],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: [
            signal.signal(s, signal.SIG_DFL) for s in (signal.SIGINT, signal.SIGHUP)
        ],
    ) as run:
        while not (tmp_path / "pids").exists() and run.poll() is None:
            time.sleep(0.02)
        bred = [psutil.Process(int(pid)) for pid in (tmp_path / "pids").read_text().split()]
        kill(run.pid, stop)
        left = psutil.wait_procs(bred, timeout=20)[1]
        for process in left:
            process.kill()
        assert not left and b"Traceback" not in run.communicate()[1]
    assert run.returncode in (-stop, 128 + stop)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process adopt orphans")
def test_a_workers_descendants_end_with_it_and_not_with_another(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(BREEDS, names := {})

    def alive():
        return list(map(psutil.pid_exists, map(int, (tmp_path / "pids").read_text().split())))

    def after(name):
        while not (tmp_path / name).exists():
            time.sleep(0.01)

    def breeds():
        names["breed"]()
        after("other ended")
        return alive()

    finished = isolation.run_isolated([breeds, lambda: after("pids")], 2, 60)
    assert next(finished) == (1, None)
    (tmp_path / "other ended").touch()
    assert next(finished) == (0, [True] * 3) and alive() == [False] * 3
    finished.close()


STATE = """
import gc, os, random, signal, sys, threading, warnings
from concurrent.futures import ThreadPoolExecutor
from compac import check, find_claim
from compac.oracle import command, conform, learner

def state():
    return dict(
        streams=(sys.stdin, sys.stdout, sys.stderr), path=sys.path[:], finders=sys.meta_path[:],
        signals=list(map(signal.getsignal, signal.valid_signals())), environment=dict(os.environ),
        mask=signal.pthread_sigmask(signal.SIG_BLOCK, []), warnings=warnings.filters[:],
        gc=(gc.isenabled(), gc.get_freeze_count(), gc.callbacks[:]), depth=sys.getrecursionlimit(),
        random=random.getstate(), threads=threading.active_count(), files=os.listdir("/dev/fd"),
        engines={"hypothesis", "crosshair"} & set(sys.modules),
    )

import numpy  # which adds filters of its own
before = state()
calls = [
    lambda: check("deep/one.py", profile="quick", jobs=1)[0].status,
    lambda: check("deep/two.py", profile="quick", engine="hypothesis")[0].status,
    lambda: find_claim("deep/one.py").replay(n=1),
    lambda: find_claim("deep/two.py").replay(n=1),
    lambda: conform(learner(lambda x, y: [0], kind="threshold"), profile="quick").status,
    lambda: conform(command("true")).status,
]
with ThreadPoolExecutor(6) as pool:
    print(*pool.map(lambda call: call(), calls))
print([key for key, value in state().items() if value != before[key]])
try:
    import unused
except ImportError:
    print("hidden")
"""


def test_calls_from_threads_leave_the_process_as_it_was(write, tmp_path):
    for name in ("early", "late", "unused"):
        write(f"deep/{name}.py", "import time\ntime.sleep(0.1)")
    for name in ("one", "two"):
        write(f"deep/{name}.py", "import early" + TRUE.replace("BODY", "import late"))
    assert python(tmp_path, STATE) == "0 0 telling telling 1 1\n[]\nhidden\n"


def test_a_result_that_cannot_be_sent_back_is_not_taken_for_a_death():
    [(_, outcome)] = isolation.run_isolated([lambda: lambda: 0], 1, 60)
    assert outcome.reason.startswith("its result can't leave its process: ")


def test_a_time_limit_ends_a_busy_loop_in_a_worker():
    def spin():
        while True:
            pass

    def limited():
        try:
            with time_limit(0.1):
                spin()
        except OutOfTime as limit:
            return str(limit)

    assert list(isolation.run_isolated([limited], 1, 30)) == [(0, "0.1 seconds")]


HALF_IMPORTED = """
import sys, threading
from compac.engines.isolation import run_isolated

sys.path.insert(0, "")
sys.began, sys.may_end = threading.Event(), threading.Event()
threading.Thread(target=__import__, args=["slow"]).start()
sys.began.wait()

def work():
    sys.may_end.set()
    return __import__("slow").WHOLE

print(*run_isolated([work], 1, 30))
sys.may_end.set()
"""


def test_a_worker_gets_the_whole_of_a_module_that_another_thread_is_importing(write, tmp_path):
    write("slow.py", "import sys\nsys.began.set()\nsys.may_end.wait()\nWHOLE = True")
    assert python(tmp_path, HALF_IMPORTED) == "(0, True)\n"


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_time_limit_that_rings_in_a_finaliser_rings_again():
    class Slow:
        def __del__(self):
            time.sleep(60)

    with pytest.raises(OutOfTime), time_limit(0.05):
        Slow()
        time.sleep(60)
