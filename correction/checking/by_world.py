"""Is a claim true of the quantities in the problem's right solutions?

The answer is yes, or cannot tell. A student's letters are bound by their names where the world has
those names, and only otherwise by value.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, product

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import has_decimals
from correction.algebra.sampling import ratio, same, sampled
from correction.algebra.solutions import compare
from correction.algebra.truth import difference
from correction.algebra.units import in_si, unit_names
from correction.algebra.values import close, magnitude, value_of, variants
from correction.checking.derivation import Fact, Inference, Rule
from correction.expressions.terms import open_terms
from correction.expressions.tree import Expr, Op, is_equation, is_numeral, is_statement, numbers
from correction.reading.claim import Cue
from correction.reading.task import Task, World
from correction.rules.catalogue import FORMULAS

MOST_POINTS = 48
ROUNDING = 6e-3
"""How far apart, as a share, two roundings of one value to three figures can be."""


def agree(a: float, b: float) -> bool:
    whole = a % 1 == 0 and b % 1 == 0 and max(abs(a), abs(b)) < 1e4
    return a == b if whole else math.isclose(a, b, rel_tol=ROUNDING, abs_tol=1e-300)


def sizes(value: Expr) -> list[float]:
    """What a value comes to, as it is written and in SI units. 40% is both 0.4 and 40."""
    forms = [
        value,
        *([in_si(value)] if unit_names(value) else []),
        *value.core.args[: value.core.text == "%"],
    ]
    found = (sampled(form) for form in forms if not form.symbols)
    return [float(x) for x in found if x is not None and magnitude(x) < 1e100]


def has_value(world: World, value: Expr) -> bool:
    if value.bare.op in (Op.TUPLE, Op.LIST, Op.RATIO):
        return all(has_value(world, part) for part in value.bare.args)
    if value.symbols:
        return any(same(value, other) for other in world.expressions)
    return any(agree(x, known) for x in sizes(value) for known in world.results)


def in_the_world(task: Task, condition: Expr) -> Inference | None:
    with suppress(NoValueError):
        return (
            by_name(task.world, condition) or _by_value(task, condition) or _as_formula(condition)
        )
    return None


def by_name(world: World, condition: Expr) -> Inference | None:
    if any(is_equivalent(condition, statement) for statement in world.statements):
        return Inference(Rule.WORLD)
    if not is_equation(condition):
        return None
    options = condition.args if condition.op is Op.OR else (condition,)
    with suppress(NoValueError):
        points = [
            next((p for p in points_for(world, chain.symbols) if holds_roughly(chain, p)), None)
            for option in options
            for chain in variants(option)
        ]
        if all(points) and points[0]:
            return Inference(Rule.WORLD, bindings=tuple(sorted(points[0].items())))
    return None


def points_for(world: World, names: frozenset[str]) -> Iterator[dict[str, float]]:
    """None, unless the world has a value for every one of these letters."""
    order = sorted(names)
    values = islice(product(*map(world.values_of, order)), MOST_POINTS)
    return (dict(zip(order, each, strict=True)) for each in values)


def holds_roughly(equation: Expr, point: Mapping[str, float]) -> bool:
    """Both the world's values and the student's may be rounded."""
    if equation.op is not Op.CHAIN:
        return equation.op is Op.AND and all(holds_roughly(part, point) for part in equation.args)
    ends = [value_of(side, point) for side in (equation.args[0], equation.args[-1])]
    if ends[0] is None or ends[1] is None:
        return False
    exact = all(x % 1 == 0 for x in point.values()) and not has_decimals(equation)
    parts = (value_of(part, point) for side in equation.args for part in open_terms(side))
    scale = max(magnitude(x or 0) for x in parts)
    return close(ends[0], ends[1]) or (
        not exact and magnitude(ends[0] - ends[1]) <= ROUNDING * scale
    )


def is_equivalent(a: Expr, b: Expr) -> bool:
    if a.symbols != b.symbols or not a.symbols or is_equation(a) != is_equation(b):
        return False
    if is_equation(a) and a.op is b.op is Op.CHAIN and not a.has(Op.LIST, Op.PLUS_MINUS):
        if ratio(difference(a), difference(b)) is not None:
            return True
        if len(a.symbols) == 1 or a.size + b.size > 60:
            return False
    with suppress(NoValueError):
        found = compare([b], a)
        both_ways = len(a.symbols) == 1 or compare([a], b).shared
        return bool(found.shared and found.equivalent and both_ways)
    return False


def _by_value(task: Task, condition: Expr) -> Inference | None:
    """One letter of the student's own may stand for any of the world's quantities."""
    world = task.world
    if not is_equation(condition) or condition.op is not Op.CHAIN:
        return None
    first, last = condition.args[0], condition.args[-1]
    if first.op is Op.SYMBOL and last.args and last.symbols and has_value(world, last):
        return Inference(Rule.WORLD)
    own = [name for name in condition.symbols if not world.values_of(name)]
    if len(condition.symbols) == 1 and not condition.symbols & task.dialect.unknowns:
        own = list(condition.symbols)
    if len(own) != 1 or (len(condition.symbols) > 1 and not numbers(condition)):
        return None
    stated = first.op is Op.SYMBOL and is_numeral(last)
    is_free = not world.values_of(own[0])
    if stated and (has_value(world, last) or (is_free and is_given_value(task, last))):
        return Inference(Rule.WORLD, bindings=((own[0], sizes(last)[0]),))
    for point in points_for(world, condition.symbols - {own[0]}):
        for value in sorted(world.results):
            if holds_roughly(condition, {**point, own[0]: value}):
                return Inference(Rule.WORLD, bindings=(*sorted(point.items()), (own[0], value)))
    return None


def is_given(task: Task, value: float) -> bool:
    parts = (x for mention in task.mentions for x in sizes(mention))
    return any(agree(abs(value), abs(x)) for x in (*task.sizes, *parts))


def _as_formula(condition: Expr) -> Inference | None:
    quoted = len(condition.symbols) > 1 and any(
        is_equivalent(condition, formula.equation) for formula in FORMULAS
    )
    return Inference(Rule.FORMULA) if quoted else None


def is_contrary(task: Task, fact: Fact) -> bool:
    """Whether it gives a letter another value than the right solutions do."""
    condition, value = fact.condition, fact.result
    if not condition or not is_equation(condition) or len(condition.symbols) > 1:
        return False
    if Cue.SUPPOSED in fact.claim.cues or is_given_value(task, value):
        return False
    points = list(points_for(task.world, condition.symbols))
    parts = [part for part in (condition, *condition.args) if is_statement(part)]
    held = any(holds_roughly(part, point) for part in parts for point in points)
    return bool(points) and not held and not by_name(task.world, condition)


def is_given_value(task: Task, value: Expr) -> bool:
    return is_numeral(value) and any(is_given(task, x) for x in sizes(value))
