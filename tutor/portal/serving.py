"""Keeping students' requests apart from teachers'."""

from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers

from tutor.portal import photos
from tutor.portal.visits import PATH

URLCONF = "tutor.portal.student_urls"
ONLY_STUDENTS = "stepmend.only_students"
"""A key of the WSGI environment, which no header can set."""
LARGEST_FORM = 128 * 2**10
LARGEST_UPLOAD = photos.MOST_BYTES + LARGEST_FORM
View = Callable[[HttpRequest], HttpResponseBase]


def only_students(application: WSGIApplication) -> WSGIApplication:
    """For a listener on which teachers' routes do not exist."""

    def marked(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        return application(environ | {ONLY_STUDENTS: True}, start)

    return marked


def is_a_students(request: HttpRequest) -> bool:
    return ONLY_STUDENTS in request.META or f"{request.path}/".startswith(PATH)


def route_students(view: View) -> View:
    """Middleware. It comes before anything that reads a request's body."""

    def routed(request: Any) -> HttpResponseBase:
        if not is_a_students(request):
            return view(request)
        request.urlconf = URLCONF
        response = _refusal_of_size(request) or view(request)
        add_never_cache_headers(response)  # Nor may Back show the next user of a device anything.
        return response

    return routed


def _refusal_of_size(request: HttpRequest) -> HttpResponse | None:
    size, is_photo = request.META.get("CONTENT_LENGTH") or "0", request.path.endswith("/photo/")
    if size.isdecimal() and int(size) <= (LARGEST_UPLOAD if is_photo else LARGEST_FORM):
        return None
    said = photos.TOO_LARGE if is_photo else "That is far too long. Make it shorter to save it."
    return HttpResponse(said, "text/plain; charset=utf-8", 413)
