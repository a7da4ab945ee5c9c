"""The library of lemmas, as an author meets it: each can be applied, and proves nothing false."""

import ast
import re
import runpy
from collections.abc import Callable
from math import gcd
from pathlib import Path

import pytest

from compac.claims import assume, lemma, use
from compac.claims.domains import Replay
from compac.claims.proofs import proof_spec_of
from compac.engines.catalog import select
from compac.engines.random import search_randomly
from compac.engines.search import PROFILES, Search
from compac.kernel import Rational, empirical_error
from compac.prover.engine import ProverRun
from compac.theorems import lemmas

ROOT = Path(__file__).parent.parent
MODULES = ["counting", "powers", "remainders", "sums"]
WORK = PROFILES["standard"].proving

Numbers = Callable[[int], int]
Test = Callable[[int], bool]
Sample = list[tuple[Rational, int]]
Classifier = Callable[[Rational], int]


@pytest.fixture(scope="module")
def attempt():
    """One for all the tests, so that each lemma is proved once."""
    return ProverRun(WORK, 0)


# Authors' proofs. The plugin collects each as a test, and runs it under all the engines.


@lemma
def log_of_8(m: int) -> None:
    assume(m >= 0 and 2**m <= 8)
    if m >= 4:
        use(lemmas.power_monotone_exponent, 2, 4, m)
    assert m <= 3


@lemma
def multiples(k: int, d: int) -> None:
    assume(d > 0)
    use(lemmas.remainder_of_multiple, k, d)
    assert (k * d) % d == 0


@lemma
def euclid_step(x: int, y: int, d: int) -> None:
    assume(d > 0 and y > 0 and y % d == 0)
    use(lemmas.remainder_of_remainder, x, y, d)
    assert (x % d == 0) == (x % y % d == 0)


def euclid(a: int, b: int) -> int:
    x, y = a, b
    while y != 0:
        x, y = y, x % y
    return x


@lemma(of=euclid)
def euclid_keeps_divisors(f: Callable[[int, int], int], a: int, b: int, d: int) -> None:
    assume(a >= 0 and b >= 0 and d > 0)
    assert (f(a, b) % d == 0) == (a % d == 0 and b % d == 0)


@euclid_keeps_divisors.invariant(decreases=lambda y: y)
def same_divisors(a: int, b: int, d: int, x: int, y: int) -> bool:
    if y > 0 and y % d == 0:
        use(euclid_step, x, y, d)
    return x >= 0 and y >= 0 and (x % d == 0 and y % d == 0) == (a % d == 0 and b % d == 0)


@lemma
def congruent_modulo_their_difference(x: int, y: int) -> None:
    assume(x != y)
    use(lemmas.remainder_of_multiple, 1, x - y)
    use(lemmas.remainder_congruent, x, y, x - y)
    assert x % (x - y) == y % (x - y)


def tightest(sample: Sample) -> Classifier:
    pos = [x for x, y in sample if y == 1]
    if not pos:
        return lambda x: 0
    lo, hi = min(pos), max(pos)
    return lambda x: int(lo <= x <= hi)


@lemma(of=tightest)
def tightest_fits(
    learn: Callable[[Sample], Classifier], sample: Sample, a: Rational, b: Rational
) -> None:
    assume(all(y == int(a <= x <= b) for x, y in sample))
    h = learn(sample)
    use(lemmas.count_zero_iff_none, sample, lambda example: h(example[0]) != example[1])
    assert empirical_error(h, sample) == 0


@lemma
def odd_numbers_add_up_to_a_square(n: int) -> None:
    assume(n >= 0)
    use(lemmas.sum_telescopes, lambda k: Rational(2 * k + 1), lambda k: Rational(k * k), 0, n)
    assert sum(2 * k + 1 for k in range(n)) == n * n


@lemma
def int_sums_are_linear(f: Numbers, g: Numbers, c: int, n: int) -> None:
    ks, scaled = list(range(n)), lambda k: Rational(c * f(k))
    use(lemmas.sum_scale, ks, c, lambda k: Rational(f(k)), scaled)
    use(lemmas.sum_add, ks, scaled, lambda k: Rational(g(k)), lambda k: Rational(c * f(k) + g(k)))
    assert sum(c * f(k) + g(k) for k in range(n)) == (
        c * sum(f(k) for k in range(n)) + sum(g(k) for k in range(n))
    )


