"""Storing what students handed in."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction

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


@transaction.atomic
def hand_in(assignment: Assignment, works: Iterable[Work]) -> list[Submission]:
    """Store the attempts that are new, have them corrected, and return them.

    The latest attempt is the one that counts. Work that is already there adds nothing, and a
    blank never displaces an answer.
    """
    assignment.paper.take_turn()
    attempts: dict[tuple[int, int], list[Submission]] = defaultdict(list)
    for stored in assignment.submissions.all():
        attempts[stored.student_id, stored.problem_id].append(stored)

    new = []
    for work in works:
        submission = _submission(assignment, work)
        earlier = attempts[work.student.pk, work.problem.pk]
        if any(not submission.text or submission.text == other.text for other in earlier):
            continue
        for other in earlier:
            if other.counts and other.pk:
                Submission.objects.filter(pk=other.pk).update(counts=False)
            other.counts = False
        earlier.append(submission)
        new.append(submission)

    if Submission.objects.bulk_create(new):
        enqueue(assignment.paper)
    return new


def _submission(assignment: Assignment, work: Work) -> Submission:
    text = "\n".join(line.rstrip() for line in work.text.strip().splitlines())
    return Submission(
        assignment=assignment,
        problem=work.problem,
        student=work.student,
        text=text,
        steps=split_steps(text),
        presence=Submission.Presence.ANSWERED if text else Submission.Presence.BLANK,
    )
