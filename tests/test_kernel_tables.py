"""The kernel's guards, refusals and printed forms, a row each.

Mutation testing runs this file against each mutant, so it stays fast, and uses only the kernel.
"""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import product
from math import inf, log, nan
from operator import add, eq, ge, gt, le, lt, mul, sub, truediv
from types import SimpleNamespace

import numpy as np
import pytest

from compac import kernel as k
from compac.kernel import (
    Done,
    InvalidArgument,
    LimitExceeded,
    Machine,
    Move,
    Name,
    Pending,
    Rational,
    Real,
    Undefined,
)
from compac.kernel.analysis import series
from compac.kernel.analysis.enclosure import Enclosure
from compac.kernel.analysis.rational import exactly
from compac.kernel.computability.enumerations import in_shells
from compac.kernel.learning.classes import kind_of
from compac.kernel.learning.samples import summand

ZERO = Name.constant(Rational(0))
COIN = k.Distribution.uniform([0, 1])
STOP = Move(0, 1, k.HALT)
ONE, HALF = Rational(1), Rational(1, 2)
UNIT = k.Ball(k.REALS, Rational(0), ONE)
ALWAYS = k.PartialFunction.total(lambda _: True)
IDENTITY = k.Realizer(k.REALS, k.REALS, lambda x, n, fuel: Done(x(max(n, 0))))
SQUARE = k.FiniteClass(((0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 1, 0)))
ROTATIONS = k.enumerated(lambda c: lambda x: (x + c) % 3)


def table(programs):
    table = k.ProgramTable()
    for _ in range(programs):
        table.add(lambda me, n: k.stall())
    return table


# Each takes an integer of any kind from 0 up.
COUNTS = {
    "fuel": lambda n: k.PartialFunction.total(str)(0, n),
    "the fuel of a search": lambda n: k.least(ALWAYS, n),
    "the fuel of dovetailing": lambda n: k.dovetail(ALWAYS, n),
    "the fuel of a label": lambda n: k.thresholds().evaluate(ONE, ZERO, n),
    "the fuel of a test on no example": lambda n: k.fits(k.thresholds(), ONE, [], n),
    "the fuel of apartness": lambda n: k.compare(ZERO, ZERO, n),
    "the fuel of a real": lambda n: Real.pi().compare(3, n),
    "the fuel of a modulus": lambda n: IDENTITY.modulus(ZERO, 0, n),
    "the fuel of a preimage": lambda n: IDENTITY.preimages().lists(UNIT, UNIT, n),
    "the fuel of a list of balls": partial(
        k.Preimages(k.REALS, k.REALS, lambda *_: True).balls, UNIT
    ),
    "the fuel of a program": lambda n: table(1).run(0, n),
    "the fuel of a stall": lambda n: table(1).stalls(0, n),
    "the fuel of a recurrence": lambda n: k.find_recurrence(Machine.parse("1RA1RA"), n),
    "a machine's fuel": Machine.numbered(0).run,
    "the stages of a set": k.EnumerableSet(abs).listed,
    "the first of a pair": lambda n: k.pair(n, 0),
    "the second of a pair": lambda n: k.pair(0, n),
    "the code of a pair": k.unpair,
    "a position": k.RATIONALS,
    "the length of a start": k.RATIONALS.first,
    "the size of an enumeration": lambda n: k.Enumeration(abs, n + 1).first(2),
    "a machine's number": Machine.numbered,
    "a machine's input": lambda n: Machine(((STOP,) * 3,)).function()(n, 1),
    "a tolerance": k.tolerance,
    "a name's precision": lambda n: Name(lambda n: 1 << n)(n),
    "a real's precision": lambda n: Real.of(1).approximate(n, 200),
    "the precision of a distance": lambda n: k.REALS.distance_bounds(ONE, HALF, n),
    "the precision of a modulus": lambda n: IDENTITY.modulus(ZERO, n, 1),
    "the degree of a root": lambda n: Real.of(1).root(n + 1).approximate(0, 16),
    "the size of a space": lambda n: k.finite(n + 1).name,
    "the dimension of a power": lambda n: k.power(k.REALS, n + 1).name,
    "the dimension of boxes": lambda n: k.boxes(n + 1).indices.name,
    "the dimension of half-spaces": lambda n: k.halfspaces(n + 1).name,
    "the dimension of stumps": lambda n: k.stumps(n + 1).name,
    "the number of labels": lambda n: replace(ROTATIONS, labels=n + 2).name,
    "a sample's size": lambda n: k.sample_expectation(COIN, n, len, sees="counts"),
    "the size of a set of points": SQUARE.growth,
    "a whole weight": lambda n: k.Distribution.weighted([(0, n + 1), (1, n + 57)]),
}


