"""A model and how to use it, as a worker is given it."""

from dataclasses import dataclass, field, replace
from typing import Any

from correction import Assistant, connect
from tutor.language_model import environment
from tutor.language_model.environment import without_secrets


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A worker is started afresh whenever its plan is no longer equal to the wanted one."""

    model: str = field(repr=False)
    """A URL, or hf:NAME."""
    sends_worked: bool = False
    name: str = ""
    api_key: str = field(default="", repr=False)
    at_once: int | None = None

    @property
    def label(self) -> str:
        return environment.options().get("name") or self.name or without_secrets(self.model)

    def assistant(self) -> Assistant:
        """The variables win. Raises ModelError for a setting that cannot work."""
        chosen = {"name": self.name, "at_once": self.at_once, "sends_worked": self.sends_worked}
        options: dict[str, Any] = {name: value for name, value in chosen.items() if value}
        options |= environment.options()
        whole = connect(self.model, **options)
        assert whole
        if self.model == environment.model():
            return whole
        # `connect` gives one key to all of its servers. The page's key is for the page's address
        # alone, and the environment's for the environment's scorer and vision model.
        own = connect(self.model, name=options.get("name"), api_key=self.api_key or None)
        assert own
        return replace(whole, model=own.model)
