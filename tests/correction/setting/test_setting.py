import pytest

from benchmarks.stand_in import stand_in
from correction import (
    TOPICS,
    Coverage,
    ModelError,
    Problem,
    appraise,
    connect,
    correct,
    draft_solution,
    suggest_topic,
)

PENS = "Mia has 4 packs of 6 pens and gives 9 away. How many are left?"
WORKED = ("4 × 6 = 24", "24 - 9 = 15")


@pytest.mark.parametrize(
    ("problem", "coverage"),
    [
        (Problem("Solve 3(x - 2) = 12"), Coverage.EVERY_STEP),
        (Problem(PENS, answer="15", reference=WORKED), Coverage.EVERY_STEP),
        (Problem(PENS, answer="15"), Coverage.ANSWER),
        (Problem(PENS), Coverage.NOTHING),
        (Problem("Prove that the sum of two odd numbers is even."), Coverage.NOTHING),
        (Problem("x" * 10_001), Coverage.NOTHING),
    ],
)
def test_it_says_how_much_it_can_check(problem, coverage):
    found = appraise(problem)
    assert (found.coverage, found.remarks) == (coverage, ())


@pytest.mark.parametrize(
    ("problem", "place", "reason"),
    [
        (Problem("Solve 2x = 6", answer="x = 4"), ("answer", 0), "own answer is x = 3"),
        (Problem(PENS, answer="16", reference=WORKED), ("answer", 0), "ends in 15"),
        (Problem(PENS, answer="15", reference=(WORKED[0], "24 - 9 = 14")), ("reference", 1), "15"),
        (Problem("Solve 2x = 6", reference=("2x = 6 +* ^", "x = 3")), ("reference", 0), "be read"),
        (Problem(PENS, answer="15 +* ^"), ("answer", 0), "be read"),
    ],
)
def test_it_points_at_the_faulty_line(problem, place, reason):
    (remark,) = appraise(problem).remarks
    assert (remark.field, remark.line) == place
    assert reason in remark.reason


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Solve 3(x - 2) = 12", "x = 6"),
        ("Solve x^2 - 5x + 6 = 0", "x = 2 or x = 3"),
        ("Work out 3/4 + 1/6", "11/12"),
        ("Factorise x^2 + 7x + 12", "(x + 3)(x + 4)"),
    ],
)
def test_it_solves_what_it_can_whatever_the_key_says(text, key):
    found = draft_solution(Problem(text, answer="99"))
    assert (found.answer, found.is_models_own) == (key, False)
    assert correct(Problem(text, answer=key), found.steps).status == "correct"


def test_a_word_problem_needs_a_model_whose_slips_are_put_right():
    assert draft_solution(Problem(PENS)) is None
    with stand_in(lambda _: "4 * 6 = 26\n26 - 9 = 17\nThe answer is 17.") as server:
        found = draft_solution(Problem(PENS), connect(server.url))
        disputed = draft_solution(Problem(PENS, answer="777"), connect(server.url))
    assert (found.answer, found.is_models_own, found.doubt) == ("15", True, None)
    assert "not the same as your key" in disputed.doubt
    assert "777" not in str([each["messages"] for each in server.requests])


def test_a_model_that_writes_nothing_is_an_error():
    with stand_in(lambda _: "") as server, pytest.raises(ModelError):
        draft_solution(Problem(PENS), connect(server.url))


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("Solve 3(x - 2) = 12", "Linear equations"),
        ("Solve x² - 5x + 6 = 0", "Quadratics"),
        ("Solve 2x + y = 7 and x - y = 2", "Simultaneous equations"),
        ("Solve -2x + 1 < 7", "Inequalities"),
        ("A coat is reduced by 15%.", "Percentages"),
        (PENS, None),
    ],
)
def test_a_topic_is_suggested_only_where_the_wording_shows_one(text, topic):
    assert suggest_topic(text) == topic
    assert topic in (*TOPICS, None)
