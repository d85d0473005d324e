from django.db import models
from django.urls import reverse

from tutor.assignments.models import Problem

ALT_CHARACTERS = 500


class _WithoutContent(models.Manager["Picture"]):
    def get_queryset(self) -> models.QuerySet["Picture"]:
        return super().get_queryset().defer("content")


class Picture(models.Model):
    """A JPEG. It is in its row, so it is backed up, rolled back and deleted with its problem."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="pictures")
    content = models.BinaryField()
    digest = models.CharField(max_length=64)
    """Of the content. The parts of a question each hold the picture of their opening."""
    alt = models.CharField(max_length=ALT_CHARACTERS)
    """What it shows, for someone who cannot see it."""
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()

    objects = _WithoutContent()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.alt

    @property
    def url(self) -> str:
        return reverse("picture", args=[self.pk])

    def read(self) -> bytes:
        return bytes(self.content)
