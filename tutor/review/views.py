from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from tutor.access import own_assignment, own_submission
from tutor.assignments.models import Assignment
from tutor.marking.markbook import Cell, markbook_for
from tutor.marking.marks import mark_for
from tutor.marking.models import Submission
from tutor.marking.outcomes import outcome_of
from tutor.marking.side_by_side import side_by_side
from tutor.pages import TeacherRequest, bound
from tutor.review import deciding, remembering, undoing
from tutor.review.forms import DecisionForm, TextForm, token
from tutor.review.groups import queue_of


def desk(request: TeacherRequest, pk: int) -> HttpResponse:
    """The group that holds the solution `at`, or else the first in the queue."""
    assignment = own_assignment(request, pk)
    markbook = markbook_for(assignment)
    queue, at = queue_of(markbook), _number(request.GET.get("at"))
    place = next((n for n, g in enumerate(queue) if at in [x.pk for x in g.submissions]), None)
    if request.method == "POST" and place is None:
        # It has been decided elsewhere. Its own page says so, and keeps what was typed.
        alone = reverse("solution", args=[at or 0], query={"desk": ""})
        return HttpResponseRedirect(alone, preserve_request=True)
    context: dict[str, Any] = {
        "assignment": assignment,
        "markbook": markbook,
        "queue": queue,
        "undoable": (last := undoing.last_action(assignment, request.user)),
    }
    if last and request.method != "POST":
        context["offer"] = _offer(request, last.reversals[0].submission, desk="")
    if not queue:
        return render(request, "review/done.html", context)
    place = place or 0
    previous, following = queue[place - 1], queue[(place + 1) % len(queue)]
    group = sorted(queue[place].submissions, key=lambda each: each.pk != at)
    form = bound(DecisionForm, request, submissions=group)
    ticked = request.POST.getlist("others")
    if form.is_valid():
        if not (decided := form.save(request.user, ticked)):
            return desk(request, pk)  # It changed just now, as the form will find.
        _announce(request, decided)
        unticked = [each for each in group if each not in decided]
        return redirect(_desk_at(assignment, [*unticked, following.example][0]))
    others = [
        {
            "submission": each,
            "mark": mark_for(each.as_draft() if form.is_afresh else each),
            "lines": side_by_side(each.as_draft() if form.is_afresh else each),
            "token": token(each),
            "is_ticked": token(each) in ticked or not form.is_refused,
        }
        for each in form.others
    ]
    context |= _shown(form) | {
        "place": place + 1,
        "others": others,
        "here": _desk_at(assignment, form.example),
        "previous": _desk_at(assignment, previous.example),
        "following": _desk_at(assignment, following.example),
    }
    return render(request, "review/desk.html", context)


def show_solution(request: TeacherRequest, pk: int) -> HttpResponse:
    submission = own_submission(request, pk)
    form = bound(DecisionForm, request, submissions=[submission])
    if form.is_valid():
        if not (decided := form.save(request.user, ())):
            return show_solution(request, pk)  # It changed just now, as the form will find.
        _announce(request, decided)
        from_desk = "desk" in request.GET
        return redirect("desk", submission.assignment_id) if from_desk else redirect(submission)
    previous, following = submission.neighbours()
    shown = (each.student for each in (previous, following) if each)
    submission.assignment.school_class.tell_apart(shown)
    context = {
        "is_awaited": submission.is_awaited,
        "attempts": submission.attempts(),
        "previous": previous,
        "following": following,
        "entries": submission.entries.select_related("teacher"),
        "undoable": undoing.last_action(submission.assignment, request.user, only=pk),
        "offer": None if form.is_refused else _offer(request, submission),
    }
    return render(request, "review/solution.html", _shown(form) | context)