def erm(presentation, label):
    point = presentation.points.ideal_points(0)
    return k.exact_ideal_point_erm(presentation, [(point, 0), (point, label)], 1)


def labelled(presentation, index, x):
    return presentation.hypothesis(index)(x)


# Each is allowed just when its argument is 0 or more.
GUARDS = {
    **COUNTS,
    "the least label": partial(erm, ROTATIONS),
    "the greatest label": lambda n: erm(replace(ROTATIONS, labels=3), 2 - n),
    "a label of a named point": lambda n: k.ideal_point_erm(ROTATIONS, [(Name.constant(0), n)], 1),
    "a label in a test": lambda n: k.fits(ROTATIONS, 0, [(Name.constant(0), n)], 1),
    "the first feature": lambda n: labelled(k.stumps(3), (n, 1, 0), (0, 0, 0)),
    "the last feature": lambda n: labelled(k.stumps(3), (2 - n, 1, 0), (0, 0, 0)),
    "the first point of a class": lambda n: SQUARE.traces([0, n]),
    "the last point of a class": lambda n: SQUARE.realizes([(0, 0), (2 - n, 0)]),
    "the items of an enumeration": lambda n: k.Enumeration.of(range(n + 1)),
    "the factors of a tuple": lambda n: k.tuples_of(*[k.RATIONALS] * (n + 1)),
    "the symbols for binary": lambda n: Machine(((STOP,) * (3 + n),)).function(),
    "a machine's rows": lambda n: Machine(((STOP,),) * (n + 1)),
    "a machine's columns": lambda n: Machine(((STOP,) * (n + 1),)),
    "rows of one length": lambda n: Machine(((STOP,) * 3, (STOP,) * (3 + min(n, 0)))),
    "the least symbol": lambda n: Machine(((Move(n, 1, 0),) * 3,)),
    "the greatest symbol": lambda n: Machine(((Move(2 - n, 1, 0),) * 3,)),
    "a shift": lambda n: Machine(((Move(0, (-1) ** n if n >= 0 else 2 * n + 2, 0),),)),
    "the least state": lambda n: Machine(((Move(0, 1, n - 1),),) * 2),
    "the greatest state": lambda n: Machine(((Move(0, 1, 1 - n),),) * 2),
    "rows in text": lambda n: Machine.parse("_".join(["0RA"] * (26 - n))),
    "a move in text": lambda n: Machine.parse({-2: "0RAX", -1: "0rA"}.get(n, "0RA")),
    "the start of a recurrence": lambda n: k.Recurrence(n, 1, 0),
    "the period of a recurrence": lambda n: k.Recurrence(0, n + 1, 0),
    "a program's number": table(3).steps,
    "the size of a table": lambda n: table(3 + n).steps(2),
    "a radius": lambda n: k.Ball(k.REALS, Rational(0), Rational(n + 1, 2)),
    "a weight": lambda n: k.Distribution(((0, Rational(n + 1, 4)), (1, Rational(3 - n, 4)))),
    "the sum of the weights": lambda n: k.Distribution(((0, Rational(3 + min(n, 0), 3)),)),
    "the atoms": lambda n: k.Distribution.uniform(range(n + 1)),
    "the hypotheses of an ERM": lambda n: k.finite_erm([abs] * (n + 1), [(0, 0)]),
    "the rows of a class": lambda n: k.FiniteClass(((0,),) * (n + 1)),
    "rows of a class": lambda n: k.FiniteClass(((0, 0), (0,) * (2 + min(n, 0)))),
    "ideal points that are indices": lambda n: replace(
        k.thresholds(), indices=k.REALS if n >= 0 else k.IRRATIONALS
    ),
}


