"""A solution whose answer is wrong, and a model's replies as nodes of the search."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from correction import Assistant, Problem, correct
from correction.assisted import assisted, proposing
from correction.assisted.referral import Referral
from correction.brief import check
from correction.evidence.gathering import guides_for
from correction.explaining.report import report
from correction.llm import prompts
from correction.llm.marking import Opinion
from correction.search.draft import Review
from correction.search.tree import Budget
from tests.correction.assisted.scripted import (
    ASTRAY,
    BAKERY,
    MENDED,
    NO_MISTAKE,
    RIGHT,
    SOLVED,
    Scripted,
    mark,
    opinion,
    solver,
    told,
)
from tests.correction.helpers import changes, lines, mended, seeded

REST = MENDED.partition(" | ")[2]


def test_without_a_model_a_wrong_set_up_is_left_open():
    result = correct(Problem(BAKERY, answer="800"), lines(ASTRAY))
    assert (result.status, result.is_open, result.model) == ("flagged", True, None)


def test_one_good_reply_is_all_that_it_costs():
    result = mark(Scripted(RIGHT))
    assert (mended(result), changes(result)) == (MENDED, "kept fixed recomputed")
    assert (result.first_wrong, result.basis, result.is_open) == (1, "likely", False)
    assert (result.model.helped, result.model.requests) == (True, 1)


@pytest.mark.parametrize(
    "reply",
    [
        opinion(2, "Sold: 180 - 20 = 150 | Five days: 150 × 5 = 750"),
        opinion(2, "Sold: 180 - 20 = 160 | Five days: 160 × 5 = 900"),
        opinion(2, "Sold: 180 - 20 = 160 | Five days: 200 × 5 = 1000"),
        opinion(2, "Sold: 180 - 20 = 160"),
        opinion(3, REST),
        opinion(1, MENDED),
        opinion(1, f"She makes 15*12 = 180 | {REST}"),
        f"Here it is:\n```json\n{RIGHT}\n```",
    ],
    ids=[
        "a slip",
        "a later slip",
        "a stale line",
        "one line",
        "late",
        "early",
        "reworded",
        "fenced",
    ],
)
def test_a_right_diagnosis_is_finished_exactly(reply):
    result = mark(Scripted(reply))
    assert (mended(result), result.first_wrong, result.model.requests) == (MENDED, 1, 1)


@pytest.mark.parametrize(
    "reply",
    [
        opinion(2, "800"),
        opinion(2, "The answer is 800."),
        opinion(3, "Five days: 200 × 5 = 800"),
        opinion(3, "Five days: 400 × 2 = 800"),
        opinion(3, "Five days: 200 × 5 = 1000 | so really 800"),
        opinion(2, "Sold: 180 - 20 = 160 | Five days: 160 × 6 = 960").replace(
            "180 - 20", "180 - 30"
        ),
        opinion(1, "800"),
        opinion(2, "Sold: \\frac{180 - 20 = 160 | so {800"),
        opinion(2, "Sold: 20 - 180 = 160 | Five days: 160 × 5 = 800"),
        opinion(9, REST),
        NO_MISTAKE,
        '{"line": true, "repair": 3}',
        "[" * 5000,
        "",
        opinion(2, "\x00 }{ $$ \\frac{ 9^9^9^9"),
    ],
)
def test_reaching_the_key_is_not_enough(reply):
    result = mark(Scripted(reply))
    assert (result.status, result.correction) == ("flagged", ())


@pytest.mark.parametrize("line", ["400 × 2 = 800", "200 × 4 = 800", "200 × 5 - 200 = 800"])
def test_a_model_that_has_seen_the_answer_cannot_bend_the_last_sum_to_it(line):
    model, worked = Scripted(opinion(3, f"Five days: {line}")), SOLVED.splitlines()
    problem = Problem(BAKERY, answer="800", reference=worked)
    checked = check(problem, lines(ASTRAY))
    found = Review(checked)
    referral = Referral(
        problem, checked, guides_for(checked, problem, ()), found, report(found), exact_moves=False
    )
    assert assisted(referral, Assistant(model, sends_worked=True)).status == "flagged"
    assert assisted(referral, Assistant(Scripted(RIGHT), sends_worked=True)).status == "corrected"


def test_nor_can_it_go_on_from_the_worked_solution_under_the_students_mistake():
    problem = Problem(
        "Find the center and radius of the circle x^2 + y^2 - 8x + 6y - 11 = 0.",
        answer="center (4, -3), radius 6",
        reference=["(x - 4)^2 + (y + 3)^2 = 36", "Center (4, -3), radius 6"],
    )
    working = ["(x-4)² + (y+3)² = 11", "center (4, -3)", "r = √11"]
    model = Assistant(Scripted(opinion(3, "r = √36 = 6")), sends_worked=True)
    result = correct(problem, working, model=model)
    assert working[0] not in [line.text for line in result.correction]


def test_what_was_proved_never_reaches_the_model():
    model = Scripted(RIGHT)
    assert mark(model, "2x = 8 | x = 4", "4", "Solve 2x + 1 = 9").basis == "proved"
    assert mark(model, "2x = 10 | x = 5", "4", "Solve 2x + 1 = 9").status == "corrected"
    assert model.requests == []


def test_a_correction_with_words_that_no_check_can_vouch_for_is_the_models_own():
    result = mark(Scripted(opinion(2, REST.replace("Sold", "Sold, less the cafe's"))))
    assert (result.status, result.is_models_own) == ("corrected", True)


def test_one_that_was_all_checked_is_not():
    result = mark(Scripted(RIGHT))
    assert (result.status, result.is_models_own) == ("corrected", False)


def test_the_engines_own_cause_is_not_replaced_by_the_models_sentence():
    assert "adds where it should subtract" in mark(Scripted(RIGHT)).explanation


def test_feedback_never_gives_the_answer_away():
    model = Scripted(opinion(2, "x + 1 = 5 | x = 4"))
    mark(model, "I tried some | sin(x) + 5 = 30x | x = 5", "17", "Solve 3x + 6 = 2x + 23")
    assert len(model.requests) > 1
    assert not any("17" in told(request) for request in model.requests)


def test_feedback_can_rescue_a_reply():
    def say(request):
        return (
            RIGHT if "not reach the right answer" in told(request) else opinion(3, "200 × 7 = 1400")
        )

    assert mended(mark(Scripted(say))) == MENDED


def test_feedback_stops_after_three_rounds(monkeypatch):
    monkeypatch.setattr(proposing, "Budget", lambda enough, *_: Budget(enough, attempts=40))
    model = solver("15 * 77 = 1155")
    mark(model, tokens=20_000)
    assert max(told(request).count("That is not right") for request in model.requests) == 3


def test_a_further_branch_points_at_the_likeliest_line():
    model = Scripted(lambda r: RIGHT if "probably on line" in told(r) else NO_MISTAKE)
    assert mended(mark(model)) == MENDED


def test_the_branches_are_as_many_as_the_tokens_allow():
    def spent(tokens):
        return mark(Scripted("1 + 1 = 2 and " * 30), tokens=tokens).model

    few, many = spent(700), spent(6000)
    assert 1 < few.requests < many.requests
    assert (few.completion_tokens <= 700, many.completion_tokens <= 6000) == (True, True)


def test_the_entropy_gate_draws_a_doubtful_sample_again():
    def model():
        return Scripted(lambda r: RIGHT if r.seed > 100 else "No.", lambda r: 2.0 * (r.seed == 1))

    assert mark(model()).status == "flagged"
    assert mark(model(), entropy_gate=1).status == "corrected"


@pytest.mark.parametrize(("score", "status"), [(0.9, "corrected"), (0.1, "flagged")])
def test_a_served_process_reward_can_reject_a_repair(score, status):
    scorer = SimpleNamespace(scores=lambda problem, steps, seconds: [score] * len(steps))
    assert mark(Scripted(RIGHT), scorer=scorer).status == status


@pytest.mark.parametrize(
    "reply",
    [
        SOLVED,
        SOLVED.replace("180", "170").replace("160", "150").replace("800", "750"),
        f"15 * 20 = 300\n{prompts.RETRACTION} Read it again.\n{SOLVED}",
    ],
    ids=["sound", "with a slip", "with a step taken back"],
)
def test_with_no_worked_solution_the_models_own_guides_the_exact_moves(reply):
    assert mended(mark(solver(reply))) == MENDED


def test_a_solution_with_nothing_of_the_students_is_offered_apart():
    result = mark(solver(SOLVED), "20 ÷ 5 = 4 | 4 + 3 = 7")
    assert (result.status, result.correction) == ("flagged", ())
    assert "\n".join(result.another_way) == SOLVED


@pytest.mark.parametrize(
    ("problem", "key", "working", "reply", "feedback"),
    [
        (BAKERY, "800", ASTRAY, "15 * 77 = 1155", "it has no 77"),
        (BAKERY, "800", ASTRAY, "20 * 5 = 100\n100 * 8 = 800", "you have not used its 15"),
        (BAKERY, "800", ASTRAY, "The answer is 800.", "Write out the calculations"),
    ],
)
def test_feedback_on_its_own_solution_fits_the_mistake(problem, key, working, reply, feedback):
    model = solver(reply)
    assert mark(model, working, key, problem).another_way == ()
    assert any(feedback in request.messages[-1].content for request in model.requests)


SCHOOL = Path(__file__).parents[1] / "cases/school.jsonl"
CASES = [json.loads(line) for line in SCHOOL.read_bytes().splitlines()]


@pytest.mark.thorough
@seeded(15)
@given(
    st.sampled_from(CASES),
    st.booleans(),
    st.sampled_from(["own", "fixed", "other"]),
    st.integers(0, 4),
)
def test_a_model_never_overturns_what_was_proved(case, has_key, source, line):
    says = {"own": case["steps"], "fixed": case.get("fixed") or [], "other": ["2 + 3 = 5"]}[source]
    reply = Opinion(line - 1 if line else None, "It is so.", tuple(says[max(line - 1, 0) :]))
    model = Assistant(Scripted(reply.as_reply()))
    problem = Problem(case["problem"], answer="7654" if has_key else None)
    exact, helped = correct(problem, case["steps"]), correct(problem, case["steps"], model=model)
    for before, after in zip(exact.steps, helped.steps, strict=True):
        assert after.basis != "proved" or before.basis == "proved"
        if before.basis == "proved" and before.verdict != "carried":
            assert (after.basis, after.verdict) == ("proved", before.verdict)
    if exact.basis == "proved":
        assert helped.first_wrong == exact.first_wrong
        assert helped.status in (exact.status, "corrected")
