"""What a preview asks, and what the teacher has answered so far."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

Options = Mapping[str, str]
"""What each value is called on the page."""


@dataclass(frozen=True)
class Ask:
    name: str
    label: str
    options: Options
    value: str


@dataclass(frozen=True)
class Choices:
    answers: Mapping[str, str]

    def ask(self, about: object, label: str, options: Options, default: str = "") -> Ask:
        """An answer stands only while the same thing is asked about, and it is still an option."""
        name = field_name(about)
        answer = self.answers.get(name, default)
        return Ask(name, label, options, answer if answer in options else default)

    def typed(self, about: object) -> str:
        return self.answers.get(field_name(about), "").replace("\0", "").strip()


def field_name(about: object) -> str:
    return f"ask-{sha256(repr(about).encode()).hexdigest()[:16]}"
