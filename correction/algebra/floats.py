"""Evaluate a tree in floats: many times quicker than in fractions, and enough to sift guesses."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping

from correction.algebra.bounds import NoValueError
from correction.algebra.values import CONSTANTS, OPERATORS, combine, evaluate
from correction.expressions.tree import Expr, Op

Floats = Mapping[str, float]
ARITHMETIC: dict[Op, Callable[[float, float], float]] = {
    Op.ADD: operator.add, Op.SUB: operator.sub, Op.MUL: operator.mul, Op.DIV: operator.truediv,
    Op.MIXED: operator.add,
}  # fmt: skip


def estimate(expr: Expr, point: Floats | None = None) -> float:
    """nan where there is no value."""
    try:
        value = _estimate(expr, point or {})
    except (ArithmeticError, ValueError, KeyError, NoValueError):
        return math.nan
    return value if math.isfinite(value) else math.nan


def _estimate(expr: Expr, point: Floats) -> float:
    op, args = expr.op, expr.args
    if op is Op.NUMBER:
        return float(expr.text)
    if operation := ARITHMETIC.get(op):
        return operation(_estimate(args[0], point), _estimate(args[1], point))
    if op is Op.SYMBOL:
        return float(point[expr.text] if expr.text in point else CONSTANTS[expr.text])
    if op is Op.POW and (base := _estimate(args[0], point)) > 0:
        return math.pow(base, _estimate(args[1], point))
    if op is Op.POW or (op is Op.CALL and expr.text in OPERATORS):
        return float(evaluate(expr, point))
    return float(combine(expr, [_estimate(arg, point) for arg in args], point))
