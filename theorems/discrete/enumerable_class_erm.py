"""ERM for an enumerable class.

Statement: let $h_0, h_1, …$ be a computable list of total hypotheses on $ℕ$, with repeats
allowed. On a sample labelled by $h_j$, the search for the first $h_k$ that makes no mistake
halts with $k ≤ j$, and needs exactly $k+1$ units of fuel. So ERM is computable on the realizable
samples. On any other sample the search never answers.

Why: each test is finitely many calls of a total program, and test $j$ succeeds. This is the
search over ideal points, in the discrete space $ℕ$, where every index is an ideal point.

Not checked: that it makes at most $(k+1)|S|$ evaluations is tested only on short lists, since a
proof sees values and not calls. That each listed program is total is a promise, which no run can
test.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner (ALT 2020), the proof of Theorem 10.
The talk states it as a theorem. The count of evaluations is ours.

Uses: ideal_point_erm

Contrasts with: halting_class_no_proper_learner, no_proper_agnostic_learner
"""

from collections.abc import Callable, Sequence
from typing import Annotated

from compac.claims import answer, assume, claim, lemma, proof, steps, telling, use
from compac.kernel import (
    NATURALS,
    Done,
    IdealPoint,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    enumerated,
    exact_ideal_point_erm,
    finite_erm,
    ideal_point_erm,
    tolerance,
)
from compac.strategies import (
    Draw,
    Timetable,
    counts,
    domain,
    indices,
    integers,
    labellings,
    lists,
    partial_functions,
    samples,
    sized,
)
from compac.theorems.continuous.ideal_point_erm import EVALUATION, SEARCH
from compac.theory import finite_sets
from compac.theory.discrete import Examples, Listing, binary_digits

Class = Presentation[int, int]
Small = Annotated[int, integers(0, 6)]  # A proof covers any int. Only its plain runs are small.
Found = Outcome[IdealPoint[int]]
Search = Callable[[Class, Examples, int], Found]
"""From a class, a sample and fuel, to an index k with its position in the list, which is k too.
`enumerated(h)` is the class whose hypothesis k is `h(k)`."""


def search_on_names(listed: Class, sample: Examples, fuel: int) -> Found:
    """The search over ideal points, given the one name that each natural number has."""
    return ideal_point_erm(listed, [(Name.constant(x), y) for x, y in sample], fuel)


def is_first_fit(found: Found, h: Listing, sample: Examples, fuel: int) -> bool:
    """Whether it is the first h_k that fits, if the fuel exceeds k, and is otherwise pending."""

    def fits(k: int) -> bool:
        return all(h(k)(x) == y for x, y in sample)

    if isinstance(found, Pending):
        return not any(map(fits, range(fuel)))
    k = found.value.value
    return 0 <= k == found.value.position < fuel and fits(k) and not any(map(fits, range(k)))


@proof(of=exact_ideal_point_erm, main=True)
def search_halts_iff_realizable(
    search: Search, h: Listing, sample: Examples, j: Small, fuel: Small
) -> None:
    """For any list of total hypotheses, the search gives the first $h_k$ that fits if its fuel
    exceeds $k$, and otherwise nothing. If $h_j$ fits, any fuel past $j$ gives an answer $k ≤ j$."""
    assume(fuel >= 0 and all(y >= 0 for _, y in sample), "fuel and labels are natural numbers")
    found = search(enumerated(h), sample, fuel)
    assert is_first_fit(found, h, sample, fuel)
    if 0 <= j < fuel and all(h(j)(x) == y for x, y in sample):
        assert isinstance(found, Done) and found.value.value <= j


@proof(of=search_on_names, main=True, using=SEARCH)
def names_change_nothing(search: Search, h: Listing, sample: Examples, fuel: Small) -> None:
    """The search over ideal points, which reads names of the points, does just the same."""
    assume(fuel >= 0 and all(y >= 0 for _, y in sample), "fuel and labels are natural numbers")
    with steps():
        for k in range(fuel):
            for x, _ in sample:
                use(one_entry_gives_the_label, h, k, x, fuel)
    assert is_first_fit(search(enumerated(h), sample, fuel), h, sample, fuel)


@names_change_nothing.control
@search_halts_iff_realizable.control
def minds_only_the_positives(listed: Class, sample: Examples, fuel: int) -> Found:
    """Takes the first hypothesis that covers each 1, and forgets the 0s."""
    return search_on_names(listed, [(x, y) for x, y in sample if y == 1], fuel)


@names_change_nothing.control
@search_halts_iff_realizable.control
def settles_for_the_best_so_far(listed: Class, sample: Examples, fuel: int) -> Found:
    """Answers when the fuel runs out, though a later hypothesis might still fit."""
    best = finite_erm(map(listed.hypothesis, range(max(fuel, 1))), sample)
    return Done(IdealPoint(best, best))


# The set {0, 2} is at position 5 among the finite sets, so that fuel 6 is just enough.
JUST_ENOUGH = {"h": lambda k: binary_digits(abs(k)), "sample": [(0, 1), (1, 0), (2, 1)], "fuel": 6}
search_halts_iff_realizable.pin(j=5, **JUST_ENOUGH)
names_change_nothing.pin(**JUST_ENOUGH)


