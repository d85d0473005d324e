"""The part of an answer that is words: a verdict, a name, or notation that is not read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.by_world import agree, has_value, is_given, sizes
from correction.checking.derivation import Derivation
from correction.expressions.terms import pieces
from correction.expressions.tree import Expr, Op
from correction.language import cues
from correction.language.verdicts import INCIDENTAL, PATTERNS, QUESTIONS, is_negative, verdicts_in
from correction.language.vocabulary import FUNCTION_WORDS
from correction.reading.digits import digits_in
from correction.reading.phrases import topic
from correction.reading.task import Key

CLOSING_LINES = 2
UNCHECKED = "The answer is in words, and could not be compared with the key."
UNSUPPORTED = "The conclusion agrees with the key, but its grounds could not be checked."


def with_words(derivation: Derivation, key: Key, found: Outcome | None) -> Outcome:
    """`found` is how the key's mathematics fared, where it has any."""
    agrees = _agrees(derivation, key, beside_a_value=found is not None)
    last = next((f for f in reversed(derivation.facts) if f.step >= 0), None)
    if found:
        if found.arrival is not Arrival.REACHED or agrees:
            return found
        arrival = Arrival.MISSED if agrees is False else Arrival.UNKNOWN
        return replace(found, arrival=arrival, doubt=UNCHECKED, in_words=True)
    if key.choice:
        return Outcome(Arrival.UNKNOWN)
    agrees = agrees if key.verdicts else _same_text(derivation, key)
    if agrees is None:
        lacks = _lacks_the_grounds(derivation, key)
        return Outcome(
            Arrival.MISSED if lacks else Arrival.UNKNOWN, None, last, UNCHECKED, in_words=True
        )
    if agrees and not _is_supported(derivation, key):
        return Outcome(Arrival.UNKNOWN, None, last, UNSUPPORTED, in_words=True)
    return Outcome(Arrival.REACHED if agrees else Arrival.MISSED, None, last, in_words=True)


def _agrees(derivation: Derivation, key: Key, *, beside_a_value: bool) -> bool | None:
    texts = [line.text for line in derivation.lines]
    said, closing = verdicts_in("\n".join(texts)), verdicts_in("\n".join(texts[-CLOSING_LINES:]))
    answers: list[bool | None] = []
    for question, sides in key.verdicts:
        incidental = beside_a_value and question in INCIDENTAL
        own = (closing if incidental else said).get(question, [])
        if question == "yes or no" and not own and texts and re.search("[a-z]{3} ", texts[-1]):
            answers.append(None if is_negative(texts[-1]) == (sides[0] == "yes") else True)
        elif not own:
            answers.append(True if incidental else None)
        elif len(set(sides)) > 1:
            answers.append(
                _paired_alike(key.text, texts, question) if set(sides) <= set(own) else None
            )
        elif own[-1] == sides[0]:
            answers.append(True)
        else:
            unclear = own[-1].startswith("not ") and own[-1] != f"not {sides[0]}"
            answers.append(None if unclear or incidental or sides[0] in own[-2:] else False)
    return False if False in answers else None if None in answers else True


def _paired_alike(key: str, lines: list[str], question: str) -> bool | None:
    """With a maximum and a minimum, each must be said of the right place."""

    def pairs(text: str) -> Iterator[tuple[str, str]]:
        clauses = PATTERNS[question].split(text.lower())[:: len(QUESTIONS[question]) + 1]
        leads = not digits_in(clauses[0])
        for side, clause in zip(verdicts_in(text).get(question, []), clauses[leads:], strict=False):
            yield from (
                (number, side)
                for number in digits_in(re.sub(r"\w[²^]?2?y/dx\S*|''", "", clause))[:1]
            )

    wanted = dict(pairs(key))
    said = [
        wanted[number] == side for line in lines for number, side in pairs(line) if number in wanted
    ]
    return all(said) if said and len(set(said)) == 1 else None


def _same_text(derivation: Derivation, key: Key) -> bool | None:
    closing = [line.text for line in derivation.lines[-CLOSING_LINES:]]
    head = cues.SUPPORT.split(key.text)[0]
    wanted = digits_in(head)
    if len(wanted) > 2 and not topic(head) and closing:
        written = digits_in(closing[-1])
        return True if written[-len(wanted) :] == wanted else None
    names = set(re.findall(r"\w+", head.lower())) - FUNCTION_WORDS
    last = set(re.findall(r"[^\W\d]+|\d+", "".join(closing[-1:]).lower()))
    return True if names and names <= last and not is_negative(closing[-1]) else None


def _grounds(derivation: Derivation, key: Key) -> list[Expr]:
    """The key's own numbers, less those that the problem gives."""
    ends = (side for expr in key.support for side in (expr.args if expr.op is Op.CHAIN else [expr]))
    return [
        end
        for end in ends
        if sizes(end) and not any(is_given(derivation.task, x) for x in sizes(end))
    ]


def _reaches(derivation: Derivation, value: Expr) -> bool:
    own = (x for fact in derivation.facts for part in pieces(fact.expr) for x in sizes(part))
    return any(agree(abs(x), abs(y)) for x in own for y in sizes(value))


def _is_supported(derivation: Derivation, key: Key) -> bool:
    """A verdict is too easily guessed, so the working must reach something that bears it out."""
    if grounds := _grounds(derivation, key):
        return all(_reaches(derivation, value) for value in grounds)
    world = derivation.task.world
    results = [f.result for f in derivation.facts if not f.is_mention and sizes(f.result)]
    own = [r for r in results if not any(is_given(derivation.task, x) for x in sizes(r))]
    return not world.results or all(has_value(world, result) for result in own[-1:])


def _lacks_the_grounds(derivation: Derivation, key: Key) -> bool:
    """Whether a key that is only numbers in an unread notation has some that the work has not."""
    if key.verdicts or topic(key.text) or len(wanted := digits_in(key.text)) < 3:
        return False
    written = digits_in("".join(line.text for line in derivation.lines[-1:]))
    return len(written) >= len(wanted) and bool(Counter(wanted) - Counter(written))
