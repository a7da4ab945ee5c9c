"""Boxes and half-spaces on real data, where the search is not exhaustive."""

import argparse
import json
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
import z3
from sklearn import datasets

import compac
from compac.answers.classes import CLASSES
from compac.fast import boxes, halfspaces
from compac.fast.columns import Column
from compac.kernel import Undecided
from compac.oracle import ask
from compac.oracle.server import answer_line
from compac.tools.commands import learn


def sample(name, positive):
    data = getattr(datasets, f"load_{name}")()
    return data.data, data.target == positive


@pytest.mark.parametrize(
    ("name", "positive", "kind", "fewest"),
    [
        ("iris", 1, "box", 3),
        ("iris", 2, "box", 6),
        ("wine", 1, "box", 7),
        ("digits", 4, "box", 15),
        ("iris", 2, "halfspace", 1),
        ("digits", 9, "halfspace", 1),
    ],
)
def test_the_fewest_mistakes_are_found_and_proved(name, positive, kind, fewest):
    points, labels = sample(name, positive)
    fit = compac.learn(points, labels, kind)
    assert fit.errors == fit.at_least == fewest
    assert np.flatnonzero(np.array(fit.predict(points)) != labels).tolist() == fit.mistakes


@pytest.mark.parametrize(("name", "positive"), [("wine", 0), ("wine", 1), ("breast_cancer", 1)])
def test_a_separator_is_short_and_survives_rounding(name, positive):
    points, labels = sample(name, positive)
    *weights, offset = compac.learn(points, labels, "halfspace").index
    assert max(len(str(abs(w)).rstrip("0")) for w in weights) <= 5
    values = points.astype(np.float32) @ np.array(weights, np.float32) + np.float32(offset)
    assert ((values > 0) == labels).all()


@pytest.mark.parametrize("unit", [Fraction(1), Fraction(1, 10**400), Fraction(10**400)])
def test_a_separator_keeps_to_the_middle_of_a_gap_that_doubles_miss(unit):
    draw, gap = random.Random(0), Fraction(1, 10**30)
    xs = [Fraction(draw.randrange(10**6), 10**6) for _ in range(60)]
    points = [[x * unit, 7 + x / 3 + side * gap] for x in xs for side in (-1, 1)]
    a, b, c = compac.learn(points, [0, 1] * 60, "halfspace").index
    values = [
        (a * x + b * y + c) / b * side for (x, y), side in zip(points, [-1, 1] * 60, strict=True)
    ]
    assert min(values) >= gap / 4


@pytest.mark.parametrize("repeats", [1, 3])
def test_few_rows_in_many_dimensions_with_one_point_under_both_labels(repeats):
    draw = random.Random(repeats)
    points = [[draw.randrange(100) for _ in range(8)] for _ in range(9)]
    labels = [draw.randrange(2) for _ in points]
    twins = [1 - y for y in labels[:repeats]]
    fit = compac.learn(points + points[:repeats], labels + twins, "halfspace")
    assert fit.errors == fit.at_least == repeats


SURVEY = """
4225120 4445120 3322111 3352521 1121551 5312331 3424151 3152521 5131320 5244230 1422110 5251120
5344451 2115140 3551120 3314321 1352231 4343341 5244210 4433211 2251520 2333411 5422520 2524441
3342510 5132311 2345540 5252140 2544320 5351331 1512131 1415440 5354320 2115431 3541411 5344251
1421130 4241351 1445241 2434421 4225120 4445120 3322111 3352521 1121551 5312331 3424151 3152521
5131320 5244230 1422110 5251120 5344451 2115140 3551120
"""


def test_rows_that_a_box_cannot_tell_apart_are_each_counted_once():
    """Older versions of z3 gave 17, or a lower bound above it."""
    table = np.array([list(map(int, row)) for row in SURVEY.split()])
    fit = compac.learn(table[:, :-1], table[:, -1], "box")
    assert fit.errors == fit.at_least == 14


