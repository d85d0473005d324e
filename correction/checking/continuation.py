"""Find the side that a line goes on from, when it begins with = or is only an expression."""

from __future__ import annotations

from correction.algebra.sampling import same
from correction.derivation.claim import Claim, Cue
from correction.derivation.expr import (
    Expr,
    Op,
    is_numeral,
    is_statement,
    numbers,
    relate,
    symbol,
)
from correction.derivation.graph import Derivation
from correction.derivation.task import Goal
from correction.derivation.terms import pieces


def previous_side(derivation: Derivation) -> Expr | None:
    """What a line that begins with = goes on from."""
    step = len(derivation.lines)
    if derivation.lines and derivation.lines[-1].unread:
        return None
    facts = [fact for fact in derivation.facts if Cue.ASIDE not in fact.claim.cues]
    if not facts:
        return derivation.task.subject if derivation.task.goal is Goal.REWRITE else None
    last = facts[-1]
    if last.step < step - 1 or (
        last.is_mention and Cue.IN_PROSE in last.claim.cues and is_numeral(last.expr)
    ):
        return None
    return None if is_statement(last.result) else last.result


def _is_next_form(derivation: Derivation, claim: Claim, before: Expr) -> bool:
    """Whether an expression on a line of its own is the one before it, rewritten."""
    task, expr = derivation.task, claim.expr
    if task.goal is not Goal.REWRITE or not task.subject or claim.cues & (Cue.IN_PROSE | Cue.ASIDE):
        return False
    if claim.lead.strip("$ \\([") or task.givens or task.subject.op is Op.CALL:
        return False
    last = derivation.facts[-1] if derivation.facts else None
    whole = (
        last is None
        or last.claim.opening != ""
        or same(last.start, task.subject)
        or (last.start is not last.claim.expr and last.claim.expr.op is not Op.CHAIN)
    )
    if not whole or (last and not last.tainted and not same(before, task.subject)):
        return False
    if any(same(expr, part) for part in pieces(before) if not same(part, before)):
        return False
    return (
        expr.symbols == before.symbols
        and 2 * len(numbers(expr)) >= len(numbers(before))
        and not is_numeral(expr)
    )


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
    sides, signs = (expr.args, expr.text) if expr.op is Op.CHAIN else ((expr,), "")
    return Expr(Op.CHAIN, (before, *sides), sign + signs)
