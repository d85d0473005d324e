"""Working out a side that has i in it."""

import cmath
import operator
import re
from collections.abc import Callable
from contextlib import suppress

from correction.algebra.bounds import UndecidedError
from correction.algebra.values import evaluate, variants
from correction.checking.by_domains import Worth, named_in_the_problem, written
from correction.checking.derivation import Derivation
from correction.expressions.tree import Expr, Op

UNIT_VECTORS = re.compile(r"(?<![A-Za-z])j(?![A-Za-z])")
OPERATIONS: dict[Op, Callable[..., complex]] = {
    Op.ADD: operator.add, Op.SUB: operator.sub, Op.NEG: operator.neg, Op.MUL: operator.mul,
    Op.DIV: operator.truediv, Op.POW: operator.pow, Op.GROUP: operator.pos,
}  # fmt: skip
FUNCTIONS: dict[str, Callable[[complex], complex]] = {"sqrt": cmath.sqrt, "abs": abs}


def worth(derivation: Derivation, side: Expr) -> Worth | None:
    task = derivation.task
    if not task.dialect.imaginary or UNIT_VECTORS.search(task.text):
        return None
    named = {k: v for k, v in named_in_the_problem(derivation).items() if _is_complex(v)}
    whole = side.substitute(named)
    if whole.symbols or not (_is_complex(whole) or whole.calls("sqrt")):
        return None
    with suppress(UndecidedError):
        values = {_value(each) for each in variants(whole)}
        entries = tuple(sorted(values, key=lambda z: (round(z.real, 6), round(z.imag, 6))))
        return Worth(entries, " or ".join(map(_written, entries)))
    return None


def _is_complex(expr: Expr) -> bool:
    return any(node.op is Op.WORD and node.text == "i" for node in expr.walk())


def _value(expr: Expr) -> complex:
    if expr.op is Op.WORD and expr.text == "i":
        return 1j
    function = FUNCTIONS.get(expr.text) if expr.op is Op.CALL else OPERATIONS.get(expr.op)
    if function is None:
        return complex(evaluate(expr))
    # Adding 0 clears a negative zero, which would put a root on the other side of its cut.
    return function(*(_value(arg) + 0 for arg in expr.args))


def _written(z: complex) -> str:
    real, imaginary = written(z.real), written(abs(z.imag))
    if imaginary == "0":
        return real
    part = f"{imaginary if imaginary != '1' else ''}i"
    return "-" * (z.imag < 0) + part if real == "0" else f"{real} {'+-'[z.imag < 0]} {part}"