@lemma(using=EVALUATION)
def one_entry_gives_the_label(h: Listing, k: Small, x: Small, fuel: Small) -> None:
    """In a discrete space, any entry of a name is the point itself."""
    assume(fuel >= 1)
    with steps():
        assert tolerance(0) == 1
    assert enumerated(h).evaluate(k, Name.constant(x), fuel) == Done(h(k)(x))


# The number of evaluations.

Table = tuple[list[list[int]], int, list[int]]
"""A row of labels for each hypothesis, the index j of the target, and the points of the sample."""


@domain("any labels of {count} hypotheses on {size} points, any target, and each point as example")
def tables(draw: Draw, count: int, size: int) -> Table:
    """A random search takes any list of the points."""
    rows = [[draw.integer(0, 1) for _ in range(size)] for _ in range(count)]
    j = count - 1 - draw.index(count)  # 0 to count - 1
    if draw.searching:
        return rows, j, draw(lists(indices(size - 1), max_size=2 * size))
    return rows, j, list(range(size))


@claim(of=(search_on_names, exact_ideal_point_erm))
def first_fit_cost(
    searches: Sequence[Search],
    table: Annotated[Table, tables(sized(8, proof=4), sized(4, proof=2))],
) -> None:
    """Each search finds $h_k$ on a sample $S$ with at most $(k+1)|S|$ evaluations."""
    rows, j, points = table
    sample, evaluations = [(x, rows[j][x]) for x in points], []

    def evaluate(k: int, x: int) -> int:
        evaluations.append(k)
        return rows[k % len(rows)][x]

    for search in searches:
        evaluations.clear()
        k = answer(search(enumerated(lambda k: lambda x: evaluate(k, x)), sample, j + 1)).value
        telling(k > 0)
        assert len(evaluations) <= (k + 1) * len(sample)


first_fit_cost.control(
    (settles_for_the_best_so_far,),
    name="tests_all_in_reach",
    why="Goes on counting mistakes after it has met a hypothesis that fits.",
)

# The class of finite sets, where h_k(x) is the binary digit of 2^x in k.


@claim(of=search_on_names)
def finite_sets_erm_is_the_positives(
    search: Search,
    sample: Annotated[
        list[tuple[int, int]], samples(points=sized(5, proof=3), max_size=sized(7, proof=3))
    ],
) -> None:
    """Among the finite sets, the search finds the set of positive examples, in whatever order and
    however often they come. If some point has both labels, it stays pending."""
    positives = {x for x, y in sample if y == 1}
    k = sum(2**x for x in positives)
    is_realizable = all((x, 0) not in sample for x in positives)
    expected = Done(IdealPoint(k, k)) if is_realizable else Pending()
    telling(positives)
    for arranged in (sample, sample[::-1] + sample):
        assert search(finite_sets(), arranged, 40) == expected
        assert exact_ideal_point_erm(finite_sets(), arranged, 40) == expected


finite_sets_erm_is_the_positives.control(settles_for_the_best_so_far)


@claim(of=search_on_names)
def slow_hypothesis_only_delays(
    search: Search,
    h_0: Annotated[Timetable, partial_functions(period=2, time=8, top=1)],
    target: Annotated[tuple[int, ...], labellings(points=2)],
    points: Annotated[list[int], lists(counts(0, 1), max_size=sized(3, proof=2))],
) -> None:
    """If a slow program $h_0$ is listed before the finite sets, then with enough fuel the search
    finds the first fit. With less it gives that or nothing.

    At each of the points 0 and 1, `h_0` has an entry: 0 to 8 steps and a label up to `top`, or None
    to loop. The entries repeat with that `period`.
    """
    assume(None not in h_0.entries, "total programs")

    # A label that takes t steps is certain only at precision t, so reading a name pays for the run.
    def rule(k: int, x: int) -> tuple[int, Rational]:
        entry = h_0.entry(x) if k == 0 else (0, (k - 1) >> x & 1)
        return (0, Rational(0)) if entry is None else (entry[1], tolerance(entry[0]))  # 2^-t

    listed = Presentation("a program, then the finite sets", NATURALS, NATURALS, rule)
    sample = [(x, target[x]) for x in points]
    positives = {x for x, y in sample if y == 1}
    time = max(entry[0] if entry else 0 for entry in h_0.entries)
    h_0_fits = all(h_0.function()(x, time) == Done(y) for x, y in sample)
    k = 0 if h_0_fits else 1 + sum(2**x for x in positives)
    telling(sample)
    assert search(listed, sample, time + 12) == Done(IdealPoint(k, k))
    for fuel in range(9):
        assert search(listed, sample, fuel) in (Pending(), Done(IdealPoint(k, k)))


slow_hypothesis_only_delays.without(
    "total programs", "If h_0 loops on an example, the search never reaches the set that fits."
)


@slow_hypothesis_only_delays.control
def skips_what_is_still_running(listed: Class, sample: Examples, fuel: int) -> Found:
    """Takes a run that has not ended for a mistake, so that more fuel may change the answer."""
    for k in range(fuel):
        if all(listed.evaluate(k, Name.constant(x), fuel) == Done(y) for x, y in sample):
            return Done(IdealPoint(k, k))
    return Pending()
