"""Lines that come of differentiating the equation of a curve as it stands."""

from correction.algebra.sampling import same
from correction.algebra.symbolic import differentiated
from correction.algebra.truth import difference
from correction.algebra.values import close, value_of
from correction.checking.derivation import Derivation, Diagnosis, Fact, Fault, Finding, Rule, right
from correction.expressions.tree import Expr, Op, div, is_equation, neg, symbol
from correction.expressions.writing import show
from correction.records.result import Basis, ErrorType, Verdict

X, Y = symbol("x"), symbol("y")
GRADIENTS = {"y'", "y'_x"}


def referee(derivation: Derivation, fact: Fact) -> Finding | None:
    line = fact.expr
    primes = line.symbols & GRADIENTS
    if not (primes and _is_an_equation(line) and line.symbols - primes == {"x", "y"}):
        return None
    curves = [m for m in derivation.task.mentions if _is_an_equation(m) and m.symbols == {"x", "y"}]
    if len(curves) != 1 or Y in curves[0].args or derivation.mistakes:
        return None
    curve = difference(curves[0])
    by_x, by_y = differentiated(curve, X), differentiated(curve, Y)
    if not (by_x and by_y):
        return None
    left, other = line.substitute(dict.fromkeys(primes, neg(div(by_x, by_y)))).args
    if same(left, other):
        return right(Rule.SOLUTIONS)
    # It may still hold on the curve, so it is false only if it fails at a point of that.
    for x, y in _points_on(derivation, curve):
        a, b = (value_of(side.substitute({"x": x, "y": y})) for side in (left, other))
        if a is not None and b is not None and not close(a, b):
            truth = f"{show(by_x)} + ({show(by_y)}) dy/dx"
            sentence = (
                f"Differentiating {show(curves[0])} gives {truth} = 0, and this line differs."
            )
            diagnosis = Diagnosis(ErrorType.FORMULA_MISUSE, sentence)
            return Finding(
                Verdict.WRONG, fault=Fault.SUSPECTED, basis=Basis.LIKELY, diagnosis=diagnosis
            )
    return None


def _is_an_equation(expr: Expr) -> bool:
    return expr.op is Op.CHAIN and len(expr.args) == 2 and is_equation(expr)


def _points_on(derivation: Derivation, curve: Expr) -> list[tuple[Expr, ...]]:
    pairs = (m.args for m in derivation.task.mentions if m.op is Op.TUPLE and len(m.args) == 2)
    return [p for p in pairs if value_of(curve.substitute(dict(zip("xy", p, strict=True)))) == 0]
