from django.contrib import messages
from django.db import transaction
from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize

from tutor import deletion
from tutor.access import own_assignment, own_class
from tutor.assignments.forms import AssignmentForm, ProblemForm
from tutor.assignments.models import Assignment, Problem
from tutor.marking import jobs
from tutor.marking.evidence import evidence_for
from tutor.pages import TeacherRequest, bound, confirm_deletion


def new_assignment(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    form = bound(AssignmentForm, request, instance=Assignment(school_class=school_class))
    if form.is_valid():
        return redirect("new-problem", form.save().pk)
    context = {"form": form, "school_class": school_class}
    return render(request, "assignments/assignment_form.html", context)


def edit_assignment(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    form = bound(AssignmentForm, request, instance=assignment, initial={"title": str(assignment)})
    if form.is_valid():
        return redirect(form.save())
    return render(
        request, "assignments/assignment_form.html", {"form": form, "assignment": assignment}
    )


def delete_assignment(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    if request.method != "POST":
        loses = "Its problems and all the solutions to them will be deleted."
        return confirm_deletion(request, f"Delete {assignment}?", loses, assignment)
    messages.success(request, f"Deleted {assignment}.")
    deletion.delete_assignment(assignment)
    return redirect(assignment.school_class)


def new_problem(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    position = assignment.paper.problems.aggregate(last=Max("position", default=0))["last"] + 1
    problem = Problem(paper=assignment.paper, position=position)
    form = bound(ProblemForm, request, instance=problem, initial={"label": position})
    if not form.is_valid():
        context = {"form": form, "assignment": assignment}
        return render(request, "assignments/problem_form.html", context)
    messages.success(request, f"Added problem {form.save()}.")
    return redirect("new-problem", pk) if "another" in request.POST else redirect(assignment)


def edit_problem(request: TeacherRequest, pk: int, problem_pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    problem = get_object_or_404(assignment.paper.problems, pk=problem_pk)
    before = evidence_for(problem)
    form = bound(ProblemForm, request, instance=problem)
    if not form.is_valid():
        context = {"form": form, "assignment": assignment, "problem": problem}
        return render(request, "assignments/problem_form.html", context)
    with transaction.atomic():
        form.save()
        again = jobs.enqueue(problem.submissions.all()) if evidence_for(problem) != before else 0
    note = f" Checking its {again} solution{pluralize(again)} again." if again else ""
    messages.success(request, f"Saved problem {problem}.{note}")
    return redirect(assignment)


def delete_problem(request: TeacherRequest, pk: int, problem_pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    problem = get_object_or_404(assignment.paper.problems, pk=problem_pk)
    if request.method != "POST":
        loses = "Every student's solution to it will be deleted too."
        return confirm_deletion(request, f"Delete problem {problem}?", loses, assignment)
    problem.delete()
    messages.success(request, f"Deleted problem {problem}.")
    return redirect(assignment)
