"""The model queue: a language model's turn at what the exact checks left open.

A model worker fetches its own work and keeps renewing its leases. So nothing else has to know
whether there is one, and what a dead one held comes free by itself.
"""

import logging
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from django import db
from django.db.models import Q, QuerySet
from django.utils import timezone

import correction
from correction import Status
from tutor import leases
from tutor.marking import broker
from tutor.marking.class_solutions import class_solutions_with
from tutor.marking.evidence import evidence_for
from tutor.marking.models import Referral, Submission

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
TOO_SLOW = "Checking took too long."
State = Referral.State
UNUSABLE = (Status.FLAGGED, Status.UNSURE)
"""These need the model more than a result that only wants a second opinion."""


def retry(submissions: QuerySet[Submission]) -> None:
    theirs = Referral.objects.filter(result__submission__in=submissions)
    leases.retry(theirs, opened_at=timezone.now())


def retry_unreviewed() -> None:
    retry(Submission.objects.filter(result__engine_version=correction.VERSION, decision=None))


def queue_again() -> None:
    """Their messages may have gone with a worker. One that comes twice does no harm."""
    Referral.objects.filter(state=State.QUEUED).update(state=State.OPEN)


@dataclass
class Desk:
    """One worker's part in the queue. Its threads share it."""

    assistant: correction.Assistant
    running: set[int] = field(default_factory=set)
    began_at: datetime = field(default_factory=timezone.now)
    busy_at: datetime = field(default_factory=timezone.now)

    def sweep(self) -> None:
        """Renew this worker's leases, free those that have lapsed, and queue what is ready."""
        now, referrals = timezone.now(), Referral.objects.all()
        leases.extend(referrals.filter(pk__in=self.running.copy()), LEASE)
        leases.free(leases.lapsed(referrals.filter(state=State.RUNNING)))

        queued = referrals.filter(state=State.QUEUED)
        if self.running:
            self.busy_at = now
        elif self.busy_at < now - LEASE / 2:
            # An idle worker would have had their messages by now.
            self.busy_at = now
            queue_again()
        leases.extend(queued.filter(leased_until__lt=now + LEASE / 2), LEASE)

        ready = referrals.filter(
            state=State.OPEN,
            result__engine_version=correction.VERSION,
            result__submission__job=None,
            result__submission__decision=None,
        )
        at_once = self.assistant.at_once
        _queue(ready.filter(result__status__in=UNUSABLE), 20 * at_once)
        # The queue serves in order of arrival, so second opinions join it only while it is short.
        _queue(ready, max(4 * at_once - queued.count(), 0))

    def run(self, referral_id: int) -> None:
        """Do a referral, unless another worker has it, or it has been replaced or decided."""
        row = Referral.objects.filter(pk=referral_id).select_related("result__submission")
        row.filter(state=State.QUEUED, result__submission__decision__isnull=False).update(
            state=State.OPEN
        )
        if not (referral := leases.claim(row, State.QUEUED, LEASE)):
            return
        self.running.add(referral_id)
        try:
            columns = _twins_columns(referral, self.began_at) or self._consult(referral)
        except Exception:
            logger.exception("Referral %d could not be done.", referral_id)
            columns = {"state": State.FAILED, "trouble": leases.BROKE}
        finally:
            self.running.discard(referral_id)
            self.busy_at = timezone.now()
        leases.held(referral).update(**columns)

    def _consult(self, referral: Referral) -> dict[str, Any]:
        result = referral.result
        evidence = evidence_for(result.submission)
        classmates = () if result.is_alone else class_solutions_with(result.submission).classmates
        db.connection.close()  # Dozens of threads must not each hold one while they wait.
        found = replace(evidence, classmates=classmates).result(self.assistant)
        if found.timed_out:  # The exact checks come first, so the model has not been asked.
            failed = {"state": State.FAILED, "trouble": TOO_SLOW}
            return failed if referral.is_last_try else {"state": State.OPEN}
        if found.model and found.model.helped:
            return {"state": State.DONE, **Referral.columns_of(evidence.to_store(found))}
        trouble = found.model and found.model.trouble
        return {"state": State.FAILED, "trouble": trouble} if trouble else {"state": State.DONE}


def _queue(ready: QuerySet[Referral], most: int) -> None:
    # Solutions to one problem go together, since their prompts begin alike.
    in_order = ready.order_by("result__submission__problem", "pk")
    if ids := list(in_order.values_list("pk", flat=True)[:most]):
        leases.extend(ready.filter(pk__in=ids), LEASE, state=State.QUEUED)
        broker.send_all(ids, broker.REFER_TASK)


def _twins_columns(referral: Referral, since: datetime) -> dict[str, Any] | None:
    """A twin that got no help counts only `since` the model or its settings may have changed."""
    twin = Referral.objects.filter(
        Q(status__gt="") | Q(leased_until__gte=since + LEASE),
        state=State.DONE,
        result__submission__problem=referral.result.submission.problem_id,
        result__evidence_hash=referral.result.evidence_hash,
        result__marking_hash=referral.result.marking_hash,
        result__engine_version=correction.VERSION,
    ).first()
    if twin is None:
        return None
    return {"state": State.DONE, **(Referral.columns_of(twin.output) if twin.output else {})}
