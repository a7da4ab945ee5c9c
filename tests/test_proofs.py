"""What an author of a proof is told, and that `proved` is not had without its conditions."""

import textwrap

import pytest

import compac
from compac.engines.results import read_results

HEAD = """
from collections.abc import Callable

from compac.claims import assume, by_induction, every, granted, proof, some, use
from compac.kernel import NATURALS, Rational
"""

DOUBLING = """
def double(n: int) -> int:
    return n + n

@proof(of=double)
def doubles(double: Callable[[int], int], n: int) -> None:
    assume(n >= 0, "it is natural")
    assert double(n) == 2 * n

doubles.control(lambda n: n * n, name="squares")
"""

LOOP = """
def triangle(n: int) -> int:
    total, k = 0, 0
    while k < n:
        k += {step}
        total += k
    return total

@proof(of=triangle)
def it(triangle: Callable[[int], int], n: int) -> None:
    assume(n >= 0)
    assert 2 * triangle(n) == n * (n + 1)

it.control(lambda n: n, name="identity")
"""


@pytest.fixture
def checked(compac, write):
    def run(*parts, engine="prover", more=()):
        write("mine.py", HEAD + "".join(map(textwrap.dedent, parts)))
        return compac("check", "mine.py", "--engine", engine, "--jobs", 1, "--json", *more)

    return run


def last(ran, engine="prover"):
    return ran.json["claims"][-1]["engines"][engine]


def test_a_proof_says_what_it_assumes_and_covers_and_is_saved_whole(checked, tmp_path):
    ran = checked(DOUBLING, engine="all")
    found = last(ran)
    assert (ran.returncode, found["strength"], found["bound"]) == (0, "verified", "no bound")
    assert found["assumes"] == ["hypothesis: it is natural"]
    assert [name.rpartition(".")[2] for name in found["covers"]] == ["double"]
    assert last(ran, "hypothesis")["telling"] > 0
    assert last(ran, "crosshair")["verdict"] == "unrefuted"
    (tmp_path / "saved.json").write_text(ran.stdout)
    [result], _, _ = read_results(tmp_path / "saved.json")
    assert result.engines["prover"].assumes == ("hypothesis: it is natural",)


def test_the_prover_alone_finds_a_counterexample_that_turns_on_sums(checked):
    text = """
    @proof
    def it(pairs: list[tuple[Rational, Rational]]) -> None:
        assume(all(abs(a - b) < 1 for a, b in pairs))
        assert sum(a for a, _ in pairs) <= 1 or sum(b for _, b in pairs) > 0
    """
    assert last(checked(text))["verdict"] == "refuted"


def test_a_function_is_not_covered_for_making_one_that_never_runs(checked):
    text = """
    def adder(n):
        return lambda k: k + n

    def unused(n):
        return lambda k: k - n

    @proof
    def it(n: int) -> None:
        unused(n)
        assert adder(n)(1) > n
    """
    assert [name.rpartition(".")[2] for name in last(checked(text))["covers"]] == ["adder"]


def test_a_fault_out_of_reach_of_a_search_gets_the_solvers_counterexample(checked):
    ran = checked(DOUBLING.replace("n + n", "n + n if n != 10**12 + 7 else 0"))
    assert ran.returncode == 1 and "n=1000000000007" in last(ran)["counterexample"]
    assert "mine.py:13: can't prove: double(n) == 2 * n" in last(ran)["reason"]


@pytest.mark.parametrize(
    ("invariant", "step", "reason"),
    [
        ("2 * total == k * (k + 1) and 0 <= k <= n", "1", ""),
        ("2 * total == k * (k + 1)", "1", "can't prove: 2 * triangle(n)"),
        ("2 * total == k * (k + 1) and 0 <= k <= n", "1 if k < 10**9 else 0", "the invariant"),
        ("2 * total == k * (k + 1) and 0 < k <= n", "1", "the invariant so_far holds"),
        (None, "1", "mine.py:9: the prover doesn't model: a while loop with no invariant"),
    ],
)
def test_a_loop_needs_a_true_and_strong_invariant(checked, invariant, step, reason):
    stated = f"""
        @it.invariant(decreases=lambda n, k: n - k)
        def so_far(n: int, total: int, k: int) -> bool:
            return {invariant}
    """
    ran = checked(LOOP.format(step=step), stated if invariant else "")
    assert (ran.returncode == 0) == (not reason) and reason in last(ran).get("reason", "")


