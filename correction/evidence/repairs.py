"""The small changes to one claim that a right solution, or a known mistake, gives a reason for."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from correction.algebra.bounds import NoValueError
from correction.algebra.floats import estimate
from correction.algebra.numerals import numeral
from correction.algebra.sampling import ratio, same
from correction.algebra.solutions import isolate
from correction.algebra.truth import difference
from correction.checking.by_world import agree, by_name, has_value, is_equivalent, points_for
from correction.checking.derivation import Derivation, Fact, Fault
from correction.checking.meaning import is_label, is_named_function
from correction.evidence.case import Case
from correction.evidence.differences import shape_of
from correction.evidence.edits import Edit, Kind, edits, plain, restructurings
from correction.evidence.guide import SMALL
from correction.evidence.kinship import Kinship
from correction.evidence.targets import COMMON, Target, Targets
from correction.expressions.tree import (
    FLIPPED,
    ONE,
    TWO,
    Expr,
    Op,
    Path,
    is_equation,
    is_statement,
    symbol,
)
from correction.language.operations import operations_said
from correction.mending.distance import distance
from correction.mending.expressions import fit
from correction.mending.provenance import RECENT, Reader, amounts_in
from correction.mending.replay import quotes_the_problem
from correction.mending.replay.amounts import (
    amounts,
    is_amount,
    regrouped,
    restated,
    with_signs_gathered,
)
from correction.reading.claim import Cue
from correction.reading.phrases import topic
from correction.records.budget import spend

COSTS = {Kind.OPERAND: 1, Kind.OPERATION: 0.9, Kind.ORDER: 0.9, Kind.EXTRA: 1.1, Kind.LEFT_OUT: 1.2}
WHOLE = 2
"""What it costs to put a right solution's calculation in place of the student's."""
ADDS_TO = re.compile(r"\badds? (?:up )?to\b")
MOST_NUMBERS, MOST_OF_A_KIND = 16, 5


@dataclass(frozen=True)
class Repair:
    fact: Fact
    claim: Expr
    """With its mistake put right, and its later sides still as they were."""
    cost: float
    borrowed: tuple[Fact, ...] = ()
    """The right solution's claims that work out a number which this needs."""
    is_sure: bool = False
    """Whether a right solution has this very line. A guess stands only if it leads to the key."""


