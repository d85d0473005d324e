"""Taking back an import, but for whatever has been confirmed, edited or imported again since."""

from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet

from tutor.accounts.models import Teacher
from tutor.assignments.models import Assignment, Paper, Problem, Stem
from tutor.assignments.parts import discard_idle_stems
from tutor.classes.models import Alias, Enrolment, SchoolClass, Student
from tutor.intake.models import Import
from tutor.intake.plans.ledger import hashed, stamps_of
from tutor.marking.hand_in import recount
from tutor.marking.models import Submission
from tutor.pictures.models import Picture
from tutor.portal.models import Draft
from tutor.scans.models import Scan
from tutor.stacks.models import Booklet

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
    Picture: "problem__paper__assignments__school_class",
    Submission: "assignment__school_class",
    Scan: "assignment__school_class",
}
"""One file can cover several classes. What it put in one that is not this teacher's stays."""


class Undoing:
    """What would go. Nothing does until `carry_out`, so the page that asks shows just the same."""

    def __init__(self, record: Import, teacher: Teacher) -> None:
        self.record = record
        self._classes = list(teacher.classes.values_list("pk", flat=True))
        self._later = list(Import.objects.filter(pk__gt=record.pk, school_class__in=self._classes))

    @cached_property
    def submissions(self) -> QuerySet[Submission]:
        unused = dict.fromkeys(("decision", "reversals", "retries"))
        return _fixed(self._untouched(Submission).filter(**unused))

    @cached_property
    def scans(self) -> QuerySet[Scan]:
        return _fixed(self._untouched(Scan).filter(confirmed_at=None))

    @cached_property
    def enrolments(self) -> QuerySet[Enrolment]:
        here = {
            "student": OuterRef("student"),
            "assignment__school_class": OuterRef("school_class"),
        }
        idle = self._untouched(Enrolment).filter(
            ~Exists(Submission.objects.filter(**here).exclude(pk__in=self.submissions)),
            ~Exists(Scan.objects.filter(**here).exclude(pk__in=self.scans)),
            ~Exists(Draft.objects.filter(**here)),
        )
        printed = {
            "student": here["student"],
            "layout__assignment__school_class": OuterRef("school_class"),
        }
        idle = idle.filter(~Exists(Booklet.objects.filter(**printed)))
        return _fixed(idle.exclude(student__in=self._touched(Student)))

    @cached_property
    def problems(self) -> QuerySet[Problem]:
        answers = Submission.objects.filter(problem=OuterRef("pk")).exclude(pk__in=self.submissions)
        added = Picture.objects.filter(problem=OuterRef("pk")).exclude(pk__in=self._made(Picture))
        unused = self._untouched(Problem).filter(drafts=None, boxes=None)
        return _fixed(unused.filter(~Exists(answers), ~Exists(added)))

    @cached_property
    def pictures(self) -> QuerySet[Picture]:
        """Those that it gave to problems which were there before. A new problem keeps its own."""
        return _fixed(self._untouched(Picture).exclude(problem__in=self._made(Problem)))

    @cached_property
    def assignments(self) -> QuerySet[Assignment]:
        here = {"assignment": OuterRef("pk")}
        others = Problem.objects.filter(paper=OuterRef("paper")).exclude(pk__in=self.problems)
        # The last assignment of a paper is the only way to the problems that stay.
        is_home = Q(pk=self.record.assignment_id or 0)
        idle = self._untouched(Assignment).filter(
            ~Exists(Submission.objects.filter(**here).exclude(pk__in=self.submissions)),
            ~Exists(Scan.objects.filter(**here).exclude(pk__in=self.scans)),
            ~Exists(Draft.objects.filter(**here)),
            ~(is_home & Exists(others)),
            layouts=None,
        )
        return _fixed(idle)

    @cached_property
    def classes(self) -> QuerySet[SchoolClass]:
        here = {"school_class": OuterRef("pk")}
        idle = self._untouched(SchoolClass).filter(
            ~Exists(Enrolment.objects.filter(**here).exclude(pk__in=self.enrolments)),
            ~Exists(Assignment.objects.filter(**here).exclude(pk__in=self.assignments)),
        )
        return _fixed(idle)

    @cached_property
    def changes(self) -> list[tuple[Model, str, Any]]:
        """Each record, field and old value, unless it has been changed or imported again since."""
        found = []
        for label, pk, name, before, after in reversed(self.record.changed):
            row = self._reached(model := apps.get_model(label)).filter(pk=pk).first()
            is_confirmed = pk in self._met(Student if model is Student else f"{label}.{name}")
            if row and hashed(getattr(row, name)) == after and not is_confirmed:
                found.append((row, name, before))
        return found

    @property
    def staying(self) -> dict[str, int]:
        going: dict[str, QuerySet[Any]] = {
            "solution": self.submissions.exclude(text=""),
            "scan": self.scans,
            "student": self.enrolments,
            "problem": self.problems,
        }
        made = {noun: self._made(rows.model) for noun, rows in going.items()}
        made["solution"] = made["solution"].exclude(text="")
        return {noun: n for noun in going if (n := made[noun].count() - going[noun].count())}

    @transaction.atomic
    def carry_out(self) -> None:
        list(SchoolClass.objects.select_for_update().filter(pk__in=self._classes).order_by("pk"))
        papers = list(Paper.objects.filter(assignments__imports=self.record))
        for paper in papers:
            paper.take_turn()
        aliases = self._untouched(Alias).exclude(student__in=self._met(Student))
        going: list[QuerySet[Any]] = [
            _fixed(aliases),
            self.submissions,
            self.scans,
            self.enrolments,
        ]
        going += [self.pictures, self.problems, self.assignments, self.classes]
        changes = self.changes
        for rows in going:
            rows.delete()
        self._made(Student).filter(enrolments=None).delete()
        self._made(Paper).filter(assignments=None).delete()
        for row, name, before in changes:
            _put_back(row, name, before)
        for paper in papers:
            discard_idle_stems(paper)
            for assignment in paper.assignments.all():
                recount(assignment)
        self._hand_on()
        self.record.delete()

    def _hand_on(self) -> None:
        """What a later import also held is now that one's own, so undoing both leaves nothing."""
        for later in Import.objects.filter(pk__in=[each.pk for each in self._later]):
            for label, pks in self.record.made.items():
                if inherited := set(pks) & set(later.met.get(label, ())):
                    later.made[label] = [*later.made.get(label, ()), *inherited]
                    stamps = self.record.stamps.get(label, {})
                    known = {str(pk): stamps[str(pk)] for pk in inherited if str(pk) in stamps}
                    later.stamps[label] = known | later.stamps.get(label, {})
            given = (x for x in self.record.changed if x[1] in later.met.get(f"{x[0]}.{x[2]}", ()))
            later.changed[:0] = given
            later.save()

    def _made(self, model: type[M]) -> QuerySet[M]:
        return model._default_manager.filter(pk__in=self.record.made.get(model._meta.label, ()))

    def _reached(self, model: type[M]) -> QuerySet[M]:
        reached = model._default_manager.filter(**{f"{CLASS_OF[model]}__in": self._classes})
        return model._default_manager.filter(pk__in=reached.values("pk"))

    def _met(self, what: type[Model] | str) -> set[int]:
        key = what if isinstance(what, str) else what._meta.label
        return {pk for each in self._later for pk in each.met.get(key, ())}

    def _touched(self, model: type[Model]) -> set[int]:
        """Those that a later import held too, or that anything but this one has changed."""
        then = self.record.stamps.get(model._meta.label, {})
        before = {(x.pk, name): value for x, name, value in self.changes if isinstance(x, model)}
        now, undone = (stamps_of(model, list(map(int, then)), each) for each in ({}, before))
        return self._met(model) | {int(pk) for pk in now if then[pk] not in (now[pk], undone[pk])}

    def _untouched(self, model: type[M]) -> QuerySet[M]:
        pks = set(self.record.made.get(model._meta.label, ())) - self._touched(model)
        return self._reached(model).filter(pk__in=pks)


def _fixed(rows: QuerySet[M]) -> QuerySet[M]:
    """As they are now, whatever is deleted before them."""
    return rows.model._default_manager.filter(pk__in=list(rows.values_list("pk", flat=True)))


def _put_back(row: Model, name: str, before: Any) -> None:
    """Unless it has just been deleted, or a student who was marked as gone is back."""
    with suppress(IntegrityError), transaction.atomic():
        for now in type(row)._default_manager.filter(pk=row.pk):
            setattr(now, name, before)
            now.save(update_fields=[name])
