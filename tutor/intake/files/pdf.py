"""A PDF as text where it is only type, and otherwise as pictures of its pages."""

import ctypes
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from tutor.intake.files.document import FURNITURE, Document, tidy
from tutor.intake.files.equations import plain_letters
from tutor.intake.files.pictures import MOST_PAGES, TOO_MANY_PAGES, Picture
from tutor.intake.files.type_lines import Box, Glyph, UnclearError, lines_of, with_bars
from tutor.intake.files.type_pages import SOFT_HYPHEN, Page, furniture, is_in_order, joined
from tutor.intake.files.uploads import Upload
from tutor.intake.troubles import Omission, UnreadableError

PAGE_CHARACTERS = 20_000
MOST_BARS = 200
UNPLACED = re.compile("[\ufffd˙¯ˆ˜¨\u0338\u20d7]")
"""A sign with no name, or a loose accent, such as the dot of a recurring decimal."""
_PDFIUM = threading.Lock()
"""It is not thread-safe, even for different documents."""


@dataclass(frozen=True)
class PdfPage(Picture):
    upload: Upload
    index: int

    @property
    def origin(self) -> str:
        return f"{self.upload.digest} {self.index}"

    def draw(self, side: int) -> Image.Image:
        with opened(self.upload) as pdf:
            page = pdf[self.index]
            bitmap = page.render(scale=side / max(*page.get_size(), 1))
            image: Image.Image = bitmap.to_pil().copy()
            bitmap.close()
            return image


def read_pdf(upload: Upload) -> Document:
    with opened(upload) as pdf:
        if len(pdf) > MOST_PAGES:
            raise UnreadableError(TOO_MANY_PAGES)
        pages = list(pdf)
        pictures = tuple(PdfPage(upload, index) for index in range(len(pages)))
        # A copier's own reading of handwriting is worse than none.
        if any(_is_scanned(page) for page in pages):
            return Document(pictures=pictures)
        read = [_read(page, number) for number, page in enumerate(pages, start=1)]
    aside = furniture([page for page, _ in read])
    kept = [[line for line in page.lines if not any(line is x for x in aside)] for page, _ in read]
    text = tidy(joined([line for lines in kept for line in lines], read[0][0].width if read else 0))
    is_clear = all(is_clear for _, is_clear in read) and all(map(is_in_order, kept))
    omissions = [Omission(line.text, FURNITURE) for line in aside]
    is_plain = text and is_clear and not UNPLACED.search(text)
    return Document(text, () if is_plain else pictures, omissions=omissions)


@contextmanager
def opened(upload: Upload) -> Iterator[Any]:
    try:
        with _PDFIUM, pdfium.PdfDocument(upload.data) as pdf:
            yield pdf
    except pdfium.PdfiumError as error:
        raise UnreadableError("This PDF is damaged, or has a password.") from error


def _is_scanned(page: Any) -> bool:
    images = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
    return any(_width(image) > page.get_width() * 0.8 for image in images)


def _read(page: Any, number: int) -> tuple[Page, bool]:
    """And whether all that is on it was read."""
    text = page.get_textpage()
    glyphs, is_clear = list(glyphs_in(text)), text.count_chars() <= PAGE_CHARACTERS
    try:
        glyphs = with_bars(glyphs, _bars(page))
    except UnclearError:
        is_clear = False
    return Page(number, page.get_width(), page.get_height(), lines_of(glyphs)), is_clear


def _bars(page: Any) -> list[Box]:
    """Those of fractions and roots. Ink or a picture is unclear. A page's rules are wider."""
    paths = (Box(*path.get_bounds()) for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]))
    narrow = [box for box in paths if box.right - box.left < page.get_width() * 0.6]
    has_picture = any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])) or has_annotation(page)
    if has_picture or len(narrow) > MOST_BARS or any(x.top - x.bottom > 2 for x in narrow):
        raise UnclearError
    return narrow


def has_annotation(page: Any) -> bool:
    """Such as ink, or a typed note. A link adds nothing to the page."""
    kinds = set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return bool(kinds - {raw.FPDF_ANNOT_LINK})


def _width(item: Any) -> float:
    left, _, right, _ = item.get_bounds()
    return float(right - left)


def glyphs_in(text: Any) -> Iterator[Glyph]:
    x, y = ctypes.c_double(), ctypes.c_double()
    last: Glyph | None = None
    is_spaced = False
    for index, character in _characters(text):
        if character.isspace():
            is_spaced = True
            continue
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        box, size = Box(*text.get_charbox(index)), _type_size(text, index)
        # A tall bracket can be drawn from anywhere, but it is centred on its line.
        is_tall = box.top - box.bottom > 1.15 * size and character in "()[]{}|∫"
        baseline = box.y - 0.25 * size if is_tall else y.value
        # PDFium adds spaces of its own, and "1 4" would be two numbers.
        gap = (box.left - last.box.right) / (size or 1) if last else 0
        is_apart = gap > 0.6 or (is_spaced and not 0 <= gap < 0.15)
        last = Glyph(
            _printable(character), box, baseline, size, is_apart, _is_artifact(text, index)
        )
        is_spaced = False
        yield last


def _characters(text: Any) -> Iterator[tuple[int, str]]:
    """PDFium gives a mathematical italic in two halves, as UTF-16 does."""
    codes = [
        raw.FPDFText_GetUnicode(text, n) for n in range(min(text.count_chars(), PAGE_CHARACTERS))
    ]
    whole = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    for found in re.finditer("[\ud800-\udbff][\udc00-\udfff]|.", whole, re.DOTALL):
        yield found.start(), found[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _type_size(text: Any, index: int) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, index, matrix)
    return float(raw.FPDFText_GetFontSize(text, index) * abs(matrix.d))


def _is_artifact(text: Any, index: int) -> bool:
    """A tagged PDF marks its headers and footers so."""
    drawn, name, length = (
        raw.FPDFText_GetTextObject(text, index),
        (ctypes.c_ushort * 16)(),
        ctypes.c_ulong(),
    )
    for n in range(raw.FPDFPageObj_CountMarks(drawn) if drawn else 0):
        mark = raw.FPDFPageObj_GetMark(drawn, n)
        raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
        if bytes(name).startswith("Artifact\0".encode("utf-16-le")):
            return True
    return False


def _printable(character: str) -> str:
    """A font can draw a sign without saying which it is."""
    is_known = character.isprintable() or character == SOFT_HYPHEN
    return plain_letters(character) if is_known else "\ufffd"
