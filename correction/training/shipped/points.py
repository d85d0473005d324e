"""Fit the network that weighs a mark point to the labelled files that are named."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing import Pool
from pathlib import Path

from correction import Problem, correct
from correction.awarding import WEIGHTS, by_rule, evidence_for
from correction.awarding.points import mark_points
from correction.brief import check
from correction.evidence.gathering import guides_for
from correction.records.budget import StoppedError, budget
from correction.records.json_file import Row, read_rows
from correction.search.ranking import Network, save
from correction.training.shipped.choices import Choice
from correction.training.shipped.fitting import POINT, fitted


def choices_in(row: Row) -> list[Choice]:
    """One for each point that no rule settles. The row has a `scheme`, and what was `awarded`."""
    problem = Problem(row["problem"], answer=row["answer"], reference=row.get("reference") or ())
    result = correct(problem, row["steps"])
    with suppress(StoppedError), budget():
        checked = check(problem, row["steps"])
        guides = guides_for(checked, problem, ())
        evidence = evidence_for(mark_points(row["scheme"]), checked, guides, result)
        return [
            Choice(problem.text, [evidence.signs(n)], int(bool(marks)), is_planted=False)
            for n, marks in enumerate(row["awarded"])
            if by_rule(problem, evidence, n) is None
        ]
    return []


def _rows(files: list[str]) -> Iterator[Row]:
    for file in files:
        yield from (row for _, row in read_rows(Path(file).read_bytes()) if row.get("scheme"))


def network_for(files: list[str]) -> Network:
    with Pool() as pool:
        found = pool.map(choices_in, list(_rows(files)), 8)
    return fitted([choice for each in found for choice in each], POINT, 0)


if __name__ == "__main__":
    save({"point": network_for(sys.argv[1:])}, WEIGHTS)
