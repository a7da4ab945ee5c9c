from compac.claims import assume, proof


def f(n: int) -> int:
    return n if n < 2 else f(n - 1) + f(n - 2)


@proof(of=f)
def holds(f, n: int) -> None:
    assume(n >= 0)
    assert f(n) >= 0


holds.control(lambda n: -1, name="wrong")
