"""What the views of every subject share."""

from typing import Any, Protocol, TypeVar

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tutor.accounts.models import Teacher

F = TypeVar("F", bound=forms.BaseForm)


class TeacherRequest(HttpRequest):
    """A request that has passed LoginRequiredMiddleware."""

    user: Teacher


class Place(Protocol):
    """A record with a page of its own."""

    def get_absolute_url(self) -> str: ...


def bound(form: type[F], request: HttpRequest, **arguments: Any) -> F:
    """The form holding what was posted, or an empty one for any other request."""
    if request.method == "POST":
        return form(request.POST, request.FILES, label_suffix="", **arguments)
    return form(label_suffix="", **arguments)


def confirm_deletion(
    request: HttpRequest, question: str, loses: str, back: Place | str
) -> HttpResponse:
    url = back if isinstance(back, str) else back.get_absolute_url()
    return render(request, "confirm.html", {"question": question, "loses": loses, "back": url})
