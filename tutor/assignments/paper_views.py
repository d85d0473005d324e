"""Pages about an assignment's problems as a whole."""

from collections import Counter

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from tutor.access import own_assignment, own_problems
from tutor.assignments import earlier
from tutor.assignments.appraisals import reports
from tutor.assignments.copying import add_copies
from tutor.assignments.forms import SearchForm
from tutor.assignments.parts import Parts
from tutor.intake.plans.wording import counted
from tutor.pages import TeacherRequest
from tutor.sharing import others_reached


def show_readiness(request: TeacherRequest, pk: int) -> HttpResponse:
    """Part of the assignment's page, which does not wait for it."""
    assignment = own_assignment(request, pk)
    found = reports(Parts(assignment.paper).problems.values())
    context = {
        "assignment": assignment,
        "badges": Counter(each.badge for each in found).most_common(),
        "doubted": [each for each in found if each.notes or each.problem.is_models_draft],
        "marks": sum(each.problem.total for each in found),
    }
    return render(request, "assignments/readiness_found.html", context)


def add_earlier(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    others = own_problems(request).exclude(paper=assignment.paper).exclude(text="", stem=None)
    if request.method == "POST":
        ticked = request.POST.getlist("problems")[: earlier.MOST_SHOWN]
        keys = [each for each in ticked if each.isascii() and each.isdecimal() and len(each) < 19]
        if chosen := earlier.search(others, "", "").filter(pk__in=keys):
            added = add_copies(assignment.paper, chosen)
            done = f"Added {counted(problem=len(added))}."
            messages.success(request, done if added else "Those are in this assignment already.")
            return redirect(assignment)
        messages.warning(request, "Tick the problems that you want to add.")
    form = SearchForm(request.GET, topics=earlier.topics_of(others), label_suffix="")
    found = earlier.search(others, **form.cleaned_data) if form.is_valid() else others.none()
    context = {
        "assignment": assignment,
        "form": form,
        "has_any": others.exists(),
        "count": found.count(),
        "found": earlier.with_showings(found, request.user),
        "reached": others_reached(assignment.paper, assignment.school_class, request.user),
    }
    return render(request, "assignments/earlier.html", context)
