"""What the exact checks and a language model have found."""

from datetime import timedelta
from typing import Any

from django.db import models
from django.utils import timezone

import correction
from correction import Basis, Status, Verdict
from tutor.leases import ModelTask
from tutor.marking.models.submissions import Submission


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
