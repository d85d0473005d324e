"""What is shown beside a problem as it is typed, and what one click there fills in."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import correction
from correction import DraftSolution, MarkPoint
from tutor.assignments import model_drafts
from tutor.assignments.appraisals import Report, report
from tutor.assignments.models import ModelDraft, Problem
from tutor.assignments.schemes import coded, total_of

_solved = lru_cache(maxsize=256)(correction.draft_solution)


class Offers:
    def __init__(self, typed: Problem, *, has_figure: bool) -> None:
        self.problem, self.has_figure = typed, has_figure
        self._told = typed.for_engine()
        self.refusal = correction.refusal(self._told, ())

    @cached_property
    def report(self) -> Report:
        return report(self.problem, has_figure=self.has_figure)

    @cached_property
    def solution(self) -> DraftSolution | None:
        """The engine's own."""
        return _solved(correction.Problem(self._told.text, form=self._told.form))

    @cached_property
    def wanted(self) -> list[str]:
        """The boxes that a solution would fill: those that are empty, and a key that is wrong."""
        is_wrong = self.solution and self.report.doubts_the_key
        lacks = {
            "answer": is_wrong or not self.problem.answer,
            "reference": not self._told.reference,
        }
        return [name for name, is_lacking in lacks.items() if is_lacking]

    @cached_property
    def draft(self) -> ModelDraft | None:
        return model_drafts.draft_for(self.problem) if self._needs_a_model else None

    @cached_property
    def can_ask(self) -> bool:
        return self._needs_a_model and model_drafts.has_a_model()

    @property
    def _needs_a_model(self) -> bool:
        is_wanted = self.problem.statement and self.wanted and not self.problem.teacher_marked
        return bool(is_wanted and not (self.refusal or self.solution))

    @property
    def points(self) -> list[tuple[MarkPoint, list[tuple[str, str]]]]:
        return [(x, coded(x.text)) for x in correction.mark_points(self.problem.mark_points)]

    @property
    def total(self) -> int:
        return total_of(self.problem.mark_points)

    @property
    def can_draft_a_scheme(self) -> bool:
        has_grounds = self.problem.answer or self._told.reference or self.solution
        return bool(has_grounds and not self.problem.mark_points)

    @property
    def topic(self) -> str | None:
        return None if self.problem.topic else correction.suggest_topic(self.problem.statement)

    def take(self, offer: str) -> dict[str, Any]:
        """New values for the form's boxes."""
        if offer == "solution" and self.solution:
            return self._filled(self.solution.answer, self.solution.steps)
        if offer == "draft" and self.draft and self.draft.state == ModelDraft.State.DONE:
            return self._filled(self.draft.answer, self.draft.steps) | {"is_models_draft": True}
        if offer == "scheme" and self.can_draft_a_scheme and not self.refusal:
            return self._scheme()
        if offer == "topic" and self.topic:
            return {"topic": self.topic}
        if offer == "ask" and self.can_ask:
            model_drafts.ask(self.problem)
        return {}

    def _filled(self, answer: str, steps: tuple[str, ...]) -> dict[str, Any]:
        values = {"answer": answer, "reference": "\n".join(steps)}
        return {name: values[name] for name in self.wanted}

    def _scheme(self) -> dict[str, Any]:
        told = self._told
        if own := self.solution:
            told = replace(
                told, answer=told.answer or own.answer, reference=told.reference or own.steps
            )
        lines = correction.draft_scheme(told, self.problem.marks)
        return {"mark_points": "\n".join(lines)}