@pytest.mark.parametrize(
    ("parameter", "body", "words"),
    [("totl", "return totl >= 0", "no variable totl"), ("k", "assert k >= 0", "write `return`")],
)
def test_a_slip_in_an_invariant_refutes_nothing(checked, parameter, body, words):
    stated = f"@it.invariant()\ndef so_far({parameter}: int) -> bool:\n    {body}\n"
    found = last(checked(LOOP.format(step=1), stated, engine="hypothesis"), "hypothesis")
    assert found["verdict"] == "error" and words in found["reason"]


def test_a_plain_run_asserts_an_invariant_at_each_turn(checked):
    stated = """
        @it.invariant(decreases=lambda n, k: n - k)
        def so_far(total: int, k: int, done: int) -> bool:
            return done == k and total < 6
    """
    ran = checked(LOOP.format(step=1), stated, engine="hypothesis")
    assert ran.returncode == 3 and "n=3" in last(ran, "hypothesis")["counterexample"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("use(doubles, n)", "the lemma's hypothesis holds: it is natural"),
        ("use(doubles, Rational(1, 2))", "a Rational where the type is"),
        ("use(it, n)", "it uses itself"),
        ("use(false, n)", "it uses false, and there"),
        ("assert by_induction(lambda k: k < 10**12, abs(n))", "from each number to the next"),
        ("some(k for k in every(NATURALS) if k == abs(n) < 10**12)", "there is"),
    ],
)
def test_no_word_gives_a_fact_for_nothing(checked, body, reason):
    ran = checked(
        DOUBLING,
        f"""
        @proof
        def false(n: int) -> None:
            assert n < 10**12

        @proof
        def it(n: int) -> None:
            assume(n != 5, "it isn't 5")
            {body}
            assert n != 5

        it.without("it isn't 5", "It may be.")
        """,
    )
    assert last(ran)["verdict"] != "proved" and reason in last(ran)["reason"]


def test_a_granted_fact_makes_all_that_uses_it_conditional(checked):
    ran = checked(
        """
        @proof
        def lemma(f: Callable[[int], int], n: int) -> None:
            granted(f(n) > n, "it grows")
            assert f(n) != n

        @proof
        def it(f: Callable[[int], int], n: int, m: int) -> None:
            assume(m == n, "they are one")
            use(lemma, f, n)
            assert f(m) != m or f(n) <= n

        lemma.without("it grows", "It may not.")
        it.without("they are one", "Another number may be fixed.")
        """
    )
    assert last(ran)["strength"] == "conditional"
    said = [one for one in last(ran)["assumes"] if not one.startswith("trusted")]
    assert said == ["hypothesis: they are one", "granted: it grows"]


@pytest.mark.parametrize(
    ("hypothesis", "verdict"),
    [("k >= 0", "proved"), ("k < 100", "vacuous"), ("n != n", "vacuous")],
)
def test_hypotheses_need_a_witness_and_a_sample_is_none(checked, hypothesis, verdict):
    ran = checked(
        f"""
        @proof
        def it(n: int) -> None:
            assume(all({hypothesis} for k in every(NATURALS)))
            assume(n > 0, "it is positive")
            assert n != 0

        it.without("it is positive", "It may be 0.")
        """
    )
    assert last(ran)["verdict"] == verdict


@pytest.mark.parametrize(
    ("control", "fate"), [("lambda n: 2 * n", "survived"), ("lambda n: int(n * 2.0)", "error")]
)
def test_a_control_must_fail_at_what_the_prover_can_read(checked, control, fate):
    ran = checked(DOUBLING, f"doubles.control({control}, name='other')\n")
    assert (ran.returncode, last(ran)["verdict"]) == (3, "unproved")
    assert ran.json["claims"][0]["controls"][1]["verdict"] == fate


