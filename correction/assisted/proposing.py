"""The tree search of SMRC, with each of a model's replies as a node.

The first reply is the root, and most searches end there. A rejected reply's first child is a try
with feedback. The root's further children ask in other ways, for as long as the tokens last.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

from correction.algebra.bounds import NoValueError
from correction.assisted.asking import Asker, Question
from correction.assisted.ranking import Ranking
from correction.assisted.referral import Referral
from correction.assisted.solving import Afresh, overlooked, proposal_from
from correction.assisted.vetting import Offer, Rejection, wording_in
from correction.evidence.guide import Author, Guide
from correction.llm import prompts
from correction.llm.marking import Opinion, opinion_in
from correction.llm.protocol import Reply
from correction.records.budget import OutOfWorkError, budget
from correction.records.result import Change, Result
from correction.search.draft import Review
from correction.search.review import review
from correction.search.reward import FINISHED, PROCESS
from correction.search.tree import Budget, search

ROUNDS = 3
"""Of feedback. More than that stops helping, and a model then tends to confirm its own mistake."""
TRIED = 0.1
"""For each round that ends with a fault to point to. The same fault again is pruned instead."""
TOKENS_A_BRANCH = 330
WIDTH = 2
EXPLORATION = 0.5
POINTER = "The first mistake is probably on line {}, so that line must change."
RIVAL = 0.15
"""A step with this chance is worth pointing the model at."""
MARGIN = 0.03
"""A model's correction must be this much better to displace one that the exact moves made."""


@dataclass(frozen=True)
class Branch:
    plan: Question | Afresh
    reward: float = 0
    offer: Offer | None = None
    again: Question | Afresh | None = None
    """The same request, with feedback on this reply."""
    another_way: tuple[str, ...] = ()


