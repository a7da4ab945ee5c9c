"""The exact chance of an event about a stream of examples that is too long to enumerate."""

from collections.abc import Callable, Sequence
from functools import cache

from compac.kernel import Distribution, Rational, Sample, sample_expectation


def chance_by_prefixes(
    distribution: Distribution[tuple[int, int]],
    lengths: Sequence[int],
    event: Callable[[Sample[int, int]], bool],
) -> Rational:
    """For an event that depends only on which examples occur in the prefixes of these lengths."""
    cuts = sorted(set(lengths))

    @cache
    def after(stream: tuple[tuple[int, int], ...], stretch: int) -> Rational:
        if stretch == len(cuts):
            return Rational(int(event(stream)))
        length = cuts[stretch] - len(stream)

        def chance(drawn: list[tuple[int, int]]) -> Rational:
            # One stream stands for all those in which the same examples are new in this stretch.
            new = [example for example in drawn if example not in stream]
            filler = [*stream, *drawn][:1] * (length - len(new))
            return after((*stream, *new, *filler), stretch + 1)

        return sample_expectation(distribution, length, chance, sees="set")

    return after((), 0)
