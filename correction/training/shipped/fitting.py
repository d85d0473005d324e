"""Fit a network to some choices with scikit-learn, and round it to the engine's whole numbers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import MultiLabelBinarizer

from correction.search.ranking import ALWAYS, SCALE, TYPES, Network
from correction.training.shipped.choices import Choice

PLANTED = 0.5
"""The weight of a planted mistake, beside a labelled one's 1."""
BATCH = 256
FEWEST_BATCHES = 100


@dataclass(frozen=True)
class Recipe:
    classes: int
    hidden: int
    members: int
    """How many networks are fitted apart, and then averaged."""
    rarest: int
    """A sign that fewer choices show is left out."""
    dropped: float
    """The share of the signs that are hidden at each pass, so that none is leant on."""
    passes: int
    penalty: float


STEP = Recipe(2, hidden=40, members=2, rarest=15, dropped=0.6, passes=70, penalty=0.002)
TYPE = Recipe(len(TYPES), hidden=24, members=1, rarest=8, dropped=0.4, passes=40, penalty=0.05)
POINT = Recipe(2, hidden=16, members=3, rarest=8, dropped=0.4, passes=25, penalty=0.05)


def fitted(choices: Sequence[Choice], recipe: Recipe, seed: int) -> Network:
    counts = Counter(sign for each in choices for sign in set().union(*each.options))
    rarest = min(recipe.rarest, len(choices) // 10)
    names = sorted(sign for sign, count in counts.items() if count >= rarest)
    known = set(names)
    encoder = MultiLabelBinarizer(classes=names, sparse_output=True)
    shown = encoder.fit_transform([x & known for each in choices for x in each.options])
    examples = (shown.astype(np.float32), *_targets(choices, recipe))
    members = [_member(*examples, recipe, seed + n) for n in range(recipe.members)]
    first = np.hstack([np.vstack([each.intercepts_[0], each.coefs_[0]]) for each in members])
    last = np.vstack([each.coefs_[1] for each in members]) / len(members)
    # One more hidden unit, which is always 1, carries the last layer's biases.
    first = np.column_stack([first, np.eye(len(first), 1)])
    last = np.vstack([last, np.mean([each.intercepts_[1] for each in members], axis=0)])
    inputs, outputs = (np.rint(x * SCALE).astype(int).tolist() for x in (first, last.T))
    return Network(dict(zip([ALWAYS, *names], inputs, strict=True)), outputs)


def _targets(choices: Sequence[Choice], recipe: Recipe) -> tuple[list[int], list[float]]:
    """Each row's label and weight. A step is the wrong one or not. Each type weighs the same."""
    if recipe is POINT:
        return [each.label for each in choices], [1] * len(choices)
    if recipe is TYPE:
        counts = Counter(each.label for each in choices)
        weights = [len(choices) / len(counts) / counts[each.label] for each in choices]
        return [each.label for each in choices], weights
    rows = [(each, n) for each in choices for n in range(len(each.options))]
    return [int(n == x.label) for x, n in rows], [PLANTED if x.is_planted else 1 for x, _ in rows]


def _member(shown: Any, labels: list[int], weights: list[float], recipe: Recipe, seed: int) -> Any:
    seed %= 2**32
    chance, size = np.random.default_rng(seed), min(BATCH, len(labels))
    network = MLPClassifier(
        (recipe.hidden,), alpha=recipe.penalty, batch_size=size, random_state=seed
    )
    for _ in range(max(recipe.passes, FEWEST_BATCHES * size // len(labels))):
        seen = shown.copy()
        seen.data *= (chance.random(seen.nnz) > recipe.dropped) / (1 - recipe.dropped)
        network.partial_fit(seen, labels, sample_weight=weights, classes=range(recipe.classes))
    return network
