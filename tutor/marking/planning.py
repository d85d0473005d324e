"""Giving a job to each solution whose result is missing or out of date.

Whatever changes a solution's evidence calls `enqueue` in the same transaction, and a class's second
pass is planned in the transaction that ends its first, or else by arrivals.py. So no work is ever
left without a job.
"""

from collections.abc import Iterable, Mapping
from functools import partial

from django.db import transaction
from django.db.models import F, Min, QuerySet

from tutor.assignments.models import Assignment, Paper
from tutor.marking import dispatch
from tutor.marking.class_solutions import (
    ClassSolutions,
    class_solutions_by_problem,
    class_solutions_with,
)
from tutor.marking.evidence import evidence_by_submission
from tutor.marking.models import Job, Result, Settling, Submission


@transaction.atomic
def enqueue(paper: Paper) -> int:
    """Have each solution corrected that is new, or whose evidence has changed. Say how many."""
    paper.take_turn()
    everyones = Submission.objects.filter(problem__paper=paper)
    count = _plan(class_solutions_by_problem(paper, everyones), is_recheck=False)
    _bring_forward(everyones)
    _drop_what_will_not_be_checked_again(paper, everyones)
    return count


def enqueue_new(
    paper: Paper, submissions: QuerySet[Submission], *, is_urgent: bool = False
) -> None:
    """The same, after some students' work has only been added to. These must be all of theirs.

    It gives first passes alone, and reads nobody else's work, so it is quick in a large class.
    What they change for the classmates is planned when the last of them ends.
    """
    groups = class_solutions_by_problem(paper, submissions)
    wanted = {each: job for group in groups for each, job in group.first_passes()}
    _give(wanted, is_recheck=False, is_urgent=is_urgent)


@transaction.atomic
def plan_again(submission: Submission, *, is_recheck: bool) -> None:
    """The same for its class and problem. `is_recheck` says that only the engine has changed."""
    submission.assignment.paper.take_turn()
    _plan([class_solutions_with(submission)], is_recheck=is_recheck)
    _bring_forward(submission.class_solutions())


def release_held(submission: Submission) -> None:
    """Start the second passes that are held in its class and problem, and disturb no others."""
    group = class_solutions_with(submission)
    held = (x for x in group.alone if hasattr(x, "job") and x.job.state == Job.State.HELD)
    _give({each: group.job_for(each) for each in held}, is_recheck=False)


def awaits_first_passes(submission: Submission) -> bool:
    return _first_passes(submission.class_solutions()).exists()


def after_first_pass(job: Job, result: Result | None) -> None:
    """Start the class's second pass, or hold this solution for it. A failed job has no result."""
    submission = job.submission
    here = {"assignment": submission.assignment_id, "problem": submission.problem_id}
    is_arriving = Settling.objects.filter(**here, holding_since__isnull=False).exists()
    if not (is_arriving or awaits_first_passes(submission)):
        plan_again(submission, is_recheck=job.is_recheck)
    elif result and not result.is_settled:
        held = Job(submission=submission, own_hash=result.own_hash, state=Job.State.HELD)
        held.lane, held.is_recheck = job.lane, job.is_recheck
        held.marking_hash = job.marking_hash
        held.save()
        _bring_forward(submission.class_solutions())


def _plan(groups: Iterable[ClassSolutions], *, is_recheck: bool) -> int:
    wanted = {each: group.job_for(each) for group in groups for each in group.alone}
    return _give(wanted, is_recheck=is_recheck)


def _give(
    wanted: Mapping[Submission, Job | None], *, is_recheck: bool, is_urgent: bool = False
) -> int:
    for each, job in wanted.items():
        if job:
            job.is_recheck = _is_recheck(each, job, by_default=is_recheck)
    changed = [each for each in wanted if _task(wanted[each]) != _task(getattr(each, "job", None))]
    # A worker that is busy with one of the old jobs will find its row gone, and store nothing.
    Job.objects.filter(submission__in=changed).delete()
    jobs = {each: job for each in changed if (job := wanted[each])}
    lanes = _lanes({each.assignment_id for each in jobs})
    for each, job in jobs.items():
        own = Job.URGENT if is_urgent else lanes[each.assignment_id]
        job.lane = Job.BACKGROUND if job.is_recheck else own
    Job.objects.bulk_create(jobs.values())
    _send_on_commit({job.lane for job in jobs.values()})
    return len(jobs)


def _drop_what_will_not_be_checked_again(paper: Paper, submissions: QuerySet[Submission]) -> None:
    """A problem that is now left to the teacher keeps its results only while they are of it."""
    left = Result.objects.filter(
        submission__in=submissions, submission__problem__teacher_marked=True
    )
    if hashes := dict(left.values_list("submission", "own_hash")):
        now = evidence_by_submission(paper, submissions)
        left.filter(submission__in=[x for x in now if hashes.get(x.pk) != now[x].hash]).delete()


def _is_recheck(submission: Submission, job: Job, *, by_default: bool) -> bool:
    """A job stays what it was through both passes, unless the problem or the work changes."""
    if not hasattr(submission, "result"):
        return False
    if hasattr(submission, "job"):
        return submission.job.is_recheck and submission.job.own_hash == job.own_hash
    result = submission.result
    is_dated = result.is_old or result.marking_hash != job.marking_hash
    return by_default or (is_dated and result.own_hash == job.own_hash)


def _bring_forward(submissions: QuerySet[Submission]) -> None:
    """New work that is held for its classmates' re-checks takes them into its own lane."""
    held = Job.objects.filter(submission__in=submissions, state=Job.State.HELD, is_recheck=False)
    places = held.values_list("submission__assignment", "submission__problem", "lane").distinct()
    for assignment, problem, lane in list(places):
        awaited = _first_passes(Submission.objects.filter(assignment=assignment, problem=problem))
        if awaited.filter(lane=Job.BACKGROUND).update(lane=lane):
            _send_on_commit({lane})


def _first_passes(submissions: QuerySet[Submission]) -> QuerySet[Job]:
    return Job.objects.filter(
        submission__in=submissions,
        state__in=[Job.State.WAITING, Job.State.RUNNING],
        evidence_hash=F("own_hash"),
    )


def _send_on_commit(lanes: set[int]) -> None:
    transaction.on_commit(partial(dispatch.top_up, lanes), robust=True)


def _lanes(assignments: set[int]) -> dict[int, int]:
    first_teacher = Min("school_class__teachers", default=0)
    found = Assignment.objects.filter(pk__in=assignments).annotate(lane=first_teacher)
    return dict(found.values_list("pk", "lane"))


def _task(job: Job | None) -> tuple[str, str, str, bool] | None:
    return (job.own_hash, job.evidence_hash, job.marking_hash, job.is_recheck) if job else None
