"""The decision form's boxes for a mark scheme: one for each point, empty until it is decided."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django import forms

from tutor.marking.awards import points_for, suggested_points
from tutor.marking.models import Submission
from tutor.marking.points import Point, Points, points_of

KEYS = "1234567890"


@dataclass(frozen=True)
class Box:
    point: Point
    field: forms.BoundField
    key: str
    line: str
    """The student's, that earned it."""


@dataclass(frozen=True)
class PointBoxes:
    stored: Submission
    subject: Submission
    """For returned work, the same with its new result."""

    @property
    def is_ticked(self) -> bool:
        """Whether the teacher has chosen points of their own before."""
        decision = getattr(self.stored, "decision", None)
        return bool(self.points and decision and decision.points is not None)

    @property
    def is_scheme_new(self) -> bool:
        """Whether it has changed since their decision."""
        ruling = self.stored.ruling
        return bool(ruling and ruling.scheme != self.stored.problem.mark_points)

    @cached_property
    def points(self) -> Points:
        """As the page opens. The teacher's ticks stay on the points whose wording has stayed."""
        suggested, decision = suggested_points(self.subject), getattr(self.stored, "decision", None)
        if not (decision and decision.points is not None and suggested):
            return suggested
        own = points_for(self.stored)
        if decision.scheme == self.stored.problem.mark_points:
            return own
        by_wording = {point.text: point.earned for point in own}
        return [replace(x, earned=by_wording.get(x.text, x.earned)) for x in suggested]

    @property
    def names(self) -> list[str]:
        return [f"point-{point.number}" for point in self.points]

    @property
    def initial(self) -> dict[str, int | None]:
        return {name: point.earned for name, point in zip(self.names, self.points, strict=True)}

    def fields(self) -> dict[str, forms.Field]:
        return dict(zip(self.names, map(_field, self.points), strict=True))

    def chosen(self, cleaned: Mapping[str, Any]) -> Points:
        return points_of([x.text for x in self.points], [cleaned[name] for name in self.names])

    def shown_in(self, form: forms.Form, *, with_lines: bool) -> list[Box]:
        lines = dict(enumerate(self.subject.steps)) if with_lines else {}
        return [
            Box(point, form[name], KEYS[n : n + 1], lines.get(point.step, ""))  # type: ignore[arg-type]
            for n, (name, point) in enumerate(zip(self.names, self.points, strict=True))
        ]


def as_ticks(points: Points | None) -> dict[str, Any]:
    """As a decision stores them. None leaves them to the suggestion."""
    earned = [(n, point) for n, point in enumerate(points or ()) if point.earned]
    return {
        "points": None if points is None else [n for n, _ in earned],
        "part_marks": [[n, x.earned] for n, x in earned if x.earned != x.worth],
    }


def _field(point: Point) -> forms.Field:
    options = (replace(point, earned=marks) for marks in range(point.worth, -1, -1))
    return forms.TypedChoiceField(
        label=point.label,
        choices=[(each.earned, f"{each.sign} {each.word}") for each in options],
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
    )
