"""A chat model with LoRA adapters: what it writes, and how likely it finds a text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from peft.helpers import disable_input_dtype_casting
from torch.func import functional_call
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from correction.llm.local import LocalModel, aligned, shared_length
from correction.llm.protocol import Message
from correction.records.result import Span

Tensor = Any


@dataclass(frozen=True)
class Lesson:
    prompt: tuple[Message, ...]
    reply: str
    ends: bool = True
    """Whether the model's turn ends there."""
    masked: Span = (0, 0)
    """Characters of the reply that are read, but carry no loss."""
    value: float = 1
    """An advantage, or a target."""
    kl: float = 0


def load(name: str) -> tuple[Any, Any]:
    """A tokenizer and its network: on a GPU if there is one, and in bfloat16 where that is fast."""
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    if device.type == "cuda":
        is_fast = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_fast = device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)
    dtype = torch.bfloat16 if is_fast else torch.float32
    tokenizer = AutoTokenizer.from_pretrained(name)
    return tokenizer, AutoModelForCausalLM.from_pretrained(name, dtype=dtype).to(device)


class Policy:
    def __init__(self, name: str, rank: int, seed: int) -> None:
        self.name = name
        self.tokenizer, base = load(name)
        torch.manual_seed(seed)
        adapters = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear")
        self.network = get_peft_model(base, adapters).eval()
        self.weights = {n: x for n, x in self.network.named_parameters() if x.requires_grad}
        self.reference = self.snapshot()
        """The adapters that KL terms hold it near. At first they change nothing."""

    def snapshot(self) -> dict[str, Tensor]:
        return {name: weight.detach().clone() for name, weight in self.weights.items()}

    def adopt(self, weights: dict[str, Tensor]) -> None:
        self.network.load_state_dict(weights, strict=False)

    def writer(self) -> LocalModel:
        """The worker's own back end. Its prefix cache is good only until the next update."""
        return LocalModel(self.name, (self.tokenizer, self.network))

    def log_probs(
        self, lessons: Sequence[Lesson], temperature: float = 1, *, of_reference: bool = False
    ) -> Tensor:
        """A row for each lesson, with 0 wherever there is no token to learn."""
        prompts, replies, learned = zip(*map(self._encoded, lessons), strict=True)
        rows = [prompt + reply for prompt, reply in zip(prompts, replies, strict=True)]
        shared, longest = shared_length([x[:-1] for x in prompts]), max(map(len, replies))
        device, dtype, cache = self.network.device, self.network.dtype, DynamicCache()
        tokens, mask, places = aligned(rows, shared, device)
        run = partial(functional_call, self.network, self.reference if of_reference else {})
        with (
            torch.set_grad_enabled(not of_reference),
            torch.autocast(device.type, torch.bfloat16, enabled=dtype is torch.bfloat16),
            disable_input_dtype_casting(self.network),
        ):
            if shared:  # Most of a prompt is the same in every row, so it is read once.
                prefix = torch.tensor([rows[0][:shared]], device=device)
                run(prefix, {"past_key_values": cache, "logits_to_keep": 1})
                cache.batch_repeat_interleave(len(rows))
            rest = {"attention_mask": mask, "position_ids": places, "past_key_values": cache}
            logits = run(tokens, rest | {"logits_to_keep": longest + 1}).logits[:, :-1]
        chances = (logits.float() / temperature).log_softmax(-1)
        counts = [[False] * (longest - len(row)) + row for row in learned]
        found = chances.gather(-1, tokens[:, -longest:, None])[..., 0]
        return found.where(torch.tensor(counts, device=device), 0)

    def _encoded(self, lesson: Lesson) -> tuple[list[int], list[int], list[bool]]:
        prompt = self.tokenizer.apply_chat_template(
            list(map(asdict, lesson.prompt)),
            add_generation_prompt=True,
            enable_thinking=False,
            return_dict=False,
        )
        text = lesson.reply + self._ending * lesson.ends
        reply = self.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        start, end = lesson.masked
        return prompt, reply.input_ids, [b <= start or a >= end for a, b in reply.offset_mapping]

    @cached_property
    def _ending(self) -> str:
        """What its template puts after a reply."""
        talk = [{"role": "user", "content": "?"}, {"role": "assistant", "content": "¶"}]
        return str(self.tokenizer.apply_chat_template(talk, tokenize=False)).split("¶")[-1].strip()

    def save(self, folder: Path) -> None:
        """As a whole model, which transformers and vLLM load with no adapters. It is then spent."""
        self.network.merge_and_unload().save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
