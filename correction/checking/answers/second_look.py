"""A second look at the verdict on an answer, which goes by the page and trusts no reading.

Most right work that seems wrong was misread, and then the key's digits are still there to be seen.
"""

from __future__ import annotations

import math
import re
from dataclasses import replace

from correction.algebra.sampling import same
from correction.algebra.units import unit_names
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.answers.wavering import wavering
from correction.checking.by_world import sizes
from correction.checking.derivation import Derivation
from correction.expressions.tree import ONE, Op, is_equation, is_numeral
from correction.language.cues import AN_EXAMPLE, ARGUES, BELOW_ZERO, CHECKS
from correction.reading.claim import Cue, Line
from correction.reading.digits import digits_in
from correction.reading.task import Goal

MAY_BE_THERE = "The key's numbers are in the last lines, but the answer could not be matched."
ONE_OF_MANY = "The answer differs from the key, but this problem may have other right answers."
PASSED_OVER = "The last line may give the answer, but it could not be matched with the key."
ARGUED = "The key makes an argument, and this one could not be matched with it."
GOES_ON = "The right answer is there, but the solution goes on past it. Read the last line."


def looked_at_again(derivation: Derivation, outcome: Outcome) -> Outcome:
    doubt = None if outcome.in_words else _doubt(derivation, outcome)
    return replace(outcome, arrival=Arrival.UNKNOWN, doubt=doubt) if doubt else outcome


def _doubt(derivation: Derivation, outcome: Outcome) -> str | None:
    if outcome.arrival is Arrival.REACHED:
        return GOES_ON if _goes_on(derivation, outcome) else wavering(derivation, outcome)
    if outcome.arrival in (Arrival.UNKNOWN, Arrival.WRONG_UNIT):
        return None
    is_spoiled = outcome.arrival is Arrival.MISSED and bool(outcome.fact and outcome.fact.tainted)
    if closes_with_key(derivation) and not (is_spoiled or _plainly_differs(derivation, outcome)):
        return MAY_BE_THERE
    if _has_its_sign_in_words(derivation):
        return MAY_BE_THERE
    if _is_solved_and_tested(derivation) or _ends_as_the_key_does(derivation, outcome):
        return MAY_BE_THERE
    if outcome.arrival is Arrival.UNFINISHED and ARGUES.search(_key_text(derivation)):
        return ARGUED
    if outcome.arrival is Arrival.MISSED and _has_other_right_answers(derivation):
        return ONE_OF_MANY
    return PASSED_OVER if _ends_in_something_else(derivation, outcome) else None


def _has_its_sign_in_words(derivation: Derivation) -> bool:
    last = derivation.lines[-1].text
    negated = [f"-{digits}" for digits in digits_in(last)]
    return bool(BELOW_ZERO.search(last) and set(negated) & set(digits_in(_key_text(derivation))))


def _goes_on(derivation: Derivation, outcome: Outcome) -> bool:
    """An unread line may be the real answer. So may a number after a simplified expression."""
    task, answer = derivation.task, outcome.fact
    below = derivation.lines[answer.step + 1 :] if answer else ()
    if task.keys and any(line.unread for line in below) and not closes_with_key(derivation):
        return True
    if task.goal is not Goal.REWRITE or not (answer and answer.result.symbols):
        return False
    later = [fact for fact in derivation.facts if fact.step > answer.step]
    if any(fact.claim.cues & (Cue.CHECK | Cue.SUPPOSED | Cue.DENIED) for fact in later):
        return False
    if any(f.is_mention and Cue.CONCLUDED in f.claim.cues and is_numeral(f.expr) for f in later):
        return True
    return any(
        is_equation(f.expr) and not f.result.symbols and f.start.op is not Op.SYMBOL for f in later
    )


def _ends_as_the_key_does(derivation: Derivation, outcome: Outcome) -> bool:
    """Each part of the key is a line, or its unit was read as one of the student's letters."""
    parts = [re.sub(r"\s", "", x) for x in re.split(r"[,;] (?![^()]*\))", _key_text(derivation))]
    ends = [re.sub(r"\s", "", line.text) for line in derivation.lines[-len(parts) :]]
    if len(parts) > 1 and sorted(parts) == sorted(ends):
        return True
    answer, keys = outcome.answer, derivation.task.keys
    if not (answer and keys and keys[0].expr and answer.symbols) or keys[0].expr.symbols:
        return False
    size = answer.substitute(dict.fromkeys(unit_names(keys[0].expr), ONE))
    return any(math.isclose(x, y, rel_tol=0.05) for x in sizes(size) for y in sizes(keys[0].expr))


def _is_solved_and_tested(derivation: Derivation) -> bool:
    """One line is the key, letter for letter, and the unknown never appears below it."""
    texts = [re.sub(r"\s", "", line.text) for line in derivation.lines]
    key = re.sub(r"\s", "", _key_text(derivation))
    given = [n for n, text in enumerate(texts[:-1]) if key == text.rpartition(":")[2]]
    if derivation.task.goal is not Goal.SOLVE or not given:
        return False
    below = (fact for fact in derivation.facts if fact.step > given[0])
    return not any(fact.expr.symbols & derivation.task.unknowns for fact in below)


def _has_other_right_answers(derivation: Derivation) -> bool:
    """A line's vector equation, say. An equivalent that can be worked out has been allowed for."""
    return any(
        bool(key.expr and key.expr.has(Op.TUPLE) and len(key.expr.symbols) > 1)
        or bool(AN_EXAMPLE.search(key.text))
        for key in derivation.task.keys
    )


def _ends_in_something_else(derivation: Derivation, outcome: Outcome) -> bool:
    """Whether what was judged is no more than working, above an answer that was passed over."""
    closing = _closing_lines(derivation)[-1:]
    if not (closing and outcome.fact) or derivation.mistakes:
        return False
    below = derivation.lines[outcome.fact.step + 2 :]
    return any(line is closing[0] for line in below) and len(closing[0].claims) > 1


def closes_with_key(derivation: Derivation) -> bool:
    """A key in several parts may be spread over as many lines, and some working between."""
    key = _key_text(derivation)
    wanted, parts = set(digits_in(key)), len(re.findall(r";|, | and ", key)) + 1
    closing = " ".join(line.text for line in _closing_lines(derivation)[1 - 2 * parts :])
    return bool(wanted) and wanted <= set(digits_in(closing))


def _key_text(derivation: Derivation) -> str:
    return "".join(key.text.split(" (")[0] for key in derivation.task.keys[:1])


def _closing_lines(derivation: Derivation) -> list[Line]:
    return [x for x in derivation.lines if digits_in(x.text) and not CHECKS.search(x.text)]


def _plainly_differs(derivation: Derivation, outcome: Outcome) -> bool:
    """The last line was judged, ends unlike the key, and leaves no doubt what its answer is."""
    closing, fact = _closing_lines(derivation)[-1], outcome.fact
    if not fact or derivation.lines[fact.step] is not closing or closing.unread:
        return False
    if outcome.arrival is Arrival.WRONG_FORM and fact.expr.has(Op.LIST):
        return False
    ours, theirs = (_last_side(text) for text in (closing.text, _key_text(derivation)))
    if ours == theirs and closing.is_one_claim and fact.expr.op is not Op.OR:
        return False
    final = closing.claims[-1]
    declared = "answer" in final.lead.lower() and same(final.expr, fact.result)
    return Cue.IN_PROSE not in fact.claim.cues or closing.is_one_claim or declared


def _last_side(text: str) -> str:
    return re.sub(r"\s|±|\\pm|\\(?=%)", "", re.split(r"[=≈]", text)[-1]).replace("−", "-")
