"""Decide which step is the first wrong one, and find the correction that goes with it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from correction.algebra.bounds import NoValueError
from correction.checking.answers.outcome import Arrival
from correction.checking.proof import is_only_doubtful
from correction.checking.solution import Checked
from correction.evidence.case import Case
from correction.evidence.departure import nearest
from correction.evidence.guide import Guide
from correction.mending.updates import Update
from correction.reading.task import Reach
from correction.records.budget import OutOfWorkError, budget
from correction.search.borrowing import another_way
from correction.search.draft import Review
from correction.search.inquiry import Inquiry, needs_ranking
from correction.search.leads import Leads
from correction.search.offering import passed
from correction.search.repairing import (
    repaired,
)
from correction.suspicions.false_rules import lucky_step

LEAST_CHANCE = 0.4
"""With less than this for the likeliest step, none is blamed."""


def review(
    checked: Checked, updates: tuple[Update, ...] = (), guides: Sequence[Guide] = ()
) -> Review:
    if checked.derivation.task.reach is Reach.FAULTED or is_only_doubtful(checked):
        return Review(checked)
    if checked.outcome.objection:
        return Review(checked, wrong_words=checked.outcome.objection)
    case = Case(checked, guides)
    if not updates and is_wrong(checked) and not lucky_step(checked.derivation):
        return _with_another_way(case, _ranked(Inquiry(Leads(case))))
    found = repaired(checked, updates, guides)
    known = [update.new for update in updates if update.new]
    entries = found.attempt.draft.entries if found.attempt else ()
    found = replace(
        found, attempt=passed(checked.derivation, entries, None, known) if entries else None
    )
    return _with_another_way(case, found)


def _with_another_way(case: Case, found: Review) -> Review:
    if not case.guides or found.attempt:
        return found
    guide = nearest(case.working, case.guides)
    return replace(found, another_way=another_way(case.derivation, guide))


def is_wrong(checked: Checked) -> bool:
    """Whether the answer is wrong, in work that the engine can follow."""
    is_followed = (
        checked.derivation.task.reach is not Reach.FAULTED and not checked.outcome.objection
    )
    return is_followed and checked.outcome.is_wrong


def _ranked(inquiry: Inquiry) -> Review:
    case, first = inquiry.case, inquiry.first
    if not needs_ranking(case.checked) and first.first_wrong is None:
        return first
    with suppress(OutOfWorkError, NoValueError), budget():
        chances = inquiry.chances
        best = inquiry.mended(chances)
        step = max(chances, key=chances.__getitem__)
        step = best.step if best.attempt and best.step is not None else step
        if chances[step] < LEAST_CHANCE and not (best.attempt or case.derivation.mistakes):
            unblamed = replace(case.checked.outcome, arrival=Arrival.MISSED)
            return replace(first, checked=replace(case.checked, outcome=unblamed))
        return inquiry.blaming(step, best)
    return first
