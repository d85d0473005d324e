"""A row that was written first counts as first, even if a later one was imported before it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from tutor.assignments.models import Assignment
from tutor.intake.formats.times import in_order
from tutor.intake.plans.ledger import Ledger
from tutor.marking.hand_in import make_it_count
from tutor.marking.models import Submission


def put_earlier_first(
    assignment: Assignment, new: Sequence[Submission], again: str, ledger: Ledger
) -> None:
    """As if they had all come in one file. What the teacher has decided on goes on counting."""
    fresh = {each.pk for each in new}
    timed = assignment.submissions.filter(student__in={x.student_id for x in new if x.source_time})
    grouped: dict[tuple[int, int], list[Submission]] = defaultdict(list)
    for each in timed.exclude(text="").select_related("decision") if fresh else ():
        grouped[each.student_id, each.problem_id].append(each)
    for attempts in (x for x in grouped.values() if x[0].pk not in fresh and x[-1].pk in fresh):
        order = in_order([each.source_time for each in attempts])
        if not order or order == sorted(order) or any(hasattr(x, "decision") for x in attempts):
            continue
        first, *later = (attempts[n] for n in order)
        if first.pk in fresh:
            ledger.change(attempts[0], "purpose", again)
            first.purpose = Submission.Purpose.ORIGINAL
            first.submitted_at = attempts[0].submitted_at - timedelta(seconds=1)
            first.save(update_fields=["purpose", "submitted_at"])
        originals = (each for each in later[::-1] if each.purpose == Submission.Purpose.ORIGINAL)
        make_it_count(next(originals, first))
