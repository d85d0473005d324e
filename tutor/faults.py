"""Telling a teacher that their work cannot be stored, and why."""

import sys
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views import defaults

from tutor import storage

View = Callable[[HttpRequest], HttpResponse]


def refuse_while_lost(view: View) -> View:
    """Middleware. It comes before anything that reads the database, which could make a new one."""
    storage.first_identity()

    def guarded(request: HttpRequest) -> HttpResponse:
        is_refused = storage.is_lost() and request.path != reverse("health")
        return _page(storage.LOST) if is_refused else view(request)

    return guarded


def server_error(request: HttpRequest) -> HttpResponse:
    cause = storage.cause_of(sys.exception())
    return _page(cause) if cause else defaults.server_error(request)


def storage_trouble(_: HttpRequest) -> dict[str, str | None]:
    """For the top of every page."""
    return {"storage_trouble": storage.trouble()}


def _page(cause: str) -> HttpResponse:
    return HttpResponse(render_to_string("503.html", {"cause": cause}), status=503)
