from datetime import date

from django import forms
from django.utils import timezone

from tutor.privacy.models import Retention


class RetentionForm(forms.ModelForm):
    class Meta:
        model = Retention
        fields = ["months"]
        labels = {"months": "Months to keep it"}
        help_texts = {"months": "Leave it empty to keep work until someone deletes it."}


class CutOffForm(forms.Form):
    before = forms.DateField(
        label="Set before",
        widget=forms.DateInput({"type": "date"}),
        help_text="Such as the first day of this school year.",
    )

    def clean_before(self) -> date:
        day: date = self.cleaned_data["before"]
        if day > timezone.localdate():
            raise forms.ValidationError("That day is still to come.")
        return day
