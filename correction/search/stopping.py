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
    """By the words of the question, by the key's one letter, or by a unit that only it has."""
    task, text = case.derivation.task, case.derivation.lines[step].text
    asked, said = topic(question_of(task.text)), topic(text)
    units = {name for key in task.keys[:1] if key.expr for name in unit_names(key.expr)}
    guide = case.guide.derivation if case.guide else None
    passing = {x for f in (guide.facts[:-1] if guide else ()) for x in unit_names(f.expr)}
    ending = {x for f in case.derivation.facts_of(step)[-1:] for x in unit_names(f.result)}
    is_in_its_unit = bool(ending & units - passing) and "°" not in ending
    roots = [key.expr for key in task.keys[:1] if key.expr and len(scalars(key.expr)) > 1]
    own = (f.start for f in case.derivation.facts_of(step) if f.start.op is Op.SYMBOL)
    lists_roots = any(key.symbols == start.symbols for start in own for key in roots)
    keys = [x for key in task.keys[:1] if key.expr for x in sizes(key.expr)]
    ends = (x for f in case.derivation.facts_of(step)[-1:] for x in sizes(f.result))
    is_nearly_the_key = case.checked.outcome.arrival is Arrival.MISSED and any(
        math.isclose(x, key, rel_tol=ROUNDING) for x in ends for key in keys
    )
    points = [key.expr for key in task.keys[:1] if key.expr and len(scalars(key.expr)) == 2]
    is_the_point = any(key.has(Op.TUPLE) for key in points) and any(
        fact.result.op is Op.TUPLE for fact in case.derivation.facts_of(step)[-1:]
    )
    return (
        is_in_its_unit
        or is_nearly_the_key
        or is_the_point
        or bool(ANSWERS.match(text))
        or lists_roots
        or (len(asked & said) > 1 and 2 * len(asked & said) > len(asked))
    )


def _is_said_again(original: Derivation, fact: Fact) -> bool:
    """Whether it only gives a name to an earlier result, as an answer does."""
    is_named = is_label(fact.start) and len(fact.expr.args) == 2 and is_amount(fact.result)
    earlier = (x for f in original.facts if 0 <= f.step < fact.step for x in sizes(f.result))
    return is_named and any(stands_for(fact.result.core, x) for x in earlier)


def _is_false(derivation: Derivation, step: int) -> bool:
    """Whether it is faulted for more than being where the work ends."""
    diagnoses = (f.finding.diagnosis for f in derivation.mistakes if f.step == step)
    return any(not d or d.error_type is not ErrorType.INCOMPLETE for d in diagnoses)
