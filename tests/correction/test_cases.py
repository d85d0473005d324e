import doctest

import pytest

import correction
from correction import Problem, correct
from correction.records import budget
from tests.correction.corpora import NAMES, PATIENCE, cases_of, pins_of, problem_of, summary

CASES = [case for name in NAMES for case in cases_of(name)]
SET_OF = {case["id"]: name.partition("-")[0] for name in NAMES for case in cases_of(name)}
SAMPLED = {"round": (12, 60), "school": (1, 4)}
PINS = {id_: pinned for name in NAMES for id_, pinned in pins_of(name).items()}


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["id"])


def thinned(cases):
    """Mending is slow, so of the large sets fewer wrong solutions are run than right ones.

    `scripts/test --quick` runs one case in forty. Writing the pins again runs them all.
    """

    def one_in(case):
        right, wrong = SAMPLED.get(SET_OF[case["id"]], (1, 1))
        return right if case["is_correct"] else wrong

    return [
        pytest.param(case, marks=[pytest.mark.thorough] if n % 40 else [])
        for n, case in enumerate(cases)
        if n % one_in(case) == 0
    ]


@each(thinned(CASES))
def test_each_solution_gets_the_result_that_is_pinned_to_it(case, monkeypatch):
    monkeypatch.setattr(budget, "SECONDS", PATIENCE)
    assert summary(correct(problem_of(case), case["steps"])) == PINS[case["id"]]


@each([case for name in ("notation", "school") for case in cases_of(name) if case["is_correct"]])
def test_a_right_solution_is_not_blamed_where_there_is_no_key(case):
    result = correct(Problem(case["problem"]), case["steps"])
    assert {step.verdict for step in result.steps} <= {"right", "unchecked"}
    assert result.status in ("correct", "unsure")


def test_the_example_in_the_packages_docstring_is_true():
    assert doctest.testmod(correction) == (0, 2)
