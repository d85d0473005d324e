"""Booklets. booklet.typ lays one out and says where its boxes fell, and those places are stored."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import segno
from django.db import transaction

from tutor.assignments.models import Assignment, Problem
from tutor.assignments.parts import Parts
from tutor.classes.models import Student
from tutor.exports.compiling import compiled, queried
from tutor.exports.lettering import prose
from tutor.guarding import digest
from tutor.intake.troubles import UnreadableError
from tutor.printing.papers import picture_files, questions_of
from tutor.stacks import geometry
from tutor.stacks.codes import code_for, new_token
from tutor.stacks.geometry import Rect
from tutor.stacks.models import Booklet, Box, Layout

TEMPLATE = Path(__file__).with_name("booklet.typ")
MOST_PAGES = 2000
NAME_BOX = (30, 13, 98, 19)


def booklets(
    assignment: Assignment, students: Sequence[Student], spares: int, *, both_sides: bool
) -> bytes:
    """A student's is the same each time, until the paper is edited. A spare is always new."""
    from tutor.stacks.imaging.booklets import mark_cells

    problems = list(Parts(assignment.paper).problems.values())
    if not problems:
        raise UnreadableError("There is nothing to print yet. Add a problem first.")
    files, data = picture_files(problems), _paper(assignment, problems)
    places = queried(TEMPLATE, data | {"booklets": [None]}, files, "<box>")
    length = max(each["page"] for each in places)
    if length * (len(students) + spares) > MOST_PAGES:
        raise UnreadableError(f"That is more than {MOST_PAGES:,} pages. Print fewer at a time.")
    with transaction.atomic():
        assignment.paper.take_turn()
        layout = _layout(assignment, places, length, digest(data, places))
        copies = [(each, _own_copy(layout, each)) for each in students]
        spare = (layout.booklets.create(token=new_token()) for _ in range(spares))
        printed = [_booklet(x, str(student)) for student, x in copies]
        printed += [_booklet(each, "") for each in spare]
    marks = [mark_cells(number) for number in range(len(geometry.MARKS))]
    stride = length + length % 2 * both_sides
    return compiled(TEMPLATE, data | {"booklets": printed, "stride": stride, "cells": marks}, files)


def _paper(assignment: Assignment, problems: Sequence[Problem]) -> dict[str, Any]:
    return {
        "title": prose(assignment.paper.title),
        "questions": questions_of(problems),
        "marks": geometry.MARKS,
        "mark_side": geometry.MARK_SIDE,
        "codes": geometry.CODES,
        "code_side": geometry.CODE_SIDE,
        "name_box": NAME_BOX,
    }


def _layout(assignment: Assignment, places: list[Any], length: int, printed: str) -> Layout:
    layout, is_new = assignment.layouts.get_or_create(digest=printed, page_count=length)
    if is_new:
        name = Rect.from_millimetres(*NAME_BOX)
        for number in range(1, length + 1):
            layout.boxes.create(number=number, kind=Box.Kind.NAME, sides=name)
        for each in places:
            sides = Rect.from_millimetres(*each["place"])
            layout.boxes.create(
                number=each["page"], kind=each["kind"], problem_id=each["problem"], sides=sides
            )
    return layout


def _own_copy(layout: Layout, student: Student) -> Booklet:
    found = layout.booklets.filter(student=student, token__isnull=False).first()
    return found or layout.booklets.create(student=student, token=new_token())


def _booklet(booklet: Booklet, name: str) -> dict[str, Any]:
    numbers = range(1, booklet.layout.page_count + 1)
    codes = (segno.make(code_for(booklet.token or "", n), error="h", micro=False) for n in numbers)
    return {
        "name": prose(name),
        "tag": (booklet.token or "")[:4],
        "codes": [_svg(each) for each in codes],
    }


def _svg(code: segno.QRCode) -> str:
    code.save(file := BytesIO(), "svg", border=0, xmldecl=False)
    return file.getvalue().decode()
