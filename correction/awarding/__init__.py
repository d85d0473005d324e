"""Award each point of a mark scheme from what the work shows, or leave it for the teacher.

Right work, and a quoted line on a sound step, are settled by rule. For the rest, a small network
weighs the signs, and its view counts only where it is clear.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from correction.algebra.bounds import NoValueError
from correction.algebra.units import unit, unit_names
from correction.awarding.evidence import Evidence, Sighting
from correction.awarding.points import MarkPoint, Term, mark_points
from correction.awarding.quotations import Showing
from correction.checking.answers.outcome import Arrival
from correction.checking.solution import Checked, check_as
from correction.evidence.guide import Author, Guide
from correction.records.budget import OutOfWorkError, budget
from correction.records.problem import Problem
from correction.records.result import Result, Status
from correction.search.ranking import Network

WEIGHTS = Path(__file__).with_name("weights.json")
CLEAR = 0.7
"""A point is decided by the network only if it is this sure, one way or the other."""
FALLS_SHORT = (Arrival.MISSED, Arrival.UNFINISHED)
UNITS = re.compile(r"(?:\w+ ){0,3}units?\b\W*(?:of |e\.g\. )?\S{0,12}", re.IGNORECASE)
WORKING = re.compile(
    r"\bshow (?:that|(?:all )?(?:of )?(?:your|the|clear|each)\b|how|work)|\bprove\b|must show",
    re.IGNORECASE,
)


@cache
def shipped() -> Network:
    return Network(**json.loads(WEIGHTS.read_bytes())["point"])


def unmarked(problem: Problem, result: Result) -> Result:
    undecided = (None,) * len(problem.scheme)
    return replace(result, awarded=undecided, earned_at=undecided)


def with_marks(
    problem: Problem, checked: Checked, guides: Sequence[Guide], result: Result
) -> Result:
    if not (points := mark_points(problem.scheme)):
        return result
    with suppress(OutOfWorkError, NoValueError), budget():
        evidence = evidence_for(points, checked, guides, result)
        marks = _in_order(points, [_marks(problem, evidence, n, x) for n, x in enumerate(points)])
        places = (evidence.likeliest_step(n) if x else None for n, x in enumerate(marks))
        return replace(result, awarded=tuple(marks), earned_at=tuple(places))
    return unmarked(problem, result)


def evidence_for(
    points: Sequence[MarkPoint], checked: Checked, guides: Sequence[Guide], result: Result
) -> Evidence:
    texts = [line.text for line in result.correction]
    mended = check_as(checked.derivation.task, texts).derivation if texts else None
    worked = next((x.derivation for x in guides if x.author is Author.TEACHER), None)
    last = max(n for n, point in enumerate(points) if not point.is_instead)
    return Evidence(checked, result, [point.awards[0] for point in points], mended, worked, last)


def _marks(problem: Problem, evidence: Evidence, n: int, point: MarkPoint) -> int | None:
    """The largest of its awards that is earned. One that is undecided hides those below it."""
    for award in point.awards:
        awards = [*evidence.awards[:n], award, *evidence.awards[n + 1 :]]
        view = (
            evidence if award is evidence.awards[n] else replace(evidence, awards=awards, last=-1)
        )
        is_earned = by_rule(problem, view, n)
        is_earned = _by_the_signs(view, n) if is_earned is None else is_earned
        if is_earned is not False:
            return award.marks if is_earned else None
    return 0


def by_rule(problem: Problem, evidence: Evidence, n: int) -> bool | None:
    result, own = evidence.result, evidence.sightings[n]
    is_wanted = problem.needs_working or WORKING.search(problem.text)
    is_final = own.is_the_answer or (n == evidence.last and not own.award.is_method)
    is_shown = result.has_working or not is_wanted or is_final
    if result.status is Status.CORRECT:
        return is_shown
    if result.follow_through:
        return is_shown and Term.CORRECT_ONLY not in own.award.terms
    if not evidence.texts:
        return False
    if own.is_the_answer and result.status is not Status.UNSURE:
        return _of_the_answer(evidence, own)
    if UNITS.fullmatch(own.award.wording):
        return _has_the_unit(evidence)
    if own.award.is_only_quoted and _is_on_a_sound_line(evidence, own):
        return True
    if own.award.is_method and evidence.is_only_a_slip:
        return True
    is_bare = not result.has_working and len(evidence.texts) == 1
    return False if is_bare and own.award.is_method and result.status is not Status.UNSURE else None


def _is_on_a_sound_line(evidence: Evidence, own: Sighting) -> bool:
    return own.quotation.shown_in(evidence.sound_facts(own.award))[0] is Showing.SHOWN


def _has_the_unit(evidence: Evidence) -> bool | None:
    """The key's, whatever the value. None where either cannot be read."""
    keys = [key.expr for key in evidence.checked.derivation.task.keys[:1] if key.expr]
    wanted = {name for key in keys for name in unit_names(key)}
    given = {name for fact in evidence.facts_of_the_answer for name in unit_names(fact.result)}
    if wanted and given:
        return {unit(name) for name in wanted} == {unit(name) for name in given}
    return False if wanted and evidence.texts[-1].rstrip(" .")[-1:].isdecimal() else None


def _of_the_answer(evidence: Evidence, own: Sighting) -> bool | None:
    """A range, a rounding or isw may allow what the key does not."""
    last = own.quotation.shown_in(evidence.facts_of_the_answer)[0] is Showing.SHOWN
    if (own.quotation.span or own.quotation.is_rounded) and last:
        return True
    if Term.IGNORES_LATER_WORK in own.award.terms and own.showing is Showing.SHOWN:
        return True
    is_spoiled = not own.showing or Term.CORRECT_ONLY in own.award.terms
    is_missed = evidence.checked.outcome.arrival in FALLS_SHORT and is_spoiled
    return False if is_missed and Term.FOLLOWS_THROUGH not in own.award.terms else None


def _by_the_signs(evidence: Evidence, n: int) -> bool | None:
    """Work that may be right is not marked down, nor is a method that the scheme lacks."""
    (score,) = shipped().scores(evidence.signs(n))
    if abs(score) < math.log(CLEAR / (1 - CLEAR)):
        return None
    own = evidence.sightings[n]
    is_unforeseen = own.award.is_method and evidence.is_by_another_method
    is_spared = is_unforeseen or evidence.result.status is Status.UNSURE
    return True if score > 0 else None if is_spared or _is_on_a_sound_line(evidence, own) else False


def _in_order(points: Sequence[MarkPoint], marks: list[int | None]) -> list[int | None]:
    """With each point held to the one that it depends on, or stands in for."""
    for n, point in enumerate(points):
        methods = [k for k in range(n) if points[k].awards[0].kind in ("M", "P", "B")]
        if Term.DEPENDS in point.awards[0].terms and methods and not marks[methods[-1]]:
            marks[n] = marks[methods[-1]] if marks[n] != 0 else 0
        if point.is_instead and marks[n - 1] != 0 and marks[n] != 0:
            marks[n] = None if marks[n - 1] is None else 0
    return marks
