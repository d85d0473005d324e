"""Weigh the doubts about a checked solution, and search for its correction."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from correction.algebra.bounds import NoValueError
from correction.algebra.solutions import compare
from correction.checking.answers.outcome import Arrival
from correction.checking.hindsight import blaming
from correction.checking.solution import Checked
from correction.derivation.expr import Op, relate, symbol
from correction.derivation.graph import Derivation, Fault
from correction.mending.updates import Update
from correction.report import shows_working
from correction.result import Change
from correction.search.draft import Attempt, Work
from correction.search.repair import repair
from correction.suspicions import suspicions
from correction.suspicions.bare import diagnose_bare_answer
from correction.suspicions.elimination import by_elimination
from correction.suspicions.luck import lucky_step
from correction.suspicions.suspicion import Suspicion
from correction.suspicions.worked import borne_out, stops_short


def review(
    checked: Checked, reference: Derivation | None, updates: tuple[Update, ...]
) -> tuple[Checked, Attempt | None]:
    """The solution with any further step blamed that the evidence bears out, and its correction."""
    lucky = lucky_step(checked.derivation)
    checked = _blamed(checked, lucky)
    if checked.outcome.arrival is Arrival.REACHED and not checked.derivation.mistakes:
        return checked, None
    doubts = [lucky] if lucky else suspicions(checked, reference)
    if not shows_working(checked.derivation) and not updates:
        return _blamed(checked, diagnose_bare_answer(checked, doubts)), None
    doubts = [
        replace(doubt, firm=True) if _accounts_for_mistake(checked.derivation, doubt) else doubt
        for doubt in doubts
    ]
    first = min(
        (fact.step for fact in checked.derivation.mistakes), default=len(checked.derivation.lines)
    )
    firm = [doubt for doubt in doubts if doubt.firm and doubt.fact.step <= first]
    checked = _blamed(checked, min(firm, key=lambda doubt: doubt.fact.step, default=None))
    if (
        not checked.derivation.mistakes
        and checked.outcome.arrival is Arrival.UNKNOWN
        and not updates
    ):
        return checked, None
    attempt = repair(Work(checked.derivation, tuple(doubts), updates))
    if attempt is None and reference:
        checked = replace(checked, borne_out=borne_out(checked.derivation, reference))
        if stops_short(checked, reference):
            return replace(
                checked, outcome=replace(checked.outcome, arrival=Arrival.UNFINISHED)
            ), None
    if attempt is None:
        return _blamed(checked, None if updates else by_elimination(checked, reference)), None
    acted = (entry.suspicion for entry in attempt.draft.entries if entry.change is Change.FIXED)
    return _blamed(checked, next(filter(None, acted), None)), attempt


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


def _blamed(checked: Checked, suspicion: Suspicion | None) -> Checked:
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
