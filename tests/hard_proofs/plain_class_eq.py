from compac.claims import proof


class Cell:
    def __init__(self, v: int) -> None:
        self.v = v


def f(n: int) -> bool:
    return Cell(n) == Cell(n)


@proof(of=f)
def holds(f, n: int) -> None:
    assert not f(n)


holds.control(lambda n: True, name="wrong")
