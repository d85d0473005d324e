from typing import Any

from django import forms
from django.db.models import QuerySet

from tutor.accounts.models import Teacher
from tutor.classes.models import SchoolClass, Student
from tutor.fields import StudentField


class ClassForm(forms.ModelForm):
    class Meta:
        model = SchoolClass
        fields = ["name"]
        labels = {"name": "Class name"}
        help_texts = {"name": "As on your timetable, such as 9B Maths."}


class TeachersForm(forms.ModelForm):
    teachers = forms.ModelMultipleChoiceField(
        Teacher.objects.filter(is_active=True),
        widget=forms.CheckboxSelectMultiple,
        help_text="Each can see and change everything in this class.",
        error_messages={"required": "A class needs at least one teacher."},
    )

    class Meta:
        model = SchoolClass
        fields = ["teachers"]


class StudentForm(forms.ModelForm):
    section = forms.CharField(
        max_length=200, required=False, help_text="Such as a group or a period."
    )

    class Meta:
        model = Student
        fields = ["name", "school_id", "email"]


class MoveForm(forms.Form):
    def __init__(self, *args: Any, classes: QuerySet[SchoolClass], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["to"] = forms.ModelChoiceField(
            classes, label="Move to", empty_label="No class: they have left", required=False
        )


class MergeForm(forms.Form):
    def __init__(self, *args: Any, students: QuerySet[Student], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["kept"] = StudentField(students, label="Is the same person as")
