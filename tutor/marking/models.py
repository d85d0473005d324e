from copy import copy
from datetime import timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

import correction
from correction import MISCONCEPTIONS, Basis, Status, Verdict
from tutor.accounts.models import Teacher
from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import Student
from tutor.leases import Leased, ModelTask
from tutor.marking.gist import gist_of
from tutor.scans.models import Scan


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
            return ruling.own_hash not in ("", Decision.BEFORE_THE_CHECK)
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


class Told(models.Model):
    """Hashes of what the engine is told about a solution."""

    evidence_hash = models.CharField(max_length=64, db_index=True)
    """Of everything: the problem, the steps, the earlier parts and the classmates."""
    own_hash = models.CharField(max_length=64)
    """The same, with no classmates."""
    marking_hash = models.CharField(max_length=64, blank=True)
    """Of what changes marks and names, but no verdict: the scheme, and remembered mistakes."""

    class Meta:
        abstract = True

    @property
    def is_alone(self) -> bool:
        return self.evidence_hash == self.own_hash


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


class Finding(models.Model):
    """What the engine or a teacher says of a solution, in the engine's vocabulary."""

    status = models.CharField(max_length=20)
    first_wrong = models.PositiveSmallIntegerField(null=True, blank=True)
    error_type = models.CharField(max_length=40, blank=True)
    misconception = models.CharField(max_length=200, blank=True)
    follow_through = models.BooleanField(default=False)
    later_mistakes = models.TextField(blank=True)
    """Those that start after the first, one a line, as `basis,error_type,misconception`."""

    class Meta:
        abstract = True

    @classmethod
    def columns_of(cls, output: dict[str, Any]) -> dict[str, Any]:
        """The engine's output, with the parts of it that are repeated for counting."""
        texts = [x for x in ("status", "error_type", "misconception", "basis") if hasattr(cls, x)]
        others = {name: output[name] for name in ("first_wrong", "follow_through")}
        others["later_mistakes"] = later_mistakes(output)
        return {"output": output, **others, **{name: output[name] or "" for name in texts}}


def later_mistakes(output: dict[str, Any]) -> str:
    first = output.get("first_wrong")
    later = [] if first is None else output["steps"][first + 1 :]
    return "\n".join(
        ",".join(step.get(name) or "" for name in ("basis", "error_type", "misconception"))
        for step in later
        if step and step["verdict"] == Verdict.WRONG
    )


class Result(Finding, Told):
    """The engine's output, unchanged. The other columns repeat parts of it for counting."""

    submission = models.OneToOneField(Submission, models.CASCADE, related_name="result")
    output = models.JSONField()
    basis = models.CharField(max_length=20, blank=True)
    key_remark = models.TextField(blank=True)
    rival_answer = models.CharField(max_length=200, blank=True)
    """An answer other than the key, reached by working with no proved mistake in it."""
    engine_version = models.CharField(max_length=40, db_index=True)
    unsettled_by = models.CharField(max_length=40, blank=True)
    """A later engine, which has checked the solution alone and still needs its classmates."""
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Result {self.pk}"

    @property
    def is_old(self) -> bool:
        return self.engine_version != correction.VERSION

    @property
    def has_had_first_pass(self) -> bool:
        """From the engine that is running now."""
        return correction.VERSION in (self.engine_version, self.unsettled_by)

    @property
    def is_settled(self) -> bool:
        """Whether it has no use for classmates. A proved mistake has, until it is mended."""
        is_proved = self.status == Status.CORRECTED and self.basis == Basis.PROVED
        return self.is_alone and (is_proved or self.status in (Status.CORRECT, Status.REFUSED))


class Referral(Finding, ModelTask):
    """A result that the exact checks left open, and what a language model made of it.

    The exact result stays as it is, so a model's opinion never becomes evidence for a classmate.
    """

    result = models.OneToOneField(Result, models.CASCADE, related_name="referral")
    opened_at = models.DateTimeField(default=timezone.now)
    output = models.JSONField(null=True, blank=True)
    """The engine's, unchanged. None unless the model added something."""
    basis = models.CharField(max_length=20, blank=True)

    def __str__(self) -> str:
        return f"Referral {self.pk}"

    @property
    def is_awaited(self) -> bool:
        """A model worker, if there is one, takes a moment to notice a new referral."""
        is_new = self.opened_at > timezone.now() - timedelta(seconds=6)
        return self.is_pending or (is_new and self.state == self.State.OPEN)


