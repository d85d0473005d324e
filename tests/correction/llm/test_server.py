"""The client, against replies that real servers gave, and against their faults."""

import json
import threading
from pathlib import Path

import pytest

from benchmarks.stand_in import stand_in
from correction import ModelError, Problem, connect, correct
from correction.llm.connection import OPTIONAL, is_nearby
from correction.llm.protocol import Message, Request
from correction.rows import correct_rows
from tests.correction.assisted.scripted import ASTRAY, BAKERY, MENDED, RIGHT
from tests.correction.helpers import lines, mended

RECORDED = json.loads(Path(__file__).with_name("recorded.json").read_bytes())
QUESTION = Message("user", "Tom has 3 bags of 4 apples. How many apples has he?")


def mark(server, **options):
    return correct(
        Problem(BAKERY, answer="800"), lines(ASTRAY), model=connect(server.url, **options)
    )


@pytest.mark.parametrize("name", RECORDED)
def test_a_real_servers_reply_is_read(name):
    request = Request((QUESTION, Message("assistant", "Tom has")), max_tokens=3, wants_chances=True)
    with stand_in(lambda _: (200, json.dumps(RECORDED[name]).encode())) as server:
        (reply,) = connect(server.url).model.complete([request], 60)
    assert reply.text.strip().startswith("3")
    assert (reply.completion_tokens, reply.is_cut_short) == (3, True)
    assert 0 < reply.entropy < 3
    (sent,) = server.requests
    assert (sent["continue_final_message"], sent["add_generation_prompt"]) == (True, False)
    assert (sent["top_logprobs"], sent["model"]) == (20, "stand-in")


@pytest.mark.parametrize("name", RECORDED)
def test_a_tuned_scorer_takes_its_chance_of_yes_from_a_real_servers_reply(name):
    reply = json.dumps(RECORDED[name]).replace('"token": " a"', '"token": "Yes"', 1)
    with stand_in(lambda _: (200, reply.encode())) as server:
        scorer = connect(server.url, scorer=f"tuned:{server.url}").scorer
        scores = scorer.scores("?", ["one", "two"], 60)
    assert scores == pytest.approx([0.0803 if name == "llama-server" else 0.0358] * 2, abs=1e-4)


def test_a_server_mends_a_solution():
    with stand_in(lambda _: RIGHT) as server:
        result = mark(server)
    assert (mended(result), result.model.name) == (MENDED, "stand-in")


@pytest.mark.parametrize(
    ("response", "trouble"),
    [
        ((500, b"{}"), "error 500"),
        ((400, b'{"error": {"message": "too long"}}'), "error 400"),
        ((429, b"{}"), "too busy"),
        ((401, b"{}"), "API key"),
        ((200, b"<html>Sign in to the network</html>"), "could not be understood"),
        ((200, b"[" * 5000), "could not be understood"),
        ((200, b"[]"), "could not be understood"),
        ((200, b'{"choices": []}'), "could not be understood"),
        ((200, b'{"choices": [{"message": {"content": 7}}]}'), "could not be understood"),
        ((200, b'{"choices": [{"message": {"content": null}}]}'), "no working"),
        ("the the the the", "no working"),
    ],
)
def test_a_fault_costs_only_the_models_help(response, trouble):
    with stand_in(lambda _: response) as server:
        result = mark(server)
    assert trouble in result.model.trouble
    exact = correct(Problem(BAKERY, answer="800"), lines(ASTRAY))
    assert (result.status, result.steps, result.model.helped) == ("flagged", exact.steps, False)


def test_a_server_that_is_down_says_so():
    with stand_in(lambda _: RIGHT) as server:
        pass
    assert "could not be reached" in mark(server).model.trouble


def test_a_slow_server_is_given_up_on():
    released = threading.Event()
    with stand_in(lambda _: str(released.wait(60))) as server:
        assert "too long" in mark(server, seconds=0.3).model.trouble
        released.set()


def test_a_request_that_takes_too_long_is_not_sent_again():
    released = threading.Event()
    with stand_in(lambda _: str(released.wait(60))) as server:
        with pytest.raises(ModelError, match="too long"):
            connect(server.url, seconds=2).check()
        released.set()
    assert len(server.requests) == 1


def test_a_pause_that_would_outlast_the_budget_is_not_taken():
    with stand_in(lambda _: (429, b"{}")) as server:
        server.pause_ms = 50_000
        with pytest.raises(ModelError, match="too busy"):
            connect(server.url, seconds=40).check()
    assert len(server.requests) == 1


FULL = Request((QUESTION,), 24, shape='{"type": "object"}', wants_chances=True)


@pytest.mark.parametrize("field", OPTIONAL)
def test_a_field_that_the_server_refuses_is_not_sent_again(field):
    refusal = json.dumps({"error": {"message": f"Unsupported parameter: '{field}'"}}).encode()
    with stand_in(lambda sent: (400, refusal) if field in sent else "12") as server:
        model = connect(server.url).model
        assert [model.complete([FULL], 60)[0].text for _ in range(2)] == ["12", "12"]
    assert [field in sent for sent in server.requests] == [True, False, False]
    last = server.requests[-1]
    assert last.get("max_tokens", last.get("max_completion_tokens")) == 24


