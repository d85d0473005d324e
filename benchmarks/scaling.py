"""How the time to mark grows with the steps of a solution, and with the size of a class."""

from __future__ import annotations

import json
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from random import Random
from statistics import median
from string import ascii_lowercase

from benchmarks.cases import algebra, story
from benchmarks.speed import marked, timed
from benchmarks.tables import ratio, table
from correction import Status
from correction.evaluation.cases import Case
from correction.rows import correct_rows

Generate = Callable[[Random, int], Case]


def growth(generate: Generate, lengths: list[int], repeats: int) -> Iterator[dict[str, str]]:
    chance, shortest = Random(0), 0.0
    timed(marked, generate(chance, lengths[0]))  # The first call builds the parser.
    for length in lengths:
        runs = [timed(marked, generate(chance, length)) for _ in range(repeats)]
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


def classes(sizes: list[int]) -> Iterator[dict[str, str]]:
    """One word problem with only a key, so that wrong work is compared with right classmates'."""
    smallest = 0.0
    for size in sizes:
        case = story(Random(size), 4)
        problem = {"problem": case.problem.text, "answer": case.problem.answer}
        works = (
            [f"Working of desk {_letters(n)}", *(case.steps if n % 2 else case.ideal)]
            for n in range(size)
        )
        rows = [json.dumps(problem | {"steps": steps}).encode() for steps in works]
        start = time.process_time()
        corrected = sum(row["status"] == Status.CORRECTED for row in correct_rows(rows))
        seconds = time.process_time() - start
        smallest = smallest or seconds
        yield {
            "classmates": str(size),
            "seconds": f"{seconds:.1f}",
            "growth": ratio(seconds, smallest),
            "if linear": ratio(size, sizes[0]),
            "corrected": f"{corrected} of {size // 2}",
        }


def _letters(number: int) -> str:
    """So that no two solutions are the same, and none has a number of its own."""
    return "".join(ascii_lowercase[int(digit)] for digit in f"{number:04}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="solutions of each length")
    parser.add_argument("--lengths", type=int, nargs="+", default=[5, 10, 20, 35, 50])
    parser.add_argument("--classes", type=int, nargs="+", default=[30, 300])
    options = parser.parse_args()
    table("Algebra", growth(algebra, options.lengths, options.repeats))
    table("Word problems with a worked solution", growth(story, options.lengths, options.repeats))
    table("A class, half of it wrong", classes(options.classes))


if __name__ == "__main__":
    main()
