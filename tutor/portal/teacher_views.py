"""The teacher's controls: opening an assignment, following it, and releasing feedback."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from tutor.access import own_assignment
from tutor.audit import log
from tutor.classes.models import Student
from tutor.marking.markbook import markbook_for
from tutor.pages import TeacherRequest
from tutor.portal import codes, sending
from tutor.portal.addresses import address_for
from tutor.portal.forms import HandingInForm, ReleaseForm
from tutor.portal.models import Opening
from tutor.portal.register import register_for


def show_online(request: TeacherRequest, pk: int) -> HttpResponse:
    opening, action = _opening(request, pk), request.POST.get("do")
    if action in ("close", "withdraw"):
        return _shut(request, opening, action)
    handing_in = HandingInForm(request.POST if action == "open" else None, opening)
    release = ReleaseForm(request.POST if action in ("release", "save") else None, opening)
    if handing_in.is_valid():
        handing_in.store(takes_work=True)
        codes.issue(opening.assignment.school_class)
        practice = ", for practice" * handing_in.cleaned_data["is_practice"]
        return _done(request, opening, f"Set {opening.assignment} to be handed in online{practice}")
    if release.is_valid():
        if action != "release":
            release.store()
            return _done(request, opening, f"Saved what is shown of {opening.assignment}")
        release.release()
        codes.issue(opening.assignment.school_class)
        return _done(request, opening, f"Released the feedback on {opening.assignment}")
    context = {
        "assignment": opening.assignment,
        "opening": opening,
        "address": address_for(request, opening),
        "handing_in": handing_in,
        "release": release,
        "register": register_for(opening),
        "markbook": markbook_for(opening.assignment),
    }
    return render(request, "portal/teacher/online.html", context)


def show_register(request: TeacherRequest, pk: int) -> HttpResponse:
    opening = _opening(request, pk)
    context = {"assignment": opening.assignment, "register": register_for(opening)}
    return render(request, "portal/teacher/register.html", context | {"opening": opening})


def show_link(request: TeacherRequest, pk: int) -> HttpResponse:
    """For the projector, so it names nobody."""
    opening = _opening(request, pk)
    context = {"assignment": opening.assignment, "address": address_for(request, opening)}
    return render(request, "portal/teacher/link.html", context | {"opening": opening})


@require_POST
def change_for_one(request: TeacherRequest, pk: int) -> HttpResponse:
    opening, chosen = _opening(request, pk), request.POST.get("student", "")
    school_class = opening.assignment.school_class
    students = Student.objects.filter(enrolments__school_class=school_class).distinct()
    student = get_object_or_404(students, pk=chosen if chosen.isdecimal() else 0)
    match request.GET.get("do"):
        case "collect":
            is_taken = sending.collect(opening, student)
            said = f"Took in {student}'s draft." if is_taken else f"{student} has no draft now."
        case "close":
            sending.close_again(opening, student)
            said = f"It is no longer reopened for {student}."
        case _:
            sending.reopen(opening, student)
            said = f"Reopened it for {student}. What they hand in will replace their earlier work."
    log.note(request.user, f"Changed {opening.assignment} for one student", school_class)
    messages.success(request, said)
    return redirect("online", pk)


def _opening(request: TeacherRequest, pk: int) -> Opening:
    return Opening.objects.get_or_create(assignment=own_assignment(request, pk))[0]


def _shut(request: TeacherRequest, opening: Opening, action: str) -> HttpResponse:
    row, title = Opening.objects.filter(pk=opening.pk), opening.assignment
    if action == "close":
        row.update(takes_work=False)
        return _done(request, opening, f"Stopped taking {title} online")
    row.update(released_at=None, is_practice=False)
    return _done(request, opening, f"Hid the feedback on {title}")


def _done(request: TeacherRequest, opening: Opening, action: str) -> HttpResponse:
    log.note(request.user, action, opening.assignment.school_class)
    messages.success(request, f"{action}.")
    return redirect("online", opening.assignment_id)
