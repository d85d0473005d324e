from enum import StrEnum
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from correction import Status
from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import Student
from tutor.files import owns_its_files
from tutor.leases import ModelTask
from tutor.marking.models import Submission
from tutor.scans.models import Page, Scan
from tutor.stacks.geometry import Rect


class Layout(models.Model):
    """Where the boxes are. A printed one never changes: an edited paper gets another."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="layouts")
    is_drawn = models.BooleanField(default=False)
    """Whether it is the teacher's own worksheet, which has no codes."""
    digest = models.CharField(max_length=12, blank=True)
    """Of all that is printed."""
    page_count = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Layout {self.pk}"


@owns_its_files
class Blank(models.Model):
    """A page of a teacher's worksheet with nothing written on it."""

    layout = models.ForeignKey(Layout, models.CASCADE, related_name="blanks")
    number = models.PositiveSmallIntegerField()
    image = models.FileField(upload_to="blanks/")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Blank {self.pk}"

    def read(self) -> bytes:
        with self.image.open() as file:
            return bytes(file.read())


class Box(models.Model):
    class Kind(models.TextChoices):
        NAME = "name"
        WORKING = "working"
        ANSWER = "answer"

    layout = models.ForeignKey(Layout, models.CASCADE, related_name="boxes")
    number = models.PositiveSmallIntegerField()
    """Of its page. A problem's two boxes are on the same one."""
    kind = models.CharField(max_length=10, choices=Kind)
    problem = models.ForeignKey(
        Problem, models.CASCADE, null=True, blank=True, related_name="boxes"
    )
    sides = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Box {self.pk}"

    @property
    def rect(self) -> Rect:
        return Rect(*self.sides)


class Booklet(models.Model):
    """One copy of a layout. A worksheet's copies are known only once they are scanned."""

    layout = models.ForeignKey(Layout, models.CASCADE, related_name="booklets")
    token = models.CharField(max_length=12, unique=True, null=True, blank=True)
    """Random, so its code says nothing to anyone else, and is never another school's."""
    student = models.ForeignKey(
        Student, models.CASCADE, null=True, blank=True, related_name="booklets"
    )
    scan = models.OneToOneField(
        Scan, models.SET_NULL, null=True, blank=True, related_name="booklet"
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Booklet {self.pk}"


class Cutout(ModelTask):
    """One problem's boxes on one page. Its pictures are cut from the page when they are wanted.

    Its state is that of a vision model's reading, which counts for nothing until it is confirmed.
    """

    page = models.ForeignKey(Page, models.CASCADE, related_name="cutouts")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="cutouts")
    submission = models.OneToOneField(
        Submission, models.SET_NULL, null=True, blank=True, related_name="cutout"
    )
    """None until it is known whose page it is."""
    is_empty = models.BooleanField(default=False)
    is_for_class = models.BooleanField(default=False)
    """The teacher has looked at it, and lets it go on the projector."""

    transcript = models.TextField(blank=True)
    answer_read = models.TextField(blank=True)
    output = models.JSONField(null=True, blank=True)
    """The engine's, for the transcript."""
    checked_with = models.CharField(max_length=12, blank=True)
    """A digest of the problem as it was then."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["page", "problem"], name="one_cutout_each")]

    def __str__(self) -> str:
        return f"Cut-out {self.pk}"

    @property
    def url(self) -> str:
        return reverse("cutout", args=[self.pk])

    @property
    def pin(self) -> list[float] | None:
        ruling = self.submission.ruling if self.submission else None
        return ruling.pin if ruling and ruling.status != Status.CORRECT else None

    @cached_property
    def boxes(self) -> list[Box]:
        """All that are on its page."""
        return boxes_on(self.page)


def boxes_on(page: Page) -> list[Box]:
    here = Box.objects.filter(layout__booklets__scan=page.scan_id, number=page.number or 0)
    return list(here) if page.is_straight else []


class Fate(StrEnum):
    PLACED = "placed"
    LEFT = "left"
    BLANK = "blank"
    KNOWN = "known"
    """The very same picture was uploaded before."""


@owns_its_files
class Stack(ModelTask):
    """One upload, for a worker to sort. Its files are kept, in a zip, only until that is done."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="stacks")
    archive = models.FileField(upload_to="stacks/", blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    sources = models.JSONField(default=list)
    """Each file's name, and its number of pages."""
    fates = models.JSONField(default=list)
    """What became of each page so far: a `Fate`, and the key of the page if it was placed."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Stack {self.pk}"

    @property
    def total(self) -> int:
        return sum(count for _, count in self.sources)

    @property
    def is_sorted(self) -> bool:
        return self.state == self.State.DONE


@owns_its_files
class Leftover(models.Model):
    """A page that was not given to anyone, for the teacher to look at."""

    class Reason(models.TextChoices):
        UNREADABLE = "unreadable", "It could not be recognised."
        NO_CODE = "no_code", "Its code could not be read."
        CUT_OFF = "cut_off", "Part of the page is missing from the picture. Scan it again."
        SEVERAL = "several", "The picture has more than one page in it. Scan them one at a time."
        REPEATED = "repeated", "This page is here already."
        FOREIGN = "foreign", "It is not from this assignment, so it was left out."
        DAMAGED = "damaged", "The picture is damaged, too large, or of another kind."

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="leftovers")
    source = models.CharField(max_length=500)
    """Its file, and its place in that."""
    reason = models.CharField(max_length=20, choices=Reason)
    digest = models.CharField(max_length=64)
    image = models.FileField(upload_to="leftovers/", blank=True)
    """None is kept of a page that is somebody else's."""
    is_straight = models.BooleanField(default=False)
    booklet = models.ForeignKey(
        Booklet, models.CASCADE, null=True, blank=True, related_name="leftovers"
    )
    number = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.source

    def read(self) -> bytes:
        with self.image.open() as file:
            return bytes(file.read())
