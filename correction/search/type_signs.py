"""What a wrong step shows of the type of its mistake, as named signs for the ranking to weigh."""

from __future__ import annotations

import math
from collections.abc import Iterator

from correction.checking.answers.values import scalars
from correction.checking.by_world import sizes
from correction.evidence.case import Case
from correction.evidence.edits import Kind
from correction.reading.digits import digits_in
from correction.reading.phrases import question_of
from correction.rules.conversions import CONVERSIONS
from correction.search.draft import Review
from correction.search.signs import words_in

FACTORS = {each.factor for each in CONVERSIONS if each.factor > 10} | {3.6, 180 / math.pi}


def type_signs(case: Case, first: Review, step: int, own: set[str]) -> set[str]:
    """`own` are the step's signs for being the wrong one."""
    return {sign for sign in own if ": " not in sign} | {
        *_by_wording(case, step),
        *_by_evidence(case, step),
        *_by_answer(case),
        *(
            f"diagnosed {found.error_type} {bool(found.misconception)} {fact.step == step}"
            for fact in first.checked.derivation.mistakes[:1]
            if (found := fact.finding.diagnosis)
        ),
    }


def _by_wording(case: Case, step: int) -> Iterator[str]:
    task = case.derivation.task
    own = words_in(" ".join(line.text for line in case.derivation.lines))
    yield from (f"problem says {word}" for word in words_in(task.text))
    yield from (f"key says {word}" for key in task.keys[:1] for word in words_in(key.text))
    yield from (f"only the question says {x}" for x in words_in(question_of(task.text)) - own)
    if case.guide:
        right = words_in(" ".join(line.text for line in case.guide.derivation.lines))
        yield from (f"only the guide says {word}" for word in right - own)
        numbers = {x for line in case.guide.derivation.lines for x in digits_in(line.text)}
        lacked = numbers - {x for line in case.derivation.lines for x in digits_in(line.text)}
        yield from (f"only the guide has {x}" for x in lacked if x in ("60", "100", "1000", "273"))
    yield f"lines below {min(2, len(case.derivation.lines) - step - 1)}"


def _by_evidence(case: Case, step: int) -> Iterator[str]:
    for each in case.instances:
        yield f"known {each.cause.error_type} {each.gives_the_key} {each.step == step}"
    for change in case.changes:
        is_here = change.quantity.step == step
        yield f"change by {_relation(change.own, change.true)} {is_here}"
        if is_here and change.kind is Kind.OPERAND:
            yield f"swaps {change.own in case.working.givens} {change.true in case.working.givens}"
    used = set[float]().union(*case.written)
    yield f"unused givens {min(2, len(case.working.givens - used))}"
    if case.counterparts:
        yield f"missed lines {min(3, len({fact.step for fact in case.counterparts.missed}))}"
        if pair := case.counterparts.of(step):
            for own, true in zip(sizes(pair.own.result)[:1], sizes(pair.true.result), strict=False):
                yield f"counterpart by {_relation(own, true)}"


def _by_answer(case: Case) -> Iterator[str]:
    task, answer = case.derivation.task, case.checked.outcome.answer
    wanted = [part for key in task.keys[:1] if key.expr for part in scalars(key.expr)]
    given = scalars(answer) if answer else []
    yield f"parts {min(2, len(given))} of {min(2, len(wanted))}"
    ours = [x for part in given for x in sizes(part)[:1]]
    yield from (
        f"answer by {_relation(x, y)}" for x in ours for part in wanted for y in sizes(part)[:1]
    )
    yield f"answer is a true value {any(map(case.is_true, ours))}"
    keys = {x for key in task.keys[:1] for x in digits_in(key.text)}
    ends = set(digits_in(case.derivation.lines[-1].text))
    yield f"ends with the key's digits {bool(keys & ends)} {keys <= ends} {ends <= keys}"


def _relation(own: float, true: float) -> str:
    if not (own and true):
        return "zero"
    ratio = max(abs(own / true), abs(true / own))
    tests = {
        "nothing": math.isclose(own, true, rel_tol=1e-3),
        "sign": math.isclose(own, -true, rel_tol=1e-2),
        "tens": ratio > 9 and abs(math.log10(ratio) - round(math.log10(ratio))) < 0.01,
        "a conversion": any(math.isclose(ratio, x, rel_tol=0.01) for x in FACTORS),
        "two": any(math.isclose(ratio, x, rel_tol=0.01) for x in (2, 4)),
        "one": abs(own - true) == 1,
        "a little": ratio < 1.1,
        "a lot": ratio > 20,
    }
    return next((name for name, holds in tests.items() if holds), "something")
