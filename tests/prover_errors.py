"""True and false statements about functions that raise, for `test_prover_errors`."""

from collections.abc import Callable

from compac.claims import assume, lemma, use

Function = Callable[[int], int]


class Negative(Exception):
    pass


class VeryNegative(Negative):
    pass


class Odd(Exception):
    pass


def half(n: int) -> int:
    if n < 0:
        raise Negative
    if n % 2:
        raise Odd
    return n // 2


def checked(n: int) -> int:
    if n < 0:
        raise VeryNegative
    return n


def total(ns: list[int]) -> int:
    found = 0
    for n in ns:
        found += half(n)
    return found


@lemma(of=half)
def half_ends(half: Function, n: int) -> None:
    try:
        assert half(n) >= 0
    except Negative:
        assert n < 0
    except Odd:
        assert n >= 0


@lemma(of=half)
def evens_have_a_half(half: Function, n: int) -> None:
    assume(n >= 0 and n % 2 == 0)
    assert 2 * half(n) == n


@lemma(using=[half_ends])
def a_lemma_rules_the_errors_out(n: int) -> None:
    assume(n >= 0)
    use(evens_have_a_half, 2 * n)
    assert half(2 * n) == n


@lemma(of=total, using=[half_ends])
def an_error_leaves_a_loop(total: Callable[[list[int]], int], ns: list[int]) -> None:
    try:
        assert total(ns) >= 0
    except Negative:
        assert any(n < 0 for n in ns)
    except Odd:
        return


@an_error_leaves_a_loop.invariant()
def is_natural(found: int) -> bool:
    return found >= 0


@lemma(using=[an_error_leaves_a_loop])
def one_error_is_ruled_out(ns: list[int]) -> None:
    assume(all(n >= 0 for n in ns))
    try:
        assert total(ns) >= 0
    except Odd:
        return


@lemma(using=[half_ends])
def forgets_an_error(n: int) -> None:
    try:
        half(n)
    except Negative:
        return


@lemma(using=[half_ends])
def takes_one_error_for_the_other(n: int) -> None:
    try:
        half(n)
    except Odd:
        assert n < 0
    except Negative:
        return


@lemma(using=[half_ends])
def takes_an_error_to_be_certain(n: int) -> None:
    try:
        half(n)
    except (Odd, Negative):
        return
    assert n < 0


@lemma(using=[half_ends])
def raises_in_a_comprehension(ns: list[int]) -> None:
    assert all(half(n) >= 0 for n in ns)


@lemma(of=half)
def lists_one_error(half: Function, n: int) -> None:
    try:
        half(n)
    except Odd:
        return


@lemma(of=checked)
def lists_a_base_class(checked: Function, n: int) -> None:
    try:
        assert checked(n) == n
    except Negative:
        return


@lemma(using=[lists_a_base_class])
def takes_the_base_for_the_class(n: int) -> None:
    try:
        checked(n)
    except VeryNegative:
        assert n >= 0
    except Negative:
        return


@lemma(using=[evens_have_a_half])
def catches_what_no_contract_allows(n: int) -> None:
    try:
        assert 2 * half(n) == n and n >= 0
    except Odd:
        return