@pytest.mark.parametrize("seed", range(20))
def test_z3_agrees_with_exhaustion_on_rows_that_repeat(seed):
    draw = np.random.default_rng(seed)
    columns = [Column.of_doubles(draw.integers(3, size=40).astype(float)) for _ in range(3)]
    labels = draw.random(40) < 0.5
    searched, best = boxes.searched_box(columns, labels), boxes.best_box(columns, labels)
    assert (searched[1] != labels).sum() == (best[1] != labels).sum()


def test_a_search_runs_after_the_main_thread_has_ended():
    script = f"""
import atexit, threading
def learn():
    import compac
    rows = [list(map(int, row)) for row in {SURVEY.split()}]
    print(compac.learn([row[:-1] for row in rows], [row[-1] for row in rows], "box").at_least)
atexit.register(learn)
threading.Thread(target=lambda: (threading.main_thread().join(), learn())).start()
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.stdout.split(), ran.stderr) == (["14", "14"], "")


def test_one_long_number_leaves_the_search_exhaustive():
    draw = np.random.default_rng(0)
    points, labels = draw.normal(size=(130, 2)), draw.random(130) < 0.5
    points[0, 0] = 0
    plain = compac.learn(points.round(3).astype(str), labels, "halfspace")
    points = points.round(3).astype(str).tolist()
    points[0][0] = "1e-400"
    fit = compac.learn(points, labels, "halfspace")
    assert fit.errors == fit.at_least == plain.errors > 40


@pytest.mark.parametrize(("rows", "features"), [(40, 40), (2_000, 3)])
def test_z3_gets_fewer_steps_where_each_is_dear(monkeypatch, rows, features):
    """With half of them, a table of 0s and 1s took minutes."""
    monkeypatch.setattr(halfspaces, "_TRIES", 0)
    monkeypatch.setattr(halfspaces, "fewest", lambda *given: given[5])
    bits = np.random.default_rng(0).integers(2, size=(rows, features)).tolist()
    vectors = [(*row, 1) for row in bits] + [(*(-x for x in bits[0]), -1)]
    assert 0 < halfspaces.searched_halfspace(vectors) <= halfspaces.STEPS // 4


def test_ctrl_c_is_not_taken_for_the_end_of_the_budget(monkeypatch):
    check, verdicts = z3.Optimize.check, []

    def interrupted(solver):
        threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()
        verdicts.append(check(solver))

    monkeypatch.setattr(z3.Optimize, "check", interrupted)
    draw, before = (
        np.random.default_rng(0),
        signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    try:
        with pytest.raises(KeyboardInterrupt):
            compac.learn(draw.random((400, 8)), draw.random(400) < 0.5, "box")
    finally:
        signal.signal(signal.SIGINT, before)
    assert verdicts == [z3.unknown]


@pytest.fixture
def short_of_steps(monkeypatch):
    short = CLASSES["box"]._replace(best=partial(boxes.searched_box, steps=3_000))
    monkeypatch.setitem(CLASSES, "box", short)
    return sample("wine", 1)


def test_a_fit_says_when_it_may_not_be_the_best(short_of_steps):
    fit = pickle.loads(pickle.dumps(compac.learn(*short_of_steps, "box")))
    assert 1 <= fit.at_least < 7 <= fit.errors <= 10 and not fit.realizable
    assert f"may not be the best, but no box makes fewer than {fit.at_least}:" in repr(fit)


def test_the_command_then_has_status_3(short_of_steps, tmp_path, capsys):
    np.savetxt(tmp_path / "wine.txt", np.column_stack(short_of_steps))
    learn.arguments(parser := argparse.ArgumentParser())
    assert learn.run(parser.parse_args([str(tmp_path / "wine.txt"), "--class=box", "--json"])) == 3
    found = json.loads(capsys.readouterr().out)
    assert 1 <= found["at_least"] < found["errors"] == len(found["mistakes"])


def test_the_oracle_is_then_undecided(short_of_steps):
    points, labels = short_of_steps
    params = {
        "class": {"kind": "box", "dim": 13},
        "points": points.astype(str).tolist(),
        "labels": labels.astype(int).tolist(),
    }
    with pytest.raises(Undecided, match="at least"):
        ask("learn.index", params)
    request = {"jsonrpc": "2.0", "id": 1, "method": "learn.index", "params": params}
    assert json.loads(answer_line(json.dumps(request).encode()))["error"]["code"] == 2
