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


@dataclass(frozen=True)
class Work:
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
        for *key, text, first in submissions.values_list(
            "student", "problem", "text", "first_text"
        ):
            self._unmet[tuple(key)][first or text] += 1

    def is_new(self, student: Hashable, problem: Hashable, text: str) -> bool:
        key, text = (student, problem), tidied(text)
        is_first, unmet = key not in self._unmet, self._unmet[key]
        if not text or text == self._last.get(key):
            return is_first
        self._last[key] = text
        unmet[text] -= 1
        return unmet[text] < 0


@transaction.atomic
def hand_in(assignment: Assignment, works: Iterable[Work]) -> list[Submission]:
    """Store the attempts that are new, have them corrected, and return them. The latest counts."""
    assignment.paper.take_turn()
    attempts = Attempts(assignment.submissions.all())
    new = [
        _submission(assignment, work)
        for work in works
        if attempts.is_new(work.student.pk, work.problem.pk, work.text)
    ]
    latest = {(each.student_id, each.problem_id): each for each in new}
    for each in latest.values():
        each.counts = True
    counted = assignment.submissions.filter(counts=True).values_list("pk", "student", "problem")
    displaced = [pk for pk, student, problem in counted if (student, problem) in latest]
    Submission.objects.filter(pk__in=displaced).update(counts=False)
    if Submission.objects.bulk_create(new):
        enqueue(assignment.paper)
    return new


def recount(assignment: Assignment) -> None:
    """Where no attempt counts any more, the latest original that is not blank takes its place."""
    piles: dict[tuple[int, int], list[Submission]] = defaultdict(list)
    for each in assignment.submissions.defer("text", "steps"):
        piles[each.student_id, each.problem_id].append(each)
    heirs = []
    for attempts in piles.values():
        originals = [each for each in attempts if each.purpose == Submission.Purpose.ORIGINAL]
        answered = [each for each in originals if each.presence == Submission.Presence.ANSWERED]
        if originals and not any(each.counts for each in attempts):
            heirs.append((answered or originals)[-1].pk)
    Submission.objects.filter(pk__in=heirs).update(counts=True)
    enqueue(assignment.paper)


def tidied(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def _submission(assignment: Assignment, work: Work) -> Submission:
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
