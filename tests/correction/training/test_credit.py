"""Giving credit, on one small tree.

root ─ a ─ aa ─ aaa +1
  │    │    └── aab -1
  │    └── ab ─ aba -1
  └─── b ─ ba ─ baa -1
"""

import pytest

from correction.training.credit import Node, even_share

NAMES = ("", "a", "aa", "aaa", "aab", "ab", "aba", "b", "ba", "baa")
SCORES = {"aaa": 1, "aab": -1, "aba": -1, "baa": -1}


def values(credit):
    nodes = {name: Node(score=SCORES.get(name)) for name in NAMES}
    for name in NAMES[1:]:
        nodes[name[:-1]].children.append(nodes[name])
    found = credit(nodes[""])
    return {name: found[node] for name, node in nodes.items()}


def test_the_even_share_starts_from_the_nearest_ancestor_that_has_a_score():
    inner = {"": 0, "a": 1 / 3, "aa": 2 / 3, "ab": -1 / 3, "b": -1 / 3, "ba": -2 / 3}
    assert values(even_share) == pytest.approx(inner | SCORES)
