import runpy

import numpy as np
import pytest

from compac.claims import Facts, Match, Rejected
from compac.claims.checkers.online_learner import check
from compac.kernel import InvalidArgument, LimitExceeded, Pending
from compac.theorems.later_work.online_learning import ONLINE_LEARNER
from compac.theory.adversaries.online_learner import attack


@pytest.fixture
def example(root):
    return root / "examples" / "online_learner.py"


def test_the_example_is_refuted_and_its_certificate_verifies(compac, example):
    ran = compac("refute", "online-learner", f"{example}:candidate", "--json")
    assert ran.returncode == 1
    assert ran.json["facts"] == {"bound": 2, "labels": [1, 0, 1]}
    assert compac("verify", "candidate.certificate.json").returncode == 0


@pytest.mark.parametrize(
    ("body", "words"),
    [("while True:\n        pass", "1,000 steps"), ("return history[-1][1]", "IndexError")],
)
def test_a_candidate_that_loops_or_raises_owes_an_answer(compac, write, body, words):
    file = write("mine.py", f"def predict(history, x):\n    {body}\n")
    ran = compac("refute", "online-learner", f"{file}:predict", "--steps", 1000, "--json")
    assert ran.returncode == 3
    assert ran.json["owed"] == "predict([], 3)"
    assert words in ran.json["why"]


def test_a_probability_is_not_a_prediction(compac, write):
    file = write("mine.py", "def predict(history, x):\n    return 0.5\n")
    assert compac("refute", "online-learner", f"{file}:predict").refused("point 3", "0.5")


@pytest.mark.parametrize("label", [2, -1, 1.0, None])
def test_a_prediction_must_be_0_or_1(label):
    with pytest.raises(InvalidArgument, match=f"the answer was {label!r}"):
        attack(lambda history, x: label, Match())


def test_a_numpy_integer_is_a_prediction():
    def candidate(history, x):
        return np.int64(x % 2)

    assert ONLINE_LEARNER.accepts(candidate, attack(candidate, Match()))


def test_the_largest_bound_works_and_the_next_is_refused():
    def empties_its_history(history, x):
        history.clear()
        return x % 3 == 0

    assert ONLINE_LEARNER.accepts(empties_its_history, attack(empties_its_history, Match(2000)))
    with pytest.raises(LimitExceeded):
        attack(empties_its_history, Match(2001))


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("bound", [1, 3, -1, 10**9, "2"]),
        ("labels", [[0, 0, 1], [1, 1, 1], [1, 0, 0], [1, 0], [1, 0, 2], [1, 0] * 10**4, 5]),
    ],
)
def test_an_altered_certificate_is_rejected(example, field, values):
    candidate = runpy.run_path(str(example))["candidate"]
    facts = attack(candidate, Match()).facts
    check(candidate, Facts(facts))
    missing = {key: value for key, value in facts.items() if key != field}
    for altered in [missing, *({**facts, field: value} for value in values)]:
        with pytest.raises(Rejected):
            check(candidate, Facts(altered))


def test_waiting_is_not_a_mistake():
    with pytest.raises(Rejected):
        check(lambda history, x: Pending(), Facts({"bound": 0, "labels": [1]}))
