"""Importing problems: a new label makes one, and a label that is there has its fields replaced."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError

from correction import refusal, suggest_topic
from tutor.assignments.appraisals import Report, reports
from tutor.assignments.labels import label_key
from tutor.assignments.models import Assignment, Problem, Stem
from tutor.assignments.parts import Parts, put_with_its_question, stem_of
from tutor.assignments.schemes import coded, total_of
from tutor.intake.formats.problems import Diagram, Entry, Problems
from tutor.intake.formats.schemes import SCHEME
from tutor.intake.formats.work import Question
from tutor.intake.plans import Progress
from tutor.intake.plans.ledger import Ledger
from tutor.intake.plans.questions import free_label, problem_for
from tutor.intake.plans.wording import counted, were
from tutor.intake.troubles import Trouble, UnreadableError
from tutor.marking.planning import enqueue
from tutor.pictures import adding
from tutor.pictures.models import Picture

NO_ROOM = f"{adding.TOO_MANY} The rest of its pictures are left out."


@dataclass(frozen=True)
class Draft:
    problem: Problem
    """As it would be. It is never saved if it has an original."""
    original: Problem | None
    changed: list[str]
    given: list[str]
    diagrams: list[Diagram]

    @property
    def points(self) -> list[list[tuple[str, str]]]:
        return list(map(coded, self.problem.mark_points))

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

    @cached_property
    def reports(self) -> list[tuple[Draft, Report]]:
        """Only the preview asks, so the engine does not run while the import holds its locks."""
        figured = {each.problem.label for each in self.drafts if each.diagrams}
        found = reports([draft.problem for draft in self.drafts], figured)
        return list(zip(self.drafts, found, strict=True))

    @property
    def doubted(self) -> list[Report]:
        return [report for _, report in self.reports if report.faults]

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
                for name in set(draft.changed) - {"opening", "pictures"}:
                    ledger.change(problem, name, getattr(draft.problem, name))
            else:
                problem.position, problem.stem = place, stem
                ledger.add(problem).uses.set(filter(None, [parts.preceding(problem.label)]))
                put_with_its_question(problem)
            _store_pictures(problem, draft.diagrams, ledger)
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
                setattr(problem, name, value.splitlines() if name == SCHEME else value)
        _validate(problem)
        given = list(entry.fields)
        if "text" in given and not (problem.topic or before["text"]):
            problem.topic = suggest_topic(problem.statement) or ""
        if {SCHEME, "marks"} & set(given):
            self._add_up(problem, entry.where, is_stated="marks" in given)
        after = vars(problem) | {"opening": problem.stem and problem.stem.text}
        changed = [x for x in dict.fromkeys([*given, "topic", "marks"]) if before[x] != after[x]]
        diagrams, are_new = self._diagrams(entry, original)
        return Draft(problem, original, changed + ["pictures"] * are_new, given, diagrams)

    def _add_up(self, problem: Problem, where: str, *, is_stated: bool) -> None:
        """A problem with a scheme is worth what that adds up to."""
        if total := total_of(problem.mark_points):
            if is_stated and problem.marks != total:
                reason = (
                    f"It is given {counted(mark=problem.marks or 0)}, but its mark scheme "
                    f"adds up to {total}. It will be marked out of {total}."
                )
                self.troubles.append(Trouble(where, reason, is_left_out=False))
            problem.marks = total
            _validate(problem)

    def _diagrams(self, entry: Entry, original: Problem | None) -> tuple[list[Diagram], bool]:
        """Those that it has room for, and whether any is new to it."""
        before = {each.digest for each in original.pictures.all()} if original else set()
        held, kept = set(before), []
        for diagram in dict.fromkeys(entry.diagrams):
            digest = adding.digest_of(diagram.jpeg)
            if len(held | {digest}) > adding.MOST_PICTURES:
                self.troubles.append(Trouble(entry.where, NO_ROOM, is_left_out=False))
                break
            held.add(digest)
            kept.append(diagram)
        return kept, held != before


def _validate(problem: Problem) -> None:
    try:
        problem.clean_fields(exclude=["paper", "stem"])
    except ValidationError as error:
        name, (message, *_) = next(iter(error.message_dict.items()))
        raise UnreadableError(f"Its {name} cannot be used. {message}") from error
    if too_long := refusal(problem.for_engine(), ()):
        raise UnreadableError(too_long)


def _store_pictures(problem: Problem, diagrams: list[Diagram], ledger: Ledger) -> None:
    held = {each.pk for each in problem.pictures.all()} if diagrams else set()
    for diagram in diagrams:
        picture = adding.attach(problem, diagram.jpeg, diagram.alt)
        if picture.pk in held:
            ledger.meet(Picture, [picture.pk])
        else:
            ledger.note(picture)
