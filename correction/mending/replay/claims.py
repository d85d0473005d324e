"""Make one of the student's claims again, side by side, on the corrected values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from correction.algebra.bounds import NoValueError
from correction.algebra.sampling import same, sampled
from correction.checking.calculations import runs_on
from correction.checking.derivation import Fact, Fault
from correction.checking.meaning import is_label, is_named_function, is_opaque
from correction.expressions.tree import EQUALITIES, ONE, Expr, Op, is_statement, mul, relate
from correction.mending.distance import Option
from correction.mending.replay.amounts import is_amount, regrouped, with_signs_gathered
from correction.mending.replay.carrying import Carrier
from correction.mending.replay.ledger import Ledger, Pair
from correction.mending.replay.refitting import agree, change_of_unit, refitted
from correction.mending.replay.relations import instance, is_outgrown, link, versions_of

BEAM = 3


@dataclass(frozen=True)
class Version:
    """The first few sides of a claim, made again."""

    ledger: Ledger
    sides: tuple[Expr, ...] = ()
    signs: str = ""
    cost: float = 0
    shows_working: bool = False
    """Whether its last side, which was only stated, has been given a calculation."""


@dataclass(frozen=True)
class Replayer:
    fact: Fact
    answers: Sequence[Expr] = ()
    """The key's values, if this claim may give the answer."""
    rewrites: bool = False
    """Whether the problem is to rewrite an expression, so that no claim is an equation to solve."""

    def versions(
        self, ledger: Ledger, seed: Expr | None = None
    ) -> list[tuple[float, Expr, Ledger]]:
        """`seed` is the claim with its mistake put right. Its other sides are worked out again."""
        written = self.fact.claim.expr
        before = _continued(ledger, self.fact)
        found = self._statement(ledger, regrouped(written), seed, before)
        return [
            (cost, written if new.fresh() == regrouped(written).fresh() else new, after)
            for cost, new, after in found
        ]

    def _statement(
        self, ledger: Ledger, old: Expr, seed: Expr | None, before: Pair | None
    ) -> list[tuple[float, Expr, Ledger]]:
        if old.op in (Op.AND, Op.OR):
            parts, cost = list[Expr](), 0.0
            for n, part in enumerate(old.args):
                given = seed.args[n] if seed and seed.args[n] != part else None
                extra, new, ledger = self._statement(ledger, part, given, None)[0]
                parts, cost = [*parts, new], cost + extra
            return [(cost, old.with_args(parts), ledger)]
        chain = old if is_statement(old) else Expr(Op.CHAIN, (old,))
        seeded = seed if seed is None or is_statement(old) else Expr(Op.CHAIN, (seed,))
        versions = [Version(ledger, signs=(seeded or chain).text)]
        while len(versions[0].sides) < len(chain.args):
            extended = (v for each in versions for v in self._next(each, chain, seeded, before))
            ranked = sorted(extended, key=lambda version: version.cost)
            versions = [v for v in ranked if len(v.sides) == len(ranked[0].sides)][:BEAM]
        return [(v.cost, _assembled(chain, v), _with_relation(chain, v)) for v in versions]

    def _next(
        self, version: Version, chain: Expr, seed: Expr | None, before: Pair | None
    ) -> Iterator[Version]:
        n = len(version.sides)
        old, is_last = chain.args[n], n + 1 == len(chain.args)
        carrier = Carrier(version.ledger, self.answers if is_last else ())
        if seed and (n < _first_change(chain, seed) or seed.args[n] != old):
            new = seed.args[n]
            is_worked = n and is_last and is_amount(old) and not (is_amount(new) or new.symbols)
            yield _extended(replace(version, shows_working=bool(is_worked)), chain, [new], 0)
            return
        earlier = [Pair(*pair) for pair in zip(chain.args, version.sides, strict=False)]
        previous = next((p for p in reversed(earlier) if not _is_a_name(p.old)), before)
        is_equal = not n or chain.text[n - 1] in EQUALITIES
        if previous and is_equal and (options := self._worked_on(carrier, previous, old)):
            yield from (_extended(version, chain, [new], cost) for cost, new in options)
            return
        if seed and _is_relation(chain, max(n - 1, 0)):
            yield _extended(version, chain, [old], 0)
        elif not (seed or before or (self.rewrites and old.args)) and _is_relation(chain, n):
            carrier = Carrier(version.ledger, self.answers if n + 2 == len(chain.args) else ())
            for cost, new in versions_of(carrier, link(chain, n)):
                signs = version.signs[:n] + new.text + version.signs[n + 1 :]
                yield _extended(replace(version, signs=signs), chain, new.args, cost)
        else:
            for cost, new in _started(carrier, old):
                yield _extended(version, chain, [new], cost)

    def _worked_on(self, carrier: Carrier, previous: Pair, old: Expr) -> list[Option] | None:
        """None unless this side was meant to equal the one before it."""
        was, now = previous.old, previous.new
        if _is_a_name(old) or old.op in (Op.LIST, Op.TUPLE, Op.RATIO) or is_opaque(now):
            return None
        if was.symbols - old.symbols:
            new = instance(carrier, previous, old) if previous.is_changed else None
            return [(0, new)] if new else None
        if old.symbols - was.symbols or sampled(was) is None or sampled(old) is None:
            return None
        scale = ONE if agree(was, old) else change_of_unit(was, old)
        if scale is None and not self._is_a_slip(was, old):
            return None
        if scale is not None and not previous.is_changed:
            return [(0, old)]
        if scale and scale is not ONE:
            was, now = mul(was, scale), mul(now, scale)
        with suppress(NoValueError):
            return [
                (0, refitted(old, now, carrier.versions(old), was=was, answers=carrier.answers))
            ]
        return None

    def _is_a_slip(self, was: Expr, old: Expr) -> bool:
        if was.symbols:
            return self.fact.finding.fault is Fault.UNEQUAL or self.fact.continues or self.rewrites
        is_sum = not is_amount(was) or (self.fact.finding.fault is Fault.UNEQUAL and is_amount(old))
        return is_sum and not runs_on(relate(was, old))


