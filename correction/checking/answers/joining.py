"""The ways in which a student may spread one answer over several claims, or the reverse."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product

from correction.algebra.sampling import same
from correction.checking.answers.matching import as_range
from correction.checking.answers.offers import Offer, Part
from correction.checking.answers.wanted import excluded
from correction.expressions.tree import Expr, Op, both, either, symbol
from correction.reading.task import Task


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
        yield from (Offer(offer.fact, Part(value)) for value in excluded(offer.value))
    yield from _by_template(offers, wanted, task)


def _template_of(task: Task) -> Expr | None:
    """The k√3 of "in the form k√3"."""
    asks = re.search(r"\bform\b", task.text)
    later = (m for m in task.mentions if asks and m.span and m.span[0] > asks.start() and m.args)
    return next((m.args[-1] if m.op is Op.CHAIN else m for m in later), None)


def _by_template(offers: list[Offer], wanted: list[Part], task: Task) -> Iterator[Offer]:
    """The key may give k = 9 where the student has 9√3, or the reverse."""
    if not (template := _template_of(task)):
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
