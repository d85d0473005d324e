"""Turning drafts into attempts, and attempts back into drafts."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from tutor.classes.models import Student
from tutor.guarding import digest
from tutor.marking.arrivals import take_in
from tutor.marking.hand_in import tidied
from tutor.marking.models import Submission
from tutor.portal import drafts
from tutor.portal.models import Draft, Opening, Receipt
from tutor.portal.refusals import RefusedError
from tutor.portal.work import Kind, Task, task_of, tasks_of
from tutor.retries import exercises
from tutor.retries.models import Retry
from tutor.scans.models import Scan

CHANGED = "This has changed since the page was opened. Reload the page, and have another look."


def token(tasks: Sequence[Task]) -> str:
    """It names the drafts as the student saw them."""
    return digest([(x.problem.pk, x.draft().text, x.draft().photo_id) for x in tasks])


@transaction.atomic
def hand_in(opening: Opening, student: Student, seen: str) -> None:
    """Sending it twice does no harm."""
    opening.assignment.paper.take_turn()
    tasks = tasks_of(opening, student)
    writable = [task for task in tasks if task.can_write]
    if not writable and not all(task.handed_in for task in tasks):
        raise RefusedError("This is closed, so it was not handed in. Your teacher can take it in.")
    if writable and seen != token(writable):
        raise RefusedError(CHANGED)
    _store(writable, is_last=True)


@transaction.atomic
def hand_in_one(opening: Opening, student: Student, problem: int, text: str) -> None:
    """In practice, each problem is checked as soon as it is done."""
    opening.assignment.paper.take_turn()
    tasks = tasks_of(opening, student)
    task = next(each for each in tasks if each.problem.pk == problem)
    if not opening.is_practice:
        raise RefusedError(CHANGED)
    if _is_to_send(task, Kind.FIRST, text):
        _store([task], is_last=all(each.handed_in for each in tasks if each is not task))


@transaction.atomic
def collect(opening: Opening, student: Student) -> bool:
    """For the teacher: take what a student has saved, as of when they saved it."""
    opening.assignment.paper.take_turn()
    tasks = [x for x in tasks_of(opening, student) if not (x.handed_in and x.draft().is_empty)]
    times = [task.draft().saved_at for task in tasks if not task.draft().is_empty]
    if times and _store(tasks, is_last=True):
        opening.assignment.receipts.filter(student=student).update(handed_in_at=max(times))
    return bool(times)


@transaction.atomic
def reopen(opening: Opening, student: Student) -> None:
    """What they handed in stands until they hand in something else. An unsent draft is kept."""
    opening.assignment.paper.take_turn()
    for task in tasks_of(opening, student):
        draft = drafts.stored(task.draft())
        if (work := task.handed_in) and draft.is_empty:
            draft.text, draft.is_transcript = work.text, work.is_transcript
            draft.photo = work.scan if work.scan and work.scan.problem_id else None
            draft.version, draft.writer = draft.version + 1, ""
        draft.is_reopened = True
        draft.save()


@transaction.atomic
def close_again(opening: Opening, student: Student) -> None:
    """Their drafts are kept, unless they are only what was handed in."""
    opening.assignment.paper.take_turn()
    opening.assignment.drafts.filter(student=student).update(is_reopened=False)
    for task in tasks_of(opening, student):
        if (draft := task.drafts.get(Kind.FIRST)) and (draft.is_empty or _is_as_before(task)):
            draft.delete()


@transaction.atomic
def retry(opening: Opening, student: Student, problem: int, text: str) -> None:
    opening.assignment.paper.take_turn()
    task = task_of(opening, student, problem)
    if not _is_to_send(task, Kind.RETRY, text):
        return
    assert task.counted
    draft, earlier = task.draft(Kind.RETRY), [task.counted, *(x.attempt for x in task.tries)]
    attempt = _attempt(draft, purpose=Submission.Purpose.CORRECTION, counts=False)
    if attempt.text == task.to_retry_from() or attempt.steps in (each.steps for each in earlier):
        raise RefusedError("You have not changed anything yet. That has not used up a try.", 400)
    had_help = bool(task.hint) or any(each.had_help for each in task.counted.retries.all())
    take_in(opening.assignment, [attempt], is_urgent=True)
    Retry.objects.create(first=task.counted, attempt=attempt, had_help=had_help)
    draft.delete()


def try_exercise(opening: Opening, student: Student, problem: int, text: str) -> None:
    task = task_of(opening, student, problem)
    if _is_to_send(task, Kind.FRESH, text) and task.exercise:
        steps = drafts.steps_of(text)
        if steps in (each["steps"] for each in task.exercise.tries):
            raise RefusedError("You have tried that already. That has not used up a try.", 400)
        exercises.try_it(task.exercise, steps)
        task.draft(Kind.FRESH).delete()


def _is_to_send(task: Task, kind: str, text: str) -> bool:
    """False if the page is out of date, as after a second click. It is then shown afresh."""
    if not task.allows(kind):
        return False
    if tidied(text) != tidied((draft := task.draft(kind)).text):
        raise RefusedError(CHANGED)
    if draft.is_empty:
        raise RefusedError("Write your working first.", 400)
    return True


def _store(tasks: Sequence[Task], *, is_last: bool) -> bool:
    """Says whether anything was new."""
    if not tasks:
        return False
    opening, student = tasks[0].opening, tasks[0].student
    new = [_attempt(task.draft(), counts=True) for task in tasks if not _is_as_before(task)]
    take_in(opening.assignment, new, is_urgent=opening.is_practice)
    Scan.objects.filter(pk__in=[each.scan_id for each in new]).update(confirmed_at=timezone.now())
    Draft.objects.filter(pk__in=[task.draft().pk for task in tasks]).delete()
    here = {"assignment": opening.assignment, "student": student}
    replaced = [each.problem_id for each in new]
    Draft.objects.filter(**here, problem__in=replaced).delete()  # Retries of the old attempts.
    if is_last:
        Receipt.objects.get_or_create(assignment=opening.assignment, student=student)
    if new:
        Receipt.objects.filter(**here).update(handed_in_at=timezone.now())
    return bool(new)


def _is_as_before(task: Task) -> bool:
    """Nothing takes the place of work on paper by being left empty."""
    before, draft = task.counted, task.draft()
    if before is None:
        return False
    photo = before.scan_id if before.scan and before.scan.problem_id else None
    return (tidied(draft.text), draft.photo_id) == (before.text, photo)


def _attempt(draft: Draft, **fields: object) -> Submission:
    text, photo = tidied(draft.text), draft.photo
    return Submission(
        assignment_id=draft.assignment_id,
        problem_id=draft.problem_id,
        student_id=draft.student_id,
        text=text,
        steps=drafts.steps_of(text),
        scan=photo,
        presence=Submission.Presence.BLANK if draft.is_empty else Submission.Presence.ANSWERED,
        is_confirmed=bool(text),
        is_transcript=bool(text) and (draft.is_transcript or bool(photo and photo.draft)),
        **fields,
    )
