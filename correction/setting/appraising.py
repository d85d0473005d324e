"""What the engine makes of a problem: how it reads the key, what it can check, and any faults."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from correction.brief import check, tasks_of
from correction.checking.answers.outcome import Arrival
from correction.diagnosis.explanation import diagnose
from correction.explaining.typesetting import Legibility, legibility
from correction.expressions.writing import show
from correction.reading.task import Goal, Key, Reach, Task
from correction.records.budget import StoppedError, budget
from correction.records.limits import refusal
from correction.records.problem import Problem
from correction.setting.solving import draft_solution


class Coverage(StrEnum):
    EVERY_STEP = "every step"
    ANSWER = "answer"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Remark:
    field: str
    """The field of the problem that it is about: `answer` or `reference`."""
    line: int
    text: str
    """The line itself."""
    reason: str
    is_fault: bool = True
    """Otherwise the line could only not be read."""


@dataclass(frozen=True)
class Appraisal:
    coverage: Coverage
    advice: str = ""
    """Why no more can be checked, or what would help, as a sentence for a teacher."""
    key_reading: str | None = None
    """The key's mathematics or option, as it was understood. None if it is taken as words."""
    remarks: tuple[Remark, ...] = ()


def appraise(problem: Problem) -> Appraisal:
    if message := refusal(problem, ()):
        return Appraisal(Coverage.NOTHING, message)
    try:
        with budget():
            task = tasks_of(problem)[0]
            remarks = (*_of_the_key(problem, task), *_of_the_working(problem, task))
            reading = _reading(task.keys[0]) if problem.answer and task.keys else None
            return Appraisal(*_coverage(problem, task), reading, remarks)
    except StoppedError:
        return Appraisal(Coverage.NOTHING, "It needs more working out than Stepmend allows itself.")


def _coverage(problem: Problem, task: Task) -> tuple[Coverage, str]:
    if task.goal is Goal.PROVE:
        return Coverage.NOTHING, "It can find a false line, but most proofs are left to you."
    if not (task.is_formal or task.keys):
        return Coverage.NOTHING, "It can find slips in the sums, but needs a key to judge answers."
    if task.reach is Reach.FAULTED:
        return Coverage.ANSWER, "It cannot follow the worked solution."
    if task.is_formal:
        return Coverage.EVERY_STEP, ""
    key = task.keys[0]
    if not (_reading(key) or key.verdicts):
        return Coverage.NOTHING, "It can only compare the key's words with a student's."
    if problem.reference and task.reach is Reach.CLEARED:
        return Coverage.EVERY_STEP, ""
    if problem.reference:
        return Coverage.ANSWER, "It cannot follow the worked solution all the way to the key."
    return (
        Coverage.ANSWER,
        "It also checks the sums. A worked solution lets it find a wrong method.",
    )


def _reading(key: Key) -> str | None:
    value = show(key.expr.fresh()) if key.expr else None
    return f"option {key.choice}{f': {value}' if value else ''}" if key.choice else value


def _of_the_key(problem: Problem, task: Task) -> Iterator[Remark]:
    lines = [line for line in (problem.answer or "").splitlines() if line.strip()]
    if not lines:
        return
    last = len(lines) - 1
    if task.key_disputed:
        own = draft_solution(problem)
        reason = (
            f"Stepmend's own answer is {own.answer}."
            if own
            else "It does not fit the problem as it is written."
        )
        yield Remark("answer", last, lines[last], reason)
    elif legibility(lines[last]) is Legibility.UNREAD and not any(map(_reading, task.keys[:1])):
        reason = "It could not be read. Look for a missing bracket or sign."
        yield Remark("answer", last, lines[last], reason, is_fault=False)


def _of_the_working(problem: Problem, task: Task) -> Iterator[Remark]:
    if not (steps := problem.reference):
        return
    # Where the engine knows better than the key, the working is held to the problem alone.
    worked = check(replace(problem, answer=None) if task.key_disputed else problem, steps)
    derivation, answer = worked.derivation, worked.outcome.answer
    for n, line in enumerate(derivation.lines):
        if line.unread:
            reason = "It could not be read, so it is not checked."
            yield Remark("reference", n, steps[n], reason, is_fault=False)
    if wrong := next((fact for fact in derivation.mistakes if fact.step >= 0), None):
        reason = diagnose(derivation, wrong, None).explanation
        yield Remark("reference", wrong.step, steps[wrong.step], reason)
    elif worked.outcome.arrival is Arrival.MISSED and answer and problem.answer:
        reason = f"The worked solution ends in {show(answer)}."
        yield Remark("answer", 0, problem.answer, reason)
