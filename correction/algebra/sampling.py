"""Decide whether two expressions are the same function, by their values at seeded points."""

from __future__ import annotations

import random
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from correction.algebra.bounds import UndecidedError, UndefinedError
from correction.algebra.values import SIGN, Value, close, evaluate
from correction.expressions.tree import Expr

# Small, middling and large values reach most domains. The whole numbers serve (-2)ⁿ and n!.
RANGES = ((110, 390, 101), (20, 90, 103), (600, 1400, 107), (3, 9, 1), (10, 17, 1))
NEGATIVE = len(RANGES)
"""The index of one more sample, used only on |x|: schools take √(x²) to be x."""
ANY_SIGN = 12
"""How many samples of mixed sign are tried where no positive one is in the domain."""


@lru_cache(maxsize=4096)
def sample_value(name: str, index: int) -> Fraction:
    if index == NEGATIVE:
        return -10 * sample_value(name, 2)
    if index > NEGATIVE + ANY_SIGN - 3:
        return Fraction(10) ** (NEGATIVE + ANY_SIGN - index + 1) * sample_value(name, 2)
    if index > NEGATIVE:
        return random.Random(f"{name}{index}").choice((-1, 1)) * sample_value(name, index % 3)
    low, high, denominator = RANGES[index]
    if name == "n" and denominator == 1:
        # n is usually the largest count, and C(n, k) says nothing unless it is.
        low, high = high + 1, high + 2
    return Fraction(random.Random(f"{name}{index}").randint(low, high), denominator)


def sample_point(names: Iterable[str], index: int) -> dict[str, Value]:
    return {SIGN: Fraction((-1) ** index), **{name: sample_value(name, index) for name in names}}


@lru_cache(maxsize=8192)
def sampled(expr: Expr, index: int = 0) -> Value | None:
    """The value at one sample point, or None."""
    try:
        return evaluate(expr, sample_point(expr.symbols, index))
    except (UndefinedError, UndecidedError):
        return None


def identical(a: Expr, b: Expr) -> bool | None:
    """Whether the two agree wherever both have a value. None where that is nowhere."""
    if a == b and sampled(a) is not None:
        return True
    count = len(RANGES) + (a.calls("abs") or b.calls("abs")) if a.symbols or b.symbols else 2
    answer = None
    for index in range(count + ANY_SIGN):
        if index >= count and (answer or not (a.symbols or b.symbols)):
            break
        left, right = sampled(a, index), sampled(b, index)
        if left is not None and right is not None:
            if not close(left, right):
                return False
            answer = True
    return answer


def same(a: Expr, b: Expr) -> bool:
    return bool(identical(a, b))


def ratio(a: Expr, b: Expr) -> Value | None:
    """The constant k, other than 0, for which a is k times b."""
    found: Value | None = None
    for index in range(len(RANGES)):
        top, bottom = sampled(a, index), sampled(b, index)
        if top is None or bottom is None or top == bottom == 0:
            continue
        if top == 0 or bottom == 0 or (found is not None and not close(found, top / bottom)):
            return None
        found = top / bottom
    return found
