from compac.claims import assume, proof


@proof
def latin(e: int) -> None:
    """False at one value."""
    assume(e > 0, "h")
    assert e > 0 and 7 * e + 3 != 6913580250


latin.without("h", "x")


@proof
def greek(ε: int) -> None:
    """The same."""
    assume(ε > 0, "h")
    assert ε > 0 and 7 * ε + 3 != 6913580250


greek.without("h", "x")
