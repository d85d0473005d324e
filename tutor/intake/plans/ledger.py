"""A note of every record that an import makes or changes, and the way back."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, TypeVar

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Model, QuerySet

from tutor.assignments.models import Assignment, Paper, Problem
from tutor.assignments.parts import discard_idle_stems
from tutor.classes.models import Alias, Enrolment, SchoolClass, Student
from tutor.intake.models import Import
from tutor.marking.hand_in import recount
from tutor.marking.models import Submission
from tutor.scans.models import Scan

M = TypeVar("M", bound=Model)


@dataclass
class Ledger:
    made: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    changed: list[tuple[str, int, str, Any, str]] = field(default_factory=list)

    def note(self, *records: Model) -> None:
        for record in records:
            self.made[record._meta.label].append(record.pk)

    def add(self, record: M) -> M:
        """Save it, if it is new."""
        if record.pk is None:
            record.save()
            self.note(record)
        return record

    def change(self, record: Model, name: str, value: Any) -> None:
        if (before := getattr(record, name)) != value:
            self.changed.append((record._meta.label, record.pk, name, before, _hash(value)))
            setattr(record, name, value)
            record.save(update_fields=[name])

    def count(self, model: type[Model]) -> int:
        return len(self.made.get(model._meta.label, ()))


@transaction.atomic
def undo(record: Import) -> int:
    """Take back what an import did, but for what has been built on since. Say how much stays."""

    def made(model: type[M]) -> QuerySet[M]:
        return model._default_manager.filter(pk__in=record.made.get(model._meta.label, ()))

    papers = list(Paper.objects.filter(assignments__imports=record))
    for paper in papers:
        paper.take_turn()
    made(Submission).filter(decision=None).delete()
    made(Scan).filter(confirmed_at=None).delete()
    made(Alias).delete()
    for enrolment in made(Enrolment).select_related("student"):
        here, student = {"assignment__school_class": enrolment.school_class_id}, enrolment.student
        if not (
            student.submissions.filter(**here).exists() or student.scans.filter(**here).exists()
        ):
            enrolment.delete()
    made(Student).filter(enrolments=None).delete()
    made(Problem).filter(submissions=None).delete()
    for change in reversed(record.changed):
        _restore(*change)
    idle = made(Assignment).filter(submissions=None, scans=None)
    is_extended = made(Paper).exclude(problems=None).exists()
    (idle.exclude(imports=record) if is_extended else idle).delete()
    made(Paper).filter(assignments=None).delete()
    made(SchoolClass).filter(enrolments=None, assignments=None).delete()
    for paper in papers:
        discard_idle_stems(paper)
        for assignment in paper.assignments.all():
            recount(assignment)
    record.delete()
    return sum(made(model).count() for model in (Submission, Scan, Enrolment, Problem))


def _restore(label: str, pk: int, name: str, before: Any, after: str) -> None:
    """Unless it has been changed again, or a student who was marked as gone is back."""
    row = apps.get_model(label)._default_manager.filter(pk=pk)
    if [_hash(value) for value in row.values_list(name, flat=True)] == [after]:
        with suppress(IntegrityError), transaction.atomic():
            row.update(**{name: before})


def _hash(value: Any) -> str:
    """So that a deleted student's details do not live on here."""
    return sha256(str(value).encode()).hexdigest()[:16]
