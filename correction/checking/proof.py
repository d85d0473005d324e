"""The standard of proof. Teachers approve proved work unread, so all of it is decided here."""

from __future__ import annotations

from fractions import Fraction
from itertools import permutations

from correction.algebra.sampling import sampled
from correction.algebra.values import close, value_of
from correction.checking.answers.outcome import Arrival
from correction.checking.by_world import has_value, is_given, sizes
from correction.checking.conditions import UNDECIDED
from correction.checking.derivation import Derivation, Fact, Fault, Rule
from correction.checking.meaning import is_label
from correction.checking.origins import numerals
from correction.checking.solution import Checked
from correction.expressions.tree import Op, is_equation, is_numeral, is_statement, numbers
from correction.language.cues import DENIES
from correction.language.demands import OTHER_METHOD, REASON
from correction.reading.claim import Cue
from correction.reading.phrases import topic
from correction.reading.task import Goal, Reach
from correction.records.result import Basis, Verdict

MOST_LETTERS = 4
SOFT = Cue.CUT_BEFORE | Cue.CUT_AFTER | Cue.ASIDE | Cue.SUPPOSED | Cue.DENIED | Cue.CELL
"""A claim with one of these may not have been read whole, or may not be asserted."""


def is_proved_right(checked: Checked) -> bool:
    """The answer is right, and every line of mathematics was checked and is true of the problem."""
    derivation, task = checked.derivation, checked.derivation.task
    argued = task.goal is Goal.PROVE or checked.outcome.in_words or REASON.search(task.text)
    demanded = OTHER_METHOD.search(task.text) and not task.is_formal
    if not checked.is_sound or task.reach is not Reach.CLEARED or argued or demanded:
        return False
    answer = checked.outcome.fact
    after = [f for f in derivation.facts if answer and f.step > answer.step]
    goes_on = any(
        Cue.CONCLUDED in f.claim.cues and f.expr.args and not f.expr.symbols and not f.is_mention
        for f in after
    )
    return not goes_on and _all_borne_out(checked, len(derivation.lines))


def is_proved_unfinished(checked: Checked) -> bool:
    task = checked.derivation.task
    whole = task.is_formal and task.reach is Reach.CLEARED
    return whole and _all_borne_out(checked, len(checked.derivation.lines))


def is_proved_first(checked: Checked, fact: Fact) -> bool:
    """Whether this is a mistake, matters, and is the first."""
    if not (is_certain(checked, fact) and _matters(checked, fact)):
        return False
    return _all_borne_out(checked, fact.step) and not _may_begin_in_words(checked, fact)


def _may_begin_in_words(checked: Checked, fact: Fact) -> bool:
    """A sentence that states the plan, or rejects a case, may be where the mistake is made."""
    lines = checked.derivation.lines[: fact.step]
    if fact.finding.fault is Fault.UNEQUAL and not fact.continues and _is_a_plain_sum(fact):
        return False
    plans = any(
        len(topic(line.text)) > 1 and not any(is_statement(c.expr) for c in line.claims)
        for line in lines[-1:]
    )
    return plans or any(DENIES.search(line.text) for line in lines)


def is_certain(checked: Checked, fact: Fact) -> bool:
    """Whether a claim was read whole, and is false under every plausible reading."""
    derivation, finding = checked.derivation, fact.finding
    line, task = derivation.lines[fact.step], derivation.task
    if finding.basis is not Basis.PROVED or task.reach is not Reach.CLEARED:
        return False
    if line.unread or line.is_ambiguous or fact.claim.cues & SOFT:
        return False
    if finding.fault in (Fault.UNEQUAL, Fault.CONTRADICTS):
        return True
    # The others are faults of the answer, and a later line may be where that is given.
    last = derivation.facts[-1]
    if any(later.unread for later in derivation.lines[fact.step :]):
        return False
    return fact.step == last.step or (task.is_formal and last.condition is not None)


