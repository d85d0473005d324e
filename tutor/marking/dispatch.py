"""Which waiting jobs the broker is told about, and when.

A queue serves in order of arrival. So that one teacher's thousands do not hold up another's thirty,
each teacher has a lane, and only a few of a lane's jobs are in the queue at a time. Re-checks
after an upgrade share one more lane, which moves only while no other has a job waiting.
"""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tutor.marking import broker
from tutor.marking.models import Job

WINDOW = 32
PATIENCE = timedelta(seconds=5)
"""A message that is younger than this may still be on its way."""


def top_up(lanes: Iterable[int]) -> None:
    """Fill each lane's window, once half of it has been taken."""
    for lane in lanes:
        if lane == Job.BACKGROUND and _is_new_work_waiting():
            continue
        waiting = Job.objects.filter(lane=lane, state=Job.State.WAITING)
        if (room := WINDOW - waiting.exclude(sent_at=None).count()) >= WINDOW // 2:
            # A job that may have killed its worker goes last, and tonight's marking goes first.
            lesson = ("-submission__assignment__set_on", "-submission__assignment_id")
            _send(waiting.filter(sent_at=None).order_by("tries", "is_recheck", *lesson, "pk"), room)


def gives_way(job_id: int) -> bool:
    """A re-check that was sent before new work arrived goes back, to be sent again later."""
    job = Job.objects.filter(pk=job_id, lane=Job.BACKGROUND, state=Job.State.WAITING)
    return job.exists() and _is_new_work_waiting() and bool(job.update(sent_at=None))


def sweep() -> None:
    """Send again what the broker has lost, and fill the lanes that nobody else will."""
    waiting = Job.objects.filter(state=Job.State.WAITING)
    if not waiting.exists() or (queued := broker.queue_length()) is None:
        return
    # The oldest are the likeliest to be the lost ones. If they are not, the lost ones soon are.
    if (lost := waiting.exclude(sent_at=None).count() - queued) > 0:
        _send(waiting.filter(sent_at__lt=timezone.now() - PATIENCE).order_by("sent_at", "pk"), lost)
    top_up(waiting.filter(sent_at=None).values_list("lane", flat=True).distinct())


def _is_new_work_waiting() -> bool:
    return Job.objects.filter(lane__gt=Job.BACKGROUND, state=Job.State.WAITING).exists()


def _send(jobs: QuerySet[Job], most: int) -> None:
    if not jobs.exists():
        return
    with transaction.atomic():
        # Waiting for a locked row could deadlock with an upload, which will send its own.
        free = jobs.select_for_update(skip_locked=True, of=["self"])
        ids = list(free.values_list("pk", flat=True)[:most])
        Job.objects.filter(pk__in=ids).update(sent_at=timezone.now())
    broker.send_all(ids)
