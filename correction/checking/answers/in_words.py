"""The part of an answer that is words: a verdict, a name, or notation that is not read."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.by_world import agree, has_value, is_given, sizes
from correction.checking.derivation import Derivation
from correction.expressions.terms import pieces
from correction.expressions.tree import Expr, Op
from correction.language import cues
from correction.language.demands import CHOOSES
from correction.language.verdicts import (
    INCIDENTAL,
    PATTERNS,
    QUESTIONS,
    is_negative,
    naming_words,
    verdicts_in,
)
from correction.language.vocabulary import FUNCTION_WORDS
from correction.reading.digits import digits_in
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
        return Outcome(Arrival.UNKNOWN, None, last, UNCHECKED, in_words=True)
    if agrees and not _is_supported(derivation, key):
        return Outcome(Arrival.UNKNOWN, None, last, UNSUPPORTED, in_words=True)
    return Outcome(Arrival.REACHED if agrees else Arrival.MISSED, None, last, in_words=True)


def _agrees(derivation: Derivation, key: Key, *, beside_a_value: bool) -> bool | None:
    texts = [line.text for line in derivation.lines]
    said, closing = verdicts_in("\n".join(texts)), verdicts_in("\n".join(texts[-CLOSING_LINES:]))
    answers: list[bool | None] = []
    for question, sides in key.verdicts:
        incidental = (
            beside_a_value and question in INCIDENTAL and "Describe" not in derivation.task.text
        )
        own = (closing if incidental else said).get(question, [])
        if question == "yes or no" and not own and texts and re.search("[a-z]{3} ", texts[-1]):
            differs = is_negative(texts[-1]) == (sides[0] == "yes")
            answers.append(not differs or (False if _answers(derivation, texts[-1]) else None))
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
            wavers = sides[0] in verdicts_in(texts[-1]).get(question, own)[-2:]
            answers.append(None if unclear or incidental or wavers else False)
    return False if False in answers else None if None in answers else True


def _answers(derivation: Derivation, line: str) -> bool:
    """Whether a line says, or denies, what the question ends with: "So it is not a function"."""
    asked = re.search(r"\b(?:Is|Are|Does|Do|Must)\b([^?]*)\?", derivation.task.text)
    subjects = re.findall(r"[a-z]{4,}", asked[1])[-2:] if asked else []
    said = rf"\b(?:is|are|not|n't)(?: \w+){{0,2}} (?:{'|'.join(subjects)})\b"
    return bool(subjects and re.search(said, line))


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
    """The last line names what the key does. In a choice between two, it may name the other."""
    last, problem = derivation.lines[-1].text, derivation.task.text
    names = [
        w for w in naming_words(cues.SUPPORT.split(key.text)[0]) if w not in FUNCTION_WORDS | {"a"}
    ]
    said = naming_words(last)
    if not names or is_negative(last):
        return None
    if not CHOOSES.search(problem):
        return True if set(names) <= set(said) else None
    rivals = _rivals(names, naming_words(problem))
    first = next((word for word in said if word in rivals or word in rivals.values()), None)
    if first is None:
        return True if set(names) <= set(said) else None
    return first not in rivals


def _rivals(names: list[str], problem: list[str]) -> dict[str, str]:
    """Shop B has the rival Shop A, and the large box the small box: each word, and the key's."""
    found: dict[str, str] = {}
    for name, noun in pairwise(names):
        found |= {
            a: name for a, b in pairwise(problem) if b == noun and a != name and _alike(a, name)
        }
        found |= {
            b: noun for a, b in pairwise(problem) if a == name and b != noun and _alike(b, noun)
        }
    return found


def _alike(word: str, other: str) -> bool:
    sizes = {word, other} == {"small", "large"}
    return (
        sizes or (word.isupper() and other.isupper()) or (word[0].isdigit() and other[0].isdigit())
    )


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
