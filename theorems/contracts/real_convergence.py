"""With enough fuel, a real gets its answer.

Statement: take an expression with no limit in it, whose divisors and the arguments of whose roots
are not 0, and which is inside the domain of each root and logarithm. For each $n$ it is
approximated to $2^{-n}$ once the fuel reaches a bound, which depends only on $n$ and on the values
of its steps. If its value is not 0 it gets its sign too, so two unequal reals are told apart.

Why: each step widens its operands by at most a factor that depends only on their true values. So,
from the last step back, there is a number of bits that is enough for each.

Not checked: limits, of which it is false, since term $k$ may lose $3k$ bits. The bound is far from
the least: it doubles with each step.

Source: standard.

Uses: evaluation_laws, narrowness
"""

from collections.abc import Callable, Sequence

from compac.claims import assume, every, lemma, proof, some, steps, unfold, use
from compac.kernel import NATURALS, Done, Rational, tolerance
from compac.kernel.analysis.enclosure import Enclosure
from compac.kernel.analysis.real_steps import Step, approximate, enclose, run, sign
from compac.theorems.contracts.enclosure_laws import (
    enclosures_hold_products,
    enclosures_hold_quotients,
    enclosures_hold_rationals,
    product_slope,
    quotient_slope,
)
from compac.theorems.contracts.evaluation_laws import Approximate, Sign
from compac.theorems.contracts.exponential_laws import (
    doubling_slope,
    exp_is_enclosed,
    sin_and_cos_are_enclosed,
)
from compac.theorems.contracts.logarithm_laws import (
    PI_SLOPE,
    atan_is_enclosed,
    atan_slope,
    log_is_enclosed,
    log_slope,
    pi_is_enclosed,
)
from compac.theorems.contracts.root_laws import enclosures_hold_roots, root_slope
from compac.theorems.contracts.search_laws import (
    Bits,
    Fuel,
    Turn,
    always,
    attempt,
    attempts_are_on_the_grid,
    doubled,
    doubling_is_monotone,
    doubling_only_grows,
    searches_take_the_first,
    turns,
)
from compac.theorems.contracts.step_laws import (
    ENDS,
    LESS_A_NINTH,
    NOUGHT,
    ROOT_OF_0,
    AnyStep,
    Code,
    Enclose,
    Functions,
    Precision,
    Run,
    Slots,
    Small,
    Values,
    are_true,
    is_in_domain,
    is_result,
    is_well_formed,
    may_be_undefined,
    results_can_be_tested,
    runs_end,
    runs_hold_their_results,
    sizes_in_units,
    steps_end,
    steps_hold_their_results,
)
from compac.theorems.lemmas.narrowness import (
    holds,
    is_narrow,
    moduli_are_larger,
    modulus,
    narrow_operands_are_enough,
    spread,
    tight_results_are_narrow,
)
from compac.theorems.lemmas.power_series import TRIVIAL, Elementary
from compac.theorems.lemmas.powers import (
    power_monotone_exponent,
    product_monotone,
    scaling_monotone,
)


def is_regular(step: Step, x: Rational, y: Rational) -> bool:
    """Whether the step is no limit, and is inside its domain and not at a root of 0."""
    is_at_an_edge = step.operation == "limit" or (step.operation == "root" and x == 0)
    return is_in_domain(step, x, y) and not is_at_an_edge


def are_regular(code: Sequence[Step], true: Slots) -> bool:
    return all(is_regular(step, true(step.left), true(step.right)) for step in code)


def slope(step: Step, x: Rational, y: Rational, z: Rational) -> Rational:
    """By how much a step may widen its operands x and y, where its result is z."""
    match step.operation:
        case "mul":
            return product_slope(x, y)
        case "div" if y != 0:
            return quotient_slope(x, y)
        case "root" if z != 0 and step.degree >= 1:
            return root_slope(z, step.degree)
        case "exp" | "sin" | "cos":
            return doubling_slope(x)
        case "log" if x > 0:
            return log_slope(x)
        case "atan":
            return atan_slope(x)
    return Rational(PI_SLOPE if step.operation == "pi" else 1)


