"""Which assignment a file of work is for, when the teacher has not opened one.

A weekly form has the same headings every week, so an export that has grown is known by its rows.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import PurePosixPath

from tutor.assignments.models import Assignment, Paper
from tutor.classes.models import SchoolClass, Student
from tutor.intake.formats.people import Person
from tutor.intake.formats.work import UploadedWork
from tutor.intake.plans.matching import Register
from tutor.intake.plans.questions import NEW, is_mathematics, problem_for, wording_key
from tutor.intake.reading import Reading
from tutor.intake.troubles import UnreadableError
from tutor.marking.hand_in import tidied
from tutor.marking.models import Submission

Row = tuple[int | None, int | None, str]
"""A student and a problem, if they are known, and what was written."""
RECENT = 30
"""How many of a class's assignments the rows are looked for in."""
MOST = 0.75
"""With this share of its rows here already, an export has only grown."""
UNCLEAR = (
    "This could be more work for {}, or a new assignment that is like it. "
    "Choose which, beside “The assignment”."
)
_EXPORTED = re.compile(r"\((?:responses|\d+|\d+-\d+)\).*|\.csv$", re.IGNORECASE)


def assignment_for(work: UploadedWork, reading: Reading, school_class: SchoolClass) -> Assignment:
    assignments = list(school_class.assignments.prefetch_related("paper__problems"))
    stored = {str(each.pk): each for each in assignments}
    stem = PurePosixPath(reading.uploads[0].name).stem if len(reading.uploads) == 1 else ""
    title = _EXPORTED.sub("", stem[:200]).strip() or "Homework"
    options = {NEW: f"A new one, {title}"}
    options |= {key: f"{each}, {each.set_on.day} {each.set_on:%b}" for key, each in stored.items()}
    likeliest, is_certain = _likeliest(work, school_class, assignments[:RECENT])
    default = NEW if likeliest is None else str(likeliest.pk) if is_certain else ""
    options = options if default else {"": "Choose…"} | options
    reading.settings.insert(
        0, ask := reading.choices.ask("assignment", "The assignment", options, default)
    )
    if not ask.value:
        raise UnreadableError(UNCLEAR.format(likeliest))
    return stored.get(ask.value) or Assignment(school_class=school_class, paper=Paper(title=title))


def _likeliest(
    work: UploadedWork, school_class: SchoolClass, assignments: list[Assignment]
) -> tuple[Assignment | None, bool]:
    """And whether that is certain. With none, the work is for a new one."""
    register = Register(Student.objects.filter(enrolments__school_class=school_class))
    students = {x: register.match(x).student for x in {piece.author for piece in work.pieces}}
    stored, times = _rows_of(assignments)
    sent_times = {piece.time for piece in work.pieces if piece.time}
    wordings = {wording_key(each.wording) for each in work.questions if each.wording}
    are_problems = any(is_mathematics(each.wording) for each in work.questions)

    def is_worded_alike(assignment: Assignment) -> bool:
        shared = wordings & {wording_key(each.text) for each in assignment.paper.problems.all()}
        return 2 * len(shared) > len(wordings)

    @cache
    def overlap(assignment: Assignment) -> float:
        """An export has all of the rows that it had before, and a filtered one only those."""
        own, sent = stored[assignment.pk], _rows_in(work, students, assignment)
        found = (
            len(own & sent) / min(len({x for x in own if x[1]}), len(sent)) if own and sent else 0
        )
        # Answers such as B and 12 come again by chance, at other times. A spreadsheet can also
        # have rewritten the times, so very many of them still raise the question.
        return found if found >= MOST or not is_of_another_day(assignment) else 0

    def is_of_another_day(assignment: Assignment) -> bool:
        return bool(sent_times and times[assignment.pk] and not sent_times & times[assignment.pk])

    closest = max(assignments, key=overlap, default=None)
    alike = next(filter(is_worded_alike, assignments), None)
    if closest and overlap(closest) > 0.2:
        is_other = are_problems and not is_worded_alike(closest) and _has_wording(closest)
        return closest, overlap(closest) >= MOST and not (is_other or is_of_another_day(closest))
    if alike and (are_problems or not stored[alike.pk]):
        return alike, not stored[alike.pk]
    # The same headings with new answers are next week's, unless nobody has answered both.
    senders = {each.pk for each in students.values() if each}
    is_late = alike and not senders & {student for student, _, _ in stored[alike.pk]}
    return (alike if is_late else None), False


def _has_wording(assignment: Assignment) -> bool:
    return any(is_mathematics(each.text) for each in assignment.paper.problems.all())


def _rows_in(
    work: UploadedWork, students: Mapping[Person, Student | None], assignment: Assignment
) -> set[Row]:
    """As they would go into this assignment, without remarks."""
    problems = list(assignment.paper.problems.all())
    placed = {question: problem_for(question, problems) for question in work.questions}
    pieces = ((x, placed.get(x.question)) for x in work.pieces if x.text)
    return {
        (
            getattr(students[each.author], "pk", None),
            problem.pk if problem else None,
            tidied(each.text),
        )
        for each, problem in pieces
        if (problem.marks != 0 if problem else is_mathematics(each.text))
    }


def _rows_of(assignments: list[Assignment]) -> tuple[dict[int, set[Row]], dict[int, set[str]]]:
    """And their times. A remark such as "Fine" is the same every week, so it is not among them."""
    rows: dict[int, set[Row]] = defaultdict(set)
    times: dict[int, set[str]] = defaultdict(set)
    marked = Submission.objects.filter(assignment__in=assignments).exclude(problem__marks=0)
    for assignment, student, problem, text, first, time in marked.exclude(text="").values_list(
        "assignment", "student", "problem", "text", "first_text", "source_time"
    ):
        # A problem may have been reworded since, and its column is then not known for it.
        rows[assignment] |= {(student, each, first or text) for each in (problem, None)}
        times[assignment].update(filter(None, [time]))
    return rows, times
