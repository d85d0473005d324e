"""Where one student stands with each problem of an assignment, and so what they may do and see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from tutor.assignments.models import Problem
from tutor.classes.models import Student
from tutor.exports.feedback import Level, Part, part_for, with_verdict
from tutor.marking.hand_in import has_an_answer
from tutor.marking.markbook import Cell
from tutor.marking.models import Submission
from tutor.marking.outcomes import outcome_of
from tutor.portal.models import Draft, Opening, Receipt
from tutor.retries import exercises
from tutor.retries.models import Exercise, Retry
from tutor.retries.recoveries import retries_of
from tutor.retries.verdicts import Told, as_settled, told_of

Kind = Draft.Kind
SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS = 400, 8000


@dataclass(frozen=True)
class Try:
    attempt: Submission
    told: Told
    part: Part | None
    """With its wrong line pointed out, if its verdict can be shown."""


@dataclass
class Holdings:
    """What is stored of one student's assignment, or of one problem of it.

    Each is read only when it is first wanted, since a class saves many times a second.
    """

    opening: Opening
    student: Student
    problem: int | None = None

    @cached_property
    def counted(self) -> dict[int, Submission]:
        work = self.opening.assignment.submissions.filter(counts=True, **self._here)
        return {each.problem_id: each for each in work.order_by()}

    @cached_property
    def drafts(self) -> list[Draft]:
        return list(self.opening.assignment.drafts.filter(**self._here))

    @cached_property
    def has_receipt(self) -> bool:
        return receipt_of(self.opening, self.student) is not None

    @property
    def _here(self) -> dict[str, int]:
        only = {} if self.problem is None else {"problem": self.problem}
        return {"student": self.student.pk, **only}


@dataclass
class Task:
    """One problem. Every verdict, hint and mended line that a student is shown comes from here."""

    problem: Problem
    holdings: Holdings

    @property
    def opening(self) -> Opening:
        return self.holdings.opening

    @property
    def student(self) -> Student:
        return self.holdings.student

    @cached_property
    def counted(self) -> Submission | None:
        if work := self.holdings.counted.get(self.problem.pk):
            work.problem = self.problem  # Already read.
        return work

    @cached_property
    def drafts(self) -> dict[str, Draft]:
        return {x.kind: x for x in self.holdings.drafts if x.problem_id == self.problem.pk}

    def draft(self, kind: str = Kind.FIRST) -> Draft:
        """Unsaved, if they have yet to type."""
        return self.drafts.get(kind) or self.new_draft(
            kind, self.to_retry_from() if kind == Kind.RETRY else ""
        )

    def new_draft(self, kind: str, text: str = "") -> Draft:
        here = {"assignment": self.opening.assignment, "student": self.student}
        return Draft(**here, problem=self.problem, kind=kind, text=text)

    @property
    def is_reopened(self) -> bool:
        return Kind.FIRST in self.drafts and self.drafts[Kind.FIRST].is_reopened

    @property
    def handed_in(self) -> Submission | None:
        """An import's empty cell, or an empty box on paper, is not something that they sent."""
        work = self.counted
        is_theirs = work and (has_an_answer(work) or work.ruling or self.holdings.has_receipt)
        return work if is_theirs and not self.is_reopened else None

    @property
    def can_write(self) -> bool:
        return (self.opening.is_open and not self.handed_in) or self.is_reopened

    @property
    def is_shown(self) -> bool:
        """A question is secret until it opens, except from those who have answered it."""
        opening = self.opening
        is_public = opening.shows_feedback or (opening.takes_work and not opening.is_early)
        return self.can_write or bool(self.handed_in and (is_public or self.holdings.has_receipt))

    @cached_property
    def feedback(self) -> Part | None:
        """On the first attempt. It only points, until they have used their tries."""
        pointed = self._part(Level.POINT)
        if not (pointed and pointed.mistaken and self.is_out_of_tries):
            return pointed
        return self._part(Level(self.opening.level))

    @property
    def is_being_checked(self) -> bool:
        work = self.handed_in
        is_awaited = self.opening.is_practice and work and told_of(work) is Told.CHECKING
        return bool(is_awaited) or (self.has_mistake and Told.CHECKING in self._verdicts)

    @property
    def pause_ms(self) -> int:
        """Before the page asks again. It grows, or a class that waits would swamp the server."""
        latest = self._retries[-1].attempt if self._retries else self.handed_in
        waited = (timezone.now() - latest.submitted_at).total_seconds() if latest else 0
        return min(max(round(waited * 1000 / 3), SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS)

    @property
    def has_mistake(self) -> bool:
        return bool(self.feedback and self.feedback.mistaken)

    @cached_property
    def tries(self) -> Sequence[Try]:
        return [self._try(each) for each in self._retries]

    @property
    def tries_left(self) -> int:
        return max(self.opening.tries - len(self._retries), 0)

    @property
    def is_put_right(self) -> bool:
        return Told.RIGHT in self._verdicts

    @property
    def is_out_of_tries(self) -> bool:
        return not self.tries_left and set(self._verdicts) <= {Told.WRONG}

    @property
    def can_retry(self) -> bool:
        is_pending = self.is_put_right or Told.CHECKING in self._verdicts
        return self.has_mistake and bool(self.tries_left) and not is_pending

    @property
    def hint(self) -> str:
        """After a try that is still wrong, for the mistake in that try."""
        wrong = [each.attempt for each in self.tries if each.told is Told.WRONG]
        if not (wrong and self.can_retry) or self.opening.level == Level.POINT:
            return ""
        part = self._verdict_on(wrong[-1], Level.HINT)
        return " ".join(part.notes) if part else ""

    @cached_property
    def exercise(self) -> Exercise | None:
        mistaken = self.feedback and self.feedback.mistaken
        is_due = self.is_put_right or self.is_out_of_tries
        return exercises.exercise_for(mistaken) if mistaken and is_due else None

    @property
    def can_exercise(self) -> bool:
        return bool(self.exercise and exercises.is_open(self.exercise))

    @property
    def exercise_answer(self) -> str:
        exercise = self.exercise
        if not exercise or self.can_exercise or self.opening.level != Level.MENDED:
            return ""
        return "" if exercise.tries[-1]["verdict"] == Told.RIGHT else exercise.answer

    def allows(self, kind: str) -> bool:
        if kind == Kind.FIRST:
            return self.can_write
        return self.can_retry if kind == Kind.RETRY else self.can_exercise

    def question(self, kind: str) -> str:
        is_fresh = kind == Kind.FRESH and self.exercise
        return self.exercise.question if is_fresh and self.exercise else self.problem.statement

    def _part(self, level: Level) -> Part | None:
        if not ((work := self.handed_in) and self.opening.shows_feedback):
            return None
        part = part_for(self.problem, Cell(work, outcome_of(work)), level, with_drafts=False)
        if not part.is_withheld:
            return part
        return self._verdict_on(work, level) if self.opening.is_practice else None

    def _verdict_on(self, attempt: Submission, level: Level) -> Part | None:
        """With no mark, which only the teacher gives."""
        settled = as_settled(attempt)
        return with_verdict(Part(self.problem, ""), settled, level) if settled else None

    @cached_property
    def _retries(self) -> list[Retry]:
        work = self.handed_in
        return retries_of([work.pk]).get(work.pk, []) if work else []

    @cached_property
    def _verdicts(self) -> list[Told]:
        return [told_of(each.attempt) for each in self._retries]

    def _try(self, retry: Retry) -> Try:
        part = self._verdict_on(retry.attempt, Level.POINT)
        if part and retry.attempt.ruling:
            part = replace(part, comment=retry.attempt.ruling.comment)
        return Try(retry.attempt, told_of(retry.attempt), part)

    def to_retry_from(self) -> str:
        """Their latest attempt, as far as the line that was pointed out."""
        part = self.tries[-1].part if self.tries else self._part(Level.POINT)
        if not part:
            return self.tries[-1].attempt.text if self.tries else ""
        last = next((n for n, step in enumerate(part.steps) if step.is_pointed), len(part.steps))
        return "\n".join(step.text for step in part.steps[: last + 1])


def tasks_of(opening: Opening, student: Student) -> list[Task]:
    """Of every problem, even those that the student may not see."""
    holdings = Holdings(opening, student)
    return [Task(each, holdings) for each in _problems(opening)]


def task_of(opening: Opening, student: Student, problem: int) -> Task:
    found = get_object_or_404(_problems(opening), pk=problem)
    return Task(found, Holdings(opening, student, problem))


def receipt_of(opening: Opening, student: Student) -> Receipt | None:
    return opening.assignment.receipts.filter(student=student).first()


def _problems(opening: Opening) -> QuerySet[Problem]:
    return Problem.objects.filter(paper=opening.assignment.paper_id).select_related("stem")
