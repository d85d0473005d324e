"""Carry a wrong answer from an earlier part of a question into a later one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from correction.algebra.numerals import numeral
from correction.brief import check, tasks_of
from correction.checking.answers.outcome import Arrival
from correction.checking.answers.values import scalars
from correction.checking.derivation import Fact, carried
from correction.checking.solution import Checked
from correction.expressions.tree import Expr, relate
from correction.mending.updates import Update, updates_between
from correction.reading.claim import Claim, Cue
from correction.reading.task import Goal, Task
from correction.records.limits import refusal
from correction.records.problem import EarlierPart, Problem
from correction.search.review import review


@dataclass(frozen=True)
class Inheritance:
    facts: tuple[Fact, ...] = ()
    """Each wrong answer, as a carried fact that comes before the first step."""
    updates: tuple[Update, ...] = ()
    """What each should have been."""


@dataclass(frozen=True)
class _WrongAnswer:
    checked: Checked
    given: Expr
    right: Expr


def inheritance(problem: Problem, earlier: Sequence[EarlierPart]) -> Inheritance:
    wrong: list[_WrongAnswer] = []
    for part in (part for part in earlier if not refusal(part.problem, part.steps)):
        inherited = _inherited(part.problem, wrong)
        found = review(check(part.problem, part.steps, inherited.facts), inherited.updates)
        checked, attempt = found.checked, found.attempt
        mended = attempt.ending.outcome.answer if attempt and attempt.ending else None
        right = mended or next((key.expr for key in checked.derivation.task.keys), None)
        if checked.outcome.arrival is Arrival.MISSED and checked.outcome.answer and right:
            wrong.append(_WrongAnswer(checked, checked.outcome.answer, right))
    return _inherited(problem, wrong)


def _inherited(problem: Problem, wrong: list[_WrongAnswer]) -> Inheritance:
    task = tasks_of(problem)[0]
    uses = [use for answer in wrong for use in _uses(answer, task)]
    claims = (Claim(believed, (0, 0), Cue.ASIDE) for believed, _, _ in uses)
    facts = (Fact(-1, claim, claim.expr, carried(())) for claim in claims)
    updates = (update for _, old, new in uses for update in updates_between(old, new))
    return Inheritance(tuple(facts), tuple(updates))


def _uses(answer: _WrongAnswer, task: Task) -> Iterator[tuple[Expr, Expr, Expr]]:
    """What the student believes, the value that they would use, and the true value."""
    subject, last = answer.checked.derivation.task.subject, answer.checked.outcome.fact
    for old, new in zip(scalars(answer.given), scalars(answer.right), strict=False):
        if old.symbols:
            yield relate(subject, old) if subject else old, old, new
            for value in dict.fromkeys(task.numbers) if len(old.symbols) == 1 else ():
                there = dict.fromkeys(old.symbols, numeral(value, decimals=True))
                yield old.substitute(there), old.substitute(there), new.substitute(there)
        elif task.goal is not Goal.SOLVE:
            # An equation that is given in full has no use for an earlier number.
            named = last and last.condition and last.result == old
            yield last.expr if last and named else old, old, new
