"""The standard of proof. Teachers approve proved work unread, so all of it is decided here."""

from __future__ import annotations

from correction.checking.answers.outcome import Arrival
from correction.checking.answers.wanted import is_accuracy
from correction.checking.by_world import has_value, is_given, sizes
from correction.checking.conditions import UNDECIDED
from correction.checking.derivation import Derivation, Fact, Fault, Rule
from correction.checking.meaning import is_label, is_opaque, meaning
from correction.checking.solution import Checked
from correction.expressions.tree import Op, is_equation, is_numeral, numbers
from correction.language.demands import OTHER_METHOD, REASON
from correction.reading.claim import Cue
from correction.reading.task import Goal, Reach
from correction.records.result import Basis, Verdict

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
    return (
        is_certain(checked, fact) and _matters(checked, fact) and _all_borne_out(checked, fact.step)
    )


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
    return fact.step == last.step or (task.is_formal and not last.is_mention)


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
    if any(
        line.unread or line.takes_back or line.is_ambiguous for line in derivation.lines[:before]
    ):
        return False
    sound = borne_out(checked)
    return all(n in sound for n, fact in enumerate(derivation.facts) if 0 <= fact.step < before)


def borne_out(checked: Checked) -> set[int]:
    """The facts that were checked and are true of the problem, with those that assert nothing.

    A true sum is not enough: it must give one of the world's quantities, or lead to one.
    """
    derivation, found, needed = checked.derivation, set[int](), set[int]()
    reached = checked.outcome.fact if checked.outcome.arrival is Arrival.REACHED else None
    for n, fact in reversed(list(enumerate(derivation.facts))):
        if fact.tainted or fact.finding is UNDECIDED:
            continue
        is_answer = reached is not None and (reached.step, reached.claim) == (fact.step, fact.claim)
        valued = has_value(derivation.task.world, fact.result) and not _is_commonplace(fact)
        rule = fact.finding.inference.rule if fact.finding.inference else None
        if fact.finding.verdict is Verdict.UNCHECKED:
            calculates = fact.result.args and not fact.result.symbols and not fact.condition
            is_true = (
                _asserts_nothing(derivation, fact) or is_answer or (calculates and n in needed)
            )
        elif rule in (Rule.CALCULATION, Rule.PROPORTION):
            is_true = is_answer or n in needed or valued or _is_of_the_problem(derivation, fact)
        else:
            # One case of an inequality may have been taken for the only one.
            is_true = checked.is_sound or not fact.finding.partial or is_equation(fact.expr)
        if is_true:
            found.add(n)
        if is_true and (is_answer or valued or n in needed):
            needed.update(
                fact.finding.premises, (s.fact for s in fact.sources if s.fact is not None)
            )
            needed.update([n - 1] if fact.continues or rule is Rule.RESTATEMENT else [])
    return found


def _is_commonplace(fact: Fact) -> bool:
    """0, 1 and 2 turn up everywhere."""
    return fact.result.core.op is Op.NUMBER and fact.result.core.value in (0, 1, 2)


def _is_of_the_problem(derivation: Derivation, fact: Fact) -> bool:
    """Whether a true chain starts from the problem's own expression, or checks the answer."""
    task = derivation.task
    if Cue.CHECK in fact.claim.cues or (task.is_formal and (fact.continues or fact.expr.symbols)):
        return True
    spelled = meaning(derivation, fact.start)
    return (spelled != fact.start and not is_opaque(spelled)) or (
        task.is_formal and is_numeral(fact.start)
    )


def _asserts_nothing(derivation: Derivation, fact: Fact) -> bool:
    """A letter, one of the problem's numbers, or a note of what was done to both sides."""
    value = fact.result
    if fact.is_mention and (fact.claim.cues & (Cue.ASIDE | Cue.OPERAND) or not numbers(value)):
        return value.size < 4 or bool(fact.claim.cues & (Cue.ASIDE | Cue.OPERAND))
    if fact.condition or not (fact.is_mention or is_label(fact.start)):
        return False
    task = derivation.task
    in_passing = fact.is_mention and Cue.IN_PROSE in fact.claim.cues and task.is_formal
    given = is_numeral(value) and any(is_given(task, x) for x in sizes(value))
    return given or is_accuracy(derivation, fact) or (in_passing and value.size < 4)
