from collections import Counter
from typing import Any

from django import forms
from django.db.models import Q

from tutor.assignments.models import Assignment
from tutor.classes.models import Student
from tutor.fields import StudentField
from tutor.folding import folded
from tutor.stacks import placing
from tutor.stacks.models import Booklet, Layout, Leftover
from tutor.stacks.overview import Overview, pages_of


class PrintForm(forms.Form):
    who = forms.ChoiceField(label="Print a named booklet for")
    spares = forms.IntegerField(label="Spares, with no name", min_value=0, max_value=100, initial=2)
    both_sides = forms.BooleanField(
        label="I am printing on both sides, so start each booklet on a new sheet", required=False
    )

    def __init__(self, *args: Any, assignment: Assignment, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._students = list(assignment.school_class.current_students())
        assignment.school_class.tell_apart(self._students)
        who: Any = self.fields["who"]
        who.choices = [("all", "Everyone"), ("none", "Nobody")]
        who.choices += [(each.pk, str(each)) for each in self._students]

    @property
    def students(self) -> list[Student]:
        return [
            each for each in self._students if self.cleaned_data["who"] in ("all", str(each.pk))
        ]

    def clean(self) -> None:
        if not self.errors and not (self.students or self.cleaned_data["spares"]):
            raise forms.ValidationError("That is no booklets. Choose a student, or some spares.")


class PlaceForm(forms.Form):
    """For a page that the teacher can recognise, though Stepmend could not."""

    def __init__(self, *args: Any, leftover: Leftover, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.leftover, assignment = leftover, leftover.assignment
        school_class, owner = (
            assignment.school_class,
            leftover.booklet and leftover.booklet.student_id,
        )
        students = Q(pk__in=school_class.current_students()) | Q(pk=owner)
        self.fields["student"] = StudentField(Student.objects.filter(students), school_class)
        longest = max(assignment.layouts.values_list("page_count", flat=True), default=1)
        self.fields["number"] = forms.IntegerField(
            label="Page", min_value=1, max_value=longest, disabled=bool(leftover.number)
        )
        self.initial = {
            "student": owner,
            "number": leftover.number or (1 if longest == 1 else None),
        }

    def clean(self) -> None:
        if self.errors:
            return
        student, number = self.cleaned_data["student"], self.cleaned_data["number"]
        fitting = self._fitting_layouts()
        layouts = fitting or list(self.leftover.assignment.layouts.all())
        theirs = Booklet.objects.filter(layout__in=layouts, student=student)
        begun = theirs.filter(scan__isnull=False)
        own = theirs.filter(pk=self.leftover.booklet_id or 0).first()
        self._booklet = own or begun.last() or theirs.last()
        self._layout: Layout = self._booklet.layout if self._booklet else layouts[-1]
        # After the paper has been edited, only the code could say where this page's boxes are.
        possible = {each.layout for each in begun} or layouts
        self._is_straight = self.leftover.is_straight and bool(fitting) and len(possible) == 1
        if number > self._layout.page_count:
            self.add_error("number", f"Their booklet has {self._layout.page_count} pages.")
        elif begun.filter(layout=self._layout, scan__pages__number=number).exists():
            self.add_error("number", f"{student} has page {number} already.")

    def _fitting_layouts(self) -> list[Layout]:
        """Another's boxes would cut the wrong parts from it, and could take in the name."""
        leftover = self.leftover
        if leftover.booklet:
            return [leftover.booklet.layout]
        is_drawn = leftover.reason != Leftover.Reason.NO_CODE
        layouts = leftover.assignment.layouts
        return list(layouts.filter(is_drawn=is_drawn)) if leftover.is_straight else []

    def save(self) -> None:
        leftover, student = self.leftover, self.cleaned_data["student"]
        booklet = self._booklet or self._layout.booklets.create(student=student)
        number, image = self.cleaned_data["number"], leftover.read()
        placing.place(booklet, number, image, leftover.digest, is_straight=self._is_straight)
        leftover.delete()


class NamesForm(forms.Form):
    """Whose each script is. Enough of a name to tell it from the others will do."""

    def __init__(self, *args: Any, assignment: Assignment, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.assignment, self._scripts = assignment, Overview(assignment).scripts
        self._scripts.sort(key=lambda each: each.student is not None)
        students = list(assignment.school_class.current_students())
        assignment.school_class.tell_apart(students)
        self.students = {str(each): each for each in students}
        for each in self._scripts:
            box = forms.TextInput({"list": "students", "autocomplete": "off"})
            self.fields[f"script-{each.pk}"] = forms.CharField(
                label="Whose is this?", required=False, initial=each.student or "", widget=box
            )

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "script": each,
                "pages": pages_of(each),
                "field": self[f"script-{each.pk}"],
                "was": self.data.get(f"was-{each.pk}", each.student or ""),
            }
            for each in self._scripts
        ]

    def clean(self) -> None:
        """A box that the teacher did not change leaves what is stored, however old their page."""
        self._owners: dict[Booklet, Student | None] = {}
        for script in self._scripts:
            typed = self.cleaned_data.get(name := f"script-{script.pk}", "")
            if name in self.data and typed != self.data.get(f"was-{script.pk}", ""):
                try:
                    self._choose(script, typed)
                except forms.ValidationError as error:
                    self.add_error(name, error)
        self._refuse_doubles()

    def save(self) -> None:
        placing.give(self.assignment, self._owners)

    def _choose(self, script: Booklet, typed: str) -> None:
        student = self._named(typed) if typed else None
        is_worked_on = script.scan and script.scan.submissions.filter(reversals__isnull=False)
        if student is None and is_worked_on:
            raise forms.ValidationError("You have marked some of this, so it needs a name.")
        if student != script.student:
            self._owners[script] = student

    def _named(self, typed: str) -> Student:
        words = folded(typed).split()
        exact = [x for name, x in self.students.items() if folded(name) == folded(typed)]
        begun = [
            student
            for name, student in self.students.items()
            if all(any(part.startswith(word) for part in folded(name).split()) for word in words)
        ]
        if len(found := exact or begun) == 1:
            return found[0]
        who = f"{len(found)} students. Type more of it" if found else "nobody in this class"
        raise forms.ValidationError(f"That name fits {who}.")

    def _refuse_doubles(self) -> None:
        def pages(script: Booklet) -> list[tuple[Student | None, int, int | None]]:
            student = self._owners.get(script, script.student)
            return [(student, script.layout_id, page.number) for page in pages_of(script)]

        counts = Counter(page for script in self._scripts for page in pages(script))
        for script, student in self._owners.items():
            if student and any(counts[page] > 1 for page in pages(script)):
                self.add_error(
                    f"script-{script.pk}",
                    f"{student} has another script here. Change its name, or delete it.",
                )
