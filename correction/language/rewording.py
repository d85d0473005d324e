"""Keep a mended line's words in agreement with its mathematics."""

from __future__ import annotations

import re
from collections.abc import Sequence

from correction.expressions.tree import Expr, Op
from correction.language.cues import MISGIVING

IRREGULAR = ("s", "u", "ie", "xe", "che", "she", "sse", "ve", "time")
"""Before a final s, these are not simply a singular: boxes, loaves, times, plus."""
COMMENTARY = re.compile(
    r"\s+\((?:(?=[^()]*[a-z]{3})[^()\d=<>]*|(?=[^()]*[a-z]{2} [a-z]{2})[^()=<>]*)\)\s*$"
    r"|(?:\\q?quad|\\ |\s)+\\left\(\\(?:div|times)[^()]*\)\s*$"
    r"|,?\s+both [a-z ]+$"
    r"|,?\s+(?:because|since|as (?:you|it|they|there|the|we)|cos|coz|cuz|bc|b/c) "
    r"[a-z][^=]*?(?=\.?\s*$)"
)


def without_annotations(text: str) -> str:
    """A calculator's note such as <<2*6=12>> repeats a sum that has changed."""
    return re.sub("<<[^<>]*>>", "", text)


def without_commentary(text: str) -> str:
    """A closing note such as "(multiply first)" describes the mistake, so it goes with it."""
    return COMMENTARY.sub("", text)


def without_misgivings(text: str) -> str:
    return MISGIVING.sub("", text)


def without_hedge(lead: str) -> str:
    """The words before a value that is no longer rounded."""
    return re.sub(r"\b(?:about|nearly|almost|roughly|around|approx\w*\.?)\\? (?=[$£€]?$)", "", lead)


def other_choice(conclusion: str, problem: str, key: str) -> list[tuple[str, str]]:
    """The swap that makes "London is cheaper" name the place or person that the key does."""
    names = {name.lower(): name for name in re.findall(r"(?<=[a-z,] )[A-Z][a-z]{2,}", problem)}
    said, wanted = (names.keys() & re.findall("[a-z]+", x.lower()) for x in (conclusion, key))
    is_rival = len(said) == len(wanted) == 1 and said != wanted
    return [(min(said), min(wanted))] if is_rival else []


VERBS = {
    Op.ADD: ("add", "adds", "added", "adding"),
    Op.SUB: ("subtract", "subtracts", "subtracted", "subtracting"),
    Op.MUL: ("multiply", "multiplies", "multiplied", "multiplying"),
    Op.DIV: ("divide", "divides", "divided", "dividing"),
}


def _operations(exprs: Sequence[Expr]) -> set[Op]:
    return {
        node.op
        for expr in exprs
        for node in expr.walk()
        if node.op in VERBS and not (node.op is Op.MUL and not node.text)
    }


def reworded(
    text: str, words: Sequence[tuple[str, str]], old: Sequence[Expr], new: Sequence[Expr]
) -> str:
    """Swap the words that a rule names, and any verb for an operation that is no longer done."""
    swaps = dict(words)
    gone, come = _operations(old) - _operations(new), _operations(new) - _operations(old)
    if len(gone) == len(come) == 1:
        swaps = dict(zip(VERBS[gone.pop()], VERBS[come.pop()], strict=True)) | swaps
    if not swaps:
        return text

    def swapped(found: re.Match[str]) -> str:
        word = swaps[found[0].lower()]
        return word.capitalize() if found[0][0].isupper() else word

    return re.sub(
        rf"(?<!\\)\b(?:{'|'.join(map(re.escape, swaps))})\b", swapped, text, flags=re.IGNORECASE
    )


def with_plurals(new: str, old: str, problem: str) -> str:
    """Where a number became 1, or stopped being 1, its noun follows: 1 hour, 28 pieces."""

    def agreeing(found: re.Match[str]) -> str:
        count, noun, plural = found.groups()
        if count == "1" and plural and f"1 {noun}s" not in old and not noun.endswith(IRREGULAR):
            return f"1 {noun}"
        was_one = re.search(rf"(?<![\d.,/])1 {noun}\b", old) and found[0] not in old
        return (
            f"{count} {noun}s" if count != "1" and was_one and f"{noun}s" in problem else found[0]
        )

    return re.sub(r"(?<![\d.,/])(\d[\d.,]*) ([a-z]{3,}?)(s?)\b", agreeing, new)
