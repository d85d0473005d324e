"""Carry corrected values forward into the lines that used the wrong ones."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import figures, has_decimals, like, numeral, places
from correction.algebra.sampling import same, sampled
from correction.algebra.solved import values_of
from correction.algebra.symbolic import collected
from correction.algebra.values import Value, close, magnitude, variants
from correction.checking.answers.forms import in_lowest_terms
from correction.expressions.terms import is_sum, open_terms, term, terms, total
from correction.expressions.tree import (
    Expr,
    Op,
    Path,
    is_equation,
    is_numeral,
    is_statement,
    mul,
    neg,
    numbers,
    relate,
)

MOST_SITES = 4


@dataclass(frozen=True)
class Update:
    """Something that the student worked out, and what it turned out to be."""

    old: Expr
    new: Expr | None
    """None where the line that gave it was dropped."""
    inner: bool = False
    """Whether it is only a part of a line, which a later line may have by chance."""
    unstated: bool = False
    """Whether it is a root that no line has given yet."""


def updates_between(old: Expr, new: Expr | None) -> list[Update]:
    if (
        new is not None
        and old.op is new.op
        and old.op in (Op.AND, Op.OR, Op.LIST, Op.TUPLE)
        and len(old.args) == len(new.args)
    ):
        return [
            update
            for a, b in zip(old.args, new.args, strict=True)
            for update in updates_between(a, b)
        ]
    if old.op is Op.CHAIN and (new is None or new.op is Op.CHAIN):
        end = 0 if old.args[-1].op is Op.SYMBOL and not old.args[0].symbols else -1
        found = updates_between(old.args[end], new and new.args[end])
        if (
            new
            and len(old.args) == len(new.args) == 3
            and not old.args[0].symbols
            and not is_equation(old)
        ):
            found += updates_between(old.args[0], new.args[0])
        return [*(_inside(old, new) if new else ()), *(_roots(old, new) if new else ()), *found]
    if is_statement(old) or (new is not None and (is_statement(new) or same(old, new))):
        return []
    if new is not None and old.has(Op.PLUS_MINUS) and new.has(Op.PLUS_MINUS):
        with suppress(NoValueError):
            return [Update(a, b) for a, b in zip(variants(old), variants(new), strict=False)]
    return [*(_inside(old, new) if new else ()), Update(old, new)]


def _roots(old: Expr, new: Expr) -> Iterator[Update]:
    """A later sentence may give an equation's root without the solving being written down."""
    if old == new or len(old.symbols) != 1 or old.symbols != new.symbols or not is_equation(old):
        return
    if any(side.op is Op.SYMBOL for side in old.args):
        return
    with suppress(NoValueError):
        before, after = (
            values_of([relate(e.args[0], e.args[-1])], *old.symbols) or [] for e in (old, new)
        )
        for was, now in zip(before, after, strict=False) if len(before) == len(after) else ():
            if not close(was, now):
                yield Update(
                    numeral(was, decimals=True), numeral(now, decimals=True), unstated=True
                )


def _inside(old: Expr, new: Expr) -> Iterator[Update]:
    """The parts that changed where two trees have the same shape, the smallest first."""
    if {old.op, new.op} == {Op.ADD, Op.SUB}:
        yield from _inside(old.args[0], new.args[0])
        yield Update(terms(old)[-1].signed, terms(new)[-1].signed, inner=True)
        yield Update(old.args[1], neg(new.args[1]), inner=True)
    elif old.op is new.op and len(old.args) == len(new.args) and not is_numeral(old):
        for a, b in zip(old.args, new.args, strict=True):
            if a != b:
                yield from _inside(a, b)
                yield Update(a.bare, b.bare, inner=True)


def _is_rounding(written: Expr, value: Value) -> bool:
    shown = sampled(written)
    digits = numbers(written)[0]
    if shown is None or close(shown, value):
        return shown is not None
    return (
        places(digits) > 0
        and figures(digits) >= 2
        and magnitude(shown - value) <= Fraction(1, 2 * 10 ** places(digits))
    )


def _digits(expr: Expr) -> list[str]:
    return sorted(n.text for n in numbers(expr))


