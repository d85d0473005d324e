from contextlib import suppress
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import QuerySet
from django.utils.html import format_html

from correction import FORMS, refusal, suggest_form, suggest_topic
from tutor.assignments.labels import label_key
from tutor.assignments.models import Assignment, Paper, Problem, Stem
from tutor.assignments.parts import Parts, share_stem, stem_of
from tutor.assignments.schemes import total_of
from tutor.classes.models import SchoolClass
from tutor.guarding import Guarded, digest


def _lines(rows: int) -> forms.Textarea:
    return forms.Textarea(attrs={"rows": rows, "spellcheck": "false"})


class AssignmentForm(forms.ModelForm):
    title = forms.CharField(max_length=200, help_text="Such as Linear equations homework.")
    field_order = ["title"]

    class Meta:
        model = Assignment
        fields = ["set_on"]
        widgets = {"set_on": forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")}

    @transaction.atomic
    def save(self, commit: bool = True) -> Assignment:
        paper = self.instance.paper if self.instance.pk else Paper()
        paper.title = self.cleaned_data["title"]
        paper.save()
        self.instance.paper = paper
        assignment: Assignment = super().save(commit)
        return assignment


class SettingForm(forms.ModelForm):
    """Sets a paper to one more class."""

    class Meta:
        model = Assignment
        fields = ["school_class", "set_on"]
        labels = {"school_class": "Class"}
        widgets = AssignmentForm.Meta.widgets

    def __init__(self, *args: Any, classes: QuerySet[SchoolClass], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["school_class"]
        field.queryset = classes.exclude(assignments__paper=self.instance.paper)


class SearchForm(forms.Form):
    words = forms.CharField(required=False, max_length=200, widget=forms.SearchInput)
    topic = forms.ChoiceField(required=False)

    def __init__(self, *args: Any, topics: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["topic"]
        field.choices = [("", "Any topic"), *((each, each) for each in topics)]


class LinesField(forms.CharField):
    """A list of strings, typed one to a line."""

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


class FormSelect(forms.Select):
    """Its blank option has an id, so that the page can reword it and leave the choice alone."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if not value:
            option["attrs"]["id"] = "suggested-form"
        return option


class ProblemForm(Guarded, forms.ModelForm):
    opening = forms.CharField(
        label="Shared opening",
        help_text="What all the parts of a question, such as 3a and 3b, start from.",
        required=False,
        widget=_lines(2),
    )
    alternatives = LinesField(
        label="Other answers you accept", help_text="One a line.", required=False, widget=_lines(2)
    )
    mark_points = LinesField(
        label="Mark scheme",
        help_text="One point a line, such as M1 for 3x - 6 = 12, or 1 pt: sets up the equation.",
        required=False,
        widget=_lines(4),
    )
    required_form = forms.ChoiceField(label="Give the answer", required=False, widget=FormSelect)
    uses: forms.ModelMultipleChoiceField = forms.ModelMultipleChoiceField(
        None,
        label="Uses the answer to",
        help_text="Sound working on a wrong answer from there is not counted as a second mistake.",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = Problem
        fields = [
            "label", "opening", "text", "image_facts", "uses", "answer", "alternatives",
            "required_form", "reference", "is_models_draft", "topic", "marks", "mark_points",
            "needs_working", "teacher_marked",
        ]  # fmt: skip
        labels = {
            "text": "Problem",
            "image_facts": "Given in a diagram",
            "answer": "Key",
            "reference": "Worked solution",
            "is_models_draft": "A language model drafted this. Untick it once you have read it.",
            "needs_working": "Working must be shown",
            "teacher_marked": "Leave it for me to mark",
        }
        help_texts = {
            "label": "As on the sheet, such as 1 or 3b. All the rest is optional.",
            "text": "Plain text or LaTeX, such as Solve 3(x - 2) = 12.",
            "image_facts": "What only the diagram shows, such as AB = 7 cm.",
            "answer": "The final answer, such as x = 6.",
            "reference": (
                "One step a line. Without one, a word problem is mended from the work of "
                "students who got it right."
            ),
        }
        widgets = {
            "text": _lines(3),
            "image_facts": _lines(1),
            "answer": _lines(1),
            "reference": _lines(4),
            "topic": forms.TextInput({"list": "topics"}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        problem: Problem = self.instance
        self._parts = Parts(problem.paper)
        self.initial.setdefault("opening", problem.stem.text if problem.stem else "")
        if problem.pk:
            self.guard(digest(self.initial))
        label = self._typed("label")

        self._stem_to_join = self._unjoined_stem(label)
        if self._stem_to_join:
            self.fields["opening"].help_text = format_html(
                "Left empty, it is the same as for the other parts: “{}”", self._stem_to_join.text
            )

        uses: Any = self.fields["uses"]
        uses.queryset = problem.paper.problems.exclude(pk=problem.pk)
        if not problem.pk:
            preceding = self._parts.preceding(label)
            self.initial["uses"] = [preceding] if preceding else []

        suggested = FORMS[suggest_form(self.draft().statement)]
        demand: Any = self.fields["required_form"]
        demand.choices = [("", f"as the wording asks: {suggested}"), *FORMS.items()]

    def _typed(self, name: str) -> str:
        return str(self[name].value() or "").replace("\0", "").replace("\r\n", "\n").strip()

    def _unjoined_stem(self, label: str) -> Stem | None:
        """The opening of the question that this label puts the problem in, if that is new to it."""
        stem = stem_of(self._parts.of_question(label))
        return None if stem == self.instance.stem else stem

    def draft(self) -> Problem:
        """The problem as it is typed so far."""
        names = ("text", "image_facts", "answer", "reference", "topic", "required_form")
        stem = self._stem_to_join or Stem(text=self._typed("opening"))
        texts: dict[str, Any] = {name: self._typed(name) for name in names}
        draft = Problem(paper=self.instance.paper, stem=stem, **texts)
        for name in ("alternatives", "mark_points", "marks", "needs_working", "teacher_marked"):
            with suppress(forms.ValidationError):
                setattr(draft, name, self.fields[name].clean(self[name].value()))
        return draft

    def clean_label(self) -> str:
        label: str = self.cleaned_data["label"]
        if not label_key(label):
            raise forms.ValidationError("A label needs a number or a letter.")
        for other in self._parts.problems.values():
            if other != self.instance and label_key(other.label) == label_key(label):
                raise forms.ValidationError(f"There is already a problem {other.label}.")
        return label

    def clean_opening(self) -> str:
        opening: str = self.cleaned_data["opening"]
        if not self._stem_to_join:
            return opening
        if opening and opening.split() != self._stem_to_join.text.split():
            raise forms.ValidationError(
                "This question's other parts already have an opening. "
                "Leave this empty, or change it on one of them."
            )
        return self._stem_to_join.text

    def clean_uses(self) -> list[Problem]:
        uses: list[Problem] = list(self.cleaned_data["uses"])
        for used in uses:
            if self.instance in self._parts.before(used):
                raise forms.ValidationError(f"Problem {used} already builds on this one.")
        return uses

    def clean_mark_points(self) -> list[str]:
        lines: list[str] = self.cleaned_data["mark_points"]
        if message := refusal(Problem(mark_points=lines).for_engine(), ()):
            raise forms.ValidationError(message)
        total, marks = total_of(lines), self.cleaned_data.get("marks")
        if lines and marks not in (None, total):
            raise forms.ValidationError(
                f"These add up to {total}, but the problem has {marks} marks."
            )
        self.cleaned_data["marks"] = total or marks
        return lines

    def clean(self) -> None:
        super().clean()
        draft = self.draft()
        draft.mark_points, draft.required_form = [], ""  # Their own boxes say what is wrong.
        if message := refusal(draft.for_engine(), ()):
            raise forms.ValidationError(message)
        if not self.instance.pk and self.cleaned_data.get("topic") == "":
            self.cleaned_data["topic"] = suggest_topic(draft.statement) or ""

    @transaction.atomic
    def save(self, commit: bool = True) -> Problem:
        problem: Problem = super().save(commit)
        share_stem(problem, self.cleaned_data["opening"])
        return problem
