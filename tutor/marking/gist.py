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
    return {
        "verdict": "wrong",
        "first_wrong": output.get("first_wrong"),
        "mended": [line["text"] for line in output.get("correction", ())],
        "another_way": list(output.get("another_way", ())),
    }
