"""What the student had at each point of their work, beside what the correction has there."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from correction.algebra.bounds import NoValueError
from correction.algebra.floats import estimate
from correction.algebra.numerals import decimal, places_for_figures
from correction.algebra.sampling import same
from correction.algebra.solutions import bearing_on, solve
from correction.algebra.solved import exactly
from correction.algebra.symbolic import collected
from correction.algebra.values import Point, Value, variants
from correction.checking.meaning import is_opaque
from correction.expressions.terms import terms
from correction.expressions.tree import ONE, Expr, Op, equate, is_equation, mul, symbols_in
from correction.mending.replay.amounts import is_amount
from correction.reading.task import Task
from correction.rules.formula import CONFUSED_RATIOS

RECENT_RELATIONS = 5


@dataclass(frozen=True)
class Pair:
    old: Expr
    new: Expr
    is_part: bool = False
    """Whether it is only a part of a side, which a later line may have by chance."""

    @cached_property
    def is_changed(self) -> bool:
        if self.old is self.new or self.old.fresh() == self.new.fresh():
            return False
        return not (self.is_part and same(self.old, self.new))

    @cached_property
    def values(self) -> tuple[float, float]:
        """nan for one with letters in it."""
        return estimate(self.old), estimate(self.new)


@dataclass(frozen=True)
class Ledger:
    task: Task
    pairs: tuple[Pair, ...] = ()
    """Values and expressions, the latest last."""
    relations: tuple[Pair, ...] = ()
    """Equations and inequalities in letters."""

    @cached_property
    def is_changed(self) -> bool:
        return any(pair.is_changed for pair in (*self.pairs, *self.relations))

    @cached_property
    def ratios(self) -> dict[str, str]:
        """Each of sin, cos and tan that has given way to another, with that one."""
        calls = ((p.old.text, p.new.text) for p in self.pairs if p.old.op is p.new.op is Op.CALL)
        return {old[:3]: new for old, new in calls if new in CONFUSED_RATIOS.get(old, ())}

    def with_side(self, old: Expr, new: Expr) -> Ledger:
        return replace(self, pairs=(*self.pairs, *_parts(old, new), *_wholes(old, new)))

    def with_relation(self, old: Expr, new: Expr) -> Ledger:
        """A later line may give a root with no more working, so the roots are entered too."""
        crossed = [Pair(_crossed(old), _crossed(new))] if _has_a_letter_below(old, new) else []
        ledger = replace(self, relations=(*self.relations, *crossed, Pair(old, new)))
        if not is_equation(old) or (old.args[0].op is Op.SYMBOL and not old.args[1].symbols):
            return ledger
        roots = (
            Pair(_written(was[name]), _written(now[name]))
            for points in ledger.solutions(old.symbols)
            for was, now in reversed(points)
            for name in sorted(old.symbols)
            if was[name] != now[name]
        )
        return replace(ledger, pairs=(*self.pairs, *roots))

    def solutions(self, names: frozenset[str]) -> Iterator[list[tuple[Point, Point]]]:
        """Of the fewest recent equations that fix these letters, as they were and as they are."""
        usable = [
            pair
            for pair in reversed(self.relations[-RECENT_RELATIONS:])
            if is_equation(pair.old) and is_equation(pair.new)
            if not (is_opaque(pair.old) or is_opaque(pair.new))
        ]
        given = [Pair(g, g) for g in self.task.givens if is_equation(g) and len(g.symbols) > 1]
        taken: list[Pair] = []
        for pair in (*usable, *given) if any(pair.is_changed for pair in usable) else ():
            tried = [*taken, pair]
            olds = bearing_on(names, [each.old for each in tried])
            news = bearing_on(names, [each.new for each in tried])
            if not names <= symbols_in(olds) & symbols_in(news) or len(olds) < len(
                symbols_in(olds)
            ):
                taken = tried
                continue
            with suppress(NoValueError):
                before, after = solve(olds), solve(news)
                if before.points and after.points and not (before.free or after.free):
                    yield _matched(list(before.points), list(after.points), min(names))
                    return
                taken = tried if before.points else taken


def _matched(old: list[Point], new: list[Point], name: str) -> list[tuple[Point, Point]]:
    """By their order where there are as many, and otherwise from the greatest down."""
    before, after = (sorted(points, key=lambda point: -point[name]) for points in (old, new))
    return list(zip(before, after, strict=False))[::-1]


def _written(value: Value) -> Expr:
    """In full, since it is rounded only where a line gives it."""
    found = exactly(value, decimals=True)
    is_exact = math.isclose(estimate(found), value)
    return found if is_exact else decimal(value, places_for_figures(value, 14))


def _wholes(old: Expr, new: Expr) -> Iterator[Pair]:
    if old.op is new.op and old.op in (Op.LIST, Op.TUPLE, Op.RATIO):
        for a, b in zip(old.args, new.args, strict=False):
            yield from _wholes(a, b)
    elif old.has(Op.PLUS_MINUS) and new.has(Op.PLUS_MINUS):
        with suppress(NoValueError):
            yield from map(Pair, variants(old), variants(new))
    elif old.op not in (Op.SYMBOL, Op.WORD):
        yield Pair(old, new)


def _parts(old: Expr, new: Expr) -> Iterator[Pair]:
    """The parts that stand in the same place in both, the smallest first."""
    old, new = old.core, new.core
    if old is new and not old.args:
        return
    if {old.op, new.op} == {Op.ADD, Op.SUB}:
        matching = [(old.args[0], new.args[0]), (terms(old)[-1].signed, terms(new)[-1].signed)]
    elif old.op is new.op and len(old.args) == len(new.args) and old.op is not Op.MIXED:
        is_one = is_amount(old) and old.op is not Op.DIV
        matching = [] if is_one else list(zip(old.args, new.args, strict=True))
    else:
        matching = [(part, part) for part in old.walk() if part is not old and part in new.args]
    for a, b in matching:
        yield from _parts(a, b)
        if a.args or a.op is Op.NUMBER:
            yield Pair(a.bare, b.bare, is_part=True)


def _has_a_letter_below(*equations: Expr) -> bool:
    fractions = [side.core for each in equations for side in each.args if side.core.op is Op.DIV]
    is_proportion = len(fractions) == 4 or any(each.args[1].symbols for each in fractions)
    return is_proportion and all(map(is_equation, equations))


def _crossed(equation: Expr) -> Expr:
    """a/b = c/d as ad = bc, with the letter on the left."""
    (a, b), (c, d) = (x.core.args if x.core.op is Op.DIV else (x, ONE) for x in equation.args)
    sides = [collected(product) or product for product in (mul(a, d), mul(b, c))]
    return equate(sorted(sides, key=lambda side: not side.symbols))