def bits_for(code: Sequence[Step], true: Slots, n: int, k: int) -> int:
    """How many bits of the slots up to k are enough for n bits of all."""
    if k >= len(code):
        return n
    step = code[k]
    factor = slope(step, true(step.left), true(step.right), true(k + 1))
    return modulus(factor, bits_for(code, true, n, k + 1))


@lemma(of=slope)
def slopes_exist(
    slope: Callable[[Step, Rational, Rational, Rational], Rational],
    step: AnyStep,
    x: Rational,
    y: Rational,
    z: Rational,
) -> None:
    """Each step has a slope."""
    slope(step, x, y, z)


@lemma(
    of=bits_for,
    using=[slopes_exist, moduli_are_larger],
    decreases=lambda code, true, n, k: len(code) - k,
)
def bits_exist(
    bits_for: Callable[[Sequence[Step], Slots, int, int], int],
    code: Code,
    true: Values,
    n: Bits,
    k: Turn,
) -> None:
    """The earlier slots need at least as many bits as are wanted."""
    assume(n >= 0 and 0 <= k <= len(code))
    assert bits_for(code, true, n, k) >= n


@proof(of=approximate, using=[searches_take_the_first, bits_exist])
def approximations_come_with_enough_fuel(
    approximate: Approximate, f: Functions, code: Code, true: Values, n: Bits, fuel: Fuel
) -> None:
    """An expression that keeps off the edges of its domains is approximated, given enough fuel."""
    assume(n >= 0 and is_well_formed(code))
    assume(all(are_true(f, code, true, p) for p in range(fuel + 1)))
    assume(are_regular(code, true), "it keeps off the edges")
    assume(fuel >= 2 * max(bits_for(code, true, n, 0), n + 16))
    with steps():
        use(some_attempt_is_narrow, f, code, true, n, n + 16, fuel)
        assert all(attempt(always(code), n + 16, k).found.one > 0 for k in turns(n + 16, fuel))
    assert isinstance(approximate(always(code), n, fuel), Done)


approximations_come_with_enough_fuel.without(
    "it keeps off the edges", "A disguised 0 may be negative, for all that a run shows."
)
for code, true in (LESS_A_NINTH, ROOT_OF_0):
    approximations_come_with_enough_fuel.pin(f=TRIVIAL, code=code, true=true, n=0, fuel=300)


@proof(of=sign, using=[searches_take_the_first, bits_exist])
def signs_come_with_enough_fuel(
    sign: Sign, f: Functions, code: Code, true: Values, n: Bits, fuel: Fuel
) -> None:
    """If it is also more than $2^{-n}$ from 0, the fuel for $n$ bits is enough for its sign."""
    assume(n >= 0 and is_well_formed(code) and are_regular(code, true))
    assume(all(are_true(f, code, true, p) for p in range(fuel + 1)))
    assume(abs(true(len(code))) > tolerance(n), "it is apart from 0")
    assume(fuel >= 2 * max(bits_for(code, true, n, 0), 16))
    with steps():
        use(some_attempt_is_narrow, f, code, true, n, 16, fuel)
        for k in turns(16, fuel):
            use(
                narrow_enclosures_leave_out_0,
                attempt(always(code), 16, k).found,
                true(len(code)),
                n,
            )
    assert isinstance(sign(always(code), fuel), Done)


signs_come_with_enough_fuel.without("it is apart from 0", "0 has no sign.")
for code, true in (LESS_A_NINTH, NOUGHT):
    signs_come_with_enough_fuel.pin(f=TRIVIAL, code=code, true=true, n=4, fuel=300)


# Lemmas.


