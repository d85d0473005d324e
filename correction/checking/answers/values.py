"""Is this answer the same as that one?"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import figures, places
from correction.algebra.sampling import same, sampled
from correction.algebra.truth import Rounding, holds
from correction.algebra.units import in_si, is_conversion
from correction.algebra.values import variants
from correction.expressions.tree import (
    Expr,
    Op,
    is_equation,
    is_numeral,
    numbers,
    relate,
)


def scalars(answer: Expr) -> list[Expr]:
    """The single values that an answer gives, whatever it calls them."""
    answer = answer.bare
    if answer.op in (Op.AND, Op.OR, Op.LIST, Op.TUPLE):
        return [value for part in answer.args for value in scalars(part)]
    if answer.op is Op.CHAIN:
        first, last = answer.args[0], answer.args[-1]
        reversed_ = last.op in (Op.SYMBOL, Op.WORD) and not first.symbols
        return scalars(first if reversed_ else last) if is_equation(answer) else []
    with suppress(NoValueError):
        return variants(answer)
    return []


def _margins(answer: Expr, least_figures: int) -> dict[str, Fraction]:
    decimals = [n for n in numbers(answer) if places(n) and figures(n) >= least_figures]
    return {n.text: Fraction(1, 2 * 10 ** places(n)) for n in decimals}


def same_value(given: Expr, key: Expr, *, rounded_key: bool = False) -> bool:
    """Equal, or the one a rounding of the other. 40% is both 40 and 0.4."""
    if given.symbols or key.symbols:
        return same(given, key)
    if sampled(given) is None or sampled(key) is None:
        return False
    pairs = [(in_si(given), in_si(key)) if is_conversion(given, key) else (given, key)]
    if given.core.text == "%" or key.core.text == "%":
        pairs.append((_without_percent(given), _without_percent(key)))
    options = [
        _margins(given, 2) if is_numeral(given) else {},
        _margins(key, 1 if rounded_key else 3),
    ]
    if rounded_key and key.core.op is Op.NUMBER and not places(key.core):
        options.append({key.core.text: Fraction(1, 2)})
    return any(
        holds(relate(*pair), {}, Rounding(tuple(m.items()))) for pair in pairs for m in options
    )


def _without_percent(value: Expr) -> Expr:
    return value.core.args[0] if value.core.text == "%" else value


def same_values(given: Sequence[Expr], wanted: Sequence[Expr], *, rounded: bool = False) -> bool:
    table = [[same_value(a, b, rounded_key=rounded) for b in wanted] for a in given]
    return bool(table) and all(map(any, table)) and all(map(any, zip(*table, strict=True)))
