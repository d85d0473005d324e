"""Write a value as a numeral of the kind that the student wrote."""

from __future__ import annotations

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from correction.algebra.bounds import UndecidedError
from correction.algebra.values import Value, magnitude, tidy, value_of
from correction.expressions.terms import factors, product_of
from correction.expressions.tree import Expr, Op, div, mul, neg, number, numbers, power

MOST_PLACES = 6
WIDE = Context(prec=400)

AS_ON_A_CALCULATOR = re.compile(r"\d+(?:\.(\d+))?([eE])[-+]?\d\d?")


def places(numeral: Expr) -> int:
    return len(numeral.text.partition(".")[2])


def figures(numeral: Expr) -> int:
    return len(numeral.text.replace(".", "").lstrip("0"))


def has_decimals(*exprs: Expr) -> bool:
    return any(places(n) for expr in exprs for n in numbers(expr))


def exact_places(value: Value) -> int | None:
    """How many decimal places a value needs, if only a few."""
    if isinstance(value, float):
        return None
    return next((n for n in range(MOST_PLACES + 1) if 10**n % value.denominator == 0), None)


def places_for_figures(value: Value, count: int) -> int:
    if isinstance(value, float) and not math.isfinite(value):
        raise UndecidedError
    return count - 1 - math.floor(math.log10(magnitude(value))) if value else 0


def decimal(value: Value, count: int) -> Expr:
    """Rounded half up to this many places, or to tens and hundreds where the count is negative."""
    top, bottom = Fraction(magnitude(value)).as_integer_ratio()
    digits = WIDE.divide(Decimal(top), Decimal(bottom))
    size = Expr(
        Op.NUMBER, text=f"{digits.quantize(Decimal(1).scaleb(-count), ROUND_HALF_UP, WIDE):f}"
    )
    return neg(size) if value < 0 and size.value else size


def numeral(value: Value, *, decimals: bool) -> Expr:
    """Exact where that is short, and otherwise to three figures or two places."""
    value = tidy(value)
    count = exact_places(value)
    if count is not None and (decimals or count == 0):
        return decimal(value, count)
    if isinstance(value, Fraction) and value.denominator < (13 if decimals else 10_000):
        return number(value)
    return decimal(value, max(2, places_for_figures(value, 3)))


def standard_form(value: Value) -> Expr:
    exponent = -places_for_figures(value, 1)
    front = numeral(value / Fraction(10) ** exponent, decimals=True)
    return mul(front, power(number(10), number(exponent)))


def like(shown: Expr, value: Value, *, decimals: bool) -> Expr:
    """`shown` with another value. Its unit, its brackets and its kind of number stay."""
    value = tidy(value)
    if shown.op is Op.QUANTITY:
        if shown.text == "%":
            return shown.with_args([like(shown.args[0], value * 100, decimals=True)])
        money = not shown.text and bool(shown.layout and shown.layout[0])
        if money and (exact_places(value) != 0 or places(shown.args[0]) == 2):
            size = shown.with_args([_grouped(shown, decimal(magnitude(value), 2))])
            return neg(size) if value < 0 else size
        return shown.with_args([like(shown.args[0], value, decimals=True)])
    if shown.op is Op.GROUP and shown.text in "([{":
        return shown.with_args([like(shown.args[0], value, decimals=decimals)])
    if shown.op is Op.NEG or value < 0:
        size = like(
            shown.args[0] if shown.op is Op.NEG else shown, magnitude(value), decimals=decimals
        )
        return neg(size) if value < 0 else size
    if shown.op is Op.NUMBER:
        return _grouped(shown, _like_number(shown, value, decimals=decimals))
    if isinstance(value, float) or value.denominator >= 10_000:
        return numeral(value, decimals=True)
    return _like_fraction(shown, value)


def _like_number(shown: Expr, value: Value, *, decimals: bool) -> Expr:
    if not places(shown):
        return numeral(value, decimals=decimals)
    count = exact_places(value)
    if count is not None and count <= places(shown) + 2:
        return decimal(value, count)
    return decimal(value, max(places(shown), places_for_figures(value, min(3, figures(shown) + 1))))


def _like_fraction(shown: Expr, value: Fraction) -> Expr:
    if shown.op is Op.MIXED and value > 1 and value.denominator > 1:
        return Expr(Op.MIXED, (number(value // 1), number(value % 1)))
    if shown.text == ":":
        return shown.with_args([number(value.numerator), number(value.denominator)])
    if shown.op is Op.DIV:
        top, bottom = (Fraction(value_of(part) or 1) for part in shown.args)
        # A fraction left uncancelled is on its way somewhere, over that denominator.
        uncancelled = math.gcd(top.numerator, bottom.numerator) > 1
        if uncancelled and (value * bottom).denominator == 1:
            return div(number(value * bottom), number(bottom))
    return number(value)


def _grouped(shown: Expr, new: Expr) -> Expr:
    """With the student's own thousands separator, decimal comma or e for a power of ten."""
    old = numbers(shown)[0]
    raw = old.layout[0] if old.layout else old.text
    if new.op is not Op.NUMBER or raw.lstrip("0") == old.text.lstrip("0"):
        return new
    if found := AS_ON_A_CALCULATOR.fullmatch(raw):
        front, power = f"{float(new.text):.{max(len(found[1] or ''), 1)}e}".split("e")
        return Expr(Op.NUMBER, text=new.text, layout=(f"{front}{found[2]}{int(power)}",))
    if raw.replace(",", ".") == old.text:
        return Expr(Op.NUMBER, text=new.text, layout=(new.text.replace(".", ","),))
    separator = next((s for s in ("{,}", r"\,", ",", " ") if s in raw), "")
    whole, point, rest = new.text.partition(".")
    return Expr(
        Op.NUMBER, text=new.text, layout=(f"{int(whole):,}".replace(",", separator) + point + rest,)
    )


def in_decimals(expr: Expr) -> Expr:
    """17y/2 as 8.5y."""

    def converted(node: Expr) -> Expr | None:
        if node.op is not Op.DIV or node.args[1].op is not Op.NUMBER:
            return None
        first, *rest = factors(node.args[0])
        top, rest = (first.value, rest) if first.op is Op.NUMBER else (Fraction(1), [first, *rest])
        count = exact_places(top / node.args[1].value)
        return (
            None if count is None else product_of([decimal(top / node.args[1].value, count), *rest])
        )

    return expr.rewrite(converted)
