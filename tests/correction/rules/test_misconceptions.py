import re

import pytest

from correction import MISCONCEPTIONS, Problem, correct
from correction.rules.catalogue import CATALOGUE, FORMULAS

each_misconception = pytest.mark.parametrize("rule", CATALOGUE, ids=lambda rule: rule.id)


def test_there_are_at_least_sixty():
    assert len(CATALOGUE) >= 60


def test_every_entry_has_an_id_of_its_own_and_a_public_name():
    ids = [entry.id for entry in (*CATALOGUE, *FORMULAS)]
    assert len(set(ids)) == len(ids)
    assert set(ids) <= set(MISCONCEPTIONS)


@each_misconception
def test_its_example_is_recognised(rule):
    problem, step = rule.example
    result = correct(Problem(problem), [step])
    assert (result.first_wrong, result.misconception) == (0, rule.id)
    assert (result.error_type, result.hint) == (rule.error_type, rule.hint)


@each_misconception
def test_its_hint_does_not_give_the_answer_away(rule):
    problem, step = rule.example
    # Copying the question out first gives the engine working to mend, and so an answer.
    question = re.sub(r"^(Work out|[A-Z][a-z]+) ", "", problem)
    answer = correct(Problem(problem), [question, step]).answer
    assert answer
    assert not re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", rule.hint)


@pytest.mark.parametrize(
    ("problem", "step"),
    [
        ("Work out 2^2", "2 × 2 = 4"),
        ("Work out 1 × 3 + 4", "1 × 7 = 7"),
        ("Simplify x^2 × x^2", "x^4"),
        ("Expand 1(x + 4)", "x + 4"),
    ],
)
def test_a_true_step_is_not_blamed_because_a_false_rule_gives_it_too(problem, step):
    result = correct(Problem(problem), [step])
    assert (result.status, result.misconception) == ("correct", None)
