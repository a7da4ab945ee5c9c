r"""Sums of binomial coefficients.

Statement: `sauer_bound` computes $Φ(n, d) = C(n, 0) + … + C(n, d)$, which Pascal's rule defines.
It grows with $d$, and is at most $(n + 1)^d$. Its ratio from $n$ to $n + 1$ never rises.

Why: by induction on $n$. A row of $Φ$ is log-concave, and Pascal's rule keeps it so.

Not checked: the estimate $(en/d)^d$, which `sauer_shelah` tests.

Source: standard.

Uses: powers, remainders
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from compac.claims import assume, lemma, steps, unfold, use
from compac.kernel import Rational
from compac.strategies import integers
from compac.theorems.lemmas.powers import power_monotone_base, product_monotone
from compac.theorems.lemmas.remainders import remainder_of_multiple
from compac.theory import sauer_bound

Count: TypeAlias = Annotated[int, integers(0, 6)]
"""Any int. Only its plain runs are small."""


def phi(n: int, d: int) -> int:
    """The number of sets of at most d among n points, by Pascal's rule."""
    return 0 if d < 0 else 1 if n <= 0 else phi(n - 1, d) + phi(n - 1, d - 1)


@lemma(of=phi, decreases=lambda n, d: n)
def phi_is_a_count(phi: Callable[[int, int], int], n: Count, d: int) -> None:
    """It is 0 for a negative $d$, and otherwise counts at least the empty set."""
    count = phi(n, d)
    assert count == 0 if d < 0 else count >= 1


def binomial(n: int, k: int) -> int:
    return phi(n, k) - phi(n, k - 1)


@lemma(using=[phi_is_a_count], decreases=lambda n, k: n)
def binomial_ratio(n: Count, k: int) -> None:
    """$(k + 1) C(n, k + 1) = (n - k) C(n, k)$. It is never negative, and is 0 past $n$."""
    assume(n >= 0)
    with steps():
        for d in (k - 1, k, k + 1):
            unfold(phi, n, d)
        if n > 0:
            use(binomial_ratio, n - 1, k)
            use(binomial_ratio, n - 1, k - 1)
    assert (k + 1) * binomial(n, k + 1) == (n - k) * binomial(n, k)
    assert binomial(n, k) >= 0 and (k <= n or binomial(n, k) == 0)


@lemma(using=[phi_is_a_count], decreases=lambda n, d, more: more - d)
def phi_monotone(n: Count, d: int, more: int) -> None:
    """$Φ$ grows with $d$, until that reaches $n$."""
    assume(n >= 0 and d <= more)
    with steps():
        if d < more:
            use(phi_monotone, n, d, more - 1)
            use(binomial_ratio, n, more)
    assert phi(n, d) <= phi(n, more) and (d < n or phi(n, d) == phi(n, more))


@lemma(using=[phi_is_a_count], decreases=lambda n, more, d: more - n)
def phi_grows_with_points(n: Count, more: Count, d: int) -> None:
    """$Φ$ grows with $n$."""
    assume(0 <= n <= more)
    with steps():
        if n < more:
            use(phi_grows_with_points, n, more - 1, d)
            unfold(phi, more, d)
            assert phi(more - 1, d - 1) >= 0
    assert phi(n, d) <= phi(more, d)


@lemma(using=[phi_is_a_count], decreases=lambda n: n)
def phi_at_0_and_1(n: Count) -> None:
    """$Φ(n, 0) = 1$ and $Φ(n, 1) = n + 1$."""
    assume(n >= 0)
    with steps():
        unfold(phi, n, 0)
        unfold(phi, n, 1)
        if n > 0:
            use(phi_at_0_and_1, n - 1)
    assert phi(n, 0) == 1 and phi(n, 1) == n + 1


@lemma(of=sauer_bound, using=[phi_is_a_count])
def sauer_bound_is_phi(bound: Callable[[int, int], int], n: Count, d: Count) -> None:
    """The loop of `sauer_bound` gives what Pascal's rule does."""
    assume(n >= 0 and d >= 0, "the arguments are natural")
    with steps():
        use(phi_at_0_and_1, n)
        use(phi_monotone, n, min(n, d), d)
    assert bound(n, d) == phi(n, d)


@sauer_bound_is_phi.invariant()
def summed_so_far(points: int, total: int, term: int, done: int) -> bool:
    use(binomial_ratio, points, done)
    use(remainder_of_multiple, binomial(points, done + 1), done + 1)
    return total == phi(points, done) and term == binomial(points, done)


@lemma(using=[phi_is_a_count], decreases=lambda n, d: n)
def phi_polynomial(n: Count, d: Count) -> None:
    """$Φ(n, d) ≤ (n + 1)^d$."""
    assume(n >= 0 and d >= 0)
    with steps():
        unfold(phi, n, d)
        use(phi_at_0_and_1, n)
        if n > 0 and d > 0:
            use(phi_polynomial, n - 1, d)
            use(phi_polynomial, n - 1, d - 1)
            use(power_monotone_base, n, n + 1, d - 1)
            use(product_monotone, n ** (d - 1), (n + 1) ** (d - 1), n + 1, n + 1)
    assert phi(n, d) <= (n + 1) ** d


@lemma
def log_concave_sums(a: Rational, b: Rational, c: Rational, d: Rational) -> None:
    """The sums of neighbours in a rising log-concave sequence are log-concave."""
    assume(0 <= a <= b <= c <= d and a * c <= b * b and b * d <= c * c)
    assert (a + b) * (c + d) <= (b + c) * (b + c)


@lemma(using=[phi_is_a_count], decreases=lambda n, d: n)
def phi_log_concave(n: Count, d: int) -> None:
    """$Φ(n, d - 1) Φ(n, d + 1) ≤ Φ(n, d)^2$."""
    assume(n >= 0)
    with steps():
        for k in (d - 1, d, d + 1):
            unfold(phi, n, k)
        if n > 0:
            for k in (d - 1, d, d + 1):
                use(phi_monotone, n - 1, k - 1, k)
            use(phi_log_concave, n - 1, d)
            use(phi_log_concave, n - 1, d - 1)
            a, b, c, e = (phi(n - 1, d + k) for k in (-2, -1, 0, 1))
            use(log_concave_sums, a, b, c, e)
    assert phi(n, d - 1) * phi(n, d + 1) <= phi(n, d) * phi(n, d)


def rise(n: int, d: int) -> Rational:
    """The factor by which Φ grows with one more point."""
    return Rational(phi(n + 1, d), phi(n, d))


@lemma
def ratio_falls(a: Rational, b: Rational, c: Rational) -> None:
    """What log-concavity gives for three neighbours in a row."""
    assume(a >= 0 and b >= 0 and c > 0 and a * c <= b * b)
    assert 1 <= (a + 2 * b + c) / (b + c) <= (b + c) / c


@lemma(using=[phi_is_a_count], decreases=lambda n, more, d: more - n)
def rise_falls(n: Count, more: Count, d: Count) -> None:
    """That factor is at least 1, and is no greater for more points."""
    assume(0 <= n <= more and d >= 0)
    with steps():
        unfold(phi, more + 1, d)
        assert phi(more, d - 1) >= 0
        if n < more:
            use(rise_falls, n, more - 1, d)
            use(phi_log_concave, more - 1, d - 1)
            unfold(phi, more, d)
            unfold(phi, more, d - 1)
            use(ratio_falls, phi(more - 1, d - 2), phi(more - 1, d - 1), phi(more - 1, d))
    assert 1 <= rise(more, d) <= rise(n, d)
