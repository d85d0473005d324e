"""Carry a wrong answer from an earlier part of a question into a later one."""

from __future__ import annotations

from collections.abc import Sequence

from correction.checking.answers.outcome import Arrival
from correction.checking.answers.values import scalars
from correction.checking.solution import check
from correction.derivation.claim import Claim, Cue
from correction.derivation.expr import relate
from correction.derivation.graph import Fact, Finding
from correction.mending.updates import Update, updates_between
from correction.problem import EarlierPart
from correction.result import Verdict
from correction.review import review


def inheritance(earlier: Sequence[EarlierPart]) -> tuple[tuple[Fact, ...], tuple[Update, ...]]:
    """Each wrong answer as a fact that comes before the first step, and what it should have been."""
    facts: tuple[Fact, ...] = ()
    updates: tuple[Update, ...] = ()
    for part in earlier:
        checked, attempt = review(check(part.problem, part.steps, facts), None, updates)
        given, last, task = checked.outcome.answer, checked.outcome.fact, checked.derivation.task
        mended = attempt.ending.outcome.answer if attempt and attempt.ending else None
        right = mended or next((key.expr for key in task.keys), None)
        if not (given and last and right) or not (
            checked.outcome.arrival is Arrival.MISSED or last.tainted
        ):
            continue
        believed = (
            last.expr
            if last.condition
            else relate(task.subject, given)
            if task.subject and given.symbols
            else given
        )
        facts += (
            Fact(
                -1,
                Claim(believed, (0, 0), Cue.ASIDE),
                believed,
                Finding(Verdict.CARRIED),
                last.condition,
            ),
        )
        pairs = zip(scalars(given), scalars(right), strict=False)
        updates += tuple(update for old, new in pairs for update in updates_between(old, new))
    return facts, updates
