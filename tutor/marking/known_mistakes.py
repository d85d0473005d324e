"""Naming a mistake as the teacher did when they last met its answer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from correction import MISCONCEPTIONS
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
    advice = {} if named.misconception == output["misconception"] else without_the_name(output)
    return output | label | advice | {"steps": steps, "is_named_by_rule": True}


def without_the_name(output: dict[str, Any]) -> dict[str, Any]:
    """What goes when a mistake is renamed: its hint, and an explanation that uses the old name."""
    name, explanation = MISCONCEPTIONS.get(output["misconception"]), output["explanation"]
    is_named = name and explanation and name.casefold() in explanation.casefold()
    return {"hint": None, "explanation": None if is_named else explanation}
