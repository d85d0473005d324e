"""Find the answer as a teacher would, and set it beside the key.

It need not be the last number on the page. But later work that spoils it supersedes it.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property

from correction.algebra.sampling import same
from correction.algebra.units import unit, unit_names
from correction.checking.answers.demands import in_form
from correction.checking.answers.in_words import with_words
from correction.checking.answers.matching import Match, match
from correction.checking.answers.offers import Offer, Part, offers_in
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.answers.values import scalars
from correction.checking.answers.wanted import (
    is_spelled_out,
    joined_offers,
    kind_of,
    restates,
    stops_short,
    wanted_parts,
)
from correction.checking.derivation import Derivation
from correction.checking.meaning import is_opaque
from correction.expressions.terms import pieces
from correction.expressions.tree import Expr, Op, is_equation, is_numeral, neg, numbers, relate
from correction.language import cues as words
from correction.language.demands import ORDER, REASON
from correction.reading.claim import Cue
from correction.reading.phrases import question_of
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
    found = _Marker(derivation, key).outcome(any_form=any_form) if key.expr else None
    return with_words(derivation, key, found)


@dataclass(frozen=True)
class _Marker:
    derivation: Derivation
    key: Key

    @cached_property
    def offers(self) -> list[Offer]:
        found = offers_in(self.derivation)
        return [*found, *joined_offers(found, self.wanted, self.derivation.task)]

    @cached_property
    def wanted(self) -> list[Part]:
        assert self.key.expr
        return wanted_parts(self.key.expr, self.derivation.task)

    def fit(self, offer: Offer, part: Part) -> Match:
        names = {wanted.name for wanted in self.wanted} - {None}
        if part.name and offer.part.name in names - {part.name} and not part.value.symbols:
            return Match.NO
        task, found = self.derivation.task, match(offer.part, part, self.derivation.task)
        # In "= 336 ≈ 340", the answer is there before it is rounded.
        earlier = (
            replace(offer.part, value=form) for form in offer.part.forms[-1:] if is_numeral(form)
        )
        exact = [match(e, part, task) for e in earlier if found is Match.NEARLY]
        return max([found, *exact])

    def fits(self, offer: Offer) -> bool:
        return any(self.fit(offer, part) for part in self.wanted)

    def place(self, offer: Offer) -> int:
        return next(n for n, fact in enumerate(self.derivation.facts) if fact is offer.fact)

    def outcome(self, *, any_form: bool) -> Outcome:
        found = [self._best(part) for part in self.wanted]
        hits = [offer for offer in found if offer]
        if not hits or len(hits) < len(found):
            return self._missed(hits)
        last = max(hits, key=self.place)
        if spoiler := self._spoiler(hits, last) or self._extra(hits):
            certain = self._supersedes(spoiler, hits)
            arrival = Arrival.MISSED if certain else Arrival.UNKNOWN
            return Outcome(arrival, _answer_in(spoiler), spoiler.fact, SUPERSEDED)
        if ORDER.search(self.derivation.task.text) and not self._is_in_order(hits):
            return Outcome(Arrival.MISSED, self._answer(sorted(hits, key=self.place)), last.fact)
        worst = min(map(self.fit, hits, self.wanted))
        outcome = Outcome(ARRIVALS[worst], self._answer(hits), last.fact, NEARLY)
        if worst is not Match.YES or any_form:
            return outcome
        return in_form(
            self.derivation, outcome, list(zip(self._best_forms(), self.wanted, strict=True))
        )

    def _is_in_order(self, hits: list[Offer]) -> bool:
        places = [(self.place(hit), self.offers.index(hit)) for hit in hits]
        return places == sorted(places)

    def _fitting(self, part: Part) -> list[Offer]:
        return [o for o in self.offers if self.fit(o, part) and not self._is_an_echo(o)]

    def _best(self, part: Part) -> Offer | None:
        """A wrong unit at the end is not made up for by the bare number before it."""
        fitting = self._fitting(part)
        namesakes = [o for o in self.offers if part.name and o.part.name == part.name]
        if len(part.name or "") > 2 and namesakes and not self.fit(namesakes[-1], part):
            return None
        if fitting and self.fit(fitting[-1], part) is Match.WRONG_UNIT:
            fitting = [offer for offer in fitting if unit_names(offer.value)]
        return max(fitting, key=lambda o: (self.fit(o, part), self.place(o)), default=None)

    def _best_forms(self) -> list[list[Offer]]:
        return [[o for o in self._fitting(p) if self.fit(o, p) is Match.YES] for p in self.wanted]

    def _is_given(self, offer: Offer) -> bool:
        given = self.derivation.task.numbers
        plain = is_numeral(offer.value) and not offer.part.forms
        return plain and all(n.value in given for n in numbers(offer.value))

    def _is_an_echo(self, offer: Offer) -> bool:
        """A cell of a table, or a number of the problem's in a sentence with another result."""
        if Cue.CELL in offer.fact.claim.cues and len(self.wanted) == 1:
            return offer is not self.offers[-1]
        if not (offer.fact.is_mention and len(self.wanted) == 1 and self._is_given(offer)):
            return False
        others = (other for other in self.offers if other.step == offer.step)
        return any(is_numeral(other.value) and not self._is_given(other) for other in others)

    def _is_remark(self, offer: Offer) -> bool:
        """Whether it is of another kind than the answer, or only repeats the problem."""
        value, fact = offer.value, offer.fact
        if not value.args and not value.text[:1].isdigit() and value.text not in "πe":
            return True
        alone = (
            self.derivation.lines[fact.step].is_one_claim and Cue.IN_PROSE not in fact.claim.cues
        )
        if self._is_given(offer) and not (alone and (fact.is_mention or offer.part.name)):
            return True
        if fact.claim.cues & (Cue.OPERAND | Cue.SUPPOSED):
            return True
        return kind_of(offer.part) not in set(map(kind_of, self.wanted))

    def _spoiler(self, hits: list[Offer], last: Offer) -> Offer | None:
        """Later work that takes the place of the right answer."""
        task, spoiler = self.derivation.task, None
        for offer in (o for o in self.offers if self.place(o) > self.place(last)):
            restated = any(restates(offer.part, hit.part, task) for hit in hits)
            in_words = offer.fact.is_mention and Cue.IN_PROSE in offer.fact.claim.cues
            restated |= in_words and any(same(neg(offer.value), hit.value) for hit in hits)
            if restated or self.fits(offer):
                spoiler = None if self.fits(offer) else spoiler
                continue
            goes_on = not offer.fact.is_mention and self._uses(offer, hits)
            concluded = Cue.CONCLUDED in offer.fact.claim.cues and offer.step == last.step
            concluded &= not last.fact.is_mention
            if self._is_remark(offer) and not (goes_on and not self._is_a_check(offer)):
                continue
            if self._is_something_more(offer, last, goes_on=goes_on):
                continue
            if offer.step > last.step or goes_on or concluded:
                spoiler = offer
        return spoiler

    def _is_something_more(self, offer: Offer, answer: Offer, *, goes_on: bool) -> bool:
        """Whether it is a ticked check, an explanation, or a quantity of another kind."""
        derivation = self.derivation
        if offer.step > answer.step and words.TICK.search(derivation.lines[offer.step].text):
            return not offer.fact.continues and not offer.fact.is_mention and not offer.part.name
        if REASON.search(derivation.task.text) and offer.part.name != answer.part.name:
            return True
        kinds = [{unit(name).dimension for name in unit_names(o.value)} for o in (offer, answer)]
        concluded = (
            Cue.CONCLUDED in answer.fact.claim.cues and Cue.CONCLUDED not in offer.fact.claim.cues
        )
        in_passing = concluded and offer.fact.is_mention and Cue.IN_PROSE in offer.fact.claim.cues
        return not goes_on and (in_passing or (all(kinds) and kinds[0] != kinds[1]))

    def _is_a_check(self, offer: Offer) -> bool:
        """It works back to one of the problem's own numbers, or compares."""
        return not offer.fact.continues and (
            self._is_given(offer) or not is_equation(offer.fact.expr)
        )

    def _uses(self, offer: Offer, hits: list[Offer]) -> bool:
        if offer.fact.continues or not offer.part.forms:
            return offer.fact.continues and any(offer.fact.start is h.fact.result for h in hits)
        parts = pieces(offer.part.forms[0])
        return any(same(part, hit.value) for part in parts for hit in hits)

    def _supersedes(self, spoiler: Offer, hits: list[Offer]) -> bool:
        """Whether it is plainly given as the answer, and is not something more that was found."""
        name, fact = spoiler.part.name, spoiler.fact
        if self._uses(spoiler, hits) or any(hit.fact is fact for hit in hits):
            return True
        if name is None:
            return len(self.wanted) == 1 and not self._is_remark(spoiler)
        asked = re.search(
            rf"(?<!\w){re.escape(name)}(?!\w)", question_of(self.derivation.task.text)
        )
        return name in {hit.part.name for hit in hits} or (bool(asked) and len(self.wanted) == 1)

    def _extra(self, hits: list[Offer]) -> Offer | None:
        """A value in one list with the right ones, which nothing rejects."""
        lines = self.derivation.lines[min(hit.step for hit in hits) :]
        if any(words.DENIES.search(line.text) for line in lines) or not lines[-1].claims:
            return None
        listed = (o for o in self.offers if any(self._are_listed_together(h, o) for h in hits))
        return next((offer for offer in listed if not self._belongs(offer, hits)), None)

    def _are_listed_together(self, hit: Offer, other: Offer) -> bool:
        if hit.step != other.step or kind_of(hit.part) != kind_of(other.part):
            return False
        if hit.fact is other.fact:
            return _lists(hit.fact.expr)
        if hit.part.name:
            return hit.part.name == other.part.name and self.place(other) > self.place(hit)
        bare = all(
            o.fact.is_mention and Cue.IN_PROSE not in o.fact.claim.cues for o in (hit, other)
        )
        return bare and len(self.wanted) > 1

    def _belongs(self, offer: Offer, hits: list[Offer]) -> bool:
        restated = any(restates(offer.part, hit.part, self.derivation.task) for hit in hits)
        inside = any(same(offer.value, x) for part in self.wanted for x in scalars(part.value))
        return self.fits(offer) or restated or inside

    def _answer(self, hits: list[Offer]) -> Expr:
        assert self.key.expr
        values = tuple(
            _answer_in(hit) if _is_relation(part) else hit.value
            for hit, part in zip(hits, self.wanted, strict=True)
        )
        if len(values) == 1:
            return values[0]
        return Expr(Op.TUPLE, values, "()") if self.key.expr.op is Op.AND else Expr(Op.LIST, values)

    def _final(self, last: Offer) -> Offer:
        """The last thing of any kind that is offered, since a misreading changes the kind."""
        return next((o for o in reversed(self.offers) if o.value.args and o.step > last.step), last)

    def _missed(self, hits: list[Offer]) -> Outcome:
        derivation = self.derivation
        own = [o for o in self.offers if not self._is_remark(o)] or [
            o for o in self.offers if o.value.args or o.value.text[:1].isdigit()
        ]
        if not own:
            return Outcome(Arrival.UNKNOWN)
        last = max(
            reversed(own),
            key=lambda o: (
                o.step,
                not o.fact.is_mention or Cue.CONCLUDED in o.fact.claim.cues,
                self.place(o),
            ),
        )
        answer = _answer_in(last)
        if is_spelled_out(derivation, self.key, self._final(last).part, self.wanted):
            return Outcome(Arrival.UNKNOWN, answer, last.fact)
        unfinished = (hits and self.fits(last)) or stops_short(derivation, last.fact, self.wanted)
        arrival = Arrival.UNFINISHED if unfinished and not derivation.mistakes else Arrival.MISSED
        return Outcome(arrival, answer, last.fact)


def _is_relation(part: Part) -> bool:
    return bool(
        part.statement
        and len(part.statement.symbols) > 1
        and part.statement.symbols != {"i"}
        and not is_opaque(part.statement)
        and "i" not in part.statement.symbols
    )


def _answer_in(offer: Offer) -> Expr:
    part = offer.part
    if part.statement and (not part.is_solved or (_is_relation(part) and part.value.symbols)):
        return relate(part.statement.args[0], part.value)
    return part.value


def _lists(expr: Expr) -> bool:
    return expr.has(Op.OR, Op.LIST, Op.PLUS_MINUS) or any(n.text == "{}" for n in expr.walk())
