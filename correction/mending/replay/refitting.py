"""Take an expression one step further, as the student took the one that it replaces."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain

from correction.algebra.floats import estimate
from correction.algebra.numerals import has_decimals, like, numeral
from correction.algebra.sampling import ratio, same, sampled
from correction.algebra.symbolic import collected
from correction.algebra.values import tidy
from correction.checking.answers.forms import in_lowest_terms
from correction.expressions.terms import factors, is_sum, unsigned
from correction.expressions.tree import Expr, Op, is_numeral, number
from correction.mending.distance import Option
from correction.mending.expressions import fit
from correction.mending.replay.amounts import (
    amounts,
    is_amount,
    laid_out_like,
    last_place,
    restated,
    with_signs_gathered,
)

SCALES = (100, 1000, 60, 3600, 10**4, 10**6)


def agree(a: Expr, b: Expr) -> bool:
    """Equal, but for the rounding of either."""
    if a.symbols or b.symbols or a.has(Op.PLUS_MINUS):
        return same(a, b)
    x, y = estimate(a), estimate(b)
    is_rough = has_decimals(a, b) or isinstance(sampled(a), float) != isinstance(sampled(b), float)
    slack = max(last_place(a), last_place(b)) * (0.5 + 0.5 * is_rough) * (not (x % 1 == y % 1 == 0))
    return math.isclose(x, y, rel_tol=2e-3 if is_rough else 1e-9, abs_tol=slack * (1 - 1e-9))


def change_of_unit(before: Expr, after: Expr) -> Expr | None:
    """What a side was multiplied by to give the next in another unit, or as a percentage."""
    for factor in SCALES if before.has(Op.QUANTITY) or after.has(Op.QUANTITY) else ():
        for scale in (Fraction(factor), Fraction(1, factor)):
            if math.isclose(estimate(before) * scale, estimate(after), rel_tol=0.02):
                return number(scale)
    return None


def refitted(
    shown: Expr, source: Expr, carried: Sequence[Option], *, was: Expr, answers: Sequence[Expr] = ()
) -> Expr:
    """What `shown` becomes, now that the `was` that it was made from is `source`.

    `carried` are its versions with the new values put in.
    """
    if is_amount(shown) and not source.symbols and not source.has(Op.PLUS_MINUS):
        return _as_amount(shown, source, carried, was, answers)
    options = (version for _, version in carried if agree(version, source))
    if shown.core.fresh() == was.core.fresh():
        return next(options, None) or shown.rewrite({shown.core: source.core.fresh()}.get)
    if not source.symbols and is_a_multiple_of_a_constant(shown):
        value = sampled(source)
        scaled = rescaled(shown, estimate(source) / estimate(shown))
        if scaled or (isinstance(value, Fraction) and not shown.has(Op.SYMBOL)):
            return scaled or shown.rewrite({shown.core: numeral(value or 0, decimals=False)}.get)
    alike = _worked_alike(shown, source)
    versions = chain(options, [alike], _with_one_number_changed(shown, source, was))
    fitting = (x for x in versions if agree(x, source) and x.fresh() != source.core.fresh())
    return next(fitting, None) or fit(shown, source.core)


def is_a_multiple_of_a_constant(side: Expr) -> bool:
    """18π, 7√3 or √34: an exact value that is not worked out any further."""
    *front, last = factors(unsigned(side.core)[1])
    is_surd = last.text == "sqrt" and last.args[0].bare.op is Op.NUMBER
    return (is_surd or last.text == "π") and len(front) < 2 and all(map(is_numeral, front))


def rescaled(side: Expr, scale: float) -> Expr | None:
    """With its first number multiplied, if that comes to a fraction."""
    path, first = next(amounts(side), ((), side))
    value = tidy(estimate(first) * scale) if math.isfinite(scale) else None
    is_in_front = factors(unsigned(side.core)[1])[0].bare is first
    if not (isinstance(value, Fraction) and is_in_front):
        return None
    return with_signs_gathered(side.put(path, like(first, value, decimals=has_decimals(first))))


def _with_one_number_changed(shown: Expr, source: Expr, was: Expr) -> Iterator[Expr]:
    """Where the student worked out just one number, and it is a factor of the whole."""
    copied = {estimate(part) for _, part in amounts(was)}
    worked = [(path, part) for path, part in amounts(shown) if estimate(part) not in copied]
    if len(worked) == 1 and (scale := ratio(source, shown)):
        ((path, part),) = worked
        value = tidy((sampled(part) or 0) * scale)
        if has_decimals(part) or value % 1 == 0:
            new = restated(part, value, was_exact=same(shown, was))
            yield with_signs_gathered(shown.put(path, new))


def _as_amount(
    shown: Expr, source: Expr, carried: Sequence[Option], was: Expr, answers: Sequence[Expr]
) -> Expr:
    value = sampled(source)
    if value is None:
        return shown
    if shown.has(Op.DIV) and not is_numeral(source):
        is_gathered = is_sum(source.core) and not in_lowest_terms(shown)
        exact = (x for _, x in carried if is_gathered and same(x, source))
        return next(exact, None) or laid_out_like(shown, fit(shown, source))
    was_exact = same(shown, was) or not agree(shown, was)
    if isinstance(value, float) and was_exact and not has_decimals(shown, source):
        surd = collected(source)
        wanted = (x for x in answers if same(x, source) and not is_amount(x))
        if surd and not surd.calls("sin°", "cos°", "tan°") and (any(wanted) or not answers):
            return shown.rewrite({shown.core: surd}.get)
    return restated(shown, value, was_exact=was_exact, answers=answers)


def _worked_alike(shown: Expr, source: Expr) -> Expr:
    """17² - 8² as 289 - 64, where the student wrote 64 + 289 for 8² + 17²."""
    own = [part for part in shown.walk() if part is not shown and not part.symbols]
    is_worked = bool(shown.args) and all(is_amount(part) for part in shown.core.args)

    def worked(node: Expr) -> Expr | None:
        if node is source.core or node.symbols or is_amount(node) or node.op is Op.NEG:
            return None
        if written := next((part for part in own if is_amount(part) and agree(part, node)), None):
            return written
        if (
            node.calls("sqrt")
            and isinstance(sampled(node), float)
            and not has_decimals(shown, node)
        ):
            return collected(node)
        value = sampled(node) if is_worked and not node.has(Op.SYMBOL) else None
        return None if value is None else numeral(value, decimals=has_decimals(shown, node))

    return source.core.fresh().rewrite(worked) if source.core.args else source
