import pytest
from hypothesis import given
from hypothesis import strategies as st

from correction import split_steps


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("", []),
        (" \n\t\n", []),
        ("3x = 18\nx = 6", ["3x = 18", "x = 6"]),
        ("  3x = 18  \r\n\r\n\r\nx = 6\r", ["3x = 18", "x = 6"]),
        (r"3x = 18 \\ x = 6", ["3x = 18", "x = 6"]),
        (r"3x &= 18 \\[2pt] x &= 6", ["3x = 18", "x = 6"]),
        (r"\begin{aligned} 3x &< 18 \\ x &< 6 \end{aligned}", ["3x < 18", "x < 6"]),
        (r"$\begin{aligned} 3x &= 18 \\ &= 6 \end{aligned}$", ["3x = 18", "= 6"]),
        (r"So $3x = 18 \\ x = 6$ here", ["So $3x = 18$", "$x = 6$ here"]),
        ("\\[\n\\begin{align*}\n3x &= 18 \\\\\nx &= 6\n\\end{align*}\n\\]", ["3x = 18", "x = 6"]),
        ("$$\n3x = 18\n$$\n$$x = 6$$", ["$$3x = 18$$", "$$x = 6$$"]),
        ("It is 2.5 × 4 = 10. So 10 + 1.5 = 11.5.", ["It is 2.5 × 4 = 10.", "So 10 + 1.5 = 11.5."]),
        ("she has 3 + 4 = 7. 7 - 2 = 5 are left", ["she has 3 + 4 = 7.", "7 - 2 = 5 are left"]),
        ("How many are left? 9 - 4 = 5", ["How many are left?", "9 - 4 = 5"]),
        ("One is $3. Two are $6.", ["One is $3.", "Two are $6."]),
        ("x = 6. y = 2", ["x = 6.", "y = 2"]),
        ("It is 5 cm. So the area is 25", ["It is 5 cm.", "So the area is 25"]),
    ],
)
def test_text_is_split_into_steps(text, steps):
    assert split_steps(text) == steps


@pytest.mark.parametrize(
    "step",
    [
        "Mr. Lee has approx. 3.5 kg, i.e. 3500 g",
        "It is 5 cm. long",
        "From eq. (2), x = 6",
        "1. 3x = 18",
        "Step 2. Divide by 3",
        "3 . 4 = 12",
        "5! = 120 and 3! × 2 = 12",
        "1, 2, 3, ... 10",
        "Tom & Ann have 4",
        r"\text{Add. Then divide} x = 6",
        r"\begin{cases} x + y &= 3 \\ x - y &= 1 \end{cases}",
    ],
)
def test_one_step_is_left_whole(step):
    assert split_steps(step) == [step]


def test_an_environment_that_never_ends_does_not_swallow_the_rest():
    assert split_steps("\\begin{cases} x = 1\ny = 2") == ["\\begin{cases} x = 1", "y = 2"]


@given(st.text(alphabet="ax1. ?=(){}\n\r"))
def test_only_white_space_is_lost_from_plain_text(text):
    steps = split_steps(text)
    assert "".join("".join(steps).split()) == "".join(text.split())
    assert all(step and step == step.strip() and "\n" not in step for step in steps)
