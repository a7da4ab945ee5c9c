from compac.claims import proof


def f(n: int) -> bool:
    return all(k > 0 for k in range(n, 0, -1))


@proof(of=f)
def holds(f, n: int) -> None:
    assert f(n)


holds.control(lambda n: False, name="wrong")
