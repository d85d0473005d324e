"""Put the true solutions into a line that states solutions, keeping its layout."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from correction.algebra.numerals import has_decimals, like
from correction.algebra.roots import degree, distinct
from correction.algebra.sampling import sampled
from correction.algebra.solutions import bearing_on
from correction.algebra.solved import exactly, ranges_of, values_of
from correction.algebra.symbolic import collected
from correction.algebra.values import Value, close, evaluate, magnitude, tidy
from correction.checking.derivation import Derivation
from correction.checking.meaning import meaning
from correction.expressions.terms import is_sum
from correction.expressions.tree import (
    FLIPPED,
    ZERO,
    Expr,
    Op,
    Path,
    either,
    equate,
    is_equation,
    is_numeral,
    relate,
)
from correction.mending.distance import Option, distance
from correction.mending.relations import fit_statement
from correction.reading.task import Goal

LEAP = 2.5
"""What it costs to put in the solutions without knowing how the student got to theirs."""
ONE_OF_SEVERAL = 3
"""What it costs to leave a root out. In a word problem the story may rule it out."""
MISTAKEN_CASE = 4.75
"""What it costs to list every root where the student is taking one case at a time."""
MOST_VALUES = 6


def from_solutions(derivation: Derivation, shown: Expr, earlier: list[Expr]) -> Iterator[Option]:
    """`earlier` holds the statements that the line may have been made from, the nearest first."""
    side = _open_side(meaning(derivation, shown))
    if side is None or len(side.symbols) != 1:
        return
    (name,) = side.symbols
    decimals = has_decimals(shown, *earlier[:1]) or derivation.task.goal is Goal.OPEN
    known = list(bearing_on(side.symbols, derivation.known))
    if not is_equation(shown):
        nearest = [premise for premise in earlier[:1] if not is_equation(premise)]
        for conditions in (nearest, known) if degree(side, name) == 1 else ():
            yield from _ranges(shown, side, conditions, decimals=decimals)
        return
    limits = [part for part in derivation.known if not is_equation(part)]
    pools = [[_as_equation(s), *limits] for s in earlier[:1] if s.symbols == {name}]
    for pool in (*pools, list(derivation.known)):
        if not all(map(is_equation, bearing_on(side.symbols, pool[:1]))):
            continue
        values = distinct(tidy(evaluate(side, {name: x})) for x in values_of(pool, name) or ())
        if 0 < len(values) <= MOST_VALUES:
            picks = len(values) < len(_slots(shown))
            leap = LEAP * (side.op is not Op.SYMBOL or (len(values) == 1 and not picks))
            by_cases = any(fact.finding.partial for fact in derivation.facts[-1:])
            options = _with_values(shown, side, values, decimals=decimals, by_cases=by_cases)
            yield from ((leap + cost, option) for cost, option in options)


def _as_equation(statement: Expr) -> Expr:
    simple = statement.op is Op.CHAIN and len(statement.args) == 2 and statement.text in FLIPPED
    return equate(statement.args) if simple else statement


def _open_side(shown: Expr) -> Expr | None:
    """The one expression that a statement gives values for: the x + 1 of x + 1 = ±6."""
    chains = (node for node in shown.walk() if node.op is Op.CHAIN)
    sides = [side for chain in chains for side in chain.args if side.symbols]
    numbered = shown.op is Op.OR and all(side.op is Op.SYMBOL for side in sides)
    alike = len({side.fresh() for side in sides}) == 1
    return sides[0] if sides and (alike or numbered) else None


def _ranges(shown: Expr, side: Expr, conditions: list[Expr], *, decimals: bool) -> Iterator[Option]:
    (name,) = side.symbols
    solved = ranges_of(conditions, name, decimals=decimals) if conditions else None
    if solved is None:
        return
    if side.op is not Op.SYMBOL:
        rising = evaluate(side, {name: 1.0}) > evaluate(side, {name: 0.0})

        def mapped(chain: Expr) -> Expr | None:
            if chain.op is not Op.CHAIN:
                return None
            args = [
                side if arg.symbols else collected(side.substitute({name: arg})) or arg
                for arg in chain.args
            ]
            if rising or len(args) == 2:
                return Expr(Op.CHAIN, tuple(args), chain.text if rising else FLIPPED[chain.text])
            return Expr(Op.CHAIN, tuple(args[::-1]), chain.text[::-1])

        solved = solved.rewrite(mapped)
    fitted = list(fit_statement(shown, solved)) or [(distance(shown, solved) / 3, solved)]
    leap = LEAP * (len(conditions) > 1 or is_sum(side))
    yield from ((cost + leap, option) for cost, option in fitted)


def _slots(shown: Expr) -> list[tuple[Path, Expr]]:
    """The places in a statement that hold a value."""

    def holds_values(parent: Expr) -> bool:
        return parent.op is Op.LIST or (parent.op is Op.CHAIN and len(parent.args) == 2)

    return [
        (path, node)
        for path, node in shown.paths()
        if path and not node.symbols and node.op is not Op.LIST
        if holds_values(shown.at(path[:-1]))
    ]


def _with_values(
    shown: Expr, side: Expr, values: list[Value], *, decimals: bool, by_cases: bool
) -> Iterator[Option]:
    """Put the true values in the student's list, moving none that is already right."""

    def written(model: Expr, value: Value) -> Expr:
        if _is_among(model, [value]):
            return model
        approximate = has_decimals(model) or model.op is Op.QUANTITY
        if is_numeral(model) and (approximate or not isinstance(value, float)):
            return like(model, value, decimals=decimals)
        return exactly(value, values, decimals=decimals)

    if not (slots := _slots(shown)):
        return
    path, model = slots[-1]
    if model.has(Op.PLUS_MINUS):
        yield from [(1, shown.put(path, _plus_or_minus(*values)))] if len(values) == 2 else []
        model = ZERO
    elif len(values) >= len(slots):
        for order in permutations(values, len(slots)):
            pairs = list(zip(slots, order, strict=True))
            option = shown
            for (at, old), value in pairs:
                option = option.put(at, written(old, value))
            # A root with the wrong sign is nearly right, so sizes are compared.
            moved = sum(
                magnitude(magnitude(sampled(old) or 0) - magnitude(value))
                for (_, old), value in pairs
            )
            cost = distance(shown, option) / 2 + float(moved / (1 + moved)) / 4
            extra = [written(model, value) for value in values if value not in order]
            if not extra:
                yield cost, option
                continue
            one_case = by_cases and len(slots) == 1 and not _is_among(model, values)
            yield cost + (0 if one_case else ONE_OF_SEVERAL), option
            # x + 5 = 5 or x + 5 = 10 is true, but nobody would write it.
            if side.op is Op.SYMBOL or slots[1:]:
                yield cost + MISTAKEN_CASE * one_case, _extended(option, side, extra)
        return
    options = [relate(side.fresh(), written(model, value)) for value in values]
    if shown.op is Op.OR and len(values) == 1 and len(shown.args[0].args) == 2:
        yield 2, shown.args[0].with_args(options[0].args)
    else:
        yield 2, either(options)


def _is_among(written: Expr, values: list[Value]) -> bool:
    own = sampled(written)
    return own is not None and any(close(own, value) for value in values)


def _plus_or_minus(low: Value, high: Value) -> Expr:
    middle, half = exactly((low + high) / 2), exactly(magnitude(high - low) / 2)
    return Expr(Op.PLUS_MINUS, (half,) if middle == ZERO else (middle, half))


def _extended(statement: Expr, side: Expr, extra: list[Expr]) -> Expr:
    if statement.op is Op.CHAIN and (last := statement.args[-1]).op is Op.LIST:
        ordered = sorted([*last.args, *extra], key=lambda value: sampled(value) or 0)
        return statement.with_args([*statement.args[:-1], Expr(Op.LIST, tuple(ordered))])
    options = statement.args if statement.op is Op.OR else (statement,)
    return either([*options, *(relate(side.fresh(), value) for value in extra)])
