from django import forms

from tutor.classes.models import SchoolClass, Student


class ClassForm(forms.ModelForm):
    class Meta:
        model = SchoolClass
        fields = ["name"]
        labels = {"name": "Class name"}
        help_texts = {"name": "As on your timetable, such as 9B Maths."}


class StudentForm(forms.ModelForm):
    class Meta:
        model = Student
        fields = ["name", "school_id", "email"]
