from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from tutor.access import own_assignment, own_submission
from tutor.assignments.models import Assignment
from tutor.marking.markbook import Cell, markbook_for
from tutor.marking.models import Submission
from tutor.marking.outcomes import outcome_of
from tutor.marking.side_by_side import side_by_side
from tutor.pages import TeacherRequest, bound
from tutor.review import deciding
from tutor.review.forms import DecisionForm, TextForm, token
from tutor.review.groups import queue_of
from tutor.review.marks import mark_for

MOVED_ON = "This work has been checked or decided again since you opened it. Have another look."


def desk(request: TeacherRequest, pk: int) -> HttpResponse:
    """The group that holds the solution `at`, or else the first in the queue."""
    assignment = own_assignment(request, pk)
    markbook = markbook_for(assignment, in_full=True)
    queue, at = queue_of(markbook), request.GET.get("at", "")
    context: dict[str, Any] = {"assignment": assignment, "markbook": markbook, "queue": queue}
    holding = (n for n, g in enumerate(queue) if at in (str(each.pk) for each in g.submissions))
    place = next(holding, None)
    if request.method == "POST" and place is None:
        messages.warning(request, MOVED_ON)
        return redirect("desk", pk)
    if not queue:
        return render(request, "review/done.html", context)
    place = place or 0
    group, previous, following = queue[place], queue[place - 1], queue[(place + 1) % len(queue)]
    form = bound(DecisionForm, request, submissions=group.submissions)
    ticked = request.POST.getlist("others")
    if form.is_valid():
        decided = form.save(request.user, ticked)
        _announce(request, decided)
        unticked = [each for each in group.submissions if each not in decided]
        return redirect(_desk_at(assignment, [*unticked, following.example][0]))
    others = [
        (
            each,
            mark_for(each),
            side_by_side(each),
            token(each),
            token(each) in ticked or not form.is_bound,
        )
        for each in form.others
    ]
    context |= _shown(form) | {
        "place": place + 1,
        "others": others,
        "here": _desk_at(assignment, group.example),
        "previous": _desk_at(assignment, previous.example),
        "following": _desk_at(assignment, following.example),
    }
    return render(request, "review/desk.html", context)


def show_solution(request: TeacherRequest, pk: int) -> HttpResponse:
    submission = own_submission(request, pk)
    form = bound(DecisionForm, request, submissions=[submission])
    from_desk = "desk" in request.GET
    if form.is_valid():
        _announce(request, form.save(request.user, ()))
        return redirect("desk", submission.assignment_id) if from_desk else redirect(submission)
    previous, following = submission.neighbours()
    context = {"attempts": submission.attempts(), "previous": previous, "following": following}
    history = {"entries": submission.entries.select_related("teacher")}
    return render(request, "review/solution.html", _shown(form) | context | history)


@require_POST
def approve_proved(request: TeacherRequest, pk: int) -> HttpResponse:
    proved = markbook_for(own_assignment(request, pk), in_full=True).proved_drafts
    if proved:
        deciding.decide(proved, request.user)
        _announce(request, proved)
    else:
        messages.info(request, "There are no proved drafts left to approve.")
    return redirect("desk", pk)


@require_POST
def undo(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    if not (undone := deciding.undo(assignment, request.user)):
        messages.info(request, "There is nothing to undo, or a colleague has changed it since.")
        return redirect("desk", pk)
    messages.success(request, f"Took back your last change, to {_named(undone)}.")
    is_queued = outcome_of(Submission.objects.get(pk=undone[0].pk)).awaits_review
    return redirect(_desk_at(assignment, undone[0]) if is_queued else undone[0])


@require_POST
def reopen(request: TeacherRequest, pk: int) -> HttpResponse:
    submission = own_submission(request, pk)
    deciding.reopen(submission, request.user)
    return redirect(submission)


def edit_text(request: TeacherRequest, pk: int) -> HttpResponse:
    submission = own_submission(request, pk)
    if submission.scan or not submission.text:
        return redirect(submission.scan or submission)
    form = bound(TextForm, request, initial={"text": submission.text})
    if not form.is_valid():
        context = {"form": form, "submission": submission, "assignment": submission.assignment}
        return render(request, "review/text.html", context)
    if form.cleaned_data["text"] != submission.text:
        deciding.retype(submission, request.user, form.cleaned_data["text"])
    return redirect(submission)


def _shown(form: DecisionForm) -> dict[str, Any]:
    submission = form.example
    return {
        "form": form,
        "warning": MOVED_ON * form.has_moved_on,
        "assignment": submission.assignment,
        "submission": submission,
        "problem": submission.problem,
        "outcome": form.outcome,
        "referral": submission.current_referral,
        "marking": side_by_side(submission),
        "earlier_parts": [Cell(part, outcome_of(part)) for part in submission.earlier_parts()],
    }


def _desk_at(assignment: Assignment, submission: Submission) -> str:
    return reverse("desk", args=[assignment.pk], query={"at": submission.pk})


def _announce(request: TeacherRequest, decided: Sequence[Submission]) -> None:
    messages.success(request, f"Saved your decision on {_named(decided)}.")


def _named(submissions: Sequence[Submission]) -> str:
    if len(submissions) == 1:
        return f"{submissions[0].student}'s solution to problem {submissions[0].problem}"
    return f"{len(submissions)} solutions"
