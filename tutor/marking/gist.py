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


def has_same_blame(one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    """Whether they agree on the verdict and on the wrong step, which are what marks rest on."""
    first, second = gist_of(one), gist_of(other)
    return all(first.get(name) == second.get(name) for name in ("verdict", "first_wrong"))
