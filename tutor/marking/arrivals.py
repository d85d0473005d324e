"""Work that arrives one student at a time.

Each right solution is new evidence for every classmate, so planning after each arrival would check
a class's hardest solutions again and again. Instead an arrival gets only its own first pass. If it
needs its classmates, it is held until there is a lull. Work that had its turn in an earlier lull is
checked again only when the arrivals have ended, which leaves what one upload would have left.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from tutor.assignments.models import Assignment
from tutor.marking import planning
from tutor.marking.models import Settling, Submission

LULL = timedelta(seconds=30)
LONGEST_HOLD = timedelta(minutes=3)
END = timedelta(minutes=30)
"""With no arrival for so long, they have ended. So they have once everyone has handed in."""


def take_in(assignment: Assignment, new: Sequence[Submission], *, is_urgent: bool) -> None:
    """Store one student's attempts. The caller holds the paper's turn."""
    if not new:
        return
    theirs = assignment.submissions.filter(student=new[0].student_id)
    theirs.filter(problem__in=[each.problem_id for each in new if each.counts]).update(counts=False)
    Submission.objects.bulk_create(new)
    planning.enqueue_new(assignment.paper, theirs, is_urgent=is_urgent)

    now, problems = timezone.now(), [each.problem_id for each in new]
    rows = [Settling(assignment=assignment, problem_id=pk, last_at=now) for pk in problems]
    Settling.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["assignment", "problem"],
        update_fields=["last_at"],
    )
    assignment.settlings.filter(problem__in=problems, holding_since=None).update(holding_since=now)


def sweep() -> None:
    for settling in Settling.objects.select_related(
        "assignment__paper", "assignment__school_class"
    ):
        if _has_ended(settling) or _due(settling).exists():
            _settle(settling)


@transaction.atomic
def _settle(settling: Settling) -> None:
    settling.assignment.paper.take_turn()
    work = settling.assignment.submissions.filter(problem=settling.problem_id).first()
    if work and planning.awaits_first_passes(work):
        return
    if _has_ended(settling):
        Settling.objects.filter(pk=settling.pk).delete()
        if work:
            planning.plan_again(work, is_recheck=False)
    elif _due(settling).update(holding_since=None) and work:
        planning.release_held(work)


def _due(settling: Settling) -> QuerySet[Settling]:
    now = timezone.now()
    is_time = Q(last_at__lt=now - LULL) | Q(holding_since__lt=now - LONGEST_HOLD)
    return Settling.objects.filter(is_time, pk=settling.pk, holding_since__isnull=False)


def _has_ended(settling: Settling) -> bool:
    if settling.last_at < timezone.now() - END:
        return True
    assignment = settling.assignment
    here = assignment.submissions.filter(problem=settling.problem_id).values("student")
    return not assignment.school_class.current_students().exclude(pk__in=here).exists()
