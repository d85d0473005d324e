"""A range with the key's numbers, that includes more of them or fewer."""

import re
from dataclasses import replace

from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.derivation import Derivation
from correction.reading.digits import digits_in

CLOSED = re.compile(
    r"[≤≥⩽⩾]|[<>]=|=<|\\[lg]eq?(?:slant)?\b|\[(?! ?[-−]? ?(?:∞|\\?inf))|(?<![∞fy])\]"
)
OPEN = re.compile(r"[<>](?!=)|\((?=[^()]*,)|(?<=\d)\)")
IN_WORDS = re.compile(r"(?i)inclu|exclu|equal|except|not\b|≠|!=|\\ne|=/=|\].*\[.*\[|^\W*\]|\[\W*$")


def examine(derivation: Derivation, outcome: Outcome) -> Outcome | None:
    is_missed = outcome.arrival is Arrival.UNKNOWN and len(derivation.lines) - 1 in misjudged(
        derivation
    )
    return replace(outcome, arrival=Arrival.MISSED, doubt=None) if is_missed else None


def misjudged(derivation: Derivation) -> list[int]:
    key = "".join(each.text for each in derivation.task.keys[:1])
    return [n for n, line in enumerate(derivation.lines) if _has_other_ends(line.text, key)]


def _has_other_ends(own: str, key: str) -> bool:
    are_ranges = all(
        (CLOSED.search(x) or OPEN.search(x)) and not IN_WORDS.search(x) for x in (own, key)
    )
    is_alike = sorted(digits_in(key)) == sorted(digits_in(own)) and bool(
        re.search(r"[<>≤≥\[∞]", key)
    )
    return are_ranges and is_alike and len(CLOSED.findall(key)) != len(CLOSED.findall(own))
