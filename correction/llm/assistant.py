"""A language model, with what one solution may spend on it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from urllib.parse import urlsplit

from correction.llm.protocol import Eyes, Message, Model, ModelError, Request, Scorer
from correction.llm.tuned import TunedScorer

TOKENS = 2000
SECONDS = 300
AT_ONCE = 32


@dataclass(frozen=True)
class Assistant:
    """What `connect` returns. Of its fields, only `seconds` and `at_once` are public."""

    model: Model
    scorer: Scorer | None = None
    tokens: int = TOKENS
    """The most that it may write for one solution."""
    seconds: float = SECONDS
    """The longest that one solution may wait for it."""
    at_once: int = AT_ONCE
    """How many solutions to work on together. Each has several requests out, to fill a batch."""
    entropy_gate: float | None = None
    """A sample with a higher mean entropy is drawn once more."""
    eyes: Eyes | None = None
    sends_worked: bool = False
    """Whether it is shown the worked solution, or else a right classmate's bare sums."""

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def can_see(self) -> bool:
        return self.eyes is not None

    def transcribe(self, jpeg: bytes) -> str:
        """What the vision model reads on a page. Never check it unconfirmed. Raises ModelError."""
        if self.eyes is None:
            raise ModelError("No vision model is set.")
        return self.eyes.transcript(jpeg, self.seconds)

    def check(self) -> str:
        """Make a real request, and return the reply. Raises ModelError."""
        question = Request((Message("user", "What is 7 times 8? Answer briefly."),), max_tokens=24)
        reply = self.model.complete([question], self.seconds)[0].text.strip()
        if not reply:
            raise ModelError("The model's reply was empty.")
        if self.scorer:
            self.scorer.scores("What is 7 times 8?", ["7 × 8 = 56"], self.seconds)
        return reply


def connect(
    model: str,
    *,
    name: str | None = None,
    api_key: str | None = None,
    scorer: str | None = None,
    tokens: int = TOKENS,
    seconds: float = SECONDS,
    at_once: int = AT_ONCE,
    entropy_gate: float | None = None,
    vision: str | None = None,
    vision_name: str | None = None,
    sends_worked: bool = False,
) -> Assistant | None:
    """`model` is none, a server's URL, or hf:NAME. Nothing is asked of it until it is needed.

    Raises ModelError for a setting that cannot work.
    """
    if model == "none":
        return None
    for what, number, most in (
        ("tokens", tokens, 10**6),
        ("seconds", seconds, 86400),
        ("solutions at once", at_once, 256),
    ):
        if not 0 < number <= most:
            raise ModelError(f"The model's {what} must be above 0, and at most {most:,}.")
    # The back ends take a second or more to import, so only the one in use is.
    from correction.llm.server import ServerEyes, ServerModel, ServerScorer

    def writer(where: str, name: str | None = None) -> Model:
        is_local = where.startswith("hf:") and where != "hf:"
        return _local(where[3:]) if is_local else ServerModel(_url(where), name, api_key)

    judge: Scorer | None = None
    if scorer and scorer.startswith("tuned:"):
        judge = TunedScorer(writer(scorer.removeprefix("tuned:")))
    elif scorer:
        judge = ServerScorer(_url(scorer), api_key=api_key)
    eyes = ServerEyes(_url(vision), vision_name, api_key) if vision else None
    return Assistant(
        writer(model, name), judge, tokens, seconds, at_once, entropy_gate, eyes, sends_worked
    )


def _url(text: str) -> str:
    try:
        parts = urlsplit(text)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return text
    except ValueError:
        pass
    raise ModelError("A model is none, a URL such as http://127.0.0.1:8001/v1, or hf:NAME.")


@cache
def _local(name: str) -> Model:
    try:
        from correction.llm.local import LocalModel
    except ImportError as error:
        advice = "Install them with scripts/setup --gpu, or with the gpu extra."
        raise ModelError(f"An hf: model needs torch and transformers. {advice}") from error
    return LocalModel(name)
