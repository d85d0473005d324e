"""What a student may be told of one attempt: the teacher's decision, or else only a proof."""

from copy import copy
from enum import StrEnum
from typing import Any

from correction import Basis, Status, Verdict
from tutor.marking.models import Result, Submission


class Told(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    CHECKING = "checking"
    FOR_THE_TEACHER = "for_the_teacher"


def as_settled(submission: Submission) -> Submission | None:
    """A copy that shows only what is certain, or None. No model's words are in it unreviewed."""
    if submission.ruling:
        return None if submission.is_overtaken else submission
    result = _own_result(submission)
    if not (result and _is_proof(submission, result)):
        return None
    settled, exact = submission.as_draft(), copy(result)
    exact.output = _without_suspicions(result.output)
    Result.referral.related.set_cached_value(exact, None)
    Submission.result.related.set_cached_value(settled, exact)
    Submission.job.related.set_cached_value(settled, None)
    return settled


def told_of(submission: Submission) -> Told:
    if settled := as_settled(submission):
        is_right = settled.output["status"] == Status.CORRECT or settled.output["follow_through"]
        return Told.RIGHT if is_right else Told.WRONG
    is_due = hasattr(submission, "job") and not submission.job.has_failed
    return Told.CHECKING if is_due and not _own_result(submission) else Told.FOR_THE_TEACHER


def _own_result(submission: Submission) -> Result | None:
    """A proof from the first pass holds while the work waits for its classmates."""
    result, job = getattr(submission, "result", None), getattr(submission, "job", None)
    return result if result and (job is None or job.own_hash == result.own_hash) else None


def _is_proof(submission: Submission, result: Result) -> bool:
    problem = submission.problem
    is_key_in_doubt = result.key_remark or problem.is_models_draft or problem.teacher_marked
    is_bare = problem.needs_working and not result.output.get("has_working", True)
    return result.basis == Basis.PROVED and not (result.is_old or is_key_in_doubt or is_bare)


def _without_suspicions(output: dict[str, Any]) -> dict[str, Any]:
    """A mistake that is proved can be followed by one that is only likely."""
    steps = list(output["steps"])
    for n, step in enumerate(steps):
        is_later_mistake = step["verdict"] == Verdict.WRONG and n != output["first_wrong"]
        if is_later_mistake and step["basis"] != Basis.PROVED:
            steps[n] = {"verdict": Verdict.UNCHECKED}
    return output | {"steps": steps}
