"""Judge the answer to an equation, a system or an inequality, by solving it."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from correction.algebra.sampling import sampled
from correction.algebra.solutions import compare, solve
from correction.algebra.truth import holds
from correction.algebra.values import Value, magnitude
from correction.checking.answers.forms import is_worked_out
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.answers.stated import asserted, chain_of, is_in_form
from correction.checking.answers.values import (
    scalars,
)
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_opaque, meaning
from correction.checking.rounding import rounding_in
from correction.expressions.tree import (
    Expr,
    Op,
    both,
    either,
    is_equation,
    is_numeral,
    relate,
    symbol,
    symbols_in,
)
from correction.reading.claim import Cue
from correction.reading.phrases import says_there_is_none


def _solved_for(derivation: Derivation, fact: Fact, name: str) -> Expr | None:
    """What a fact says of one unknown, if it gives it outright."""

    def part(statement: Expr) -> Expr | None:
        if statement.op is Op.CHAIN:
            sides = [side for side in statement.args if not is_opaque(side)]
            lone = [side for side in sides if side.bare == symbol(name)]
            if not is_equation(statement):
                others = [side for side in sides if name in side.symbols]
                return (
                    statement
                    if lone and others == lone and len(sides) == len(statement.args)
                    else None
                )
            if len(sides) < 2 or not lone or lone[0] not in (sides[0], sides[-1]):
                return None
            value = sides[-1] if lone[0] is sides[0] else sides[-2]
            return None if name in value.symbols else relate(symbol(name), value)
        parts = [part(arg) for arg in statement.args]
        found = [p for p in parts if p]
        if not found or (statement.op is Op.OR and len(found) < len(parts)):
            return None
        return either(found) if statement.op is Op.OR else both(found)

    chain = chain_of(derivation, fact)
    whole = (
        fact.expr if not fact.continues else Expr(Op.CHAIN, tuple(chain), "=" * (len(chain) - 1))
    )
    return (
        None
        if fact.is_mention or (len(chain) < 2 and fact.expr.op is Op.CHAIN)
        else part(meaning(derivation, whole))
    )


def of_solving(derivation: Derivation) -> Outcome:
    task = derivation.task
    names = symbols_in(task.givens)
    if not all(map(is_equation, task.givens)):
        return _of_inequality(derivation, *names) if len(names) == 1 else Outcome(Arrival.UNKNOWN)
    facts = asserted(derivation)
    truth = solve((*task.givens, *task.domain))
    if not facts:
        return Outcome(Arrival.UNKNOWN)
    if truth.free:
        return _of_rearranging(derivation, facts, names)
    if not truth.points:
        stated = [
            fact for fact in facts if any(_solved_for(derivation, fact, name) for name in names)
        ]
        rejected = Cue.REJECTS in derivation.facts[-1].claim.cues or not derivation.lines[-1].claims
        return (
            Outcome(Arrival.MISSED, stated[-1].expr, stated[-1])
            if stated and not rejected
            else Outcome(Arrival.REACHED)
        )
    if says_there_is_none(derivation.lines[-1].text):
        return Outcome(Arrival.MISSED)
    found = [
        _of_unknown(derivation, facts, name, truth.values(name)) for name in sorted(task.unknowns)
    ]
    for arrival in (Arrival.MISSED, Arrival.UNKNOWN, Arrival.UNFINISHED, Arrival.WRONG_FORM):
        if fell_short := next((outcome for outcome in found if outcome.arrival is arrival), None):
            return fell_short
    if len(found) == 1:
        return found[0]
    columns = [scalars(outcome.answer) for outcome in found if outcome.answer]
    rows = [
        Expr(
            Op.TUPLE,
            tuple(
                _nearest(column, point[name])
                for name, column in zip(sorted(task.unknowns), columns, strict=True)
            ),
            "()",
        )
        for point in truth.points
    ]
    return Outcome(
        Arrival.REACHED, rows[0] if len(rows) == 1 else Expr(Op.LIST, tuple(rows)), facts[-1]
    )


def _nearest(values: list[Expr], true: Value) -> Expr:
    return min(values, key=lambda value: magnitude((sampled(value) or 0) - true))


class Stated(NamedTuple):
    """A value that the student gives for an unknown."""

    fact: Fact
    value: Expr


def _stated_values(derivation: Derivation, facts: list[Fact], name: str) -> list[Stated]:
    """Those in equations, and then any that close the work on their own."""
    solved = [(fact, _solved_for(derivation, fact, name)) for fact in facts]
    stated = [Stated(f, v) for f, s in solved if s for v in scalars(s) if not v.symbols]
    worked = max((fact.step for fact in facts if not fact.is_mention), default=-1)
    closing = [fact for fact in facts if fact.is_mention and fact.step == facts[-1].step > worked]
    bare = [Stated(f, v) for f in closing for v in scalars(f.expr) if not v.symbols]
    order = sorted(derivation.task.unknowns)
    if len(order) > 1:
        in_order = facts[-1].expr.op is Op.TUPLE
        return stated + (bare[order.index(name) :: len(order)] if in_order else [])
    cues = [fact.claim.cues for fact, _ in bare]
    in_passing = all(Cue.IN_PROSE in cue and Cue.CONCLUDED not in cue for cue in cues)
    return stated if stated and in_passing else stated + bare


def _final_values(
    derivation: Derivation, facts: list[Fact], stated: list[Stated], name: str, count: int
) -> list[Stated]:
    """The last line's values, or only its last claim's where the line is still working them out."""
    last = stated[-1].fact
    final = [one for one in stated if one.fact.step == last.step]
    claims = [fact for fact in facts if fact.step == last.step and not fact.is_mention]
    working = not all(_solved_for(derivation, fact, name) for fact in claims)
    return [one for one in final if one.fact is last] if working and len(final) > count else final


def _listed(stated: list[Stated]) -> Expr:
    return Expr(Op.LIST, tuple(one.value for one in stated)) if stated[1:] else stated[0].value


def _of_unknown(derivation: Derivation, facts: list[Fact], name: str, true: list[Value]) -> Outcome:
    def fits(one: Stated, x: Value) -> bool:
        link = relate(symbol(name), one.value)
        return holds(link, {name: x}, rounding_in(derivation, link, one.fact.claim.cues))

    if not (stated := _stated_values(derivation, facts, name)):
        # Solved and unsolved cases in one statement are two lines that were run together.
        inner = (n.args for n in facts[-1].expr.walk() if n.op is Op.CHAIN and len(n.args) == 2)
        is_there = any(left == symbol(name) and not right.symbols for left, right in inner)
        return Outcome(Arrival.UNKNOWN if is_there else Arrival.UNFINISHED, None, facts[-1])
    last, final = stated[-1].fact, _final_values(derivation, facts, stated, name, len(true))
    rejects = any(Cue.REJECTS in f.claim.cues for f in derivation.facts if f.step >= last.step)
    rejects |= not derivation.lines[-1].claims and len(final) > len(true)
    sound = [one for one in final if any(fits(one, x) for x in true)]
    # Roots may be found on separate lines, but a stated answer must have them all.
    announced = last.claim.lead.strip().lower().startswith("answer")
    pool = sound if announced else [*sound, *reversed(stated)]
    given = [next((one for one in pool if fits(one, x)), None) for x in true]
    if not sound or (len(sound) < len(final) and not rejects) or not all(given):
        return Outcome(Arrival.MISSED, _listed(final), last)
    roots = sorted(filter(None, given), key=stated.index)
    two_signed = any(f.expr.has(Op.PLUS_MINUS) and not is_numeral(value) for f, value in roots)
    if not all(is_worked_out(v) for _, v in roots) or (
        two_signed and isinstance(true[0], Fraction)
    ):
        return Outcome(Arrival.UNFINISHED, _listed(roots), last)
    acceptable = all(is_in_form(derivation, fact) for fact, _ in roots)
    return Outcome(Arrival.REACHED if acceptable else Arrival.WRONG_FORM, _listed(roots), last)


def _of_rearranging(derivation: Derivation, facts: list[Fact], names: frozenset[str]) -> Outcome:
    if len(names) == 1:
        # Every value is a solution, and that can only be said in words.
        return Outcome(
            Arrival.REACHED
            if not derivation.lines[-1].claims or Cue.IN_PROSE in facts[-1].claim.cues
            else Arrival.UNKNOWN
        )
    last = next((fact for fact in reversed(facts) if not fact.is_mention), facts[-1])
    for name in sorted(derivation.task.unknowns):
        if solved := _solved_for(derivation, last, name):
            return Outcome(Arrival.MISSED if last.tainted else Arrival.REACHED, solved, last)
    return Outcome(Arrival.UNFINISHED, None, last)


def _of_inequality(derivation: Derivation, name: str) -> Outcome:
    facts = asserted(derivation)
    stated = [
        (fact, s)
        for fact in facts
        if (s := _solved_for(derivation, fact, name)) and not is_equation(s)
    ]
    intervals = [f for f in facts[-1:] if f.expr.op is Op.TUPLE]
    stated += [(f, meaning(derivation, relate(symbol(name), f.expr, "∈"))) for f in intervals]
    unsolved = [f for f in facts if f.condition and not is_equation(f.condition)]
    if not stated or (unsolved and unsolved[-1].step > stated[-1][0].step):
        words = facts and (not derivation.lines[-1].claims or facts[-1].is_mention)
        return Outcome(
            Arrival.UNKNOWN if words or not facts else Arrival.UNFINISHED,
            None,
            facts[-1] if facts else None,
        )
    last, answer = stated[-1]
    recent = [s for _, s in stated[-2:]]
    options = [
        answer,
        either(recent),
        both(recent),
        *([either(answer.args)] if answer.op is Op.AND else []),
    ]
    for option in options:
        within = both([option, *derivation.task.domain])
        if compare(
            derivation.known, within, rounding_in(derivation, option, last.claim.cues)
        ).equivalent:
            sides = [side for node in option.walk() if node.op is Op.CHAIN for side in node.args]
            return Outcome(
                Arrival.REACHED if all(map(is_worked_out, sides)) else Arrival.UNFINISHED,
                option,
                last,
            )
    return Outcome(Arrival.MISSED, answer, last)
