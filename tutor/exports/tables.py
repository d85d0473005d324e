"""Marks and feedback as a spreadsheet, and as Canvas's gradebook takes them."""

import re
from collections.abc import Sequence
from decimal import Decimal

from tutor.assignments.models import Assignment
from tutor.exports.feedback import Feedback
from tutor.exports.spreadsheets import Rows
from tutor.marking.marks import Mark


def marks_rows(feedback: Sequence[Feedback]) -> Rows:
    problems = [part.problem for part in feedback[0].parts] if feedback else []
    yield [
        "Name", "Student ID", "Email", *(f"Problem {each} (/{each.total})" for each in problems),
        "Total", "Out of", *(f"Feedback on {each}" for each in problems), "Feedback",
    ]  # fmt: skip
    for each in feedback:
        student, parts = each.student, each.parts
        yield [
            student.name, student.school_id, student.email, *(_number(part.mark) for part in parts),
            _number(each.total), each.out_of, *(part.text for part in parts), each.text,
        ]  # fmt: skip


def canvas_rows(assignment: Assignment, feedback: Sequence[Feedback]) -> Rows:
    # Canvas drops a column with either of these in its title, and reads a last (123) as an id.
    title = re.sub(r"(?i)\b(final|current) (score|points|grade)", r"\1-\2", str(assignment))
    title = re.sub(r"\((\d+)\)$", r"[\1]", title)
    sections = dict(assignment.school_class.enrolments.values_list("student", "section"))
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]
    yield ["Points Possible", "", "", "", "", feedback[0].out_of]
    for student, total in ((each.student, each.total) for each in feedback):
        identity = student.name, student.canvas_id, student.school_id, "", sections.get(student.pk)
        yield [*identity, _number(total)]


def _number(mark: Mark | None) -> Decimal | None:
    return mark.number if mark else None
