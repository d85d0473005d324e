"""Is the last line the mistake, or is it true, and only not the end?"""

from __future__ import annotations

import math
import re

from correction.algebra.units import unit_names
from correction.checking.answers.outcome import Arrival
from correction.checking.answers.values import scalars
from correction.checking.by_world import (
    ROUNDING,
    sizes,
)
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_label
from correction.evidence.case import Case
from correction.evidence.standing import Standing
from correction.expressions.tree import (
    Op,
    is_equation,
    is_statement,
)
from correction.mending.replay.amounts import is_amount, stands_for
from correction.reading.phrases import question_of, topic
from correction.records.result import ErrorType

ANSWERS = re.compile(r"\W*(?:(?:so|the|my|final) )*ans(?:wer)?\b", re.IGNORECASE)


def stops_short(case: Case, step: int) -> bool:
    """Whether the last line is true, and only not the end."""
    original = case.derivation
    is_true = case.standings.of_steps[step] is Standing.TRUE
    facts = original.facts_of(step)
    is_unfinished = case.checked.outcome.arrival is Arrival.UNFINISHED
    is_concluded = step > 0 and all(
        fact.is_mention
        or _is_said_again(original, fact)
        or (not is_equation(fact.expr) and is_statement(fact.expr))
        for fact in facts
    )
    is_last = step == len(original.lines) - 1 and not _is_false(original, step)
    if not is_last or _is_given_as_the_answer(case, step):
        return False
    is_astray = any(standing >= Standing.FOREIGN for standing in case.standings.of_steps)
    is_expression = any(fact.result.symbols and not is_statement(fact.claim.expr) for fact in facts)
    is_sound = is_true or (is_unfinished and not is_astray)
    return is_sound and (is_expression or not is_concluded)


def _is_given_as_the_answer(case: Case, step: int) -> bool:
    """By its words, or by being like the key: in its unit, its size, its shape or its letter."""
    task, text = case.derivation.task, case.derivation.lines[step].text
    asked, said = topic(question_of(task.text)), topic(text)
    if ANSWERS.match(text) or (len(asked & said) > 1 and 2 * len(asked & said) > len(asked)):
        return True
    key, facts = task.keys[0].expr if task.keys else None, case.derivation.facts_of(step)
    if key is None or not facts:
        return False
    end, parts = facts[-1].result, len(scalars(key))
    working = case.guide.derivation.facts[:-1] if case.guide else ()
    passing = {x for fact in working for x in unit_names(fact.expr)}
    units = set(unit_names(end))
    is_in_its_unit = bool(units & set(unit_names(key)) - passing) and "°" not in units
    is_nearly_the_key = case.checked.outcome.arrival is Arrival.MISSED and any(
        math.isclose(x, y, rel_tol=ROUNDING) for x in sizes(end) for y in sizes(key)
    )
    is_the_point = parts == 2 and key.has(Op.TUPLE) and end.op is Op.TUPLE
    lists_roots = parts > 1 and any(
        fact.start.op is Op.SYMBOL and fact.start.symbols == key.symbols for fact in facts
    )
    return is_in_its_unit or is_nearly_the_key or is_the_point or lists_roots


def _is_said_again(original: Derivation, fact: Fact) -> bool:
    """Whether it only gives a name to an earlier result, as an answer does."""
    is_named = is_label(fact.start) and len(fact.expr.args) == 2 and is_amount(fact.result)
    earlier = (x for f in original.facts if 0 <= f.step < fact.step for x in sizes(f.result))
    return is_named and any(stands_for(fact.result.core, x) for x in earlier)


def _is_false(derivation: Derivation, step: int) -> bool:
    """Whether it is faulted for more than being where the work ends."""
    diagnoses = (f.finding.diagnosis for f in derivation.mistakes if f.step == step)
    return any(not d or d.error_type is not ErrorType.INCOMPLETE for d in diagnoses)
