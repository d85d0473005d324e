"""Whom a row or a file is about. These are the only facts about a person that are ever kept."""

import re
from collections.abc import Mapping
from dataclasses import astuple, dataclass

from tutor.folding import words_of
from tutor.intake.formats.names import given_name_first
from tutor.intake.formats.tables import Role
from tutor.intake.troubles import UnreadableError

CELL_CHARACTERS = 200
EMAIL = re.compile(r"[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")

# Moodle's and Google's headings follow the user's language: German, French and Spanish are here.
PERSON_ROLES = {
    "name": Role(
        "Name",
        "fullname firstandlastname firstlastname name student pupil learner vollstandigername "
        "nomcomplet nombrecompleto nom nombre name1 name2",
    ),
    "given": Role("First name", "firstname givenname forename first vorname prenom"),
    "family": Role(
        "Last name", "lastname familyname surname last nachname nomdefamille apellido apellidos"
    ),
    "student_id": Role(
        "Student ID",
        "studentid sisuserid sisid studentnumber pupilid pupilnumber idnumber admissionnumber "
        "matrikelnummer sid identifier id",
    ),
    "email": Role(
        "Email", "email emailaddress emailadresse adressedecourriel adresseemail direcciondecorreo"
    ),
    "canvas_id": Role("Canvas ID", "canvasid canvasuserid"),
    "section": Role(
        "Class or section",
        "section class period group groups set sectionnames gruppen groupes grupos",
    ),
}

NOT_PEOPLE = {
    *("date", "points", "points possible", "test student"),  # A gradebook's own rows.
    *("names", "students", "pupils"),  # Above a list.
    *("total", "totals", "average", "class average", "overall average", "group average"),
}
_NOTE = re.compile(
    r"^[^\d@]+: |:$|^(?:total|number of|no\. of|count|page)\b.*\d|^\d+ (?:students|pupils)\b"
    r"|^(?:report |last )?(?:printed|generated|exported|created|produced|downloaded|updated)\b",
    re.IGNORECASE,
)
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Person:
    name: str | None = None
    student_id: str | None = None
    email: str | None = None
    section: str | None = None
    canvas_id: str | None = None
    file_name: str | None = None
    """Where there is no name, one may be somewhere in this."""

    def __str__(self) -> str:
        return self.name or self.email or self.student_id or self.file_name or self.canvas_id or ""


def person_in(cells: Mapping[str, str]) -> Person | None:
    """None for a row that is not about anybody, such as a total."""
    name = _name_in(cells)
    if is_nobody(name):
        return None
    keys = ("student_id", "email", "section", "canvas_id")
    person = Person(name or None, *(" ".join(cells.get(key, "").split()) or None for key in keys))
    if any(len(cell or "") > CELL_CHARACTERS for cell in astuple(person)):
        raise UnreadableError(f"A name or ID is over the limit of {CELL_CHARACTERS} characters.")
    if _ROUNDED.fullmatch(person.student_id or ""):
        raise UnreadableError(
            f"A spreadsheet has rounded its ID to {person.student_id}. Export the file again."
        )
    return person


def is_nobody(name: str) -> bool:
    """Such as Average, or "Total students: 2" at the foot of a list."""
    return name.casefold() in NOT_PEOPLE or bool(_NOTE.search(name))


def _name_in(cells: Mapping[str, str]) -> str:
    whole, given, family = (given_name_first(cells.get(k, "")) for k in ("name", "given", "family"))
    # Beside only one half of a name, a column headed "Name" may hold the other half.
    if (
        whole
        and bool(given) != bool(family)
        and not {*words_of(given + family)} <= {*words_of(whole)}
    ):
        return f"{given or whole} {family or whole}"
    return whole or f"{given} {family}".strip()
