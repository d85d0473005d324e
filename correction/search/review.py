"""Decide which step is the first wrong one, and find the correction that goes with it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Derivation, Diagnosis, Finding
from correction.checking.endings import blaming
from correction.checking.proof import is_only_doubtful, is_proved_first
from correction.checking.solution import Checked, shows_working
from correction.evidence.case import Case
from correction.evidence.departure import nearest
from correction.evidence.guide import Guide
from correction.mending.updates import Update
from correction.reading.task import Reach
from correction.records.budget import OutOfWorkError, budget
from correction.records.result import ErrorType, Verdict
from correction.search.borrowing import another_way
from correction.search.draft import Review
from correction.search.mending import Mending, Trial, passed
from correction.search.ranking import step_chances, type_chances
from correction.search.repairing import repaired, repaired_from
from correction.search.signs import signs_of
from correction.search.type_signs import type_signs
from correction.suspicions.suspicion import Suspicion

UNEXPLAINED = Diagnosis(
    ErrorType.LOGICAL,
    "The answer is wrong, and the mistake most likely starts on this line.",
    is_vague=True,
)
MENDED, NAMED, COMPARED = 2, 6, 20
"""How much likelier the search's own step is taken to be: where it has found a correction from
there, where it can also name the mistake, and where it has compared a story's sums one by one."""
LEAST_CHANCE = 0.4
"""With less than this for the likeliest step, none is blamed."""


def review(
    checked: Checked, updates: tuple[Update, ...] = (), guides: Sequence[Guide] = ()
) -> Review:
    if checked.derivation.task.reach is Reach.FAULTED or is_only_doubtful(checked):
        return Review(checked)
    if checked.outcome.objection:
        return Review(checked, wrong_words=checked.outcome.objection)
    found, case = repaired(checked, updates, guides), Case(checked, guides)
    if not updates and is_wrong(checked):
        with suppress(OutOfWorkError), budget():
            return _with_another_way(case, _ranked(case, found))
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
    return is_followed and checked.outcome.arrival not in (Arrival.REACHED, Arrival.UNKNOWN)


def needs_ranking(checked: Checked) -> bool:
    """There is working, and no line of it is proved to be the cause of its wrong answer."""
    derivation = checked.derivation
    if derivation.mistakes and is_proved_first(checked, derivation.mistakes[0]):
        return False
    is_open = checked.outcome.arrival in (Arrival.MISSED, Arrival.UNFINISHED)
    return is_open and (shows_working(derivation) or len(derivation.lines) > 1)


def _ranked(case: Case, searched: Review) -> Review:
    signs, is_ranked = signs_of(case, searched), needs_ranking(case.checked)
    if not is_ranked and searched.first_wrong is None:
        return replace(searched, attempt=None)
    chances = _chances(case, searched, signs) if is_ranked else {searched.first_wrong or 0: 1.0}
    blaming_step = cache(partial(_blaming, case, searched=searched))
    with budget():
        best = (
            Mending(case, chances, lambda step: blaming_step(step).attempt).best()
            if shows_working(case.derivation)
            else Trial()
        )
    step = (
        max(chances, key=chances.__getitem__)
        if best.attempt is None or best.step is None
        else best.step
    )
    if chances[step] < LEAST_CHANCE and not (best.attempt or case.derivation.mistakes):
        unblamed = replace(case.checked.outcome, arrival=Arrival.MISSED)
        return Review(replace(case.checked, outcome=unblamed), compared_with=searched.compared_with)
    found = replace(blaming_step(step), attempt=best.attempt, compared_with=searched.compared_with)
    types = type_chances(type_signs(case, searched, step, signs[step]))
    return replace(found, case=case, types=types)


def _chances(case: Case, searched: Review, signs: Sequence[set[str]]) -> dict[int, float]:
    chances = step_chances(case.checked, signs)
    for each in case.instances:
        if each.cause.is_decisive and each.step in chances:
            return {each.step: 1}
    if (found := searched.first_wrong) in chances:
        diagnoses = (fact.finding.diagnosis for fact in searched.checked.derivation.mistakes[:1])
        mended = NAMED if any(each and each.misconception for each in diagnoses) else MENDED
        chances[found] *= COMPARED if case.is_a_story else mended if searched.attempt else 1
    return {step: chance / sum(chances.values()) for step, chance in chances.items()}


def _blaming(case: Case, step: int, searched: Review) -> Review:
    """The search's own finding stands if it blames this step."""
    checked, derivation = case.checked, case.derivation
    if step == searched.first_wrong:
        return searched
    if derivation.mistakes and step == derivation.mistakes[0].step:
        return Review(checked)
    checked = replace(checked, derivation=_doubts_lifted(derivation, step))
    if other := repaired_from(checked, step, case.guides):
        return other
    facts = checked.derivation.facts_of(step)
    if not facts:
        return Review(checked, wrong_words=(step, UNEXPLAINED))
    standings = case.standings.of_facts
    fact = max(reversed(facts), key=lambda f: standings[checked.derivation.facts.index(f)])
    marked = blaming(checked.derivation, fact, Suspicion(fact, UNEXPLAINED).finding)
    return Review(replace(checked, derivation=marked))


def _doubts_lifted(derivation: Derivation, step: int) -> Derivation:
    """A line before the blamed one that only seemed false is no longer held against the student."""
    lifted = Finding(Verdict.UNCHECKED, reason="It could not be checked against the problem.")
    facts = (
        replace(f, finding=lifted) if f.tainted and 0 <= f.step < step else f
        for f in derivation.facts
    )
    return replace(derivation, facts=tuple(facts))
