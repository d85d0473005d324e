"""CSV files and Excel workbooks as numbered rows of text."""

import csv
import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from functools import partial
from itertools import count
from typing import Any

from tutor.intake.files.archives import Archive, check_unpacked_size
from tutor.intake.files.uploads import UPLOAD_BYTES, Upload
from tutor.intake.troubles import UnreadableError

SUFFIXES = ("", ".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".ods", ".numbers")
"""Blackboard's .xls is text. The binary formats are here to get the advice on saving them."""
SEPARATORS = ",;\t|"
MOST_COLUMNS = 1_000

Rows = Iterator[tuple[int, list[str] | None]]
"""Each with its number. A row with broken quoting has no cells."""

# An over-long cell is better refused by its own row, with its own limit, than by the csv module.
csv.field_size_limit(UPLOAD_BYTES)
# openpyxl remarks on styles and extensions that it drops, and only values are wanted.
warnings.filterwarnings("ignore", module="openpyxl")


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: Callable[[], Rows]


def sheets_in(upload: Upload) -> list[Sheet]:
    """A text has one, with no name, for each separator that it might use."""
    if upload.suffix not in (".xlsx", ".xlsm"):
        return [Sheet("", partial(_records, upload.text, each)) for each in SEPARATORS]
    from openpyxl import load_workbook

    check_unpacked_size(Archive(upload).size(), UPLOAD_BYTES)
    with _explained():
        book = load_workbook(io.BytesIO(upload.data), read_only=True, data_only=True)
    shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    return [Sheet(sheet.title, partial(_cells, sheet)) for sheet in shown]


def _records(text: str, separator: str) -> Rows:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    for number in count(1):
        start = lines.tell()
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield number, None
            # An unclosed quotation mark swallows the lines after it, so go back for those.
            lines.seek(start)
            lines.readline()


def _cells(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # Some programs state a wrong size, which would hide rows.
    with _explained():
        for number, row in enumerate(sheet.iter_rows(), start=1):
            yield number, [_shown(cell.value, cell.number_format or "") for cell in row]


def _shown(value: Any, number_format: str) -> str:
    """A cell as near as can be to what was typed in it."""
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, date | time | timedelta | bool | str):
        return str(value).replace("_x000D_", "").replace("\r\n", "\n")
    if value is None:
        return ""
    if "%" in number_format:
        return f"{value * 100:.15g}%"
    if "?/" in number_format:
        return str(Fraction(value).limit_denominator(10_000))
    return f"{value:.15g}".zfill(len(number_format) if set(number_format) == {"0"} else 0)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise UnreadableError("This workbook is damaged. Open it, and save it again.") from error
