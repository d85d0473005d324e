"""A job's life. The database is the truth: a message only says "look at this row".

    enqueue -> waiting -> claim -> running -> finish -> (a Result, and no Job)
                  ^                   |
                  +----- sweep -------+-> failed, after too many tries

So a message can be lost or delivered twice, and a worker can die, with no harm done.
"""

import logging
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

import correction
from tutor.assignments.models import Paper
from tutor.marking import broker
from tutor.marking.evidence import evidence_by_submission, evidence_for
from tutor.marking.models import Job, Result, Submission

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=60)
"""Many times longer than the engine lets itself run."""
PATIENCE = timedelta(seconds=15)
"""How long nothing may happen before the messages for waiting jobs are taken to be lost."""
MAX_TRIES = 3


@transaction.atomic
def enqueue(paper: Paper) -> int:
    """Have each solution corrected that is new, or whose evidence has changed. Say how many."""
    # An edit and an upload take turns, so that the second sees what the first stored.
    Paper.objects.select_for_update().get(pk=paper.pk)
    submissions = Submission.objects.filter(problem__paper=paper).exclude(text="")
    checkable = submissions.filter(problem__teacher_marked=False)
    last_told = dict(
        checkable.values_list("pk", Coalesce("job__evidence_hash", "result__evidence_hash"))
    )
    jobs = [
        Job(submission_id=submission.pk, evidence_hash=evidence.hash, sent_at=timezone.now())
        for submission, evidence in evidence_by_submission(paper, submissions).items()
        if submission.pk in last_told and evidence.hash != last_told[submission.pk]
    ]
    # A worker that is busy with one of the old jobs will find its row gone, and store nothing.
    Job.objects.filter(submission__in=[job.submission_id for job in jobs]).delete()
    Job.objects.bulk_create(jobs)
    transaction.on_commit(partial(_send, [job.pk for job in jobs]), robust=True)
    return len(jobs)


def retry(submissions: QuerySet[Submission]) -> None:
    """Give the failed jobs among these another go. The sweeper sends them."""
    failed = Job.objects.filter(submission__in=submissions, state=Job.State.FAILED)
    failed.update(state=Job.State.WAITING, tries=0, sent_at=None)


def run(job_id: int) -> None:
    """Do a job, unless another worker has it. No transaction is open during the search."""
    if not (job := claim(job_id)):
        return
    try:
        evidence = evidence_for(job.submission)
        result = correction.correct(
            evidence.problem, job.submission.steps, earlier=evidence.earlier
        )
        finish(job, result)
    except Exception:
        logger.exception("Submission %d could not be corrected.", job.submission_id)
        _held(job).update(state=Job.State.FAILED)


def claim(job_id: int) -> Job | None:
    lease = timezone.now() + LEASE
    job = Job.objects.filter(pk=job_id)
    if job.filter(state=Job.State.WAITING).update(
        state=Job.State.RUNNING, leased_until=lease, tries=F("tries") + 1
    ):
        return job.filter(leased_until=lease).select_related("submission").first()
    return None


@transaction.atomic
def finish(job: Job, result: correction.Result) -> None:
    """Store the result, if the job is still this worker's to finish."""
    deleted, _ = _held(job).delete()
    if not deleted:
        return
    # Where there is a finding, the engine's message can only be about the key.
    is_finding = result.status not in (correction.Status.UNSURE, correction.Status.REFUSED)
    Result.objects.update_or_create(
        submission=job.submission,
        defaults={
            "output": result.as_json(),
            "status": result.status,
            "first_wrong": result.first_wrong,
            "error_type": result.error_type or "",
            "misconception": result.misconception or "",
            "follow_through": result.follow_through,
            "key_remark": (is_finding and result.message) or "",
            "basis": result.basis or "",
            "engine_version": correction.VERSION,
            "evidence_hash": job.evidence_hash,
            "created_at": timezone.now(),
        },
    )


def overdue() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.RUNNING, leased_until__lte=timezone.now())


def recall() -> None:
    """Spare the next sweep its waiting: a worker is known to have gone, with whatever it held."""
    Job.objects.update(leased_until=timezone.now(), sent_at=None)


def sweep() -> None:
    """Take back the jobs of dead workers, and send again whatever seems to have been lost."""
    abandoned = overdue()
    abandoned.filter(tries__gte=MAX_TRIES).update(state=Job.State.FAILED)
    abandoned.update(state=Job.State.WAITING, sent_at=None)

    lost, lately = Q(sent_at=None), timezone.now() - PATIENCE
    # While results keep coming, an old message is more likely queued than lost.
    if not Result.objects.filter(created_at__gt=lately).exists():
        lost |= Q(sent_at__lt=lately)
    # A job that may have killed its worker goes last, so that it holds up no other.
    waiting = Job.objects.filter(lost, state=Job.State.WAITING).order_by("tries", "pk")
    if job_ids := list(waiting.values_list("pk", flat=True)):
        waiting.update(sent_at=timezone.now())
        _send(job_ids)


def _held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, leased_until=job.leased_until)


def _send(job_ids: list[int]) -> None:
    for job_id in job_ids:
        if not broker.send(job_id):
            return