def test_a_refusal_that_names_no_field_is_got_round_too():
    with stand_in(lambda sent: (422, b"{}") if "reasoning_effort" in sent else "12") as server:
        assert connect(server.url).model.complete([FULL], 60)[0].text == "12"
    assert server.requests[-1]["response_format"]["json_schema"]["schema"] == {"type": "object"}


def test_a_prompt_that_is_refused_costs_the_next_one_no_field():
    with stand_in(lambda sent: (400, b"{}") if "Tom" in str(sent) else "56") as server:
        model = connect(server.url)
        with pytest.raises(ModelError, match="error 400"):
            model.model.complete([FULL], 60)
        model.check()
    assert "chat_template_kwargs" in server.requests[-1]


def test_a_solution_is_marked_with_structured_output_and_no_probabilities():
    with stand_in(lambda _: RIGHT) as server:
        mark(server)
    (sent,) = server.requests
    assert (sent["response_format"]["type"], "logprobs" in sent) == ("json_schema", False)


@pytest.mark.parametrize("opening", ["<think>\n", ""])
def test_thinking_is_turned_off_and_any_that_comes_is_left_out(opening):
    with stand_in(lambda _: f"{opening}7 × 8 is 54? No.\n</think>\n\n56") as server:
        assert connect(server.url).check() == "56"
    (sent,) = server.requests
    assert (sent["chat_template_kwargs"], sent["reasoning_effort"]) == (
        {"enable_thinking": False},
        "none",
    )


@pytest.mark.parametrize(
    "message", [{"content": "<think>Hmm"}, {"content": "", "reasoning": "Hmm"}, {"content": None}]
)
def test_a_model_that_must_think_is_given_room_for_it(message):
    cut_short = json.dumps({"choices": [{"message": message, "finish_reason": "length"}]}).encode()
    with stand_in(lambda sent: RIGHT if sent["max_tokens"] > 2000 else (200, cut_short)) as server:
        model = connect(server.url)
        assert model.check() == RIGHT
        assert mended(correct(Problem(BAKERY, answer="800"), lines(ASTRAY), model=model)) == MENDED
    assert len(server.requests) == 3


def test_a_server_that_will_not_go_on_from_half_a_reply_is_asked_to_in_words():
    request = Request((QUESTION, Message("assistant", "Tom has")), 8)
    with stand_in(
        lambda x: "12" if x["messages"][-1]["role"] == "user" else (400, b"{}")
    ) as server:
        assert connect(server.url).model.complete([request], 60)[0].text == "12"


def test_work_for_a_server_on_this_machine_does_not_go_through_a_proxy(monkeypatch):
    with stand_in(lambda _: "proxy") as proxy, stand_in(lambda _: "56") as server:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        assert connect(server.url).check() == "56"
    assert not proxy.requests


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("localhost", True),
        ("[::1]", True),
        ("10.0.0.7", True),
        ("vllm", True),
        ("a.example", False),
    ],
)
def test_only_a_distant_server_may_be_reached_by_a_proxy(host, expected):
    assert is_nearby(f"http://{host}:8000/v1") is expected


def test_a_passing_rate_limit_is_waited_out():
    refusals = [(429, b"{}")] * 2
    with stand_in(lambda _: refusals.pop() if refusals else RIGHT) as server:
        assert mended(mark(server)) == MENDED


def test_only_the_key_that_was_given_is_sent(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-service")
    with stand_in(lambda _: "56") as server:
        connect(server.url).check()
        connect(server.url.removesuffix("/v1"), api_key="ours").check()
    assert [r["authorization"] for r in server.requests] == ["Bearer none", "Bearer ours"]
    assert {r["path"] for r in server.requests} == {"/v1/chat/completions"}


def test_a_process_reward_model_scores_each_step():
    pooled = json.dumps({"data": [{"data": [[0.1, 0.9], [0.75, 0.25]]}]}).encode()
    with stand_in(lambda _: (200, pooled)) as server:
        scorer = connect(server.url, scorer=server.url).scorer
        assert scorer.scores("Why?", ["a", "b"], 60) == [0.9, 0.25]
        with pytest.raises(ModelError):
            scorer.scores("Why?", ["a"], 60)
    sent = server.requests[0]
    assert (sent["path"], sent["task"]) == ("/pooling", "token_classify")
    assert sent["messages"][-1]["content"] == "a<extra_0>b<extra_0>"


def test_many_solutions_share_the_server():
    """No request is answered until 32 are in flight."""
    crowd = threading.Event()

    def respond(_):
        if len(server.requests) >= 32:
            crowd.set()
        return RIGHT if crowd.wait(30) else (400, b"{}")

    problems = [BAKERY.replace("A baker", f"Baker {'A' * n}") for n in range(1, 33)]
    rows = [{"problem": each, "answer": "800", "steps": lines(ASTRAY)} for each in problems]
    with stand_in(respond) as server:
        sent = [json.dumps(row).encode() for row in rows]
        results = list(correct_rows(sent, connect(server.url, seconds=30)))
    assert [result["status"] for result in results] == ["corrected"] * 32


@pytest.mark.parametrize("setting", ["", "hf:", "localhost:8000", "http://", "http://a:b"])
def test_a_setting_that_cannot_work_is_refused(setting):
    with pytest.raises(ModelError, match="A model is none"):
        connect(setting)
