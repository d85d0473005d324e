"""What a derivation arrives at, and whether that is the answer."""

from correction.algebra.bounds import NoValueError
from correction.checking.answers.by_key import against_keys
from correction.checking.answers.choices import with_choice
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.answers.rewriting import of_proof, of_rewriting
from correction.checking.answers.solving import of_solving
from correction.checking.answers.values import scalars
from correction.checking.derivation import Derivation
from correction.reading.task import Goal


def outcome_of(derivation: Derivation) -> Outcome:
    task = derivation.task
    if all(fact.step < 0 for fact in derivation.facts) or derivation.lines[-1].unread:
        return Outcome(Arrival.UNKNOWN)
    try:
        match task.goal:
            case Goal.SOLVE:
                found = of_solving(derivation)
            case Goal.REWRITE:
                found = of_rewriting(derivation)
            case Goal.PROVE:
                return of_proof(derivation)
            case _:
                found = against_keys(derivation, task.keys)
        if task.is_formal and found.arrival is not Arrival.REACHED and task.keys[1:]:
            accepted = against_keys(derivation, task.keys[1:], any_form=True)
            # Another accepted form does not make every form acceptable.
            spelled = [
                value.fresh() for key in task.keys[1:] if key.expr for value in scalars(key.expr)
            ]
            as_written = bool(accepted.answer and accepted.answer.fresh() in spelled)
            if accepted.arrival is Arrival.REACHED and (
                found.arrival is Arrival.MISSED or as_written
            ):
                found = accepted
        return with_choice(derivation, found)
    except NoValueError:
        return Outcome(Arrival.UNKNOWN)
