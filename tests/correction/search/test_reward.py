"""The shipped process model, and its place in the search's reward."""

import pytest

from correction import Change, Problem, Status, correct
from correction.brief import check
from correction.search.draft import Attempt, Draft, Entry
from correction.search.process import SHIPPED
from correction.search.reward import doubt, reward
from tests.correction.helpers import lines

BUNS = (
    "A baker fills 6 trays with 14 buns each. She sells 30 buns in the morning. "
    "How many buns are left?"
)
SOUND = "She bakes 6 * 14 = 84 buns in total. | She has 84 - 30 = 54 buns left."
SPOILED = {
    "operation": "She bakes 6 * 14 = 84 buns in total. | She has 84 + 30 = 114 buns left.",
    "order": "She bakes 6 * 14 = 84 buns in total. | She has 30 - 84 = -54 buns left.",
    "operand": "She bakes 6 * 14 = 84 buns in total. | She has 84 - 6 = 78 buns left.",
    "first step": "She bakes 6 * 30 = 180 buns in total. | She has 180 - 30 = 150 buns left.",
}


def checked(working, key=None, problem=BUNS):
    return check(Problem(problem, answer=key), lines(working))


def value(working, key=None, change=Change.KEPT):
    ending = checked(working, key)
    entries = tuple(Entry(text, change, n, cost=7) for n, text in enumerate(lines(working)))
    return reward(Attempt((Draft(ending.derivation, 2, entries),), ending), steps=2)


@pytest.mark.parametrize("spoiled", SPOILED.values(), ids=SPOILED)
def test_with_no_key_a_sound_path_is_worth_more_than_a_spoiled_one(spoiled):
    assert value(SOUND) > value(spoiled)


def test_the_model_does_not_see_the_key():
    assert len({doubt(checked(SOUND, key).derivation) for key in (None, "54", "114")}) == 1


def test_a_doubted_and_rewritten_path_to_the_key_outranks_a_likely_one_that_misses_it():
    assert value(SPOILED["operation"], "114", Change.FIXED) > value(SOUND, "114")


def test_a_false_sum_is_vetoed_however_likely_it_looks():
    false = "She bakes 6 * 14 = 86 buns in total. | She has 86 - 30 = 56 buns left."
    assert value(false) < min(map(value, SPOILED.values()))


def test_algebra_is_left_to_the_exact_checks():
    assert doubt(checked("2x = 8 | x = 4", problem="Solve 2x + 1 = 9").derivation) == 0


@pytest.mark.parametrize("number", ["0", "9" * 400, "0." + "0" * 400 + "1", "1,2,3"])
def test_an_odd_number_does_not_stop_a_correction(number):
    problem = Problem(f"Tom has {number} stamps, 4 red pens and 5 blue. How many pens?", answer="9")
    assert correct(problem, ["4 + 5 = 10 pens"]).status is Status.CORRECTED


def test_the_shipped_file_is_small():
    assert SHIPPED.stat().st_size < 64_000
