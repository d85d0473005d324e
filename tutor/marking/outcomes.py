"""Where a solution stands, in a teacher's words. Every page asks here, so that they all agree."""

from dataclasses import dataclass
from enum import Enum

from correction.result import ErrorType, Status
from tutor.marking.models import Finding, Job, Submission


class Standing(Enum):
    """Each has a word and a mark, so that nothing is told by colour alone."""

    CORRECT = "Correct", "✓"
    CORRECTED = "Mended", "✎"
    FLAGGED = "Wrong, not mended", "✗"
    UNSURE = "Not sure", "?"
    REFUSED = "Too long to check", "!"
    FAILED = "Check failed", "!"
    WAITING = "Being checked", "…"
    YOURS = "For you to mark", "○"
    BLANK = "Left blank", "–"
    ABSENT = "Absent", "–"
    EXCUSED = "Excused", "–"
    MISSING = "Not handed in", "·"

    def __init__(self, label: str, mark: str) -> None:
        self.label = label
        self.mark = mark


ERROR_NAMES = {
    ErrorType.COMPUTATIONAL: "Calculation slip",
    ErrorType.FORMULA_MISUSE: "Rule misused",
    ErrorType.LOGICAL: "Faulty reasoning",
    ErrorType.BOUNDING: "Invalid bound",
    ErrorType.MISREAD: "Misread",
    ErrorType.UNITS: "Units",
    ErrorType.FORM: "Wrong form",
    ErrorType.INCOMPLETE: "Unfinished",
    ErrorType.OTHER: "Other mistake",
}


def error_name(error_type: ErrorType | None) -> str:
    return ERROR_NAMES[error_type] if error_type else "Cause unknown"


@dataclass(frozen=True)
class Outcome:
    standing: Standing
    error_type: ErrorType | None = None

    @property
    def is_mistake(self) -> bool:
        return self.standing in (Standing.CORRECTED, Standing.FLAGGED)

    @property
    def is_judged(self) -> bool:
        return self.is_mistake or self.standing is Standing.CORRECT

    @property
    def summary(self) -> str:
        return error_name(self.error_type) if self.is_mistake else self.standing.label


def outcome_of(submission: Submission | None) -> Outcome:
    if submission is None:
        return Outcome(Standing.MISSING)
    if hasattr(submission, "decision"):
        return _found(submission.decision)
    if submission.presence != Submission.Presence.ANSWERED:
        return Outcome(Standing[Submission.Presence(submission.presence).name])
    # While there is a job, any result is from before the problem was edited.
    if hasattr(submission, "job"):
        failed = submission.job.state == Job.State.FAILED
        return Outcome(Standing.FAILED if failed else Standing.WAITING)
    if hasattr(submission, "result"):
        return _found(submission.result)
    return Outcome(Standing.YOURS)


def _found(finding: Finding) -> Outcome:
    error_type = ErrorType(finding.error_type) if finding.error_type else None
    return Outcome(Standing[Status(finding.status).name], error_type)