def refusal(call):
    try:
        call()
    except (ValueError, TypeError) as error:
        return type(error)
    return None


@pytest.mark.parametrize("guard", GUARDS)
def test_each_guard_sits_at_its_boundary(guard):
    refusals = [refusal(partial(GUARDS[guard], margin)) for margin in (-2, -1, 0, 1, 2)]
    assert refusals == [InvalidArgument, InvalidArgument, None, None, None]


@pytest.mark.parametrize("call", COUNTS.values(), ids=COUNTS)
def test_a_count_is_an_integer_of_any_kind(call):
    assert call(np.int8(70)) == call(70)
    assert refusal(partial(call, 3.0)) is InvalidArgument


BINARY = [k.thresholds(), k.intervals(), k.boxes(1), k.halfspaces(1), k.stumps(1), k.cylinders()]


@pytest.mark.parametrize("presentation", BINARY, ids=repr)
def test_a_standard_class_takes_the_labels_0_and_1(presentation):
    for label in (0, 1, True, np.int8(1), np.False_, np.True_, 1.0, ONE):
        assert refusal(partial(erm, presentation, label)) is None
    for label in (-1, 2, np.int8(2), 2.0, 0.5, "1", None):
        with pytest.raises(InvalidArgument, match="example 1 has the label"):
            erm(presentation, label)


@pytest.mark.parametrize(
    ("presentation", "length"), [(k.boxes(2), 4), (k.halfspaces(2), 3), (k.stumps(2), 3)], ids=repr
)
def test_an_index_and_a_point_have_their_lengths(presentation, length):
    for function in filter(None, (presentation.rule, presentation.leeway)):
        function((ONE,) * length, (ONE,) * 2)
        for off in (-1, 1):
            with pytest.raises(InvalidArgument, match=f"^an index .* {length} entries"):
                function((ONE,) * (length + off), (ONE,) * 2)
            with pytest.raises(InvalidArgument, match=r"^a point .* 2 entries"):
                function((ONE,) * length, (ONE,) * (2 + off))


@pytest.mark.parametrize(
    "family", [k.finite, partial(k.power, k.REALS), k.boxes, k.halfspaces, k.stumps]
)
def test_the_least_size_is_named(family):
    with pytest.raises(
        InvalidArgument, match=r"^the (dimension|size of a space) must be 1 or more"
    ):
        family(-1)


def test_a_shell_that_is_written_twice_at_once_is_listed_once():
    interruptions = [0]

    def shell(number):
        if interruptions:  # as another thread might
            listed(interruptions.pop())
        return [2 * number, 2 * number + 1]

    listed = in_shells(shell)
    assert listed.first(6) == list(range(6))


def test_an_interval_has_two_ends():
    for function in (k.intervals().rule, k.intervals().leeway):
        with pytest.raises(InvalidArgument, match=r"^an index .* 2 entries"):
            function((0, 1, 2), 0)


