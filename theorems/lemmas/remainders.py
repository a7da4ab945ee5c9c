r"""Division with remainder, and the greatest common divisor.

Statement: a quotient and a remainder exist, and are unique. Congruent numbers differ by a multiple,
and congruences may be added and multiplied. The gcd is a combination of its two numbers, and their
common divisors are its divisors. Signs are Python's: a remainder has its divisor's.

Why: two remainders are nearer to each other than the divisor is to 0. The rest follows from that,
and for the gcd by induction along Euclid's algorithm.

Not checked: primes and factorization.

Source: standard.
"""

from math import gcd

from compac.claims import assume, every, exhibit, lemma, some, steps, use


@lemma
def division_with_remainder(a: int, d: int) -> None:
    """A number is its quotient times the divisor, plus a remainder between 0 and the divisor."""
    assume(d != 0)
    assert a == a // d * d + a % d
    assert 0 <= a % d < d or d < a % d <= 0


@lemma
def division_unique(a: int, d: int, q: int, r: int) -> None:
    """A number is q times the divisor, plus r between 0 and the divisor, in only one way."""
    assume(a == q * d + r)
    assume(0 <= r < d or d < r <= 0)
    with steps():
        assert (q - a // d) * d == a % d - r
    assert a // d == q and a % d == r


@lemma
def remainder_of_multiple(k: int, d: int) -> None:
    """A multiple of the divisor is divided exactly."""
    assume(d != 0)
    with steps():
        use(division_unique, k * d, d, k, 0)
    assert k * d % d == 0 and k * d // d == k


@lemma
def remainder_congruent(a: int, b: int, d: int) -> None:
    """Two numbers have one remainder just if the divisor divides their difference."""
    assume(d != 0)
    with steps():
        if a % d == b % d:
            use(division_unique, a - b, d, a // d - b // d, 0)
        elif (a - b) % d == 0:
            use(division_unique, a, d, (a - b) // d + b // d, b % d)
    assert (a % d == b % d) == ((a - b) % d == 0)


@lemma
def remainder_of_sum(a: int, b: int, d: int) -> None:
    """The remainder of a sum depends only on those of its terms."""
    assume(d != 0)
    with steps():
        rest = a % d + b % d
        use(division_unique, a + b, d, a // d + b // d + rest // d, rest % d)
    assert (a + b) % d == (a % d + b % d) % d


@lemma
def remainder_of_product(a: int, b: int, d: int) -> None:
    """The remainder of a product depends only on those of its factors."""
    assume(d != 0)
    with steps():
        rest = (a % d) * (b % d)
        assert a * b == (a // d * d + a % d) * b
        assert a % d * b == a % d * (b // d * d + b % d)
        use(division_unique, a * b, d, a // d * b + a % d * (b // d) + rest // d, rest % d)
    assert a * b % d == (a % d) * (b % d) % d


@lemma
def remainder_of_remainder(a: int, m: int, d: int) -> None:
    """Reducing first by a multiple of the divisor doesn't change the remainder."""
    assume(m != 0 and d != 0)
    assume(m % d == 0)
    with steps():
        use(division_unique, a, d, a // m * (m // d) + a % m // d, a % m % d)
    assert a % m % d == a % d


@lemma(decreases=lambda a, b: abs(b))
def gcd_bezout(a: int, b: int) -> None:
    """Bézout's identity: the gcd is a combination of its two numbers, with integer weights."""
    with steps():
        if b == 0:
            exhibit(1, -1, 0)
        else:
            use(gcd_bezout, b, a % b)
            g, r = gcd(a, b), a % b
            u = some(u for u in every(int) if any(u * b + v * r == g for v in every(int)))
            v = some(v for v in every(int) if u * b + v * r == g)
            assert v * a + (u - v * (a // b)) * b == g
            exhibit(v, u - v * (a // b))
    assert any(u * a + v * b == gcd(a, b) for u in every(int) for v in every(int))


@lemma(decreases=lambda a, b, d: abs(b))
def gcd_divisors(a: int, b: int, d: int) -> None:
    """The common divisors of two numbers are just the divisors of their gcd."""
    assume(d != 0)
    with steps():
        if b == 0:
            use(remainder_of_multiple, 0, d)
            use(remainder_congruent, 0, a, d)
        else:
            use(gcd_divisors, b, a % b, d)
            if b % d == 0:
                use(remainder_of_remainder, a, b, d)
    assert (gcd(a, b) % d == 0) == (a % d == 0 and b % d == 0)


@lemma
def gcd_greatest(a: int, b: int, d: int) -> None:
    """No common divisor is greater than the gcd, unless both numbers are 0."""
    assume(a != 0 or b != 0)
    assume(d != 0 and a % d == 0 and b % d == 0)
    with steps():
        use(gcd_divisors, a, b, d)
    assert d <= gcd(a, b)
