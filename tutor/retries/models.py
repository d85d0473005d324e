from django.db import models

from tutor.marking.models import Submission


class Retry(models.Model):
    """A correction that a student made online, after seeing what was wrong with `first`."""

    first = models.ForeignKey(Submission, models.CASCADE, related_name="retries")
    attempt = models.OneToOneField(Submission, models.CASCADE, related_name="retry")
    had_help = models.BooleanField(default=False)
    """Whether they had been shown more than the line by then."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Retry {self.pk}"


class Exercise(models.Model):
    """One student's fresh question on a mistake of theirs. Their sheet and their page share it."""

    submission = models.OneToOneField(Submission, models.CASCADE, related_name="exercise")
    origin = models.CharField(max_length=12)
    """A digest of the problem and the mistake that it was made from."""
    question = models.TextField(blank=True)
    """Empty if none could be checked."""
    answer = models.TextField(blank=True)
    tries = models.JSONField(default=list, blank=True)
    """Each has the `steps`, a `verdict` and the `first_wrong` step."""

    def __str__(self) -> str:
        return self.question
