"""How fast the height of a point above a hyperplane changes.

Statement: if a point moves by at most $r$ in each coordinate, then $w·x$ changes by at most $r$
times the 1-norm of $w$. If $r ≤ 1$ and the index $(w, b)$ moves too, then $w·x + b$ changes by at
most $r(‖w‖_1 + ‖x‖_1 + d + 1)$.

Why: by induction on the dimension.

Not checked: that these bounds are attained.

Source: standard. The first is Hölder's inequality.
"""

from compac.claims import assume, by_induction, lemma, steps, use
from compac.kernel import Rational, Vector


def dot(w: Vector, x: Vector, d: int) -> Rational:
    return sum((w[k] * x[k] for k in range(d)), Rational(0))


def norm(w: Vector, d: int) -> Rational:
    return sum((abs(w[k]) for k in range(d)), Rational(0))


def height(index: Vector, x: Vector, d: int) -> Rational:
    """w·x + b, for the index (w, b) in dimension d."""
    return dot(index, x, d) + index[d]


@lemma
def norm_is_not_negative(w: Vector, d: int) -> None:
    """It is a sum of absolute values."""
    assume(0 <= d <= len(w))
    assert by_induction(lambda n: norm(w, n) >= 0, d)


@lemma
def product_is_lipschitz(w: Rational, p: Rational, q: Rational, r: Rational) -> None:
    """If $p$ and $q$ are at most $r$ apart, then $wp$ and $wq$ are at most $|w|r$ apart."""
    assume(abs(p - q) <= r)
    assert abs(w * p - w * q) <= abs(w) * r


@lemma
def dot_product_is_lipschitz(w: Vector, p: Vector, q: Vector, d: int, r: Rational) -> None:
    """Hölder's inequality, for the 1-norm of $w$ and the greatest distance between $p$ and $q$."""
    assume(0 <= d <= min(len(w), len(p), len(q)))
    assume(all(abs(p[k] - q[k]) <= r for k in range(d)))
    assert by_induction(
        lambda k: norm(w, k) >= 0 and abs(dot(w, p, k) - dot(w, q, k)) <= norm(w, k) * r,
        d,
        lambda k: use(product_is_lipschitz, w[k], p[k], q[k], r),
    )


@lemma
def height_is_lipschitz(
    index: Vector, nearby: Vector, entry: Vector, x: Vector, r: Rational
) -> None:
    """The bound for a move of both the index and the point."""
    d = len(x)
    assume(len(entry) == d and len(index) == len(nearby) == d + 1 and 0 <= r <= 1)
    assume(all(abs(entry[k] - x[k]) <= r for k in range(d)))
    assume(all(abs(nearby[k] - index[k]) <= r for k in range(d + 1)))
    with steps():
        use(dot_product_is_lipschitz, index, entry, x, d, r)
        use(dot_product_is_lipschitz, x, nearby, index, d, r)
        assert by_induction(lambda k: norm(x, k) <= norm(entry, k) + k, d)
        assert abs(nearby[d] - index[d]) <= r
        use(slopes_add_up, norm(index, d), norm(x, d), norm(entry, d), d, r)
    slope = norm(index, d) + norm(entry, d) + d + 1
    assert abs(height(nearby, x, d) - height(index, entry, d)) <= slope * r


@lemma
def slopes_add_up(w: Rational, x: Rational, entry: Rational, d: int, r: Rational) -> None:
    """The three changes, of the point, of the weights and of the constant, are within that."""
    assume(x <= entry + d and r >= 0)
    assert w * r + x * r + r <= (w + entry + d + 1) * r


@lemma
def small_change_keeps_the_sign(a: Rational, b: Rational, slope: Rational, r: Rational) -> None:
    """A height keeps its sign under a move of less than its size over the slope."""
    assume(slope > 0 and abs(b - a) <= slope * r)
    assert r >= abs(a) / slope or (a > 0) == (b > 0)


@lemma
def close_integers_are_equal(a: int, b: int) -> None:
    """Two integers that are less than 1 apart are equal."""
    assert abs(Rational(a) - b) >= 1 or a == b
