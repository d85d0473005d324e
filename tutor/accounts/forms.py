from typing import Any, cast

import axes.utils
from django import forms
from django.contrib.auth import forms as auth

from tutor.accounts.models import Teacher, teachers_called

USERNAME_HELP = "An email address, or a name with no spaces."


class Worded(forms.BaseForm):
    """Django's forms about passwords, in fewer words."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for name, field in self.fields.items():
            field.label_suffix = ""
            if name.endswith("password1"):
                field.help_text = "At least 8 characters, and not a common password."
            elif name.endswith("password2"):
                field.label, field.help_text = "Password again", ""


class SignInForm(Worded, auth.AuthenticationForm):
    def clean_username(self) -> str:
        """As it is stored, so that every spelling also shares one count of failed tries."""
        found = teachers_called(typed := self.cleaned_data["username"])
        return found[0].username if len(found) == 1 else str(typed)


class ChangePasswordForm(Worded, auth.PasswordChangeForm):
    pass


class SetPasswordForm(Worded, auth.SetPasswordForm):
    def save(self, commit: bool = True) -> Any:
        axes.utils.reset(username=self.user.get_username())
        return super().save(commit)


class FirstAccountForm(Worded, auth.BaseUserCreationForm):
    class Meta:
        model = Teacher
        fields = ["username"]
        help_texts = {"username": USERNAME_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        first = Teacher(is_first=True, is_superuser=True, is_administrator=True)
        super().__init__(*args, instance=first, **kwargs)
        self.fields["username"].widget.attrs["autocomplete"] = "username"


class InvitationForm(forms.ModelForm):
    class Meta:
        model = Teacher
        fields = ["username"]
        help_texts = {"username": USERNAME_HELP}

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if teachers_called(username):
            raise forms.ValidationError("A teacher has this username already.")
        return username


class AccountForm(forms.ModelForm):
    heir: forms.ModelChoiceField = forms.ModelChoiceField(
        None,
        required=False,
        label="Share their classes with",
        empty_label="Nobody",
        help_text="For when a teacher is away, or has left.",
    )

    class Meta:
        model = Teacher
        fields = ["is_active", "is_administrator"]
        labels = {"is_active": "Can sign in", "is_administrator": "Is an administrator"}
        help_texts = {"is_active": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        heir = cast(forms.ModelChoiceField, self.fields["heir"])
        heir.queryset = Teacher.objects.filter(is_active=True).exclude(pk=self.instance.pk)
