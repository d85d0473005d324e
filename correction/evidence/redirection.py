"""Turn a stray calculation into the one that the student was aiming at.

There are two signs of the aim. The student's own later sums may reach the answer once this one is
changed. Or its sentence may be about one of the guide's quantities.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from correction.checking.origins import CONSTANTS
from correction.evidence.edits import Edit, Kind, edits, operands, plain, replacement
from correction.evidence.guide import SMALL, Guide
from correction.evidence.quantities import Quantity, alike, operands_of, value_in
from correction.evidence.regrouping import Regrouper
from correction.evidence.working import Working
from correction.expressions.tree import Expr, Op, is_numeral, symbol
from correction.reading.phrases import is_rate, topic

EDIT_COSTS = {
    Kind.OPERAND: 1, Kind.OPERATION: 1, Kind.ORDER: 1, Kind.EXTRA: 1.1, Kind.LEFT_OUT: 1.3,
    Kind.WHOLE: 2.2,
}  # fmt: skip
ADDED_LINE = 0.6
MORE_TO_MEND = 2
"""What it costs if the student's later sums will still not reach the answer."""
SAME_SUBJECT = 0.35
"""Sentences that are this alike are taken to be about the same quantity."""
MOST_VALUES = 24
SIGNS = frozenset("$£€¥₹%")
RATE_WORDS = re.compile(r"\b(per|each|every|an?|one|\w+ly)\b|/[a-z]", re.IGNORECASE)


@dataclass(frozen=True)
class Redirection:
    edit: Edit
    lacking: tuple[Quantity, ...]
    """The guide's steps that must be added before it."""
    cost: float
    is_enough: bool
    """Whether the student's later sums then reach the answer."""


