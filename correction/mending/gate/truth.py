"""Is the wrong line gone, and is every line that was written in its place readable and true?"""

from __future__ import annotations

import math
import re
from itertools import pairwise

from correction.algebra.floats import estimate
from correction.algebra.numerals import has_decimals
from correction.algebra.sampling import identical
from correction.algebra.values import variants
from correction.checking.answers.outcome import Arrival
from correction.checking.answers.values import scalars
from correction.checking.by_world import ROUNDING, holds_roughly, is_contrary
from correction.checking.calculations import runs_on
from correction.checking.derivation import Derivation, Fact, Rule
from correction.checking.proof import is_certain
from correction.checking.solution import Checked
from correction.expressions.tree import Expr, Op, is_equation
from correction.language.demands import asks_for_rounding
from correction.mending.gate.rereading import Reread
from correction.mending.replay.amounts import is_amount, last_place
from correction.mending.replay.refitting import agree, change_of_unit
from correction.reading.claim import Cue, Line
from correction.reading.digits import digits_in, sizes_in
from correction.reading.task import Goal, Reach
from correction.records.result import Change, Verdict

UNASSERTED = Cue.SUPPOSED | Cue.CHECK | Cue.ASIDE


GARBLED = re.compile(r"[£$€]-|\(\)|[-+] ?[-+] ?[-+]|\bnan\b|\d{13}")


def is_sound(ending: Checked | None) -> bool:
    """Whether a corrected solution passes every check that a student's own would have to."""
    if ending is None or ending.derivation.mistakes:
        return False
    task = ending.derivation.task
    nothing_to_miss = ending.outcome.arrival is Arrival.UNKNOWN and (
        task.goal is Goal.PROVE or not (task.is_formal or task.keys)
    )
    return ending.outcome.arrival is Arrival.REACHED or nothing_to_miss


def is_not_shown_sound(read: Reread) -> bool:
    return not is_sound(read.ending)


def is_shown_unsound(read: Reread) -> bool:
    """An answer that cannot be judged must at least have the key's numbers."""
    derivation, arrival = read.derivation, read.ending.outcome.arrival
    false = [
        fact
        for fact in derivation.mistakes
        if fact.step >= read.first_change or is_certain(read.ending, fact)
    ]
    if (false and derivation.task.reach is not Reach.FAULTED) or read.ending.outcome.objection:
        return True
    return (
        lacks_the_key(derivation) if arrival is Arrival.UNKNOWN else arrival is not Arrival.REACHED
    )


def lacks_the_key(derivation: Derivation) -> bool:
    """Whether each key has a number that no line has. A proof's key may follow another route."""
    task, written = derivation.task, sizes_in(" ".join(line.text for line in derivation.lines))
    keys = (key.text.split(" (")[0] for key in task.keys if key.expr)
    wanted = [{abs(float(x)) for x in digits_in(key)} - sizes_in(task.text) for key in keys]
    return task.goal is not Goal.PROVE and bool(wanted) and all(x - written for x in wanted)


def keeps_the_wrong_line(read: Reread) -> bool:
    if read.blamed is None:
        return read.first_change == len(read.original.lines) == len(read.lines)
    wrong = read.original.lines[read.blamed].text
    return any(line.source == read.blamed and line.text == wrong for line in read.lines)


def has_an_unread_line(read: Reread) -> bool:
    return any(
        read.derivation.lines[n].unread > (old := read.original.lines[source]).unread
        or (old.claims and not read.derivation.lines[n].claims)
        or _is_a_conversion(old) > _is_a_conversion(read.derivation.lines[n])
        or len(GARBLED.findall(line.text)) > len(GARBLED.findall(old.text))
        for n, line, source in read.changed()
    )


def ends_ambiguously(read: Reread) -> bool:
    """A student may leave the brackets out of (y + 2)/y-3, but not in an answer of ours."""
    last = read.derivation.lines[-1]
    has_letters = any(fact.result.symbols for fact in read.derivation.facts[-1:])
    return read.lines[-1].change is not Change.KEPT and last.is_ambiguous and has_letters


