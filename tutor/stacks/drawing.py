"""A teacher's own worksheet: its blank copy, and the boxes that they draw on it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import QuerySet

from tutor.assignments.models import Assignment
from tutor.files import jpeg
from tutor.guarding import digest
from tutor.intake.files.pictures import STORED_SIDE, Picture
from tutor.intake.troubles import UnreadableError
from tutor.marking.hand_in import recount
from tutor.scans.models import Page
from tutor.stacks import placing
from tutor.stacks.geometry import Rect
from tutor.stacks.models import Box, Cutout, Layout

MOST_PAGES = 12
SMALLEST = 0.01


def set_blank(assignment: Assignment, pictures: Sequence[Picture]) -> None:
    import numpy as np

    from tutor.stacks.imaging import ink

    if not 0 < len(pictures) <= MOST_PAGES:
        raise UnreadableError(f"Give one blank copy, of up to {MOST_PAGES} pages.")
    greys = (np.asarray(each.on_white(STORED_SIDE).convert("L")) for each in pictures)
    pages = [ink.evenly_lit(ink.scaled(each, STORED_SIDE)) for each in greys]
    if not (printed := [ink.as_jpeg(each) for each in pages if not ink.is_blank(each)]):
        raise UnreadableError("Nothing is printed on that, so scans could not be lined up with it.")
    with transaction.atomic():
        assignment.paper.take_turn()
        old = assignment.layouts.filter(is_drawn=True)
        if old.filter(booklets__scan__isnull=False).exists():
            raise UnreadableError(
                "Scans have been lined up with the blank copy, so it can no longer be replaced. "
                "To add more scans, use “Add the scans”."
            )
        kept = list(Box.objects.filter(layout__in=old, number__lte=len(printed)))
        old.delete()
        layout = assignment.layouts.create(is_drawn=True, page_count=len(printed))
        for box in kept:
            layout.boxes.create(
                number=box.number, kind=box.kind, problem_id=box.problem_id, sides=box.sides
            )
        for number, image in enumerate(printed, start=1):
            layout.blanks.create(number=number, image=jpeg(image))


class BoxesForm(forms.Form):
    boxes = forms.JSONField(widget=forms.HiddenInput, required=False)
    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, layout: Layout, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.layout, self.problems = layout, layout.assignment.paper.problems.in_bulk()
        stored = list(layout.boxes.values("number", "kind", "problem", "sides"))
        self._stored = digest(layout.pk, stored)
        self.initial = {"boxes": stored, "seen": self._stored}

    def clean_seen(self) -> None:
        if self.cleaned_data["seen"] != self._stored:
            raise forms.ValidationError("The boxes were changed elsewhere. Reload the page.")

    def clean_boxes(self) -> list[Box]:
        try:
            boxes = [self._box(**each) for each in self.cleaned_data["boxes"] or ()]
        except (KeyError, TypeError, ValueError) as error:
            raise forms.ValidationError("The problems have changed. Reload the page.") from error
        named = {(x.kind, x.problem_id or -x.number): x for x in boxes}
        for (kind, key), box in named.items():
            working = named.get((Box.Kind.WORKING, key))
            if kind == Box.Kind.ANSWER and not (working and working.number == box.number):
                raise forms.ValidationError(
                    f"Problem {box.problem} needs a box for its working, on its answer's page."
                )
        pages = {box.problem_id: box.number for box in boxes}
        for cutout in self._cutouts().filter(submission__reversals__isnull=False):
            if pages.get(cutout.problem_id) != cutout.page.number:
                raise forms.ValidationError(
                    f"You have marked problem {cutout.problem}, so it needs a box on page "
                    f"{cutout.page.number}."
                )
        return list(named.values())

    def save(self) -> None:
        """Pages whose boxes have changed are cut again. The caller holds the paper's turn."""
        before = set(map(_as_drawn, self.layout.boxes.all()))
        self.layout.boxes.all().delete()
        boxes = Box.objects.bulk_create(self.cleaned_data["boxes"])
        changed = {number for number, *_ in before ^ set(map(_as_drawn, boxes))}
        kept = {(box.problem_id, box.number) for box in boxes}
        for cutout in self._cutouts():
            if (cutout.problem_id, cutout.page.number) not in kept:
                cutout.delete()
                if cutout.submission:
                    cutout.submission.delete()
        recount(self.layout.assignment)
        pages = Page.objects.filter(scan__booklet__layout=self.layout, number__in=changed)
        unread = dict.fromkeys(("transcript", "answer_read", "trouble"), "")
        Cutout.objects.filter(page__in=pages).update(
            is_for_class=False, state=Cutout.State.OPEN, output=None, **unread
        )
        for page in pages.select_related("scan__booklet__layout"):
            placing.cut(page, page.scan.booklet)

    def _cutouts(self) -> QuerySet[Cutout]:
        found = Cutout.objects.filter(page__scan__booklet__layout=self.layout)
        return found.select_related("page")

    def _box(self, number: int, kind: str, problem: int | None, sides: list[float]) -> Box:
        rect = Rect(*map(float, sides))
        is_sound = all(0 <= side <= 1 for side in rect) and rect.right - rect.left >= SMALLEST
        if not (is_sound and rect.bottom - rect.top >= SMALLEST):
            raise ValueError(sides)
        if number not in range(1, self.layout.page_count + 1):
            raise ValueError(number)
        owner = None if Box.Kind(kind) is Box.Kind.NAME else self.problems[problem]
        return Box(layout=self.layout, number=int(number), kind=kind, problem=owner, sides=rect)


def _as_drawn(box: Box) -> tuple[int, str, int | None, Rect]:
    return box.number, box.kind, box.problem_id, box.rect
