"""A run of a list of steps holds the true result.

Statement: take any list of steps, and the true value in each of its slots. A run at any precision
ends. If each step is inside its domain, the run holds the result or asks for a finer precision. It
raises `Undefined` only if some step is outside, and has no root in doubt only if none is.

Why: each operation on enclosures holds its true value, so by induction each slot does.

Not checked: that the functions called exp, log, sin, cos and atan are the usual ones. All that is
used is the series and the doubling law of each, which are hypotheses.

Source: standard.

Uses: enclosure_laws, root_laws, series_laws
"""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeAlias

from compac.claims import assume, lemma, proof, steps, unfold, use
from compac.kernel import Rational, Undefined, tolerance
from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.kernel.analysis.real_steps import Step, enclose, run
from compac.strategies import counts, sampled_from
from compac.theorems.contracts.enclosure_laws import (
    enclosures_hold_products,
    enclosures_hold_quotients,
    enclosures_hold_rationals,
    products_end,
    quotients_are_least,
)
from compac.theorems.contracts.exponential_laws import (
    exp_ends,
    exp_is_enclosed,
    sin_and_cos_are_enclosed,
    sin_and_cos_end,
)
from compac.theorems.contracts.logarithm_laws import (
    atan_ends,
    atan_is_enclosed,
    log_ends,
    log_is_enclosed,
    pi_ends,
    pi_is_enclosed,
)
from compac.theorems.contracts.root_laws import Degree, enclosures_hold_roots, roots_are_least
from compac.theorems.lemmas.narrowness import holds, is_on_grid
from compac.theorems.lemmas.power_series import (
    TRIVIAL,
    Elementary,
    is_atan,
    is_atan_is_total,
    is_exp,
    is_exp_is_total,
    is_log,
    is_log_is_total,
    is_sin_and_cos,
    is_sin_and_cos_is_total,
)
from compac.theorems.lemmas.powers import power_add, scaling_monotone

Slots: TypeAlias = Callable[[int], Rational]
Enclose: TypeAlias = Callable[[Step, Enclosure, Enclosure], Enclosure]
Run: TypeAlias = Callable[[Sequence[Step], int], tuple[Enclosure, bool]]

Precision: TypeAlias = Annotated[int, counts(16, 80)]

ARITHMETIC = "add", "sub", "mul", "div", "neg", "abs", "min", "max"
OPERATIONS = (
    *ARITHMETIC,
    "constant",
    "name",
    "limit",
    "root",
    "pi",
    "exp",
    "log",
    "sin",
    "cos",
    "atan",
)
ENDS = (
    products_end,
    quotients_are_least,
    roots_are_least,
    exp_ends,
    log_ends,
    sin_and_cos_end,
    atan_ends,
    pi_ends,
)
LAWS = is_exp_is_total, is_log_is_total, is_sin_and_cos_is_total, is_atan_is_total

# What steps mean.


def is_known(step: Step) -> bool:
    return step.operation in OPERATIONS and step.degree >= 1


def is_well_formed(code: Sequence[Step]) -> bool:
    """Whether each step is one of the core's, and reads only earlier slots."""
    return all(0 <= s.left <= k and 0 <= s.right <= k and is_known(s) for k, s in enumerate(code))


def is_in_domain(step: Step, x: Rational, y: Rational) -> bool:
    """Whether the step has a result, on the reals x and y."""
    return not (
        (step.operation == "div" and y == 0)
        or (step.operation == "log" and x <= 0)
        or (step.operation == "root" and step.degree % 2 == 0 and x < 0)
    )


