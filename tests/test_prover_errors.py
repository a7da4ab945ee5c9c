"""A contract may speak of a subject that raises, and its users must then allow for the errors."""

import prover_errors
import pytest

from compac.claims.proofs import proof_spec_of
from compac.prover.engine import ProverRun


def gap_in(proof):
    return ProverRun(1_000_000, 0).gap_in(proof_spec_of(getattr(prover_errors, proof)))


@pytest.mark.parametrize("proof", ["a_lemma_rules_the_errors_out", "one_error_is_ruled_out"])
def test_what_a_contract_says_of_an_error_is_known(proof):
    assert gap_in(proof) is None


@pytest.mark.parametrize(
    "proof",
    [
        "forgets_an_error",
        "takes_one_error_for_the_other",
        "takes_an_error_to_be_certain",
        "raises_in_a_comprehension",
        "lists_one_error",
        "takes_the_base_for_the_class",
        "catches_what_no_contract_allows",
    ],
)
def test_a_false_statement_about_an_error_is_not_proved(proof):
    assert gap_in(proof) is not None
