from django.db import models
from django.utils import timezone

from tutor.accounts.models import Teacher
from tutor.classes.models import SchoolClass
from tutor.marking.models import Submission


class Entry(models.Model):
    """Its text never names a student. One about a solution goes when that is deleted."""

    at = models.DateTimeField(default=timezone.now)
    teacher = models.ForeignKey(Teacher, models.PROTECT, null=True, related_name="entries")
    """None for a command, or for the retention setting."""
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, null=True, related_name="entries")
    submission = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="entries")
    action = models.TextField()
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.action
