"""A table as teachers save it: any usual separator, a title above the header, empty rows."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from tutor.folding import words_of
from tutor.intake.files.sheets import MOST_COLUMNS, Sheet
from tutor.intake.formats.systems import PLAIN, System, system_with
from tutor.intake.troubles import Omission, Trouble, UnreadableError

HEADER_WITHIN_ROWS = 30
SHEET_ROWS = 2**20
"""Empty rows included."""
BROKEN_ROWS = 20
"""Each can cost a pass over the rest of the file."""
QUESTION = "question"
"""The one role that many columns can have."""
ABOVE_THE_HEADER = "It is above the header row."
NOBODY = "It is a total or a note, and not a student."
TITLE = "It is taken for a title. If it is not one, remove the empty row under it."
_ASKING = re.compile(r"^\d*(?:please)?(?:whatis|whats|enter|write|type)?(?:your|students?|pupils?)")
_WHICH = re.compile(
    r"^\d*(?:which|what)(?:maths?)?(class|set|group|period|section)(?:areyou|doyou).*"
)


@dataclass(frozen=True)
class Role:
    """What a column can hold."""

    title: str
    headings: str = ""
    """The headings that mean it, best first, each in lower-case letters and digits."""


@dataclass(frozen=True)
class Layout:
    """One kind of table."""

    roles: Mapping[str, Role]
    is_header: Callable[[set[str]], bool]
    """Whether a row with these roles is one."""
    max_rows: int
    asides: str = ""
    """The headings that forms and gradebooks add, and that are never questions."""


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    """Each is empty where the table has no header."""
    roles: Sequence[str]
    rows: Mapping[int, Sequence[str] | None]
    layout: Layout
    system: System = PLAIN
    titles: Sequence[int] = ()
    """The rows that stand apart above a table with no header."""
    omissions: Sequence[Omission] = ()
    """What is above its header."""

    def column(self, index: int) -> list[str]:
        """Its cells that have something in them."""
        cells = (row[index].strip() for row in self.rows.values() if row and index < len(row))
        return [cell for cell in cells if cell and cell not in self.system.blanks]

    def with_first_row_as_header(self) -> "Table":
        (_, first), *rest = self.rows.items()
        header = [*(first or ()), *self.header][: len(self.header)]
        return replace(self, header=header, rows=dict(rest))

    def each_row(
        self, read: Callable[[str, Mapping[str, str], Sequence[str]], None]
    ) -> list[Trouble]:
        """Give `read` each row's place, its cells by role, and all its cells."""
        columns = {role: index for index, role in enumerate(self.roles) if role}
        for role in columns.keys() - {QUESTION}:
            if self.roles.count(role) > 1:
                title = self.layout.roles[role].title
                raise UnreadableError(f"Two columns are both “{title}”. Leave one of them out.")
        if not self.rows:
            raise UnreadableError("There is a header row, but nothing under it.")
        troubles = [Trouble(f"Row {number}", TITLE) for number in self.titles]
        for number, row in self.rows.items():
            try:
                cells = self._cells(row)
                self._check_that_it_is_current(cells)
                read(f"Row {number}", {role: cells[n] for role, n in columns.items()}, cells)
            except UnreadableError as error:
                troubles.append(Trouble(f"Row {number}", str(error)))
        return troubles

    def cell_under(self, heading: str, cells: Sequence[str]) -> str:
        """`heading` is in lower-case letters and digits. It need have no role."""
        return next(
            (x for name, x in zip(self._headings, cells, strict=True) if name == heading), ""
        )

    @cached_property
    def _headings(self) -> list[str]:
        return list(map(_heading, self.header))

    def _check_that_it_is_current(self, cells: Sequence[str]) -> None:
        for heading, pattern in self.system.leavers.items():
            if re.fullmatch(pattern, said := self.cell_under(heading, cells), re.IGNORECASE):
                title = self.header[self._headings.index(heading)]
                raise UnreadableError(f"Its {title} is “{said}”, so they are not in the class.")

    def _cells(self, row: Sequence[str] | None) -> list[str]:
        if row is None:
            raise UnreadableError('A quotation mark (") is not closed, or is out of place.')
        width = len(self.header)
        if width == 1:
            # With one column nothing needs separating, so a comma is part of the text.
            row = [", ".join(filter(None, row))]
        if any(map(str.strip, row[width:])):
            raise UnreadableError(
                "It has more cells than the header. Put quotation marks around any text that "
                "holds a comma or other separator."
            )
        cells = [cell.strip() for cell in row[:width]] + [""] * (width - len(row))
        return ["" if cell in self.system.blanks else cell for cell in cells]


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    number: int
    cells: list[str]
    fit: tuple[int, int, int]
    """The more roles, the earlier and the wider, the better."""


def headers_in(sheets: Sequence[Sheet], layout: Layout) -> list[Header]:
    """The likeliest header of each sheet that has one, in the sheets' order."""
    best: dict[str, Header] = {}
    for sheet in sheets:
        for number, cells in islice(sheet.rows(), HEADER_WITHIN_ROWS):
            roles = set(_roles((cells or [])[:MOST_COLUMNS], layout, lambda _: True)) - {""}
            if cells and layout.is_header(roles):
                header = Header(
                    sheet, number, cells, (len(roles - {QUESTION}), -number, len(cells))
                )
                if sheet.name not in best or header.fit > best[sheet.name].fit:
                    best[sheet.name] = header
    return list(best.values())


