"""Taking back what a teacher did, one action at a time."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.forms.models import model_to_dict

from tutor.accounts.models import Teacher
from tutor.assignments.models import Assignment
from tutor.audit import log
from tutor.marking.hand_in import rewrite
from tutor.marking.models import Decision, Submission, later_mistakes
from tutor.marking.planning import enqueue
from tutor.review.models import Reversal

_ACTION: ContextVar[UUID | None] = ContextVar("action", default=None)


@contextmanager
def as_one_action() -> Iterator[None]:
    """One Undo takes back all that is done inside. No solution may be changed twice in it."""
    token = _ACTION.set(uuid4())
    try:
        yield
    finally:
        _ACTION.reset(token)


def remember(submissions: Iterable[Submission], teacher: Teacher, **before: str) -> None:
    """Note how they stand, before one action changes them all. `before` is a text or a presence."""
    action = _ACTION.get() or uuid4()

    def fields(submission: Submission) -> Mapping[str, Any] | None:
        decision = getattr(submission, "decision", None)
        return decision and model_to_dict(decision, exclude=["id", "submission"])

    Reversal.objects.bulk_create(
        Reversal(submission=each, teacher=teacher, action=action, decision=fields(each), **before)
        for each in submissions
    )


@dataclass(frozen=True)
class Action:
    """What Undo would take back."""

    reversals: QuerySet[Reversal]
    name: str

    @property
    def submissions(self) -> list[Submission]:
        return [each.submission for each in self.reversals]


def last_action(assignment: Assignment, teacher: Teacher, only: int | None = None) -> Action | None:
    """This teacher's last on the assignment, or on `only` one of its solutions."""
    own = teacher.reversals.filter(submission__assignment=assignment)
    own = own if only is None else own.filter(submission=only)
    if not (last := own.defer("decision").last()):
        return None
    related = "submission__student", "submission__problem"
    return Action(own.filter(action=last.action).select_related(*related), last.action.hex)


@transaction.atomic
def undo(
    assignment: Assignment, teacher: Teacher, only: int | None = None, name: str | None = None
) -> list[Submission]:
    """Take back their last action, and return the solutions that it was on.

    With a `name`, it must be that action: the page that offered it may be old. What a colleague
    has changed since is left as they made it.
    """
    assignment.paper.take_turn()
    action = last_action(assignment, teacher, only)
    if not action or name not in (None, action.name):
        return []
    later = Reversal.objects.filter(submission=OuterRef("submission"), pk__gt=OuterRef("pk"))
    reversals = list(action.reversals.filter(~Exists(later)))
    submissions = [each.submission for each in reversals]
    with log.changing(submissions, teacher, "Undid"):
        Decision.objects.filter(submission__in=submissions).delete()
        for each in reversals:
            _reverse(each)
        enqueue(assignment.paper)
    action.reversals.delete()
    return submissions


def _reverse(reversal: Reversal) -> None:
    if reversal.text is not None:
        rewrite(reversal.submission, reversal.text)
    if reversal.presence:
        Submission.objects.filter(pk=reversal.submission_id).update(presence=reversal.presence)
    if before := reversal.decision:
        by = Teacher.objects.filter(pk=before.pop("teacher")).first()
        fields = before | {"later_mistakes": later_mistakes(before["output"])}
        Decision.objects.create(submission=reversal.submission, teacher=by, **fields)
