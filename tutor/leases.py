"""How a worker holds a row while it works on it. Jobs, referrals and scans all go by this.

A worker claims a row with a conditional UPDATE, so a message that arrives twice does no harm. Its
claim lasts until `leased_until`, so a dead worker's rows come free. And it stores its result only
through `held`, so one that has lost its claim stores nothing.
"""

from datetime import timedelta
from typing import Any, TypeVar

from django.db import models
from django.db.models import F, QuerySet
from django.utils import timezone

MAX_TRIES = 3
RUNNING = "running"
BROKE = "Stepmend failed while using the model."


class Leased(models.Model):
    """It needs a `state`, of which RUNNING is one."""

    tries = models.PositiveSmallIntegerField(default=0)
    leased_until = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def is_last_try(self) -> bool:
        return self.tries >= MAX_TRIES


class ModelTask(Leased):
    """A row on the model queue: open -> queued -> running -> done, or failed with the reason."""

    class State(models.TextChoices):
        OPEN = "open"
        """No model worker has taken it on. With no model, it stays so."""
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    state = models.CharField(max_length=20, choices=State, default=State.OPEN, db_index=True)
    trouble = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def is_pending(self) -> bool:
        is_taken = self.state in (self.State.QUEUED, self.State.RUNNING)
        return is_taken and self.leased_until is not None and self.leased_until > timezone.now()


L = TypeVar("L", bound=Leased)
T = TypeVar("T", bound=ModelTask)


def claim(row: QuerySet[L], state: str, lease: timedelta, **columns: Any) -> L | None:
    """The row, if it was in that state and so is now this worker's."""
    until = timezone.now() + lease
    ready = row.filter(state=state)
    if ready.update(state=RUNNING, leased_until=until, tries=F("tries") + 1, **columns):
        return row.filter(state=RUNNING, leased_until__gte=until).first()
    return None


def held(claimed: L) -> QuerySet[L]:
    """Its row, unless it has been taken back or deleted since."""
    rows = type(claimed)._default_manager.filter(pk=claimed.pk)
    return rows.filter(state=RUNNING, tries=claimed.tries)


def extend(rows: QuerySet[L], lease: timedelta, **columns: Any) -> None:
    rows.update(leased_until=timezone.now() + lease, **columns)


def lapsed(rows: QuerySet[L]) -> QuerySet[L]:
    return rows.filter(leased_until__lte=timezone.now())


def free(rows: QuerySet[T]) -> None:
    """Open them again, but for those that have had their tries."""
    rows.filter(tries__gte=MAX_TRIES).update(state=ModelTask.State.FAILED, trouble=BROKE)
    rows.update(state=ModelTask.State.OPEN)


def retry(rows: QuerySet[T], **columns: Any) -> None:
    failed = rows.filter(state=ModelTask.State.FAILED)
    failed.update(state=ModelTask.State.OPEN, tries=0, trouble="", **columns)
