"""Make what can be made of one opinion, and rank it beside the exact search's own correction."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from correction.algebra.bounds import NoValueError
from correction.assisted.replaying import with_its_slips_mended, with_the_rest_replayed
from correction.assisted.splicing import splicings
from correction.assisted.vetting import Offer, Rejection, Vetting
from correction.checking.proof import is_certain
from correction.evidence.case import Case
from correction.llm.marking import Opinion
from correction.records.budget import OutOfWorkError, budget
from correction.records.result import Change
from correction.search.inquiry import Inquiry, needs_ranking
from correction.search.leads import Leads
from correction.search.review import is_wrong
from correction.search.reward import FINISHED

HEARD, HEARD_LATE = 3, 1.5
"""How much likelier a step is made by the model's naming it. Small models name too late a one."""
FAITHFUL, LOOSE = 300, 0.75
"""A sound repair that keeps all of the wording makes its step so much likelier again. One that
keeps this little is a rewriting, which could have begun anywhere."""
UNRANKED = 0.02
"""The least chance of any step, since the ranking may have misread it."""
BELIEF = 0.1
OWN = 0.03
"""What a correction forfeits for lines that could not be checked."""
NO_REPAIR = "Give the student's lines from the wrong one to the end, put right."


@dataclass(frozen=True)
class Ranking:
    inquiry: Inquiry
    blamed: int | None
    """The step that the exact search blames."""
    is_ranked: bool
    prior: Mapping[int, float]

    @classmethod
    def of(cls, case: Case, blamed: int | None) -> Ranking:
        """No step can be the first wrong one that comes after a line which is surely false."""
        checked, inquiry, found = case.checked, Inquiry(Leads(case)), dict[int, float]()
        with budget():
            is_ranked = is_wrong(checked) and (needs_ranking(checked) or blamed is not None)
            false = (f.step for f in checked.derivation.mistakes if is_certain(checked, f))
            last = next(false, len(checked.derivation.lines) - 1)
        with suppress(OutOfWorkError, NoValueError), budget():
            found = inquiry.chances if is_ranked else {}
        prior = {step: found.get(step, 0) + UNRANKED for step in range(last + 1)}
        return cls(inquiry, blamed, is_ranked, prior)

    @property
    def case(self) -> Case:
        return self.inquiry.case

    def chances(self, named: int | None, offers: Iterable[Offer]) -> dict[int, float]:
        """Once the model has named a step, and its repair has been checked."""
        weights = dict(self.prior)
        is_late = named is not None and self.blamed is not None and named > self.blamed
        if named is not None and named in weights:
            kept = max((x.wording for x in offers if x.step == named), default=0)
            support = max(kept - LOOSE, 0) / (1 - LOOSE)
            weights[named] *= (HEARD_LATE if is_late else HEARD) * FAITHFUL ** (
                support / (1 + is_late / 2)
            )
        return {step: weight / sum(weights.values()) for step, weight in weights.items()}

    def reward(self, offer: Offer, chances: Mapping[int, float]) -> float:
        """As in the exact search: the wording that is kept, by the belief in the step."""
        belief = (chances.get(offer.step, 0) / max(chances.values())) ** BELIEF
        merit = offer.wording * belief - OWN * offer.is_models_own
        return belief and FINISHED + (1 - FINISHED) * max(merit, 0)

    def verdicts(self, opinion: Opinion, *, was_led: bool = False) -> list[Offer | Rejection]:
        """On its repair as it was written, and as exact replay would finish it."""
        found: list[Offer | Rejection] = []
        with suppress(OutOfWorkError, NoValueError), budget():
            found.extend(self._verdicts(opinion, was_led=was_led))
        return found or [Rejection(NO_REPAIR)]

    def _verdicts(self, opinion: Opinion, *, was_led: bool) -> Iterator[Offer | Rejection]:
        original = self.case.derivation
        vetting = Vetting(self.case, opinion.step or 0, self.prior, was_led)
        for entries in splicings(original, opinion):
            yield (as_written := vetting.of(entries))
            others = [*with_the_rest_replayed(self.inquiry.leads, entries)]
            if isinstance(as_written, Rejection):
                others += with_its_slips_mended(original, entries)
            else:
                # A replay can mistake a number in words for a result, and spoil a sound line.
                kept = {entry for entry in entries if entry.change is Change.KEPT}
                others = [each for each in others if kept <= set(each)]
            yield from (vetting.of(each) for each in others if each != entries)
