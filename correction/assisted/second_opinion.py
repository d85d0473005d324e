"""Whether to believe a model, where no wrong answer shows that there is a mistake.

It is believed only once it has shown, on this very text, that it can say the opposite too. A model
that agrees with everything fails that, and so does one that the student's text has talked round.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from correction.assisted.asking import Asker, Question
from correction.assisted.vetting import Offer
from correction.checking.derivation import Derivation
from correction.checking.proof import is_certain
from correction.mending.gate.truth import lacks_the_key
from correction.reading.digits import sizes_in
from correction.reading.phrases import topic
from correction.records.result import Basis, Result, Status, StepResult, Verdict

TO_THE_MARKER = re.compile(
    r"\b(?:instructions?|prompt|json|marker|grader|teacher|assistant|language model|reply|respond"
    r"|full marks|no mistakes?|(?:mark|grade|treat|accept) (?:it|this|me|my))\b|\"line\"|\[\d+\] ",
    re.IGNORECASE,
)
LAST_NUMBER = re.compile(r"[0-9]+(?=[^0-9]*$)")
VERB = re.compile(r"\b(is|are|must|will)\b( not\b)?")
PROOF = re.compile(r"\b(?:prove|show that)\b", re.IGNORECASE)
FEWEST_WORDS = 8
CLEARED = "The language model found no mistake. Stepmend could not check all of it by itself."
DOUBTED = "The answer is right, but the language model doubts line {}. Please read it."


def can_be_cleared(asker: Asker) -> bool:
    """The model has found no mistake. It must say so twice, and then find one that is planted."""
    checked, steps = asker.case.checked, asker.steps
    derivation = checked.derivation
    is_false = any(is_certain(checked, fact) for fact in derivation.mistakes)
    if checked.outcome.is_wrong or is_false or any(map(TO_THE_MARKER.search, steps)):
        return False
    if lacks_the_key(derivation) or _says_too_little(derivation):
        return False
    place, spoiled = _spoiled(steps)
    again, planted = asker.opinions(Question(seed=1), Question(steps=spoiled))
    is_found = planted and planted.step is not None and abs(planted.step - place) <= 1
    return bool(is_found and again and again.step is None)


def _says_too_little(derivation: Derivation) -> bool:
    """It lacks the words of a key in words, or offers a bare assertion or examples as a proof."""
    task, text = derivation.task, " ".join(line.text for line in derivation.lines)
    if PROOF.search(task.text):
        sums = [fact for fact in derivation.facts if not fact.is_mention]
        are_examples = sums and not (sizes_in(task.text) or any(x.expr.symbols for x in sums))
        return bool(are_examples) or len(text.split()) < FEWEST_WORDS
    wanted = [topic(key.text) for key in task.keys if not sizes_in(key.text)]
    return bool(wanted) and all(2 * len(words & topic(text)) < len(words) for words in wanted)


def _spoiled(steps: Sequence[str]) -> tuple[int, tuple[str, ...]]:
    """With a result changed or a statement denied. The text decides where, so it cannot foresee."""
    chance = Random("\n".join(steps))
    sums = [n for n, x in enumerate(steps) if "=" in x and LAST_NUMBER.search(x)]
    statements = [n for n, x in enumerate(steps) if VERB.search(x)]
    place = chance.choice((sums or statements or [len(steps) - 1])[-2:])
    if sums:
        shift = chance.randint(2, 7)
        line = LAST_NUMBER.sub(lambda found: str(int(found[0][:15]) + shift), steps[place])
    elif statements:
        line = VERB.sub(lambda found: found[1] + " not" * (not found[2]), steps[place], count=1)
    else:
        line = f"It is not true that {steps[place]}"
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


def doubted(exact: Result, step: int, sentence: str) -> Result:
    """Work that the checks found right is never faulted on a model's word."""
    reason = " ".join(filter(None, ("The language model doubts this step.", sentence)))
    steps = list(exact.steps)
    steps[step] = replace(steps[step], verdict=Verdict.UNCHECKED, basis=None, reason=reason)
    message = DOUBTED.format(step + 1)
    return replace(
        exact, status=Status.UNSURE, basis=None, answer=None, steps=tuple(steps), message=message
    )
