"""What a model is shown of one solution, and its opinions of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from correction.evidence.case import Case
from correction.evidence.edits import plain
from correction.evidence.guide import Author
from correction.expressions.writing import show
from correction.llm import marking
from correction.llm.consultation import Consultation
from correction.llm.marking import Opinion
from correction.llm.protocol import Request
from correction.records.problem import Problem

TEMPERATURE = 0.7


def room_for(steps: Sequence[str]) -> int:
    """The most tokens for a reply that is to stand in for these steps."""
    return min(max(240, 80 + sum(map(len, steps)) // 2), 1500)


def right_solution(problem: Problem, case: Case) -> tuple[str, ...]:
    """The teacher's. Of a classmate's, only sums with no letter or word in them."""
    if problem.reference:
        return tuple(problem.reference)
    guide = case.guide
    if not guide or guide.author is not Author.CLASSMATE:
        return ()
    sums = [(q.sum, q.stated) for q in guide.route if q.sum]
    written = tuple(f"{show(plain(each))} = {value:.10g}" for each, value in sums)
    return () if any(mark.isalpha() for line in written for mark in line) else written


@dataclass(frozen=True)
class Question:
    remark: str = ""
    seed: int = 0
    """With 0, the model gives its likeliest reply."""
    rounds: tuple[tuple[Opinion, str], ...] = ()
    """Its earlier opinions, each with what was wrong with it."""
    steps: tuple[str, ...] | None = None
    """In place of the student's own."""


@dataclass(frozen=True)
class Asker:
    case: Case
    talk: Consultation
    worked: tuple[str, ...] = ()

    @property
    def steps(self) -> list[str]:
        return [line.text for line in self.case.derivation.lines]

    def request(self, question: Question) -> Request:
        steps = question.steps or self.steps
        is_wrong = self.case.checked.outcome.is_wrong
        remark = f"{marking.ANSWER_IS_WRONG * is_wrong} {question.remark}".strip()
        asked = marking.question(self.case.derivation.task.text, self.worked, steps, remark)
        return Request(
            marking.marking(asked, question.rounds),
            room_for(steps),
            TEMPERATURE * bool(question.seed),
            question.seed,
            marking.SHAPE,
        )

    def opinions(self, *questions: Question) -> list[Opinion | None]:
        replies = self.talk.ask([self.request(question) for question in questions])
        return [
            marking.opinion_in(reply, len(question.steps or self.steps)) if reply else None
            for question, reply in zip(questions, replies, strict=True)
        ]
