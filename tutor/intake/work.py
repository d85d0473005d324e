"""Reading a table of work: one row a solution."""

from collections.abc import Mapping
from dataclasses import dataclass

from correction import SOLUTION_CHARACTERS
from tutor.intake.rosters import CELL_CHARACTERS, NOT_PEOPLE, PERSON_HEADINGS, name_in
from tutor.intake.tables import Layout, Reading, UnreadableError, read_table


@dataclass(frozen=True)
class WorkRow:
    student: str
    """A name, an email address or a student ID."""
    problem: str
    text: str


def read_work(text: str) -> Reading[WorkRow]:
    return read_table(text, _LAYOUT)


def _read_row(cells: Mapping[str, str]) -> WorkRow | None:
    student = name_in(cells) or cells.get("email") or cells.get("student_id")
    problem, text = cells.get("problem"), cells.get("text", "")
    if not student:
        raise UnreadableError("It names no student.")
    if student.casefold() in NOT_PEOPLE and not text:
        return None
    if not problem:
        raise UnreadableError(
            "It names no problem. A solution of several lines needs quotation marks around it."
        )
    if max(len(student), len(problem)) > CELL_CHARACTERS:
        raise UnreadableError(f"Its student or problem is over {CELL_CHARACTERS} characters long.")
    if len(text) > SOLUTION_CHARACTERS:
        raise UnreadableError(
            f"The solution has {len(text):,} characters, and the limit is {SOLUTION_CHARACTERS:,}."
        )
    return WorkRow(student, problem, text)


_LAYOUT = Layout(
    headings={
        **PERSON_HEADINGS,
        "problem": ("label", "problemnumber", "questionnumber", "problem", "question"),
        "text": ("solution", "working", "work", "steps", "response", "text", "answer"),
    },
    required=[{who, "problem", "text"} for who in ("name", "given", "email", "student_id")],
    advice="The first row should be Student, Problem, Solution, with one solution a row under it.",
    max_rows=20_000,
    read_row=_read_row,
)
