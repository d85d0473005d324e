"""Reading an upload in the way that the teacher has chosen, or else the likeliest."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tutor.intake.choices import Ask, Choices, Options
from tutor.intake.files import sheets
from tutor.intake.files.readers import read_document
from tutor.intake.files.uploads import Upload
from tutor.intake.formats import problems, rosters, work_tables
from tutor.intake.formats.tables import (
    Layout,
    Table,
    headers_in,
    table_under,
    table_without_header,
)
from tutor.intake.formats.work import MOST_QUESTIONS, UploadedWork
from tutor.intake.formats.work_files import read_work_files
from tutor.intake.troubles import UnreadableError

SPLITTING = {"split": "Split it at its problem numbers", "whole": "Keep it as one solution"}
PAGES_EACH = {"0": "It is all one student's"} | {
    str(n): f"A new student every {n} pages" if n > 1 else "A new student on every page"
    for n in range(1, 21)
}
FIRST_ROW = {"data": "Is like the rest", "header": "Is a header"}
LIST_HOLDS = {"text": "Problems", "answer": "Keys", "reference": "Worked solutions"}
Unheaded = Callable[[Sequence[sheets.Sheet], Layout], Table]


@dataclass(frozen=True)
class Column:
    heading: str
    example: str
    role: Ask


@dataclass
class Reading:
    """It notes what it asks, so that a wrong choice can be changed even if it spoils the rest."""

    uploads: Sequence[Upload]
    choices: Choices
    is_confirmed: bool = False
    settings: list[Ask] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    system: str = ""

    def roster(self) -> rosters.Roster:
        if len(self.uploads) > 1 or self.uploads[0].suffix not in (*sheets.SUFFIXES, ".txt"):
            raise UnreadableError("A roster is one file: CSV, .xlsx or a list in plain text.")
        return rosters.read_roster(self._table(rosters.LAYOUT, rosters.evident_table))

    def work(self, labels: Collection[str] = ()) -> UploadedWork:
        """`labels` are those of the problems that are already set."""
        if self._is_table(work_tables.LAYOUT):
            table = self._table(work_tables.LAYOUT)
            is_unnumbered = "text" in table.roles and "problem" not in table.roles
            work = work_tables.read_work_table(table, self._split(labels) if is_unnumbered else ())
        else:
            is_pdf = any(upload.suffix == ".pdf" for upload in self.uploads)
            pages_each = int(self._set("A scanned PDF", PAGES_EACH)) if is_pdf else 0
            work = read_work_files(self.uploads, self._split(labels), pages_each)
            work.draw(in_full=self.is_confirmed)
            if not work.pieces:
                del self.settings[-1]
        if len(work.questions) > MOST_QUESTIONS:
            raise UnreadableError(f"There are more problems than the limit of {MOST_QUESTIONS}.")
        return work

    def problems(self) -> problems.Problems:
        upload, *others = self.uploads
        if others:
            raise UnreadableError("Send the problems as one file.")
        if self._is_table(problems.LAYOUT, may_be_prose=("", ".txt")):
            return problems.read_problem_table(self._table(problems.LAYOUT))
        document = read_document(upload)
        if document.pictures and (upload.suffix != ".docx" or not document.text):
            raise UnreadableError(
                "Its pictures or fractions cannot be read safely. Paste the problems instead."
            )
        return problems.read_problem_list(document.text, self._set("This list holds", LIST_HOLDS))

    def _set(self, label: str, options: Options) -> str:
        self.settings.append(self.choices.ask(label, label, options, next(iter(options))))
        return self.settings[-1].value

    def _split(self, labels: Collection[str]) -> Collection[str] | None:
        return labels if self._set("Each student's writing", SPLITTING) == "split" else None

    def _is_table(self, layout: Layout, may_be_prose: Sequence[str] = (".txt",)) -> bool:
        upload = self.uploads[0]
        if len(self.uploads) > 1 or upload.suffix not in may_be_prose:
            return len(self.uploads) == 1 and upload.suffix in sheets.SUFFIXES
        with suppress(UnreadableError):
            return bool(headers_in(sheets.sheets_in(upload), layout))
        return False

    def _table(self, layout: Layout, unheaded: Unheaded = table_without_header) -> Table:
        found = sheets.sheets_in(self.uploads[0])
        if not found:
            raise UnreadableError("The workbook has no sheet that is not hidden.")
        headers = {header.sheet.name: header for header in headers_in(found, layout)}
        names = {name: name for name in (*headers, *(sheet.name for sheet in found))}
        name = self._set("Sheet", names) if len(names) > 1 else next(iter(names))
        if name in headers:
            table = table_under(headers[name], layout)
        else:
            table = unheaded([sheet for sheet in found if sheet.name == name], layout)
            if self._set("The first row", FIRST_ROW) == "header":
                table = table.with_first_row_as_header()
        options = {"": "Leave out"} | {key: role.title for key, role in layout.roles.items()}
        for index, (heading, role) in enumerate(zip(table.header, table.roles, strict=True)):
            heading = heading or f"Column {index + 1}"
            ask = self.choices.ask(("column", name, index), heading, options, role)
            # A column that is left out can hold passwords, so nothing of a headed one is shown.
            examples = table.column(index) if ask.value or not table.header[index] else []
            self.columns.append(
                Column(heading, " ⏎ ".join(examples[0].splitlines()) if examples else "", ask)
            )
        self.system = table.system.name
        return replace(table, roles=[column.role.value for column in self.columns])
