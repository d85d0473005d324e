from typing import Any

from django import forms

from tutor.assignments.models import Assignment
from tutor.fields import SolutionField, StudentField
from tutor.marking.hand_in import AGAIN


class SolutionForm(forms.Form):
    text = SolutionField(
        label="Solution",
        help_text="One step a line, or in sentences. Plain text and LaTeX both work.",
    )
    again = forms.ChoiceField(
        label="If they have answered this before", choices=AGAIN.items(), required=False
    )

    def __init__(self, *args: Any, assignment: Assignment, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        school_class = assignment.school_class
        self.fields["student"] = StudentField(school_class.current_students(), school_class)
        self.fields["problem"] = forms.ModelChoiceField(assignment.paper.problems.all())
        self.order_fields(["student", "problem"])
