"""A correction in the making, by replay. It is only text until the gate has read it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from correction.checking.derivation import Derivation
from correction.expressions.tree import Expr, is_statement
from correction.language.cues import MISGIVING
from correction.language.rewording import other_choice
from correction.mending.replay import Replayed, entered, replayed
from correction.mending.replay.ledger import Ledger
from correction.mending.wording import is_arithmetic, written
from correction.reading.phrases import passes_judgement, says_there_is_none
from correction.records.result import Change
from correction.search.draft import Entry
from correction.suspicions.suspicion import Suspicion

ROUNDS = re.compile(r"\bround\w* (?:it )?(?:up|down)\b", re.IGNORECASE)
ROUNDED_THE_OTHER_WAY = [("up", "down"), ("down", "up")]


@dataclass(frozen=True)
class Sketch:
    original: Derivation
    ledger: Ledger
    entries: tuple[Entry, ...]
    position: int
    """The student's next step."""
    cost: float = 0
    is_sure: bool = True
    """Whether every repair in it is borne out, whatever the later lines come to."""

    @classmethod
    def of(cls, original: Derivation) -> Sketch:
        return cls(original, Ledger(original.task), (), 0)

    @property
    def is_finished(self) -> bool:
        return self.position == len(self.original.lines)

    @property
    def texts(self) -> list[str]:
        return [entry.text for entry in self.entries if entry.text is not None]

    def adding(self, texts: Sequence[str]) -> Sketch:
        added = (Entry(text, Change.ADDED, None) for text in texts)
        return replace(self, entries=(*self.entries, *added))

    def keeping(self) -> Sketch:
        """With the next step as it stands, right or wrong."""
        step = self.position
        entries = (*self.entries, Entry(self.original.lines[step].text, Change.KEPT, step))
        ledger = entered(self.ledger, self.original.facts_of(step))
        return replace(self, ledger=ledger, entries=entries, position=step + 1)

    def rolled_out(self) -> tuple[Sketch, ...]:
        """From here to the end, with the likeliest replay of each step."""
        trail = [self]
        while not trail[-1].is_finished:
            trail.append(next(trail[-1].next_lines()))
        return tuple(trail)

    def dropping(self) -> Sketch:
        entries = (*self.entries, Entry(None, None, self.position))
        return replace(self, entries=entries, position=self.position + 1)

    def next_lines(
        self, seeds: Mapping[int, Expr] | None = None, suspicion: Suspicion | None = None
    ) -> Iterator[Sketch]:
        """Each way to replay the next step, the likeliest first."""
        step, seen = self.position, set[str | None]()
        for version in replayed(self.ledger, self.original, step, seeds):
            entry = self._entry(version, max(seeds) if seeds else None, suspicion)
            if entry.text not in seen:
                seen.add(entry.text)
                entries, cost = (*self.entries, entry), self.cost + version.cost
                yield replace(
                    self, ledger=version.ledger, entries=entries, position=step + 1, cost=cost
                )

    def _entry(self, version: Replayed, seeded: int | None, suspicion: Suspicion | None) -> Entry:
        step, original = self.position, self.original
        old, facts = original.lines[step].text, original.facts_of(step)
        slips = (n for n, fact in enumerate(facts) if fact.finding.fault)
        mended = next(slips, None) if seeded is None else seeded
        is_rethought = seeded is not None or (
            mended is not None and not is_arithmetic(facts[mended].expr)
        )
        words = [] if seeded is None else ROUNDED_THE_OTHER_WAY * bool(ROUNDS.search(old))
        words += suspicion.words if suspicion else ()
        if step == len(original.lines) - 1 and original.task.keys:
            words += other_choice(old, original.task.text, original.task.keys[0].text)
        text = written(
            original, step, version.exprs, mended=mended, rethought=is_rethought, words=words
        )
        if text == old:
            is_remark = not any(is_statement(expr) for expr in version.exprs)
            is_void = passes_judgement(old) or says_there_is_none(old) or MISGIVING.search(old)
            is_dropped = is_remark and is_void and version.ledger.is_changed
            return Entry(None, None, step) if is_dropped else Entry(old, Change.KEPT, step)
        if version.only_repeats:
            return Entry(None, None, step)
        change = Change.RECOMPUTED if mended is None else Change.FIXED
        return Entry(text, change, step, suspicion=suspicion)
