from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms

from tutor.assignments.models import Problem
from tutor.by_question.mistakes import Ruling
from tutor.fields import SolutionField
from tutor.marking.hand_in import tidied
from tutor.marking.outcomes import ERROR_NAMES
from tutor.marking.points import points_of, total_of
from tutor.review.forms import marks_field

POINT_KEYS = "qwertyio"


class RulingForm(forms.Form):
    """With a scheme, an empty mark is the sum of the points. Without one, it is `ruling`'s."""

    name = forms.CharField(required=False, max_length=200)
    kind = forms.ChoiceField(choices={"": "Not said"} | ERROR_NAMES, required=False)
    comment = forms.CharField(required=False, max_length=2000)

    def __init__(self, *args: Any, problem: Problem, ruling: Ruling, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.problem, self._before = problem, ruling
        self.fields["marks"] = marks_field(problem)
        self._points = points_of(problem.mark_points)
        for point in self._points:
            field = forms.IntegerField(min_value=0, max_value=point.worth, required=False)
            self.fields[f"point-{point.number}"] = field

    @property
    def ruling(self) -> Ruling:
        data, marks = self.cleaned_data, self._before.marks
        earned = tuple(data[f"point-{point.number}"] or 0 for point in self._points)
        if earned:
            total = total_of(points_of(self.problem.mark_points, earned)) or 0
            marks = Decimal(min(total, self.problem.total))
        marks = marks if data["marks"] is None else data["marks"]
        return Ruling(
            data["name"], data["kind"], marks, earned, data["comment"].replace("\r\n", "\n")
        )


def boxes_for(problem: Problem, ruling: Ruling) -> dict[str, Any]:
    """What by_question/ruling.html shows."""
    points = points_of(problem.mark_points, ruling.earned)
    total = total_of([replace(each, earned=each.earned or 0) for each in points])
    is_typed = bool(points) and ruling.marks != min(total or 0, problem.total)
    return {
        "ruling": ruling,
        "points": [(x, POINT_KEYS[n : n + 1], range(x.worth + 1)) for n, x in enumerate(points)],
        "typed": ruling.marks if is_typed else "",
        "kinds": ERROR_NAMES.items(),
    }


class PinForm(forms.Form):
    x = forms.FloatField(min_value=0, max_value=1, required=False)
    y = forms.FloatField(min_value=0, max_value=1, required=False)

    @property
    def pin(self) -> list[float] | None:
        pin = [self.cleaned_data.get(name) for name in "xy"] if self.is_valid() else [None]
        return None if None in pin else [round(each or 0, 4) for each in pin]


class TypingForm(forms.Form):
    working = SolutionField(required=False)
    answer = forms.CharField(required=False, max_length=500)

    @property
    def text(self) -> str:
        return tidied(f"{self.cleaned_data['working']}\n{self.cleaned_data['answer']}")
