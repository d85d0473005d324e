"""The operations that a sentence speaks of, and those that a calculation does."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from correction.expressions.tree import Expr, Op

UNIT = r"(?! ?(?:roots?|units?|f[eo]+t|inch|in\b|yards?|miles?|\w*met[re]+s?|[ck]?m\b))"
SAID = {
    name: re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
    for name, words in {
        "+": r"add(?:s|ed|ing)?|plus",
        "-": r"subtract\w*|minus|t(?:ake|akes|aking|ook) (?:\w+ )?(?:away|off)",
        "×": r"multipl(?:y|ies|ied|ying)|times(?:ed|ing)? (?:by|it|them)",
        "÷": r"divid(?:e|es|ed|ing)",
        "²": rf"squar(?:e|ed|ing){UNIT}",
        "³": rf"cub(?:ed|ing|e it){UNIT}",
        "½": r"hal(?:f|ve|ved|ving)",
        "2": r"twice|doubl(?:e|ed|ing)",
        "sin": r"sine?|soh(?! ?cah)",
        "cos": r"cos(?:ine)?|(?<!soh )cah",
        "tan": r"tan|(?<!cah )toa",
    }.items()
}
SIGNS = {Op.ADD: "+", Op.SUB: "-", Op.MUL: "×", Op.DIV: "÷"}


def operations_said(words: str) -> set[str]:
    return {name for name, pattern in SAID.items() if pattern.search(words)}


def operations_done(exprs: Iterable[Expr]) -> set[str]:
    return {name for expr in exprs for node in expr.walk() for name in _names(node)}


def _names(node: Expr) -> Iterator[str]:
    if node.op in SIGNS:
        yield SIGNS[node.op]
    numbers = [arg.core.text for arg in node.args]
    if node.op is Op.POW:
        yield {"2": "²", "3": "³"}.get(numbers[1], "")
    elif node.op is Op.CALL:
        yield node.text.removeprefix("arc")[:3]
    elif node.op is Op.MUL:
        yield from ({"2": "2", "0.5": "½"}.get(number, "") for number in numbers)
    elif node.op is Op.DIV and numbers[1] == "2":
        yield "½"


def no_longer_done(words: str, old: Iterable[Expr], new: Iterable[Expr]) -> set[str]:
    """What some words say is done, where the old calculation did it and the new one does not."""
    return operations_said(words) & operations_done(old) - operations_done(new)
