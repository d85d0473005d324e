from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from tutor.accounts.models import Teacher
from tutor.marking.models import Submission


class Reversal(models.Model):
    """How to take back one action on one solution."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="reversals")
    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="reversals")
    action = models.UUIDField()
    """Shared by all the solutions that were decided together."""
    decision = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    """The fields of the decision that it had before, if any."""
    text = models.TextField(null=True, blank=True)  # noqa: DJ001
    """What it said before, if that was changed. A scan's can have been empty."""
    presence = models.CharField(max_length=20, blank=True, db_default="")
    """What it was before, if that was changed."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Reversal {self.pk}"
