"""Find the earlier line that an equation was made from, and make it again from the new one."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from correction.algebra.bounds import NoValueError
from correction.algebra.floats import estimate
from correction.algebra.sampling import ratio, same, sampled
from correction.algebra.solutions import isolate
from correction.algebra.solved import exactly
from correction.algebra.symbolic import cancelled, collected, expanded
from correction.algebra.truth import difference
from correction.algebra.values import Point, tidy, value_of
from correction.checking.by_world import has_value
from correction.checking.meaning import is_opaque
from correction.expressions.terms import is_sum, open_terms, sum_of, unsigned
from correction.expressions.tree import (
    FLIPPED,
    ZERO,
    Expr,
    Op,
    equate,
    is_equation,
    mul,
    neg,
    number,
    numbers,
    sub,
)
from correction.mending.distance import Option
from correction.mending.expressions import fit
from correction.mending.matching import spread
from correction.mending.relations import fit_statement
from correction.mending.replay.amounts import is_amount, restated, stands_for, with_signs_gathered
from correction.mending.replay.carrying import Carrier
from correction.mending.replay.ledger import RECENT_RELATIONS, Pair
from correction.mending.replay.refitting import refitted
from correction.reading.task import World

ROUGHLY = 6e-3
FITTED = 0.3
"""What it costs to fit a line to its premise, in place of making the student's own move again."""


def versions_of(carrier: Carrier, shown: Expr) -> list[Option]:
    """Of a relation between two sides. One that follows from no line only gets the new values."""
    carried = carrier.versions(shown)
    for last in _recent(carrier)[:1]:
        if _is_linear(last.old) and not _is_linear(last.new) and len(last.new.symbols) == 1:
            return carried  # The student's moves no longer solve it.
    with suppress(NoValueError):
        for inference in (_filled_in, _isolated, _rearranged, _solved):
            if found := list(inference(carrier, shown, carried)):
                return found
    return carried


def _recent(carrier: Carrier) -> list[Pair]:
    return list(reversed(carrier.ledger.relations[-RECENT_RELATIONS:]))


def _is_multiple(premise: Expr, shown: Expr) -> bool:
    is_alike = premise.symbols == shown.symbols and is_equation(premise) == is_equation(shown)
    return is_alike and ratio(difference(premise), difference(shown)) is not None


def _rearranged(carrier: Carrier, shown: Expr, carried: Sequence[Option]) -> Iterator[Option]:
    """It is an earlier line with terms moved or gathered, or multiplied through."""
    premise = next((pair for pair in _recent(carrier) if _is_multiple(pair.old, shown)), None)
    if premise is None or is_opaque(shown) or (_is_solved(shown) and is_equation(shown)):
        return
    if not premise.is_changed:
        yield 0, shown
        return
    if shown.fresh() == premise.old.fresh() or _is_crossed(shown, premise):
        yield 0, premise.new.fresh()
        return
    if not any(side.op is Op.SYMBOL for side in shown.args) and (
        new := _moved(carrier, shown, premise)
    ):
        yield 0, new
        return
    fitted = [x for _, x in carried if is_equation(x) and _is_multiple(premise.new, x)]
    fitted += [
        x for _, x in sorted(fit_statement(shown, premise.new), key=lambda option: option[0])
    ]
    yield from [(FITTED, x) for x in fitted if x.fresh() != premise.new.fresh()][:1]


def _is_crossed(shown: Expr, premise: Pair) -> bool:
    is_unwritten = not any(side.span for side in premise.old.args)
    return is_unwritten and all(map(same, shown.args, premise.old.args))


def _is_linear(relation: Expr) -> bool:
    a, b, c = (
        estimate(difference(relation), dict.fromkeys(relation.symbols, x)) for x in (2, 3, 4)
    )
    return math.isclose(b - a, c - b, abs_tol=1e-9)


