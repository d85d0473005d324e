from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.db import transaction
from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list

import correction
from correction import MISCONCEPTIONS, Status
from tutor.accounts.models import Teacher
from tutor.assignments.models import Problem
from tutor.fields import SolutionField
from tutor.guarding import Guarded, digest
from tutor.marking.awards import suggested_points
from tutor.marking.evidence import evidence_for
from tutor.marking.hand_in import tidied
from tutor.marking.marks import Mark, suggested_mark
from tutor.marking.models import Submission
from tutor.marking.outcomes import ERROR_NAMES, Outcome, Standing, outcome_of
from tutor.marking.points import Points, total_of
from tutor.review.amending import RIGHT, UNKNOWN, Amendment
from tutor.review.clashes import Meant, clashes, finding_for
from tutor.review.deciding import comment_on, decide, read_again
from tutor.review.point_boxes import Box, PointBoxes, as_ticks

FINDINGS = {
    RIGHT: "Right",
    **{kind.value: name for kind, name in ERROR_NAMES.items()},
    UNKNOWN: "Wrong, cause unknown",
}
UNSCORED = (Standing.BLANK, Standing.UNMARKED)
"""These can have a comment without being right or wrong."""
KEYS = {
    "finding": "t", "misconception": "n", "first_wrong": "s", "correction": "e", "marks": "m",
    "comment": "c",
}  # fmt: skip


def marks_field(problem: Problem) -> forms.DecimalField:
    label = f"Mark out of {problem.total}"
    return forms.DecimalField(
        label=label, required=False, min_value=0, max_value=problem.total, decimal_places=2
    )


def given_marks(submission: Submission) -> Decimal | None:
    """What the teacher typed, as its box shows it."""
    marks = submission.decision.marks if hasattr(submission, "decision") else None
    return None if marks is None else Mark(marks).number


def finding_of(outcome: Outcome) -> str:
    return (outcome.error_type or UNKNOWN) if outcome.is_mistake else RIGHT


def token(submission: Submission) -> str:
    """It names a solution as the teacher saw it, with its finding, its mark and its comment."""
    decision = getattr(submission, "decision", None)
    given = decision and (decision.marks, decision.points, decision.part_marks, decision.comment)
    returned = submission.is_overtaken and submission.as_draft().output
    work = submission.text, submission.counts, submission.student_id, submission.problem.total
    points = suggested_points(submission)
    return f"{submission.pk}-{digest(work, submission.output, given, returned, points)}"