@lemma(of=enclose, using=[*ENDS, results_can_be_tested, slopes_exist])
def steps_are_tight(
    enclose: Enclose,
    f: Functions,
    step: AnyStep,
    a: Small,
    x: Rational,
    b: Small,
    y: Rational,
    z: Rational,
) -> None:
    """If its slope times its operands' spread is at most 1, a regular step is no wider than that,
    and is in no doubt."""
    p, does = a.precision, step.operation
    assume(p >= 16 and holds(a, x, p) and holds(b, y, p) and is_regular(step, x, y))
    assume(is_result(f, step, x, y, z, p) and (step.left != step.right or (x == y and a == b)))
    factor, gap = slope(step, x, y, z), spread(a) + spread(b)

    def is_covered(own_slope: Rational, own_spread: int) -> bool:
        use(product_monotone, own_slope, factor, own_spread, gap)
        return own_slope * own_spread <= factor * gap

    with steps():
        unfold(is_result, f, step, x, y, z, p)
        unfold(slope, step, x, y, z)
        if does == "root":
            use(enclosures_hold_roots, a, step.degree, z)
            use(sizes_in_units, x, 2**p)
            assert is_covered(root_slope(z, step.degree), spread(a))
        elif does == "mul" and step.left == step.right:
            use(sizes_in_units, x, 2**p)
            use(enclosures_hold_products, abs(a), abs(x), abs(a), abs(x))
            assert is_covered(product_slope(abs(x), abs(x)), spread(abs(a)) + spread(abs(a)))
        elif does == "mul":
            use(enclosures_hold_products, a, x, b, y)
            assert is_covered(product_slope(x, y), gap)
        elif does == "div":
            use(enclosures_hold_quotients, a, x, b, y)
            assert is_covered(quotient_slope(x, y), gap)
        elif does == "pi":
            use(pi_is_enclosed, f, p)
            assert is_covered(Rational(PI_SLOPE), p + 2)
        elif does in ("exp", "sin", "cos"):
            use(exp_is_enclosed if does == "exp" else sin_and_cos_are_enclosed, f, a, x)
            assert is_covered(doubling_slope(x), spread(a))
        elif does == "log":
            use(log_is_enclosed, f, a, x)
            assert is_covered(log_slope(x), spread(a))
        elif does == "atan":
            use(atan_is_enclosed, f, a, x)
            assert is_covered(atan_slope(x), spread(a))
        else:
            use(enclosures_hold_rationals, step.entry(p) if does == "name" else step.value, p)
            assert is_covered(Rational(1), gap)
    assert factor >= 1
    if factor * gap <= 2**p:
        assert spread(enclose(step, a, b)) <= factor * gap
        assert not may_be_undefined(step, a)


@lemma(using=[steps_end])
def steps_stay_narrow(
    f: Functions,
    step: AnyStep,
    a: Small,
    x: Rational,
    b: Small,
    y: Rational,
    z: Rational,
    n: Bits,
) -> None:
    """A regular step holds its result to n bits, if its operands have enough."""
    p, factor = a.precision, slope(step, x, y, z)
    assume(n >= 0 and p >= 16 and holds(a, x, p) and holds(b, y, p) and is_regular(step, x, y))
    assume(is_result(f, step, x, y, z, p) and (step.left != step.right or (x == y and a == b)))
    assume(is_narrow(a, modulus(factor, n)) and is_narrow(b, modulus(factor, n)))
    with steps():
        use(steps_are_tight, f, step, a, x, b, y, z)
        use(steps_hold_their_results, f, step, a, x, b, y, z)
        use(narrow_operands_are_enough, a, b, factor, n)
        use(tight_results_are_narrow, a, b, factor, n, enclose(step, a, b))
    found = enclose(step, a, b)
    assert holds(found, z, p) and is_narrow(found, n) and not may_be_undefined(step, a)


@lemma(
    of=run, using=[steps_end, bits_exist, slopes_exist, moduli_are_larger, results_can_be_tested]
)
def fine_runs_are_narrow(
    run: Run, f: Functions, code: Code, true: Values, n: Bits, p: Precision
) -> None:
    """So does a run of regular steps at a precision that is enough, and it is in no doubt."""
    assume(n >= 0 and is_well_formed(code) and are_regular(code, true))
    assume(p >= 16 and are_true(f, code, true, p) and p >= bits_for(code, true, n, 0))
    with steps():
        unfold(bits_for, code, true, n, len(code))
    found, is_in_doubt = run(code, p)
    assert is_narrow(found, n) and not is_in_doubt


