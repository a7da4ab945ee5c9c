"""Counts of mistakes on a sample of numbers, which owe nothing to the kernel's losses."""

from collections.abc import Iterable

from compac.kernel import Hypothesis, Sample


def mistakes(hypothesis: Hypothesis[int, int], sample: Sample[int, int]) -> int:
    return len([x for x, y in sample if hypothesis(x) != y])


def fewest_mistakes(hypotheses: Iterable[Hypothesis[int, int]], sample: Sample[int, int]) -> int:
    return min(mistakes(hypothesis, sample) for hypothesis in hypotheses)
