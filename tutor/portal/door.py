"""Coming in with a code, and leaving. These pages say nothing of any class or student."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from tutor.portal import codes, visits
from tutor.portal.models import Code, Opening
from tutor.portal.refusals import RefusedError


@login_not_required
def to_the_door(_: HttpRequest) -> HttpResponse:
    return redirect("student-home")


@login_not_required
def enter(request: HttpRequest, short: str = "") -> HttpResponse:
    context = {"short": short, "typed": request.POST.get("short", "")[:20]}
    if request.method != "POST":
        return render(request, "portal/door.html", context)
    try:
        browser = request.META.get("CSRF_COOKIE", "")
        code = codes.recognise(request.POST.get("code", ""), request.META["REMOTE_ADDR"], browser)
        short = _of_their_class(code, short or context["typed"])
    except RefusedError as error:
        return render(request, "portal/door.html", context | {"error": error}, status=error.status)
    visits.of_browser(request).delete()
    response = redirect("work", short) if short else redirect("student-home")
    visits.start(code, response, is_shared="own" not in request.POST)
    return response


@login_not_required
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    visits.of_browser(request).delete()
    response = redirect("enter")
    response.delete_cookie(visits.COOKIE, path=visits.PATH)
    return response


@login_not_required
@require_POST
def leave_page(request: HttpRequest) -> HttpResponse:
    visits.leave_page(request, request.POST.get("page", "").replace("\0", ""))
    return HttpResponse(status=204)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    said = "This is not here. It may be for another class, or your teacher may have closed it."
    if "X-Student" in request.headers:  # It was there when their page was opened.
        said = "Your teacher has changed this assignment. Reload the page."
    return sorry(request, said, 404)


def sorry(request: HttpRequest, said: str, status: int) -> HttpResponse:
    if "X-Student" in request.headers:
        return HttpResponse(said, "text/plain; charset=utf-8", status)
    return render(request, "portal/sorry.html", {"said": said}, status=status)


def _of_their_class(code: Code, typed: str) -> str:
    short, school_class = codes.as_stored(typed), code.enrolment.school_class_id
    theirs = Opening.objects.filter(assignment__school_class=school_class, short_code=short)
    if short and not theirs.exists():
        raise RefusedError(
            "Your own code is right, but this assignment is not for that class. Check the "
            "assignment's code, and that you have the slip for this class.",
            400,
        )
    return short
