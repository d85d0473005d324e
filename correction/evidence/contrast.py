"""Say what is wrong with a stray calculation, in the problem's own terms."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from correction.algebra.numerals import numeral
from correction.algebra.values import tidy
from correction.checking.derivation import Diagnosis
from correction.evidence.edits import Edit, Kind, plain
from correction.evidence.guide import SMALL, Guide
from correction.evidence.quantities import Quantity, alike, operands_of
from correction.evidence.working import Working
from correction.expressions.tree import Expr, Op, is_numeral, numbers
from correction.expressions.writing import show
from correction.reading.phrases import phrase_for, topic
from correction.records.result import ErrorType
from correction.rules.conversions import Conversion, conversion_by

DOES = {Op.ADD: "adds", Op.SUB: "subtracts", Op.MUL: "multiplies", Op.DIV: "divides"}
DO = {Op.ADD: "add", Op.SUB: "subtract", Op.MUL: "multiply", Op.DIV: "divide"}


@dataclass(frozen=True)
class Contrast:
    working: Working
    stray: Quantity
    guide: Guide

    def unmended(self) -> Diagnosis:
        """Where nothing was found that the line should have been."""
        stray, kind = self.stray, ErrorType.LOGICAL
        source = self.guide.author
        made_up = [x for x in stray.operands if x > SMALL and self.is_from_nowhere(x)]
        answer = self.guide.answer
        answered = self.working.maker(stray, answer.value) if answer else None
        own = answered and answered.sum and self.guide.is_answered_by(self.working)
        is_worked_out = answered and is_numeral(answered.fact.result) and not stray.fact.continues
        if answered and own and is_worked_out and self.guide.works_out(self.working, answered):
            return Diagnosis(
                kind,
                f"Line {answered.step + 1} already answers the question, and this goes past it.",
            )
        if self.guide.means_alike(self.working, stray) or (
            not stray.sum and self.guide.bears_out(self.working, stray)
        ):
            sentence = f"{self._own(stray.stated)} is only a value on the way to what is asked for."
            kind = ErrorType.LOGICAL if stray.is_worked else ErrorType.INCOMPLETE
        elif stray.is_root:
            sentence = f"{_shown(stray.fact.expr)} does not fit the problem, going by {source}."
        elif stray.sum is None or (made_up and not self.guide.has(made_up[0])):
            number = self._own(made_up[0] if made_up else stray.value)
            sentence = f"This brings in {number}, which is neither in the problem nor in {source}."
            kind = ErrorType.MISREAD
        else:
            sentence = (
                f"The working goes astray at {_shown(stray.sum)}, which has no part in {source}."
            )
        return Diagnosis(kind, sentence, is_vague=True)

    def mended(self, edit: Edit) -> Diagnosis:
        (old, new), right = edit.values, _shown(edit.result)
        match edit.kind:
            case Kind.OPERAND:
                return self._wrong_number(old, new)
            case Kind.OPERATION if edit.old and edit.new:
                sentence = (
                    f"This {DOES[edit.old.op]} where it should {DO[edit.new.op]}: "
                    f"{_shown(edit.new)}, not {_shown(edit.old)}."
                )
            case Kind.ORDER if edit.old:
                sentence = f"This {DOES[edit.old.op]} the wrong way round: it should be {right}."
            case Kind.LEFT_OUT if conversion := self._conversion([new]):
                return Diagnosis(
                    ErrorType.UNITS, f"This leaves out a conversion: {conversion.fact}."
                )
            case Kind.LEFT_OUT if not new:
                sentence = f"This leaves out a term: it should be {right}."
            case Kind.LEFT_OUT:
                sentence = f"This leaves out the {self._needed(new)}: it should be {right}."
            case Kind.EXTRA:
                sentence = f"The {self._own(old)} should not come into this: it should be {right}."
            case _:
                return self._wrong_calculation(edit.old or edit.result, edit.result)
        return Diagnosis(ErrorType.LOGICAL, sentence)

    def is_from_nowhere(self, value: float) -> bool:
        maker, givens = self.working.maker(self.stray, value), self.working.givens
        shares = (
            start + sign * x / 100 for x in givens for start, sign in ((0, 1), (1, 1), (1, -1))
        )
        known = any(alike(value, x) for x in (1, 2, 100, *givens, *shares))
        return not (known or (maker and maker.sum) or self._conversion([value]))

    def _wrong_number(self, old: float, new: float) -> Diagnosis:
        used, made_up = f"This uses {self._own(old)}", self.is_from_nowhere(old)
        if conversion := self._conversion([new]):
            return Diagnosis(ErrorType.UNITS, f"{used}, but {conversion.fact}.")
        if earlier := self.working.maker(self.stray, new):
            right = f"the {self._result(self.working, earlier)} from line {earlier.step + 1}"
            return Diagnosis(ErrorType.MISREAD, f"{used}, but should use {right}.")
        if given := self._given(new):
            contrast = ", but the problem says" if made_up else " where it needs the problem's"
            return Diagnosis(ErrorType.MISREAD, f"{used}{contrast} {given}.")
        sentence = f"{used} where it needs {self._needed(new)}"
        maker = next((q for q in self.guide.route if q.gives(new)), None)
        if maker and (conversion := self._conversion(maker.operands)):
            return Diagnosis(ErrorType.UNITS, f"{sentence}, as {conversion.fact}.")
        how = f", which is {_shown(maker.sum)}" if maker and maker.sum else ""
        return Diagnosis(ErrorType.MISREAD if made_up else ErrorType.LOGICAL, f"{sentence}{how}.")

    def _wrong_calculation(self, old: Expr, new: Expr) -> Diagnosis:
        before, after = operands_of(old), operands_of(new)
        gone, come = [x for x in before if x not in after], [x for x in after if x not in before]
        if conversion := self._conversion(come):
            return Diagnosis(
                ErrorType.UNITS, f"This should be {_shown(new)}, as {conversion.fact}."
            )
        if len(come) == len(set(gone)) == 1 and self.is_from_nowhere(gone[0]):
            return self._wrong_number(gone[0], come[0])
        overlooked = [x for x in dict.fromkeys(come) if x > 2 and not self.stray.gives(x)]
        unused = " and the ".join(map(self._needed, overlooked[:2]))
        cause = f"This takes no account of the {unused}: it" if unused else "This"
        return Diagnosis(ErrorType.LOGICAL, f"{cause} should be {_shown(new)}, not {_shown(old)}.")

    def _conversion(self, values: Iterable[float]) -> Conversion | None:
        """The first of these that is neither given nor worked out, and converts between units."""
        written = f"{self.working.derivation.task.text} {self.working.words(self.stray)}"
        worked = [q for q in self.guide.quantities if q.sum]
        known = (x for x in values if not self._given(x) and not any(q.gives(x) for q in worked))
        return next(filter(None, (conversion_by(x, written) for x in known)), None)

    def _given(self, value: float) -> str | None:
        task = self.working.derivation.task
        return _phrase(task.text, task.mentions, value)

    def _own(self, value: float) -> str:
        line = self.working.derivation.lines[self.stray.step]
        return _phrase(line.text, (claim.expr for claim in line.claims), value) or _digits(value)

    def _needed(self, value: float) -> str:
        workings = (self.working, self.guide)
        results = (self._result(w, q) for w in workings for q in w.quantities if q.gives(value))
        lines = self.guide.derivation.lines if self.guide.is_quotable else ()
        said = (_phrase(line.text, (claim.expr for claim in line.claims), value) for line in lines)
        return self._given(value) or next(chain(results, filter(None, said)), _digits(value))

    def _result(self, working: Working, quantity: Quantity) -> str:
        """With its noun, unless that is a classmate's own word."""
        text = working.derivation.lines[quantity.step].text
        phrase = _phrase(text, [quantity.fact.claim.expr], quantity.stated)
        classmates = working is self.guide and not self.guide.is_quotable
        foreign = classmates and not topic(phrase or "") <= topic(working.derivation.task.text)
        return _digits(quantity.stated) if not phrase or foreign else phrase


def _shown(expr: Expr) -> str:
    return show(plain(expr))


def _digits(value: float) -> str:
    return show(numeral(tidy(value), decimals=True))


def _phrase(text: str, exprs: Iterable[Expr], value: float) -> str | None:
    """The fullest way in which a text writes a number."""
    written = (n for expr in exprs for n in numbers(expr) if n.span and n.span[0] < n.span[1])
    phrases = ((number.value, phrase_for(text, number)) for number in written)
    fitting = (p for x, p in phrases if alike(x, value) or ("%" in p and alike(x / 100, value)))
    return max(fitting, key=len, default=None)
