"""Marks and feedback as a spreadsheet, and as Canvas's gradebook takes them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from tutor.assignments.models import Assignment
from tutor.exports.feedback import Feedback
from tutor.review.marks import Mark

Value = str | int | Decimal | None
Rows = Iterable[Sequence[Value]]
_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
CELL_CHARACTERS = 32_767


def marks_rows(feedback: Sequence[Feedback]) -> Rows:
    problems = [part.problem for part in feedback[0].parts] if feedback else []
    yield [
        "Name", "Student ID", "Email", *(f"Problem {each} (/{each.total})" for each in problems),
        "Total", "Out of", *(f"Feedback on {each}" for each in problems), "Feedback",
    ]  # fmt: skip
    for each in feedback:
        student, parts = each.student, each.parts
        yield [
            student.name, student.school_id, student.email, *(_number(part.mark) for part in parts),
            _number(each.total), each.out_of, *(part.text for part in parts), each.text,
        ]  # fmt: skip


def canvas_rows(assignment: Assignment, feedback: Sequence[Feedback]) -> Rows:
    # Canvas drops a column with either of these in its title, and reads a last (123) as an id.
    title = re.sub(r"(?i)\b(final|current) (score|points|grade)", r"\1-\2", str(assignment))
    title = re.sub(r"\((\d+)\)$", r"[\1]", title)
    sections = dict(assignment.school_class.enrolments.values_list("student", "section"))
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]
    yield ["Points Possible", "", "", "", "", feedback[0].out_of if feedback else None]
    for student, total in ((each.student, each.total) for each in feedback if each.total):
        identity = student.name, student.canvas_id, student.school_id, "", sections.get(student.pk)
        yield [*identity, _number(total)]


def as_csv(rows: Rows, encoding: str = "utf-8-sig") -> bytes:
    """Excel needs the byte-order mark. What it would take for a formula gets an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode(encoding)


def as_workbook(rows: Rows) -> bytes:
    book, file = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for row_number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            if not isinstance(value, str):
                sheet.cell(row_number, column, value)
            elif value:
                text = ILLEGAL_CHARACTERS_RE.sub("", value)[:CELL_CHARACTERS]
                cell = sheet.cell(row_number, column, text)
                cell.data_type, cell.quotePrefix = "s", True
    for column in range(1, sheet.max_column + 1):
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = 26 if column in (1, 3) else 15
    sheet.title, sheet.freeze_panes = "Marks", "B2"
    book.save(file)
    return file.getvalue()


def _number(mark: Mark | None) -> Decimal | None:
    return mark.number if mark else None


def _as_text(value: Value) -> Value:
    """A lone dash is no formula, and it is how Moodle says that there is no date."""
    return (
        f"'{value}" if isinstance(value, str) and value != "-" and _FORMULA.match(value) else value
    )
