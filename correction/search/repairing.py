"""Search for a correction from the likeliest doubts. Where one is found, that is evidence too."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from correction.algebra.bounds import NoValueError
from correction.algebra.solutions import compare
from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Derivation, Fault, Finding
from correction.checking.endings import blaming
from correction.checking.solution import Checked, shows_working
from correction.evidence.case import Case
from correction.evidence.contrast import Contrast
from correction.evidence.departure import coincidences, conclusion, departure, nearest
from correction.evidence.guide import Guide
from correction.evidence.quantities import Quantity, value_in
from correction.evidence.working import Working
from correction.expressions.tree import Op, relate, symbol
from correction.mending.updates import Update
from correction.reading.task import Goal
from correction.records.result import Change, Verdict
from correction.search.draft import Attempt, Review, Script
from correction.search.guided import Guided
from correction.search.moves import Exact
from correction.search.repair import repair
from correction.search.tree import Budget
from correction.suspicions import suspicions
from correction.suspicions.bare import diagnose_bare_answer
from correction.suspicions.elimination import by_elimination
from correction.suspicions.false_rules import lucky_step
from correction.suspicions.suspicion import Suspicion

EXACT = Budget(attempts=20)
GUIDED = Budget(attempts=10)
"""A guided rollout always ends, so few more are needed to improve on it."""


def repaired(
    checked: Checked,
    updates: tuple[Update, ...],
    guides: Sequence[Guide],
    doubts: list[Suspicion] | None = None,
) -> Review:
    guides = _comparable(checked, guides)
    lucky = lucky_step(checked.derivation)
    checked = blamed(checked, lucky)
    if checked.is_sound:
        return Review(checked)
    doubts = [lucky] if lucky else suspicions(checked) if doubts is None else doubts
    working = Working(checked.derivation)
    guide = nearest(working, guides) if guides else None
    if not shows_working(checked.derivation) and not updates:
        return Review(blamed(checked, diagnose_bare_answer(checked, doubts)))
    if guide and working.last and checked.outcome.arrival in (Arrival.MISSED, Arrival.REACHED):
        found = _with_evidence(checked, doubts, updates, guides)
        return replace(found, compared_with=guide.author)
    return _exactly(checked, doubts, updates)


def suspected(case: Case, doubts: list[Suspicion]) -> Review:
    """What can be held against a wrong solution before any correction is tried."""
    checked, guides = case.checked, _comparable(case.checked, case.guides)
    if not shows_working(checked.derivation):
        return Review(blamed(checked, diagnose_bare_answer(checked, doubts)))
    checked = _with_the_firmest(checked, _firmed(checked, doubts))
    if guides and case.working.last and checked.outcome.arrival is Arrival.MISSED:
        return Review(checked, compared_with=nearest(case.working, guides).author)
    return Review(blamed(checked, by_elimination(checked)))


def is_told_in_sums(case: Case) -> bool:
    """Whether it can be set beside a story's sums, or a classmate's, one by one."""
    guides, working = _comparable(case.checked, case.guides), case.working
    is_told = case.is_a_story or not any(guide.is_quotable for guide in guides)
    is_missed = case.checked.outcome.arrival is Arrival.MISSED
    return bool(guides and working.last) and working.is_arithmetic and is_told and is_missed


def repaired_from(case: Case, doubts: list[Suspicion], step: int) -> Review | None:
    """A correction by the exact moves that starts at this step and no other, if there is one."""
    checked = replace(case.checked, derivation=with_doubts_lifted(case.derivation, step))
    doubts = [doubt for doubt in doubts if doubt.fact.step >= step]
    guides, working = _comparable(checked, case.guides), Working(checked.derivation)
    is_open = step == _first_wrong(checked.derivation) or step == len(case.derivation.lines) - 1
    if is_told_in_sums(case):
        stray = departure(working, guides)
        if not (stray.step == step if stray else is_open):
            strays = (q for q in reversed(working.quantities) if q.step == step)
            stray = next((q for q in strays if q.is_worked or working.users(q)), None)
        guide = nearest(working, guides)
        found = (
            _from_departure(checked, doubts, (), guide, working, stray)
            if stray or is_open
            else None
        )
    elif is_open or any(doubt.fact.step == step for doubt in doubts):
        found = _exactly(checked, doubts, ())
    else:
        return None
    return found if found and found.attempt and found.first_wrong == step else None


def with_doubts_lifted(derivation: Derivation, step: int) -> Derivation:
    """A line before the blamed one that only seemed false is no longer held against the student."""
    if _first_wrong(derivation) >= step:
        return derivation
    lifted = Finding(Verdict.UNCHECKED, reason="It could not be checked against the problem.")
    facts = (
        replace(f, finding=lifted) if f.tainted and 0 <= f.step < step else f
        for f in derivation.facts
    )
    return replace(derivation, facts=tuple(facts))


def _comparable(checked: Checked, guides: Sequence[Guide]) -> list[Guide]:
    """Only a problem in words, and a guide with sums in it, can be compared sum by sum."""
    return [guide for guide in guides if guide.last and checked.derivation.task.goal is Goal.OPEN]


def _firmed(checked: Checked, doubts: list[Suspicion]) -> list[Suspicion]:
    derivation = checked.derivation
    return [replace(d, firm=True) if _accounts_for_mistake(derivation, d) else d for d in doubts]


def _with_the_firmest(checked: Checked, doubts: list[Suspicion]) -> Checked:
    firm = [d for d in doubts if d.firm and d.fact.step <= _first_wrong(checked.derivation)]
    return blamed(checked, min(firm, key=lambda doubt: doubt.fact.step, default=None))


def _exactly(checked: Checked, doubts: list[Suspicion], updates: tuple[Update, ...]) -> Review:
    doubts = _firmed(checked, doubts)
    checked = _with_the_firmest(checked, doubts)
    if not (checked.derivation.mistakes or updates) and checked.outcome.arrival is Arrival.UNKNOWN:
        return Review(checked)
    attempt = repair(Exact(Script(checked.derivation, tuple(doubts), updates)), EXACT)
    return Review(blamed(checked, next(acted_on(attempt), None)), attempt)


def _with_evidence(
    checked: Checked, doubts: list[Suspicion], updates: tuple[Update, ...], guides: Sequence[Guide]
) -> Review:
    """Exact moves come first, as they can follow a method that no guide has."""
    working = Working(checked.derivation)
    guide, stray = nearest(working, guides), departure(working, guides)
    found = _from_departure(checked, doubts, updates, guide, working, stray)
    if not found.attempt and stray and working.is_arithmetic:
        # No repair from there makes sense, so an earlier value may have matched only by chance.
        for earlier in coincidences(working, guides, stray)[:1]:
            other = _from_departure(checked, doubts, updates, guide, working, earlier)
            return other if other.attempt else found
    return found


def _from_departure(
    checked: Checked,
    doubts: list[Suspicion],
    updates: tuple[Update, ...],
    guide: Guide,
    working: Working,
    stray: Quantity | None,
) -> Review:
    first = _first_wrong(checked.derivation)
    if checked.derivation.mistakes and not (guide.is_arithmetic or working.is_arithmetic):
        stray = None  # In an argument, a value that the guide lacks is weak evidence.
    doubts = [d for d in doubts if not stray or d.fact.step <= stray.step or d.is_named]
    is_open = doubts or updates or checked.derivation.mistakes or not stray
    exact = _exactly(checked, doubts, updates) if is_open else Review(checked)
    by_luck = stray and stray.step == first and not guide.has(stray.value)
    if exact.attempt or (checked.outcome.arrival is Arrival.REACHED and not by_luck):
        return exact
    if not stray and not checked.derivation.mistakes:
        stray = conclusion(working, guide)
    if stray and (stray.step < first or (stray.step == first and not guide.has(stray.value))):
        diagnosis = Contrast(working, stray, guide).unmended()
        checked = blamed(checked, Suspicion(stray.fact, diagnosis, firm=True))
    elif not checked.derivation.mistakes:
        if not _ends_with_a_result(working, checked):
            return exact
        checked = replace(checked, outcome=replace(checked.outcome, arrival=Arrival.UNFINISHED))
    attempt = repair(Guided(Script(checked.derivation), working, guide, stray), GUIDED)
    attempt = attempt if attempt and _builds_on(working, attempt) else None
    if _first_wrong(exact.checked.derivation) <= min(first - 1, _first_wrong(checked.derivation)):
        return Review(exact.checked, attempt)  # A misremembered formula explains it better.
    for doubt in acted_on(attempt):
        verdicts = {fact.finding.verdict for fact in checked.derivation.facts_of(doubt.fact.step)}
        if (stray and doubt.fact is stray.fact) or not verdicts & {Verdict.CARRIED, Verdict.WRONG}:
            checked = blamed(checked, doubt)
    return Review(checked, attempt)


def _ends_with_a_result(working: Working, checked: Checked) -> bool:
    """Whether the answer is a value that was worked out, and not one from an unread sum."""
    value = value_in(checked.outcome.answer) if checked.outcome.answer else None
    return any(q.is_worked and q.gives(value or 0) for q in working.quantities)


def acted_on(attempt: Attempt | None) -> Iterator[Suspicion]:
    entries = attempt.draft.entries if attempt else ()
    return (e.suspicion for e in entries if e.suspicion and e.change is Change.FIXED)


def _builds_on(working: Working, attempt: Attempt) -> bool:
    """Whether some of the student's sums survive. An argument in letters must survive whole."""
    kept = {entry.source for entry in attempt.draft.entries if entry.change}
    survives = [quantity.step in kept for quantity in working.quantities if quantity.is_worked]
    if working.is_arithmetic and not any(quantity.is_root for quantity in working.quantities):
        return any(survives)
    return all(survives) and all(f.step in kept for f in working.derivation.facts if f.condition)


