import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from correction import Assistant, Problem, correct
from correction.llm import prompts
from tests.correction.assisted.scripted import (
    ASTRAY,
    BAKERY,
    MENDED,
    RIGHT,
    Scripted,
    fair_judge,
    is_judging,
    mark,
    told,
)
from tests.correction.helpers import changes, lines, mended, seeded, verdicts


def test_without_a_model_a_wrong_set_up_is_left_open():
    result = correct(Problem(BAKERY, answer="800"), lines(ASTRAY))
    assert (result.status, result.is_open, result.model) == ("flagged", True, None)


def test_a_proposal_mends_the_solution_in_the_students_words():
    result = mark(Scripted(RIGHT))
    assert mended(result) == MENDED
    assert (result.first_wrong, result.basis, result.is_open) == (1, "likely", False)
    assert (result.model.helped, result.model.requests, result.model.entropy) == (True, 8, 0.5)


def test_the_models_arithmetic_is_put_right():
    slipped = RIGHT.replace("180", "170").replace("160", "150").replace("800", "750")
    assert mended(mark(Scripted(slipped))) == MENDED


def test_the_model_goes_on_from_the_students_sound_steps():
    def say(request):
        fits = request.opening == "Baked: 15 × 12 = 180"
        return "\nSold: 180 - 20 = 160\nFive days: 160 × 5 = 800" if fits else "I cannot."

    assert mended(mark(Scripted(say))) == MENDED


def test_what_the_exact_checks_settle_never_reaches_the_model():
    model = Scripted(RIGHT)
    assert mark(model, MENDED).status == "correct"
    assert mark(model, "15 × 12 = 170 | 170 - 20 = 150 | 150 × 5 = 750").status == "corrected"
    assert model.requests == []


def test_the_model_is_never_told_the_key():
    model = Scripted("15 * 12 = 180\nThe answer is 180.")
    assert mark(model).status == "flagged"
    assert len(model.requests) > 8
    assert not any("800" in told(request) for request in model.requests)


@pytest.mark.parametrize(
    "reply",
    [
        "The answer is 800.",
        "400 * 2 = 800\nThe answer is 800.",
        "15 * 12 = 180\nThe answer is 800.",
        "15 * 12 = 800\nThe answer is 800.",
        "",
        "\x00 }{ $$ \\frac{ 9^9^9^9",
    ],
)
def test_reaching_the_key_is_not_enough(reply):
    result = mark(Scripted(reply))
    assert (result.status, result.correction, result.another_way) == ("flagged", (), ())


def test_a_solution_with_nothing_of_the_students_is_offered_apart():
    result = mark(Scripted(RIGHT), "20 ÷ 5 = 4 | 4 + 3 = 7")
    assert (result.status, result.correction) == ("flagged", ())
    assert "\n".join(result.another_way) == RIGHT


def test_a_kept_step_that_the_answer_does_not_need_is_not_kept():
    def say(request):
        return "\n180 - 20 = 160\n160 × 5 = 800" if "200" in request.opening else "No."

    result = mark(Scripted(say))
    assert (result.status, result.first_wrong) == ("corrected", 1)
    assert "200" not in mended(result)


@pytest.mark.parametrize(
    ("problem", "key", "working", "reply", "feedback"),
    [
        (BAKERY, "800", ASTRAY, "15 * 12 = 180\nThe answer is 180.", "Read all of the problem"),
        (BAKERY, "800", ASTRAY, "15 * 77 = 1155", "it has no 77"),
        (
            "A triangle has a base of 14 cm and a height of 5 cm. Find its area.",
            "35",
            "14 + 5 = 19 | 19 + 3 = 22",
            "Area = 14 * 5 = 70",
            "area of a triangle is",
        ),
    ],
)
def test_feedback_fits_the_mistake(problem, key, working, reply, feedback):
    model = Scripted(reply)
    mark(model, working, key, problem)
    assert any(feedback in request.messages[-1].content for request in model.requests)


def test_feedback_can_rescue_a_proposal():
    def say(request):
        return RIGHT if "That is not right" in told(request) else "15 * 12 = 180"

    assert mended(mark(Scripted(say))) == MENDED


def test_feedback_stops_after_three_rounds(monkeypatch):
    from correction.assisted import proposing
    from correction.search.tree import Budget

    monkeypatch.setattr(proposing, "BUDGET", Budget(0.88, attempts=40, width=1))
    model = Scripted("15 * 77 = 1155")
    mark(model)
    assert max(told(request).count("That is not right") for request in model.requests) == 3


def test_several_leaves_expand_at_once():
    model = Scripted("15 * 12 = 180")
    mark(model)
    assert [len(batch) for batch in model.batches[:2]] == [8, 8]


