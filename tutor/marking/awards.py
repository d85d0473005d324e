"""Which points a solution has earned.

The engine's awards hold only for the scheme, the verdict and the wrong step that they were made
with. Where one of those has changed, a point is undecided, unless the work is right.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from correction import Status
from tutor.assignments.models import Problem
from tutor.marking import earlier_marks
from tutor.marking.evidence import scheme_hash
from tutor.marking.gist import has_same_blame
from tutor.marking.models import Decision, Submission
from tutor.marking.points import Points, points_of

Output = Mapping[str, Any]


def points_for(submission: Submission) -> Points:
    """What stands. For decided work, these are of the scheme that it was decided by."""
    decision, ruling = getattr(submission, "decision", None), submission.ruling
    if decision and decision.points is not None and decision.scheme:
        return _ticked(decision)
    return _approved(submission, ruling) if ruling else suggested_points(submission)


def suggested_points(submission: Submission) -> Points:
    """By the problem's scheme as it is now, whatever the teacher has ticked."""
    problem, ruling = submission.problem, submission.ruling
    if not (scheme := problem.mark_points):
        return []
    if ruling and ruling.scheme == scheme:
        return _approved(submission, ruling)
    if submission.presence == Submission.Presence.BLANK and not ruling:
        return points_of(scheme, [0] * len(scheme))
    output, result = submission.output, submission.current_result
    for found in (output if not ruling else {}, result.output if result else {}):
        if is_of_the_scheme(found, problem) and has_same_blame(found, output):
            return awarded(problem, found, on_paper=bool(submission.scan_id))
    return _by_verdict(submission, scheme)


def is_of_the_scheme(output: Output, problem: Problem) -> bool:
    return output.get("scheme_hash") == scheme_hash(problem.mark_points, problem.needs_working)


def awarded(problem: Problem, output: Output, *, on_paper: bool) -> Points:
    """On paper, an answer alone may have been typed, and the working is in the picture."""
    points = points_of(problem.mark_points, output["awarded"], output["earned_at"])
    if not on_paper or output.get("has_working", True):
        return points
    if output["status"] == Status.CORRECT:
        return _in_full(points)
    return [*(replace(each, earned=each.earned or None) for each in points[:-1]), points[-1]]


def _approved(submission: Submission, ruling: Decision) -> Points:
    if not ruling.scheme:
        return []
    if ruling.is_from_before_awards:
        return earlier_marks.suggested_points(submission, ruling)
    if earned := ruling.output["awarded"]:
        return points_of(ruling.scheme, earned, ruling.output.get("earned_at") or ())
    return _by_verdict(submission, ruling.scheme)


def _ticked(decision: Decision) -> Points:
    if decision.is_from_before_awards:
        return earlier_marks.ticked_points(decision.scheme, decision.points or ())
    partly = dict(decision.part_marks)
    earned = [
        partly.get(n, point.worth) if n in (decision.points or ()) else 0
        for n, point in enumerate(points_of(decision.scheme))
    ]
    return points_of(decision.scheme, earned, decision.output.get("earned_at") or ())


def _by_verdict(submission: Submission, scheme: Sequence[str]) -> Points:
    points, output = points_of(scheme), submission.output
    if output.get("status") != Status.CORRECT:
        return points
    is_shown = submission.scan_id or output.get("has_working", True)
    if is_shown or not submission.problem.needs_working:
        return _in_full(points)
    last = max(each.number for each in points if not each.is_instead)
    return [replace(each, earned=each.worth * (each.number == last)) for each in points]


def _in_full(points: Points) -> Points:
    return [replace(each, earned=0 if each.is_instead else each.worth) for each in points]
