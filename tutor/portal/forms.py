from copy import copy
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from tutor.exports.feedback import Level
from tutor.guarding import Guarded, digest
from tutor.portal.models import Opening

MOST_TRIES = 5


def _moment(label: str, if_empty: str) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, help_text=if_empty, required=False, widget=widget)


class _OpeningForm(Guarded, forms.ModelForm):
    def __init__(self, data: QueryDict | None, opening: Opening) -> None:
        super().__init__(data, instance=copy(opening), label_suffix="")
        self.guard(digest({name: self.initial[name] for name in self.fields}))

    def store(self, **others: Any) -> None:
        """Only its own fields, since the page's other form may have been saved meanwhile."""
        Opening.objects.filter(pk=self.instance.pk).update(**self.cleaned_data, **others)


class HandingInForm(_OpeningForm):
    opens_at = _moment("Opens", "Leave it empty to open it now.")
    due_at = _moment("Due", "Leave it empty for no deadline.")
    takes_late_work = forms.BooleanField(label="Take late work, and mark it late", required=False)
    is_practice = forms.BooleanField(
        label="Practice: show proved feedback as soon as a problem is handed in", required=False
    )

    class Meta:
        model = Opening
        fields = ["opens_at", "due_at", "takes_late_work", "is_practice"]

    def clean(self) -> None:
        opens, due = (self.cleaned_data.get(name) for name in ("opens_at", "due_at"))
        if opens and due and due <= opens:
            self.add_error("due_at", "It must be due after it opens.")


class ReleaseForm(_OpeningForm):
    level = forms.ChoiceField(
        label="The most that a student is shown of a mistake",
        choices=Level.choices,
        widget=forms.RadioSelect,
    )
    tries = forms.IntegerField(
        label="Tries to put it right",
        help_text="The hint comes after a wrong try, and the mended solution after the last.",
        min_value=0,
        max_value=MOST_TRIES,
    )

    class Meta:
        model = Opening
        fields = ["level", "tries"]

    def release(self) -> None:
        self.store(released_at=self.instance.released_at or timezone.now())
