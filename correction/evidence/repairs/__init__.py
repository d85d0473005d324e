"""The small changes to one claim that a right solution, or a known mistake, gives a reason for."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from correction.algebra.bounds import NoValueError
from correction.algebra.floats import estimate
from correction.checking.derivation import Fact, Fault
from correction.checking.meaning import is_label
from correction.evidence.guide import SMALL
from correction.evidence.repairs.comparison import MOST_OF_A_KIND, Comparison, Repair, is_a_name
from correction.evidence.repairs.expressions import of_expression
from correction.evidence.repairs.relations import of_relation
from correction.evidence.repairs.sums import of_sum
from correction.evidence.repairs.values import of_amount
from correction.expressions.tree import (
    Expr,
    Op,
    Path,
    is_equation,
    is_statement,
)
from correction.mending.replay import quotes_the_problem
from correction.mending.replay.amounts import (
    amounts,
    is_amount,
    regrouped,
    restated,
    with_signs_gathered,
)
from correction.reading.claim import Cue


def repairs(beside: Comparison, fact: Fact, shown: Expr) -> list[Repair]:
    """The cheapest first. `shown` is the claim, with any earlier corrections carried in."""
    if fact.claim.cues & (Cue.CHECK | Cue.ASIDE) or shown.op in (Op.AND, Op.OR):
        return []
    claims = beside.case.derivation.facts_of(fact.step)
    if fact.is_mention and is_amount(shown) and any(is_statement(x.expr) for x in claims):
        return []
    if quotes_the_problem(beside.case.derivation, fact) or _is_only_a_slip(beside, fact):
        return []
    shown, found = regrouped(shown), list(_by_replay(beside, fact, shown))
    with suppress(NoValueError):
        found += _by_comparison(beside, fact, shown) if beside.case.guide else ()
    best: dict[Expr, Repair] = {}
    for repair in sorted(found, key=lambda repair: repair.cost):
        if repair.claim.fresh() != shown.fresh():
            best.setdefault(repair.claim.fresh(), repair)
    return list(best.values())


def _is_only_a_slip(beside: Comparison, fact: Fact) -> bool:
    """Whether it is the right sum, wrongly worked out."""
    sides = fact.expr.args[is_label(fact.start) :]
    if fact.finding.fault is not Fault.UNEQUAL or fact.continues or len(sides) != 2:
        return False
    value = estimate(sides[0])
    return not is_amount(sides[0]) and abs(value) > SMALL and beside.case.is_true(value)


def _by_replay(beside: Comparison, fact: Fact, shown: Expr) -> Iterator[Repair]:
    """A known mistake that gives the key once it is put right."""
    for each in beside.case.instances:
        if each.step == fact.step and each.values and each.gives_the_key:
            own, true = each.values
            if beside.is_established(own) and not beside.guide_writes(true):
                continue
            for path, amount in amounts(shown):
                if math.isclose(estimate(amount), abs(own)):
                    new = restated(amount, true if own > 0 else -true, was_exact=True)
                    claim = with_signs_gathered(shown.put(path, new))
                    lent = beside.borrowing(fact, new, 0.95)
                    yield replace(next(iter(lent), Repair(fact, new, 0.95)), claim=claim)


def _by_comparison(beside: Comparison, fact: Fact, shown: Expr) -> Iterator[Repair]:
    sides: list[tuple[Path, Expr]] = [((n,), side) for n, side in enumerate(shown.args)]
    sides = sides if is_statement(shown) else [((), shown)]
    is_squared = len(sides) > 1 and _is_a_squared_name(shown)
    unnamed = [(p, x) for p, x in sides[is_squared:] if not is_a_name(x)]
    if (
        len(unnamed) > 1
        and is_amount(unnamed[0][1])
        and not shown.symbols
        and unnamed[0][1].core.op is not Op.DIV
    ):
        unnamed = unnamed[1:]  # In 10% = 24 the first side is a label.
    is_relation = len(sides) > 1 and bool(shown.args[0].symbols | shown.args[1].symbols)
    if is_relation and not (
        (is_label(shown.args[0]) or is_squared) and not shown.args[1].symbols and is_equation(shown)
    ):
        yield from of_relation(beside, fact, shown)
    for path, side in unnamed[:1]:
        if side.symbols or side.has(Op.WORD, Op.TUPLE):
            found = of_expression(beside, fact, side)
        elif shown.symbols - shown.args[0].symbols if is_statement(shown) else False:
            continue
        else:
            found = (
                of_amount(beside, fact, side)
                if is_amount(side)
                and (side.core.op is not Op.DIV or path[-1:] in ((), (len(sides) - 1,)))
                else of_sum(beside, fact, side)
            )
        for repair in islice(sorted(found, key=lambda x: x.cost), MOST_OF_A_KIND + 2):
            yield replace(repair, claim=shown.put(path, repair.claim))


def _is_a_squared_name(claim: Expr) -> bool:
    """As in BC² = 17² + 8², where the sum is all that can be wrong."""
    first, *rest = claim.args
    is_a_sum = not (is_amount(rest[0]) or any(side.symbols for side in rest))
    return first.op is Op.POW and is_a_name(first.args[0]) and is_a_sum
