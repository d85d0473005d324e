"""What the tree search and the trained reward each earn, at an equal budget."""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from benchmarks.cases import sets
from benchmarks.tables import ratio, table
from correction import Change, Result, Status, correct
from correction.evaluation.cases import Case
from correction.search.draft import Attempt
from correction.search.tree import Budget, search

Expand = Callable[[Attempt], Iterator[Attempt]]
Reward = Callable[[Attempt], float]


def greedy(root: Attempt, expand: Expand, reward: Reward, budget: Budget) -> Attempt:
    """Take the first move that improves on the attempt in hand, and never go back."""
    best, value, untried = root, reward(root), expand(root)
    for _ in range(budget.attempts):
        if value >= budget.good_enough or (child := next(untried, None)) is None:
            break
        if (new := reward(child)) > value:
            best, value, untried = child, new, expand(child)
    return best


@dataclass(frozen=True)
class Variant:
    name: str
    strategy: Callable[[Attempt, Expand, Reward, Budget], Attempt]
    is_trained: bool

    @contextmanager
    def in_place(self, attempts: int | None) -> Iterator[None]:
        def run(root: Attempt, expand: Expand, reward: Reward, budget: Budget) -> Attempt:
            allowed = budget if attempts is None else replace(budget, attempts=attempts)
            return self.strategy(root, expand, reward, allowed)

        untrained = patch("correction.search.reward.doubt", return_value=0)
        with (
            patch("correction.search.repair.search", run),
            nullcontext() if self.is_trained else untrained,
        ):
            yield


VARIANTS = (
    Variant("tree search, trained reward", search, is_trained=True),
    Variant("greedy, trained reward", greedy, is_trained=True),
    Variant("tree search, no trained reward", search, is_trained=False),
)


def texts(result: Result) -> tuple[str, ...]:
    return tuple(line.text for line in result.correction)


def marks(case: Case, result: Result) -> dict[str, float]:
    """A solution that is not corrected scores nothing, so that giving up cannot help."""
    lines = texts(result)
    own = SequenceMatcher(None, " ".join(case.steps).split(), " ".join(lines).split(), False)
    found = {
        "corrected": result.status is Status.CORRECTED,
        "steps saved": sum(line.change is not Change.ADDED for line in result.correction)
        / len(case.steps),
        "wording": own.ratio(),
    }
    return found | ({"ideal": lines == case.ideal} if case.ideal else {})


def compare(cases: list[Case], attempts: int | None) -> Iterator[dict[str, str]]:
    """Each figure is a percentage, with its ratio to the first variant's."""
    runs = []
    for variant in VARIANTS:
        with variant.in_place(attempts):
            runs.append([correct(case.problem, case.steps) for case in cases])
    figures = [_means(list(map(marks, cases, run))) for run in runs]
    for variant, run, own in zip(VARIANTS, runs, figures, strict=True):
        differ = sum(texts(a) != texts(b) for a, b in zip(run, runs[0], strict=True))
        cells = {name: f"{100 * x:.1f} ({ratio(x, figures[0][name])})" for name, x in own.items()}
        yield {"variant": variant.name, **cells, "corrections that differ": str(differ)}


def _means(rows: list[dict[str, float]]) -> dict[str, float]:
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: fmean(row[name] for row in rows if name in row) for name in names}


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
