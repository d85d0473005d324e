"""What a dashboard is asked to show. It all lives in the URL."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.urls import reverse

from analytics.findings import Place
from correction import Basis, ErrorType

ALL, NONE, JUDGED_ONLY = "all", "(none)", "judged"
"""Values for: every assignment; no topic, section or name; any place that is judged."""
SCOPE = ("assignment", "since", "until", "section", "topic", "drafts", "attempt", "names")
"""These are kept from page to page. The rest pick out the solutions behind one figure."""


def _one_of(*values: str) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(value, value) for value in values], required=False)


class FilterForm(forms.Form):
    assignment = forms.CharField(required=False)
    since = forms.DateField(required=False)
    until = forms.DateField(required=False)
    section = forms.CharField(required=False)
    topic = forms.CharField(required=False)
    drafts = _one_of("out")
    attempt = _one_of("latest")
    names = _one_of("hidden")

    student = forms.IntegerField(required=False)
    problem = forms.IntegerField(required=False)
    place = _one_of(JUDGED_ONLY, *Place)
    type = _one_of(*ErrorType)
    mistake = forms.CharField(required=False)
    basis = _one_of(*Basis)
    answer = forms.CharField(required=False)
    method = forms.CharField(required=False)
    after = forms.CharField(required=False)
    lost = forms.IntegerField(required=False, min_value=1)


@dataclass(frozen=True)
class Filters:
    school_class: int
    given: Mapping[str, Any] = field(default_factory=dict)
    ignored: tuple[str, ...] = ()
    """The names of those that could not be read."""

    @classmethod
    def read(cls, school_class: int, query: Mapping[str, Any]) -> "Filters":
        form = FilterForm(query)
        ignored = tuple(form.errors)
        return cls(school_class, {k: v for k, v in form.cleaned_data.items() if v}, ignored)

    def get(self, name: str) -> Any:
        return self.given.get(name)

    @property
    def scope(self) -> dict[str, Any]:
        return {name: value for name, value in self.given.items() if name in SCOPE}

    @property
    def picks(self) -> dict[str, Any]:
        return {name: value for name, value in self.given.items() if name not in SCOPE}

    def but(self, **changes: Any) -> "Filters":
        """None takes a filter away."""
        given = {k: v for k, v in {**self.given, **changes}.items() if v is not None}
        return Filters(self.school_class, given, self.ignored)

    def url(self, page: str, **more: Any) -> str:
        """Of a page with the same scope."""
        query = urlencode({k: v for k, v in (self.scope | more).items() if v is not None})
        return _path(page, self.school_class) + (f"?{query}" if query else "")

    def solutions(self, **more: Any) -> str:
        return self.url("dashboard-solutions", **{"student": self.get("student"), **more})


@cache
def _path(page: str, school_class: int) -> str:
    return reverse(page, args=[school_class])
