"""Forms that save only over what their page showed, however long it has been open."""

import json
from contextlib import suppress
from hashlib import sha256
from typing import Any

from django import forms


def digest(*things: Any) -> str:
    return sha256(json.dumps(things, sort_keys=True, default=str).encode()).hexdigest()[:12]


class Guarded(forms.BaseForm):
    """For a form whose page includes parts/guard.html."""

    def guard(self, seen: str) -> None:
        """Call this once the initial values are set, with a name for what is stored now.

        If the page showed something else, the form shows what is stored, except in the boxes that
        the teacher had changed. So nothing is saved, and nothing has to be typed again.
        """
        self.seen = seen
        boxes = {x: field.prepare_value(self.initial.get(x)) for x, field in self.fields.items()}
        self.shown = json.dumps({name: _as_text(value) for name, value in boxes.items()})
        self.has_moved_on = self.is_bound and self.data.get("seen", seen) != seen
        if self.has_moved_on:
            before = self._shown_before()
            sent = {name: self[name].data for name in self.fields if name in before}
            typed = {name: value for name, value in sent.items() if _as_text(value) != before[name]}
            self.initial, self.is_bound = {**self.initial, **typed}, False

    @property
    def is_refused(self) -> bool:
        return self.has_moved_on or bool(self.errors)

    def _shown_before(self) -> dict[str, Any]:
        with suppress(TypeError, ValueError):
            return dict(json.loads(self.data.get("shown", "")))
        return {}


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(sorted(map(str, value)))
    return "" if value is None or value is False else str(value).replace("\r\n", "\n").strip()