class Proposer:
    """Making one makes the first request.

    Nothing here is a `cached_property`, whose lock all solutions would share while one waited.
    """

    def __init__(self, referral: Referral, asker: Asker) -> None:
        self.referral, self.asker = referral, asker
        (self.opinion,) = asker.opinions(Question())
        self.ranking = Ranking.of(asker.case, referral.result.first_wrong)
        verdicts = self.ranking.verdicts(self.opinion) if self.opinion else []
        # Only this opinion is evidence of where the mistake is, since later requests give hints.
        offers = (verdict for verdict in verdicts if isinstance(verdict, Offer))
        self.named = self.opinion.step if self.opinion else None
        self.chances = self.ranking.chances(self.named, offers)
        exact = (
            Branch(Question(), reward + MARGIN, offer)
            for offer in self._exact_offers()
            if (reward := self._reward(offer))
        )
        self.root = max([self._judged(Question(), self.opinion, verdicts), *exact], key=_reward_of)

    def best(self) -> Branch:
        attempts = self.asker.talk.assistant.tokens // TOKENS_A_BRANCH
        allowed = Budget(FINISHED, attempts, EXPLORATION, WIDTH * max(attempts // 6, 1))
        return search(self.root, self._children, _reward_of, allowed, self._complete)

    def _exact_offers(self) -> list[Offer]:
        found, ranking = self.referral.found, self.ranking
        offers = list(_offered(found) if self.referral.result.correction else ())
        named = self.named
        is_news = named is not None and not (found.attempt and named == found.first_wrong)
        if is_news and ranking.is_ranked and self.referral.exact_moves:
            with suppress(OutOfWorkError, NoValueError), budget():
                trial = ranking.inquiry.mended(self.chances)
                if trial.attempt and trial.step is not None:
                    offers += _offered(ranking.inquiry.blaming(trial.step, trial))
        return offers

    def _children(self, branch: Branch) -> Iterator[Branch]:
        if branch.again and len(branch.again.rounds) <= ROUNDS:
            yield Branch(branch.again)
        if branch is self.root:
            yield from map(Branch, self._other_ways_to_ask())

    def _other_ways_to_ask(self) -> Iterator[Question | Afresh]:
        """With no right solution at hand, one of the model's own can guide the exact moves."""
        suspects = self._suspects()
        for seed in count():
            if self.referral.exact_moves and not self.asker.worked and not self.referral.guides:
                yield Afresh(seed)
            yield from (Question(POINTER.format(step + 1), seed) for step in suspects)

    def _suspects(self) -> list[int]:
        """The likeliest first. A process reward model, if there is one, has its say."""
        scores = self._scores(self.asker.steps) or [0] * len(self.asker.steps)
        chances = {step: chance * (1 - scores[step]) for step, chance in self.chances.items()}
        best, *others = sorted(chances, key=lambda step: -chances[step])
        return [best, *(step for step in others[:1] if chances[step] >= RIVAL)]

    def _complete(self, branches: list[Branch]) -> list[Branch]:
        plans, derivation = [branch.plan for branch in branches], self.asker.case.derivation
        replies = self.asker.talk.ask(
            [
                x.request(derivation) if isinstance(x, Afresh) else self.asker.request(x)
                for x in plans
            ]
        )
        return list(map(self._valued, plans, replies))

    def _valued(self, plan: Question | Afresh, reply: Reply | None) -> Branch:
        if reply and isinstance(plan, Question):
            opinion = opinion_in(reply, len(self.asker.steps))
            verdicts = self.ranking.verdicts(opinion, was_led=True) if opinion else []
            return self._judged(plan, opinion, verdicts)
        with suppress(OutOfWorkError, NoValueError), budget():
            if reply and isinstance(plan, Afresh):
                return self._guided(plan, reply)
        return Branch(plan)

    def _judged(
        self, question: Question, opinion: Opinion | None, verdicts: Sequence[Offer | Rejection]
    ) -> Branch:
        if opinion is None or opinion.step is None:
            return Branch(question)
        offers = (
            replace(x, sentence=opinion.sentence * (x.step == opinion.step and not question.rounds))
            for x in verdicts
            if isinstance(x, Offer)
        )
        found = (Branch(question, self._reward(offer), offer) for offer in offers)
        if (best := max(found, key=_reward_of, default=None)) and best.reward >= FINISHED:
            return best
        feedback = next((x.feedback for x in verdicts if isinstance(x, Rejection)), None)
        if feedback is None or any(feedback == earlier for _, earlier in question.rounds):
            return Branch(question)
        # At its likeliest, a small model only says the same again.
        rounds = (*question.rounds, (opinion, feedback))
        again = replace(question, seed=question.seed + 1, rounds=rounds)
        return Branch(question, TRIED * len(again.rounds), again=again)

    def _guided(self, plan: Afresh, reply: Reply) -> Branch:
        checked = self.asker.case.checked
        proposal = proposal_from(checked.derivation.task, reply)
        if proposal.is_sound:
            proposal = replace(proposal, objection=overlooked(checked.derivation, proposal))
        if not proposal.is_sound:
            again = replace(plan, rounds=(*plan.rounds, (reply.text, proposal.feedback)))
            return Branch(plan, TRIED * len(again.rounds) * bool(proposal.objection), again=again)
        guide = Guide(proposal.checked.derivation, Author.MODEL)
        for offer in _offered(review(checked, (), [guide])):
            if reward := self._reward(offer):
                return Branch(plan, reward, offer)
        return Branch(plan, TRIED * (ROUNDS + 1.5), another_way=tuple(proposal.lines))

    def _reward(self, offer: Offer) -> float:
        """A process reward model can lower it, or veto a correction that was not there before."""
        reward = self.ranking.reward(offer, self.chances)
        if offer.attempt is self.referral.found.attempt:
            return max(reward, FINISHED)
        if _only_restates(offer, self.referral.result):
            return 0
        lowest = min(self._scores([x.text for x in offer.attempt.draft.derivation.lines]) or [1])
        return 0 if lowest < FINISHED else reward - PROCESS * (1 - lowest) * (reward - FINISHED)

    def _scores(self, steps: Sequence[str]) -> list[float] | None:
        problem = self.asker.case.derivation.task.text
        return self.asker.talk.scores(prompts.plain(problem), list(map(prompts.plain, steps)))


def _reward_of(branch: Branch) -> float:
    return branch.reward


def _only_restates(offer: Offer, exact: Result) -> bool:
    """It changes the last line alone, which the exact search has mended with more care."""
    changed = [entry for entry in offer.attempt.draft.entries if entry.change is not Change.KEPT]
    is_last = changed == list(offer.attempt.draft.entries[-1:])
    return is_last and bool(exact.correction) and offer.account is None


def _offered(found: Review) -> Iterator[Offer]:
    if found.attempt and found.first_wrong is not None:
        with budget():
            wording = wording_in(found.checked.derivation, found.attempt.draft.derivation)
        is_borrowed = any(x.change is Change.ADDED for x in found.attempt.draft.entries)
        is_own = is_borrowed and found.compared_with == Author.MODEL
        yield Offer(found.first_wrong, found.attempt, wording, is_own, account=found)
