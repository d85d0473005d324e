"""The key was not found. Does the work only stop short of it, or may it have been misread?"""

from __future__ import annotations

from contextlib import suppress

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import numeral
from correction.algebra.sampling import sampled
from correction.algebra.solved import exactly, values_of
from correction.algebra.values import Value
from correction.checking.answers.offers import Part
from correction.checking.answers.values import same_value, scalars
from correction.checking.answers.wanted import kind_of
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_label
from correction.expressions.tree import (
    Expr,
    Op,
    is_equation,
    is_numeral,
    is_statement,
    mul,
    symbols_in,
)
from correction.reading.digits import digits_in
from correction.reading.phrases import spelled_numbers, topic
from correction.reading.task import Key, Reach


def is_spelled_out(derivation: Derivation, key: Key, answer: Part, wanted: list[Part]) -> bool:
    """Whether the closing lines may hold the key, in a way that was not understood."""
    digits = set(digits_in(key.text))
    if digits and digits == {str(n) for n in spelled_numbers(derivation.lines[-1].text)}:
        return True
    lines = [line for line in derivation.lines if line.claims or line.unread]
    closing = lines[-2:] if len(wanted) > 1 else lines[-1:]
    if not digits <= set(digits_in(" ".join(line.text for line in closing))):
        return False
    loose = derivation.task.reach is not Reach.CLEARED or len(topic(key.text)) > 1
    return closing[-1].unread or (bool(digits) and (loose or _is_a_misfit(answer, wanted)))


def _is_a_misfit(answer: Part, wanted: list[Part]) -> bool:
    """A student may give a wrong answer, but seldom one of the wrong kind."""
    letters = symbols_in(part.statement or part.value for part in wanted)
    strange = answer.value.has(Op.WORD) or bool(answer.value.symbols - letters)
    return strange or kind_of(answer) not in map(kind_of, wanted)


def stops_short(derivation: Derivation, last: Fact, wanted: list[Part]) -> bool:
    """Whether the key is a root of an equation left unsolved, or of a formula left unused."""
    if not last.condition:
        return False
    if unevaluated(derivation):
        return True
    roots: list[Value] = []
    if len(last.expr.symbols) == 1 and is_equation(last.expr):
        with suppress(NoValueError):
            roots = values_of([last.condition], *last.expr.symbols) or []
    return len(wanted) == 1 and any(same_value(exactly(x), wanted[0].value) for x in roots)


def unevaluated(derivation: Derivation) -> list[Expr]:
    """The line that would work out a quantity which the student defined, if that is the key."""
    keys = [value for key in derivation.task.keys if key.expr for value in scalars(key.expr)]
    solved = {
        f.start.text: f.result.core.fresh()
        for f in derivation.facts
        if f.condition and f.start.op is Op.SYMBOL and is_numeral(f.result)
    }
    found = []
    task = derivation.task
    for expr in (
        (*(fact.expr for fact in derivation.facts), *task.givens, *task.definitions)
        if len(keys) == 1
        else ()
    ):
        named = expr.op is Op.CHAIN and is_label(expr.args[0]) and is_equation(expr)
        if is_statement(expr) and not (named and expr.args[0].text not in solved):
            continue
        start, formula = expr.args[:2] if named else (expr, expr)
        filled = formula.fresh().substitute(solved).rewrite(_with_times_signs)
        value = sampled(filled) if formula.symbols and formula.args and not filled.symbols else None
        if value is not None and same_value(keys[0], filled):
            sides = (start.fresh(), filled, numeral(value, decimals=True))
            found.append(Expr(Op.CHAIN, sides, "=="))
    return found


def _with_times_signs(node: Expr) -> Expr | None:
    if node.op is not Op.MUL:
        return None
    left, right = (arg.rewrite(_with_times_signs) for arg in node.args)
    return mul(left, right)
