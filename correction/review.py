"""Weigh the doubts about a checked solution, and search for its correction."""

from __future__ import annotations

from dataclasses import replace

from correction.algebra.bounds import time_limit
from correction.checking.hindsight import blaming
from correction.checking.outcome import Arrival
from correction.checking.solution import Checked
from correction.derivation.graph import Derivation
from correction.limits import SECONDS
from correction.mending.updates import Update
from correction.report import shows_working
from correction.result import Change
from correction.search.draft import Attempt, Work
from correction.search.repair import repair
from correction.suspicions import suspicions
from correction.suspicions.bare import diagnose_bare_answer
from correction.suspicions.elimination import by_elimination
from correction.suspicions.suspicion import Suspicion


def review(checked: Checked, reference: Derivation | None, updates: tuple[Update, ...]) -> tuple[Checked, Attempt | None]:
    """The solution with any further step blamed that the evidence bears out, and its correction."""
    if checked.outcome.arrival is Arrival.REACHED and not checked.derivation.mistakes:
        return checked, None
    doubts = suspicions(checked, reference)
    if not shows_working(checked.derivation) and not updates:
        return _blamed(checked, diagnose_bare_answer(checked, doubts)), None
    first = min((fact.step for fact in checked.derivation.mistakes), default=len(checked.derivation.lines))
    firm = next((doubt for doubt in doubts if doubt.firm and doubt.fact.step <= first), None)
    checked = _blamed(checked, firm)
    if not checked.derivation.mistakes and checked.outcome.arrival is Arrival.UNKNOWN and not updates:
        return checked, None
    attempt = repair(Work(checked.derivation, tuple(doubts), updates))
    if attempt is None:
        return _blamed(checked, None if updates else by_elimination(checked, reference)), None
    acted = (entry.suspicion for entry in attempt.draft.entries if entry.change is Change.FIXED)
    return _blamed(checked, next(filter(None, acted), None)), attempt


def _blamed(checked: Checked, suspicion: Suspicion | None) -> Checked:
    if suspicion is None:
        return checked
    derivation = checked.derivation
    fact = next(f for f in derivation.facts_of(suspicion.fact.step) if f.claim == suspicion.fact.claim)
    return replace(checked, derivation=blaming(derivation, fact, suspicion.finding))
