"""A note of every record that an import makes or changes, and the way back."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, TypeVar

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import IntegrityError, transaction
from django.db.models import Model, QuerySet

from tutor.accounts.models import Teacher
from tutor.assignments.models import Assignment, Paper, Problem, Stem
from tutor.assignments.parts import discard_idle_stems
from tutor.classes.models import Alias, Enrolment, SchoolClass, Student
from tutor.intake.models import Import
from tutor.marking.hand_in import recount
from tutor.marking.models import Submission
from tutor.scans.models import Scan

M = TypeVar("M", bound=Model)
CLASS_OF: dict[type[Model], str] = {
    SchoolClass: "pk",
    Enrolment: "school_class",
    Student: "enrolments__school_class",
    Alias: "student__enrolments__school_class",
    Assignment: "school_class",
    Paper: "assignments__school_class",
    Problem: "paper__assignments__school_class",
    Stem: "paper__assignments__school_class",
    Submission: "assignment__school_class",
    Scan: "assignment__school_class",
}


@dataclass
class Ledger:
    made: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    changed: list[tuple[str, int, str, Any, str]] = field(default_factory=list)
    files: list[str] = field(default_factory=list)

    @contextmanager
    def files_removed_on_failure(self) -> Iterator[None]:
        """A transaction that is rolled back leaves its files behind, whole or not."""
        try:
            yield
        except BaseException:
            for name in self.files:
                default_storage.delete(name)
            raise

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
def undo(record: Import, teacher: Teacher) -> int:
    """Take back what an import did, but for what has been built on since. Say how much stays.

    One file can cover several classes. What it put in one that is not this teacher's stays too.
    """
    theirs = [each.pk for each in teacher.classes.select_for_update(of=["self"]).order_by("pk")]

    def noted(model: type[M]) -> QuerySet[M]:
        return model._default_manager.filter(pk__in=record.made.get(model._meta.label, ()))

    def made(model: type[M]) -> QuerySet[M]:
        reached = model._default_manager.filter(**{f"{CLASS_OF[model]}__in": theirs})
        return noted(model).filter(pk__in=reached.values("pk"))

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
    noted(Student).filter(enrolments=None).delete()
    made(Problem).filter(submissions=None).delete()
    for change in reversed(record.changed):
        _restore(theirs, *change)
    idle = made(Assignment).filter(submissions=None, scans=None)
    is_extended = made(Paper).exclude(problems=None).exists()
    (idle.exclude(imports=record) if is_extended else idle).delete()
    noted(Paper).filter(assignments=None).delete()
    made(SchoolClass).filter(enrolments=None, assignments=None).delete()
    for paper in papers:
        discard_idle_stems(paper)
        for assignment in paper.assignments.all():
            recount(assignment)
    record.delete()
    return sum(noted(model).count() for model in (Submission, Scan, Enrolment, Problem))


def _restore(classes: list[int], label: str, pk: int, name: str, before: Any, after: str) -> None:
    """Unless it has been changed again, or a student who was marked as gone is back."""
    model = apps.get_model(label)
    row = model._default_manager.filter(pk=pk, **{f"{CLASS_OF[model]}__in": classes}).first()
    if row and _hash(getattr(row, name)) == after:
        setattr(row, name, before)
        with suppress(IntegrityError), transaction.atomic():
            row.save(update_fields=[name])


def _hash(value: Any) -> str:
    """So that a deleted student's details do not live on here."""
    return sha256(str(value).encode()).hexdigest()[:16]
