from compac.claims import proof


def f(a: int) -> int:
    xs = [a]
    xs.append(1)
    total = 0
    for x in xs:
        total += x
    return total


@proof(of=f)
def holds(f, a: int) -> None:
    assert f(a) == a + 1


holds.control(lambda a: a, name="wrong")