def _replacement(node: Expr, update: Update) -> Expr | None:
    """What a part of a line becomes, if it is the old value. A dropped value becomes itself."""
    old, new = update.old, update.new
    if (
        new
        and node.op is Op.DIV
        and node.args[0].op is Op.SYMBOL
        and is_numeral(old)
        and same(node, mul(old, node.args[0]))
    ):
        return collected(mul(new, node.args[0]))
    if old.symbols or node.symbols:
        if not old.args or not same(node, old):
            return None
        gathered = is_sum(old.bare) and not is_sum(node.bare) and not node.has(Op.GROUP)
        return collected(new) if new and gathered else (new or node).fresh()
    was, now = sampled(old), sampled(new or old)
    if was is None or now is None:
        return None
    if not is_numeral(node):
        return (
            (new or node).fresh()
            if not is_numeral(old) and same(node, old) and _digits(node) == _digits(old)
            else None
        )
    if node.core.text != "%" and old.core.text == "%" and _is_rounding(node, was * 100):
        was, now = was * 100, now * 100
    if was < 0 and node.op is not Op.NEG and _is_rounding(node, -was):
        was, now = -was, -now
    if not _is_rounding(node, was):
        return None
    if (
        new
        and node.core.fresh() == old.core.fresh()
        and (node.op is not Op.QUANTITY)
        and not new.core.has(Op.QUANTITY)
    ):
        return (
            like(node, now, decimals=True)
            if new.core.op is Op.NUMBER and node.op is Op.NUMBER and not places(new.core)
            else new.core.fresh()
        )
    return like(node, now, decimals=has_decimals(new or old))


def _in_sum(node: Expr, update: Update) -> Expr | None:
    """Replace a run of terms: the 4x² + 25 of 4x² + 25 - (3x² - 12x)."""
    if not (is_sum(node) and is_sum(update.old.bare) and update.new):
        return None
    written, count = terms(node), len(terms(update.old.bare))
    for start in range(len(written) - count + 1):
        run = total(written[start : start + count])
        for sign in (lambda part: part, neg):
            if same(sign(run), update.old):
                new = [term(sign(part)) for part in open_terms(update.new.fresh())]
                return total([*written[:start], *new, *written[start + count :]])
    return None


@dataclass(frozen=True)
class Stale:
    """A place in a claim that holds an old value."""

    path: Path
    new: Expr
    update: Update


def stale_parts(
    expr: Expr, updates: Sequence[Update], path: Path = (), *, fractions: bool = True
) -> Iterator[Stale]:
    if not is_statement(expr) and expr.op is not Op.GROUP:
        for update in reversed(updates):
            if new := _replacement(expr, update) or _in_sum(expr, update):
                yield Stale(path, new, update)
                return
    if expr.op is not Op.MIXED and (fractions or expr.op is not Op.DIV or not is_numeral(expr)):
        for index, arg in enumerate(
            expr.args[
                : 1
                if expr.op is Op.POW and not expr.args[1].args and sampled(expr.args[1]) in (2, 3)
                else None
            ]
        ):
            yield from stale_parts(arg, updates, (*path, index), fractions=fractions)


def updated(expr: Expr, parts: Sequence[Stale]) -> Expr:
    for part in parts:
        outer = expr.at(part.path[:-1]) if part.path else part.new
        needless = (
            outer.op is Op.GROUP
            and outer.text == "("
            and outer.args[0].op in (Op.DIV, Op.NEG)
            and part.new.op is Op.NUMBER
        )
        if outer.op is Op.NEG and part.new.op is Op.NEG and part.path:
            expr = expr.put(part.path[:-1], part.new.args[0])
        elif (
            outer.op is Op.DIV
            and is_numeral(outer)
            and in_lowest_terms(outer)
            and not in_lowest_terms(filled := outer.put(part.path[-1:], part.new))
            and expr.op is Op.CHAIN
            and outer is expr.args[-1]
            and len(parts) == 1
        ):
            expr = expr.put(part.path[:-1], like(outer, sampled(filled) or 0, decimals=False))
        else:
            expr = expr.put(part.path[:-1] if needless else part.path, part.new)
    return expr


def selections(doubtful: list[Stale]) -> Iterator[tuple[Stale, ...]]:
    """Each choice of the places to update."""
    for count in range(min(len(doubtful), MOST_SITES) + 1):
        yield from combinations(doubtful[:MOST_SITES], count)


UNSTATED = (
    operator.add, operator.sub, lambda a, b: b - a, operator.mul, operator.truediv,
    lambda a, b: b / a,
)  # fmt: skip


def worked_mentally(
    written: Expr, updates: Sequence[Update], others: Sequence[Value]
) -> Iterator[Expr]:
    """A number with no sum beside it may be one operation on a wrong value. Do that one again."""
    shown = sampled(written)
    pairs = [
        (sampled(u.old), sampled(u.new))
        for u in reversed(updates)
        if u.new and not u.inner and not u.old.symbols
    ]
    known = [(was, now) for was, now in pairs if was and now][:3]
    for was, now in known if shown else ():
        results = [(was * was, now * now), *([(was**0.5, now**0.5)] if was > 0 < now else [])]
        partners = [
            *((x, x) for x in others if x not in (0, 1)),
            *(pair for pair in known if pair[0] != was),
        ]
        results += [
            (operation(was, old), operation(now, new))
            for old, new in partners
            for operation in UNSTATED
        ]
        for before, after in results:
            if _is_rounding(written, before):
                yield like(written, after, decimals=has_decimals(written))
