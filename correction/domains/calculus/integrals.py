"""The value of a definite integral, and of an antiderivative between its limits."""

from functools import lru_cache

import mpmath

from correction.algebra.bounds import UndecidedError
from correction.algebra.values import ARITHMETIC, Point, Value, as_function, evaluate, tidy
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
    others = tuple((name, point[name]) for name in sorted(body.symbols & point.keys()))
    return _area(body, variable.text, others, (float(lower), float(upper)))


@lru_cache(maxsize=256)
def _area(
    body: Expr, name: str, others: tuple[tuple[str, Value], ...], limits: tuple[float, float]
) -> Value:
    area, error = mpmath.fp.quad(as_function(body, name, dict(others)), limits, error=True)
    if not error <= 1e-10 * max(1, abs(area)):
        raise UndecidedError
    return tidy(float(area))
