"""Evaluate a tree: in exact fractions wherever the mathematics allows, and in floats elsewhere."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import product

from correction.algebra.bounds import NoValueError, UndecidedError, UndefinedError
from correction.expressions.tree import Expr, Op, add, neg, sub
from correction.records.budget import check_clock

Value = Fraction | float
Point = Mapping[str, Value]

MOST_BITS = 1000
LARGEST_FACTORIAL = 170
MOST_VARIANTS = 32
CONSTANTS: Point = {"π": math.pi, "e": math.e, "∞": math.inf}
SIGN = "±"
"""The name under which a point says which way every ± goes."""

RATIOS: dict[str, Callable[[float], tuple[float, float]]] = {
    "sin": lambda angle: (math.sin(angle), 1),
    "cos": lambda angle: (math.cos(angle), 1),
    "tan": lambda angle: (math.sin(angle), math.cos(angle)),
    "csc": lambda angle: (1, math.sin(angle)),
    "sec": lambda angle: (1, math.cos(angle)),
    "cot": lambda angle: (math.cos(angle), math.sin(angle)),
}
INVERSES = {"arcsin": math.asin, "arccos": math.acos, "arctan": math.atan}
OPERATORS: dict[str, Callable[[Expr, Point], Value]] = {}
"""By name, the domains' functions that bind a letter, and so evaluate their own arguments."""


def evaluate(expr: Expr, point: Point | None = None) -> Value:
    check_clock()
    try:
        return _evaluate(expr, point or {})
    except (ZeroDivisionError, ValueError) as error:
        raise UndefinedError from error
    except OverflowError as error:
        raise UndecidedError from error


def value_of(expr: Expr, point: Point | None = None) -> Value | None:
    try:
        return evaluate(expr, point)
    except NoValueError:
        return None


def is_too_large(expr: Expr) -> bool:
    """Whether it is a power or a factorial of plain numbers, past what is worked out here."""
    plain = all(node.op in (Op.NUMBER, Op.POW, Op.CALL) for node in expr.bare.walk())
    return plain and (expr.has(Op.POW) or expr.calls("factorial")) and value_of(expr) is None


def magnitude(value: Value) -> Value:
    """abs(), which mypy cannot apply to a union."""
    return -value if value < 0 else value


def close(a: Value, b: Value) -> bool:
    """Equal, allowing only for the error of floating point."""
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return a == b
    return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-10 if a == 0 or b == 0 else 0)


def tidy(value: Value) -> Value:
    """A float as the simple fraction that it stands for, if there is one."""
    if isinstance(value, Fraction) or not math.isfinite(value) or abs(value) > 1e9:
        return value
    simple = Fraction(value).limit_denominator(1000)
    return simple if math.isclose(simple, value, rel_tol=1e-12, abs_tol=1e-13) else value


def variants(expr: Expr) -> list[Expr]:
    """The single-valued trees that one with ± or a list of values stands for."""
    if expr.op is Op.LIST:
        return [variant for arg in expr.args for variant in variants(arg)]
    if not expr.has(Op.PLUS_MINUS, Op.LIST):
        return [expr]
    options = [variants(arg) for arg in expr.args]
    if math.prod(map(len, options)) > MOST_VARIANTS:
        raise UndecidedError
    found = []
    for args in product(*options):
        if expr.op is not Op.PLUS_MINUS:
            found.append(expr.with_args(args))
        else:
            found += [add(*args), sub(*args)] if args[1:] else [args[0], neg(args[0])]
    return found


def as_function(expr: Expr, name: str, point: Point) -> Callable[[float], float]:
    """For many values of one letter: in floats, and with nan where there is no value."""

    def compiled(node: Expr) -> Callable[[float], Value]:
        if name not in node.symbols:
            constant = value_of(node, point)
            exact = isinstance(constant, Fraction) and constant.denominator > 1
            fixed = math.nan if constant is None else constant if exact else float(constant)
            return lambda _: fixed
        if node.op is Op.SYMBOL:
            return lambda x: x
        if node.calls(*OPERATORS):
            return lambda x: _evaluate(node, {**point, name: x})
        parts = [compiled(arg) for arg in node.args]
        if operation := ARITHMETIC.get(node.op):
            first, second = parts
            return lambda x: operation(first(x), second(x))
        return (
            parts[0]
            if node.op is Op.GROUP
            else lambda x: combine(node, [f(x) for f in parts], point)
        )

    def at(x: float) -> float:
        try:
            value = float(whole(x))
        except (ArithmeticError, ValueError, NoValueError):
            return math.nan
        return value if math.isfinite(value) else math.nan

    check_clock()
    try:
        whole = compiled(expr)
    except OverflowError as error:
        raise UndecidedError from error
    return at


