"""Feedback sheets as PDFs, in black on white."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from django.utils.text import slugify
from fpdf import FPDF

from correction import Piece, typeset
from tutor.exports.feedback import Feedback, Part
from tutor.exports.lettering import FONT, Row, rows_of
from tutor.intake.troubles import UnreadableError

MARGIN, SIZE, INDENT, GAP = 42, 10, 24, 9
HEIGHT = 780
"""Of the part of an A4 page that is used, in points. It also fits on US Letter."""


def sheets(title: str, feedback: Sequence[Feedback], *, as_slips: bool = False) -> bytes:
    """A slip leaves out the problems' wording, and shares its page with others."""
    pdf = FPDF(unit="pt")
    pdf.add_font("text", fname=FONT)
    pdf.set_font("text")
    pdf.set_margin(MARGIN)
    pdf.set_auto_page_break(False)
    pdf.set_title(title)
    y = float(HEIGHT)
    for each in feedback:
        blocks = [_heading(pdf, title, each), *(list(_rows(pdf, x, as_slips)) for x in each.parts)]
        if as_slips and y + sum(map(_height, blocks)) + GAP < HEIGHT:
            with pdf.local_context(dash_pattern={"dash": 4, "gap": 4}):
                pdf.line(0, y, pdf.w, y)
            y += GAP
        else:
            pdf.add_page()
            y = MARGIN
        for block in blocks:
            for n, row in enumerate(block):
                needed = row.height if n or _height(block) > HEIGHT / 2 else _height(block)
                if y + needed > HEIGHT:
                    y = _continued(pdf, each)
                row.draw(pdf, y)
                y += row.height
            y += GAP
    return bytes(pdf.output())


def a_file_each(title: str, feedback: Sequence[Feedback]) -> bytes:
    with ZipFile(file := BytesIO(), "w") as archive:
        for each in feedback:
            name = slugify(each.student.name, allow_unicode=True)[:80] or "student"
            is_taken = f"{name}.pdf" in archive.namelist()
            archive.writestr(f"{name}{f'-{each.student.pk}' * is_taken}.pdf", sheets(title, [each]))
    return file.getvalue()


def _height(block: Sequence[Row]) -> float:
    return sum(row.height for row in block) + GAP


def _continued(pdf: FPDF, feedback: Feedback) -> float:
    pdf.add_page()
    row = next(rows_of(pdf, [Piece(f"{feedback.student}, continued")], SIZE))
    row.draw(pdf, MARGIN)
    return MARGIN + _height([row])


def _heading(pdf: FPDF, title: str, feedback: Feedback) -> list[Row]:
    font: Any = pdf.current_font
    if any(ord(letter) not in font.cmap for letter in feedback.student.name if letter.isalpha()):
        raise UnreadableError(
            f"The PDF's font cannot spell {feedback.student}. Choose Print, and save that as a PDF."
        )
    total = f": {feedback.total} out of {feedback.out_of}" if feedback.total else ""
    name = rows_of(pdf, [Piece(feedback.student.name)], 1.6 * SIZE)
    return [*name, *rows_of(pdf, [Piece(title + total)], SIZE)]


def _rows(pdf: FPDF, part: Part, is_brief: bool) -> Iterator[Row]:
    def written(text: str, indent: float = 0) -> Iterator[Row]:
        for line in text.splitlines():
            yield from rows_of(pdf, typeset(line), SIZE, indent)

    mark = f" ({part.mark}/{part.problem.total})" if part.mark else ""
    yield from rows_of(pdf, [Piece(f"Problem {part.problem}{mark}. {part.verdict}")], 1.1 * SIZE)
    if part.work and not is_brief:
        yield from written(part.problem.statement)
    for text, is_pointed in part.work:
        for n, row in enumerate(written(text, INDENT)):
            yield replace(row, is_pointed=is_pointed and not n)
    for note in part.notes:
        yield from written(note)
    yield from written(f"{part.mended_title}:" * bool(part.mended))
    for line in part.mended:
        yield from rows_of(pdf, typeset(line.text, marked=line.marked), SIZE, INDENT)
    yield from written(f"Your teacher says: {part.comment}" * bool(part.comment))
