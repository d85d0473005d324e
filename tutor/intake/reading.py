"""Reading an upload in the way that the teacher has chosen, or else the likeliest."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import TypeVar

from tutor.intake.choices import Ask, Choices, Options
from tutor.intake.files import sheets
from tutor.intake.files.archives import unpacked
from tutor.intake.files.uploads import Upload
from tutor.intake.formats import encodings, papers, problem_lists, problems, rosters, work_tables
from tutor.intake.formats.problems import Problems
from tutor.intake.formats.tables import (
    Layout,
    Table,
    headers_in,
    table_under,
    table_without_header,
)
from tutor.intake.formats.work import MOST_QUESTIONS, UploadedWork
from tutor.intake.formats.work_files import read_work_files
from tutor.intake.troubles import Omission, Trouble, UnreadableError

SPLITTING = {"split": "Split it at its problem numbers", "whole": "Keep it as one solution"}
PAGES_EACH = {"0": "It is all one student's"} | {
    str(n): f"A new student every {n} pages" if n > 1 else "A new student on every page"
    for n in range(1, 21)
}
FIRST_ROW = {"data": "Is like the rest", "header": "Is a header"}
LIST_HOLDS = {
    "text": "Problems",
    "answer": "Keys, or a mark scheme",
    "reference": "Worked solutions",
}
ROLES = {"ask": "Choose each student below", "all": "They are all students"}
TEXT_SUFFIXES = (".csv", ".tsv", ".xls", ".txt", ".lst", ".md", ".tex", ".html", ".htm")
R = TypeVar("R", rosters.Roster, UploadedWork, Problems)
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
    troubles: list[Trouble] = field(default_factory=list)
    omissions: list[Omission] = field(default_factory=list)
    """These two are of the upload as a whole, and go with whatever is read from it."""

    def roster(self) -> rosters.Roster:
        files = {PurePosixPath(each.name).name.casefold(): each for each in self._files}
        is_oneroster = len(files) > 1 and "users.csv" in files
        upload = files["users.csv"] if is_oneroster else self._files[0]
        is_one = is_oneroster or len(self._files) == 1
        if not is_one or upload.suffix not in (*sheets.SUFFIXES, ".txt", ".lst"):
            raise UnreadableError("A roster is one file: CSV, .xlsx or a list in plain text.")
        roles = (
            rosters.roles_in(files["roles.csv"]) if is_oneroster and "roles.csv" in files else {}
        )
        unread = (x for name, x in files.items() if x is not upload and name != "roles.csv")
        self.omissions += (
            Omission(each.name, "Only users and their roles are read.") for each in unread
        )
        upload = rosters.with_webwork_header(upload) if upload.suffix == ".lst" else upload
        roster = rosters.read_roster(
            self._table(upload, rosters.LAYOUT, rosters.evident_table), roles
        )
        if roster.of_unknown_role and self._set("It does not say who is a student", ROLES) == "all":
            roster.of_unknown_role.clear()
        return self._with_own_remarks(roster)

    def work(self, labels: Collection[str] = ()) -> UploadedWork:
        """`labels` are those of the problems that are already set."""
        if self._is_table(work_tables.LAYOUT):
            table = self._table(self._files[0], work_tables.LAYOUT)
            is_unnumbered = "text" in table.roles and "problem" not in table.roles
            work = work_tables.read_work_table(table, self._split(labels) if is_unnumbered else ())
        else:
            is_pdf = any(upload.suffix == ".pdf" for upload in self.uploads)
            pages_each = int(self._set("A scanned PDF", PAGES_EACH)) if is_pdf else 0
            work = read_work_files(self._files, self._split(labels), pages_each)
            work.draw(in_full=self.is_confirmed)
            if not work.pieces:
                del self.settings[-1]
        if len(work.questions) > MOST_QUESTIONS:
            raise UnreadableError(f"There are more problems than the limit of {MOST_QUESTIONS}.")
        return self._with_own_remarks(work)

    def problems(self, worded: Collection[str] = ()) -> Problems:
        """`worded` are the labels of the problems that have their wording already."""
        if len(self._files) > 2:
            raise UnreadableError("Send one file, or two: a paper and its mark scheme.")
        if len(self._files) == 1:
            return self._with_own_remarks(self._problems_in(self._files[0], worded))
        first, second = sorted(self._files, key=papers.is_named_a_scheme)
        paper = self._problems_in(first, worded)
        scheme = self._problems_in(second, [*worded, *(each.label for each in paper.entries)])
        if _is_worded(scheme) and not _is_worded(paper):
            paper, scheme = scheme, paper
        is_strict = _is_worded(paper) and not _is_worded(scheme)
        both = papers.matched(paper, scheme, is_strict=is_strict, stored=worded)
        return self._with_own_remarks(both)

    def _problems_in(self, upload: Upload, worded: Collection[str]) -> Problems:
        is_alone = len(self._files) == 1
        is_the_scheme = list(filter(papers.is_named_a_scheme, self._files)) == [upload]

        def holds(text: str) -> str:
            likeliest = problem_lists.likeliest_content(text, worded)
            if likeliest == problem_lists.TEXT and is_the_scheme and not is_alone:
                likeliest = problem_lists.KEY
            label = "This list holds" if is_alone else f"{upload.name} holds"
            return self._set(label, LIST_HOLDS, likeliest)

        try:
            if not self._is_table(problems.LAYOUT, ("", ".txt"), upload):
                return papers.read_paper(upload, holds)
            if self.columns:
                raise UnreadableError("Import one spreadsheet at a time.")
            return problems.read_problem_table(self._table(upload, problems.LAYOUT))
        except UnreadableError as error:
            raise UnreadableError(str(error) if is_alone else f"{upload.name}: {error}") from error

    def again(self) -> "Reading":
        """To read it once more without asking everything twice."""
        return Reading(self.uploads, self.choices, self.is_confirmed)

    @cached_property
    def _files(self) -> list[Upload]:
        """With any zip opened, and in the alphabet that the teacher chose."""
        files, clutter = unpacked(self.uploads)
        self.omissions += (
            Omission(name, "It is a computer's own hidden file.") for name in clutter
        )
        if not files:
            raise UnreadableError("The zip has no files in it.")
        texts = (x for x in files if x.suffix in TEXT_SUFFIXES and b"\0" not in x.data[:1000])
        unsure = next((each for each in texts if not each.is_unicode), None)
        if not (unsure and (options := encodings.encodings_for(unsure))):
            return files
        encoding = self._set("Its letters", options)
        self.troubles.append(Trouble(unsure.name, encodings.UNSURE, is_left_out=False))
        return [replace(each, encoding=encoding) for each in files]

    def _with_own_remarks(self, read: R) -> R:
        read.troubles[:0], read.omissions[:0] = self.troubles, self.omissions
        return read

    def _set(self, label: str, options: Options, default: str = "") -> str:
        self.settings.append(
            self.choices.ask(label, label, options, default or next(iter(options)))
        )
        return self.settings[-1].value

    def _split(self, labels: Collection[str]) -> Collection[str] | None:
        return labels if self._set("Each student's writing", SPLITTING) == "split" else None

    def _is_table(
        self, layout: Layout, may_be_prose: Sequence[str] = (".txt",), only: Upload | None = None
    ) -> bool:
        upload, *others = [only] if only else self._files
        if others or upload.suffix not in may_be_prose:
            return not others and upload.suffix in sheets.SUFFIXES
        with suppress(UnreadableError):
            return bool(headers_in(sheets.sheets_in(upload), layout))
        return False

    def _table(
        self, upload: Upload, layout: Layout, unheaded: Unheaded = table_without_header
    ) -> Table:
        found = sheets.sheets_in(upload)
        if not found:
            raise UnreadableError("The workbook has no sheet that is not hidden.")
        headers = {header.sheet.name: header for header in headers_in(found, layout)}
        names = {name: name for name in (*headers, *(sheet.name for sheet in found))}
        name = self._set("Sheet", names) if len(names) > 1 else next(iter(names))
        others = (each for each in names if each != name)
        self.omissions += (
            Omission(f"The sheet {x}", "One sheet is read at a time.") for x in others
        )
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


def _is_worded(found: Problems) -> bool:
    return 2 * sum("text" in each.fields for each in found.entries) > len(found.entries)