# Each has its own kind of error, and its harmless neighbours have none.
REFUSALS = {
    "a pending run as a truth value": (lambda: bool(Pending()), TypeError),
    "an answer as a truth value": (lambda: bool(Done(True)), TypeError),
    "equality of names": (lambda: ZERO == ZERO, TypeError),
    "equality of reals": (lambda: Real.pi() == Real.pi(), TypeError),
    "the denominator 0": (lambda: Rational(1, 0), Undefined),
    "weights that are all 0": (lambda: k.Distribution.weighted([(0, 0)]), InvalidArgument),
    "the denominator 0 in text": (lambda: Rational("1/00"), InvalidArgument),
    "a denominator that ends in 0": (lambda: Rational("1/010"), None),
    "tuples of different lengths": (
        lambda: k.Ball(k.power(k.REALS, 1), (Rational(0),), Rational(1)).contains(
            Name.constant((Rational(0),) * 2), 1
        ),
        InvalidArgument,
    ),
    "tuples of one wrong length": (
        lambda: k.power(k.REALS, 1).distance((ONE,) * 2, (ONE,) * 2, 0),
        InvalidArgument,
    ),
    "half a feature": (lambda: labelled(k.stumps(2), (HALF, 1, 0), (0, 0)), InvalidArgument),
    "the direction 0": (lambda: labelled(k.stumps(1), (0, 0, 0), (0,)), InvalidArgument),
    "the direction 2": (lambda: labelled(k.stumps(1), (0, 2, 0), (0,)), InvalidArgument),
    "the bit 2 in a cylinder": (lambda: labelled(k.cylinders(), (2,), ()), InvalidArgument),
    "the bit 2 in a point": (lambda: labelled(k.cylinders(), (0,), (2,)), InvalidArgument),
    "a sample that can be read once": (
        lambda: k.ideal_point_erm(k.thresholds(), zip([ZERO], [0], strict=True), 1),
        InvalidArgument,
    ),
    "the label 2 in a test": (lambda: k.fits(k.thresholds(), ONE, [(ZERO, 2)], 1), InvalidArgument),
    "the label 2 in a search": (lambda: search(1, (0, 2)), InvalidArgument),
    "a greater label of NumPy's": (lambda: erm(ROTATIONS, np.int8(2)), None),
    "inclusion across spaces": (
        lambda: UNIT.formally_inside(replace(UNIT, space=k.NATURALS)),
        InvalidArgument,
    ),
    "disjointness across spaces": (
        lambda: UNIT.formally_disjoint(replace(UNIT, space=k.IRRATIONALS)),
        InvalidArgument,
    ),
    "balls of two spaces that were built alike": (
        lambda: k.Ball(k.finite(2), 0, ONE).formally_inside(k.Ball(k.finite(2), 1, ONE)),
        None,
    ),
    "a float as a radius": (lambda: replace(UNIT, radius=0.5), InvalidArgument),
    "floats as weights": (lambda: k.Distribution(((0, 0.1), (1, 0.9))), InvalidArgument),
    "rows of text": (lambda: k.FiniteClass(("01", "10")), InvalidArgument),
    "shattering by -1 and 1": (lambda: k.FiniteClass(((-1,), (1,))).shatters([0]), InvalidArgument),
    "shattering by 1 and 2": (lambda: k.FiniteClass(((1, 2),)).vc_dimension(), InvalidArgument),
    "shattering by 0 and 2": (lambda: k.FiniteClass(((0, 2),)).vc_dimension(), InvalidArgument),
    "shattering among three labels": (lambda: k.FiniteClass(((0, 1, 2),)).vc_dimension(), None),
    "shattering by one label": (lambda: k.FiniteClass(((-1, -1),)).vc_dimension(), None),
    "the growth of other labels": (lambda: k.FiniteClass(((-1,), (1,))).growth(1), None),
    "a real from text": (lambda: Real("x"), InvalidArgument),
    "a real from two integers": (lambda: Real(1, 3), InvalidArgument),
    "a real from a function": (lambda: Real.named(Rational), InvalidArgument),
    "the limit of a list": (lambda: Real.limit([ONE]), InvalidArgument),
    "a fractional power of a rational": (lambda: Rational(4) ** 0.5, InvalidArgument),
    "a sum with a float": (lambda: ONE + 0.5, TypeError),
    "a difference from a float": (lambda: ONE - 0.5, TypeError),
    "a product with a Decimal": (lambda: ONE * Decimal(2), TypeError),
    "a quotient by text": (lambda: ONE / "2", TypeError),
    **{
        f"text as a bound of {f.__name__}": (partial(f, ONE, "2"), TypeError)
        for f in (lt, le, gt, ge)
    },
    "half a fraction": (lambda: Rational(SimpleNamespace(numerator=1)), InvalidArgument),
    "None as a rational": (lambda: Rational(None), InvalidArgument),
    "an array of no axes": (lambda: Rational(np.array(2.5)), InvalidArgument),
    "a float that is no number": (lambda: Rational(nan), InvalidArgument),
    "a Decimal that is no number": (lambda: Rational(Decimal("NaN")), InvalidArgument),
    "a Decimal that would fill the memory": (
        lambda: Rational(Decimal("1e99999999")),
        LimitExceeded,
    ),
    "an infinite float": (lambda: Rational(inf), InvalidArgument),
    "a negative infinite float": (lambda: Rational(-inf), InvalidArgument),
    "a space in a numeral": (lambda: Rational("1 000"), InvalidArgument),
    "the largest exponent": (lambda: Rational("0e-100000"), None),
    "a larger exponent": (lambda: Rational("0e-100001"), LimitExceeded),
    "the longest numeral": (lambda: Rational("0" * 100_000), None),
    "a longer numeral": (lambda: Rational("0" * 100_001), LimitExceeded),
    "the logarithm of 0": (lambda: Real.of(0).log().approximate(0, 99), Undefined),
    "the logarithm of a disguised 0": (
        lambda: (Real.of("1/3") * 3 - 1).log().approximate(0, 99),
        None,
    ),
    "the logarithm of a tiny number": (lambda: Real.of("1e-9").log().approximate(0, 99), None),
    "a fractional exponent": (lambda: Real.of(2) ** 0.5, InvalidArgument),
    "an unknown view of a sample": (
        lambda: k.sample_expectation(COIN, 1, len, sees="all"),
        InvalidArgument,
    ),
}


