"""Working out a side that has vectors or matrices in it."""

import re
from contextlib import suppress
from math import isqrt
from typing import Any

import mpmath

from correction.algebra.bounds import UndecidedError
from correction.algebra.values import evaluate
from correction.checking.by_domains import Worth, named_in_the_problem, written
from correction.checking.derivation import Derivation
from correction.expressions.tree import Expr, Op

TOPIC = re.compile(r"vector|matri|translat|\[\[|(?<![A-Za-z])j(?![A-Za-z])", re.IGNORECASE)
BASIS = {"i": (1, 0, 0), "j": (0, 1, 0), "k": (0, 0, 1)}
MOST_ENTRIES = 16
HIGHEST_POWER = 12
Matrix = mpmath.fp.matrix


def worth(derivation: Derivation, side: Expr) -> Worth | None:
    if not TOPIC.search(derivation.task.text):
        return None
    named = {k: v for k, v in named_in_the_problem(derivation).items() if _has_a_vector(v)}
    whole = side.substitute(named)
    if whole.symbols - BASIS.keys() or not _has_a_vector(whole) or _is_a_name(derivation, side):
        return None
    with suppress(UndecidedError, ValueError, TypeError):
        value = _value(whole)
        if not isinstance(value, Matrix):
            return Worth((complex(value),), written(value))
        rows = value.tolist() if value.cols > 1 else [list(value)]
        shown = [rows[0][:2]] if _is_flat(whole) else rows
        text = "; ".join(", ".join(map(written, row)) for row in shown)
        entries = [complex(x) for row in rows for x in row]
        # A vector in the plane is the same one in space.
        return Worth((*entries, *[0j] * (len(entries) == 2)), f"({text})")
    return None


def _is_a_name(derivation: Derivation, side: Expr) -> bool:
    """AB may be the way from A to B."""
    is_matrix = "matri" in derivation.task.text or "[[" in derivation.task.text
    return (
        side.op is Op.MUL and not (side.text or is_matrix) and len(side.symbols - BASIS.keys()) > 1
    )


def _is_flat(expr: Expr) -> bool:
    return "j" in expr.symbols and "k" not in expr.symbols


def _has_a_vector(expr: Expr) -> bool:
    return expr.has(Op.TUPLE) or expr.calls("choose") or "j" in expr.symbols


def _value(expr: Expr) -> Any:
    if expr.op in (Op.WORD, Op.SYMBOL) and expr.text in BASIS:
        return Matrix(BASIS[expr.text])
    if not (_has_a_vector(expr) or expr.has(Op.WORD) or expr.symbols):
        return float(evaluate(expr))
    args = [_value(arg) for arg in expr.args]
    match expr.op, args:
        case op, _ if op is Op.TUPLE or expr.text == "choose":
            return _laid_out(args)
        case Op.CALL, [Matrix(cols=1) as vector] if expr.text == "abs":
            return mpmath.fp.norm(vector)
        case ((Op.GROUP | Op.QUANTITY), [inner]):
            return inner
        case Op.NEG, [inner]:
            return -inner
        case ((Op.ADD | Op.SUB), [a, b]) if isinstance(a, Matrix) == isinstance(b, Matrix):
            return a + b if expr.op is Op.ADD else a - b
        case Op.MUL, [Matrix(cols=1) as a, Matrix(cols=1) as b]:
            return _product(a, b, "".join(expr.layout or ()))
        case Op.MUL, [a, b]:
            return a * b
        case Op.DIV, [a, float(b)]:
            return a / b
        case Op.POW, [a, float(n)] if n % 1 == 0 and abs(n) <= HIGHEST_POWER:
            return a ** int(n)
    raise UndecidedError


def _laid_out(entries: list[Any]) -> Any:
    """Rows in brackets, a vector, or the entries of a square matrix one after another."""
    if len(entries) > MOST_ENTRIES:
        raise UndecidedError
    if all(isinstance(row, Matrix) for row in entries):
        if len(set(map(len, entries))) > 1:
            raise UndecidedError
        return Matrix([list(row) for row in entries])
    side = isqrt(len(entries))
    if side * side == len(entries):
        return Matrix([entries[n : n + side] for n in range(0, len(entries), side)])
    return Matrix(list(map(float, entries)))


def _product(a: Any, b: Any, sign: str) -> Any:
    if a.rows == b.rows and re.search(r"[·⋅∙]|cdot", sign):
        return mpmath.fp.fdot(a, b)
    if a.rows == b.rows == 3 and re.search(r"[×x]|times", sign):
        return Matrix([a[m] * b[n] - a[n] * b[m] for m, n in ((1, 2), (2, 0), (0, 1))])
    raise UndecidedError
