"""Requests to one OpenAI-compatible server: by which route, for how long, and in what words."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from ipaddress import ip_address
from typing import Any, TypeVar
from urllib.parse import urlsplit

import openai
from openai.types.chat import ChatCompletion

from correction.llm.protocol import ModelError

Found = TypeVar("Found")

PAUSES = (0.5, 1)
"""Seconds before each further try, where the server does not say how long to wait."""
LEAST_WAIT = 0.001
PASSING = (openai.APIConnectionError, openai.RateLimitError, openai.InternalServerError)
MISSHAPEN = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
NONSENSE = "The model server's reply could not be understood."
OPTIONAL = {
    "logprobs": ("logprobs", "top_logprobs"),
    "chat_template_kwargs": ("chat_template_kwargs",),
    "reasoning_effort": ("reasoning_effort",),
    "response_format": ("response_format",),
    "seed": ("seed",),
    "temperature": ("temperature",),
    "max_tokens": ("max_tokens",),
}
"""What a server may refuse by name, with the fields that then go."""
UNCOMMON = ("reasoning_effort", "chat_template_kwargs", "logprobs", "response_format")
"""Where a refusal names nothing, these go one after another."""
REFUSED = (openai.BadRequestError, openai.UnprocessableEntityError)


class Connection:
    def __init__(self, url: str, api_key: str | None) -> None:
        parts = urlsplit(url)
        self.url = url.rstrip("/") if parts.path.strip("/") else f"{url.rstrip('/')}/v1"
        direct = {f"all://{parts.netloc.rpartition('@')[2]}": None}
        # Left to itself, the client would send this server the user's key for OpenAI.
        self.client = openai.OpenAI(
            base_url=self.url,
            api_key=api_key or "none",
            max_retries=0,
            http_client=openai.DefaultHttpxClient(mounts=direct if is_nearby(url) else None),
        )
        self._refused = frozenset[str]()

    def chat(
        self, seconds: float, model: str, messages: list[Any], **fields: Any
    ) -> ChatCompletion:
        """Less any optional field that this server is found to refuse."""
        deadline, refused = time.monotonic() + seconds, self._refused
        while True:
            sent = _without(refused, fields)
            create = partial(
                self.client.chat.completions.create, model=model, messages=messages, extra_body=sent
            )
            try:
                completion = within(deadline - time.monotonic(), create)
            except REFUSED as error:
                named = [name for name in OPTIONAL.keys() & sent if name in error.message]
                if not (doubted := named or [name for name in UNCOMMON if name in sent][:1]):
                    raise
                refused = refused.union(doubted)
            else:
                # Only now is it known that the fields were at fault, and not a long prompt.
                self._refused |= refused
                return completion


def _without(refused: frozenset[str], fields: dict[str, Any]) -> dict[str, Any]:
    gone = {field for name in refused for field in OPTIONAL[name]}
    kept = {name: value for name, value in fields.items() if name not in gone}
    if "max_tokens" in gone:
        kept["max_completion_tokens"] = fields["max_tokens"]
    return kept


def is_nearby(url: str) -> bool:
    """A server on this machine or its own network. Students' work must not go there by a proxy."""
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_private
    return "." not in host or host.endswith((".localhost", ".local", ".internal"))


def within(seconds: float, request: Callable[..., Found]) -> Found:
    """Each try has all the time that is left, so a slow server's work is never thrown away."""
    deadline = time.monotonic() + seconds
    for usual in PAUSES:
        try:
            return request(timeout=max(deadline - time.monotonic(), LEAST_WAIT))
        except PASSING as error:
            pause = _pause_asked_for(error) or usual
            if time.monotonic() + pause >= deadline:
                raise
            time.sleep(pause)
    return request(timeout=max(deadline - time.monotonic(), LEAST_WAIT))


def _pause_asked_for(error: openai.APIError) -> float | None:
    if isinstance(error, openai.APIStatusError):
        for header, scale in (("retry-after-ms", 0.001), ("retry-after", 1)):
            if (value := error.response.headers.get(header, "")).isdecimal():
                return float(value) * scale
    return None


@contextmanager
def explained() -> Iterator[None]:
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
    except (openai.OpenAIError, *MISSHAPEN) as error:
        # The client does not validate a reply, so a wrong shape shows only when it is used.
        raise ModelError(NONSENSE) from error
