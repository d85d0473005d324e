"""The moves: keep, drop, recompute and mend one of the student's steps, and finish the work."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from correction.algebra.bounds import NoValueError
from correction.checking.claims import add_line, add_step
from correction.checking.outcome import Arrival, Outcome
from correction.derivation.claim import Cue
from correction.derivation.graph import Derivation
from correction.derivation.writing import write
from correction.diagnosis.undoing import undoing
from correction.mending.finishing import closing_lines
from correction.mending.lines import Rewrite, rewrites
from correction.mending.updates import updates_between
from correction.reading.habits import style_of
from correction.result import Change, Verdict
from correction.search.draft import Draft, Entry


def is_mistake(original: Derivation, step: int) -> bool:
    return any(fact.finding.verdict is Verdict.WRONG for fact in original.facts_of(step))


def _after(draft: Draft, rewrite: Rewrite, change: Change) -> Draft:
    entry = Entry(rewrite.text, change, draft.position, rewrite.cost)
    return Draft(rewrite.derivation, draft.position + 1, (*draft.entries, entry), rewrite.updates)


def keep_or_recompute(original: Derivation, draft: Draft) -> Iterator[Draft]:
    """A sound step as it is, or with its own operations done again on the corrected values."""
    step = draft.position
    line = original.lines[step]
    if is_mistake(original, step):
        return
    if all(entry.change is Change.KEPT for entry in draft.entries):
        yield _after(draft, Rewrite(line.text, add_line(draft.derivation, line), (), 0), Change.KEPT)
        return
    for rewrite in rewrites(draft.derivation, draft.updates, original, step):
        yield _after(draft, rewrite, Change.KEPT if rewrite.text == line.text else Change.RECOMPUTED)


def mend(original: Derivation, draft: Draft) -> Iterator[Draft]:
    """The smallest edits that make a wrong step sound."""
    step = draft.position
    if is_mistake(original, step):
        seeds = [seed for seed in [undoing(original, step)] if seed and not draft.updates]
        options = (rewrites(draft.derivation, draft.updates, original, step, seed) for seed in (*seeds, None))
        for rewrite in chain.from_iterable(options):
            same = rewrite.text == original.lines[step].text
            yield _after(draft, rewrite, Change.KEPT if same else Change.FIXED)


def drop(original: Derivation, draft: Draft) -> Iterator[Draft]:
    """Leave out a step that is wrong, or that exists only because of one."""
    facts = original.facts_of(draft.position)
    if any(fact.tainted for fact in facts):
        lost = [u for fact in facts if fact.tainted and not fact.is_mention for u in updates_between(fact.expr, None)]
        entries = (*draft.entries, Entry(None, None, draft.position))
        yield Draft(draft.derivation, draft.position + 1, entries, (*draft.updates, *lost))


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
