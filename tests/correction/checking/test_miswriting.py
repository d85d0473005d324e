import pytest

from tests.correction.helpers import mark

FENCE = "A farmer buys 38 posts at $14 each and 4 gates at $90 each. What does he pay?"


@pytest.mark.parametrize(
    ("working", "note"),
    [
        (
            "38 × 14 = 582 | 4 × 90 = 360 | 532 + 360 = 892",
            "The 582 looks like a slip of the pen for 532.",
        ),
        (
            "38 × 14 = 532 | 4 × 90 = 360 | 53 + 360 = 892",
            "The 53 looks like a slip of the pen for 532.",
        ),
        (
            "38 × 14 = 532 | 4 + 90 = 360 | 532 + 360 = 892",
            "The + looks like a slip of the pen for ×.",
        ),
    ],
)
def test_a_miswritten_mark_that_nothing_rests_on_is_left_to_the_teacher(working, note):
    result = mark(FENCE, working, "892")
    assert (result.status, result.first_wrong) == ("unsure", None)
    assert result.message.endswith(note)


def test_two_slips_that_cancel_are_still_mistakes():
    result = mark(FENCE, "38 × 14 = 522 | 4 × 90 = 370 | 522 + 370 = 892", "892")
    assert (result.status, result.first_wrong) == ("corrected", 0)


def test_a_slip_that_reaches_the_answer_line_is_a_mistake():
    result = mark(FENCE, "38 × 14 = 582 | 4 × 90 = 360 | 582 + 360 = 942", "892")
    assert (result.status, result.first_wrong) == ("corrected", 0)
