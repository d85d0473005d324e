"""A model's reading of a line that the parser gave up on. The exact checks then judge that."""

from __future__ import annotations

import re
from dataclasses import replace

from correction.assisted.referral import Referral
from correction.checking.solution import check_as
from correction.llm import prompts
from correction.llm.consultation import Consultation
from correction.llm.protocol import Request
from correction.reading.digits import digits_in
from correction.records.budget import budget
from correction.records.result import Change, Result, Status

MOST_LINES = 3
TOKENS = 80
MINUS = re.compile(r"[-−–]|\b(?:minus|negative|take away|less|subtract)\b", re.IGNORECASE)
SIGNS = (r"\+", "[×*·]", "[÷/]", r"[\^²³]", "<|≤", "(?<![-=~])>|≥")
READ_AS = "The language model read this line as “{}”."


def as_the_model_reads_it(referral: Referral, talk: Consultation) -> Result | None:
    """Only if that settles it."""
    derivation = referral.checked.derivation
    own = [line.text for line in derivation.lines]
    unread = [n for n, line in enumerate(derivation.lines) if line.unread][:MOST_LINES]
    replies = talk.ask([Request(prompts.reading(own[n]), TOKENS) for n in unread])
    said = {n: " ".join(x.text.split()) for n, x in zip(unread, replies, strict=True) if x}
    read = {n: text for n, text in said.items() if text and _is_faithful(text, own[n])}
    if not read:
        return None
    with budget():
        checked = check_as(derivation.task, [read.get(n, text) for n, text in enumerate(own)])
    if any(checked.derivation.lines[n].unread for n in read):
        return None
    result = referral.again(checked).result
    is_news = result.status is Status.CORRECTED and referral.result.status is Status.FLAGGED
    is_cleared = result.status is Status.CORRECT and referral.result.status is Status.UNSURE
    if not (is_news or is_cleared) or any(x.source in read and x.marked for x in result.correction):
        return None
    steps = (
        replace(step, grounds=READ_AS.format(read[n]), marked=()) if n in read else step
        for n, step in enumerate(result.steps)
    )
    lines = (
        replace(x, text=own[x.source]) if x.change is Change.KEPT and x.source is not None else x
        for x in result.correction
    )
    return replace(result, steps=tuple(steps), correction=tuple(lines))


def _is_faithful(reading: str, line: str) -> bool:
    """It changes no number, no minus and no sign that can be made out, and brings in no letter."""
    keeps_the_signs = all(re.search(x, reading) for x in SIGNS if re.search(x, line))
    letters = set(re.findall(r"[^\W\d]", reading.replace("sqrt", "")))
    return _marks(reading) == _marks(line) and keeps_the_signs and letters <= set(line)


def _marks(text: str) -> tuple[list[str], int]:
    return [number.lstrip("-") for number in digits_in(text)], len(MINUS.findall(text))
