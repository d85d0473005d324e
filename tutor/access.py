"""What a teacher may open. Views find records only through these, so the rest is not found."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import Enrolment, SchoolClass
from tutor.intake.models import Import
from tutor.marking.models import Submission
from tutor.pages import TeacherRequest
from tutor.pictures.models import Picture
from tutor.scans.models import Page, Scan
from tutor.stacks.models import Blank, Cutout, Leftover

R = TypeVar("R")


def for_administrators(view: Callable[..., R]) -> Callable[..., R]:
    @wraps(view)
    def guarded(request: TeacherRequest, **arguments: Any) -> R:
        if not request.user.is_administrator:
            raise Http404
        return view(request, **arguments)

    return guarded


def own_class(request: TeacherRequest, pk: int) -> SchoolClass:
    return get_object_or_404(SchoolClass, pk=pk, teachers=request.user)


def own_enrolment(request: TeacherRequest, pk: int) -> Enrolment:
    found = get_object_or_404(Enrolment, pk=pk, school_class__teachers=request.user)
    found.school_class.tell_apart([found.student])
    return found


def own_assignment(request: TeacherRequest, pk: int) -> Assignment:
    return get_object_or_404(Assignment, pk=pk, school_class__teachers=request.user)


def own_submission(request: TeacherRequest, pk: int) -> Submission:
    found = get_object_or_404(Submission, pk=pk, assignment__school_class__teachers=request.user)
    found.assignment.school_class.tell_apart([found.student])
    return found


def own_import(request: TeacherRequest, pk: int) -> Import:
    return get_object_or_404(Import, pk=pk, school_class__teachers=request.user)


def _own_scans(request: TeacherRequest) -> QuerySet[Scan]:
    scans = Scan.objects.filter(assignment__school_class__teachers=request.user)
    return scans.exclude(problem__isnull=False, confirmed_at=None)


def own_scan(request: TeacherRequest, pk: int) -> Scan:
    return get_object_or_404(_own_scans(request), pk=pk)


def own_page(request: TeacherRequest, pk: int) -> Page:
    return get_object_or_404(Page, pk=pk, scan__in=_own_scans(request))


def own_cutout(request: TeacherRequest, pk: int) -> Cutout:
    found = Cutout.objects.select_related("page")
    return get_object_or_404(found, pk=pk, page__scan__in=_own_scans(request))


def own_leftover(request: TeacherRequest, pk: int) -> Leftover:
    return get_object_or_404(Leftover, pk=pk, assignment__school_class__teachers=request.user)


def own_blank(request: TeacherRequest, pk: int) -> Blank:
    return get_object_or_404(Blank, pk=pk, layout__assignment__school_class__teachers=request.user)


def own_problems(request: TeacherRequest) -> QuerySet[Problem]:
    set_by_them = Assignment.objects.filter(school_class__teachers=request.user)
    return Problem.objects.filter(paper__in=set_by_them.values("paper"))


def own_picture(request: TeacherRequest, pk: int) -> Picture:
    return get_object_or_404(Picture, pk=pk, problem__in=own_problems(request))
