"""The moves that a guide makes possible: redirect a calculation, and borrow a missing one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from correction.algebra.numerals import like
from correction.algebra.values import tidy
from correction.checking.derivation import Derivation, Fact, Fault
from correction.checking.meaning import is_label
from correction.evidence.contrast import Contrast
from correction.evidence.edits import Edit, Kind
from correction.evidence.guide import Guide
from correction.evidence.quantities import Quantity, alike, operands_of, value_in
from correction.evidence.redirection import Redirection, Redirector
from correction.evidence.working import Working
from correction.expressions.tree import Expr, Op, is_numeral, is_statement
from correction.mending.lines import Remedy
from correction.mending.updates import Update, stale_parts, updated
from correction.reading.phrases import (
    announces,
    names_an_operation,
    passes_judgement,
    spelled_numbers,
)
from correction.records.result import Change, Verdict
from correction.search.borrowing import borrowed
from correction.search.coherence import flaws
from correction.search.draft import Attempt, Draft, Entry, Script
from correction.search.moves import keep_or_recompute, mend, rewritten
from correction.suspicions.suspicion import Suspicion

MOST_REDIRECTIONS = 3
MOST_VERSIONS = 4


@dataclass(frozen=True)
class Guided:
    work: Script
    working: Working
    guide: Guide
    departure: Quantity | None
    """Where the solution leaves the guide. None where it only slips, or stops short."""

    @property
    def first(self) -> int:
        """The first step that is not simply kept."""
        original = self.work.original
        return min((fact.step for fact in original.mistakes), default=len(original.lines))

    def moves(self, draft: Draft) -> Iterator[Draft]:
        step, last = draft.position, self.working.last
        solving = any(fact.condition and fact.step >= step for fact in self.work.original.facts)
        if step < self.first:
            yield from islice(keep_or_recompute(self.work, draft), 1)
        elif last and step > last.step and not solving:
            yield from self._concluding(self.finish(draft), last)
        else:
            yield from self._as_it_stands(draft)
            yield from self._redirected(draft)
            yield self._dropped(draft)

    routine = moves

    def afterthoughts(self, attempt: Attempt) -> Iterator[Draft]:
        """Where the student's later lines cannot be made to fit, go on without them."""
        steps, last = len(self.work.original.lines), self.working.last
        starts = [d for d in attempt.trail[:-1] if last and self.first <= d.position <= last.step]
        for start in starts[1::-1] if attempt.flaws else ():
            draft = start
            while last and draft.position <= min(last.step, steps - 1):
                draft = self._dropped(draft)
            yield draft

    def flaws(self, draft: Draft) -> int:
        return flaws(draft, self.guide)

    def finish(self, draft: Draft) -> Draft:
        """Borrow whatever still stands between the working and the answer."""
        answer, so_far = self.guide.answer, Working(draft.derivation)
        if answer is None or self.guide.is_answered_by(so_far):
            return draft
        lacking = self.guide.lacking(answer, self.guide.reached_by(so_far))
        return borrowed(self.work.original, draft, self.guide, lacking)

    def _as_it_stands(self, draft: Draft) -> Iterator[Draft]:
        """The step kept, recomputed or with a slip mended, if the guide then bears it out."""
        step, original = draft.position, self.work.original
        facts = original.facts_of(step)
        dropped = {entry.source for entry in draft.entries if entry.change is None}
        unfounded = any(q.is_root and q.step in dropped for q in self.working.quantities)
        if unfounded and any(fact.expr.symbols and fact.expr.args for fact in facts):
            return
        if all(fact.is_mention for fact in facts) and announces(original.lines[step].text):
            # Words that introduce a step go with it.
            ahead = replace(draft, position=step + 1)
            if step + 1 < len(original.lines) and not any(self._as_it_stands(ahead)):
                return
        suspected = any(fact.finding.fault is Fault.SUSPECTED for fact in facts)
        mends = () if suspected else mend(self.work, draft)
        versions = islice(chain(keep_or_recompute(self.work, draft), mends), MOST_VERSIONS)
        yield from (new for new in versions if self._is_on_course(new))

    def _is_on_course(self, draft: Draft) -> bool:
        """Whether the guide bears out the newest line, which uses no value that was given up."""
        now, step = Working(draft.derivation), len(draft.derivation.lines) - 1
        new = [q for q in now.quantities if q.step == step and q.is_worked]
        last = self.working.last
        concludes = last and last.sum and last.step == draft.position - 1
        if concludes and not self.guide.is_answered_by(now):
            return False
        facts = [fact for fact in draft.derivation.facts_of(step) if not fact.condition]
        used = [x for fact in facts for x in operands_of(fact.start)]
        if self._given_up(now, step, used):
            return False
        return all(_is_worked_out(q) and self.guide.bears_out(now, q) for q in new)

    def _given_up(self, now: Working, step: int, used: list[float]) -> list[float]:
        """The student's results, among some numbers, that the correction does not have."""
        standing = [q for q in now.quantities if q.is_worked or q.step < step]
        facts = (x for q in now.quantities for x in q.operands if self.guide.takes_as_known(x))
        live = [*now.givens, *facts, *(x for q in standing for x in (q.value, q.stated))]
        results = (q.stated for q in self.working.quantities if q.step >= self.first)
        return [x for x in results if _among(x, used) and not _among(x, live)]

    def _redirected(self, draft: Draft) -> Iterator[Draft]:
        own = [q for q in self.working.quantities if q.step == draft.position]
        strays = [q for q in own if q is self.departure] or [q for q in own if q.is_worked][-1:]
        for stray in strays:
            # A number that is only stated is mended by way of the sum that uses it.
            user = stray if stray.is_worked else next(iter(self.working.users(stray)), None)
            if user is None:
                return
            found = self._redirections(draft, user)
            if user is not stray:
                found = [r for r in found if r.edit.swaps(stray.value)]
            for redirection in found[:MOST_REDIRECTIONS]:
                yield from islice(self._following(draft, stray, user, redirection), 1)

    def _redirections(self, draft: Draft, quantity: Quantity) -> list[Redirection]:
        shown = quantity.sum or quantity.fact.claim.expr
        if quantity.is_root and (shown.op is not Op.CHAIN or shown.args[2:]):
            return []
        updates = [update for update in draft.updates if update.new and not update.inner]
        shown = updated(shown, [part for part in stale_parts(shown, updates) if part.path])
        pairs = ((value_in(update.old), value_in(update.new or update.old)) for update in updates)
        changed = {old: new for old, new in pairs if old and new}
        redirector = Redirector(self.guide, self.working, Working(draft.derivation), changed)
        return redirector.redirections(quantity, shown)

    def _following(
        self, draft: Draft, stray: Quantity, user: Quantity, redirection: Redirection
    ) -> Iterator[Draft]:
        edit, facts = redirection.edit, self.work.original.facts_of(draft.position)
        contrast = Contrast(self.working, stray, self.guide)
        old, new = edit.values
        made_up = edit.kind is Kind.OPERAND and contrast.is_from_nowhere(old)
        # A number that was made up is wrong wherever the line says it.
        seeds = _restated(facts, old, new) if made_up else {}
        seeds |= {
            n: _begun_with(user, edit) for n, f in enumerate(facts) if f.claim is user.fact.claim
        }
        if not seeds:
            return
        ready = borrowed(self.work.original, draft, self.guide, redirection.lacking)
        change = (
            Change.RECOMPUTED
            if edit.kind is Kind.OPERAND and stray is not self.departure
            else Change.FIXED
        )
        suspicion = Suspicion(stray.fact, contrast.mended(edit), firm=True, cost=redirection.cost)
        versions = rewritten(
            self.work, ready, change, Remedy(seeds, rethought=not made_up), suspicion
        )
        unused = set(user.operands) - set(operands_of(edit.result))
        for version in filter(self._is_on_course, islice(versions, MOST_VERSIONS)):
            if not _argues_for(version.derivation, unused, edit):
                yield version

    def _dropped(self, draft: Draft) -> Draft:
        own = (q for q in self.working.quantities if q.step == draft.position)
        lost = (
            Update(q.fact.result, None)
            for q in own
            if not self.guide.has(q.stated) and is_numeral(q.fact.result)
        )
        entries = (*draft.entries, Entry(None, None, draft.position))
        return Draft(draft.derivation, draft.position + 1, entries, (*draft.updates, *lost))

    def _concluding(self, draft: Draft, last: Quantity) -> Iterator[Draft]:
        """A closing line gives what the corrected working came to."""
        original, answer = self.work.original, self.guide.answer
        facts = original.facts_of(draft.position)
        reached = [
            q.stated
            for q in Working(draft.derivation).quantities
            if answer and answer.gives(q.stated)
        ]
        if not facts and passes_judgement(original.lines[draft.position].text):
            yield self._dropped(draft)
            return
        seeds: dict[int, Expr] = {}
        for claimed in (
            filter(None, (value_in(original.facts[-1].result), last.stated)) if reached else ()
        ):
            seeds |= _restated(facts, claimed, reached[-1])
        start = replace(draft, updates=()) if len(seeds) == len(facts) else draft
        change = Change.FIXED if draft.position == self.first else Change.RECOMPUTED
        versions = islice(rewritten(self.work, start, change, Remedy(seeds)), 1)
        yield from (
            replace(new, updates=draft.updates) for new in versions if self._is_on_course(new)
        )
        yield self._dropped(draft)