@dataclass(frozen=True)
class Redirector:
    guide: Guide
    working: Working
    so_far: Working
    """The corrected solution before the line in question."""
    changed: Mapping[float, float] = field(default_factory=dict)
    """The student's earlier results that are now others."""

    def redirections(self, stray: Quantity, shown: Expr) -> list[Redirection]:
        """The cheapest first. `shown` is its calculation or its equation, with new values in."""
        if any(self._is_the_answer(quantity) for quantity in self.so_far.quantities[-1:]):
            return []
        aim, found = self._aim(stray), []
        for edit, value in self._borne_out(shown):
            target = next((q for q in reversed(self.guide.route) if q.gives(value)), None)
            enough, aimed = self._reaches_answer(stray, value), target is not None and target is aim
            as_guide = target is not None and sorted(operands_of(edit.result)) == sorted(
                target.operands
            )
            if not (enough or aimed):
                continue
            lacking = self._lacking(edit.result, target if as_guide else None)
            # To add a value from the guide's line for this very calculation would repeat it.
            beside = [q for q in lacking if target and q.step == target.step]
            lacking = tuple(q for q in lacking if q not in beside)
            if any(q.sum for q in beside) or any(
                q.gives(value) or q.gives(stray.value) for q in lacking
            ):
                continue
            if self._suits(stray, edit, target, aimed=aimed, as_guide=as_guide):
                cost = EDIT_COSTS[edit.kind] + ADDED_LINE * len(lacking) + (not as_guide) / 2
                found.append(Redirection(edit, lacking, cost + MORE_TO_MEND * (not enough), enough))
        return sorted(found, key=lambda redirection: redirection.cost)

    def _suits(
        self, stray: Quantity, edit: Edit, target: Quantity | None, *, aimed: bool, as_guide: bool
    ) -> bool:
        """Whether the student's line, words and all, can honestly hold the new calculation."""
        working, before = self.working, operands_of(stray.sum or stray.fact.expr)
        if target and (self._clashes(stray, target) or self._comes_later(stray, target)):
            return False
        if edit.kind is Kind.LEFT_OUT and edit.values[1] in before and not as_guide:
            return False
        if edit.kind is Kind.LEFT_OUT and edit.values[1] == 100 and "$" in working.kind(stray):
            return False  # Cents would be written with the sign for dollars.
        if edit.kind is Kind.LEFT_OUT and edit.result.args[-1].op is Op.GROUP and not as_guide:
            return False  # 50 - (110 - 80) may be a regrouping, but it tells no story.
        words, after = working.words(stray), operands_of(edit.result)
        fits = {
            quantity: self.guide.likeness(words, quantity) for quantity in self.guide.quantities
        }
        about_another = target is not None and max(fits.values()) - fits[target] > SAME_SUBJECT / 2
        if len(topic(words)) < 2:
            akin = len({*before} & {*after}) * 2 > max(len({*before}), len({*after}))
            return (edit.kind is not Kind.WHOLE or akin) and (
                not about_another or stray is working.last
            )
        if edit.kind is Kind.WHOLE and stray is not working.last:
            return aimed and not about_another and bool({*before} & {*after})
        return aimed or stray is working.last or not about_another

    def _comes_later(self, stray: Quantity, target: Quantity) -> bool:
        """Whether the student works this out further down, so that it was not meant here."""
        later = self.working.quantities[self.working.quantities.index(stray) + 1 :]
        return any(q.sum and q.is_same_sum(target) for q in later)

    def _is_the_answer(self, quantity: Quantity) -> bool:
        guide, answer = self.guide, self.guide.answer
        gives = bool(answer and answer.gives(quantity.value))
        return (
            gives and guide.works_out(self.so_far, quantity) and guide.is_answered_by(self.so_far)
        )

    def _aim(self, stray: Quantity) -> Quantity | None:
        """The quantity that this sentence is most about, if no later one is more about it."""
        guide, working = self.guide, self.working
        open_ = [q for q in guide.route if q not in self._reached and not self._clashes(stray, q)]

        def fit(own: Quantity, target: Quantity) -> float:
            shared = set(own.operands) & set(target.operands) - {1, 2}
            words = working.words(own)
            alikeness = guide.likeness(words, target)
            if len(topic(words)) < 2:
                # A label alone says too little, but with a number in common it says enough.
                alikeness = (SAME_SUBJECT + alikeness) * bool(shared)
            return (
                alikeness
                + 0.1 * bool(shared)
                + 0.3 * (own is working.last and target is guide.answer)
            )

        later = [q for q in working.quantities[working.quantities.index(stray) + 1 :] if q.sum]
        mine = (t for t in open_ if all(fit(stray, t) >= fit(other, t) for other in later))
        best = max(mine, key=lambda target: fit(stray, target), default=None)
        return best if best and not stray.is_root and fit(stray, best) >= SAME_SUBJECT else None

    def _clashes(self, stray: Quantity, target: Quantity) -> bool:
        """Whether the sentence counts one thing, such as minutes, and the guide's another."""
        ours, theirs = self.working.kind(stray), self.guide.kind(target)
        said = self.guide.words(target)
        line = self.working.derivation.lines[stray.step].text
        if is_rate(line, stray.fact.result) and not RATE_WORDS.search(said):
            return target is not self.guide.answer
        if ours - SIGNS and not theirs and target is not self.guide.answer:
            theirs = topic(said)
        differ = bool(ours and theirs) and not ours & theirs
        return differ and (len(ours | theirs) == 2 or not ours & topic(said))

    def _borne_out(self, shown: Expr) -> Iterator[tuple[Edit, float]]:
        """The edits whose result the guide has by its meaning, and not by coincidence."""
        for edit in _edits(shown, self._values):
            value = self._readings[0].worth(edit.result)
            if not value or value.real < 0 or not self.guide.may_pass_through(value):
                continue
            meanings = filter(None, (reading.worth(edit.result) for reading in self._readings))
            if not _is_idle(edit.result, value.real) and self.guide.passes_through(meanings):
                yield edit, value.real
        for target in self.guide.route if not shown.symbols else ():
            is_sum = target.sum and not _is_idle(target.sum, target.value)
            if target.sum and is_sum and all(map(self._is_accounted_for, target.operands)):
                yield replacement(shown, plain(target.sum)), target.value

    def _is_accounted_for(self, value: float) -> bool:
        """Whether a reader of the correction could tell where a number came from."""
        known = (*self.guide.givens, *self.guide.results, *map(float, CONSTANTS))
        return (
            (value <= SMALL and value % 1 == 0) or value < 1 or any(alike(value, x) for x in known)
        )

    def _reaches_answer(self, stray: Quantity, value: float) -> bool:
        """Replay the student's later sums. An old result may also be a given number."""
        working, answer = self.working, self.guide.answer
        if answer is None or working.last is None or stray not in working.behind(working.last):
            return False
        for givens in (frozenset(), working.givens):
            known: dict[float | str, complex] = {
                x: new for x, new in self.changed.items() if x not in givens
            }
            result = complex(value)
            for quantity in working.quantities[working.quantities.index(stray) :]:
                if quantity is not stray and quantity.sum:
                    result = Regrouper(frozenset(), known).value(quantity.sum)
                if quantity is stray or quantity.sum:
                    known |= {
                        x: result for x in (quantity.value, quantity.stated) if x not in givens
                    }
            if answer.gives(result.real) and result.real > 0:
                return True
        return False

    @cached_property
    def _reached(self) -> set[Quantity]:
        return self.guide.reached_by(self.so_far)

    @cached_property
    def _readings(self) -> list[Regrouper]:
        """A number may stand for an earlier result, or be the problem's own."""
        meanings: dict[float | str, complex] = {
            quantity.stated: meaning
            for working in (self.guide, self.so_far)
            for quantity in working.quantities
            for meaning in working.meanings(quantity)[:1]
            if alike(meaning.real, quantity.stated)
            and (working is self.so_far or quantity.stated not in working.givens)
        }
        distinct = {x: meaning for x, meaning in meanings.items() if x not in self.guide.givens}
        return [replace(self.guide.regrouper, known=known) for known in (meanings, distinct)]

    @cached_property
    def _values(self) -> list[Expr]:
        """The numbers that the guide calculates with, and the student's own results."""
        used = (node for q in self.guide.route if q.sum for _, node in operands(q.sum))
        own = (quantity.fact.result for quantity in self.so_far.quantities if quantity.sum)
        found = {value_in(x) or 0: x for x in (*used, *filter(is_numeral, own))}
        return [x for value, x in found.items() if self._is_accounted_for(value)][:MOST_VALUES]

    def _lacking(self, calculation: Expr, target: Quantity | None) -> tuple[Quantity, ...]:
        """`target` is set where the calculation is the guide's own for it."""
        guide, needed = self.guide, set[Quantity]()
        if target:
            return tuple(guide.lacking(target, self._reached)[:-1])
        for value in operands_of(calculation):
            makers = [q for q in guide.route if q.gives(value) and q is not guide.answer]
            if makers and value not in guide.givens and makers[0] not in self._reached:
                needed.update(guide.lacking(makers[0], self._reached))
        return tuple(quantity for quantity in guide.quantities if quantity in needed)


def _edits(shown: Expr, values: list[Expr]) -> Iterator[Edit]:
    if shown.op is not Op.CHAIN:
        return edits(shown, values)
    return (
        replace(edit, result=shown.put((n,), edit.result))
        for n, side in enumerate(shown.args)
        for edit in edits(side, [*values, *map(symbol, shown.symbols)])
        if edit.kind is not Kind.LEFT_OUT or edit.result.op in (Op.ADD, Op.SUB)
    )


def _is_idle(calculation: Expr, value: float) -> bool:
    """Whether it works nothing out: 7, 40 × 1, or 50 + 40 - 50."""
    by_one = (n.op in (Op.MUL, Op.DIV) and value_in(n.args[1]) == 1 for n in calculation.walk())
    repeats = not calculation.symbols and value in operands_of(calculation)
    halves = calculation.op in (Op.SUB, Op.DIV) and len(operands_of(calculation)) == 2
    return any(by_one) or (repeats and not halves)
