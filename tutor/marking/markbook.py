"""One assignment as a table of students and problems."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce

from tutor.assignments.models import Assignment, Problem
from tutor.assignments.parts import Parts
from tutor.classes.models import SchoolClass, Student
from tutor.marking.marks import Mark, mark_for
from tutor.marking.models import Job, Referral, Submission
from tutor.marking.outcomes import Outcome, Standing, outcome_of
from tutor.retries.recoveries import Progress, Recovery, recoveries
from tutor.workers.models import model_workers

SEVERAL = 3


@dataclass(frozen=True)
class Cell:
    submission: Submission | None
    outcome: Outcome
    recovery: Recovery | None = None

    @property
    def is_draft(self) -> bool:
        """A decision stands even while it awaits a second look."""
        return self.outcome.awaits_review and not (self.submission and self.submission.ruling)

    @property
    def is_for_marking(self) -> bool:
        """Whether it should have a mark, sooner or later."""
        is_away = self.outcome.standing in (Standing.ABSENT, Standing.EXCUSED)
        return bool(self.submission and not (is_away or self.submission.problem.is_unmarked))

    @cached_property
    def mark(self) -> Mark | None:
        """The teacher's, or else the suggestion."""
        return mark_for(self.submission) if self.submission and self.is_for_marking else None


@dataclass(frozen=True)
class Row:
    student: Student
    cells: list[Cell]

    @property
    def has_drafts(self) -> bool:
        return any(cell.is_draft for cell in self.cells)

    @cached_property
    def total(self) -> Mark | None:
        """With any drafts. None while a mark is lacking, since a part would pass for the whole."""
        marks = [cell.mark for cell in self.cells if cell.is_for_marking]
        if not (marks and all(marks)):
            return None
        return Mark(sum((mark.value for mark in marks if mark), Decimal(0)))


@dataclass(frozen=True)
class Column:
    problem: Problem
    key_remark: str | None
    """The engine's doubt about the key, from any solution to the problem."""
    rival: tuple[str, int] | None
    """Another answer that several students reach soundly, and how many. Deciding settles it."""


@dataclass(frozen=True)
class Markbook:
    problems: list[Problem]
    rows: list[Row]

    @cached_property
    def _counts(self) -> Counter[Standing]:
        return Counter(cell.outcome.standing for cell in self.cells)

    @cached_property
    def columns(self) -> list[Column]:
        remarks = {
            cell.submission.problem_id: result.key_remark
            for cell in self.cells
            if cell.submission and (result := cell.submission.current_result) and result.key_remark
        }
        return [
            Column(problem, remarks.get(problem.pk), _rival(row.cells[n] for row in self.rows))
            for n, problem in enumerate(self.problems)
        ]

    @cached_property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row.cells]

    @property
    def out_of(self) -> int:
        return sum(problem.total for problem in self.problems)

    @property
    def retries_to_read(self) -> list[Submission]:
        found = filter(None, (cell.recovery for cell in self.cells))
        return [each.attempt for each in found if each.progress is Progress.TO_READ]

    @property
    def to_read(self) -> int:
        return sum(cell.outcome.needs_teacher for cell in self.cells)

    @property
    def proved_drafts(self) -> list[Submission]:
        drafts = (cell for cell in self.cells if cell.outcome.is_proved_draft)
        return [cell.submission for cell in drafts if cell.submission]

    @property
    def to_recheck(self) -> int:
        return sum(cell.is_draft and cell.outcome.awaits_recheck for cell in self.cells)

    @property
    def drafts(self) -> int:
        return sum(cell.is_draft for cell in self.cells)

    @property
    def outdated(self) -> int:
        return sum(each.is_outdated for each in self._submissions)

    @property
    def to_review(self) -> int:
        return sum(cell.outcome.awaits_review for cell in self.cells)

    @property
    def has_likely_mistakes(self) -> bool:
        return any(cell.outcome.is_likely_mistake for cell in self.cells)

    @property
    def tally(self) -> list[tuple[Standing, int]]:
        return [(each, self._counts[each]) for each in Standing if self._counts[each]]

    @property
    def handed_in(self) -> int:
        return self._counts.total() - self._counts[Standing.MISSING]

    @cached_property
    def _submissions(self) -> list[Submission]:
        return [cell.submission for cell in self.cells if cell.submission]

    @property
    def waiting(self) -> int:
        """New or changed work that is being checked, whether or not it has a decision."""
        return sum(not (job.has_failed or job.is_recheck) for job in self._jobs)

    @property
    def is_rechecking(self) -> bool:
        """After an upgrade, or a change to how a problem is marked."""
        return any(each.awaits_recheck for each in self._submissions if each.text)

    @property
    def is_remarking(self) -> bool:
        return any(each.awaits_remarking for each in self._submissions if each.text)

    @property
    def with_open_points(self) -> int:
        return sum(cell.outcome.has_open_points for cell in self.cells)

    @cached_property
    def _jobs(self) -> list[Job]:
        """But for those that failed on work that the teacher has since marked for themselves."""
        return [
            each.job
            for each in self._submissions
            if hasattr(each, "job")
            if not (
                each.job.has_failed and each.ruling and each.ruling.own_hash == each.job.own_hash
            )
        ]

    @property
    def failed(self) -> int:
        return sum(job.has_failed for job in self._jobs)

    @property
    def timed_out(self) -> int:
        """How many of those that failed."""
        return sum(job.has_failed and job.timed_out for job in self._jobs)

    @cached_property
    def _referrals(self) -> list[Referral]:
        return [each.current_referral for each in self._submissions if each.current_referral]

    @property
    def with_model(self) -> int:
        return sum(referral.is_pending for referral in self._referrals) + self._next_for_model

    @cached_property
    def _next_for_model(self) -> int:
        """Second opinions wait their turn, and a worker that has just started is slow to notice."""
        current = (each for each in self._referrals if not each.result.is_old)
        unqueued = sum(each.state == Referral.State.OPEN for each in current)
        return unqueued if unqueued and model_workers().exists() else 0

    @property
    def models_own(self) -> int:
        return sum(cell.outcome.is_models_own for cell in self.cells)

    @property
    def model_cleared(self) -> int:
        return sum(cell.outcome.is_model_cleared for cell in self.cells)

    @property
    def model_troubles(self) -> list[tuple[str, int]]:
        return Counter(each.trouble for each in self._referrals if each.trouble).most_common()

    @property
    def may_change(self) -> bool:
        is_awaited = any(each.is_awaited for each in self._referrals)
        return bool(self.waiting or self.is_rechecking or is_awaited or self._next_for_model)

    @property
    def done(self) -> int:
        return self.handed_in - self.waiting


