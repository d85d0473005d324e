"""Storing what was read. Good rows go in, and each bad one is reported with its reason."""

from dataclasses import dataclass

from django.db import transaction

from tutor.accounts.models import Teacher
from tutor.assignments.labels import label_key
from tutor.assignments.models import Assignment
from tutor.classes.models import SchoolClass, Student
from tutor.intake.matching import Register
from tutor.intake.rosters import RosterRow
from tutor.intake.tables import Reading, Trouble, UnreadableError
from tutor.intake.work import WorkRow
from tutor.marking.hand_in import Work, hand_in


@dataclass(frozen=True)
class Report:
    added: int
    already_there: int
    troubles: list[Trouble]


@transaction.atomic
def import_roster(
    school_class: SchoolClass, reading: Reading[RosterRow], teacher: Teacher
) -> Report:
    """Enrol the newcomers. Students who are already there only have their gaps filled."""
    # Two uploads at once take turns, so that the second sees what the first stored.
    SchoolClass.objects.select_for_update().get(pk=school_class.pk)
    here = Register(school_class.current_students())
    taught = Register(Student.objects.filter(enrolments__school_class__teachers=teacher))
    added, troubles = 0, list(reading.troubles)
    row_of: dict[Student, int] = {}
    for number, row in reading.rows.items():
        try:
            student = here.listed(row)
            if student in row_of:
                raise UnreadableError(
                    f"{row.name} is also in row {row_of[student]}. "
                    "If these are two students, give each their own student ID."
                )
        except UnreadableError as error:
            troubles.append(Trouble(number, str(error)))
            continue
        is_new = student is None
        student = student or taught.identified(row) or Student(name=row.name, roster_name=row.name)
        student.school_id = student.school_id or row.student_id or ""
        student.email = student.email or row.email or ""
        student.save()
        if is_new:
            school_class.enrolments.create(student=student, section=row.section or "")
            added += 1
        here.add(student)
        row_of[student] = number
    return Report(added, len(row_of) - added, sorted(troubles))


def import_work(assignment: Assignment, reading: Reading[WorkRow]) -> Report:
    register = Register(assignment.school_class.current_students())
    problems = {label_key(problem.label): problem for problem in assignment.paper.problems.all()}
    works, troubles = [], list(reading.troubles)
    for number, row in reading.rows.items():
        try:
            student = register.author(row.student)
            if not (problem := problems.get(label_key(row.problem))):
                raise UnreadableError(f"This assignment has no problem labelled “{row.problem}”.")
            works.append(Work(student, problem, row.text))
        except UnreadableError as error:
            troubles.append(Trouble(number, str(error)))
    added = len(hand_in(assignment, works))
    return Report(added, len(works) - added, sorted(troubles))
