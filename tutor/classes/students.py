"""What a teacher does to students by hand. A later import undoes none of it."""

from django.db import transaction
from django.utils import timezone

from tutor.assignments.models import Assignment
from tutor.classes.models import Alias, Enrolment, SchoolClass, Student
from tutor.marking.hand_in import precedence
from tutor.marking.models import Submission
from tutor.marking.planning import enqueue
from tutor.portal.codes import carry_over
from tutor.portal.models import Draft
from tutor.scans.models import Scan


@transaction.atomic
def save_edited(student: Student) -> None:
    """Files still know them by what they were."""
    if student.pk:
        _remember(Student.objects.get(pk=student.pk), student, is_former=True)
    student.save()


@transaction.atomic
def move(enrolment: Enrolment, to: SchoolClass | None) -> None:
    """Their work stays with the class that it was done in."""
    enrolment.left_on = enrolment.left_on or timezone.localdate()
    enrolment.save()
    if to:
        joined, _ = to.enrolments.get_or_create(student=enrolment.student, left_on=None)
        carry_over(enrolment, joined)


@transaction.atomic
def merge(double: Student, kept: Student) -> list[Submission]:
    """Make two records of one person into one, and return the decided work that no longer counts.

    Of two attempts, the one that the teacher has marked counts, or else the later.
    """
    assignments = list(Assignment.objects.filter(submissions__student=double).distinct())
    for assignment in assignments:
        assignment.paper.take_turn()
    set_aside = []
    for theirs in double.submissions.filter(counts=True):
        rivals = theirs.class_solutions().filter(student__in=[double, kept], counts=True)
        for lesser in sorted(rivals, key=precedence)[:-1]:
            rivals.filter(pk=lesser.pk).update(counts=False)
            set_aside.append(lesser)
    for field in Alias.FIELDS:
        is_gap = kept.is_nameless if field == "name" else not getattr(kept, field)
        if is_gap and getattr(double, field):
            setattr(kept, field, getattr(double, field))
    kept.save()
    _remember(double, kept)
    current = kept.enrolments.filter(left_on=None).values("school_class")
    for twin in double.enrolments.filter(school_class__in=current):
        carry_over(twin, kept.enrolments.get(school_class=twin.school_class_id, left_on=None))
        twin.delete()
    _merge_unsent(double, kept)
    for related in (
        double.submissions,
        double.scans,
        double.booklets,
        double.enrolments,
        double.aliases,
    ):
        related.update(student=kept)
    double.delete()
    for assignment in assignments:
        enqueue(assignment.paper)
    return [each for each in set_aside if hasattr(each, "decision")]


def _merge_unsent(double: Student, kept: Student) -> None:
    """Of two drafts of one answer, the later stays. Of two receipts, the earlier does."""
    for draft in double.drafts.all():
        same = {x: getattr(draft, x) for x in ("assignment", "problem", "kind")}
        rivals = Draft.objects.filter(student__in=[double, kept], **same)
        earlier = rivals.exclude(pk=rivals.latest("saved_at").pk)
        Scan.objects.filter(drafts__in=earlier, confirmed_at=None).delete()
        earlier.delete()
    for receipt in double.receipts.all():
        both = receipt.assignment.receipts.filter(student__in=[double, kept])
        both.exclude(pk=both.earliest("handed_in_at").pk).delete()
    for related in (double.drafts, double.receipts):
        related.update(student=kept)


def _remember(old: Student, student: Student, *, is_former: bool = False) -> None:
    for field in Alias.FIELDS:
        if getattr(old, field) not in ("", getattr(student, field)):
            known = {"field": field, "value": getattr(old, field)}
            student.aliases.filter(**known).delete()
            student.aliases.create(is_former=is_former and field != "name", **known)
