"""Which reader a file of writing goes to. A new kind of file is one more entry."""

from collections.abc import Callable

from tutor.intake.files import pictures, sheets
from tutor.intake.files.document import Document, tidy
from tutor.intake.files.markup import read_latex, read_markdown
from tutor.intake.files.pdf import read_pdf
from tutor.intake.files.uploads import MB, Upload
from tutor.intake.files.web import read_html
from tutor.intake.files.word import read_word
from tutor.intake.troubles import UnreadableError

TEXT_BYTES = 2 * MB
TOO_DEEP = "Its layout is nested too deeply to read."
Reader = Callable[[Upload], Document]


def _of_text(read: Callable[[str], Document]) -> Reader:
    def reader(upload: Upload) -> Document:
        if len(upload.data) > TEXT_BYTES:
            raise UnreadableError(f"It is over the limit of {TEXT_BYTES // MB} MB for a text file.")
        return read(upload.text) if upload.data.strip() else Document()

    return reader


READERS: dict[str, Reader] = {
    **dict.fromkeys(("", ".txt"), _of_text(lambda text: Document(tidy(text)))),
    **dict.fromkeys((".md", ".markdown"), _of_text(read_markdown)),
    **dict.fromkeys((".html", ".htm"), _of_text(read_html)),
    ".tex": _of_text(read_latex),
    ".docx": read_word,
    ".pdf": read_pdf,
    **dict.fromkeys(pictures.SUFFIXES, lambda file: Document(pictures=(pictures.Photo(file),))),
}


def read_document(upload: Upload) -> Document:
    if reader := READERS.get(upload.suffix):
        try:
            return reader(upload)
        except RecursionError:
            raise UnreadableError(TOO_DEEP) from None
    if upload.suffix == ".zip":
        raise UnreadableError("This zip is damaged, has a password or is too deep. Unzip it first.")
    if upload.suffix in sheets.SUFFIXES:
        raise UnreadableError("A spreadsheet must be sent on its own.")
    raise UnreadableError(f"A {upload.suffix} file cannot be read. Save it as .docx, PDF or text.")
