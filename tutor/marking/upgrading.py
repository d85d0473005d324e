"""Finding what another version of the engine checked, to have it checked again.

Only the results say what is left to do. So an upgrade, a restored backup and a restart half-way
through all come to the same.
"""

from django.db.models import Q, QuerySet

import correction
from tutor.marking import dispatch, planning
from tutor.marking.models import Job, Submission

BATCH = 10
"""How many problems are planned at a time, each for one class."""


def sweep() -> None:
    """Plan the next batch, latest lessons first, once the last one has nearly been done."""
    if Job.objects.filter(lane=Job.BACKGROUND, state=Job.State.WAITING)[dispatch.WINDOW :].exists():
        return
    # Sorting is dear, and nearly always there is nothing to sort.
    if not (left := unplanned()).exists():
        return
    in_order = left.order_by("-assignment__set_on", "-assignment_id", "problem_id")
    for assignment, problem in list(
        in_order.values_list("assignment", "problem").distinct()[:BATCH]
    ):
        if submission := left.filter(assignment=assignment, problem=problem).first():
            planning.plan_again(submission, is_recheck=True)


def unplanned() -> QuerySet[Submission]:
    """The solutions that are to be checked again, and have no job yet."""
    # Unlike "not equal", these two can use the index.
    is_old = Q(result__engine_version__lt=correction.VERSION) | Q(
        result__engine_version__gt=correction.VERSION
    )
    checked = Submission.objects.filter(problem__teacher_marked=False).exclude(text="")
    return checked.filter(is_old, job=None)