@pytest.mark.parametrize(("call", "error"), REFUSALS.values(), ids=REFUSALS)
def test_what_has_no_meaning_is_refused(call, error):
    assert refusal(call) is error


WIDE = np.int64(2**62)
NUMBERS = [
    (True, 1),
    (WIDE, 2**62),
    (np.uint8(200), 200),
    (Fraction(WIDE, 3), Fraction(2**62, 3)),
    (0.1, Fraction(0.1)),
    (np.float32(0.75), Fraction(3, 4)),
    (Decimal("-0.1"), Fraction(-1, 10)),
]


@pytest.mark.parametrize(("number", "value"), NUMBERS, ids=str)
def test_each_kind_of_number_is_its_exact_value(number, value):
    same, hair = Rational(number), k.tolerance(200)
    assert (same * 4).fraction() == 4 * value and hash(same) == hash(value)
    assert Rational(3, number).fraction() == 3 / Fraction(value)
    for compare in (eq, lt, le, gt, ge):
        for side in (-1, 0, 1):
            assert compare(same + side * hair, number) == compare(side, 0)
            assert compare(number, same + side * hair) == compare(0, side)


def test_arithmetic_with_numpy_integers_does_not_overflow():
    for operation in (add, sub, mul, truediv):
        x = Fraction(2**62, 5)
        assert operation(Rational(x), WIDE).fraction() == operation(x, 2**62)
        assert operation(WIDE, Rational(x)).fraction() == operation(2**62, x)


@pytest.mark.parametrize("number", [inf, -inf, nan, Decimal("inf"), np.float32("-inf")], ids=str)
def test_a_rational_compares_with_what_is_not_finite_as_0_does(number):
    for compare in (eq, lt, le, gt, ge):
        assert compare(Rational(10**400), number) == compare(0, number)


def search(fuel, *examples):
    sample = [(Name.constant(Rational(x)), label) for x, label in examples]
    return repr(k.ideal_point_erm(k.thresholds(), sample, fuel))


