"""The propose move: the tree search of SMRC, with a model writing the steps.

A node keeps the student's first few steps, and the model goes on from there. The rest of its reply
is the rollout that values the node. A rejected node's children are tries with feedback.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count

from correction.assisted.judging import verdicts_on
from correction.assisted.proposals import Proposal, overlooked, proposal_from, standing
from correction.assisted.splicing import spliced
from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Derivation
from correction.checking.solution import Checked
from correction.evidence.guide import Author, Guide
from correction.llm import prompts
from correction.llm.consultation import Consultation
from correction.llm.protocol import Reply, Request
from correction.mending.gate import Objection, objection_to
from correction.mending.gate.rereading import Reread
from correction.records.budget import OutOfWorkError, budget
from correction.records.result import Change, Verdict
from correction.search.draft import Review
from correction.search.offering import lines_of
from correction.search.repairing import EXACT, repaired
from correction.search.reward import FINISHED, PROGRESS, merit
from correction.search.tree import Budget, search

SAMPLES = 4
ROUNDS = 3
"""Of feedback. More than that stops helping, and a model then tends to confirm its own mistake."""
TEMPERATURE = 0.7
BUDGET = Budget(good_enough=0.88, attempts=24, exploration=0.2, width=2 * SAMPLES)
"""θ is lower than for exact moves, since another round is dear."""
TRIED = 0.1
"""For each round that ends with a fault to point to. A second plain miss is pruned instead."""


def room_for(steps: Sequence[str]) -> int:
    """The most tokens for a reply that is to stand in for these steps."""
    return min(max(320, sum(map(len, steps)) // 3), 1500)


@dataclass(frozen=True)
class Plan:
    """What to ask the model."""

    kept: int = 0
    """How many of the student's steps it goes on from."""
    shows_method: bool = False
    """Whether it also sees the later ones. They show the method, but invite the same mistake."""
    seed: int = 0
    rounds: tuple[tuple[str, str], ...] = ()

    def request(self, derivation: Derivation) -> Request:
        steps = [line.text for line in derivation.lines]
        rest = steps[self.kept :] if self.shows_method else ()
        messages = prompts.solving(derivation.task.text, steps[: self.kept], rest, self.rounds)
        return Request(messages, room_for(steps), TEMPERATURE * bool(self.seed), self.seed)


@dataclass(frozen=True)
class Branch:
    plan: Plan | None = None
    """The root has none."""
    reward: float = 0
    found: Review | None = None
    rejection: tuple[str, str] | None = None
    """What the model wrote, and the feedback on it."""


