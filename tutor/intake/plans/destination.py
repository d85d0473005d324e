"""Which assignment a file of work is for, when the teacher has not opened one.

A weekly form has the same headings every week, so an export that has grown is known by its rows.
"""

import re
from collections import defaultdict
from pathlib import PurePosixPath

from tutor.assignments.models import Assignment, Paper
from tutor.classes.models import SchoolClass, Student
from tutor.intake.formats.work import UploadedWork
from tutor.intake.plans.matching import Register
from tutor.intake.plans.questions import NEW, is_mathematics, wording_key
from tutor.intake.reading import Reading
from tutor.intake.troubles import UnreadableError
from tutor.marking.hand_in import tidied
from tutor.marking.models import Submission

Answers = set[tuple[int | None, str]]
"""Each is a student, if known, and what they wrote."""
RECENT = 30
"""How many of a class's assignments the rows are looked for in."""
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
    sent, stored = _answers_in(work, school_class), _answers_to(assignments)
    wordings = {wording_key(each.wording) for each in work.questions if each.wording}
    are_problems = any(is_mathematics(each.wording) for each in work.questions)

    def is_worded_alike(assignment: Assignment) -> bool:
        shared = wordings & {wording_key(each.text) for each in assignment.paper.problems.all()}
        return 2 * len(shared) > len(wordings)

    def overlap(assignment: Assignment) -> float:
        """An export has all of the rows that it had before, and a filtered one only those."""
        own = stored[assignment.pk]
        return len(own & sent) / min(len(own), len(sent)) if own and sent else 0

    closest = max(assignments, key=overlap, default=None)
    alike = next(filter(is_worded_alike, assignments), None)
    if closest and overlap(closest) > 0.2:
        is_other = are_problems and not is_worded_alike(closest) and _has_wording(closest)
        return closest, overlap(closest) >= 0.75 and not is_other
    if alike and (are_problems or not stored[alike.pk]):
        return alike, not stored[alike.pk]
    # The same headings with new answers are next week's, unless nobody has answered both.
    is_late = alike and not {x for x, _ in stored[alike.pk]} & {x for x, _ in sent}
    return (alike if is_late else None), False


def _has_wording(assignment: Assignment) -> bool:
    return any(is_mathematics(each.text) for each in assignment.paper.problems.all())


def _answers_in(work: UploadedWork, school_class: SchoolClass) -> Answers:
    register = Register(Student.objects.filter(enrolments__school_class=school_class))
    students = {x: register.match(x).student for x in {piece.author for piece in work.pieces}}
    pieces = (each for each in work.pieces if re.search(r"\d", each.text))
    return {(getattr(students[each.author], "pk", None), tidied(each.text)) for each in pieces}


def _answers_to(assignments: list[Assignment]) -> dict[int, Answers]:
    """Those with a number in them. A remark such as "Fine" is the same every week."""
    found: dict[int, Answers] = defaultdict(set)
    rows = Submission.objects.filter(assignment__in=assignments).exclude(problem__marks=0)
    for assignment, student, text, first in rows.values_list(
        "assignment", "student", "text", "first_text"
    ):
        if re.search(r"\d", first or text):
            found[assignment].add((student, first or text))
    return found
