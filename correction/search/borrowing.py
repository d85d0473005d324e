"""Write a guide's steps into a correction. A classmate's words are never copied."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from correction.algebra.floats import estimate
from correction.algebra.numerals import numeral
from correction.algebra.values import tidy
from correction.checking.accounts import add_step
from correction.checking.by_world import agree
from correction.checking.derivation import Derivation, Fact
from correction.checking.origins import CONSTANTS
from correction.evidence.case import Case
from correction.evidence.edits import plain
from correction.evidence.guide import Guide
from correction.evidence.quantities import Quantity
from correction.expressions.tree import is_statement, numbers, relate
from correction.mending.replay.amounts import is_amount
from correction.reading.digits import digits_in
from correction.reading.habits import letters_in, style_of
from correction.reading.lines import read
from correction.reading.phrases import noun_after, topic
from correction.records.result import Change
from correction.search.draft import Draft, Entry
from correction.search.moves import spelled

MOST_SOURCES = 2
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


def with_sources(case: Case, entries: Sequence[Entry]) -> Sequence[Entry]:
    """With the worked solution's line for each value that a mended sum takes from it."""
    guide, original = case.guide, case.derivation
    place = next((n for n, x in enumerate(entries) if x.change is Change.FIXED), None)
    if not (guide and guide.is_quotable) or place is None or original.task.is_formal:
        return entries
    worked, texts = guide.derivation, [x.text for x in entries[: place + 1] if x.text]
    new = _brought_in(case, texts, entries[place].source or 0)
    giving = (f for f in worked.facts if is_amount(f.result) and abs(estimate(f.result)) in new)
    steps = sorted({fact.step for fact in giving} - {-1, len(worked.lines) - 1})
    lines = [in_own_signs(original, worked.lines[n].text) for n in steps[:MOST_SOURCES]]
    added = [Entry(line, Change.ADDED, None, cost=BORROWING) for line in lines if line not in texts]
    return [*entries[:place], *added, *entries[place:]]


def _brought_in(case: Case, texts: Sequence[str], source: int) -> set[float]:
    """The numbers that the last of these lines calculates with, and that nothing above it has."""
    task = case.derivation.task
    if texts[-1].lstrip().startswith("=") or any(
        f.step == source for f in case.derivation.mistakes
    ):
        return set()
    had = [*map(float, digits_in(" ".join((task.text, *texts[:-1])))), *map(float, task.numbers)]
    had += (*case.written[source], *map(float, CONSTANTS))
    claims = read(texts[-1], task.dialect).claims
    sides = ([x for x in c.expr.args if numbers(x)] if is_statement(c.expr) else [] for c in claims)
    used = {float(n.value) for each in sides for x in each[:1] if x.core.args for n in numbers(x)}
    return {x for x in used if not any(agree(x, y) for y in had)}
