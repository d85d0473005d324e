"""Repairs to a calculation: the smallest change that makes it one of a right solution's."""

from __future__ import annotations

import math
from collections.abc import Iterator

from correction.algebra.floats import estimate
from correction.algebra.numerals import numeral
from correction.checking.by_world import agree
from correction.checking.derivation import Fact
from correction.evidence.edits import Edit, Kind, plain, restructurings
from correction.evidence.guide import SMALL
from correction.evidence.repairs.comparison import COSTS, WHOLE, Comparison, Repair
from correction.expressions.tree import (
    Expr,
    Op,
    is_equation,
)
from correction.mending.provenance import amounts_in
from correction.mending.replay.amounts import (
    is_amount,
)


def of_sum(beside: Comparison, fact: Fact, side: Expr) -> Iterator[Repair]:
    own = estimate(side)
    wanted = [target for target in beside.wanted if not agree(target.value, own)]
    if _feeds_a_later_sum(beside, fact):
        keys = beside.case.replay.targets
        wanted = [t for t in wanted if not any(agree(t.value, key) for key in keys)]
    for edit in beside.edits(side.core) if not is_amount(side) else restructurings(side.core):
        value = estimate(edit.result)
        fitting = [t for t in wanted if math.isclose(t.value, value, rel_tol=2e-3)]
        if not fitting or _is_idle(edit, side, value) or _raises_its_own(beside, edit):
            continue
        new, worked = (
            side.rewrite({side.core: edit.result}.get),
            [t for t in fitting if not is_amount(t.expr)],
        )
        cost = COSTS[edit.kind] + 0.05 * sum(
            not beside.guide_writes(estimate(x)) for x in amounts_in(new)
        )
        if twins := [
            t
            for t in worked
            if beside.kinship.is_same_sum(edit.result, t.expr)
            and not beside.runs_ahead(edit, t.fact)
        ]:
            yield from beside.borrowing(fact, new, cost, is_sure=any(t.is_whole for t in twins))
        elif not worked and _is_plausible(beside, edit, value):
            yield from beside.borrowing(fact, new, cost + 0.3)
    for last in beside.so_far.facts[-1:]:
        is_unworked = is_equation(last.expr) and not is_amount(last.result)
        if (
            is_unworked
            and last.start.fresh() == fact.start.fresh()
            and beside.case.is_true(estimate(last.result))
        ):
            yield Repair(fact, last.result.fresh(), 0.3, is_sure=True)
    for target in (t for t in wanted if not is_amount(t.expr)):
        unlike = beside.unlikeness(fact, target)
        if _origins(beside, side) & target.origins or unlike < 0:
            cost = WHOLE + unlike + 0.4 * (not target.is_whole)
            yield from beside.borrowing(fact, plain(target.expr), cost)


def _feeds_a_later_sum(beside: Comparison, fact: Fact) -> bool:
    """Then it was never meant to give the answer."""
    working = beside.case.working
    own = (q for q in working.quantities if q.fact.claim is fact.claim)
    return any(user.sum and user.step > fact.step for q in own for user in working.users(q))


def _is_plausible(beside: Comparison, edit: Edit, value: float) -> bool:
    """Of a value that a right solution only states. A small one is too easily hit by chance."""
    brought = abs(edit.values[1]) if edit.kind in (Kind.OPERAND, Kind.LEFT_OUT) else None
    is_at_hand = brought is None or beside.is_established(brought) or brought in (1, 2)
    if brought and edit.kind is Kind.OPERAND and brought <= SMALL and brought % 1 == 0:
        return False
    is_telling = abs(value) > SMALL or value % 1 or edit.kind is Kind.ORDER
    return bool(is_telling) and is_at_hand and abs(value) not in beside.reader.given


def _raises_its_own(beside: Comparison, edit: Edit) -> bool:
    """Whether it brings in a power that no right solution has."""
    new, old = edit.new, edit.old
    is_raised = new is not None and old is not None and new.op is Op.POW != old.op
    return bool(is_raised and new and not beside.targets.giving(estimate(new)))


def _origins(beside: Comparison, expr: Expr) -> frozenset[float]:
    """Through the student's own results, or else the right solution's."""
    own = beside.own.origins_of(expr)
    return frozenset(
        x
        for value in own
        for x in (
            {value}
            if value in beside.reader.given
            else beside.targets.origins_of(numeral(value, decimals=True))
        )
    )


def _is_idle(edit: Edit, side: Expr, value: float) -> bool:
    """Whether it works nothing out, as 7 or 40 × 1 does, or only adds the same number again."""
    calculation = edit.result
    is_added = edit.kind is Kind.LEFT_OUT and calculation.op is side.core.op is Op.ADD
    is_turned_over = edit.kind is Kind.LEFT_OUT and calculation.op is Op.DIV and edit.values[1] == 1
    if is_turned_over or (is_added and edit.values[1] in map(estimate, amounts_in(side))):
        return True
    operands = [estimate(x) for x in amounts_in(calculation)]
    if any(x.op is Op.DIV and x.args[0].fresh() == x.args[1].fresh() for x in calculation.walk()):
        return True
    return is_amount(calculation) > (calculation.op is Op.DIV) or (
        len(operands) > 1 and 1 in operands and value in operands
    )
