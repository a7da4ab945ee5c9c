"""Two names on which a test for the equality of reals is wrong.

The first is 0 at each precision. The second is 0 at the first `zeros`, and `value` from there on.
"""

from collections.abc import Callable

from compac.claims.certificates import Facts, brief, conclude, confirm
from compac.kernel import Name, Rational, tolerance

MAX_ZEROS = 10**5


def check(candidate: Callable[[Name[Rational], Name[Rational]], object], facts: Facts) -> None:
    zeros, value = facts.integer("zeros", 0, MAX_ZEROS), facts.rational("value")
    confirm(
        zeros == 0 or abs(value) < tolerance(zeros - 1),
        "no name of that value starts with so many zeros",
    )
    zero = Rational(0)
    said = candidate(Name.constant(zero), Name(lambda n: zero if n < zeros else value))
    confirm(isinstance(said, bool), "the candidate says neither True nor False of these names")
    confirm(said != (value == 0), "the candidate is right about these names")
    conclude(facts, lambda: f"It says {said} of a name of 0 and a name of {brief(value)}.")
