"""Expand, factorise and differentiate with SymPy, on trees small enough that it cannot hang.

SymPy objects are built node by node. No text ever reaches its parsers.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy

from correction.algebra.bounds import UndecidedError
from correction.algebra.sampling import sampled
from correction.algebra.values import magnitude, value_of
from correction.expressions.terms import product_of, sum_of
from correction.expressions.tree import ONE, Expr, Op, call, div, neg, number, power, symbol
from correction.records.budget import check_clock

MOST_TERMS = 400
HIGHEST_DEGREE = 40
MOST_SYMBOLS = 6
LARGEST_NUMBER = 10**15
CONSTANTS = {"π": sympy.pi, "e": sympy.E}
FUNCTIONS = {
    "sin": sympy.sin, "cos": sympy.cos, "tan": sympy.tan, "sec": sympy.sec, "csc": sympy.csc,
    "cot": sympy.cot, "arcsin": sympy.asin, "arccos": sympy.acos, "arctan": sympy.atan,
    "ln": sympy.log, "abs": sympy.Abs,
}  # fmt: skip
OPERATORS: dict[Op, Callable[..., Any]] = {
    Op.ADD: operator.add, Op.SUB: operator.sub, Op.NEG: operator.neg, Op.MUL: operator.mul,
    Op.DIV: operator.truediv, Op.POW: operator.pow,
}  # fmt: skip
NAMES = {function: name for name, function in FUNCTIONS.items()}


def _size(expr: Expr) -> tuple[int, float]:
    """Upper bounds on the terms and the degree of this, multiplied out."""
    if not expr.symbols and isinstance(value := sampled(expr), Fraction):
        if max(abs(value.numerator), value.denominator) > LARGEST_NUMBER:
            raise UndecidedError
        return 1, 0
    sizes = [_size(arg) for arg in expr.args] or [(1, 1)]
    counts, degrees = zip(*sizes, strict=True)
    if expr.op in (Op.MUL, Op.DIV):
        count, degree = math.prod(counts), sum(degrees)
    elif expr.op is Op.POW:
        parts = [node.value for node in expr.args[1].walk() if node.op is Op.NUMBER]
        exponent = math.ceil(magnitude(value_of(expr.args[1]) or max(parts, default=1)))
        if exponent > HIGHEST_DEGREE:
            raise UndecidedError
        count, degree = math.comb(counts[0] + exponent - 1, exponent), degrees[0] * exponent + 1
    else:
        count, degree = sum(counts), max(degrees)
    if count > MOST_TERMS or degree > HIGHEST_DEGREE:
        raise UndecidedError
    return count, degree


def _to_sympy(expr: Expr) -> Any:
    if expr.op is Op.SYMBOL:
        return CONSTANTS.get(expr.text) or sympy.Symbol(expr.text, positive=True)
    if not expr.symbols and not expr.has(Op.PLUS_MINUS):
        value = sampled(expr)
        if value is None:
            raise UndecidedError
        if isinstance(value, Fraction):
            return sympy.Rational(*value.as_integer_ratio())
    args = [_to_sympy(arg) for arg in expr.args]
    match expr.op:
        case Op.GROUP | Op.QUANTITY:
            return args[0] / 100 if expr.text == "%" else args[0]
        case op if op in OPERATORS:
            return OPERATORS[op](*args)
        case Op.CALL:
            return _applied(expr, args)
    raise UndecidedError


def _applied(expr: Expr, args: list[Any]) -> Any:
    name = expr.text
    if name in FUNCTIONS:
        # Symbols are positive so that √(x²) is x, but |x| must stay as it is.
        return FUNCTIONS[name](args[0], evaluate=name != "abs")
    if name in ("sqrt", "root"):
        return args[0] ** (1 / args[1] if args[1:] else sympy.S.Half)
    if name == "exp":
        return sympy.exp(args[0])
    if name[:-1] in FUNCTIONS and not name.startswith("arc") and not expr.symbols:
        exact = FUNCTIONS[name[:-1]](args[0] * sympy.pi / 180)
        if not exact.has(sympy.pi):
            return exact
    if name == "integral" and not args[2:] and args[1].is_Symbol:
        return sympy.Integral(*args)
    if name in ("integral", "between", "derivative"):
        raise UndecidedError
    return sympy.Function(name)(*args)


def _from_sympy(expr: Any) -> Expr:
    if expr.is_Rational:
        return number(Fraction(int(expr.p), int(expr.q)))
    if expr.is_Symbol or expr in CONSTANTS.values():
        return symbol({sympy.pi: "π", sympy.E: "e"}.get(expr) or expr.name)
    if expr.is_Add:
        parts = [_from_sympy(part) for part in expr.as_ordered_terms()]
        return sum_of(sorted(parts, key=lambda part: part.text == "C"))
    if expr.is_Mul or (expr.is_Pow and expr.exp.is_negative):
        return _quotient(expr)
    if expr.is_Pow and expr.exp == sympy.S.Half:
        return call("sqrt", _from_sympy(expr.base))
    if expr.is_Pow or expr.func is sympy.exp:
        return power(*map(_from_sympy, expr.as_base_exp()))
    if expr.func in NAMES or isinstance(expr, sympy.core.function.AppliedUndef):
        return call(NAMES.get(expr.func) or expr.func.__name__, *map(_from_sympy, expr.args))
    raise UndecidedError


def _quotient(expr: Any) -> Expr:
    coefficient, rest = expr.as_coeff_mul()
    above = [number(abs(int(coefficient.p)))]
    below = [number(int(coefficient.q))]
    for factor in sorted(
        rest, key=lambda f: (not f.is_number, f.as_base_exp()[0].is_Add, f.sort_key())
    ):
        if factor.is_Pow and factor.exp.is_negative:
            below.append(_from_sympy(factor.base**-factor.exp))
        else:
            above.append(_from_sympy(factor))
    top, bottom = (product_of([f for f in parts if f != ONE]) for parts in (above, below))
    size = top if bottom == ONE else div(top, bottom)
    return neg(size) if coefficient < 0 else size


def _through_sympy(operation: Callable[..., Any]) -> Callable[..., Expr | None]:
    """An operation on trees that gives None where SymPy cannot, or must not, be asked."""

    @lru_cache(maxsize=128)
    def on_trees(*exprs: Expr) -> Expr | None:
        check_clock()
        try:
            if len(exprs[0].symbols) > MOST_SYMBOLS:
                return None
            _size(exprs[0])
            return _from_sympy(operation(*map(_to_sympy, exprs)))
        except (UndecidedError, sympy.PolynomialError, ZeroDivisionError):
            return None

    return on_trees


@_through_sympy
def collected(expr: Any) -> Any:
    """With numbers worked out and like terms gathered."""
    return expr


@_through_sympy
def expanded(expr: Any) -> Any:
    return sympy.expand(
        sympy.radsimp(expr, max_terms=2) if expr.is_number else expr, power_exp=False, log=False
    )


@_through_sympy
def factorised(expr: Any) -> Any:
    return sympy.factor(expr)


@_through_sympy
def cancelled(expr: Any) -> Any:
    """As one fraction in its lowest terms."""
    return sympy.cancel(expr)


@_through_sympy
def differentiated(expr: Any, variable: Any) -> Any:
    if not variable.is_Symbol:
        raise UndecidedError
    return sympy.diff(expr, variable)


@_through_sympy
def integrated(expr: Any, variable: Any) -> Any:
    """Only sums of powers, sines, cosines and exponentials of ax + b. SymPy may hang on others."""
    if not variable.is_Symbol:
        raise UndecidedError
    parts = [
        p
        for part in sympy.Add.make_args(expr)
        for p in (
            [part] if _is_standard(part, variable) else sympy.Add.make_args(sympy.expand(part))
        )
    ]
    if not all(_is_standard(part, variable) for part in parts):
        raise UndecidedError
    return sum(sympy.integrate(part, variable, manual=True) for part in parts)


def _is_standard(term: Any, variable: Any) -> bool:
    body = term.as_independent(variable, as_Add=False)[1]
    known = body.func in (sympy.sin, sympy.cos, sympy.exp) or (body.is_Pow and body.exp.is_Rational)
    return not (body.args[0] if known else body).diff(variable).has(variable)
