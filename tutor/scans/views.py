from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from tutor.access import own_page, own_scan
from tutor.pages import TeacherRequest, bound, confirm_deletion
from tutor.scans import pages
from tutor.scans.forms import TranscriptForm


def show_scan(request: TeacherRequest, pk: int) -> HttpResponse:
    scan = own_scan(request, pk)
    waiting = scan.assignment.scans.filter(confirmed_at=None).exclude(pk=pk)
    following = waiting.filter(pk__gt=pk).first() or waiting.first()
    form = bound(TranscriptForm, request, scan=scan)
    if not form.is_valid():
        context = {
            "form": form,
            "scan": scan,
            "assignment": scan.assignment,
            "following": following,
        }
        return render(request, "scans/scan.html", context)
    count, student = form.save(), form.cleaned_data["student"]
    messages.success(request, f"Checking {count} solution{pluralize(count)} by {student}.")
    return redirect(following or scan.assignment)


def delete_scan(request: TeacherRequest, pk: int) -> HttpResponse:
    scan = own_scan(request, pk)
    if request.method != "POST":
        loses = "Its pictures will be deleted. Any solutions that were typed from it stay."
        return confirm_deletion(request, "Delete this scan?", loses, scan)
    scan.delete()
    messages.success(request, "Deleted the scan.")
    return redirect(scan.assignment)


@cache_control(private=True, no_cache=True)
def show_page(request: TeacherRequest, pk: int) -> FileResponse:
    return FileResponse(own_page(request, pk).image.open(), content_type="image/jpeg")


@require_POST
def turn_page(request: TeacherRequest, pk: int) -> HttpResponse:
    page = own_page(request, pk)
    pages.turn(page)
    return render(request, "scans/page.html", {"page": page})


@require_POST
def read_lines(request: TeacherRequest) -> HttpResponse:
    """How the text in the box that is being typed in would be read."""
    text = request.POST.get(request.headers.get("HX-Trigger-Name", ""), "")
    return render(request, "scans/reading.html", {"text": text})
