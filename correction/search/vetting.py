"""What the gate cannot know: whether a correction has got rid of the line that is likely wrong."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from correction.evidence.case import Case
from correction.expressions.tree import Op
from correction.records.result import Change
from correction.search.borrowing import with_sources
from correction.search.draft import Attempt, Entry
from correction.search.offering import passed
from correction.search.reward import wording_kept

DOUBTFUL = 0.2
"""Words just above the mended step are left out, if they are this likely to be the mistake."""
LEAST_BELIEF = 0.6
"""A correction is withheld unless the wrong line is this likely to be one that it changes."""
TAKING_UP = 0.9
"""Lines from the worked solution reach the key after any mistake at all, so they need more.

A story is spared this, since its sums have been compared with the worked solution's one by one.
"""
LEAST_WORDING = 0.5
"""With less of the student's wording than this, it is another solution and not theirs."""


@dataclass(frozen=True)
class Vetting:
    case: Case
    chances: Mapping[int, float]
    step: int
    """The one that the correction blames."""
    is_short: bool
    """Whether that step is true, and only not the end."""

    def passed(self, entries: Sequence[Entry]) -> Attempt | None:
        original = self.case.derivation
        changed = {x.source for x in entries if x.change in (Change.FIXED, Change.RECOMPUTED)}
        if not self._is_worth_offering(entries) or changed & self.case.sound_steps - {self.step}:
            return None
        entries = with_sources(self.case, entries)
        if self.is_short:
            return passed(original, entries, None)
        shorter = self._without_its_plan(entries)
        attempt = passed(original, shorter, self.step) if shorter else None
        return attempt or passed(original, entries, self.step)

    def _is_worth_offering(self, entries: Sequence[Entry]) -> bool:
        kept = {entry.source for entry in entries if entry.change is Change.KEPT}
        belief = 1 - sum(self.chances.get(n, 0) for n in kept - {self.step} if n is not None)
        if self.is_short or self.case.is_a_story:
            return belief >= LEAST_BELIEF
        own = [line.text for line in self.case.derivation.lines]
        wording = wording_kept(own, [entry.text for entry in entries if entry.text])
        is_theirs = wording >= LEAST_WORDING or 2 * len(kept) >= len(own)
        is_mended = any(entry.source == self.step and entry.change for entry in entries)
        return is_theirs and belief >= (LEAST_BELIEF if is_mended else TAKING_UP)

    def _without_its_plan(self, entries: Sequence[Entry]) -> list[Entry]:
        """Less the words above a step that was rethought, if the mistake may well begin in them."""
        original, step, plan = self.case.derivation, self.step, self.step - 1
        is_doubtful = self.chances.get(plan, 0) > DOUBTFUL or "∝" in original.lines[plan].text
        if not (step and is_doubtful):
            return []
        is_words = all(x.is_mention or x.expr.has(Op.WORD) for x in original.facts_of(plan))
        mended = [entry.text for entry in entries if entry.source == step and entry.text]
        is_rethought = wording_kept([original.lines[step].text], mended) < 1
        has_more = any(entry.change and entry.source not in (None, plan) for entry in entries)
        if not (is_words and is_rethought and has_more):
            return []
        return [Entry(None, None, plan) if entry.source == plan else entry for entry in entries]
