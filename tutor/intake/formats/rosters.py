"""Reading a roster: one row a student."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from tutor.intake.files.sheets import Sheet
from tutor.intake.formats.people import EMAIL, PERSON_ROLES, Person, person_in
from tutor.intake.formats.tables import Layout, Role, Table, table_without_header
from tutor.intake.troubles import Trouble, UnreadableError

LAYOUT = Layout(
    roles={**PERSON_ROLES, "role": Role("Role (not kept)", "role roles")},
    is_header=lambda roles: bool(roles & {"name", "given"}),
    max_rows=5_000,
)
_NAME = re.compile(r"[^\d@;|\t,]+(?:, [^\d@;|\t,]+)?")
_LISTED = re.compile(r"^(?:\d{1,3}[.)]|[-*•])\s+")


@dataclass(frozen=True)
class Roster:
    people: dict[str, Person]
    """By their place in the file."""
    troubles: list[Trouble]


def evident_table(sheets: Sequence[Sheet], layout: Layout) -> Table:
    """A table with no header. `Muñoz, José` is one name, but `José,Muñoz` is two columns."""
    with suppress(UnreadableError):
        unseparated = _with_evident_roles(table_without_header(sheets[-1:], layout))
        if unseparated.roles == ["name"]:
            return unseparated
    return _with_evident_roles(table_without_header(sheets, layout))


def _with_evident_roles(table: Table) -> Table:
    """A column has a role if it is the only one of names, of emails or of long numbers."""
    kinds = [_kind_of(table.column(index)) for index in range(len(table.header))]
    return replace(table, roles=[kind if kinds.count(kind) == 1 else "" for kind in kinds])


def _kind_of(cells: list[str]) -> str:
    if not cells:
        return ""
    if all(_NAME.fullmatch(_LISTED.sub("", cell)) for cell in cells):
        return "name"
    if all(map(EMAIL.fullmatch, cells)):
        return "email"
    # Short numbers are more often marks, or places in the list.
    return "student_id" if all(re.fullmatch(r"[A-Za-z]*\d{4,}", cell) for cell in cells) else ""


def read_roster(table: Table) -> Roster:
    if not {"name", "given"} & set(table.roles):
        raise UnreadableError(
            "No header row says which column holds the names. The first row should be Name, or "
            "First name and Last name."
        )
    people = {}

    def read(where: str, cells: Mapping[str, str], _: Sequence[str]) -> None:
        person = person_in({**cells, "name": _LISTED.sub("", cells.get("name", ""))})
        if person is None or person == Person():
            return
        if (role := cells.get("role", "")) and not re.search("(?i)student|pupil|learner", role):
            raise UnreadableError(f"The role is “{role[:40]}”, not student.")
        if not any(map(str.isalnum, person.name or "")):
            raise UnreadableError("It has no name.")
        people[where] = person

    troubles = table.each_row(read)
    return Roster(people, troubles)