def precisions_tried(precision, goal, fuel):
    """By a list for the constant 0, into a line whose distances are only said to be inexact."""
    tried = set()

    def distance(a, b, n):
        tried.add(n)
        return abs(a - b)

    line = k.MetricSpace("a line", k.RATIONALS, distance)
    zero = k.Realizer(
        k.REALS, line, lambda x, n, _: Done(Rational(0)) if n == precision else Pending()
    )
    return zero.preimages().lists(UNIT, k.Ball(line, Rational(0), goal), fuel), sorted(tried)


VALUES = {
    "a power with NumPy's exponent": (lambda: Rational(2) ** np.int64(70), 2**70),
    "NumPy's truth values": (lambda: [Rational(np.False_), Rational(np.True_)], [0, 1]),
    "a rational is not built again": (lambda: exactly(HALF) is HALF, True),
    "nor is an integer in a sum": (lambda: type(summand(3)), int),
    "shattering by 0 and 1": (SQUARE.vc_dimension, 2),
    "text is no number": (lambda: ONE == "1", False),
    "a real to NumPy's exponent": (lambda: (Real.of(2) ** np.int8(2)).compare(3, 99), Done(1)),
    "a limit of rationals": (lambda: Real.limit(k.tolerance).compare(1, 99), Done(-1)),
    "apartness of floats": (
        lambda: k.compare(Name.constant(2.0), Name.constant(1e-30), 1),
        Pending(),
    ),
    "a distance between floats": (lambda: k.REALS.distance(1e30, -1.0, 0), int(1e30) + 1),
    "a half-space of floats": (lambda: labelled(k.halfspaces(2), (1, 1, -1e30), (1e30, 1.0)), 1),
    "a box of NumPy's integers": (lambda: labelled(k.boxes(1), (-WIDE, WIDE + 1), (WIDE,)), 1),
    "a threshold of them": (lambda: labelled(k.thresholds(), -WIDE, WIDE), 1),
    "a cylinder as a list": (lambda: labelled(k.cylinders(), [1, 0], [1]), 1),
    "narrow losses": (lambda: k.empirical_loss(abs, [(0, 0)] * 2, lambda *_: np.uint8(200)), 400),
    "a mean of floats": (lambda: COIN.expectation(lambda x: x / 4), Rational(1, 8)),
    "a mean of narrow values": (lambda: k.sample_expectation(COIN, 2, lambda _: np.int8(99)), 99),
    "an ERM on a sample that can be read once": (
        lambda: k.finite_erm([lambda _: 1, lambda _: 2, lambda _: 0], iter([(0, 0), (0, 0)])),
        2,
    ),
    "a search that is held up": (
        lambda: search(9, ("1/2", 0), (1, 0), (1, 1)),
        "Pending(position=1, example=1)",
    ),
    "a search that is held up at once": (
        lambda: search(9, (0, 0)),
        "Pending(position=0, example=0)",
    ),
    "a search among misfits": (lambda: search(9, (99, 0)), "Pending()"),
    "pending runs are equal": (lambda: {Pending(position=1), Pending(example=2)}, {Pending()}),
    "a goal of radius 2^-64": (
        lambda: precisions_tried(65, k.tolerance(64), k.pair(0, 65) + 1),
        (True, [64, 128]),
    ),
    "room that the fuel doesn't show": (
        lambda: precisions_tried(0, 1 + k.tolerance(200), 255),
        (False, [64, 128]),
    ),
    "room that it just shows": (
        lambda: precisions_tried(0, 1 + k.tolerance(200), 256),
        (True, [64, 128, 256]),
    ),
    "a goal that is plainly too small": (
        lambda: precisions_tried(0, 1 - k.tolerance(64), 256),
        (False, [64]),
    ),
    "what the spaces leave out": (
        lambda: [
            k.REALS.independent(1),
            k.product(k.IRRATIONALS, k.sequences(k.IRRATIONALS)).independent((1, (2, 3))),
            k.boxes(2).points.independent((1, 2)),
            k.halfspaces(2).points.independent((1, 2)),
        ],
        [[], [(1,), (2,), (3,)], [(1,), (2,)], [(1, 2)]],
    ),
}


