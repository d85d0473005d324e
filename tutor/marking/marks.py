"""A solution's mark: the one that the teacher typed, or its points, or else a suggestion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from tutor.assignments.models import Problem
from tutor.marking import earlier_marks
from tutor.marking.awards import awarded, points_for, suggested_points
from tutor.marking.by_working import by_working
from tutor.marking.gist import gist_of
from tutor.marking.models import Submission
from tutor.marking.points import Points, total_of


@dataclass(frozen=True)
class Mark:
    value: Decimal
    reasons: Sequence[str] = ()
    points: Points = ()
    """What it is made of, if there is a scheme."""

    def __str__(self) -> str:
        return f"{self.value.normalize():f}"

    @property
    def number(self) -> Decimal:
        """With no needless zeros."""
        return Decimal(str(self))


def mark_for(submission: Submission) -> Mark | None:
    """None where there is nothing to go on, or a point is still for the teacher to decide."""
    decision, problem = getattr(submission, "decision", None), submission.problem
    points = points_for(submission)
    if decision and decision.marks is not None:
        value = min(decision.marks, Decimal(problem.total))
        return Mark(value, ["You gave this mark."], points if total_of(points) == value else ())
    if points and decision and (decision.status or decision.points is not None):
        return _of_points(problem, points)
    return _suggested(submission, points)


def suggested_mark(submission: Submission) -> Mark | None:
    """By the problem as it is now, whatever the teacher has typed or ticked."""
    return _suggested(submission, suggested_points(submission))


def suggestion(
    problem: Problem, steps: Sequence[str], output: Mapping[str, Any], *, on_paper: bool = False
) -> Mark | None:
    """For a result that the engine has just given."""
    if problem.mark_points and gist_of(output)["verdict"]:
        return _of_points(problem, awarded(problem, output, on_paper=on_paper))
    return _mark(by_working(problem, steps, output, problem.total, on_paper))


def _suggested(submission: Submission, points: Points) -> Mark | None:
    problem, output, ruling = submission.problem, submission.output, submission.ruling
    if submission.presence == Submission.Presence.BLANK and not ruling:
        return Mark(Decimal(0), ["It was left blank."], points)
    if points:
        return _of_points(problem, points) if gist_of(output)["verdict"] else None
    if ruling and ruling.is_from_before_awards:
        return _mark(earlier_marks.suggested_marks(submission, problem.total))
    on_paper = bool(submission.scan_id)
    return _mark(by_working(problem, submission.steps, output, problem.total, on_paper))


def _mark(found: tuple[int, list[str]] | None) -> Mark | None:
    return Mark(Decimal(found[0]), found[1]) if found else None


def _of_points(problem: Problem, points: Points) -> Mark | None:
    total = total_of(points)
    return None if total is None else Mark(Decimal(min(total, problem.total)), (), points)