@fine_runs_are_narrow.invariant()
def each_slot_is_narrow(
    slots: list[Enclosure],
    is_in_doubt: bool,
    done: int,
    f: Elementary,
    code: Sequence[Step],
    true: Slots,
    n: int,
    p: int,
) -> bool:
    bits = bits_for(code, true, n, done)

    def goes_on() -> bool:
        step, fewer = code[done], bits_for(code, true, n, done + 1)
        a, x, b, y = slots[step.left], true(step.left), slots[step.right], true(step.right)
        unfold(bits_for, code, true, n, done)
        assert modulus(slope(step, x, y, true(done + 1)), fewer) == bits >= fewer
        use(steps_stay_narrow, f, step, a, x, b, y, true(done + 1), fewer)
        for k in range(done + 1):
            use(fewer_bits_are_easier, slots[k], bits, fewer)
        return True

    return (
        len(slots) == done + 1
        and not is_in_doubt
        and all(holds(slots[k], true(k), p) and is_narrow(slots[k], bits) for k in range(done + 1))
        and (done == len(code) or goes_on())
    )


@lemma(using=[attempts_are_on_the_grid, runs_end, doubling_only_grows])
def some_attempt_is_narrow(
    f: Functions, code: Code, true: Values, n: Bits, start: Precision, fuel: Fuel
) -> None:
    """No attempt at regular steps is undefined, and one within enough fuel is narrow and sure."""
    assume(n >= 0 and start >= 16 and is_well_formed(code) and are_regular(code, true))
    assume(all(are_true(f, code, true, p) for p in range(fuel + 1)))
    assume(fuel >= 2 * max(needed := bits_for(code, true, n, 0), start))

    def is_enough(k: int) -> bool:
        made = attempt(always(code), start, k)
        return (
            made.is_sure
            and holds(made.found, true(len(code)), made.found.precision)
            and is_narrow(made.found, n)
        )

    with steps():
        for k in turns(start, fuel):
            unfold(attempt, always(code), start, k)
            use(runs_hold_their_results, f, code, true, doubled(start, k))
        use(some_doubling_is_near, start, needed)
        turn = some(
            k for k in every(NATURALS) if needed <= doubled(start, k) <= 2 * max(needed, start)
        )
        use(fine_runs_are_narrow, f, code, true, n, doubled(start, turn))
        assert is_enough(turn)
    assert not any(attempt(always(code), start, k).is_undefined for k in turns(start, fuel))
    assert any(map(is_enough, turns(start, fuel)))


@lemma(using=[doubling_only_grows], decreases=lambda start, needed: needed)
def some_doubling_is_near(start: Precision, needed: Bits) -> None:
    """Some precision of a search is enough, and is at most twice what is needed."""
    assume(start >= 16 and needed >= 0)

    def is_near(k: int, bits: int) -> bool:
        return bits <= doubled(start, k) <= 2 * max(bits, start)

    with steps():
        use(doubling_is_monotone, start, 0, 0)
        if needed > 0:
            use(some_doubling_is_near, start, needed - 1)
            turn = some(k for k in every(NATURALS) if is_near(k, needed - 1))
            use(doubling_is_monotone, start, turn, turn)
    assert any(is_near(k, needed) for k in every(NATURALS))


@lemma
def fewer_bits_are_easier(e: Small, m: Bits, n: Bits) -> None:
    """What is narrow to m bits is narrow to fewer."""
    assume(0 <= n <= m and e.low <= e.high and is_narrow(e, m))
    with steps():
        use(power_monotone_exponent, 2, n, m)
        use(scaling_monotone, 2**n, 2**m, e.high - e.low)
    assert is_narrow(e, n)


@lemma
def narrow_enclosures_leave_out_0(e: Small, x: Rational, n: Bits) -> None:
    """An enclosure of x that is narrower than |x| leaves out 0."""
    assume(n >= 0 and abs(x) > tolerance(n))
    is_close = holds(e, x, e.precision) and is_narrow(e, n)
    with steps():
        if is_close:
            use(sizes_in_units, x, e.one)
            assert abs(x) * 2**n > 1
            assert abs(x) * e.one * 2**n > e.one
            assert abs(x) * e.one > e.high - e.low
    assert not is_close or not e.low <= 0 <= e.high
