"""Reading a roster: one row a student."""

import re
from collections.abc import Mapping
from dataclasses import astuple, dataclass

from tutor.intake.names import given_name_first
from tutor.intake.tables import Layout, Reading, UnreadableError, read_table

CELL_CHARACTERS = 200

PERSON_HEADINGS = {
    "name": ("fullname", "studentname", "pupilname", "name", "student", "pupil"),
    "given": ("firstname", "givenname", "forename", "first"),
    "family": ("lastname", "familyname", "surname", "last"),
    "student_id": ("studentid", "sisuserid", "studentnumber", "idnumber", "identifier", "id"),
    "email": ("email", "emailaddress", "studentemail"),
}

NOT_PEOPLE = {
    *("date", "points", "points possible", "test student"),  # A gradebook's own rows.
    *("names", "students", "pupils"),  # Above a list.
    *("total", "totals", "average", "class average"),  # Below one.
}
# "Muñoz, José" is one name, but "José,Muñoz" is two columns, and nothing says which is which.
_MORE_THAN_A_NAME = re.compile(r"[\d@;|\t]|,(?! )|,[^\r\n,]*,")


@dataclass(frozen=True)
class RosterRow:
    name: str
    student_id: str | None = None
    email: str | None = None
    section: str | None = None


def read_roster(text: str) -> Reading[RosterRow]:
    return read_table(text, _LAYOUT)


def name_in(cells: Mapping[str, str]) -> str:
    whole, given, family = (cells.get(part, "") for part in ("name", "given", "family"))
    if family and "given" not in cells and f" {family} " not in f" {given_name_first(whole)} ":
        # Beside "Surname", a column headed "Name" holds the given name.
        return f"{given_name_first(whole)} {given_name_first(family)}".strip()
    return given_name_first(whole) or " ".join(map(given_name_first, (given, family))).strip()


def _read_row(cells: Mapping[str, str]) -> RosterRow | None:
    name = name_in(cells)
    if name.casefold() in NOT_PEOPLE:
        return None
    if (role := cells.get("role", "").casefold()) and not role.startswith(("student", "pupil")):
        raise UnreadableError(f"The role is “{role[:CELL_CHARACTERS]}”, not student.")
    row = RosterRow(name, *(cells.get(key) or None for key in ("student_id", "email", "section")))
    if not any(astuple(row)):
        return None
    if not any(map(str.isalnum, name)):
        raise UnreadableError("It has no name.")
    if any(len(cell or "") > CELL_CHARACTERS for cell in astuple(row)):
        raise UnreadableError(f"A cell is longer than the limit of {CELL_CHARACTERS} characters.")
    return row


def _implied_header(text: str) -> list[str] | None:
    """A plain list of names needs none."""
    return ["Name"] if text.strip() and not _MORE_THAN_A_NAME.search(text) else None


_LAYOUT = Layout(
    headings={**PERSON_HEADINGS, "section": ("section", "group", "groups"), "role": ("role",)},
    required=[{"name"}, {"given"}],
    advice="The first row should be Name, or First name and Last name, with the students under it.",
    max_rows=5_000,
    read_row=_read_row,
    implied_header=_implied_header,
)