def _argues_for(derivation: Derivation, unused: set[float], edit: Edit) -> bool:
    """Whether the words of the newest line still give the reasons for its old calculation."""
    line = derivation.lines[-1]
    mentions = (claim.expr for claim in line.claims if not is_statement(claim.expr))
    sums = [claim for claim in line.claims if is_statement(claim.expr)]
    results = {value_in(claim.expr.args[-1]) for claim in sums}
    said = {*spelled_numbers(line.text), *(x for mention in mentions for x in operands_of(mention))}
    if unused & said - results:
        return True
    restructured = edit.kind in (Kind.WHOLE, Kind.OPERATION)
    return restructured and len(sums) == 1 and names_an_operation(line.text[: sums[0].span[0]])


def _among(value: float, others: list[float]) -> bool:
    return any(alike(value, other) for other in others)


def _is_worked_out(quantity: Quantity) -> bool:
    """Whether what a new line states is its sum's value, or that rounded to a whole number."""
    rounded = abs(quantity.value - quantity.stated) < 1
    return (
        rounded or quantity.fact.finding.verdict is Verdict.RIGHT or bool(quantity.fact.condition)
    )


def _restated(facts: Sequence[Fact], old: float, new: float) -> dict[int, Expr]:
    """A new value for each claim of a line that only states the old one."""
    found = {}
    for n, fact in enumerate(facts):
        written = fact.claim.expr
        named = written.op is Op.CHAIN and len(written.args) == 2 and is_label(written.args[0])
        path = (1,) if named else ()
        shown = written.at(path)
        value = value_in(shown) if is_numeral(shown) else None
        for scale in ((100, 1) if shown.core.text == "%" else (1,)) if value else ():
            if value and alike(value * scale, old):
                found[n] = written.put(path, like(shown, tidy(new / scale), decimals=True))
    return found


def _begun_with(quantity: Quantity, edit: Edit) -> Expr:
    """The claim with a new calculation. Sides that worked through the old one are left out."""
    if quantity.is_root:
        return edit.result
    new = quantity.fact.claim.expr.put(quantity.path, edit.result)
    if not quantity.path or edit.kind is Kind.OPERAND or len(new.args) <= quantity.path[0] + 2:
        return new
    sides = (*new.args[: quantity.path[0] + 1], new.args[-1])
    return Expr(Op.CHAIN, sides, "=" * (len(sides) - 1))
