"""Doubts that the problem's own statement gives: a number miscopied, a unit not converted."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from correction.algebra.numerals import like, numeral
from correction.algebra.sampling import same, sampled
from correction.algebra.solved import coefficients
from correction.algebra.truth import difference
from correction.algebra.units import unit, unit_names
from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Derivation, Diagnosis, Origin
from correction.checking.origins import calculations
from correction.checking.solution import Checked
from correction.expressions.tree import Expr, Op, is_equation, is_numeral, number, numbers
from correction.expressions.writing import show
from correction.records.result import ErrorType
from correction.suspicions.suspicion import Suspicion

FIGURE = re.compile(r"\b(diagram|figure|picture|shown|table|graph below|chart)\b", re.IGNORECASE)
COMPARISON = re.compile(
    r"\b(?P<amount>\d+(?:\.\d+)?)(?: \w+)? "
    r"(?:(?P<less>fewer|less|younger|shorter|cheaper)|more|older|longer)(?: \w+)? than"
)


def _looks_like(written: str, given: str) -> bool:
    """Two digits swapped, one digit wrong, or a digit or the point lost or gained."""
    if len(given.replace(".", "")) < 2 or written == given:
        return False
    if sorted(written) == sorted(given) or written.strip("0.").replace(".", "") == given.strip(
        "0."
    ).replace(".", ""):
        return True
    return (
        len(written) == len(given) and sum(a != b for a, b in zip(written, given, strict=True)) == 1
    )


def _unused(derivation: Derivation) -> list[Expr]:
    written = {n.value for fact in derivation.facts for n in numbers(fact.expr)}
    return [
        n
        for mention in derivation.task.mentions
        for n in numbers(mention)
        if n.value not in written
    ]


def miscopied(checked: Checked) -> Iterator[Suspicion]:
    """A number from nowhere that looks like one in the problem, which is never used."""
    derivation = checked.derivation
    task = derivation.task
    if checked.outcome.arrival is not Arrival.MISSED or task.has_figure or FIGURE.search(task.text):
        return
    for fact in derivation.facts:
        strays = {
            source.value
            for source in fact.sources
            if source.origin in (Origin.UNKNOWN, Origin.CONSTANT)
        }
        for path, node in fact.claim.expr.paths():
            for given in (
                _unused(derivation) if node.op is Op.NUMBER and node.value in strays else ()
            ):
                if _looks_like(node.text, given.text):
                    sentence = f"The problem says {given.text}, but this line uses {node.text}."
                    remedy = fact.claim.expr.put(path, like(node, given.value, decimals=True))
                    firm = sorted(node.text) == sorted(given.text) and len(given.text) > 2
                    yield Suspicion(
                        fact, Diagnosis(ErrorType.MISREAD, sentence), remedy, firm=firm, cost=0.5
                    )
    yield from _coordinates_swapped(derivation)


def _coordinates_swapped(derivation: Derivation) -> Iterator[Suspicion]:
    points = [
        m
        for mention in derivation.task.mentions
        for m in mention.walk()
        if m.op is Op.TUPLE and len(m.args) == 2
    ]
    for fact, path, side in calculations(derivation):
        for point in points:
            found = [
                [
                    p
                    for p, node in side.paths()
                    if is_numeral(node) and node.op is not Op.GROUP and same(node, part)
                ]
                for part in point.args
            ]
            for x in found[0][-2:] if not same(*point.args) and len(numbers(side)) > 3 else ():
                for y in (p for p in found[1][:2] if p < x and p != x[: len(p)]):
                    swapped = side.put(x, point.args[1].fresh()).put(y, point.args[0].fresh())
                    sentence = (
                        f"The coordinates of {show(point)} have been put in the wrong way round."
                    )
                    yield Suspicion(
                        fact,
                        Diagnosis(ErrorType.MISREAD, sentence),
                        fact.claim.expr.put(path, swapped),
                        cost=2,
                    )


def comparison_reversed(checked: Checked) -> Iterator[Suspicion]:
    """A number that the problem takes away, as in "4 fewer than", is added, or the reverse."""
    derivation = checked.derivation
    for found in (
        COMPARISON.finditer(derivation.task.text)
        if checked.outcome.arrival is Arrival.MISSED
        else ()
    ):
        wrong, right = (Op.ADD, Op.SUB) if found["less"] else (Op.SUB, Op.ADD)
        for fact in derivation.facts:
            for path, node in fact.claim.expr.paths():
                if (
                    node.op is wrong
                    and node.args[1].core.text == found["amount"]
                    and path[:1] <= (1 - fact.start.has(wrong),)
                ):
                    does = f"{'adds' if found['less'] else 'subtracts'} {found['amount']}"
                    sentence = f'The problem says "{found[0]}", but this line {does}.'
                    diagnosis = Diagnosis(ErrorType.LOGICAL, sentence, "comparison-reversed")
                    yield Suspicion(
                        fact, diagnosis, fact.claim.expr.put(path, Expr(right, node.args))
                    )


def unconverted(checked: Checked) -> Iterator[Suspicion]:
    """A quantity that goes into a calculation in the unit that it was given in."""
    derivation = checked.derivation
    quantities = [
        n
        for mention in derivation.task.mentions
        for n in mention.walk()
        if n.op is Op.QUANTITY and unit_names(n)
    ]
    names = {name for q in quantities for name in unit_names(q)}
    if checked.outcome.arrival is not Arrival.MISSED or len(names) < 2:
        return
    for quantity in quantities:
        own, value = unit(quantity.text), sampled(quantity) or 0
        targets = {
            name: unit(name).size for name in sorted(names) if unit(name).dimension == own.dimension
        }
        targets |= {"h": Fraction(3600)} if quantity.text == "min" else {}
        for name, size in {own.si: Fraction(1), **targets}.items() if value else ():
            converted = numeral(value * own.size / size, decimals=True)
            sentence = f"{show(quantity)} must first be converted to {show(converted)} {name}."
            for fact, path, side in calculations(derivation) if size != own.size else ():
                sites = [
                    p for p, node in side.paths() if node.op is Op.NUMBER and node.value == value
                ]
                if sites and not is_numeral(side):
                    remedy = fact.claim.expr.put((*path, *sites[0]), converted)
                    yield Suspicion(fact, Diagnosis(ErrorType.UNITS, sentence), remedy, cost=0.75)


def misread_coefficients(checked: Checked) -> Iterator[Suspicion]:
    """An a, b and c that are not those of the quadratic."""
    derivation = checked.derivation
    stated = {
        f.start.text: f
        for f in reversed(derivation.facts)
        if f.expr.text == "=" and f.start.text in "abc" and is_numeral(f.result)
    }
    if not {"a", "b", "c"} <= stated.keys() or len(derivation.task.unknowns) != 1:
        return
    earlier = [f.condition for f in derivation.facts if f.condition and f.step < stated["a"].step]
    equations = [
        e for e in (*derivation.task.givens, *earlier) if e.op is Op.CHAIN and is_equation(e)
    ]
    options = [
        found
        for e in equations
        if (found := coefficients(difference(e), *derivation.task.unknowns)) and found[0]
    ]
    written = [sampled(stated[name].result) for name in "abc"]
    scaled = [[(written[0] or 0) / option[0] * k for k in option] for option in options]
    for name, value, right in (
        zip("abc", written, scaled[-1], strict=True) if scaled and written not in scaled else ()
    ):
        if value != right and isinstance(right, Fraction):
            fact = stated[name]
            sentence = (
                f"In this quadratic {name} is {show(number(right))}, not {show(fact.result)}."
            )
            yield Suspicion(
                fact,
                Diagnosis(ErrorType.MISREAD, sentence),
                fact.claim.expr.put((1,), number(right)),
                firm=True,
                cost=0,
            )
