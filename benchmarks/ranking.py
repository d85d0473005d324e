"""Fit the weights by which the engine ranks the steps of a wrong solution.

    python -m benchmarks.ranking tests/correction/cases/*.jsonl

It writes correction/search/ranking.json, and prints how often the labelled step comes first among
solutions that were held out.
"""

import argparse
import json
from multiprocessing import Pool
from pathlib import Path
from typing import Any

import torch

from correction import Problem
from correction.brief import check
from correction.evidence.gathering import guides_for
from correction.evidence.standing import Standings
from correction.reading.task import Reach
from correction.records.budget import budget
from correction.search.ranking import WEIGHTS, candidates
from correction.search.repairing import repaired
from correction.search.review import needs_ranking

Choice = tuple[list[set[str]], int]
"""The signs of each candidate step, and which of them was labelled."""

FOLDS = 5
SHRINKAGE = 1.0


def choice_in(case: dict[str, Any]) -> Choice | None:
    problem = Problem(case["problem"], answer=case["answer"], reference=case.get("reference") or ())
    with budget():
        checked = check(problem, case["steps"])
        guides = guides_for(checked, problem, ())
    if checked.derivation.task.reach is Reach.FAULTED or not needs_ranking(checked, guides):
        return None
    with budget():
        table = Standings(checked.derivation, guides)
        found = candidates(checked, repaired(checked, (), guides), table)
    labelled = case["first_wrong"]
    return (list(found.values()), list(found).index(labelled)) if labelled in found else None


def fitted(choices: list[Choice]) -> dict[str, float]:
    """A conditional logit: the labelled step against the others of its own solution."""
    names = sorted({name for steps, _ in choices for signs in steps for name in signs})
    longest = max(len(steps) for steps, _ in choices)
    padded = [steps + [set()] * (longest - len(steps)) for steps, _ in choices]
    shown = torch.tensor(
        [[[float(n in signs) for n in names] for signs in each] for each in padded]
    )
    absent = torch.tensor([[n >= len(steps) for n in range(longest)] for steps, _ in choices])
    labels = torch.tensor([label for _, label in choices])
    weights = torch.zeros(len(names), requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> Any:
        optimiser.zero_grad()
        scores = (shown @ weights).masked_fill(absent, -1e9)
        total = torch.nn.functional.cross_entropy(scores, labels, reduction="sum")
        total = total + SHRINKAGE * weights.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    return {name: round(weight, 2) for name, weight in zip(names, weights.tolist(), strict=True)}


def is_first(weights: dict[str, float], choice: Choice) -> bool:
    scores = [sum(weights.get(name, 0) for name in signs) for signs in choice[0]]
    return scores.index(max(scores)) == choice[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    lines = (line for file in parser.parse_args().files for line in file.read_bytes().splitlines())
    wrong = [case for case in map(json.loads, lines) if case["first_wrong"] is not None]
    with Pool() as pool:
        choices = [choice for choice in pool.map(choice_in, wrong, 8) if choice]
    hits = 0
    for fold in range(FOLDS):
        weights = fitted([choice for n, choice in enumerate(choices) if n % FOLDS != fold])
        hits += sum(is_first(weights, choice) for choice in choices[fold::FOLDS])
    WEIGHTS.write_text(json.dumps(fitted(choices), indent=1) + "\n", encoding="utf-8")
    print(f"The labelled step comes first in {hits} of {len(choices)} held-out solutions.")


if __name__ == "__main__":
    main()