def _is_a_conversion(line: Line) -> bool:
    chains = (claim.expr for claim in line.claims if is_equation(claim.expr))
    return any(all(x.op is Op.QUANTITY and is_amount(x) for x in chain.args) for chain in chains)


def has_a_false_sum(read: Reread) -> bool:
    """The checker lets a student's doubtful sum pass, but ours must be plainly true."""
    facts = (fact for n, _, _ in read.changed() for fact in read.derivation.facts_of(n))
    return any(_is_false(fact) for fact in facts if fact.finding.verdict is not Verdict.RIGHT)


def writes_a_false_sum(read: Reread) -> bool:
    """A replay gets its sums right, but a model may put the true value after any sum at all."""
    return (
        has_a_false_sum(read)
        or _does_not_go_on(read)
        or any(
            _is_false(fact)
            for fact in read.derivation.facts
            if read.lines[fact.step].change is not Change.KEPT
            if fact.finding.rule in (Rule.SOLUTIONS, Rule.WORLD, None)
        )
    )


def _does_not_go_on(read: Reread) -> bool:
    """Its first line begins with an equals sign, under a kept sum that has another value."""
    first = read.first_change
    if not 0 < first < len(read.lines) or not read.lines[first].text.lstrip().startswith("="):
        return False
    above = [fact.result for fact in read.derivation.facts_of(first - 1)[-1:]]
    claims = [claim.expr for claim in read.derivation.lines[first].claims[:1]]
    starts = [x.args[0] if is_equation(x) else x for x in claims]
    return any(
        not (agree(a, b) or change_of_unit(a, b))
        for a in above
        for b in starts
        if a.args and not is_amount(a) and not math.isnan(estimate(a) + estimate(b))
    )


def _is_false(fact: Fact) -> bool:
    return is_equation(fact.expr) and any(
        not (
            agree(left, right)
            or change_of_unit(left, right)
            or runs_on(Expr(Op.CHAIN, (left, right), "="))
        )
        for left, right in pairwise(fact.expr.args)
        if not is_amount(left) or left.core.op is Op.DIV
        if not math.isnan(estimate(left) + estimate(right))
    )


def goes_on_falsely(read: Reread) -> bool:
    """A line of ours begins with an equals sign, and is not what the line above it came to."""
    facts = (fact for n, _, _ in read.changed() for fact in read.derivation.facts_of(n))
    return any(
        fact.start.symbols == fact.result.symbols and identical(fact.start, fact.result) is False
        for fact in facts
        if fact.continues and fact.result.symbols and fact.finding.verdict is not Verdict.RIGHT
    )


def rounds_to_fit(read: Reread) -> bool:
    """The student's sum was exact and so is a short key, but ours only comes near it."""
    task, fact = read.original.task, read.ending.outcome.fact
    if not fact or asks_for_rounding(task.text) or not is_amount(fact.result):
        return False
    source = read.lines[fact.step].source
    own = [] if source is None else read.original.facts_of(source)[-1:]
    is_short = float(f"{estimate(fact.result):.2g}") == estimate(fact.result)
    worked = (estimate(x) for x in fact.expr.args[-2:-1] if not has_decimals(x))
    is_cut_short = any(x * 8 % 1 == 0 for x in worked) and gap(fact) > 0
    is_near = (is_short and 2e-3 < gap(fact) < 0.1) or is_cut_short
    return is_near and any(gap(x) < 1e-9 for x in own)


def gap(fact: Fact) -> float:
    """Between its last two sides, as a share. nan unless it works something out."""
    sides = fact.expr.args[-2:] if is_equation(fact.expr) else (fact.expr, fact.expr)
    left, right = map(estimate, sides) if len(sides) == 2 else (math.nan, math.nan)
    return (
        math.nan
        if is_amount(sides[0]) and not sides[0].has(Op.DIV)
        else abs(left - right) / (abs(right) or 1)
    )


