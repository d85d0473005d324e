"""The key's value is on the page. Does later work spoil it, or does a wrong one stand beside it?"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

from correction.algebra.sampling import same
from correction.algebra.units import unit, unit_names
from correction.checking.answers.offers import Offer
from correction.checking.answers.pairing import Pairing
from correction.checking.answers.values import scalars
from correction.checking.answers.wanted import kind_of, restates
from correction.expressions.terms import pieces
from correction.expressions.tree import Op, is_equation, is_numeral, neg
from correction.language.cues import DENIES, TICK
from correction.language.demands import REASON
from correction.reading.phrases import question_of


@dataclass(frozen=True)
class Hits:
    """For each part of the key, the offer that gives it."""

    pairing: Pairing
    offers: list[Offer]

    @cached_property
    def last(self) -> Offer:
        return max(self.offers, key=self.pairing.place)

    def spoiler(self) -> Offer | None:
        found = self._later_result() or self._chained_on() or self._extra_value()
        return found or self._under_the_keys_name()

    def _under_the_keys_name(self) -> Offer | None:
        """The key's b = 2 was found only as some other 2, and b is then given another value."""
        pairing = self.pairing
        for hit, wanted in zip(self.offers, pairing.wanted, strict=True):
            named = [o for o in pairing.offers if wanted.name and o.part.name == wanted.name]
            is_later = named and named[-1].step > hit.step and is_numeral(named[-1].value)
            if is_later and len(self.offers) > 1 and not any(map(pairing.fits, named)):
                return named[-1]
        return None

    def _chained_on(self) -> Offer | None:
        """The end of a chain that passes through one part of the key, and leaves it."""
        for hit in (hit for hit in self.offers if hit is not self.last):
            end = hit
            for offer in self.pairing.offers:
                if offer.fact.continues and offer.fact.start is end.fact.result:
                    end = offer
            if not (self.pairing.fits(end) or self._is_restated_by(end)):
                return end
        return None

    def is_superseded_by(self, spoiler: Offer) -> bool:
        """Whether it is plainly given as the answer, and is not just something more."""
        name, single = spoiler.part.name, len(self.offers) == 1
        if self.last.step == spoiler.step and self.last.is_in_passing:
            return False
        if self._is_used_by(spoiler) or any(hit.fact is spoiler.fact for hit in self.offers):
            return True
        if single and self._is_the_final_word(spoiler):
            return True
        if name is None:
            in_passing = spoiler.is_in_passing and not spoiler.is_concluded
            return single and not (self.pairing.is_remark(spoiler) or in_passing)
        question = question_of(self.pairing.derivation.task.text)
        asked = single and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", question)
        return bool(asked) or name in {hit.part.name for hit in self.offers}

    def _is_the_final_word(self, spoiler: Offer) -> bool:
        """The last line gives it in the key's unit, or repeats it from later working."""
        pairing = self.pairing
        is_last = self.last.step < spoiler.step == len(pairing.derivation.lines) - 1
        if not is_last or pairing.is_remark(spoiler) or pairing.is_given(spoiler):
            return False
        between = (o for o in pairing.offers if self.last.step < o.step < spoiler.step)
        is_repeated = any(not o.fact.is_mention and same(o.value, spoiler.value) for o in between)
        return is_repeated or bool({*unit_names(spoiler.value)} & {*unit_names(pairing.key)})

    def _later_result(self) -> Offer | None:
        pairing, found = self.pairing, None
        for offer in (o for o in pairing.offers if pairing.place(o) > pairing.place(self.last)):
            if pairing.fits(offer):
                found = None
            elif not self._is_restated_by(offer) and self._is_a_new_result(offer):
                found = offer
        return found

    def _is_restated_by(self, offer: Offer) -> bool:
        """After -4, a sentence may say "4 lower"."""
        task = self.pairing.derivation.task
        return any(
            restates(offer.part, hit.part, task)
            or (offer.is_in_passing and same(neg(offer.value), hit.value))
            for hit in self.offers
        )

    def _is_a_new_result(self, offer: Offer) -> bool:
        goes_on = not offer.fact.is_mention and self._is_used_by(offer)
        checks = not offer.fact.continues and (
            self.pairing.is_given(offer) or not is_equation(offer.fact.expr)
        )
        if self.pairing.is_remark(offer) and (checks or not goes_on):
            return False
        concludes = offer.is_concluded and not self.last.fact.is_mention
        later = offer.step > self.last.step or goes_on or concludes
        return later and not self._is_something_more(offer, goes_on=goes_on)

    def _is_something_more(self, offer: Offer, *, goes_on: bool) -> bool:
        """Whether it is a ticked check, an explanation, or a quantity of another kind."""
        derivation, answer = self.pairing.derivation, self.last
        if offer.step > answer.step and TICK.search(derivation.lines[offer.step].text):
            return not (offer.fact.continues or offer.fact.is_mention or offer.part.name)
        if REASON.search(derivation.task.text) and offer.part.name != answer.part.name:
            return True
        ours, theirs = ({unit(n).dimension for n in unit_names(o.value)} for o in (offer, answer))
        afterthought = answer.is_concluded and offer.is_in_passing and not offer.is_concluded
        return not goes_on and (afterthought or (bool(ours and theirs) and ours != theirs))

    def _is_used_by(self, offer: Offer) -> bool:
        if offer.fact.continues:
            return any(offer.fact.start is hit.fact.result for hit in self.offers)
        parts = (part for form in offer.part.forms[:1] for part in pieces(form))
        return any(same(part, hit.value) for part in parts for hit in self.offers)

    def _extra_value(self) -> Offer | None:
        """A value in one list with the right ones, which nothing rejects."""
        pairing = self.pairing
        lines = pairing.derivation.lines[min(hit.step for hit in self.offers) :]
        if any(DENIES.search(line.text) for line in lines) or not lines[-1].claims:
            return None
        inner = [value for part in pairing.wanted for value in scalars(part.value)]
        for offer in pairing.offers:
            if any(self._are_listed_together(hit, offer) for hit in self.offers) and not (
                pairing.fits(offer)
                or self._is_restated_by(offer)
                or any(same(offer.value, value) for value in inner)
            ):
                return offer
        return None

    def _are_listed_together(self, hit: Offer, other: Offer) -> bool:
        if hit.step != other.step or kind_of(hit.part) != kind_of(other.part):
            return False
        if hit.fact is other.fact:
            listing = (Op.OR, Op.LIST, Op.PLUS_MINUS)
            return any(node.op in listing or node.text == "{}" for node in hit.fact.expr.walk())
        if hit.value.op is Op.TUPLE and not hit.part.name:
            return other.fact.is_mention and not self.pairing.is_given(other)
        if hit.part.name:
            is_later = self.pairing.place(other) > self.pairing.place(hit)
            return is_later and hit.part.name == other.part.name
        if hit.fact.is_mention and other.fact.is_mention and self._is_another_root(hit, other):
            return True
        bare = all(o.fact.is_mention and not o.is_in_passing for o in (hit, other))
        return bare and len(self.offers) > 1

    def _is_another_root(self, hit: Offer, other: Offer) -> bool:
        """Both stood in one earlier list, as in x = 9 or x = 1."""
        earlier = [o for o in self.pairing.offers if o.step < hit.step and not o.fact.is_mention]
        return any(
            a.fact is b.fact and same(a.value, hit.value) and same(b.value, other.value)
            for a, b in permutations(earlier, 2)
        )
