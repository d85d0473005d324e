from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from tutor.assignments.labels import label_key
from tutor.assignments.models import Problem
from tutor.assignments.parts import Parts
from tutor.classes.models import Student
from tutor.fields import SolutionField, StudentField
from tutor.intake.formats.numbering import folded, sections_of
from tutor.intake.formats.work import answers_in
from tutor.marking.hand_in import Work, hand_in, recount, tidied
from tutor.scans.models import Scan


class TranscriptForm(forms.Form):
    """Whose a scan is, and what it says for each problem."""

    def __init__(self, *args: Any, scan: Scan, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.scan = scan
        roster = scan.assignment.school_class.current_students()
        self.fields["student"] = StudentField(
            Student.objects.filter(Q(pk__in=roster) | Q(pk=scan.student_id)),
            initial=scan.student_id,
        )
        problems = list(Parts(scan.assignment.paper).problems.values())
        self.problems = {f"problem-{problem.pk}": problem for problem in problems}
        texts, self.unplaced = {each.problem: each.text for each in scan.submissions.all()}, ""
        if not scan.confirmed_at:
            texts, self.unplaced = _by_problem(scan.draft, problems)
        for name, problem in self.problems.items():
            self.fields[name] = SolutionField(
                label=f"Problem {problem}", required=False, initial=texts.get(problem, "")
            )

    @property
    def boxes(self) -> list[tuple[Problem, forms.BoundField]]:
        return [(problem, self[name]) for name, problem in self.problems.items()]

    @transaction.atomic
    def save(self) -> int:
        """Have what was typed checked, and say how much is new. Typing again makes no attempt."""
        scan, student = self.scan, self.cleaned_data["student"]
        scan.assignment.paper.take_turn()
        texts = {
            problem: tidied(self.cleaned_data[name]) for name, problem in self.problems.items()
        }
        for old in scan.submissions.filter(decision=None):
            if (old.student, old.text) != (student, texts.get(old.problem)):
                old.delete()
        Scan.objects.filter(pk=scan.pk).update(student=student, confirmed_at=timezone.now())
        works = [Work(student, problem, text, scan) for problem, text in texts.items() if text]
        new = hand_in(scan.assignment, works)
        recount(scan.assignment)
        return len(new)


def _by_problem(draft: str, problems: list[Problem]) -> tuple[dict[Problem, str], str]:
    """The draft's text for each problem, and what is left over."""
    if len(problems) == 1:
        return {problems[0]: draft}, ""
    labelled = {label_key(problem.label): problem for problem in problems}
    sections = folded(sections_of(draft), labelled)
    texts = {labelled[key]: t for x, t in answers_in(sections) if (key := label_key(x)) in labelled}
    placed = "\n".join(texts.values())
    return texts, "\n".join(f"{s.marker}{s.text}" for s in sections if s.text not in placed)
