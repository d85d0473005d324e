"""Milliseconds of processor time for one solution, and what mending costs beside checking."""

from __future__ import annotations

import time
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median

from benchmarks.cases import sets
from benchmarks.tables import ratio, table
from correction import Result, correct
from correction.evaluation.cases import Case


def timed(case: Case) -> tuple[float, Result]:
    start = time.process_time()
    result = correct(case.problem, case.steps)
    return 1000 * (time.process_time() - start), result


def summary(name: str, cases: Sequence[Case]) -> dict[str, str]:
    timed(cases[0])  # The first call builds the parser.
    times = [timed(case)[0] for case in cases]
    right = [ms for ms, case in zip(times, cases, strict=True) if case.is_correct]
    wrong = [ms for ms, case in zip(times, cases, strict=True) if not case.is_correct]
    return {
        "set": name,
        "solutions": str(len(cases)),
        "mean ms": f"{fmean(times):.0f}",
        "median ms": f"{median(times):.0f}",
        "slowest ms": f"{max(times):.0f}",
        "wrong to right": ratio(fmean(wrong), fmean(right)) if right and wrong else "-",
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path, help="labelled JSON Lines")
    parser.add_argument("--sample", type=int, help="at most this many solutions of each set")
    options = parser.parse_args()
    found = sets(options.files, options.sample)
    table("Time for one solution", (summary(name, cases) for name, cases in found if cases))


if __name__ == "__main__":
    main()
