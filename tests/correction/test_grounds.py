import pytest

from correction import Problem, as_correction, correct

PENCILS = "There are 14 boxes of 24 pencils. 9 are given to each of 31 students. How many are left?"
WORKED = ("14 × 24 = 336", "9 × 31 = 279", "336 - 279 = 57")


@pytest.mark.parametrize(
    ("problem", "step", "grounds"),
    [
        (
            "Solve 3(x - 2) = 12",
            "3x - 2 = 12",
            "x = 6 fits the problem, but not this line: "
            "there the left side is 16 and the right side is 12.",
        ),
        (
            "Expand (x + 3)^2",
            "(x + 3)^2 = x^2 + 9",
            "With x = 2, the left side is 25 and the right side is 13.",
        ),
        (
            "Work out 6 × 3",
            "6 × 3 = 16",
            "Worked out, the left side is 18 and the right side is 16.",
        ),
        ("Solve 2x < 6", "2x - 1 < 1", "x = 1 fits the problem, but not this line"),
        ("Solve 3(x - 2) = 12", "3x = 18", "It holds at the problem's solutions."),
    ],
)
def test_a_proved_verdict_gives_its_values(problem, step, grounds):
    assert correct(Problem(problem), [step]).steps[0].grounds.startswith(grounds)


def test_a_likely_verdict_says_what_it_was_compared_with():
    result = correct(
        Problem(PENCILS, answer="57", reference=WORKED), [*WORKED[:2], "336 + 279 = 615"]
    )
    assert result.steps[2].grounds == "It was compared with the worked solution."
    assert (result.own_answer, result.has_working) == ("615", True)


@pytest.mark.parametrize(
    ("step", "reading"), [("1/2x = 3", "(1/2) × x = 3"), ("1/2x = 1/12", "1/(2 × x) = 1/12")]
)
def test_the_reading_of_an_ambiguous_line_is_spelled_out(step, reading):
    assert correct(Problem("Solve x + 1 = 7"), [step]).steps[0].reading == reading


@pytest.mark.parametrize("steps", [[], ["I do not know."]])
def test_no_working_can_be_set_beside_a_classmates(steps):
    result = correct(Problem(PENCILS, answer="57"), steps, classmates=[WORKED])
    assert (result.status, result.has_working) == ("unsure", False)


def test_a_teachers_correction_is_lined_up_with_the_steps():
    lines = as_correction(["3x = 18", "x = 5"], ["3x = 18", "x = 6", "Check: 18 = 18"])
    assert [(x.change, x.source, x.marked) for x in lines] == [
        ("kept", 0, ()), ("fixed", 1, ((4, 5),)), ("added", None, ()),
    ]  # fmt: skip
