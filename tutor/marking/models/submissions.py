"""A student's work, and which of the findings on it stands."""

from copy import copy
from typing import TYPE_CHECKING, Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import Student
from tutor.scans.models import Scan

if TYPE_CHECKING:
    from tutor.marking.models.decisions import Decision
    from tutor.marking.models.findings import Referral, Result


class Submission(models.Model):
    """One student's attempt at one problem."""

    class Purpose(models.TextChoices):
        ORIGINAL = "original"
        CORRECTION = "correction"
        RESIT = "resit"

    class Presence(models.TextChoices):
        ANSWERED = "answered"
        BLANK = "blank"
        ABSENT = "absent"
        EXCUSED = "excused"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="submissions")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="submissions")
    student = models.ForeignKey(Student, models.CASCADE, related_name="submissions")
    submitted_at = models.DateTimeField(default=timezone.now)
    purpose = models.CharField(max_length=20, choices=Purpose, default=Purpose.ORIGINAL)
    presence = models.CharField(max_length=20, choices=Presence, default=Presence.ANSWERED)
    counts = models.BooleanField(default=True)
    """Of a student's attempts at a problem, the one that marks and dashboards use."""
    text = models.TextField(blank=True)
    first_text = models.TextField(blank=True)
    """As it was handed in, if the teacher has since put a typing error right."""
    steps = models.JSONField(default=list, blank=True)
    """The text as it was split. Results point into this list, so it is never split again."""
    scan = models.ForeignKey(
        Scan, models.SET_NULL, null=True, blank=True, related_name="submissions"
    )
    powers_lost = models.BooleanField(default=False)
    """Whether it came through a system that flattens 3² to 32."""
    is_confirmed = models.BooleanField(default=False, db_default=False)
    """Whether the student saw how each line was read before they handed it in."""
    is_transcript = models.BooleanField(default=False, db_default=False)
    """Whether a model read it from a picture."""
    source_time = models.CharField(max_length=60, blank=True)
    """When it was handed in, as its export wrote that. The day or the month can come first."""
    private_words = models.JSONField(default=list, blank=True)
    """Those in its text that name a student who has since been deleted, to be hidden in class."""

    class Meta:
        ordering = ["submitted_at", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["assignment", "problem", "student"],
                condition=models.Q(counts=True),
                name="one_attempt_counts",
            )
        ]

    def __str__(self) -> str:
        return f"Submission {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("solution", args=[self.pk])

    def class_solutions(self) -> models.QuerySet["Submission"]:
        """Every attempt at this problem by this class."""
        return Submission.objects.filter(assignment=self.assignment_id, problem=self.problem_id)

    def attempts(self) -> models.QuerySet["Submission"]:
        """Every attempt by this student at this problem, oldest first."""
        return self.class_solutions().filter(student=self.student_id)

    @property
    def current_result(self) -> "Result | None":
        """While there is a job, the evidence has changed since the result, unless it re-checks."""
        is_void = hasattr(self, "job") and not self.job.is_recheck
        return self.result if hasattr(self, "result") and not is_void else None

    @property
    def awaits_recheck(self) -> bool:
        """Whether its result stands only until the same work has been checked again."""
        if hasattr(self, "job"):
            return self.job.is_recheck and not self.job.has_failed
        return hasattr(self, "result") and self.result.is_old and not self.problem.teacher_marked

    @property
    def awaits_remarking(self) -> bool:
        """Whether that is for a new scheme or remembered mistake, and not for an upgrade."""
        return self.awaits_recheck and not self.result.is_old

    @property
    def current_referral(self) -> "Referral | None":
        is_decided = hasattr(self, "decision")
        return None if is_decided else getattr(self.current_result, "referral", None)

    @property
    def is_awaited(self) -> bool:
        """Whether a result is on its way, from the checks or from a model."""
        if hasattr(self, "job") and not self.job.is_recheck:
            return not self.job.has_failed
        return bool(self.current_referral and self.current_referral.is_awaited)

    @property
    def best_result(self) -> "Result | Referral | None":
        """The language model's, where it has added something, and otherwise the exact one."""
        referral = self.current_referral
        return referral if referral and referral.status else self.current_result

    @property
    def ruling(self) -> "Decision | None":
        """Its decision, unless that is only a comment or a mark on work with no verdict."""
        return self.decision if hasattr(self, "decision") and self.decision.status else None

    @property
    def output(self) -> dict[str, Any]:
        """What stands: the teacher's word, or else the engine's. Empty if there is neither."""
        found = self.ruling or self.best_result
        return dict(found.output or {}) if found else {}

    def as_draft(self) -> "Submission":
        """As it would stand with no decision. It is for showing, not for saving."""
        draft = copy(self)
        Submission.decision.related.set_cached_value(draft, None)
        return draft

    @property
    def is_overtaken(self) -> bool:
        """Whether what it was decided on has changed, so that its finding may no longer hold."""
        ruling, result = self.ruling, self.current_result
        if ruling and self.problem.teacher_marked and not hasattr(self, "result"):
            # Its result went when the problem changed, and there will be no other.
            return ruling.own_hash not in ("", ruling.BEFORE_THE_CHECK)
        return bool(ruling and result and ruling.is_overtaken_by(result, self.problem.answer))

    @property
    def is_outdated(self) -> bool:
        """Whether its decision needs a second look. It stands meanwhile."""
        ruling, problem = self.ruling, self.problem
        if ruling and ruling.out_of not in (None, problem.total):
            # A suggestion that was only approved follows the total, unless there is a scheme.
            has_a_scheme = bool(ruling.scheme or problem.mark_points)
            return ruling.is_marked or has_a_scheme or self.is_overtaken
        return self.is_overtaken

    def earlier_parts(self) -> models.QuerySet["Submission"]:
        """This student's solutions to the parts whose answers this problem uses."""
        own_work = self.assignment.submissions.filter(student=self.student_id, counts=True)
        return own_work.filter(problem__used_by=self.problem_id).order_by("problem")

    def neighbours(self) -> tuple["Submission | None", "Submission | None"]:
        """The same problem by the students before and after this one, in the roster's order."""
        counted = self.class_solutions().filter(counts=True)
        counted = counted.select_related("student").order_by("student")
        name = self.student.folded_name
        earlier = models.Q(student__folded_name__lt=name) | models.Q(
            student__folded_name=name, student__lt=self.student_id
        )
        later = counted.exclude(earlier).exclude(student=self.student_id)
        return counted.filter(earlier).last(), later.first()
