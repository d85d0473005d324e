"""Importing problems: a new label makes one, and a label that is there has its fields replaced."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError

from correction import refusal
from tutor.assignments.labels import label_key
from tutor.assignments.models import Assignment, Problem, Stem
from tutor.assignments.parts import Parts, put_with_its_question, stem_of
from tutor.intake.formats.problems import Entry, Problems
from tutor.intake.formats.work import Question
from tutor.intake.plans import Progress
from tutor.intake.plans.ledger import Ledger
from tutor.intake.plans.questions import free_label, problem_for
from tutor.intake.plans.wording import counted, were
from tutor.intake.troubles import Trouble, UnreadableError
from tutor.marking.evidence import engine_problem
from tutor.marking.planning import enqueue


@dataclass(frozen=True)
class Draft:
    problem: Problem
    """As it would be. It is never saved if it has an original."""
    original: Problem | None
    changed: list[str]
    given: list[str]

    @property
    def opening(self) -> str:
        return self.problem.stem.text if self.problem.stem else ""


class ProblemsPlan:
    template = "intake/problems_preview.html"

    def __init__(self, problems: Problems, assignment: Assignment) -> None:
        self.assignment: Assignment | None = assignment
        self._paper = assignment.paper
        self._stored = list(Parts(self._paper).problems.values())
        self._labels = [each.label for each in problems.entries]
        self.troubles, self.omissions = list(problems.troubles), problems.omissions
        self.drafts: list[Draft] = []
        for entry in problems.entries:
            try:
                self.drafts.append(self._draft(entry))
            except UnreadableError as error:
                self.troubles.append(Trouble(entry.where, str(error)))

    @property
    def outlook(self) -> str:
        new = sum(not draft.original for draft in self.drafts)
        changed = f", and changes {self._changed}" * bool(self._changed)
        return f"This adds {counted(problem=new)}{changed}."

    @property
    def changes_problems(self) -> bool:
        return any(draft.changed or not draft.original for draft in self.drafts)

    @property
    def _changed(self) -> int:
        return sum(bool(draft.original and draft.changed) for draft in self.drafts)

    def store(self, ledger: Ledger) -> Iterator[Progress]:
        self._paper.take_turn()
        position = max((each.position for each in self._stored), default=0)
        for place, draft in enumerate(self.drafts, start=position + 1):
            parts, problem = Parts(self._paper), draft.original or draft.problem
            stem = stem_of(parts.of_question(problem.label))
            if "opening" in draft.changed:
                stem = stem or ledger.add(Stem(paper=self._paper, text=draft.opening))
                ledger.change(stem, "text", draft.opening)
            if draft.original:
                ledger.meet(Problem, [problem.pk])
                ledger.confirm(problem, draft.given)
                ledger.change(problem, "stem_id", stem and stem.pk)
                for name in set(draft.changed) - {"opening"}:
                    ledger.change(problem, name, getattr(draft.problem, name))
            else:
                problem.position, problem.stem = place, stem
                ledger.add(problem).uses.set(filter(None, [parts.preceding(problem.label)]))
                put_with_its_question(problem)
        enqueue(self._paper)
        added = counted(problem=ledger.count(Problem))
        left_out = sum(trouble.is_left_out for trouble in self.troubles)
        done = f"Added {added}.{were(self._changed, 'changed')}"
        if self._changed and not ledger.count(Problem):
            done = f"Changed {counted(problem=self._changed)}."
        yield Progress(done + were(left_out, "left out"))

    def _draft(self, entry: Entry) -> Draft:
        wording = "" if entry.label else entry.fields.get("text", "")
        original = problem_for(Question("?", entry.label, wording), self._stored)
        taken = [each.label for each in (*self._stored, *(draft.problem for draft in self.drafts))]
        label = entry.label or free_label([*taken, *self._labels])
        problem = copy(original) if original else Problem(paper=self._paper, label=label)
        if not label_key(label):
            raise UnreadableError("A label needs a number or a letter.")
        if any(label_key(d.problem.label) == label_key(problem.label) for d in self.drafts):
            raise UnreadableError(f"Problem {problem.label} is in the list already.")
        before: dict[str, Any] = vars(problem) | {"opening": problem.stem and problem.stem.text}
        for name, value in entry.fields.items():
            if name == "opening":
                problem.stem = Stem(text=value)
            else:
                setattr(problem, name, value)
        try:
            problem.clean_fields(exclude=["paper", "stem"])
        except ValidationError as error:
            name, (message, *_) = next(iter(error.message_dict.items()))
            raise UnreadableError(f"Its {name} cannot be used. {message}") from error
        if too_long := refusal(engine_problem(problem), ()):
            raise UnreadableError(too_long)
        after = vars(problem) | {"opening": problem.stem and problem.stem.text}
        return Draft(
            problem,
            original,
            [n for n in entry.fields if before[n] != after[n]],
            list(entry.fields),
        )
