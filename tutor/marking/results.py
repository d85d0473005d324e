"""Storing the engine's output, and what that means for the language model."""

from typing import Any

import correction
from correction import Basis, ErrorType, Status, Verdict
from tutor.marking.models import Job, Referral, Result

Output = dict[str, Any]


def store(job: Job, output: Output) -> Result:
    """Returns the result that now stands."""
    # Where there is a finding, the engine's message can only be about the key.
    is_finding = output["status"] not in (Status.UNSURE, Status.REFUSED)
    result = Result(
        submission=job.submission,
        **Result.columns_of(output),
        key_remark=(is_finding and output["message"]) or "",
        rival_answer=_rival_answer(output),
        engine_version=correction.VERSION,
        evidence_hash=job.evidence_hash,
        own_hash=job.own_hash,
        marking_hash=job.marking_hash,
    )
    if before := Result.objects.filter(submission=job.submission).first():
        if job.is_recheck and _is_only_half_way(result, before):
            before.unsettled_by = correction.VERSION
            before.save(update_fields=["unsettled_by"])
            return before
        result.pk = before.pk
    result.save()
    _refer(result, before, is_recheck=job.is_recheck)
    return result


def _is_only_half_way(new: Result, old: Result) -> bool:
    """A draft that was mended from classmates must not come unmended between the two passes."""
    is_first_pass = new.is_alone and new.own_hash == old.own_hash and not old.has_had_first_pass
    return is_first_pass and not new.is_settled and not old.is_alone


def _refer(result: Result, before: Result | None, *, is_recheck: bool) -> None:
    """A re-check opens no referral, and leaves one as it is for as long as it applies."""
    referral, is_open = Referral.objects.filter(result=result).first(), result.output["is_open"]
    was_mended = before is not None and before.status == Status.CORRECTED
    is_denied = referral and _denies(referral.output, result.output, was_mended=was_mended)
    if is_recheck and is_open and not is_denied:
        return
    if referral:
        referral.delete()
    if is_open and not is_recheck:
        Referral.objects.create(result=result)


def _denies(opinion: Output | None, exact: Output, *, was_mended: bool) -> bool:
    """Whether a model's opinion would hide something that the exact checks have found since."""
    if opinion is None:
        return False
    is_unmended = not was_mended and exact["status"] == Status.CORRECTED != opinion["status"]
    return is_unmended or any(
        step["basis"] == Basis.PROVED and _is_wrong(step) != _is_wrong(theirs)
        for step, theirs in zip(exact["steps"], opinion["steps"], strict=False)
    )


def _is_wrong(step: Output) -> bool:
    return bool(step["verdict"] == Verdict.WRONG)


def _rival_answer(output: Output) -> str:
    """Where the engine solves the problem itself, it says for itself if the key is wrong."""
    is_doubted = output["first_wrong"] is not None or output["status"] == Status.FLAGGED
    is_explained = output["misconception"] or output["error_type"] == ErrorType.INCOMPLETE
    is_disproved = any(
        _is_wrong(step) and step["basis"] == Basis.PROVED for step in output["steps"]
    )
    is_rival = is_doubted and output.get("has_working") and not (is_explained or is_disproved)
    return (output["own_answer"] or "")[:200] if is_rival else ""
