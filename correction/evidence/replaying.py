"""Small changes to one calculation which, replayed through the later ones, give the key.

The key only accepts a change. What is put in comes from the problem, from the student's own
results, from a right solution or from a known mistake.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from correction.algebra.truth import difference
from correction.algebra.values import value_of
from correction.checking.answers.values import scalars
from correction.checking.by_world import agree, sizes
from correction.evidence.edits import Edit, Kind, edits
from correction.evidence.quantities import Quantity, alike, value_in
from correction.evidence.working import Working
from correction.expressions.tree import Expr, Op, is_numeral, symbol
from correction.records.budget import spend
from correction.rules.formula import CONFUSED_RATIOS

MOST_SUMS = 16
NEAR = 0.03
"""The key may be rounded, so what a number needs to be is known only this well."""
OPERATIONS: dict[Op, Callable[[float, float], float]] = {
    Op.ADD: lambda a, b: a + b, Op.SUB: lambda a, b: a - b,
    Op.MUL: lambda a, b: a * b, Op.DIV: lambda a, b: a / b,
}  # fmt: skip
Slot = tuple[Quantity, float | None]
"""A number in a calculation, or with None, its result."""


@dataclass(frozen=True)
class Change:
    quantity: Quantity
    kind: Kind
    own: float
    true: float
    """The number before and after: an operand if that is what changes, or else the result."""
    result: float
    """What the calculation then comes to."""
    edit: Edit | None = None
    more: tuple[Op, float] | None = None
    """The operation that was left out."""


@dataclass(frozen=True)
class Replay:
    working: Working
    alternatives: Callable[[float], Iterable[float]]
    """What known mistakes say that a number should have been."""

    @cached_property
    def changes(self) -> list[Change]:
        if not self.targets or len(self._sums) > MOST_SUMS or self._is_right(self._ends({})):
            return []
        return [change for quantity in self._sums for change in self._changes_to(quantity)]

    @cached_property
    def route(self) -> list[Quantity]:
        """The quantities that the last one is made from."""
        return self.working.behind(self.working.quantities[-1]) if self.working.quantities else []

    @cached_property
    def targets(self) -> list[float]:
        keys = (key.expr for key in self.working.derivation.task.keys[:1] if key.expr)
        return [x for key in keys for part in scalars(key) for x in sizes(part)]

    @cached_property
    def _sums(self) -> dict[Quantity, tuple[Expr | None, dict[str, float]]]:
        """Each calculation on the route, with a letter for each of its numbers."""
        return {quantity: _lettered(quantity) for quantity in self.route}

    def _is_right(self, value: float | None) -> bool:
        return value is not None and any(agree(value, target) for target in self.targets)

    def _ends(self, changed: Mapping[Slot, float]) -> float | None:
        return next(reversed(self._values(changed).values()), None)

    def _values(self, changed: Mapping[Slot, float]) -> dict[Quantity, float | None]:
        found: dict[Quantity, float | None] = {}
        for quantity, (body, own) in self._sums.items():
            point = dict(own)
            for name, value in own.items():
                maker = self._makers[quantity, value]
                if maker in found and found[maker] != maker.stated:
                    point[name] = (found[maker] or math.nan) * math.copysign(1, maker.stated)
                point[name] = changed.get((quantity, value), point[name])
            found[quantity] = changed.get((quantity, None), quantity.stated)
            if body and point != own and (quantity, None) not in changed:
                found[quantity] = _worked_out(quantity, body, point)
        return found

    @cached_property
    def _makers(self) -> dict[tuple[Quantity, float], Quantity | None]:
        pairs = ((q, value) for q, (_, own) in self._sums.items() for value in own.values())
        return {(q, value): self.working.maker(q, value) for q, value in pairs}

    def _fitting(self, slot: Slot, own: float, offered: Iterable[float]) -> Iterator[float]:
        """Those of the values on offer, and of the known alternatives, that give the key."""
        needed = self._needed(slot, own)
        near = (x for x in offered if any(math.isclose(x, y, rel_tol=NEAR) for y in needed))
        for value in dict.fromkeys((*self.alternatives(own), *near)):
            if value != own and self._is_right(self._ends({slot: value})):
                yield value

    def _needed(self, slot: Slot, own: float) -> list[float]:
        def miss(target: float) -> Callable[[float], float | None]:
            return lambda x: None if (end := self._ends({slot: x})) is None else end - target

        spend(len(self._sums) * 4)
        return [x for target in self.targets[:3] if (x := _root(miss(target), own)) is not None]

    def _changes_to(self, quantity: Quantity) -> Iterator[Change]:
        working, stated = self.working, quantity.stated
        earlier = [
            q.stated for q in working.quantities if q.step <= quantity.step and q is not quantity
        ]
        at_hand = sorted({*working.givens, *earlier})
        known = [*at_hand, *sorted(working.derivation.task.world.results)]
        for own in self._sums[quantity][1].values():
            # An earlier result is wrong where it is made, unless another was to be used.
            maker = self._makers[quantity, own]
            is_made = maker is not None and maker.is_worked and own not in working.givens
            for true in self._fitting((quantity, own), own, at_hand if is_made else known):
                result = self._values({(quantity, own): true})[quantity] or 0
                yield Change(quantity, Kind.OPERAND, own, true, result)
        made = {value_in(e.result) or 0: e for e in _rearrangements(quantity.sum)}
        more = {
            operation(stated, x): (op, x)
            for x in filter(None, at_hand)
            for op, operation in OPERATIONS.items()
        }
        for true in self._fitting((quantity, None), stated, [*made, *more, *known]):
            edit = made.get(true)
            kind = edit.kind if edit else Kind.LEFT_OUT if true in more else Kind.WHOLE
            yield Change(quantity, kind, stated, true, true, edit, more.get(true))


def _lettered(quantity: Quantity) -> tuple[Expr | None, dict[str, float]]:
    body, own = quantity.sum, dict[str, float]()
    condition = quantity.fact.condition
    if quantity.is_root and condition and condition.op is Op.CHAIN and len(condition.symbols) == 1:
        body = difference(condition).substitute({min(condition.symbols): symbol("?")})

    def letter(node: Expr) -> Expr | None:
        if node.op is Op.POW and node.args[1].op is Op.NUMBER and node.args[1].value in (2, 3):
            return node.with_args([node.args[0].rewrite(letter), node.args[1]])
        value = value_in(node) if is_numeral(node) and node.op in (Op.NUMBER, Op.MIXED) else None
        if value is None:
            return None
        own[f"#{value}"] = value
        return symbol(f"#{value}")

    return (body and body.rewrite(letter)), own


def _worked_out(quantity: Quantity, body: Expr, point: Mapping[str, float]) -> float | None:
    def at(**more: float) -> float | None:
        value = None if any(map(math.isnan, point.values())) else value_of(body, {**point, **more})
        return None if value is None else float(value)

    if quantity.is_root:
        return _root(lambda x: at(**{"?": x}), quantity.stated)
    # A share may have been stated as a percentage.
    scale = 100 if alike(quantity.stated, 100 * quantity.value) else 1
    return None if (value := at()) is None else value * scale


def _root(function: Callable[[float], float | None], start: float) -> float | None:
    """By the secant method, which is exact at once for most school sums."""
    a, b = start, start * 1.1 or 0.1
    at_a, at_b = function(a), function(b)
    for _ in range(8):
        if at_a is None or at_b is None or at_a == at_b or abs(b) > 1e40:
            return None
        a, at_a, b = b, at_b, b - at_b * (b - a) / (at_b - at_a)
        if math.isclose(a, b, rel_tol=1e-7):
            return b
        at_b = function(b)
    return None


def _rearrangements(shown: Expr | None) -> Iterator[Edit]:
    """With one operation or ratio changed, or one number taken out."""
    if shown is None:
        return
    yield from edits(shown, ())
    for path, node in shown.paths():
        for other in CONFUSED_RATIOS.get(node.text, ()):
            new = Expr(Op.CALL, node.args, other)
            yield Edit(Kind.OPERATION, shown.put(path, new), node, new)