class DecisionForm(Guarded, forms.Form):
    """For the example, and any others like it that are ticked.

    The mark and the comment go to all of them as they stand in their boxes. The mark's box holds
    only what a teacher typed, so an empty one leaves each solution its own suggestion.
    """

    misconception = forms.CharField(
        label="Name the mistake",
        required=False,
        max_length=200,
        widget=forms.TextInput({"list": "misconceptions"}),
    )
    first_wrong = forms.TypedChoiceField(
        label="First wrong step", required=False, coerce=int, empty_value=None
    )
    comment = forms.CharField(
        label="Comment for the student",
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
    )
    correction = SolutionField(label="The mended solution", required=False)
    is_meant = forms.BooleanField(label="Use it all the same", required=False)

    misconceptions = sorted(set(MISCONCEPTIONS.values()))

    def __init__(self, *args: Any, submissions: Sequence[Submission], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.example, *self.others = submissions
        self.is_afresh = has_new_result(self.example)
        self.subject = self.example.as_draft() if self.is_afresh else self.example
        """Whose finding is in the boxes: for returned work, the new one."""
        self.outcome, self.suggestion = outcome_of(self.subject), suggested_mark(self.subject)
        self.is_keeping = self.is_afresh and (
            "keep" in self.data or {"was_keeping", "meant"} <= self.data.keys()
        )
        self.is_correction_doubted, self.clash = False, ""
        self.scheme = PointBoxes(self.example, self.subject)
        self.are_points_cleared = "points_cleared" in self.data
        self._add_fields()
        self._fill_in()
        self.guard(token(self.example))
        if self.is_bound and "right" in self.data:
            self.data = copy(self.data)
            self.data["finding"] = RIGHT  # type: ignore[index]

    def _add_fields(self) -> None:
        problem = self.example.problem
        self.fields["finding"] = forms.ChoiceField(
            label="It is", choices=self._findings().items(), required=False
        )
        steps: Any = self.fields["first_wrong"]
        steps.choices = [("", "None")] * (self.subject.output.get("first_wrong") is None)
        steps.choices += [(n, f"Step {n + 1}") for n in range(len(self.example.steps))]
        self.fields["marks"] = marks_field(problem)
        self.fields["marks"].widget.attrs["placeholder"] = self.suggestion or ""
        self.fields.update(self.scheme.fields())
        for name, key in KEYS.items():
            self.fields[name].widget.attrs["data-key"] = key
        if self.others:  # Each has steps of its own.
            del self.fields["first_wrong"], self.fields["correction"]

    def _findings(self) -> dict[str, str]:
        if self.outcome.is_mistake or self.outcome.standing is Standing.CORRECT:
            return FINDINGS
        return {"": "Follows on" if self.outcome.is_judged else "Choose…"} | FINDINGS

    @property
    def boxes(self) -> list[Box]:
        return self.scheme.shown_in(self, with_lines=not self.are_points_cleared)

    def _fill_in(self) -> None:
        output = self.subject.output
        self.initial = {
            "finding": "" if "" in self._findings() else finding_of(self.outcome),
            "misconception": self.outcome.misconception,
            "first_wrong": output.get("first_wrong"),
            "comment": comment_on(self.example),
            "correction": "\n".join(line["text"] for line in output.get("correction", ())),
            "marks": given_marks(self.example),
            **self.scheme.initial,
        }

    def clean(self) -> None:
        if self.errors:
            return
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        self.given = {name: self.cleaned_data[name] for name in ("comment", "marks")}
        self.amendment = self._amendment(changed)
        is_ticked = self.are_points_cleared or any(name in changed for name in self.scheme.names)
        self.ticks = self._own_points(is_ticked=is_ticked)
        if self.ticks and is_ticked and "marks" not in changed and not self.are_points_cleared:
            self.given["marks"] = None
        if self.is_keeping and self.amendment != Amendment():
            raise forms.ValidationError(
                "You have changed the new result. Take it with your changes, or put the boxes "
                "back to keep your old decision."
            )
        self._require_points()
        if self._needs_a_verdict():
            self.amendment = Amendment(self._finding_by_mark())
        else:
            self._settle_any_clash(is_remarked="marks" in changed or is_ticked)
        is_wanted = self.amendment.finding != RIGHT and not self.cleaned_data["is_meant"]
        if self.amendment.correction and is_wanted:
            self._check(self.amendment.correction)

    @transaction.atomic
    def save(self, teacher: Teacher, ticked: Collection[str]) -> list[Submission]:
        """`ticked` has the tokens of the others. One that has changed since is left undecided, and
        if that is the example, so are they all."""
        self.example.assignment.paper.take_turn()
        now = read_again([self.example, *self.others])
        if self.seen not in map(token, now):
            return []
        chosen = [each for each in now if token(each) in (self.seen, *ticked)]
        is_afresh = self.is_afresh and not self.is_keeping
        # A decision that is only kept, or only commented on, keeps its points as they are stored.
        is_as_stored = self.is_keeping or not (self.scheme.is_scheme_new or self.scheme.is_ticked)
        ticks = {} if is_as_stored and not self._has_new_ticks else as_ticks(self.ticks)
        decide(chosen, teacher, self.amendment, afresh=is_afresh, **self.given, **ticks)
        return read_again(chosen)

    def _amendment(self, changed: dict[str, Any]) -> Amendment:
        lines = changed.get("correction")
        amendment = Amendment(
            changed.get("finding") or None,
            changed.get("misconception"),
            changed.get("first_wrong"),
            None if lines is None else correction.split_steps(lines),
        )
        # Another type or step would drop the mistake's name, but it is still in its box.
        if (amendment.finding or "first_wrong" in changed) and self.cleaned_data["misconception"]:
            return replace(amendment, misconception=self.cleaned_data["misconception"])
        return amendment

    def _own_points(self, *, is_ticked: bool) -> Points | None:
        """Those in the boxes, unless they are only the suggestion."""
        is_wrong = self.amendment.finding != RIGHT
        is_scored = self.amendment != Amendment() or self.outcome.standing not in UNSCORED
        is_unaided = not self.outcome.is_judged and is_wrong and is_scored
        is_kept = self.scheme.is_ticked and not (self.is_keeping and self.scheme.is_scheme_new)
        self._has_new_ticks = bool(self.scheme.points) and (is_ticked or is_unaided)
        return self.scheme.chosen(self.cleaned_data) if self._has_new_ticks or is_kept else None

    def _require_points(self) -> None:
        """There is no mark while a point is undecided, unless the teacher types one."""
        if self.given["marks"] is not None:
            self.ticks = None if total_of(self.ticks or ()) is None else self.ticks
            return
        is_settled = self.is_keeping or self.amendment.finding == RIGHT
        if not self.scheme.points or (is_settled and self.ticks is None):
            return
        is_turned = not self.outcome.is_mistake and self.amendment != Amendment()
        if self.ticks is None and (is_turned or self.amendment.first_wrong is not None):
            self.data = {x: self.data[x] for x in self.data if x not in self.scheme.names}
            self.are_points_cleared = True
            raise forms.ValidationError(
                "You have changed what is wrong with it, so the suggested points no longer hold. "
                "Decide each point, or type a mark."
            )
        chosen = self.scheme.chosen(self.cleaned_data)
        if left := [str(point.number) for point in chosen if point.earned is None]:
            which = f"point{pluralize(left)} {get_text_list(list(left), 'and')}"
            raise forms.ValidationError(f"Decide {which} of the mark scheme, or type a mark.")

    def _needs_a_verdict(self) -> bool:
        if self.outcome.is_judged or self.amendment != Amendment():
            return False
        is_credited = self.outcome.standing is Standing.BLANK and self._marks()
        return bool(is_credited) or self.outcome.standing not in UNSCORED

    def _finding_by_mark(self) -> str:
        marks = self._marks()
        if marks is None:
            raise forms.ValidationError("Say whether it is right or wrong, or give it a mark.")
        return finding_for(marks, self.example.problem)

    def _marks(self) -> Decimal | None:
        """What the teacher has typed or ticked."""
        if self.given["marks"] is not None or self.ticks is None:
            return self.given["marks"]  # type: ignore[no-any-return]
        return Decimal(min(total_of(self.ticks) or 0, self.example.problem.total))

    def _settle_any_clash(self, *, is_remarked: bool) -> None:
        """Ask if the mark and the verdict do not fit, unless they were stored so already."""
        problem, marks, before = self.example.problem, self._marks(), outcome_of(self.example)
        base = before if self.is_keeping else self.outcome
        is_amended = self.amendment != Amendment()
        is_right = self.amendment.finding == RIGHT or not (base.is_mistake or is_amended)
        is_turned = is_right == before.is_mistake or not before.is_judged
        if marks is None or not (base.is_judged or is_amended) or not (is_turned or is_remarked):
            return
        is_left_over = is_right and not is_remarked and marks < problem.total
        if not (is_left_over or clashes(marks, problem, is_right=is_right)):
            return
        match self.data.get("meant"):
            case Meant.MARK:
                self.amendment = Amendment(finding_for(marks, problem))
            case Meant.VERDICT:
                self.given["marks"], self.ticks = None, None
            case Meant.BOTH:
                pass
            case _:
                self.clash = "right" if is_right else "wrong"
                raise forms.ValidationError(
                    f"The mark is {Mark(marks)} out of {problem.total}, but the solution is down "
                    f"as {self.clash}. Which do you mean?"
                )

    def _check(self, lines: Sequence[str]) -> None:
        """A teacher's correction is checked like any other. They have the last word."""
        evidence = evidence_for(self.example)
        result = correction.correct(evidence.problem, lines, earlier=evidence.earlier)
        if result.status is not Status.CORRECT and not result.follow_through:
            self.is_correction_doubted = True
            where = "" if result.first_wrong is None else f" at line {result.first_wrong + 1}"
            doubt = result.explanation or result.message
            self.add_error(
                "correction", f"Your mended solution does not pass the checks{where}. {doubt}"
            )


def has_new_result(submission: Submission) -> bool:
    """Whether it has come back with a verdict that the teacher can take in place of their own."""
    return submission.is_overtaken and outcome_of(submission.as_draft()).is_judged


class TextForm(Guarded, forms.Form):
    text = SolutionField(label="The student's work")

    def __init__(self, *args: Any, text: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"text": text}
        self.guard(digest(text))

    def clean_text(self) -> str:
        return tidied(self.cleaned_data["text"])
