"""What a teacher has said."""

from django.db import models
from django.utils import timezone

from correction import MISCONCEPTIONS, Status
from tutor.accounts.models import Teacher
from tutor.assignments.models import Problem
from tutor.marking.gist import gist_of
from tutor.marking.models.findings import Finding, Result
from tutor.marking.models.submissions import Submission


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
