import secrets
from datetime import datetime

from django.db import models
from django.utils import timezone

from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import Enrolment, Student
from tutor.exports.feedback import Level
from tutor.scans.models import Scan

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""With nothing that a child could take for something else, as 0 for O."""
CODE_LENGTH = 12
"""59 bits."""
SHORT_LENGTH = 6


def _random(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def new_code() -> str:
    return _random(CODE_LENGTH)


def new_short_code() -> str:
    return _random(SHORT_LENGTH)


class Code(models.Model):
    """A student's secret for one class. A teacher who can print it can open that class anyway."""

    enrolment = models.OneToOneField(Enrolment, models.CASCADE, related_name="code")
    secret = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    is_exposed = models.BooleanField(default=False)
    """A teacher who could see it has since left the class, and nobody has said what to do."""
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Code {self.pk}"

    @property
    def printed(self) -> str:
        return "-".join(self.secret[at : at + 4] for at in range(0, CODE_LENGTH, 4))


class Visit(models.Model):
    """A browser in which a code was entered. It ends with the code, and is in no backup."""

    code = models.ForeignKey(Code, models.CASCADE, related_name="visits")
    token_hash = models.CharField(max_length=64, unique=True)
    is_shared = models.BooleanField(default=True)
    ends_at = models.DateTimeField()
    page = models.CharField(max_length=32, blank=True)
    """The last one that was opened. Only leaving that one can end the visit."""

    def __str__(self) -> str:
        return f"Visit {self.pk}"


class Opening(models.Model):
    """What the teacher lets students do with an assignment, and see of it."""

    assignment = models.OneToOneField(Assignment, models.CASCADE, related_name="opening")
    short_code = models.CharField(max_length=SHORT_LENGTH, unique=True, default=new_short_code)
    """For the link. It is no secret, and opens nothing without a student's own code."""

    takes_work = models.BooleanField(default=False)
    opens_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    takes_late_work = models.BooleanField(default=True)

    is_practice = models.BooleanField(default=False)
    released_at = models.DateTimeField(null=True, blank=True)
    level = models.CharField(max_length=20, choices=Level, default=Level.HINT)
    tries = models.PositiveSmallIntegerField(default=2)

    def __str__(self) -> str:
        return self.short_code

    @property
    def is_early(self) -> bool:
        return bool(self.opens_at and timezone.now() < self.opens_at)

    @property
    def is_overdue(self) -> bool:
        return self.is_late(timezone.now())

    @property
    def is_open(self) -> bool:
        is_over = self.is_overdue and not self.takes_late_work
        return self.takes_work and not (self.is_early or is_over)

    @property
    def shows_feedback(self) -> bool:
        return bool(self.is_practice or self.released_at)

    def is_late(self, moment: datetime) -> bool:
        return bool(self.due_at and moment > self.due_at)


class Receipt(models.Model):
    """That a student has handed an assignment in, and when they last changed it."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="receipts")
    student = models.ForeignKey(Student, models.CASCADE, related_name="receipts")
    handed_in_at = models.DateTimeField(default=timezone.now)
    number = models.CharField(max_length=SHORT_LENGTH, default=new_short_code)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "student"], name="one_receipt_each")
        ]

    def __str__(self) -> str:
        return self.number


class Draft(models.Model):
    """What a student has written and not yet sent. It goes when they do."""

    class Kind(models.TextChoices):
        FIRST = "first"
        RETRY = "retry"
        FRESH = "fresh"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="drafts")
    student = models.ForeignKey(Student, models.CASCADE, related_name="drafts")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="drafts")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.FIRST)
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)
    writer = models.CharField(max_length=32, blank=True)
    """The page that saved it last."""
    saved_at = models.DateTimeField(default=timezone.now)
    photo = models.ForeignKey(Scan, models.SET_NULL, null=True, blank=True, related_name="drafts")
    is_transcript = models.BooleanField(default=False)
    is_reopened = models.BooleanField(default=False)
    """The teacher lets this be handed in, whatever the dates, in place of any earlier attempt."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["assignment", "student", "problem", "kind"], name="one_draft_each"
            )
        ]

    def __str__(self) -> str:
        return f"Draft {self.pk}"

    @property
    def is_empty(self) -> bool:
        return not (self.text.strip() or self.photo_id)
