"""Find the answer as a teacher would, and set it beside the key.

It need not be the last number on the page. But later work that spoils it supersedes it.
"""

from __future__ import annotations

from correction.algebra.values import is_too_large
from correction.checking.answers.amounts import Match
from correction.checking.answers.demands import in_form
from correction.checking.answers.falling_short import is_spelled_out, stops_short
from correction.checking.answers.in_words import with_words
from correction.checking.answers.offers import Offer, Part
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.answers.pairing import Pairing
from correction.checking.answers.superseding import Hits
from correction.checking.derivation import Derivation
from correction.checking.meaning import is_named_function, is_opaque
from correction.expressions.tree import Expr, Op, relate
from correction.language.demands import ORDER
from correction.reading.task import Key

ARRIVALS = {
    Match.WRONG_UNIT: Arrival.WRONG_UNIT,
    Match.UNCONVERTED: Arrival.UNFINISHED,
    Match.NEARLY: Arrival.UNKNOWN,
    Match.YES: Arrival.REACHED,
}
NEARLY = "The answer is close to the key, but not the same."
SUPERSEDED = "The key's value is in the working, but the solution goes on past it."


def against_key(derivation: Derivation, key: Key, *, any_form: bool = False) -> Outcome:
    if key.expr is None:
        return with_words(derivation, key, None)
    pairing = Pairing(derivation, key.expr)
    hits = list(filter(None, map(pairing.best, pairing.wanted)))
    if not hits or len(hits) < len(pairing.wanted):
        return _missed(pairing, key, hits)
    return with_words(derivation, key, _found(Hits(pairing, hits), any_form=any_form))


def _found(hits: Hits, *, any_form: bool) -> Outcome:
    pairing, last = hits.pairing, hits.last.fact
    if spoiler := hits.spoiler():
        arrival = Arrival.MISSED if hits.is_superseded_by(spoiler) else Arrival.UNKNOWN
        return Outcome(arrival, _as_given(spoiler), spoiler.fact, SUPERSEDED)
    as_written = sorted(hits.offers, key=pairing.offers.index)
    if ORDER.search(pairing.derivation.task.text) and as_written != hits.offers:
        return Outcome(Arrival.MISSED, _together(pairing, as_written), last)
    worst = min(map(pairing.fit, hits.offers, pairing.wanted))
    doubt = NEARLY if worst is Match.NEARLY else None
    outcome = Outcome(ARRIVALS[worst], _together(pairing, hits.offers), last, doubt)
    if worst is not Match.YES or any_form:
        return outcome
    places = [
        ([offer for offer in pairing.fitting(part) if pairing.fit(offer, part) is worst], part)
        for part in pairing.wanted
    ]
    return in_form(pairing.derivation, outcome, places)


def _missed(pairing: Pairing, key: Key, hits: list[Offer]) -> Outcome:
    derivation = pairing.derivation
    offers = [offer for offer in pairing.offers if offer.has_content]
    if not offers:
        return Outcome(Arrival.UNKNOWN)

    def finality(offer: Offer) -> tuple[int, bool, int]:
        return offer.step, offer.is_concluded or not offer.fact.is_mention, pairing.place(offer)

    last = max(reversed([o for o in offers if not pairing.is_remark(o)] or offers), key=finality)
    # A misreading changes what kind of thing an answer is, so the very last offer is looked at.
    final = max(last, *offers, key=lambda offer: offer.step)
    in_words = last.is_in_passing and is_named_function(last.value)
    if (
        in_words
        or is_spelled_out(derivation, key, final.part, pairing.wanted)
        or is_too_large(last.value)
    ):
        return Outcome(Arrival.UNKNOWN, _as_given(last), last.fact)
    unfinished = (hits and pairing.fits(last)) or stops_short(derivation, last.fact, pairing.wanted)
    arrival = Arrival.UNFINISHED if unfinished and not derivation.mistakes else Arrival.MISSED
    return Outcome(arrival, _as_given(last), last.fact)


def _together(pairing: Pairing, hits: list[Offer]) -> Expr:
    pairs = zip(hits, pairing.wanted, strict=True)
    values = tuple(_as_given(hit) if _is_relation(part) else hit.value for hit, part in pairs)
    if len(values) == 1:
        return values[0]
    return Expr(Op.TUPLE, values, "()") if pairing.key.op is Op.AND else Expr(Op.LIST, values)


def _is_relation(part: Part) -> bool:
    statement = part.statement
    return statement is not None and len(statement.symbols - {"i"}) > 1 and not is_opaque(statement)


def _as_given(offer: Offer) -> Expr:
    """A value alone, but a curve or an unsolved equation whole."""
    part = offer.part
    if part.statement and (not part.is_solved or (_is_relation(part) and part.value.symbols)):
        return relate(part.statement.args[0], part.value)
    return part.value
