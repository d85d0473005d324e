"""The moves: keep, drop, recompute and mend one of the student's steps, and finish the work."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice

from correction.algebra.bounds import NoValueError
from correction.algebra.solved import coefficients
from correction.algebra.truth import difference
from correction.checking.accounts import add_step
from correction.checking.answers import outcome_of
from correction.checking.answers.outcome import Arrival
from correction.checking.answers.values import scalars
from correction.checking.claims import add_line
from correction.checking.derivation import Derivation, Fault
from correction.diagnosis.undoing import undoing
from correction.expressions.tree import ZERO, Expr, Op, is_numeral
from correction.expressions.writing import write
from correction.mending.finishing import closing_lines, in_demanded_form, towards
from correction.mending.lines import Remedy, Rewrite, rewrites
from correction.mending.updates import updates_between
from correction.reading.claim import Cue
from correction.reading.habits import style_of
from correction.records.result import Change, Verdict
from correction.search.draft import Attempt, Draft, Entry, Script
from correction.suspicions.suspicion import Suspicion

SUPERFLUOUS = (Fault.UNEQUAL, Fault.CONTRADICTS, Fault.GAINS, Fault.MISSTATED)
"""The faults of a step that the solution may be better without."""


def is_mistake(original: Derivation, step: int) -> bool:
    return any(fact.finding.verdict is Verdict.WRONG for fact in original.facts_of(step))


def rewritten(
    work: Script, draft: Draft, change: Change, remedy: Remedy, suspicion: Suspicion | None = None
) -> Iterator[Draft]:
    step = draft.position
    start = Rewrite(draft.derivation, draft.updates, cost=suspicion.cost if suspicion else 0)
    for rewrite in rewrites(start, work.original, step, remedy):
        text = rewrite.derivation.lines[-1].text
        kept = text == work.original.lines[step].text
        entry = Entry(text, Change.KEPT if kept else change, step, rewrite.cost, suspicion)
        yield Draft(rewrite.derivation, step + 1, (*draft.entries, entry), rewrite.updates)


def _acting_on(work: Script, draft: Draft, suspicion: Suspicion, change: Change) -> Iterator[Draft]:
    if suspicion.remedy and suspicion.fact.step == draft.position:
        claims = [fact.claim for fact in work.original.facts_of(draft.position)]
        seeds = {claims.index(suspicion.fact.claim): suspicion.remedy}
        yield from islice(
            rewritten(work, draft, change, Remedy(seeds, suspicion.words), suspicion), 1
        )


def keep_or_recompute(work: Script, draft: Draft) -> Iterator[Draft]:
    """A sound step as it is, or with its own operations done again on the corrected values."""
    step = draft.position
    line = work.original.lines[step]
    if is_mistake(work.original, step):
        return
    if not draft.updates and all(entry.change is Change.KEPT for entry in draft.entries):
        entry = Entry(line.text, Change.KEPT, step)
        yield Draft(add_line(draft.derivation, line), step + 1, (*draft.entries, entry))
        return
    # A formula that was mended in its letters is mended again where the numbers are put in.
    undone = [
        entry.suspicion for entry in draft.entries if entry.suspicion and entry.suspicion.firm
    ]
    for suspicion in work.suspicions:
        if any(suspicion.repeats(earlier) for earlier in undone):
            yield from _acting_on(work, draft, suspicion, Change.RECOMPUTED)
    yield from rewritten(work, _with_factors(work.original, draft), Change.RECOMPUTED, Remedy())


def mend(work: Script, draft: Draft) -> Iterator[Draft]:
    """The smallest edits that make a wrong step sound."""
    step = draft.position
    if not is_mistake(work.original, step):
        return
    yield from _reformed(work, draft)
    for suspicion in work.suspicions:
        if suspicion.firm:
            yield from _acting_on(work, draft, suspicion, Change.FIXED)
    draft = _with_missing_lines(work.original, draft)
    if not draft.updates and (seeds := undoing(work.original, step)):
        yield from rewritten(work, draft, Change.FIXED, Remedy(seeds))
    yield from rewritten(work, draft, Change.FIXED, Remedy())


def _reformed(work: Script, draft: Draft) -> Iterator[Draft]:
    """An answer with the right value, written again in the form that the question demands."""
    for index, fact in enumerate(work.original.facts_of(draft.position)):
        if fact.finding.fault is Fault.WRONG_FORM and (
            seed := in_demanded_form(work.original, fact)
        ):
            yield from rewritten(work, draft, Change.FIXED, Remedy({index: seed}))


def _with_missing_lines(original: Derivation, draft: Draft) -> Draft:
    """Roots were read off a product that was not 0, so the equation must first be brought there."""
    claims = [fact.claim.expr for fact in original.facts_of(draft.position) if fact.finding.fault]
    before = draft.derivation.last_condition or next(iter(original.task.givens), None)
    if claims[0].op is not Op.OR or not before or before.text != "=" or len(before.symbols) != 1:
        return draft
    products = (side.op is Op.MUL and all(f.symbols for f in side.args) for side in before.args)
    if ZERO in before.args or not any(products):
        return draft
    return _with_lines(original, draft, towards(before, *before.symbols))


def _with_factors(original: Derivation, draft: Draft) -> Draft:
    """The student had only one term in the letter, and the mend has made a full quadratic."""
    facts, now = original.facts_of(draft.position), draft.derivation.last_condition
    earlier = (x.condition for x in reversed(original.facts) if x.step < draft.position)
    was = next(filter(None, earlier), None)
    if not (facts and was and now and was.text == now.text == "=" and len(now.symbols) == 1):
        return draft
    (name,) = now.symbols
    is_a_root = facts[0].start.op is Op.SYMBOL and is_numeral(facts[0].result)
    with suppress(NoValueError):
        found = coefficients(difference(now), name) if is_a_root else None
        old = coefficients(difference(was), name) if was.symbols == now.symbols else None
        if found and old and all(found[:2]) and not all(old[:2]):
            return _with_lines(original, draft, towards(now, name))
    return draft


def drop(work: Script, draft: Draft) -> Iterator[Draft]:
    """Leave out a wrong step that nothing rests on, or a step that the mend has made needless."""
    original = work.original
    facts = original.facts_of(draft.position)
    later = [fact for fact in original.facts if fact.step > draft.position]
    last_resort = not is_mistake(original, draft.position) and not any(
        keep_or_recompute(work, draft)
    )
    unused = any(fact.finding.fault in SUPERFLUOUS for fact in facts) and not any(
        fact.tainted for fact in later
    )
    formal = (
        (original.task.is_formal and later)
        or all(fact.claim.cues & Cue.CHECK for fact in facts)
        or _is_answered(draft)
    )
    unused &= original.task.is_formal or bool(original.task.keys)
    if any(fact.tainted for fact in facts) and (unused or (last_resort and formal)):
        lost = [
            u
            for fact in facts
            if fact.tainted and not fact.is_mention
            for u in updates_between(fact.expr, None)
        ]
        entries = (*draft.entries, Entry(None, None, draft.position))
        yield Draft(draft.derivation, draft.position + 1, entries, (*draft.updates, *lost))


def _is_answered(draft: Draft) -> bool:
    """Whether the answer is already there in full, as when a fraction no longer cancels."""
    reached = outcome_of(draft.derivation)
    return reached.arrival is Arrival.REACHED and bool(
        reached.answer and all(map(is_numeral, scalars(reached.answer)))
    )


@dataclass(frozen=True)
class Exact:
    """The moves that need nothing but the problem and the solution."""

    work: Script

    def routine(self, draft: Draft) -> Iterator[Draft]:
        yield from keep_or_recompute(self.work, draft)
        if any(entry.suspicion for entry in draft.entries):
            # The slips further down were mended once already, before this second thought.
            yield from mend(self.work, draft)

    def moves(self, draft: Draft) -> Iterator[Draft]:
        for move in (keep_or_recompute, mend, drop):
            yield from move(self.work, draft)

    def afterthoughts(self, attempt: Attempt) -> Iterator[Draft]:
        """Mend a step that is sound in itself, on the evidence of a suspicion.

        Only the key can bear a suspicion out, and only one: two would be guessing.
        """
        used = any(entry.suspicion for entry in attempt.draft.entries)
        if self.work.original.task.keys and not used:
            passed = {draft.position: draft for draft in attempt.trail}
            for doubt in (s for s in self.work.suspicions if s.fact.step in passed):
                yield from _acting_on(self.work, passed[doubt.fact.step], doubt, Change.FIXED)

    def finish(self, draft: Draft) -> Draft:
        outcome = outcome_of(draft.derivation)
        if outcome.arrival not in (Arrival.UNFINISHED, Arrival.WRONG_FORM):
            return draft
        return _with_lines(self.work.original, draft, closing_lines(draft.derivation, outcome))

    def flaws(self, draft: Draft) -> int:
        return 0


def with_slips_mended(work: Script) -> Derivation | None:
    """Every step kept, recomputed or mended in the cheapest way, wherever that leads."""
    draft: Draft | None = Draft(Derivation(work.original.task))
    while draft and draft.position < len(work.original.lines):
        draft = next(chain(keep_or_recompute(work, draft), mend(work, draft)), None)
    return draft.derivation if draft else None


def spelled(original: Derivation, expr: Expr) -> str:
    """A new line, in the notation of the student's last."""
    texts = [line.text for line in original.lines]
    in_maths = any(Cue.IN_MATHS in fact.claim.cues for fact in original.facts[-1:])
    style = style_of("".join(texts[-1:]), texts, in_maths=in_maths)
    text = write(expr, style).strip()
    return f"${text}$" if style.dollars else text


def _with_lines(original: Derivation, draft: Draft, lines: Iterator[Expr]) -> Draft:
    with suppress(NoValueError):
        for text in [spelled(original, expr) for expr in lines]:
            entries = (*draft.entries, Entry(text, Change.ADDED, None))
            draft = replace(draft, derivation=add_step(draft.derivation, text), entries=entries)
    return draft
