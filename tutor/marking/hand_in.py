"""Storing what students handed in."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from correction import split_steps
from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import Student
from tutor.marking.models import Result, Submission
from tutor.marking.planning import enqueue, enqueue_new

AGAIN = {
    Submission.Purpose.CORRECTION.value: "A correction: the first attempt still counts",
    Submission.Purpose.RESIT.value: "A resit: the first attempt still counts",
    Submission.Purpose.ORIGINAL.value: "A replacement: this counts instead",
}
"""What a teacher can say that a second hand-in is. The first is the default."""

ANSWERED = Q(presence=Submission.Presence.ANSWERED) & ~Q(
    cutout__is_empty=True, text="", decision=None
)
"""Not boxes on paper that look empty, unless the teacher has found something in them."""


@dataclass(frozen=True)
class WrittenSolution:
    """What a student wrote for a problem, before it is stored as a submission."""

    student: Student
    problem: Problem
    text: str
    powers_lost: bool = False
    source_time: str = ""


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
        # A blank with a mark was answered some other way, and must not give way unasked.
        answered = submissions.filter(ANSWERED | Q(decision__marks__isnull=False))
        self._answered: set[Hashable] = set(answered.values_list("student", "problem"))

    def was_answered(self, student: Hashable, problem: Hashable) -> bool:
        return (student, problem) in self._answered

    def is_new(self, student: Hashable, problem: Hashable, text: str) -> bool:
        key, text = (student, problem), tidied(text)
        is_first, unmet = key not in self._unmet, self._unmet[key]
        if not text or text == self._last.get(key):
            return is_first
        self._last[key] = text
        self._answered.add(key)
        unmet[text] -= 1
        return unmet[text] < 0


@transaction.atomic
def hand_in(
    assignment: Assignment,
    works: Sequence[WrittenSolution],
    again: str = Submission.Purpose.ORIGINAL,
    *,
    is_one_of_many: bool = False,
) -> list[Submission]:
    """Store the attempts that are new, have them corrected, and return them.

    Where a student has answered before, here or earlier in `works`, the new attempt's purpose is
    `again`. The latest original counts, so a correction or a resit leaves the first standing.
    `is_one_of_many` is for the parts of a long import, which must not each read all the others.
    """
    assignment.paper.take_turn()
    theirs = assignment.submissions.filter(student__in={work.student.pk for work in works})
    attempts = Attempts(theirs)
    new = []
    for work in works:
        is_repeat = attempts.was_answered(work.student.pk, work.problem.pk)
        if attempts.is_new(work.student.pk, work.problem.pk, work.text):
            new.append(_submission(assignment, work))
            new[-1].purpose = again if is_repeat else Submission.Purpose.ORIGINAL
    originals = (each for each in new if each.purpose == Submission.Purpose.ORIGINAL)
    latest = {(each.student_id, each.problem_id): each for each in originals}
    for each in latest.values():
        each.counts = True
    counted = theirs.filter(counts=True).values_list("pk", "student", "problem")
    displaced = [pk for pk, student, problem in counted if (student, problem) in latest]
    Submission.objects.filter(pk__in=displaced).update(counts=False)
    Submission.objects.bulk_create(new)
    if new and is_one_of_many:
        enqueue_new(assignment.paper, theirs)
    elif new:
        enqueue(assignment.paper)
    return new


def already_here(assignment: Assignment, works: Sequence[WrittenSolution]) -> list[int]:
    sent = {(work.student.pk, work.problem.pk, tidied(work.text)) for work in works}
    theirs = assignment.submissions.filter(student__in={student for student, _, _ in sent})
    rows = theirs.values_list("pk", "student", "problem", "text", "first_text")
    return [pk for pk, *place, text, first in rows if (*place, first or text) in sent]


@transaction.atomic
def make_it_count(submission: Submission) -> None:
    submission.assignment.paper.take_turn()
    submission.attempts().update(counts=False)
    submission.attempts().filter(pk=submission.pk).update(counts=True)
    enqueue(submission.assignment.paper)


def recount(assignment: Assignment) -> None:
    """Where no attempt counts any more, an original that is not blank takes its place."""
    grouped: dict[tuple[int, int], list[Submission]] = defaultdict(list)
    light = assignment.submissions.select_related("decision", "cutout")
    for each in light.defer("steps", "decision__output", "cutout__output"):
        grouped[each.student_id, each.problem_id].append(each)
    heirs = [_heir(each).pk for each in grouped.values() if not any(x.counts for x in each)]
    Submission.objects.filter(pk__in=heirs).update(counts=True)
    enqueue(assignment.paper)


def _heir(attempts: list[Submission]) -> Submission:
    answered = [x for x in attempts if has_an_answer(x) or x.ruling]
    originals = [each for each in answered if each.purpose == Submission.Purpose.ORIGINAL]
    return max(originals or answered[:1] or attempts, key=precedence)


def precedence(submission: Submission) -> tuple[Any, ...]:
    """Of two attempts that could count, the greater does: the one with more of the teacher's own
    work on it, then one that is not blank, then the later."""
    ruling = submission.ruling
    is_marked = bool(ruling and ruling.is_marked)
    is_written_on = bool(ruling and (ruling.comment or ruling.is_override))
    return (
        is_marked,
        is_written_on,
        bool(ruling),
        has_an_answer(submission),
        submission.submitted_at,
        submission.pk,
    )


def has_an_answer(submission: Submission) -> bool:
    """Boxes on paper that look empty have none, even before the teacher has agreed."""
    if submission.presence != Submission.Presence.ANSWERED:
        return False
    return bool(submission.text) or not (
        hasattr(submission, "cutout") and submission.cutout.is_empty
    )


def rewrite(submission: Submission, text: str) -> None:
    """Put another text in its place, and keep the first. The caller has it checked again."""
    first = submission.first_text or submission.text
    submission.first_text = "" if text == first else first
    submission.text, submission.steps = text, split_steps(text)
    submission.save(update_fields=["first_text", "text", "steps"])
    Result.objects.filter(submission=submission).delete()  # It points into the old steps.


def tidied(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def _submission(assignment: Assignment, work: WrittenSolution) -> Submission:
    text = tidied(work.text)
    return Submission(
        assignment_id=assignment.pk,
        problem_id=work.problem.pk,
        student_id=work.student.pk,
        counts=False,
        text=text,
        powers_lost=work.powers_lost,
        source_time=work.source_time,
        steps=split_steps(text),
        presence=Submission.Presence.ANSWERED if text else Submission.Presence.BLANK,
    )
