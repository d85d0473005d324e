"""All that a solution offers as an answer, beside all that the key wants."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from correction.algebra.units import unit_names
from correction.checking.answers.amounts import Match
from correction.checking.answers.joining import joined_offers
from correction.checking.answers.matching import match
from correction.checking.answers.offers import Offer, Part, offers_in
from correction.checking.answers.wanted import kind_of, wanted_parts
from correction.checking.derivation import Derivation
from correction.expressions.tree import Expr, is_numeral, numbers
from correction.reading.claim import Cue


@dataclass(frozen=True)
class Pairing:
    derivation: Derivation
    key: Expr

    @cached_property
    def wanted(self) -> list[Part]:
        return wanted_parts(self.key, self.derivation.task)

    @cached_property
    def offers(self) -> list[Offer]:
        found = offers_in(self.derivation)
        return [*found, *joined_offers(found, self.wanted, self.derivation.task)]

    def place(self, offer: Offer) -> int:
        return next(n for n, fact in enumerate(self.derivation.facts) if fact is offer.fact)

    def fit(self, offer: Offer, part: Part) -> Match:
        others = {wanted.name for wanted in self.wanted} - {None, part.name}
        if part.name and offer.part.name in others and not part.value.symbols:
            return Match.NO
        found = match(offer.part, part, self.derivation.task)
        # In "= 336 ≈ 340", the answer is there before it is rounded.
        for form in filter(is_numeral, offer.part.forms[-1:] if found is Match.NEARLY else ()):
            found = max(found, match(Part(form), part, self.derivation.task))
        return found

    def fits(self, offer: Offer) -> bool:
        return any(self.fit(offer, part) for part in self.wanted)

    def fitting(self, part: Part) -> list[Offer]:
        return [o for o in self.offers if self.fit(o, part) and not self._is_an_echo(o)]

    def best(self, part: Part) -> Offer | None:
        """The latest of the offers that fit best, unless the student ends by calling another so."""
        fitting = self.fitting(part)
        namesakes = [o for o in self.offers if o.part.name == part.name]
        if len(part.name or "") > 2 and namesakes and not self.fit(namesakes[-1], part):
            return None
        if fitting and self.fit(fitting[-1], part) is Match.WRONG_UNIT:
            # A wrong unit at the end is not made up for by the bare number before it.
            fitting = [offer for offer in fitting if unit_names(offer.value)]
        return max(fitting, key=lambda o: (self.fit(o, part), self.place(o)), default=None)

    def is_given(self, offer: Offer) -> bool:
        plain = is_numeral(offer.value) and not offer.part.forms
        return plain and all(n.value in self.derivation.task.numbers for n in numbers(offer.value))

    def is_remark(self, offer: Offer) -> bool:
        """Whether it is of another kind than the answer, or only repeats the problem."""
        cues = offer.fact.claim.cues
        if not offer.has_content or cues & (Cue.OPERAND | Cue.SUPPOSED):
            return True
        alone = self.derivation.lines[offer.step].is_one_claim and Cue.IN_PROSE not in cues
        if self.is_given(offer) and not (alone and (offer.fact.is_mention or offer.part.name)):
            return True
        return kind_of(offer.part) not in map(kind_of, self.wanted)

    def _is_an_echo(self, offer: Offer) -> bool:
        """A cell of a table, or a number of the problem's in a list or beside another result."""
        if len(self.wanted) > 1:
            return False
        if Cue.CELL in offer.fact.claim.cues:
            return offer is not self.offers[-1]
        beside = [o for o in self.offers if o.step == offer.step and is_numeral(o.value)]
        recites = len(beside) > 3 and offer.step < self.offers[-1].step
        is_alone = all(map(self.is_given, beside)) and not recites
        return offer.fact.is_mention and self.is_given(offer) and not is_alone
