"""`compac.real` beside other users of flint and at its functions' edges, and endless machines."""

import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import isqrt
from threading import Barrier

import flint
import numpy as np
import pytest

import compac
from compac.fast import machines
from compac.kernel import (
    InvalidArgument,
    LimitExceeded,
    Machine,
    Name,
    Rational,
    Real,
    Undecided,
    Undefined,
)
from compac.kernel.computability.enumerations import in_shells


def root_two(meddle):
    def entry(n):
        meddle(n)
        return Rational(isqrt(2 << 2 * n), 1 << n)

    return Real.named(Name(entry))


def is_root_two(found):
    error = Fraction(1, 10**found.digits)
    return (found.value - error) ** 2 < 2 < (found.value + error) ** 2


def setting(bits):
    return lambda _: setattr(flint.ctx, "prec", bits)


@pytest.fixture(autouse=True)
def context_is_restored():
    with flint.ctx.workprec(77):
        yield
        assert flint.ctx.prec == 77


@pytest.mark.parametrize("bits", [10, 100_000])
def test_a_name_may_set_flints_precision(bits):
    assert is_root_two(compac.real(root_two(setting(bits)), 300))


def test_a_name_sees_its_callers_precision_and_may_ask_for_digits_itself():
    def meddle(_):
        assert flint.ctx.prec == 77
        assert is_root_two(compac.real(root_two(setting(10)), 40))
        with ThreadPoolExecutor(1) as pool:
            assert is_root_two(pool.submit(compac.real, "sqrt(2)", 40).result(60))

    assert is_root_two(compac.real(root_two(meddle), 300))


def test_the_precision_is_restored_after_an_error():
    with pytest.raises(Undefined):
        compac.real((-root_two(setting(10))).sqrt())


def test_four_threads_get_right_digits():
    def one(k):
        x = root_two(setting(10 + k) if k % 2 else abs)
        return is_root_two(compac.real(x.log().exp(), (5, 60, 700, 2000)[k % 4]))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(one, range(200)))
    finally:
        sys.setswitchinterval(interval)


def test_two_threads_that_fill_one_list_keep_its_order():
    both = Barrier(2, timeout=60)

    def shell(number):
        if number == 0:
            both.wait()
        return [2 * number, 2 * number + 1]

    listed = in_shells(shell)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(listed, [0, 1])) == [0, 1]
    assert listed.first(6) == list(range(6))


ODD = "10000000001"
VALUES = {
    "0.000": [
        *("0^pi", "0^0.01", "0^1e-6", "0^1e-20", "(1-1)^sqrt(2)", "(pi-pi)^e", "sin(0)^0.01"),
        *("1/cosh(10^31)", "1/(1+exp(10^1000))", "0.5^(10^30)", "exp(-exp(10^31))"),
    ],
    "1.000": [
        *("tanh(10^31)", "tanh(exp(10^31))", "min(1, exp(10^31))", "0^sin(0)", f"(-8)^(2/{ODD})"),
        *("(" * 100 + "1" + ")" * 100, "abs(-" * 100 + "1" + ")" * 100, "--" * 999 + "1"),
        "1^" * 999 + "1",
    ],
    "-1.000": ["tanh(-10^100000)", "(-1)^(10^19+1)", f"(-8)^(1/{ODD})", f"(-8)^(-3/{ODD})"],
    "4.000": ["(-2)^max(1,2)", "(-2)^abs(-2)", "(-2)^sqrt(4)", "(-8)^min(2/3,1)"],
    "-0.125": ["(-2)^-sqrt(9)", "-2^-3", "-2^-(1+2)^--1"],
    "2.718": ["(1+10^-30)^(10^30)", "exp(10^31)^(10^-31)"],
    "1.571": ["atan(exp(10^31))"],
    "-230259.202": ["asinh(-10^100000)"],
}


