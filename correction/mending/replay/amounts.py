"""A number as a reader sees it, such as -3, 5/8, 40% or 1.5 × 10⁵, and another in its place."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from correction.algebra.floats import estimate
from correction.algebra.numerals import (
    AS_ON_A_CALCULATOR,
    decimal,
    exact_places,
    figures,
    like,
    places,
    places_for_figures,
)
from correction.algebra.values import Value, magnitude, tidy
from correction.expressions.terms import unsigned
from correction.expressions.tree import ONE, Expr, Op, Path, is_numeral, neg, number, numbers

VULGAR = {unicodedata.normalize("NFKC", sign): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
CARRIED_FIGURES = 4
"""A value that the student never had to round is carried on to this many."""


def is_standard_form(expr: Expr) -> bool:
    body = unsigned(expr.core)[1].core
    return body.op is Op.MUL and body.args[0].op is Op.NUMBER and _is_power_of_ten(body.args[1])


def _is_power_of_ten(expr: Expr) -> bool:
    power = expr.core
    return power.op is Op.POW and power.args[0].text == "10" and is_numeral(power.args[1])


def is_amount(expr: Expr) -> bool:
    return is_numeral(expr) or is_standard_form(expr)


def regrouped(expr: Expr) -> Expr:
    """With each number in standard form as one factor: a × 3 × 10⁸ is read as (a × 3) × 10⁸."""
    if expr.op is Op.GROUP and expr.layout and AS_ON_A_CALCULATOR.fullmatch(raw := expr.layout[-1]):
        return Expr(Op.NUMBER, text=f"{Decimal(raw):f}", span=expr.span, layout=(raw,))
    expr = expr.with_args([regrouped(arg) for arg in expr.args])
    if expr.op is not Op.MUL or not _is_power_of_ten(expr.args[1]):
        return expr
    left, power = expr.args
    if left.op is not Op.MUL or unsigned(left.args[1])[1].op is not Op.NUMBER:
        return expr
    return left.with_args([left.args[0], expr.with_args([left.args[1], power])])


def amounts(expr: Expr, path: Path = ()) -> Iterator[tuple[Path, Expr]]:
    """Without their signs, units and brackets. The parts of a fraction follow it."""
    is_bare = expr.op not in (Op.NEG, Op.GROUP) and expr.core is expr
    if (is_bare or expr.text == "½") and is_amount(expr) and not unsigned(expr)[0]:
        yield path, expr
        if expr.op is not Op.DIV:
            return
    for index, arg in enumerate(expr.args):
        if not (arg.span and arg.span[0] == arg.span[1]):
            yield from amounts(arg, (*path, index))


def last_place(shown: Expr) -> float:
    """What the last digit of a decimal is worth. 0 for anything else, which is exact."""
    digits = _digits(shown)
    if not digits or not digits.value:
        return 0
    return 10.0 ** -places(digits) * abs(estimate(shown)) / float(digits.value)


def _digits(shown: Expr) -> Expr | None:
    is_decimal = is_amount(shown) and not shown.has(Op.DIV, Op.MIXED)
    return numbers(shown)[0] if is_decimal else None


def stands_for(shown: Expr, value: float, *, loosely: bool = False) -> bool:
    """Whether it is this value, or that rounded or cut short: `loosely`, even to one figure."""
    own, digits = estimate(shown), _digits(shown)
    if math.isclose(own, value, rel_tol=1e-9):
        return True
    is_whole = float(value).is_integer() and not is_standard_form(shown)
    if not digits or is_whole:
        return math.isclose(own, value, rel_tol=5e-3) and _is_rounded_whole(shown)
    gap, step = abs(own - value), last_place(shown)
    if figures(digits) < 2:
        return loosely and gap <= step / 2
    return gap < step or (figures(digits) > 2 and gap <= 2e-3 * abs(value))


def _is_rounded_whole(shown: Expr) -> bool:
    digits = _digits(shown)
    return bool(digits and len(digits.text) > 3 and digits.text.endswith("0"))


def restated(shown: Expr, value: Value, *, was_exact: bool, answers: Sequence[Expr] = ()) -> Expr:
    """The same kind of number, with another value, rounded as the student rounded theirs.

    An answer is instead given as accurately as the one of `answers` that it comes to.
    """
    value, digits = tidy(value), _digits(shown)
    if not digits:
        return _as_fraction(shown, value)
    if is_standard_form(shown):
        return _in_standard_form(shown, value, was_exact=was_exact, answers=answers)
    size = magnitude(value) * (100 if any(node.text == "%" for node in shown.walk()) else 1)
    count = _places(digits, size, was_exact=was_exact, answers=answers)
    if count is None:
        return like(shown, value, decimals=places(digits) > 0 or exact_places(value) is not None)
    rounded = decimal(size, count)
    sized = like(shown, value / size * rounded.value if size else value, decimals=True)
    written = numbers(sized)[0]
    is_padded = places(written) < count and not AS_ON_A_CALCULATOR.match(
        "".join(digits.layout or ())
    )
    zeros = rounded.text[len(written.text) :]
    padded = replace(rounded, layout=written.layout and (written.layout[0] + zeros,))
    return sized.rewrite({written: padded}.get) if is_padded else sized


def _as_fraction(shown: Expr, value: Value) -> Expr:
    new = like(shown.fresh() if shown.text == "½" else shown, value, decimals=False)
    return laid_out_like(shown, new)


def laid_out_like(shown: Expr, new: Expr) -> Expr:
    """A fraction in place of another is written as that one was: ¼ for ⅓, 1/4 x for 1/3 x."""
    negative, size = unsigned(new)
    if size.op is not Op.DIV or not is_numeral(size) or size.layout:
        return new
    if shown.op is Op.DIV and not unsigned(shown)[0]:
        size = shown.with_args(size.args)
    elif shown.text == "½" and (sign := VULGAR.get("⁄".join(n.text for n in size.args))):
        blank = Expr(
            Op.DIV, tuple(replace(n, layout=("",)) for n in size.args), "/", (0, 0), ("",) * 3
        )
        size = Expr(Op.GROUP, (blank,), "½", (0, 0), (sign, ""))
    return neg(size) if negative else size


def _places(digits: Expr, size: Value, *, was_exact: bool, answers: Sequence[Expr]) -> int | None:
    """None where the value is to be written exactly."""
    exact = exact_places(size)
    for answer in filter(None, map(_digits, answers)):
        zeros = len(answer.text) - len(answer.text.rstrip("0")) if not places(answer) else 0
        for count in (places(answer), -zeros):
            is_sharp = math.isclose(size, answer.value, rel_tol=0.125 if count >= 0 else 0.02)
            if is_sharp and decimal(size, count).value == answer.value:
                return max(count, 2) if count and _ends_in_pence(digits) else count
    if exact is not None and (exact <= places(digits) or (was_exact and exact <= 4)):
        return max(exact, 2) if exact and _ends_in_pence(digits) else None
    if not was_exact:
        return max(places(digits), places_for_figures(size, figures(digits)))
    is_simple = isinstance(size, Fraction) and size.denominator < 13 and not places(digits)
    count = max(CARRIED_FIGURES, figures(digits) + 1)
    return None if is_simple else max(0, places_for_figures(size, count))


def _ends_in_pence(digits: Expr) -> bool:
    return places(digits) == 2 and digits.text[-1] == "0"


def _in_standard_form(
    shown: Expr, value: Value, *, was_exact: bool, answers: Sequence[Expr]
) -> Expr:
    body = unsigned(shown.core)[1]
    front, power = body.core.args
    exponent = -places_for_figures(value, 1)
    size = magnitude(value) / Fraction(10) ** exponent
    fronts = [
        decimal(abs(estimate(x)) / 10.0**exponent, figures(digits) - 1)
        for x in answers
        if (digits := _digits(x)) and 1 <= abs(estimate(x)) / 10.0**exponent < 10
    ]
    count = _places(front, tidy(size), was_exact=was_exact, answers=fronts)
    new = like(front, size, decimals=True) if count is None else decimal(size, max(count, 1))
    raised = power.core.args[1]
    raised = raised if estimate(raised) == exponent else number(exponent)
    power = power.rewrite({power.core: power.core.with_args([power.core.args[0], raised])}.get)
    product = body.core.with_args([new, power])
    return neg(product) if value < 0 else shown.rewrite({shown.core: product}.get)


def with_signs_gathered(expr: Expr) -> Expr:
    """Tidy what putting values in leaves behind: 5 + -3 and -3 + 5 are 5 - 3, and 1x is x."""
    if expr.span:
        return expr
    expr = expr.with_args([with_signs_gathered(arg) for arg in expr.args])
    if expr.op is Op.MUL and not expr.text and expr.args[1].symbols and not expr.args[0].span:
        negative, size = unsigned(expr.args[0])
        if size == ONE:
            return neg(expr.args[1]) if negative else expr.args[1]
    if expr.op is Op.ADD and not expr.symbols and _is_newly_negated(expr.args[0]):
        return Expr(Op.SUB, (expr.args[1], unsigned(expr.args[0])[1]))
    if expr.op not in (Op.ADD, Op.SUB, Op.NEG) or not _is_newly_negative(expr.args[-1]):
        return expr
    size = unsigned(expr.args[-1])[1]
    if expr.op is Op.NEG:
        return size
    return Expr(Op.ADD if expr.op is Op.SUB else Op.SUB, (expr.args[0], size))


def _is_newly_negated(expr: Expr) -> bool:
    """Of the student's own term, as against a value that has come out negative."""
    return expr.op is Op.NEG and not expr.layout and bool(expr.args[0].span)


def _is_newly_negative(expr: Expr) -> bool:
    if expr.op in (Op.MUL, Op.DIV, Op.QUANTITY):
        return _is_newly_negative(expr.args[0])
    return expr.op is Op.NEG and not expr.layout


def renamed(function: Expr, name: str) -> Expr:
    """Another trigonometric ratio, spelled as the student spelled this one."""
    old, new = (text.removeprefix("arc")[:3] for text in (function.text, name))
    layout = function.layout and tuple(part.replace(old, new) for part in function.layout)
    return Expr(Op.CALL, function.args, function.text.replace(old, new), layout=layout)
