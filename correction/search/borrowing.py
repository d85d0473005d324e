"""Write a guide's steps into a correction. A classmate's words are never copied."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from correction.algebra.numerals import numeral
from correction.algebra.values import tidy
from correction.checking.accounts import add_step
from correction.checking.derivation import Derivation, Fact
from correction.evidence.edits import plain
from correction.evidence.guide import Guide
from correction.evidence.quantities import Quantity
from correction.expressions.tree import numbers, relate
from correction.reading.habits import letters_in, style_of
from correction.reading.phrases import noun_after, topic
from correction.records.result import Change
from correction.search.draft import Draft, Entry
from correction.search.moves import spelled

BORROWING = 0.4
"""What an added line costs, where a dropped one costs 1."""
LONGEST_LINE = 300
"""In characters. A longer line of the teacher's is an argument of its own, and not one step."""


def borrowed(
    original: Derivation, draft: Draft, guide: Guide, lacking: Iterable[Quantity]
) -> Draft:
    for text in _lines(original, guide, lacking):
        entries = (*draft.entries, Entry(text, Change.ADDED, None, cost=BORROWING))
        draft = replace(draft, derivation=add_step(draft.derivation, text), entries=entries)
    return draft


def another_way(original: Derivation, guide: Guide) -> tuple[str, ...]:
    """A whole solution, to offer apart where the student's own cannot be mended."""
    if guide.is_quotable:
        return tuple(line.text for line in guide.derivation.lines)
    whole = all(quantity.sum for quantity in guide.route)
    return tuple(_lines(original, guide, guide.route)) if whole else ()


def _lines(original: Derivation, guide: Guide, wanted: Iterable[Quantity]) -> list[str]:
    lines = (_line(original, guide, quantity) for quantity in wanted)
    return list(dict.fromkeys(filter(None, lines)))


def _line(original: Derivation, guide: Guide, quantity: Quantity) -> str | None:
    """The guide's own line, or else the bare sum with a noun from the problem."""
    theirs = guide.derivation
    text, facts = theirs.lines[quantity.step].text, theirs.facts_of(quantity.step)
    self_contained = not any(fact.tainted or fact.condition or fact.continues for fact in facts)
    if guide.is_quotable and self_contained and len(text) <= LONGEST_LINE:
        return text
    if quantity.sum is None:
        return None
    line = spelled(
        original, relate(plain(quantity.sum), numeral(tidy(quantity.value), decimals=True))
    )
    ends = [number.span[1] for number in numbers(quantity.fact.result) if number.span]
    noun = noun_after(text, ends[-1]) if ends else ""
    return f"{line} {noun}" if noun and topic(noun) <= topic(theirs.task.text) else line


def borrowed_lines(original: Derivation, guide: Guide | None, facts: Iterable[Fact]) -> list[str]:
    """The guide's lines for some of its claims, or of a classmate's only the mathematics."""
    if guide is None:
        return []
    lines = (
        in_own_signs(original, guide.derivation.lines[fact.step].text)
        if guide.is_quotable
        and len(guide.derivation.facts_of(fact.step)) < 4
        and not fact.continues
        else spelled(original, plain(fact.expr))
        for fact in facts
    )
    return list(dict.fromkeys(lines))


def in_own_signs(original: Derivation, text: str) -> str:
    """Another's line with the student's signs for times and minus."""
    style = style_of("", (line.text for line in original.lines), in_maths=False)
    if style.latex or "\\" in text:
        return text
    is_clear = style.times != "x" or "x" not in original.task.dialect.letters | letters_in(text)
    text = text.replace(" × ", f" {style.times} ") if is_clear else text
    return text.replace("−", style.minus)
