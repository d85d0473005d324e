from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from tutor.access import for_administrators, own_class
from tutor.audit.models import Entry
from tutor.pages import TeacherRequest

PER_PAGE = 100


def class_log(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    entries = school_class.entries.prefetch_related(
        "submission__student", "submission__problem", "submission__assignment__paper"
    )
    context = {"school_class": school_class, "entries": _page(request, entries)}
    return render(request, "audit/class.html", context)


@for_administrators
def school_log(request: TeacherRequest) -> HttpResponse:
    entries = Entry.objects.filter(school_class=None)
    return render(request, "audit/school.html", {"entries": _page(request, entries)})


def _page(request: TeacherRequest, entries: QuerySet[Entry]) -> "Page[Entry]":
    return Paginator(entries.select_related("teacher"), PER_PAGE).get_page(request.GET.get("page"))
