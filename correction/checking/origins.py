"""Trace each number that a claim starts from to the problem, a constant or an earlier claim."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from correction.algebra.sampling import same, sampled
from correction.algebra.values import value_of
from correction.checking.derivation import Derivation, Fact, Origin, Source
from correction.checking.meaning import is_label
from correction.expressions.terms import pieces
from correction.expressions.tree import Expr, Op, Path, is_numeral, is_statement, neg, numbers
from correction.reading.claim import Cue

CONSTANTS = frozenset(
    Fraction(str(constant))
    for constant in (0, 1, 2, 7, 10, 12, 24, 30, 52, 60, 90, 100, 180, 360, 365, 1000, 3600,
                     0.5, 0.01, 3.14, 9.8, 9.81)
)  # fmt: skip


def numerals(expr: Expr) -> list[Expr]:
    """The outermost numerals, unsigned: 3/4 is one numeral and not two."""
    if expr.op in (Op.NUMBER, Op.MIXED) or (expr.op is Op.DIV and is_numeral(expr)):
        return [expr]
    return [found for arg in expr.args for found in numerals(arg)]


def _size(numeral: Expr) -> Fraction | None:
    value = value_of(numeral)
    return abs(value) if isinstance(value, Fraction) else None


def yields(fact: Fact) -> list[Fraction]:
    """The values that a fact hands on."""
    chains = [node for node in fact.expr.walk() if node.op is Op.CHAIN]
    ends = [chain.args[-1] for chain in chains] or [fact.expr]
    ends += [chain.args[0] for chain in chains if chain.args[-1].op is Op.SYMBOL]
    parts = [
        part for end in ends for part in (end.args if end.op in (Op.LIST, Op.TUPLE) else [end])
    ]
    found = [_size(numeral) for part in parts if is_numeral(part) for numeral in numerals(part)]
    return [value for value in found if value is not None]


def sources(derivation: Derivation, start: Expr) -> tuple[Source, ...]:
    latest = {
        value: n
        for n, fact in enumerate(derivation.facts)
        if not fact.is_mention or fact.tainted
        for value in yields(fact)
    }
    found: list[Source] = []
    for numeral in numerals(start):
        whole = _size(numeral)
        values = [whole] if whole in latest else [part.value for part in numbers(numeral)]
        for value in values:
            if value in latest and value not in derivation.task.numbers:
                found.append(Source(value, Origin.CLAIM, latest[value]))
            elif value in derivation.task.numbers:
                found.append(Source(value, Origin.PROBLEM))
            elif value is not None:
                found.append(
                    Source(value, Origin.CONSTANT if value in CONSTANTS else Origin.UNKNOWN)
                )
    return tuple(found)


def tainted_inputs(
    derivation: Derivation, start: Expr, found: tuple[Source, ...]
) -> tuple[int, ...]:
    """The wrong or carried facts whose results an expression is built from."""
    facts = derivation.facts
    used = {
        source.fact for source in found if source.fact is not None and facts[source.fact].tainted
    }
    parts = [part for part in pieces(start) if part.args]
    for n, fact in enumerate(facts):
        result = fact.result
        composite = result.args and not is_numeral(result) and not is_statement(result)
        if (
            fact.tainted
            and composite
            and any(same(p, result) or same(neg(p), result) for p in parts)
        ):
            used.add(n)
    return tuple(sorted(used))


def calculations(derivation: Derivation) -> Iterator[tuple[Fact, Path, Expr]]:
    """Where each claim starts calculating: its first side that is only numbers."""
    for fact in derivation.facts:
        expr = fact.claim.expr
        if fact.step < 0 or (
            fact.expr is not expr and not (is_label(fact.start) or fact.condition)
        ):
            continue
        if fact.claim.cues & (Cue.CHECK | Cue.ASIDE):
            continue
        sides: list[tuple[Path, Expr]] = (
            [((n,), side) for n, side in enumerate(expr.args)]
            if expr.op is Op.CHAIN
            else [((), expr)]
        )
        closed = (
            (path, side) for path, side in sides if not side.symbols and sampled(side) is not None
        )
        if first := next(closed, None):
            yield fact, *first
        for path, point in [pair for pair in sides if pair[1].op is Op.TUPLE][:1]:
            yield from (
                (fact, (*path, n), part)
                for n, part in enumerate(point.args)
                if not part.symbols and not is_numeral(part)
            )
