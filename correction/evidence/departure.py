"""Find where a solution leaves every right way to the answer, and which way is nearest its own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from correction.evidence.guide import Guide
from correction.evidence.quantities import Quantity, value_in
from correction.evidence.redirection import Redirector
from correction.evidence.working import Working
from correction.reading.claim import Cue
from correction.reading.phrases import question_of, topic

PLAINLY_ANOTHER = 0.6
"""A sentence this like the guide's for another value is about that value."""
CLEAR_LEAD = 0.25
"""How much better a sentence must fit another value than its own."""


def nearest(working: Working, guides: Sequence[Guide]) -> Guide:
    """The guide that has most of the solution's values and sums. Among equals, the first."""
    sums = {frozenset(quantity.operands) for quantity in working.quantities}

    def closeness(guide: Guide) -> int:
        values = sum(guide.has(quantity.value) for quantity in working.quantities)
        shared = sum(frozenset(quantity.operands) in sums for quantity in guide.route)
        unworked = sum(quantity.sum is None for quantity in guide.route)
        return 2 * values + shared - unworked + guide.is_quotable

    return max(guides, key=closeness)


def departure(working: Working, guides: Sequence[Guide]) -> Quantity | None:
    """The first quantity that no guide bears out, unless it leads to one that a guide has."""
    proven = {
        source
        for quantity in working.quantities
        if any(guide.works_out(working, quantity) for guide in guides)
        and not working.goes_round(quantity)
        for source in working.behind(quantity)[:-1]
        if source.sum
    }
    guide = nearest(working, guides)
    for quantity in working.quantities:
        if quantity in proven or not (quantity.is_worked or working.users(quantity)):
            continue
        unheard_of = not any(other.bears_out(working, quantity) for other in guides)
        if unheard_of or _is_passed_off(working, quantity, guide):
            return quantity
    return None


def coincidences(working: Working, guides: Sequence[Guide], stray: Quantity) -> list[Quantity]:
    """The sums before a stray one whose value a guide has, but not from the same numbers."""
    earlier = working.quantities[: working.quantities.index(stray)]
    return [q for q in earlier if q.sum and not any(g.means_alike(working, q) for g in guides)]


def _is_passed_off(working: Working, quantity: Quantity, guide: Guide) -> bool:
    """Whether a sound calculation is said to be another, such as a part to be the total."""
    if quantity.sum is None:
        return False
    words = working.words(quantity)
    fits = {other: guide.likeness(words, other) for other in guide.quantities}
    own = max((fit for q, fit in fits.items() if q.gives(quantity.value)), default=0)
    other = max((fit for q, fit in fits.items() if not q.gives(quantity.value)), default=0)
    best = max(fits, key=fits.__getitem__)
    several_words = len(topic(words) & topic(guide.words(best))) > 1
    renamed = several_words and other >= PLAINLY_ANOTHER and other - own >= CLEAR_LEAD
    if guide.works_out(working, quantity):
        # It is a mistake only to stop there: if more is done with it, the words were loose.
        return renamed and quantity is working.last
    if renamed or quantity.value in quantity.operands:
        return renamed
    if _is_spoken_for(working, quantity, guide):
        return True
    wordless = len(topic(words)) < 2 and not guide.has(quantity.value)
    if other - own < CLEAR_LEAD and not wordless:
        return False
    facts = working.derivation.facts
    before = Working(replace(working.derivation, facts=facts[: facts.index(quantity.fact)]))
    found = Redirector(guide, working, before).redirections(quantity, quantity.sum)
    return any(r.is_enough and guide.has(value_in(r.edit.result) or 0) for r in found)


def _is_spoken_for(working: Working, quantity: Quantity, guide: Guide) -> bool:
    """Whether the guide has this value only for something that was worked out already."""
    earlier = working.quantities[: working.quantities.index(quantity)]
    ours = sum(q.gives(quantity.value) and guide.works_out(working, q) for q in earlier)
    return 0 < sum(q.gives(quantity.value) for q in guide.quantities) <= ours


def conclusion(working: Working, guide: Guide) -> Quantity | None:
    """Where every sum is borne out: the place that gives the last as the answer, if any does."""
    last, derivation = working.last, working.derivation
    if last is None:
        return None
    for fact in derivation.facts:
        if fact.step > last.step and (value := value_in(fact.result)) and last.gives(value):
            said = {value_in(other.result) for other in derivation.facts_of(fact.step)}
            if len(said & {*working.results} - working.givens) > 1:
                continue  # "4 blue and 6 red" only lists the parts.
            in_words = len(topic(derivation.lines[fact.step].text)) > 1
            return Quantity(fact, value, value) if in_words else last
    concluded = Cue.CONCLUDED in last.fact.claim.cues
    earlier = topic(" ".join(line.text for line in derivation.lines[: last.step]))
    concluded |= bool(
        topic(working.words(last)) & topic(question_of(derivation.task.text)) - earlier
    )
    return last if concluded or not guide.has(last.value) else None
