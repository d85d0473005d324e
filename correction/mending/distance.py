"""How much an edit changes."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import SequenceMatcher

from correction.expressions.tree import Expr, Op
from correction.records.budget import spend

Option = tuple[float, Expr]
"""A rewritten tree, after what it costs to suppose that the student meant it."""


def _marks(expr: Expr) -> Iterator[str]:
    """The numbers, letters and signs of a tree, in reading order."""
    if not expr.args:
        yield expr.text
    elif expr.op in (Op.NEG, Op.CALL):
        yield "-" if expr.op is Op.NEG else expr.text
    for index, arg in enumerate(expr.args):
        if index and expr.op is Op.CHAIN:
            yield expr.text[index - 1]
        elif index and (expr.text or expr.op is not Op.MUL):
            yield "-" if expr.op is Op.SUB else expr.op.name
        yield from _marks(arg)


def distance(old: Expr, new: Expr) -> int:
    """How many marks a teacher's pen would have to touch."""
    spend(1 + (old.size + new.size) // 8)
    edits = SequenceMatcher(
        None, list(_marks(old)), list(_marks(new)), autojunk=False
    ).get_opcodes()
    return sum(max(b - a, d - c) for tag, a, b, c, d in edits if tag != "equal")
