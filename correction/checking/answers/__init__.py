"""What a solution arrives at, and whether that is the answer: right, wrong, or cannot tell."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from correction.algebra.bounds import NoValueError
from correction.checking.answers.by_key import SUPERSEDED, against_key
from correction.checking.answers.choices import with_choice
from correction.checking.answers.demands import LAYOUT, with_demands, with_every_part
from correction.checking.answers.offers import offers_in
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.answers.rewriting import of_proof, of_rewriting
from correction.checking.answers.second_look import looked_at_again
from correction.checking.answers.solving import of_solving
from correction.checking.answers.values import scalars
from correction.checking.derivation import Derivation
from correction.expressions.tree import numbers
from correction.reading.claim import Cue
from correction.reading.task import Goal, Task

UNMATCHED = "The answer could not be matched with the key."
EXAMINERS: list[Callable[[Derivation, Outcome], Outcome | None]] = []
"""The domains' own ways to settle an answer, such as a proof, given what the core made of it."""


def outcome_of(derivation: Derivation) -> Outcome:
    if not derivation.lines:
        return Outcome(Arrival.UNKNOWN)
    found = _by_the_core(derivation)
    with suppress(NoValueError):
        found = next(filter(None, (each(derivation, found) for each in EXAMINERS)), found)
    return with_every_part(derivation, found)


def _by_the_core(derivation: Derivation) -> Outcome:
    try:
        if derivation.task.goal is Goal.PROVE:
            return of_proof(derivation)
        found = with_choice(derivation, _of_value(derivation))
        unread = found.fact and any(line.unread for line in derivation.lines[found.fact.step + 1 :])
        if unread and found.arrival in (Arrival.UNFINISHED, Arrival.WRONG_FORM):
            return replace(found, arrival=Arrival.UNKNOWN, doubt=None)
        return with_demands(derivation, looked_at_again(derivation, found))
    except NoValueError:
        return Outcome(Arrival.UNKNOWN)


def _of_value(derivation: Derivation) -> Outcome:
    """Where the engine has solved the problem itself, the key is a second opinion."""
    task = derivation.task
    own = _by_solving(derivation) if task.is_formal else None
    if not task.keys:
        return own or _last_value(derivation)
    keyed = own if own and task.key_disputed else against_key(derivation, task.keys[0])
    found = _reconciled(task, own, keyed) if own else keyed
    for key in task.keys[1:] if found.arrival is not Arrival.REACHED else ():
        # Another accepted form does not make every form acceptable.
        accepted = against_key(derivation, key, any_form=found.arrival is Arrival.MISSED)
        spelled = [value.fresh() for value in scalars(key.expr)] if key.expr else []
        as_written = bool(found.answer and found.answer.fresh() in spelled)
        if as_written or (accepted.arrival is Arrival.REACHED and found.arrival is Arrival.MISSED):
            return replace(accepted, arrival=Arrival.REACHED)
    return found


def _by_solving(derivation: Derivation) -> Outcome:
    if all(fact.step < 0 for fact in derivation.facts) or derivation.lines[-1].unread:
        return Outcome(Arrival.UNKNOWN)
    with suppress(NoValueError):
        return (of_solving if derivation.task.goal is Goal.SOLVE else of_rewriting)(derivation)
    return Outcome(Arrival.UNKNOWN)


def _reconciled(task: Task, own: Outcome, keyed: Outcome) -> Outcome:
    """Either may know a way to give the right answer that the other does not."""
    is_a_check = own.fact and Cue.CHECK in own.fact.claim.cues and keyed.arrival is Arrival.REACHED
    if own.arrival is Arrival.UNKNOWN or (is_a_check and own.arrival is not Arrival.REACHED):
        return keyed
    if own.arrival is not Arrival.REACHED:
        return (
            keyed
            if keyed.arrival is Arrival.REACHED and own.arrival is not Arrival.WRONG_FORM
            else own
        )
    if keyed.arrival is Arrival.REACHED or keyed.doubt == SUPERSEDED:
        return own
    if keyed.arrival is Arrival.MISSED and task.plain:
        return replace(own, arrival=Arrival.UNKNOWN, doubt=UNMATCHED)
    return own if keyed.arrival is Arrival.UNKNOWN and keyed.doubt != LAYOUT else keyed


def _last_value(derivation: Derivation) -> Outcome:
    """With no key, the answer is the last value that the student works out or concludes with."""
    given = set(derivation.task.numbers)
    offers = [o for o in offers_in(derivation) if numbers(o.value) or o.value.args]
    own = [o for o in offers if o.part.forms or not {n.value for n in numbers(o.value)} <= given]
    if not offers:
        return Outcome(Arrival.UNKNOWN)
    last = (own or offers)[-1]
    return Outcome(Arrival.UNKNOWN, last.value, last.fact)
