"""See a calculation as a formula, or a slip of one, with the numbers at hand put in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import islice, permutations
from math import isclose

from correction.algebra.floats import Floats, estimate
from correction.algebra.numerals import has_decimals, numeral
from correction.algebra.sampling import same, sampled
from correction.algebra.solved import coefficients
from correction.algebra.truth import difference
from correction.algebra.values import SIGN, Value, magnitude
from correction.checking.answers.values import same_value, scalars
from correction.checking.derivation import Derivation, Fact, Origin
from correction.checking.origins import numerals, yields
from correction.expressions.terms import pieces
from correction.expressions.tree import Expr, Op, is_numeral, number, numbers
from correction.mending.distance import distance
from correction.records.budget import spend
from correction.rules.formula import Formula

Binding = dict[str, Expr]
Choice = tuple[Binding, Floats]

MOST_VALUES = 7
MOST_BINDINGS = 900
NODES_A_UNIT = 16
"""Of the budget: working a node out in floats is far cheaper than checking one."""


def readings(
    derivation: Derivation, fact: Fact, side: Expr, formula: Formula
) -> list[tuple[Expr, Expr]]:
    """One misuse for each value that the formula might have given, the most plainly seen first."""
    misuses = sorted(
        _misuses(derivation, fact, side, formula),
        key=lambda m: (not is_key(derivation, m[0]), distance(side, m[0])),
    )
    found: dict[Value | None, tuple[Expr, Expr]] = {}
    for right, wrong in misuses:
        found.setdefault(sampled(right), (right, wrong))
    return list(found.values())


def is_key(derivation: Derivation, value: Expr) -> bool:
    keys = [part for key in derivation.task.keys if key.expr for part in scalars(key.expr)]
    return any(same_value(key, value, rounded_key=True) or same_value(value, key) for key in keys)


def is_instance(derivation: Derivation, fact: Fact, side: Expr, formula: Formula) -> bool:
    """Whether a calculation is the formula, rightly remembered."""
    return any(_bindings(fact, side, formula.right, _choices(derivation, fact, side, formula)))


def _misuses(
    derivation: Derivation, fact: Fact, side: Expr, formula: Formula
) -> Iterator[tuple[Expr, Expr]]:
    """The formula with the numbers put in, and the slip that the side is an instance of."""
    choices = _choices(derivation, fact, side, formula)
    for slip in formula.wrong:
        for binding in _bindings(fact, side, slip, choices):
            right = formula.right.substitute(binding)
            value = sampled(right)
            if value is None or same(right, side):
                continue
            # A lone number fits too many things, unless the same numbers rightly used give the key.
            if len(numbers(side)) > 1 or len(binding) < 2 or is_key(derivation, right):
                yield right, slip


def _signed(expr: Expr) -> list[Expr]:
    """The numerals of a tree, each with its own minus sign if it has one."""
    if is_numeral(expr):
        inner = expr.core.args[0] if expr.core.text == "%" else expr.core
        return [inner.fresh(), *(inner.args if inner.op is Op.DIV else ())]
    return [found for arg in expr.args for found in _signed(arg)]


def _at_hand(derivation: Derivation, fact: Fact, side: Expr) -> list[Expr]:
    task = derivation.task
    before = derivation.facts[: derivation.facts.index(fact)]
    earlier = [x for other in before for x in yields(other)]
    results = [
        other.result.core.fresh()
        for other in before
        if is_numeral(other.result) and not other.is_mention
    ]
    given = [found for mention in task.mentions for found in _signed(mention)]
    on_coefficients = side.has(Op.PLUS_MINUS, Op.POW) or fact.start.symbols == set("abc")
    for equation in task.givens[:1] if on_coefficients and len(task.unknowns) == 1 else ():
        if found := equation.op is Op.CHAIN and coefficients(difference(equation), *task.unknowns):
            return [numeral(k, decimals=True) for k in found]
    known = {*task.numbers, *earlier}
    own = [n for n in _signed(side) if abs(sampled(n) or 0) in known]
    options = [
        *own,
        *reversed(results[-3:]),
        *given,
        *(numeral(x, decimals=True) for x in task.numbers),
        *([number(len(task.numbers))] if task.numbers[2:] else []),
        *_signed(side)[is_numeral(side) :],
    ]
    distinct = {sampled(option): option for option in reversed(options)}
    return sorted(distinct.values(), key=options.index)[:MOST_VALUES]


def _choices(derivation: Derivation, fact: Fact, side: Expr, formula: Formula) -> list[Choice]:
    if sampled(side) is None:
        return []
    return [
        (binding, {SIGN: 1.0} | {name: float(sampled(x) or 0) for name, x in binding.items()})
        for binding in _assignments(derivation, fact, side, sorted(formula.right.symbols))
    ]


def _assignments(
    derivation: Derivation, fact: Fact, side: Expr, names: list[str]
) -> Iterator[Binding]:
    """Coordinates come from the problem's points. Other letters may be any number at hand."""
    points = [
        m.fresh().args
        for mention in derivation.task.mentions
        for m in mention.walk()
        if m.op is Op.TUPLE and len(m.args) == 2
    ]
    if "x_1" in names:
        for first, second in permutations(points[:4], 2):
            yield dict(zip(("x_1", "y_1", "x_2", "y_2"), (*first, *second), strict=True))
            yield from [{"x_1": first[1], "x_2": second[1]}] if len(names) == 2 else []
        return
    twice = [value for value, count in Counter(_signed(side)).items() if count > 1]
    pool = [*_at_hand(derivation, fact, side), *(twice[:1] if len(names) == 2 else ())]
    for chosen in islice(permutations(pool, len(names)), MOST_BINDINGS):
        yield dict(zip(names, chosen, strict=True))


def _bindings(fact: Fact, side: Expr, shape: Expr, choices: list[Choice]) -> Iterator[Binding]:
    """Values for the letters that make the shape equal the side, and account for its numbers."""
    target = sampled(side)
    if target is None or shape.has(Op.PLUS_MINUS) != side.has(Op.PLUS_MINUS):
        return
    tolerance = 5e-3 if has_decimals(side) and is_numeral(side) else 1e-4
    results = (
        [] if is_numeral(side) else [s.value for s in fact.sources if s.origin is Origin.CLAIM]
    )
    spend(len(choices) * shape.size // NODES_A_UNIT)
    for binding, point in choices:
        if isclose(estimate(shape, point), target, rel_tol=tolerance):
            parts = [*results, *(sampled(part) or 0 for part in pieces(shape.substitute(binding)))]
            if all(_is_accounted_for(written, parts) for written in numerals(side)):
                yield binding


def _is_accounted_for(written: Expr, parts: list[Value]) -> bool:
    value = sampled(written) or 0
    if any(
        isclose(magnitude(part), scale * value, rel_tol=5e-3)
        for part in parts
        for scale in (1, 100)
    ):
        return True
    return written.op is Op.DIV and all(_is_accounted_for(arg, parts) for arg in written.args)
