"""Line a sound proposal up with the student's steps, and keep their words wherever it can."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache

from correction.assisted.proposals import checked_as
from correction.checking.answers.outcome import Arrival
from correction.checking.claims import MENTIONED
from correction.checking.derivation import Derivation, Diagnosis, Fact
from correction.checking.endings import blaming
from correction.checking.solution import Checked
from correction.evidence.contrast import Contrast
from correction.evidence.guide import Author, Guide
from correction.evidence.quantities import Quantity
from correction.evidence.working import Working
from correction.expressions.tree import Expr, Op
from correction.language.rewording import without_annotations
from correction.mending.gate.truth import is_sound
from correction.reading.claim import Claim
from correction.records.result import Change, ErrorType
from correction.search.borrowing import BORROWING
from correction.search.draft import Attempt, Draft, Entry, Review
from correction.search.moves import is_mistake
from correction.search.reward import REWRITTEN
from correction.suspicions.suspicion import Suspicion

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
LABEL = re.compile(r"^\s*Step \d+[:.]\s*")
ALIKE = 0.5
"""Lines that share this much of their wording are versions of one step."""
ASTRAY = "The language model's solution, which passes the checks, leaves the student's here."


def spliced(checked: Checked, proposed: Derivation) -> Review | None:
    """None where the proposal has nothing of the student's in it, or corrects nothing."""
    original = checked.derivation
    entries = tuple(_entries(original, proposed))
    ending = checked_as(original.task, (e.text for e in entries if e.text is not None))
    if not any(_is_saved(original, entry) for entry in entries) or ending.derivation.mistakes:
        return None
    if _letters(original) and not _letters(proposed) <= _letters(original):
        return None  # Other unknowns make it another method.
    if not is_sound(ending) and ending.outcome.arrival is not Arrival.UNKNOWN:
        return None
    attempt = Attempt((Draft(ending.derivation, len(original.lines), entries),), ending)
    changed = [e.source for e in entries if e.source is not None and e.change is not Change.KEPT]
    if changed:
        return Review(_blamed(checked, changed[0], proposed), attempt, compared_with=Author.MODEL)
    unfinished = replace(checked, outcome=replace(checked.outcome, arrival=Arrival.UNFINISHED))
    return Review(unfinished, attempt) if entries[-1].change is Change.ADDED else None


def _letters(derivation: Derivation) -> set[str]:
    conditions = (fact.condition for fact in derivation.facts if fact.condition)
    return {name for condition in conditions for name in condition.symbols if len(name) == 1}


def _is_saved(original: Derivation, entry: Entry) -> bool:
    """Whether a line is the student's working, kept or mended with half of its numbers left."""
    if entry.source is None or entry.text is None:
        return False
    if original.task.keys and all(fact.is_mention for fact in original.facts_of(entry.source)):
        return False
    old, new = (
        set(NUMBER.findall(_bare(x))) for x in (original.lines[entry.source].text, entry.text)
    )
    return 2 * len(old & new) >= len(old)


def _entries(original: Derivation, proposed: Derivation) -> Iterator[Entry]:
    own, new = ([line.text for line in each.lines] for each in (original, proposed))
    sums, theirs = Working(original).quantities, Working(proposed).quantities

    def says_the_same(step: int, line: int) -> bool:
        ours = [q for q in sums if q.step == step]
        others = [q for q in theirs if q.step == line]
        same = len(ours) == len(others) > 0 and all(map(Quantity.is_same_sum, ours, others))
        return not is_mistake(original, step) and (same or own[step] == new[line])

    pairs = _aligned(
        [
            [2 * says_the_same(s, n) or _likeness(own[s], new[n]) for n in range(len(new))]
            for s in range(len(own))
        ],
        len(new),
    )
    astray = False
    for step, line in pairs:
        if step is None:
            yield Entry(new[line or 0], Change.ADDED, None, BORROWING)
        elif (line is not None and says_the_same(step, line)) or (
            line is None and not astray and _is_scene_setting(original, sums, step)
        ):
            yield Entry(own[step], Change.KEPT, step)
        elif line is None:
            astray = True
            yield Entry(None, None, step)
        else:
            likeness = _likeness(own[step], new[line])
            change = Change.RECOMPUTED if astray and likeness > 0.8 else Change.FIXED
            astray = True
            label = LABEL.match(own[step])
            text = (label[0] if label else "") + LABEL.sub("", new[line])
            yield Entry(text, change, step, REWRITTEN * (1.25 - likeness) * (likeness < 1))


def _is_scene_setting(original: Derivation, quantities: Sequence[Quantity], step: int) -> bool:
    """Whether a line only retells the problem. In an argument, words are steps like any other."""
    facts = original.facts_of(step)
    retells = all(f.is_mention and not f.expr.symbols for f in facts) and bool(original.task.keys)
    later = any(fact.step > step and not fact.is_mention for fact in original.facts)
    return retells and later and not any(quantity.step == step for quantity in quantities)


def _likeness(old: str, new: str) -> float:
    """Of their words and signs, whatever the numbers."""
    a, b = (re.findall(r"[^\W\d]+|\S", NUMBER.sub("0", _bare(x))) for x in (old, new))
    return SequenceMatcher(None, a, b, autojunk=False).ratio()


def _bare(text: str) -> str:
    return LABEL.sub("", without_annotations(text)).lower()


def _aligned(scores: list[list[float]], width: int) -> list[tuple[int | None, int | None]]:
    """The pairing, in order, with the highest total. Each step comes before what replaces it."""

    @cache
    def best(step: int, line: int) -> tuple[float, tuple[tuple[int | None, int | None], ...]]:
        options = []
        if step < len(scores) and line < width and scores[step][line] >= ALIKE:
            total, rest = best(step + 1, line + 1)
            options.append((total + scores[step][line], ((step, line), *rest)))
        if step < len(scores):
            total, rest = best(step + 1, line)
            options.append((total, ((step, None), *rest)))
        if line < width:
            total, rest = best(step, line + 1)
            options.append((total, ((None, line), *rest)))
        return max(options, key=lambda option: option[0], default=(0, ()))

    return list(best(0, 0)[1])


def _blamed(checked: Checked, step: int, proposed: Derivation) -> Checked:
    derivation, working = checked.derivation, Working(checked.derivation)
    if is_mistake(derivation, step):
        return checked
    strays = [quantity for quantity in working.quantities if quantity.step == step]
    if strays:
        fact = strays[-1].fact
        diagnosis = Contrast(working, strays[-1], Guide(proposed, Author.MODEL)).unmended()
    else:
        # A step in words has no claim to carry the blame, so it is given one.
        words = Claim(Expr(Op.WORD), (0, len(derivation.lines[step].text)))
        fact, diagnosis = (
            Fact(step, words, words.expr, MENTIONED),
            Diagnosis(ErrorType.LOGICAL, ASTRAY),
        )
        facts = sorted((fact, *derivation.facts), key=lambda other: other.step)
        derivation = replace(derivation, facts=tuple(facts))
    return replace(
        checked, derivation=blaming(derivation, fact, Suspicion(fact, diagnosis).finding)
    )
