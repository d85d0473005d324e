"""Write a solution set as a student would: x = 2 or x = -3; 1 < x ≤ 4; x = -5 ± √7."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from correction.algebra.numerals import numeral
from correction.algebra.roots import boundaries, degree, distinct
from correction.algebra.sampling import sampled
from correction.algebra.solutions import bearing_on, probes, solve, window_of
from correction.algebra.symbolic import collected, expanded
from correction.algebra.truth import holds
from correction.algebra.values import Value, close, evaluate, tidy
from correction.expressions.tree import (
    TWO,
    Expr,
    Op,
    add,
    call,
    div,
    either,
    is_equation,
    mul,
    number,
    relate,
    sub,
    symbol,
)


def coefficients(polynomial: Expr, name: str) -> tuple[Fraction, Fraction, Fraction] | None:
    """The a, b and c of ax² + bx + c."""
    if (
        polynomial.symbols != {name}
        or degree(polynomial, name) not in (1, 2)
        or polynomial.has(Op.PLUS_MINUS)
    ):
        return None
    below, c, above = (evaluate(polynomial, {name: Fraction(x)}) for x in (-1, 0, 1))
    found = [tidy(x) for x in ((above + below) / 2 - c, (above - below) / 2, c)]
    exact = [x for x in found if isinstance(x, Fraction)]
    return (exact[0], exact[1], exact[2]) if len(exact) == 3 else None


def lettered_coefficients(quadratic: Expr) -> dict[str, Expr] | None:
    """The a, b and c of ax² + bx + c, which may hold other letters."""
    below, c, above = (quadratic.substitute({"x": number(x)}) for x in (-1, 0, 1))
    a, b = sub(div(add(above, below), TWO), c), div(sub(above, below), TWO)
    found = [k for k in map(expanded, (a, b, c)) if k]
    return dict(zip("abc", found, strict=True)) if len(found) == 3 else None


def exactly(value: Value, among: Sequence[Value] = (), *, decimals: bool = False) -> Expr:
    """A fraction, a multiple of π, or a surd whose conjugate is `among` these. Else decimals."""
    value = tidy(value)
    if isinstance(value, Fraction):
        return numeral(value, decimals=decimals)
    turns = tidy(value / math.pi)
    if isinstance(turns, Fraction) and turns.denominator <= 24:
        return collected(mul(number(turns), symbol("π"))) or numeral(value, decimals=True)
    for other in (*among, -value):
        middle, square = tidy((value + other) / 2), tidy(((value - other) / 2) ** 2)
        if isinstance(middle, Fraction) and isinstance(square, Fraction) and square:
            surd = expanded(
                (add if value > other else sub)(number(middle), call("sqrt", number(square)))
            )
            if surd and close(sampled(surd) or 0, value):
                return surd
    return numeral(value, decimals=True)


def values_of(conditions: Sequence[Expr], name: str) -> list[Value] | None:
    """Every value that an unknown can take, if there are only a few."""
    found = solve(bearing_on(frozenset({name}), conditions), frozenset({name}))
    return None if found.free else found.values(name)


def ranges_of(conditions: Sequence[Expr], name: str, *, decimals: bool = False) -> Expr | None:
    """The solutions of inequalities in one unknown. None where that is nothing or everything."""
    if any(is_equation(c) or c.symbols != {name} for c in conditions):
        return None
    cuts = distinct(x for c in conditions for x in boundaries(c, name, window_of(conditions)))
    tried = probes(cuts)
    unknown, parts = symbol(name), []
    for inside, run in groupby(
        range(len(tried)), lambda n: all(holds(c, {name: tried[n]}) for c in conditions)
    ):
        stretch = list(run)
        # Odd places hold the cuts themselves, and even places the stretches between them.
        first, last = stretch[0], stretch[-1]
        low = exactly(tried[first - 1 + first % 2], cuts, decimals=decimals) if first else None
        high = (
            exactly(tried[last + 1 - last % 2], cuts, decimals=decimals)
            if last + 1 < len(tried)
            else None
        )
        from_sign, to_sign = ("≤" if end % 2 else "<" for end in (first, last))
        if not inside:
            continue
        if low and high:
            parts.append(
                relate(unknown, low)
                if low == high
                else Expr(Op.CHAIN, (low, unknown, high), from_sign + to_sign)
            )
        elif low:
            parts.append(relate(unknown, low, "≥" if first % 2 else ">"))
        elif high:
            parts.append(relate(unknown, high, to_sign))
    return either(parts) if parts else None
