"""Storing what students handed in."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from correction import split_steps
from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import Student
from tutor.marking.models import Submission
from tutor.marking.planning import enqueue

AGAIN = {
    Submission.Purpose.CORRECTION.value: "A correction: the first attempt still counts",
    Submission.Purpose.RESIT.value: "A resit: the first attempt still counts",
    Submission.Purpose.ORIGINAL.value: "A replacement: this counts instead",
}
"""What a teacher can say that a second hand-in is. The first is the default."""


@dataclass(frozen=True)
class WrittenSolution:
    """What a student wrote for a problem, before it is stored as a submission."""

    student: Student
    problem: Problem
    text: str


class Attempts:
    """Tells new work from what is stored, as an export's rows go by in order.

    A student can go back to an earlier answer, so a text is new once it has come up more often
    than it is stored. A blank is new only where there is nothing.
    """

    def __init__(self, submissions: QuerySet[Submission]) -> None:
        self._unmet: dict[Hashable, Counter[str]] = defaultdict(Counter)
        self._last: dict[Hashable, str] = {}
        self._answered: set[Hashable] = set()
        for *key, text, first, presence in submissions.values_list(
            "student", "problem", "text", "first_text", "presence"
        ):
            self._unmet[tuple(key)][first or text] += 1
            if presence == Submission.Presence.ANSWERED:
                self._answered.add(tuple(key))

    def was_answered(self, student: Hashable, problem: Hashable) -> bool:
        return (student, problem) in self._answered

    def is_new(self, student: Hashable, problem: Hashable, text: str) -> bool:
        key, text = (student, problem), tidied(text)
        is_first, unmet = key not in self._unmet, self._unmet[key]
        if not text or text == self._last.get(key):
            return is_first
        self._last[key] = text
        unmet[text] -= 1
        return unmet[text] < 0


@transaction.atomic
def hand_in(
    assignment: Assignment,
    works: Iterable[WrittenSolution],
    again: str = Submission.Purpose.ORIGINAL,
) -> list[Submission]:
    """Store the attempts that are new, have them corrected, and return them.

    Where a student has answered before, the new attempt's purpose is `again`. The latest original
    counts, so a correction or a resit leaves the first attempt standing.
    """
    assignment.paper.take_turn()
    attempts = Attempts(assignment.submissions.all())
    new = [
        _submission(assignment, work)
        for work in works
        if attempts.is_new(work.student.pk, work.problem.pk, work.text)
    ]
    for each in new:
        if attempts.was_answered(each.student_id, each.problem_id):
            each.purpose = again
    originals = (each for each in new if each.purpose == Submission.Purpose.ORIGINAL)
    latest = {(each.student_id, each.problem_id): each for each in originals}
    for each in latest.values():
        each.counts = True
    counted = assignment.submissions.filter(counts=True).values_list("pk", "student", "problem")
    displaced = [pk for pk, student, problem in counted if (student, problem) in latest]
    Submission.objects.filter(pk__in=displaced).update(counts=False)
    if Submission.objects.bulk_create(new):
        enqueue(assignment.paper)
    return new


@transaction.atomic
def make_it_count(submission: Submission) -> None:
    submission.assignment.paper.take_turn()
    submission.attempts().update(counts=False)
    submission.attempts().filter(pk=submission.pk).update(counts=True)
    enqueue(submission.assignment.paper)


def recount(assignment: Assignment) -> None:
    """Where no attempt counts any more, the latest original that is not blank takes its place."""
    grouped: dict[tuple[int, int], list[Submission]] = defaultdict(list)
    for each in assignment.submissions.defer("text", "steps"):
        grouped[each.student_id, each.problem_id].append(each)
    heirs = []
    for attempts in grouped.values():
        answered = [each for each in attempts if each.presence == Submission.Presence.ANSWERED]
        originals = [each for each in answered if each.purpose == Submission.Purpose.ORIGINAL]
        if not any(each.counts for each in attempts):
            heirs.append((originals or answered[:1] or attempts)[-1].pk)
    Submission.objects.filter(pk__in=heirs).update(counts=True)
    enqueue(assignment.paper)


def tidied(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def _submission(assignment: Assignment, work: WrittenSolution) -> Submission:
    text = tidied(work.text)
    return Submission(
        assignment=assignment,
        problem=work.problem,
        student=work.student,
        counts=False,
        text=text,
        steps=split_steps(text),
        presence=Submission.Presence.ANSWERED if text else Submission.Presence.BLANK,
    )
