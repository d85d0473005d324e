from typing import Any

from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm

from tutor.accounts.models import Teacher


class SignInForm(AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)


class FirstAccountForm(BaseUserCreationForm):
    class Meta:
        model = Teacher
        fields = ["username"]
        help_texts = {"username": "Your email address, or a name with no spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, instance=Teacher(is_first=True, is_superuser=True), **kwargs)
        self.fields["username"].widget.attrs["autocomplete"] = "username"
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""
