"""The names that the docs show are all there. After a deliberate change, run this file."""

import argparse
import importlib
import inspect
from pathlib import Path

from compac.engines.refutation import impossibilities
from compac.oracle.methods import METHODS
from compac.tools.cli import COMMANDS

LISTED = Path(__file__).parent / "fixtures/public-surface.txt"
PARTS = ("kernel", "theory", "claims", "strategies", "theorems.laws", "theorems.lemmas", "oracle")
MODULES = ["compac", *(f"compac.{part}" for part in PARTS)]


def public_names():
    for module in map(importlib.import_module, MODULES):
        yield from ((f"{module.__name__}.{key}", getattr(module, key)) for key in module.__all__)


def surface():
    lines = [name for name, _ in public_names()]
    lines += [f"method {method}" for method in METHODS]
    lines += [f"refute {kind}" for kind in impossibilities()]
    for command in COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        importlib.import_module(f"compac.tools.commands.{command}").arguments(parser)
        options = sorted(word for action in parser._actions for word in action.option_strings)
        lines.append(" ".join(["compac", command, *options]))
    return sorted(lines)


def test_no_name_comes_or_goes_by_accident():
    assert LISTED.read_text().splitlines() == surface()


def test_each_public_function_and_class_has_a_docstring():
    defined = [(n, t) for n, t in public_names() if inspect.isfunction(t) or inspect.isclass(t)]
    assert [name for name, thing in defined if not inspect.getdoc(thing)] == []


if __name__ == "__main__":
    LISTED.write_text("".join(f"{line}\n" for line in surface()))
