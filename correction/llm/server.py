"""Models behind an OpenAI-compatible server: vLLM, llama-server, Ollama or a hosted API."""

from __future__ import annotations

import json
import time
from base64 import b64encode
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from statistics import fmean
from typing import Any

from openai.types.chat import ChatCompletion

from correction.llm.connection import NONSENSE, REFUSED, Connection, explained, within
from correction.llm.prompts import GOING_ON, TRANSCRIBING
from correction.llm.protocol import THINKING, TOP_TOKENS, ModelError, Reply, Request, entropy_of

NAMING_SECONDS = 10
PAGE_TOKENS = 1000
NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}, "reasoning_effort": "none"}
"""vLLM and llama-server heed the first, and Ollama and some hosted APIs the second."""
ROOM_TO_THINK = 4000
"""Tokens that are added to each request, for a model that thinks all the same."""
STEP_MARK = "<extra_0>"
"""Qwen2.5-Math-PRM gives a pair of probabilities, wrong and right, at each of these."""


class _Served:
    _naming = "Give the name of one, on the School page or in STEPMEND_MODEL_NAME."

    def __init__(self, url: str, name: str | None = None, api_key: str | None = None) -> None:
        self._server = Connection(url, api_key)
        self._name = name
        self._room = 0

    @property
    def name(self) -> str:
        """The one that was set, or else the only one that the server has."""
        if self._name is None:
            with explained():
                listed = within(NAMING_SECONDS, self._server.client.models.list)
                names = [model.id for model in listed.data]
            if len(names) != 1:
                raise ModelError(f"The model server has {len(names)} models. {self._naming}")
            self._name = str(names[0])
        return self._name

    def _chat(
        self, deadline: float, messages: list[Any], tokens: int, **fields: Any
    ) -> ChatCompletion:
        """A model that spends a whole reply on thinking is given room for it from then on."""
        room, seconds = self._room, deadline - time.monotonic()
        completion = self._server.chat(
            seconds, self.name, messages, max_tokens=tokens + room, **NO_THINKING, **fields
        )
        if room or tokens == 1 or not _ran_out_thinking(completion):
            return completion
        self._room = ROOM_TO_THINK
        return self._chat(deadline, messages, tokens, **fields)


class ServerModel(_Served):
    def complete(self, requests: Sequence[Request], seconds: float) -> list[Reply]:
        """One call a sample, since Ollama has no `n`. The server batches them."""
        reply = partial(self._reply, time.monotonic() + seconds)
        with ThreadPoolExecutor(len(requests)) as pool:
            return list(pool.map(reply, requests))

    def _completion(self, deadline: float, request: Request) -> ChatCompletion:
        messages: list[Any] = [{"role": m.role, "content": m.content} for m in request.messages]
        fields: dict[str, Any] = {"temperature": request.temperature, "seed": request.seed}
        if request.wants_chances:
            fields |= {"logprobs": True, "top_logprobs": TOP_TOKENS}
        if request.shape:
            shape = {"name": "reply", "strict": True, "schema": json.loads(request.shape)}
            fields["response_format"] = {"type": "json_schema", "json_schema": shape}
        if request.opening:
            going_on = {"continue_final_message": True, "add_generation_prompt": False}
            with suppress(*REFUSED):
                return self._chat(deadline, messages, request.max_tokens, **fields, **going_on)
            # Some servers will not go on from half a reply, above all for a model that can think.
            messages.append({"role": "user", "content": GOING_ON})
        return self._chat(deadline, messages, request.max_tokens, **fields)

    def _reply(self, deadline: float, request: Request) -> Reply:
        with explained():
            completion = self._completion(deadline, request)
            choice, usage = completion.choices[0], completion.usage
            places = (choice.logprobs and choice.logprobs.content) or []
            entropies = [entropy_of(top.logprob for top in place.top_logprobs) for place in places]
            return Reply(
                # llama-server repeats the opening, and vLLM does not.
                _words_of(completion).removeprefix(request.opening),
                int(usage.prompt_tokens) if usage else 0,
                int(usage.completion_tokens) if usage else request.max_tokens,
                fmean(entropies) if entropies else None,
                choice.finish_reason == "length",
                tuple((x.token, float(x.logprob)) for at in places[:1] for x in at.top_logprobs),
            )


class ServerScorer(_Served):
    """Qwen2.5-Math-PRM, or a model in its format, on vLLM's pooling API."""

    def scores(self, problem: str, steps: Sequence[str], seconds: float) -> list[float]:
        messages = [
            {"role": "user", "content": problem},
            {"role": "assistant", "content": "".join(step + STEP_MARK for step in steps)},
        ]

        def pool(timeout: float) -> Any:
            return self._server.client.post(
                f"{self._server.url.removesuffix('/v1')}/pooling",
                cast_to=object,
                body={"model": self.name, "messages": messages, "task": "token_classify"},
                options={"timeout": timeout},
            )

        with explained():
            pooled = within(seconds, pool)
            found = [float(right) for _, right in pooled["data"][0]["data"]]
        if len(found) != len(steps) or not all(0 <= score <= 1 for score in found):
            raise ModelError(NONSENSE)
        return found


class ServerEyes(_Served):
    _naming = "Name one in STEPMEND_MODEL_VISION_NAME."

    def transcript(self, jpeg: bytes, seconds: float) -> str:
        picture = {"url": f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"}
        content: list[Any] = [
            {"type": "image_url", "image_url": picture},
            {"type": "text", "text": TRANSCRIBING},
        ]
        with explained():
            asked = [{"role": "user", "content": content}]
            completion = self._chat(time.monotonic() + seconds, asked, PAGE_TOKENS, temperature=0)
            return _words_of(completion).replace("\0", "").strip()


def _words_of(completion: ChatCompletion) -> str:
    return THINKING.sub("", completion.choices[0].message.content or "")


def _ran_out_thinking(completion: ChatCompletion) -> bool:
    """The thoughts may be in the reply, in a field beside it, or kept from us."""
    choice = completion.choices[0]
    beside = choice.message.model_extra or {}
    has_thought = beside.get("reasoning_content") or beside.get("reasoning")
    words = _words_of(completion)
    is_hidden = not words or words != choice.message.content
    return choice.finish_reason == "length" and bool(has_thought or is_hidden)