def _matters(checked: Checked, fact: Fact) -> bool:
    """The answer is wrong, or a later line uses the false value."""
    arrival = checked.outcome.arrival
    if arrival is Arrival.UNKNOWN:
        return checked.derivation.task.is_formal or _is_a_plain_sum(fact)
    if arrival is Arrival.REACHED:
        return _is_a_plain_sum(fact) and _is_used(checked.derivation, fact)
    return True


def _is_a_plain_sum(fact: Fact) -> bool:
    link = fact.finding.link
    if link is None or fact.finding.fault is not Fault.UNEQUAL or fact.expr.symbols:
        return False
    measured = any(n.op is Op.QUANTITY and n.text for n in fact.expr.walk())
    return not (
        measured or is_numeral(link.args[0]) or link.has(Op.CALL) or len(fact.expr.args) > 3
    )


def _is_used(derivation: Derivation, fact: Fact) -> bool:
    place = derivation.facts.index(fact)
    return any(
        source.fact == place for later in derivation.facts[place + 1 :] for source in later.sources
    ) or any(place in later.finding.premises for later in derivation.facts[place + 1 :])


def is_only_doubtful(checked: Checked) -> bool:
    """Whether the work is to be left to the teacher, though a line of it was found false.

    Beside an answer that is right, or may be, that is more often our misreading than their mistake.
    """
    derivation, arrival = checked.derivation, checked.outcome.arrival
    if not derivation.mistakes or arrival not in (Arrival.REACHED, Arrival.UNKNOWN):
        return False
    return not any(_stands_alone(checked, fact) for fact in derivation.mistakes)


def _stands_alone(checked: Checked, fact: Fact) -> bool:
    """Whether a mistake needs no wrong answer to bear it out."""
    derivation, task = checked.derivation, checked.derivation.task
    line = derivation.lines[fact.step]
    if line.unread or line.is_ambiguous or fact.claim.cues & SOFT or task.reach is Reach.FAULTED:
        return False
    if checked.outcome.arrival is Arrival.UNKNOWN:
        return task.is_formal or fact.finding.fault is Fault.UNEQUAL or not task.keys
    tidy = all(each.is_one_claim for each in derivation.lines)
    tidy &= all(f.finding.verdict is not Verdict.UNCHECKED for f in derivation.facts)
    return (task.is_formal and task.plain and tidy) or _matters(checked, fact)


def _all_borne_out(checked: Checked, before: int) -> bool:
    derivation = checked.derivation
    if any(line.unread or line.is_ambiguous for line in derivation.lines[:before]):
        return False
    sound = borne_out(checked)
    return all(n in sound for n, fact in enumerate(derivation.facts) if 0 <= fact.step < before)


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
    names, later = (
        sorted(formula.symbols),
        (derivation.facts[k] for k in range(n + 1, n + 4) if k in true),
    )
    for side in (
        s for fact in later for s in (fact.expr, *fact.expr.args) if s.args and not s.symbols
    ):
        values = list(dict.fromkeys(sampled(part) or Fraction(0) for part in numerals(side)))[
            : MOST_LETTERS + 1
        ]
        target = None if is_numeral(side) else sampled(side)
        for chosen in permutations(values, len(names)) if target else ():
            value = value_of(formula, dict(zip(names, chosen, strict=True)))
            if value is not None and target is not None and close(value, target):
                return True
    return False


def _holds(checked: Checked, fact: Fact, *, leads_on: bool) -> bool:
    """Beside a wrong answer a true sum is not enough: it must lead to a quantity of the world."""
    derivation, finding = checked.derivation, fact.finding
    if finding.verdict is Verdict.UNCHECKED:
        calculates = bool(sizes(fact.result)) and not fact.condition and finding is not UNDECIDED
        in_passing = checked.is_sound and _only_mentions(fact)
        return _asserts_nothing(derivation, fact) or in_passing or (calculates and leads_on)
    if finding.rule in (Rule.CALCULATION, Rule.PROPORTION):
        return checked.is_sound or leads_on or _is_of_the_problem(derivation, fact)
    # One case of an inequality may have been taken for the only one.
    return checked.is_sound or not finding.partial or is_equation(fact.expr)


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