def table_under(header: Header, layout: Layout) -> Table:
    rows = dict(_rows(header.sheet, header.number, header.cells, layout))
    cells = [cell.strip() for cell in header.cells]
    if header.sheet.name:  # In a workbook, a cell beyond the header is no sign of a stray comma.
        cells += [""] * (max((len(row or ()) for row in rows.values()), default=0) - len(cells))
    _check_width(len(cells))
    above = [
        Omission(" ".join(filter(None, row or ["…"])), ABOVE_THE_HEADER, f"Row {number}")
        for number, row in islice(header.sheet.rows(), header.number - 1)
        if row is None or any(map(str.strip, row))
    ]
    table = Table(cells, [], rows, layout, system_with(map(_heading, cells)), omissions=above)
    return replace(table, roles=_roles(cells, layout, lambda index: bool(table.column(index))))


def table_without_header(
    sheets: Sequence[Sheet], layout: Layout, is_data: Callable[[list[str]], bool] = lambda _: False
) -> Table:
    """Its columns have no roles. The separator is one that all its early rows have.

    `is_data` says whether the rows above a gap, each as one text, are no title after all.
    """

    def least_width(sheet: Sheet) -> int:
        early = (cells for _, cells in islice(sheet.rows(), HEADER_WITHIN_ROWS) if cells)
        return min((len(cells) for cells in early if any(cells)), default=0)

    # Of equals, the later is taken, since a comma can be part of a name.
    sheet = max(sheets if sheets[0].name else reversed(sheets), key=least_width)
    rows = dict(_rows(sheet, 0, [], layout))
    if not rows:
        raise UnreadableError("The file is empty.")
    titles = _titles(list(rows))
    titles = [] if is_data([", ".join(rows[number] or ()) for number in titles]) else titles
    rows = {number: row for number, row in rows.items() if number not in titles}
    width = max(len(row or [""]) for row in rows.values())
    _check_width(width)
    return Table([""] * width, [""] * width, rows, layout, titles=titles)


def _titles(numbers: list[int]) -> list[int]:
    """A few rows, then the only gap, and then more rows than were above it."""
    gaps = [n for n in range(1, len(numbers)) if numbers[n] - numbers[n - 1] > 1]
    is_title = len(gaps) == 1 and gaps[0] <= 3 < len(numbers) - gaps[0]
    return numbers[: gaps[0]] if is_title else []


def _check_width(width: int) -> None:
    if width > MOST_COLUMNS:
        raise UnreadableError(f"There are more columns than the limit of {MOST_COLUMNS:,}.")


def _rows(
    sheet: Sheet, start: int, header: list[str], layout: Layout
) -> Iterator[tuple[int, list[str] | None]]:
    broken = kept = 0
    for number, cells in islice(sheet.rows(), start, None):
        broken += cells is None
        if broken > BROKEN_ROWS:
            raise UnreadableError(f'Over {BROKEN_ROWS} rows have a stray quotation mark (").')
        if number > SHEET_ROWS:
            raise UnreadableError("There are more rows than a spreadsheet can hold.")
        if cells is None or (cells != header and any(map(str.strip, cells))):
            kept += 1
            if kept > layout.max_rows:
                raise UnreadableError(f"There are more rows than the limit of {layout.max_rows:,}.")
            yield number, cells


def _heading(cell: str) -> str:
    return "".join(
        words_of(re.sub(r"(?<=\w)\s*\([^()]*\)\W*$", "", cell[:200]).replace("#", "number"))
    )


def _roles(header: Sequence[str], layout: Layout, is_filled: Callable[[int], bool]) -> list[str]:
    """Each role goes to its best column that is not empty, and to any of the same heading."""
    names = [_heading(cell) for cell in header]
    system = system_with(names)
    known = {name for role in layout.roles.values() for name in role.headings.split()}
    known |= set(layout.asides.split())
    names = [x if x in known else _WHICH.sub(r"\1", _ASKING.sub("", x)) or x for x in names]
    roles = {n: system.roles[name] for n, name in enumerate(names) if name in system.roles}
    for key, role in layout.roles.items():
        headings = role.headings.split()
        fitting = [n for n, name in enumerate(names) if name in headings and n not in roles]
        if fitting and key not in roles.values():
            best = min(fitting, key=lambda n: (not is_filled(n), headings.index(names[n])))
            roles |= {
                n: key for n in fitting if n == best or (names[n] == names[best] and is_filled(n))
            }
    if QUESTION in layout.roles and not {"problem", "text"} <= set(roles.values()):
        others = (n for n, name in enumerate(names) if name not in known and n not in roles)
        roles |= {n: QUESTION for n in others if question_in(header[n], system)}
    return [roles[n] if roles.get(n) in layout.roles else "" for n in range(len(header))]


def question_in(heading: str, system: System) -> str | None:
    """What a heading says of its question, without the system's own wrapping."""
    found = re.fullmatch(
        system.question, heading.replace("\xa0", " ").strip(), re.DOTALL | re.IGNORECASE
    )
    return found["question"] if found else None
