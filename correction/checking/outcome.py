"""What a derivation arrives at, and whether that is the answer."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from correction.algebra.numerals import numeral
from correction.derivation.expr import mul
from correction.algebra.bounds import NoValueError
from correction.algebra.sampling import same, sampled
from correction.algebra.solutions import compare, solve
from correction.algebra.truth import holds
from correction.algebra.units import unit, unit_names
from correction.algebra.values import Value
from correction.checking.calculations import check_calculations
from correction.checking.forms import is_worked_out, meets
from correction.checking.keys import is_relation, same_statement, same_value, scalars
from correction.checking.meaning import is_opaque, meaning
from correction.checking.rounding import places, rounding_in
from correction.derivation.claim import Cue
from correction.derivation.expr import Expr, Op, both, either, is_equation, is_numeral, is_statement, numbers, relate, symbol
from correction.derivation.graph import Derivation, Fact
from correction.derivation.task import Goal, Key, Shape
from correction.result import Verdict


class Arrival(Enum):
    REACHED = auto()
    MISSED = auto()
    UNFINISHED = auto()
    WRONG_FORM = auto()
    WRONG_UNIT = auto()
    UNKNOWN = auto()
    """There is no key, or no answer that can be read."""


@dataclass(frozen=True)
class Outcome:
    arrival: Arrival
    answer: Expr | None = None
    fact: Fact | None = None
    """Where the answer is given."""


def outcome_of(derivation: Derivation) -> Outcome:
    task = derivation.task
    if all(fact.step < 0 for fact in derivation.facts) or derivation.lines[-1].unread:
        return Outcome(Arrival.UNKNOWN)
    try:
        match task.goal:
            case Goal.SOLVE:
                found = _of_solving(derivation)
            case Goal.REWRITE:
                found = _of_rewriting(derivation)
            case Goal.PROVE:
                return _of_proof(derivation)
            case _:
                found = _against_keys(derivation, task.keys)
        if task.is_formal and found.arrival is not Arrival.REACHED and task.keys[1:]:
            accepted = _against_keys(derivation, task.keys[1:], any_form=True)
            found = accepted if accepted.arrival is Arrival.REACHED else found
        return _with_choice(derivation, found)
    except NoValueError:
        return Outcome(Arrival.UNKNOWN)


def asserted(derivation: Derivation) -> list[Fact]:
    """The facts that can carry an answer: not checks, asides or rejected values."""
    facts = [fact for fact in derivation.facts if not fact.claim.cues & (Cue.CHECK | Cue.ASIDE)]
    facts = [fact for fact in facts if Cue.DENIED not in fact.claim.cues] or facts
    return [fact for fact in facts or derivation.facts if fact.expr.op not in (Op.SYMBOL, Op.WORD) or fact.claim.expr.text in "πe" or len(facts) == 1]


def chosen_option(derivation: Derivation) -> Fact | None:
    letters = dict(derivation.task.options)
    named = [fact for fact in derivation.facts if fact.result.core.op is Op.SYMBOL and fact.result.core.text in letters]
    return named[-1] if named and named[-1].step >= len(derivation.lines) - 2 else None


def _with_choice(derivation: Derivation, found: Outcome) -> Outcome:
    """In a multiple-choice question, the letter that the student gives has the last word."""
    task = derivation.task
    right = next((key.choice for key in task.keys if key.choice), None)
    if right is None and found.arrival is Arrival.REACHED and found.answer:
        right = option_for(derivation, found.answer)
    if right is None:
        return found
    if chosen := chosen_option(derivation):
        letter = chosen.result.core
        return Outcome(Arrival.REACHED if letter.text == right else Arrival.MISSED, letter, chosen)
    return Outcome(found.arrival, symbol(right), found.fact) if found.arrival is Arrival.REACHED else found


def option_for(derivation: Derivation, answer: Expr) -> str | None:
    values = scalars(answer)
    fitting = [letter for letter, option in derivation.task.options if option and values and _same_values(values, scalars(option))]
    return fitting[0] if len(fitting) == 1 else None


def _same_values(given: Sequence[Expr], wanted: Sequence[Expr], *, rounded: bool = False) -> bool:
    table = [[same_value(a, b, rounded_key=rounded) for b in wanted] for a in given]
    return bool(table) and all(map(any, table)) and all(map(any, zip(*table, strict=True)))


def closing(derivation: Derivation) -> list[Fact]:
    """The facts of the last step that gives a value of the student's own."""
    given = derivation.task.numbers
    facts = [fact for fact in asserted(derivation) if not is_opaque(fact.result) or fact.result.has(Op.TUPLE)]
    own = [f for f in facts if not (is_numeral(f.result) and all(n.value in given for n in numbers(f.result)))]
    if not own:
        return [fact for fact in facts if fact.step == facts[-1].step]
    # A later value that the problem also has may be a check, or the answer by coincidence.
    return [fact for fact in facts if fact.step >= own[-1].step]


