from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from correction import ErrorType, correct, split_steps
from tutor.access import own_assignment, own_page, own_scan
from tutor.marking.hand_in import recount
from tutor.marking.marks import suggestion
from tutor.pages import TeacherRequest, bound, confirm_deletion
from tutor.scans import pages
from tutor.scans.forms import TranscriptForm

ANSWER_CHARACTERS = 60


def show_scan(request: TeacherRequest, pk: int) -> HttpResponse:
    scan = own_scan(request, pk)
    if hasattr(scan, "booklet"):
        return redirect("names", scan.assignment_id)
    if request.method == "POST":
        with transaction.atomic():
            scan.assignment.paper.take_turn()
            form = bound(TranscriptForm, request, scan=own_scan(request, pk))
            if form.is_valid():
                form.save(request.user)
    else:
        form = bound(TranscriptForm, request, scan=scan)
    waiting = scan.assignment.scans.filter(confirmed_at=None, problem=None).exclude(pk=pk)
    following = waiting.filter(pk__gt=pk).first() or waiting.first()
    if not form.is_valid():
        context = {"scan": scan, "assignment": scan.assignment, "following": following}
        return render(request, "scans/scan.html", context | {"form": form})
    student = form.cleaned_data["student"]
    if aside := [each.problem.label for each in scan.submissions.filter(counts=False)]:
        problems = f"problem{pluralize(aside)} {get_text_list(list(aside), 'and')}"
        messages.warning(
            request,
            f"Noted {student}'s work. For {problems}, another attempt is the one that counts.",
        )
    else:
        messages.success(request, f"Saved {student}'s work.")
    return redirect(following or scan.assignment)


@require_POST
def split_scan(request: TeacherRequest, pk: int) -> HttpResponse:
    with transaction.atomic():
        own_scan(request, pk).assignment.paper.take_turn()
        scan = own_scan(request, pk)
        keys = list(scan.pages.values_list("pk", flat=True))
        each, at = request.POST.get("each", "")[:4], request.POST.get("at")
        starts = [key for key in keys[1:] if str(key) == at]
        if not at and each.isdecimal() and int(each):
            starts = keys[int(each) :: int(each)]
        if not starts or hasattr(scan, "booklet"):
            has = f"{len(keys)} page{pluralize(keys)}"
            messages.warning(request, f"Nothing was split. This scan has only {has}.")
        else:
            pages.split(scan, starts)
            messages.success(request, f"Split it into {len(starts) + 1} scans. This is the first.")
    return redirect(scan)


def delete_scan(request: TeacherRequest, pk: int) -> HttpResponse:
    scan = own_scan(request, pk)
    if request.method != "POST":
        loses = "Its pictures will be deleted. Anything that you typed or marked from it stays."
        return confirm_deletion(request, "Delete this scan?", loses, scan)
    is_script = hasattr(scan, "booklet")
    with transaction.atomic():
        scan.assignment.paper.take_turn()
        scan.submissions.filter(text="", decision=None).delete()
        scan.delete()
        recount(scan.assignment)
    messages.success(request, "Deleted the scan.")
    return redirect("names", scan.assignment_id) if is_script else redirect(scan.assignment)


@cache_control(private=True, no_cache=True)
def show_page(request: TeacherRequest, pk: int) -> FileResponse:
    return FileResponse(own_page(request, pk).image.open(), content_type="image/jpeg")


@require_POST
def turn_page(request: TeacherRequest, pk: int) -> HttpResponse:
    page = own_page(request, pk)
    if not page.is_straight:
        pages.turn(page)
    return render(request, "scans/page.html", {"page": page})


@require_POST
def read_lines(request: TeacherRequest, pk: int, problem_pk: int) -> HttpResponse:
    """How what is being typed would be read. A final answer alone also gets a suggested mark."""
    problem = get_object_or_404(own_assignment(request, pk).paper.problems, pk=problem_pk)
    text = request.POST.get(f"problem-{problem_pk}", "")
    context: dict[str, Any] = {"text": text, "problem": problem}
    if len(text) <= ANSWER_CHARACTERS and len(steps := split_steps(text)) == 1:
        result = correct(problem.for_engine(), steps)
        mark = suggestion(problem, steps, result.as_json(), on_paper=True)
        context |= {
            "result": result,
            "mark": None if result.error_type is ErrorType.INCOMPLETE else mark,
        }
    return render(request, "scans/reading.html", context)
