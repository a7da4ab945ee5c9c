"""The prover's model of Python, against CPython.

Each input is symbolic, and is pinned to one value by a hypothesis. So the prover goes the way that
it does with no bound, and yet CPython can say what is true. Set COMPAC_PROVER_PROGRAMS for more
programs, and run with -s to see the counts. `test_prover_generated` does the same with lemmas,
contracts and inputs of other types.
"""

import dataclasses
import os
import re
import sys
import textwrap
from collections import Counter
from itertools import count

import pytest
from prover_programs import PARAMETERS, PRELUDE, Program, generated

from compac.claims import proof
from compac.claims.invariants import Invariant, watching
from compac.claims.proofs import proof_spec_of
from compac.kernel import Rational
from compac.prover.engine import ProverRun
from compac.prover.library import LIBRARY

PROGRAMS = int(os.environ.get("COMPAC_PROVER_PROGRAMS", 160))
WORK = 100_000
FLOOR = 0.6  # of the programs that return, the share whose result must be proved

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


def pins(inputs, body):
    for name, value in inputs.items():
        if not re.search(rf"\b{name}\b", f"a {body}"):
            continue
        if isinstance(value, (list, tuple)):
            yield f"len({name}) == {len(value)}"
            yield from (f"{name}[{k}] == {item!r}" for k, item in enumerate(value))
        else:
            yield f"{name} == {value!r}"


def near(value):
    """A value that is not equal to it."""
    if isinstance(value, (list, tuple)):
        return type(value)([*value[:-1], near(value[-1])] if value else [0])
    if dataclasses.is_dataclass(value):
        return dataclasses.replace(value, right=value.right + 1)
    return not value if value is None or isinstance(value, bool) else value + 1


class Judge:
    def __init__(self, folder):
        self.files = (folder / f"program_{k}.py" for k in count())
        self.prelude = self.load(PRELUDE, {"__name__": __name__})

    def load(self, text, names):
        file, names = next(self.files), dict(names)
        file.write_text(text, encoding="utf-8")
        exec(compile(text, file, "exec", dont_inherit=True), names)
        return names

    def __call__(self, program, above=""):
        """What the prover makes of a program. It fails if that is anything false."""
        names, states = self.load(f"{above}\n{program.source}", self.prelude), []

        def record(done, m, n):
            return not states.append((done, m, n))

        def proves(statement, known=states):
            text = (
                f"def stated({PARAMETERS}):\n"
                + "".join(f"    assume({pin})\n" for pin in pins(program.inputs, program.body))
                + f"    result = program({', '.join(program.inputs)})\n    {statement}\n"
                + f"def seen(done: int, m: int, n: int):\n    return (done, m, n) in {known}\n"
                + f"def left(done):\n    return {len(known)} - done\n"
            )
            made = self.load(text, names)
            stated = proof(made["stated"])
            if program.carries:
                stated.invariant(of=names["program"], decreases=made["left"])(made["seen"])
            self.gap = ProverRun(WORK, 0).gap_in(proof_spec_of(stated))
            return self.gap is None

        shown = f"{program.source}\non {program.inputs}"
        try:
            with watching([Invariant(names["program"], 0, record, None)] * program.carries):
                result = names["program"](**program.inputs)
        except Exception as error:
            assert not proves("pass"), f"{shown}\nis proved safe, but raises {error!r}"
            return "raises"
        if len(states) > 1:
            is_misled = proves(f"assert result != {result!r}", known=states[:-1])
            assert not is_misled, f"{shown}\ngets a false result from a false invariant"
        if not proves("pass"):
            return "refused" if self.gap.is_refusal else "not proved safe"
        for falsehood in (f"result != {result!r}", f"result == {near(result)!r}"):
            assert not proves(f"assert {falsehood}"), f"{shown}\nis proved to have {falsehood}"
        return "proved" if proves(f"assert result == {result!r}") else "safe"


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    return Judge(tmp_path_factory.mktemp("programs"))


def test_nothing_false_is_proved_of_a_generated_program_and_most_results_are(judge):
    fates = Counter(judge(generated(seed)) for seed in range(PROGRAMS))
    share = fates["proved"] / (PROGRAMS - fates["raises"])
    print(f"\n{PROGRAMS} programs: {dict(fates)}. {share:.0%} of the results are proved.")
    assert share >= FLOOR, fates
    assert fates["raises"] >= PROGRAMS // 20, fates


