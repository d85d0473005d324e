"""The method that a solution takes and the lines that it reaches, for counting across a class."""

from __future__ import annotations

from collections.abc import Sequence

from correction.algebra.numerals import has_decimals
from correction.algebra.roots import degree
from correction.algebra.sampling import same
from correction.algebra.truth import difference
from correction.checking.derivation import Derivation
from correction.evidence.working import Working
from correction.expressions.terms import factors, is_sum
from correction.expressions.tree import ZERO, Expr, Op, is_statement, links, numbers
from correction.expressions.writing import show
from correction.reading.task import Goal

ANSWER_ALONE = "The answer alone"
MOST_WAYPOINTS = 4


def method_of(derivation: Derivation) -> str | None:
    """Give it the mended solution where there is one: a slip does not make another method."""
    task = derivation.task
    lines = [fact.expr for fact in derivation.facts if fact.step >= 0]
    if task.goal is Goal.OPEN:
        return _route(Working(derivation))
    if task.goal is Goal.REWRITE and task.subject and not task.subject.symbols:
        return _evaluating(task.subject, lines)
    if task.goal is not Goal.SOLVE:
        return None
    copied = {given.fresh() for given in task.givens}
    relations = [
        link
        for line in lines
        for chain in line.walk()
        if chain.op is Op.CHAIN
        for link in links(chain)
        if link.symbols and link.fresh() not in copied
    ]
    if not relations or any(given.op is not Op.CHAIN for given in task.givens):
        return None
    if len(task.givens) > 1:
        return _simultaneous(relations)
    given = task.givens[0]
    if len(given.symbols) != 1:
        return None
    highest = degree(difference(given), *given.symbols)
    if highest == 2:
        return _quadratic(given, lines, relations)
    return _linear(given, relations[0]) if highest == 1 else None


def reached_in(derivation: Derivation, step: int) -> str | None:
    task = derivation.task
    statements = [fact for fact in derivation.facts_of(step) if not fact.is_mention]
    if not statements:
        return None
    fact = statements[-1]
    reached = show(fact.result if fact.continues else fact.expr)
    given = (*task.givens, *filter(None, [task.subject]))
    return None if reached in map(show, given) else reached


def _route(working: Working) -> str | None:
    """A word problem's method is told by what is worked out on the way."""
    if not working.last:
        return None
    if any(quantity.is_root for quantity in working.quantities):
        return "Forming an equation"
    values = sorted({abs(each.value) for each in working.behind(working.last)[:-1]})
    if not values:
        return "One calculation"
    *others, last = (f"{round(value, 3):.12g}" for value in values[-MOST_WAYPOINTS:])
    return f"By way of {', '.join(others)} and {last}" if others else f"By way of {last}"


def _evaluating(subject: Expr, lines: Sequence[Expr]) -> str:
    if subject.has(Op.DIV, Op.MIXED) and not has_decimals(subject) and has_decimals(*lines):
        return "Changing to decimals"
    opening = lines[0].args[0] if is_statement(lines[0]) else lines[0]
    in_parts = is_statement(lines[0]) and len(lines) > 1 and not same(opening, subject)
    return "Working out the parts separately" if in_parts else "Rewriting it line by line"


def _simultaneous(relations: Sequence[Expr]) -> str | None:
    """Substitution leaves an equation that still has to be tidied, and elimination does not."""
    single = next((each for each in relations if len(each.symbols) == 1), None)
    if single is None:
        return None
    return "Substitution" if any(map(is_sum, single.args)) else "Elimination"


def _quadratic(given: Expr, lines: Sequence[Expr], relations: Sequence[Expr]) -> str | None:
    roots = (n for line in lines for n in line.walk() if n.op is Op.DIV and n.calls("sqrt"))
    if any(_has_squared_bracket(each) for each in relations) and not _has_squared_bracket(given):
        is_factor = all(ZERO in each.args for each in relations if _has_squared_bracket(each))
        return "Factorising" if is_factor else "Completing the square"
    if any(len(numbers(fraction)) > 2 for fraction in roots):
        return "The quadratic formula"
    if any(ZERO in each.args and any(map(_is_factorised, each.args)) for each in relations):
        return "Factorising"
    rooted = any(line.has(Op.PLUS_MINUS) or line.calls("sqrt") for line in lines)
    return "Taking square roots" if rooted else None


def _linear(given: Expr, first: Expr) -> str:
    is_rescaled = not any(
        same(difference(given), each)
        for each in (difference(first), difference(first.with_args(first.args[::-1])))
    )
    if any(node.op is Op.DIV and node.symbols for node in given.walk()) and is_rescaled:
        return "Clearing the fractions first"
    if any(node.op is Op.MUL and any(map(_is_bracket, node.args)) for node in given.walk()):
        return "Dividing first" if is_rescaled else "Expanding first"
    if is_rescaled:
        return "Dividing first" if any(map(is_sum, first.args)) else "In one step"
    return f"Collecting the unknown on the {'left' if first.args[0].symbols else 'right'}"


def _is_bracket(expr: Expr) -> bool:
    return bool(expr.symbols) and is_sum(expr.bare)


def _is_factorised(side: Expr) -> bool:
    return side.op is Op.MUL and any(map(_is_bracket, factors(side)))


def _has_squared_bracket(expr: Expr) -> bool:
    return any(node.op is Op.POW and _is_bracket(node.args[0]) for node in expr.walk())
