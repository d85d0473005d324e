"""A question paper or a mark scheme as a PDF: its diagrams are cut out, and its tables read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PIL import Image
from pypdfium2 import raw

from tutor.intake.files import pdf, pdf_drawings
from tutor.intake.files.document import FURNITURE, tidy
from tutor.intake.files.figures import Figure, PaperFile
from tutor.intake.files.pdf_drawings import around, holds, is_flat, text_of
from tutor.intake.files.pictures import MOST_PAGES, TOO_MANY_PAGES, Picture
from tutor.intake.files.type_lines import Box, Glyph, Line, UnclearError, lines_of, with_bars
from tutor.intake.files.type_pages import Page, furniture, is_in_order, joined
from tutor.intake.files.uploads import Upload
from tutor.intake.troubles import Omission, UnreadableError

MOST_MARKS = 5000
LONGEST_BAR = 40
"""In points. A longer one that is no fraction's is an underline, or a line to write on."""
PIXELS_A_POINT, PADDING = 3, 2
SENTENCE = 6
"""In words. A frame with one inside is around the question, and is no diagram."""
_MARKS = re.compile(r"[(\[]\d{1,2}(?: marks?)?[)\]]")
IN_A_PICTURE = "It is part of a picture."
SCANNED = "This PDF is a scan, so it has no text to read. Type or paste the problems instead."
UNCLEAR = (
    "The layout of page {} cannot be read safely. Use the Word file, or paste the problems instead."
)


@dataclass(frozen=True)
class Cutting(Picture):
    upload: Upload
    index: int
    box: Box

    @property
    def origin(self) -> str:
        return f"{self.upload.digest} {self.index} {self.box}"

    def draw(self, side: int) -> Image.Image:
        box = self.box
        with pdf.opened(self.upload) as document:
            page = document[self.index]
            left, bottom, right, top = page.get_bbox()
            edges = (box.left - left, box.bottom - bottom, right - box.right, top - box.top)
            scale = min(PIXELS_A_POINT, side / max(box.right - box.left, box.top - box.bottom))
            bitmap = page.render(scale=scale, crop=[max(x - PADDING, 0) for x in edges])
            image: Image.Image = bitmap.to_pil().copy()
            bitmap.close()
            return image


def read_pdf_paper(upload: Upload) -> PaperFile:
    paper, pages = PaperFile(), []
    with pdf.opened(upload) as document:
        if len(document) > MOST_PAGES:
            raise UnreadableError(TOO_MANY_PAGES)
        for index, page in enumerate(document):
            try:
                pages.append(_read(upload, index, page, paper))
            except UnclearError:
                raise UnreadableError(UNCLEAR.format(index + 1)) from None
    aside = furniture([page for page, _ in pages])
    paper.omissions += (Omission(line.text, FURNITURE) for line in aside)
    texts = []
    for page, places in pages:
        lines = [line for line in page.lines if not any(line is x for x in aside)]
        if not _are_clear([line for line in lines if not _MARKS.fullmatch(line.text)]):
            raise UnreadableError(UNCLEAR.format(page.number))
        lines = _with_marks_in_place(lines)
        for box, place in places:
            # A diagram that stands beside its question can begin a little above it.
            above = [x for x in lines if x.baseline > box.top - 2 * x.size]
            texts += [joined(above, page.width), place]
            lines = lines[len(above) :]
        texts.append(joined(lines, page.width))
    paper.text = tidy("\n".join(texts))
    return paper


