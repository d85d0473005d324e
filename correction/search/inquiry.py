"""How likely each step is to be the first wrong one, and the best account of why."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Diagnosis
from correction.checking.proof import is_proved_first, is_proved_unfinished
from correction.checking.solution import Checked, shows_working
from correction.evidence.case import Case
from correction.evidence.departure import departure
from correction.records.budget import budget
from correction.records.result import ErrorType
from correction.search.draft import Attempt, Review
from correction.search.leads import Leads
from correction.search.mending import Mending, Trial
from correction.search.ranking import UNFINISHED, step_chances, type_chances
from correction.search.repairing import (
    acted_on,
    blamed,
    suspected,
    with_doubts_lifted,
)
from correction.search.signs import signs_of
from correction.search.type_signs import type_signs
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


@dataclass(frozen=True)
class Inquiry:
    leads: Leads
    _typed: dict[int, dict[ErrorType, float]] = field(default_factory=dict)

    @property
    def case(self) -> Case:
        return self.leads.case

    @cached_property
    def first(self) -> Review:
        """What is held against it before any correction is tried."""
        return suspected(self.case, self.leads.doubts)

    @cached_property
    def chances(self) -> dict[int, float]:
        is_ranked = needs_ranking(self.case.checked)
        return _chances(self.leads, self._signs) if is_ranked else {self.first.first_wrong or 0: 1}

    @cached_property
    def is_unfinished(self) -> bool:
        is_likely = self._types(len(self._signs) - 1)[ErrorType.INCOMPLETE] > UNFINISHED
        return is_likely or is_proved_unfinished(self.case.checked)

    def mended(self, chances: Mapping[int, float]) -> Trial:
        if not shows_working(self.case.derivation):
            return Trial()
        mending = Mending(self.leads, chances, self.is_unfinished)
        with budget():
            return mending.best()

    def blaming(self, step: int, trial: Trial) -> Review:
        attempt, first = trial.attempt, self.first
        found = (attempt and trial.by_rules) or _blaming(self.leads, step, first, attempt)
        return replace(
            found,
            attempt=attempt,
            compared_with=first.compared_with,
            case=self.case,
            types=self._types(step),
        )

    @cached_property
    def _signs(self) -> Sequence[set[str]]:
        return signs_of(self.case, self.leads.doubts, self.first)

    def _types(self, step: int) -> dict[ErrorType, float]:
        if step not in self._typed:
            signs = type_signs(self.case, self.first, step, self._signs[step])
            self._typed[step] = type_chances(signs)
        return self._typed[step]


def needs_ranking(checked: Checked) -> bool:
    """There is working, and no line of it is proved to be the cause of its wrong answer."""
    derivation = checked.derivation
    if derivation.mistakes and is_proved_first(checked, derivation.mistakes[0]):
        return False
    is_open = checked.outcome.arrival in (Arrival.MISSED, Arrival.UNFINISHED)
    return is_open and (shows_working(derivation) or len(derivation.lines) > 1)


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
