"""Who has put a mistake right, and with how much help."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from django.db.models import QuerySet

from correction import Status
from tutor.marking.models import Submission
from tutor.retries.models import Retry
from tutor.retries.verdicts import Told, told_of


class Progress(Enum):
    UNAIDED = "Put right unaided", "↻"
    HINTED = "Put right with the hint", "↻"
    STUCK = "Still stuck", "✗"
    TO_READ = "A retry for you to check", "●"
    CHECKING = "Retry being checked", "…"

    def __init__(self, label: str, mark: str) -> None:
        self.label = label
        self.mark = mark


@dataclass(frozen=True)
class Recovery:
    progress: Progress
    attempt: Submission
    """The try that shows it."""


def retries_of(firsts: Iterable[int | None] | QuerySet[Submission]) -> dict[int, list[Retry]]:
    """By the first attempt's key, oldest first."""
    related = (f"attempt__{x}" for x in ("problem__stem", "job", "result", "decision"))
    found = defaultdict(list)
    for retry in Retry.objects.filter(first__in=firsts).select_related(*related):
        found[retry.first_id].append(retry)
    return dict(found)


def recoveries(firsts: Iterable[int | None] | QuerySet[Submission]) -> dict[int, Recovery]:
    """Nobody is stuck on work that has since turned out to be right."""
    found = retries_of(firsts)
    retried = Submission.objects.filter(pk__in=found).select_related("job", "result", "decision")
    return {x.pk: _recovery(found[x.pk]) for x in retried if not _is_cleared(x)}


def _is_cleared(first: Submission) -> bool:
    finding = first.ruling or first.current_result
    return bool(finding and finding.status == Status.CORRECT)


def _recovery(retries: Sequence[Retry]) -> Recovery:
    by_verdict = {told_of(each.attempt): each for each in reversed(retries)}
    if right := by_verdict.get(Told.RIGHT):
        return Recovery(Progress.HINTED if right.had_help else Progress.UNAIDED, right.attempt)
    if unsure := by_verdict.get(Told.FOR_THE_TEACHER):
        return Recovery(Progress.TO_READ, unsure.attempt)
    progress = Progress.CHECKING if Told.CHECKING in by_verdict else Progress.STUCK
    return Recovery(progress, retries[-1].attempt)
