"""What a line of an equation-solving should have said, given the lines before it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import has_decimals, like
from correction.algebra.roots import degree, distinct
from correction.algebra.sampling import sampled
from correction.algebra.solutions import bearing_on
from correction.algebra.solved import exactly, ranges_of, values_of
from correction.algebra.symbolic import collected
from correction.algebra.values import Value, close, evaluate, magnitude, tidy
from correction.checking.following import belief
from correction.checking.meaning import meaning
from correction.derivation.expr import (
    FLIPPED,
    ZERO,
    Expr,
    Op,
    either,
    equate,
    is_equation,
    is_numeral,
    relate,
)
from correction.derivation.graph import Derivation
from correction.derivation.task import Goal
from correction.derivation.terms import is_sum
from correction.mending.distance import Option, distance
from correction.mending.relations import fit_statement
from correction.rules.operations import OPERATIONS, eliminate, restore_factor, substitute

RECENT = 6
STALENESS = 0.6
"""What it costs, for each line, to suppose that the student worked from further back."""
RECOGNISED = -4
"""The reward for a result of the very operation that the line's shape announces."""
GOOD_FIT = 1.5
"""A premise further back is not tried unless it could do better than this."""
LEAP = 2.5
"""What it costs to put in the solutions without knowing how the student got to theirs."""


def premises(derivation: Derivation, shown: Expr) -> list[Expr]:
    """The statements that a line may have been made from, the likeliest first."""
    own = [belief(derivation, fact) for fact in reversed(derivation.facts) if fact.condition]
    found = [meaning(derivation, s) for s in (*filter(None, own), *derivation.task.givens)]
    if derivation.task.goal is Goal.SOLVE and all(
        map(is_equation, (shown, *derivation.task.givens))
    ):
        # An inequality among equations only says where the solutions may lie.
        found = list(filter(is_equation, found))
    related = [s for s in dict.fromkeys(found) if s.symbols]
    return list(bearing_on(shown.symbols, related) if shown.symbols else related)


def _is_simple(statement: Expr) -> bool:
    return statement.op is Op.CHAIN and len(statement.args) == 2 and statement.text in FLIPPED


def starting_points(derivation: Derivation, shown: Expr) -> Iterator[tuple[float, Expr]]:
    """Each premise, with the unknowns that the line no longer has substituted or eliminated."""
    earlier = premises(derivation, shown)
    equations = [s for s in earlier if _is_simple(s) and is_equation(s)]
    for age, premise in enumerate(earlier[:RECENT] + earlier[RECENT:][-2:]):
        gone = sorted(premise.symbols - shown.symbols)
        if not shown.symbols <= premise.symbols:
            continue
        if not gone or (len(earlier) > age == 0 and len({s.symbols for s in earlier}) == 1):
            yield age * STALENESS, premise
        if not _is_simple(premise):
            continue
        if gone and not shown.has(Op.LIST) and is_equation(shown) and not is_equation(premise):
            continue
        filled = premise
        for name in gone:
            others = [
                other for other in equations if other is not premise and name in other.symbols
            ]
            if len(gone) == 1:
                for other in others[:3]:
                    if (
                        other.symbols - {name} <= shown.symbols
                        and len(other.symbols) > 1
                        and is_equation(premise)
                    ):
                        yield from (
                            (STALENESS, result)
                            for result in [eliminate(premise, other, name)]
                            if result
                        )
            results = (
                substitute(filled, other, name)
                for other in others
                if other.symbols - {name} <= shown.symbols
            )
            filled = next(filter(None, results), filled)
        if gone and filled.symbols <= shown.symbols:
            yield STALENESS / 2, filled


def corrections(derivation: Derivation, shown: Expr) -> Iterator[Option]:
    """Statements that may take the place of `shown`, each with its cost. None is checked yet."""
    best = math.inf
    for age, premise in sorted(starting_points(derivation, shown), key=lambda found: found[0]):
        if best <= age + GOOD_FIT:
            break
        with suppress(NoValueError):
            if is_equation(shown) and not is_equation(premise) and _is_simple(premise):
                premise = equate(premise.args)
            for cost, option in _from_premise(premise, shown):
                best = min(best, age + cost) if option.fresh() != premise.fresh() else best
                yield age + cost, option
    with suppress(NoValueError):
        yield from _from_solutions(derivation, shown)


def _from_premise(premise: Expr, shown: Expr) -> Iterator[Option]:
    yield from fit_statement(shown, premise)
    if not _is_simple(premise):
        return
    for operation in OPERATIONS:
        for result in operation(premise, shown):
            fitted = [] if _is_half_solved(shown) else list(fit_statement(shown, result))
            yield from (
                (cost + RECOGNISED, option)
                for cost, option in fitted or [(distance(shown, result), result)]
            )
    yield from ((LEAP + 1, option) for option in restore_factor(premise, shown))


