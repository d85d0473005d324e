"""What a key wants, and the ways in which a student may have spread that over several claims."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import figures, numeral, places
from correction.algebra.sampling import same, sampled
from correction.algebra.solved import exactly, values_of
from correction.algebra.values import Value, magnitude
from correction.checking.answers.matching import Match, as_range, match, same_answer
from correction.checking.answers.offers import Offer, Part, parts_of
from correction.checking.answers.values import same_value, scalars
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_label
from correction.expressions.tree import (
    Expr,
    Op,
    both,
    either,
    is_equation,
    is_numeral,
    is_statement,
    mul,
    numbers,
    symbol,
    symbols_in,
)
from correction.language.demands import RESTRICTIONS, asks_for_rounding
from correction.reading.digits import digits_in
from correction.reading.phrases import spelled_numbers, topic
from correction.reading.task import Key, Reach, Task


def wanted_parts(key: Expr, task: Task) -> list[Part]:
    parts = parts_of(key, task)
    intervals = [as_range(p.value, symbol("x")) for p in parts if p.value.op is Op.TUPLE]
    if len(parts) > 1 and all(intervals) and any(n.text in ("∞", "[)", "(]") for n in key.walk()):
        return (
            [Part(either([interval for interval in intervals if interval]))] if intervals else parts
        )
    if not RESTRICTIONS.search(task.text) and not all(part.is_range for part in parts):
        parts = [part for part in parts if not part.is_range]
    found: list[Part] = []
    for part in parts:
        if _excluded(part.value) and len(parts) > 1:
            found += map(Part, _excluded(part.value))
        elif not any(part.name == o.name and _is_another_form(part, o, task) for o in found):
            found.append(part)
    return found


def _is_another_form(part: Part, other: Part, task: Task) -> bool:
    """As in a key of "3/4 or 0.75"."""
    offered = any(re.search(r"\bor\b|≈|accept", key.text) for key in task.keys)
    return restates(part, other, task) if offered else part.value == other.value


def kind_of(part: Part) -> str:
    if part.is_range:
        return "range"
    if part.value.has(Op.TUPLE, Op.RATIO) or part.value.text == ":":
        return "several"
    return "expression" if part.value.symbols - {"i"} else "number"


def restates(later: Part, earlier: Part, task: Task) -> bool:
    """Whether it is the same value again: converted, or rounded however coarsely."""
    new, old = later.value, earlier.value
    if later.is_range or earlier.is_range or new.symbols or old.symbols:
        return match(later, earlier, task) is Match.YES
    if same_answer(new, old, task) >= Match.UNCONVERTED:
        return True
    ours, theirs = sampled(new), sampled(old)
    if not (ours and theirs and is_numeral(new)) or asks_for_rounding(task.text):
        return False
    digits = numbers(new)[0]
    rounded = (
        magnitude(ours - theirs) <= Fraction(1, 2 * 10 ** places(digits)) and figures(digits) > 1
    )
    return rounded and not (theirs.denominator == 1 if isinstance(theirs, Fraction) else False)


def joined_offers(offers: list[Offer], wanted: list[Part], task: Task) -> Iterator[Offer]:
    """x = 2 and y = 5 as a point and the reverse, and two inequalities as one."""
    if any(part.value.op is Op.TUPLE for part in wanted):
        yield from _points(offers, wanted)
    elif len(wanted) > 1 and not any(part.is_range for part in wanted):
        names = sorted({part.name for part in wanted if part.name})
        for offer in (
            o for o in offers if o.value.op in (Op.TUPLE, Op.RATIO) or o.value.text == ":"
        ):
            named = names if len(names) == len(offer.value.args) else [None] * len(offer.value.args)
            yield from (
                Offer(offer.fact, Part(v, n)) for v, n in zip(offer.value.args, named, strict=True)
            )
    for part in wanted:
        if part.is_range or (part.value.op is Op.TUPLE and len(wanted) == 1):
            yield from _ranges(offers)
    for offer in offers if len(wanted) > 1 else ():
        yield from (Offer(offer.fact, Part(value)) for value in _excluded(offer.value))
    yield from _by_template(offers, wanted, task)


def _excluded(statement: Expr) -> list[Expr]:
    return [x for node in statement.walk() if node.text == "≠" for x in scalars(node.args[-1])]


def template_of(task: Task) -> Expr | None:
    """The k√3 of "in the form k√3"."""
    asks = re.search(r"\bform\b", task.text)
    later = (m for m in task.mentions if asks and m.span and m.span[0] > asks.start() and m.args)
    return next((m.args[-1] if m.op is Op.CHAIN else m for m in later), None)


def _by_template(offers: list[Offer], wanted: list[Part], task: Task) -> Iterator[Offer]:
    """The key may give k = 9 where the student has 9√3, or the reverse."""
    if not (template := template_of(task)):
        return
    theirs = {p.name: p.value for p in wanted if p.name in template.symbols and p.name}
    own = {
        o.part.name: o
        for o in offers
        if o.part.name in template.symbols and o.part.name and not o.value.symbols
    }
    for offer in offers if theirs else ():
        if same(offer.value, template.substitute(theirs)) and offer.value.size <= template.size + 3:
            yield from (Offer(offer.fact, Part(value, name)) for name, value in theirs.items())
    if own and not theirs:
        last = max(own.values(), key=lambda offer: offer.step)
        yield Offer(last.fact, Part(template.substitute({n: o.value for n, o in own.items()})))


def _points(offers: list[Offer], wanted: list[Part]) -> Iterator[Offer]:
    size = max(len(part.value.args) for part in wanted if part.value.op is Op.TUPLE)
    named = [o for o in offers if o.part.name and len(o.part.name) == 1 and not o.value.symbols]
    names = sorted({o.part.name or "" for o in named})
    names = list("xyz"[:size]) if set("xyz"[:size]) <= set(names) else names
    if len(names) != size:
        return
    columns = [[o for o in named if o.part.name == name][-len(wanted) - 1 :] for name in names]
    stated = max((o.step for o in offers if o.value.op is Op.TUPLE), default=-1)
    rows = [[column[-1] for column in columns]] if len(wanted) == 1 else product(*columns)
    for row in rows:
        last = max(row, key=lambda offer: offer.step)
        point = Expr(Op.TUPLE, tuple(offer.value for offer in row), "()")
        if last.step > stated and any(all(map(same, point.args, w.value.args)) for w in wanted):
            yield Offer(last.fact, Part(point))


def _ranges(offers: list[Offer]) -> Iterator[Offer]:
    found = [(o, as_range(o.value, symbol("x"))) for o in offers]
    ranges = [(offer, each) for offer, each in found if each and len(each.symbols) == 1]
    for offer, each in ranges[-1:]:
        if each.op is Op.AND:
            yield Offer(offer.fact, Part(either(each.args)))
        together = [
            other for o, other in ranges if o.step == offer.step and other.symbols == each.symbols
        ]
        if together[1:]:
            yield from (Offer(offer.fact, Part(join(together))) for join in (either, both))


def is_spelled_out(derivation: Derivation, key: Key, answer: Part, wanted: list[Part]) -> bool:
    """Whether the closing lines may hold the key, in a way that was not understood."""
    digits = set(digits_in(key.text))
    if digits and digits == {str(n) for n in spelled_numbers(derivation.lines[-1].text)}:
        return True
    lines = [line for line in derivation.lines if line.claims or line.unread]
    written = digits_in(" ".join(line.text for line in lines[-1 - (len(wanted) > 1) :]))
    unread = any(line.unread for line in lines[-1:])
    letters = symbols_in(part.statement or part.value for part in wanted)
    strange = (
        any(node.op is Op.WORD for node in answer.value.walk()) or answer.value.symbols - letters
    )
    misfit = (
        strange
        or kind_of(answer) not in map(kind_of, wanted)
        or answer.value.has(Op.TUPLE) != any(p.value.has(Op.TUPLE) for p in wanted)
    )
    loose = derivation.task.reach is not Reach.CLEARED or len(topic(key.text)) > 1
    return digits <= set(written) and (unread or (bool(digits) and bool(misfit or loose)))


def stops_short(derivation: Derivation, last: Fact, wanted: list[Part]) -> bool:
    """Whether the key is a root of an equation left unsolved, or of a formula left unused."""
    if not last.condition:
        return False
    if unevaluated(derivation):
        return True
    roots: list[Value] = []
    if len(last.expr.symbols) == 1 and is_equation(last.expr):
        with suppress(NoValueError):
            roots = values_of([last.condition], *last.expr.symbols) or []
    return len(wanted) == 1 and any(same_value(exactly(x), wanted[0].value) for x in roots)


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
