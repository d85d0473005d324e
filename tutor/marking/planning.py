"""Giving a job to each solution whose result is missing or out of date.

Whatever changes a solution's evidence calls `enqueue` in the same transaction, and a class's second
pass is planned in the transaction that ends its first. So no work is ever left without a job.
"""

from collections.abc import Iterable
from functools import partial

from django.db import transaction
from django.db.models import F, Min

from tutor.assignments.models import Assignment, Paper
from tutor.marking import dispatch
from tutor.marking.class_solutions import (
    ClassSolutions,
    class_solutions_by_problem,
    class_solutions_with,
)
from tutor.marking.models import Job, Result, Submission


@transaction.atomic
def enqueue(paper: Paper) -> int:
    """Have each solution corrected that is new, or whose evidence has changed. Say how many."""
    paper.take_turn()
    return _plan(class_solutions_by_problem(paper))


def after_first_pass(submission: Submission, result: Result | None) -> None:
    """Start the class's second pass, or hold this solution for it. A failed job has no result."""
    first_passes = Job.objects.filter(
        submission__in=submission.class_solutions(),
        state__in=[Job.State.WAITING, Job.State.RUNNING],
        evidence_hash=F("own_hash"),
    )
    if not first_passes.exists():
        _plan([class_solutions_with(submission)])
    elif result and not result.is_settled:
        Job.objects.create(submission=submission, own_hash=result.own_hash, state=Job.State.HELD)


def _plan(groups: Iterable[ClassSolutions]) -> int:
    wanted = {each: group.job_for(each) for group in groups for each in group.alone}
    changed = [
        each for each in wanted if _hashes(wanted[each]) != _hashes(getattr(each, "job", None))
    ]
    # A worker that is busy with one of the old jobs will find its row gone, and store nothing.
    Job.objects.filter(submission__in=changed).delete()
    jobs = [job for each in changed if (job := wanted[each])]
    lanes = _lanes({job.submission.assignment_id for job in jobs})
    for job in jobs:
        job.lane = lanes[job.submission.assignment_id]
    Job.objects.bulk_create(jobs)
    transaction.on_commit(partial(dispatch.top_up, set(lanes.values())), robust=True)
    return len(jobs)


def _lanes(assignments: set[int]) -> dict[int, int]:
    first_teacher = Min("school_class__teachers", default=0)
    found = Assignment.objects.filter(pk__in=assignments).annotate(lane=first_teacher)
    return dict(found.values_list("pk", "lane"))


def _hashes(job: Job | None) -> tuple[str, str] | None:
    return (job.own_hash, job.evidence_hash) if job else None
