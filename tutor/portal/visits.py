"""Who a student is, and what they may open. It has nothing to do with teachers' sessions."""

import secrets
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from tutor.classes.models import Student
from tutor.portal.models import Code, Opening, Visit
from tutor.portal.refusals import RefusedError

COOKIE, PATH = "stepmend_student", "/s/"
ON_A_SHARED_DEVICE = timedelta(minutes=30)
ON_THEIR_OWN = timedelta(days=90)
"""Each is how long a visit lasts with nothing done."""
GRACE = timedelta(seconds=3)
"""After leaving, for the last save to arrive."""
SIGNED_OUT = "You have been signed out. Reload this page, and enter your code again."
View = Callable[..., HttpResponseBase]


class StudentRequest(HttpRequest):
    visit: Visit
    student: Student


def start(code: Code, response: HttpResponse, *, is_shared: bool) -> None:
    Visit.objects.filter(ends_at__lt=timezone.now()).delete()
    token, visit = secrets.token_urlsafe(32), Visit(code=code, is_shared=is_shared)
    visit.token_hash, visit.ends_at = _hash(token), timezone.now() + _length(visit)
    visit.save()
    response.set_cookie(
        COOKIE,
        token,
        max_age=None if is_shared else timedelta(days=365),
        path=PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def of_browser(request: HttpRequest) -> QuerySet[Visit]:
    return Visit.objects.filter(
        token_hash=_hash(request.COOKIES.get(COOKIE, "")),
        ends_at__gt=timezone.now(),
        code__enrolment__left_on=None,
    )


def open_page(visit: Visit) -> None:
    visit.page, visit.ends_at = secrets.token_hex(8), timezone.now() + _length(visit)
    Visit.objects.filter(pk=visit.pk).update(page=visit.page, ends_at=visit.ends_at)


def leave_page(request: HttpRequest, page: str) -> None:
    """A browser says this of every page, but only once it has the next. So a reload or one of our
    own links has already changed `page`."""
    of_browser(request).filter(is_shared=True, page=page).update(ends_at=timezone.now() + GRACE)


def for_students(view: View) -> View:
    """A page sends a stranger to the door. Anything else answers in plain text, as refusals do."""

    @login_not_required
    @wraps(view)
    def guarded(request: StudentRequest, **arguments: Any) -> HttpResponseBase:
        visit = of_browser(request).select_related("code__enrolment__student").first()
        if not visit and request.method == "GET" and "HX-Request" not in request.headers:
            short = arguments.get("short")
            return redirect("enter-for", short) if short else redirect("enter")
        try:
            _check(request, visit)
            assert visit
            request.visit, request.student = visit, visit.code.enrolment.student
            return view(request, **arguments)
        except RefusedError as error:
            return HttpResponse(str(error), "text/plain; charset=utf-8", error.status)

    return guarded


def _check(request: HttpRequest, visit: Visit | None) -> None:
    """A page says whose it is, for somebody else may have signed in since, in another tab."""
    if not visit or request.headers.get("X-Student") not in (None, str(visit.code.enrolment_id)):
        raise RefusedError(SIGNED_OUT, 401)
    renewed, is_leaving = timezone.now() + _length(visit), visit.ends_at < timezone.now() + GRACE
    is_due = renewed - visit.ends_at > timedelta(minutes=1)
    # The save that a page makes as it closes must not undo its leaving.
    if request.method == "POST" and is_due and not (is_leaving and "closing" in request.GET):
        Visit.objects.filter(pk=visit.pk, ends_at=visit.ends_at).update(ends_at=renewed)


def openings_for(request: StudentRequest) -> QuerySet[Opening]:
    theirs = Opening.objects.filter(
        assignment__school_class=request.visit.code.enrolment.school_class_id
    )
    return theirs.select_related("assignment__paper")


def own_opening(request: StudentRequest, short: str) -> Opening:
    return get_object_or_404(openings_for(request), short_code=short.upper())


def _length(visit: Visit) -> timedelta:
    return ON_A_SHARED_DEVICE if visit.is_shared else ON_THEIR_OWN


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