@require_POST
def approve_proved(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    with transaction.atomic():
        assignment.paper.take_turn()
        deciding.decide(proved := markbook_for(assignment).proved_drafts, request.user)
    if proved:
        messages.success(request, f"Saved your decision on {_named(proved)}.")
    else:
        messages.info(request, "There are no proved drafts left to approve.")
    return redirect("desk", pk)


@require_POST
def undo(request: TeacherRequest, pk: int) -> HttpResponse:
    """From a solution's page it takes back `only` what was done to that solution."""
    assignment, only = own_assignment(request, pk), _number(request.GET.get("only"))
    if undone := undoing.undo(assignment, request.user, only, request.GET.get("action")):
        messages.success(request, f"Took back your last change, to {_named(undone)}.")
    else:
        messages.info(request, "There is nothing to undo, or it has been changed since.")
    if only:
        return redirect("solution", only)
    if not undone:
        return redirect("desk", pk)
    [first] = deciding.read_again(undone[:1])
    return redirect(_desk_at(assignment, first) if outcome_of(first).awaits_review else first)


@require_POST
def reopen(request: TeacherRequest, pk: int) -> HttpResponse:
    submission = own_submission(request, pk)
    with transaction.atomic():
        submission.assignment.paper.take_turn()
        submission = own_submission(request, pk)
        if is_as_seen := request.GET.get("seen") in (None, token(submission)):
            deciding.reopen(submission, request.user)
    if not is_as_seen:
        messages.warning(request, "Nothing was withdrawn: this has changed since you opened it.")
    return redirect(submission)


def edit_text(request: TeacherRequest, pk: int) -> HttpResponse:
    submission = own_submission(request, pk)
    is_cut_out = hasattr(submission, "cutout")
    if not is_cut_out and (submission.scan or not submission.text):
        return redirect(submission.scan or submission)
    form = bound(TextForm, request, text=submission.text)
    if not form.is_valid():
        context = {"form": form, "submission": submission, "assignment": submission.assignment}
        return render(request, "review/text.html", context)
    if form.cleaned_data["text"] != submission.text:
        deciding.retype(submission, request.user, form.cleaned_data["text"])
    return redirect(submission)


def _shown(form: DecisionForm) -> dict[str, Any]:
    """For returned work, `submission` has the new result and `stored` the old decision."""
    submission, stored = form.subject, form.example
    return {
        "form": form,
        "assignment": submission.assignment,
        "submission": submission,
        "stored": Cell(stored, outcome_of(stored)),
        "problem": submission.problem,
        "outcome": form.outcome,
        "referral": submission.current_referral,
        "marking": side_by_side(submission),
        "old_marking": side_by_side(stored) if form.is_afresh else None,
        "earlier_parts": [Cell(part, outcome_of(part)) for part in submission.earlier_parts()],
    }


def _offer(request: TeacherRequest, decided: Submission, **back: str) -> dict[str, Any] | None:
    if not (rule := remembering.offer_for(decided, request.user)):
        return None
    query = {"seen": token(decided), **back}
    return {"rule": rule, "url": reverse("remember", args=[decided.pk], query=query)}


def _number(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 19 else None


def _desk_at(assignment: Assignment, submission: Submission) -> str:
    return reverse("desk", args=[assignment.pk], query={"at": submission.pk})


def _announce(request: TeacherRequest, decided: Sequence[Submission]) -> None:
    """With what is now stored, so that no change of mark goes unseen."""
    first, marks = decided[0], {mark.number for mark in map(mark_for, decided) if mark}
    given = " or ".join(map(str, sorted(marks)))
    out_of = f", {given} out of {first.problem.total}" * bool(given)
    stored = f"your decision on {_named(decided)}: {outcome_of(first).summary}{out_of}"
    if first.counts:
        messages.success(request, f"Saved {stored}.")
    else:
        messages.warning(request, f"Noted {stored}. But another attempt is the one that counts.")


def _named(submissions: Sequence[Submission]) -> str:
    if len(submissions) == 1:
        return f"{submissions[0].student}'s solution to problem {submissions[0].problem}"
    return f"{len(submissions)} solutions"
