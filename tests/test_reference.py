"""The reference page is the one that the code gives, and it leaves no public name out."""

import inspect
import re
import runpy
from pathlib import Path

from test_public_surface import members, public_names

SCRIPT = runpy.run_path(str(Path(__file__).parent.parent / ".ci/reference.py"))


def test_the_page_is_up_to_date():
    is_current = SCRIPT["PAGE"].read_text("utf-8") == SCRIPT["page"]()
    assert is_current, "docs/reference.md is out of date: run `make reference`"


def test_each_name_has_its_docstring_its_parameters_and_its_members():
    page = SCRIPT["page"]()
    for name, thing in public_names():
        module, _, key = name.rpartition(".")
        entry = page.split(f"\n## `{module}`\n")[1].split(f"\n### `{key}`\n")[1].split("\n##")[0]
        assert '"""' in entry, f"{name} has no docstring"
        words = list(inspect.signature(thing).parameters) if inspect.isfunction(thing) else []
        if inspect.isclass(thing):
            words = [line.rpartition(".")[2] for line in members(name, thing) if "(" not in line]
            inherited = [inspect.get_annotations(base) for base in thing.__mro__[1:]]
            words = set(words).difference(["__init__"], *inherited)
        missing = [word for word in words if not re.search(rf"\b{word}\b", entry)]
        assert not missing, name


def test_a_domain_is_shown_as_it_is_called():
    shown = SCRIPT["definition"]("compac.strategies", "reals")
    assert shown.startswith("def reals(steps: int) -> Domain[Calculation]:")
