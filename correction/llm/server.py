"""Models behind an OpenAI-compatible server: vLLM, llama-server or Ollama."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from statistics import fmean
from typing import Any
from urllib.parse import urlsplit

import openai

from correction.llm.prompts import TRANSCRIBING
from correction.llm.protocol import TOP_TOKENS, ModelError, Reply, Request, entropy_of

RETRIES = 2
"""The client backs off, and heeds Retry-After, on a lost connection, a 429 or a 5xx."""
NAMING_SECONDS = 10
PAGE_TOKENS = 1000
NONSENSE = "The model server's reply could not be understood."
STEP_MARK = "<extra_0>"
"""Qwen2.5-Math-PRM gives a pair of probabilities, wrong and right, at each of these."""


class _Served:
    _naming = "STEPMEND_MODEL_NAME"

    def __init__(self, url: str, name: str | None = None, api_key: str | None = None) -> None:
        self._url = url.rstrip("/") if urlsplit(url).path.strip("/") else f"{url.rstrip('/')}/v1"
        self._name = name
        # Left to itself, the client would send this server the user's key for OpenAI.
        self._client = openai.OpenAI(
            base_url=self._url, api_key=api_key or "none", max_retries=RETRIES
        )

    @property
    def name(self) -> str:
        """The one that was set, or else the only one that the server has."""
        if self._name is None:
            with _explained():
                names = [
                    model.id for model in self._client.models.list(timeout=NAMING_SECONDS).data
                ]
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
        with _explained():
            completion = self._client.chat.completions.create(
                model=name,
                messages=messages,
                max_tokens=request.max_tokens,
                temperature=request.temperature,
                seed=request.seed,
                logprobs=True,
                top_logprobs=TOP_TOKENS,
                extra_body=going_on if request.opening else None,
                timeout=seconds / (RETRIES + 1),
            )
            choice, usage = completion.choices[0], completion.usage
            places = (choice.logprobs and choice.logprobs.content) or []
            entropies = [entropy_of(top.logprob for top in place.top_logprobs) for place in places]
            return Reply(
                # llama-server repeats the opening, and vLLM does not.
                (choice.message.content or "").removeprefix(request.opening),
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
        with _explained():
            pooled: Any = self._client.post(
                f"{self._url.removesuffix('/v1')}/pooling",
                cast_to=object,
                body={"model": self.name, "messages": messages, "task": "token_classify"},
                options={"timeout": seconds / (RETRIES + 1)},
            )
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
        with _explained():
            completion = self._client.chat.completions.create(
                model=self.name,
                messages=[{"role": "user", "content": content}],
                max_tokens=PAGE_TOKENS,
                temperature=0,
                timeout=seconds / (RETRIES + 1),
            )
            return (completion.choices[0].message.content or "").replace("\0", "").strip()


@contextmanager
def _explained() -> Iterator[None]:
    """A server's own words are left out: they can quote a key, or a student."""
    try:
        yield
    except openai.APITimeoutError as error:
        raise ModelError("The model server took too long to answer.") from error
    except openai.APIConnectionError as error:
        raise ModelError("The model server could not be reached.") from error
    except openai.RateLimitError as error:
        raise ModelError("The model server is too busy.") from error
    except (openai.AuthenticationError, openai.PermissionDeniedError) as error:
        raise ModelError("The model server did not accept the API key.") from error
    except openai.APIStatusError as error:
        raise ModelError(f"The model server answered with error {error.status_code}.") from error
    except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError) as error:
        # The client does not validate a reply, so a wrong shape shows only when it is used.
        raise ModelError(NONSENSE) from error
