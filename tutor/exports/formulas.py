"""LaTeX as a tree of plain data, which formulas.typ draws. No part of it is ever run as markup."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import unescape
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

Node = list[Any]
"""Its kind, and then its text or its children."""

LONGEST_LATEX = 1_000
DEEPEST = 20
HIGHLIGHT = r"\htmlClass{changed}"
_DEFINES = re.compile(r"\\(?:(?:re)?new(?:command|environment)|[gex]?def|let|Declare)")
_ESCAPED = {r"\textbackslash{}": "\\", r"\textasciicircum{}": "^", r"\textasciitilde{}": "~"}
_CLASSES = {r"\mathrel": "relation", r"\mathbin": "binary", r"\mathord": "unary"}
_ACCENTS = {
    "¯": "\u0304",
    "^": "\u0302",
    "→": "\u20d7",
    "˙": "\u0307",
    "¨": "\u0308",
    "~": "\u0303",
}


class UndrawableError(Exception):
    pass


@lru_cache(maxsize=4096)
def formula(latex: str) -> Node | None:
    """None unless every part of it can be drawn. It is then better shown as it was typed."""
    if len(latex) > LONGEST_LATEX or _DEFINES.search(latex):
        return None
    for command, kind in _CLASSES.items():
        latex = latex.replace(f"{command}{{{HIGHLIGHT}", rf"{{\class{{{kind}}}")
    latex = latex.replace(HIGHLIGHT, r"\class{normal}").replace("{,}", r"\text{,}")
    latex = re.sub(r"^\{\}(?= )", r"\\;", latex)  # It goes on from a word, as in "cost = 8".
    latex = latex.replace(r"\mathopen{}", "").replace(r"\mathclose{}", "")
    try:
        return _node(convert_to_element(latex.replace(r"^\circ", "°")), 0)
    except Exception:  # Its parser raises whatever it runs into.
        return None


def _node(element: Element, depth: int) -> Node:
    if depth > DEEPEST or (element.tag in _TOKENS and len(element)):
        raise UndrawableError
    if element.tag in _TOKENS:
        node = _TOKENS[element.tag](unescape(element.text or ""), element)
    else:
        node = _layout(element, [_node(child, depth + 1) for child in element])
    return ["changed", element.get("class"), node] if element.get("class") in _KINDS else node


def _layout(element: Element, children: list[Node]) -> Node:
    match element.tag, children:
        case "math" | "mrow" | "mstyle" | "mtd", _:
            return _row(element, children)
        case "mfrac", [top, bottom]:
            return ["stack" if element.get("linethickness") == "0" else "fraction", top, bottom]
        case "msqrt", _:
            return ["root", ["row", *children], None]
        case "mroot", [radicand, index]:
            return ["root", radicand, index]
        case "msup", [base, raised]:
            return ["scripts", base, None, raised]
        case "msub" | "munder", [base, lowered] if element.tag == "msub" or base[0] == "name":
            return ["scripts", base, lowered, None]
        case "msubsup" | "munderover", [base, lowered, raised]:
            return ["scripts", base, lowered, raised]
        case "mover", [base, ["symbol", "―"]]:
            return ["overline", base]
        case "mover", [base, ["symbol", accent]] if accent in _ACCENTS:
            return ["accent", base, _ACCENTS[accent]]
        case "menclose", _ if element.get("notation") in ("box", "updiagonalstrike"):
            return ["box" if element.get("notation") == "box" else "cancel", ["row", *children]]
        case "mtable" | "mtr", _:
            return ["table" if element.tag == "mtable" else "cells", *children]
    raise UndrawableError


def _row(element: Element, children: list[Node]) -> Node:
    """Brackets grow where they were asked to, and around a matrix or a binomial."""
    is_fenced = len(element) and element[0].get("fence") == "true"
    if is_fenced:
        return ["fenced", *children]
    row: list[Node] = []
    for child in filter(lambda each: each != ["row"], children):
        row.append(child)
        if [each[0] for each in row[-3:]] in _ENCLOSED:
            row[-3:] = [["fenced", *row[-3:]]]
    return row[0] if len(row) == 1 else ["row", *row]


def _symbol(text: str, element: Element) -> Node:
    if "\\" in text:  # A command that the parser does not know.
        raise UndrawableError
    if len(text) == 1 and element.get("mathvariant") != "normal":
        return ["symbol", text]
    return ["name" if text.isalpha() and len(text) > 1 else "text", text] if text else ["row"]


def _words(text: str, _: Element) -> Node:
    escapes = "|".join(map(re.escape, _ESCAPED))
    plain = re.sub(rf"{escapes}|\\([{{}}$%&#_])", lambda x: x[1] or _ESCAPED[x[0]], text)
    if re.search(r"\\[a-zA-Z]", re.sub(escapes, "", text)):
        raise UndrawableError
    return ["space", 0.2] if plain.isspace() else ["text", plain]


def _space(_: str, element: Element) -> Node:
    if not (width := re.fullmatch(r"(-?[\d.]+)em", element.get("width", ""))):
        raise UndrawableError
    return ["space", min(max(float(width[1]), 0), 2)]


_TOKENS: dict[str, Callable[[str, Element], Node]] = {
    "mi": _symbol,
    "mo": _symbol,
    "mn": lambda text, _: ["text", text],
    "mtext": _words,
    "mspace": _space,
}
_KINDS = ("normal", *_CLASSES.values())
_ENCLOSED = (["symbol", "table", "symbol"], ["symbol", "stack", "symbol"])
