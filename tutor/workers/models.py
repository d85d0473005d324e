from datetime import timedelta

from django.db import models
from django.utils import timezone

SILENCE = timedelta(seconds=15)
"""A worker that has not been seen for this long is taken to be dead."""


class Heartbeat(models.Model):
    """A worker process, as its supervisor last saw it."""

    class Queue(models.TextChoices):
        CHECKS = "checks"
        MODEL = "model"

    name = models.CharField(max_length=32, primary_key=True)
    host = models.TextField()
    queue = models.CharField(max_length=20, choices=Queue)
    model = models.TextField(blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["queue", "host", "started_at"]

    def __str__(self) -> str:
        return self.name


def living() -> models.QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(seen_at__gt=timezone.now() - SILENCE)


def checkers() -> models.QuerySet[Heartbeat]:
    return living().filter(queue=Heartbeat.Queue.CHECKS)


def model_workers() -> models.QuerySet[Heartbeat]:
    return living().filter(queue=Heartbeat.Queue.MODEL)
