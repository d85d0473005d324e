"""Moodle's grading worksheet, with its grades and feedback filled in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils.html import linebreaks

from tutor.classes.models import Student
from tutor.exports.feedback import Feedback
from tutor.exports.spreadsheets import Value
from tutor.intake.files.sheets import sheets_in
from tutor.intake.files.uploads import Upload
from tutor.intake.formats.people import PERSON_ROLES, person_in
from tutor.intake.formats.tables import Layout, Role, headers_in, table_under
from tutor.intake.plans.matching import Register
from tutor.intake.troubles import UnreadableError

LAYOUT = Layout(
    roles={
        # The number of a participant is not a student's ID.
        "participant": Role("Identifier", "identifier id identifiant identificador"),
        **{key: PERSON_ROLES[key] for key in ("name", "email", "student_id")},
        "grade": Role("Grade", "grade bewertung note calificacion"),
        "most": Role("Maximum grade", "maximumgrade bestwertung notemaximale calificacionmaxima"),
        "feedback": Role("Feedback comments", "feedbackcomments feedbackalskommentar"),
    },
    is_header=lambda roles: {"name", "grade"} <= roles,
    max_rows=5_000,
)


@dataclass(frozen=True)
class Worksheet:
    rows: list[Sequence[Value]]
    missing: list[Student]
    """Those with marks, for whom no row is certain."""


def filled_in(upload: Upload, feedback: Sequence[Feedback]) -> Worksheet:
    """Every other cell goes back as it came, since Moodle checks the identifier and the date."""
    headers = headers_in(sheets_in(upload), LAYOUT)
    table = table_under(headers[0], LAYOUT) if headers else None
    if table is None or "most" not in table.roles:
        raise UnreadableError(
            "This is not a grading worksheet with a maximum grade. In the Moodle assignment, turn "
            "on the offline grading worksheet and feedback comments, and download it."
        )
    waiting = {each.student: each for each in feedback if each.total}
    register = Register(Student.objects.filter(pk__in=[each.student.pk for each in feedback]))
    rows: list[Sequence[Value]] = [table.header]

    def fill(_: str, cells: Mapping[str, str], row: Sequence[str]) -> None:
        person = person_in(cells)
        student = register.match(person).student if person else None
        given = _given(waiting.pop(student), cells["most"]) if student in waiting else {}
        rows.append([given.get(role, cell) for role, cell in zip(table.roles, row, strict=True)])

    for trouble in replace(table, system=replace(table.system, blanks=())).each_row(fill):
        raise UnreadableError(f"{trouble.where}: {trouble.reason}")
    return Worksheet(rows, list(waiting))


def _given(feedback: Feedback, most: str) -> dict[str, str]:
    if not (feedback.total and re.fullmatch(r"\d{1,6}(?:[.,]\d+)?", most)):
        raise UnreadableError("Its maximum grade is not a number.")
    grade = feedback.total.value * Decimal(most.replace(",", ".")) / (feedback.out_of or 1)
    return {
        "grade": f"{grade:.2f}".replace(".", "," if "," in most else "."),
        "feedback": linebreaks(feedback.text, autoescape=True).replace("\n", ""),
    }