def has_a_contrary_line(read: Reread) -> bool:
    """An equation in one letter that does not hold at that letter's true value."""
    facts = (f for f in read.derivation.facts if f.step >= read.first_change)
    return any(
        read.lines[fact.step].source is not None and is_contrary(read.original.task, fact)
        for fact in facts
    )


def contradicts_itself(read: Reread) -> bool:
    """An equation in one letter that fails at each value that the correction finds for it."""
    facts = [f for f in read.derivation.facts if not f.claim.cues & UNASSERTED]
    found: dict[str, list[float]] = {}
    for part in (part for fact in facts for part in fact.expr.walk() if is_equation(part)):
        if part.op is Op.CHAIN and part.args[0].op is Op.SYMBOL and not part.args[-1].symbols:
            found.setdefault(part.args[0].text, []).extend(
                estimate(x) for value in scalars(part.args[-1]) for x in variants(value)
            )
    for fact in facts:
        shown, is_own = fact.condition, read.lines[fact.step].source is not None
        if is_own and shown and is_equation(shown) and _is_plain_equation(shown):
            name = min(shown.symbols)
            values = [*found.get(name, ()), *read.original.task.world.values_of(name)]
            if name in found and not any(holds_roughly(shown, {name: x}) for x in values):
                return True
    return False


def _is_plain_equation(condition: Expr) -> bool:
    """In one letter and still to be solved, with no angle in it that has many values."""
    is_unsolved = condition.op is Op.CHAIN and all(x.op is not Op.SYMBOL for x in condition.args)
    is_plain = not condition.has(Op.CALL, Op.LIST, Op.PLUS_MINUS, Op.QUANTITY, Op.WORD, Op.TUPLE)
    return is_unsolved and is_plain and len(condition.symbols) == 1


def follows_a_missing_line(read: Reread) -> bool:
    """A line that stays begins with an equals sign, and what it went on from has gone."""
    for n, (above, line) in enumerate(pairwise(read.lines), 1):
        is_cut_off = line.source and above.source != line.source - 1
        if is_cut_off and line.change is Change.KEPT and line.text.lstrip().startswith("="):
            ends = [f.result for f in read.derivation.facts_of(n - 1)[-1:]]
            if not any(agree(a, f.result) for a in ends for f in read.derivation.facts_of(n)[:1]):
                return True
    return False


def bends_a_formula(read: Reread) -> bool:
    """A formula was changed with its numbers, and no longer gives them at the letters' values."""
    stated: dict[str, float] = {}
    for fact in read.derivation.facts:
        source, sides = read.lines[fact.step].source, fact.expr.args
        if fact.step < 0 or fact.expr.op is not Op.CHAIN or not is_equation(fact.expr):
            continue
        olds = read.original.facts_of(source) if source is not None else [fact]
        own = {side.fresh() for old in olds for side in old.expr.args}
        value = estimate(fact.result)
        for side in (x for x in sides[1:-1] if x.symbols and x.fresh() not in own):
            filled = estimate(side, stated) if side.symbols <= stated.keys() else math.nan
            if abs(filled - value) > ROUNDING * abs(value):
                return True
        if sides[0].op is Op.SYMBOL and not math.isnan(value):
            stated[sides[0].text] = value
    return False


def only_comes_near(read: Reread) -> bool:
    """A student's answer is allowed for rounding on the way, but a wrong sum can come that near."""
    keys = [x for key in read.original.task.keys[:1] if key.expr for x in scalars(key.expr)]
    answer = read.ending.outcome.fact
    if not (answer and len(keys) == 1 and is_amount(keys[0])) or answer.start.symbols - {"π"}:
        return False
    key, worked = estimate(keys[0]), estimate(answer.start)
    rounding = max(last_place(keys[0]), key % 1 == 0, abs(key) / 250)
    return rounding < abs(worked - key) < abs(key) / 50
