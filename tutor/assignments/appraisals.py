"""What Stepmend makes of problems before any work arrives, in a teacher's words."""

import re
import time
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

import correction
from correction import Appraisal, Coverage
from tutor.assignments.models import Problem

PATIENCE_SECONDS = 8
"""For one page. Any problems that are left then are said to be unchecked."""
BADGES = {
    Coverage.EVERY_STEP: ("✓ Checks every step", "correct"),
    Coverage.ANSWER: ("= Checks only the answer", "follows"),
    Coverage.NOTHING: ("□ For you to mark", ""),
}


@dataclass(frozen=True)
class Note:
    where: str
    line: str
    reason: str
    is_fault: bool


@dataclass(frozen=True)
class Report:
    problem: Problem
    appraisal: Appraisal | None
    """None if there was no time for it."""

    @property
    def badge(self) -> tuple[str, str]:
        """Its words, and its style."""
        return BADGES[self.appraisal.coverage] if self.appraisal else ("… Not looked at yet", "")

    @property
    def notes(self) -> list[Note]:
        return [
            Note(
                "the key" if x.field == "answer" else f"line {x.line + 1} of the worked solution",
                x.text,
                x.reason,
                x.is_fault,
            )
            for x in (self.appraisal.remarks if self.appraisal else ())
        ]

    @property
    def faults(self) -> list[Note]:
        return [note for note in self.notes if note.is_fault]

    @property
    def reads_otherwise(self) -> bool:
        """Whether the key was read as something other than its own characters."""
        reading = self.appraisal and self.appraisal.key_reading
        return bool(reading and _spelling(reading) != _spelling(self.problem.answer))

    @property
    def doubts_the_key(self) -> bool:
        remarks = self.appraisal.remarks if self.appraisal else ()
        return any(each.field == "answer" for each in remarks)


def report(problem: Problem, *, has_figure: bool = False) -> Report:
    """`has_figure` is for a picture that is not stored yet."""
    if problem.teacher_marked:
        return Report(problem, Appraisal(Coverage.NOTHING, "You chose to mark it yourself."))
    told = problem.for_engine()
    return Report(problem, _appraised(replace(told, has_figure=told.has_figure or has_figure)))


def reports(problems: Iterable[Problem], figured: Collection[str] = ()) -> list[Report]:
    """`figured` are the labels of those whose pictures are not stored yet."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    return [
        report(each, has_figure=each.label in figured)
        if time.monotonic() < deadline
        else Report(each, None)
        for each in problems
    ]


def _spelling(text: str) -> str:
    return re.sub(r"[\s^£$€]", "", unicodedata.normalize("NFKC", text)).replace("−", "-")


_appraised = lru_cache(maxsize=1024)(correction.appraise)
