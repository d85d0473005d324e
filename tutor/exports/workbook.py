"""Rows as an Excel workbook, in which text stays text."""

import io
import re

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from tutor.exports.spreadsheets import Rows

CELL_CHARACTERS = 32_767
NOT_IN_XML = re.compile(r"[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
"""openpyxl's own pattern has the control characters, but not U+FFFE and U+FFFF."""


def as_workbook(rows: Rows) -> bytes:
    book, file = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for row_number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            if not isinstance(value, str):
                sheet.cell(row_number, column, value)
            elif value:
                text = NOT_IN_XML.sub("\ufffd", value)[:CELL_CHARACTERS]
                cell = sheet.cell(row_number, column, text)
                cell.data_type, cell.quotePrefix = "s", True
    for column in range(1, sheet.max_column + 1):
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = 26 if column in (1, 3) else 15
    sheet.title, sheet.freeze_panes = "Marks", "B2"
    book.save(file)
    return file.getvalue()
