"""Output for a person at a terminal. Text from users is never read as markup or as escapes."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Besides the control characters: other line breaks, and the marks that reorder what follows.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

FORMULA = r"(?<!\\)\$(?!\s)([^$]*[^$\s])\$(?!\d)"
"""TeX between dollar signs, by Pandoc's rule, under which "$5 and $6" is none."""


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: _escaped(ord(match[0])), text)


def _escaped(code: int) -> str:
    return f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"


def one_line(text: object) -> str:
    """For a user's text among ours, so that it can't start a line that reads as ours."""
    return printable(str(text)).replace("\n", "\\n")


def say(text: str = "") -> None:
    print(printable(text))


def without_markup(prose: str) -> str:
    """Prose whose mathematics is between dollar signs, as it reads best without typesetting."""

    def plain(match: re.Match[str]) -> str:
        formula = re.sub(r"([_^])\{(-?(?:\d+|\w))\}", r"\1\2", match[1])
        formula = re.sub(r"([_^])\{([^{}]*)\}", r"\1(\2)", formula)
        return re.sub(r"\\([{}])|\\(?=[a-z])", lambda escape: escape[1] or "", formula)

    return re.sub(FORMULA, plain, prose)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int, str], None]]:
    """Gives a function of the work done, the total and a label. It draws only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total, label: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = [
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
    ]
    # No thread refreshes it, because the runner forks.
    with Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("starting", total=None)
        yield lambda done, total, label: bar.update(
            task, completed=done, total=total, description=one_line(label), refresh=True
        )
