from collections.abc import Iterable
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Q, QuerySet

from tutor.accounts.models import Teacher
from tutor.classes.models import Alias, Enrolment, SchoolClass, Student
from tutor.classes.students import save_edited
from tutor.fields import StudentField
from tutor.folding import folded
from tutor.guarding import Guarded, digest


class ClassForm(forms.ModelForm):
    class Meta:
        model = SchoolClass
        fields = ["name"]
        labels = {"name": "Class name"}
        help_texts = {"name": "As on your timetable, such as 9B Maths."}


class TeachersForm(Guarded, forms.Form):
    def __init__(self, *args: Any, school_class: SchoolClass, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        present = list(school_class.teachers.values_list("pk", flat=True))
        self.fields["teachers"] = forms.ModelMultipleChoiceField(
            Teacher.objects.filter(Q(is_active=True) | Q(pk__in=present)),
            widget=forms.CheckboxSelectMultiple,
            help_text="Each can see and change everything in this class.",
            error_messages={"required": "A class needs at least one teacher."},
        )
        self.initial = {"teachers": present}
        self.guard(digest(present))


class AliasesField(forms.ModelMultipleChoiceField):
    def label_from_instance(self, alias: Any) -> str:
        kind = {"school_id": "student ID", "canvas_id": "Canvas ID"}.get(alias.field, alias.field)
        return f"{alias} ({kind}{', from before you changed it' * alias.is_former})"


def _holder_of(school_id: str, students: Iterable[Student]) -> Student | None:
    plain = school_id.casefold().lstrip("0")
    return next(
        (x for x in students if plain and x.school_id.casefold().lstrip("0") == plain), None
    )


class StudentForm(forms.ModelForm):
    section = forms.CharField(
        max_length=200, required=False, help_text="Such as a group or a period."
    )

    class Meta:
        model = Student
        fields = ["name", "school_id", "email"]

    def __init__(self, *args: Any, school_class: SchoolClass, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._classmates = school_class.current_students().exclude(pk=self.instance.pk)
        if self.instance.pk and self.instance.aliases.exists():
            self.fields["forgotten"] = AliasesField(
                self.instance.aliases.all(),
                label="Imports also know them as",
                help_text="Tick any that is not theirs, to forget it.",
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )

    def clean_school_id(self) -> str:
        school_id: str = self.cleaned_data["school_id"]
        if "school_id" in self.changed_data and (holder := _holder_of(school_id, self._classmates)):
            raise forms.ValidationError(f"{holder} has this ID. Change or clear theirs first.")
        return school_id

    @transaction.atomic
    def save_in(self, enrolment: Enrolment) -> bool:
        """False, with an error, if they are new and nothing tells them from a classmate."""
        student, school_class = self.instance, enrolment.school_class
        school_class.take_turn()
        alike = school_class.current_students().filter(
            folded_name=folded(student.name), school_id=student.school_id, email=student.email
        )
        if not student.pk and alike.exists():
            self.add_error(
                None,
                f"{student} is in this class already. For another student of that name, "
                "give an ID, an email or a middle initial.",
            )
            return False
        Alias.objects.filter(pk__in=self.cleaned_data.get("forgotten", ())).delete()
        save_edited(student)
        enrolment.section = self.cleaned_data["section"]
        enrolment.save()
        return True


class MoveForm(forms.Form):
    def __init__(
        self, *args: Any, student: Student, classes: QuerySet[SchoolClass], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self._student = student
        self.fields["to"] = forms.ModelChoiceField(
            classes, label="Move to", empty_label="No class: they have left", required=False
        )

    def clean_to(self) -> SchoolClass | None:
        to: SchoolClass | None = self.cleaned_data["to"]
        others = to.current_students().exclude(pk=self._student.pk) if to else ()
        if holder := _holder_of(self._student.school_id, others):
            raise forms.ValidationError(
                f"{holder}, in {to}, has the same student ID. Change one of the IDs first, or "
                "merge the two if they are one person."
            )
        return to


class MergeForm(forms.Form):
    def __init__(
        self, *args: Any, students: QuerySet[Student], within: SchoolClass, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.fields["kept"] = StudentField(students, within, label="Is the same person as")
