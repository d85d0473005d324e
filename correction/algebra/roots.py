"""The real roots of an expression in one unknown: exact for rational ones, scanned otherwise."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

import sympy

from correction.algebra.bounds import UndecidedError, UndefinedError
from correction.algebra.values import (
    RATIOS,
    Point,
    Value,
    as_function,
    close,
    evaluate,
    tidy,
    value_of,
    variants,
)
from correction.expressions.tree import Expr, Op, links, sub
from correction.records.budget import budget, spend

Window = tuple[float, float]
"""Where to look for the roots of a periodic function."""

HIGHEST_DEGREE = 12
SCAN, ISOLATE = 25, 8
"""The work of finding roots, for each node: by scanning, and of a polynomial."""
PERIODIC = (*RATIOS, *(f"{name}°" for name in RATIOS))
FIELD, UNKNOWN = sympy.field("x", sympy.QQ)
_POSITIVE = sorted({*(n / 2 for n in range(1, 41)), *(1e-3 * 1.25**n for n in range(104))})
GRID = (*(-x for x in reversed(_POSITIVE)), 0.0, *_POSITIVE)


def degree(expr: Expr, name: str) -> int | None:
    """An upper bound on the degree, or None where this is no polynomial in the name."""
    if name not in expr.symbols:
        return 0
    if expr.op is Op.SYMBOL:
        return 1
    degrees = [degree(arg, name) for arg in expr.args]
    known = [d for d in degrees if d is not None]
    if len(known) < len(degrees):
        return None
    match expr.op:
        case Op.ADD | Op.SUB | Op.NEG | Op.GROUP | Op.QUANTITY | Op.PLUS_MINUS:
            return max(known)
        case Op.MUL:
            return sum(known)
        case Op.DIV if known[1] == 0:
            return known[0]
        case Op.POW if (exponent := _whole_exponent(expr)) is not None and exponent >= 0:
            return known[0] * exponent
    return None


def _whole_exponent(expr: Expr) -> int | None:
    value = value_of(expr.args[1])
    return int(value) if isinstance(value, Fraction) and value.denominator == 1 else None


def roots(expr: Expr, name: str, point: Point, window: Window | None) -> list[Value] | None:
    """In increasing order. None where every value is a root."""
    # 0.5 and 1/2 hash alike, but only the fraction gives exact roots.
    others = tuple(
        sorted((n, v, isinstance(v, float)) for n, v in point.items() if n in expr.symbols)
    )
    cost = expr.size * (1 if degree(expr, name) == 1 else SCAN if expr.has(Op.CALL) else ISOLATE)
    spend(cost, once_for=(expr, name, others, window))
    with budget():
        return _roots(expr, name, others, window)


@lru_cache(maxsize=1024)
def _roots(
    expr: Expr, name: str, others: tuple[tuple[str, Value, bool], ...], window: Window | None
) -> list[Value] | None:
    point = {other: value for other, value, _ in others}

    def at(x: Value) -> Value | None:
        try:
            return evaluate(expr, {**point, name: x})
        except UndefinedError:
            return None

    if degree(expr, name) == 1:
        start, end = at(Fraction(0)), at(Fraction(1))
        if start is None or end is None:
            return []
        if close(start, end):
            return None if close(start, Fraction(0)) else []
        return [start / (start - end)]
    try:
        found = _rational_roots(expr, name, point)
    except _NotRationalError:
        found = _scan(expr, name, point, window)
    return None if found is None else distinct(x for x in found if at(x) is not None)


def distinct(values: Iterable[Value]) -> list[Value]:
    found: list[Value] = []
    for value in sorted(values):
        if not found or not close(found[-1], value):
            found.append(value)
    return found


def boundaries(statement: Expr, name: str, window: Window | None) -> list[Value]:
    """Every value at which a statement can turn from true to false."""
    chains = [node for node in statement.walk() if node.op is Op.CHAIN]
    sides = [link.args for chain in chains for one in variants(chain) for link in links(one)]
    finite = [pair for pair in sides if not any(n.text == "∞" for s in pair for n in s.walk())]
    zeros = [sub(*pair) for pair in finite] + edges(statement, name)
    return distinct(x for zero in zeros for x in roots(zero, name, {}, window) or [])


def edges(expr: Expr, name: str) -> list[Expr]:
    """The parts whose zeros are poles, corners or ends of the domain."""
    found = [node.args[1] for node in expr.walk() if node.op is Op.DIV]
    bounded = ("sqrt", "abs", "log", "ln")
    found += [node.args[0] for node in expr.walk() if node.op is Op.CALL and node.text in bounded]
    return [part for part in found if name in part.symbols and not part.has(Op.PLUS_MINUS)]


class _NotRationalError(Exception):
    pass


def _rational(expr: Expr, name: str, point: Point) -> Any:
    if name not in expr.symbols:
        value = evaluate(expr, point)
        if isinstance(value, float) and not math.isfinite(value):
            raise UndecidedError
        return FIELD(sympy.QQ(*Fraction(tidy(value)).as_integer_ratio()))
    if expr.op is Op.SYMBOL:
        return UNKNOWN
    if expr.op is Op.POW and (exponent := _whole_exponent(expr)) is not None:
        base = _rational(expr.args[0], name, point)
        if abs(exponent) * max(base.numer.degree(), base.denom.degree(), 1) > HIGHEST_DEGREE:
            raise _NotRationalError
        if not base and exponent <= 0:
            raise ZeroDivisionError
        return base**exponent
    if expr.op not in (Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.NEG, Op.GROUP, Op.QUANTITY):
        raise _NotRationalError
    first, *rest = (_rational(arg, name, point) for arg in expr.args)
    if not rest:
        return -first if expr.op is Op.NEG else first / 100 if expr.text == "%" else first
    combine = {Op.ADD: first.__add__, Op.SUB: first.__sub__, Op.MUL: first.__mul__}
    result = combine.get(expr.op, first.__truediv__)(rest[0])
    if max(result.numer.degree(), result.denom.degree()) > HIGHEST_DEGREE:
        raise _NotRationalError
    return result


def _rational_roots(expr: Expr, name: str, point: Point) -> list[Value] | None:
    try:
        top = _rational(expr, name, point).numer
    except (ZeroDivisionError, UndefinedError):
        return []
    if not top:
        return None
    if max(abs(c.numerator) + c.denominator for c in top.coeffs()).bit_length() > 400:
        raise UndecidedError
    found: list[Value] = []
    for factor, _ in top.factor_list()[1]:
        if factor.degree() == 1:
            root = -factor.const() / factor.LC
            found.append(Fraction(int(root.numerator), int(root.denominator)))
        else:
            isolated = FIELD.ring.dup_isolate_real_roots_sqf(
                factor, eps=sympy.QQ(1, 10**18), fast=True
            )
            found += [float(low) for low, _ in isolated]
    return found


def _scan(expr: Expr, name: str, point: Point, window: Window | None) -> list[Value] | None:
    at = as_function(expr, name, point)
    if any(node.text in PERIODIC and name in node.symbols for node in expr.walk()):
        turn = 360 if any(node.text.endswith("°") for node in expr.walk()) else math.tau
        low, high = window or (0, turn)
        grid = [low + (high - low) * n / 360 for n in range(-1, 362)]
    else:
        ends = [
            x
            for part in edges(expr, name)
            if degree(part, name)
            for x in roots(part, name, point, None) or []
        ]
        grid = sorted({*GRID, *(float(x) + shift for x in ends for shift in (-1e-9, 0, 1e-9))})
    heights = [at(x) for x in grid]
    defined = [height for height in heights if not math.isnan(height)]
    if not defined:
        raise UndecidedError
    if sum(height == 0 for height in defined) > len(defined) // 4:
        if any(defined):
            raise UndecidedError
        return None
    samples = list(zip(grid, heights, strict=True))
    found = [x for x, height in samples if height == 0]
    for (a, left), (b, right) in pairwise(samples):
        if left * right < 0:
            x = _crossing(at, a, b)
            found += (
                [x]
                if abs(at(x)) < 1e-6 * min(1, max(abs(left), abs(right)))
                or abs(at(x)) < 1e-9 * abs(left)
                else []
            )
    return [tidy(x) for x in found]


def _crossing(at: Callable[[float], float], a: float, b: float) -> float:
    rising = at(a) < 0
    for _ in range(60):
        middle = (a + b) / 2
        if (height := at(middle)) == 0:
            return middle
        a, b = (middle, b) if (height < 0) == rising else (a, middle)
    return a
