from django.db import models
from django.utils import timezone

from tutor.assignments.models import Assignment
from tutor.classes.models import SchoolClass


class Import(models.Model):
    """What one confirmed upload did, so that it can be undone."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="imports")
    assignment = models.ForeignKey(
        Assignment, models.SET_NULL, null=True, blank=True, related_name="imports"
    )
    summary = models.CharField(max_length=500)
    source = models.CharField(max_length=200, blank=True)
    """The file's name, or how many there were."""
    made = models.JSONField(default=dict)
    """The keys of the records that it made, by model."""
    changed = models.JSONField(default=list)
    """Each is a model, a key, a field, its value before, and a hash of its value after."""
    met = models.JSONField(default=dict)
    """The keys of the records that it held, but that were there already, by model. Under a model
    and a field are those whose field it gave."""
    matches = models.JSONField(default=dict)
    """By a hash of whom the file named, the student whom the teacher gave their work to."""
    stamps = models.JSONField(default=dict)
    """By model and key, a hash of each record as it made it, to tell whether it has been edited."""
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.summary
