"""Deleting records, along with whatever nothing else would lead to afterwards."""

from django.db import connection, transaction

from tutor.assignments.models import Assignment, Paper, Problem
from tutor.assignments.parts import discard_idle_stems
from tutor.classes.models import Enrolment, SchoolClass, Student
from tutor.intake.models import Import
from tutor.marking.hand_in import recount
from tutor.marking.models import Submission
from tutor.marking.planning import enqueue
from tutor.privacy.blotting import remember_mentions
from tutor.scans.models import Scan
from tutor.sharing import separate_strangers
from tutor.stacks.models import Booklet


@transaction.atomic
def delete_class(school_class: SchoolClass) -> None:
    school_class.take_turn()
    for assignment in school_class.assignments.all():
        delete_assignment(assignment)
    school_class.delete()
    leave_no_trace()


@transaction.atomic
def delete_student(student: Student) -> None:
    for enrolment in student.enrolments.all():
        delete_enrolment(enrolment)
    Student.objects.filter(pk=student.pk).delete()
    leave_no_trace()


@transaction.atomic
def delete_enrolment(enrolment: Enrolment) -> None:
    """Take a student out of a class as if they had never been in it, with their work there."""
    student, school_class = enrolment.student_id, enrolment.school_class
    school_class.take_turn()
    remember_mentions(Student.objects.filter(pk=student), school_class)
    for assignment in school_class.assignments.select_related("paper"):
        assignment.paper.take_turn()
        for rows in (assignment.drafts, assignment.receipts, assignment.scans):
            rows.filter(student=student).delete()
        Booklet.objects.filter(layout__assignment=assignment, student=student).delete()
        deleted, _ = assignment.submissions.filter(student=student).delete()
        if deleted:
            enqueue(assignment.paper)
    school_class.enrolments.filter(student=student).delete()
    leave_no_trace()


@transaction.atomic
def delete_assignment(assignment: Assignment) -> None:
    assignment.school_class.take_turn()
    assignment.paper.take_turn()
    assignment.delete()
    Paper.objects.filter(pk=assignment.paper_id, assignments=None).delete()
    transaction.on_commit(empty_the_journal, robust=True)


@transaction.atomic
def delete_problem(problem: Problem) -> None:
    for school_class in SchoolClass.objects.filter(assignments__paper=problem.paper).order_by("pk"):
        school_class.take_turn()
    problem.paper.take_turn()
    problem.delete()
    discard_idle_stems(problem.paper)
    enqueue(problem.paper)


@transaction.atomic
def delete_submission(submission: Submission) -> None:
    """With its retries. If it was the one that counted, the latest original takes its place."""
    submission.assignment.paper.take_turn()
    Submission.objects.filter(retry__first=submission, counts=False).delete()
    submission.delete()
    # A student's photo of one problem can be reached only through its solution.
    alone = {"problem__isnull": False, "submissions": None, "drafts": None}
    Scan.objects.filter(pk=submission.scan_id or 0, **alone).delete()
    recount(submission.assignment)


def leave_no_trace() -> None:
    """Delete the students who are in no class, and the old details that imports kept of them.
    Part any classes that only what was deleted had linked."""
    Student.objects.filter(enrolments=None, submissions=None, scans=None).delete()
    separate_strangers()
    label = Student._meta.label
    for record in Import.objects.filter(changed__icontains=label):
        named = {pk for model, pk, *_ in record.changed if model == label}
        if gone := named - set(Student.objects.filter(pk__in=named).values_list("pk", flat=True)):
            record.changed = [x for x in record.changed if x[0] != label or x[1] not in gone]
            record.save(update_fields=["changed"])
    transaction.on_commit(empty_the_journal, robust=True)


def empty_the_journal() -> None:
    """SQLite overwrites what is deleted, but its write-ahead log still has the older pages.

    Writers wait while this waits for readers, so it soon gives up. The web server does it hourly.
    """
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute("PRAGMA busy_timeout=2000")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                cursor.execute(f"PRAGMA busy_timeout={usual:d}")
