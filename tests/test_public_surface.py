"""Nothing public disappears or changes. After a deliberate addition, run this file to list it."""

import argparse
import dataclasses
import importlib
import inspect
import re
from pathlib import Path

import compac
from compac.engines.catalog import known_theorems, select
from compac.engines.refutation import impossibilities
from compac.oracle.methods import METHODS
from compac.tools.cli import COMMANDS

LISTED = Path(__file__).parent / "fixtures/public-surface.txt"
MODULES = [
    "compac",
    *(
        f"compac.{name}"
        for name in (
            "kernel",
            "theory",
            "claims",
            "strategies",
            "theorems.laws",
            "theorems.lemmas",
            "oracle",
        )
    ),
]


def described(name, thing):
    """A line for a thing, and one for each parameter, so that a new option is only an addition."""
    yield name
    parameters = inspect.signature(thing).parameters.values() if inspect.isfunction(thing) else []
    public = [p for p in parameters if p.name not in ("self", "cls")]
    if not any(p.name.startswith("_") for p in public):
        for place, p in enumerate(public):
            plain = p.default is None or isinstance(p.default, (int, float, str, tuple))
            default = "" if p.default is p.empty else f" = {p.default!r}" if plain else " = ..."
            where = f"{place} " if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD) else ""
            yield f"{name}({where}{p.kind.name.lower()} {p.name}{default})"


def members(name, kind):
    fields = (
        [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    yield from (
        f"{name}.{field}" for field in [*fields, *getattr(kind, "_fields", [])] if field[0] != "_"
    )
    for key in vars(kind):
        operator = re.fullmatch(
            r"__(init|call|contains|r?(add|sub|mul|truediv)|pow|neg|abs|[lg][te]|floor|ceil|float)__",
            key,
        )
        if (key[0] != "_" or operator) and not (getattr(kind, "_is_protocol", False) and operator):
            yield from described(f"{name}.{key}", getattr(kind, key))


def public_names():
    for module in map(importlib.import_module, MODULES):
        yield from ((f"{module.__name__}.{key}", getattr(module, key)) for key in module.__all__)


def surface():
    lines = [
        *(f"method {m}" for m in METHODS),
        *(f"theorem {t}" for t in known_theorems()),
        *(f"claim {t.selector(c)}" for t in select([]) for c in t.claims),
        *(f"refute {k}" for k in impossibilities()),
    ]
    for name, thing in public_names():
        lines += described(name, thing)
        if inspect.isclass(thing) and thing.__module__.startswith("compac"):
            lines += members(name, thing)
    # It needs scikit-learn, so no `__all__` has it.
    for key in ("__init__", "fit", "predict", "decision_function"):
        lines += described(f"compac.ExactClassifier.{key}", getattr(compac.ExactClassifier, key))
    for command in COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        importlib.import_module(f"compac.tools.commands.{command}").arguments(parser)
        for action in parser._actions:
            for word in action.option_strings or [action.metavar]:
                lines += [
                    f"compac {command} {word} {choice}".strip() for choice in action.choices or [""]
                ]
                if word == "--encoding":  # it takes any codec, and these are promised by name
                    lines += [
                        f"compac {command} {word} {action.type(f'utf-16-{e}e')}" for e in "bl"
                    ]
        lines.append(f"compac {command}")
    return set(lines)


def test_nothing_listed_is_gone_or_changed():
    assert set(LISTED.read_text().splitlines()) - surface() == set()


def test_nothing_is_public_by_accident():
    # A new theorem is one file, and needs no entry until it is released.
    unlisted = surface() - set(LISTED.read_text().splitlines())
    assert {line for line in unlisted if not line.startswith(("theorem ", "claim "))} == set()


def test_each_public_name_is_documented():
    pages = Path(__file__).parent.parent.glob("docs/*.md")
    docs = "".join(page.read_text() for page in pages if page.name != "reference.md")
    for name, thing in public_names():
        assert re.search(rf"\b{name.rpartition('.')[2]}\b", docs), name
        assert inspect.getdoc(thing) or not (inspect.isfunction(thing) or inspect.isclass(thing)), (
            name
        )


if __name__ == "__main__":
    old = set(LISTED.read_text().splitlines()) if LISTED.exists() else set()
    LISTED.write_text("".join(f"{line}\n" for line in sorted(old | surface())))
