"""A CSV file as teachers save it: any usual separator, a title above the header, empty rows."""

import csv
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from typing import IO, Generic, TypeVar

import chardet

FILE_BYTES = 50 * 1024 * 1024
HEADER_WITHIN_ROWS = 30
SHEET_ROWS = 2**20
"""Empty rows included."""
BROKEN_ROWS = 20
"""Each can cost a pass over the rest of the file."""
SEPARATORS = ",;\t|"
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")

# An over-long cell is better refused by its own row, with its own limit, than by the csv module.
csv.field_size_limit(FILE_BYTES)

T = TypeVar("T")


class UnreadableError(Exception):
    """The whole file, or one row of it, cannot be used. The message tells a teacher why."""


@dataclass(frozen=True, order=True)
class Trouble:
    row: int
    """Counted from 1, as a spreadsheet shows it."""
    reason: str


@dataclass(frozen=True)
class Reading(Generic[T]):
    rows: dict[int, T] = field(default_factory=dict)
    troubles: list[Trouble] = field(default_factory=list)


@dataclass(frozen=True)
class Layout(Generic[T]):
    """One kind of table."""

    headings: Mapping[str, Sequence[str]]
    """For each field, the headings that mean it, best first, in lower-case letters only."""
    required: Sequence[set[str]]
    """A header holds all the fields of at least one of these."""
    advice: str
    """What to tell a teacher whose file has no such header."""
    max_rows: int
    read_row: Callable[[Mapping[str, str]], T | None]
    """Gives None for a row that is no record, and raises UnreadableError for a bad one."""
    implied_header: Callable[[str], list[str] | None] = lambda text: None
    """The header that a text with none can safely be read under."""


def decode(file: IO[bytes]) -> str:
    data = file.read(FILE_BYTES + 1)
    if not data.strip():
        raise UnreadableError("The file is empty.")
    if len(data) > FILE_BYTES:
        raise UnreadableError(f"The file is larger than the limit of {FILE_BYTES // 2**20} MB.")
    encoding = chardet.detect(data, max_bytes=FILE_BYTES, include_encodings=ENCODINGS)["encoding"]
    try:
        if encoding and "\0" not in (text := data.decode(encoding)):
            return text
    except UnicodeDecodeError:
        pass
    raise UnreadableError("This is not a CSV file. In your spreadsheet, save it as CSV UTF-8.")


def read_table(text: str, layout: Layout[T]) -> Reading[T]:
    separator, header_row, header = _find_header(text, layout)
    columns = _columns(header, layout)
    for index in columns.values():
        if _heading(header[index]) in map(_heading, header[index + 1 :]):
            raise UnreadableError(f"Two columns are headed “{header[index]}”. Rename one of them.")
    reading: Reading[T] = Reading()
    broken = 0
    for number, cells in islice(_records(text, separator), header_row, None):
        broken += cells is None
        if broken > BROKEN_ROWS:
            raise UnreadableError(f'Over {BROKEN_ROWS} rows have a stray quotation mark (").')
        if number > SHEET_ROWS:
            raise UnreadableError("There are more rows than a spreadsheet can hold.")
        if cells is not None and (cells == header or not any(map(str.strip, cells))):
            continue
        if len(reading.rows) + len(reading.troubles) == layout.max_rows:
            raise UnreadableError(f"There are more rows than the limit of {layout.max_rows:,}.")
        try:
            if row := layout.read_row(_fields(cells, columns, len(header))):
                reading.rows[number] = row
        except UnreadableError as error:
            reading.troubles.append(Trouble(number, str(error)))
    if not (reading.rows or reading.troubles):
        raise UnreadableError("There is a header row, but nothing under it.")
    return reading


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str] | None]]:
    """Each row with its number. A row with broken quoting has no cells, and the rest go on."""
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


def _find_header(text: str, layout: Layout[T]) -> tuple[str, int, list[str]]:
    """The separator, number and cells of the early row that names the most fields."""
    opening = text[:100_000]
    candidates = [
        (len(columns), -number, len(cells), separator, cells)
        for separator in SEPARATORS
        for number, cells in islice(_records(opening, separator), HEADER_WITHIN_ROWS)
        if cells and (columns := _columns(cells, layout))
        if any(fields <= columns.keys() for fields in layout.required)
    ]
    if not candidates:
        if header := layout.implied_header(text):
            return SEPARATORS[0], 0, header
        raise UnreadableError(f"No header row was found. {layout.advice}")
    _, number, _, separator, cells = max(candidates, key=lambda candidate: candidate[:3])
    return separator, -number, cells


def _columns(header: list[str], layout: Layout[T]) -> dict[str, int]:
    names = [_heading(cell) for cell in header]
    return {
        name: names.index(found[0])
        for name, headings in layout.headings.items()
        if (found := [heading for heading in headings if heading in names])
    }


def _heading(cell: str) -> str:
    return "".join(filter(str.isalnum, cell)).casefold()


def _fields(cells: list[str] | None, columns: Mapping[str, int], width: int) -> dict[str, str]:
    if cells is None:
        raise UnreadableError('A quotation mark (") is not closed, or is out of place.')
    if width == 1:
        # With one column nothing needs separating, so a comma is part of the text.
        cells = [", ".join(filter(None, cells))]
    if any(map(str.strip, cells[width:])):
        raise UnreadableError(
            "It has more cells than the header. Put quotation marks around any text that holds "
            "a comma or other separator."
        )
    cells += [""] * (width - len(cells))
    return {name: cells[index].strip() for name, index in columns.items()}
