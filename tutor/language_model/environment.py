"""The language model that the STEPMEND_MODEL variables describe. This needs no database."""

import os
import re
from collections.abc import Callable
from typing import Any

from correction import Assistant, ModelError, connect

MODEL, NONE = "STEPMEND_MODEL", "none"
API_KEY, SENDS_WORKED = f"{MODEL}_API_KEY", f"{MODEL}_SENDS_WORKED"


def yes_or_no(text: str) -> bool:
    return bool(("no", "yes").index(text.lower()))


OPTIONS: dict[str, Callable[[str], Any]] = {
    "name": str, "api_key": str, "scorer": str, "tokens": int, "seconds": float, "at_once": int,
    "entropy_gate": float, "vision": str, "vision_name": str, "sends_worked": yes_or_no,
}  # fmt: skip
VARIABLES = {f"{MODEL}_{option.upper()}": option for option in OPTIONS}
_EXPECTED: dict[object, str] = {int: "a whole number", float: "a number", yes_or_no: "yes or no"}


def model() -> str | None:
    """None leaves the choice to the page, and NONE does not."""
    return os.environ.get(MODEL) or None


def names_a_model() -> bool:
    return model() not in (None, NONE)


def options() -> dict[str, Any]:
    """The arguments of `connect` that are set. Raises ModelError for one that cannot be read."""
    found: dict[str, Any] = {}
    for variable, option in VARIABLES.items():
        kind = OPTIONS[option]
        try:
            found |= {option: kind(text)} if (text := os.environ.get(variable)) else {}
        except ValueError:
            raise ModelError(f"{variable} must be {_EXPECTED[kind]}.") from None
    return found


def assistant(given: str | None = None) -> Assistant | None:
    """`given` stands in for STEPMEND_MODEL. Raises ModelError for a setting that cannot work."""
    return connect(given or model() or NONE, **options())


def described() -> dict[str, str]:
    """The variables that are set, fit to be stored and shown."""
    names = (name for name in (MODEL, *VARIABLES) if name != API_KEY)
    return {name: without_secrets(text) for name in names if (text := os.environ.get(name))}


def without_secrets(address: str) -> str:
    """A URL can begin with a password, and end with a key."""
    return re.split("[?#]", re.sub(r"^(.*?//)?.*@", r"\1", address, flags=re.DOTALL))[0]
