"""A job's life. The database is the truth: a message only says "look at this row".

    held -> waiting -> claim -> running -> finish -> (a Result, and no Job)
               ^                   |
               +----- sweep -------+-> failed, after too many tries

So a message can be lost or delivered twice, and a worker can die, with no harm done.
"""

import logging
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

import correction
from tutor.marking import broker
from tutor.marking.evidence import evidence_for
from tutor.marking.models import Job, Referral, Result, Submission
from tutor.marking.pile import pile_with
from tutor.marking.planning import after_first_pass

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=60)
"""Many times longer than the engine lets itself run."""
PATIENCE = timedelta(seconds=15)
"""How long nothing may happen before the messages for waiting jobs are taken to be lost."""
MAX_TRIES = 3
_PAPER = "submission__assignment__paper"


def retry(submissions: QuerySet[Submission]) -> None:
    """Give the failed jobs among these another go. The sweeper sends them."""
    failed = Job.objects.filter(submission__in=submissions, state=Job.State.FAILED)
    failed.update(state=Job.State.WAITING, tries=0, sent_at=None)


def run(job_id: int) -> None:
    """Do a job, unless another worker has it. No transaction is open during the search."""
    if not (job := claim(job_id)):
        return
    try:
        finish(job, _twins_output(job) or _search(job))
    except Exception:
        logger.exception("Submission %d could not be corrected.", job.submission_id)
        _fail(job)


def claim(job_id: int) -> Job | None:
    lease = timezone.now() + LEASE
    job = Job.objects.filter(pk=job_id)
    if job.filter(state=Job.State.WAITING).update(
        state=Job.State.RUNNING, leased_until=lease, tries=F("tries") + 1
    ):
        return job.filter(leased_until=lease).select_related(_PAPER).first()
    return None


@transaction.atomic
def finish(job: Job, output: dict[str, Any]) -> None:
    """Store the engine's output, if the job is still this worker's to finish."""
    job.submission.assignment.paper.take_turn()
    deleted, _ = _leased(job).delete()
    if not deleted:
        return
    # Where there is a finding, the engine's message can only be about the key.
    is_finding = output["status"] not in (correction.Status.UNSURE, correction.Status.REFUSED)
    result, _ = Result.objects.update_or_create(
        submission=job.submission,
        defaults={
            **Result.columns_of(output),
            "key_remark": (is_finding and output["message"]) or "",
            "rival_answer": _rival_answer(output),
            "engine_version": correction.VERSION,
            "evidence_hash": job.evidence_hash,
            "own_hash": job.own_hash,
            "created_at": timezone.now(),
        },
    )
    Referral.objects.filter(result=result).delete()
    if output.get("is_open"):
        Referral.objects.create(result=result)
    if job.is_alone:
        after_first_pass(job.submission, result)


def overdue() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.RUNNING, leased_until__lte=timezone.now())


def recall() -> None:
    """Spare the next sweep its waiting: a worker is known to have gone, with whatever it held."""
    Job.objects.update(leased_until=timezone.now(), sent_at=None)


def sweep() -> None:
    """Take back the jobs of dead workers, and send again whatever seems to have been lost."""
    abandoned = overdue()
    for job in abandoned.filter(tries__gte=MAX_TRIES).select_related(_PAPER):
        _fail(job)
    abandoned.filter(tries__lt=MAX_TRIES).update(state=Job.State.WAITING, sent_at=None)

    lost, lately = Q(sent_at=None), timezone.now() - PATIENCE
    # While results keep coming, an old message is more likely queued than lost.
    if not Result.objects.filter(created_at__gt=lately).exists():
        lost |= Q(sent_at__lt=lately)
    # A job that may have killed its worker goes last, so that it holds up no other.
    waiting = Job.objects.filter(lost, state=Job.State.WAITING).order_by("tries", "pk")
    if job_ids := list(waiting.values_list("pk", flat=True)):
        waiting.update(sent_at=timezone.now())
        broker.send_all(job_ids)


def _rival_answer(output: dict[str, Any]) -> str:
    """Where the engine solves the problem itself, it says for itself if the key is wrong."""
    is_doubted = output["first_wrong"] is not None or output["status"] == correction.Status.FLAGGED
    is_explained = (
        output["misconception"] or output["error_type"] == correction.ErrorType.INCOMPLETE
    )
    is_disproved = any(
        (s["verdict"], s["basis"]) == (correction.Verdict.WRONG, correction.Basis.PROVED)
        for s in output["steps"]
    )
    is_rival = is_doubted and output.get("has_working") and not (is_explained or is_disproved)
    return (output["own_answer"] or "")[:200] if is_rival else ""


def _twins_output(job: Job) -> dict[str, Any] | None:
    """What was found for an identical solution to this problem, with the same evidence."""
    twin = Result.objects.filter(
        submission__problem=job.submission.problem_id,
        evidence_hash=job.evidence_hash,
        engine_version=correction.VERSION,
    ).first()
    return twin.output if twin else None


def _search(job: Job) -> dict[str, Any]:
    evidence = evidence_for(job.submission)
    classmates = () if job.is_alone else pile_with(job.submission).classmates
    return correction.correct(
        evidence.problem, evidence.steps, earlier=evidence.earlier, classmates=classmates
    ).as_json()


@transaction.atomic
def _fail(job: Job) -> None:
    """Give up on a job. Its classmates go on without it."""
    job.submission.assignment.paper.take_turn()
    if _leased(job).update(state=Job.State.FAILED) and job.is_alone:
        after_first_pass(job.submission, None)


def _leased(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, leased_until=job.leased_until)
