from django import forms

from tutor.exports.feedback import Level

LAYOUTS = {"pages": "A page for each student", "slips": "Slips to cut up"}


class HandBackForm(forms.Form):
    level = forms.TypedChoiceField(
        label="For a mistake",
        choices=Level.choices,
        coerce=Level,
        initial=Level.HINT,
        widget=forms.RadioSelect,
    )
    with_drafts = forms.BooleanField(
        label="Include the drafts that I have not reviewed", required=False
    )
    layout = forms.ChoiceField(choices=LAYOUTS.items(), initial="pages", widget=forms.RadioSelect)
    with_practice = forms.BooleanField(
        label="Add room to correct each mistake, and a fresh question", required=False, initial=True
    )
    skips_unknown = forms.BooleanField(label="Leave out students with no Canvas ID", required=False)
    worksheet = forms.FileField(label="Moodle's grading worksheet", required=False)
    skips_missing = forms.BooleanField(label="Leave out students who are not in it", required=False)
