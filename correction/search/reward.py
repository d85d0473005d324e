"""How good an attempt is: a sound answer first, then what it keeps and how much sense it makes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from correction.mending.gate.truth import is_sound
from correction.records.result import Change
from correction.search.draft import Attempt, Entry

RETENTION = 0.25
"""λ. It is small enough that no amount of retained work outranks reaching the answer."""
PROCESS = 0.15
"""The share of its retained work that an attempt forfeits if a served process model rejects it.

It is small enough that doubt alone never keeps a sound correction under θ.
"""
PROGRESS = 0.4
FINISHED = 0.5
REWRITTEN = 7
"""A mend that costs this much keeps no more of the student's line than dropping it would."""
RETHINKING = 0.05
"""Of two mends, the larger edit must make clearly more sense to win."""
RECOMPUTING = 0.01
"""It only breaks ties, and is shared among the steps so that a long solution can still reach θ."""
NUMBER, MARK = re.compile(r"\d+(?:[.,]\d+)*"), re.compile(r"[^\W\d]+|\S")


def wording_kept(old: Sequence[str], new: Sequence[str]) -> float:
    """From 0 to 1: how much of the student's words and symbols stay, whatever the numbers."""
    before, after = (MARK.findall(NUMBER.sub("0", " ".join(lines))) for lines in (old, new))
    return SequenceMatcher(None, before, after, autojunk=False).ratio()


def _loss(entry: Entry, steps: int) -> float:
    if entry.change is None:
        return 1
    if entry.change is Change.ADDED:
        return entry.cost
    if entry.change is Change.FIXED:
        rethought = entry.suspicion.cost if entry.suspicion else 0
        return min(1.5, (max(entry.cost, 0) / REWRITTEN) ** 4) + RETHINKING * max(rethought - 1, 0)
    return 0 if entry.change is Change.KEPT else RECOMPUTING * (1 + max(entry.cost, 0)) / steps


def reward(attempt: Attempt, steps: int) -> float:
    """The search's Q-value, between 0 and 1."""
    draft = attempt.draft
    if attempt.ending is None:
        answer = PROGRESS * draft.position / steps
    elif is_sound(attempt.ending):
        answer = FINISHED + (1 - FINISHED) / (1 + attempt.flaws)
    else:
        answer = FINISHED
    return answer * merit(draft.entries, steps)


def merit(entries: Iterable[Entry], steps: int, unease: float = 0) -> float:
    """The reward of a sound correction, by what it keeps and how far a process model doubts it."""
    retained = (1 - PROCESS * unease) / (1 + sum(_loss(entry, steps) for entry in entries))
    return (1 + RETENTION * retained) / (1 + RETENTION)