def _against_keys(derivation: Derivation, keys: Sequence[Key], *, any_form: bool = False) -> Outcome:
    facts = closing(derivation)
    if not facts:
        return Outcome(Arrival.UNKNOWN)
    for key in keys:
        if key.expr and (found := _against_key(derivation, facts, key.expr)):
            form = None if any_form else derivation.task.form
            if found.arrival is Arrival.REACHED and found.fact and meets(key.expr.args[-1] if key.expr.op is Op.CHAIN else key.expr, form) and form and not _in_form(derivation, found.fact):
                return Outcome(Arrival.WRONG_FORM, found.answer, found.fact)
            return found
    last = next((f for f in reversed(facts) if not f.is_mention or not set(n.value for n in numbers(f.expr)) <= set(derivation.task.numbers)), facts[-1])
    answer = last.expr if is_relation(last.expr) and not _is_labelled_value(last) else last.result
    comparable = any(key.expr for key in keys)
    if last.condition and not derivation.mistakes and unevaluated(derivation):
        return Outcome(Arrival.UNFINISHED, answer, last)
    return Outcome(Arrival.MISSED if comparable else Arrival.UNKNOWN, answer, last)


def unevaluated(derivation: Derivation) -> list[Expr]:
    """The line that would work out a quantity which the student defined, if that is the key."""
    keys = [value for key in derivation.task.keys if key.expr for value in scalars(key.expr)]
    solved = {f.start.text: f.result.core.fresh() for f in derivation.facts if f.condition and f.start.op is Op.SYMBOL and is_numeral(f.result)}
    found = []
    for fact in derivation.facts if len(keys) == 1 else ():
        named = fact.expr.op is Op.CHAIN and fact.start.op in (Op.SYMBOL, Op.WORD) and is_equation(fact.expr)
        if named and fact.start.text not in solved and (formula := fact.expr.args[1]).symbols and formula.args:
            filled = formula.fresh().substitute(solved).rewrite(_with_times_signs)
            if not filled.symbols and (value := sampled(filled)) is not None and same_value(keys[0], filled):
                found.append(Expr(Op.CHAIN, (fact.start.fresh(), filled, numeral(value, decimals=True)), "=="))
    return found


def _with_times_signs(node: Expr) -> Expr | None:
    return mul(*(arg.rewrite(_with_times_signs) for arg in node.args)) if node.op is Op.MUL else None


def _is_labelled_value(fact: Fact) -> bool:
    return is_equation(fact.expr) and not fact.result.symbols and len(fact.expr.args) > 2


def _against_key(derivation: Derivation, facts: list[Fact], key: Expr) -> Outcome | None:
    key = meaning(derivation, key, believed=True) if key.has(Op.TUPLE) else key
    if is_relation(key):
        for fact in reversed(facts):
            if same_statement(meaning(derivation, fact.expr), key):
                return Outcome(Arrival.REACHED, fact.expr, fact)
        if not is_equation(key):
            return None
    wanted = scalars(key)
    form = derivation.task.form
    rounded = bool(form and form.shape in (Shape.DECIMAL_PLACES, Shape.SIGNIFICANT_FIGURES)) or "nearest" in derivation.task.text
    if len(wanted) == 1:
        for fact in reversed(facts):
            values = scalars(fact.expr)
            if len(values) == 1 or (values and Cue.REJECTS in derivation.facts[-1].claim.cues):
                for value in values:
                    if same_value(value, wanted[0], rounded_key=rounded):
                        return Outcome(Arrival.WRONG_UNIT if _units_clash(value, wanted[0]) else Arrival.REACHED, value, fact)
        return None
    for pool in (facts, *([f for f in asserted(derivation) if f.step >= facts[0].step - back] for back in (1, 2, 3, 4))):
        values = [v for fact in pool for v in scalars(fact.expr) if not v.symbols]
        found = [next((v for v in values if same_value(v, w, rounded_key=rounded)), None) for w in wanted]
        ended = any(same_value(v, w, rounded_key=rounded) for fact in facts for v in scalars(fact.expr) for w in wanted)
        lists = [scalars(f.expr) for f in facts if f.expr.has(Op.OR, Op.LIST, Op.TUPLE)]
        extra = key.op in (Op.OR, Op.LIST, Op.TUPLE) and lists and len(lists[-1]) >= len(wanted) and not _same_values(lists[-1], wanted, rounded=rounded)
        if all(found) and ended and not extra:
            ordered = key.op in (Op.AND, Op.TUPLE) or (key.op is Op.CHAIN and key.args[-1].op is Op.TUPLE)
            parts = tuple(value for value in found if value)
            return Outcome(Arrival.REACHED, Expr(Op.TUPLE, parts, "()") if ordered else Expr(Op.LIST, parts), facts[-1])
    return None


