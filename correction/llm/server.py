"""Models behind an OpenAI-compatible server: vLLM, llama-server or Ollama."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import fmean
from typing import Any

from openai.types.chat import ChatCompletion

from correction.llm.connection import NONSENSE, Connection, explained, within
from correction.llm.prompts import TRANSCRIBING
from correction.llm.protocol import TOP_TOKENS, ModelError, Reply, Request, entropy_of

NAMING_SECONDS = 10
PAGE_TOKENS = 1000
THINKING = re.compile(r"\A\s*<think>.*?(?:</think>\s*|\Z)", re.DOTALL)
NO_THINKING = {"enable_thinking": False}
"""For the chat template, on vLLM and llama-server. Replies are too short to think in."""
STEP_MARK = "<extra_0>"
"""Qwen2.5-Math-PRM gives a pair of probabilities, wrong and right, at each of these."""


class _Served:
    _naming = "STEPMEND_MODEL_NAME"

    def __init__(self, url: str, name: str | None = None, api_key: str | None = None) -> None:
        self._server = Connection(url, api_key)
        self._name = name

    @property
    def name(self) -> str:
        """The one that was set, or else the only one that the server has."""
        if self._name is None:
            with explained():
                listed = within(NAMING_SECONDS, self._server.client.models.list)
                names = [model.id for model in listed.data]
            if len(names) != 1:
                raise ModelError(
                    f"The model server has {len(names)} models. Name one in {self._naming}."
                )
            self._name = str(names[0])
        return self._name


class ServerModel(_Served):
    def complete(self, requests: Sequence[Request], seconds: float) -> list[Reply]:
        """One call a sample, since Ollama has no `n`. The server batches them."""
        with ThreadPoolExecutor(len(requests)) as pool:
            return list(pool.map(partial(self._reply, self.name, seconds), requests))

    def _reply(self, name: str, seconds: float, request: Request) -> Reply:
        messages: list[Any] = [{"role": m.role, "content": m.content} for m in request.messages]
        going_on = {"continue_final_message": True, "add_generation_prompt": False}
        with explained():
            completion = self._server.chat(
                seconds,
                name,
                messages,
                max_tokens=request.max_tokens,
                temperature=request.temperature,
                seed=request.seed,
                logprobs=True,
                top_logprobs=TOP_TOKENS,
                chat_template_kwargs=NO_THINKING,
                **(going_on if request.opening else {}),
            )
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
    _naming = "STEPMEND_MODEL_VISION_NAME"

    def transcript(self, jpeg: bytes, seconds: float) -> str:
        picture = {"url": f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"}
        content: list[Any] = [
            {"type": "image_url", "image_url": picture},
            {"type": "text", "text": TRANSCRIBING},
        ]
        with explained():
            completion = self._server.chat(
                seconds,
                self.name,
                [{"role": "user", "content": content}],
                max_tokens=PAGE_TOKENS,
                temperature=0,
                chat_template_kwargs=NO_THINKING,
            )
            return _words_of(completion).replace("\0", "").strip()


def _words_of(completion: ChatCompletion) -> str:
    """Some models think aloud whatever they are told, and may be cut short in the middle of it."""
    return THINKING.sub("", completion.choices[0].message.content or "")
