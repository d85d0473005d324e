"""Which page of which booklet a picture is. What is not certain is given a reason instead."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tutor.assignments.models import Assignment
from tutor.intake.files.pictures import STORED_SIDE, Picture
from tutor.intake.troubles import UnreadableError
from tutor.stacks.codes import pages_named
from tutor.stacks.imaging import booklets, ink, worksheets
from tutor.stacks.imaging.straight import Straight
from tutor.stacks.models import Booklet, Box, Layout, Leftover

SIDE = 2400
Reason = Leftover.Reason


@dataclass(frozen=True)
class Found:
    image: bytes = b""
    reason: Reason | None = None
    is_straight: bool = False
    layout: Layout | None = None
    booklet: Booklet | None = None
    """None for a page of a worksheet."""
    number: int | None = None


@dataclass
class Recogniser:
    assignment: Assignment

    def look_at(self, picture: Picture) -> Found | None:
        """None for a blank side."""
        try:
            page = ink.evenly_lit(np.asarray(picture.on_white(SIDE).convert("L")))
        except UnreadableError:
            return Found(reason=Reason.DAMAGED)
        anywhere, straight = pages_named(booklets.codes_in(page)), booklets.straightened(page)
        named = pages_named(booklets.codes_on(straight.page)) if straight else set()
        if (seen := named | anywhere) and not any(self._booklet(*each) for each in seen):
            return Found(reason=Reason.FOREIGN)
        if len(seen) > 1:
            return _as_it_is(page, Reason.SEVERAL)
        if straight and named:
            ((token, number),) = named
            booklet = self._booklet(token, number)
            assert booklet
            return _found(straight, booklet.layout, booklet, number)
        if anywhere:
            return _as_it_is(page, Reason.CUT_OFF, *self._named(*anywhere.pop()))
        if straight:
            return Found(ink.as_jpeg(straight.page), Reason.NO_CODE, is_straight=True)
        if ink.is_blank(page):
            return None
        if self._worksheet and (fit := worksheets.aligned(page, self._blanks)):
            return _found(fit[1], self._worksheet, None, fit[0])
        return _as_it_is(page, Reason.UNREADABLE)

    def _booklet(self, token: str, number: int) -> Booklet | None:
        ours = Booklet.objects.filter(layout__assignment=self.assignment, token=token)
        return ours.filter(layout__page_count__gte=number).first() if number else None

    def _named(self, token: str, number: int) -> tuple[Booklet | None, int]:
        return self._booklet(token, number), number

    @cached_property
    def _worksheet(self) -> Layout | None:
        return self.assignment.layouts.filter(is_drawn=True).first()

    @cached_property
    def _blanks(self) -> dict[int, worksheets.Features]:
        blanks = self._worksheet.blanks.all() if self._worksheet else []
        return {x.number: worksheets.Features.of(ink.from_jpeg(x.read())) for x in blanks}


def _found(straight: Straight, layout: Layout, booklet: Booklet | None, number: int) -> Found:
    boxes = layout.boxes.filter(number=number).exclude(kind=Box.Kind.NAME)
    reason = None if all(straight.has(box.rect.grown(-1)) for box in boxes) else Reason.CUT_OFF
    return Found(ink.as_jpeg(straight.page), reason, True, layout, booklet, number)


def _as_it_is(
    page: ink.Grey, reason: Reason, booklet: Booklet | None = None, number: int | None = None
) -> Found:
    return Found(ink.as_jpeg(ink.scaled(page, STORED_SIDE)), reason, booklet=booklet, number=number)
