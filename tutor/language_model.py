"""The language model that the STEPMEND_MODEL variables describe."""

import os
from typing import Any

from correction import Assistant, ModelError, connect

OPTIONS = {
    "name": str, "api_key": str, "scorer": str, "tokens": int, "seconds": float, "at_once": int,
    "entropy_gate": float, "vision": str, "vision_name": str,
}  # fmt: skip
VARIABLES = {f"STEPMEND_MODEL_{option.upper()}": option for option in OPTIONS}


def assistant(model: str | None = None) -> Assistant | None:
    """`model` stands in for STEPMEND_MODEL. Raises ModelError for a setting that cannot work."""
    options: dict[str, Any] = {}
    for variable, option in VARIABLES.items():
        kind = OPTIONS[option]
        try:
            options |= {option: kind(text)} if (text := os.environ.get(variable)) else {}
        except ValueError:
            whole = "whole " * (kind is int)
            raise ModelError(f"{variable} must be a {whole}number.") from None
    return connect(model or os.environ.get("STEPMEND_MODEL") or "none", **options)
