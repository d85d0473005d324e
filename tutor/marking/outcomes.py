"""Where a solution stands, in a teacher's words. Every page asks here, so that they all agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from correction import MISCONCEPTIONS, Basis, ErrorType, Status
from tutor.marking.awards import points_for
from tutor.marking.models import Finding, Referral, Submission
from tutor.marking.points import is_faultless, total_of


class Standing(Enum):
    """Each has a word and a mark, so that nothing is told by colour alone."""

    CORRECT = "Correct", "✓"
    FOLLOWS = "Follows on", "↳"
    CORRECTED = "Mended", "✎"
    FLAGGED = "Wrong, not mended", "✗"
    UNSURE = "Not sure", "?"
    REFUSED = "Too long to check", "!"
    FAILED = "Check failed", "!"
    WAITING = "Being checked", "…"
    YOURS = "For you to mark", "□"
    UNMARKED = "Not for marking", "–"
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
    misconception: str = ""
    """As a teacher would name it."""
    follows: Sequence[str] = ()
    """The labels of the parts that a wrong value can have been carried from."""
    basis: Basis | None = None
    """How the engine knows. A teacher's decision needs none."""
    is_decided: bool = False
    awaits_recheck: bool = False
    """Whether it is a draft from before an upgrade, or from before its scheme changed."""
    is_helped: bool = False
    """Whether it is a draft that rests on a language model."""
    is_models_own: bool = False
    """Whether it is a draft with lines that a language model wrote and nothing could check."""
    has_points_to_read: bool = False
    """Whether its scheme's points are a judgement. They are for wrong work, even if proved."""
    has_open_points: bool = False
    """Whether it has no mark until the teacher decides one of its points."""

    @property
    def is_mistake(self) -> bool:
        return self.standing in (Standing.CORRECTED, Standing.FLAGGED)

    @property
    def is_judged(self) -> bool:
        return self.is_mistake or self.standing in (Standing.CORRECT, Standing.FOLLOWS)

    @property
    def is_model_cleared(self) -> bool:
        """Whether it is a draft that is right only in a language model's opinion."""
        return self.is_helped and self.standing is Standing.CORRECT

    @property
    def is_likely_mistake(self) -> bool:
        return self.is_mistake and self.basis is Basis.LIKELY

    @property
    def awaits_review(self) -> bool:
        is_open = self.standing in (
            Standing.UNSURE,
            Standing.REFUSED,
            Standing.FAILED,
            Standing.YOURS,
        )
        return not self.is_decided and (self.is_judged or is_open)

    @property
    def needs_teacher(self) -> bool:
        """A proved draft only needs approving. Any other needs reading."""
        is_proved = self.basis is Basis.PROVED and self.standing is not Standing.FLAGGED
        return self.awaits_review and (self.has_points_to_read or not is_proved)

    @property
    def is_proved_draft(self) -> bool:
        """Whether it can be approved unread."""
        return self.awaits_review and not (self.needs_teacher or self.awaits_recheck)

    @property
    def label(self) -> str:
        source = f" from {' or '.join(self.follows)}" if self.follows else ""
        return self.standing.label + source

    @property
    def summary(self) -> str:
        return error_name(self.error_type) if self.is_mistake else self.label


def outcome_of(submission: Submission | None) -> Outcome:
    if submission is None:
        return Outcome(Standing.MISSING)
    if ruling := submission.ruling:
        is_open = ruling.marks is None and total_of(points_for(submission)) is None
        is_decided = not (is_open or submission.is_outdated)
        return replace(_found(ruling, submission), is_decided=is_decided, has_open_points=is_open)
    if submission.presence != Submission.Presence.ANSWERED:
        return Outcome(Standing[Submission.Presence(submission.presence).name])
    if submission.problem.is_unmarked:
        return Outcome(Standing.UNMARKED)
    if result := submission.best_result:
        basis = Basis(result.basis) if result.basis else None
        if basis and submission.result.is_old and not submission.awaits_recheck:
            basis = Basis.LIKELY  # This engine will not confirm the proof, so the teacher must.
        found = _found(result, submission)
        if isinstance(result, Referral):
            basis = basis and Basis.LIKELY  # Whatever a model says, it is never a proof.
            is_own = bool(result.output and result.output.get("is_models_own"))
            found = replace(found, is_helped=True, is_models_own=is_own)
        if points := points_for(submission):
            is_plain = found.standing is Standing.CORRECT and is_faultless(points)
            is_open = total_of(points) is None
            found = replace(
                found, has_points_to_read=is_open or not is_plain, has_open_points=is_open
            )
        return replace(found, basis=basis, awaits_recheck=submission.awaits_recheck)
    if hasattr(submission, "job"):
        return Outcome(Standing.FAILED if submission.job.has_failed else Standing.WAITING)
    return Outcome(Standing.YOURS)


def _found(finding: Finding, submission: Submission) -> Outcome:
    if finding.follow_through:
        labels = [part.label for part in submission.problem.uses.all()]
        return Outcome(Standing.FOLLOWS, follows=labels)
    error_type = ErrorType(finding.error_type) if finding.error_type else None
    name = MISCONCEPTIONS.get(finding.misconception, finding.misconception)
    return Outcome(Standing[Status(finding.status).name], error_type, name)