@dataclass(frozen=True)
class Proposer:
    checked: Checked
    talk: Consultation
    blamed: int | None
    """A step that is thought to be wrong. It is never kept."""
    exact_moves: bool = True
    settled: set[tuple[tuple[float, ...], ...]] = field(default_factory=set)
    """The sums of each proposal that led the exact moves to a mend that they would stop at."""

    def search(self) -> Review:
        best = search(Branch(), self._expand, lambda branch: branch.reward, BUDGET, self._complete)
        return best.found or Review(self.checked)

    def _expand(self, branch: Branch) -> Iterator[Branch]:
        if branch.plan is None:
            yield from map(Branch, self._openings())
        elif branch.rejection and len(branch.plan.rounds) < ROUNDS:
            yield Branch(replace(branch.plan, rounds=(*branch.plan.rounds, branch.rejection)))

    def _openings(self) -> Iterator[Plan]:
        """Solutions of the model's own serve the exact moves as guides, so they come first."""
        if self._has_target:
            yield from (Plan(seed=seed) for seed in range(SAMPLES))
        places = self._places()
        for seed in count():
            for kept in places:
                if kept or not self._has_target:
                    yield Plan(kept, seed=seed)
                yield Plan(kept, shows_method=True, seed=seed)

    @property
    def _has_target(self) -> bool:
        return self.checked.outcome.arrival is not Arrival.UNKNOWN

    def _places(self) -> list[int]:
        """Where the mistake may start, the likeliest first."""
        derivation, blamed = self.checked.derivation, self.blamed
        if blamed is not None and (derivation.task.is_formal or not self._has_target):
            return [blamed]
        steps = [line.text for line in derivation.lines]
        last = min([fact.step for fact in derivation.mistakes] or [len(steps)])
        places = sorted(
            {f.step for f in derivation.facts if not f.is_mention and 0 <= f.step <= last}
        )
        scores = self.talk.scores(derivation.task.text, [prompts.plain(step) for step in steps])
        # To go on from too early a step loses little, and from too late a one loses all.
        likeliest = 1 if blamed is None else blamed
        return sorted(places or [0], key=lambda n: scores[n] if scores else abs(n - likeliest))

    def _complete(self, branches: list[Branch]) -> list[Branch]:
        plans = [branch.plan for branch in branches if branch.plan]
        replies = self.talk.ask([plan.request(self.checked.derivation) for plan in plans])
        return list(map(self._valued, plans, replies))

    def _valued(self, plan: Plan, reply: Reply | None) -> Branch:
        if reply is None:
            return Branch(plan)
        derivation = self.checked.derivation
        kept = [line.text for line in derivation.lines[: plan.kept]]
        with suppress(OutOfWorkError):
            with budget():
                proposal = proposal_from(derivation.task, kept, reply)
            if not (self._has_target or proposal.objection):
                theirs, _ = standing(kept, reply.text)
                proposal = replace(proposal, objection=self._doubt(proposal, len(theirs)))
            elif proposal.is_sound:
                proposal = replace(proposal, objection=overlooked(derivation, proposal))
            if proposal.objection or (self._has_target and not proposal.is_sound):
                reward = TRIED * (1 + len(plan.rounds)) if proposal.objection else PROGRESS
                with budget():
                    return Branch(plan, reward, rejection=(reply.text, proposal.feedback))
            return self._adopted(plan, proposal)
        return Branch(plan)

    def _doubt(self, proposal: Proposal, kept: int) -> str | None:
        """With no answer to reach, every new step must be proved or else pass the judge."""
        derivation, lines = proposal.checked.derivation, proposal.lines
        proved = {
            n
            for n in range(len(lines))
            if {fact.finding.verdict for fact in derivation.facts_of(n)} == {Verdict.RIGHT}
        }
        wanted = [n for n in range(kept, len(lines)) if n not in proved or n == len(lines) - 1]
        opinions = verdicts_on(derivation.task.text, lines, wanted, self.talk)
        doubted = (
            n for n in wanted if n not in opinions or opinions[n].verdict is not Verdict.RIGHT
        )
        return next((f"This step is not justified: {lines[n]}" for n in doubted), None)

    def _adopted(self, plan: Plan, proposal: Proposal) -> Branch:
        """The better of two ways to use it: as a guide for the exact moves, or line by line."""
        derivation = self.checked.derivation
        guide = Guide(proposal.checked.derivation, Author.MODEL)
        with budget():
            sums = tuple((q.value, *sorted(q.operands)) for q in guide.quantities)
            if sums in self.settled:
                return Branch(plan)  # Samples often differ in their words alone.
            can_guide = self.exact_moves and guide.last and not derivation.task.is_formal
            guided = repaired(self.checked, (), [guide]) if can_guide else None
            options = [guided, spliced(self.checked, guide.derivation)]
        fit = (found for found in options if found and not _is_refused(derivation, found))
        rewards = [(self._reward(found), found) for found in fit]
        reward, found = max(rewards, key=lambda pair: pair[0], default=(0, None))
        if not reward:
            return Branch(plan, FINISHED, Review(self.checked, another_way=tuple(proposal.lines)))
        if found is guided and reward >= EXACT.good_enough:
            self.settled.add(sums)
        return Branch(plan, reward, found)

    def _reward(self, found: Review) -> float:
        """As for exact moves, with the served process reward, if any, as the doubt."""
        entries = found.attempt.draft.entries if found.attempt else ()
        if not found.attempt or all(entry.change is Change.KEPT for entry in entries):
            return 0
        derivation = found.attempt.draft.derivation
        lines = [prompts.plain(line.text) for line in derivation.lines]
        scores = self.talk.scores(derivation.task.text, lines)
        if scores and min(scores) < FINISHED:
            return 0
        unease = 1 - min(scores) if scores else 0
        return merit(entries, len(self.checked.derivation.lines), unease)


def _is_refused(original: Derivation, found: Review) -> bool:
    """A model may write what cannot be read, or traced to its source, but nothing else unfit."""
    if not found.attempt:
        return False
    with budget():
        objection = objection_to(Reread(original, lines_of(found.attempt.draft.entries), None))
    return objection not in (None, Objection.UNREAD, Objection.FROM_NOWHERE)
