"""As much of a finding as decides what a student is told."""

from collections.abc import Mapping
from typing import Any

from correction import Status


def gist_of(output: Mapping[str, Any]) -> dict[str, Any]:
    """Two findings with one gist differ only in wording, or in what the mistake is called."""
    status = output.get("status")
    if status == Status.CORRECT or output.get("follow_through"):
        return {"verdict": "right" if status == Status.CORRECT else "follows"}
    if status not in (Status.CORRECTED, Status.FLAGGED):
        return {"verdict": None}
    told = ("first_wrong", "answer", "another_way")
    return {"verdict": "wrong", **{name: output.get(name) for name in told}}