def _units_clash(given: Expr, key: Expr) -> bool:
    ours, theirs = unit_names(given), unit_names(key)
    return len(ours) == len(theirs) == 1 and ours != theirs and unit(*ours).dimension != unit(*theirs).dimension


def _chain_of(derivation: Derivation, fact: Fact) -> list[Expr]:
    """The sides of a claim, and of the claims that it continues."""
    sides = list(fact.expr.args if fact.expr.op is Op.CHAIN else [fact.expr])
    if fact.expr is not fact.claim.expr:
        earlier = [f for f in derivation.facts[: derivation.facts.index(fact)] if f.result is fact.start]
        return [*(_chain_of(derivation, earlier[-1]) if earlier else []), *sides[1:]]
    return sides


def _in_form(derivation: Derivation, fact: Fact) -> bool:
    """Whether the answer is given in the right form, even if a decimal follows it."""
    form = derivation.task.form
    if fact.expr.op in (Op.OR, Op.AND):
        return all(_is_acceptable(derivation, value) for value in scalars(fact.expr))
    sides = [side for side in _chain_of(derivation, fact) if not is_opaque(side)]
    closing_sides = sides[-2:] if sides[1:] and "." in "".join(n.text for n in numbers(sides[-1])) else sides[-1:]
    subject = derivation.task.subject
    return form is None or any(
        all(_is_acceptable(derivation, value) for value in scalars(side) or [side])
        for side in closing_sides
        if side is sides[-1] or (side.op is not Op.SYMBOL and is_worked_out(side) and not (subject and side.fresh() == subject.fresh()))
    )


def _is_acceptable(derivation: Derivation, value: Expr) -> bool:
    form = derivation.task.form
    if form and form.shape is Shape.EXACT:
        return not any(n.text in derivation.rounded for n in numbers(value))
    return meets(value, form)


def _of_rewriting(derivation: Derivation) -> Outcome:
    task = derivation.task
    assert task.subject
    subject = meaning(derivation, task.subject)
    facts = [fact for fact in asserted(derivation) if not is_opaque(fact.result)]
    facts = [f for f in facts if f.is_mention or (f.expr.op is Op.CHAIN and is_equation(f.expr))]
    if not facts or is_opaque(subject):
        return Outcome(Arrival.UNKNOWN)
    last = [fact for fact in facts if fact.step == facts[-1].step]
    for fact in reversed(last):
        if equals_subject(derivation, fact.result, fact.claim.cues):
            answer = fact.result
            if not is_worked_out(answer) or (task.givens and answer.symbols & task.givens[0].symbols):
                return Outcome(Arrival.UNFINISHED, answer, fact)
            if _in_form(derivation, fact):
                return Outcome(Arrival.REACHED, answer, fact)
            unfinished = answer.symbols or (not is_numeral(answer) and task.form and task.form.shape is Shape.SIMPLEST)
            return Outcome(Arrival.UNFINISHED if unfinished else Arrival.WRONG_FORM, answer, fact)
    if sampled(subject) is None and not subject.calls("integral"):
        return Outcome(Arrival.UNKNOWN)
    fact = next((f for f in reversed(last) if not f.is_mention), last[-1])
    if not fact.is_mention or Cue.IN_PROSE not in fact.claim.cues or is_numeral(fact.expr) or fact.expr.symbols == subject.symbols:
        return Outcome(Arrival.MISSED if sampled(fact.result) is not None else Arrival.UNKNOWN, fact.result, fact)
    return Outcome(Arrival.UNKNOWN)


def equals_subject(derivation: Derivation, side: Expr, cues: Cue = Cue.NONE) -> bool:
    assert derivation.task.subject
    link = meaning(derivation, relate(derivation.task.subject, side))
    found = check_calculations(derivation, link, cues & Cue.ROUNDED)
    if found.conditions and derivation.known:
        return compare(derivation.known, link, rounding_in(derivation, link, cues)).implied
    return found.verified


