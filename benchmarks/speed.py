"""Milliseconds of processor time for one solution, beside a plain Math-Verify line checker."""

from __future__ import annotations

import logging
import time
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean, median
from typing import TypeVar

from benchmarks import peer
from benchmarks.cases import sets
from benchmarks.tables import ratio, table
from correction import Result, correct
from correction.evaluation.cases import Case
from tutor.memory import collect_seldom

Found = TypeVar("Found")


def marked(case: Case) -> Result:
    return correct(case.problem, case.steps)


def timed(mark: Callable[[Case], Found], case: Case) -> tuple[float, Found]:
    start = time.process_time()
    found = mark(case)
    return 1000 * (time.process_time() - start), found


def summary(name: str, cases: Sequence[Case]) -> dict[str, str]:
    """The two take turns, so that a change in the machine's speed tells on both."""
    for mark in (marked, peer.first_wrong):
        mark(cases[0])  # The first call builds the parser.
    pairs = [(timed(marked, case)[0], timed(peer.first_wrong, case)[0]) for case in cases]
    times, theirs = zip(*pairs, strict=True)
    right = [ms for ms, case in zip(times, cases, strict=True) if case.is_correct]
    wrong = [ms for ms, case in zip(times, cases, strict=True) if not case.is_correct]
    return {
        "set": name,
        "solutions": str(len(cases)),
        "mean ms": f"{fmean(times):.0f}",
        "median ms": f"{median(times):.0f}",
        "slowest ms": f"{max(times):.0f}",
        "wrong to right": ratio(fmean(wrong), fmean(right)) if right and wrong else "-",
        "Math-Verify's mean ms": f"{fmean(theirs):.0f}",
        "ours to Math-Verify's": ratio(fmean(times), fmean(theirs)),
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path, help="labelled JSON Lines")
    parser.add_argument("--sample", type=int, help="at most this many solutions of each set")
    options = parser.parse_args()
    collect_seldom()  # As the workers and the command do.
    logging.getLogger("math_verify").setLevel(logging.CRITICAL)
    found = sets(options.files, options.sample)
    table("Time for one solution", (summary(name, cases) for name, cases in found if cases))


if __name__ == "__main__":
    main()