class Decision(Finding):
    """The teacher's word. It needs no result, wins over one, and outlives a re-run."""

    BEFORE_THE_CHECK = "before"
    """For `own_hash`: a mark was given to work that has yet to be checked as it now reads."""

    submission = models.OneToOneField(Submission, models.CASCADE, related_name="decision")
    teacher = models.ForeignKey(Teacher, models.SET_NULL, null=True, related_name="decisions")
    output = models.JSONField(default=dict, blank=True)
    """The result that they saw, with their changes."""
    is_override = models.BooleanField(default=False)
    """Whether they changed the finding, rather than only approving it."""
    marks = models.DecimalField(max_digits=6, decimal_places=2, null=True, blank=True)
    """None leaves it to the points, or else to the suggestion."""
    points = models.JSONField(null=True, blank=True)
    """Which of its scheme's points they ticked, from 0. None leaves it to the suggestion."""
    part_marks = models.JSONField(default=list, blank=True)
    """`[point, marks]` for each of those that earned less than it is worth."""
    scheme = models.JSONField(default=list, blank=True)
    """The problem's mark points as they were, which its ticks and its output's awards are of."""
    comment = models.TextField(blank=True)
    pin = models.JSONField(null=True, blank=True)
    """Where handwriting goes wrong, as shares of its page's width and height."""
    shortcut = models.PositiveSmallIntegerField(null=True, blank=True)
    """The number of its mistake, among those used in marking its problem by question."""
    decided_at = models.DateTimeField(default=timezone.now)

    own_hash = models.CharField(max_length=64, blank=True)
    """Of the evidence that it was made on, as in `Told`. Blank if the work was never checked."""
    key = models.TextField(blank=True)
    found = models.JSONField(null=True, blank=True)
    """The gist of what the engine had found. None where that is not known."""
    out_of = models.PositiveSmallIntegerField(null=True, blank=True)
    """The problem's total when they decided."""

    def __str__(self) -> str:
        return f"Decision {self.pk}"

    @property
    def is_marked(self) -> bool:
        """Whether the mark is the teacher's own."""
        return self.marks is not None or self.points is not None

    @property
    def is_from_before_awards(self) -> bool:
        return "awarded" not in self.output

    def is_overtaken_by(self, result: Result, key: str) -> bool:
        if self.own_hash in ("", result.own_hash):
            # Only the engine has changed, which upsets nothing but an approval that it reverses.
            is_sure = result.status not in (Status.UNSURE, Status.REFUSED)
            is_reversed = (self.status == Status.CORRECT) != (result.status == Status.CORRECT)
            # What they approved may have been a model's opinion, against this very result.
            is_known = self.found and self.found["verdict"] == gist_of(result.output)["verdict"]
            return is_sure and is_reversed and not (self.is_override or is_known)
        new, own = gist_of(result.output), gist_of(self.output)
        if self.own_hash == self.BEFORE_THE_CHECK:
            return new["verdict"] is not None and new != own
        # A teacher who overruled the engine is not asked again while it only repeats itself.
        is_news = new != (self.found or own) or (key != self.key and bool(own.get("mended")))
        return is_news and new != own


class Rule(models.Model):
    """What a teacher has asked to have remembered of one answer. It is for their classes only."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="rules")
    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="rules")
    answer = models.CharField(max_length=200)
    """As the engine writes it, so it is the same however a student did."""
    misconception = models.CharField(max_length=200, blank=True)
    """The mistake behind it. With none, the answer is accepted."""
    error_type = models.CharField(max_length=40, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["problem", "teacher", "answer"], name="one_rule_each")
        ]

    def __str__(self) -> str:
        return f"Rule {self.pk}"

    @property
    def mistake(self) -> str:
        return MISCONCEPTIONS.get(self.misconception, self.misconception)
