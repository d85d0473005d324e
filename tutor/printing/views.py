from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from tutor.access import own_assignment
from tutor.assignments.models import Paper
from tutor.pages import TeacherRequest
from tutor.printing import papers


def print_paper(request: TeacherRequest, pk: int) -> HttpResponse:
    return _printed(request, pk, papers.question_paper, "questions")


def print_scheme(request: TeacherRequest, pk: int) -> HttpResponse:
    return _printed(request, pk, papers.mark_scheme, "mark-scheme")


def _printed(
    request: TeacherRequest, pk: int, make: Callable[[Paper], bytes], kind: str
) -> HttpResponse:
    assignment = own_assignment(request, pk)
    if not assignment.paper.problems.exists():
        messages.warning(request, "There is nothing to print yet. Add a problem first.")
        return redirect(assignment)
    return as_pdf(make(assignment.paper), assignment.paper, kind)


def as_pdf(content: bytes, paper: Paper, kind: str) -> HttpResponse:
    name = f"{slugify(paper.title, allow_unicode=True)[:80] or 'paper'}-{kind}.pdf"
    disposition = {"Content-Disposition": content_disposition_header(False, name) or "inline"}
    return HttpResponse(content, "application/pdf", headers=disposition)