INPUTS = {
    "a": -7,
    "b": 2,
    "c": 1,
    "p": True,
    "q": Rational(-7, 2),
    "r": Rational(1, 3),
    "xs": [3, -1, 4],
    "ys": (5, 0),
    "qs": [Rational(1, 2)],
}


def written(text):
    """What comes before a line of dashes is at the top of the module."""
    above, _, body = textwrap.dedent(text).rpartition("---\n")
    return Program(body.strip(), INPUTS), above


# Random programs seldom come to these corners. Each may be refused, but not got wrong.
TRAPS = {
    "iter keeps what a generator returns": "return list(relayed(lambda: iter(framed(a, (), b))))",
    "a comprehension binds a variable twice": """
        return [x for x in [a] for _ in (0, 1) for x in [x + 1]]
    """,
    "a default changes a variable in a loop": """
        for x in xs:
            f = lambda t=(n := 1): t
        return n
    """,
    "an annotation changes a variable": """
        def f(t: (n := 1)): pass
        return n
    """,
    "an annotation raises": """
        def f() -> 1 // n: pass
    """,
    "an earlier item raises another error": """
        try:
            return [even(10 // x) for x in (*ys, 10)]
        except Odd:
            return 0
    """,
    "a subclass inherits an equality of fewer fields": """
        @dataclass(frozen=True, eq=False)
        class Triple(Pair):
            third: int = 0
        ---
        return Triple(a, b, 0) == Triple(a, b, c)
    """,
    "a property hides a field": """
        class Fixed(Pair):
            @property
            def left(self): return 0
        ---
        return Fixed(a).left
    """,
    "an equality gives a number": """
        class Loose(Cell):
            def __eq__(self, other): return self.held
        ---
        return (Loose(b) == 0) + 0
    """,
    "an error picks its own class": """
        try:
            raise OSError(2, "")
        except FileNotFoundError:
            return 1
        except OSError:
            return 2
    """,
    "an error can't be made": """
        try:
            raise UnicodeDecodeError
        except ValueError:
            return 1
    """,
    "a pattern names a field twice": """
        match Pair(a, b):
            case Pair(x, left=y):
                return x + y
    """,
    "a generator is asynchronous": "return list(x async for x in xs)",
    "closures share a variable": "return [f() for f in [lambda: x for x in (a, b)]]",
    "a generator reads a variable late": "g = (x + n for x in xs)\nn = 1\nreturn list(g)",
    "a loop changes what its items read": """
        for x in (n + y for y in (1, 2)):
            n += x
        return n
    """,
    "a list grows under its loop": """
        out = [a]
        for x in out:
            if len(out) < 3:
                out.append(x)
        return len(out)
    """,
    "a list is changed in place": "alias = xs = [a]\nxs += [b]\nreturn alias",
    "an item is set in an argument": "alias = xs\nxs[0] = a\nreturn alias",
    "an item is set in a row": "rows = [[a]]\nrow = rows[0]\nrow[0] = b\nreturn rows",
    "an item is set in a repeated row": "rows = list([[a]] * 2)\nrows[0][0] = b\nreturn rows",
    "an item is set from inside": "out = [a]\ndef f():\n    out[0] = b\nf()\nreturn out",
    "an item is set under a generator": """
        out = [a]
        g = (out[0] for _ in ys)
        out[0] = b
        return list(g)
    """,
    "an item is set under its loop": """
        out = [a, b]
        for x in out:
            out[1] = 0
        return x
    """,
    "an item is set in a loop of any length": """
        out = [a]
        for x in xs:
            out[0] = x
        return out
    """,
    "an index rebinds its list": "out = [a]\nout[len(out := [b, b]) - 2] = c\nreturn out",
    "an item is set past the end": "out = list(xs)\nout[3] = a\nreturn out",
    "a slice is set": "out = list(xs)\nout[:2] = [a]\nreturn out",
    **{
        f"a named tuple in `{use}`": f"""
            from typing import NamedTuple
            class Both(NamedTuple):
                first: int
                second: int = 0
                {member}
            ---
            return {use}
        """
        for use, member in [
            ("Both(a) == (a, 0)", ""),
            ("[(a, 0)] == [Both(a)]", ""),
            ("(a, 0) in [Both(a)]", ""),
            ("Both(a) == Both(a, 1), Both(a) != Both(a), Both(a) in [Both(0), Both(1)]", ""),
            ("Both(a) == Both(a + 1)", "def __eq__(self, other): return True"),
            ("isinstance(Both(a), tuple), bool(Both(0))", ""),
            ("Both(a).first", "def __getattribute__(self, name): return 0"),
        ]
    },
    "an iterator is zipped with itself": "it = iter(ys)\nreturn list(zip(it, it))",
    "an iterator is read in a loop": "it = iter(xs)\nreturn [next(it) for _ in ys]",
    "a default is shared between calls": """
        def grow(out=[]):
            out.append(0)
            return len(out)
        ---
        return grow() + grow()
    """,
    "a variable is changed from inside": "def f():\n    nonlocal n\n    n = 1\nf()\nreturn n",
    "finally has the last word": "try:\n    return a\nfinally:\n    return b",
    "an error of Python's is caught": "try:\n    return xs[9]\nexcept IndexError:\n    return 0",
    "an index is negative": "return xs[-c], xs[-c:], xs[:-c]",
    "ints are divided": "return c / 3 == r",
    "an exponent is negative": "return 2 ** -c == 0",
    "equal lists are not one list": "return xs[:] is xs",
    "True is not 1 to a pattern": "match c:\n    case True:\n        return 1\nreturn 0",
    "a slice has a step": "return xs[::-1]",
}


