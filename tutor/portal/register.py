"""Who has started, who has handed in, and who has put their mistakes right."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import F, Q

from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import Student
from tutor.marking.hand_in import ANSWERED
from tutor.portal.models import Draft, Opening
from tutor.retries.models import Exercise
from tutor.retries.recoveries import Recovery, recoveries


@dataclass
class Entry:
    student: Student
    sent: int = 0
    drafted: int = 0
    """Each is a number of problems."""
    handed_in_at: datetime | None = None
    receipt: str = ""
    is_whole: bool = False
    """Whether every problem has work, though it may have been imported."""
    is_late: bool = False
    is_reopened: bool = False
    recoveries: list[tuple[Problem, Recovery]] = field(default_factory=list)
    exercises: list[Exercise] = field(default_factory=list)

    @property
    def stage(self) -> str:
        if self.is_reopened:
            return "Reopened"
        if self.handed_in_at or self.is_whole:
            return "Handed in"
        return "Started" if self.sent or self.drafted else "Not started"


@dataclass(frozen=True)
class Register:
    entries: list[Entry]

    @property
    def is_unfinished(self) -> bool:
        return any(each.stage != "Handed in" for each in self.entries)

    @property
    def tally(self) -> list[tuple[str, int]]:
        counts = Counter(each.stage for each in self.entries)
        stages = "Handed in", "Reopened", "Started", "Not started"
        return [(stage, counts[stage]) for stage in stages if counts[stage]]


def register_for(opening: Opening) -> Register:
    assignment = opening.assignment
    school_class, problems = assignment.school_class, assignment.paper.problems.in_bulk()
    present = Q(pk__in=school_class.current_students())
    students = Student.objects.filter(present | Q(pk__in=assignment.drafts.values("student")))
    school_class.tell_apart(students)
    entries: dict[int, Entry] = defaultdict(lambda: Entry(Student()))
    entries |= {each.pk: Entry(each) for each in students}

    counted = assignment.submissions.filter(ANSWERED, counts=True)
    found = recoveries(counted)
    for pk, student, problem in counted.order_by("problem").values_list("pk", "student", "problem"):
        entries[student].sent += 1
        entries[student].is_whole = entries[student].sent == len(problems)
        if pk in found:
            entries[student].recoveries.append((problems[problem], found[pk]))
    for draft in assignment.drafts.filter(kind=Draft.Kind.FIRST):
        entries[draft.student_id].drafted += not draft.is_empty
        entries[draft.student_id].is_reopened |= draft.is_reopened
    for receipt in assignment.receipts.all():
        entry = entries[receipt.student_id]
        entry.handed_in_at, entry.receipt = receipt.handed_in_at, receipt.number
        entry.is_late = opening.is_late(receipt.handed_in_at)
    tried = Exercise.objects.filter(submission__in=counted).select_related("submission__problem")
    for exercise in tried.order_by("submission__problem"):
        entries[exercise.submission.student_id].exercises += [exercise] * bool(exercise.tries)
    return Register([entries[each.pk] for each in students])


def late_students(assignment: Assignment) -> set[int]:
    late = assignment.receipts.filter(handed_in_at__gt=F("assignment__opening__due_at"))
    return set(late.values_list("student", flat=True))
