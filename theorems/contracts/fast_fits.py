"""The searches that don't walk the list of ideal points.

Statement: for thresholds, intervals, stumps and boxes, `first_fit` gives the index that the plain
search would reach, from any names. It is pending on a point of that index's boundary, and says
which. `some_fit` gives an index that certainly fits, for half-spaces and any class indexed by $ℝ^k$
too, and which one may depend on the names. Each reads only entries below its fuel, and keeps its
answer with more.

Why: a box that holds the ones fits if a larger one does, so the tightest box on the first $N$
rationals fits if any box on them does. To skip an ideal point that is still in doubt is to let the
names decide.

Checked: against the plain search, where that is quick; against a scan of the rationals, for boxes
past position $10^{12}$; and for targets anywhere, against exact arithmetic and each number's
parents. Large cases have hundreds of points, numbers of thousands of bits, or nine dimensions.

Not checked: the time that they take, which the benchmarks measure. For a box whose target lies
anywhere, that no earlier one fits if it differs in several ends. A point on a boundary, but for
boxes: the tests have the other classes.

Source: the claims are our own.

Uses: ideal_point_erm

Claims by sentence:
  "from any names": it_is_the_plain_searchs_answer, no_earlier_box_fits, it_finds_a_target_anywhere
  "It is pending": it_names_a_point_on_the_boundary
  "certainly fits": some_index_certainly_fits, the_answer_may_depend_on_the_names
  "below its fuel": first_fit_keeps_to_its_fuel, some_fit_keeps_to_its_fuel
"""

from collections.abc import Callable
from typing import TypeAlias

