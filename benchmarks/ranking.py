"""Fit the networks by which the engine finds the step and the type of a mistake.

    python -m benchmarks.ranking tests/correction/cases/round-*.jsonl benchmarks/wrong/*.jsonl

It writes correction/search/ranking.json, and prints how often the label comes first among solutions
that were held out. Each is seen with its worked solution, and every other one with only its key.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import Pool
from pathlib import Path
from typing import Any

import torch

from correction import Problem
from correction.brief import check
from correction.evidence.case import Case
from correction.evidence.gathering import guides_for
from correction.records.budget import StoppedError, budget
from correction.search.draft import Review
from correction.search.ranking import ALWAYS, SCALE, TYPES, WEIGHTS, Network, candidates
from correction.search.repairing import repaired
from correction.search.review import is_wrong, needs_ranking
from correction.search.signs import signs_of
from correction.search.type_signs import type_signs

HELD_OUT = 5
"""One problem in this many."""


@dataclass(frozen=True)
class Choice:
    problem: str
    options: list[set[str]]
    """The signs of each candidate step. For a type, those of the one step."""
    label: int


@dataclass(frozen=True)
class Recipe:
    outputs: int
    hidden: int
    rarest: int
    """A sign that fewer choices show is left out."""
    dropped: float
    """The share of the signs that are hidden at each pass, so that none is leant on."""
    epochs: int


RECIPES = {"step": Recipe(1, 24, 15, 0.3, 18), "type": Recipe(len(TYPES), 24, 8, 0.3, 25)}


def choices_in(row: dict[str, Any]) -> dict[str, Choice]:
    problem = Problem(row["problem"], answer=row["answer"], reference=row["reference"] or ())
    with suppress(StoppedError):
        with budget():
            checked = check(problem, row["steps"])
            guides = guides_for(checked, problem, ())
        if is_wrong(checked):
            with budget():
                searched = repaired(checked, (), guides)
            with budget():
                return choices_of(row, Case(checked, guides), searched)
    return {}


def choices_of(row: dict[str, Any], case: Case, searched: Review) -> dict[str, Choice]:
    signs, steps, label = signs_of(case, searched), candidates(case.checked), row["first_wrong"]
    found = {}
    if needs_ranking(case.checked) and label in steps and len(steps) > 1:
        found["step"] = Choice(row["problem"], [signs[n] for n in steps], steps.index(label))
    if row["error_type"] in TYPES and label < len(signs):
        shown = type_signs(case, searched, label, signs[label])
        found["type"] = Choice(row["problem"], [shown], TYPES.index(row["error_type"]))
    return found


def fitted(choices: Sequence[Choice], recipe: Recipe) -> Network:
    """By the cross-entropy of the label against its rivals. Each type has the same weight."""
    torch.manual_seed(0)
    counts = Counter(sign for each in choices for sign in set().union(*each.options))
    names = [ALWAYS, *sorted(sign for sign, count in counts.items() if count >= recipe.rarest)]
    places = {name: n for n, name in enumerate(names)}
    shown = [torch.zeros(len(each.options), len(names)) for each in choices]
    for each, table in zip(choices, shown, strict=True):
        for row, signs in zip(table, each.options, strict=True):
            row[[0, *(places[sign] for sign in signs if sign in places)]] = 1
    first = torch.nn.Linear(len(names), recipe.hidden, bias=False)
    last = torch.nn.Linear(recipe.hidden, recipe.outputs, bias=False)
    network = torch.nn.Sequential(torch.nn.Dropout(recipe.dropped), first, torch.nn.ReLU(), last)
    labels = torch.tensor([each.label for each in choices])
    balance = len(labels) / labels.bincount().clamp(min=1) if recipe.outputs > 1 else None
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.5)
    batches = [x for _ in range(recipe.epochs) for x in torch.randperm(len(choices)).split(32)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=len(batches))
    for batch in batches:
        tables = [shown[n] for n in batch]
        rivals = (
            network(torch.cat(tables)).flatten().split([len(x) * recipe.outputs for x in tables])
        )
        scores = torch.nn.utils.rnn.pad_sequence(list(rivals), batch_first=True, padding_value=-1e4)
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(scores, labels[batch], balance).backward()
        optimiser.step()
        schedule.step()
    inputs, outputs = ((x * SCALE).round().int().tolist() for x in (first.weight.T, last.weight))
    return Network(dict(zip(names, inputs, strict=True)), outputs)


def is_first(network: Network, choice: Choice) -> bool:
    scores = [score for signs in choice.options for score in network.scores(signs)]
    return scores.index(max(scores)) == choice.label


def write(found: Sequence[dict[str, Choice]]) -> None:
    networks = {}
    for name, recipe in RECIPES.items():
        choices = [each[name] for each in found if name in each]
        apart = set(sorted({each.problem for each in choices})[::HELD_OUT])
        trial = fitted([each for each in choices if each.problem not in apart], recipe)
        hits = [is_first(trial, each) for each in choices if each.problem in apart]
        print(f"The labelled {name} comes first in {sum(hits)} of {len(hits)} held-out solutions.")
        networks[name] = vars(fitted(choices, recipe))
    text = json.dumps(networks, separators=(",", ":"), ensure_ascii=False).replace('],"', '],\n"')
    WEIGHTS.write_text(text + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    lines = (line for file in parser.parse_args().files for line in file.read_bytes().splitlines())
    wrong = [row for row in map(json.loads, lines) if row["first_wrong"] is not None]
    with Pool() as pool:
        write(pool.map(choices_in, [*wrong, *({**x, "reference": ()} for x in wrong[::2])], 8))


if __name__ == "__main__":
    main()
