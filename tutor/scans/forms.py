from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from correction import split_steps
from tutor.accounts.models import Teacher
from tutor.assignments.labels import label_key
from tutor.assignments.models import Problem
from tutor.assignments.parts import Parts
from tutor.classes.models import Student
from tutor.fields import SolutionField, StudentField
from tutor.intake.formats.numbering import folded, sections_of
from tutor.intake.formats.work import answers_in
from tutor.marking.hand_in import recount, tidied
from tutor.marking.models import Submission
from tutor.marking.outcomes import outcome_of
from tutor.review.amending import Amendment
from tutor.review.deciding import comment_on, decide, reopen, retype
from tutor.review.forms import FINDINGS, finding_for, finding_of, marks_field
from tutor.review.marks import Mark
from tutor.scans.models import Scan

Purpose = Submission.Purpose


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
            self.fields[name] = SolutionField(label=f"Problem {problem}", required=False)
            self.fields[f"{name}-marks"] = marks_field(problem)
            self.fields[f"{name}-finding"] = forms.ChoiceField(
                label="It is", choices=({"": "As checked"} | FINDINGS).items(), required=False
            )
            self.initial[name] = texts.get(problem, "")
        for each in scan.submissions.filter(decision__is_override=True):
            marks, name = each.decision.marks, f"problem-{each.problem_id}"
            self.initial[f"{name}-marks"] = None if marks is None else Mark(marks).number
            self.initial[f"{name}-finding"] = finding_of(outcome_of(each))

    @property
    def boxes(self) -> list[tuple[Problem, forms.BoundField, list[forms.BoundField]]]:
        return [
            (problem, self[name], [self[f"{name}-marks"], self[f"{name}-finding"]])
            for name, problem in self.problems.items()
        ]

    @transaction.atomic
    def save(self, teacher: Teacher) -> None:
        """What is typed is checked, and a mark or a mistake is a decision. Doing it again replaces
        them, and makes no new attempt."""
        scan, student = self.scan, self.cleaned_data["student"]
        scan.assignment.paper.take_turn()
        Scan.objects.filter(pk=scan.pk).update(student=student, confirmed_at=timezone.now())
        for name, problem in self.problems.items():
            marks, finding = (self.cleaned_data[f"{name}-{x}"] for x in ("marks", "finding"))
            finding = finding or (None if marks is None else finding_for(marks, problem))
            text = tidied(self.cleaned_data[name])
            is_changed = {f"{name}-marks", f"{name}-finding"} & set(self.changed_data)
            submission = self._stored(problem, text, teacher, is_wanted=bool(text or finding))
            is_decided = hasattr(submission, "decision")
            if submission and finding and (is_changed or not is_decided):
                comment = comment_on(submission)
                decide([submission], teacher, Amendment(finding), marks=marks, comment=comment)
            elif submission and is_changed and is_decided:
                reopen(submission, teacher)
        recount(scan.assignment)

    def _stored(
        self, problem: Problem, text: str, teacher: Teacher, *, is_wanted: bool
    ) -> Submission | None:
        scan, student = self.scan, self.cleaned_data["student"]
        typed = scan.submissions.filter(problem=problem)
        if not is_wanted:
            typed.delete()
            return None
        if (before := typed.first()) and before.text != text:
            retype(before, teacher, text)
        submission = typed.first() or Submission(
            assignment=scan.assignment,
            problem=problem,
            scan=scan,
            text=text,
            steps=split_steps(text),
        )
        if submission.student_id != student.pk:
            submission.student = student
            earlier = submission.attempts()
            submission.counts = not earlier.filter(presence=Submission.Presence.ANSWERED).exists()
            submission.purpose = Purpose.ORIGINAL if submission.counts else Purpose.CORRECTION
            if submission.counts:
                earlier.update(counts=False)
            submission.save()
        return submission


def _by_problem(draft: str, problems: list[Problem]) -> tuple[dict[Problem, str], str]:
    """The draft's text for each problem, and what is left over."""
    if len(problems) == 1:
        return {problems[0]: draft}, ""
    labelled = {label_key(problem.label): problem for problem in problems}
    sections = folded(sections_of(draft), labelled)
    texts = {labelled[key]: t for x, t in answers_in(sections) if (key := label_key(x)) in labelled}
    placed = "\n".join(texts.values())
    return texts, "\n".join(f"{s.marker}{s.text}" for s in sections if s.text not in placed)