@dataclass(frozen=True)
class Repairer:
    case: Case
    so_far: Derivation
    """The lines before the one to be repaired."""

    def repairs(self, fact: Fact, shown: Expr) -> list[Repair]:
        """The cheapest first. `shown` is the claim, with any earlier corrections carried in."""
        if fact.claim.cues & (Cue.CHECK | Cue.ASIDE) or shown.op in (Op.AND, Op.OR):
            return []
        beside = self.case.derivation.facts_of(fact.step)
        if fact.is_mention and is_amount(shown) and any(is_statement(x.expr) for x in beside):
            return []
        if quotes_the_problem(self.case.derivation, fact) or self._is_only_a_slip(fact):
            return []
        shown, found = regrouped(shown), list(self._by_replay(fact, shown))
        with suppress(NoValueError):
            found += self._by_comparison(fact, shown) if self._targets else ()
        best: dict[Expr, Repair] = {}
        for repair in sorted(found, key=lambda repair: repair.cost):
            if repair.claim.fresh() != shown.fresh():
                best.setdefault(repair.claim.fresh(), repair)
        return list(best.values())

    @cached_property
    def _targets(self) -> Targets | None:
        return self.case.guide.targets if self.case.guide else None

    @cached_property
    def _own(self) -> Targets:
        return Targets(self.so_far)

    @cached_property
    def _reader(self) -> Reader:
        reader = Reader(self.so_far)
        for fact in self.so_far.facts:
            reader.skim(fact)
        return reader

    @cached_property
    def _wanted(self) -> list[Target]:
        """The values that the work has not yet come to."""
        have = [target.value for target in self._own.values if target.is_whole]
        values = self._targets.values if self._targets else []
        return [target for target in values if not any(agree(target.value, x) for x in have)]

    @cached_property
    def _numbers(self) -> list[Expr]:
        own = (t.expr for t in self._own.values if t.is_whole and is_amount(t.expr))
        theirs = self._targets.numbers if self._targets else []
        found = {estimate(x): x for x in (*theirs, *own, ONE, TWO)}
        keys = self.case.replay.targets
        return [
            x
            for value, x in found.items()
            if value in self._reader.given or not any(agree(value, k) for k in keys)
        ][-MOST_NUMBERS:]

    def _is_only_a_slip(self, fact: Fact) -> bool:
        """Whether it is the right sum, wrongly worked out."""
        sides = fact.expr.args[is_label(fact.start) :]
        if fact.finding.fault is not Fault.UNEQUAL or fact.continues or len(sides) != 2:
            return False
        value = estimate(sides[0])
        return not is_amount(sides[0]) and abs(value) > SMALL and self.case.is_true(value)

    def _by_replay(self, fact: Fact, shown: Expr) -> Iterator[Repair]:
        """A known mistake that gives the key once it is put right."""
        for each in self.case.instances:
            if each.step == fact.step and each.values and each.gives_the_key:
                own, true = each.values
                if self._is_established(own) and not self._guide_writes(true):
                    continue
                for path, amount in amounts(shown):
                    if math.isclose(estimate(amount), abs(own)):
                        new = restated(amount, true if own > 0 else -true, was_exact=True)
                        claim = with_signs_gathered(shown.put(path, new))
                        lent = self._borrowing(fact, new, 0.95) if self._targets else ()
                        yield replace(next(iter(lent), Repair(fact, new, 0.95)), claim=claim)

    def _is_established(self, value: float) -> bool:
        """Whether it is the problem's or an earlier line's, and so was not thought of here."""
        is_given = self._targets and abs(value) in self._reader.given
        return bool(is_given) or abs(value) in self._reader.results

    def _guide_writes(self, value: float) -> bool:
        written = self._targets.numbers if self._targets else ()
        return any(agree(abs(value), abs(estimate(x))) for x in written)

    def _by_comparison(self, fact: Fact, shown: Expr) -> Iterator[Repair]:
        sides: list[tuple[Path, Expr]] = [((n,), side) for n, side in enumerate(shown.args)]
        sides = sides if is_statement(shown) else [((), shown)]
        is_squared = len(sides) > 1 and _is_a_squared_name(shown)
        unnamed = [(p, x) for p, x in sides[is_squared:] if not _is_a_name(x)]
        if (
            len(unnamed) > 1
            and is_amount(unnamed[0][1])
            and not shown.symbols
            and unnamed[0][1].core.op is not Op.DIV
        ):
            unnamed = unnamed[1:]  # In 10% = 24 the first side is a label.
        is_relation = len(sides) > 1 and bool(shown.args[0].symbols | shown.args[1].symbols)
        if is_relation and not (
            (is_label(shown.args[0]) or is_squared)
            and not shown.args[1].symbols
            and is_equation(shown)
        ):
            yield from self._of_relation(fact, shown)
        for path, side in unnamed[:1]:
            if side.symbols or side.has(Op.WORD, Op.TUPLE):
                found = self._of_expression(fact, side)
            elif shown.symbols - shown.args[0].symbols if is_statement(shown) else False:
                continue
            else:
                found = (
                    self._of_amount(fact, side)
                    if is_amount(side)
                    and (side.core.op is not Op.DIV or path[-1:] in ((), (len(sides) - 1,)))
                    else self._of_sum(fact, side)
                )
            for repair in islice(sorted(found, key=lambda x: x.cost), MOST_OF_A_KIND + 2):
                yield replace(repair, claim=shown.put(path, repair.claim))

    def _edits(self, side: Expr) -> Iterator[Edit]:
        spend(len(self._numbers) * side.size * 2)
        yield from edits(side, self._numbers)
        yield from restructurings(side)

    def _of_sum(self, fact: Fact, side: Expr) -> Iterator[Repair]:
        own = estimate(side)
        wanted = [target for target in self._wanted if not agree(target.value, own)]
        for edit in self._edits(side.core) if not is_amount(side) else restructurings(side.core):
            value = estimate(edit.result)
            fitting = [t for t in wanted if math.isclose(t.value, value, rel_tol=2e-3)]
            if not fitting or _is_idle(edit, side, value) or self._raises_its_own(edit):
                continue
            new, worked = (
                side.rewrite({side.core: edit.result}.get),
                [t for t in fitting if not is_amount(t.expr)],
            )
            cost = COSTS[edit.kind] + 0.05 * sum(
                not self._guide_writes(estimate(x)) for x in amounts_in(new)
            )
            if twins := [t for t in worked if self._kinship.is_same_sum(edit.result, t.expr)]:
                yield from self._borrowing(fact, new, cost, is_sure=any(t.is_whole for t in twins))
            elif not worked and self._is_plausible(edit, value):
                yield from self._borrowing(fact, new, cost + 0.3)
        for last in self.so_far.facts[-1:]:
            is_unworked = is_equation(last.expr) and not is_amount(last.result)
            if (
                is_unworked
                and last.start.fresh() == fact.start.fresh()
                and self.case.is_true(estimate(last.result))
            ):
                yield Repair(fact, last.result.fresh(), 0.3, is_sure=True)
        for target in (t for t in wanted if not is_amount(t.expr)):
            unlike = self._unlikeness(fact, target)
            if self._origins(side) & target.origins or unlike < 0:
                cost = WHOLE + unlike + 0.4 * (not target.is_whole)
                yield from self._borrowing(fact, plain(target.expr), cost)

    def _is_plausible(self, edit: Edit, value: float) -> bool:
        """Of a value that a right solution only states. A small one is too easily hit by chance."""
        brought = abs(edit.values[1]) if edit.kind in (Kind.OPERAND, Kind.LEFT_OUT) else None
        is_at_hand = brought is None or self._is_established(brought) or brought in (1, 2)
        if brought and edit.kind is Kind.OPERAND and brought <= SMALL and brought % 1 == 0:
            return False
        is_telling = abs(value) > SMALL or value % 1 or edit.kind is Kind.ORDER
        return bool(is_telling) and is_at_hand and abs(value) not in self._reader.given

    def _raises_its_own(self, edit: Edit) -> bool:
        """Whether it brings in a power that no right solution has."""
        assert self._targets
        new, old = edit.new, edit.old
        is_raised = new is not None and old is not None and new.op is Op.POW != old.op
        return bool(is_raised and new and not self._targets.giving(estimate(new)))

    @cached_property
    def _kinship(self) -> Kinship:
        assert self._targets
        return Kinship(self._own, self._targets)

    def _origins(self, expr: Expr) -> frozenset[float]:
        """Through the student's own results, or else the right solution's."""
        assert self._targets
        own = self._own.origins_of(expr)
        return frozenset(
            x
            for value in own
            for x in (
                {value}
                if value in self._reader.given
                else self._targets.origins_of(numeral(value, decimals=True))
            )
        )

    def _of_amount(self, fact: Fact, side: Expr) -> Iterator[Repair]:
        """A value that is only stated gives way to one with its name, or one that it is akin to."""
        assert self._targets
        own, line = estimate(side), self.case.derivation.lines[fact.step].text
        if math.isnan(own) or self._is_only_quoted(fact, side) or fact.continues:
            return
        is_worked_in_words = operations_said(ADDS_TO.sub("", line)) and own not in self._stated
        keys = self.case.replay.targets
        values = {t.value: t for t in reversed(self._wanted) if t.is_whole}
        for value, target in values.items() if not is_worked_in_words else ():
            giving = self._targets.giving(value)
            sums = [t for t in giving if not is_amount(t.expr)]
            unlike = min(self._unlikeness(fact, t) for t in giving)
            new = restated(side, value, was_exact=True, answers=[t.expr for t in giving])
            is_key, cost = any(agree(value, k) for k in keys), 1 + self._unlikeness(fact, target)
            if is_key and self._is_rounded_again(own, value):
                yield Repair(fact, new, cost - 0.5)
            elif own in self._reader.given and any(_converts(t.fact, own) for t in giving):
                yield Repair(fact, new, cost, is_sure=True)
            elif _is_akin(own, value):
                yield Repair(fact, new, cost, is_sure=unlike < 0)
            elif is_key or not (unlike < 0 or _is_near(own, value)):
                continue
            elif not sums or (abs(value) <= SMALL and self._reader.follows(new.core)):
                yield Repair(fact, new, cost + 0.2)
            elif is_statement(fact.claim.expr):
                yield from self._borrowing(fact, plain(sums[0].expr), cost + 0.2)
            else:
                yield from self._borrowing(fact, new, cost + 0.2)
        had = (t.value for t in self._own.values if t.is_whole and t.value != own)
        for value in {x for x in had if any(agree(x, k) for k in keys)}:
            yield Repair(fact, restated(side, value, was_exact=True), 1)
        for value in sorted(set(map(estimate, self._targets.numbers)) - values.keys() - COMMON):
            if not any(agree(value, k) for k in keys) and not self._is_established(own) > (
                own in self._reader.given
            ):
                new = restated(side, value, was_exact=True)
                yield Repair(fact, new, 1.7 + 0.4 * (not _is_near(own, value)))

    @property
    def _stated(self) -> set[float]:
        return self._reader.given | set(self._reader.results)

    def _is_rounded_again(self, own: float, true: float) -> bool:
        """Whether both are roundings of a value that the work has come to."""
        gap = 10.0 ** math.ceil(math.log10(abs(own - true) or 1) - 1e-9)
        had = (abs(x) for x in self._reader.seen[-RECENT:])
        return gap <= max(1, abs(true) / 5) and any(
            x % 1 or gap > 1 for x in had if max(abs(x - own), abs(x - true)) < gap
        )

    def _is_only_quoted(self, fact: Fact, side: Expr) -> bool:
        """A number in a sentence, not its last, that is the problem's or an earlier line's."""
        is_known = abs(estimate(side)) in (*self._reader.given, *self._reader.results)
        claims = self.case.derivation.facts_of(fact.step)
        return fact.is_mention and is_known and fact.claim is not claims[-1].claim

    def _unlikeness(self, fact: Fact, target: Target) -> float:
        """By their names and words, and by how far on in the right solution the target is."""
        assert self._targets
        ours = topic(self.case.derivation.lines[fact.step].text)
        theirs = topic(self._targets.derivation.lines[target.fact.step].text)
        is_namesake = is_label(fact.start) and fact.start.fresh() == target.fact.start.fresh()
        skipped = {
            t.fact.step for t in self._wanted if t.is_whole and t.fact.step < target.fact.step
        }
        return (
            0.1 * len(skipped)
            - 0.3 * is_namesake
            - 0.5 * len(ours & theirs) / max(len(ours | theirs), 1)
        )

    def _borrowing(
        self, fact: Fact, new: Expr, cost: float, *, is_sure: bool = False
    ) -> Iterator[Repair]:
        """With the right solution's working for each number that a reader could not place."""
        assert self._targets
        needed: list[Fact] = []
        waiting = amounts_in(new)
        for amount in waiting:
            value = estimate(amount)
            is_seen = self._reader.has_seen(amount)
            makers = [
                t for t in self._targets.giving(value) if t.is_whole and not is_amount(t.expr)
            ]
            if (
                is_seen
                or not makers
                or makers[0].fact in needed
                or agree(value, estimate(new)) > is_amount(new)
            ):
                continue
            if value > 12 or not self._reader.follows(amount):
                needed.append(makers[0].fact)
                waiting += amounts_in(makers[0].expr)
        if len(needed) < 3:
            borrowed = tuple(sorted(needed, key=lambda f: f.step))
            yield Repair(fact, new, cost + 0.5 * len(needed), borrowed, is_sure)

    def _of_expression(self, fact: Fact, side: Expr) -> Iterator[Repair]:
        assert self._targets
        world = self.so_far.task.world
        if has_value(world, side) and not side.has(Op.WORD):
            return
        for other in self._targets.expressions:
            if other.op is side.core.op is Op.TUPLE:
                sizes = (sorted(abs(estimate(x)) for x in each.args) for each in (other, side.core))
                if operator.eq(*sizes):
                    yield Repair(fact, side.core.with_args([x.fresh() for x in other.args]), 1.3)
            elif other.symbols and (
                other.symbols == side.symbols or len(other.symbols & side.symbols) > 1
            ):
                changed = (edit.result for edit in restructurings(side) if same(edit.result, other))
                new = min(
                    (*changed, fit(side, other), other.fresh()),
                    key=lambda x: distance(side, x) + 3 * self._is_made_up(x, side, other),
                )
                share = distance(side, new) / max(4, side.size)
                yield Repair(fact, new, 0.8 + share, is_sure=share <= 0.5)
        if len(side.symbols) > 1 or side.has(Op.WORD):
            yield from (Repair(fact, edit.result, 1.8) for edit in restructurings(side))

    def _is_made_up(self, new: Expr, *others: Expr) -> bool:
        known = {estimate(x) for other in others for x in amounts_in(other)} | self._reader.given
        return any(estimate(x) not in known for x in amounts_in(new))

    def _of_relation(self, fact: Fact, shown: Expr) -> Iterator[Repair]:
        assert self._targets
        own = shown if len(shown.args) == 2 else Expr(Op.CHAIN, shown.args[:2], shown.text[0])
        world = self.so_far.task.world
        if by_name(world, own) and is_equation(own):
            return
        found = [*self._edited(own), *self._transplanted(own)]
        for cost, new in islice(sorted(found, key=lambda pair: pair[0]), MOST_OF_A_KIND + 3):
            whole = new if own is shown else shown.with_args([*new.args, *shown.args[2:]])
            is_sure = cost < WHOLE - 0.5 and bool(by_name(world, new)) and is_equation(new)
            for each in self._borrowing(fact, new, cost, is_sure=is_sure):
                yield replace(each, claim=whole)

    def _edited(self, own: Expr) -> Iterator[tuple[float, Expr]]:
        assert self._targets
        if not is_equation(own):
            flips = (FLIPPED[own.text], *{"<": "≤", "≤": "<", ">": "≥", "≥": ">"}.get(own.text, ""))
            yield from ((1.0, Expr(Op.CHAIN, own.args, sign)) for sign in flips if sign != own.text)
        points, before = self._points(own), self.so_far.last_condition
        before = None if before is None or _is_multiple(before, own) else before
        relations = [link for _, link in self._targets.relations]
        for n, side in enumerate(own.args):
            is_name = _is_a_name(side)
            if is_amount(side) and points and own.args[1 - n].args:
                value = estimate(own.args[1 - n], points[0])
                if value % 1 == 0 and self._guide_writes(value):
                    yield 1.3, own.put((n,), restated(side, value, was_exact=True))
            for edit in () if is_name else self._edits(side) if points else restructurings(side):
                if (
                    is_amount(side)
                    and edit.kind is Kind.LEFT_OUT
                    and edit.values[1] not in self._stated
                ):
                    continue
                new = own.put((n,), with_signs_gathered(edit.result))
                if before and _is_multiple(before, new):
                    yield 0.7, new
                elif not points:
                    yield 1.8, new
                elif (
                    any(_holds(new, point) for point in points)
                    and not same(*new.args)
                    and self._is_their_relation(new, relations)
                ):
                    yield COSTS[edit.kind] + 0.1 * (edit.kind is Kind.ORDER), new

    def _is_their_relation(self, new: Expr, relations: list[Expr]) -> bool:
        """Any equation in one letter can be made to hold, so it must be made as theirs is."""
        assert self._targets
        is_theirs = (
            (len(new.symbols) > 1 and is_equivalent(new, other))
            or (new.symbols == other.symbols and all(map(same, new.args, other.args)))
            or self._kinship.is_same_equation(new, other)
            for other in relations
        )
        if any(is_theirs):
            return True
        roots = (isolate(difference(new), name) for name in new.symbols if len(new.symbols) == 1)
        sums = (t.expr for t in self._targets.worked)
        return any(self._kinship.is_same_sum(x, y) for x in roots if x for y in sums)

    def _points(self, own: Expr) -> list[dict[str, float]]:
        """Where it should hold: at the letters' own values, or at any that is still to be found."""
        named = list(islice(points_for(self.so_far.task.world, own.symbols), 4))
        if named or len(own.symbols) != 1:
            return named
        values = dict.fromkeys(t.value for t in self._wanted if t.is_whole and is_amount(t.expr))
        return [{min(own.symbols): value} for value in list(values)[-4:]]

    def _transplanted(self, own: Expr) -> Iterator[tuple[float, Expr]]:
        assert self._targets
        had = [f.condition for f in self.so_far.facts if f.condition]
        for place, (_, link) in enumerate(self._targets.relations):
            if len(link.symbols) == len(own.symbols) == 1:
                link = link.substitute({min(link.symbols): symbol(min(own.symbols))})
            is_solved = link.args[0].op is Op.SYMBOL and is_amount(link.args[1])
            if link.symbols != own.symbols or is_solved or is_equation(link) != is_equation(own):
                continue
            is_another_list = own.has(Op.LIST) and not same(own.args[0], link.args[0])
            if not (is_another_list or any(x.fresh() == link.fresh() for x in had)):
                new = plain(link)
                is_flipped = bool(own.args[0].symbols) != bool(
                    link.args[0].symbols
                ) and is_equation(own)
                sides = zip(own.args, new.args[:: -1 if is_flipped else 1], strict=True)
                if is_equation(own):
                    new = own.with_args([a if same(a, b) else b for a, b in sides])
                yield WHOLE - 0.2 + 0.1 * place - 0.3 * (shape_of(own) == shape_of(link)), new


