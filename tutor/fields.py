"""Form fields that several subjects use."""

from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator

from correction import SOLUTION_CHARACTERS
from tutor.classes.models import Student


class StudentField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Student) -> str:
        return obj.full_label


class SolutionField(forms.CharField):
    widget = forms.Textarea({"rows": 5, "spellcheck": "false"})
    # Not `max_length`, with which a browser would silently cut the end off a long paste.
    default_validators = [MaxLengthValidator(SOLUTION_CHARACTERS)]

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")
