"""A student sees how each line is read, and that reading is marked."""

import pytest

from correction import Basis, Legibility, Problem, Status, correct, read_back

HALF = Problem("Work out the mean of 7 and 5.", answer="6")


def shown(question, *steps):
    return [
        "".join(piece.latex or piece.text for piece in each.pieces).replace(" ", "")
        for each in read_back(question, steps)
    ]


def test_an_ambiguous_line_is_shown_one_way():
    assert shown("", "y = 1/2x", "y = 1/(2x)") == [r"y=\frac{1}{2}x", r"y=\frac{1}{2x}"]


def test_a_line_is_mathematics_words_or_unread():
    found = read_back("", ["2x = 6", "add them up", "x = 3 + * 2", "1" * 10])
    assert [each.legibility for each in found] == ["mathematics", "words", "unread", "mathematics"]
    assert read_back("", ["1 + " * 6000])[0].legibility is Legibility.UNREAD


def test_the_reading_that_was_shown_is_marked_but_is_no_proof_against_another():
    steps = ["7 + 5/2 = 6"]
    assert shown(HALF.text, *steps) == [r"7+\frac{5}{2}=6"]
    assert correct(HALF, steps).status is Status.CORRECT
    assert correct(HALF, steps, is_confirmed=True).status is not Status.CORRECT
    assert correct(HALF, steps, is_confirmed=True).basis is not Basis.PROVED


def test_a_mistake_under_every_reading_is_still_proved():
    problem = Problem("Solve 3(x - 2) = 12", answer="x = 6")
    result = correct(problem, ["3x - 2 = 12", "3x = 14", "x = 14/3"], is_confirmed=True)
    assert (result.first_wrong, result.basis) == (0, Basis.PROVED)


@pytest.mark.parametrize(
    ("problem", "steps"),
    [
        (Problem("Find the side of a square of area 25.", answer="5 m"), ["√25 = 5m"]),
        (
            Problem("Solve sin x = 0.5.", answer="x = π/6"),
            ["sin(π/6) = 0.5", "x = π/6"],
        ),
    ],
)
def test_what_typesetting_cannot_show_is_not_held_against_the_student(problem, steps):
    result = correct(problem, steps, is_confirmed=True)
    assert (result.status, result.first_wrong) == (correct(problem, steps).status, None)


@pytest.mark.parametrize("last", ["x = 6", "x = 7"])
def test_a_transcript_is_never_proved(last):
    problem, steps = Problem("Solve 3x = 18", answer="x = 6"), ["3x = 18", last]
    assert correct(problem, steps).basis is Basis.PROVED
    result = correct(problem, steps, is_transcript=True)
    assert Basis.PROVED not in {result.basis, *(step.basis for step in result.steps)}
