"""The searches that don't walk the list of ideal points.

Statement: for thresholds, intervals, stumps and boxes, `first_fit` gives the index that the plain
search would reach, from any names. It is pending on a point of that index's boundary, and says
which. `some_fit` gives an index that certainly fits, for half-spaces and any class indexed by $ℝ^k$
too, and which one may depend on the names. Each reads only entries below its fuel, and keeps its
answer with more.

Why: a box that holds the ones fits if a larger one does, so the tightest box on the first $N$
rationals fits if any box on them does. To skip an ideal point that is still in doubt is to let the
names decide.

Not checked: the time that they take, which the benchmarks measure. For a box whose target lies
anywhere, that no earlier one fits if it differs in several ends. A point on a boundary, but for
boxes: the tests have the other classes.

Source: the claims are our own.

Uses: ideal_point_erm
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from compac.claims import answer, claim, telling
from compac.fast.fitting import first_fit, some_fit
from compac.kernel import (
    Done,
    Enumeration,
    IdealPoint,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    Sample,
    Vector,
    fits,
    ideal_point_erm,
    thresholds,
    tolerance,
)
from compac.strategies import (
    Draw,
    RealPoint,
    Surd,
    VectorPoint,
    counts,
    domain,
    indices,
    realizable_samples,
    sized,
)
from compac.strategies.presentations import ClassSample, class_setting, samples_of_any_target
from compac.strategies.reference.order import simpler_indices, tightest_earlier_boxes

Class = Presentation[Vector, Vector]
Names = Sample[Name[Vector], int]
Search = Callable[[Class, Names, int], Outcome[Vector]]

FIRST: Search = first_fit
SOME: Search = some_fit
COMPILED = "it calls NumPy or FLINT"

ALONG_AXES = ("threshold", "interval", "stump", "box")
ALL_KINDS = (*ALONG_AXES, "halfspace", "diamond")


@domain("up to 12 points near the boundary of any {kinds}, in up to 3 dimensions")
def one_sample(draw: Draw, kinds: tuple[str, ...]) -> ClassSample:
    [case] = draw.ordinary(samples_of_any_target(kinds))
    return case


@domain("up to 8 points that one of the first 300 thresholds, intervals, stumps or boxes fits")
def fitted_early(draw: Draw) -> ClassSample:
    kind, dimension = draw.choice([("threshold", 1), ("interval", 1), ("stump", 5), ("box", 2)])
    setting = class_setting(kind, dimension)
    problem = draw.ordinary(realizable_samples(setting, max_size=8, reach=300))
    return ClassSample(problem.examples, problem.fuel, kind, dimension)


@domain("4 to 14 points just off the eighths from -2 to 2, labelled by a box in 1 to 3 dimensions")
def fitted_by_a_late_box(draw: Draw) -> ClassSample:
    """The first fit is some thousands into the list on each axis, and so past 10^12 among boxes."""
    axes = range(1 + draw.index(3))
    percents = (0, 99, -99, 98, -98, 50, -50)
    errors = tuple(draw.choice(percents) for _ in range(1 + draw.index(3)))
    target = [Rational(way * draw.integer(4, 14), 8) for _ in axes for way in (-1, 1)]

    def coordinate(axis: int, reach: int) -> RealPoint:
        roots = (Rational(0),) * axis + (Rational(draw.choice((1, -1)), 32),)
        return RealPoint(Surd(Rational(draw.integer(-reach, reach), 8), roots), errors)

    reaches = [3] + [16] * (3 + draw.index(11))
    points = [VectorPoint(tuple(coordinate(k, reach) for k in axes)) for reach in reaches]
    label = class_setting("box", len(axes)).label
    return ClassSample([(x, int(label(target, x.value))) for x in points], 64, "box", len(axes))


def trusts_entry_8(presentation: Class, sample: Names, fuel: int) -> Outcome[Vector]:
    """Takes the entry that nearly always settles a label for the point itself."""
    return some_fit(presentation, [(Name.constant(x(8)), y) for x, y in sample], fuel)


def skips_what_is_in_doubt(presentation: Class, sample: Names, fuel: int) -> Outcome[Vector]:
    """Takes the first index that coarse entries confirm, and reads no further."""
    return some_fit(presentation, sample, fuel)


@claim(of=FIRST, no_crosshair=COMPILED)
def first_fit_matches_the_plain_search(
    search: Search, case: Annotated[ClassSample, fitted_early()]
) -> None:
    """Where the plain search halts, `first_fit` gives its index, even from other names."""
    found = answer(ideal_point_erm(case.presentation, case.named(), case.fuel))
    telling(found.position > 0)
    assert search(case.presentation, case.named(variant=1), case.fuel) == Done(found.value)


first_fit_matches_the_plain_search.control(skips_what_is_in_doubt)


@claim(of=FIRST, no_crosshair=COMPILED)
def no_earlier_box_fits(
    search: Search, case: Annotated[ClassSample, fitted_by_a_late_box()]
) -> None:
    """The answer fits, and no box before it in the list does."""
    found = search(case.presentation, case.named(), case.fuel)
    assert isinstance(found, Done) and case.is_fitted_by(found.value)
    ones = [x.value for x, y in case.examples if y]
    assert not any(map(case.is_fitted_by, tightest_earlier_boxes(found.value, ones)))


@no_earlier_box_fits.control
def fixes_the_last_axis_first(presentation: Class, sample: Names, fuel: int) -> Outcome[Vector]:
    """Finds the least latest end, but breaks ties in another order."""

    def backwards(x: Name[Vector]) -> Name[Vector]:
        return Name(lambda n: x(n)[::-1])

    box = answer(first_fit(presentation, [(backwards(x), y) for x, y in sample], fuel))
    return Done(tuple(end for k in reversed(range(0, len(box), 2)) for end in box[k : k + 2]))


@claim(of=FIRST, no_crosshair=COMPILED)
def first_fit_finds_a_target_anywhere(
    search: Search, cases: Annotated[list[ClassSample], samples_of_any_target(ALONG_AXES)]
) -> None:
    """Both namings give one answer. It fits, and ceases to if any cutoff is made simpler."""
    telling(any(len({y for _, y in case.examples}) == 2 for case in cases))
    for case in cases:
        found = search(case.presentation, case.named(), case.fuel)
        assert isinstance(found, Done) and case.is_fitted_by(found.value)
        fixed = 2 if case.kind == "stump" else 0
        assert not any(map(case.is_fitted_by, simpler_indices(found.value, fixed)))
        assert search(case.presentation, case.named(variant=1), case.fuel) == found


first_fit_finds_a_target_anywhere.control(trusts_entry_8)
first_fit_finds_a_target_anywhere.control(skips_what_is_in_doubt)


@claim(of=FIRST, no_crosshair=COMPILED)
def first_fit_names_a_point_on_the_boundary(
    search: Search,
    case: Annotated[ClassSample, fitted_by_a_late_box()],
    place: Annotated[int, counts(0, 60)],
) -> None:
    """Put a point on a side of the answer, and the search is pending at that example. Give some
    point both labels, and it is pending too."""
    sample, fuel = case.named(), case.fuel
    box, place = answer(first_fit(case.presentation, sample, fuel)), place % (len(sample) + 1)
    point = [box[0], *((box[k] + box[k + 1]) / 2 for k in range(2, len(box), 2))]
    name = Name(lambda n: tuple(x + tolerance(n) * Rational((-1) ** n * 99, 100) for x in point))
    added = [*sample[:place], (name, place % 2), *sample[place:]]
    found = search(case.presentation, added, fuel)
    assert isinstance(found, Pending) and found.example == place
    x, y = case.named(variant=1)[place - 1]
    assert search(case.presentation, [*sample, (x, 1 - y)], fuel) == Pending()


first_fit_names_a_point_on_the_boundary.control(trusts_entry_8)


@claim(of=SOME, no_crosshair=COMPILED)
def some_fit_certainly_fits(
    search: Search, cases: Annotated[list[ClassSample], samples_of_any_target(ALL_KINDS)]
) -> None:
    """`some_fit` answers, and its index fits both the names and the hidden values."""
    telling(any(len({y for _, y in case.examples}) == 2 for case in cases))
    for case in cases:
        sample = case.named()
        found = search(case.presentation, sample, case.fuel)
        assert isinstance(found, Done) and case.is_fitted_by(found.value)
        assert fits(case.presentation, found.value, sample, case.fuel) == Done(True)


some_fit_certainly_fits.control(trusts_entry_8)


@claim(of=SOME, no_crosshair=COMPILED)
def some_fit_reads_the_last_feature(
    search: Search,
    before: Annotated[int, indices(sized(2, proof=2, large=8))],
) -> None:
    """Two points that differ only in their last feature are told apart by a stump, by a box and by
    a half-space."""
    roots = [(Rational(0),) * axis + (Rational(1),) for axis in range(before + 1)]
    *shared, last = (Surd(Rational(0), root) for root in roots)
    points = [VectorPoint(tuple(map(RealPoint, (*shared, x)))) for x in (-last, last)]
    for kind in ("stump", "box", "halfspace"):
        case = ClassSample([(x, y) for y, x in enumerate(points)], 64, kind, before + 1)
        found = search(case.presentation, case.named(), case.fuel)
        assert isinstance(found, Done) and case.is_fitted_by(found.value)


@some_fit_reads_the_last_feature.control
def reads_only_the_first_feature(presentation: Class, sample: Names, fuel: int) -> Outcome[Vector]:
    """Copies the first coordinate to each axis."""

    def copied(x: Name[Vector]) -> Name[Vector]:
        return Name(lambda n: x(n)[:1] * len(x(n)))

    return some_fit(presentation, [(copied(x), y) for x, y in sample], fuel)


def _keeps_to_its_fuel(search: Search, case: ClassSample, fuel: int) -> bool:
    """Whether it reads only entries below the fuel, and is pending or gives what more gives."""
    read: list[int] = []

    def watched(x: Name[Vector]) -> Name[Vector]:
        def entry(precision: int) -> Vector:
            read.append(precision)
            return x(precision)

        return Name(entry)

    found = search(case.presentation, [(watched(x), y) for x, y in case.named()], fuel)
    later = search(case.presentation, case.named(), case.fuel)
    return all(precision < fuel for precision in read) and found in (Pending(), later)


@claim(of=FIRST, no_crosshair=COMPILED)
def first_fit_keeps_to_its_fuel(
    search: Search,
    case: Annotated[ClassSample, one_sample(ALONG_AXES)],
    fuel: Annotated[int, counts(0, 60)],
) -> None:
    """It reads only entries below the fuel, and is pending or gives what more fuel gives. Since
    some index fits, it is never pending without an example to blame."""
    assert _keeps_to_its_fuel(search, case, fuel)
    found = search(case.presentation, case.named(), fuel)
    assert isinstance(found, Done) or found.example is not None


@claim(of=SOME, no_crosshair=COMPILED)
def some_fit_keeps_to_its_fuel(
    search: Search,
    case: Annotated[ClassSample, one_sample(ALL_KINDS)],
    fuel: Annotated[int, counts(0, 60)],
) -> None:
    """The same holds of `some_fit`, and `fits` confirms an answer with that very fuel."""
    assert _keeps_to_its_fuel(search, case, fuel)
    if isinstance(found := search(case.presentation, case.named(), fuel), Done):
        assert fits(case.presentation, found.value, case.named(), fuel) == Done(True)


@first_fit_keeps_to_its_fuel.control
@some_fit_keeps_to_its_fuel.control
def reads_the_last_entry(presentation: Class, sample: Names, fuel: int) -> Outcome[Vector]:
    """Takes the finest entry that the fuel allows for the point itself."""
    last = [(Name.constant(x(min(fuel, 99) - 1)), y) for x, y in sample if fuel]
    return some_fit(presentation, last, 10_000)


StepSearch = Callable[
    [Presentation[Rational, Rational], Sample[Name[Rational], int], int], Outcome[Rational]
]
STEP_SOME: StepSearch = some_fit


@claim(of=STEP_SOME)
def some_fit_may_depend_on_the_names(
    search: StepSearch, bits: Annotated[int, counts(9, 14)]
) -> None:
    """Put a 0 at $-√2/2^k$, for $k$ from 9 to 14, and a 1 at $√2$. If entries err downwards,
    `some_fit` confirms the cutoff 0 at once. If they err upwards, it passes that by and gives 1."""
    root_two = Surd(Rational(0), (Rational(1),))
    zero, one = RealPoint(-root_two * tolerance(bits), (-99,)), RealPoint(root_two)
    low, high = ([(zero.name(variant), 0), (one.name(), 1)] for variant in (0, 1))
    assert search(thresholds(), low, 64) == Done(Rational(0))
    assert search(thresholds(), high, 64) == Done(Rational(1))


some_fit_may_depend_on_the_names.control(
    first_fit, name="waits_for_the_first", why="It gives 0 from both names."
)


@claim(of=ideal_point_erm, no_crosshair=COMPILED)
def plain_search_finds_a_target_anywhere(
    erm: Callable[[Class, Names, int], Outcome[IdealPoint[Vector]]],
    case: Annotated[ClassSample, one_sample(ALL_KINDS)],
) -> None:
    """Let a list hold what `some_fit` gives for ever longer starts of a sample, and then for all of
    it. The plain search through that list stops at the first that fits the whole."""
    presentation, sample, fuel = case.presentation, case.named(), case.fuel
    lengths = sorted({len(sample) * k // 4 for k in range(5)})
    listed = [answer(some_fit(presentation, sample[:length], fuel)) for length in lengths]
    first = next(k for k, index in enumerate(listed) if case.is_fitted_by(index))
    telling(first > 0)
    shortened = replace(presentation.indices, ideal_points=Enumeration.of(listed))
    found = erm(replace(presentation, indices=shortened), case.named(variant=1), fuel)
    assert found == Done(IdealPoint(first, listed[first]))


plain_search_finds_a_target_anywhere.control(
    lambda presentation, sample, fuel: ideal_point_erm(presentation, sample[:-1], fuel),
    name="ignores_the_last_example",
    why="Has a loop that stops one short.",
)
