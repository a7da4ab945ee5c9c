"""The online game on a class with two labels, played out in full."""

from functools import lru_cache

from compac.kernel import FiniteClass, Row, Sample, TotalLearner


@lru_cache(maxsize=4096)
def game_value(rows: frozenset[Row]) -> int:
    """The mistakes under best play: the teacher picks a point, the learner a label, and so on."""
    value = 0
    for x in range(len(min(rows))):
        sides = [frozenset(row for row in rows if row[x] == y) for y in (0, 1)]
        if all(sides):
            zero, one = map(game_value, sides)
            value = max(value, min(max(zero, one + 1), max(zero + 1, one)))
    return value


def worst_case(
    learner: TotalLearner[int, int], cls: FiniteClass, history: Sample[int, int] = ()
) -> int:
    """The most mistakes on a realizable way to go on, up to twice as many rounds as points.

    A point comes again only if the learner would get it wrong.
    """
    worst, seen = 0, dict(history)
    rows = [row for row in cls.rows if all(row[x] == y for x, y in history)]
    for x in range(cls.points if len(history) < 2 * cls.points else 0):
        predicted = learner.predict(list(history), x)
        for y in {row[x] for row in rows}:
            if x not in seen or predicted != y:
                worst = max(worst, (predicted != y) + worst_case(learner, cls, [*history, (x, y)]))
    return worst
