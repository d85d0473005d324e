"""All that the process reward sees: a problem's words, and the calculations made so far."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from correction.checking.derivation import Derivation
from correction.evidence.quantities import Quantity
from correction.evidence.working import Working
from correction.expressions.tree import Expr
from correction.reading.phrases import topic

TOKEN = re.compile(r"\d[\d,]{0,20}\d(?:\.\d+)?|\d?\.?\d+|[a-z]+|[$£€%]|[.,;?!]")
CLAUSE_ENDS = frozenset([*".,;?!", "and", "but", "while", "then"])
MONEY = frozenset([*"$£€", "dollar", "dollars", "cent", "cents"])
IN_WORDS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "nine": 9, "ten": 10, "twelve": 12, "twenty": 20, "dozen": 12, "half": 2, "twice": 2,
    "double": 2, "triple": 3, "thrice": 3, "third": 3, "quarter": 4,
}  # fmt: skip


@dataclass(frozen=True)
class Number:
    """A value that a calculation can use, and what was said of it."""

    value: float
    kind: frozenset[str]
    """What it counts: money, a percentage, or the stems of its noun."""
    subject: frozenset[str]
    """The stems of its clause or sentence."""
    neighbours: tuple[str, ...] = ()
    """The words on either side of it, for one of the problem's."""


@dataclass(frozen=True)
class Calculation:
    sum: Expr
    result: Number
    words: tuple[str, ...]
    """Those of its sentence."""


@dataclass(frozen=True)
class Story:
    """A word problem, without its key."""

    givens: tuple[Number, ...]
    question: frozenset[str]


@lru_cache(maxsize=64)
def story_of(problem: str) -> Story:
    clauses: list[list[str]] = [[]]
    for token in TOKEN.findall(problem.lower()):
        if token in CLAUSE_ENDS:
            clauses.append([])
        else:
            clauses[-1].append(token)
    givens = (
        _given(value, clause, place)
        for clause in clauses
        for place, token in enumerate(clause)
        if (value := _value(token))
    )
    question = re.split(r"[.,] ", problem.strip())[-1]
    return Story(tuple(givens), topic(question))


def _value(token: str) -> float | None:
    return float(token.replace(",", "")) if token[-1].isdigit() else IN_WORDS.get(token)


def _given(value: float, clause: list[str], place: int) -> Number:
    words = ["0" if token[-1].isdigit() else token for token in clause]
    before, after = words[max(0, place - 2) : place], words[place + 1 : place + 4]
    if after[:1] in (["%"], ["percent"]):
        kind = frozenset("%")
    elif MONEY & {*before[-1:], *after[:1]}:
        kind = frozenset("$")
    else:
        kind = topic(" ".join(after[:2]))
    neighbours = (*(f"{word}<" for word in before), words[place], *(f">{word}" for word in after))
    return Number(value, kind, topic(" ".join(words)), neighbours)


def calculations_of(derivation: Derivation) -> list[Calculation]:
    working = Working(derivation)
    return [_calculation(working, q, q.sum) for q in working.quantities if q.sum]


def _calculation(working: Working, quantity: Quantity, shown: Expr) -> Calculation:
    sentence = working.words(quantity)
    words = dict.fromkeys(re.findall("[a-z]{2,}", sentence.lower()))
    result = Number(quantity.stated, working.kind(quantity), topic(sentence))
    return Calculation(shown, result, tuple(words))
