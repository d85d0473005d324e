"""Judge the answer to an equation, a system or an inequality, by solving it."""

from __future__ import annotations

from fractions import Fraction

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
from correction.checking.meaning import is_opaque, meaning
from correction.checking.rounding import rounding_in
from correction.derivation.claim import Cue
from correction.derivation.expr import (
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
from correction.derivation.graph import Derivation, Fact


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


def _of_unknown(derivation: Derivation, facts: list[Fact], name: str, true: list[Value]) -> Outcome:
    def fits(value: Expr, x: Value, fact: Fact) -> bool:
        link = relate(symbol(name), value)
        return holds(link, {name: x}, rounding_in(derivation, link, fact.claim.cues))

    stated = [
        (fact, value)
        for fact in facts
        if (s := _solved_for(derivation, fact, name))
        for value in scalars(s)
        if not value.symbols
    ]
    worked = max((f.step for f in facts if not f.is_mention), default=-1)
    bare = [
        (f, value)
        for f in facts
        if f.is_mention and f.step == facts[-1].step > worked
        for value in scalars(f.expr)
        if not value.symbols
    ]
    if len(derivation.task.unknowns) > 1:
        order = sorted(derivation.task.unknowns)
        bare = bare[order.index(name) :: len(order)] if facts[-1].expr.op is Op.TUPLE else []
    elif stated and not any(
        Cue.CONCLUDED in f.claim.cues or Cue.IN_PROSE not in f.claim.cues for f, _ in bare
    ):
        bare = []
    stated += bare
    if not stated:
        return Outcome(Arrival.UNFINISHED, None, facts[-1])
    last = stated[-1][0]
    final = [(fact, value) for fact, value in stated if fact.step == last.step]
    if any(
        not fact.is_mention and not _solved_for(derivation, fact, name)
        for fact in facts
        if fact.step == last.step
    ):
        final = (
            [(fact, value) for fact, value in stated if fact is last]
            if len(final) > len(true)
            else final
        )
    rejections = any(Cue.REJECTS in f.claim.cues for f in derivation.facts if f.step >= last.step)
    rejections |= not derivation.lines[-1].claims and len(final) > len(true)
    sound = [(fact, value) for fact, value in final if any(fits(value, x, fact) for x in true)]
    answer = Expr(Op.LIST, tuple(value for _, value in final)) if final[1:] else final[0][1]
    if not sound or (len(sound) < len(final) and not rejections):
        return Outcome(Arrival.MISSED, answer, last)
    # Roots may be found on separate lines, but a stated answer must have them all.
    pool = (
        sound
        if last.claim.lead.strip().lower().startswith("answer")
        else [*sound, *reversed(stated)]
    )
    given = [next((pair for pair in pool if fits(pair[1], x, pair[0])), None) for x in true]
    if not all(given):
        return Outcome(Arrival.MISSED, answer, last)
    pairs = sorted(filter(None, given), key=stated.index)
    answer = Expr(Op.LIST, tuple(value for _, value in pairs)) if pairs[1:] else pairs[0][1]
    if not all(is_worked_out(value) for _, value in pairs) or any(
        f.expr.has(Op.PLUS_MINUS) and isinstance(true[0], Fraction) and not is_numeral(v)
        for f, v in pairs
    ):
        return Outcome(Arrival.UNFINISHED, answer, last)
    acceptable = all(is_in_form(derivation, fact) for fact, _ in pairs)
    return Outcome(Arrival.REACHED if acceptable else Arrival.WRONG_FORM, answer, last)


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
