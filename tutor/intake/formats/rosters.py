"""Reading a roster: one row a student."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from tutor.intake.files.sheets import Sheet
from tutor.intake.files.uploads import Upload
from tutor.intake.formats.people import EMAIL, PERSON_ROLES, Person, is_nobody, person_in
from tutor.intake.formats.tables import NOBODY, Layout, Role, Table, table_without_header
from tutor.intake.troubles import Omission, Trouble, UnreadableError

LAYOUT = Layout(
    roles={**PERSON_ROLES, "role": Role("Role (not kept)", "role roles")},
    is_header=lambda roles: bool(roles & {"name", "given"}),
    max_rows=5_000,
)
WEBWORK = (
    "student_id,last_name,first_name,status,comment,section,recitation,email_address,user_id,"
    "password,permission"
)
_NAME = re.compile(r"[^\d@;|\t,]+(?:,\s[^\d@;|\t,]+)?")
_LISTED = re.compile(r"^(?:\d{1,3}[.)]|[-*•])\s+")


@dataclass(frozen=True)
class Roster:
    people: dict[str, Person]
    """By their place in the file."""
    troubles: list[Trouble]
    omissions: list[Omission]
    of_unknown_role: set[str]
    """The places of those who may as well be staff or parents."""


def evident_table(sheets: Sequence[Sheet], layout: Layout) -> Table:
    """A table with no header. `Muñoz, José` is one name, but `José,Muñoz` is two columns."""
    with suppress(UnreadableError):
        unseparated = _with_evident_roles(table_without_header(sheets[-1:], layout, _are_names))
        if unseparated.roles == ["name"]:
            return unseparated
    return _with_evident_roles(table_without_header(sheets, layout, _are_names))


def _are_names(rows: list[str]) -> bool:
    """One row above a gap may be a title, whatever it looks like."""
    is_evident = len(rows) > 1 or any("," in row for row in rows)
    return is_evident and _kind_of(rows) == "name" and not any(map(is_nobody, rows))


def _with_evident_roles(table: Table) -> Table:
    """A column has a role if it is the only one of names, of emails or of long numbers."""
    kinds = [_kind_of(table.column(index)) for index in range(len(table.header))]
    return replace(table, roles=[kind if kinds.count(kind) == 1 else "" for kind in kinds])


def _kind_of(cells: list[str]) -> str:
    if not (cells := [cell for cell in cells if not is_nobody(cell)]):
        return ""
    if all(_NAME.fullmatch(_LISTED.sub("", cell)) for cell in cells):
        return "name"
    if all(map(EMAIL.fullmatch, cells)):
        return "email"
    # Short numbers are more often marks, or places in the list.
    return "student_id" if all(re.fullmatch(r"[A-Za-z]*\d{4,}", cell) for cell in cells) else ""


def read_roster(table: Table, roles: Mapping[str, str] = {}) -> Roster:
    """`roles` are from `roles_in`, for a table that has none of its own."""
    if not {"name", "given"} & set(table.roles):
        raise UnreadableError(
            "No header row says which column holds the names. The first row should be Name, or "
            "First name and Last name."
        )
    roster = Roster({}, [], list(table.omissions), set())

    def read(where: str, fields: Mapping[str, str], cells: Sequence[str]) -> None:
        person = person_in({**fields, "name": _LISTED.sub("", fields.get("name", ""))})
        if person is None or person == Person():
            roster.omissions.append(
                Omission(" ".join(filter(None, fields.values())) or "…", NOBODY, where)
            )
            return
        role = fields.get("role") or roles.get(table.cell_under("sourcedid", cells), "")
        if (level := table.cell_under("permission", cells)) not in ("", "0"):
            role = f"permission level {level}"
        if role and not re.search("(?i)student|pupil|learner", role):
            raise UnreadableError(f"The role is “{role[:40]}”, not student.")
        if not any(map(str.isalnum, person.name or "")):
            raise UnreadableError("It has no name.")
        roster.people[where] = person
        # Only a student has a grade.
        if table.cell_under("sourcedid", cells) and not (role or table.cell_under("grades", cells)):
            roster.of_unknown_role.add(where)

    roster.troubles.extend(table.each_row(read))
    return roster


def roles_in(upload: Upload) -> dict[str, str]:
    """Each user's roles, from the roles.csv of OneRoster 1.2."""
    roles: dict[str, str] = defaultdict(str)
    for row in csv.DictReader(io.StringIO(upload.text, newline=None)):
        if row.get("status") != "tobedeleted":
            user = row.get("userSourcedId") or ""
            roles[user] = f"{roles[user]} {row.get('role') or ''}".strip()
    return roles


def with_webwork_header(upload: Upload) -> Upload:
    """A class list's columns go by their places. A comment may name them, and often does not."""
    comments = r"(?m)\A(?:\s*#.*\n)*"
    text = re.sub(comments, lambda x: f"{x[0].replace(',', ' ')}{WEBWORK}\n", upload.text, count=1)
    return Upload("classlist.csv", text.encode("utf-8-sig"))
