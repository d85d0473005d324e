"""The assignment's page for paper: printing, scanning, and what was left over."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from tutor.access import own_assignment, own_leftover
from tutor.assignments.models import Assignment
from tutor.audit import log
from tutor.intake.troubles import UnreadableError
from tutor.pages import TeacherRequest, bound
from tutor.printing.views import as_pdf
from tutor.stacks import gathering, placing, printing, queueing, uploads
from tutor.stacks.forms import NamesForm, PlaceForm, PrintForm
from tutor.stacks.models import Booklet, Leftover, Stack
from tutor.stacks.overview import Overview
from tutor.workers.models import checkers


def show_paper(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    form = bound(PrintForm, request, assignment=assignment)
    if form.is_valid():
        try:
            spares, both_sides = form.cleaned_data["spares"], form.cleaned_data["both_sides"]
            pdf = printing.booklets(assignment, form.students, spares, both_sides=both_sides)
            return as_pdf(pdf, assignment.paper, "booklets")
        except UnreadableError as error:
            form.add_error(None, str(error))
    context = {
        "assignment": assignment,
        "form": form,
        "overview": Overview(assignment),
        "checkers": checkers(),
        "accepted": uploads.ACCEPTED,
        "most_bytes": uploads.MOST_BYTES,
        "largest_file": uploads.LARGEST_FILE,
        "too_large": uploads.TOO_LARGE,
    }
    return render(request, "stacks/paper.html", context)


@require_POST
def add_stack(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    try:
        if not Overview(assignment).can_scan:
            raise UnreadableError("Print booklets first, or draw the boxes on your own worksheet.")
        uploads.store(assignment, request.FILES.getlist("files"))
        transaction.on_commit(queueing.sweep, robust=True)
    except UnreadableError as error:
        messages.warning(request, f"Nothing was added. {error}")
    return _to_scans(assignment)


@require_POST
def clear_up(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    assignment.stacks.filter(state=Stack.State.FAILED).delete()
    assignment.leftovers.filter(image="").delete()
    return _to_scans(assignment)


def show_leftover(request: TeacherRequest, pk: int) -> HttpResponse:
    leftover = own_leftover(request, pk)
    assignment, action = leftover.assignment, request.POST.get("do")
    with transaction.atomic():
        if action:
            assignment.paper.take_turn()
            leftover = own_leftover(request, pk)
        form = PlaceForm(
            request.POST if action == "place" else None, leftover=leftover, label_suffix=""
        )
        rival = leftover.booklet and placing.page_of(leftover.booklet, leftover.number)
        if action == "delete" or not leftover.image:
            if action:
                leftover.delete()
        elif action == "instead" and rival:
            _put_in_its_place(leftover)
            log.note(
                request.user, f"Replaced a scanned page of {assignment}", assignment.school_class
            )
        elif form.is_valid():
            form.save()
        else:
            context = {"assignment": assignment, "leftover": leftover, "form": form, "rival": rival}
            return render(request, "stacks/leftover.html", context)
    following = assignment.leftovers.exclude(image="").filter(pk__gt=pk).first()
    return redirect("leftover", following.pk) if following else _to_scans(assignment)


def match_names(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    if request.method != "POST":
        form = bound(NamesForm, request, assignment=assignment)
    else:
        with transaction.atomic():
            assignment.paper.take_turn()
            if (form := bound(NamesForm, request, assignment=assignment)).is_valid():
                form.save()
                log.note(request.user, f"Named scripts of {assignment}", assignment.school_class)
                apart = request.POST.get("separate", "")
                nameless = Booklet.objects.filter(layout__assignment=assignment, student=None)
                for each in nameless.filter(pk=apart[:18] if apart.isdecimal() else 0, token=None):
                    gathering.separate(each)
                return redirect("names", pk) if apart else _to_scans(assignment)
    return render(request, "stacks/names.html", {"assignment": assignment, "form": form})


def _put_in_its_place(leftover: Leftover) -> None:
    assert leftover.booklet
    assert leftover.number
    image, is_straight = leftover.read(), leftover.is_straight
    placing.place(
        leftover.booklet, leftover.number, image, leftover.digest, is_straight=is_straight
    )
    leftover.delete()


def _to_scans(assignment: Assignment) -> HttpResponse:
    return redirect("on-paper", assignment.pk)
