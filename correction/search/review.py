"""Decide which step is the first wrong one, and find the correction that goes with it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from correction.algebra.bounds import NoValueError
from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Diagnosis
from correction.checking.proof import is_only_doubtful, is_proved_first, is_proved_unfinished
from correction.checking.solution import Checked, shows_working
from correction.evidence.case import Case
from correction.evidence.departure import departure, nearest
from correction.evidence.guide import Guide
from correction.mending.updates import Update
from correction.reading.task import Reach
from correction.records.budget import OutOfWorkError, budget
from correction.records.result import ErrorType
from correction.search.borrowing import another_way
from correction.search.draft import Attempt, Review
from correction.search.leads import Leads
from correction.search.mending import Mending, Trial
from correction.search.offering import passed
from correction.search.ranking import UNFINISHED, step_chances, type_chances
from correction.search.repairing import (
    acted_on,
    blamed,
    repaired,
    suspected,
    with_doubts_lifted,
)
from correction.search.signs import signs_of
from correction.search.type_signs import type_signs
from correction.suspicions.false_rules import lucky_step
from correction.suspicions.suspicion import Suspicion

UNEXPLAINED = Diagnosis(
    ErrorType.LOGICAL,
    "The answer is wrong, and the mistake most likely starts on this line.",
    is_vague=True,
)
NAMED, DOUBTED = 2, 16
"""How much likelier a step is made where undoing a known mistake in it gives the key, and
where putting a formula right in it does."""
COMPARED = 20
"""In a story told in sums, how much likelier the first sum that no right solution has is made."""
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
        return _with_another_way(case, _ranked(Leads(case)))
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
    return is_followed and checked.outcome.arrival not in (Arrival.REACHED, Arrival.UNKNOWN)


def needs_ranking(checked: Checked) -> bool:
    """There is working, and no line of it is proved to be the cause of its wrong answer."""
    derivation = checked.derivation
    if derivation.mistakes and is_proved_first(checked, derivation.mistakes[0]):
        return False
    is_open = checked.outcome.arrival in (Arrival.MISSED, Arrival.UNFINISHED)
    return is_open and (shows_working(derivation) or len(derivation.lines) > 1)


def _ranked(leads: Leads) -> Review:
    case = leads.case
    first = suspected(case, leads.doubts)
    is_ranked = needs_ranking(case.checked)
    if not is_ranked and first.first_wrong is None:
        return first
    with suppress(OutOfWorkError, NoValueError), budget():
        signs = signs_of(case, leads.doubts, first)
        chances = _chances(leads, signs) if is_ranked else {first.first_wrong or 0: 1.0}
        types = cache(lambda step: type_chances(type_signs(case, first, step, signs[step])))
        is_unfinished = types(len(signs) - 1)[ErrorType.INCOMPLETE] > UNFINISHED
        with budget():
            best = (
                Mending(leads, chances, is_unfinished or is_proved_unfinished(case.checked)).best()
                if shows_working(case.derivation)
                else Trial()
            )
        step = max(chances, key=chances.__getitem__)
        step = best.step if best.attempt and best.step is not None else step
        if chances[step] < LEAST_CHANCE and not (best.attempt or case.derivation.mistakes):
            unblamed = replace(case.checked.outcome, arrival=Arrival.MISSED)
            return replace(first, checked=replace(case.checked, outcome=unblamed))
        found = (best.attempt and best.by_rules) or _blaming(leads, step, first, best.attempt)
        return replace(
            found,
            attempt=best.attempt,
            compared_with=first.compared_with,
            case=case,
            types=types(step),
        )
    return first


def _chances(leads: Leads, signs: Sequence[set[str]]) -> dict[int, float]:
    case = leads.case
    chances = step_chances(case.checked, signs)
    decisive = [each.step for each in case.instances if each.cause.is_decisive]
    decisive += (f.step for f in case.derivation.mistakes[:1] if leads.is_a_slip(f.step))
    if (step := next((n for n in decisive if n in chances), None)) is not None:
        return {step: 1}
    firm = {doubt.fact.step for doubt in leads.doubts if doubt.firm and doubt.is_named}
    named = {each.step for each in case.instances if each.gives_the_key}
    for step in chances:
        is_doubted = step in firm or leads.borne_out(step)
        chances[step] *= DOUBTED if is_doubted else NAMED if step in named else 1
        chances[step] /= COMPARED if step in case.sound_steps and not case.is_a_story else 1
    for first, uses in leads.misquoted_and_used():
        if first in chances:
            chances[first] += sum(chances.get(step, 0) for step in uses)
    if (
        case.is_a_story
        and (stray := departure(case.working, case.guides))
        and stray.step in chances
    ):
        chances[stray.step] *= COMPARED
    return {step: chance / sum(chances.values()) for step, chance in chances.items()}


def _blaming(leads: Leads, step: int, first: Review, attempt: Attempt | None) -> Review:
    """With the best account of why: a suspicion that is borne out, or what was already known."""
    case = leads.case
    suspicion = next(acted_on(attempt), None) or leads.borne_out(step)
    suspicion = suspicion if suspicion and suspicion.fact.step == step else None
    is_false = any(fact.step == step for fact in case.derivation.mistakes)
    if step == first.first_wrong and (is_false or not suspicion):
        return first
    checked = replace(case.checked, derivation=with_doubts_lifted(case.derivation, step))
    if is_false or suspicion:
        return Review(checked if is_false else blamed(checked, suspicion))
    facts = checked.derivation.facts_of(step)
    if not facts:
        return Review(checked, wrong_words=(step, UNEXPLAINED))
    standings = case.standings.of_facts
    fact = max(reversed(facts), key=lambda f: standings[checked.derivation.facts.index(f)])
    return Review(blamed(checked, Suspicion(fact, UNEXPLAINED)))