def test_the_budget_of_tokens_is_kept():
    model = Scripted("1 + 1 = 2 and " * 40)
    assert mark(model, tokens=1000).model.completion_tokens <= 1000
    assert model.requests


def test_the_entropy_gate_draws_a_doubtful_sample_again():
    def model():
        return Scripted(lambda r: RIGHT if r.seed > 100 else "No.", lambda r: 2.0 * (r.seed == 1))

    assert mark(model()).status == "flagged"
    assert mark(model(), entropy_gate=1).status == "corrected"


def test_a_served_process_reward_can_reject_a_proposal():
    class Scorer:
        def __init__(self, score):
            self.scores = lambda problem, steps, seconds: [score] * len(steps)

    assert mark(Scripted(RIGHT), scorer=Scorer(0.9)).status == "corrected"
    assert mark(Scripted(RIGHT), scorer=Scorer(0.1)).status == "flagged"


@pytest.mark.parametrize(("score", "times"), [(1, 1), (0.1, 4)])
def test_the_same_sums_in_other_words_are_followed_up_until_they_mend_it(score, times):
    scored = []

    def scores(problem, steps, seconds):
        scored.append(" | ".join(steps))
        return [score] * len(steps)

    def say(request):
        is_fresh = len(request.messages) == 4 and "attempt" not in told(request)
        verb = ("makes", "bakes", "prepares", "has")[request.seed % 4]
        return RIGHT.replace("makes", verb) if is_fresh else ""

    mark(Scripted(say), scorer=SimpleNamespace(scores=scores))
    assert scored.count(MENDED) == times


PROOF = "Prove that the sum of two odd numbers is even."
FAULTY = (
    "Call the numbers 2a + 1 and 2b + 1. | Their sum is a multiple of four. | So the sum is even."
)


def test_a_proof_is_mended_only_with_steps_that_the_judge_accepts():
    def prover(step):
        judge = fair_judge("multiple of four", "obvious")
        return Scripted(lambda r: judge(r) if is_judging(r) else f"\n{step}\nSo the sum is even.")

    result = mark(prover("Their sum is a multiple of two."), FAULTY, None, PROOF)
    assert mended(result) == FAULTY.replace("four", "two")
    assert (changes(result), result.first_wrong) == ("kept fixed kept", 1)
    result = mark(prover("It is obvious."), FAULTY, None, PROOF)
    assert (result.status, verdicts(result)) == ("flagged", "right wrong unchecked")


SCHOOL = Path(__file__).parents[1] / "cases/school.jsonl"
CASES = [json.loads(line) for line in SCHOOL.read_bytes().splitlines()]


@pytest.mark.thorough
@seeded(15)
@given(
    st.sampled_from(CASES),
    st.booleans(),
    st.sampled_from(["own", "fixed", "other"]),
    st.text("=", max_size=1),
)
def test_a_model_never_overturns_what_was_proved(case, has_key, source, doubted):
    says = {"own": case["steps"], "fixed": case.get("fixed") or [], "other": ["2 + 3 = 5"]}[source]
    judge = fair_judge(doubted or "nothing")
    model = Assistant(Scripted(lambda r: judge(r) if is_judging(r) else "\n".join(["", *says])))
    problem = Problem(case["problem"], answer="7654" if has_key else None)
    exact, helped = correct(problem, case["steps"]), correct(problem, case["steps"], model=model)
    for before, after in zip(exact.steps, helped.steps, strict=True):
        assert (before.basis == "proved") == (after.basis == "proved")
        assert before.basis != "proved" or before.verdict == after.verdict
    if exact.status in ("corrected", "flagged"):
        assert helped.status in (exact.status, "corrected")


def test_an_answer_that_does_without_a_number_the_student_used_is_not_trusted():
    model = Scripted("20 * 5 = 100\n100 * 8 = 800\nThe answer is 800.")
    result = mark(model)
    assert (result.status, result.another_way) == ("flagged", ())
    assert any("you have not used its 15" in told(request) for request in model.requests)


@pytest.mark.parametrize(
    ("kept", "reply"),
    [
        (1, "\nSold: 180 * 20 = 3600\n{0} Not 180 * 20 = 7.\n{1}"),
        (2, "\n{0} She keeps them. Read it again.\n{1}"),
    ],
    ids=["its own step", "the student's step"],
)
def test_a_tuned_model_can_take_a_step_back(kept, reply):
    theirs, mended = lines(ASTRAY), lines(MENDED)

    def say(request):
        goes_on = request.opening == "\n".join(theirs[:kept])
        return reply.format(prompts.RETRACTION, "\n".join(mended[1:])) if goes_on else "Hmm."

    assert [line.text for line in mark(Scripted(say)).correction] == list(mended)
