"""Repairs to a value that is only stated."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from correction.algebra.floats import estimate
from correction.checking.by_world import agree
from correction.checking.derivation import Fact
from correction.evidence.edits import plain
from correction.evidence.guide import SMALL
from correction.evidence.repairs.comparison import Comparison, Repair
from correction.evidence.targets import COMMON
from correction.expressions.tree import (
    Expr,
    is_equation,
    is_statement,
)
from correction.language.operations import operations_said
from correction.mending.provenance import RECENT
from correction.mending.replay.amounts import (
    is_amount,
    restated,
)

ADDS_TO = re.compile(r"\badds? (?:up )?to\b")


def of_amount(beside: Comparison, fact: Fact, side: Expr) -> Iterator[Repair]:
    """A value that is only stated gives way to one with its name, or one that it is akin to."""
    own, line = estimate(side), beside.case.derivation.lines[fact.step].text
    if math.isnan(own) or _is_only_quoted(beside, fact, side) or fact.continues:
        return
    is_worked_in_words = operations_said(ADDS_TO.sub("", line)) and own not in beside.stated
    keys = beside.case.replay.targets
    values = {t.value: t for t in reversed(beside.wanted) if t.is_whole}
    for value, target in values.items() if not is_worked_in_words else ():
        giving = beside.targets.giving(value)
        sums = [t for t in giving if not is_amount(t.expr)]
        unlike = min(beside.unlikeness(fact, t) for t in giving)
        new = restated(side, value, was_exact=True, answers=[t.expr for t in giving])
        is_key, cost = any(agree(value, k) for k in keys), 1 + beside.unlikeness(fact, target)
        if is_key and _is_rounded_again(beside, own, value):
            yield Repair(fact, new, cost - 0.5)
        elif own in beside.reader.given and any(_converts(t.fact, own) for t in giving):
            yield Repair(fact, new, cost, is_sure=True)
        elif _is_akin(own, value):
            yield Repair(fact, new, cost, is_sure=unlike < 0)
        elif is_key or not (unlike < 0 or _is_near(own, value)):
            continue
        elif not sums or (abs(value) <= SMALL and beside.reader.follows(new.core)):
            yield Repair(fact, new, cost + 0.2)
        elif is_statement(fact.claim.expr):
            yield from beside.borrowing(fact, plain(sums[0].expr), cost + 0.2)
        else:
            yield from beside.borrowing(fact, new, cost + 0.2)
    had = (t.value for t in beside.own.values if t.is_whole and t.value != own)
    for value in {x for x in had if any(agree(x, k) for k in keys)}:
        yield Repair(fact, restated(side, value, was_exact=True), 1)
    for value in sorted(set(map(estimate, beside.targets.numbers)) - values.keys() - COMMON):
        if not any(agree(value, k) for k in keys) and not beside.is_established(own) > (
            own in beside.reader.given
        ):
            new = restated(side, value, was_exact=True)
            yield Repair(fact, new, 1.7 + 0.4 * (not _is_near(own, value)))


def _is_rounded_again(beside: Comparison, own: float, true: float) -> bool:
    """Whether both are roundings of a value that the work has come to."""
    gap = 10.0 ** math.ceil(math.log10(abs(own - true) or 1) - 1e-9)
    had = (abs(x) for x in beside.reader.seen[-RECENT:])
    return gap <= max(1, abs(true) / 5) and any(
        x % 1 or gap > 1 for x in had if max(abs(x - own), abs(x - true)) < gap
    )


def _is_only_quoted(beside: Comparison, fact: Fact, side: Expr) -> bool:
    """A number in a sentence, not its last, that is the problem's or an earlier line's."""
    is_known = abs(estimate(side)) in (*beside.reader.given, *beside.reader.results)
    claims = beside.case.derivation.facts_of(fact.step)
    return fact.is_mention and is_known and fact.claim is not claims[-1].claim


def _is_akin(own: float, true: float) -> bool:
    """Out by a sign or a power of ten, or upside down."""
    if not (own and true):
        return False
    tens = math.log10(abs(true / own))
    return math.isclose(tens, round(tens), abs_tol=1e-6) or math.isclose(abs(own * true), 1)


def _is_near(own: float, true: float) -> bool:
    return bool(own) and 0.5 <= abs(true / own) <= 2


def _converts(fact: Fact, value: float) -> bool:
    """Whether it gives this value in another unit."""
    sides = fact.expr.args if is_equation(fact.expr) else ()
    return len(sides) == 2 and all(map(is_amount, sides)) and estimate(sides[0]) == value
