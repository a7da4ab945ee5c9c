"""A lemma about "any type at all" can't be used at int."""

from compac.claims import Opaque, assume, proof, use


class T(Opaque):
    """Any type."""


@proof
def symmetric(a: T, b: T) -> None:
    assume(a == b, "equal")
    assert b == a


symmetric.without("equal", "They may differ.")


@proof
def at_int(a: int, b: int) -> None:
    assume(a == b, "equal")
    use(symmetric, a, b)
    assert b == a


at_int.without("equal", "They may differ.")
