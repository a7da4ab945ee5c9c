"""The adversary that bisects [0, 1] to find a number to which a classifier gives both labels.

Source: the talk, the remark on connectedness. The form with a certificate is ours.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from compac.kernel import Name, Rational
from compac.theory.attacks import Match, Owed, Refuted, agreeing, as_label

Classifier: TypeAlias = Callable[[Name[Rational]], object]
Interval: TypeAlias = tuple[Rational, Rational]

DEEPEST = 2_000
"""The greatest precision that a certificate holds."""

READS_PER_FUEL = 32
"""The entries that a unit of fuel pays for. A patient candidate reads n² in n halvings."""

_TOTAL = "That is a name of a real number, and a classifier must label every one."


def _label_at(classify: Classifier, point: Rational) -> int | Owed:
    return as_label(classify(Name.constant(point)), lambda: f"the constant name of {point}", _TOTAL)


def bisection(classify: Classifier, depth: int) -> list[Interval] | Owed:
    """Intervals 0 to `depth`: first [0, 1], and then each a half of the one before.

    On constant names every left end has the label of 0. If 1 has the other, so has each right end.
    """
    left, right = Rational(0), Rational(1)
    first = _label_at(classify, left)
    if isinstance(first, Owed):
        return first
    intervals = [(left, right)]
    for _ in range(depth):
        middle = (left + right) / 2
        label = _label_at(classify, middle)
        if isinstance(label, Owed):
            return label
        left, right = (middle, right) if label == first else (left, middle)
        intervals.append((left, right))
    return intervals


def _certificate(
    points: Interval, start: Sequence[Rational], labels: tuple[int, int], explanation: str
) -> Refuted:
    facts = {"points": [str(p) for p in points], "start": [str(entry) for entry in start]}
    return Refuted({**facts, "labels": list(labels)}, explanation)


def end_with_other_label(interval: Interval, label: int, at_zero: int) -> Rational:
    """The end whose label is not `label`. The left end has the label `at_zero`."""
    return interval[1] if label == at_zero else interval[0]


def both_labels(
    intervals: list[Interval], start: list[Rational], label: int, at_zero: int, match: Match
) -> Refuted:
    """The certificate from a run that read `start` of a name of the limit, and said `label`.

    Those entries also begin a name of an end that has the other label. 0 has the label `at_zero`.
    """
    use = len(start) - 1
    for n, (left, right) in enumerate(intervals[: use + 1]):
        match.say(f"interval {n}: [{left}, {right}], with labels {at_zero} and {1 - at_zero}")
    point = end_with_other_label(intervals[use], label, at_zero)
    match.say(f"On the name made of the midpoints it reads to precision {use}, and says {label}.")
    match.say(f"Those entries also begin a name of {point}, which has the label {1 - label}.")
    return _certificate(
        (point, point),
        start,
        (1 - label, label),
        f"It gives the number {point} both labels. On the name that is {point} at every "
        f"precision it says {1 - label}. On another name of that number, whose entries up to "
        f"precision {use} are the midpoints of a bisection, it says {label}. So its answer "
        "depends on the name, and it computes no function of a real number.",
    )


def attack(classify: Classifier, match: Match) -> Refuted | Owed:
    """Refute a program that claims to label all reals, and 0 and 1 differently."""
    ends, labels = (Rational(0), Rational(1)), []
    for end in ends:
        label = _label_at(classify, end)
        if isinstance(label, Owed):
            return label
        match.say(f"On the constant name of {end} it says {label}.")
        labels.append(label)
    if labels[0] == labels[1]:
        why = (
            f"It was to give 0 and 1 different labels, and gives both the label {labels[0]}. If "
            "it tells some other a and b apart, offer it on the reals a + (b - a)·x."
        )
        return _certificate(ends, [], (labels[0], labels[1]), why)
    depth, limit, reads = 0, min(match.fuel, DEEPEST), 0

    def counted(x: Name[Rational]) -> object:
        def entry(precision: int) -> Rational:
            nonlocal reads
            reads += 1
            return x(precision)

        return classify(Name(entry))

    while True:
        intervals = bisection(counted, depth)
        if isinstance(intervals, Owed):
            return intervals
        label, name = _label_of_the_midpoints(classify, intervals)
        if isinstance(label, Owed):
            return label
        # A run that read no further than the bisection went is also the run on its limit.
        if name.use <= depth:
            return both_labels(intervals, name.transcript(), label, labels[0], match)
        halvings = agreeing(f"{depth:,} halvings")
        match.say(f"After {halvings} it reads to precision {name.use}: bisect further.")
        if depth == limit or reads > READS_PER_FUEL * match.fuel:
            left, right = intervals[min(depth, 32)]
            return Owed(
                f"the name of the bisection's limit, which lies in [{left}, {right}]",
                f"{_TOTAL} The adversary's fuel ended after {halvings}, and the "
                "candidate reads further than that. It may yet answer: with more fuel the "
                f"adversary goes on, up to {DEEPEST:,} halvings.",
            )
        depth = min(max(name.use, 2 * depth), limit)


def _label_of_the_midpoints(
    classify: Classifier, intervals: list[Interval]
) -> tuple[int | Owed, Name[Rational]]:
    middles = [(left + right) / 2 for left, right in intervals]
    name = Name.constant(middles[-1]).after(middles)

    def asked() -> str:
        return f"the name of {middles[-1]} that starts with the midpoints of the bisection"

    return as_label(classify(name), asked, _TOTAL), name
