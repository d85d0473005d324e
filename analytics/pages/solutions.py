"""The solutions behind a figure."""

from typing import Any

from django.core.paginator import Paginator

from analytics.breakdown import OUT_OF
from analytics.examples import examples
from analytics.filters import JUDGED_ONLY, NONE, Filters
from analytics.findings import JUDGED, AssignedWork, Mistake, Place
from analytics.paths import FACETS, paths_of
from analytics.points import has_lost, points_by_work
from analytics.records import Records
from correction import MISCONCEPTIONS, Basis
from tutor.marking.outcomes import ERROR_NAMES

PER_PAGE = 12


def is_picked(filters: Filters, mistake: Mistake) -> bool:
    name = filters.get("mistake")
    return (
        filters.get("type") in (None, mistake.error_type)
        and (not name or name.casefold() == (mistake.misconception or NONE).casefold())
        and filters.get("basis") in (None, Basis.LIKELY if mistake.is_likely else Basis.PROVED)
    )


def picked(records: Records) -> list[AssignedWork]:
    filters, works = records.filters, records.works
    if place := filters.get("place"):
        places = JUDGED if place == JUDGED_ONLY else (place,)
        works = [work for work in works if work.finding.place in places]
    if any(map(filters.get, ("type", "mistake", "basis"))):
        works = [w for w in works if any(is_picked(filters, m) for m in w.finding.mistakes)]
    if (asked := [name for name in FACETS if filters.get(name)]) and filters.get("problem"):
        paths = paths_of(works)
        works = [
            work
            for work in works
            if work in paths and all(getattr(paths[work], x) == filters.get(x) for x in asked)
        ]
    if (lost := filters.get("lost")) and filters.get("problem"):
        points = points_by_work(works)
        works = [work for work in works if has_lost(points.get(work, ()), lost)]
    return works


def page(records: Records, number: str | None) -> dict[str, Any]:
    works = picked(records)
    shown = Paginator(works, PER_PAGE).get_page(number)
    found = examples(records, shown)
    listed = [
        (
            records.names[work.student],
            records.assignments[work.assignment],
            records.problems[work.problem],
            work.finding.place,
            found.get(work.pk),
        )
        for work in shown
    ]
    return {"shown": shown, "listed": listed, "picks": _described(records)}


def _described(records: Records) -> list[str]:
    given = records.filters.get
    name = given("mistake")
    said = [
        records.names.get(given("student")),
        given("problem") in records.problems and records.problem_name(given("problem")),
        given("place")
        and (OUT_OF if given("place") == JUDGED_ONLY else Place(given("place")).label),
        ERROR_NAMES.get(given("type")),
        name != NONE and MISCONCEPTIONS.get(name, name),
        {Basis.LIKELY: "Likely", Basis.PROVED: "Proved or decided"}.get(given("basis")),
        given("lost") and given("problem") and f"Lost point {given('lost')} of the mark scheme",
        *(given(facet) and f"{label}: {given(facet)}" for facet, label in FACETS.items()),
    ]
    return [each for each in said if isinstance(each, str)]
