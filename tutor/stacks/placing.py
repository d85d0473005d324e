"""Giving a page to its booklet, and a booklet to its student. The caller holds the paper's turn."""

from collections.abc import Mapping

from django.utils import timezone

from tutor.assignments.models import Assignment
from tutor.classes.models import Student
from tutor.files import jpeg
from tutor.marking.hand_in import has_an_answer, recount
from tutor.marking.models import Submission
from tutor.retries.models import Exercise, Retry
from tutor.scans.models import Page, Scan
from tutor.stacks.models import Booklet, Box, Cutout


def page_of(booklet: Booklet, number: int | None) -> Page | None:
    return Page.objects.filter(scan__booklet=booklet, number=number or 0).first()


def place(booklet: Booklet, number: int, image: bytes, digest: str, *, is_straight: bool) -> Page:
    """In place of any that is there. The solutions and their marks stay."""
    booklet.refresh_from_db()
    scan = booklet.scan or new_scan(booklet)
    old, fields = page_of(booklet, number), {"number": number, "is_straight": is_straight}
    page = scan.pages.create(image=jpeg(image), digest=digest, **fields)
    if old:
        kept = list(old.cutouts.values("problem_id", "submission_id", "is_empty"))
        old.delete()
        Cutout.objects.bulk_create(Cutout(page=page, **each) for each in kept)
    cut(page, booklet)
    return page


def new_scan(booklet: Booklet) -> Scan:
    """It is confirmed from the start, so that its whole pages are never sent to a model."""
    booklet.scan = Scan.objects.create(
        assignment_id=booklet.layout.assignment_id,
        student_id=booklet.student_id,
        name="A worksheet" if booklet.layout.is_drawn else "A booklet",
        confirmed_at=timezone.now(),
    )
    booklet.save(update_fields=["scan"])
    return booklet.scan


def cut(page: Page, booklet: Booklet) -> None:
    """Make or refresh a cut-out for each problem on the page."""
    from tutor.stacks.imaging import ink

    layout, pixels = booklet.layout, ink.from_jpeg(page.read())
    boxes = layout.boxes.filter(number=page.number or 0).exclude(kind=Box.Kind.NAME)
    blank = layout.blanks.filter(number=page.number or 0).first()
    printed = ink.from_jpeg(blank.read()) if blank and page.is_straight else None
    for problem in dict.fromkeys(box.problem_id for box in boxes if box.problem_id):
        insides = (box.rect.grown(0 if blank else -2) for box in boxes if box.problem_id == problem)
        is_empty = page.is_straight and all(ink.is_empty(pixels, x, printed) for x in insides)
        if not is_empty:  # If it was left blank, that was of a picture with nothing in it.
            missed = page.cutouts.filter(problem=problem, is_empty=True)
            Submission.objects.filter(cutout__in=missed).update(
                presence=Submission.Presence.ANSWERED
            )
        found = {"is_empty": is_empty}
        cutout, _ = page.cutouts.update_or_create(problem_id=problem, defaults=found)
        if booklet.student_id and not cutout.submission_id:
            _hand_in(cutout, booklet)


def give(assignment: Assignment, owners: Mapping[Booklet, Student | None]) -> None:
    """All at once, so that two can be swapped. Marks go with the handwriting that earned them.
    What a student has tried online since is their own, and the next owner must not see it."""
    moving = Submission.objects.filter(scan__booklet__in=owners)
    moving.update(counts=False)
    Retry.objects.filter(first__in=moving).delete()
    Exercise.objects.filter(submission__in=moving).delete()
    for booklet, student in owners.items():
        booklet.student = student
        booklet.save(update_fields=["student"])
        Scan.objects.filter(booklet=booklet).update(student=student)
        theirs = Submission.objects.filter(scan__booklet=booklet)
        if student:
            theirs.update(student=student)
        else:
            theirs.delete()
    for booklet in (each for each in owners if each.student_id):
        for cutout in Cutout.objects.filter(page__scan__booklet=booklet):
            _hand_in(cutout, booklet)
    recount(assignment)


def _hand_in(cutout: Cutout, booklet: Booklet) -> None:
    """Work that is there already still counts, unless it is nothing."""
    assert booklet.student_id
    work = cutout.submission or Submission(
        assignment_id=booklet.layout.assignment_id,
        problem_id=cutout.problem_id,
        student_id=booklet.student_id,
        scan_id=booklet.scan_id,
    )
    counted = work.attempts().filter(counts=True)
    work.counts = not any(each.ruling or has_an_answer(each) for each in counted)
    work.purpose = Submission.Purpose.ORIGINAL if work.counts else Submission.Purpose.RESIT
    if work.counts:
        counted.update(counts=False)
    work.save()
    cutout.submission = work
    cutout.save(update_fields=["submission"])
