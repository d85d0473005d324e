from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from tutor import deletion, leases
from tutor.access import own_assignment, own_submission
from tutor.audit import log
from tutor.marking import jobs, referrals
from tutor.marking.hand_in import make_it_count
from tutor.marking.markbook import markbook_for
from tutor.pages import TeacherRequest, confirm_deletion
from tutor.portal.register import late_students
from tutor.stacks.models import Cutout
from tutor.stacks.overview import Overview
from tutor.workers.models import checkers


def show_assignment(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    scans = (
        assignment.scans.filter(problem=None, booklet=None).select_related("student").defer("draft")
    )
    context = {
        "assignment": assignment,
        "markbook": markbook_for(assignment),
        "paper": Overview(assignment),
        "late": late_students(assignment),
        "checkers": checkers(),
        "scans": scans,
        "awaits_transcripts": any(scan.is_awaited for scan in scans),
    }
    return render(request, "marking/assignment.html", context)


@require_POST
def retry(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    jobs.retry(assignment.submissions.all())
    referrals.retry(assignment.submissions.all())
    leases.retry(assignment.scans.all())
    leases.retry(Cutout.objects.filter(submission__assignment=assignment))
    return redirect(assignment)


@require_POST
def count_attempt(request: TeacherRequest, pk: int) -> HttpResponse:
    submission = own_submission(request, pk)
    with transaction.atomic(), log.changing([submission], request.user, "Counted this attempt"):
        make_it_count(submission)
    messages.success(request, "This attempt now counts, in the marks and on the dashboards.")
    return redirect(submission)


def delete_solution(request: TeacherRequest, pk: int) -> HttpResponse:
    submission = own_submission(request, pk)
    name = f"{submission.student}'s solution to problem {submission.problem}"
    if request.method != "POST":
        loses = "If there is an earlier attempt, that one will count instead."
        loses += " The student's retries of it will go too." * submission.retries.exists()
        return confirm_deletion(request, f"Delete {name}?", loses, submission)
    assignment = submission.assignment
    deletion.delete_submission(submission)
    action = f"Deleted a solution to problem {submission.problem} of {assignment}"
    log.note(request.user, action, assignment.school_class)
    messages.success(request, f"Deleted {name}.")
    return redirect(assignment)
