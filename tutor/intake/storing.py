"""Carrying out a confirmed import. All but a very large one is a single transaction.

SQLite has one writer at a time. So a large import is stored in parts, and others write in between.
If it stops part of the way, what was stored stays, and the same file then adds the rest.
"""

import logging
import time
from collections.abc import Callable, Iterator

from django.db import IntegrityError, transaction

from tutor import storage
from tutor.accounts.models import Teacher
from tutor.audit import log
from tutor.classes.models import SchoolClass
from tutor.intake.models import Import
from tutor.intake.plans import Plan, Progress
from tutor.intake.plans.ledger import Ledger
from tutor.intake.troubles import UnreadableError

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 0.2
"""A writer that is waiting for SQLite looks again every 0.1 seconds."""
STOPPED = "The import stopped part of the way."
CHANGED = (
    "The class, its teachers or something in it was changed or deleted meanwhile. "
    "Open the class to see what it holds now. It is safe to import the same file again."
)


def store(
    make_plan: Callable[[], Plan], school_class: SchoolClass, teacher: Teacher, source: str
) -> tuple[Plan, str]:
    """Returns only once it is committed, with the plan and what was done."""
    ledger, record = Ledger(), Import(school_class=school_class, source=source)

    def store_part(parts: Iterator[Progress]) -> Progress:
        assignment, here = plan.assignment, school_class.assignments.values_list("pk", "paper")
        is_moved = assignment and assignment.pk and (assignment.pk, assignment.paper_id) not in here
        is_undone = record.pk and not Import.objects.filter(pk=record.pk).exists()
        if is_moved or is_undone or school_class not in teacher.classes.all():
            raise UnreadableError(CHANGED)
        progress = next(parts)
        if ledger.made or ledger.changed or any(ledger.met.values()):
            record.assignment, record.summary = plan.assignment, progress.summary[:500]
            record.made, record.changed = dict(ledger.made), ledger.changed
            record.met = {label: sorted(pks) for label, pks in ledger.met.items()}
            record.matches = ledger.matches
            record.stamps = ledger.stamps() if progress.is_whole else {}
            record.save()
            if progress.is_whole:
                log.note(teacher, f"Imported. {progress.summary}", school_class)
        return progress

    with ledger.files_removed_on_failure(), transaction.atomic():
        _take_turn(teacher)
        plan = make_plan()
        progress = store_part(parts := plan.store(ledger))
    try:
        while not progress.is_whole:
            time.sleep(PAUSE_SECONDS)
            with transaction.atomic():
                _take_turn(teacher)
                latest = store_part(parts)
            progress = latest
    except Exception as error:
        if isinstance(error, IntegrityError | UnreadableError):
            raise UnreadableError(f"{STOPPED} {CHANGED}") from error
        if not (cause := storage.cause_of(error)):
            logger.exception("An import stopped part of the way.")
        raise UnreadableError(
            f"{STOPPED} {progress.summary} {cause or 'Something went wrong in Stepmend.'} "
            "To add the rest, import the same file again."
        ) from error
    return plan, progress.summary


def _take_turn(teacher: Teacher) -> None:
    """Imports and deletions take turns, so that each sees what the one before it did."""
    list(teacher.classes.select_for_update(of=["self"]).order_by("pk"))
