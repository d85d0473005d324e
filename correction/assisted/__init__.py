"""What a language model adds, once the exact checks have had their say.

The model reads and proposes. The exact engine verifies, replays and ranks. All that the model adds
is `likely`, and it never overturns a proof.
"""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from correction.algebra.bounds import NoValueError
from correction.assisted.asking import Asker, Question, right_solution
from correction.assisted.proposing import Proposer
from correction.assisted.ranking import LOOSE
from correction.assisted.readings import as_the_model_reads_it
from correction.assisted.referral import Referral
from correction.assisted.reporting import blaming, result_of
from correction.assisted.second_opinion import can_be_cleared, cleared, doubted, is_borne_out
from correction.assisted.sentences import checked_sentence
from correction.assisted.voting import vote
from correction.checking.solution import Checked, shows_working
from correction.llm.assistant import Assistant
from correction.llm.consultation import Consultation
from correction.reading.task import Goal
from correction.records.budget import OutOfTimeError, OutOfWorkError, budget
from correction.records.result import Basis, Result, Status, Verdict
from correction.search.review import LEAST_CHANCE

FAULTED = (Status.FLAGGED, Status.CORRECTED)
UNUSABLE = "The model's replies held no working that could be read."
PROOF = re.compile(r"\b(?:prove|show that|explain why|justify)\b", re.IGNORECASE)


def is_open(checked: Checked, result: Result) -> bool:
    derivation = checked.derivation
    if result.follow_through or not (derivation.lines and derivation.task.text.strip()):
        return False
    match result.status:
        case Status.CORRECTED:
            return result.basis is Basis.LIKELY or _lacks_a_key(checked)
        case Status.FLAGGED:
            return shows_working(derivation) or len(derivation.lines) > 1
        case Status.CORRECT:
            is_unchecked = any(step.verdict is Verdict.UNCHECKED for step in result.steps)
            return result.basis is Basis.LIKELY and is_unchecked and len(derivation.lines) > 1
    return result.status is Status.UNSURE


def assisted(referral: Referral, assistant: Assistant) -> Result:
    talk, exact, result = Consultation(assistant), referral.result, None
    try:
        with suppress(OutOfWorkError, NoValueError):
            result = _consulted(referral, talk)
    except OutOfTimeError:
        talk.trouble = "Checking the model's replies took too long."
    result = result and _with_what_was_proved(exact, result)
    is_gibberish = not any(re.search(r"\d", reply.text) for reply in talk.replies)
    if not (result or talk.trouble) and talk.replies and is_gibberish:
        talk.trouble = UNUSABLE
    return replace(result or exact, is_open=False, model=talk.use(helped=result is not None))


def _consulted(referral: Referral, talk: Consultation) -> Result | None:
    if not _lacks_a_key(referral.checked):
        return _marked(referral, talk)
    if (ballot := vote(referral.checked, talk)) is None:
        return None
    exact = referral.result
    if exact.correction:
        return replace(exact, message=ballot.remark)
    voted = referral.again(ballot.checked)
    result = voted.result
    if result.status is Status.FLAGGED and shows_working(voted.checked.derivation):
        result = _marked(voted, talk) or result
    if result.status in FAULTED and not referral.checked.derivation.mistakes:
        # A vote is too little to call work wrong on. The model must also fault what it is shown.
        (opinion,) = Asker(referral.case, talk).opinions(Question())
        if not (result.correction and opinion and opinion.step is not None):
            return replace(exact, message=ballot.remark, another_way=result.another_way)
    return replace(result, message=ballot.remark, is_models_own=bool(result.correction))


def _marked(referral: Referral, talk: Consultation) -> Result | None:
    case, exact = referral.case, referral.result
    with budget():
        worked = right_solution(referral.problem, case) if talk.assistant.sends_worked else ()
    proposer = Proposer(referral, Asker(case, talk, worked))
    opinion = proposer.opinion
    is_passed = opinion and opinion.step is None and exact.status is not Status.CORRECT
    if is_passed and can_be_cleared(proposer.asker):
        return cleared(exact)
    result = _mended(proposer) if exact.status in FAULTED else _faulted(proposer)
    if (result or exact).status in (Status.FLAGGED, Status.UNSURE):
        return as_the_model_reads_it(referral, talk) or result
    return result


def _mended(proposer: Proposer) -> Result | None:
    best, exact, ranking = proposer.best(), proposer.referral.result, proposer.ranking
    if best.offer:
        is_new = best.offer.attempt is not proposer.referral.found.attempt
        return result_of(ranking, best.offer) if is_new else None
    step = max(proposer.chances, key=proposer.chances.__getitem__)
    is_named = proposer.named == step != exact.first_wrong
    another_way = exact.another_way or best.another_way
    if is_named and ranking.is_ranked and proposer.chances[step] >= LEAST_CHANCE:
        return replace(blaming(ranking, step), another_way=another_way)
    return replace(exact, another_way=another_way) if another_way != exact.another_way else None


def _faulted(proposer: Proposer) -> Result | None:
    """Work that may be right gets no further branches, or one would be sure to fault it."""
    offer, opinion, exact = proposer.root.offer, proposer.opinion, proposer.referral.result
    if offer and exact.status is Status.CORRECT:
        is_unchecked = exact.steps[offer.step].verdict is Verdict.UNCHECKED
        offer = offer if is_unchecked and offer.wording > LOOSE else None
    if not (offer and opinion and is_borne_out(proposer.asker, offer, opinion.step)):
        return None
    if exact.status is Status.UNSURE:
        return result_of(proposer.ranking, offer)
    with budget():
        sentence = checked_sentence(proposer.asker.case.derivation, offer)
    return doubted(exact, offer.step, sentence)


def _lacks_a_key(checked: Checked) -> bool:
    task = checked.derivation.task
    return task.goal is Goal.OPEN and not task.keys and not PROOF.search(task.text)


def _with_what_was_proved(exact: Result, result: Result) -> Result | None:
    """The model's result with every proved verdict as it was, or None if it denies one."""
    if replace(result, message=exact.message, another_way=exact.another_way) == exact:
        return result
    proved = {n: step for n, step in enumerate(exact.steps) if step.basis is Basis.PROVED}
    wrong = [n for n, step in proved.items() if step.verdict is Verdict.WRONG]
    # That a step carries a mistake is no surer than the mistake is.
    sure = min(wrong, default=len(exact.steps))
    proved = {n: x for n, x in proved.items() if x.verdict is not Verdict.CARRIED or n > sure}
    first = result.first_wrong
    if (first in proved and first not in wrong) or (wrong and (first is None or first > wrong[0])):
        return None
    if exact.basis is Basis.PROVED and first != exact.first_wrong:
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
