"""The question that a class tries after seeing a mistake: the teacher's own, or a checked one."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from django import forms
from django.db import transaction
from django.db.models import QuerySet

import correction
from analytics.mistakes import Shared
from correction import Status
from tutor.assignments.models import FreshQuestion
from tutor.marking.models import Submission

LONGEST = 1_000


class QuestionForm(forms.Form):
    text = forms.CharField(
        label="Question",
        help_text="Leave it empty to have the class do the same problem again.",
        required=False,
        max_length=LONGEST,
        widget=forms.Textarea({"rows": 2}),
    )
    answer = forms.CharField(required=False, max_length=LONGEST)


@dataclass(frozen=True)
class Practice:
    mistake: Shared
    example: Submission
    is_previewed: bool
    """Whether it is on the Reteach page. Stepmend's own goes before a class only from there."""

    @cached_property
    def own(self) -> FreshQuestion | None:
        return self._stored.last()

    @cached_property
    def question(self) -> correction.Problem | None:
        """With none, the class does its own again."""
        if self.own:
            own = correction.Problem(self.own.text, answer=self.own.answer)
            return own if own.text else None
        if not self.is_previewed:
            return None
        # A part that builds on another cannot be set alone.
        problem = self.example.problem
        alone = correction.Problem("") if problem.uses.all() else problem.for_engine()
        return _checked(alone, tuple(self.example.steps), self.mistake.misconception)

    @property
    def answer(self) -> str | None:
        return (self.question or self.example.problem).answer

    @property
    def is_doubted(self) -> bool:
        """Whether the teacher's own answer is found wrong, as after changing the numbers."""
        if not (self.own and self.own.text and self.own.answer):
            return False
        result = correction.correct(correction.Problem(self.own.text), [self.own.answer])
        return result.status in (Status.CORRECTED, Status.FLAGGED)

    @transaction.atomic
    def replace(self, text: str, answer: str) -> None:
        self.reset()
        place = {"assignment_id": self.example.assignment_id, "problem_id": self.example.problem_id}
        FreshQuestion.objects.create(mistake=self._name, text=text, answer=answer, **place)

    def reset(self) -> None:
        self._stored.delete()

    @property
    def _name(self) -> str:
        return self.mistake.misconception.casefold() or self.mistake.error_type

    @property
    def _stored(self) -> QuerySet[FreshQuestion]:
        """Whichever of the mistake's solutions was the example when it was written."""
        lessons = {work.assignment for work in self.mistake.works}
        found = FreshQuestion.objects.filter(mistake=self._name, assignment__in=lessons)
        return found if self.mistake.misconception else found.filter(problem=self.example.problem)


@lru_cache(maxsize=256)
def _checked(
    problem: correction.Problem, steps: tuple[str, ...], misconception: str
) -> correction.Problem | None:
    # Two mistakes in one problem get different questions.
    seed = sum(map(ord, misconception or "".join(steps)))
    return correction.practice(problem, steps, misconception=misconception, seed=seed)
