"""From 2^m ≤ 8 to m ≤ 3: the last line of every log2 bound."""

from compac.claims import assume, proof


@proof
def log_of_8(m: int) -> None:
    assume(m >= 0)
    assume(2**m <= 8, "small")
    assert m <= 3


log_of_8.without("small", "4.")