def is_result(f: Elementary, step: Step, x: Rational, y: Rational, z: Rational, p: int) -> bool:
    """Whether z is that result. Of a name or a limit, it is as near as is promised for p bits."""
    does, d = step.operation, step.degree
    return d >= 1 and (
        (does == "constant" and z == step.value)
        or (does == "name" and abs(step.entry(p) - z) < tolerance(p))
        or (does == "root" and z**d == x and (d % 2 == 1 or z >= 0))
        or (does == "add" and z == x + y)
        or (does == "sub" and z == x - y)
        or (does == "mul" and z == x * y)
        or (does == "div" and y != 0 and z == x / y)
        or (does == "neg" and z == -x)
        or (does == "abs" and z == abs(x))
        or (does == "min" and z == min(x, y))
        or (does == "max" and z == max(x, y))
        or (does == "limit" and abs(x - z) <= tolerance(p // 2))
        or (does == "pi" and is_atan(f, Rational(1)) and z == 4 * f.atan(Rational(1)))
        or (does == "exp" and is_exp(f, x) and z == f.exp(x))
        or (does == "log" and x > 0 and is_log(f, x) and z == f.log(x))
        or (does == "sin" and is_sin_and_cos(f, x) and z == f.sin(x))
        or (does == "cos" and is_sin_and_cos(f, x) and z == f.cos(x))
        or (does == "atan" and is_atan(f, x) and z == f.atan(x))
    )


def is_defined(code: Sequence[Step], slots: Slots) -> bool:
    return all(is_in_domain(step, slots(step.left), slots(step.right)) for step in code)


def are_true(f: Elementary, code: Sequence[Step], slots: Slots, p: int) -> bool:
    """Whether each slot has the result of its step. If there is none, it may have anything."""
    return slots(0) == 0 and all(
        not is_in_domain(step, slots(step.left), slots(step.right))
        or is_result(f, step, slots(step.left), slots(step.right), slots(k + 1), p)
        for k, step in enumerate(code)
    )


def constant(value: Rational) -> Step:
    return Step("constant", value=value)


def listed(*values: Rational | int) -> Slots:
    """The slots that have these values from 1 on, and are otherwise 0."""
    return lambda k: Rational(values[k - 1] if 1 <= k <= len(values) else 0)


THIRD = Rational(1, 3)
Example: TypeAlias = tuple[tuple[Step, ...], Slots]
NOUGHT: Example = (constant(Rational(0)),), listed(0)
A_THIRD: Example = (constant(THIRD),), listed(THIRD)
LESS_A_NINTH: Example = (
    (constant(THIRD), Step("mul", 1, 1), Step("sub", 0, 2)),
    listed(THIRD, Rational(1, 9), Rational(-1, 9)),
)
ROOT_OF_0: Example = (
    (constant(THIRD), Step("sub", 1, 1), Step("root", 2, degree=2)),
    listed(THIRD, 0, 0),
)
NO_ROOT: Example = (constant(-tolerance(40)), Step("root", 1, degree=2)), listed(-tolerance(40), 0)
EXAMPLES = LESS_A_NINTH, ROOT_OF_0, NO_ROOT

Code: TypeAlias = Annotated[Sequence[Step], sampled_from([code for code, _ in EXAMPLES])]
Values: TypeAlias = Annotated[Slots, sampled_from([slots for _, slots in EXAMPLES])]
Functions: TypeAlias = Annotated[Elementary, sampled_from([TRIVIAL])]
AnyStep: TypeAlias = Annotated[Step, sampled_from([Step(one, 0, 1, 2) for one in OPERATIONS])]
Small: TypeAlias = Annotated[
    Enclosure, sampled_from([Enclosure(low, low + 3, 16) for low in (-70_000, -1, 65_535)])
]

# Contracts, so that proofs about many steps needn't look at the kinds of step.


@lemma(of=is_result, using=LAWS)
def results_can_be_tested(
    test: Callable[[Elementary, Step, Rational, Rational, Rational, int], bool],
    f: Functions,
    step: AnyStep,
    x: Rational,
    y: Rational,
    z: Rational,
    p: Precision,
) -> None:
    """Only a step of the core's has a result."""
    assume(p >= 0)
    assert not test(f, step, x, y, z, p) or is_known(step)


@lemma(of=enclose, using=ENDS)
def steps_end(enclose: Enclose, step: AnyStep, a: Small, b: Small) -> None:
    """A step ends, with an interval on the same grid or with an error."""
    p = a.precision
    assume(p >= 16 and is_on_grid(a, p) and is_on_grid(b, p) and is_known(step))
    try:
        assert is_on_grid(enclose(step, a, b), p)
    except (TooCoarse, Undefined):
        return


@lemma(of=run, using=[steps_end])
def runs_end(run: Run, code: Code, precision: Precision) -> None:
    """So does a run."""
    assume(precision >= 16 and is_well_formed(code))
    try:
        assert is_on_grid(run(code, precision)[0], precision)
    except (TooCoarse, Undefined):
        return


@runs_end.invariant()
def are_on_the_grid(slots: list[Enclosure], is_in_doubt: bool, precision: int, done: int) -> bool:
    return len(slots) == done + 1 and all(is_on_grid(slot, precision) for slot in slots)


def may_be_undefined(step: Step, a: Enclosure) -> bool:
    return step.operation == "root" and step.degree % 2 == 0 and a.low < 0


@lemma(of=enclose, using=[*ENDS, results_can_be_tested])
def steps_hold_their_results(
    enclose: Enclose,
    f: Functions,
    step: AnyStep,
    a: Small,
    x: Rational,
    b: Small,
    y: Rational,
    z: Rational,
) -> None:
    """A step inside its domain holds its result, unless it asks for a finer precision."""
    p, does = a.precision, step.operation
    assume(p >= 16 and holds(a, x, p) and holds(b, y, p) and (step.left != step.right or x == y))
    assume(is_result(f, step, x, y, z, p))
    with steps():
        unfold(is_result, f, step, x, y, z, p)
        if does == "constant":
            use(enclosures_hold_rationals, step.value, p)
        elif does == "name":
            use(enclosures_hold_rationals, step.entry(p), p)
            use(nearness_in_units, step.entry(p), z, p, p)
        elif does == "root":
            use(enclosures_hold_roots, a, step.degree, z)
        elif does == "mul" and step.left == step.right:
            use(sizes_in_units, x, 2**p)
            use(enclosures_hold_products, abs(a), abs(x), abs(a), abs(x))
        elif does == "mul":
            use(enclosures_hold_products, a, x, b, y)
        elif does == "div":
            use(enclosures_hold_quotients, a, x, b, y)
        elif does == "limit":
            use(nearness_in_units, x, z, p, p // 2)
        elif does == "pi":
            use(pi_is_enclosed, f, p)
        elif does == "exp":
            use(exp_is_enclosed, f, a, x)
        elif does == "log":
            use(log_is_enclosed, f, a, x)
        elif does in ("sin", "cos"):
            use(sin_and_cos_are_enclosed, f, a, x)
        elif does == "atan":
            use(atan_is_enclosed, f, a, x)
        else:
            use(arithmetic_in_units, x, y, 2**p)
    try:
        assert holds(enclose(step, a, b), z, p)
    except TooCoarse:
        return


@lemma(of=enclose, using=ENDS)
def steps_show_their_domain(
    enclose: Enclose, step: AnyStep, a: Small, x: Rational, b: Small, y: Rational
) -> None:
    """A step that gives anything is inside its domain, unless it is a root in doubt."""
    p = a.precision
    assume(p >= 16 and holds(a, x, p) and holds(b, y, p) and is_known(step))
    with steps():
        use(sizes_in_units, x, 2**p)
    try:
        enclose(step, a, b)
    except (TooCoarse, Undefined):
        return
    assert is_in_domain(step, x, y) or may_be_undefined(step, a)


@proof(of=run, using=[steps_end, results_can_be_tested])
def runs_hold_their_results(run: Run, f: Functions, code: Code, true: Values, p: Precision) -> None:
    """If each step is inside its domain, a run holds the true result or asks for a finer
    precision. If one is not, a run that gives anything says that it is in doubt."""
    assume(p >= 16 and is_well_formed(code))
    assume(are_true(f, code, true, p), "those are the true values")
    try:
        found, is_in_doubt = run(code, p)
    except TooCoarse:
        return
    except Undefined:
        assert not is_defined(code, true)
    else:
        assert holds(found, true(len(code)), p) if is_defined(code, true) else is_in_doubt


@runs_hold_their_results.invariant()
def each_slot_holds(
    slots: list[Enclosure],
    is_in_doubt: bool,
    done: int,
    f: Elementary,
    code: Sequence[Step],
    true: Slots,
    p: int,
) -> bool:
    def goes_on() -> bool:
        step = code[done]
        a, x, b, y = slots[step.left], true(step.left), slots[step.right], true(step.right)
        if holds(a, x, p) and holds(b, y, p):
            use(steps_show_their_domain, step, a, x, b, y)
            if is_in_domain(step, x, y):
                use(steps_hold_their_results, f, step, a, x, b, y, true(done + 1))
        return True

    are_defined = all(
        is_in_domain(code[k], true(code[k].left), true(code[k].right)) for k in range(done)
    )
    return (
        are_on_the_grid(slots, is_in_doubt, p, done)
        and (is_in_doubt or are_defined)
        and (not are_defined or all(holds(slots[k], true(k), p) for k in range(done + 1)))
        and (done == len(code) or goes_on())
    )


@runs_hold_their_results.control
def has_no_doubts(code: Sequence[Step], p: int) -> tuple[Enclosure, bool]:
    """Takes what can't be told from 0 to have a square root."""
    return run(code, p)[0], False


for code, true in EXAMPLES:
    runs_hold_their_results.pin(f=TRIVIAL, code=code, true=true, p=16)


@proof(of=run, using=ENDS)
def runs_allow_for_no_more_than_they_must(
    run: Run, q: Rational, degree: Degree, p: Precision
) -> None:
    """A name or a limit is widened by just its tolerance. A square is not negative. A root is in
    doubt just if it is even and its argument may be negative."""
    assume(p >= 16 and degree >= 1)
    name, near = Step("name", entry=lambda _: q), Enclosure.around(q, p)
    assert run([name], p)[0] == near.widened(1)
    assert run([constant(q), Step("limit", 1)], p)[0] == near.widened(2 ** (p - p // 2))
    try:
        assert run([name, Step("mul", 1, 1)], p)[0].low >= 0
        is_in_doubt = run([constant(q), Step("root", 1, 0, degree), Step("neg", 1, 1, 2)], p)[1]
    except (TooCoarse, Undefined):
        return
    assert is_in_doubt == (degree % 2 == 0 and near.low < 0)


@runs_allow_for_no_more_than_they_must.control
def squares_as_it_multiplies(code: Sequence[Step], p: int) -> tuple[Enclosure, bool]:
    """Doesn't notice that the factors are one number."""
    if code[-1].operation == "mul":
        return run(code[:1], p)[0] * run(code[:1], p)[0], False
    return run(code, p)


runs_allow_for_no_more_than_they_must.pin(q=Rational(0), degree=2, p=16)


# Lemmas.


@lemma
def nearness_in_units(x: Rational, z: Rational, p: Precision, n: int) -> None:
    """$2^{-n}$ is $2^{p-n}$ units."""
    assume(0 <= n <= p and abs(x - z) <= tolerance(n))
    with steps():
        use(power_add, 2, n, p - n)
        assert tolerance(n) * 2**p == 2 ** (p - n)
        use(scaling_monotone, x - z, tolerance(n), 2**p)
        use(scaling_monotone, z - x, tolerance(n), 2**p)
    assert abs(x * 2**p - z * 2**p) <= 2 ** (p - n)


@lemma
def sizes_in_units(x: Rational, one: Rational) -> None:
    """A change of units keeps signs and absolute values, and a square is that of the size."""
    assume(one > 0)
    assert (x * one >= 0) == (x >= 0) and (x * one > 0) == (x > 0)
    assert abs(x) * one == abs(x * one) and abs(x) * abs(x) == x * x


@lemma
def arithmetic_in_units(x: Rational, y: Rational, one: Rational) -> None:
    """It keeps sums and the order too."""
    assume(one > 0)
    u, v = x * one, y * one
    assert (x + y) * one == u + v and (x - y) * one == u - v and -x * one == -u
    assert abs(x) * one == abs(u) and min(x, y) * one == min(u, v) and max(x, y) * one == max(u, v)
