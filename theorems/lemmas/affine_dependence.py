r"""The heights of some weighted points over a plane.

Statement: if the weights sum to 0, and so do the weighted points, then so do their weighted heights
over any plane.

Why: by induction on the dimension, since one more axis adds a multiple of one more coordinate.

Not checked: the converse.

Source: standard.
"""

from compac.claims import assume, by_induction, lemma, steps, use
from compac.kernel import Rational, Vector
from compac.kernel.learning.certificates import Examples, Rows


def height(index: Vector, x: Vector, d: int, offset: Rational) -> Rational:
    return sum((index[k] * x[k] for k in range(d)), offset)


def moment(weights: Rows, examples: Examples, k: int, n: int) -> Rational:
    return sum((weights[i] * examples[i][0][k] for i in range(n)), Rational(0))


def heights(weights: Rows, examples: Examples, index: Vector, d: int, n: int) -> Rational:
    return sum(
        (weights[i] * height(index, examples[i][0], d, index[-1]) for i in range(n)), Rational(0)
    )


@lemma(decreases=lambda weights, examples, index, d: d)
def heights_cancel(weights: Rows, examples: Examples, index: Vector, d: int) -> None:
    """If some weights cancel, and so do the weighted points, then so do their heights over any
    plane."""
    n = len(examples)
    assume(len(weights) == n and 0 <= d < len(index) and all(d <= len(x) for x, _ in examples))
    assume(sum(weights) == 0 and all(moment(weights, examples, k, n) == 0 for k in range(d)))
    with steps():
        if d == 0:
            assert by_induction(
                lambda m: (
                    heights(weights, examples, index, 0, m)
                    == index[-1] * sum(weights[i] for i in range(m))
                ),
                n,
            )
        else:
            k = d - 1
            use(heights_cancel, weights, examples, index, k)

            def step(i: int) -> None:
                x = examples[i][0]
                assert height(index, x, d, index[-1]) == (
                    height(index, x, k, index[-1]) + index[k] * x[k]
                )

            assert by_induction(
                lambda m: (
                    heights(weights, examples, index, d, m)
                    == heights(weights, examples, index, k, m)
                    + index[k] * moment(weights, examples, k, m)
                ),
                n,
                step,
            )
            assert moment(weights, examples, k, n) == 0
    assert heights(weights, examples, index, d, n) == 0
