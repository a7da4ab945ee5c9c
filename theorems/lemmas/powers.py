r"""Products and powers.

Statement: inequalities between non-negative numbers may be multiplied. Exponents add and multiply,
and a power of a product is the product of the powers. A power is monotone in its base and in its
exponent. Bernoulli's inequality holds, and so $n < 2^n$. A geometric sum has a closed form.

Why: by induction on the exponent.

Not checked: negative and fractional exponents.

Source: standard.
"""

from compac.claims import assume, lemma, steps, use
from compac.kernel import Rational


@lemma
def product_monotone(a: Rational, b: Rational, c: Rational, d: Rational) -> None:
    """Two inequalities between non-negative numbers may be multiplied."""
    assume(0 <= a <= b and 0 <= c <= d)
    assert 0 <= a * c <= b * d


@lemma
def scaling_monotone(a: Rational, b: Rational, c: Rational) -> None:
    """An inequality may be multiplied by a number that is not negative."""
    assume(a <= b and c >= 0)
    assert a * c <= b * c


@lemma(decreases=lambda a, m, n: n)
def power_add(a: Rational, m: int, n: int) -> None:
    """To multiply two powers of one base is to add their exponents."""
    assume(m >= 0 and n >= 0)
    with steps():
        if n > 0:
            use(power_add, a, m, n - 1)
            assert a ** (m + n - 1) * a == a**m * a ** (n - 1) * a
    assert a ** (m + n) == a**m * a**n


@lemma(decreases=lambda a, m, n: n)
def power_multiply(a: Rational, m: int, n: int) -> None:
    """To take a power of a power is to multiply the exponents."""
    assume(m >= 0 and n >= 0)
    with steps():
        if n > 0:
            use(power_multiply, a, m, n - 1)
            use(power_add, a, m * (n - 1), m)
    assert a ** (m * n) == (a**m) ** n


@lemma(decreases=lambda a, b, n: n)
def power_of_product(a: Rational | int, b: Rational | int, n: int) -> None:
    """A power of a product is the product of the powers."""
    assume(n >= 0)
    with steps():
        if n > 0:
            use(power_of_product, a, b, n - 1)
    assert (a * b) ** n == a**n * b**n


@lemma(decreases=lambda a, b, n: n)
def power_monotone_base(a: Rational, b: Rational, n: int) -> None:
    """A power of a non-negative base is non-negative, grows with it, and is at most 1 if it is."""
    assume(0 <= a <= b and n >= 0)
    with steps():
        if n > 0:
            use(power_monotone_base, a, b, n - 1)
            use(product_monotone, a ** (n - 1), b ** (n - 1), a, b)
    assert 0 <= a**n <= b**n and (b > 1 or b**n <= 1)


@lemma(decreases=lambda a, m, n: n)
def power_monotone_exponent(a: Rational, m: int, n: int) -> None:
    """Powers of a base of at least 1 grow with the exponent, and strictly if it is above 1."""
    assume(a >= 1 and 0 <= m <= n)
    with steps():
        if m < n:
            use(power_monotone_exponent, a, m, n - 1)
    assert a**m <= a**n
    assert a == 1 or m == n or a**m < a**n


@lemma(decreases=lambda a, n: n)
def power_bernoulli(a: Rational, n: int) -> None:
    """Bernoulli's inequality: a power of a non-negative base is above its tangent at 1."""
    assume(a >= 0 and n >= 0)
    with steps():
        if n > 0:
            use(power_bernoulli, a, n - 1)
            use(power_monotone_base, a, a, n - 1)
            sign = 1 if a >= 1 else -1
            use(product_monotone, 0, sign * (a ** (n - 1) - 1), 0, sign * (a - 1))
    assert a**n >= 1 + n * (a - 1)


@lemma
def power_of_two_exceeds(n: int) -> None:
    """A power of 2 exceeds its exponent."""
    assume(n >= 0)
    with steps():
        use(power_bernoulli, 2, n)
    assert n < 2**n


@lemma(decreases=lambda a, n: n)
def power_geometric_sum(a: Rational, n: int) -> None:
    """The first n powers of a add up to (1 - aⁿ) / (1 - a), here with the division cleared."""
    assume(n >= 0)
    with steps():
        if n > 0:
            use(power_geometric_sum, a, n - 1)
            before = sum(a**k for k in range(n - 1))
            assert a * sum(a**k for k in range(n)) == a * (before + a ** (n - 1))
    assert (1 - a) * sum(a**k for k in range(n)) == 1 - a**n
