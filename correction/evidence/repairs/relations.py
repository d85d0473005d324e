"""Repairs to an equation or an inequality."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from correction.algebra.floats import estimate
from correction.algebra.sampling import ratio, same
from correction.algebra.solutions import isolate
from correction.algebra.truth import difference
from correction.checking.by_world import by_name, is_equivalent, points_for
from correction.checking.derivation import Fact
from correction.evidence.differences import shape_of
from correction.evidence.edits import Edit, Kind, plain, restructurings
from correction.evidence.repairs.comparison import (
    COSTS,
    MOST_OF_A_KIND,
    WHOLE,
    Comparison,
    Repair,
    is_a_name,
)
from correction.expressions.tree import (
    FLIPPED,
    Expr,
    Op,
    is_equation,
    symbol,
)
from correction.mending.replay.amounts import (
    is_amount,
    restated,
    with_signs_gathered,
)


def of_relation(beside: Comparison, fact: Fact, shown: Expr) -> Iterator[Repair]:
    own = shown if len(shown.args) == 2 else Expr(Op.CHAIN, shown.args[:2], shown.text[0])
    world = beside.so_far.task.world
    if by_name(world, own) and is_equation(own):
        return
    found = [*_edited(beside, own), *_transplanted(beside, own)]
    for cost, new in islice(sorted(found, key=lambda pair: pair[0]), MOST_OF_A_KIND + 3):
        whole = new if own is shown else shown.with_args([*new.args, *shown.args[2:]])
        is_sure = cost < WHOLE - 0.5 and bool(by_name(world, new)) and is_equation(new)
        for each in beside.borrowing(fact, new, cost, is_sure=is_sure):
            yield replace(each, claim=whole)


def _edited(beside: Comparison, own: Expr) -> Iterator[tuple[float, Expr]]:
    if not is_equation(own):
        flips = (FLIPPED[own.text], *{"<": "≤", "≤": "<", ">": "≥", "≥": ">"}.get(own.text, ""))
        yield from ((1.0, Expr(Op.CHAIN, own.args, sign)) for sign in flips if sign != own.text)
        return
    points, before = _points(beside, own), beside.so_far.last_condition
    before = None if before is None or _is_multiple(before, own) else before
    for n, side in enumerate(own.args):
        is_name = is_a_name(side)
        if is_amount(side) and points and own.args[1 - n].args:
            value = estimate(own.args[1 - n], points[0])
            if value % 1 == 0 and beside.guide_writes(value):
                yield 1.3, own.put((n,), restated(side, value, was_exact=True))
        for edit in () if is_name else beside.edits(side) if points else restructurings(side):
            if (
                is_amount(side)
                and edit.kind is Kind.LEFT_OUT
                and edit.values[1] not in beside.stated
            ):
                continue
            new = own.put((n,), with_signs_gathered(edit.result))
            if before and _is_multiple(before, new):
                yield 0.7, new
            elif not points:
                yield 1.8, new
            elif (
                any(_holds(new, point) for point in points)
                and not same(*new.args)
                and _is_their_relation(beside, new, edit)
            ):
                yield COSTS[edit.kind] + 0.1 * (edit.kind is Kind.ORDER), new


def _is_their_relation(beside: Comparison, new: Expr, edit: Edit) -> bool:
    """Any equation in one letter can be made to hold, so it must be made as theirs is."""
    is_theirs = (
        (len(new.symbols) > 1 and is_equivalent(new, other))
        or (new.symbols == other.symbols and all(map(same, new.args, other.args)))
        or beside.kinship.is_same_equation(new, other)
        for fact, other in beside.targets.relations
        if not beside.runs_ahead(edit, fact)
    )
    if any(is_theirs):
        return True
    roots = (isolate(difference(new), name) for name in new.symbols if len(new.symbols) == 1)
    sums = [t.expr for t in beside.targets.worked if not beside.runs_ahead(edit, t.fact)]
    return any(beside.kinship.is_same_sum(x, y) for x in roots if x for y in sums)


def _points(beside: Comparison, own: Expr) -> list[dict[str, float]]:
    """Where it should hold: at the letters' own values, or at any that is still to be found."""
    named = list(islice(points_for(beside.so_far.task.world, own.symbols), 4))
    if named or len(own.symbols) != 1:
        return named
    values = dict.fromkeys(t.value for t in beside.wanted if t.is_whole and is_amount(t.expr))
    return [{min(own.symbols): value} for value in list(values)[-4:]]


def _transplanted(beside: Comparison, own: Expr) -> Iterator[tuple[float, Expr]]:
    had = [f.condition for f in beside.so_far.facts if f.condition]
    for place, (_, link) in enumerate(beside.targets.relations):
        if len(link.symbols) == len(own.symbols) == 1:
            link = link.substitute({min(link.symbols): symbol(min(own.symbols))})
        is_solved = link.args[0].op is Op.SYMBOL and is_amount(link.args[1])
        if link.symbols != own.symbols or is_solved or is_equation(link) != is_equation(own):
            continue
        is_another_list = own.has(Op.LIST) and not same(own.args[0], link.args[0])
        if not (is_another_list or any(x.fresh() == link.fresh() for x in had)):
            new = plain(link)
            is_flipped = bool(own.args[0].symbols) != bool(link.args[0].symbols) and is_equation(
                own
            )
            sides = zip(own.args, new.args[:: -1 if is_flipped else 1], strict=True)
            if is_equation(own):
                new = own.with_args([a if same(a, b) else b for a, b in sides])
            yield WHOLE - 0.2 + 0.1 * place - 0.3 * (shape_of(own) == shape_of(link)), new


def _is_multiple(premise: Expr, new: Expr) -> bool:
    is_alike = premise.op is Op.CHAIN and premise.symbols == new.symbols and is_equation(premise)
    return is_alike and is_equation(new) and bool(ratio(difference(premise), difference(new)))


def _holds(relation: Expr, point: dict[str, float]) -> bool:
    left, right = (estimate(side, point) for side in relation.args)
    return math.isclose(left, right, rel_tol=4e-3, abs_tol=1e-9)
