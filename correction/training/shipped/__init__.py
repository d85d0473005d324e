"""Fit the engine's own ranking, and measure it on problems that it has not seen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean

from correction.search.ranking import WEIGHTS, Network, save, shipped
from correction.training.examples import HELD_OUT, UnusableError
from correction.training.shipped.choices import Choice, choices_in
from correction.training.shipped.fitting import STEP, TYPE, fitted
from correction.training.shipped.solutions import Solution

__all__ = ["WEIGHTS", "Trial", "train"]

FEWEST_TYPED = 200
"""With fewer labelled mistakes than this, the engine's own network for types is kept."""


@dataclass(frozen=True)
class Trial:
    networks: dict[str, Network]
    steps: float
    """How often the wrong step of a held-out solution is put above another of its steps."""
    solutions: float
    """How often it is put above them all."""
    trained_on: int
    held_out: int

    def save(self, file: Path) -> None:
        save(self.networks, file)


def train(solutions: Iterable[Solution], seed: int = 0) -> Trial:
    with Pool() as pool:
        found = pool.map(partial(choices_in, seed=seed), list(solutions), 8)
    return trial_of([pair for pairs in found for pair in pairs], seed)


def trial_of(found: Sequence[tuple[str, Choice]], seed: int) -> Trial:
    """It is measured with some problems held out, and then fitted again to them all."""
    steps = [choice for name, choice in found if name == "step"]
    types = [choice for name, choice in found if name == "type" and not choice.is_planted]
    problems = sorted({each.problem for each in steps})
    if len(problems) < HELD_OUT:
        raise UnusableError(
            f"Training needs {HELD_OUT} problems with right solutions of several steps, or wrong "
            f"ones that are labelled, and there are {len(problems)}."
        )
    apart = set(problems[::HELD_OUT])
    network = fitted([each for each in steps if each.problem not in apart], STEP, seed)
    wins = [_wins(network, each) for each in steps if each.problem in apart]
    networks = {
        "step": fitted(steps, STEP, seed),
        "type": fitted(types, TYPE, seed) if len(types) >= FEWEST_TYPED else shipped()["type"],
    }
    shares = fmean(x for each in wins for x in each), fmean(map(all, wins))
    return Trial(networks, *shares, len(problems) - len(apart), len(apart))


def _wins(network: Network, choice: Choice) -> list[bool]:
    scores = [network.scores(signs)[0] for signs in choice.options]
    own = scores.pop(choice.label)
    return [own > other for other in scores]
