"""Do the student's own operations again, on the corrected values."""

from __future__ import annotations

from collections.abc import Iterator

from correction.algebra.sampling import same, sampled
from correction.checking.answers.choices import option_for
from correction.checking.answers.stated import asserted
from correction.checking.derivation import Fault, Origin
from correction.checking.labels import false_share
from correction.checking.meaning import is_label, is_named_function, is_opaque, meaning
from correction.checking.origins import CONSTANTS, yields
from correction.expressions.terms import pieces
from correction.expressions.tree import (
    Expr,
    Op,
    Path,
    is_equation,
    is_numeral,
    is_statement,
    neg,
    numbers,
    symbol,
)
from correction.mending.distance import Option, distance
from correction.mending.expressions import fit
from correction.mending.slot import Slot
from correction.mending.updates import Stale, selections, stale_parts, updated, worked_mentally
from correction.reading.claim import Cue
from correction.reading.task import Goal

RECENT_UPDATES = 24
"""A number may come back much later, but an expression or a part of a line comes back soon."""
AS_IDENTITY = 4
"""What it costs to suppose that an equation was meant as one expression rewritten."""


def recomputations(slot: Slot) -> Iterator[Option]:
    fact = slot.fact
    solving = (
        slot.derivation.task.goal in (Goal.SOLVE, Goal.OPEN)
        and fact.finding.fault is not Fault.UNEQUAL
    )
    if share := false_share(slot.derivation, fact):
        yield 0, slot.expr.put((1,), fit(fact.result, share.args[0]))
    for cost, start in _starts(slot):
        yield cost, slot.settle(start, identities=False)
        if start.op is Op.CHAIN and start.symbols and fact.tainted:
            option = slot.settle(start, identities=True)
            if not solving or is_label(start.args[0]):
                yield cost + 0.5, option
            elif start.args[1].symbols and fact.finding.fault:
                yield cost + AS_IDENTITY + distance(start, option), option
    yield from _in_step_with_the_problem(slot)


def _starts(slot: Slot) -> Iterator[Option]:
    """The claim with new values in the places that may hold old ones."""
    fact, expr = slot.fact, slot.expr
    if fact.continues and not (slot.seed or is_label(fact.start) or fact.condition):
        yield 0, expr
        return
    if lettered := _with_option_letter(slot):
        yield 0, lettered
        return
    # A number in an equation is worked out afresh, so an old value there may be chance.
    equation = fact.condition is not None and slot.derivation.task.is_formal
    stale = _stale(slot, fractions=not equation)
    certain = [part for part in stale if not equation and not _has_other_source(slot, part)]
    if any(part.update.new is None for part in certain):
        return
    doubtful = [part for part in stale if part.update.new and part not in certain]
    eager = not equation and (
        fact.tainted or any(part.update.inner or part.update.unstated for part in doubtful)
    )
    # A corrected value is the end of a line, so in an equation it is looked for from the end.
    for chosen in selections(doubtful[::-1] if equation else doubtful):
        yield (
            (len(doubtful) - len(chosen) if eager else len(chosen)) / 4,
            updated(expr, [*certain, *chosen]),
        )
    negated = any(u.new and not u.inner and same(neg(u.old), u.new) for u in slot.updates)
    if negated and fact.finding.partial and expr.op is Op.CHAIN:
        # It rested on one sign of a square root, and that sign has changed.
        yield -0.25, expr.with_args([*expr.args[:-1], neg(expr.args[-1])])
    if slot.updates and not stale and not equation:
        yield from _with_mental_work_redone(slot)


def _stale(slot: Slot, *, fractions: bool) -> list[Stale]:
    """A number from inside an earlier line comes back only in a remark, such as "divide by 3"."""
    remark = slot.fact.is_mention and slot.fact.claim.cues & (Cue.ASIDE | Cue.OPERAND)
    results = [u for u in slot.updates[:-RECENT_UPDATES] if not (u.inner or u.old.symbols)]
    updates = [*results, *slot.updates[-RECENT_UPDATES:]]
    updates = [u for u in updates if remark or not (u.inner and is_numeral(u.old))]
    updates = [u for u in updates if slot.fact.is_mention or not u.unstated]
    found = stale_parts(slot.expr, updates, fractions=fractions)
    return [part for part in found if _is_input(slot, part.path)]


def _is_input(slot: Slot, site: Path) -> bool:
    """Later sides are worked out again, and what is quoted from the problem stays as it is."""
    expr, subject = slot.expr, slot.derivation.task.subject
    quoted = {node.fresh() for node in subject.walk() if len(numbers(node)) > 1} if subject else ()
    if any(expr.at(site[:depth]).fresh() in quoted for depth in range(len(site))):
        return False
    if expr.op is not Op.CHAIN or not is_equation(expr):
        return True
    return all(
        is_label(side) or is_named_function(side) or (side.symbols and slot.fact.condition)
        for side in expr.args[: site[0]]
    )


def _has_other_source(slot: Slot, part: Stale) -> bool:
    """Whether the number may have come from the problem, or from a line that is unchanged."""
    value = sampled(part.update.old)
    if part.update.inner or value is None or part.update.old.symbols:
        return part.update.inner
    standing = [x for fact in slot.derivation.facts if not fact.is_mention for x in yields(fact)]
    return abs(value) in (*slot.derivation.task.numbers, *standing, *CONSTANTS)


def _with_mental_work_redone(slot: Slot) -> Iterator[Option]:
    """Numbers that the student worked out in their head, from a value that has changed."""
    derivation, expr = slot.derivation, slot.expr
    unexplained = {
        s.value for s in slot.fact.sources if s.origin in (Origin.UNKNOWN, Origin.CONSTANT)
    }
    others = [
        *derivation.task.numbers,
        *(x for fact in derivation.facts[-6:] for x in yields(fact)),
    ]
    for path, node in expr.paths():
        if node.op is Op.NUMBER and node.value in unexplained and _is_input(slot, path):
            redone = list(dict.fromkeys(worked_mentally(node, slot.updates, others)))
            yield from ((0.75 if node.value > 2 else 2, expr.put(path, new)) for new in redone[:2])


def _with_option_letter(slot: Slot) -> Expr | None:
    expr, derivation = slot.expr, slot.derivation
    letters = dict(derivation.task.options)
    sites = [path for path, node in expr.paths() if node.op is Op.SYMBOL and node.text in letters]
    earlier = asserted(derivation) if sites else []
    if not earlier or (is_statement(expr) and not is_opaque(expr)):
        return None
    letter = option_for(derivation, earlier[-1].expr)
    return expr.put(sites[0], symbol(letter)) if letter else None


def _in_step_with_the_problem(slot: Slot) -> Iterator[Option]:
    """An expression in a sentence that is nearly the problem's own was meant to be it."""
    derivation, expr = slot.derivation, slot.expr
    subject = derivation.task.subject
    if not (subject and slot.updates and slot.fact.is_mention and expr.symbols and expr.args):
        return
    wholes = (subject, *(fact.expr for fact in derivation.facts))
    if not any(same(expr, part) for whole in wholes for part in pieces(whole)):
        source = meaning(derivation, subject.args[0] if subject.op is Op.CHAIN else subject)
        if source.symbols == expr.symbols and distance(expr, new := fit(expr, source)) <= 3:
            yield -0.5 + bool(_stale(slot, fractions=True)), new
