"""The exact checker as a verifier of rollouts. None means that it cannot decide."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from correction import correct
from correction.assisted.solving import standing
from correction.brief import check
from correction.checking.answers.outcome import Arrival
from correction.checking.solution import shows_working
from correction.diagnosis.explanation import diagnose
from correction.llm import prompts
from correction.llm.protocol import Reply
from correction.records.budget import StoppedError, budget
from correction.records.limits import refusal
from correction.records.problem import Problem
from correction.records.result import ErrorType, Status, Verdict

RULES = (ErrorType.FORMULA_MISUSE, ErrorType.UNITS)


@dataclass(frozen=True)
class Rollout:
    problem: Problem
    text: str
    is_cut_short: bool = False

    @classmethod
    def of(cls, problem: Problem, reply: Reply, opening: str = "") -> Rollout:
        return cls(problem, opening + reply.text, reply.is_cut_short)

    @property
    def steps(self) -> list[str]:
        return standing(self.text)


@dataclass(frozen=True)
class Mistake:
    step: int
    sound: int
    """How many steps before it were checked as right. Idle talk does not count."""
    reflection: str
    """What is wrong."""
    advice: str
    """What to do about it."""


def is_right(rollout: Rollout) -> bool | None:
    """Whether it reaches the key by working, with no wrong step. A bare answer is never right."""
    if rollout.is_cut_short or refusal(rollout.problem, rollout.steps):
        return False
    with suppress(StoppedError), budget():
        checked = check(rollout.problem, rollout.steps)
        if checked.is_sound:
            return shows_working(checked.derivation) or None
        if checked.derivation.mistakes or checked.outcome.arrival is not Arrival.UNKNOWN:
            return False
    return None


def first_mistake(rollout: Rollout) -> Mistake | None:
    """With the worked solution as evidence. As in the search, what it says fits the mistake: the
    value, the formula, or else to read again."""
    problem, steps = rollout.problem, rollout.steps
    result = correct(problem, steps)
    if result.status is Status.REFUSED:
        return None
    with suppress(StoppedError), budget():
        derivation = check(problem, steps).derivation
        disproved = {fact.step: fact for fact in reversed(derivation.mistakes)}
        if not (blamed := [n for n in (*disproved, result.first_wrong) if n is not None]):
            return None
        step = min(blamed)
        sound = sum(each.verdict is Verdict.RIGHT for each in result.steps[:step])
        if step == result.first_wrong and result.error_type in RULES:
            return Mistake(step, sound, result.explanation or "", "Use the right rule.")
        if step in disproved:
            why = diagnose(derivation, disproved[step], None).explanation
            return Mistake(step, sound, why, "Work it out again.")
        # The explanation would quote the worked solution, which a model at work does not have.
        return Mistake(step, sound, "It does not fit the problem.", prompts.reread(problem.text))
    return None