@lemma
def a_sum_of_small_ints_is_small(xs: list[int]) -> None:
    assume(all(abs(x) <= 9 for x in xs))
    use(lemmas.sum_triangle, xs, lambda x: Rational(x), lambda x: Rational(9))
    use(lemmas.sum_constant, xs, lambda x: Rational(9), 9)
    assert abs(sum(xs)) <= 9 * len(xs)


@lemma
def a_filtered_sum_is_monotone(xs: list[Rational]) -> None:
    use(lemmas.sum_monotone, [x for x in xs if x > 0], lambda x: x, lambda x: 2 * x)
    assert sum(x for x in xs if x > 0) <= sum(2 * x for x in xs if x > 0)


@lemma
def weights_are_at_most_1(weights: list[Rational]) -> None:
    assume(all(w >= 0 for w in weights) and sum(weights) == 1)
    use(lemmas.sum_at_least_term, weights, lambda w: w)
    use(lemmas.sum_nonnegative, weights, lambda w: w)
    assert all(w <= 1 for w in weights) and any(w > 0 for w in weights)


@lemma
def int_sums_split(f: Numbers, n: int) -> None:
    assume(n >= 0)
    use(lemmas.sum_split_range, lambda k: Rational(f(k)), 0, n, 2 * n)
    assert sum(map(f, range(2 * n))) == sum(map(f, range(n))) + sum(map(f, range(n, 2 * n)))


@lemma
def rational_sums_swap(f: Callable[[int, int], Rational], m: int, n: int) -> None:
    use(lemmas.sum_swap, list(range(m)), list(range(n)), f)
    assert sum(sum(f(i, j) for j in range(n)) for i in range(m)) == (
        sum(sum(f(i, j) for i in range(m)) for j in range(n))
    )


@lemma
def int_sums_swap(f: Callable[[int, int], int], xs: list[int], ys: list[int]) -> None:
    use(lemmas.sum_swap, xs, ys, lambda x, y: Rational(f(x, y)))
    assert sum(sum(f(x, y) for y in ys) for x in xs) == sum(sum(f(x, y) for x in xs) for y in ys)


@lemma
def laws_of_int_powers(a: int, b: int, n: int) -> None:
    assume(n >= 0)
    use(lemmas.power_of_product, a, b, n)
    assert (a * b) ** n == a**n * b**n
    use(lemmas.power_add, a, n, n)
    assert a ** (2 * n) == a**n * a**n
    use(lemmas.power_multiply, 2, 3, n)
    assert 2 ** (3 * n) == 8**n


@lemma
def bounds_on_int_powers(n: int) -> None:
    assume(n >= 0)
    use(lemmas.power_of_two_exceeds, n)
    use(lemmas.power_monotone_base, 2, 3, n)
    use(lemmas.power_geometric_sum, 2, n)
    assert n <= sum(2**k for k in range(n)) < 3**n


@lemma
def powers_of_a_chance(e: Rational, n: int) -> None:
    assume(0 <= e <= 1 and n >= 0)
    use(lemmas.power_bernoulli, 1 - e, n)
    use(lemmas.power_monotone_base, 1 - e, 1 - e, n)
    assert 1 - n * e <= (1 - e) ** n <= 1


@lemma
def sums_and_products_of_multiples(a: int, b: int, c: int, d: int) -> None:
    assume(d > 0 and a % d == 0 and b % d == 0)
    use(lemmas.remainder_of_product, a, c, d)
    use(lemmas.remainder_of_sum, a * c, b, d)
    assert (a * c + b) % d == 0


@lemma
def coprime_numbers_share_no_factor(a: int, b: int, d: int) -> None:
    assume(gcd(a, b) == 1 and d > 0 and a % d == 0 and b % d == 0)
    use(lemmas.gcd_greatest, a, b, d)
    assert d == 1


