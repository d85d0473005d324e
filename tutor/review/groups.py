"""Solutions that one decision can settle, in the order that they need the teacher."""

from collections.abc import Hashable
from dataclasses import dataclass

from correction import Basis
from tutor.marking.markbook import Markbook
from tutor.marking.models import Submission
from tutor.marking.outcomes import Outcome, Standing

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
    groups: dict[Hashable, Group] = {}
    for cell in markbook.cells:
        if (submission := cell.submission) and cell.outcome.awaits_review:
            key = submission.problem_id, _likeness(submission, cell.outcome)
            groups.setdefault(key, Group(cell.outcome, [])).submissions.append(submission)
    return sorted(groups.values(), key=lambda group: group.rank)


def _likeness(submission: Submission, outcome: Outcome) -> Hashable:
    """A mistake is the same if it has the same name, or else the same explanation."""
    output = submission.output
    if submission.is_outdated or not submission.text:
        return submission.pk
    if not outcome.is_judged or (outcome.is_mistake and output["first_wrong"] is None):
        return outcome.standing, "".join(submission.text.split())
    mistake = outcome.misconception or output["explanation"]
    is_proved = outcome.basis is Basis.PROVED and not outcome.awaits_recheck
    return outcome.standing, is_proved, outcome.error_type, mistake, output.get("has_working")
