"""Repairs to an expression in letters, or to a point."""

from __future__ import annotations

import operator
from collections.abc import Iterator

from correction.algebra.floats import estimate
from correction.algebra.sampling import same
from correction.checking.by_world import has_value
from correction.checking.derivation import Fact
from correction.evidence.edits import restructurings
from correction.evidence.repairs.comparison import Comparison, Repair
from correction.expressions.tree import (
    Expr,
    Op,
)
from correction.mending.distance import distance
from correction.mending.expressions import fit
from correction.mending.provenance import amounts_in


def of_expression(beside: Comparison, fact: Fact, side: Expr) -> Iterator[Repair]:
    world = beside.so_far.task.world
    if has_value(world, side) and not side.has(Op.WORD):
        return
    is_last, others = fact.step == len(beside.case.derivation.lines) - 1, list[Expr]()
    for other in beside.targets.expressions:
        # Before its last line, the work has not yet come to the simplest form of a value.
        others += [] if not is_last and any(same(other, x) for x in others) else [other]
    for other in others:
        if other.op is side.core.op is Op.TUPLE:
            sizes = (sorted(abs(estimate(x)) for x in each.args) for each in (other, side.core))
            if operator.eq(*sizes):
                yield Repair(fact, side.core.with_args([x.fresh() for x in other.args]), 1.3)
        elif other.symbols and (
            other.symbols == side.symbols or len(other.symbols & side.symbols) > 1
        ):
            changed = (edit.result for edit in restructurings(side) if same(edit.result, other))
            new = min(
                (*changed, fit(side, other), other.fresh()),
                key=lambda x: distance(side, x) + 10 * _is_made_up(beside, x, side, other),
            )
            share = distance(side, new) / max(4, side.size)
            yield Repair(
                fact, new, 0.8 + share, is_sure=share <= 0.5 and other in beside.targets.sides
            )
    if len(side.symbols) > 1 or side.has(Op.WORD):
        yield from (Repair(fact, edit.result, 1.8) for edit in restructurings(side))


def _is_made_up(beside: Comparison, new: Expr, *others: Expr) -> bool:
    known = {estimate(x) for other in others for x in amounts_in(other)} | beside.reader.given
    return any(estimate(x) not in known for x in amounts_in(new))
