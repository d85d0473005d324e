from collections.abc import Callable
from functools import partial
from typing import Any, cast

from csp.constants import SELF
from csp.decorators import csp_update
from django.contrib import messages
from django.db import transaction
from django.db.models import Model
from django.http import HttpResponse
from django.shortcuts import redirect, render

from tutor.access import own_assignment, own_class, own_import
from tutor.assignments.models import Assignment, Problem, Stem
from tutor.audit import log
from tutor.classes.models import Student
from tutor.intake.flow import import_page
from tutor.intake.forms import SolutionForm
from tutor.intake.plans import Plan
from tutor.intake.plans.destination import assignment_for
from tutor.intake.plans.problems import ProblemsPlan
from tutor.intake.plans.roster import RosterPlan
from tutor.intake.plans.wording import counted
from tutor.intake.plans.work import WorkPlan
from tutor.intake.reading import Reading
from tutor.intake.undoing import Undoing
from tutor.marking.hand_in import WrittenSolution, hand_in
from tutor.marking.models import Submission
from tutor.pages import TeacherRequest, bound
from tutor.sharing import others_reached, separate_strangers

View = Callable[[TeacherRequest, int], HttpResponse]
# A page that is not stored yet has no address, so its preview is in the HTML.
shows_pages = cast(Callable[[View], View], csp_update({"img-src": [SELF, "data:"]}))


def import_roster(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)

    def read(reading: Reading) -> Callable[[], Plan]:
        return partial(RosterPlan, reading.roster(), school_class, request.user, reading.choices)

    return import_page(request, "intake/roster.html", school_class, read)


@shows_pages
def import_problems(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)

    def read(reading: Reading) -> Callable[[], Plan]:
        worded = [each.label for each in assignment.paper.problems.exclude(text="")]
        return partial(ProblemsPlan, reading.problems(worded), assignment)

    template, school_class = "intake/problems.html", assignment.school_class
    return import_page(request, template, school_class, read, assignment=assignment)


@shows_pages
def upload_work(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)

    def read(reading: Reading) -> Callable[[], Plan]:
        work = reading.work(_labels(assignment))
        return partial(WorkPlan, work, assignment, request.user, reading.choices)

    template, school_class = "intake/work.html", assignment.school_class
    return import_page(request, template, school_class, read, assignment=assignment)


@shows_pages
def import_work(request: TeacherRequest, pk: int) -> HttpResponse:
    """For a class, which need have no students or assignments yet."""
    school_class = own_class(request, pk)

    def read(reading: Reading) -> Callable[[], Plan]:
        work = reading.work()
        assignment = assignment_for(work, reading, school_class)
        if labels := _labels(assignment):
            work = reading.again().work(labels)
        return partial(WorkPlan, work, assignment, request.user, reading.choices)

    return import_page(request, "intake/work.html", school_class, read)


def _labels(assignment: Assignment) -> list[str]:
    return [each.label for each in assignment.paper.problems.all()] if assignment.pk else []


def undo_import(request: TeacherRequest, pk: int) -> HttpResponse:
    record = own_import(request, pk)
    if request.method != "POST":
        school_class, assignment = record.school_class, record.assignment
        reached = assignment and others_reached(assignment.paper, school_class, request.user)
        context = {"import": record, "school_class": school_class, "reached": reached}
        return render(request, "intake/undo.html", context | _listed(Undoing(record, request.user)))
    with transaction.atomic():
        log.note(request.user, f"Undid an import. {record}", record.school_class)
        left = (undoing := Undoing(record, request.user)).staying
        undoing.carry_out()
        separate_strangers()
    stays = " What has been used or marked since stays." * bool(left)
    messages.success(request, f"The import is undone.{stays}")
    return redirect(
        Assignment.objects.filter(pk=record.assignment_id or 0).first() or record.school_class
    )


def _listed(undoing: Undoing) -> dict[str, Any]:
    students = [each.student for each in undoing.enrolments.select_related("student")]
    named: dict[str, Any] = {"class": undoing.classes, "assignment": undoing.assignments}
    named |= {"problem": list(map(_name_of, undoing.problems)), "student": students}
    going = [(counted(**{noun: len(x)}) + ":", list(x)) for noun, x in named.items() if x]
    work: dict[str, Any] = {"solution": undoing.submissions.exclude(text=""), "scan": undoing.scans}
    for noun, rows in work.items():
        if count := rows.count():
            authors = list(Student.objects.filter(pk__in=rows.values("student")))
            going.append((counted(**{noun: count}) + ", by" * bool(authors), authors))
    altered = [*(row for row, _, _ in undoing.changes), *(x.problem for x in undoing.pictures)]
    changed = map(_name_of, altered)
    staying = undoing.staying
    return {
        "going": going,
        "changed": list(dict.fromkeys(changed)),
        "staying": staying and counted(**staying),
    }


def _name_of(row: Model) -> str:
    if isinstance(row, Problem):
        return f"problem {row}"
    return "a question's opening" if isinstance(row, Stem) else str(getattr(row, "student", row))


def paste_solution(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    form = bound(SolutionForm, request, assignment=assignment)
    if form.is_valid():
        again = form.cleaned_data.pop("again") or Submission.Purpose.CORRECTION
        if new := hand_in(assignment, [WrittenSolution(**form.cleaned_data)], again):
            return redirect(new[0])
        form.add_error("text", "This student has already handed in exactly this solution.")
    return render(request, "intake/solution.html", {"form": form, "assignment": assignment})
