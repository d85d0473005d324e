"""How the time to mend a solution grows with its steps. Linear growth keeps ms a step level."""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from random import Random
from statistics import median

from benchmarks.cases import algebra, story
from benchmarks.speed import timed
from benchmarks.tables import ratio, table
from correction import Status
from correction.evaluation.cases import Case

Generate = Callable[[Random, int], Case]


def growth(generate: Generate, lengths: list[int], repeats: int) -> Iterator[dict[str, str]]:
    chance, shortest = Random(0), 0.0
    timed(generate(chance, lengths[0]))  # The first call builds the parser.
    for length in lengths:
        runs = [timed(generate(chance, length)) for _ in range(repeats)]
        ms = median(ms for ms, _ in runs)
        shortest = shortest or ms
        yield {
            "steps": str(length),
            "median ms": f"{ms:.0f}",
            "ms a step": f"{ms / length:.1f}",
            "growth": ratio(ms, shortest),
            "if linear": ratio(length, lengths[0]),
            "corrected": f"{sum(r.status is Status.CORRECTED for _, r in runs)} of {repeats}",
        }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="solutions of each length")
    parser.add_argument("--lengths", type=int, nargs="+", default=[5, 10, 20, 35, 50])
    options = parser.parse_args()
    table("Algebra", growth(algebra, options.lengths, options.repeats))
    table("Word problems with a worked solution", growth(story, options.lengths, options.repeats))


if __name__ == "__main__":
    main()
