"""What a language model adds, once the exact checks have had their say.

With no key, its own solutions vote on the answer. It judges the steps that mathematics cannot
check. Then it proposes steps in the tree search. All that it adds is `likely`.
"""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from correction.assisted.judging import judged
from correction.assisted.proposing import Proposer
from correction.assisted.voting import vote
from correction.checking.answers.outcome import Arrival
from correction.checking.solution import Checked, shows_working
from correction.explaining.report import report
from correction.llm.assistant import Assistant
from correction.llm.consultation import Consultation
from correction.reading.task import Goal
from correction.records.budget import OutOfTimeError, OutOfWorkError, budget
from correction.records.result import Basis, Result, Status, Verdict
from correction.search.draft import Review
from correction.search.review import review

UNUSABLE = "The model's replies held no working that could be read."
PROOF = re.compile(r"\b(?:prove|show that|explain why|justify)\b", re.IGNORECASE)


def is_open(checked: Checked, result: Result) -> bool:
    derivation = checked.derivation
    if result.status is Status.CORRECTED:
        # Its slips are mended, but nothing says that its answer is now right.
        return _lacks_a_key(checked) and not result.follow_through
    if result.status is Status.FLAGGED:
        return shows_working(derivation)
    return result.status is Status.UNSURE and bool(
        derivation.lines and derivation.task.text.strip()
    )


def assisted(
    checked: Checked, exact: Result, assistant: Assistant, *, exact_moves: bool = True
) -> Result:
    talk, result = Consultation(assistant), None
    try:
        with suppress(OutOfWorkError):
            result = _consulted(checked, exact, talk, exact_moves=exact_moves)
    except OutOfTimeError:
        talk.trouble = "Checking the model's replies took too long."
    result = result and _with_what_was_proved(exact, result)
    if not (result or talk.trouble) and talk.replies and not _has_working(talk):
        talk.trouble = UNUSABLE
    return replace(result or exact, is_open=False, model=talk.use(helped=result is not None))


def _consulted(
    checked: Checked, exact: Result, talk: Consultation, *, exact_moves: bool
) -> Result | None:
    ballot = vote(checked, talk) if _lacks_a_key(checked) else None
    if ballot is None:
        return _mended(checked, exact, talk, exact_moves=exact_moves)
    with budget():
        result = report(review(ballot.checked) if exact_moves else Review(ballot.checked))
    if result.status is Status.FLAGGED and shows_working(checked.derivation):
        result = _mended(ballot.checked, result, talk, exact_moves=exact_moves) or result
    if result.status is Status.FLAGGED and not checked.derivation.mistakes:
        # A vote alone is too little to call work wrong on.
        return replace(exact, message=ballot.remark, another_way=result.another_way)
    return replace(result, message=ballot.remark)


def _mended(
    checked: Checked, exact: Result, talk: Consultation, *, exact_moves: bool
) -> Result | None:
    """Where there is an answer to reach, the search comes first. Otherwise the judge does."""
    has_target = checked.outcome.arrival is not Arrival.UNKNOWN
    verdicts = None if has_target else judged(checked, exact, talk)
    blamed = (verdicts or exact).first_wrong
    if not has_target and (blamed is None or _lacks_a_key(checked)):
        return verdicts
    found = Proposer(checked, talk, blamed, exact_moves=exact_moves).search()
    with budget():
        mended = report(found)
    if mended.status is Status.CORRECTED and _with_what_was_proved(exact, mended):
        return mended
    if has_target and blamed is None:
        verdicts = judged(checked, exact, talk)
    if found.another_way and not exact.another_way:
        return replace(verdicts or exact, another_way=found.another_way)
    return verdicts


def _lacks_a_key(checked: Checked) -> bool:
    task = checked.derivation.task
    return task.goal is Goal.OPEN and not task.keys and not PROOF.search(task.text)


def _has_working(talk: Consultation) -> bool:
    return any(re.search(r"\d|RIGHT|WRONG", reply.text) for reply in talk.replies)


def _with_what_was_proved(exact: Result, result: Result) -> Result | None:
    """The model's result with every proved verdict as it was, or None if it denies one."""
    proved = {n: step for n, step in enumerate(exact.steps) if step.basis is Basis.PROVED}
    wrong = [n for n, step in proved.items() if step.verdict is Verdict.WRONG]
    first = result.first_wrong
    if (first in proved and first not in wrong) or (wrong and (first is None or first > wrong[0])):
        return None
    if exact.status is Status.CORRECTED and result.status is not Status.CORRECTED:
        return None
    steps = tuple(
        step if n not in proved or step.verdict is proved[n].verdict else proved[n]
        for n, step in enumerate(result.steps)
    )
    steps = tuple(
        replace(step, basis=Basis.PROVED if n in proved else step.basis and Basis.LIKELY)
        for n, step in enumerate(steps)
    )
    return replace(result, steps=steps, basis=result.basis and Basis.LIKELY)
