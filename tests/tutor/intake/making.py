"""Files of each kind, made as the programs that teachers use make them."""

import csv
import io
import zipfile

from openpyxl import Workbook
from PIL import Image

from tests.helpers import FILES
from tutor.intake.choices import Choices
from tutor.intake.files.uploads import received
from tutor.intake.reading import Reading

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)


def sample(name):
    return {name: (FILES / name).read_bytes()}


def as_files(content):
    """A text or bytes stands for one CSV file."""
    files = content if isinstance(content, dict) else {"upload.csv": content}
    return {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}


def reading(content):
    files = as_files(content)
    return Reading(received((name, io.BytesIO(files[name])) for name in files), Choices({}))


def pieces(content, labels=()):
    work = reading(content).work(labels)
    return [(str(each.author), each.question.label, each.text) for each in work.pieces]


def table(*rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def workbook(formats=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell, number_format in (formats or {}).items():
            sheet[cell].number_format = number_format
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def word(*paragraphs, numbering="", **more):
    body = "".join(f"<w:p>{paragraph}</w:p>" for paragraph in paragraphs)
    return zipped(
        {
            "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
            "word/numbering.xml": f"<w:numbering {NAMESPACES}>{numbering}</w:numbering>",
            **more,
        }
    )


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


def pdf(content):
    """One page, drawn by these operators, with Helvetica as /F."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"
    return (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R"
        f"/Resources<</Font<</F {font}>>>>>>endobj\n"
        f"4 0 obj<</Length {len(content)}>>stream\n{content}\nendstream endobj\n"
        "trailer<</Root 1 0 R>>\n%%EOF"
    ).encode()


def photo(kind="JPEG", colour="white", **options):
    Image.new("RGB", (120, 80), colour).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def copier_pdf(pages):
    first, *rest = (Image.new("L", (200, 280), 250 - n) for n in range(pages))
    first.save(file := io.BytesIO(), "PDF", save_all=True, append_images=rest)
    return file.getvalue()