from compac.claims import answer, claim, telling
from compac.fast.fitting import first_fit, some_fit
from compac.kernel import (
    Done,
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
from compac.kernel.learning.classes import kind_of
from compac.strategies import RealPoint
from compac.strategies.named.anywhere import (
    AnyLesson,
    AnyLessons,
    AxisLesson,
    AxisLessons,
    EarlyLesson,
    GridLesson,
    PastEntryEight,
    on_a_boundary,
)
from compac.strategies.named.numbers import Count
from compac.strategies.named.step import ROOT_TWO
from compac.strategies.reference.order import simpler_indices, tightest_earlier_boxes

Class: TypeAlias = Presentation[Vector, Vector]
Names: TypeAlias = Sample[Name[Vector], int]
Search: TypeAlias = Callable[[Class, Names, int], Outcome[Vector]]
StepSearch: TypeAlias = Callable[
    [Presentation[Rational, Rational], Sample[Name[Rational], int], int], Outcome[Rational]
]

FIRST: Search = first_fit
SOME: Search = some_fit


def trusts_entry_8(presentation: Class, sample: Names, fuel: int) -> Outcome[Vector]:
    """Takes the entry that nearly always settles a label for the point itself."""
    return some_fit(presentation, [(Name.constant(x(8)), y) for x, y in sample], fuel)


def skips_what_is_in_doubt(presentation: Class, sample: Names, fuel: int) -> Outcome[Vector]:
    """Takes the first index that coarse entries confirm, and reads no further."""
    return some_fit(presentation, sample, fuel)


@claim(of=FIRST)
def it_is_the_plain_searchs_answer(search: Search, lesson: EarlyLesson) -> None:
    """Where the plain search halts, `first_fit` gives its index, even from other names."""
    found = answer(ideal_point_erm(lesson.presentation, lesson.named(), lesson.fuel))
    telling(found.position > 0)
    assert search(lesson.presentation, lesson.named(variant=1), lesson.fuel) == Done(found.value)


it_is_the_plain_searchs_answer.control(skips_what_is_in_doubt)


@claim(of=FIRST)
def no_earlier_box_fits(search: Search, lesson: GridLesson) -> None:
    """The answer fits, and no box before it in the list does."""
    found = search(lesson.presentation, lesson.named(), lesson.fuel)
    assert isinstance(found, Done) and lesson.is_fitted_by(found.value)
    ones = [x.value for x, y in lesson.examples if y]
    assert not any(map(lesson.is_fitted_by, tightest_earlier_boxes(found.value, ones)))


@no_earlier_box_fits.control
def fixes_the_last_axis_first(presentation: Class, sample: Names, fuel: int) -> Outcome[Vector]:
    """Finds the least latest end, but breaks ties in another order."""

    def backwards(x: Name[Vector]) -> Name[Vector]:
        return Name(lambda n: x(n)[::-1])

    box = answer(first_fit(presentation, [(backwards(x), y) for x, y in sample], fuel))
    return Done(tuple(end for k in reversed(range(0, len(box), 2)) for end in box[k : k + 2]))


@claim(of=FIRST)
def it_finds_a_target_anywhere(search: Search, lessons: AxisLessons) -> None:
    """Both namings give one answer. It fits, and ceases to if any cutoff is made simpler."""
    telling(any(len({y for _, y in lesson.examples}) == 2 for lesson in lessons))
    for lesson in lessons:
        found = search(lesson.presentation, lesson.named(), lesson.fuel)
        assert isinstance(found, Done) and lesson.is_fitted_by(found.value)
        fixed = 2 if kind_of(lesson.presentation)[0] == "stump" else 0
        assert not any(map(lesson.is_fitted_by, simpler_indices(found.value, fixed)))
        assert search(lesson.presentation, lesson.named(variant=1), lesson.fuel) == found


it_finds_a_target_anywhere.control(trusts_entry_8)
it_finds_a_target_anywhere.control(skips_what_is_in_doubt)


@claim(of=FIRST)
def it_names_a_point_on_the_boundary(search: Search, lesson: GridLesson, place: Count) -> None:
    """Put a point on a side of the answer, and the search is pending at that example. Give some
    point both labels, and it is pending too."""
    sample, fuel = lesson.named(), lesson.fuel
    box, place = answer(first_fit(lesson.presentation, sample, fuel)), place % (len(sample) + 1)
    added = [*sample[:place], (on_a_boundary(box), place % 2), *sample[place:]]
    found = search(lesson.presentation, added, fuel)
    assert isinstance(found, Pending) and found.example == place
    x, y = lesson.named(variant=1)[place - 1]
    assert search(lesson.presentation, [*sample, (x, 1 - y)], fuel) == Pending()


it_names_a_point_on_the_boundary.control(trusts_entry_8)


@claim(of=SOME)
def some_index_certainly_fits(search: Search, lessons: AnyLessons) -> None:
    """`some_fit` answers, and its index fits both the names and the hidden values."""
    telling(any(len({y for _, y in lesson.examples}) == 2 for lesson in lessons))
    for lesson in lessons:
        sample = lesson.named()
        found = search(lesson.presentation, sample, lesson.fuel)
        assert isinstance(found, Done) and lesson.is_fitted_by(found.value)
        assert fits(lesson.presentation, found.value, sample, lesson.fuel) == Done(True)


some_index_certainly_fits.control(trusts_entry_8)


def _keeps_to_its_fuel(search: Search, lesson: AnyLesson, fuel: int) -> bool:
    read: list[int] = []

    def watched(x: Name[Vector]) -> Name[Vector]:
        def entry(precision: int) -> Vector:
            read.append(precision)
            return x(precision)

        return Name(entry)

    found = search(lesson.presentation, [(watched(x), y) for x, y in lesson.named()], fuel)
    later = search(lesson.presentation, lesson.named(), lesson.fuel)
    return all(precision < fuel for precision in read) and found in (Pending(), later)


@claim(of=FIRST)
def first_fit_keeps_to_its_fuel(search: Search, lesson: AxisLesson, fuel: Count) -> None:
    """It reads only entries below the fuel, and is pending or gives what more fuel gives. Since
    some index fits, it is never pending without an example to blame."""
    assert _keeps_to_its_fuel(search, lesson, fuel)
    found = search(lesson.presentation, lesson.named(), fuel)
    assert isinstance(found, Done) or found.example is not None


@claim(of=SOME)
def some_fit_keeps_to_its_fuel(search: Search, lesson: AnyLesson, fuel: Count) -> None:
    """The same holds of `some_fit`, and `fits` confirms an answer with that very fuel."""
    assert _keeps_to_its_fuel(search, lesson, fuel)
    if isinstance(found := search(lesson.presentation, lesson.named(), fuel), Done):
        assert fits(lesson.presentation, found.value, lesson.named(), fuel) == Done(True)


@first_fit_keeps_to_its_fuel.control
@some_fit_keeps_to_its_fuel.control
def reads_the_last_entry(presentation: Class, sample: Names, fuel: int) -> Outcome[Vector]:
    """Takes the finest entry that the fuel allows for the point itself."""
    last = [(Name.constant(x(min(fuel, 99) - 1)), y) for x, y in sample if fuel]
    return some_fit(presentation, last, 10_000)


STEP_SOME: StepSearch = some_fit


@claim(of=STEP_SOME)
def the_answer_may_depend_on_the_names(search: StepSearch, bits: PastEntryEight) -> None:
    """Put a 0 at $-√2/2^k$, for $k$ from 9 to 14, and a 1 at $√2$. If entries err downwards,
    `some_fit` confirms the cutoff 0 at once. If they err upwards, it passes that by and gives 1."""
    zero, one = RealPoint(-ROOT_TWO * tolerance(bits), (-99,)), RealPoint(ROOT_TWO)
    low, high = ([(zero.name(variant), 0), (one.name(), 1)] for variant in (0, 1))
    assert search(thresholds(), low, 64) == Done(Rational(0))
    assert search(thresholds(), high, 64) == Done(Rational(1))


the_answer_may_depend_on_the_names.control(
    first_fit, name="waits_for_the_first", why="It gives 0 from both names."
)