@pytest.mark.parametrize("text", TRAPS.values(), ids=TRAPS)
def test_a_corner_of_python_is_modelled_or_refused(judge, text):
    if text is TRAPS["an annotation changes a variable"] and sys.version_info >= (3, 14):
        pytest.skip("Python itself refuses it")
    judge(*written(text))


# So that no model is tested only by being refused.
PROVED = [
    "return a // b, a % b, a // -2, a % -2, b // a, b % a, a**3",
    "return 2 ** (c - 1), a >> c, a << c",
    "return floor(q), ceil(q), abs(q), q / r, int(p), bool(r), isqrt(-a), gcd(0, a + 7)",
    "return (a - a).bit_length(), abs(a) < 2 ** a.bit_length() <= 2 * abs(a), a.bit_length() < 0",
    "return (-77).bit_length(), (64).bit_length(), isqrt(80), isqrt(81)",
    "return kind(sum(qs[1:])), kind(sum(qs))",
    "return min(xs), max(x * 2 for x in xs if x < 4), max(qs[1:], default=None), min(p, c)",
    "return sum(qs[1:], q), unfolded(lambda k: xs[k], 0, len(xs))",
    "return list(enumerate(xs, a)), tuple(zip(reversed(xs), ys)), list(map(abs, xs[-2:]))",
    "return all(xs), any(ys), all_of(ys), any_of(xs), next(iter(xs)), xs.index(4), ys.index(0)",
    "return ys.__getitem__(c), replace(Pair(a), right=b), cell(a).held, len(Cell(b))",
    "return xs.__getitem__(c), list(range(a, b, 3)), list(range(b, a, -2))",
    "return 4 in set(xs), -77 in set(xs)",
    "out = list(xs)\nout[c] = a\nout[-1] = out[c] + b\nreturn out",
    "from compac.kernel import Run\n---\nreturn Run(p, nonblank=b, steps=a).steps",
    "m, *rest, n = xs\nreturn m, rest, n",
    "return next(x + y for x in reversed(xs) for y in range(x) if y > c)",
]


def test_each_model_in_the_library_is_part_of_a_result_that_is_proved(judge, monkeypatch):
    unused = set(LIBRARY)

    def watched(real, run):
        return lambda args, named: unused.discard(real) or run(args, named)

    for real, run in LIBRARY.items():
        monkeypatch.setitem(LIBRARY, real, watched(real, run))
    for text in PROVED:
        assert judge(*written(text)) == "proved", (text, judge.gap)
    assert not unused
