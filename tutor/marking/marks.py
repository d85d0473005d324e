"""Suggesting a mark as examiners do. Any valid method earns credit, a slip is charged once, carried
steps earn follow-through, and the last accuracy mark needs the right answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import takewhile
from math import ceil
from typing import Any

from correction import ErrorType, Status, Verdict
from tutor.assignments.mark_points import MarkPoint
from tutor.assignments.models import Problem
from tutor.marking.models import Decision, Submission

SLIPS = (ErrorType.COMPUTATIONAL, ErrorType.MISREAD, ErrorType.UNITS, ErrorType.FORM)
Output = Mapping[str, Any]


@dataclass(frozen=True)
class Mark:
    value: Decimal
    reasons: Sequence[str] = ()
    points: Sequence[int] = ()
    """Which of the problem's mark points it is made of."""

    def __str__(self) -> str:
        return f"{self.value.normalize():f}"

    @property
    def number(self) -> Decimal:
        """With no needless zeros."""
        return Decimal(str(self))


def points_of(problem: Problem) -> list[MarkPoint]:
    return list(filter(None, map(MarkPoint.written_as, problem.mark_points)))


def mark_for(submission: Submission) -> Mark | None:
    """The teacher's mark, or else the suggestion. None where there is nothing to go on."""
    decision, problem = getattr(submission, "decision", None), submission.problem
    if decision and decision.marks is not None:
        return Mark(
            min(decision.marks, Decimal(problem.total)),
            ["You gave this mark."],
            decision.points or (),
        )
    if decision and decision.points is not None and problem.mark_points:
        return _of_points(problem, decision.points, ["You ticked these points."])
    return suggested_mark(submission)


def keep_ticked_marks(problem: Problem) -> None:
    """Ticks are places in the problem's list of points. Before that changes, they become marks."""
    ticked = Decision.objects.filter(submission__problem=problem, points__isnull=False)
    for each in ticked.defer("output"):
        worth = _of_points(problem, each.points or (), ()).value
        ticked.filter(pk=each.pk).update(
            points=None, marks=worth if each.marks is None else each.marks
        )


def suggested_mark(submission: Submission) -> Mark | None:
    if submission.presence == Submission.Presence.BLANK and not submission.ruling:
        return Mark(Decimal(0), ["It was left blank."])
    # On paper, the working is in the picture, whatever was typed.
    output = submission.output | ({"has_working": True} if submission.scan_id else {})
    return suggestion(submission.problem, submission.steps, output)


def suggestion(problem: Problem, steps: Sequence[str], output: Output) -> Mark | None:
    status, total = output.get("status"), problem.total
    if status == Status.CORRECT and problem.needs_working and not output.get("has_working", True):
        earned, reasons = min(1, total - 1), ["The answer is right, but working must be shown."]
    elif status == Status.CORRECT:
        earned, reasons = total, ["A valid method, and the right answer."]
    elif output.get("follow_through"):
        earned, reasons = (
            total,
            ["The mistake was charged in an earlier part. This follows through."],
        )
    elif status in (Status.CORRECTED, Status.FLAGGED):
        earned, reasons = _for_method(problem, steps, output)
        reasons.insert(0, "The last accuracy mark needs the right answer.")
    else:
        return None
    mark = Mark(Decimal(max(earned, 0)), reasons)
    return (
        _ticked(problem, mark, is_right=status == Status.CORRECT) if problem.mark_points else mark
    )


def _for_method(problem: Problem, steps: Sequence[str], output: Output) -> tuple[int, list[str]]:
    available, given = problem.total - 1, "".join(problem.statement.split())
    judged = [(text, step) for text, step in zip(steps, output["steps"], strict=False) if step]
    own = [step["verdict"] for text, step in judged if "".join(text.split()) not in given]
    own = [verdict for verdict in own if verdict != Verdict.UNCHECKED]
    right, carried = own.count(Verdict.RIGHT), own.count(Verdict.CARRIED)
    wrong = [step for _, step in judged if step["verdict"] == Verdict.WRONG]
    slips = sum(step.get("error_type") in SLIPS for step in wrong)
    if not output.get("has_working", True):
        return 0, ["There is no working to give credit for."]
    if output["error_type"] == ErrorType.INCOMPLETE:
        lines = max(len(output["correction"]), right + 1) if output["correction"] else 2 * right + 1
        return ceil(available * right / lines), ["The working is right as far as it goes."]
    if not wrong and output["error_type"] in SLIPS:
        return available, ["The method is sound."]
    follow = ["Later steps work soundly from it, and earn follow-through."] * bool(carried)
    if wrong and slips == len(wrong):
        count = (
            "One slip, which costs no more" if slips == 1 else f"{slips} slips, each charged once"
        )
        return available - (slips - 1), [f"The method is sound. {count}.", *follow]
    start = len(list(takewhile(lambda verdict: verdict == Verdict.RIGHT, own)))
    # With no repair, nothing shows that the later steps were on their way to the answer.
    sound = right + carried if output["status"] == Status.CORRECTED else start
    earned = min(available - max(len(wrong), 1), sound)
    if start and earned < 1 <= available:
        return 1, ["The method goes wrong, but a right start earns a mark."]
    if not sound:
        return 0, ["No step before the mistake could be given credit."]
    return earned, ["A wrong method costs a method mark too.", *follow * (earned > start)]


def _ticked(problem: Problem, mark: Mark, *, is_right: bool) -> Mark:
    """Method points are ticked first, in order. For a bare right answer, the last one is."""
    points = list(enumerate(points_of(problem)))
    is_whole = mark.value == problem.total
    order = sorted(points[: None if is_whole else -1], key=lambda each: each[1].is_accuracy)
    ticks, left = [], mark.value
    for n, point in points[-1:] if is_right and not is_whole else order:
        if point.worth <= left:
            ticks.append(n)
            left -= point.worth
    return _of_points(problem, sorted(ticks), mark.reasons)


def _of_points(problem: Problem, ticks: Sequence[int], reasons: Sequence[str]) -> Mark:
    worth = sum(point.worth for n, point in enumerate(points_of(problem)) if n in ticks)
    return Mark(Decimal(worth), reasons, ticks)
