"""A job's life. The database is the truth: a message only says "look at this row".

    held -> waiting -> claim -> running -> finish -> (a Result, and no Job)
               ^                   |
               +-------------------+-> failed, after too many tries
            taken back, or timed out

So a message can be lost or delivered twice, and a worker can die, with no harm done.
"""

import logging
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django import db
from django.db import transaction
from django.db.models import F, QuerySet

import correction
from tutor import leases
from tutor.marking import dispatch, planning, results
from tutor.marking.class_solutions import class_solutions_with
from tutor.marking.evidence import evidence_for
from tutor.marking.models import Job, Result, Submission

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=60)
"""The engine's clock allows 10 seconds for each of four stages. The rest is for the database."""
_PAPER = "submission__assignment__paper"


def retry(submissions: QuerySet[Submission]) -> None:
    """Give the failed jobs among these another go. The sweeper sends them."""
    failed = Job.objects.filter(submission__in=submissions, state=Job.State.FAILED)
    failed.update(state=Job.State.WAITING, tries=0, sent_at=None, timed_out=False)


def run(job_id: int, worker: str = "") -> None:
    """Do a job, unless another worker has it. No transaction is open during the search.

    Trouble with the database is not the job's fault, so that alone is raised.
    """
    if dispatch.gives_way(job_id) or not (job := claim(job_id, worker)):
        return
    try:
        dispatch.top_up([job.lane])
        if output := _twins_output(job) or _search(job):
            finish(job, output)
        else:
            planning.plan_again(job.submission, is_recheck=job.is_recheck)
    except (db.OperationalError, db.InterfaceError):
        raise
    except Exception:
        if leases.held(job).exists():  # Otherwise it was deleted from under the search.
            logger.exception("Submission %d could not be corrected.", job.submission_id)
            _fail(job)


def claim(job_id: int, worker: str = "") -> Job | None:
    row = Job.objects.filter(pk=job_id).select_related(_PAPER)
    return leases.claim(row, Job.State.WAITING, LEASE, worker=worker)


@transaction.atomic
def finish(job: Job, output: dict[str, Any]) -> None:
    """Store the engine's output, if the job is still this worker's to finish.

    One that timed out is never stored, so no twin, classmate or model can be given it.
    """
    job.submission.assignment.paper.take_turn()
    if output["timed_out"]:
        _try_again(job, timed_out=True)
        return
    deleted, _ = leases.held(job).delete()
    if not deleted:
        return
    result = results.store(job, output)
    if job.is_alone:
        planning.after_first_pass(job, result)


def take_back(alive: Iterable[str]) -> None:
    """Free the jobs of every worker that is not among these, or has overrun its lease."""
    running = Job.objects.filter(state=Job.State.RUNNING).select_related(_PAPER)
    for job in running.exclude(worker__in=alive) | leases.lapsed(running):
        _try_again(job)


def hand_back(workers: Iterable[str]) -> None:
    """These were stopped on purpose, so their jobs are not charged a try."""
    running = Job.objects.filter(state=Job.State.RUNNING, worker__in=workers)
    running.update(state=Job.State.WAITING, sent_at=None, tries=F("tries") - 1)


def _twins_output(job: Job) -> dict[str, Any] | None:
    """What was found for an identical solution to this problem, with the same evidence."""
    twin = Result.objects.filter(
        submission__problem=job.submission.problem_id,
        evidence_hash=job.evidence_hash,
        marking_hash=job.marking_hash,
        engine_version=correction.VERSION,
    ).first()
    return twin.output if twin else None


def _search(job: Job) -> dict[str, Any] | None:
    """None if the job was planned before an upgrade, with classmates that are no evidence now."""
    evidence = evidence_for(job.submission)
    if not job.is_alone:
        evidence = replace(evidence, classmates=class_solutions_with(job.submission).classmates)
        if evidence.hash != job.evidence_hash:
            return None
    return evidence.to_store(evidence.result())


def _try_again(job: Job, *, timed_out: bool = False) -> None:
    if job.is_last_try:
        _fail(job, timed_out=timed_out)
    else:
        leases.held(job).update(state=Job.State.WAITING, sent_at=None, timed_out=timed_out)


@transaction.atomic
def _fail(job: Job, *, timed_out: bool = False) -> None:
    """Give up on a job. Its classmates go on without it."""
    job.submission.assignment.paper.take_turn()
    if leases.held(job).update(state=Job.State.FAILED, timed_out=timed_out) and job.is_alone:
        planning.after_first_pass(job, None)
