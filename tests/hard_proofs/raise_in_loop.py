from compac.claims import proof


def f(xs: list[int]) -> bool:
    try:
        for x in xs:
            if x < 0:
                raise ValueError
    except ValueError:
        return False
    return True


@proof(of=f)
def holds(f, xs: list[int]) -> None:
    assert f(xs) == all(x >= 0 for x in xs)


holds.control(lambda xs: True, name="wrong")
