import pytest

from correction import Problem, correct
from correction.brief import check
from correction.records.budget import OutOfWorkError, budget
from tests.correction.helpers import mark


def test_a_quoted_identity_inside_an_integral_does_not_loop():
    result = mark(
        "Find ∫ cos^2 x dx.",
        "∫ cos^2 x dx | Use cos^2 x = 1/2 + (1/2) cos(2x): | = ∫ (1/2 + (1/2) cos(2x)) dx"
        " | = x/2 + sin(2x)/4 + C",
    )
    assert (result.status, result.timed_out) == ("correct", False)


def test_the_same_work_costs_the_same_whatever_the_caches_hold():
    problem, steps = Problem("Solve 7x² - 91x = 0"), ["7x(x - 13) = 0", "x = 13"]
    costs = []
    for _ in range(2):
        with budget() as spent:
            check(problem, steps)
            costs.append(spent())
    assert costs[0] == costs[1] > 0


def test_checking_stops_when_its_work_is_spent():
    with pytest.raises(OutOfWorkError), budget(work=5):
        check(Problem("Solve 2x + 1 = 7"), ["2x = 6", "x = 3"])


def test_a_clock_that_fires_in_the_search_is_reported_and_not_swallowed(monkeypatch):
    def late(*_):
        monkeypatch.setattr("correction.records.budget.SECONDS", -1)
        return []

    monkeypatch.setattr("correction.guides_for", late)
    result = correct(Problem("Solve 19x + 3 = 155"), ["19x = 158", "x = 158/19"])
    assert (result.status, result.timed_out) == ("unsure", True)
