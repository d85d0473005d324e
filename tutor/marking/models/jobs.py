"""Checking that is still to be done."""

from django.db import models

from tutor.assignments.models import Assignment, Problem
from tutor.leases import Leased
from tutor.marking.models.findings import Told
from tutor.marking.models.submissions import Submission


class Job(Told, Leased):
    """A submission that still has to be corrected. The row goes when its result is stored."""

    class State(models.TextChoices):
        HELD = "held"
        """Until the correct classmates are known. So far it has no evidence hash."""
        WAITING = "waiting"
        RUNNING = "running"
        FAILED = "failed"

    BACKGROUND = -1
    """The lane for re-checks."""
    URGENT = 0
    """The lane for work whose student is waiting for the verdict."""

    submission = models.OneToOneField(Submission, models.CASCADE, related_name="job")
    is_recheck = models.BooleanField(default=False)
    """Only the engine or the marking has changed. The result stands, and no model is asked."""
    state = models.CharField(max_length=20, choices=State, default=State.WAITING, db_index=True)
    timed_out = models.BooleanField(default=False)
    """Whether its last try was stopped by the engine's clock."""
    lane = models.BigIntegerField(default=0)
    """The key of the class's first teacher. Lanes take turns in the queue."""
    sent_at = models.DateTimeField(null=True, blank=True)
    worker = models.CharField(max_length=32, blank=True)

    class Meta:
        indexes = [models.Index(fields=["lane", "state", "sent_at"], name="jobs_of_a_lane")]

    def __str__(self) -> str:
        return f"Job {self.pk}"

    @property
    def has_failed(self) -> bool:
        return self.state == self.State.FAILED


class Settling(models.Model):
    """A problem to which a class's work is arriving a piece at a time. See arrivals.py."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="settlings")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="settlings")
    last_at = models.DateTimeField()
    holding_since = models.DateTimeField(null=True, blank=True)
    """Set while second passes are held back."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "problem"], name="one_settling_each")
        ]

    def __str__(self) -> str:
        return f"Settling {self.pk}"