def _solved_for(derivation: Derivation, fact: Fact, name: str) -> Expr | None:
    """What a fact says of one unknown, if it gives it outright."""

    def part(statement: Expr) -> Expr | None:
        if statement.op is Op.CHAIN:
            sides = [side for side in statement.args if not is_opaque(side)]
            lone = [side for side in sides if side.bare == symbol(name)]
            if not is_equation(statement):
                others = [side for side in sides if name in side.symbols]
                return statement if lone and others == lone and len(sides) == len(statement.args) else None
            if len(sides) < 2 or not lone or lone[0] not in (sides[0], sides[-1]):
                return None
            value = sides[-1] if lone[0] is sides[0] else sides[-2]
            return None if name in value.symbols else relate(symbol(name), value)
        parts = [part(arg) for arg in statement.args]
        found = [p for p in parts if p]
        if not found or (statement.op is Op.OR and len(found) < len(parts)):
            return None
        return either(found) if statement.op is Op.OR else both(found)

    chain = _chain_of(derivation, fact)
    whole = fact.expr if fact.expr is fact.claim.expr else Expr(Op.CHAIN, tuple(chain), "=" * (len(chain) - 1))
    return None if fact.is_mention or len(chain) < 2 and fact.expr.op is Op.CHAIN else part(meaning(derivation, whole))


def _of_solving(derivation: Derivation) -> Outcome:
    task = derivation.task
    names = frozenset[str]().union(*(given.symbols for given in task.givens))
    if not all(map(is_equation, task.givens)):
        return _of_inequality(derivation, *names) if len(names) == 1 else Outcome(Arrival.UNKNOWN)
    facts = asserted(derivation)
    truth = solve((*task.givens, *task.domain))
    if not facts:
        return Outcome(Arrival.UNKNOWN)
    if truth.free:
        return _of_rearranging(derivation, facts, names)
    if not truth.points:
        stated = [fact for fact in facts if any(_solved_for(derivation, fact, name) for name in names)]
        rejected = Cue.REJECTS in derivation.facts[-1].claim.cues or not derivation.lines[-1].claims
        return Outcome(Arrival.MISSED, stated[-1].expr, stated[-1]) if stated and not rejected else Outcome(Arrival.REACHED)
    found = [_of_unknown(derivation, facts, name, truth.values(name)) for name in sorted(task.unknowns)]
    for arrival in (Arrival.MISSED, Arrival.UNKNOWN, Arrival.UNFINISHED, Arrival.WRONG_FORM):
        if fell_short := next((outcome for outcome in found if outcome.arrival is arrival), None):
            return fell_short
    if len(found) == 1:
        return found[0]
    columns = [scalars(outcome.answer) for outcome in found if outcome.answer]
    rows = [
        Expr(Op.TUPLE, tuple(_nearest(column, point[name]) for name, column in zip(sorted(task.unknowns), columns, strict=True)), "()")
        for point in truth.points
    ]
    return Outcome(Arrival.REACHED, rows[0] if len(rows) == 1 else Expr(Op.LIST, tuple(rows)), facts[-1])


def _nearest(values: list[Expr], true: Value) -> Expr:
    return min(values, key=lambda value: abs((sampled(value) or 0) - true))


