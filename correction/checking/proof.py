"""The standard of proof. Teachers approve proved work unread, so all of it is decided here."""

from __future__ import annotations

from correction.algebra.units import unit, unit_names
from correction.checking.answers.by_key import SUPERSEDED
from correction.checking.answers.demands import laid_out_alike
from correction.checking.answers.forms import in_lowest_terms
from correction.checking.answers.outcome import Arrival
from correction.checking.answers.second_look import closes_with_key
from correction.checking.answers.values import scalars
from correction.checking.derivation import Derivation, Fact, Fault
from correction.checking.solution import Checked
from correction.checking.support import borne_out
from correction.expressions.tree import Op, is_numeral, is_statement, numbers, symbols_in
from correction.language.cues import CHECKS, DENIES, TICK
from correction.language.demands import OTHER_METHOD, REASON, REWRITES
from correction.reading.claim import Cue
from correction.reading.phrases import topic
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
    # The right option is easily picked for a wrong reason, and reasons are not checked.
    reasoned_choice = task.options and len(derivation.lines) > 1
    if reasoned_choice or _may_want_another_form(checked) or _goes_on(checked):
        return False
    return _all_borne_out(checked, len(derivation.lines))


def _may_want_another_form(checked: Checked) -> bool:
    """A fraction is left uncancelled, or the wording may ask for the form that the key has."""
    task, answer = checked.derivation.task, checked.outcome.answer
    if answer is None or task.is_formal:
        return bool(answer and not in_lowest_terms(answer))
    wanted = [v for key in task.keys[:1] if key.expr for v in scalars(key.expr) if v.symbols]
    given = scalars(answer)
    unlike = not all(any(laid_out_alike(ours, theirs) for ours in given) for theirs in wanted)
    return unlike and bool(REWRITES.search(task.text))


def _goes_on(checked: Checked) -> bool:
    """Whether a line below the answer may be what the student means to hand in."""
    answer, lines = checked.outcome.fact, checked.derivation.lines
    after = [f for f in checked.derivation.facts if answer and f.step > answer.step]
    return any(
        (fact.finding.verdict is Verdict.UNCHECKED and not fact.is_mention)
        or (
            bool(numbers(fact.result))
            and not fact.claim.cues & (Cue.CHECK | Cue.ASIDE | Cue.DENIED)
            and not TICK.search(lines[fact.step].text)
        )
        for fact in after
    )


def is_proved_unfinished(checked: Checked) -> bool:
    task = checked.derivation.task
    whole = task.is_formal and task.reach is Reach.CLEARED
    return whole and _all_borne_out(checked, len(checked.derivation.lines))


def is_proved_first(checked: Checked, fact: Fact) -> bool:
    """Whether this is a mistake, matters, and is the first."""
    if not (is_certain(checked, fact) and _matters(checked, fact)):
        return False
    if _has_a_rival(checked, fact) or _may_begin_in_words(checked, fact):
        return False
    return _all_borne_out(checked, fact.step)


def _has_a_rival(checked: Checked, fact: Fact) -> bool:
    """Of two lines found false, the first is more often our misreading than a second mistake."""
    derivation = checked.derivation
    others = any(other.step != fact.step for other in derivation.mistakes)
    is_plain = _is_tidy(derivation, fact) or (_is_a_plain_sum(fact) and _is_used(derivation, fact))
    return others and not is_plain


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
    if set(unit_names(fact.expr)) & symbols_in(claim.expr for claim in line.claims):
        return False
    if _only_spoils_the_key(checked, fact) or _has_a_strange_unit(derivation, fact):
        return False
    if finding.fault in (Fault.UNEQUAL, Fault.CONTRADICTS):
        # Nobody means that 5 is 15, so something on the line was missed.
        return not all(side.op is Op.NUMBER for side in fact.expr.args) or fact.continues
    # The others are faults of the answer, and a later line may be where that is given.
    last = derivation.facts[-1]
    later = derivation.lines[fact.step :]
    if CHECKS.search(line.text) or TICK.search(line.text):
        return False
    if any(each.unread for each in later) or any(DENIES.search(each.text) for each in later[1:]):
        return False
    return fact.step == last.step or (task.is_formal and last.condition is not None)


def _has_a_strange_unit(derivation: Derivation, fact: Fact) -> bool:
    """One that nothing in the problem calls for may be a home-made symbol, as rad is in 5rad2."""
    known = {unit(name).dimension for name in derivation.task.dialect.units - {"%", "°"}}
    return any(unit(name).dimension not in known for name in unit_names(fact.expr))


def _only_spoils_the_key(checked: Checked, fact: Fact) -> bool:
    """The last line reaches the key and then writes it in some way other than as a number."""
    is_last = fact.step == len(checked.derivation.lines) - 1
    unusual = not is_numeral(fact.result) and not fact.expr.symbols - fact.start.symbols
    return is_last and unusual and checked.outcome.doubt == SUPERSEDED


def _matters(checked: Checked, fact: Fact) -> bool:
    """The wrong answer comes of it. Beside an answer that may be right, nothing is proved."""
    derivation, outcome = checked.derivation, checked.outcome
    if _seems_right(checked):
        return False
    if outcome.arrival is Arrival.UNKNOWN:
        return derivation.task.is_formal or _is_a_plain_sum(fact)
    return derivation.task.is_formal or _is_a_plain_sum(fact) or _is_built_on(checked, fact)


def _seems_right(checked: Checked) -> bool:
    arrival = checked.outcome.arrival
    return arrival is Arrival.REACHED or (
        arrival is Arrival.UNKNOWN and closes_with_key(checked.derivation)
    )


def _is_built_on(checked: Checked, fact: Fact) -> bool:
    answer = checked.outcome.fact
    later = (f for f in checked.derivation.facts if f.step > fact.step)
    return answer is None or answer.step <= fact.step or any(f.tainted for f in later)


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
    derivation = checked.derivation
    if not derivation.mistakes or checked.outcome.is_wrong:
        return False
    return not any(_stands_alone(checked, fact) for fact in derivation.mistakes)


def _stands_alone(checked: Checked, fact: Fact) -> bool:
    """Whether a mistake needs no wrong answer to bear it out."""
    derivation, task = checked.derivation, checked.derivation.task
    line = derivation.lines[fact.step]
    if line.unread or line.is_ambiguous or fact.claim.cues & SOFT or task.reach is Reach.FAULTED:
        return False
    if not _seems_right(checked):
        in_words = task.keys and (task.goal is Goal.PROVE or task.keys[0].expr is None)
        return task.is_formal or fact.finding.fault is Fault.UNEQUAL or not in_words
    return _is_tidy(derivation, fact) or (_is_a_plain_sum(fact) and _is_used(derivation, fact))


def _is_tidy(derivation: Derivation, fact: Fact) -> bool:
    """Algebra that is set out a claim to a line, where there is little to misread."""
    # Where the argument of a function ends is the commonest thing to misread.
    tidy = all(each.is_one_claim for each in derivation.lines) and not fact.expr.has(Op.CALL)
    tidy &= all(f.finding.verdict is not Verdict.UNCHECKED for f in derivation.facts)
    return derivation.task.is_formal and derivation.task.plain and tidy


def _all_borne_out(checked: Checked, before: int) -> bool:
    derivation = checked.derivation
    if any(line.unread or line.is_ambiguous for line in derivation.lines[:before]):
        return False
    sound = borne_out(checked)
    return all(n in sound for n, fact in enumerate(derivation.facts) if 0 <= fact.step < before)