def _moved(carrier: Carrier, shown: Expr, premise: Pair) -> Expr | None:
    """What each term of the premise has gained goes wherever the student took that term."""
    scale = tidy(ratio(difference(shown), difference(premise.old)) or 1)
    if not isinstance(scale, Fraction) or len(premise.new.args) != 2:
        return None
    gains: tuple[list[Expr], list[Expr]] = ([], [])
    for n, (was, now) in enumerate(zip(premise.old.args, premise.new.args, strict=True)):
        home = n if scale > 0 else 1 - n
        gain = expanded(mul(number(-scale if n else scale), sub(now, was)))
        parts = [part for part in open_terms(gain or ZERO) if part != ZERO]
        for part in sorted(parts, key=lambda part: not _homes(shown, part)):
            homes = _homes(shown, part)
            home = home if home in homes or not homes else homes[0]
            gains[home].append(neg(part) if home else part)
    sides = []
    for own, gained, was, now in zip(
        shown.args, gains, premise.old.args, premise.new.args, strict=True
    ):
        source = now if same(own, was) and same(sum_of([own, *gained]), now) else None
        source = source or collected(sum_of([own, *gained])) or own
        if gained and own.fresh() != was.fresh():
            sides.append(refitted(own, source, carrier.versions(own), was=was))
        else:
            sides.append(fit(own, source))
    sign = premise.new.text if scale > 0 else FLIPPED[premise.new.text]
    new = (
        shown.with_args(sides) if is_equation(shown) or sign == shown.text else equate(sides, sign)
    )
    if is_equation(new) and all(unsigned(x)[0] and not is_sum(x) for x in new.args):
        is_as_written = any(unsigned(x)[0] for x in shown.args)
        new = new if is_as_written else new.with_args([unsigned(x)[1] for x in new.args])
    return new if _is_multiple(premise.new, new) else None


def _homes(shown: Expr, part: Expr) -> list[int]:
    """The sides that have a term like this one."""
    return [n for n, side in enumerate(shown.args) if any(ratio(own, part) for own in spread(side))]


def _isolated(carrier: Carrier, shown: Expr, carried: Sequence[Option]) -> Iterator[Option]:
    """It makes one letter of a changed equation its subject."""
    subject, formula = shown.args
    is_formula = subject.op is Op.SYMBOL and formula.symbols and is_equation(shown)
    for pair in _recent(carrier)[:2] if is_formula else ():
        was, now = (isolate(difference(each), subject.text) for each in (pair.old, pair.new))
        if was and now and same(was, formula) and (simple := cancelled(now)):
            fitting = (x for _, x in carried if same(x.args[1], now))
            yield 0, next(fitting, None) or shown.with_args([subject, fit(formula, simple)])
            return


def _is_solved(shown: Expr) -> bool:
    return any(side.op is Op.SYMBOL for side in shown.args) and any(map(is_amount, shown.args))


def _filled_in(carrier: Carrier, shown: Expr, _: Sequence[Option]) -> Iterator[Option]:
    """It is a formula that has changed, with values for its letters."""
    for pair in _recent(carrier):
        if (
            pair.is_changed
            and len(pair.old.symbols) > 1
            and (new := instance(carrier, pair, shown))
        ):
            yield 0, new
            return


def instance(carrier: Carrier, formula: Pair, shown: Expr) -> Expr | None:
    """The new formula with the values that the student put into the old one."""
    bound: dict[Expr, Expr] = {}
    if not _matches(formula.old, shown, bound) or all(a == b for a, b in bound.items()):
        return None
    values = {name: carrier.versions(value)[0][1] for name, value in bound.items()}
    new = formula.new.fresh().rewrite(lambda node: values.get(node))
    if new.symbols - shown.symbols or new.has(Op.WORD) > shown.has(Op.WORD):
        return None
    return with_signs_gathered(new)