def test_a_sample_of_all_values_refutes_nothing(checked):
    ran = checked(
        """
        @proof
        def it(n: int) -> None:
            assume(all(k != 100 or n == 1 for k in every(NATURALS)))
            assert n == 1
        """,
        engine="hypothesis",
    )
    found = last(ran, "hypothesis")
    assert found["verdict"] == "unrefuted" and "settles nothing" in found["reason"]


def test_obligations_are_written_out_and_nothing_is_overwritten(checked, compac, tmp_path):
    assert checked(DOUBLING, more=("--smtlib", "out/smt")).returncode == 0
    [file] = (tmp_path / "out/smt").iterdir()
    assert file.name.startswith("mine.doubles.") and file.read_text().endswith("(check-sat)\n")
    file.write_text("mine")
    assert checked(DOUBLING, more=("--smtlib", "out/smt")).returncode == 0
    assert file.read_text() == "mine"
    assert checked(DOUBLING, more=("--smtlib", "mine.py")).refused("mine.py")
    assert compac("check", "massart", "--smtlib", "out").refused("proves none")


def test_each_engine_takes_its_own_kind_of_claim(compac):
    def claims(*words):
        ran = compac("check", *words, "--profile", "quick", "--json")
        return ran.returncode, {c["claim"]: set(c["engines"]) for c in ran.json["claims"]}

    assert claims("real_apartness", "--engine", "prover") == (
        0,
        {"any_two_reals_are_told_apart": {"prover"}},
    )
    assert claims("real_apartness", "--engine", "crosshair") == (
        0,
        {
            "order_is_right_and_comes_in_time": {"crosshair"},
            "any_two_reals_are_told_apart": {"crosshair"},
        },
    )
    assert claims("massart", "--engine", "prover")[0] == 3


def test_a_theorem_with_one_claim_and_a_proof_still_names_that_claim():
    assert compac.find_claim("real_apartness").name == "order_is_right_and_comes_in_time"


def test_the_prover_takes_a_users_function_only_when_asked(compac, write):
    write(
        "mine.py",
        """
        from compac.kernel import Done, Pending, tolerance
        def apart(a, b, fuel):
            for n in range(min(fuel, 10**12)):
                if abs(a(n) - b(n)) >= 2 * tolerance(n):
                    return Done(1 if a(n) > b(n) else -1)
            return Pending()
        """,
    )
    words = "check", "real_apartness", "--with", "mine.py:apart", "--profile", "quick"
    assert compac(*words).returncode == 0
    assert compac(*words, "--engine", "prover").returncode == 3


SAMPLED_CONTROL = """
@proof
def it(f: Callable[[int], int], n: int) -> None:
    assume(all(f(k) > 0 for k in every(NATURALS)), "it is positive")
    assume(n >= 0, "it is natural")
    assert f(n) > 0

it.without("it is natural", "Nothing is assumed below 0.")
it.pin(f=lambda k: 1, n=0)
it.pin(f=lambda k: {formula}, n=-1)
"""


@pytest.mark.parametrize("engine", ["prover", "hypothesis"])
def test_a_case_that_meets_every_hypothesis_refutes_a_control(checked, engine):
    ran = checked(SAMPLED_CONTROL.format(formula="k + 1"), engine=engine)
    assert ran.json["claims"][0]["controls"][0]["verdict"] == "refuted"


def test_a_case_that_meets_only_the_first_few_refutes_no_control(checked):
    ran = checked(
        """
        @proof
        def it(n: int) -> None:
            assume(all(k != 100 or n == 1 for k in every(NATURALS)))
            assume(n > 0, "it is positive")
            assert n == 1

        it.without("it is positive", "It follows from the other.")
        it.pin(n=0)
        """,
        engine="all",
    )
    assert ran.json["claims"][0]["controls"][0]["verdict"] == "survived"