def _read(
    upload: Upload, index: int, page: Any, paper: PaperFile
) -> tuple[Page, list[tuple[Box, str]]]:
    """Its writing, and where each diagram stands."""
    text, (width, height) = page.get_textpage(), page.get_size()
    if text.count_chars() > pdf.PAGE_CHARACTERS or pdf.has_annotation(page):
        raise UnclearError
    glyphs, marks, places = list(pdf.glyphs_in(text)), _marks(page), []
    for drawing in pdf_drawings.drawings(marks):
        labels = pdf_drawings.labels_of(drawing, glyphs)
        if paper.take_if_a_scheme(_table(drawing, marks, glyphs)):
            glyphs = [each for each in glyphs if not holds(drawing, each.box)]
        elif any(len(text_of(label).split()) >= SENTENCE for label in labels):
            continue
        else:
            taken = {id(glyph) for label in labels for glyph in label}
            glyphs = [each for each in glyphs if id(each) not in taken]
            box = around([drawing, *(glyph.box for label in labels for glyph in label)])
            words = ", ".join(map(text_of, labels))
            figure = Figure(Cutting(upload, index, box), words and f"A diagram, labelled {words}")
            places.append((drawing, paper.place(figure)))
            paper.omissions.append(Omission(words, IN_A_PICTURE))
        marks = [mark for mark in marks if not holds(drawing, mark)]
    lines = _lines(glyphs, list(filter(is_flat, marks)))
    return Page(index + 1, width, height, lines), places


def _marks(page: Any) -> list[Box]:
    """All that is drawn on it, but for a background or a border."""
    (width, height), marks = page.get_size(), []
    for item in page.get_objects():
        if item.level or item.type == raw.FPDF_PAGEOBJ_TEXT:
            continue
        box = Box(*item.get_bounds())
        if box.right - box.left > 0.8 * width and box.top - box.bottom > 0.7 * height:
            if item.type == raw.FPDF_PAGEOBJ_IMAGE:
                raise UnreadableError(SCANNED)
            if item.type == raw.FPDF_PAGEOBJ_FORM:
                raise UnclearError
        elif holds(Box(*page.get_bbox()), box):
            marks.append(box)
    if len(marks) > MOST_MARKS:
        raise UnclearError
    return marks


def _table(drawing: Box, marks: Sequence[Box], glyphs: Sequence[Glyph]) -> list[list[str]]:
    """Nothing, if it is not one that can be read."""
    rows, bars = pdf_drawings.cells_of(drawing, marks)

    def text(cell: Box) -> str:
        own = [each for each in glyphs if holds(cell, each.box)]
        lines = _lines(own, [bar for bar in bars if holds(cell, bar)])
        if not _are_clear(lines):
            raise UnclearError
        return joined(lines, cell.left + cell.right + pdf_drawings.LABEL_REACH)

    if sum(map(len, rows)) > pdf.MOST_BARS * 2:
        return []  # Squared paper.
    try:
        return [list(map(text, row)) for row in rows]
    except UnclearError:
        return []


def _are_clear(lines: Sequence[Line]) -> bool:
    return is_in_order(lines) and not any(pdf.UNPLACED.search(line.text) for line in lines)


def _lines(glyphs: Sequence[Glyph], bars: Sequence[Box]) -> list[Line]:
    if len(bars) > pdf.MOST_BARS:
        raise UnclearError
    for bar in sorted(bars, key=lambda each: each.right - each.left):
        try:
            glyphs = with_bars(glyphs, [bar])
        except UnclearError:
            if bar.right - bar.left < LONGEST_BAR and not _underlines_a_word(bar, glyphs):
                raise
    return lines_of(glyphs)


def _underlines_a_word(bar: Box, glyphs: Sequence[Glyph]) -> bool:
    level = (x for x in glyphs if bar.left <= x.box.x <= bar.right)
    word = "".join(x.text for x in level if 0 <= x.baseline - bar.y < 0.25 * x.size)
    return len(word) > 2 and word.isalpha()


def _with_marks_in_place(lines: Sequence[Line]) -> list[Line]:
    """Marks in the margin are often drawn before or after all the rest."""
    placed = [line for line in lines if not _MARKS.fullmatch(line.text)]
    for marks in (line for line in lines if _MARKS.fullmatch(line.text)):
        placed.insert(sum(x.baseline > marks.baseline - x.size / 2 for x in placed), marks)
    return placed