def _rival(cells: Iterable[Cell]) -> tuple[str, int] | None:
    drafts = (cell.submission for cell in cells if cell.submission and not cell.outcome.is_decided)
    results = filter(None, (submission.current_result for submission in drafts))
    answers = Counter(result.rival_answer for result in results if result.rival_answer)
    return next((found for found in answers.most_common(1) if found[1] >= SEVERAL), None)


def outdated_by_assignment(school_class: SchoolClass) -> Counter[int]:
    """`Markbook.outdated` for all of a class's work."""
    work = Submission.objects.filter(assignment__school_class=school_class)
    return Counter(each.assignment_id for each in outdated_among(work))


def outdated_among(work: QuerySet[Submission]) -> list[Submission]:
    """Only the suspects are loaded."""
    suspects = work.filter(
        Q(decision__out_of__isnull=False) & ~Q(decision__out_of=Coalesce("problem__marks", 1))
        | Q(result=None, decision__own_hash__gt="")
        | ~Q(decision__own_hash=F("result__own_hash"))
        | Q(decision__is_override=False) & ~Q(decision__status=F("result__status")),
        counts=True,
        decision__isnull=False,
    ).select_related("problem", "job", "result", "decision")
    return [each for each in suspects if each.is_outdated]


def markbook_for(assignment: Assignment) -> Markbook:
    counted = assignment.submissions.filter(counts=True)
    found = counted.select_related("job", "result__referral", "decision")
    submissions = {
        (submission.student_id, submission.problem_id): submission for submission in found
    }
    # A student who has left the class keeps the rows for work that they handed in.
    students = Student.objects.filter(
        Q(pk__in=assignment.school_class.current_students()) | Q(pk__in=counted.values("student"))
    )
    assignment.school_class.tell_apart(students)
    problems = list(Parts(assignment.paper).problems.values())
    retried = recoveries(counted)

    def cell(student: Student, problem: Problem) -> Cell:
        if submission := submissions.get((student.pk, problem.pk)):
            submission.problem, submission.student = problem, student  # Already read.
        return Cell(
            submission, outcome_of(submission), retried.get(submission.pk if submission else 0)
        )

    return Markbook(
        problems, [Row(s, [cell(s, problem) for problem in problems]) for s in students]
    )
