"""The prover reads the caches of the kernel's lists, and no others."""

from functools import cache

from compac.claims import lemma
from compac.claims.proofs import proof_spec_of
from compac.prover.engine import ProverRun


def test_a_cache_outside_the_lists_is_refused():
    @lemma
    def a_cached_iterator_is_new_each_time() -> None:
        items = cache(lambda n: iter([n]))
        assert list(items(0)) == list(items(0))

    gap = ProverRun(1_000_000, 0).gap_in(proof_spec_of(a_cached_iterator_is_new_each_time))
    assert "a cache, other than those of the kernel's lists" in gap.reason
