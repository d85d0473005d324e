"""Rewrite a line claim by claim, and keep only the versions that pass the checks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile

from correction.algebra.bounds import NoValueError
from correction.checking.accounts import add_step
from correction.checking.by_premises import is_curve
from correction.checking.claims import add_claim
from correction.checking.conditions import UNDECIDED
from correction.checking.derivation import Derivation, Fault
from correction.expressions.tree import Expr, Op, is_numeral, is_statement, numbers
from correction.mending.distance import Option
from correction.mending.recomputing import AS_IDENTITY, recomputations
from correction.mending.reworking import reworkings
from correction.mending.slot import Slot
from correction.mending.updates import Update, stale_parts, updated, updates_between
from correction.mending.wording import is_arithmetic, written
from correction.reading.claim import Cue, Line
from correction.records.result import Verdict

BEAM = 4
MOST_TRIED = 14
FAR_FETCHED = 3
"""A version that costs this much more than the best is not offered, even if the key likes it."""
STILL_LACKING = 4
"""What it costs for a claim that lost a root, or let one in, to go on doing so."""


@dataclass(frozen=True)
class Remedy:
    """What is already understood of a line's mistake."""

    seeds: Mapping[int, Expr] = field(default_factory=dict)
    """A new beginning for some of its claims, by their place in the line."""
    words: Sequence[tuple[str, str]] = ()
    rethought: bool = False
    """Whether the calculation is now another, so that the reasons given for the old one go."""


@dataclass(frozen=True)
class Rewrite:
    """A line, or its first few claims, rewritten and checked."""

    derivation: Derivation
    updates: tuple[Update, ...]
    exprs: tuple[Expr, ...] = ()
    cost: float = 0


def rewrites(start: Rewrite, original: Derivation, step: int, remedy: Remedy) -> Iterator[Rewrite]:
    """The sound versions of one of the student's lines, the least changed first."""
    line, facts = original.lines[step], original.facts_of(step)
    versions = [start]
    for index, fact in enumerate(facts):
        extended: list[Rewrite] = []
        for version in versions:
            slot = Slot(
                version.derivation,
                version.updates,
                fact,
                line.is_one_claim,
                remedy.seeds.get(index),
            )
            extended += (_joined(version, new) for new in _versions(slot))
        versions = sorted(extended, key=lambda version: version.cost)[:BEAM]
    seen = set()
    for version in versions:
        slips = (n for n, fact in enumerate(facts) if fact.finding.fault)
        mended = max(remedy.seeds, default=next(slips, None))
        text = written(
            original,
            step,
            _announced(line, version.exprs),
            mended=mended,
            rethought=remedy.rethought
            or (mended is not None and not is_arithmetic(facts[mended].expr)),
            words=remedy.words,
        )
        if text not in seen:
            seen.add(text)
            # What the teacher will read is what gets checked, not the trees that it came from.
            checked = add_step(start.derivation, text)
            if not checked.mistakes and checked.lines[-1].unread <= line.unread:
                yield replace(version, derivation=checked)


def _joined(before: Rewrite, claim: Rewrite) -> Rewrite:
    return replace(claim, exprs=before.exprs + claim.exprs, cost=before.cost + claim.cost)


def _announced(line: Line, exprs: Sequence[Expr]) -> list[Expr]:
    """In "7 are left because 9 - 4 = 7", a number comes before its sum, and changes with it."""
    sums = [(c.expr, new) for c, new in zip(line.claims, exprs, strict=True) if is_statement(new)]
    if len(sums) != 1:
        return list(exprs)
    standing = {number.value for number in numbers(sums[0][1])}
    gone = [
        update
        for update in updates_between(*sums[0])
        if is_numeral(update.old) and not {n.value for n in numbers(update.old)} <= standing
    ]
    return [
        updated(new, [part for part in stale_parts(new, gone) if not part.path])
        if new is claim.expr and is_numeral(new)
        else new
        for claim, new in zip(line.claims, exprs, strict=True)
    ]


def _versions(slot: Slot) -> list[Rewrite]:
    """Recomputing is cheap and keeps most, so a claim is reworked only if that is not enough."""
    found = _best(slot, recomputations(slot), afresh=False)
    if not found or (
        slot.fact.condition
        and slot.fact.tainted
        and not slot.seed
        and found[0].cost >= min(AS_IDENTITY, STILL_LACKING)
    ):
        found += _best(slot, reworkings(slot), afresh=True)
    return found


def _best(slot: Slot, options: Iterable[Option], *, afresh: bool) -> list[Rewrite]:
    costs: dict[Expr, float] = {}
    offered: list[Option] = []
    with suppress(NoValueError):
        offered.extend(options)
    for cost, expr in sorted(offered, key=lambda option: option[0]):
        if not _says_nothing_new(slot, expr):
            costs.setdefault(expr, cost)
    tried = islice(costs.items(), MOST_TRIED)
    checked = (_checked(slot, cost, expr, afresh=afresh) for expr, cost in tried)
    sound = filter(None, checked)
    found = list(islice(sound, 1))
    near = takewhile(lambda other: other.cost <= found[0].cost + FAR_FETCHED, sound)
    return [*found, *islice(near, BEAM - 2)]


def _checked(slot: Slot, cost: float, expr: Expr, *, afresh: bool) -> Rewrite | None:
    old = slot.fact
    derivation = add_claim(slot.derivation, replace(old.claim, expr=expr), alone=slot.alone)
    new, fault = derivation.facts[-1], old.finding.fault
    if new.finding.verdict is Verdict.WRONG or (
        fault and expr == old.claim.expr and not slot.updates
    ):
        return None
    if old.condition and is_curve(derivation, old.condition) and expr.symbols < old.expr.symbols:
        return None
    if new.finding is UNDECIDED and expr != old.claim.expr:
        return None
    # An equation that cannot be checked may be kept or given new values, but not made up.
    invented = (afresh or fault) and not slot.seed and fault is not Fault.WRONG_UNIT
    if invented and old.condition and new.finding.verdict is Verdict.UNCHECKED:
        return None
    lacking = new.finding.partial or (new.finding.widened and fault is Fault.GAINS)
    cost += STILL_LACKING * (old.tainted and lacking and not slot.seed)
    return Rewrite(derivation, (*slot.updates, *updates_between(old.expr, new.expr)), (expr,), cost)


def _says_nothing_new(slot: Slot, expr: Expr) -> bool:
    """Whether a changed claim only repeats the one before, or says that a thing equals itself."""
    fact = slot.fact
    if expr == fact.claim.expr:
        return False
    if (
        expr.op is Op.CHAIN
        and len(expr.args) == 2
        and len({side.bare.fresh() for side in expr.args}) == 1
    ):
        return True
    if fact.claim.cues & (Cue.CONCLUDED | Cue.IN_PROSE) or (
        fact.is_mention and not fact.finding.fault
    ):
        return False
    earlier = [other for other in slot.derivation.facts if Cue.ASIDE not in other.claim.cues]
    if fact.continues:
        return any(expr.fresh() == other.result.fresh() for other in earlier[-1:])
    repeated = [other.expr for other in earlier[-1:]]
    if earlier and fact.condition and not fact.finding.fault and fact.start.op is Op.SYMBOL:
        # An answer does not turn back into the problem.
        repeated += slot.derivation.task.givens
    return any(expr.fresh() == other.fresh() for other in repeated)