def _evaluate(expr: Expr, point: Point) -> Value:
    op = expr.op
    if op is Op.NUMBER:
        return expr.value
    if op is Op.SYMBOL:
        value = point.get(expr.text, CONSTANTS.get(expr.text))
        if value is None:
            raise UndecidedError
        return value
    if op is Op.CALL and expr.text in OPERATORS:
        return OPERATORS[expr.text](expr, point)
    return combine(expr, [_evaluate(arg, point) for arg in expr.args], point)


def combine(expr: Expr, args: list[Value], point: Point) -> Value:
    match expr.op:
        case Op.GROUP:
            return args[0]
        case Op.ADD | Op.MIXED:
            return _sum(args[0], args[1])
        case Op.SUB:
            return _sum(args[0], -args[1])
        case Op.NEG:
            return -args[0]
        case Op.MUL:
            return _bounded(args[0] * args[1])
        case Op.DIV:
            return _bounded(args[0] / args[1])
        case Op.POW:
            return _power(args[0], args[1])
        case Op.QUANTITY:
            return args[0] / 100 if expr.text == "%" else args[0]
        case Op.PLUS_MINUS if SIGN in point:
            return sum(args[:-1], point[SIGN] * args[-1])
        case Op.CALL:
            return _call(expr.text, args)
    raise UndecidedError


def _sum(a: Value, b: Value) -> Value:
    """What is left when two floats all but cancel is their error, not a value."""
    total = a + b
    if isinstance(total, float):
        return Fraction(0) if magnitude(total) < 1e-13 * magnitude(a) else total
    return _bounded(total)


ARITHMETIC: dict[Op, Callable[[Value, Value], Value]] = {
    Op.ADD: _sum, Op.SUB: lambda a, b: _sum(a, -b), Op.MUL: operator.mul, Op.DIV: operator.truediv,
}  # fmt: skip


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _bounded(value: Value) -> Value:
    if isinstance(value, Fraction) and _bits(value) > MOST_BITS:
        value = float(value) or math.nan
    if isinstance(value, float) and not math.isfinite(value):
        raise UndecidedError
    return value


def _power(base: Value, exponent: Value) -> Value:
    if isinstance(exponent, Fraction) and exponent.denominator > 1 and base < 0:
        if exponent.denominator % 2 == 0:
            raise UndefinedError
        return _power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        small = abs(exponent) * _bits(base) <= MOST_BITS
        if small and exponent.denominator == 1:
            return base ** int(exponent)
        if small and exponent.denominator <= 12:
            index = exponent.denominator
            root = Fraction(*(round(part ** (1 / index)) for part in base.as_integer_ratio()))
            if root**index == base:
                return root**exponent.numerator
    value = math.pow(base, exponent)
    if base and not value:
        raise UndecidedError
    return value


def _whole(value: Value) -> int:
    if value != int(value) or value < 0:
        raise UndefinedError
    if value > LARGEST_FACTORIAL:
        raise UndecidedError
    return int(value)


def _call(name: str, args: list[Value]) -> Value:
    degree = math.pi / 180 if name.endswith("°") else 1
    match name.rstrip("°"), args:
        case "sqrt", [value]:
            return _power(value, Fraction(1, 2))
        case "root", [value, index]:
            return _power(value, 1 / tidy(index))
        case "abs", [value]:
            return magnitude(value)
        case "exp", [value]:
            return math.exp(value)
        case "ln", [value]:
            return math.log(value)
        case "log", [value, *base]:
            return math.log(value, *(base or [10]))
        case "factorial", [value]:
            return _bounded(Fraction(math.factorial(_whole(value))))
        case "choose", [total, taken]:
            return Fraction(math.comb(_whole(total), _whole(taken)))
        case ratio, [angle] if ratio in RATIOS:
            top, bottom = (0 if abs(x) < 1e-14 else x for x in RATIOS[ratio](angle * degree))
            return top / bottom
        case inverse, [value] if inverse in INVERSES:
            return INVERSES[inverse](value) / degree
    raise UndecidedError
