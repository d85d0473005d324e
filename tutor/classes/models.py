from django.db import models
from django.urls import reverse
from django.utils import timezone

from tutor.accounts.models import Teacher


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


class Student(models.Model):
    """A person, who exists apart from any class: pupils change sets."""

    name = models.CharField(max_length=200)
    roster_name = models.CharField(max_length=200, blank=True)
    """The name as first imported, so that a file still finds a student renamed by hand."""
    school_id = models.CharField("student ID", max_length=200, blank=True)
    email = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name


class Enrolment(models.Model):
    """One stretch of time that a student spent in a class."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="enrolments")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="enrolments")
    section = models.CharField(max_length=200, blank=True)
    joined_on = models.DateField(default=timezone.localdate)
    left_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["student__name", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["student", "school_class"],
                condition=models.Q(left_on=None),
                name="one_open_enrolment",
            )
        ]

    def __str__(self) -> str:
        return f"{self.student} in {self.school_class}"
