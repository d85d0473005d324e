"""A PDF as text where it is only lines of type, and otherwise as pictures of its pages."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from tutor.intake.files.document import Document, tidy
from tutor.intake.files.equations import script
from tutor.intake.files.pictures import MOST_PAGES, TOO_MANY_PAGES, Picture
from tutor.intake.files.uploads import Upload
from tutor.intake.troubles import UnreadableError

PAGE_CHARACTERS = 20_000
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
        with _opened(self.upload) as pdf:
            page = pdf[self.index]
            bitmap = page.render(scale=side / max(*page.get_size(), 1))
            image: Image.Image = bitmap.to_pil().copy()
            bitmap.close()
            return image


def read_pdf(upload: Upload) -> Document:
    with _opened(upload) as pdf:
        if len(pdf) > MOST_PAGES:
            raise UnreadableError(TOO_MANY_PAGES)
        pages = list(pdf)
        pictures = tuple(PdfPage(upload, index) for index in range(len(pages)))
        # A copier's own reading of handwriting is worse than none.
        if any(_is_scanned(page) for page in pages):
            return Document(pictures=pictures)
        text = tidy("\n".join(map(_text, pages)))
        is_plain = text and "\ufffd" not in text and not any(map(_has_drawing, pages))
        return Document(text, () if is_plain else pictures)


@contextmanager
def _opened(upload: Upload) -> Iterator[Any]:
    try:
        with _PDFIUM, pdfium.PdfDocument(upload.data) as pdf:
            yield pdf
    except pdfium.PdfiumError as error:
        raise UnreadableError("This PDF is damaged, or has a password.") from error


def _is_scanned(page: Any) -> bool:
    images = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
    return any(_width(image) > page.get_width() * 0.8 for image in images)


def _has_drawing(page: Any) -> bool:
    """Ink, a picture, or the bar of a fraction or a root. Rules and backgrounds are wider."""
    paths = page.get_objects([raw.FPDF_PAGEOBJ_PATH])
    return bool(
        any(_width(path) < page.get_width() * 0.6 for path in paths)
        or any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        or raw.FPDFPage_GetAnnotCount(page)
    )


def _width(item: Any) -> float:
    left, _, right, _ = item.get_bounds()
    return float(right - left)


def _text(page: Any) -> str:
    runs = groupby(_characters(page.get_textpage()), key=lambda each: each[0])
    joined = ((mark, "".join(character for _, character in run)) for mark, run in runs)
    return "".join(script(mark, text) if mark else text for mark, text in joined)


def _characters(text: Any) -> Iterator[tuple[str, str]]:
    """Each with ^ or _ if it is small and off the line. Plain extraction reads x² as x2."""
    x, y = ctypes.c_double(), ctypes.c_double()
    baseline, size, gap = 0.0, 0.0, ""
    for index in range(min(text.count_chars(), PAGE_CHARACTERS)):
        code = raw.FPDFText_GetUnicode(text, index)
        character = chr(code) if code <= 0x10FFFF else ""
        if character.isspace():
            gap = " " if character == " " else gap
            continue
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        height = _type_size(text, index)
        rise = (y.value - baseline) / (size or 1)
        if height < 0.9 * size and 0.08 < abs(rise) < 0.75:
            yield "^" if rise > 0 else "_", _printable(character)
        else:
            yield "", ("\n" if abs(rise) > 0.5 else gap) + _printable(character)
            baseline, size = y.value, height
        gap = ""


def _type_size(text: Any, index: int) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, index, matrix)
    return float(raw.FPDFText_GetFontSize(text, index) * abs(matrix.d))


def _printable(character: str) -> str:
    """A font can draw a sign without saying which it is."""
    return character if character and character.isprintable() else "\ufffd"
