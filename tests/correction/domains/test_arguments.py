"""Answers that are more than a value: proofs, reasons, choices and ranges."""

import json
from pathlib import Path

import pytest

from correction import Problem, correct
from tests.correction.helpers import lines, mark

PARITY = "Prove that n² + n is even for every integer n.", "Proof", "n(n + 1) has an even factor"
INDUCTION = "Prove by induction that 7^n - 1 is divisible by 6.", "Proof", "7(7^k - 1) + 6"
SQUARES = (
    "Prove that the difference between the squares of any two consecutive odd numbers is a "
    "multiple of 8.",
    "Proof",
    "(2n + 1)² - (2n - 1)² = 8n",
)
PRINCIPLES = (
    "Prove from first principles that the derivative of 3x² is 6x.",
    "Proof",
    "(3(x + h)² - 3x²)/h = 6x + 3h",
)
CONGRUENT = (
    "AC and BD meet at M, the midpoint of both. Prove that AMB and CMD are congruent.",
    "SAS",
    "AM = CM and BM = DM | vertically opposite angles are equal | congruent by SAS",
)
PARALLEL = (
    "AB and CD are parallel. Angle APQ = 64°. Find angle PQD. Give a reason.",
    "64°",
    "PQD = 64°, as alternate angles are equal",
)
BOXES = "A 400 g box costs £1.80. A 750 g box costs £3.30. Which is better value?", "The 750 g box"
RATES = "400/1.80 = 222.2 | 750/3.30 = 227.3"
DOMAIN = "Find the domain of √(x + 5)/(x - 2).", "[-5, 2) ∪ (2, ∞)"
EVEN = "If n is even, n = 2k | 4k² + 2k = 2(2k² + k)"
STEP = "Assume 7^k - 1 is divisible by 6 | 7^(k+1) - 7^k = 6 × 7^k | so it holds for all n"
SIDES = "AM = CM (midpoint) | BM = DM (midpoint) | angle AMB = angle CMD (vert. opp.)"


@pytest.mark.parametrize(
    ("problem", "working", "status", "step"),
    [
        (
            PARITY,
            f"{EVEN} | If n is odd, n = 2k + 1 | 4k² + 6k + 2 = 2(2k² + 3k + 1)",
            "correct",
            None,
        ),
        (
            PARITY,
            f"{EVEN} | If n is odd, n = 2k + 1 | 4k² + 2k + 2 = 2(2k² + k + 1)",
            "unsure",
            None,
        ),
        (PARITY, f"{EVEN} | so it is always even", "flagged", 2),
        (INDUCTION, f"When n = 1, 7 - 1 = 6 | {STEP}", "correct", None),
        (INDUCTION, STEP, "flagged", 2),
        (
            SQUARES,
            "(2n + 3)² - (2n + 1)² = 8n + 8 | = 8(n + 1) | so a multiple of 8",
            "correct",
            None,
        ),
        (SQUARES, "(4n + 1)² - (4n - 1)² = 16n | = 8(2n) | so a multiple of 8", "unsure", None),
        (SQUARES, "25 - 9 = 16 | 81 - 49 = 32 | so it always works", "flagged", 2),
        (PRINCIPLES, "(6xh + 3h²)/h = 6x + 3h | as h → 0 this is 6x", "correct", None),
        (PRINCIPLES, "(6xh + h²)/h = 6x + h | as h → 0 this is 6x", "unsure", None),
        (CONGRUENT, f"{SIDES} | so congruent by SAS", "correct", None),
        (CONGRUENT, f"{SIDES} | so congruent by ASA", "flagged", 3),
        (PARALLEL, "PQD = 64° | alternate angles", "correct", None),
        (PARALLEL, "PQD = 64° | corresponding angles", "flagged", 1),
        (
            PARALLEL,
            "64° by vertically opposite angles | then corresponding angles, 64°",
            "unsure",
            None,
        ),
        (BOXES, f"{RATES} | the big box, as you get more", "correct", None),
        (BOXES, f"{RATES} | the small box, as its number is lower", "flagged", 2),
        (DOMAIN, "x + 5 ≥ 0 | (-5, 2) ∪ (2, ∞)", "flagged", 1),
    ],
)
def test_an_argument_is_cleared_or_faulted_only_where_it_can_be(problem, working, status, step):
    text, key, *worked = problem
    found = mark(text, working, key, reference=lines(*worked) if worked else ())
    assert (found.status, found.first_wrong) == (status, step)
    assert found.basis != "proved"


NEAR_MISSES = Path(__file__).with_name("near-misses.jsonl").read_text(encoding="utf-8")


@pytest.mark.parametrize("case", list(map(json.loads, NEAR_MISSES.splitlines())))
def test_work_that_looks_like_the_other_kind_is_not_taken_for_it(case):
    """A model wrote and labelled these, each to be like what one of the checks looks for."""
    problem = Problem(case["problem"], answer=case["answer"], reference=case["reference"] or ())
    allowed = ("correct",) if case["expect"] == "right" else ("flagged", "corrected")
    assert correct(problem, case["steps"]).status in (*allowed, "unsure")
