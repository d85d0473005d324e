"""Which of a claim's numerals may be rounded, and by how much."""

from __future__ import annotations

from fractions import Fraction

from correction.algebra.numerals import figures, has_decimals, places
from correction.algebra.sampling import sampled
from correction.algebra.truth import Rounding
from correction.algebra.units import unit_names
from correction.checking.derivation import Derivation
from correction.expressions.tree import Expr, Op, is_numeral, numbers
from correction.reading.claim import Cue


def rounding_in(derivation: Derivation, statement: Expr, cues: Cue) -> Rounding:
    """A new decimal may be rounded. A number that was given, or that a sum starts from, is not."""
    task = derivation.task
    accuracy = task.form is not None and task.form.is_accuracy
    chains = [node for node in statement.walk() if node.op is Op.CHAIN]
    announced = Cue.ROUNDED in cues or any("≈" in chain.text for chain in chains)
    exact = {
        n.value
        for fact in derivation.facts
        if not fact.tainted
        for n in numbers(fact.expr)
        if figures(n) < 3 or not places(n) or not statement.symbols
    }
    exact |= set(task.numbers)
    margins: dict[str, Fraction] = {}
    for chain in chains:
        first = chain.args[0]
        ends = [_mantissa(side) for side in chain.args]
        results = [side for side in ends if is_numeral(side) or side.op is Op.LIST]
        started = numbers(first) if not chain.symbols and results != [first] else []
        measured = first.op is Op.SYMBOL and any(
            _is_inexact(a) for a in derivation.assumptions if first.symbols & a.symbols
        )
        # 14.74 × 2.107 = 31 m: a measurement is given to as many figures as it deserves.
        measured |= bool(unit_names(chain.args[-1])) and has_decimals(*chain.args[:-1])
        large = (measured or any(map(_has_no_end, chain.args[:-1]))) and not task.is_formal
        for numeral in numbers(chain):
            result = numeral not in started and any(
                numbers(side) == [numeral] or side.op is Op.LIST
                for side in results
                if numeral in numbers(side)
            )
            if (
                numeral.text not in derivation.rounded
                and not result
                and (numeral in started or numeral.value in exact)
            ):
                continue
            unit = Fraction(1, 10 ** places(numeral))
            if (announced or accuracy or large) and result and not places(numeral):
                unit *= 10 ** (len(numeral.text) - len(numeral.text.rstrip("0") or "0"))
                unit = (
                    unit
                    if announced or accuracy
                    else min(unit, Fraction(10) ** (len(numeral.text) - 2))
                )
            precise = figures(numeral) >= 2 and places(numeral) > 0
            share = any(s.text == "%" and numbers(s) == [numeral] for s in chain.args[1:])
            loose = result and (
                (share and figures(numeral) >= 2)
                or announced
                or accuracy
                or (large and figures(numeral) >= 2)
            )
            if precise or loose or numeral.text in derivation.rounded:
                # Digits that are cut off, not rounded, matter only in the answer to a bare sum.
                cut_off = not accuracy and (places(numeral) >= 3 or announced or not task.is_formal)
                margins[numeral.text] = (
                    unit if cut_off and (places(numeral) >= 2 or announced) else unit / 2
                )
    return Rounding(tuple(sorted(margins.items())))


def _mantissa(side: Expr) -> Expr:
    """Of a number in standard form, only this is rounded."""
    tens = (
        side.op is Op.MUL
        and side.args[1].core.op is Op.POW
        and side.args[1].core.args[0].text == "10"
    )
    return side.args[0] if tens and is_numeral(side.args[0]) else side


def _is_inexact(condition: Expr) -> bool:
    return condition.has(Op.CALL) or any(places(n) and figures(n) > 2 for n in numbers(condition))


def _has_no_end(side: Expr) -> bool:
    """Whether a value cannot be written out in decimals, so that the student had to round it."""
    value = sampled(side)
    if side.symbols or value is None:
        return False
    return isinstance(value, float) or 10**12 % value.denominator != 0
