from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list
from django.views.decorators.http import require_POST

from correction import TOPICS
from tutor import deletion
from tutor.access import own_assignment, own_class
from tutor.assignments import parts
from tutor.assignments.forms import AssignmentForm, ProblemForm, SettingForm
from tutor.assignments.labels import label_after
from tutor.assignments.models import Assignment, Problem
from tutor.assignments.offers import Offers
from tutor.audit import log
from tutor.classes.models import SchoolClass
from tutor.marking.planning import enqueue
from tutor.pages import TeacherRequest, bound, confirm_deletion
from tutor.pictures.forms import PicturesForm
from tutor.sharing import others_reached, separate_strangers

TICKS = ("is_models_draft", "needs_working", "teacher_marked")
"""A browser sends nothing for one that is not ticked."""


def new_assignment(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    form = bound(AssignmentForm, request, instance=Assignment(school_class=school_class))
    if form.is_valid():
        with transaction.atomic():
            school_class.take_turn()
            # A form that is sent twice leads to the assignment that it made the first time.
            title, day = form.cleaned_data["title"], form.cleaned_data["set_on"]
            unused = school_class.assignments.filter(paper__problems=None, scans=None)
            assignment = unused.filter(paper__title=title, set_on=day).first() or form.save()
        return redirect("new-problem", assignment.pk)
    context = {"form": form, "school_class": school_class}
    return render(request, "assignments/assignment_form.html", context)


def edit_assignment(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    form = bound(AssignmentForm, request, instance=assignment, initial={"title": str(assignment)})
    if form.is_valid():
        return redirect(form.save())
    context = {"form": form, "assignment": assignment, "reached": _reached(request, assignment)}
    return render(request, "assignments/assignment_form.html", context)


def set_again(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    fresh = Assignment(paper=assignment.paper)
    form = bound(SettingForm, request, instance=fresh, classes=request.user.classes.all())
    if form.is_valid():
        with transaction.atomic():
            fresh.school_class.take_turn()
            made = fresh.school_class.assignments.filter(paper=fresh.paper).first()
            return redirect(made or form.save())
    return render(request, "assignments/set_again.html", {"form": form, "assignment": assignment})


def delete_assignment(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    if request.method != "POST":
        loses = "This class's solutions will be deleted, and so will problems that no other has."
        return confirm_deletion(request, f"Delete {assignment}?", loses, assignment)
    with transaction.atomic():
        deletion.delete_assignment(assignment)
        separate_strangers()
        log.note(request.user, f"Deleted {assignment}", assignment.school_class)
    messages.success(request, f"Deleted {assignment}.")
    return redirect(assignment.school_class)


def new_problem(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    last = assignment.paper.problems.last()
    problem = Problem(
        paper=assignment.paper,
        position=last.position + 1 if last else 1,
        label=label_after(last.label) if last else "1",
    )
    return _problem_page(request, assignment, problem)


def edit_problem(request: TeacherRequest, pk: int, problem_pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    problem = get_object_or_404(assignment.paper.problems, pk=problem_pk)
    return _problem_page(request, assignment, problem)


def _problem_page(
    request: TeacherRequest, assignment: Assignment, problem: Problem
) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return _show_form(request, assignment, *_as_typed(request, problem))
    form = bound(ProblemForm, request, instance=problem)
    pictures = bound(PicturesForm, request, problem=problem)
    if not (form.is_valid() and pictures.is_valid()):
        return _show_form(request, assignment, form, pictures)
    with transaction.atomic():
        assignment.paper.take_turn()
        if not problem.pk and assignment.paper.problems.filter(label=problem.label).exists():
            return _problem_page(request, assignment, problem)  # It was sent twice at once.
        is_new = not problem.pk
        form.save()
        if no_room := pictures.save():
            messages.warning(request, no_room)
        if is_new:
            parts.put_with_its_question(problem)
        again = enqueue(assignment.paper)
        if form.has_changed() or pictures.has_changed():
            _note_for_each_class(request, problem, "Edited")
    note = f" Checking {again} solution{pluralize(again)} again." if again else ""
    messages.success(request, f"Saved problem {problem}.{note}")
    if "another" in request.POST:
        return redirect("new-problem", assignment.pk)
    return redirect(assignment)


def _as_typed(request: TeacherRequest, problem: Problem) -> tuple[ProblemForm, PicturesForm]:
    """The teacher is still typing, or has taken up an offer. Nothing is saved."""
    typed: dict[str, Any] = dict.fromkeys(TICKS, False) | request.POST.dict()
    form = ProblemForm(instance=problem, initial=typed, label_suffix="")
    if offer := request.POST.get("offer"):
        typed |= Offers(form.draft(), has_figure=problem.has_figure).take(offer)
        form = ProblemForm(instance=problem, initial=typed, label_suffix="")
    return form, PicturesForm(problem=problem, label_suffix="")


def _show_form(
    request: TeacherRequest, assignment: Assignment, form: ProblemForm, pictures: PicturesForm
) -> HttpResponse:
    context = {
        "form": form,
        "pictures": pictures,
        "assignment": assignment,
        "problem": form.instance,
        "offers": Offers(form.draft(), has_figure=form.instance.has_figure),
        "topics": TOPICS,
        "reached": _reached(request, assignment),
    }
    return render(request, "assignments/problem_form.html", context)


@require_POST
def move_problem(request: TeacherRequest, pk: int, problem_pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    with transaction.atomic():
        assignment.paper.take_turn()
        problem = get_object_or_404(assignment.paper.problems, pk=problem_pk)
        parts.move(problem, -1 if "up" in request.POST else 1)
    if reached := _reached(request, assignment):
        messages.info(
            request, f"The new order also applies in {get_text_list(list(reached), 'and')}."
        )
    return redirect(f"{assignment.get_absolute_url()}#edit-{problem_pk}")


def delete_problem(request: TeacherRequest, pk: int, problem_pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    problem = get_object_or_404(assignment.paper.problems, pk=problem_pk)
    own = {"assignment__school_class__teachers": request.user}
    if any(rows.exclude(**own).exists() for rows in (problem.submissions, problem.drafts)):
        messages.warning(request, "A class that you do not teach has solutions to this problem.")
        return redirect(assignment)
    if problem.boxes.exclude(layout__assignment__school_class__teachers=request.user).exists():
        messages.warning(request, "A class that you do not teach has this problem on paper.")
        return redirect(assignment)
    if request.method != "POST":
        loses = "Every student's solution to it will be deleted too."
        loses += " So will the drafts that are not handed in yet." * problem.drafts.exists()
        if problem.boxes.exists():
            loses += " It has boxes on paper, and what is written in them could not be marked."
        if reached := _reached(request, assignment):
            loses += f" It will also go from {get_text_list(list(reached), 'and')}."
        return confirm_deletion(request, f"Delete problem {problem}?", loses, assignment)
    with transaction.atomic():
        _note_for_each_class(request, problem, "Deleted")
        deletion.delete_problem(problem)
    messages.success(request, f"Deleted problem {problem}.")
    return redirect(assignment)


def _reached(request: TeacherRequest, assignment: Assignment) -> list[str]:
    return others_reached(assignment.paper, assignment.school_class, request.user)


def _note_for_each_class(request: TeacherRequest, problem: Problem, verb: str) -> None:
    """That has work on it, since a problem's key and marks decide their results."""
    for each in SchoolClass.objects.filter(assignments__submissions__problem=problem).distinct():
        log.note(request.user, f"{verb} problem {problem} of {problem.paper}", each)
