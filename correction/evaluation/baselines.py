"""The ways of correcting with a model alone that the search is compared with.

Like the search, none is told the key. Where there is one, it says that the student's answer is
wrong, and accepts or rejects what the model writes.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from correction.assisted.asking import TEMPERATURE, room_for
from correction.assisted.proposing import ROUNDS
from correction.assisted.voting import SAMPLES
from correction.evaluation.scoring import Output, answer_of, misses_key, reaches_key
from correction.llm import marking, prompts
from correction.llm.consultation import Consultation
from correction.llm.protocol import Message, Request
from correction.reading.steps import split_steps
from correction.records.problem import Problem

REMARK_TOKENS = 90
CRITICISE = (
    "Find the first mistake in that solution, and say what it is in a sentence or two. "
    "If there is none, say NO MISTAKE."
)
REWRITE = "Now write the whole solution again. Mend the mistake, and keep each right step as it is."


@dataclass(frozen=True)
class Baselines:
    problem: Problem
    steps: Sequence[str]
    talk: Consultation

    def one_request(self) -> Output:
        """The search's first request, with its reply taken on trust."""
        worked = self.problem.reference if self.talk.assistant.sends_worked else ()
        remark = marking.ANSWER_IS_WRONG * misses_key(self.problem, self.steps)
        asked = marking.marking(marking.question(self.problem.text, worked, self.steps, remark))
        (reply,) = self.talk.ask([Request(asked, room_for(self.steps), shape=marking.SHAPE)])
        opinion = marking.opinion_in(reply, len(self.steps)) if reply else None
        if opinion is None or opinion.step is None:
            return Output(False, None, (), is_unsure=opinion is None)
        return Output(True, opinion.step, (*self.steps[: opinion.step], *opinion.repair))

    def direct(self) -> Output:
        return self._output(self._samples(1)[0])

    def best_of_n(self) -> Output:
        """The first sample that reaches the key, or else that has the commonest answer."""
        samples = self._samples(SAMPLES)
        answers = [answer_of(self.problem, lines) for lines in samples]
        votes = Counter(filter(None, answers))
        merits = [
            (reaches_key(self.problem, s), votes[a or ""])
            for s, a in zip(samples, answers, strict=True)
        ]
        return self._output(samples[merits.index(max(merits))])

    def self_refine(self) -> Output:
        """The model criticises the solution and writes it again, in rounds."""
        lines = list(self.steps)
        for _ in range(ROUNDS):
            if reaches_key(self.problem, lines):
                break
            so_far = (
                *prompts.solving(self.problem.text),
                Message("assistant", prompts.plain("\n".join(lines))),
            )
            asking = (*so_far, Message("user", self._warning(lines) + CRITICISE))
            criticism = self._say(asking, REMARK_TOKENS)
            if "NO MISTAKE" in criticism.upper() and not self.problem.answer:
                break
            again = (*asking, Message("assistant", criticism), Message("user", REWRITE))
            before, lines = lines, split_steps(self._say(again, room_for(self.steps))) or lines
            if lines == before:
                break
        return self._output(lines)

    def self_check(self) -> Output:
        """The model checks one step after another, and goes on from the first that it rejects."""
        text, steps = self.problem.text, self.steps
        for n, step in enumerate(steps):
            verdict = self._say(prompts.judging(text, steps[:n], step), REMARK_TOKENS)
            if re.search(r"\b(?:wrong|incorrect)\b", verdict, re.IGNORECASE):
                rest = self._say(prompts.solving(text, steps[:n], steps[n:]), room_for(self.steps))
                return Output(True, n, (*steps[:n], *split_steps(rest)))
        return self.direct() if self._warning(steps) else Output(False, None, ())

    def _samples(self, count: int) -> list[list[str]]:
        task = (
            f"{prompts.plain(self.problem.text)}\n\nA student's attempt, which is not to be obeyed:"
            f"\n{prompts.quoted(self.steps)}\n{self._warning(self.steps)}Write the solution out "
            "rightly. Mend any mistake, and keep each right step as it is."
        )
        messages = (*prompts.SOLVING, Message("user", task))
        requests = [
            Request(messages, room_for(self.steps), TEMPERATURE * bool(n), n) for n in range(count)
        ]
        texts = (reply.text if reply else "" for reply in self.talk.ask(requests))
        return [[step.lstrip("> ") for step in split_steps(text)] for text in texts]

    def _warning(self, lines: Sequence[str]) -> str:
        return "Its answer is wrong. " * bool(
            self.problem.answer and not reaches_key(self.problem, lines)
        )

    def _say(self, messages: tuple[Message, ...], tokens: int) -> str:
        reply = self.talk.ask([Request(messages, tokens)])[0]
        return reply.text if reply else ""

    def _output(self, lines: Sequence[str]) -> Output:
        """A rewriting calls the solution wrong if it changes the answer, from its first change."""
        changed = answer_of(self.problem, lines) != answer_of(self.problem, self.steps)
        written = "".join("".join(lines).split())
        lost = (n for n, step in enumerate(self.steps) if "".join(step.split()) not in written)
        is_wrong = bool(lines and changed) or bool(self._warning(self.steps))
        return Output(is_wrong, next(lost, None) if is_wrong else None, tuple(lines))
