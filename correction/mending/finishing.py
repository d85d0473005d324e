"""Take an unfinished solution on from where it stops to the answer."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from correction.algebra.numerals import (
    decimal,
    has_decimals,
    in_decimals,
    numeral,
    places_for_figures,
    standard_form,
)
from correction.algebra.sampling import sampled
from correction.algebra.solutions import isolate, solve
from correction.algebra.solved import coefficients, exactly, ranges_of, values_of
from correction.algebra.symbolic import cancelled, expanded, factorised
from correction.algebra.truth import difference
from correction.algebra.values import Value, close, magnitude
from correction.checking.answers.falling_short import unevaluated
from correction.checking.answers.outcome import Outcome
from correction.checking.answers.stated import chain_of
from correction.checking.calculations import is_antiderivative
from correction.checking.derivation import Derivation, Fact
from correction.checking.following import belief
from correction.checking.meaning import is_label, meaning
from correction.expressions.terms import is_sum, open_terms, sum_of, unsigned
from correction.expressions.tree import (
    ZERO,
    Expr,
    Op,
    both,
    either,
    equate,
    is_equation,
    is_numeral,
    mul,
    neg,
    number,
    relate,
    symbol,
)
from correction.mending.chains import antiderivatives
from correction.reading.task import Goal
from correction.records.forms import Form, Shape
from correction.rules.operations import substitute

CONTINUED = Expr(Op.WORD, layout=("",))
"""Stands for the side that a line beginning with = goes on from."""


def in_form(source: Expr, form: Form | None) -> Expr | None:
    """An expression in the form that a question demands, or else tidied."""
    shape = form.shape if form else None
    value = None if source.symbols else sampled(source)
    if value is not None and (
        written := _number_in_form(value, form, decimals=has_decimals(source))
    ):
        return written
    if shape is Shape.FACTORISED:
        return factorised(source)
    if shape is Shape.SINGLE_FRACTION or any(
        n.op is Op.DIV and n.args[1].symbols for n in source.walk()
    ):
        return cancelled(source)
    tidy = expanded(source)
    return in_decimals(tidy) if tidy and has_decimals(source) else tidy


def _number_in_form(value: Value, form: Form | None, *, decimals: bool) -> Expr | None:
    match form and form.shape:
        case Shape.DECIMAL_PLACES if form:
            return decimal(value, form.digits)
        case Shape.SIGNIFICANT_FIGURES if form:
            return decimal(value, places_for_figures(value, form.digits))
        case Shape.STANDARD_FORM if value:
            return standard_form(value)
        case Shape.MIXED_NUMBER if (
            isinstance(value, Fraction) and abs(value) > 1 < value.denominator
        ):
            mixed = Expr(Op.MIXED, (number(abs(value) // 1), number(abs(value) % 1)))
            return neg(mixed) if value < 0 else mixed
    return numeral(value, decimals=decimals) if isinstance(value, Fraction) else None


def in_demanded_form(derivation: Derivation, fact: Fact) -> Expr | None:
    """A closing claim that goes on to the demanded form, or has it in place of a rounded value."""
    written, form = fact.claim.expr, derivation.task.form
    if form and form.shape is Shape.EXACT and len(derivation.task.unknowns) == 1:
        return _with_exact_roots(derivation, written)
    worked = [
        side for side in chain_of(derivation, fact) if not side.symbols and not is_label(side)
    ]
    exact = [side for side in worked if not has_decimals(side)] or worked
    if not exact or written.op in (Op.OR, Op.AND) or not (final := in_form(exact[-1], form)):
        return None
    sides = written.args if written.op is Op.CHAIN else (written,)
    if not has_decimals(sides[-1]) or (form and form.is_accuracy):
        return Expr(
            Op.CHAIN,
            (*sides, final),
            written.text * (len(sides) > 1) + ("≈" if form and form.is_accuracy else "="),
        )
    kept = [side for side in sides[:-1] if side.fresh() != final]
    return Expr(Op.CHAIN, (*kept, final), "=" * len(kept)) if kept else final


def _with_exact_roots(derivation: Derivation, written: Expr) -> Expr | None:
    roots = values_of(derivation.known, *derivation.task.unknowns)

    def exact(node: Expr) -> Expr | None:
        value = sampled(node) if is_numeral(node) and has_decimals(node) else None
        if not roots or value is None:
            return None
        return exactly(min(roots, key=lambda root: magnitude(root - value)), roots)

    return written.rewrite(exact)


def closing_lines(derivation: Derivation, outcome: Outcome) -> Iterator[Expr]:
    """Raises NoValueError where the problem cannot be solved."""
    task = derivation.task
    if task.goal is Goal.REWRITE and outcome.answer:
        known = {
            g.args[0].text: g.args[1]
            for g in task.givens
            if g.args[0].op is Op.SYMBOL and g.text == "="
        }
        constant = [symbol("C")] if is_antiderivative(derivation) else []
        source = antiderivatives(meaning(derivation, outcome.answer).substitute(known), ZERO)
        if final := in_form(source, task.form):
            final = sum_of([*open_terms(final), *constant]) if len(final.symbols) < 2 else final
            last = derivation.facts[-1] is outcome.fact and derivation.facts[-1].step + 1 == len(
                derivation.lines
            )
            yield relate(CONTINUED if last else outcome.answer.fresh(), final)
    elif task.goal is Goal.SOLVE:
        yield from _solving(derivation)
    else:
        yield from unevaluated(derivation)[:1]


def _solving(derivation: Derivation) -> Iterator[Expr]:
    task = derivation.task
    own = [
        b
        for fact in derivation.facts
        if fact.condition and (b := belief(derivation, fact)) and b.symbols
    ]
    last = own[-1] if own else task.givens[0]
    decimals = has_decimals(last)
    name = min(last.symbols & task.unknowns or task.unknowns)
    if len(last.symbols) == 1 and last.op is Op.CHAIN and len(last.args) == 2:
        yield from (line for line in towards(last, name) if line.fresh() != last.fresh())
    if not all(map(is_equation, task.givens)):
        yield from filter(None, [ranges_of(derivation.known, name, decimals=decimals)])
        return
    truth = solve((*task.givens, *task.domain))
    if truth.free:
        formula = isolate(difference(last), name) if last.op is Op.CHAIN else None
        yield from [relate(symbol(name), tidy)] if formula and (tidy := cancelled(formula)) else []
        return

    def stated(unknown: str, value: Value) -> Expr:
        written = _number_in_form(value, task.form, decimals=decimals) or exactly(
            value, truth.values(unknown)
        )
        return relate(symbol(unknown), written, "=" if close(sampled(written) or 0, value) else "≈")

    names = sorted(task.unknowns)
    if len(names) == 2 and len(truth.points) == 1:
        found, other = (name, names[1 - names.index(name)])
        value = stated(found, truth.points[0][found])
        yield from [value] if value.fresh() != last.fresh() else []
        yield from filter(
            None,
            [
                substitute(given.fresh(), value, found)
                for given in task.givens
                if other in given.symbols
            ][:1],
        )
    if truth.points:
        options = [
            both([stated(unknown, point[unknown]) for unknown in names]) for point in truth.points
        ]
        yield either(list(dict.fromkeys(options)))


def towards(last: Expr, name: str) -> Iterator[Expr]:
    """The lines that a student would write between this one and the solutions."""
    found = coefficients(difference(last), name)
    if not found or not any(found[:2]):
        return
    a, b, c = found
    decimals = has_decimals(last)
    if not a:
        flip = name not in last.args[0].symbols
        left = expanded(mul(number(-b if flip else b), symbol(name))) or ZERO
        sides = [
            in_decimals(left) if decimals else left,
            numeral(c if flip else -c, decimals=True) if decimals else number(c if flip else -c),
        ]
        if sides[0] != symbol(name):
            yield equate((sides[::-1] if flip else sides), last.text)
        return
    if ZERO not in last.args and b and (gathered := expanded(difference(last))):
        yield relate(gathered, ZERO, last.text)
    product = factorised(difference(last))
    if (
        product
        and not is_sum(unsigned(product)[1])
        and (ZERO not in last.args or any(map(is_sum, last.args)))
        and product.op is not Op.DIV
    ):
        yield relate(product, ZERO, last.text)
