"""Lines that a school method calls for, which no search for a small edit would find.

A method takes the student's line and what it should equal, and gives nothing where that line does
not look like its work.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction

from correction.algebra.numerals import numeral, standard_form
from correction.algebra.sampling import same, sampled
from correction.algebra.symbolic import collected, expanded, factorised
from correction.algebra.values import tidy
from correction.checking.answers.forms import is_worked_out
from correction.expressions.terms import (
    factors,
    is_sum,
    open_terms,
    product_of,
    sum_of,
    term,
    terms,
    total,
    unsigned,
)
from correction.expressions.tree import (
    ONE,
    TWO,
    Expr,
    Op,
    call,
    div,
    is_numeral,
    mul,
    neg,
    number,
    numbers,
    power,
)
from correction.mending.distance import distance
from correction.mending.matching import spread


def _is_fraction(expr: Expr) -> bool:
    return unsigned(expr.bare)[1].op is Op.DIV and is_numeral(expr)


def _over(value: Fraction, bottom: Fraction | int) -> Expr:
    size = div(number(abs(value) * bottom), number(bottom))
    return neg(size) if value < 0 else size


def over_same_denominator(shown: Expr, source: Expr) -> Expr | None:
    """1/2 = 1/4 was on its way to quarters."""
    value = sampled(source)
    if not (_is_fraction(shown) and _is_fraction(source) and isinstance(value, Fraction)):
        return None
    (top, had), (same_top, wanted) = ([n.value for n in numbers(f)] for f in (source, shown))
    unscaled = top == same_top and wanted > had > 1 and wanted % had == 0
    return _over(value, wanted) if unscaled else None


def over_one_denominator(shown: Expr, source: Expr) -> Iterator[Expr]:
    written = [own.body for own in terms(shown)]
    values = [value for value in map(sampled, open_terms(source)) if isinstance(value, Fraction)]
    if source.symbols or not 1 < len(written) == len(values) or not all(map(_is_fraction, written)):
        return
    own, *others = {numbers(fraction)[1].value for fraction in written}
    if not others:
        least = math.lcm(*(value.denominator for value in values))
        yield sum_of([_over(value, own if own % least == 0 else least) for value in values])


def split_for_grouping(shown: Expr, source: Expr) -> Iterator[Expr]:
    """ax² + bx + c with its middle term in the two parts that let it factorise."""
    written = terms(shown)
    if len(written) != 4 or len(open_terms(source)) != 3 or len(source.symbols) != 1:
        return
    product = factorised(source) or ONE
    if len(_brackets(product)) == 2 and len(parts := spread(product)) == 4:
        for order in (parts, [parts[n] for n in (0, 2, 1, 3)]):
            pairs = zip(written, order, strict=True)
            yield total([own if same(own.signed, part) else term(part) for own, part in pairs])


def grouped_in_pairs(shown: Expr, source: Expr) -> Iterator[Expr]:
    """6x² - 10x + 9x - 15 as 2x(3x - 5) + 3(3x - 5)."""
    written, parts = open_terms(shown), open_terms(source)
    if len(written) != 2 or len(parts) != 4 or not all(map(_brackets, written)):
        return
    pairs = [sum_of(parts[:2]), sum_of(parts[2:])]
    for common in _brackets(factorised(pairs[0]) or ONE)[:1]:
        outside = [collected(factorised(div(pair, common)) or ONE) for pair in pairs]
        if all(part and not part.has(Op.DIV) for part in outside):
            yield sum_of([_times(part, common) for part in outside if part])


def _times(outside: Expr, bracket: Expr) -> Expr:
    negative, size = unsigned(outside)
    product = product_of([size, bracket])
    return neg(product) if negative else product


def _brackets(product: Expr) -> list[Expr]:
    return [factor.bare for factor in factors(unsigned(product)[1]) if is_sum(factor.bare)]


def like_surds(shown: Expr, source: Expr) -> Iterator[Expr]:
    """Roots that were put under one sign are each simplified instead: √63 + √28 as 3√7 + 2√7."""
    parts = open_terms(source)
    if source.symbols or not (shown.text == "sqrt" and is_sum(shown.args[0].bare)):
        return
    if len(parts) > 1 and all(part.calls("sqrt") for part in parts):
        yield sum_of([expanded(part) or part for part in parts])


def with_middle_term(shown: Expr, source: Expr) -> Iterator[Expr]:
    """(2 + √3)² as 4 + 4√3 + 3, where the student showed the two squares apart."""
    if source.op is not Op.POW or source.symbols or sampled(source.args[1]) != 2:
        return
    if is_sum(shown) and not is_worked_out(shown) and len(pair := open_terms(source.args[0])) == 2:
        a, b = pair
        products = (mul(a, a), mul(TWO, mul(a, b)), mul(b, b))
        yield sum_of([collected(product) or product for product in products])


def to_the_same_base(shown: Expr, source: Expr) -> Iterator[Expr]:
    """32 as 2⁵, and 81^(x - 1) as 3^(4x - 4)."""
    if shown.op is not Op.POW or shown.args[0].op is not Op.NUMBER:
        return
    base, exponent = source.args if source.op is Op.POW and source.symbols else (source, ONE)
    scale = None if base.symbols else sampled(call("log", base, shown.args[0]))
    if scale is None or not isinstance(scale := tidy(scale), Fraction):
        return
    plain = scale.denominator == 1 or shown.args[1].has(Op.DIV)
    unworked = shown.args[1].bare.args and not shown.symbols and not is_numeral(shown.args[1])
    if plain and not unworked and (new := expanded(mul(number(scale), exponent))):
        yield power(shown.args[0], new)


def in_standard_form(shown: Expr, source: Expr) -> Iterator[Expr]:
    if shown.op is not Op.MUL or source.symbols or not (value := sampled(source)):
        return
    front, scale = shown.args
    powered = scale.op is Op.POW and scale.args[0].text == "10" and is_numeral(scale.args[1])
    if powered and front.op is Op.NUMBER and 1 <= front.value < 10:
        yield shown.with_args(standard_form(value).args)


METHODS = (
    over_one_denominator, split_for_grouping, grouped_in_pairs, like_surds, to_the_same_base,
    in_standard_form, with_middle_term,
)  # fmt: skip


def one_step_on(source: Expr, *, decimals: bool) -> Iterator[Expr]:
    """Where the student did the wrong operation first, the right one done first instead."""
    if source.symbols or source.op not in (Op.ADD, Op.SUB, Op.MUL, Op.DIV) or is_numeral(source):
        return
    values = [value for value in map(sampled, source.args) if value is not None]
    if len(values) == 2 and len(numbers(source)) > 2:
        parts = tuple(numeral(value, decimals=decimals) for value in values)
        yield Expr(source.op, parts, source.fresh().text)


def retouched(shown: Expr, value: Expr, at_hand: list[Fraction], models: list[Expr]) -> Expr | None:
    """A calculation given this value by one sign or one number at hand, if that is no guess.

    The change is looked for first in a number that came from nowhere, and then where it makes the
    calculation most like one of the student's `models`.
    """
    found: dict[Expr, tuple[bool, int]] = {}
    for path, node in shown.paths():
        if node.op in (Op.ADD, Op.SUB):
            options = [Expr(Op.SUB if node.op is Op.ADD else Op.ADD, node.args)]
        else:
            options = [numeral(x, decimals=True) for x in at_hand if node.op is Op.NUMBER]
        explained = node.op is not Op.NUMBER or node.value in at_hand
        for option in (shown.put(path, new) for new in options):
            if same(option, value):
                found[option] = explained, min((distance(m, option) for m in models), default=0)
    best = [option for option, rank in found.items() if rank == min(found.values())]
    return best[0] if len(best) == 1 else None
