"""Solutions with two mistakes, where the first sound move is not the one that works."""

import pytest

from correction import Problem
from correction.brief import check
from correction.checking.derivation import Derivation
from correction.search.draft import Draft, Script
from correction.search.moves import Exact
from correction.search.repair import repair, rollout
from correction.search.reward import is_sound
from correction.search.tree import Budget
from tests.correction.helpers import lines, mark, mended, verdicts

ROOTS = "Solve x² - 7x + 10 = 0"
ROOTS_WORKING = "x = (7 + 3)/4 = 2.5 | x = (7 - 3)/2 = 1"
DEAD_ENDS = [
    # The nearest root to 2.5 is 2, but the next line gives 2 as well, and so 5 would be lost.
    (
        ROOTS,
        None,
        ROOTS_WORKING,
        "x = (7 + 1)/4 = 2 | x = (7 - 3)/2 = 2",
        "x = (7 + 3)/2 = 5 | x = (7 - 3)/2 = 2",
    ),
    # Every sum can be made true while the miscopied 51 stays.
    (
        "Sam buys 6 boxes of 12 eggs and breaks 15. How many eggs are left?",
        "57",
        "6 × 12 = 62 | 62 - 51 = 11",
        "6 × 12 = 72 | 72 - 51 = 21",
        "6 × 12 = 72 | 72 - 15 = 57",
    ),
]


def work_on(problem, working, key=None):
    return Exact(Script(check(Problem(problem, answer=key), lines(working)).derivation))


def greedy(mender):
    """Commit to the first sound move at each step, and never go back."""
    draft = Draft(Derivation(mender.work.original.task))
    while draft.position < len(mender.work.original.lines):
        draft = next(mender.moves(draft))
    return rollout(mender, draft)


def text_of(attempt):
    return " | ".join(entry.text for entry in attempt.draft.entries if entry.text)


@pytest.mark.parametrize(("problem", "key", "working", "dead_end", "expected"), DEAD_ENDS)
def test_the_search_mends_what_greedy_repair_cannot(problem, key, working, dead_end, expected):
    attempt = greedy(work_on(problem, working, key))
    assert (text_of(attempt), is_sound(attempt.ending)) == (dead_end, False)
    result = mark(problem, working, key)
    assert (verdicts(result).count("wrong"), mended(result)) == (2, expected)


def test_greedy_repair_is_a_fair_rival_that_mends_two_plain_slips():
    attempt = greedy(work_on("Solve 3(x - 2) = 12", "3x - 2 = 12 | 3x = 10 | x = 10/3"))
    assert (text_of(attempt), is_sound(attempt.ending)) == ("3x - 6 = 12 | 3x = 18 | x = 6", True)


def test_a_search_that_runs_out_of_budget_offers_nothing_rather_than_a_wrong_answer():
    work = work_on(ROOTS, ROOTS_WORKING)
    assert repair(work, Budget(attempts=1)) is None
    assert text_of(repair(work, Budget())).endswith("= 2")


def test_the_same_input_gives_the_same_result():
    assert mark(ROOTS, ROOTS_WORKING) == mark(ROOTS, ROOTS_WORKING)
