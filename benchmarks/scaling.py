"""How the time to mend a solution grows with its steps. Linear growth keeps ms a step level."""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from random import Random
from statistics import median

from benchmarks.cases import Case, algebra, story
from benchmarks.speed import timed
from benchmarks.tables import ratio, table
from correction import Status

LENGTHS = (5, 10, 20, 35, 50)


def growth(generate: Callable[[Random, int], Case], repeats: int) -> Iterator[dict[str, str]]:
    chance, shortest = Random(0), 0.0
    timed(generate(chance, LENGTHS[0]))  # The first call builds the parser.
    for length in LENGTHS:
        runs = [timed(generate(chance, length)) for _ in range(repeats)]
        ms = median(ms for ms, _ in runs)
        shortest = shortest or ms
        yield {
            "steps": str(length),
            "median ms": f"{ms:.0f}",
            "ms a step": f"{ms / length:.1f}",
            "growth": ratio(ms, shortest),
            "if linear": ratio(length, LENGTHS[0]),
            "corrected": f"{sum(r.status is Status.CORRECTED for _, r in runs)} of {repeats}",
        }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="solutions of each length")
    repeats = parser.parse_args().repeats
    table("Algebra", growth(algebra, repeats))
    table("Word problems with a worked solution", growth(story, repeats))


if __name__ == "__main__":
    main()
