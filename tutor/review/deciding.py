"""Storing the teacher's decisions."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from tutor.accounts.models import Teacher
from tutor.audit import log
from tutor.marking.awards import suggested_points
from tutor.marking.gist import gist_of, has_same_blame
from tutor.marking.hand_in import rewrite
from tutor.marking.models import Decision, Submission
from tutor.marking.planning import enqueue
from tutor.review.amending import Amendment, verdict_alone
from tutor.review.models import Reversal
from tutor.review.undoing import remember


def read_again(submissions: Sequence[Submission]) -> list[Submission]:
    """As they are now. One that has been deleted is left out."""
    related = "assignment__paper", "problem__stem", "student", "job", "result__referral", "decision"
    now = Submission.objects.select_related(*related).in_bulk([each.pk for each in submissions])
    return [now[each.pk] for each in submissions if each.pk in now]


@transaction.atomic
def decide(
    submissions: Sequence[Submission],
    teacher: Teacher,
    amendment: Amendment | None = None,
    *,
    afresh: bool = False,
    **given: Any,
) -> None:
    """With no amendment, this approves what stands or, `afresh`, the engine's new result.

    `given` are the decision's own fields, such as its comment or marks. The rest stay as they were.
    """
    if not submissions:
        return
    paper, amendment = submissions[0].assignment.paper, amendment or Amendment()
    paper.take_turn()
    kept = kept_comments(submissions)
    remember(submissions, teacher)
    decisions = []
    for each in submissions:
        subject = each.as_draft() if afresh else each
        found = amendment.applied_to(subject.output, each.steps)
        changes = {"teacher": teacher, "decided_at": timezone.now(), **_grounds(each)}
        if not subject.ruling or amendment != Amendment() or "points" in given:
            found |= _awards(subject, found)
            changes |= _under_the_scheme(each)
        changes |= Decision.columns_of(found) | given
        if afresh or amendment != Amendment() or each.is_overtaken:
            changes["is_override"] = not afresh or amendment != Amendment()
        fresh = Decision(submission_id=each.pk, comment=kept.get(each.pk, ""))
        decision = getattr(each, "decision", fresh)
        for name, value in changes.items():
            setattr(decision, name, value)
        decision.out_of = each.problem.total
        decisions.append(decision)
    with log.changing(submissions, teacher, "Decided"):
        Decision.objects.filter(submission__in=submissions).delete()
        Decision.objects.bulk_create(decisions)
    if afresh or amendment != Amendment():
        enqueue(paper)  # Which solutions are right is evidence for the others.


def _awards(subject: Submission, found: dict[str, Any]) -> dict[str, Any]:
    """Those that the teacher saw, unless they have overruled what the awards rested on."""
    points = suggested_points(subject) if has_same_blame(subject.output, found) else []
    return {"awarded": [x.earned for x in points], "earned_at": [x.step for x in points]}


def _under_the_scheme(submission: Submission) -> dict[str, Any]:
    """Ticks are places in a scheme, so they cannot be carried into another."""
    scheme = submission.problem.mark_points
    is_new = hasattr(submission, "decision") and submission.decision.scheme != scheme
    return {"scheme": scheme} | ({"points": None, "part_marks": []} if is_new else {})


def _grounds(submission: Submission) -> dict[str, Any]:
    """What the decision is made on. While a result is awaited, an old decision keeps its own."""
    result = submission.current_result
    if result is None and submission.ruling and not submission.is_overtaken:
        return {}
    told = result or getattr(submission, "job", None)
    return {
        "own_hash": told.own_hash if told else "",
        "key": submission.problem.answer,
        "found": gist_of(result.output if result else {}),
    }


@transaction.atomic
def reopen(submission: Submission, teacher: Teacher) -> None:
    """Withdraw the decision, so that the engine's result stands."""
    submission.assignment.paper.take_turn()
    remember([submission], teacher)
    with log.changing([submission], teacher, "Withdrew the decision"):
        Decision.objects.filter(submission=submission).delete()
        enqueue(submission.assignment.paper)


@transaction.atomic
def leave_blank(submissions: Sequence[Submission], teacher: Teacher) -> None:
    """For boxes on paper that have nothing in them."""
    for each in submissions:
        remember([each], teacher, presence=each.presence)
    with log.changing(submissions, teacher, "Found it blank"):
        Decision.objects.filter(submission__in=submissions).delete()
        rows = Submission.objects.filter(pk__in=[each.pk for each in submissions])
        rows.update(presence=Submission.Presence.BLANK)


@transaction.atomic
def retype(submission: Submission, teacher: Teacher, text: str) -> None:
    """Check another text in its place. A decision goes, unless the teacher gave a mark: then the
    mark and the bare verdict stand, until the new result is seen."""
    submission.assignment.paper.take_turn()
    [submission] = read_again([submission])
    remember([submission], teacher, text=submission.text, presence=submission.presence)
    decided = Decision.objects.filter(submission=submission)
    with log.changing([submission], teacher, "Retyped the work"):
        rewrite(submission, text)
        if text:
            Submission.objects.filter(pk=submission.pk).update(
                presence=Submission.Presence.ANSWERED
            )
        decided.filter(marks=None, points__isnull=True).delete()
        for decision in decided:
            bare = verdict_alone(decision.output, submission.steps)
            decided.update(**Decision.columns_of(bare), own_hash=Decision.BEFORE_THE_CHECK)
        enqueue(submission.assignment.paper)


def comment_on(submission: Submission) -> str:
    if hasattr(submission, "decision"):
        return submission.decision.comment
    return kept_comments([submission]).get(submission.pk, "")


def kept_comments(submissions: Iterable[Submission]) -> dict[int, str]:
    """A comment outlives a withdrawn decision and retyped work, to be saved with the next."""
    undecided = [each.pk for each in submissions if not hasattr(each, "decision")]
    withdrawn = Reversal.objects.filter(submission__in=undecided, decision__isnull=False)
    rows = withdrawn.values_list("submission", "decision")
    return {pk: was["comment"] for pk, was in rows if was}