@pytest.mark.parametrize(("call", "value"), VALUES.values(), ids=VALUES)
def test_each_input_has_its_evident_meaning(call, value):
    assert call() == value


def read(*precisions):
    name = Name(lambda n: 10 * n)
    for precision in precisions:
        name(precision)
    return name


LARGE = [Machine(((STOP,),) * 26), Machine(((STOP,) * 11,))]
PRINTED = [
    (
        lambda: [Rational(-4, 6), Rational(3), Real.of(2), Real.pi()],
        "[Rational(-2, 3), Rational(3), Real.of(Rational(2)), <a real>]",
    ),
    (lambda: Machine.parse("1LB---_0RA1LH"), "Machine.parse('1LB1RZ_0RA1LZ')"),
    (lambda: [repr(m) == f"Machine({m.rows!r})" for m in LARGE], "[True, True]"),
    (lambda: str(Machine(((STOP,) * 10,) * 25)) == "_".join(["0RZ" * 10] * 25), "True"),
    (read, "<unread name>"),
    (lambda: read(5, 0, 1, 2, 3), "<name read to precision 5 (0: 0, 1: 10, 2: 20, 3: 30)>"),
    (
        lambda: k.Ball(k.NATURALS, 0, Rational(1)),
        "Ball(space=<ℕ>, center=0, radius=Rational(1))",
    ),
    (
        lambda: [
            k.REALS.name,
            k.IRRATIONALS.name,
            k.CANTOR.name,
            k.cylinders().indices.name,
            k.stumps(1).indices.name,
            k.halfspaces(2).points.name,
        ],
        "['ℝ', 'ℝ∖ℚ', '2^ω', '2^<ω', 'stumps', 'ℝ^2 off the rational hyperplanes']",
    ),
    (
        lambda: k.sequences(k.product(k.power(k.NATURALS, 2), k.finite(3))).name,
        "'(ℕ^2 × {0..2})^<ω'",
    ),
    (
        lambda: [k.thresholds(), k.intervals().name, k.cylinders().name],
        "[<thresholds>, 'intervals', 'cylinders']",
    ),
    (
        lambda: [p(2).name for p in (k.boxes, k.halfspaces, k.stumps)],
        "['boxes in dimension 2', 'half-spaces in dimension 2', 'stumps in dimension 2']",
    ),
    (
        lambda: [k.enumerated(lambda _: abs).name, k.enumerated(lambda _: abs, "mine").name],
        "['an enumerated class', 'mine']",
    ),
]


@pytest.mark.parametrize(("make", "printed"), PRINTED)
def test_values_print_as_what_they_are(make, printed):
    assert repr(make()) == printed


def test_a_standard_class_with_another_rule_is_of_no_kind():
    boxes = k.boxes(2)
    assert kind_of(boxes) == ("box", 2)
    assert kind_of(replace(boxes, rule=partial(boxes.rule))) == ("", 2)  # a partial has no code


@pytest.mark.parametrize("precision", [3, 4])
def test_a_logarithm_is_enclosed_on_the_coarsest_grids(precision):
    for low, width in product(range(1, 20), (0, 7)):
        found = series.log(Enclosure(low, low + width, precision))
        least, most = (log(end / found.one) * found.one for end in (low, low + width))
        assert found.precision == precision and found.low <= least and most <= found.high


def test_nothing_is_said_of_an_even_root_while_the_sign_under_it_is_unknown():
    zero, one = Real.of(2).sqrt() - Real.of(2).sqrt(), Real.of(1)
    for doubtful in (zero.sqrt(), zero.root(4) + one.sqrt(), one.sqrt() + zero.sqrt()):
        assert doubtful.approximate(1, 300) == doubtful.compare(9, 300) == Pending()
    assert zero.root(3).compare(9, 300) == Done(-1)


def test_one_certain_mistake_settles_that_an_index_does_not_fit():
    sample = [(Name(lambda _: Rational(1)), 0)]
    assert k.fits(k.thresholds(), Rational(0), sample, 9) == Done(False)
