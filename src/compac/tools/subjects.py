"""The headings under which theorems are listed."""

from collections.abc import Iterable

from compac.claims.verdicts import Sort
from compac.engines.catalog import Theorem

_OURS = {
    "computability": "Computation on ℕ",
    "analysis": "Computation on ℝ and metric spaces",
    "classical": "Classical PAC learning",
    "discrete": "Computable learning over ℕ",
    "continuous": "Computable learning over metric spaces",
    "later_work": "Past the talk",
}
_OTHERS = "Other results"
_LEMMAS = "Lemmas: steps that other proofs use"
_CONTRACTS = "Contracts: what the implementation promises"


def subject_of(theorem: Theorem | None, sort: Sort) -> str:
    """A folder of ours that has no heading goes by its name."""
    if sort != "result":
        return _CONTRACTS if sort == "contract" else _LEMMAS
    if theorem is None or theorem.subject == "other":
        return _OTHERS
    return _OURS.get(theorem.subject, theorem.subject.replace("_", " ").capitalize())


def in_reading_order(subjects: Iterable[str]) -> list[str]:
    present = set(subjects)
    first, last = list(_OURS.values()), [_OTHERS, _LEMMAS, _CONTRACTS]
    return [s for s in (*first, *sorted(present - {*first, *last}), *last) if s in present]
