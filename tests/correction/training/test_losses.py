"""Each loss, against the same figure worked out a token at a time by plain transformers."""

from dataclasses import asdict, replace
from math import exp, log

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from correction.llm.protocol import Message
from correction.training import losses
from correction.training.policy import Lesson, Policy

SUM = Lesson((Message("user", "What is 2 + 3?"),), "2 + 3 = 6\nNo.\n2 + 3 = 5")
OTHER = Lesson((Message("user", "What is left of 19?"),), "None", ends=False)


@pytest.fixture
def policy(tiny, monkeypatch):
    """In full precision, and with adapters that have moved away from the base."""
    loaded = AutoTokenizer.from_pretrained(tiny), AutoModelForCausalLM.from_pretrained(tiny)
    monkeypatch.setattr("correction.training.policy.load", lambda _: loaded)
    policy = Policy(tiny, rank=2, seed=0)
    policy.adopt({name: torch.randn_like(x) / 8 for name, x in policy.weights.items()})
    return policy


def token_by_token(network, tokenizer, lesson, temperature=1):
    talk = list(map(asdict, lesson.prompt))
    so_far = tokenizer.apply_chat_template(talk, add_generation_prompt=True, return_dict=False)
    for token in tokenizer.encode(lesson.reply) + [tokenizer.eos_token_id] * lesson.ends:
        logits = network(torch.tensor([so_far])).logits[0, -1] / temperature
        yield logits[token] - logits.exp().sum().log()
        so_far.append(token)


def numbers(*arguments):
    return [each.item() for each in token_by_token(*arguments)]


def gradient(policy, loss):
    return torch.cat([x.flatten() for x in torch.autograd.grad(loss, [*policy.weights.values()])])


def test_imitation_is_the_negative_log_likelihood_whatever_shares_the_batch(policy):
    expected = [-sum(numbers(policy.network, policy.tokenizer, x)) for x in (SUM, OTHER)]
    assert losses.imitation(policy, [SUM, OTHER]).tolist() == pytest.approx(expected, rel=1e-4)
    assert losses.imitation(policy, [OTHER]).tolist() == pytest.approx(expected[1:], rel=1e-4)


def test_a_masked_step_is_read_but_gives_no_gradient(policy):
    masked = replace(SUM, masked=(0, len("2 + 3 = 6")))
    terms = list(token_by_token(policy.network, policy.tokenizer, SUM))
    expected = gradient(policy, -sum(terms[len("2 + 3 = 6") :]))
    found = gradient(policy, losses.imitation(policy, [masked, OTHER])[0])
    assert torch.allclose(found, expected, atol=1e-3)
    assert not torch.allclose(found, gradient(policy, losses.imitation(policy, [SUM])[0]), atol=0.1)

    nothing_else = replace(masked, reply="2 + 3 = 6", ends=False)
    assert not gradient(policy, losses.imitation(policy, [nothing_else])[0]).any()


def test_valuation_is_the_cross_entropy_of_saying_yes(policy):
    lesson = replace(OTHER, reply="Yes", value=0.75)
    (yes,) = map(exp, numbers(policy.network, policy.tokenizer, lesson))
    expected = -0.75 * log(yes) - 0.25 * log(1 - yes)
    assert losses.valuation(policy, [lesson]).item() == pytest.approx(expected, rel=1e-4)


def test_reinforcement_weighs_the_advantage_against_the_distance_from_the_base(policy, tiny):
    base = AutoModelForCausalLM.from_pretrained(tiny)
    ours, theirs = (numbers(x, policy.tokenizer, SUM, 0.7) for x in (policy.network, base))
    distance = sum(exp(b - a) - (b - a) - 1 for a, b in zip(ours, theirs, strict=True))
    lessons = [replace(SUM, value=-2, kl=0.1), replace(SUM, value=0, kl=1)]
    expected = [2 * sum(ours) + 0.1 * distance, distance]
    assert distance > 1
    assert losses.reinforcement(policy, lessons).tolist() == pytest.approx(expected, rel=1e-3)

    policy.reference = policy.snapshot()
    assert losses.reinforcement(policy, lessons)[1].item() == pytest.approx(0, abs=1e-6)


def test_an_advantage_is_over_the_mean_of_the_others():
    assert losses.advantages([1, 0, 0, 0.5]) == pytest.approx([5 / 6, -1 / 2, -1 / 2, 1 / 6])
    assert losses.advantages([1]) == [0]


def test_the_saved_model_has_the_adapters_in_it(policy, tmp_path):
    expected = numbers(policy.network, policy.tokenizer, OTHER)
    policy.save(tmp_path)
    saved = AutoModelForCausalLM.from_pretrained(tmp_path), AutoTokenizer.from_pretrained(tmp_path)
    assert numbers(*saved, OTHER) == pytest.approx(expected, rel=1e-3)
    assert not list(tmp_path.glob("adapter*"))
