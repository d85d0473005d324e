"""Put a finished correction to the gate, less any line that it is better without."""

from __future__ import annotations

from collections.abc import Sequence

from correction.checking.derivation import Derivation
from correction.expressions.tree import Expr, is_equation
from correction.mending.gate import idle_steps, objection_to
from correction.mending.gate.rereading import Reread
from correction.reading.phrases import topic
from correction.records.result import Change, CorrectedLine
from correction.search.draft import Attempt, Draft, Entry


def passed(
    original: Derivation,
    entries: Sequence[Entry],
    blamed: int | None,
    known: Sequence[Expr] = (),
    *,
    may_prune: bool = True,
) -> Attempt | None:
    entries = _without_closing_remarks(original, entries)
    read = Reread(original, lines_of(entries), blamed, known)
    objection = objection_to(read)
    if may_prune and (idle := idle_steps(read, objection)):
        pruned = [Entry(None, None, x.source) if x.source in idle else x for x in entries]
        return passed(original, pruned, blamed, known, may_prune=False)
    draft = None if objection else Draft(read.derivation, len(original.lines), tuple(entries))
    return Attempt((draft,), read.ending) if draft else None


def lines_of(entries: Sequence[Entry]) -> list[CorrectedLine]:
    return [
        CorrectedLine(text=entry.text, change=entry.change, source=entry.source)
        for entry in entries
        if entry.text is not None and entry.change
    ]


def _without_closing_remarks(original: Derivation, entries: Sequence[Entry]) -> Sequence[Entry]:
    """Less a last line that was drawn from the student's own result, or that has just been said."""
    written = [entry for entry in entries if entry.change]
    if len(written) < 2 or written[-1].source is None:
        return entries
    facts, last = original.facts_of(written[-1].source), written[-1]
    is_remark = all(fact.is_mention for fact in facts) and bool(topic(last.text or ""))
    is_a_range = all(fact.condition and not is_equation(fact.condition) for fact in facts)
    is_void = facts and (is_remark or is_a_range) and last.change is Change.KEPT
    ours, theirs = (f" {entry.text} ".casefold().split() for entry in (last, written[-2]))
    is_said = written[-2].change is Change.ADDED and len(ours) > 2 and set(ours) <= set(theirs)
    if is_said or (is_void and written[-2].change is not Change.KEPT):
        return [Entry(None, None, last.source) if entry is last else entry for entry in entries]
    return entries
