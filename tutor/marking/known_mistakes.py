"""Naming a mistake as the teacher did when they last met its answer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tutor.marking.gist import gist_of


class KnownMistake(NamedTuple):
    answer: str
    misconception: str
    error_type: str


def with_known_name(output: dict[str, Any], known: Sequence[KnownMistake]) -> dict[str, Any]:
    """Only work that was found wrong is named. The verdict and the wrong step stay."""
    named = {each.answer: each for each in known}.get(output["own_answer"])
    if not named or gist_of(output)["verdict"] != "wrong":
        return output
    label = {
        "misconception": named.misconception,
        "error_type": named.error_type or output["error_type"],
    }
    steps = [x | label if n == output["first_wrong"] else x for n, x in enumerate(output["steps"])]
    hint = output["hint"] if named.misconception == output["misconception"] else None
    return output | label | {"steps": steps, "hint": hint, "is_named_by_rule": True}
