"""Find the side that a line goes on from, when it begins with = or is only an expression."""

from __future__ import annotations

from collections import Counter

from correction.algebra.sampling import same
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_named_function
from correction.expressions.terms import pieces
from correction.expressions.tree import (
    Expr,
    Op,
    is_numeral,
    is_statement,
    numbers,
    relate,
    symbol,
)
from correction.reading.claim import Claim, Cue
from correction.reading.task import Goal

RECENT = 6


def previous_side(derivation: Derivation) -> Expr | None:
    """What a line that begins with = goes on from."""
    step = len(derivation.lines)
    if derivation.lines and derivation.lines[-1].unread:
        return None
    facts = [fact for fact in derivation.facts if Cue.ASIDE not in fact.claim.cues]
    if not facts:
        return derivation.task.subject if derivation.task.goal is Goal.REWRITE else None
    last = facts[-1]
    if (
        Cue.CELL in last.claim.cues
        or last.step < step - 1
        or (last.is_mention and Cue.IN_PROSE in last.claim.cues and is_numeral(last.expr))
    ):
        return None
    return None if is_statement(last.result) else last.result


def _is_next_form(derivation: Derivation, claim: Claim, before: Expr) -> bool:
    """Whether an expression on a line of its own is the one before it, rewritten."""
    task, expr = derivation.task, claim.expr
    if (
        task.goal is not Goal.REWRITE
        or not task.subject
        or claim.cues & (Cue.IN_PROSE | Cue.ASIDE | Cue.CELL)
    ):
        return False
    if (
        claim.lead.strip("$ \\([")
        or task.givens
        or task.subject.calls("derivative", "integral")
        or is_named_function(task.subject)
    ):
        return False
    if derivation.facts and not _is_whole(derivation.facts[-1], task.subject):
        return False
    if is_numeral(expr):
        after_mistake = any(fact.tainted for fact in derivation.facts[-1:])
        return after_mistake and same(expr, before) and expr.fresh() != before.fresh()
    if expr.symbols != before.symbols or _is_part(expr, before):
        return False
    return 2 * len(numbers(expr)) >= len(numbers(before))


def _is_whole(last: Fact, subject: Expr) -> bool:
    """Whether a claim is about all of the problem's expression, rightly or not."""
    goes_on = last.claim.opening or (last.continues and last.claim.expr.op is not Op.CHAIN)
    if not (goes_on or same(last.start, subject)):
        return False
    return last.tainted or same(last.result, subject)


def _is_part(expr: Expr, whole: Expr) -> bool:
    """Whether it is a part of the whole, or a sum on only some of its numbers."""
    ours, theirs = (Counter(n.value for n in numbers(e)) for e in (expr, whole))
    if not expr.symbols and ours < theirs:
        return True
    return any(same(expr, part) for part in pieces(whole) if not same(part, whole))


def _resumed(derivation: Derivation, before: Expr, side: Expr) -> Expr:
    """After a side calculation or a quoted identity, a chain may be taken up again."""
    facts = derivation.facts
    if same(before, side) or not facts or facts[-1].tainted or facts[-1].continues:
        return before
    earlier = [fact.result for fact in facts[-RECENT:-1] if not is_numeral(fact.result)]
    subject = derivation.task.subject if derivation.task.goal is Goal.REWRITE else None
    options = (*reversed(earlier), *filter(None, [subject]))
    return next((option for option in options if same(option, side)), before)


def continued(derivation: Derivation, claim: Claim, *, alone: bool) -> Expr:
    expr, sign = claim.expr, claim.opening
    names = sorted(derivation.task.unknowns)
    if expr.op is Op.TUPLE and len(expr.args) == len(names) and not expr.symbols and not sign:
        return relate(Expr(Op.TUPLE, tuple(map(symbol, names)), "()"), expr)
    before = previous_side(derivation)
    if (
        before
        and not sign
        and alone
        and not is_statement(expr)
        and _is_next_form(derivation, claim, before)
    ):
        sign = "="
    if not (before and sign) or expr.op in (Op.AND, Op.OR):
        return expr
    before = _resumed(derivation, before, expr.args[0] if expr.op is Op.CHAIN else expr)
    sides, signs = (expr.args, expr.text) if expr.op is Op.CHAIN else ((expr,), "")
    return Expr(Op.CHAIN, (before, *sides), sign + signs)
