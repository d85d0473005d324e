"""Decide which step is the first wrong one, and find the correction that goes with it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Derivation, Finding
from correction.checking.endings import blaming
from correction.checking.proof import is_only_doubtful, is_proved_first
from correction.checking.solution import Checked, shows_working
from correction.evidence.departure import nearest
from correction.evidence.guide import Guide
from correction.evidence.standing import Standings
from correction.evidence.unsupported import unsupported
from correction.evidence.working import Working
from correction.mending.updates import Update
from correction.reading.phrases import topic
from correction.reading.task import Reach
from correction.records.result import Verdict
from correction.search.borrowing import another_way
from correction.search.draft import Review
from correction.search.ranking import candidates, likeliest
from correction.search.repairing import repaired, repaired_from
from correction.search.taking_up import taken_up
from correction.suspicions.suspicion import Suspicion

STORY = 7
"""A line of more words than this tells what its sum is for."""


def review(
    checked: Checked, updates: tuple[Update, ...] = (), guides: Sequence[Guide] = ()
) -> Review:
    if checked.derivation.task.reach is Reach.FAULTED or is_only_doubtful(checked):
        return Review(checked)
    found = repaired(checked, updates, guides)
    table = Standings(checked.derivation, guides)
    if not updates and needs_ranking(checked, guides):
        found = _blaming(checked, likeliest(candidates(checked, found, table)), found, table)
    if guides and not found.attempt and not found.checked.is_sound:
        found = replace(found, attempt=None if updates else taken_up(found, table))
    if guides and not found.attempt:
        guide = nearest(Working(checked.derivation), guides)
        return replace(found, another_way=another_way(checked.derivation, guide))
    return found


def needs_ranking(checked: Checked, guides: Sequence[Guide]) -> bool:
    """The answer is wrong, no line is proved to be the cause, and there is work to compare with.

    Where that work tells a story in sums, the comparison of sums and their words decides alone.
    """
    derivation = checked.derivation
    if checked.outcome.arrival not in (Arrival.MISSED, Arrival.UNFINISHED):
        return False
    if derivation.mistakes and is_proved_first(checked, derivation.mistakes[0]):
        return False
    compared = bool(guides) or derivation.task.has_worked_solution or derivation.task.is_formal
    return compared and shows_working(derivation) and not any(map(_is_a_story, guides[:1]))


def _is_a_story(guide: Guide) -> bool:
    lines = guide.derivation.lines
    worded = sum(len(topic(line.text)) > 1 and len(line.text.split()) > STORY for line in lines)
    return 2 * worded >= len(lines) and guide.is_arithmetic and guide.last is not None


def _blaming(checked: Checked, step: int, found: Review, table: Standings) -> Review:
    """The search's own finding stands if it blames this step."""
    derivation, blamed = checked.derivation, found.checked.derivation.mistakes
    last = len(derivation.lines) - 1
    unfinished = found.checked.outcome.arrival is Arrival.UNFINISHED
    if step == (blamed[0].step if blamed else last if unfinished else None):
        return found
    if derivation.mistakes and step == derivation.mistakes[0].step:
        return Review(checked, compared_with=found.compared_with)
    checked = replace(checked, derivation=_doubts_lifted(derivation, step))
    other = repaired_from(checked, step, table.guides)
    if other:
        return replace(other, compared_with=found.compared_with)
    diagnosis = unsupported(table, step)
    facts = checked.derivation.facts_of(step)
    if not facts:
        return Review(checked, compared_with=found.compared_with, wrong_words=(step, diagnosis))
    fact = max(reversed(facts), key=lambda f: table.of_facts[checked.derivation.facts.index(f)])
    marked = blaming(checked.derivation, fact, Suspicion(fact, diagnosis).finding)
    return Review(replace(checked, derivation=marked), compared_with=found.compared_with)


def _doubts_lifted(derivation: Derivation, step: int) -> Derivation:
    """A line before the blamed one that only seemed false is no longer held against the student."""
    lifted = Finding(Verdict.UNCHECKED, reason="It could not be checked against the problem.")
    facts = (
        replace(f, finding=lifted) if f.tainted and 0 <= f.step < step else f
        for f in derivation.facts
    )
    return replace(derivation, facts=tuple(facts))
