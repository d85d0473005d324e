from typing import Any

from django import forms

from tutor.assignments.models import Problem
from tutor.intake.files.uploads import TOO_LARGE, UPLOAD_BYTES
from tutor.intake.troubles import UnreadableError
from tutor.pictures import adding
from tutor.pictures.models import ALT_CHARACTERS, Picture


class _Files(forms.FileInput):
    allow_multiple_selected = True


class PicturesField(forms.Field):
    """Its value is each file as it would be stored."""

    widget = _Files({"accept": "image/*,.heic,.heif", "data-bytes": UPLOAD_BYTES})

    def clean(self, value: Any) -> list[bytes]:
        files, jpegs = value or [], []
        if len(files) > adding.MOST_PICTURES:
            raise forms.ValidationError(adding.TOO_MANY)
        if sum(file.size for file in files) > UPLOAD_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        try:
            for file in files:
                jpegs.append(adding.encoded(file.read()))
        except UnreadableError as error:
            advice = "Use a JPEG, PNG, HEIC or WebP file."
            raise forms.ValidationError(f"{file.name}: {error} {advice}") from error
        return jpegs


class PicturesForm(forms.Form):
    """Part of the problem's page. What a page did not show is left as it is."""

    new_pictures = PicturesField(
        required=False,
        label="Add a picture",
        help_text="Choose a file, or copy a picture and paste it here.",
    )
    new_alt = forms.CharField(
        label="What it shows",
        help_text="For a student who cannot see it, such as: a triangle with sides 3, 4 and x.",
        max_length=ALT_CHARACTERS,
        required=False,
    )

    def __init__(self, *args: Any, problem: Problem, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._problem, self._held = problem, list(problem.pictures.all()) if problem.pk else []
        for each in self._held:
            self.fields[f"alt-{each.pk}"] = forms.CharField(
                label="What this shows", max_length=ALT_CHARACTERS, initial=each.alt, required=False
            )
            self.fields[f"remove-{each.pk}"] = forms.BooleanField(
                label="Remove this picture", required=False
            )

    @property
    def rows(self) -> list[tuple[Picture, forms.BoundField, forms.BoundField]]:
        return [(x, self[f"alt-{x.pk}"], self[f"remove-{x.pk}"]) for x in self._held]

    def clean(self) -> None:
        kept = [each for each in self._held if not self.cleaned_data.get(f"remove-{each.pk}")]
        if len(kept) + len(self.cleaned_data.get("new_pictures", ())) > adding.MOST_PICTURES:
            self.add_error("new_pictures", adding.TOO_MANY)

    def save(self) -> str | None:
        """Once the problem is saved. Returns a warning if others have filled it meanwhile."""
        for each in self._held:
            row = Picture.objects.filter(pk=each.pk)
            if self.cleaned_data[f"remove-{each.pk}"]:
                row.delete()
            elif alt := self.cleaned_data[f"alt-{each.pk}"]:
                row.update(alt=alt)
        try:
            for jpeg in self.cleaned_data["new_pictures"]:
                adding.attach(self._problem, jpeg, self.cleaned_data["new_alt"])
        except UnreadableError as error:
            return str(error)
        return None
