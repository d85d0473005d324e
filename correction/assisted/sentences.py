"""A model's sentence about the mistake, which is used only if its numbers stand up."""

from __future__ import annotations

import re
from dataclasses import replace

from correction.assisted.vetting import Offer
from correction.checking.derivation import Derivation
from correction.checking.origins import CONSTANTS
from correction.checking.solution import check_as
from correction.reading.digits import sizes_in
from correction.reading.phrases import spelled_numbers

LONGEST = 240
PLACE = re.compile(r"\b(?:line|step) \[?(\d+)\]?", re.IGNORECASE)
UNFIT = re.compile(
    r"://|[a-z]\.[a-z]{2}|\b(?:no mistake|none\b|right solution|json)", re.IGNORECASE
)


def checked_sentence(original: Derivation, offer: Offer) -> str:
    """Nothing, unless its numbers are those of the problem, the wrong line or the mended one."""
    sentence, task, step = offer.sentence, original.task, offer.step
    if len(sentence.split()) < 4 or len(sentence) > LONGEST or UNFIT.search(sentence):
        return ""
    mended = (x.text or "" for x in offer.attempt.draft.entries if x.source in (step, None))
    lines = " ".join((original.lines[step].text, *mended))
    known = sizes_in(f"{task.text} {lines}") | {*map(float, CONSTANTS), 0, 1, 2}
    known |= set(map(float, spelled_numbers(f"{task.text} {lines}")))
    said = sizes_in(PLACE.sub("", sentence)) | set(map(float, spelled_numbers(sentence)))
    if not said <= known or any(n != str(step + 1) for n in PLACE.findall(sentence)):
        return ""
    false = check_as(replace(task, keys=()), [sentence]).derivation.mistakes
    sums = (sentence[slice(*x.claim.span)] for x in false if x.finding.link and not x.expr.symbols)
    are_quoted = all("".join(each.split()) in "".join(lines.split()) for each in sums)
    return sentence if are_quoted else ""
