"""A signed-in student's pages. Their forms are sent by script, and get back where to go next."""

from typing import Any

from django import forms
from django.http import FileResponse, Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from tutor.portal import drafts, photos, sending, visits
from tutor.portal.models import Opening
from tutor.portal.refusals import Rate, RefusedError
from tutor.portal.visits import StudentRequest, for_students, own_opening
from tutor.portal.work import Kind, Task, receipt_of, task_of, tasks_of
from tutor.scans.models import Page
from tutor.stacks.pictures import picture_of

TOO_FAST = "That is too fast for Stepmend. Your work is still on this page."
SAVES = Rate("saves", 180, 60, TOO_FAST)
SENDS = Rate("sends", 30, 60, TOO_FAST)
PAGES = Rate("pages", 400, 60, "That is too many pages. Your work is saved.")
CLOSED = "This cannot be changed any more: it was handed in, or has closed. Reload the page."


class ChangeForm(forms.Form):
    base = forms.IntegerField(min_value=0, max_value=10**9)
    version = forms.IntegerField(min_value=0, max_value=10**9)
    writer = forms.RegexField(r"^\w{8,32}$")


@for_students
def show_home(request: StudentRequest) -> HttpResponse:
    receipts = set(request.student.receipts.values_list("assignment", flat=True))
    reopened = request.student.drafts.filter(is_reopened=True).values_list("assignment", flat=True)

    def is_done(opening: Opening) -> bool:
        """It may have come on paper, with no receipt."""
        if opening.assignment_id in receipts or not opening.is_open:
            return opening.assignment_id in receipts
        return {bool(task.handed_in) for task in tasks_of(opening, request.student)} == {True}

    listed = [
        (each, is_done(each), each.assignment_id in reopened)
        for each in visits.openings_for(request).order_by("-assignment__set_on", "-pk")
        if each.takes_work or each.shows_feedback or each.assignment_id in {*receipts, *reopened}
    ]
    return _page(request, "portal/home.html", {"listed": listed})


@for_students
def show_work(request: StudentRequest, short: str) -> HttpResponse:
    opening = own_opening(request, short)
    tasks = [task for task in tasks_of(opening, request.student) if task.is_shown]
    receipt = receipt_of(opening, request.student)
    context = {
        "opening": opening,
        "tasks": tasks,
        "receipt": receipt,
        "is_late": receipt and opening.is_late(receipt.handed_in_at),
        "can_hand_in": any(task.can_write for task in tasks),
        "is_reopened": any(task.is_reopened for task in tasks),
    }
    return _page(request, "portal/work.html", context)


@for_students
def show_task(request: StudentRequest, short: str, problem: int) -> HttpResponse:
    """One problem's part of the page, for as long as something is awaited."""
    PAGES.spend(request.student.pk)
    task = _shown_task(request, short, problem)
    return render(request, "portal/task.html", {"task": task, "opening": task.opening})


@for_students
def hand_in(request: StudentRequest, short: str) -> HttpResponse:
    opening = own_opening(request, short)
    if request.method == "POST":
        SENDS.spend(request.student.pk)
        sending.hand_in(opening, request.student, request.POST.get("seen", ""))
        return JsonResponse({"go": reverse("work", args=[short])})
    if not (tasks := [task for task in tasks_of(opening, request.student) if task.can_write]):
        return redirect("work", short)
    context = {"opening": opening, "tasks": tasks, "seen": sending.token(tasks)}
    return _page(request, "portal/hand_in.html", context)


@for_students
@require_POST
def save(request: StudentRequest, short: str, problem: int, kind: str) -> HttpResponse:
    SAVES.spend(request.student.pk)
    if not (form := ChangeForm(request.POST)).is_valid():
        raise RefusedError(sending.CHANGED, 400)
    change = drafts.Change(drafts.within_limits(request.POST.get("text", "")), **form.cleaned_data)
    task = task_of(own_opening(request, short), request.student, problem)
    if not task.allows(kind):
        raise RefusedError(CLOSED)
    other = drafts.save(task.new_draft(kind), change)
    reply: dict[str, Any] = {"version": (other or change).version}
    if other and other.text != change.text:
        reply["other"] = other.text
    lines = drafts.read_back(task.question(kind), change.text)
    return JsonResponse(
        reply | {"read": render_to_string("portal/readings.html", {"lines": lines})}
    )


@for_students
@require_POST
def send(request: StudentRequest, short: str, problem: int, kind: str) -> HttpResponse:
    SENDS.spend(request.student.pk)
    task = _shown_task(request, short, problem)
    actions = {
        Kind.FIRST: sending.hand_in_one,
        Kind.RETRY: sending.retry,
        Kind.FRESH: sending.try_exercise,
    }
    text = drafts.within_limits(request.POST.get("text", ""))
    actions[Kind(kind)](task.opening, request.student, problem, text)
    if kind == Kind.FIRST and receipt_of(task.opening, request.student):
        return JsonResponse({"go": reverse("work", args=[short])})  # The receipt is at its top.
    return _to_task(short, problem)


@for_students
@require_POST
def change_photo(request: StudentRequest, short: str, problem: int) -> HttpResponse:
    SENDS.spend(request.student.pk)
    if not (task := _shown_task(request, short, problem)).can_write:
        raise RefusedError(CLOSED)
    match request.POST.get("do"):
        case "remove":
            photos.detach(task.draft())
        case "use":
            photos.use_transcript(task.draft())
        case _:
            photos.attach(task.draft(), request.FILES.get("photo"))
    return _to_task(short, problem)


@for_students
def show_page(request: StudentRequest, short: str, problem: int, pk: int) -> FileResponse:
    """Only a photo that they sent themselves. A teacher's scan may have been given to the wrong
    student, and can have the teacher's notes on it."""
    task = _shown_task(request, short, problem)
    theirs = task.problem.photos.filter(student=request.student, assignment=task.opening.assignment)
    page = get_object_or_404(Page, pk=pk, scan__in=theirs)
    return FileResponse(page.image.open(), content_type="image/jpeg")


@for_students
def show_handwriting(request: StudentRequest, short: str, problem: int) -> HttpResponse:
    """The box with their mistake in it, which the teacher has therefore seen."""
    feedback = _shown_task(request, short, problem).feedback
    if not (feedback and (cutout := feedback.handwriting) and feedback.mark):
        raise Http404
    return HttpResponse(picture_of(cutout, pin=cutout.pin), content_type="image/jpeg")


@for_students
def show_picture(request: StudentRequest, short: str, problem: int, pk: int) -> HttpResponse:
    picture = get_object_or_404(_shown_task(request, short, problem).problem.pictures, pk=pk)
    return HttpResponse(picture.read(), content_type="image/jpeg")


@for_students
@require_POST
def stay(_: StudentRequest) -> HttpResponse:
    """Someone is still there, reading."""
    return HttpResponse(status=204)


def _shown_task(request: StudentRequest, short: str, problem: int) -> Task:
    if not (task := task_of(own_opening(request, short), request.student, problem)).is_shown:
        raise Http404
    return task


def _to_task(short: str, problem: int) -> JsonResponse:
    return JsonResponse({"refresh": reverse("task", args=[short, problem])})


def _page(request: StudentRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    PAGES.spend(request.student.pk)
    visits.open_page(request.visit)
    idle = visits.ON_A_SHARED_DEVICE.total_seconds()
    return render(request, template, context | {"visit": request.visit, "idle_seconds": int(idle)})
