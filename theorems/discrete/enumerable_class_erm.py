"""ERM for an enumerable class.

Statement: let $h_0, h_1, …$ be a computable list of total hypotheses on $ℕ$, with repeats
allowed. On a sample labelled by $h_j$, the search for the first $h_k$ that makes no mistake
halts with $k ≤ j$, after at most $(k+1)|S|$ evaluations. So ERM is computable on the realizable
samples. On any other sample the search never answers.

Why: each test is finitely many calls of a total program, and test $j$ succeeds. This is the
search over ideal points, in the discrete space $ℕ$, where every index is an ideal point.

Not checked: the count of evaluations on long lists, since a proof sees values and not calls. That
each listed program is total is a promise, which no run can test.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner (ALT 2020), the proof of Theorem 10,
in finite form. The talk states it as a theorem. The count of evaluations is ours.

Uses: ideal_point_erm

Contrasts with: halting_class_no_proper_learner, no_proper_agnostic_learner
"""

from collections.abc import Callable
from typing import Annotated

from compac.claims import all_of, assume, claim, proof, telling
from compac.kernel import (
    NATURALS,
    Done,
    Hypothesis,
    IdealPoint,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    Sample,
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
    labellings,
    lists,
    partial_functions,
    samples,
    sized,
)
from compac.theory import finite_sets

Class = Presentation[int, int]
Found = Outcome[IdealPoint[int]]
Search = Callable[[Class, Sample[int, int], int], Found]
"""From a class, a sample and fuel, to an index k with its position in the list, which is k too.
`enumerated(h)` is the class whose hypothesis k is `h(k)`."""


def search_on_names(listed: Class, sample: Sample[int, int], fuel: int) -> Found:
    """The search over ideal points, given the one name that each natural number has."""
    return ideal_point_erm(listed, [(Name.constant(x), y) for x, y in sample], fuel)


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


def first_fit_cost(
    search: Search, table: Annotated[Table, tables(sized(8, proof=4), sized(4, proof=2))]
) -> None:
    """On a sample $S$ that $h_j$ labels, the search finds the first $h_k$ that fits, and $k ≤ j$.
    It needs exactly $k+1$ units of fuel, and at most $(k+1)|S|$ evaluations."""
    rows, j, points = table
    sample, evaluations = [(x, rows[j][x]) for x in points], []

    def evaluate(k: int, x: int) -> int:
        evaluations.append(k)
        return rows[k % len(rows)][x]

    listed = enumerated(lambda k: lambda x: evaluate(k, x))
    found = search(listed, sample, j + 1)
    assert isinstance(found, Done)
    k = found.value.value
    telling(k > 0)
    assert k == found.value.position <= j
    assert all_of(rows[k][x] == y for x, y in sample)
    for row in rows[:k]:
        assert not all_of(row[x] == y for x, y in sample)
    assert len(evaluations) <= (k + 1) * len(sample)
    assert search(listed, sample, k + 1) == found
    assert search(listed, sample, k) == Pending()


# That is claimed of both forms of the search: on names of the points, and on the points themselves.
on_names = claim(of=search_on_names, name="first_fit_cost_on_names", main=True)(first_fit_cost)
on_points = claim(of=exact_ideal_point_erm, name="first_fit_cost", main=True)(first_fit_cost)


@on_names.control
@on_points.control
def minds_only_the_positives(listed: Class, sample: Sample[int, int], fuel: int) -> Found:
    """Takes the first hypothesis that covers each 1, and forgets the 0s."""
    return search_on_names(listed, [(x, y) for x, y in sample if y == 1], fuel)


@proof(of=exact_ideal_point_erm, main=True)
def search_halts_iff_realizable(
    search: Search,
    h: Callable[[int], Hypothesis[int, int]],
    sample: Sample[int, int],
    j: int,
    fuel: int,
) -> None:
    """For any list of total hypotheses, an answer is the first $h_k$ that fits, so on a sample that
    none fits there is no answer. If $h_j$ fits, any fuel past $j$ gives an answer $k ≤ j$."""
    assume(j >= 0 and fuel >= 0)
    assume(all(y >= 0 for _, y in sample), "labels are natural numbers")

    def fits(k: int) -> bool:
        return all(h(k)(x) == y for x, y in sample)

    found = search(enumerated(h), sample, fuel)
    if isinstance(found, Pending):
        assert fuel <= j or not fits(j)
    else:
        k = found.value.value
        assert k == found.value.position >= 0 and fits(k)
        assert k <= j or not fits(j)


@search_halts_iff_realizable.control
def settles_for_the_best_so_far(listed: Class, sample: Sample[int, int], fuel: int) -> Found:
    """Answers when the fuel runs out, though a later hypothesis might still fit."""
    best = finite_erm(map(listed.hypothesis, range(fuel)), sample)
    return Done(IdealPoint(best, best))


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
def skips_what_is_still_running(listed: Class, sample: Sample[int, int], fuel: int) -> Found:
    """Takes a run that has not ended for a mistake, so that more fuel may change the answer."""
    for k in range(fuel):
        if all(listed.evaluate(k, Name.constant(x), fuel) == Done(y) for x, y in sample):
            return Done(IdealPoint(k, k))
    return Pending()
