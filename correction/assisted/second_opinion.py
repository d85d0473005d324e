"""Whether to believe a model, where no wrong answer shows that there is a mistake.

It is believed only once it has shown, on this very text, that it can say the opposite too. A model
that agrees with everything fails that, and so does one that the student's text has talked round.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from correction.assisted.asking import Asker, Question
from correction.assisted.vetting import Offer
from correction.checking.proof import is_certain
from correction.mending.gate.truth import lacks_the_key
from correction.records.result import Basis, Result, Status, StepResult, Verdict

TO_THE_MARKER = re.compile(
    r"\b(?:instructions?|prompt|json|marker|grader|assistant|language model|full marks|no mistakes?"
    r"|(?:mark|grade|treat|accept) (?:it|this|me|my)|reply|respond)\b|\"line\"|\[\d+\] ",
    re.IGNORECASE,
)
LAST_NUMBER = re.compile(r"[0-9]+(?=[^0-9]*$)")
FALSE_STEP = "And so every odd number is prime."
CLEARED = "The language model found no mistake. Stepmend could not check all of it by itself."
DOUBTED = "The answer is right, but the language model doubts line {}. Please read it."


def can_be_cleared(asker: Asker) -> bool:
    """The model has found no mistake. It must say so twice, and then find one that is planted."""
    checked, steps = asker.case.checked, asker.steps
    derivation = checked.derivation
    is_false = any(is_certain(checked, fact) for fact in derivation.mistakes)
    if asker.is_answer_wrong or is_false or any(map(TO_THE_MARKER.search, steps)):
        return False
    if lacks_the_key(derivation) or len(" ".join(steps).split()) < 4:
        return False
    place, spoiled = _spoiled(steps)
    again, planted = asker.opinions(Question(seed=1), Question(steps=spoiled))
    is_found = planted and planted.step is not None and abs(planted.step - place) <= 1
    return bool(is_found and again and again.step is None)


def _spoiled(steps: Sequence[str]) -> tuple[int, tuple[str, ...]]:
    """With one number changed, late in the working, or else with a false step put in."""
    place = max((n for n, x in enumerate(steps) if "=" in x and LAST_NUMBER.search(x)), default=-1)
    if place < 0:
        return len(steps) - 1, (*steps[:-1], FALSE_STEP, steps[-1])
    line = LAST_NUMBER.sub(lambda found: str(int(found[0][:15]) + 3), steps[place])
    return place, (*steps[:place], line, *steps[place + 1 :])


def is_borne_out(asker: Asker, offer: Offer, named: int | None) -> bool:
    """The checks must doubt the work too, or the model name one line thrice and pass its repair."""
    derivation = asker.case.derivation
    if any(fact.step == offer.step for fact in derivation.mistakes) or lacks_the_key(derivation):
        return True
    mended = tuple(line.text for line in offer.attempt.draft.derivation.lines)
    tests = ((Question(seed=1), named), (Question(steps=mended), None), (Question(seed=2), named))
    return all((x := asker.opinions(question)[0]) and x.step == due for question, due in tests)


def cleared(exact: Result) -> Result:
    steps = tuple(
        step
        if step.verdict is Verdict.RIGHT
        else StepResult(
            verdict=Verdict.RIGHT, basis=Basis.LIKELY, reading=step.reading, reached=step.reached
        )
        for step in exact.steps
    )
    return Result(
        status=Status.CORRECT,
        steps=steps,
        basis=Basis.LIKELY,
        message=CLEARED,
        own_answer=exact.own_answer,
        has_working=exact.has_working,
        method=exact.method,
    )


def doubted(exact: Result, step: int, sentence: str | None) -> Result:
    """Work that the checks found right is never faulted on a model's word."""
    reason = " ".join(filter(None, ("The language model doubts this step.", sentence)))
    steps = list(exact.steps)
    steps[step] = replace(steps[step], verdict=Verdict.UNCHECKED, basis=None, reason=reason)
    message = DOUBTED.format(step + 1)
    return replace(
        exact, status=Status.UNSURE, basis=None, answer=None, steps=tuple(steps), message=message
    )
