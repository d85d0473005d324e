"""The transformers back end, on a real model, which is downloaded the first time."""

from dataclasses import replace

import pytest

from correction import ModelError, Problem, connect, correct
from correction.assisted import asking
from correction.llm import prompts
from correction.llm.protocol import Request
from tests.correction.assisted.scripted import ASTRAY, BAKERY
from tests.correction.helpers import lines

NAME = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"
APPLES = "Tom has 3 bags of 4 apples. How many apples has he?"
REQUESTS = [
    Request(prompts.solving(APPLES), 10),
    Request(prompts.solving(APPLES, kept=["There are 3 bags."]), 6),
    Request(prompts.solving(BAKERY), 12, temperature=0.7, seed=1),
]


@pytest.fixture(scope="module")
def model():
    assistant = connect(NAME, seconds=600)
    assistant.check()
    return assistant.model


def test_a_batch_gives_what_transformers_gives_for_each_request_alone(model):
    for request, reply in zip(REQUESTS[:2], model.complete(REQUESTS, 600), strict=False):
        prompt = model._tokenizer.apply_chat_template(
            [vars(message) for message in request.messages],
            continue_final_message=bool(request.opening),
            add_generation_prompt=not request.opening,
            return_tensors="pt",
        ).to(model._model.device)
        output = model._model.generate(**prompt, max_new_tokens=request.max_tokens, do_sample=False)
        written = output[0, reply.prompt_tokens :]
        assert reply.text == model._tokenizer.decode(written, skip_special_tokens=True)
        assert 0 < reply.entropy < 3


def test_a_seed_fixes_a_sample(model):
    samples = [replace(REQUESTS[2], seed=seed, temperature=1.5) for seed in (1, 1, 2)]
    first, same, other = (reply.text for reply in model.complete(samples, 600))
    assert first == same != other


def test_a_shared_prefix_is_read_once(model):
    read = []
    embedding = model._model.get_input_embeddings()
    model.complete([REQUESTS[0]], 600)
    with embedding.register_forward_hook(lambda _, tokens, __: read.append(tokens[0].numel())):
        replies = model.complete(
            [replace(REQUESTS[2], max_tokens=1, seed=n) for n in range(4)], 600
        )
    assert sum(read) < replies[0].prompt_tokens


def test_it_is_loaded_once(model):
    assert connect(NAME).model is model


def test_it_takes_part_in_a_correction_within_its_budget(model, monkeypatch):
    monkeypatch.setattr(asking, "room_for", lambda _: 16)
    assistant = connect(NAME, tokens=40, seconds=600)
    result = correct(Problem(BAKERY, answer="800"), lines(ASTRAY), model=assistant)
    assert result.status in ("flagged", "corrected")
    assert 0 < result.model.completion_tokens <= 40
    assert (result.model.trouble, result.model.name) == (None, NAME[3:])


def test_too_long_a_prompt_fails_alone(model):
    with pytest.raises(ModelError, match="too long"):
        model.complete([Request(prompts.solving("1 " * 9000), 1)], 600)
    assert model.complete([REQUESTS[1]], 600)[0].text


def test_a_model_that_cannot_be_loaded_says_so(tmp_path):
    with pytest.raises(ModelError, match="could not be run"):
        connect(f"hf:{tmp_path}").check()
