from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

import correction
from correction import FORMS, suggest_form
from tutor.classes.models import SchoolClass
from tutor.leases import ModelTask


class Paper(models.Model):
    """A set of questions, which several classes can share."""

    title = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.title

    def take_turn(self) -> None:
        """Wait for any other transaction that changes this paper's work, and so see what it did."""
        Paper.objects.select_for_update().filter(pk=self.pk).first()


class Stem(models.Model):
    """The opening that the parts of one question have in common."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="stems")
    text = models.TextField(blank=True)
    image = models.FileField(upload_to="problems/", blank=True)

    def __str__(self) -> str:
        return self.text


class Problem(models.Model):
    """One question, or one part of it. Only its label is required."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="problems")
    position = models.PositiveIntegerField(default=0)
    label = models.CharField(max_length=40)
    stem = models.ForeignKey(Stem, models.SET_NULL, null=True, blank=True, related_name="parts")
    text = models.TextField(blank=True)
    image = models.FileField(upload_to="problems/", blank=True)
    image_facts = models.TextField(blank=True)
    """What only the image says, such as the lengths on a diagram."""
    uses = models.ManyToManyField("self", symmetrical=False, blank=True, related_name="used_by")
    """The earlier parts whose answers this one builds on."""

    answer = models.TextField(blank=True)
    alternatives = models.JSONField(default=list, blank=True)
    """Other answers that the teacher accepts."""
    required_form = models.CharField(max_length=40, blank=True)
    """A form or an accuracy, as a key of the engine's FORMS. Blank leaves it to the wording."""
    reference = models.TextField(blank=True)
    """The worked solution."""
    is_models_draft = models.BooleanField(default=False, db_default=False)
    """A language model wrote the key or the worked solution, and the teacher has yet to read it."""

    topic = models.CharField(max_length=200, blank=True)
    marks = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MaxValueValidator(1000)]
    )
    mark_points = models.JSONField(default=list, blank=True)
    """The lines of its mark scheme, such as `M1 expands the bracket`, which add up to the marks."""
    needs_working = models.BooleanField(default=False)
    teacher_marked = models.BooleanField(default=False)
    """The engine leaves this problem alone."""

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["paper", "label"], name="one_of_each_label")]

    def __str__(self) -> str:
        return self.label

    @property
    def statement(self) -> str:
        """Everything that the student was told, as text."""
        parts = (self.stem.text if self.stem else "", self.image_facts, self.text)
        return "\n".join(filter(None, parts))

    @property
    def wording(self) -> str:
        """As it is set. What a picture shows is for the student to read from the picture."""
        facts = "" if self.pictures.all() else self.image_facts
        return "\n".join(filter(None, (self.stem.text if self.stem else "", facts, self.text)))

    @property
    def total(self) -> int:
        return 1 if self.marks is None else self.marks

    @property
    def is_unmarked(self) -> bool:
        """Such as a form's "How did you find it?". Its answers are kept, and count for nothing."""
        return self.teacher_marked and self.marks == 0

    @property
    def has_figure(self) -> bool:
        is_noted = self.image or self.image_facts or (self.stem and self.stem.image)
        return bool(is_noted or (self.pk and self.pictures.all()))

    def for_engine(self) -> correction.Problem:
        return correction.Problem(
            "\n".join(self.statement.splitlines()),
            answer=self.answer or None,
            alternatives=tuple(self.alternatives),
            reference=tuple(correction.split_steps(self.reference)),
            form=self.required_form or None,
            has_figure=self.has_figure,
            scheme=tuple(self.mark_points),
            needs_working=self.needs_working,
        )

    @property
    def demand(self) -> str | None:
        """What completes "give the answer …", if a form is demanded."""
        form = self.required_form or suggest_form(self.statement)
        return None if form == "any" else FORMS.get(form)


class Assignment(models.Model):
    """A paper, set to one class on a date."""

    paper = models.ForeignKey(Paper, models.PROTECT, related_name="assignments")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="assignments")
    set_on = models.DateField(default=timezone.localdate)

    class Meta:
        ordering = ["-set_on", "-pk"]

    def __str__(self) -> str:
        return self.paper.title

    def get_absolute_url(self) -> str:
        return reverse("assignment", args=[self.pk])


class FreshQuestion(models.Model):
    """The teacher's own question for the class to try, after seeing a mistake from this lesson."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="fresh_questions")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="fresh_questions")
    mistake = models.TextField()
    """Its name, or else its type."""
    text = models.TextField(blank=True)
    """Empty has the class do the same problem again."""
    answer = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.text


class ModelDraft(ModelTask):
    """A key and a worked solution that were asked of a model, for wording that may be unsaved."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="model_drafts")
    text = models.TextField()
    form = models.CharField(max_length=40, blank=True)
    key = models.TextField(blank=True)
    """The teacher's own, to compare with. The model is not told it."""
    asked_at = models.DateTimeField(default=timezone.now)

    answer = models.TextField(blank=True)
    steps = models.JSONField(default=list, blank=True)
    doubt = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.text