@pytest.mark.parametrize(
    ("text", "value"),
    [pytest.param(text, value, id=text[:24]) for value in VALUES for text in VALUES[value]],
)
def test_an_edge_has_its_value(text, value):
    assert compac.real(text, 3).text == value


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("0^-pi", Undefined, "division by zero, at character 2"),
        ("0^-0.01", Undefined, "division by zero"),
        ("(-2)^pi", Undefined, "irrational power of a negative number, at character 5"),
        ("(-2)^1e-12", Undefined, "even root"),
        ("1 + (-2)^(pi/pi)", InvalidArgument, "not written as one, at character 9"),
        ("0^(pi-pi)", Undecided, "undecided"),
        ("(pi-pi)^1e-12", Undecided, "undecided"),
        ("exp(10^31)", LimitExceeded, "the value is past"),
        ("exp(exp(10^31))", LimitExceeded, "the argument of exp"),
        ("(" * 101 + "1" + ")" * 101, LimitExceeded, "100 deep, at character 101"),
    ],
    ids=lambda value: value[:16] if isinstance(value, str) else "",
)
def test_an_edge_with_no_value_gives_a_true_reason(text, error, words):
    with pytest.raises(error, match=words):
        compac.real(text, 3)


@pytest.mark.parametrize(
    "call",
    [
        lambda n: compac.real("pi", n),
        lambda n: compac.real("pi", 3, fuel=n),
        lambda n: compac.machine("1RB1LB_1LA1RZ", n),
    ],
)
def test_a_count_is_an_integer_of_any_kind_from_0_up(call):
    assert call(np.int8(100)) == call(100)
    for bad in (-1, 100.0, "100"):
        with pytest.raises(InvalidArgument, match=r"(digits|fuel) must be"):
            call(bad)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("1RB1LA_1LA1RB", "never halts"),
        ("1RB1LA_1LA1RB_1RZ1RZ", "never halts"),  # no move enters C
        ("1RB1LA---_1LA1RB---", "never halts"),  # no move writes 2
        ("1RB1LA1RA_1LA2RB---", "undecided"),
        ("1RB1LB_1LA1RZ", "undecided"),
    ],
)
def test_a_machine_with_no_reachable_halt_never_halts(text, verdict):
    fate = compac.machine(text, 3)
    assert fate.verdict == verdict and fate.recurrence is None
    assert ("no halting move" in repr(fate)) == (verdict == "never halts")


def test_no_small_machine_that_halts_is_said_to_have_no_reachable_halt():
    small = map(Machine.numbered, range(64, 20_800, 7))
    claimed = [machine for machine in small if compac.machine(machine, 0).no_reachable_halt]
    assert len(claimed) > 500 and not any(machine.run(10).halted for machine in claimed)


DRIFTER = Machine.parse("1RC2RC2LB_1RC2LB0RA_1LC2RA0LA")


def test_a_repeating_machine_needs_no_memory_for_its_trail(monkeypatch):
    for fuel in (5_000, 5_001, 20_108):
        fate = compac.machine(DRIFTER, fuel)
        assert (fate.halted, fate.steps, fate.nonblank) == DRIFTER.run(fuel)
    # It gains three cells in each period of 109 steps.
    periods, rest = divmod(10**11 - 5_000, 109)
    expected = (False, 10**11, DRIFTER.run(5_000 + rest).nonblank + 3 * periods)
    monkeypatch.setattr(machines, "_LONGEST_ROUND", 2_000)
    fate = compac.machine(DRIFTER, 10**11)
    assert (fate.halted, fate.steps, fate.nonblank) == expected == machines.run(DRIFTER, 10**11)
    assert fate.verdict == "never halts"


def test_a_tape_that_outgrows_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(machines, "RECURRENCE_STEPS", 0)
    monkeypatch.setattr(machines, "MAX_MEMORY", 2**20)
    with pytest.raises(LimitExceeded, match=r"still running after .* limit of 1 MiB"):
        machines.run(DRIFTER, 10**11)