@lemma
def counts_over_a_range(p: Test, q: Test, n: int) -> None:
    assume(n >= 0)
    use(lemmas.count_bounds, list(range(n)), p)
    use(lemmas.count_monotone, list(range(n)), lambda k: p(k) and q(k), p)
    assert sum(p(k) and q(k) for k in range(n)) <= len([k for k in range(n) if p(k)]) <= n


@lemma
def few_are_hit(xs: list[int], tests: list[Test]) -> None:
    assume(all(len([x for x in xs if test(x)]) <= 1 for test in tests))
    use(lemmas.count_union_bound, xs, tests, lambda x, test: test(x))
    use(lemmas.sum_monotone, tests, lambda t: Rational(sum(map(t, xs))), lambda t: Rational(1))
    use(lemmas.sum_constant, tests, lambda t: Rational(1), 1)
    assert len([x for x in xs if any(test(x) for test in tests)]) <= len(tests)


@lemma
def remainders_repeat(xs: list[int]) -> None:
    assume(len(xs) > 20)
    use(lemmas.count_pigeonhole, xs, lambda x: x % 10, 10, 2)
    assert any(len([x for x in xs if x % 10 == j]) > 2 for j in range(10))


# The library itself.


def test_each_lemma_is_exported():
    assert sorted(c.name for t in select(MODULES) for c in t.claims) == lemmas.__all__


def test_the_docs_list_each_lemma_with_its_inputs():
    rows = re.findall(r"^\| `(\w+)` \| `(.*?)` \|", (ROOT / "docs/lemmas.md").read_text(), re.M)
    inputs = {
        name: ", ".join(proof_spec_of(getattr(lemmas, name)).types) for name in lemmas.__all__
    }
    assert dict(rows) == inputs


@pytest.mark.parametrize("name", lemmas.__all__)
def test_a_plain_case_meets_the_hypotheses(name):
    """And no list in it is empty, since that meets any hypothesis about each item."""
    argument = proof_spec_of(getattr(lemmas, name))
    for seed in range(40):
        for found in search_randomly(argument, None, Search(False), 50, str(seed)):
            case = argument.run(Replay(found))
            if case.status == "telling" and [] not in case.inputs.values():
                return
    pytest.fail("no case is telling")


# A lemma, some of its text, and a slip that makes it false.
SLIPS = [
    ("sum_monotone", "<= sum(g", "< sum(g"),
    ("sum_at_least_term", "f(x) >= 0 for", "f(x) >= -1 for"),
    ("sum_split_range", "a <= b <= c", "b <= c"),
    ("sum_telescopes", "g(b) - g(a)", "g(b + 1) - g(a)"),
    ("product_monotone", "0 <= c <= d", "c <= d"),
    ("power_monotone_exponent", "a >= 1", "a >= 0"),
    ("power_geometric_sum", "1 - a**n", "1 - a ** (n + 1)"),
    ("division_unique", "0 <= r < d", "0 <= r <= d"),
    ("gcd_greatest", "a != 0 or b != 0", "True"),
    ("count_bounds", "<= len(xs)", "< len(xs)"),
    ("count_pigeonhole", "len(xs) > n * k", "len(xs) >= n * k"),
]


@pytest.mark.parametrize(("name", "right", "wrong"), SLIPS)
def test_a_false_variant_is_not_proved(attempt, tmp_path, name, right, wrong):
    original = proof_spec_of(getattr(lemmas, name))
    module = original.function.__module__
    text = Path(original.function.__code__.co_filename).read_text()
    [node] = [n for n in ast.parse(text).body if getattr(n, "name", "") == name]
    source = "\n".join(text.splitlines()[node.decorator_list[0].lineno - 1 : node.end_lineno])
    assert source.count(right) == 1
    helper = ", _first" * ("_first" in source)
    header = f"from {module} import *\nfrom {module} import lemma{helper}\n"
    (file := tmp_path / "variant.py").write_text(header + source.replace(right, wrong))
    gap = attempt.gap_in(proof_spec_of(runpy.run_path(str(file))[name]))
    assert gap is not None and not gap.is_refusal
