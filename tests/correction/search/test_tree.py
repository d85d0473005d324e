"""The search on toy trees, where a state is the string of choices that leads to it."""

from hypothesis import given
from hypothesis import strategies as st

from correction.search.tree import Budget, search
from tests.correction.helpers import seeded

NEVER = 2
"""A θ that no reward reaches."""


def explore(rewards, budget):
    """The best state, and every state that was valued, in order."""
    valued = []

    def expand(state):
        return (state + choice for choice in "abc" if state + choice in rewards)

    def reward(state):
        valued.append(state)
        return rewards[state]

    return search("", expand, reward, budget), valued


def test_the_search_backs_out_of_a_promising_dead_end():
    rewards = {"": 0.1, "a": 0.6, "aa": 0.7, "b": 0.2, "ba": 0.3, "bab": 1}
    assert explore(rewards, Budget())[0] == "bab"


def test_a_child_that_is_no_better_than_its_parent_is_pruned():
    rewards = {"": 0.5, "a": 0.5, "aa": 1, "b": 0.4, "ba": 1, "c": 0.6}
    assert explore(rewards, Budget()) == ("c", ["", "a", "b", "c"])


def test_the_search_stops_at_the_first_state_that_is_good_enough():
    rewards = {"": 0, "a": 0.8, "b": 1}
    assert explore(rewards, Budget(good_enough=0.8)) == ("a", ["", "a"])
    assert explore(rewards, Budget(good_enough=0.9))[0] == "b"


def test_a_root_that_is_good_enough_is_not_expanded():
    assert explore({"": 0.97, "a": 1}, Budget(good_enough=0.96)) == ("", [""])


def test_an_endless_tree_is_left_after_the_budgeted_expansions():
    budget = Budget(good_enough=NEVER, attempts=7, exploration=0)
    assert search(0, lambda n: iter([n + 1]), lambda n: n / (n + 1), budget) == 7


def test_exploration_decides_how_soon_a_weaker_branch_is_tried():
    rewards = {"": 0.1, "b": 1} | {"a" * n: 0.5 + n / 100 for n in range(1, 30)}
    assert explore(rewards, Budget(attempts=10, exploration=0))[0] == "a" * 10
    assert explore(rewards, Budget(attempts=10, exploration=1))[0] == "b"


STATES = ["", *"abc", *(a + b for a in "abc" for b in "abc"), "aaa", "abc", "cab"]
TREES = st.fixed_dictionaries({state: st.integers(0, 20).map(lambda n: n / 20) for state in STATES})


@seeded(100)
@given(TREES, st.integers(0, 30), st.sampled_from([0, 0.05, 1.4]))
def test_the_search_is_repeatable_and_returns_the_best_that_it_saw(rewards, attempts, exploration):
    budget = Budget(attempts=attempts, exploration=exploration)
    best, valued = explore(rewards, budget)
    assert (best, valued) == explore(rewards, budget)
    assert len(set(valued)) == len(valued) <= attempts + 1
    assert rewards[best] == max(rewards[state] for state in valued)


@seeded(100)
@given(TREES)
def test_with_budget_to_spare_the_best_state_on_any_rising_path_is_found(rewards):
    def rises(state):
        return not state or (rewards[state] > rewards[state[:-1]] and rises(state[:-1]))

    best, _ = explore(rewards, Budget(good_enough=NEVER, attempts=100))
    assert rewards[best] == max(rewards[state] for state in STATES if rises(state))
