"""A model that transformers runs in this process, on CUDA, MPS or the processor."""

from __future__ import annotations

import copy
import queue
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from correction.llm.protocol import THINKING, TOP_TOKENS, ModelError, Reply, Request, entropy_of

LARGEST_BATCH = 32
TOO_SLOW = "The model took too long to answer."


@dataclass
class _Row:
    request: Request
    deadline: float
    reply: Future[Reply] = field(default_factory=Future)
    prompt: list[int] = field(default_factory=list)
    written: list[int] = field(default_factory=list)
    entropies: list[float] = field(default_factory=list)
    openers: tuple[tuple[str, float], ...] = ()


class LocalModel:
    """One thread owns the weights. Whatever waits when it comes free is its next batch."""

    def __init__(self, name: str, loaded: tuple[Any, Any] | None = None) -> None:
        """`loaded` is a tokenizer and its network, in place of those that the name would load."""
        self.name = name
        if loaded:
            self._tokenizer, self._model = loaded
        self._waiting: queue.SimpleQueue[_Row] = queue.SimpleQueue()
        self._prefix: list[int] = []
        self._prefix_cache = DynamicCache()
        self._thread = ThreadPoolExecutor(1)

    def complete(self, requests: Sequence[Request], seconds: float) -> list[Reply]:
        rows = [_Row(request, time.monotonic() + seconds) for request in requests]
        for row in rows:
            self._waiting.put(row)
        self._thread.submit(self._serve)
        try:
            return [row.reply.result(max(row.deadline - time.monotonic(), 0)) for row in rows]
        except TimeoutError:
            raise ModelError(TOO_SLOW) from None

    @cached_property
    def _tokenizer(self) -> Any:
        return AutoTokenizer.from_pretrained(self.name)

    @cached_property
    def _model(self) -> Any:
        """Loaded at the first request, since CUDA must not be touched before a fork."""
        device = torch.accelerator.current_accelerator(check_available=True)
        dtype = "auto" if device else torch.float32
        return AutoModelForCausalLM.from_pretrained(self.name, dtype=dtype).to(device or "cpu")

    def _serve(self) -> None:
        while not self._waiting.empty():
            rows = [self._waiting.get()]
            with suppress(queue.Empty):
                while len(rows) < LARGEST_BATCH:
                    rows.append(self._waiting.get(timeout=0.005))
            try:
                with torch.inference_mode():
                    self._generate([row for row in rows if self._admits(row)])
            except Exception as error:  # Out of memory, no such model, no chat template...
                self._prefix, self._prefix_cache = [], DynamicCache()
                failure = ModelError(f"The model could not be run ({type(error).__name__}).")
                failure.__cause__ = error
                for row in (row for row in rows if not row.reply.done()):
                    row.reply.set_exception(failure)

    def _admits(self, row: _Row) -> bool:
        going_on = bool(row.request.opening)
        row.prompt = self._tokenizer.apply_chat_template(
            [asdict(message) for message in row.request.messages],
            continue_final_message=going_on,
            add_generation_prompt=not going_on,
            enable_thinking=False,
            return_dict=False,
        )
        if len(row.prompt) + row.request.max_tokens > self._model.config.max_position_embeddings:
            row.reply.set_exception(ModelError("The solution is too long for the model."))
        return not row.reply.done() and time.monotonic() < row.deadline

    def _cache_for(self, prefix: list[int]) -> Any:
        """The keys and values of a prefix. What it shares with the last is not worked out again."""
        known = shared_length([prefix, self._prefix])
        if not known:
            self._prefix_cache = DynamicCache()
        elif known < len(self._prefix):
            self._prefix_cache.crop(known - len(self._prefix))
        if prefix[known:]:
            fresh = torch.tensor([prefix[known:]], device=self._model.device)
            self._model(fresh, past_key_values=self._prefix_cache, logits_to_keep=1)
        self._prefix = prefix
        return copy.deepcopy(self._prefix_cache)

    def _generate(self, rows: list[_Row]) -> None:
        if not rows:
            return
        shared = shared_length([row.prompt[:-1] for row in rows])
        cache = self._cache_for(rows[0].prompt[:shared])
        cache.batch_repeat_interleave(len(rows))
        device = self._model.device
        tokens, mask, places = aligned([row.prompt for row in rows], shared, device)
        dice = {id(row): torch.Generator(device).manual_seed(row.request.seed) for row in rows}
        while rows:
            output = self._model(
                tokens,
                attention_mask=mask,
                position_ids=places,
                past_key_values=cache,
                logits_to_keep=1,
            )
            for row, logits in zip(rows, output.logits[:, -1].float(), strict=True):
                self._write(row, logits, dice[id(row)])
            now = time.monotonic()
            live = [n for n, row in enumerate(rows) if not row.reply.done() and now < row.deadline]
            if 0 < len(live) < len(rows):
                cache.batch_select_indices(torch.tensor(live, device=device))
            rows = [rows[n] for n in live]
            tokens = torch.tensor([row.written[-1:] for row in rows], device=device)
            mask = torch.nn.functional.pad(mask[live], (0, 1), value=1)
            places = places[live, -1:] + 1

    def _write(self, row: _Row, logits: Any, dice: Any) -> None:
        """Add a token to a row, and send its reply if that ends it."""
        temperature = row.request.temperature
        chances = (logits / (temperature or 1)).softmax(-1)
        token = int(chances.multinomial(1, generator=dice) if temperature else chances.argmax())
        row.written.append(token)
        logprobs, likeliest = (x.tolist() for x in logits.log_softmax(-1).topk(TOP_TOKENS))
        row.entropies.append(entropy_of(logprobs))
        if not row.openers:
            words = (self._tokenizer.decode([each]) for each in likeliest)
            row.openers = tuple(zip(words, logprobs, strict=True))
        if (ended := token in self._ends) or len(row.written) >= row.request.max_tokens:
            text = THINKING.sub("", self._tokenizer.decode(row.written, skip_special_tokens=True))
            sizes = len(row.prompt), len(row.written)
            row.reply.set_result(Reply(text, *sizes, fmean(row.entropies), not ended, row.openers))

    @cached_property
    def _ends(self) -> set[int]:
        ends = self._model.generation_config.eos_token_id
        return {self._tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}


def shared_length(prompts: Sequence[Sequence[int]]) -> int:
    differences = (n for n, column in enumerate(zip(*prompts, strict=False)) if len({*column}) > 1)
    return next(differences, min(map(len, prompts)))


def aligned(rows: Sequence[list[int]], shared: int, device: Any) -> tuple[Any, Any, Any]:
    """The tokens after a shared prefix, the whole attention mask, and the tokens' positions.

    The padding goes between the prefix and the rest, so that all rows end together.
    """
    padded = [(max(map(len, rows)) - len(row), row[shared:]) for row in rows]
    tokens = torch.tensor([[0] * gap + rest for gap, rest in padded], device=device)
    mask = torch.tensor(
        [[1] * shared + [0] * gap + [1] * len(rest) for gap, rest in padded], device=device
    )
    return tokens, mask, (mask.cumsum(1) - 1).clamp(min=0)[:, shared:]
