"""Large cases, what `hello` may declare away, and code in this process that doesn't come back."""

import ctypes
import math
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction as F

import numpy as np
import pytest

from compac.kernel import Undecided
from compac.oracle import ask, checks, conform, estimator, function, learner
from compac.support.timeouts import OutOfTime

THRESHOLDS = {"classes": ["threshold"]}


def best(points, labels):
    params = {"class": {"kind": "threshold"}, "points": [[str(x)] for [x] in points]}
    return list(map(F, ask("learn.index", params | {"labels": labels})["index"]))


def only_failure(method, answer, **hello):
    [failure] = conform(function(method, answer, **hello), only=[method]).failures
    assert "/large:" in failure["id"]
    return failure["request"]["params"]


def test_a_learner_that_keeps_32_rows_shrinks_to_33(unforked):
    [failure] = conform(learner(lambda xs, ys: best(xs[:32], ys[:32]), kind="threshold")).failures
    assert len(failure["request"]["params"]["points"]) == 33
    assert "One is at points[32]" in failure["why"]


def test_a_learner_with_255_bins_is_caught(only_judging):
    def binned(points, labels):
        ordered = sorted(zip(points, labels, strict=True))
        return best(*map(list, zip(*ordered[:: 1 + len(ordered) // 256], strict=True)))

    [failure] = conform(learner(binned, kind="threshold")).failures
    assert failure["id"] == "learn.index/threshold/large:not-best"


def test_a_search_that_guesses_after_500_bits_is_caught(only_judging):
    def guessing(p):
        names = [name[:501] + name[500:501] * 2 * len(name) for name in p["names"]]
        return ask("erm.search", p | {"names": names})

    assert len(only_failure("erm.search", guessing, **THRESHOLDS)["names"]) == 1


def test_a_search_of_100_ideal_points_is_caught(only_judging):
    def short(p):
        return ask("erm.search", p | {"ideal_points": p["ideal_points"][:100]})

    assert len(only_failure("erm.search", short, **THRESHOLDS)["ideal_points"]) == 300


def test_a_fault_in_the_fifth_dimension_shrinks_to_it(unforked):
    def overrun(p):
        """A fifth coordinate spoils the point."""
        points = [x if len(x) < 5 else ["0"] * len(x) for x in p["points"]]
        return ask("learn.index", p | {"points": points})

    params = only_failure("learn.index", overrun, classes=["stump"])
    assert params["class"]["dim"] == 5 and len(params["points"]) <= 2


def test_a_cosine_that_is_wrong_at_one_negative_angle_is_caught(unforked):
    def image(p):
        is_it = p["balls"][0] == {"center": "-11", "radius": "0"}
        return {"center": "0", "radius": "0"} if is_it else ask("ball.image", p)

    assert only_failure("ball.image", image, operations=["cos"])["balls"][0]["center"] == "-11"


def numbers(p):
    return [F(c) for point in p["points"] for c in point]


@pytest.mark.parametrize(
    ("method", "declared", "is_promised"),
    [
        ("learn.index", {"both_labels": True}, lambda p: set(p["labels"]) == {0, 1}),
        (
            "learn.index",
            {"magnitudes": ["1e-3", "1000"]},
            lambda p: all(x == 0 or F(1, 1000) <= abs(x) <= 1000 for x in numbers(p)),
        ),
        (
            "learn.index",
            {"numbers": "binary32"},
            lambda p: all(abs(x) < 2**127 and float(np.float32(x)) == x for x in numbers(p)),
        ),
        ("learn.index", {"max_rows": 3}, lambda p: len(p["points"]) <= 3),
        ("real.approx", {"max_bits": 53}, lambda p: p["bits"] <= 53),
        ("presentation.evaluate", {"max_bits": 20}, lambda p: len(p["name"]) <= 21),
    ],
)
def test_what_is_declared_away_is_counted_as_not_run(method, declared, is_promised, only_judging):
    def answer(params):
        assert is_promised(params)
        return ask(method, params)

    plain, modest = (
        conform(function(method, answer, **THRESHOLDS, **more), profile="quick", only=[method])
        for more in ({}, declared)
    )
    before, after = (report.to_json()["methods"][method] for report in (plain, modest))
    assert plain.status == 1 and modest.ok, modest
    assert after["not_offered"] > before["not_offered"]


def test_a_greatest_precision_holds_for_names_on_demand(only_judging):
    def guessing(p):
        return ask(
            "presentation.label",
            p | {"name": lambda n: p["name"](min(n, 53)), "fuel": min(p["fuel"], 300)},
        )

    def status(**hello):
        implementation = function("presentation.label", guessing, **THRESHOLDS, **hello)
        return conform(implementation, profile="quick").status

    assert [status(max_bits=53), status(max_bits=150), status(numbers="binary64")] == [0, 1, 3]


@pytest.mark.parametrize(
    "declared",
    [{"magnitudes": ["2", "1"]}, {"max_bits": -1}, {"max_rows": "9"}, {"both_labels": 1}],
)
def test_a_declaration_that_means_nothing_is_a_finding(declared):
    [failure] = conform(function("vc.dimension", print, **declared)).failures
    assert failure["id"] == "hello" and next(iter(declared)) in failure["why"]


def test_shrinking_keeps_the_error_that_it_started_with():
    def fussy(points, labels):
        if len(set(labels)) < 2:
            raise ValueError("there is 1 class")
        if max(points)[0] > 2**999:
            raise ValueError(f"{len(points)} points overflow")
        return best(points, labels)

    failures = conform(learner(fussy, kind="threshold"), profile="quick").failures
    [found] = [failure for failure in failures if failure["id"].endswith("very-large")]
    assert "overflow" in found["response"]["error"]["message"]


def unanswered(report, method="learn.index"):
    return report.to_json()["methods"][method]["unanswered"]


def late_if(is_late, answer=lambda p: ask("learn.index", p), **hello):
    """A learner whose time runs out on some cases, with no wait."""

    def learn(params):
        if is_late(params):
            raise OutOfTime
        return answer(params)

    return function("learn.index", learn, **hello)


def is_large(params):
    return len(params["points"]) > 100


def test_a_slow_learner_is_undecided_on_large_samples_and_judged_on_the_rest(only_judging):
    kinds = {"classes": ["threshold", "interval"], "agnostic": True}
    report = conform(late_if(is_large, **kinds))
    tally = report.to_json()["methods"]["learn.index"]
    assert (report.status, tally["undecided"], tally["failed"], tally["given_up"]) == (3, 6, 0, 0)
    assert "  undecided " in str(report) and "wrong" not in str(report)
    known = [case["id"] for case in unanswered(report)]
    assert conform(late_if(is_large, **kinds), known_failures=known).ok


def test_a_wrong_answer_counts_beside_late_ones(only_judging):
    def miscounts(p):
        return ask("learn.index", p) | ({"errors": 9} if len(p["points"]) == 7 else {})

    report = conform(late_if(lambda p: not p["points"], miscounts), profile="quick")
    assert report.status == 1 and len(unanswered(report)) >= 6


def test_a_method_that_never_answers_is_soon_given_up(only_judging):
    silent = late_if(lambda p: True, **THRESHOLDS)
    report = conform(silent, profile="quick")
    assert report.status == 3 and report.to_json()["methods"]["learn.index"]["cases"] == 7
    with pytest.raises(Undecided, match="no answer in 10 seconds"):
        checks(silent, profile="quick")[0]()


@pytest.mark.parametrize("method", ["learn.index", "learn.predict", "erm.search", "erm.run"])
def test_the_large_samples_are_cut_to_max_rows(method, only_judging):
    sizes = set()

    def answer(params):
        sizes.add(len(params["labels"]))
        return ask(method, params)

    report = conform(function(method, answer, max_rows=20, extensional=True, **THRESHOLDS))
    assert report.ok and max(sizes) == 20, report


def test_a_large_sample_s_predictions_must_be_proper(only_judging):
    def memorising(p):
        seen = dict(zip(map(tuple, p["points"]), p["labels"], strict=True))
        return (
            {"labels": [seen[tuple(q)] for q in p["queries"]]}
            if is_large(p)
            else ask("learn.predict", p)
        )

    [failure] = conform(function("learn.predict", memorising, agnostic=True, **THRESHOLDS)).failures
    assert failure["id"] == "learn.predict/threshold/large:improper"


def deadlock():
    """In C, holding the interpreter's lock, where no signal's handler can run."""
    libc, mutex = ctypes.PyDLL(None), ctypes.create_string_buffer(64)
    libc.pthread_mutex_lock(mutex)
    libc.pthread_mutex_lock(mutex)


def sleep_deafly():
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGALRM])
    time.sleep(6)


@pytest.mark.parametrize(
    ("act", "fault"), [(deadlock, "hangs"), (sleep_deafly, "hangs"), (lambda: os._exit(1), "dies")]
)
def test_a_function_that_never_comes_back_gets_a_finding(act, fault):
    def answer(params):
        return act() if params["rows"][0] == "0" * 70 else ask("vc.dimension", params)

    report = conform(function("vc.dimension", answer), profile="quick", timeout=2)
    found = report.failures if fault == "dies" else unanswered(report, "vc.dimension")
    assert [(f["id"], f["fault"]) for f in found] == [("vc.dimension/wide", fault)]
    assert report.status == (1 if fault == "dies" else 3)


def test_an_estimator_that_hangs_in_c_gets_a_finding():
    class Stuck:
        def fit(self, points, labels):
            self.cutoff = deadlock() if points.max() > 1e300 else None

        def predict(self, queries):
            return [0] * len(queries)

    report = conform(estimator(Stuck(), kind="threshold"), profile="quick", timeout=1)
    assert "hangs" in {case["fault"] for case in unanswered(report, "learn.predict")}


@pytest.mark.parametrize("unheard", [[], [signal.SIGALRM]])
def test_a_function_may_rely_on_threads_that_were_started_earlier(unheard):
    """Compiled code that waits for its pool, as Polars does, hears no alarm."""

    def on_the_pool(params):
        before = signal.pthread_sigmask(signal.SIG_BLOCK, unheard)
        try:
            return pool.submit(ask, "vc.dimension", params).result()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        assert conform(function("vc.dimension", on_the_pool), profile="quick", timeout=2).ok


@pytest.mark.parametrize("timeout", [10, math.inf])
def test_each_call_is_made_once(tmp_path, capfd, timeout):
    def answer(params):
        log.write(b".")
        print("#", end="")
        return ask("vc.dimension", params)

    with open(tmp_path / "log", "wb", buffering=0) as log:
        report = conform(function("vc.dimension", answer), profile="quick", timeout=timeout)
    calls = len((tmp_path / "log").read_bytes())
    assert report.ok and f" {calls} cases" in str(report)
    assert "".join(capfd.readouterr()) == "#" * calls


def test_what_a_function_reads_in_the_fork_is_shown():
    def at_9_bits(p):
        return {"order": "less" if F(p["left"](9)[0]) < F(p["right"](9)[0]) else "greater"}

    failures = conform(function("name.compare", at_9_bits), profile="quick").failures
    assert failures and all("entry" in dict(failure["dialogue"]) for failure in failures)
