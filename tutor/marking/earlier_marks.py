"""Decisions from before points were awarded from the work. They keep the marks that the teacher
approved, so this is how those releases read a scheme and ticked it."""

import re
from collections.abc import Collection, Sequence

from correction import Status
from tutor.marking.by_working import by_working
from tutor.marking.models import Decision, Submission
from tutor.marking.points import Point, Points, is_faultless


def ticked_points(scheme: Sequence[str], ticks: Collection[int]) -> Points:
    return [
        Point(n + 1, line, _worth(line), earned=_worth(line) * (n in ticks))
        for n, line in enumerate(scheme)
    ]


def suggested_marks(submission: Submission, total: int) -> tuple[int, list[str]] | None:
    """A part that followed on had full marks."""
    if submission.output.get("follow_through"):
        return total, ["The mistake was charged in an earlier part. This follows through."]
    on_paper = bool(submission.scan_id)
    return by_working(submission.problem, submission.steps, submission.output, total, on_paper)


def suggested_points(submission: Submission, ruling: Decision) -> Points:
    """Method points were ticked first, in order. For a bare right answer, the last one was."""
    lines = list(enumerate(ruling.scheme))
    total = sum(map(_worth, ruling.scheme))
    left, _ = suggested_marks(submission, total) or (0, [])
    if left != total and ruling.status == Status.CORRECT:
        lines = lines[-1:]
    elif left != total:
        lines = sorted(lines[:-1], key=lambda each: bool(re.match("d?A", each[1], re.IGNORECASE)))
    ticks = []
    for n, line in lines:
        if _worth(line) <= left:
            ticks.append(n)
            left -= _worth(line)
    return ticked_points(ruling.scheme, ticks)


def are_guessed(decision: Decision, points: Points) -> bool:
    """Ticks made in order add up to part marks, but do not say which points the work showed."""
    is_suggested = decision.is_from_before_awards and decision.points is None
    is_part = any(each.earned for each in points) and not is_faultless(points)
    return is_suggested and is_part and decision.status != Status.CORRECT


def _worth(line: str) -> int:
    code = re.match(r"d?[MAB]([1-9])", line, re.IGNORECASE)
    return int(code[1]) if code else 1
