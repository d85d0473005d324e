from typing import Any

from django import forms
from django.db import transaction

from correction.limits import refusal
from tutor.assignments.labels import label_key
from tutor.assignments.models import Assignment, Paper, Problem
from tutor.marking.evidence import evidence_for


def _lines(rows: int) -> forms.Textarea:
    return forms.Textarea(attrs={"rows": rows, "spellcheck": "false"})


class AssignmentForm(forms.ModelForm):
    title = forms.CharField(max_length=200, help_text="Such as Linear equations homework.")
    field_order = ["title"]

    class Meta:
        model = Assignment
        fields = ["set_on"]
        widgets = {"set_on": forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")}

    @transaction.atomic
    def save(self, commit: bool = True) -> Assignment:
        paper = self.instance.paper if self.instance.pk else Paper()
        paper.title = self.cleaned_data["title"]
        paper.save()
        self.instance.paper = paper
        assignment: Assignment = super().save(commit)
        return assignment


class LinesField(forms.CharField):
    """A list of strings, typed one to a line."""

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


class ProblemForm(forms.ModelForm):
    alternatives = LinesField(
        label="Other answers you accept", help_text="One a line.", required=False, widget=_lines(2)
    )

    class Meta:
        model = Problem
        fields = ["label", "text", "answer", "alternatives", "reference", "topic", "marks"]
        labels = {"text": "Problem", "answer": "Key", "reference": "Worked solution"}
        help_texts = {
            "label": "As on the sheet, such as 1 or 3b. All the rest is optional.",
            "text": "Plain text or LaTeX, such as Solve 3(x - 2) = 12.",
            "answer": "The final answer, such as x = 6.",
            "reference": "One step a line.",
        }
        widgets = {"text": _lines(3), "answer": _lines(1), "reference": _lines(4)}

    def clean_label(self) -> str:
        label: str = self.cleaned_data["label"]
        if not label_key(label):
            raise forms.ValidationError("A label needs a number or a letter.")
        for other in self.instance.paper.problems.exclude(pk=self.instance.pk):
            if label_key(other.label) == label_key(label):
                raise forms.ValidationError(f"There is already a problem {other.label}.")
        return label

    def clean(self) -> None:
        super().clean()
        if message := refusal(evidence_for(Problem(**self.cleaned_data)), ()):
            raise forms.ValidationError(message)
