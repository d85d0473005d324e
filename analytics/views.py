from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import render

from analytics.charts import stacked_bars
from analytics.counts import by_problem, by_student
from tutor.access import own_class
from tutor.assignments.models import Assignment
from tutor.marking.markbook import markbook_for
from tutor.pages import TeacherRequest


def dashboard(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    assignments = school_class.assignments.select_related("paper")
    context: dict[str, Any] = {"school_class": school_class, "assignments": assignments}
    if shown := _chosen(assignments, request.GET.get("assignment")):
        markbook = markbook_for(shown)
        problems, students = by_problem(markbook), by_student(markbook)
        context |= {
            "shown": shown,
            "markbook": markbook,
            "problems": problems,
            "students": students,
        }
        if problems.kinds:
            context |= {
                "problem_chart": stacked_bars(problems),
                "student_chart": stacked_bars(students),
            }
    return render(request, "analytics/dashboard.html", context)


def _chosen(assignments: QuerySet[Assignment], wanted: str | None) -> Assignment | None:
    """The one asked for, or else the latest that has any work."""
    if wanted is None:
        return assignments.exclude(submissions=None).first() or assignments.first()
    for assignment in assignments:
        if str(assignment.pk) == wanted:
            return assignment
    raise Http404
