"""Put a model's correction, or its view of where the mistake is, into a Result."""

from __future__ import annotations

from dataclasses import replace

from correction.assisted.ranking import Ranking
from correction.assisted.sentences import checked_sentence
from correction.assisted.vetting import Offer
from correction.checking.derivation import Diagnosis
from correction.checking.proof import is_only_doubtful
from correction.checking.solution import Checked
from correction.explaining.report import report
from correction.reading.task import Reach
from correction.records.budget import budget
from correction.records.result import Change, ErrorType, Result
from correction.search.draft import Attempt, Review
from correction.search.mending import Trial
from correction.search.repairing import with_doubts_lifted

STOPS_SHORT = Diagnosis(ErrorType.INCOMPLETE, "The working stops before the answer.")


def result_of(ranking: Ranking, offer: Offer) -> Result:
    with budget():
        found = offer.account or _review(ranking, offer.step, offer.attempt)
        sentence = checked_sentence(ranking.case.derivation, offer)
        return report(replace(found, is_models_own=offer.is_models_own, sentence=sentence))


def blaming(ranking: Ranking, step: int) -> Result:
    with budget():
        return report(_review(ranking, step, None))


def _review(ranking: Ranking, step: int, attempt: Attempt | None) -> Review:
    if ranking.is_ranked:
        return ranking.inquiry.blaming(step, Trial(step, attempt=attempt))
    checked = _from(ranking.case.checked, step)
    if any(fact.step == step for fact in checked.derivation.mistakes):
        return Review(checked, attempt)
    entries = attempt.draft.entries if attempt else ()
    own = [entry for entry in entries if entry.source == step]
    if any(entry.change is Change.KEPT for entry in own):
        return Review(checked, attempt, wrong_words=(step, STOPS_SHORT))
    mended = "".join(entry.text or "" for entry in own).strip().rstrip(".")
    said = f"This should be “{mended}”." if mended else "The solution is right without this line."
    diagnosis = Diagnosis(ErrorType.LOGICAL, said, only_compares=True)
    return Review(checked, attempt, wrong_words=(step, diagnosis))


def _from(checked: Checked, step: int) -> Checked:
    """Less what the checks only doubted, which would leave the whole solution undecided."""
    derivation = checked.derivation
    is_unsure = derivation.task.reach is Reach.FAULTED or is_only_doubtful(checked)
    derivation = with_doubts_lifted(derivation, len(derivation.lines) if is_unsure else step)
    task = replace(derivation.task, reach=Reach.UNDECIDED) if is_unsure else derivation.task
    return replace(checked, derivation=replace(derivation, task=task))
