"""Where does each problem go wrong?"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from analytics.breakdown import Breakdown, Row
from analytics.charts import success_bars
from analytics.filters import NONE
from analytics.findings import AssignedWork, Place
from analytics.paths import FACETS, START, Path, paths_of
from analytics.points import PointShare, point_shares, points_by_work
from analytics.records import Records
from analytics.tables import Cell, Table
from analytics.tally import Tally, grouped
from tutor.assignments.models import Problem

SPECIAL = {
    ("answer", NONE): "No answer could be read",
    ("method", NONE): "Could not be told",
    ("after", NONE): "Could not be told",
    ("after", START): "Straight from the question",
}


@dataclass(frozen=True)
class Share:
    """The solutions to one problem that have a method, an answer or a last right line in common."""

    text: str
    is_mathematics: bool
    count: int
    right: int
    url: str


@dataclass(frozen=True)
class Detail:
    problem: Problem
    row: Row
    shares: Mapping[str, list[Share]]
    """By facet, the commonest first."""
    points: list[PointShare]


def page(records: Records) -> dict[str, Any]:
    filters, by_problem = records.filters, grouped(records.works, lambda work: work.problem)
    paths, points = paths_of(records.works), points_by_work(records.works)
    details = []
    problems = Problem.objects.filter(pk__in=by_problem).select_related("stem")
    for problem in problems.prefetch_related("pictures"):
        works, anchor = by_problem[problem.pk], f"#problem-{problem.pk}"
        row = Row(f"Problem {problem}", Tally(works), filters, {"problem": problem.pk}, anchor)
        own = {work: paths[work] for work in works if work in paths}
        facets = {x: _shares(row, own, x) for x in FACETS}
        details.append(Detail(problem, row, facets, point_shares(problem, row, works, points)))
    rows = [
        [
            Cell(each.row.label),
            Cell(FACETS[facet]),
            Cell(x.text),
            Cell(x.count, x.url),
            each.row.out_of,
        ]
        for each in details
        for facet, shares in each.shares.items()
        for x in shares
    ]
    headings = ["Problem", "What", "Which", "Solutions", "Out of"]
    success = Breakdown("by-problem", "Success by problem", "Problem", [x.row for x in details])
    return {
        "chart": success_bars(success),
        "details": details,
        "paths": Table("paths", "Answers, methods and last right lines", headings, rows),
        "points": _points_table(details),
    }


def _points_table(details: list[Detail]) -> Table:
    headings = ["Problem", "Point", "Earned, %", "Earned", "In part", "Lost", "Undecided"]
    rows = [
        list(
            map(
                Cell,
                (each.row.label, x.point.text, x.percent, x.earned, x.partly, x.lost, x.undecided),
            )
        )
        for each in details
        for x in each.points
    ]
    return Table("points", "Mark scheme points", headings, rows)


def _shares(row: Row, paths: Mapping[AssignedWork, Path], facet: str) -> list[Share]:
    counts = Counter(getattr(path, facet) for path in paths.values())
    right = Counter(
        getattr(p, facet) for work, p in paths.items() if work.finding.place is Place.RIGHT
    )
    return [
        Share(
            SPECIAL.get((facet, value), value),
            facet != "method" and (facet, value) not in SPECIAL,
            count,
            right[value],
            row.solutions(**{facet: value}),
        )
        for value, count in sorted(counts.most_common(), key=lambda each: each[0] == NONE)
        if value
    ]