def _started(carrier: Carrier, old: Expr) -> list[Option]:
    """A side that no other leads to: a formula filled in, or a sum on earlier values."""
    if _is_a_name(old) and not old.has(Op.NUMBER):
        return [(0, old)]
    formulas = (
        pair
        for pair in reversed(carrier.ledger.pairs)
        if pair.is_changed and not pair.is_part and (pair.old.symbols or pair.old.has(Op.WORD))
    )
    filled = (instance(carrier, pair, old) for pair in formulas if old.args and not is_amount(old))
    new = next(filter(None, filled), None)
    return [*([(0.0, new)] if new else []), *((c + bool(new), x) for c, x in carrier.versions(old))]


def _is_a_name(side: Expr) -> bool:
    return (side.op in (Op.SYMBOL, Op.WORD) and side.text not in "πe") or is_named_function(side)


def _is_relation(chain: Expr, n: int) -> bool:
    """Whether two neighbouring sides are equal only for some values of their letters."""
    if n + 1 >= len(chain.args):
        return False
    left, right = chain.args[n : n + 2]
    plain = not (is_opaque(left) or is_opaque(right) or right.has(Op.LIST))
    return plain and bool(left.symbols | right.symbols) and not same(left, right) and (
        not n or bool(right.symbols - left.symbols)
    )  # fmt: skip


def _first_change(chain: Expr, seed: Expr) -> int:
    pairs = enumerate(zip(chain.args, seed.args, strict=True))
    return next((n for n, (old, new) in pairs if old != new), len(chain.args))


def _continued(ledger: Ledger, fact: Fact) -> Pair | None:
    """The side that a line beginning with = goes on from."""
    if not fact.continues or fact.start.op is Op.TUPLE:
        return None
    start = regrouped(fact.start)
    own = (pair for pair in reversed(ledger.pairs) if not pair.is_part and pair.old == start)
    return next(own, None if is_label(start) else Pair(start, start))


def _extended(version: Version, chain: Expr, new: Sequence[Expr], cost: float) -> Version:
    ledger = version.ledger
    for old, side in zip(chain.args[len(version.sides) :], new, strict=False):
        stated = refitted(old, side, [], was=old) if version.shows_working else side
        ledger = ledger.with_side(old, stated)
    return replace(version, ledger=ledger, sides=(*version.sides, *new), cost=version.cost + cost)


def _with_relation(chain: Expr, version: Version) -> Ledger:
    if len(chain.args) < 2 or not (chain.args[0].symbols or chain.args[-1].symbols):
        return version.ledger
    if len(chain.args) > 2 and not set(chain.text) <= EQUALITIES:
        return version.ledger
    end = -1 if chain.args[0].symbols else next(n for n, x in enumerate(chain.args) if x.symbols)
    old = relate(chain.args[0], chain.args[end], chain.text[-1])
    new = relate(version.sides[0], version.sides[end], version.signs[-1])
    return version.ledger if same(*old.args) else version.ledger.with_relation(old, new)


def _assembled(chain: Expr, version: Version) -> Expr:
    """A side is left out if it is now the same as the next, or a formula that no longer fits."""
    sides, signs, layout = list(version.sides), version.signs, chain.layout
    layout = layout if signs == chain.text else None
    for n in reversed(range(1, len(sides))):
        is_repeated = sides[n].core.fresh() == sides[n - 1].core.fresh()
        is_repeated &= chain.args[n].core.fresh() != chain.args[n - 1].core.fresh()
        if is_repeated or (
            n > 1 and is_outgrown(version.ledger.task.world, sides[n - 1], chain.args[n], sides[n])
        ):
            del sides[n - 1]
            signs, layout = signs[: n - 1] + signs[n:], layout and layout[:n] + layout[n + 1 :]
    if version.shows_working:
        sides.append(refitted(chain.args[-1], sides[-1], [], was=chain.args[-1]))
        signs, layout = signs + "=", layout and (*layout[:-1], *layout[-2:])
    if len(sides) == 1:
        return sides[0]
    return with_signs_gathered(Expr(Op.CHAIN, tuple(sides), signs, layout=layout))
