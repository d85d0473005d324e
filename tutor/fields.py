"""Form fields that several subjects use."""

from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.db.models import QuerySet

from correction import SOLUTION_CHARACTERS
from tutor.classes.models import SchoolClass, Student


class StudentField(forms.ModelChoiceField):
    def __init__(self, students: QuerySet[Student], within: SchoolClass, **options: Any) -> None:
        within.tell_apart(listed := list(students))
        self._labels = {each.pk: each.shown_as or each.full_label for each in listed}
        super().__init__(students, **options)

    def label_from_instance(self, obj: Student) -> str:
        return self._labels.get(obj.pk, obj.name)


class SolutionField(forms.CharField):
    widget = forms.Textarea({"rows": 5, "spellcheck": "false"})
    # Not `max_length`, with which a browser would silently cut the end off a long paste.
    default_validators = [MaxLengthValidator(SOLUTION_CHARACTERS)]

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")
