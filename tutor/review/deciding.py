"""Storing the teacher's decisions, and taking them back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.forms.models import model_to_dict
from django.utils import timezone

from correction import split_steps
from tutor.accounts.models import Teacher
from tutor.assignments.models import Assignment
from tutor.audit import log
from tutor.marking.models import Decision, Result, Submission, later_mistakes
from tutor.marking.planning import enqueue
from tutor.review.amending import Amendment
from tutor.review.models import Reversal


@transaction.atomic
def decide(
    submissions: Sequence[Submission],
    teacher: Teacher,
    amendment: Amendment | None = None,
    **fields: Any,
) -> None:
    """`fields` are a comment, marks or points. With no amendment, this approves what is there."""
    if not submissions:
        return
    paper, amendment = submissions[0].assignment.paper, amendment or Amendment()
    paper.take_turn()
    _remember(submissions, teacher)
    decisions = []
    for submission in submissions:
        decision = getattr(submission, "decision", None) or Decision(submission_id=submission.pk)
        changes = {"teacher": teacher, "decided_at": timezone.now(), **fields}
        changes |= Decision.columns_of(amendment.applied_to(submission.output, submission.steps))
        if amendment != Amendment():  # A mark for the old finding is none for the new.
            changes = {"marks": None, "points": None, "is_override": True} | changes
        elif submission.is_outdated:  # They have seen the new result, and stand by the old.
            changes["is_override"] = True
        for name, value in changes.items():
            setattr(decision, name, value)
        decisions.append(decision)
    with log.changing(submissions, teacher, "Decided"):
        Decision.objects.filter(submission__in=submissions).delete()
        Decision.objects.bulk_create(decisions)
    if amendment != Amendment():
        enqueue(paper)  # A solution that is not right after all is no evidence for others.


@transaction.atomic
def reopen(submission: Submission, teacher: Teacher) -> None:
    """Withdraw the decision, so that the engine's result stands."""
    submission.assignment.paper.take_turn()
    _remember([submission], teacher)
    with log.changing([submission], teacher, "Withdrew the decision"):
        Decision.objects.filter(submission=submission).delete()
        enqueue(submission.assignment.paper)


@transaction.atomic
def retype(submission: Submission, teacher: Teacher, text: str) -> None:
    """Withdraw any decision, and check another text in its place."""
    submission.assignment.paper.take_turn()
    _remember([submission], teacher, text=submission.text)
    with log.changing([submission], teacher, "Retyped the work"):
        Decision.objects.filter(submission=submission).delete()
        _rewrite(submission, text)
        enqueue(submission.assignment.paper)


def comment_on(submission: Submission) -> str:
    """A comment outlives a withdrawn decision and retyped work, to be saved with the next."""
    if hasattr(submission, "decision"):
        return submission.decision.comment
    last = submission.reversals.exclude(decision=None).last()
    return last.decision["comment"] if last and last.decision else ""


@transaction.atomic
def undo(assignment: Assignment, teacher: Teacher) -> list[Submission]:
    """Take back this teacher's last action here, and return the solutions that it was on.

    What a colleague has changed since is left as they made it.
    """
    assignment.paper.take_turn()
    own = teacher.reversals.filter(submission__assignment=assignment).select_related("submission")
    if not (last := own.last()):
        return []
    later = Reversal.objects.filter(submission=OuterRef("submission"), pk__gt=OuterRef("pk"))
    reversals = list(own.filter(~Exists(later), action=last.action))
    submissions = [each.submission for each in reversals]
    with log.changing(submissions, teacher, "Undid"):
        Decision.objects.filter(submission__in=submissions).delete()
        for each in reversals:
            _reverse(each)
        enqueue(assignment.paper)
    own.filter(action=last.action).delete()
    return submissions


def _reverse(reversal: Reversal) -> None:
    if reversal.text:
        _rewrite(reversal.submission, reversal.text)
    if before := reversal.decision:
        by = Teacher.objects.filter(pk=before.pop("teacher")).first()
        fields = before | {"later_mistakes": later_mistakes(before["output"])}
        Decision.objects.create(submission=reversal.submission, teacher=by, **fields)


def _remember(submissions: Iterable[Submission], teacher: Teacher, text: str = "") -> None:
    action = uuid4()

    def fields(submission: Submission) -> Mapping[str, Any] | None:
        decision = getattr(submission, "decision", None)
        return decision and model_to_dict(decision, exclude=["id", "submission"])

    Reversal.objects.bulk_create(
        Reversal(submission=each, teacher=teacher, action=action, decision=fields(each), text=text)
        for each in submissions
    )


def _rewrite(submission: Submission, text: str) -> None:
    first = submission.first_text or submission.text
    submission.first_text = "" if text == first else first
    submission.text, submission.steps = text, split_steps(text)
    submission.save(update_fields=["first_text", "text", "steps"])
    Result.objects.filter(submission=submission).delete()  # It points into the old steps.
