from decimal import Decimal
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Q
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.text import get_text_list

from correction import split_steps
from tutor.accounts.models import Teacher
from tutor.assignments.labels import label_key
from tutor.assignments.models import Problem
from tutor.assignments.parts import Parts
from tutor.classes.models import Student
from tutor.fields import SolutionField, StudentField
from tutor.guarding import Guarded, digest
from tutor.intake.formats.numbering import folded, sections_of
from tutor.intake.formats.work import answers_in
from tutor.marking.hand_in import AGAIN, Attempts, recount, tidied
from tutor.marking.models import Decision, Submission
from tutor.marking.outcomes import outcome_of
from tutor.review.amending import RIGHT, Amendment
from tutor.review.clashes import clashes, finding_for
from tutor.review.deciding import comment_on, decide, read_again, reopen, retype
from tutor.review.forms import FINDINGS, finding_of, given_marks, marks_field
from tutor.scans.models import Scan

Purpose = Submission.Purpose
VERDICTS = {"": "As checked or marked"} | FINDINGS


class TranscriptForm(Guarded, forms.Form):
    """Whose a scan is, what it says for each problem, and the teacher's marks."""

    again = forms.ChoiceField(
        label="What is this scan?", choices=AGAIN.items(), required=False, widget=forms.RadioSelect
    )

    def __init__(self, *args: Any, scan: Scan, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.scan, school_class = scan, scan.assignment.school_class
        students = Q(pk__in=school_class.current_students()) | Q(pk=scan.student_id)
        self.fields["student"] = StudentField(Student.objects.filter(students), school_class)
        self.initial["student"] = scan.student_id
        problems = list(Parts(scan.assignment.paper).problems.values())
        problems = [each for each in problems if scan.problem_id in (None, each.pk)]
        self.problems = {f"problem-{problem.pk}": problem for problem in problems}
        self._stored = {each.problem: each for each in scan.submissions.all()}
        texts, self.unplaced = {problem: x.text for problem, x in self._stored.items()}, ""
        if not scan.confirmed_at:
            texts, self.unplaced = _by_problem(scan.draft, problems)
        for name, problem in self.problems.items():
            self.fields[name] = SolutionField(label=f"Problem {problem}", required=False)
            self.fields[f"{name}-marks"] = marks_field(problem)
            self.fields[f"{name}-finding"] = forms.ChoiceField(
                label="It is", choices=VERDICTS.items(), required=False
            )
            self.initial[name] = texts.get(problem, "")
            if stored := self._stored.get(problem):
                self.initial[f"{name}-marks"] = given_marks(stored)
                self.initial[f"{name}-finding"] = _chosen_finding(stored)
        # A model's draft can arrive at any time, and replaces nothing of the teacher's.
        self.guard(digest(scan.confirmed_at and self.initial))

    @property
    def boxes(self) -> list[tuple[Problem, forms.BoundField, list[forms.BoundField]]]:
        return [
            (problem, self[name], [self[f"{name}-marks"], self[f"{name}-finding"]])
            for name, problem in self.problems.items()
        ]

    def clean(self) -> None:
        if self.errors:
            return
        for name, problem in self.problems.items():
            marks, finding = (self.cleaned_data[f"{name}-{x}"] for x in ("marks", "finding"))
            is_chosen = finding and f"{name}-finding" in self.changed_data
            if is_chosen and clashes(marks, problem, is_right=finding == RIGHT):
                self.add_error(f"{name}-finding", f"This does not fit a mark of {marks}.")
        if not self.errors:
            self._ask_about_repeats()

    def _ask_about_repeats(self) -> None:
        student, others = self.cleaned_data["student"], self.scan.assignment.submissions
        self._before = Attempts(others.filter(student=student).exclude(scan=self.scan))
        repeated = [
            problem.label
            for name, problem in self.problems.items()
            if self._is_filled(name) and self._before.was_answered(student.pk, problem.pk)
            if problem not in self._stored or self._stored[problem].student != student
        ]
        if repeated and not self.cleaned_data["again"]:
            listed = get_text_list(list(repeated), "and")
            problems = f"problem{pluralize(repeated)} {listed}"
            self.add_error("again", f"{student} has already handed in {problems}.")

    @transaction.atomic
    def save(self, teacher: Teacher) -> None:
        """What is typed is checked, and a mark or a mistake is a decision. Doing it again replaces
        them, and makes no new attempt."""
        scan, student = self.scan, self.cleaned_data["student"]
        Scan.objects.filter(pk=scan.pk).update(student=student, confirmed_at=timezone.now())
        for name, problem in self.problems.items():
            stored = self._stored.get(problem)
            if self._is_filled(name) or (stored and (scan.problem_id or comment_on(stored))):
                self._store(problem, tidied(self.cleaned_data[name]), teacher)
            else:
                scan.submissions.filter(problem=problem).delete()
        recount(scan.assignment)
        for each in read_again(list(scan.submissions.all())):
            self._mark(each, teacher)

    def _is_filled(self, name: str) -> bool:
        boxes = (name, f"{name}-marks", f"{name}-finding")
        return any(self.cleaned_data[box] not in (None, "") for box in boxes)

    def _store(self, problem: Problem, text: str, teacher: Teacher) -> None:
        scan, student = self.scan, self.cleaned_data["student"]
        if (before := self._stored.get(problem)) and before.text != text:
            retype(before, teacher, text)
        submission = scan.submissions.filter(problem=problem).first() or Submission(
            assignment=scan.assignment,
            problem=problem,
            scan=scan,
            text=text,
            steps=split_steps(text),
            is_transcript=scan.state == Scan.State.DONE,
        )
        if submission.student_id != student.pk:
            is_repeat = self._before.was_answered(student.pk, problem.pk)
            submission.student = student
            submission.purpose = self.cleaned_data["again"] if is_repeat else Purpose.ORIGINAL
            submission.counts = submission.purpose == Purpose.ORIGINAL
            if submission.counts:
                submission.attempts().update(counts=False)
            submission.save()

    def _mark(self, submission: Submission, teacher: Teacher) -> None:
        boxes = [f"problem-{submission.problem_id}-{x}" for x in ("marks", "finding")]
        marks, finding = (self.cleaned_data[box] for box in boxes)
        is_changed = any(box in self.changed_data for box in boxes)
        if marks is None and not finding:
            if is_changed and submission.ruling:
                reopen(submission, teacher)
        elif is_changed or not submission.ruling:
            verdict = _verdict(submission, marks, finding)
            # Typed work is about to be checked, and that will say more than a mark can.
            is_early = submission.text and not (finding or submission.current_result)
            early = {"own_hash": Decision.BEFORE_THE_CHECK} if is_early else {}
            # This page does not show a model's own correction, so a mark here cannot approve it.
            unread = () if outcome_of(submission).is_models_own else None
            amendment = Amendment(verdict, correction=unread)
            decide([submission], teacher, amendment, afresh=False, marks=marks, **early)


def _verdict(submission: Submission, marks: Decimal | None, chosen: str) -> str | None:
    """The one chosen, or else None to leave the engine's. A mark that does not fit settles it."""
    problem, outcome = submission.problem, outcome_of(submission)
    is_engines = outcome.is_judged and not (submission.ruling and submission.ruling.is_override)
    is_right = chosen == RIGHT if chosen else not outcome.is_mistake
    if marks is None or ((chosen or is_engines) and not clashes(marks, problem, is_right=is_right)):
        return chosen or None
    return finding_for(marks, problem)


def _chosen_finding(submission: Submission) -> str:
    """Empty where the verdict is the engine's, or only what the mark says."""
    if not (submission.ruling and submission.ruling.is_override):
        return ""
    marks, finding = submission.ruling.marks, finding_of(outcome_of(submission))
    return (
        "" if marks is not None and finding == finding_for(marks, submission.problem) else finding
    )


def _by_problem(draft: str, problems: list[Problem]) -> tuple[dict[Problem, str], str]:
    """The draft's text for each problem, and what is left over."""
    if len(problems) == 1:
        return {problems[0]: draft}, ""
    labelled = {label_key(problem.label): problem for problem in problems}
    sections = folded(sections_of(draft, labelled), labelled)
    texts = {labelled[key]: t for x, t in answers_in(sections) if (key := label_key(x)) in labelled}
    placed = "\n".join(texts.values())
    return texts, "\n".join(f"{s.marker}{s.text}" for s in sections if s.text not in placed)
