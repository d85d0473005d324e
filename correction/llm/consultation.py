"""One solution's dealings with the model. Trouble or an empty purse only ends the model's help."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate
from statistics import fmean

from correction.llm.assistant import Assistant
from correction.llm.protocol import ModelError, Reply, Request, printable
from correction.records.result import ModelUse

logger = logging.getLogger(__name__)

OUT_OF_TIME = "The model used up its time for this solution."
ANOTHER_SEED = 1000


class Consultation:
    def __init__(self, assistant: Assistant) -> None:
        self.assistant = assistant
        self.trouble: str | None = None
        self._name = ""
        self._replies: dict[Request, Reply] = {}
        self._waited = 0.0

    def ask(self, requests: Sequence[Request]) -> list[Reply | None]:
        """Each reply, or None where there is none to be had. No request is made twice."""
        if (gate := self.assistant.entropy_gate) is None:
            return self._ask(requests)
        requests = [replace(request, wants_chances=True) for request in requests]
        replies = self._ask(requests)
        doubtful = {
            request: replace(request, seed=request.seed + ANOTHER_SEED)
            for request, reply in zip(requests, replies, strict=True)
            if reply and request.temperature and (reply.entropy or 0) > gate
        }
        again = dict(zip(doubtful, self._ask(list(doubtful.values())), strict=True))
        return [
            again.get(request) or reply for request, reply in zip(requests, replies, strict=True)
        ]

    def scores(self, problem: str, steps: Sequence[str]) -> list[float] | None:
        """The process reward model's, if there is one."""
        if not (self.assistant.scorer and steps):
            return None
        with self._waiting() as seconds:
            return self.assistant.scorer.scores(problem, steps, seconds) if seconds else None
        return None

    @property
    def replies(self) -> list[Reply]:
        return list(self._replies.values())

    def use(self, *, helped: bool) -> ModelUse:
        entropies = [reply.entropy for reply in self.replies if reply.entropy is not None]
        return ModelUse(
            name=self._name,
            helped=helped,
            trouble=self.trouble,
            requests=len(self.replies),
            prompt_tokens=sum(reply.prompt_tokens for reply in self.replies),
            completion_tokens=sum(reply.completion_tokens for reply in self.replies),
            seconds=round(self._waited, 2),
            entropy=round(fmean(entropies), 3) if entropies else None,
        )

    def _ask(self, requests: Sequence[Request]) -> list[Reply | None]:
        while affordable := self._affordable(requests):
            with self._waiting() as seconds:
                if seconds:
                    self._name = self.assistant.name
                    replies = map(_printable, self.assistant.model.complete(affordable, seconds))
                    self._replies.update(zip(affordable, replies, strict=True))
        return [self._replies.get(request) for request in requests]

    def _affordable(self, requests: Sequence[Request]) -> list[Request]:
        """The new ones that fit the budget, even if each is answered at its full length."""
        # Any more than a request allowed was thinking, for which the back end made room.
        spent = (min(x.completion_tokens, asked.max_tokens) for asked, x in self._replies.items())
        left = self.assistant.tokens - sum(spent)
        new = [r for r in dict.fromkeys(requests) if r not in self._replies and not self.trouble]
        costs = accumulate(request.max_tokens for request in new)
        return [request for request, cost in zip(new, costs, strict=True) if cost <= left]

    @contextmanager
    def _waiting(self) -> Iterator[float]:
        """Gives the seconds that are left, which is 0 after any trouble."""
        start, left = time.monotonic(), self.assistant.seconds - self._waited
        self.trouble = self.trouble or (OUT_OF_TIME if left <= 0 else None)
        try:
            yield 0 if self.trouble else left
        except ModelError as error:
            logger.warning("%s %s", error, error.__cause__ or "")
            self.trouble = str(error)
        finally:
            self._waited += time.monotonic() - start


def _printable(reply: Reply) -> Reply:
    return replace(reply, text=printable(reply.text))
