"""A model's sentence about the mistake, which is used only if its numbers stand up."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from correction.checking.solution import check_as
from correction.reading.digits import sizes_in
from correction.reading.task import Task
from correction.records.result import Result

LONGEST = 240
SMALL = frozenset({0, 1, 2, 100})
PLACE = re.compile(r"\b(?:line|step) \[?\d+\]?", re.IGNORECASE)
UNFIT = re.compile(r"://|www\.|\b(?:no mistake|none\b|right solution|json)", re.IGNORECASE)


def stands_up(sentence: str, task: Task, texts: Iterable[str]) -> bool:
    """Each number is in the problem or the lines, and a sum that is the model's own is true."""
    lines = list(texts)
    known = sizes_in(" ".join((task.text, *lines))) | task.world.results | SMALL
    if not len(sentence.split()) > 3 or len(sentence) > LONGEST or UNFIT.search(sentence):
        return False
    if not sizes_in(PLACE.sub("", sentence)) <= known:
        return False
    quotable = "".join("".join(lines).split())
    false = check_as(replace(task, keys=()), [sentence]).derivation.mistakes
    return all(
        "".join(sentence[slice(*fact.claim.span)].split()) in quotable
        for fact in false
        if fact.finding.link and not fact.expr.symbols
    )


def with_sentence(result: Result, sentence: str) -> Result:
    """In place of the engine's own, where that has no named cause."""
    if result.misconception or result.first_wrong is None:
        return result
    steps = list(result.steps)
    if steps[result.first_wrong].error_type:
        steps[result.first_wrong] = replace(steps[result.first_wrong], reason=sentence)
    return replace(result, explanation=sentence, steps=tuple(steps))
