import pytest

from correction import Problem, correct, refusal
from tests.correction.helpers import verdicts

PROBLEM = Problem("Solve 2x = 6")
HOSTILE = {
    "tower of powers": "9^9^9^9",
    "huge factorial": "1000000!",
    "nested brackets": "(" * 5000 + "1" + ")" * 5000,
    "unclosed brackets": "(" * 5000,
    "nested fractions": r"\frac{1}{" * 900 + "2" + "}" * 900,
    "run of signs": "-" * 5000 + "1",
    "long sum": "1+" * 4000 + "1",
    "long number": "9" * 9000,
    "huge degree": "(x + 1)^99999999",
    "python": "__import__('os')",
}
each_hostile = pytest.mark.parametrize("text", HOSTILE.values(), ids=HOSTILE)


@each_hostile
@pytest.mark.thorough
def test_a_hostile_step_is_unchecked_and_the_rest_is_still_marked(text):
    result = correct(PROBLEM, [f"x = {text}", "2x = 6", "x = 3"])
    assert verdicts(result) == "unchecked right right"


@each_hostile
@pytest.mark.thorough
def test_a_hostile_problem_or_key_blames_no_step(text):
    for problem in Problem(f"Work out {text[:9000]}"), Problem("How many?", answer=text[:9000]):
        assert correct(problem, ["I do not know"]).status in ("unsure", "refused")


def test_nothing_that_a_student_writes_is_run(tmp_path):
    code = f"__import__('pathlib').Path({str(tmp_path / 'ran')!r}).touch()"
    correct(Problem(f"Work out {code}", answer=code, reference=[code]), [code, f"x = {code}"])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("problem", "steps", "message"),
    [
        (Problem("a" * 10_001), [], "The problem has 10,001 characters, and the limit is 10,000."),
        (
            Problem("", answer="1" * 10_001),
            [],
            "The key has 10,001 characters, and the limit is 10,000.",
        ),
        (PROBLEM, ["x = 3"] * 201, "The solution has 201 steps, and the limit is 200."),
        (PROBLEM, ["a" * 20_001], "The solution has 20,001 characters, and the limit is 20,000."),
        (
            Problem("", reference=["1"] * 201),
            [],
            "The worked solution has 201 steps, and the limit is 200.",
        ),
    ],
)
def test_input_past_a_limit_is_refused_with_the_limit(problem, steps, message):
    result = correct(problem, steps)
    assert (result.status, result.message, result.steps) == ("refused", message, ())


def test_input_at_the_limits_is_taken():
    assert refusal(Problem("a" * 10_000), ["a" * 100] * 200) is None


def test_an_unknown_form_is_refused_by_name():
    result = correct(Problem("Solve 2x = 6", form="neat"), ["x = 3"])
    assert result.status == "refused"
    assert "'neat'" in result.message


@pytest.mark.parametrize("steps", [[], [""], ["   "], ["?"], ["\x00"]])
def test_an_empty_solution_is_unsure(steps):
    result = correct(PROBLEM, steps)
    assert (result.status, result.first_wrong) == ("unsure", None)


def test_running_out_of_time_leaves_every_step_unchecked(monkeypatch):
    monkeypatch.setattr("correction.records.budget.SECONDS", -1)
    result = correct(Problem("Solve 17x + 3 = 139"), ["17x = 142", "x = 142/17"])
    assert (result.status, verdicts(result)) == ("unsure", "unchecked unchecked")
    assert result.message == "Checking this solution took too long."
    assert result.timed_out
