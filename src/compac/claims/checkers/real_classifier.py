"""Replays a certificate against a classifier that claims to tell the real 0 from the real 1.

It records two runs, with their `labels`. The first is on the constant name of `points[0]`. The
second is on the name of `points[1]` that begins with the entries in `start`, and is constant
after them. Either one point got two labels, or 0 and 1 got the same.
"""

from collections.abc import Callable

from compac.claims.certificates import Facts, brief, conclude, confirm
from compac.kernel import Name, Rational, tolerance


def check(candidate: Callable[[Name[Rational]], object], facts: Facts) -> None:
    points, labels = facts.rationals("points", most=2), facts.integers("labels", 0, 1, most=2)
    start = facts.rationals("start", most=2_001)
    confirm(len(points) == len(labels) == 2, "there must be two points and two labels")
    if labels[0] == labels[1]:
        confirm(points == [0, 1], "equal labels are a failure only at the points 0 and 1")
        seen = f"It gives the label {labels[0]} both to a name of 0 and to a name of 1."
    else:
        confirm(points[0] == points[1], "different labels are a failure only at one point")
        seen = f"It gives different labels to two names of {brief(points[0])}."
    for n, entry in enumerate(start):
        confirm(abs(entry - points[1]) < tolerance(n), f"entry {n} is too far from its point")
    names = (Name.constant(points[0]), Name.constant(points[1]).after(start))
    for which, name, label in zip(("first", "second"), names, labels, strict=True):
        said = candidate(name)
        confirm(isinstance(said, int) and said == label, f"the {which} name is not given {label}")
    conclude(facts, lambda: seen)
