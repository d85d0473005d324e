"""Work a claim out afresh from what it should have followed from."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import has_decimals
from correction.algebra.sampling import same, sampled
from correction.algebra.solutions import compare, solve
from correction.algebra.solved import exactly, values_of
from correction.algebra.units import unit_names
from correction.algebra.values import magnitude
from correction.checking.answers.stated import asserted
from correction.checking.derivation import Derivation, Fact, Fault
from correction.checking.meaning import is_named_function, is_opaque, meaning
from correction.checking.origins import yields
from correction.expressions.tree import (
    Expr,
    Op,
    is_equation,
    is_numeral,
    is_statement,
    relate,
    symbols_in,
)
from correction.mending.chains import antiderivatives, to_accuracy
from correction.mending.conditions import corrections
from correction.mending.distance import Option, distance
from correction.mending.expressions import fit
from correction.mending.methods import retouched
from correction.mending.slot import Slot
from correction.mending.solutions import MISTAKEN_CASE
from correction.reading.task import Goal
from correction.records.result import Verdict


def reworkings(slot: Slot) -> Iterator[Option]:
    fault, expr = slot.fact.finding.fault, slot.expr
    if fault is Fault.WRONG_UNIT:
        yield from _in_the_right_unit(slot)
    if slot.fact.start.op is Op.TUPLE:
        yield from _as_solution_pair(slot)
    if slot.fact.continues or fault in (Fault.SUSPECTED, Fault.WRONG_UNIT):
        return
    if fault in (Fault.MISSTATED, Fault.UNGROUNDED):
        yield from _restated(slot)
    if expr.op is Op.CHAIN and is_equation(expr) and len(expr.args) > 2:
        yield from _with_first_link_redone(slot)
    elif is_statement(expr):
        for cost, option in corrections(slot.derivation, expr):
            if fault is Fault.GAINS and _has_same_solutions(expr, option):
                continue
            if _is_one_case(slot.fact) and option.has(Op.OR, Op.LIST, Op.PLUS_MINUS):
                cost += MISTAKEN_CASE
            for extra, version in _with_working_kept(slot.derivation, expr, option):
                yield cost + extra, _rounded(slot.derivation, version)


def _is_one_case(fact: Fact) -> bool:
    """Whether the student went on from their mistake one root to a line."""
    carried = fact.finding.verdict is Verdict.CARRIED
    return carried and fact.finding.partial and not fact.expr.has(Op.OR, Op.LIST, Op.PLUS_MINUS)


def _has_same_solutions(shown: Expr, option: Expr) -> bool:
    with suppress(NoValueError):
        return len(shown.symbols) == 1 and compare([shown], option).equivalent
    return False


def _with_working_kept(derivation: Derivation, shown: Expr, option: Expr) -> Iterator[Option]:
    """x = (7 + 3)/4 should have come to 5, and does with one number changed."""
    yield 0, option
    if shown.op is option.op is Op.CHAIN and shown.args[0] == option.args[0]:
        *start, working = shown.args
        if version := _retouched(derivation, working, option.args[-1]):
            yield 1 - distance(working, option.args[-1]), shown.with_args([*start, version])


def _retouched(derivation: Derivation, working: Expr, value: Expr) -> Expr | None:
    if working.symbols or value.symbols or is_numeral(working) or same(working, value):
        return None
    task, facts = derivation.task, derivation.facts
    results = [x for fact in facts if not (task.is_formal and fact.condition) for x in yields(fact)]
    at_hand = list(dict.fromkeys([*task.numbers, *results, Fraction(1), Fraction(2)]))
    models = [side for fact in facts for side in fact.expr.args if side.op is working.op]
    return retouched(working, value, at_hand, models)


def _with_first_link_redone(slot: Slot) -> Iterator[Option]:
    sides, known = slot.expr.args, symbols_in(slot.derivation.known)
    usable = [not is_opaque(side) and side.symbols <= known for side in sides]
    n = next((n for n in range(len(sides) - 1) if usable[n] and usable[n + 1]), 0)
    if working := _retouched(slot.derivation, sides[n + 1], sides[-1]):
        yield 1, slot.expr.put((n + 1,), working)
    link = relate(sides[n], sides[n + 1])
    for cost, option in corrections(slot.derivation, link):
        renamed = sides[n].op is Op.SYMBOL and option.args[0] != sides[n]
        if option.op is not Op.CHAIN or len(option.args) != 2 or renamed:
            continue
        for extra, version in _with_working_kept(slot.derivation, link, option):
            chain = slot.expr.with_args([*sides[:n], *version.args, *sides[n + 2 :]])
            settled = slot.settle(chain, identities=False)
            # The result that the student wrote says which root they were working towards.
            astray = distance(sides[-1], settled.args[-1])
            yield cost + extra + astray, _without_repeat(settled)


def _without_repeat(chain: Expr) -> Expr:
    if len(chain.args) > 2 and chain.args[-1].fresh() == chain.args[-2].fresh():
        return Expr(Op.CHAIN, chain.args[:-1], chain.text[:-1])
    return chain


def _as_solution_pair(slot: Slot) -> Iterator[Option]:
    names, shown = slot.fact.start.args, slot.fact.result
    with suppress(NoValueError):
        for point in solve(slot.derivation.known).points if len(names) == len(shown.args) else ():
            pairs = zip(names, shown.args, strict=True)
            new = shown.with_args(
                [fit(old, exactly(point.get(name.text, 0))) for name, old in pairs]
            )
            cost = distance(shown, new) + (new.args[0] != shown.args[0]) / 2
            yield cost, slot.expr.rewrite({shown: new}.get)


def _in_the_right_unit(slot: Slot) -> Iterator[Option]:
    key = slot.derivation.task.keys[0].expr
    sites = [(path, n) for path, n in slot.expr.paths() if n.op is Op.QUANTITY and unit_names(n)]
    for path, node in sites[-1:]:
        for name in unit_names(key)[-1:] if key else ():
            yield 1, slot.expr.put(path, Expr(Op.QUANTITY, node.args, name))


def _rounded(derivation: Derivation, statement: Expr) -> Expr:
    """An answer in decimals is given to the accuracy that the question asks for."""
    values = []
    with suppress(NoValueError):
        if is_equation(statement) and len(statement.symbols) == 1:
            values = values_of(derivation.known, *statement.symbols) or []

    def redone(chain: Expr) -> Expr | None:
        if chain.op is not Op.CHAIN or chain.args[0].op is not Op.SYMBOL:
            return None
        *before, last = chain.args
        shown = sampled(last)
        if shown is None or not has_decimals(last):
            return None
        true = min(values, key=lambda value: magnitude(value - shown))
        return chain.with_args([*before, to_accuracy(derivation, last, true)])

    return statement.rewrite(redone) if values else statement


def _restated(slot: Slot) -> Iterator[Option]:
    """A value that should have been the last result, or the problem's own expression."""
    derivation, expr = slot.derivation, slot.expr
    sources = [fact.result for fact in asserted(derivation)[-1:]]
    if derivation.task.subject and derivation.task.goal is Goal.REWRITE:
        sources.append(meaning(derivation, derivation.task.subject))
    for source in (antiderivatives(source, expr) for source in sources):
        if expr.op is not Op.CHAIN:
            yield 1, fit(expr, source)
            continue
        named = [
            is_opaque(s) or is_named_function(s) or s.symbols - source.symbols for s in expr.args
        ]
        n = next((n for n, is_name in enumerate(named) if not is_name), 0)
        chain = expr.put((n,), fit(expr.args[n], source))
        yield 1 + (source != sources[-1]), slot.settle(chain, identities=True)
