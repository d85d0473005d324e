from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tutor.accounts.models import Teacher
from tutor.folding import folded


class SchoolClass(models.Model):
    name = models.CharField(max_length=200)
    teachers = models.ManyToManyField(Teacher, related_name="classes")
    is_sample = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.pk])

    def current_students(self) -> models.QuerySet["Student"]:
        return Student.objects.filter(enrolments__school_class=self, enrolments__left_on=None)

    def tell_apart(self, students: Iterable["Student"]) -> None:
        everyone = Student.objects.filter(enrolments__school_class=self).distinct()
        tell_apart(students, among=list(everyone))

    def take_turn(self) -> None:
        """Wait for any other transaction that adds to this class or deletes from it. This comes
        before the turn at any of its papers."""
        SchoolClass.objects.select_for_update().filter(pk=self.pk).first()


class Student(models.Model):
    """A person, who exists apart from any class: pupils change sets."""

    name = models.CharField(max_length=200)
    school_id = models.CharField("student ID", max_length=200, blank=True)
    email = models.CharField(max_length=200, blank=True)
    canvas_id = models.CharField(max_length=200, blank=True)
    """Canvas's own, by which its zips and its grade import know the student."""
    folded_name = models.TextField(blank=True, editable=False)
    """To sort by, since a database would put Émile after Zoe."""

    shown_as = ""
    """Set by `tell_apart`."""

    class Meta:
        ordering = ["folded_name", "pk"]

    def __str__(self) -> str:
        return self.shown_as or self.name

    def save(self, **options: Any) -> None:
        self.folded_name = folded(self.name)
        if "name" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "folded_name"]
        super().save(**options)

    @property
    def is_nameless(self) -> bool:
        """A form that collects only emails or IDs makes students who are called by them."""
        return self.name in (self.email, self.school_id)

    @property
    def full_label(self) -> str:
        """Two students can share a name."""
        identifier = self.school_id or self.email
        return f"{self.name} ({identifier})" if identifier not in ("", self.name) else self.name


class Alias(models.Model):
    """Another value by which files know a student: one from before an edit or a merge, or one
    that the teacher has said is theirs."""

    FIELDS = ("name", "school_id", "email", "canvas_id")

    student = models.ForeignKey(Student, models.CASCADE, related_name="aliases")
    field = models.CharField(max_length=20)
    value = models.CharField(max_length=200)
    is_former = models.BooleanField(default=False)
    """An ID or email that was edited away may never have been theirs, so it settles nothing."""

    def __str__(self) -> str:
        return self.value


class Enrolment(models.Model):
    """One stretch of time that a student spent in a class."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="enrolments")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="enrolments")
    section = models.CharField(max_length=200, blank=True)
    joined_on = models.DateField(default=timezone.localdate)
    left_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["student__folded_name", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["student", "school_class"],
                condition=models.Q(left_on=None),
                name="one_open_enrolment",
            )
        ]

    def __str__(self) -> str:
        return f"{self.student} in {self.school_class}"


def tell_apart(students: Iterable[Student], among: Collection[Student]) -> None:
    """Have those who share a name shown with their ID or email, or else with a number."""
    names = Counter(folded(each.name) for each in among)
    labels = {each.pk: each.full_label for each in among if names[folded(each.name)] > 1}
    for student in students:
        label = labels.get(student.pk, "")
        alike = [pk for pk in sorted(labels) if labels[pk] == label]
        student.shown_as = f"{label} ({alike.index(student.pk) + 1})" if len(alike) > 1 else label


def classes_with_work_by(
    student: int | None, teacher: Teacher, but: SchoolClass
) -> list[SchoolClass]:
    """A student who moves leaves work behind. These are the teacher's classes that have it."""
    theirs = teacher.classes.filter(assignments__submissions__student=student or 0)
    return list(theirs.exclude(pk=but.pk).distinct())
