"""Say why a step is blamed, where nothing is known of it but that the right solutions differ."""

from __future__ import annotations

from correction.algebra.numerals import has_decimals, numeral
from correction.algebra.values import tidy
from correction.checking.derivation import Diagnosis
from correction.evidence.standing import Standing, Standings
from correction.expressions.tree import Op, relate
from correction.expressions.writing import show
from correction.records.result import ErrorType


def unsupported(table: Standings, step: int) -> Diagnosis:
    derivation, standing = table.derivation, table.of_steps[step]
    pairs = zip(derivation.facts, table.of_facts, strict=True)
    fact = next((f for f, s in pairs if f.step == step and s is standing), None)
    is_last = step == len(derivation.lines) - 1
    if fact and standing is Standing.CONTRARY and fact.start.op is Op.SYMBOL:
        values = derivation.task.world.values_of(fact.start.text)
        if len(values) == 1:
            true = relate(fact.start, numeral(tidy(values[0]), decimals=has_decimals(fact.result)))
            own = relate(fact.start, fact.result)
            sentence = f"This has {show(own)}, where it should have {show(true)}."
            return Diagnosis(ErrorType.LOGICAL, sentence)
    if fact and standing is Standing.QUOTED:
        return Diagnosis(
            ErrorType.FORMULA_MISUSE,
            f"The mistake most likely starts with {show(fact.expr)}.",
        )
    if fact and is_last and standing is Standing.TRUE and not derivation.mistakes:
        sentence = (
            f"The working ends at {show(fact.result)}, which is not yet what the question asks for."
        )
        return Diagnosis(ErrorType.INCOMPLETE, sentence)
    if is_last:
        return Diagnosis(
            ErrorType.LOGICAL, "This answer is wrong, and no mistake was found before it."
        )
    return Diagnosis(
        ErrorType.LOGICAL, "The answer is wrong, and the mistake most likely starts on this line."
    )
