"""Whether a statement holds at a point, allowing for the numbers in it that were rounded."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from correction.algebra.bounds import UndecidedError, UndefinedError
from correction.algebra.values import Point, Value, close, evaluate, magnitude, value_of, variants
from correction.expressions.tree import EQUALITIES, Expr, Op, add, links, number, sub

SCHOOL_PI = Fraction(16, 10_000)
"""How far 3.14 and 22/7 are from π."""


@dataclass(frozen=True)
class Rounding:
    """The numerals that may have been rounded, each with how far it may then be out."""

    margins: tuple[tuple[str, Fraction], ...] = ()

    def slack(self, expr: Expr, point: Point) -> float:
        margins = {"π": SCHOOL_PI, **dict(self.margins)} if self.margins else {}
        if not margins:
            return 0
        centre = evaluate(expr, point)
        total = 0.0
        for path, node in expr.paths():
            if node.op in (Op.NUMBER, Op.SYMBOL) and node.text in margins:
                moved = value_of(expr.put(path, add(node, number(margins[node.text]))), point)
                total += 0 if moved is None else abs(float(moved - centre))
        return total * (1 + 1e-9)


EXACT = Rounding()


def difference(link: Expr) -> Expr:
    return sub(link.args[0], link.args[-1])


def holds(statement: Expr, point: Point, rounding: Rounding = EXACT) -> bool:
    """A statement is false where it is undefined. Raises UndecidedError where it cannot be told."""
    if statement.op is Op.OR:
        return any(holds(option, point, rounding) for option in statement.args)
    if statement.op is Op.AND:
        return all(holds(part, point, rounding) for part in statement.args)
    combine = all if "≠" in statement.text else any
    return combine(
        all(_link_holds(link, point, rounding) for link in links(chain))
        for chain in variants(statement)
    )


def _link_holds(link: Expr, point: Point, rounding: Rounding) -> bool:
    try:
        left, right = (evaluate(side, point) for side in link.args)
        equal = close(left, right) or _within(left, right, rounding.slack(difference(link), point))
    except UndefinedError:
        return False
    if link.text in EQUALITIES:
        return equal
    if link.text == "≠":
        return not equal
    if link.text not in "<≤>≥":
        raise UndecidedError
    return link.text in "≤≥" if equal else (left < right) == (link.text in "<≤")


def _within(a: Value, b: Value, slack: float) -> bool:
    return slack > 0 and magnitude(a - b) <= slack