def is_outgrown(world: World, formula: Expr, old: Expr, new: Expr) -> bool:
    """Whether the student's sum put numbers into a formula that the mended one does not follow."""
    if not (formula.symbols and formula.args) or new.symbols or has_value(world, formula):
        return False
    was, now = dict[Expr, Expr](), dict[Expr, Expr]()
    is_followed = _matches(formula, new, now) and all(map(is_amount, now.values()))
    is_resigned = (
        new.size - old.size in (0, 1, 2)
        and numbers(new) == numbers(old)
        and old.has(Op.ADD, Op.SUB)
    )
    return _matches(formula, old, was) and not (is_followed or is_resigned)


def _matches(formula: Expr, shown: Expr, bound: dict[Expr, Expr]) -> bool:
    """Whether it is the formula with values for its letters, which are put in `bound`."""
    formula, plain = formula.core, shown.core
    if formula.op is Op.WORD or (formula.op is Op.SYMBOL and formula.symbols):
        return bound.setdefault(formula.fresh(), shown).core == plain
    if not (formula.symbols or formula.has(Op.WORD)):
        return sampled(formula) is not None and sampled(formula) == sampled(plain)
    is_alike = formula.op is plain.op and len(formula.args) == len(plain.args)
    is_alike = is_alike and (formula.op is not Op.CALL or formula.text == plain.text)
    return is_alike and all(
        _matches(a, b, bound) for a, b in zip(formula.args, plain.args, strict=True)
    )


def _solved(carrier: Carrier, shown: Expr, carried: Sequence[Option]) -> Iterator[Option]:
    """It holds at a solution of the lines before it."""
    if not is_equation(shown) or is_opaque(shown):
        return
    for points in carrier.ledger.solutions(shown.symbols):
        met = [(was, now) for was, now in reversed(points) if _holds(shown, was)]
        # A letter that only the last line fixes was meant to be solved for, rightly or not.
        is_slip = (
            len(points) == 1
            and _is_solved(shown)
            and _recent(carrier)[0].old.symbols == shown.symbols
        )
        for was, now in met[:1] or points[: is_slip and not _is_solved(_recent(carrier)[0].old)]:
            is_rounded = _is_solved(shown) and not shown.has(Op.DIV)
            fitting = [(0.0, x) for _, x in carried if _holds(x, now) and not is_rounded]
            yield from fitting[:1] or _with_one_side_redone(carrier, shown, was, now)


def _with_one_side_redone(
    carrier: Carrier, shown: Expr, was: Point, now: Point
) -> Iterator[Option]:
    for n in (1, 0):
        own, other = shown.args[n], shown.args[1 - n]
        before, after = value_of(other, was), value_of(other, now)
        if is_amount(own) and before is not None and after is not None:
            was_exact = math.isclose(estimate(own), before)
            new = restated(own, after, was_exact=was_exact, answers=carrier.answers)
            yield 0, shown.put((n,), new)
            return
        if not own.symbols and after is not None and (solved := exactly(after)):
            yield FITTED, shown.put((n,), refitted(own, solved, [], was=ZERO))
            return
    for pair in _recent(carrier)[:1]:
        ranked = sorted(fit_statement(shown, pair.new), key=lambda option: option[0])
        yield from [(1, option) for _, option in ranked if _holds(option, now)][:1]


def _holds(equation: Expr, point: Point) -> bool:
    if not equation.symbols <= point.keys():
        return False
    at = {name: float(value) for name, value in point.items()}
    left, right = (estimate(side, at) for side in equation.args)
    is_stated = is_amount(equation.args[1]) and stands_for(equation.args[1], left)
    return is_stated or math.isclose(left, right, rel_tol=ROUGHLY, abs_tol=1e-9)


def link(statement: Expr, n: int) -> Expr:
    """Two neighbouring sides, laid out as they were if they are the only ones."""
    whole = len(statement.args) == 2
    return statement if whole else equate(statement.args[n : n + 2], statement.text[n])
