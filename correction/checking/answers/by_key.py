"""Judge the answer to a problem in words, by the key."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import numeral
from correction.algebra.sampling import sampled
from correction.algebra.solved import exactly, values_of
from correction.algebra.units import unit, unit_names
from correction.checking.answers.forms import meets
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.answers.stated import asserted, closing, is_in_form
from correction.checking.answers.values import (
    is_relation,
    same_statement,
    same_value,
    same_values,
    scalars,
)
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_label, meaning
from correction.expressions.tree import (
    Expr,
    Op,
    is_equation,
    is_numeral,
    is_statement,
    mul,
    numbers,
)
from correction.reading.claim import Cue
from correction.reading.task import Key


def against_keys(derivation: Derivation, keys: Sequence[Key], *, any_form: bool = False) -> Outcome:
    facts = closing(derivation)
    if not facts:
        return Outcome(Arrival.UNKNOWN)
    for key in keys:
        if key.expr and (found := _against_key(derivation, facts, key.expr)):
            form = None if any_form else derivation.task.form
            if (
                found.arrival is Arrival.REACHED
                and found.fact
                and meets(key.expr.args[-1] if key.expr.op is Op.CHAIN else key.expr, form)
                and form
                and not is_in_form(derivation, found.fact)
            ):
                return Outcome(Arrival.WRONG_FORM, found.answer, found.fact)
            return found
    last = next(
        (
            f
            for f in reversed(facts)
            if not f.is_mention
            or Cue.CONCLUDED in f.claim.cues
            or not {n.value for n in numbers(f.expr)} <= set(derivation.task.numbers)
        ),
        facts[-1],
    )
    answer = last.expr if is_relation(last.expr) and not _is_labelled_value(last) else last.result
    bounded = is_relation(answer) and any(
        key.expr and not is_statement(key.expr) and same_value(last.result, key.expr)
        for key in keys
    )
    comparable = any(key.expr for key in keys) and not bounded
    if last.condition and not derivation.mistakes and unevaluated(derivation):
        return Outcome(Arrival.UNFINISHED, answer, last)
    if not derivation.mistakes and _is_left_open(last, keys):
        return Outcome(
            Arrival.UNKNOWN if len(scalars(last.expr)) > 1 else Arrival.UNFINISHED, answer, last
        )
    return Outcome(Arrival.MISSED if comparable else Arrival.UNKNOWN, answer, last)


def _is_left_open(last: Fact, keys: Sequence[Key]) -> bool:
    """Whether the key is one of several roots given, or the root of an equation left unsolved."""
    wanted = [value for key in keys if key.expr for value in scalars(key.expr)]
    found = scalars(last.expr) if last.expr.has(Op.OR, Op.LIST) else []
    if last.condition and not found and len(last.expr.symbols) == 1 and is_equation(last.expr):
        with suppress(NoValueError):
            found = [exactly(x) for x in values_of([last.condition], *last.expr.symbols) or []]
    return len(wanted) == 1 and any(same_value(value, wanted[0]) for value in found)


def unevaluated(derivation: Derivation) -> list[Expr]:
    """The line that would work out a quantity which the student defined, if that is the key."""
    keys = [value for key in derivation.task.keys if key.expr for value in scalars(key.expr)]
    solved = {
        f.start.text: f.result.core.fresh()
        for f in derivation.facts
        if f.condition and f.start.op is Op.SYMBOL and is_numeral(f.result)
    }
    found = []
    task = derivation.task
    for expr in (
        (*(fact.expr for fact in derivation.facts), *task.givens, *task.definitions)
        if len(keys) == 1
        else ()
    ):
        named = expr.op is Op.CHAIN and is_label(expr.args[0]) and is_equation(expr)
        if is_statement(expr) and not (named and expr.args[0].text not in solved):
            continue
        start, formula = expr.args[:2] if named else (expr, expr)
        filled = formula.fresh().substitute(solved).rewrite(_with_times_signs)
        value = sampled(filled) if formula.symbols and formula.args and not filled.symbols else None
        if value is not None and same_value(keys[0], filled):
            sides = (start.fresh(), filled, numeral(value, decimals=True))
            found.append(Expr(Op.CHAIN, sides, "=="))
    return found


def _with_times_signs(node: Expr) -> Expr | None:
    if node.op is not Op.MUL:
        return None
    left, right = (arg.rewrite(_with_times_signs) for arg in node.args)
    return mul(left, right)


def _is_labelled_value(fact: Fact) -> bool:
    return is_equation(fact.expr) and not fact.result.symbols and len(fact.expr.args) > 2


def _against_key(derivation: Derivation, facts: list[Fact], key: Expr) -> Outcome | None:
    key = meaning(derivation, key, believed=True) if key.has(Op.TUPLE) else key
    if is_relation(key):
        for fact in reversed(facts):
            if same_statement(meaning(derivation, fact.expr), key):
                return Outcome(Arrival.REACHED, fact.expr, fact)
        if not is_equation(key) or key.args[0].op is not Op.SYMBOL:
            return None
    wanted = scalars(key)
    form = derivation.task.form
    rounded = bool(form and form.is_accuracy) or "nearest" in derivation.task.text
    if len(wanted) == 1:
        for fact in reversed(facts):
            values = scalars(fact.expr)
            if len(values) == 1 or (values and Cue.REJECTS in derivation.facts[-1].claim.cues):
                for value in values:
                    if same_value(value, wanted[0], rounded_key=rounded):
                        return Outcome(
                            Arrival.WRONG_UNIT
                            if _units_clash(value, wanted[0])
                            else Arrival.REACHED,
                            value,
                            fact,
                        )
        return None
    for pool in (
        facts,
        *(
            [f for f in asserted(derivation) if f.step >= facts[0].step - back]
            for back in (1, 2, 3, 4)
        ),
    ):
        values = [v for fact in pool for v in scalars(fact.expr) if not v.symbols]
        found = [
            next((v for v in values if same_value(v, w, rounded_key=rounded)), None) for w in wanted
        ]
        ended = any(
            same_value(v, w, rounded_key=rounded)
            for fact in facts
            for v in scalars(fact.expr)
            for w in wanted
        )
        lists = [scalars(f.expr) for f in facts if f.expr.has(Op.OR, Op.LIST, Op.TUPLE)]
        extra = (
            key.op in (Op.OR, Op.LIST, Op.TUPLE)
            and lists
            and len(lists[-1]) >= len(wanted)
            and not same_values(lists[-1], wanted, rounded=rounded)
        )
        if all(found) and ended and not extra and not _is_transposed(facts, key):
            ordered = key.op in (Op.AND, Op.TUPLE) or (
                key.op is Op.CHAIN and key.args[-1].op is Op.TUPLE
            )
            parts = tuple(value for value in found if value)
            return Outcome(
                Arrival.REACHED,
                Expr(Op.TUPLE, parts, "()") if ordered else Expr(Op.LIST, parts),
                facts[-1],
            )
    return None


def _is_transposed(facts: list[Fact], key: Expr) -> bool:
    """(3, 6) has the values of (6, 3), but is another point."""
    points = [fact.result for fact in facts if fact.result.op is Op.TUPLE][-1:]
    wanted = key.args[-1] if key.op is Op.CHAIN else key
    return wanted.op is Op.TUPLE and any(
        not all(map(same_value, p.args, wanted.args)) for p in points
    )


def _units_clash(given: Expr, key: Expr) -> bool:
    ours, theirs = unit_names(given), unit_names(key)
    return (
        len(ours) == len(theirs) == 1
        and ours != theirs
        and unit(*ours).dimension != unit(*theirs).dimension
    )
