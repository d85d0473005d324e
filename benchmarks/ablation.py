"""What the tree search and the trained ranking each earn, with the same moves and budget."""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any
from unittest.mock import patch

from benchmarks.cases import sets
from benchmarks.speed import marked, timed
from benchmarks.tables import table
from correction import Result
from correction.checking.solution import Checked
from correction.evaluation.cases import Case
from correction.evaluation.scoring import Output, marks
from correction.search.ranking import candidates
from correction.search.tree import Budget, search

Expand = Callable[[Any], Iterator[Any]]
Reward = Callable[[Any], float]
EVIDENT = ("first: is wrong", "first: is astray")


def greedy(root: Any, expand: Expand, reward: Reward, budget: Budget) -> Any:
    """Take the first move that improves on the attempt in hand, and never go back."""
    best, value, untried = root, reward(root), expand(root)
    for _ in range(budget.attempts):
        if value >= budget.good_enough or (child := next(untried, None)) is None:
            break
        if (new := reward(child)) > value:
            best, value, untried = child, new, expand(child)
    return best


def untrained(checked: Checked, signs: Sequence[set[str]]) -> dict[int, float]:
    """The first line that is false or has what no right solution has, and failing that the last."""
    steps = candidates(checked)
    return {next((n for n in steps if signs[n].intersection(EVIDENT)), steps[-1]): 1}


@dataclass(frozen=True)
class Variant:
    name: str
    strategy: Callable[[Any, Expand, Reward, Budget], Any]
    is_trained: bool

    @contextmanager
    def in_place(self, attempts: int | None) -> Iterator[None]:
        def run(root: Any, expand: Expand, reward: Reward, budget: Budget) -> Any:
            allowed = budget if attempts is None else replace(budget, attempts=attempts)
            return self.strategy(root, expand, reward, allowed)

        with ExitStack() as patches:
            for module in ("mending", "repair"):
                patches.enter_context(patch(f"correction.search.{module}.search", run))
            if not self.is_trained:
                patches.enter_context(patch("correction.search.inquiry.step_chances", untrained))
            yield


VARIANTS = (
    Variant("tree search, ranking", search, is_trained=True),
    Variant("greedy, ranking", greedy, is_trained=True),
    Variant("tree search, no ranking", search, is_trained=False),
    Variant("greedy, no ranking", greedy, is_trained=False),
)


def texts(result: Result) -> tuple[str, ...]:
    return tuple(line.text for line in result.correction)


def compare(cases: list[Case], attempts: int | None) -> Iterator[dict[str, str]]:
    """Each solution is marked once beforehand, so that no variant pays for the others' caches."""
    runs = list[list[tuple[float, Result]]]([] for _ in VARIANTS)
    for case in cases:
        marked(case)
        for variant, run in zip(VARIANTS, runs, strict=True):
            with variant.in_place(attempts):
                run.append(timed(marked, case))
    for variant, run in zip(VARIANTS, runs, strict=True):
        outputs = (Output(True, result.first_wrong, texts(result)) for _, result in run)
        earned = list(map(marks, cases, outputs))
        differ = sum(texts(a) != texts(b) for (_, a), (_, b) in zip(run, runs[0], strict=True))
        yield {
            "variant": variant.name,
            "mended": _percentage(earned, "acc_mended"),
            "step": _percentage(earned, "step"),
            "mean ms": f"{fmean(ms for ms, _ in run):.0f}",
            "corrections that differ": str(differ),
        }


def _percentage(earned: list[dict[str, float]], name: str) -> str:
    values = [each[name] for each in earned if name in each]
    return f"{100 * fmean(values):.1f}" if values else "-"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path, help="labelled JSON Lines")
    parser.add_argument("--sample", type=int, help="at most this many solutions of each set")
    parser.add_argument("--attempts", type=int, help="expansions, in place of the engine's budgets")
    options = parser.parse_args()
    for name, cases in sets(options.files, options.sample):
        if wrong := [case for case in cases if not case.is_correct]:
            table(f"{name}: {len(wrong)} wrong solutions", compare(wrong, options.attempts))


if __name__ == "__main__":
    main()
