"""`compac new`."""

import argparse
import keyword
import re
import shlex
from pathlib import Path

import compac.theorems
from compac.engines.catalog import known_theorems
from compac.kernel.errors import require
from compac.support.files import create
from compac.support.terminal import one_line, say

_TEMPLATE = '''"""{title}.

Statement: a threshold that labels $x$ with 1 labels every $y ≥ x$ with 1 too.

Why: the order is transitive.

Not checked: irrational cutoffs and points.

Source: our own derivation.
"""

from collections.abc import Callable

from compac.claims import assume, claim, telling
from compac.kernel import Rational, thresholds


def label(cutoff: Rational, x: Rational) -> int:
    return thresholds().hypothesis(cutoff)(x)


@claim(of=label, main=True)
def labels_never_fall(
    label: Callable[[Rational, Rational], int], cutoff: Rational, x: Rational, y: Rational
) -> None:
    """Going right, the label never goes from 1 to 0."""
    assume(x <= y, "in order")
    telling(x != y)
    assert label(cutoff, x) <= label(cutoff, y)


@labels_never_fall.control
def compares_sizes(cutoff: Rational, x: Rational) -> int:
    """Forgets that a point may be negative."""
    return 1 if abs(x) > cutoff else 0


labels_never_fall.without("in order", "Going left, the label does fall.")
'''


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="such as my_conjecture")
    parser.add_argument(
        "--dir",
        type=Path,
        metavar="DIR",
        help="default: theorems/ in a checkout of compac, and else this folder",
    )


def run(options: argparse.Namespace) -> int:
    name, ours = options.name.removesuffix(".py"), Path(compac.theorems.__file__).resolve().parent
    require(
        re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,99}", name) is not None
        and not keyword.iskeyword(name),
        f"{name!r} can't name a module: use letters, digits and _, as in my_conjecture. The "
        "folder goes in --dir",
    )
    folder = options.dir or Path("theorems" if Path("theorems").resolve() == ours else ".")
    if folder.resolve().is_relative_to(ours):
        require(name not in known_theorems(), f"there is already a theorem named {name}")
    path = folder / f"{name}.py"
    create(path, _TEMPLATE.format(title=name.replace("_", " ").capitalize()))
    say(one_line(f"Wrote {path}. Check it with: {shlex.join(['compac', 'check', str(path)])}"))
    return 0
