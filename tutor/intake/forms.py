from collections.abc import Callable
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator

from correction import SOLUTION_CHARACTERS
from tutor.assignments.models import Assignment
from tutor.classes.models import Student
from tutor.intake.tables import Reading, UnreadableError, decode


class TableForm(forms.Form):
    """A table, from a file or pasted. Once valid, `reading` holds its rows."""

    file = forms.FileField(
        label="CSV file", required=False, widget=forms.FileInput({"accept": ".csv,.tsv,.txt"})
    )
    pasted = forms.CharField(
        label="Or paste the rows",
        help_text="Copy them from your spreadsheet, with any header row.",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )

    def __init__(self, *args: Any, read: Callable[[str], Reading[Any]], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._read = read

    def clean(self) -> None:
        if self.errors:
            return
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if bool(file) == bool(pasted.strip()):
            raise forms.ValidationError("Either choose a file or paste the rows.")
        try:
            self.reading = self._read(decode(file) if file else pasted)
        except UnreadableError as error:
            raise forms.ValidationError(str(error)) from error


class StudentField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Student) -> str:
        """Two students can share a name."""
        identifier = obj.school_id or obj.email
        return f"{obj} ({identifier})" if identifier else str(obj)


class SolutionForm(forms.Form):
    text = forms.CharField(
        label="Solution",
        help_text="One step a line, or in sentences. Plain text and LaTeX both work.",
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )

    def __init__(self, *args: Any, assignment: Assignment, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["student"] = StudentField(assignment.school_class.current_students())
        self.fields["problem"] = forms.ModelChoiceField(assignment.paper.problems.all())
        self.order_fields(["student", "problem"])

    def clean_text(self) -> str:
        # Not `max_length`, with which a browser would silently cut the end off a long paste.
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        MaxLengthValidator(SOLUTION_CHARACTERS)(text)
        return text
