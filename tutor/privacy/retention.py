"""Deleting old work, on request or by the school's setting."""

from dataclasses import dataclass
from datetime import date

from dateutil.relativedelta import relativedelta
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import dateformat, timezone

from tutor import deletion
from tutor.accounts.models import Teacher
from tutor.assignments.models import Assignment
from tutor.audit import log
from tutor.audit.models import Entry
from tutor.classes.models import Enrolment, SchoolClass, Student
from tutor.intake.plans.wording import counted
from tutor.marking.models import Submission
from tutor.portal.models import Draft
from tutor.privacy.blotting import remember_mentions
from tutor.privacy.models import Retention
from tutor.scans.models import Scan


@dataclass(frozen=True)
class OldWork:
    """What was set before a day, and the classes and leavers that have nothing later."""

    before: date
    spares_late_work: bool = False
    """So that a mistyped date never has tonight's upload deleted unasked."""

    @classmethod
    def older_than(cls, months: int) -> "OldWork":
        return cls(timezone.localdate() - relativedelta(months=months), spares_late_work=True)

    def assignments(self) -> QuerySet[Assignment]:
        old = Assignment.objects.filter(set_on__lt=self.before)
        if self.spares_late_work:
            old = old.exclude(submissions__submitted_at__date__gte=self.before)
            old = old.exclude(scans__created_at__date__gte=self.before)
            old = old.exclude(stacks__created_at__date__gte=self.before)
            old = old.exclude(drafts__saved_at__date__gte=self.before)
        return old

    def classes(self) -> QuerySet[SchoolClass]:
        kept = Assignment.objects.exclude(pk__in=self.assignments())
        old = SchoolClass.objects.filter(created_at__date__lt=self.before)
        return old.exclude(assignments__in=kept).exclude(enrolments__joined_on__gte=self.before)

    def leavers(self) -> QuerySet[Enrolment]:
        here = {
            "student": OuterRef("student"),
            "assignment__school_class": OuterRef("school_class"),
        }
        old = self.assignments()
        return Enrolment.objects.filter(
            ~Exists(Submission.objects.filter(**here).exclude(assignment__in=old)),
            ~Exists(Scan.objects.filter(**here).exclude(assignment__in=old)),
            ~Exists(Draft.objects.filter(**here).exclude(assignment__in=old)),
            left_on__lt=self.before,
        ).exclude(school_class__in=self.classes())

    def summary(self) -> str:
        """Empty if there is nothing."""
        counts = {
            "assignment": self.assignments().count(),
            "solution": Submission.objects.filter(assignment__in=self.assignments()).count(),
            "whole class": self.classes().count(),
            "leaver": self.leavers().count(),
        }
        return counted(**counts) if any(counts.values()) else ""

    def delete(self, teacher: Teacher | None) -> None:
        """A piece at a time, so that the school can go on working."""
        summary = self.summary()
        for assignment in self.assignments():
            deletion.delete_assignment(assignment)
        for school_class in self.classes():
            deletion.delete_class(school_class)
        with transaction.atomic():
            for school_class in SchoolClass.objects.filter(
                enrolments__in=self.leavers()
            ).distinct():
                leaving = self.leavers().filter(school_class=school_class)
                remember_mentions(Student.objects.filter(enrolments__in=leaving), school_class)
            self.leavers().delete()
            Entry.objects.filter(at__date__lt=self.before, submission=None).delete()
            deletion.leave_no_trace()
        if summary:
            day = dateformat.format(self.before, "j F Y")
            log.note(teacher, f"Deleted what was from before {day}: {summary}")


def enforce() -> None:
    if (setting := Retention.objects.first()) and setting.months:
        OldWork.older_than(setting.months).delete(None)
