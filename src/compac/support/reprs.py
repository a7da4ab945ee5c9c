"""Python's printed forms of functions and objects, as a person would have them."""

import re

# A string is matched first, so that what it holds is left alone.
_FORMS = re.compile(
    r"""(?<!\w)(?P<string>'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")"""
    r"|<function (?P<function>(?:[\w.]|<locals>|<lambda>)+)(?: at 0x\w+)?>"
    r"|<(?:built-in method|method-wrapper) '?(?P<method>\w+)'? of (?P<owner>\w+) object[ \w]*>"
    r"|<built-in function (?P<builtin>\w+)>"
    r"| at 0x[0-9a-f]+(?=[>;])"
)


def _function(qualified: str) -> str:
    maker, _, name = qualified.rpartition(".<locals>.")
    if name != "<lambda>":
        return name
    return f"<a function from {maker.partition('.<')[0]}>" if maker else "<a function>"


def _readable(form: re.Match[str]) -> str:
    if form["function"]:
        return _function(form["function"])
    if form["method"] == "__getitem__":
        return f"<a look-up in a {form['owner']}>"
    if form["method"]:
        return f"<{form['method']} of a {form['owner']}>"
    return form["string"] or form["builtin"] or ""


def readable(text: str) -> str:
    """Text with each function under its name, and with no address."""
    return _FORMS.sub(_readable, text)
