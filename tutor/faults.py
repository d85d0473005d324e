"""Telling a teacher or a student that their work cannot be stored, and why."""

import sys
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views import csrf, defaults

from tutor import storage
from tutor.portal.door import sorry
from tutor.portal.serving import is_a_students

View = Callable[[HttpRequest], HttpResponse]


def refuse_while_lost(view: View) -> View:
    """Middleware. It comes before anything that reads the database, which could make a new one."""
    storage.first_identity()

    def guarded(request: HttpRequest) -> HttpResponse:
        is_refused = storage.is_lost() and request.path != reverse("health")
        return _page(request, storage.LOST) if is_refused else view(request)

    return guarded


def server_error(request: HttpRequest) -> HttpResponse:
    cause = storage.cause_of(sys.exception())
    is_django = not (cause or is_a_students(request))
    return defaults.server_error(request) if is_django else _page(request, cause)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if is_a_students(request):
        return sorry(request, "This page is out of date. Reload it, and try again.", 403)
    return csrf.csrf_failure(request, reason)


def storage_trouble(_: HttpRequest) -> dict[str, str | None]:
    """For the top of every page."""
    return {"storage_trouble": storage.trouble()}


def _page(request: HttpRequest, cause: str | None) -> HttpResponse:
    if is_a_students(request):
        said = "Stepmend cannot store anything just now. Try again, or tell your teacher."
        return HttpResponse(said, "text/plain; charset=utf-8", 503 if cause else 500)
    return HttpResponse(render_to_string("503.html", {"cause": cause}), status=503)
