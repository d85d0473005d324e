"""Lines of words and typeset mathematics, for a PDF."""

import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from io import BytesIO

import ziamath
from fpdf import FPDF

import correction

FONT = str(files("ziafont") / "fonts/DejaVuSans.ttf")
MATHS_SCALE = 1.15
"""The mathematical font is the smaller at the same size."""
LONGEST_LATEX = 1_000
_ZIAMATH = threading.Lock()
"""It reads its font through one open file."""
ziamath.config.svg2 = False  # fpdf2 does not draw symbols.


@dataclass(frozen=True)
class Item:
    """A word or a formula. Its sizes are in points."""

    width: float
    above: float
    below: float
    text: str = ""
    svg: bytes = b""
    is_boxed: bool = False


@dataclass(frozen=True)
class Row:
    items: Sequence[Item]
    size: float
    indent: float = 0
    is_pointed: bool = False

    @property
    def above(self) -> float:
        return max([self.size, *(item.above + 2 for item in self.items)])

    @property
    def height(self) -> float:
        return self.above + max([0.4 * self.size, *(item.below + 2 for item in self.items)])

    def draw(self, pdf: FPDF, top: float) -> None:
        x, baseline = pdf.l_margin + self.indent, top + self.above
        pdf.set_font_size(self.size)
        if self.is_pointed:
            pdf.text(x - 1.4 * self.size, baseline, "▶")
        for item in self.items:
            box = x, baseline - item.above, item.width, item.above + item.below
            if item.svg:
                pdf.image(BytesIO(item.svg), *box)
            else:
                pdf.text(x, baseline, item.text)
            if item.is_boxed:
                pdf.rect(*box)
            x += item.width


def rows_of(
    pdf: FPDF, pieces: Sequence[correction.Piece], size: float, indent: float = 0
) -> Iterator[Row]:
    """The pieces, wrapped to the page."""
    pdf.set_font_size(size)
    room, items, used = pdf.epw - indent, list[Item](), 0.0
    for item in (item for piece in pieces for item in _items(pdf, piece, size, room)):
        if items and used + item.width > room:
            yield Row(items, size, indent)
            items, used = [], 0
        if items or not item.text.isspace():
            items.append(item)
            used += item.width
    yield Row(items, size, indent)


def _items(pdf: FPDF, piece: correction.Piece, size: float, room: float) -> Iterator[Item]:
    formula = _formula(piece.latex, size) if piece.latex else None
    if formula and formula.width <= room and formula.above + formula.below < pdf.eph / 4:
        yield formula
        return
    for word in re.findall(r"\s|\S{1,36}", re.sub(r"\s+", " ", piece.text)):
        yield Item(
            pdf.get_string_width(word), 0.85 * size, 0.25 * size, word, is_boxed=piece.marked
        )


@lru_cache(maxsize=4096)
def _formula(latex: str, size: float) -> Item | None:
    """None where it cannot be typeset, and so is better shown as it was typed."""
    if len(latex) > LONGEST_LATEX:
        return None
    try:
        with _ZIAMATH:
            boxed = latex.replace(r"\htmlClass{changed}", r"\boxed")
            formula = ziamath.Latex(boxed, size=size * MATHS_SCALE)
            _, top, width, height = map(float, formula.svgxml().attrib["viewBox"].split())
            item = Item(width, -top, height + top, svg=formula.svg().encode())
            return item if width > 0 and height > 0 else None
    except Exception:  # Its parsers raise whatever they run into.
        return None
