"""`Connection` and `PresetChoice` are the school's data. The other tables are in no backup."""

from django.db import models
from django.utils import timezone

from tutor.language_model.environment import MODEL, NONE
from tutor.language_model.kinds import BUILT_IN, KINDS
from tutor.language_model.plan import Plan
from tutor.language_model.reach import Reach, reach_of
from tutor.leases import ModelTask
from tutor.workers.models import SILENCE

ONLY = 1
"""The key of a table's one row."""


class Server(models.Model):
    """What an administrator says of a model, but for its API key."""

    FIELDS = ("kind", "address", "name", "at_once", "sends_worked")

    kind = models.CharField(max_length=20, blank=True)
    address = models.CharField(max_length=300, blank=True)
    name = models.CharField(max_length=200, blank=True)
    at_once = models.PositiveSmallIntegerField(default=1)
    sends_worked = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        if self.kind == BUILT_IN:
            return f"{self.name} (built in)"
        return f"{self.name or KINDS[self.kind].label} at {self.address}"

    @property
    def reach(self) -> Reach | None:
        return reach_of(self.address, self.kind, self.name)

    def plan(self, api_key: str) -> Plan:
        return Plan(
            model=f"hf:{self.name}" if self.kind == BUILT_IN else self.address,
            name=self.name,
            api_key=api_key,
            at_once=self.at_once,
            sends_worked=self.sends_worked,
        )


class Connection(Server):
    """The model that was saved on the page, if one was."""

    has_key = models.BooleanField(default=False)
    """It outlives the key in a backup, so that the page can ask for that again."""


class ApiKey(models.Model):
    """It is in the database because workers on other machines share nothing else."""

    address = models.CharField(max_length=300)
    """The only one that it may be sent to."""
    secret = models.TextField()

    def __str__(self) -> str:
        return f"The key for {self.address}"


class PresetChoice(models.Model):
    """What was chosen on the page for a model that the environment names."""

    sends_worked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Send worked solutions: {self.sends_worked}"


class Trial(Server, ModelTask):
    """The latest press of Test. With no kind, it is of the model that the environment names."""

    secret = models.TextField(blank=True)
    """The API key for its address, kept so that Save need not ask again."""
    asked_at = models.DateTimeField(default=timezone.now)
    host = models.TextField(blank=True)
    """Where it ran."""
    has_answered = models.BooleanField(default=False)
    results = models.JSONField(default=list, blank=True)
    """So far, each with its `problem`, its `steps` and the engine's `output`."""

    def __str__(self) -> str:
        return super().__str__() if self.kind else "the model that was set at the start"

    @property
    def is_awaited(self) -> bool:
        return self.state == self.State.OPEN or self.is_pending


class Attendant(models.Model):
    """A running `start` or `worker` that would do the model's work, as it last described itself."""

    name = models.CharField(max_length=32, primary_key=True)
    host = models.TextField()
    variables = models.JSONField(default=dict, blank=True)
    """Its STEPMEND_MODEL variables, with no secrets. The web server may have others, or none."""
    trouble = models.TextField(blank=True)
    """Why it cannot use the saved model."""
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["host", "name"]

    def __str__(self) -> str:
        return self.name

    @property
    def preset(self) -> str | None:
        """The model that it was started with."""
        return None if self.is_off else self.variables.get(MODEL)

    @property
    def is_off(self) -> bool:
        return bool(self.variables.get(MODEL) == NONE)


def attendants() -> models.QuerySet[Attendant]:
    return Attendant.objects.filter(seen_at__gt=timezone.now() - SILENCE)
