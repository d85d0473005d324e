"""Deleting records, along with whatever nothing else would lead to afterwards."""

from django.db import transaction

from tutor.assignments.models import Assignment, Paper, Problem
from tutor.assignments.parts import discard_idle_stems
from tutor.classes.models import Enrolment, SchoolClass, Student
from tutor.marking.hand_in import recount
from tutor.marking.models import Submission
from tutor.marking.planning import enqueue


@transaction.atomic
def delete_class(school_class: SchoolClass) -> None:
    for assignment in school_class.assignments.all():
        delete_assignment(assignment)
    elsewhere = Enrolment.objects.exclude(school_class=school_class).values("student")
    Student.objects.filter(enrolments__school_class=school_class).exclude(pk__in=elsewhere).delete()
    school_class.delete()


@transaction.atomic
def delete_enrolment(enrolment: Enrolment) -> None:
    """Take back a student who should never have been in the class, with their work there."""
    student = enrolment.student
    for assignment in enrolment.school_class.assignments.select_related("paper"):
        assignment.paper.take_turn()
        assignment.scans.filter(student=student).delete()
        deleted, _ = assignment.submissions.filter(student=student).delete()
        if deleted:
            enqueue(assignment.paper)
    enrolment.delete()
    if not student.enrolments.exists():
        student.delete()


@transaction.atomic
def delete_assignment(assignment: Assignment) -> None:
    assignment.paper.take_turn()
    assignment.delete()
    Paper.objects.filter(pk=assignment.paper_id, assignments=None).delete()


@transaction.atomic
def delete_problem(problem: Problem) -> None:
    problem.paper.take_turn()
    problem.delete()
    discard_idle_stems(problem.paper)
    enqueue(problem.paper)


@transaction.atomic
def delete_submission(submission: Submission) -> None:
    """Delete one attempt. If it was the one that counted, the latest original takes its place."""
    submission.assignment.paper.take_turn()
    submission.delete()
    recount(submission.assignment)
