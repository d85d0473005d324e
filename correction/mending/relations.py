"""Redo a rearrangement: lay a true equation or inequality out in the shape of the student's."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from correction.algebra.numerals import has_decimals
from correction.algebra.sampling import ratio, same
from correction.algebra.values import tidy
from correction.checking.answers.forms import has_like_terms
from correction.expressions.terms import Term, open_terms, sum_of, terms, total
from correction.expressions.tree import (
    EQUALITIES,
    FLIPPED,
    ZERO,
    Expr,
    Op,
    is_numeral,
    mul,
    neg,
    number,
    numbers,
)
from correction.mending.distance import Option, distance
from correction.mending.expressions import fit, refitted, with_missing
from correction.mending.matching import pairings, spread
from correction.records.budget import spend

MOST_SCALES = 5
SCALING = 1.25
"""What it costs to suppose that the student multiplied or divided through."""
UNSOLVING = 6
"""What it costs to take a lone unknown and put something beside it."""
AWKWARD = 3
UNTOUCHED = 4
"""What it costs to change a side that the student only copied down."""


def fit_statement(shown: Expr, source: Expr) -> Iterator[Option]:
    """Statements equivalent to `source` and near to `shown`, each with its cost."""
    if shown.op is Op.CHAIN and source.op is Op.CHAIN:
        if len(shown.args) == 2 == len(source.args):
            yield from _fit_relation(shown, source)
        elif len(shown.args) == 3 == len(source.args):
            new = [fit(a, b) for a, b in zip(shown.args, source.args, strict=True)]
            option = _resigned(shown.with_args(new), source.text)
            yield distance(shown, option), option
    elif shown.op is source.op and len(shown.args) == len(source.args) <= 3:
        for order in permutations(source.args):
            best = [
                min(fit_statement(a, b), key=_cost, default=None)
                for a, b in zip(shown.args, order, strict=True)
            ]
            if parts := [option for option in best if option] if all(best) else None:
                yield sum(map(_cost, parts)), shown.with_args([part for _, part in parts])


def _cost(option: Option) -> float:
    return option[0]


def _resigned(chain: Expr, signs: str) -> Expr:
    if chain.text == signs or set(chain.text + signs) <= EQUALITIES:
        return chain
    return Expr(Op.CHAIN, chain.args, signs)


def _moved_left(left: list[Expr], right: list[Expr]) -> list[Expr]:
    return [*left, *map(neg, right)]


def _written(side: Expr) -> list[Expr]:
    return [] if side == ZERO else [part.signed for part in terms(side)]


def _scales(shown: Expr, source: Expr) -> list[Fraction]:
    """What the student may have multiplied both sides by."""
    ours = _moved_left(*map(_written, shown.args))
    theirs = _moved_left(*map(spread, source.args))
    names = sorted(shown.symbols)
    # The ratio of the gathered unknown terms comes first: that is what solving divides by.
    groups = [
        [sum_of([t for t in parts if name in t.symbols]) for parts in (ours, theirs)]
        for name in names
    ]
    groups += [[a, b] for a in ours[:6] for b in theirs[:8] if a.symbols == b.symbols]
    found = [tidy(k) for a, b in groups if (k := ratio(a, b)) is not None]
    exact = [k for k in found if isinstance(k, Fraction) and abs(k) != 1]
    simple = [
        k for n, k in enumerate(exact) if n < len(names) or 1 in (abs(k.numerator), k.denominator)
    ]
    return [Fraction(1), Fraction(-1), *list(dict.fromkeys(simple))[:MOST_SCALES]]


def _fit_relation(shown: Expr, source: Expr) -> Iterator[Option]:
    if (
        (shown.text in EQUALITIES) != (source.text in EQUALITIES)
        or source.has(Op.LIST)
        or shown.has(Op.LIST)
    ):
        return
    decimals = has_decimals(shown, source)
    solved = any(side.op is Op.SYMBOL for side in shown.args) and any(map(is_numeral, shown.args))
    for scale in _scales(shown, source):
        sign = source.text if scale > 0 else FLIPPED[source.text]
        for sides in _sides(shown, source, scale, decimals=decimals):
            if solved and all(side.symbols for side in sides):
                continue
            option = _resigned(shown.with_args(sides), sign)
            spend(2 * (option.size + source.size))
            cost = distance(shown, option) + _oddness(shown, option, source)
            # A side that is just what it was in the source is the last place to look for the slip.
            cost += _misplaced(shown, option, source, scale)
            odd = 1 not in (abs(scale.numerator), scale.denominator)
            cost += AWKWARD * (odd and not any(side.op is Op.SYMBOL for side in shown.args))
            yield cost + (SCALING if abs(scale) != 1 else 0.25 if scale < 0 else 0), option


def _sides(shown: Expr, source: Expr, scale: Fraction, *, decimals: bool) -> Iterator[list[Expr]]:
    def scaled(expr: Expr) -> Expr:
        return expr if scale == 1 else neg(expr) if scale == -1 else mul(number(scale), expr)

    left, right = map(scaled, source.args)
    for first, second in ((left, right), (neg(right), neg(left))):
        if (
            same(shown.args[0], first)
            or same(shown.args[1], second)
            or (scale == 1 and first is left)
        ):
            yield [
                fit(shown.args[0], first, decimals=decimals),
                fit(shown.args[1], second, decimals=decimals),
            ]
    if source.has(Op.PLUS_MINUS) != shown.has(Op.PLUS_MINUS):
        return
    written = [[] if side == ZERO else terms(side) for side in shown.args]
    ours = _moved_left(*map(_written, shown.args))
    tried = []
    for split in (open_terms, spread):
        parts = [[scaled(part) for part in split(side) if part != ZERO] for side in source.args]
        theirs = _moved_left(*parts)
        if theirs in tried:
            continue
        tried.append(theirs)
        for pairing in pairings(ours, theirs):
            cut = len(written[0])
            targets = {n: neg(t) if t and n >= cut else t for n, t in pairing.targets.items()}
            pairing = type(pairing)(targets, pairing.missing)
            new = [
                refitted(written[0], pairing, decimals=decimals),
                refitted(written[1], pairing, cut, decimals=decimals),
            ]
            for n in pairing.missing:
                side = _side_for(theirs[n], new, came_from=int(n >= len(parts[0])))
                new[side] = with_missing(
                    new[side], [neg(theirs[n]) if side else theirs[n]], decimals=decimals
                )
            yield [
                old if parts_ == own else total(parts_)
                for old, own, parts_ in zip(shown.args, written, new, strict=True)
            ]


def _side_for(missing: Expr, sides: list[list[Term]], came_from: int) -> int:
    """A dropped term goes back beside its own kind, or else where it was."""
    kin = [
        n
        for n, side in enumerate(sides)
        if any(ratio(own.signed, missing) is not None for own in side)
    ]
    if len(kin) == 1:
        return kin[0]
    gathered = not sides[came_from] and not missing.symbols and len(sides[1 - came_from]) > 1
    return 1 - came_from if gathered else came_from


def _oddness(shown: Expr, option: Expr, source: Expr) -> float:
    """What makes a true line one that this student would not have written."""
    cost = 0.0
    for n, (old, new) in enumerate(zip(shown.args, option.args, strict=True)):
        other = shown.args[1 - n]
        copied = not is_numeral(other) and any(
            other.fresh() == side.fresh() for side in source.args
        )
        if old.op is Op.SYMBOL and new != old and not copied:
            cost += UNSOLVING
        if old.symbols and new != old:
            cost += 0.4 + AWKWARD * (has_like_terms(new) and not has_like_terms(old))
            whole = not has_decimals(old, source) and not old.has(Op.DIV)
            cost += AWKWARD * (whole and (new.has(Op.DIV) or has_decimals(new)))
    cost += AWKWARD * any(
        len(n.text) > 3 + max(len(m.text) for m in [*numbers(shown), *numbers(source), ZERO])
        for n in numbers(option)
    )
    return cost


def _misplaced(shown: Expr, option: Expr, source: Expr, scale: Fraction) -> float:
    """The cost of mending a side that shows no sign of being where the slip was made."""
    cost = 0.0
    scaled = [mul(number(scale), side) for side in source.args]
    for old, new, other in zip(shown.args, option.args, shown.args[::-1], strict=True):
        if old == new:
            continue
        cost += any(same(old, side) for side in scaled)
        half_done = (
            any(same(other, side) for side in scaled) if abs(scale) != 1 else is_numeral(old)
        )
        cost += UNTOUCHED * (
            not half_done and any(old.fresh() == side.fresh() for side in source.args)
        )
    return cost
