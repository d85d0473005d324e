"""Find where a solution leaves every right way to the answer, and which way is nearest its own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from correction.derivation.claim import Cue
from correction.evidence.guide import Guide
from correction.evidence.quantities import Quantity, value_in
from correction.evidence.redirection import SAME_SUBJECT, Redirector
from correction.evidence.working import Working
from correction.reading.phrases import topic

PLAINLY_ANOTHER = 0.6
"""A sentence this like the guide's for another value is about that value."""


def nearest(working: Working, guides: Sequence[Guide]) -> Guide:
    """The guide that has most of the solution's values and sums. Among equals, the first."""
    sums = {frozenset(quantity.operands) for quantity in working.quantities}

    def closeness(guide: Guide) -> int:
        values = sum(guide.has(quantity.value) for quantity in working.quantities)
        shared = sum(frozenset(quantity.operands) in sums for quantity in guide.route)
        unworked = sum(quantity.sum is None for quantity in guide.route)
        return 2 * values + shared - unworked + guide.is_teachers

    return max(guides, key=closeness)


def departure(working: Working, guides: Sequence[Guide]) -> Quantity | None:
    """The first quantity that no guide bears out, unless it leads to one that a guide has."""
    proven = {
        source
        for quantity in working.quantities
        if any(guide.works_out(working, quantity) for guide in guides)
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


def _is_passed_off(working: Working, quantity: Quantity, guide: Guide) -> bool:
    """Whether a sound calculation is said to be another, such as a part to be the total."""
    if quantity.sum is None or guide.works_out(working, quantity):
        return False
    fits = [
        (guide.likeness(working.words(quantity), q), q.gives(quantity.value))
        for q in guide.quantities
    ]
    own = max((fit for fit, same in fits if same), default=0)
    other = max((fit for fit, same in fits if not same), default=0) - own
    if other >= PLAINLY_ANOTHER:
        return True
    facts = working.derivation.facts
    before = Working(replace(working.derivation, facts=facts[: facts.index(quantity.fact)]))
    found = Redirector(guide, working, before).redirections(quantity, quantity.sum)
    wordless = len(topic(working.words(quantity))) < 2
    return (other >= SAME_SUBJECT / 2 or (wordless and not guide.has(quantity.value))) and any(
        r.is_enough for r in found
    )


def conclusion(working: Working, guide: Guide) -> Quantity | None:
    """Where every sum is borne out: the place that gives the last as the answer, if any does."""
    last, derivation = working.last, working.derivation
    if last is None:
        return None
    for fact in derivation.facts:
        if fact.step > last.step and (value := value_in(fact.result)) and last.gives(value):
            in_words = len(topic(derivation.lines[fact.step].text)) > 1
            return Quantity(fact, value, value) if in_words else last
    concluded = Cue.CONCLUDED in last.fact.claim.cues or last.step + 1 < len(derivation.lines)
    return last if concluded or not guide.has(last.value) else None
