"""Solutions that one decision can settle, in the order that they need the teacher."""

from collections.abc import Hashable
from dataclasses import dataclass

from correction import Basis
from tutor.marking.awards import points_for
from tutor.marking.markbook import Markbook
from tutor.marking.marks import mark_for
from tutor.marking.models import Submission
from tutor.marking.outcomes import Outcome, Standing, outcome_of
from tutor.review.deciding import kept_comments

URGENCY = (
    Standing.UNSURE, Standing.FAILED, Standing.REFUSED, Standing.YOURS, Standing.FLAGGED,
    Standing.CORRECTED, Standing.FOLLOWS, Standing.CORRECT,
)  # fmt: skip


@dataclass(frozen=True)
class Group:
    outcome: Outcome
    submissions: list[Submission]

    @property
    def example(self) -> Submission:
        return self.submissions[0]

    @property
    def rank(self) -> tuple[bool, int, int, int]:
        urgency, problem = URGENCY.index(self.outcome.standing), self.example.problem
        return not self.outcome.needs_teacher, urgency, problem.position, problem.pk


def queue_of(markbook: Markbook) -> list[Group]:
    """One set of boxes serves a group, so its solutions have the same points, mark and comment."""
    waiting = [
        (cell.submission, cell.outcome)
        for cell in markbook.cells
        if cell.submission and cell.outcome.awaits_review
    ]
    kept = kept_comments(submission for submission, _ in waiting)
    groups: dict[Hashable, Group] = {}
    for submission, outcome in waiting:
        key = submission.problem_id, _likeness(submission, outcome), kept.get(submission.pk, "")
        if hasattr(submission, "decision"):
            key = submission.problem_id, _change(submission, outcome), submission.decision.comment
        groups.setdefault(
            (key, _marks(submission, outcome)), Group(outcome, [])
        ).submissions.append(submission)
    return sorted(groups.values(), key=lambda group: group.rank)


def _change(submission: Submission, old: Outcome) -> Hashable:
    """Returned work goes together by its old verdict and its new result."""
    now = submission.as_draft() if submission.is_overtaken else submission
    decision = submission.decision
    was = old.is_mistake or old.standing, submission.is_overtaken
    new = outcome_of(now)
    given = decision.marks, str(decision.points), str(decision.scheme)
    return was, given, _likeness(now, new), _marks(now, new)


def _marks(submission: Submission, outcome: Outcome) -> Hashable:
    """A point that is undecided must be read, so only the very same working can share it."""
    mark, earned = mark_for(submission), tuple(x.earned for x in points_for(submission))
    return mark and mark.value, earned, outcome.has_open_points and "".join(submission.text.split())


def _likeness(submission: Submission, outcome: Outcome) -> Hashable:
    """A mistake is the same if it has the same name, or else the same explanation."""
    output = submission.output
    if not submission.text or outcome.is_models_own:  # Each must be read on its own.
        return submission.pk
    is_unplaced = outcome.is_mistake and output["first_wrong"] is None
    # A model can say the same of quite different work, so its word is no likeness.
    if not outcome.is_judged or is_unplaced or (outcome.is_helped and not outcome.misconception):
        return outcome.standing, outcome.is_helped, "".join(submission.text.split())
    mistake = outcome.misconception or output["explanation"]
    is_proved = outcome.basis is Basis.PROVED and not outcome.awaits_recheck
    grounds = is_proved, outcome.is_helped
    return outcome.standing, grounds, outcome.error_type, mistake, output.get("has_working")
