"""What authors met, in `hard_proofs/`: each is proved, or its failure says what to do."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "hard_proofs"


@pytest.fixture(scope="module")
def claims(tmp_path_factory):
    command = [
        sys.executable,
        "-m",
        "compac.tools",
        "check",
        FOLDER,
        "--profile",
        "quick",
        "--json",
    ]
    ran = subprocess.run(command, cwd=tmp_path_factory.mktemp("hard"), capture_output=True)
    return {f"{c['theorem']}.{c['claim']}": c for c in json.loads(ran.stdout)["claims"]}


PROVED = [
    "append_then_loop.holds",
    "euclid_gcd.is_gcd",
    "growth_needs_sets.growth",
    "halving_filtered_list.mistake_bound",
    "kernel_halving.one_hypothesis_has_dimension_0",
    "kernel_halving.one_hypothesis_is_followed",
    "kernel_halving.sauer_at_1",
    "opaque_cannot_be_instantiated.at_int",
    "own_done.is_right",
    "raise_in_loop.holds",
    "range_step.holds",
    "right_control.is_the_square",
    "star_target.holds",
    "union_with_a_witness.is_the_union",
]

HALVES = "holds after each turn, in the part `len(alive) * 2 ** mistakes <= len(hs)`"
PASSES = "but that is no counterexample"

# Words of the reason, in order.
UNPROVED = {
    "double_recursion.holds": ["py:5: the prover doesn't model: the recursion of f", "decreases="],
    "plain_class_eq.holds": ["py:10: the prover doesn't model: == on Cell"],
    "halving_loop_which_conjunct.mistake_bound": [HALVES, "too weak", "alive = ", "use() a lemma"],
    "halving_three_invariants.mistake_bound": ["can't prove: the invariant shrinks", "too weak"],
    "second_invariant_ignored.doubles": ["second_is_false holds after each turn", "total = 9999"],
    "wrong_invariant_refutes_true_theorem.doubles": ["not refuted", "second_is_false is wrong"],
    "power_of_two.log_of_8": ["can't prove: m <= 3", PASSES, "compac.theorems.lemmas"],
    "solver_values_pass.holds": ["x = ", "y = ", PASSES],
    "tightest_values_omit_the_list.consistent": ["sample = [(", "a = ", PASSES],
    "union_claim_too_weak.is_the_union": ["z3 gave up", "exhibit()"],
}


def test_each_is_proved_or_is_told_why_not(claims):
    for name in PROVED:
        found = claims[name]
        assert (found["status"], found["engines"]["prover"]["strength"]) == (0, "verified"), found
    for name, words in UNPROVED.items():
        found = claims[name]["engines"]["prover"]
        assert (claims[name]["status"], found["verdict"]) == (3, "unproved"), name
        rest = found["reason"]
        for some in words:
            assert some in rest, (name, found["reason"])
            rest = rest.partition(some)[2]
    assert "too weak" not in " ".join(claims["union_claim_too_weak.is_the_union"]["doubts"])
    assert claims["right_control.is_the_square"]["controls"][0]["verdict"] == "unproved"
    for name, value in (("latin", "e=987654321"), ("greek", "ε=987654321")):
        found = claims[f"greek.{name}"]["engines"]["prover"]
        assert found["verdict"] == "refuted" and value in found["counterexample"]


def test_the_solvers_counterexample_has_lists_records_and_functions(compac, write):
    write(
        "mine.py",
        """
        from collections.abc import Callable
        from compac.claims import proof
        from compac.kernel import Outcome, Done, Rational

        @proof
        def it(xs: list[Rational], found: Outcome[int], f: Callable[[int], int]) -> None:
            if len(xs) == 2 and isinstance(found, Done) and found.value > 10**9:
                assert 7 * xs[1] != f(found.value) or f(0) != 10**12
        """,
    )
    ran = compac("check", "mine.py", "--engine", "prover")
    assert ran.returncode == 1 and "0 ↦ 1000000000000" in ran.stdout
