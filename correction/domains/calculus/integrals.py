"""The value of a definite integral, and of an antiderivative between its limits."""

import mpmath

from correction.algebra.bounds import UndecidedError
from correction.algebra.values import ARITHMETIC, Point, Value, evaluate, tidy
from correction.expressions.tree import Expr, Op


def definite(expr: Expr, point: Point) -> Value:
    body, variable, *limits = expr.args
    if not limits or body.calls("integral", "between"):
        raise UndecidedError
    lower, upper = (evaluate(limit, point) for limit in limits)

    def at(value: Value) -> Value:
        return evaluate(body, {**point, variable.text: value})

    if expr.text == "between":
        return ARITHMETIC[Op.SUB](at(upper), at(lower))
    area, error = mpmath.fp.quad(lambda x: float(at(x)), [float(lower), float(upper)], error=True)
    if not error <= 1e-10 * max(1, abs(area)):
        raise UndecidedError
    return tidy(float(area))
