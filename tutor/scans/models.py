from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import Student
from tutor.files import owns_its_files
from tutor.leases import ModelTask


class Scan(ModelTask):
    """One student's pages. Nothing on them is checked until the teacher confirms their text.

    Its state is that of its transcription. Once that is done, the draft is a vision model's.
    """

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="scans")
    student = models.ForeignKey(
        Student, models.CASCADE, null=True, blank=True, related_name="scans"
    )
    problem = models.ForeignKey(
        Problem, models.CASCADE, null=True, blank=True, related_name="photos"
    )
    """Set where the student attached it to one problem. It is private until they hand it in."""
    name = models.CharField(max_length=500)
    """The file that it came from."""
    draft = models.TextField(blank=True)
    """What a model or the file's own text says, unconfirmed."""
    created_at = models.DateTimeField(default=timezone.now)
    confirmed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("scan", args=[self.pk])

    @property
    def is_with_model(self) -> bool:
        return self.is_pending and not self.confirmed_at

    @property
    def is_awaited(self) -> bool:
        """A model worker, if there is one, takes a moment to notice a new scan."""
        is_new = self.created_at > timezone.now() - timedelta(seconds=10)
        return self.is_with_model or (is_new and self.state == self.State.OPEN)


@owns_its_files
class Page(models.Model):
    """A scanned or photographed sheet, which can serve several problems."""

    scan = models.ForeignKey(Scan, models.CASCADE, related_name="pages")
    image = models.FileField(upload_to="pages/")
    digest = models.CharField(max_length=64)
    """Of the page as it was uploaded, so that sending it again adds nothing."""
    number = models.PositiveSmallIntegerField(null=True, blank=True)
    """In its booklet, from 1, if it came in a stack."""
    is_straight = models.BooleanField(default=False, db_default=False)
    """Whether it was lined up with its layout, so that the boxes can be cut from it."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Page {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.pk])

    def read(self) -> bytes:
        with self.image.open() as file:
            return bytes(file.read())
