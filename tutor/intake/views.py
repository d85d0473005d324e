from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from tutor.access import own_assignment, own_class
from tutor.intake import importing
from tutor.intake.forms import SolutionForm, TableForm
from tutor.intake.rosters import read_roster
from tutor.intake.work import read_work
from tutor.marking.hand_in import Work, hand_in
from tutor.pages import TeacherRequest, bound


def import_roster(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    form = bound(TableForm, request, read=read_roster)
    report = None
    if form.is_valid():
        report = importing.import_roster(school_class, form.reading, request.user)
        _announce(request, report, "student")
        if not report.troubles:
            return redirect(school_class)
    context = {"form": form, "report": report, "school_class": school_class}
    return render(request, "intake/roster.html", context)


def upload_work(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    form = bound(TableForm, request, read=read_work)
    report = None
    if form.is_valid():
        report = importing.import_work(assignment, form.reading)
        _announce(request, report, "solution")
        if not report.troubles:
            return redirect(assignment)
    context = {"form": form, "report": report, "assignment": assignment}
    return render(request, "intake/work.html", context)


def paste_solution(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    form = bound(SolutionForm, request, assignment=assignment)
    if form.is_valid():
        if new := hand_in(assignment, [Work(**form.cleaned_data)]):
            return redirect(new[0])
        form.add_error("text", "This student has already handed in exactly this solution.")
    return render(request, "intake/solution.html", {"form": form, "assignment": assignment})


def _announce(request: TeacherRequest, report: importing.Report, noun: str) -> None:
    text = f"Added {report.added:,} {noun}{pluralize(report.added)}."
    if known := report.already_there:
        text += f" {known:,} {pluralize(known, 'was,were')} already here."
    messages.success(request, text)
