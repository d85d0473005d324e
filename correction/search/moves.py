"""The moves: keep, drop, recompute and mend one of the student's steps, and finish the work."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from correction.derivation.expr import Expr
from correction.derivation.graph import Fault
from correction.suspicions.suspicion import Suspicion
from correction.checking.keys import scalars
from correction.checking.outcome import outcome_of
from correction.derivation.expr import is_numeral
from correction.algebra.bounds import NoValueError
from correction.checking.claims import add_line, add_step
from correction.checking.outcome import Arrival, Outcome
from correction.derivation.claim import Cue
from correction.derivation.graph import Derivation
from correction.derivation.writing import write
from correction.diagnosis.undoing import undoing
from correction.mending.finishing import closing_lines
from correction.mending.lines import rewrites
from correction.mending.updates import updates_between
from correction.reading.habits import style_of
from correction.result import Change, Verdict
from correction.search.draft import Draft, Entry, Work


SUPERFLUOUS = (Fault.UNEQUAL, Fault.CONTRADICTS, Fault.GAINS, Fault.MISSTATED)
"""The faults of a step that the solution may be better without."""


def is_mistake(original: Derivation, step: int) -> bool:
    return any(fact.finding.verdict is Verdict.WRONG for fact in original.facts_of(step))


def _rewritten(work: Work, draft: Draft, change: Change, seeds: dict[int, Expr] | None = None, suspicion: Suspicion | None = None) -> Iterator[Draft]:
    step = draft.position
    was = work.original.lines[step].text
    words = suspicion.words if suspicion else ()
    for rewrite in rewrites(draft.derivation, draft.updates, work.original, step, seeds, words):
        cost = rewrite.cost + (suspicion.cost if suspicion else 0)
        entry = Entry(rewrite.text, Change.KEPT if rewrite.text == was else change, step, cost, suspicion)
        yield Draft(rewrite.derivation, step + 1, (*draft.entries, entry), rewrite.updates)


def _acting_on(work: Work, draft: Draft, suspicion: Suspicion, change: Change) -> Iterator[Draft]:
    if suspicion.remedy and suspicion.fact.step == draft.position:
        claims = [fact.claim for fact in work.original.facts_of(draft.position)]
        seeds = {claims.index(suspicion.fact.claim): suspicion.remedy}
        yield from islice(_rewritten(work, draft, change, seeds, suspicion), 1)


def keep_or_recompute(work: Work, draft: Draft) -> Iterator[Draft]:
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
    undone = {entry.suspicion.diagnosis.misconception for entry in draft.entries if entry.suspicion}
    for suspicion in work.suspicions:
        if suspicion.diagnosis.misconception in undone - {None}:
            yield from _acting_on(work, draft, suspicion, Change.RECOMPUTED)
    yield from _rewritten(work, draft, Change.RECOMPUTED)


def mend(work: Work, draft: Draft) -> Iterator[Draft]:
    """The smallest edits that make a wrong step sound."""
    step = draft.position
    if not is_mistake(work.original, step):
        return
    for suspicion in work.suspicions:
        if suspicion.firm:
            yield from _acting_on(work, draft, suspicion, Change.FIXED)
    if not draft.updates and (seeds := undoing(work.original, step)):
        yield from _rewritten(work, draft, Change.FIXED, seeds)
    yield from _rewritten(work, draft, Change.FIXED)


def reconsider(work: Work, draft: Draft, suspicion: Suspicion) -> Iterator[Draft]:
    """Mend a step that is sound in itself, on the evidence of a suspicion."""
    return _acting_on(work, draft, suspicion, Change.FIXED)


def drop(work: Work, draft: Draft) -> Iterator[Draft]:
    """Leave out a wrong step that nothing rests on, or a step that the mend has made needless."""
    original = work.original
    facts = original.facts_of(draft.position)
    later = [fact for fact in original.facts if fact.step > draft.position]
    last_resort = not is_mistake(original, draft.position) and not any(keep_or_recompute(work, draft))
    unused = any(fact.finding.fault in SUPERFLUOUS for fact in facts) and not any(fact.tainted for fact in later)
    formal = (original.task.is_formal and later) or all(fact.claim.cues & Cue.CHECK for fact in facts) or _is_answered(draft)
    if any(fact.tainted for fact in facts) and (unused or (last_resort and formal)):
        lost = [u for fact in facts if fact.tainted and not fact.is_mention for u in updates_between(fact.expr, None)]
        entries = (*draft.entries, Entry(None, None, draft.position))
        yield Draft(draft.derivation, draft.position + 1, entries, (*draft.updates, *lost))


def _is_answered(draft: Draft) -> bool:
    """Whether the answer is already there in full, as when a fraction no longer cancels."""
    reached = outcome_of(draft.derivation)
    return reached.arrival is Arrival.REACHED and bool(reached.answer and all(map(is_numeral, scalars(reached.answer))))


MOVES = (keep_or_recompute, mend, drop)


def finish(original: Derivation, draft: Draft, outcome: Outcome) -> Draft:
    """Add the lines that take sound but unfinished work to the answer."""
    if outcome.arrival not in (Arrival.UNFINISHED, Arrival.WRONG_FORM):
        return draft
    texts = [line.text for line in original.lines]
    claims = [fact.claim for fact in original.facts]
    dollars = bool(claims) and Cue.IN_MATHS in claims[-1].cues
    style = style_of(texts[-1], texts, in_maths=dollars)
    with suppress(NoValueError):
        for expr in list(closing_lines(draft.derivation, outcome)):
            text = write(expr, style).strip()
            text = f"${text}$" if style.dollars else text
            entries = (*draft.entries, Entry(text, Change.ADDED, None))
            draft = replace(draft, derivation=add_step(draft.derivation, text), entries=entries)
    return draft
