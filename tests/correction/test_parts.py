import pytest

from correction import EarlierPart, Problem
from tests.correction.helpers import lines, mark, mended, verdicts

AREA = Problem("A floor is 6 m by 7 m. Find its area.", answer="42")
COST = "Carpet costs £5 a square metre. Find the cost of carpet for the floor."


def part_b(working, after):
    return mark(COST, working, "210", earlier=[EarlierPart(AREA, lines(after))])


def test_a_wrong_answer_used_properly_in_the_next_part_is_not_a_second_mistake():
    result = part_b("48 × 5 = 240", after="6 × 7 = 48")
    assert (verdicts(result), result.first_wrong, result.follow_through) == ("carried", None, True)
    assert mended(result) == "42 × 5 = 210"


def test_a_new_slip_in_the_next_part_is_still_a_mistake():
    result = part_b("48 × 5 = 230", after="6 × 7 = 48")
    assert (verdicts(result), result.follow_through) == ("wrong", False)


@pytest.mark.parametrize("after", ["6 × 7 = 42", "6 × 7 = 48"])
def test_a_right_part_is_correct_whatever_came_before(after):
    result = part_b("42 × 5 = 210", after=after)
    assert (result.status, result.follow_through) == ("correct", False)


@pytest.mark.parametrize("after", ["6 × 7 = 42", "6 × 7 = 36"])
def test_a_value_that_the_earlier_part_did_not_give_earns_no_follow_through(after):
    result = part_b("48 × 5 = 240", after=after)
    assert result.status in ("corrected", "flagged")
    assert not result.follow_through