def _of_unknown(derivation: Derivation, facts: list[Fact], name: str, true: list[Value]) -> Outcome:
    def fits(value: Expr, x: Value, fact: Fact) -> bool:
        link = relate(symbol(name), value)
        return holds(link, {name: x}, rounding_in(derivation, link, fact.claim.cues))

    stated = [(fact, value) for fact in facts if (s := _solved_for(derivation, fact, name)) for value in scalars(s) if not value.symbols]
    worked = max((f.step for f in facts if not f.is_mention), default=-1)
    bare = [(f, value) for f in facts if f.is_mention and f.step == facts[-1].step > worked for value in scalars(f.expr) if not value.symbols]
    if len(derivation.task.unknowns) > 1:
        order = sorted(derivation.task.unknowns)
        bare = bare[order.index(name) :: len(order)] if facts[-1].expr.op is Op.TUPLE else []
    elif stated and not any(Cue.CONCLUDED in f.claim.cues or Cue.IN_PROSE not in f.claim.cues for f, _ in bare):
        bare = []
    stated += bare
    if not stated:
        return Outcome(Arrival.UNFINISHED, None, facts[-1])
    last = stated[-1][0]
    final = [(fact, value) for fact, value in stated if fact.step == last.step]
    if any(not fact.is_mention and not _solved_for(derivation, fact, name) for fact in facts if fact.step == last.step):
        final = [(fact, value) for fact, value in stated if fact is last] if len(final) > len(true) else final
    rejections = any(Cue.REJECTS in f.claim.cues for f in derivation.facts if f.step >= last.step)
    rejections |= not derivation.lines[-1].claims and len(final) > len(true)
    sound = [(fact, value) for fact, value in final if any(fits(value, x, fact) for x in true)]
    answer = Expr(Op.LIST, tuple(value for _, value in final)) if final[1:] else final[0][1]
    if not sound or (len(sound) < len(final) and not rejections):
        return Outcome(Arrival.MISSED, answer, last)
    # Roots may be found on separate lines, but a stated answer must have them all.
    pool = sound if last.claim.lead.strip().lower().startswith("answer") else [*sound, *reversed(stated)]
    given = [next((pair for pair in pool if fits(pair[1], x, pair[0])), None) for x in true]
    if not all(given):
        return Outcome(Arrival.MISSED, answer, last)
    pairs = sorted(filter(None, given), key=stated.index)
    answer = Expr(Op.LIST, tuple(value for _, value in pairs)) if pairs[1:] else pairs[0][1]
    if not all(is_worked_out(value) for _, value in pairs) or any(f.expr.has(Op.PLUS_MINUS) and isinstance(true[0], Fraction) and not is_numeral(v) for f, v in pairs):
        return Outcome(Arrival.UNFINISHED, answer, last)
    acceptable = all(_in_form(derivation, fact) for fact, _ in pairs)
    return Outcome(Arrival.REACHED if acceptable else Arrival.WRONG_FORM, answer, last)


def _of_rearranging(derivation: Derivation, facts: list[Fact], names: frozenset[str]) -> Outcome:
    if len(names) == 1:
        # Every value is a solution, and that can only be said in words.
        return Outcome(Arrival.REACHED if not derivation.lines[-1].claims or Cue.IN_PROSE in facts[-1].claim.cues else Arrival.UNKNOWN)
    last = next((fact for fact in reversed(facts) if not fact.is_mention), facts[-1])
    for name in sorted(derivation.task.unknowns):
        if solved := _solved_for(derivation, last, name):
            return Outcome(Arrival.MISSED if last.tainted else Arrival.REACHED, solved, last)
    return Outcome(Arrival.UNFINISHED, None, last)


def _of_inequality(derivation: Derivation, name: str) -> Outcome:
    facts = asserted(derivation)
    stated = [(fact, s) for fact in facts if (s := _solved_for(derivation, fact, name)) and not is_equation(s)]
    intervals = [f for f in facts[-1:] if f.expr.op is Op.TUPLE]
    stated += [(f, meaning(derivation, relate(symbol(name), f.expr, "∈"))) for f in intervals]
    unsolved = [f for f in facts if f.condition and not is_equation(f.condition)]
    if not stated or (unsolved and unsolved[-1].step > stated[-1][0].step):
        words = facts and (not derivation.lines[-1].claims or facts[-1].is_mention)
        return Outcome(Arrival.UNKNOWN if words or not facts else Arrival.UNFINISHED, None, facts[-1] if facts else None)
    last, answer = stated[-1]
    recent = [s for _, s in stated[-2:]]
    options = [answer, either(recent), both(recent), *([either(answer.args)] if answer.op is Op.AND else [])]
    for option in options:
        within = both([option, *derivation.task.domain])
        if compare(derivation.known, within, rounding_in(derivation, option, last.claim.cues)).equivalent:
            sides = [side for node in option.walk() if node.op is Op.CHAIN for side in node.args]
            return Outcome(Arrival.REACHED if all(map(is_worked_out, sides)) else Arrival.UNFINISHED, option, last)
    return Outcome(Arrival.MISSED, answer, last)


def _of_proof(derivation: Derivation) -> Outcome:
    """A proof arrives if its checked lines touch both ends of what was to be shown."""
    goal = derivation.task.subject
    checked = [fact for fact in derivation.facts if not fact.is_mention]
    if not checked or any(fact.finding.verdict is Verdict.UNCHECKED for fact in checked):
        return Outcome(Arrival.UNKNOWN, goal, checked[-1] if checked else None)
    if goal and goal.op is Op.CHAIN and is_equation(goal) and len(checked) > 1 or len(checked[0].expr.args) > 2:
        with suppress(NoValueError):
            if goal and any(same(meaning(derivation, fact.result), goal.args[-1]) for fact in derivation.facts):
                return Outcome(Arrival.REACHED, goal, checked[-1])
    return Outcome(Arrival.UNKNOWN, goal, checked[-1])