def _first_wrong(derivation: Derivation) -> int:
    return min((fact.step for fact in derivation.mistakes), default=len(derivation.lines))


def _accounts_for_mistake(derivation: Derivation, doubt: Suspicion) -> bool:
    """Whether a misused formula is in a claim that was proved wrong, or gave it its number."""
    if not derivation.mistakes or not doubt.diagnosis.misconception or not doubt.remedy:
        return False
    wrong = derivation.mistakes[0]
    fed = doubt.fact.condition is None and any(
        s.fact is not None and derivation.facts[s.fact] == doubt.fact for s in wrong.sources
    )
    if wrong.finding.fault is not Fault.CONTRADICTS or not (fed or doubt.fact == wrong):
        return False
    name = min(wrong.condition.symbols) if wrong.condition else ""
    starts = doubt.remedy.args[:2] if doubt.remedy.op is Op.CHAIN else (doubt.remedy,)
    value = next((side for side in starts if not side.symbols), None)
    with suppress(NoValueError):
        return value is not None and bool(
            compare(derivation.known, relate(symbol(name), value)).shared
        )
    return False


def blamed(checked: Checked, suspicion: Suspicion | None) -> Checked:
    if suspicion is None:
        return checked
    derivation = checked.derivation
    fact = next(
        f for f in derivation.facts_of(suspicion.fact.step) if f.claim == suspicion.fact.claim
    )
    finding = (
        replace(suspicion.finding, basis=fact.finding.basis)
        if fact.finding.fault and suspicion.firm
        else suspicion.finding
    )
    return replace(checked, derivation=blaming(derivation, fact, finding))
