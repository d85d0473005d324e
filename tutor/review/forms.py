import json
from collections.abc import Collection, Sequence
from decimal import Decimal
from hashlib import sha256
from typing import Any

from django import forms

import correction
from correction import MISCONCEPTIONS, Status
from tutor.accounts.models import Teacher
from tutor.assignments.models import Problem
from tutor.fields import SolutionField
from tutor.marking.evidence import evidence_for
from tutor.marking.hand_in import tidied
from tutor.marking.models import Decision, Submission
from tutor.marking.outcomes import ERROR_NAMES, Outcome, Standing, outcome_of
from tutor.review.amending import RIGHT, UNKNOWN, Amendment
from tutor.review.deciding import comment_on, decide
from tutor.review.marks import mark_for, points_of

FINDINGS = {
    RIGHT: "Right",
    **{kind.value: name for kind, name in ERROR_NAMES.items()},
    UNKNOWN: "Wrong, cause unknown",
}
UNSCORED = (Standing.BLANK, Standing.UNMARKED)
"""These can have a comment without being right or wrong."""


def marks_field(problem: Problem) -> forms.DecimalField:
    label = f"Mark out of {problem.total}"
    return forms.DecimalField(
        label=label, required=False, min_value=0, max_value=problem.total, decimal_places=2
    )


def finding_for(marks: Decimal, problem: Problem) -> str:
    """What a mark alone says."""
    return RIGHT if marks == problem.total else UNKNOWN


def finding_of(outcome: Outcome) -> str:
    return (outcome.error_type or UNKNOWN) if outcome.is_mistake else RIGHT


def token(submission: Submission) -> str:
    """It names a solution as the teacher saw it, so that nothing else is approved in its place."""
    seen = json.dumps([submission.text, submission.output, submission.is_outdated], sort_keys=True)
    return f"{submission.pk}-{sha256(seen.encode()).hexdigest()[:12]}"


class DecisionForm(forms.Form):
    """For the example, and any others like it that are ticked. They share only what is changed."""

    misconception = forms.CharField(
        label="Name the mistake",
        required=False,
        max_length=200,
        widget=forms.TextInput({"list": "misconceptions", "data-key": "n"}),
    )
    first_wrong = forms.TypedChoiceField(
        label="First wrong step", required=False, coerce=int, empty_value=None
    )
    comment = forms.CharField(
        label="Comment for the student",
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2, "data-key": "c"}),
    )
    correction = SolutionField(label="The mended solution", required=False)
    is_meant = forms.BooleanField(label="Use it all the same", required=False)

    misconceptions = sorted(set(MISCONCEPTIONS.values()))

    def __init__(self, *args: Any, submissions: Sequence[Submission], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.example, *self.others = submissions
        problem, output = self.example.problem, self.example.output
        self.outcome, self.mark = outcome_of(self.example), mark_for(self.example)
        self.token, self.is_correction_doubted = token(self.example), False
        is_known = self.outcome.is_mistake or output.get("status") == Status.CORRECT
        undecided = {} if is_known else {"": "Follows on" if self.outcome.is_judged else "Choose…"}
        self.fields["finding"] = forms.ChoiceField(
            label="It is", choices=(undecided | FINDINGS).items(), required=False
        )
        steps: Any = self.fields["first_wrong"]
        steps.choices = [("", "None")] * (output.get("first_wrong") is None)
        steps.choices += [(n, f"Step {n + 1}") for n in range(len(self.example.steps))]
        self.fields["marks"] = marks_field(problem)
        self.fields["points"] = forms.TypedMultipleChoiceField(
            label="Mark points",
            choices=[(n, point.text) for n, point in enumerate(points_of(problem))],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        for name, key in (
            ("finding", "t"),
            ("marks", "m"),
            ("first_wrong", "s"),
            ("correction", "e"),
        ):
            self.fields[name].widget.attrs["data-key"] = key
        if self.others:  # Each has steps of its own.
            del self.fields["first_wrong"], self.fields["correction"]
        self.initial = {
            "finding": finding_of(self.outcome) if is_known else "",
            "misconception": self.outcome.misconception,
            "first_wrong": output.get("first_wrong"),
            "comment": comment_on(self.example),
            "correction": "\n".join(line["text"] for line in output.get("correction", ())),
            "marks": self.mark and self.mark.number,
            "points": self.mark and list(self.mark.points),
        }
        self.has_moved_on = self.is_bound and self.data.get("seen") != self.token
        if self.has_moved_on:  # What was sent is about another finding. Only the words are kept.
            self.is_bound = False
            self.initial["comment"] = self.data.get("comment") or self.initial["comment"]

    def clean(self) -> None:
        if self.errors:
            return
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        lines = changed.get("correction")
        finding = RIGHT if "right" in self.data else changed.get("finding") or None
        self.amendment = Amendment(
            finding,
            changed.get("misconception"),
            changed.get("first_wrong"),
            None if lines is None else correction.split_steps(lines),
        )
        self.fields_given = {n: changed[n] for n in ("comment", "marks", "points") if n in changed}
        if "points" in changed:
            self.fields_given.setdefault("marks", None)
        is_settled = self.outcome.is_judged or self.outcome.standing in UNSCORED
        if not is_settled and self.amendment == Amendment():
            self.amendment = Amendment(self._finding_by_mark())
        if self.amendment.correction and finding != RIGHT and not self.cleaned_data["is_meant"]:
            self._check(self.amendment.correction)

    def save(self, teacher: Teacher, ticked: Collection[str]) -> list[Submission]:
        """`ticked` has the tokens of the others. One that has changed since is left undecided."""
        chosen = [self.example, *(each for each in self.others if token(each) in ticked)]
        is_carried = self.initial["comment"] and not hasattr(self.example, "decision")
        decide(chosen, teacher, self.amendment, **self.fields_given)
        if is_carried:
            Decision.objects.filter(submission=self.example).update(
                comment=self.cleaned_data["comment"]
            )
        return chosen

    def _finding_by_mark(self) -> str:
        marks, problem = self.cleaned_data["marks"], self.example.problem
        if marks is None and not self.cleaned_data["points"]:
            raise forms.ValidationError("Say whether it is right or wrong, or give it a mark.")
        ticked = sum(points_of(problem)[n].worth for n in self.cleaned_data["points"])
        return finding_for(Decimal(ticked) if marks is None else marks, problem)

    def _check(self, lines: Sequence[str]) -> None:
        """A teacher's correction is checked like any other. They have the last word."""
        evidence = evidence_for(self.example)
        result = correction.correct(evidence.problem, lines, earlier=evidence.earlier)
        if result.status is not Status.CORRECT and not result.follow_through:
            self.is_correction_doubted = True
            where = "" if result.first_wrong is None else f" at line {result.first_wrong + 1}"
            doubt = result.explanation or result.message
            self.add_error("correction", f"This does not pass the checks{where}. {doubt}")


class TextForm(forms.Form):
    text = SolutionField(label="The student's work")

    def clean_text(self) -> str:
        return tidied(self.cleaned_data["text"])
