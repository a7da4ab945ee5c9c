"""Prose with formulas between dollar signs, as HTML. Whatever else it holds stays text."""

import re
from xml.etree import ElementTree

from latex2mathml.converter import convert
from markupsafe import Markup, escape

from compac.support.terminal import FORMULA

_ELEMENTS = {
    "math",
    "mrow",
    "mi",
    "mn",
    "mo",
    "mtext",
    "mspace",
    "msub",
    "msup",
    "msubsup",
    "mfrac",
    "msqrt",
    "mroot",
    "mover",
    "munder",
    "munderover",
}
_ATTRIBUTES = {"stretchy", "fence", "form", "mathvariant", "linethickness", "accent"}
_RELATIONS = set("≤≥≠∈∉⊆⊂⊇∖∪∩×→↦·−±∘≈⇒⇔∧∨")
_SIGNS = set("⌊⌋⌈⌉∑∏√′…{}%")
_FUNCTIONS = ("log", "ln", "exp", "min", "max", "sup", "inf", "lim", "sin", "cos", "tan", "gcd")
_OPENING = set("([{⌊⌈⟨")
_BREAKS = set("=<>≤≥≠≈⇒⇔+−,")
_CODE = Markup("<code>{}</code>")
_SHORT = 16  # symbols, up to which a formula stays on one line
# Text and commands are matched first, and kept. A bare % would start a comment.
_BARE = re.compile(
    r"\\(?:text[a-z]*|mathrm|operatorname)\{[^{}]*\}|\\(?:[a-zA-Z]+|.)"
    rf"|(%|(?<![a-zA-Z])(?:{'|'.join(_FUNCTIONS)})(?![a-zA-Z]))"
)


def _rebuilt(element: ElementTree.Element) -> Markup:
    """Written out afresh from a short list of elements, so that a formula can't carry markup."""
    tag, text = element.tag.rpartition("}")[2], element.text or ""
    if tag not in _ELEMENTS:
        raise ValueError(tag)
    kept = {key: value for key, value in element.attrib.items() if key in _ATTRIBUTES}
    if tag == "mi" and text in _RELATIONS | _SIGNS:
        tag = "mo"
    if tag == "mo" and text in "|⌊⌋⌈⌉{}()[]/":
        kept = {"stretchy": "false", "lspace": "0", "rspace": "0"} | kept
    if tag in ("mi", "mo") and text in _FUNCTIONS:
        tag, kept = "mo", {"lspace": "0.17em", "rspace": "0.17em"}
    attributes = Markup("").join(Markup(' {}="{}"').format(*pair) for pair in kept.items())
    inside = escape(text) + Markup("").join(map(_rebuilt, element))
    return Markup("<{0}{1}>{2}</{0}>").format(tag, attributes, inside)


def _in_pieces(row: ElementTree.Element) -> ElementTree.Element:
    """A formula with its symbols in groups, so that a line may end between two of them."""
    math = ElementTree.Element("math")
    piece = ElementTree.SubElement(math, "mrow")
    for symbol in row:
        if symbol.text in _OPENING and len("".join(piece.itertext())) > _SHORT // 2:
            piece = ElementTree.SubElement(math, "mrow")
        piece.append(symbol)
        if symbol.text in _BREAKS and len(piece) > 1 and piece[-2].text not in _OPENING:
            symbol.set("form", "infix")
            piece = ElementTree.SubElement(math, "mrow")
    return math


def _formula(tex: str, stop: str) -> Markup:
    """The `stop` after a long formula goes inside it, and so never starts a line."""
    try:
        spelt = _BARE.sub(lambda found: f"\\{found[1]} " if found[1] else found[0], tex)
        math = ElementTree.fromstring(convert(spelt))
        if len("".join(math.itertext())) <= _SHORT:
            return _rebuilt(math) + stop
        math = _in_pieces(math[0])
        ElementTree.SubElement(math[-1], "mtext").text = stop
        return _rebuilt(math)
    except Exception:  # the converter has many ways to fail on TeX that it doesn't know
        return _CODE.format(tex) + stop


def typeset(prose: str) -> Markup:
    pieces, done = [], 0
    for found in re.finditer(rf"{FORMULA}([.,;:]?)|`([^`]+)`", prose):
        tex, stop, code = found.groups()
        pieces += [prose[done : found.start()], _formula(tex, stop) if tex else _CODE.format(code)]
        done = found.end()
    return Markup("").join([*pieces, prose[done:]])


def capitalised(text: str) -> str:
    """The text with a capital Latin letter first. A Greek one is a symbol, and stays."""
    return re.sub("^[a-z]", lambda first: first[0].upper(), text)
