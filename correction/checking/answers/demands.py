"""What a question demands beside a value is part of its answer: a form, a reason, a method."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from correction.algebra.numerals import has_decimals
from correction.algebra.sampling import same
from correction.checking.answers.forms import (
    in_lowest_terms,
    is_product_of_primes,
    is_worked_out,
    meets,
)
from correction.checking.answers.offers import Offer, Part
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.answers.stated import is_in_form
from correction.checking.answers.values import scalars
from correction.checking.derivation import Derivation
from correction.checking.meaning import is_opaque
from correction.expressions.terms import is_sum, open_terms, unsigned
from correction.expressions.tree import Expr, Op, is_numeral
from correction.language.demands import (
    AND_MORE,
    IN_CONTEXT,
    NOTATION,
    PRIMES,
    REASON,
    TEMPLATE,
    facts_named,
    method_demanded,
)
from correction.reading.digits import digits_in
from correction.reading.phrases import question_of
from correction.reading.task import Goal
from correction.records.forms import Form, Shape
from correction.records.result import Verdict

A_PART_IS_MISSING = "The question also asks for a value, and the key's was not found."
LAYOUT = "The value is right, but it is not laid out as the key is. Check the form."
REASONS = "The answer is right, but the reasons that the question asks for could not be checked."


def in_form(
    derivation: Derivation, outcome: Outcome, pairs: list[tuple[list[Offer], Part]]
) -> Outcome:
    """Each part of the key comes with the places that give its value. One must be in form."""
    for offers, wanted in pairs:
        arrivals = [_form_of(derivation, offer, wanted) for offer in offers[-3:]]
        if Arrival.REACHED not in arrivals:
            return replace(outcome, arrival=arrivals[-1], doubt=LAYOUT)
    return outcome


def _form_of(derivation: Derivation, offer: Offer, wanted: Part) -> Arrival:
    task, key = derivation.task, wanted.value
    if wanted.is_range or offer.part.is_range or is_opaque(key) or is_opaque(offer.value):
        solved = _is_solved(offer.value) or (
            laid_out_alike(offer.value, key) and not (wanted.is_range and _is_solved(key))
        )
        return Arrival.REACHED if solved or len(key.symbols) > 1 else Arrival.UNFINISHED
    if laid_out_alike(offer.value, key) or any(
        laid_out_alike(f, key) for f in offer.part.forms[-1:]
    ):
        return Arrival.REACHED
    if PRIMES.search(task.text) and not is_numeral(key):
        return Arrival.REACHED if is_product_of_primes(offer.value) else Arrival.UNFINISHED
    copied = any(offer.value.fresh() == m.fresh() and not is_numeral(m) for m in task.mentions)
    if copied or (is_worked_out(key) and not is_worked_out(offer.value.core)):
        return Arrival.UNFINISHED
    if task.form and meets(key, task.form) and not is_in_form(derivation, offer.fact):
        return Arrival.UNFINISHED if offer.value.symbols else Arrival.WRONG_FORM
    if (
        TEMPLATE.search(task.text)
        and not _is_relation_of(wanted)
        and not _built_alike(offer.value, key)
    ):
        return Arrival.UNFINISHED if not in_lowest_terms(offer.value) else Arrival.UNKNOWN
    return Arrival.REACHED


def _is_solved(value: Expr) -> bool:
    """Whether each letter stands alone on its side, as it does not in -x < 4."""
    sides = (side for node in value.walk() if node.op is Op.CHAIN for side in node.args)
    return not any(side.symbols and side.args for side in sides)


def _is_relation_of(part: Part) -> bool:
    return part.statement is not None and part.name is None


def _marks(expr: Expr) -> Counter[str]:
    plain = expr.rewrite(lambda node: node.args[0] if node.op is Op.QUANTITY else None).fresh()
    return Counter(n.text for n in plain.walk() if not n.args and n.text != "1")


def laid_out_alike(given: Expr, key: Expr) -> bool:
    return _marks(given) == _marks(key) and _built_alike(given, key)


def _built_alike(given: Expr, key: Expr) -> bool:
    """As many terms, and no more roots, powers, fractions or logarithms."""

    def counts(expr: Expr) -> tuple[int, ...]:
        nodes = list(expr.walk())
        calls = sum(node.op is Op.CALL for node in nodes)
        brackets = sum(node.op is Op.POW and is_sum(node.args[0].bare) for node in nodes)
        return len(open_terms(expr.core)), calls, brackets, expr.has(Op.POW) and not expr.symbols

    decimal = is_numeral(key) and has_decimals(key) != has_decimals(given)
    return counts(given) == counts(key) and not decimal and in_lowest_terms(given)


def with_demands(derivation: Derivation, outcome: Outcome) -> Outcome:
    """A right value is not yet a right answer, where a reason or a method was asked for."""
    task = derivation.task
    if outcome.arrival is not Arrival.REACHED:
        return outcome
    if task.keys and all(_lacks_notation(derivation, outcome, key.expr) for key in task.keys):
        return replace(outcome, arrival=Arrival.UNKNOWN, doubt=LAYOUT)
    method = method_demanded(task.text)
    if method and not _shows(derivation, method):
        doubt = f"The answer is right, but the question asks for {method}, which was not found."
        return replace(outcome, arrival=Arrival.UNKNOWN, doubt=doubt)
    if REASON.search(task.text) and not _gives_reasons(derivation, outcome):
        return replace(outcome, arrival=Arrival.UNKNOWN, doubt=REASONS)
    return outcome


def with_every_part(derivation: Derivation, outcome: Outcome) -> Outcome:
    """In "show that…, and find…", a sound argument is only half of the answer."""
    task = derivation.task
    is_argued = task.goal is Goal.PROVE or outcome.in_words
    if outcome.arrival is not Arrival.REACHED or not (is_argued and AND_MORE.search(task.text)):
        return outcome
    written = digits_in(" ".join((task.text, *(line.text for line in derivation.lines))))
    if all(set(digits_in(key.text)) - set(written) for key in task.keys) and task.keys:
        return replace(outcome, arrival=Arrival.UNKNOWN, doubt=A_PART_IS_MISSING)
    return outcome


def _lacks_notation(derivation: Derivation, outcome: Outcome, key: Expr | None) -> bool:
    """A ratio is no fraction. Where a decimal or a fraction is asked for, nothing else will do."""
    if key is None or outcome.answer is None:
        return False
    wanted = scalars(key)
    if len(wanted) != 1 or not is_numeral(wanted[0]) or wanted[0].core.text == "%":
        return False
    value = unsigned(wanted[0].core)[1].core
    if value.op is outcome.answer.op is Op.DIV and (value.text == ":") != (
        outcome.answer.text == ":"
    ):
        return True
    task = derivation.task
    is_asked = NOTATION.search(question_of(task.text)) or task.form == Form(Shape.SIMPLEST)
    written = (node for fact in derivation.facts for node in fact.expr.walk())
    return bool(is_asked) and not any(
        node.op is value.op
        and same(node, value)
        and in_lowest_terms(node) >= in_lowest_terms(value)
        for node in written
    )


def _gives_reasons(derivation: Derivation, outcome: Outcome) -> bool:
    """The standard facts must be the worked solution's. A verdict may rest on sums alone."""
    wanted = derivation.task.world.reasons
    if wanted:
        return wanted <= facts_named(" ".join(line.text for line in derivation.lines))
    sums = [f for f in derivation.facts if f.expr.args and f.finding.verdict is Verdict.RIGHT]
    return outcome.in_words and bool(sums) and not IN_CONTEXT.search(derivation.task.text)


def _shows(derivation: Derivation, method: str) -> bool:
    nodes = [node for fact in derivation.facts for node in fact.expr.walk()]
    match method:
        case "completing the square":
            return any(n.op is Op.POW and n.symbols and is_sum(n.args[0].bare) for n in nodes)
        case "the quadratic formula":
            return any(n.op is Op.DIV and n.calls("sqrt") for n in nodes)
        case "factorising":
            return any(
                n.op is Op.MUL and n.args[1].symbols and is_sum(n.args[1].bare) for n in nodes
            )
    return any(re.search(r"\bh\b|\dh|Δ|δ|lim", line.text) for line in derivation.lines)
