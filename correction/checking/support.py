"""Which claims were checked and are true of the problem, and not merely not found false."""

from __future__ import annotations

from itertools import permutations

from correction.algebra.sampling import sampled
from correction.algebra.values import close, value_of
from correction.checking.answers.outcome import Arrival
from correction.checking.by_world import agree, has_value, is_given, sizes
from correction.checking.conditions import UNDECIDED
from correction.checking.derivation import Derivation, Fact, Rule
from correction.checking.meaning import is_label
from correction.checking.solution import Checked
from correction.expressions.tree import ONE, Expr, Op, is_equation, is_numeral, mul, numbers
from correction.reading.claim import Cue
from correction.reading.phrases import topic
from correction.reading.task import Goal
from correction.records.result import Verdict

MOST_LETTERS = 4


def borne_out(checked: Checked) -> set[int]:
    """The facts that were checked and are true of the problem, with those that assert nothing."""
    derivation, found, needed = checked.derivation, set[int](), set[int]()
    answer = checked.outcome.fact if checked.outcome.arrival is Arrival.REACHED else None
    for n, fact in reversed(list(enumerate(derivation.facts))):
        is_answer = answer is not None and (answer.step, answer.claim) == (fact.step, fact.claim)
        valued = has_value(derivation.task.world, fact.result) and not _is_commonplace(fact)
        leads_on = is_answer or valued or n in needed
        relied_on = fact.finding.sets_up and (n in needed or _is_put_to_use(derivation, n, found))
        if fact.tainted or not (relied_on or _holds(checked, fact, leads_on=leads_on)):
            continue
        found.add(n)
        if leads_on or fact.finding.rule is Rule.WORLD:
            needed.update(
                fact.finding.premises, (s.fact for s in fact.sources if s.fact is not None)
            )
            needed.update(
                [n - 1] if fact.continues or fact.finding.rule is Rule.RESTATEMENT else []
            )
    return found


def _is_put_to_use(derivation: Derivation, n: int, true: set[int]) -> bool:
    """Whether a formula, with numbers for its letters, is one of the true lines just after it."""
    quoted = derivation.facts[n].expr
    formula = next((side for side in quoted.args[1:] if side.symbols and side.args), None)
    if formula is None or not is_equation(quoted) or len(formula.symbols) > MOST_LETTERS:
        return False
    later = (derivation.facts[k].expr for k in range(n + 1, n + 4) if k in true)
    sides = (side for expr in later for side in (expr, *expr.args))
    return any(
        _is_instance(side, formula) for side in sides if sizes(side) and not is_numeral(side)
    )


def _is_instance(side: Expr, formula: Expr) -> bool:
    names, target = sorted(formula.symbols), sampled(side)
    values = list(dict.fromkeys(filter(None, map(sampled, _values_in(side)))))[: MOST_LETTERS + 2]
    points = (dict(zip(names, each, strict=True)) for each in permutations(values, len(names)))
    results = (value_of(formula, point) for point in points)
    return target is not None and any(x is not None and close(x, target) for x in results)


def _values_in(side: Expr) -> list[Expr]:
    """Its numerals, with 3 × 10⁸ as one."""
    if (
        side.op is Op.MUL
        and side.args[1].core.op is Op.POW
        and side.args[1].core.args[0].text == "10"
    ):
        *before, last = _values_in(side.args[0]) or [ONE]
        return [*before, mul(last, side.args[1])]
    if is_numeral(side) and side.core.op is not Op.DIV:
        return [side]
    return [value for arg in side.args for value in _values_in(arg)]


def _holds(checked: Checked, fact: Fact, *, leads_on: bool) -> bool:
    """Beside a wrong answer a true sum is not enough: it must lead to a quantity of the world."""
    derivation, finding = checked.derivation, fact.finding
    if not checked.is_sound and _agrees_by_chance(derivation, fact):
        return False
    if finding.verdict is Verdict.UNCHECKED:
        calculates = bool(sizes(fact.result)) and not fact.condition and finding is not UNDECIDED
        in_passing = checked.is_sound and _only_mentions(fact)
        return _asserts_nothing(derivation, fact) or in_passing or (calculates and leads_on)
    if finding.rule in (Rule.CALCULATION, Rule.PROPORTION):
        return checked.is_sound or leads_on or _is_of_the_problem(derivation, fact)
    # One case may have been taken for the only one. The world cannot tell: it has every root.
    task = derivation.task
    has_cases = any(
        len(set(task.world.values_of(x))) > 1 for x in fact.expr.symbols & task.unknowns
    )
    if finding.rule is Rule.WORLD and task.goal is Goal.SOLVE and has_cases:
        return checked.is_sound
    others = any(
        f.finding.partial and f.step == fact.step for f in derivation.facts if f is not fact
    )
    return checked.is_sound or not finding.partial or (others and is_equation(fact.expr))


def _agrees_by_chance(derivation: Derivation, fact: Fact) -> bool:
    """Whether its value is only commonplace, or belongs to another letter than the one named."""
    if fact.is_mention:
        is_a_sum = bool(fact.expr.args) and not is_numeral(fact.expr)
        return is_a_sum and fact.finding.rule is Rule.WORLD and sampled(fact.expr) in (0, 1, 2)
    if fact.finding.rule is not Rule.CALCULATION or not is_equation(fact.expr):
        return False
    known = [derivation.task.world.values_of(s.text) for s in fact.expr.args if s.op is Op.SYMBOL]
    ours = sizes(fact.result)
    return bool(ours) and any(
        values and not any(agree(a, b) for a in values for b in ours) for values in known
    )


def _only_mentions(fact: Fact) -> bool:
    """Whether it states no relation: bare numbers, an expression in a sentence, or a name."""
    if not fact.is_mention:
        names = any(side.op is Op.WORD for side in fact.expr.args) and len(fact.expr.args) == 2
        return names and not any(sizes(side) and not is_numeral(side) for side in fact.expr.args)
    parts = fact.expr.args if fact.expr.op in (Op.TUPLE, Op.RATIO) else (fact.expr,)
    return all(map(is_numeral, parts)) or (
        Cue.IN_PROSE in fact.claim.cues and bool(fact.expr.symbols)
    )


def _is_commonplace(fact: Fact) -> bool:
    """0, 1 and 2 turn up everywhere."""
    return fact.result.core.op is Op.NUMBER and fact.result.core.value in (0, 1, 2)


def _is_of_the_problem(derivation: Derivation, fact: Fact) -> bool:
    """Whether a true chain rewrites the problem's own expressions, or checks the answer."""
    rewrites = fact.continues or bool(fact.expr.symbols) or is_numeral(fact.start)
    return Cue.CHECK in fact.claim.cues or (derivation.task.is_formal and rewrites)


def _asserts_nothing(derivation: Derivation, fact: Fact) -> bool:
    """A name, one of the problem's numbers, or a note of what was done to both sides."""
    value, task, cues = fact.result, derivation.task, fact.claim.cues
    if fact.condition or not (fact.is_mention or is_label(fact.start)):
        return False
    if not value.args and not numbers(value):
        return True
    in_a_sentence = fact.is_mention and bool(topic(derivation.lines[fact.step].text))
    in_passing = in_a_sentence and (not numbers(value) or (task.is_formal and value.size < 4))
    given = is_numeral(value) and any(is_given(task, x) for x in sizes(value))
    return given or in_passing or (fact.is_mention and bool(cues & (Cue.ASIDE | Cue.OPERAND)))