def _is_a_name(side: Expr) -> bool:
    return is_named_function(side) or side.op in (Op.SYMBOL, Op.WORD)


def _is_a_squared_name(claim: Expr) -> bool:
    """As in BC² = 17² + 8², where the sum is all that can be wrong."""
    first, *rest = claim.args
    is_a_sum = not (is_amount(rest[0]) or any(side.symbols for side in rest))
    return first.op is Op.POW and _is_a_name(first.args[0]) and is_a_sum


def _is_multiple(premise: Expr, new: Expr) -> bool:
    is_alike = premise.op is Op.CHAIN and premise.symbols == new.symbols and is_equation(premise)
    return is_alike and is_equation(new) and bool(ratio(difference(premise), difference(new)))


def _holds(relation: Expr, point: dict[str, float]) -> bool:
    left, right = (estimate(side, point) for side in relation.args)
    return math.isclose(left, right, rel_tol=4e-3, abs_tol=1e-9)


def _is_idle(edit: Edit, side: Expr, value: float) -> bool:
    """Whether it works nothing out, as 7 or 40 × 1 does, or only adds the same number again."""
    calculation = edit.result
    is_added = edit.kind is Kind.LEFT_OUT and calculation.op is side.core.op is Op.ADD
    if is_added and edit.values[1] in map(estimate, amounts_in(side)):
        return True
    operands = [estimate(x) for x in amounts_in(calculation)]
    if any(x.op is Op.DIV and x.args[0].fresh() == x.args[1].fresh() for x in calculation.walk()):
        return True
    return is_amount(calculation) > (calculation.op is Op.DIV) or (
        len(operands) > 1 and 1 in operands and value in operands
    )


def _is_akin(own: float, true: float) -> bool:
    """Out by a sign or a power of ten, or upside down."""
    if not (own and true):
        return False
    tens = math.log10(abs(true / own))
    return math.isclose(tens, round(tens), abs_tol=1e-6) or math.isclose(abs(own * true), 1)


def _is_near(own: float, true: float) -> bool:
    return bool(own) and 0.5 <= abs(true / own) <= 2


def _converts(fact: Fact, value: float) -> bool:
    """Whether it gives this value in another unit."""
    sides = fact.expr.args if is_equation(fact.expr) else ()
    return len(sides) == 2 and all(map(is_amount, sides)) and estimate(sides[0]) == value
