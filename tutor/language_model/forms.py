from copy import copy
from typing import Any

from django import forms
from django.core.validators import RegexValidator

from tutor.language_model import choosing
from tutor.language_model.environment import without_secrets
from tutor.language_model.kinds import BUILT_IN, KINDS, OLLAMA
from tutor.language_model.models import Connection, Server, Trial
from tutor.language_model.reach import Reach, host_of, reach_of


class WorkedForm(forms.Form):
    sends_worked = forms.BooleanField(label="Send the worked solution too", required=False)


class ServerForm(WorkedForm):
    """For one kind of server: the one asked for, or else the one last tested or saved."""

    address = forms.CharField(
        max_length=300, widget=forms.TextInput({"placeholder": "https://api.example.com/v1"})
    )
    name = forms.CharField(label="Model", max_length=200)
    api_key = forms.CharField(
        label="API key",
        required=False,
        max_length=4000,
        validators=[RegexValidator(r"\A[!-~]*\Z", "A key has no spaces or accents in it.")],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    has_no_key = forms.BooleanField(label="Use no key", required=False)
    at_once = forms.IntegerField(
        label="Solutions at once",
        help_text="More is quicker only if the server can work on several together.",
        min_value=1,
        max_value=256,
    )

    def __init__(self, *args: Any, kind: str | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._saved, self._tested = (
            Connection.objects.first(),
            Trial.objects.exclude(kind="").last(),
        )
        self._tested_key = self._tested.secret if self._tested else ""
        self.keyed_address = ""
        """The one for which an empty box does not mean that there is no key."""
        known: list[Server] = [each for each in (self._tested, self._saved) if each]
        self.kind = kind if kind and kind in KINDS else known[0].kind if known else OLLAMA
        self.about = KINDS[self.kind]
        self.initial = {
            "address": self.about.address,
            "at_once": self.about.at_once,
            "sends_worked": known[0].sends_worked if known else True,
        }
        if same := next((each for each in known if each.kind == self.kind), None):
            self.initial = {name: getattr(same, name) for name in Server.FIELDS}
        self.fields["name"].required = self.about.needs_name
        self.fields["name"].help_text = self.about.naming
        if self.kind == BUILT_IN:
            del self.fields["address"], self.fields["api_key"], self.fields["has_no_key"]
        else:
            self._describe_key(self._typed("address").rstrip("/"))

    def _describe_key(self, address: str) -> None:
        if held := self._key_for(address):
            which = "saved key" if held == choosing.saved_key(address) else "key that you tested"
            advice = f"Leave it empty to keep the {which}. Changing the address clears it."
        else:
            advice = "If the server needs one. It is never shown again, and is in no backup."
        self.fields["api_key"].help_text = advice
        self.initial["has_no_key"] = self._was_tested_at(address) and not self._tested_key
        if held or self._is_key_lost(address):
            self.keyed_address = address
        else:
            del self.fields["has_no_key"]

    def _was_tested_at(self, address: str) -> bool:
        return bool(self._tested and self._tested.address == address)

    def _key_for(self, address: str) -> str:
        """A key is only ever found by the address that it was entered for."""
        return (self._was_tested_at(address) and self._tested_key) or choosing.saved_key(address)

    def _is_key_lost(self, address: str) -> bool:
        """By a restore, or by what was done in another tab since this form was opened."""
        is_saved = self._saved and self._saved.address == address
        is_expected = address and self.data.get("keyed_address") == address
        is_due = is_expected or (is_saved and choosing.lacks_its_key())
        return bool(is_due and not self._key_for(address))

    @property
    def reach(self) -> Reach | None:
        """Of what is in the boxes."""
        return reach_of(self._typed("address"), self.kind, self._typed("name"))

    @property
    def is_in_the_clear(self) -> bool:
        address = self._typed("address")
        return address.lower().startswith("http:") and reach_of(address) is Reach.INTERNET

    def _typed(self, name: str) -> str:
        return (self[name].value() or "").strip() if name in self.fields else ""

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors and "api_key" in self.fields:
            # The browser keeps its own box, so the key is neither lost nor sent back.
            self.fields["api_key"].widget.attrs["hx-preserve"] = True

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if (public := without_secrets(address)) != address:
            self.data = copy(self.data)
            self.data["address"] = public  # type: ignore[index]
            raise forms.ValidationError(
                "An address is shown and backed up, so it cannot hold a password or anything "
                "after a “?”. That part has been taken out. A key goes in the box below."
            )
        if not (host_of(address) and address.isascii() and address.isprintable()) or " " in address:
            example = self.about.address or "https://api.example.com/v1"
            raise forms.ValidationError(f"Give an address such as {example}.")
        return address.rstrip("/")

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or self.kind == BUILT_IN or data["api_key"] or data.get("has_no_key"):
            return
        data["api_key"] = self._key_for(data["address"])
        if self._is_key_lost(data["address"]):
            self.add_error("api_key", "Enter the key again, or tick “Use no key”.")

    @property
    def secret(self) -> str:
        return str(self.cleaned_data.get("api_key", ""))

    @property
    def server(self) -> dict[str, Any]:
        given = {"kind": self.kind, "address": ""} | self.cleaned_data
        return {name: given[name] for name in Server.FIELDS}