def _is_half_solved(shown: Expr) -> bool:
    """x = 0 or x - 5 = 0, where the first factor only happened to be x."""
    return shown.op is Op.OR and len({case.args[0].op is Op.SYMBOL for case in shown.args}) > 1


def _open_side(shown: Expr) -> Expr | None:
    """The one expression that a statement gives values for: the x + 1 of x + 1 = ±6."""
    sides = [
        side for node in shown.walk() if node.op is Op.CHAIN for side in node.args if side.symbols
    ]
    return (
        sides[0]
        if (sides and len({side.fresh() for side in sides}) == 1)
        or (len(shown.symbols) > 1 and shown.op is Op.OR and all(s.op is Op.SYMBOL for s in sides))
        else None
    )


def _from_solutions(derivation: Derivation, shown: Expr) -> Iterator[Option]:
    plain = meaning(derivation, shown)
    side = _open_side(plain)
    if side is None or len(side.symbols) != 1:
        return
    (name,) = side.symbols
    earlier = premises(derivation, plain)
    decimals = has_decimals(shown, *earlier[:1]) or derivation.task.goal is Goal.OPEN
    if not is_equation(shown):
        if degree(side, name) == 1:
            yield from _ranges(
                shown, side, [s for s in earlier[:1] if not is_equation(s)], decimals=decimals
            )
            yield from _ranges(
                shown, side, list(bearing_on(side.symbols, derivation.known)), decimals=decimals
            )
        return
    ranges = [part for part in derivation.known if not is_equation(part)]
    pools = [
        [equate(s.args) if _is_simple(s) else s, *ranges]
        for s in earlier[:1]
        if s.symbols == {name}
    ]
    for pool in (*pools, list(derivation.known)):
        if all(map(is_equation, bearing_on(side.symbols, pool[:1]))) and (
            found := values_of(pool, name)
        ):
            values = distinct(tidy(evaluate(side, {name: x})) for x in found)
            if len(values) <= 6:
                leap = LEAP * (side.op is not Op.SYMBOL or len(values) == 1)
                yield from (
                    (leap + cost, option)
                    for cost, option in _with_values(shown, side, values, decimals=decimals)
                )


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


def _with_values(
    shown: Expr, side: Expr, values: list[Value], *, decimals: bool
) -> Iterator[Option]:
    """Put the true values in the student's list, moving none that is already right."""
    slots = [
        (path, node)
        for path, node in shown.paths()
        if not node.symbols
        and node.op is not Op.LIST
        and path
        and shown.at(path[:-1]).op in (Op.CHAIN, Op.LIST)
    ]
    slots = [
        (path, node)
        for path, node in slots
        if shown.at(path[:-1]).op is Op.LIST or len(shown.at(path[:-1]).args) == 2
    ]

    def written(model: Expr, value: Value) -> Expr:
        old = sampled(model)
        if old is not None and close(old, value):
            return model
        if is_numeral(model) and (
            has_decimals(model) or not isinstance(value, float) or model.op is Op.QUANTITY
        ):
            return like(model, value, decimals=decimals)
        return exactly(value, values, decimals=decimals)

    if not slots:
        return
    path, model = slots[-1]
    if model.has(Op.PLUS_MINUS):
        if (
            len(values) == 2
            and (middle := exactly(sum(values) / 2))
            and (half := exactly(magnitude(values[1] - values[0]) / 2))
        ):
            yield (
                1,
                shown.put(path, Expr(Op.PLUS_MINUS, (half,) if middle == ZERO else (middle, half))),
            )
        model = ZERO
    elif len(values) >= len(slots):
        for order in permutations(values, len(slots)):
            option = shown
            for (at, old), value in zip(slots, order, strict=True):
                option = option.put(at, written(old, value))
            extra = [written(model, value) for value in values if value not in order]
            # In a word problem the story may rule a root out, so one root alone is an option too.
            yield from [(distance(shown, option) + 3, option)] if extra else []
            moved = sum(
                magnitude((sampled(old) or 0) - value)
                for (_, old), value in zip(slots, order, strict=True)
            )
            yield (
                distance(shown, option) / 2 + float(moved / (1 + moved)) / 4,
                _extended(option, side, extra),
            )
        return
    options = [relate(side.fresh(), written(model, value)) for value in values]
    yield (
        2,
        shown.args[0].with_args(options[0].args)
        if shown.op is Op.OR and len(values) == 1 and len(shown.args[0].args) == 2
        else either(options),
    )


def _extended(statement: Expr, side: Expr, extra: list[Expr]) -> Expr:
    if not extra:
        return statement
    if statement.op is Op.CHAIN and (last := statement.args[-1]).op is Op.LIST:
        ordered = sorted([*last.args, *extra], key=lambda value: sampled(value) or 0)
        return statement.with_args([*statement.args[:-1], Expr(Op.LIST, tuple(ordered))])
    options = statement.args if statement.op is Op.OR else (statement,)
    return either([*options, *(relate(side.fresh(), value) for value in extra)])
