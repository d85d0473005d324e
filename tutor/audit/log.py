"""Writing the log."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tutor.accounts.models import Teacher
from tutor.audit.models import Entry
from tutor.classes.models import SchoolClass
from tutor.marking.marks import mark_for
from tutor.marking.models import Submission
from tutor.marking.outcomes import outcome_of


def note(teacher: Teacher | None, action: str, school_class: SchoolClass | None = None) -> None:
    """With no class, it is for the administrators."""
    Entry.objects.create(teacher=teacher, action=action, school_class=school_class)


@contextmanager
def changing(submissions: Iterable[Submission], teacher: Teacher, action: str) -> Iterator[None]:
    """Note how each stood before and after. The caller holds the transaction."""
    rows = Submission.objects.filter(pk__in=[each.pk for each in submissions]).select_related(
        "assignment", "problem__stem", "job", "result__referral", "decision"
    )
    before = {each.pk: _described(each) for each in rows}
    yield
    Entry.objects.bulk_create(
        Entry(
            teacher=teacher,
            school_class_id=each.assignment.school_class_id,
            submission=each,
            action=action,
            before=before[each.pk],
            after=_described(each),
        )
        for each in rows.all()
    )


def _described(submission: Submission) -> str:
    outcome, mark = outcome_of(submission), mark_for(submission)
    step = submission.output.get("first_wrong") if outcome.is_mistake else None
    parts = (
        (outcome.misconception or outcome.summary)
        + ("" if step is None else f" at step {step + 1}"),
        mark and f"{mark}/{submission.problem.total}",
        hasattr(submission, "decision") and submission.decision.comment and "with a comment",
        not submission.counts and "not counted",
    )
    return ", ".join(part for part in parts if isinstance(part, str) and part)
