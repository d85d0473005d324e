"""One assignment as a table of students and problems."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from tutor.assignments.models import Assignment, Problem
from tutor.assignments.parts import Parts
from tutor.classes.models import Student
from tutor.marking.models import Referral, Submission
from tutor.marking.outcomes import Outcome, Standing, outcome_of


@dataclass(frozen=True)
class Cell:
    submission: Submission | None
    outcome: Outcome


@dataclass(frozen=True)
class Row:
    student: Student
    cells: list[Cell]


@dataclass(frozen=True)
class Column:
    problem: Problem
    key_remark: str | None
    """The engine's doubt about the key, from any solution to the problem."""


@dataclass(frozen=True)
class Markbook:
    problems: list[Problem]
    rows: list[Row]

    @cached_property
    def _counts(self) -> Counter[Standing]:
        return Counter(cell.outcome.standing for row in self.rows for cell in row.cells)

    @cached_property
    def columns(self) -> list[Column]:
        remarks = {
            cell.submission.problem_id: result.key_remark
            for row in self.rows
            for cell in row.cells
            if cell.submission and (result := cell.submission.current_result) and result.key_remark
        }
        return [Column(problem, remarks.get(problem.pk)) for problem in self.problems]

    @property
    def has_likely_mistakes(self) -> bool:
        return any(cell.outcome.is_likely_mistake for row in self.rows for cell in row.cells)

    @property
    def tally(self) -> list[tuple[Standing, int]]:
        return [(each, self._counts[each]) for each in Standing if self._counts[each]]

    @property
    def handed_in(self) -> int:
        return self._counts.total() - self._counts[Standing.MISSING]

    @property
    def waiting(self) -> int:
        return self._counts[Standing.WAITING]

    @property
    def failed(self) -> int:
        return self._counts[Standing.FAILED]

    @cached_property
    def _referrals(self) -> list[Referral]:
        submissions = (cell.submission for row in self.rows for cell in row.cells)
        return [each.current_referral for each in submissions if each and each.current_referral]

    @property
    def with_model(self) -> int:
        return sum(referral.is_pending for referral in self._referrals)

    @property
    def model_troubles(self) -> list[tuple[str, int]]:
        return Counter(each.trouble for each in self._referrals if each.trouble).most_common()

    @property
    def may_change(self) -> bool:
        return bool(self.waiting) or any(each.is_awaited for each in self._referrals)

    @property
    def done(self) -> int:
        return self.handed_in - self.waiting


def markbook_for(assignment: Assignment) -> Markbook:
    counted = assignment.submissions.filter(counts=True)
    submissions = {
        (submission.student_id, submission.problem_id): submission
        for submission in counted.select_related("job", "result__referral", "decision").defer(
            "text", "steps", "result__output", "result__referral__output", "decision__correction"
        )
    }
    # A student who has left the class keeps the rows for work that they handed in.
    students = Student.objects.filter(
        Q(pk__in=assignment.school_class.current_students()) | Q(pk__in=counted.values("student"))
    )
    problems = list(Parts(assignment.paper).problems.values())

    def cell(student: Student, problem: Problem) -> Cell:
        if submission := submissions.get((student.pk, problem.pk)):
            submission.problem = problem  # Already read, with the parts that it uses.
        return Cell(submission, outcome_of(submission))

    return Markbook(
        problems, [Row(s, [cell(s, problem) for problem in problems]) for s in students]
    )
