"""What a wrong solution shows of each mark point, as signs for the network to weigh."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from correction.awarding.points import Award
from correction.awarding.quotations import Quotation, Showing, is_a_sum, quotation_in
from correction.checking.by_world import agree, has_value, sizes
from correction.checking.derivation import Derivation, Fact
from correction.checking.solution import Checked
from correction.explaining.approach import method_of
from correction.expressions.tree import is_statement, numbers
from correction.language.demands import facts_named
from correction.mending.replay.amounts import is_amount
from correction.reading.digits import sizes_in
from correction.reading.phrases import topic
from correction.records.result import Change, ErrorType, Result

THE_ANSWER = re.compile(r"\b(?:answer|final|solutions?|conclusion|fully correct)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Sighting:
    """One award, beside the student's lines."""

    award: Award
    quotation: Quotation
    showing: Showing
    step: int | None
    """Where it is shown."""
    is_the_answer: bool


@dataclass(frozen=True)
class Evidence:
    checked: Checked
    result: Result
    awards: Sequence[Award]
    mended: Derivation | None
    worked: Derivation | None
    last: int
    """The place of the last award that does not stand in for another."""

    @cached_property
    def facts(self) -> list[Fact]:
        derivation = self.checked.derivation
        return [
            fact for fact in derivation.facts if fact.step >= 0 and not copies(derivation, fact)
        ]

    def sound_facts(self, award: Award) -> list[Fact]:
        """Those before the mistake. A true one on its line shows a method, or unfinished work."""
        first = len(self.texts) if self.result.first_wrong is None else self.result.first_wrong
        own = [fact for fact in self.facts if fact.step == first]
        is_short = self.result.error_type in (ErrorType.INCOMPLETE, ErrorType.FORM)
        counts = award.is_method or is_short or any(fact.finding.link for fact in own)
        true = [fact for fact in own if counts and fact.expr.args and not fact.finding.link]
        return [*(fact for fact in self.facts if fact.step < first), *true]

    @property
    def is_only_a_slip(self) -> bool:
        """Whether one sum of numbers was worked out wrongly, and the rest then reaches the key."""
        slips = [fact for fact in self.facts if fact.finding.fault]
        if len(slips) != 1 or not slips[0].finding.link or slips[0].continues:
            return False
        lines = self.result.correction
        is_plain = not slips[0].expr.symbols and is_amount(slips[0].result)
        return is_plain and [_shape(x.text) for x in lines] == list(map(_shape, self.texts))

    @property
    def is_by_another_method(self) -> bool:
        methods = {self.result.method, self.worked and method_of(self.worked)}
        return None not in methods and len(methods) == 2

    @property
    def facts_of_the_answer(self) -> list[Fact]:
        return [self.checked.outcome.fact] if self.checked.outcome.fact else self.facts[-1:]

    @cached_property
    def texts(self) -> list[str]:
        return [line.text for line in self.checked.derivation.lines]

    @cached_property
    def sightings(self) -> list[Sighting]:
        return [self._sighting(x, is_last=n == self.last) for n, x in enumerate(self.awards)]

    def _sighting(self, award: Award, *, is_last: bool) -> Sighting:
        task = self.checked.derivation.task
        quotation = quotation_in(award, task)
        key = sizes_in(" ".join(key.text for key in task.keys[:1]))
        has_the_key = bool(key) and key <= sizes_in(award.wording)
        is_named = not quotation and (not award.wording or THE_ANSWER.search(award.wording))
        is_near = quotation.span or quotation.is_rounded
        is_the_answer = not award.is_method and is_last and bool(has_the_key or is_named or is_near)
        return Sighting(award, quotation, *quotation.shown_in(self.facts), is_the_answer)

    def signs(self, n: int) -> set[str]:
        own = self.sightings[n]
        kind, how = own.award.kind or "plain", _how(own)
        found = {*self._of_the_award(n), *self._of_the_lines(own), *self._of_the_words(own.award)}
        found |= {*self._of_the_others(n), *self._by_the_worked_solution(n), *self._of_the_mistake}
        return found | {f"{kind}, {how}"} | {f"{how}: {x}" for x in found if x[0] != '"'}

    def likeliest_step(self, n: int) -> int | None:
        """For a point that is earned: the line that shows it, or is most about it."""
        own = self.sightings[n]
        if own.step is not None or not self.texts:
            return own.step
        replayed = self._in_the_correction(own.quotation)
        if replayed is not None and (source := self.result.correction[replayed].source) is not None:
            return source
        words, digits = topic(own.award.wording), sizes_in(own.award.wording)
        along = (n + 0.5) / len(self.awards) * len(self.texts) - 0.5
        worked = {fact.step for fact in self.facts if not fact.is_mention}
        fits = [
            2 * len(words & topic(text))
            + len(digits & sizes_in(text))
            + (k in worked)
            - abs(k - along) / 2
            for k, text in enumerate(self.texts)
        ]
        return fits.index(max(fits))

    def _of_the_award(self, n: int) -> Iterator[str]:
        own, last = self.sightings[n], len(self.awards) - 1
        yield f"kind {own.award.kind}"
        yield from (f"term {term.name}" for term in own.award.terms)
        yield f"place {min(n, 3)}"
        yield f"from the end {min(last - n, 3)}"
        yield from ["the answer"] * own.is_the_answer
        yield from ["a sum"] * is_a_sum(own.quotation)
        yield from ["options"] * (len(own.quotation.options) > 1)
        yield from ["letters"] * any(x.symbols for parts in own.quotation.options for x in parts)
        yield from ["statement"] * any(is_statement(x) for p in own.quotation.options for x in p)
        yield f"words {min(len(topic(own.award.wording)), 3)}"
        yield from (f'"{word}"' for word in topic(own.award.wording))

    def _of_the_lines(self, own: Sighting) -> Iterator[str]:
        if own.step is not None:
            yield f"shown {self._beside_the_mistake(own.step)}"
        elif own.quotation.share_in(self.facts):
            yield "partly shown"
        if (line := self._in_the_correction(own.quotation)) is not None:
            yield f"in a line that is {self.result.correction[line].change}"
        elif own.quotation and self.mended:
            yield "not in the correction"
        if digits := sizes_in(own.award.wording):
            shares = [len(digits & sizes_in(text)) / len(digits) for text in self.texts]
            yield f"numbers on a line {int(3 * max(shares, default=0))}"
            yield f"numbers {int(3 * len(digits & sizes_in(' '.join(self.texts))) / len(digits))}"
            yield from ["numbers of the repair"] * bool(digits & self._repair[1])
            if shares and max(shares) > 0.5:
                yield f"numbers {self._beside_the_mistake(shares.index(max(shares)))}"

    def _of_the_words(self, award: Award) -> Iterator[str]:
        words = topic(award.wording)
        for step, text in enumerate(self.texts):
            if words & topic(text):
                yield f"words {self._beside_the_mistake(step)}"
        yield from ["words of the repair"] * bool(words & self._repair[0])
        yield from ["words of the explanation"] * bool(words & topic(self.result.explanation or ""))
        if reasons := facts_named(award.wording):
            yield f"reason given: {bool(reasons & facts_named(' '.join(self.texts)))}"

    def _of_the_others(self, n: int) -> Iterator[str]:
        before, after = self.sightings[:n], self.sightings[n + 1 :]
        for name, others in (("previous", before[-1:]), ("next", after[:1])):
            yield from (f"{name} is {x.award.kind}, {_how(x)}" for x in others)
        yield from ["a later one shown"] * any(x.showing and not x.is_the_answer for x in after)
        yield from ["an earlier one missed"] * any(x.quotation and not x.showing for x in before)
        first = self.result.first_wrong
        if first is not None:
            along = (n + 0.5) / len(self.awards) - (first + 0.5) / len(self.texts)
            yield f"past the mistake {round(4 * along)}"

    def _by_the_worked_solution(self, n: int) -> Iterator[str]:
        """Where the point comes in it, beside how far along it the student's true values go."""
        if not self.worked:
            return
        own, lines = self.sightings[n], self.worked.lines
        place = own.quotation.shown_in(self.worked.facts)[1]
        words = [len(topic(own.award.wording) & topic(line.text)) for line in lines]
        if place is None and any(words):
            place = words.index(max(words))
        if place is None:
            place = int(n / len(self.awards) * len(lines))
        yield f"beyond what is true {max(min(place - max(self._matched, default=-1), 2), -1)}"
        yield from ["its line is matched"] * (place in self._matched)
        theirs = sizes_in(lines[place].text)
        best = max((len(theirs & sizes_in(text)) for text in self.texts), default=0)
        yield from [f"like its line {int(3 * best / (len(theirs) or 1))}"] * bool(theirs)

    @cached_property
    def _matched(self) -> set[int]:
        """The worked solution's lines that come to a value which the student has too."""
        task = self.checked.derivation.task
        own = [x for fact in self.facts for x in sizes(fact.result)]
        given = task.sizes
        results = (
            [(f.step, x) for f in self.worked.facts for x in sizes(f.result)] if self.worked else []
        )
        return {n for n, x in results if x not in given and any(agree(x, y) for y in own)}

    @cached_property
    def _of_the_mistake(self) -> set[str]:
        result, first = self.result, self.result.first_wrong
        found = {f"is {result.status}", f"type {result.error_type}", f"basis {result.basis}"}
        found |= {f"arrival {self.checked.outcome.arrival.name}", f"working {result.has_working}"}
        world = self.checked.derivation.task.world
        true = [f for f in self.facts if numbers(f.result) and has_value(world, f.result)]
        found.add(f"true values {min(len({f.step for f in true}), 3)}")
        if first is not None:
            found |= {f"sound {min(first, 3)}", f"after {min(len(self.texts) - 1 - first, 3)}"}
            is_false = any(f.step == first and f.finding.link for f in self.facts)
            found |= {f"a false line {is_false}", f"named {bool(result.misconception)}"}
        found |= {f"has a line that is {line.change}" for line in result.correction}
        for line in (x for x in result.correction if x.source == first and first is not None):
            shapes = {_shape(line.text), _shape(self.texts[first or 0])}
            found.add(f"only numbers change {len(shapes) == 1}")
        return found

    @cached_property
    def _repair(self) -> tuple[frozenset[str], set[float]]:
        """The words and numbers that the correction has to bring in."""
        new = " ".join(
            x.text for x in self.result.correction if x.change in (Change.FIXED, Change.ADDED)
        )
        first = self.result.first_wrong
        old = " ".join(self.texts[: None if first is None else first + 1])
        return topic(new) - topic(old), sizes_in(new) - sizes_in(old)

    def _in_the_correction(self, quotation: Quotation) -> int | None:
        is_there = self.mended and len(self.mended.lines) == len(self.result.correction)
        return quotation.shown_in(self.mended.facts)[1] if self.mended and is_there else None

    def _beside_the_mistake(self, step: int) -> str:
        first = self.result.first_wrong
        return (
            "before it"
            if first is None or step < first
            else "at it"
            if step == first
            else "after it"
        )


def copies(derivation: Derivation, fact: Fact) -> bool:
    """Whether it only writes the question out again."""
    task = derivation.task
    return fact.claim.expr.fresh() in {x.fresh() for x in (*task.givens, task.subject) if x}


def _shape(text: str) -> str:
    return re.sub(r"[\d.\s]", "", text)


def _how(sighting: Sighting) -> str:
    return sighting.showing.name.lower() if sighting.quotation else "in words"
