"""Charts, as the Plotly JSON that static/charts.js draws. Each carries its table.

A point's `customdata` is the address of the solutions behind it.
"""

import html
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.utils.text import Truncator

from analytics.breakdown import Breakdown, Row
from analytics.findings import Place
from analytics.tables import Cell, Table
from correction import Basis, ErrorType
from tutor.marking.outcomes import ERROR_NAMES

# Paul Tol's "muted" scheme, which stays distinct with colour blindness.
COLOURS = {
    ErrorType.COMPUTATIONAL: "#88CCEE",
    ErrorType.FORMULA_MISUSE: "#CC6677",
    ErrorType.LOGICAL: "#332288",
    ErrorType.BOUNDING: "#882255",
    ErrorType.MISREAD: "#DDCC77",
    ErrorType.UNITS: "#117733",
    ErrorType.FORM: "#AA4499",
    ErrorType.INCOMPLETE: "#44AA99",
    ErrorType.OTHER: "#999933",
}
# No type of mistake has these.
INK, AMBER = "#24527A", "#E69F00"
PLACE_COLOURS = {
    Place.RIGHT: INK,
    Place.FOLLOWS: "#9DB7CE",
    Place.MISTAKEN: AMBER,
    Place.UNKNOWN: "#CCCCCC",
}
LABEL_CHARACTERS = 28
Json = dict[str, Any]


class Key(NamedTuple):
    """An entry in the page's own legend. In a narrow window, Plotly's leaves the bars no room."""

    name: str
    colour: str
    is_hatched: bool = False


class Point(NamedTuple):
    day: date
    value: float
    text: str
    url: str


@dataclass(frozen=True)
class Chart:
    table: Table
    figure: Json | None
    """None where there is nothing to draw."""
    legend: Sequence[Key] = ()


def mistake_bars(breakdown: Breakdown) -> Chart:
    """A bar for each row, divided by type of mistake. What is only likely is hatched."""
    rows, series = breakdown.rows, {}
    for kind in breakdown.kinds:
        name, colour = ERROR_NAMES[kind], COLOURS[kind]
        sure = [row.tally.mistakes[kind] - row.tally.likely[kind] for row in rows]
        series[Key(name, colour)] = [
            row.cell(n, type=kind, basis=Basis.PROVED) for row, n in zip(rows, sure, strict=True)
        ]
        series[Key(f"{name}, likely", colour, is_hatched=True)] = [
            row.cell(row.tally.likely[kind], type=kind, basis=Basis.LIKELY) for row in rows
        ]
    series |= _places(rows, [Place.UNKNOWN])
    captions = [f"{row.tally.mistakes.total()} in {row.tally.judged} solutions" for row in rows]
    return _bars(breakdown.by_type(), rows, series, captions, "Mistakes")


def success_bars(breakdown: Breakdown) -> Chart:
    rows = breakdown.rows
    captions = [f"{row.tally.right} of {row.tally.judged} right" for row in rows]
    return _bars(breakdown.by_place(), rows, _places(rows, [*PLACE_COLOURS]), captions, "Solutions")


def paired_bars(
    table: Table, labels: Sequence[str], series: Mapping[Key, Sequence[Cell]], axis: str
) -> Chart:
    """Side by side, one bar for each class."""
    data = [_bar(key, cells) for key, cells in series.items()]
    layout = _bar_layout(list(map(_plain, labels)), axis, 48) | {"barmode": "group"}
    return Chart(table, {"data": data, "layout": layout} if labels else None, list(series))


def lines(
    table: Table, series: Mapping[Key, Sequence[Point]], axis: str, top: int | None = None
) -> Chart:
    data = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": _plain(key.name),
            "x": [point.day.isoformat() for point in points],
            "y": [point.value for point in points],
            "text": [html.escape(point.text, quote=False) for point in points],
            "customdata": [point.url for point in points],
            "line": {"color": key.colour, "width": 2.5},
            "marker": {"size": 10},
            "cliponaxis": False,
            "hovertemplate": "%{text}<extra>%{fullData.name}</extra>",
        }
        for key, points in series.items()
    ]
    scale = {"range": [0, top]} if top else {"rangemode": "tozero"}
    layout = _LAYOUT | {
        "height": 300,
        "xaxis": _AXIS | {"type": "date", "tickformat": "%-d %b", "showgrid": False},
        "yaxis": _AXIS | scale | {"title": {"text": axis, "font": {"size": 14}}},
    }
    return Chart(table, {"data": data, "layout": layout} if data else None, list(series))


_AXIS: Json = {"fixedrange": True, "automargin": True, "zeroline": False}
_LAYOUT: Json = {
    "margin": {"l": 10, "r": 10, "t": 10, "b": 50},
    "font": {"family": "system-ui, sans-serif", "size": 14, "color": "#1f2933"},
    "showlegend": False,
    "hovermode": "closest",
}


def _places(rows: Sequence[Row], places: Sequence[Place]) -> dict[Key, list[Cell]]:
    return {Key(p.label, PLACE_COLOURS[p]): [row.in_place(p) for row in rows] for p in places}


def _bars(
    table: Table,
    rows: Sequence[Row],
    series: Mapping[Key, Sequence[Cell]],
    captions: Sequence[str],
    axis: str,
) -> Chart:
    drawn = {key: cells for key, cells in series.items() if any(cell.value for cell in cells)}
    if not drawn:
        return Chart(table, None)
    labels = [
        f"{_plain(row.label)}<br><sub>{x}</sub>" for row, x in zip(rows, captions, strict=True)
    ]
    layout: dict[str, Any] = _bar_layout(labels, axis, 48) | {"barmode": "stack"}
    longest = max(sum(int(c.value or 0) for c in bar) for bar in zip(*drawn.values(), strict=True))
    layout["xaxis"] |= {"dtick": 1} if longest < 8 else {}
    return Chart(
        table, {"data": [_bar(*each) for each in drawn.items()], "layout": layout}, [*drawn]
    )


def _bar(key: Key, cells: Sequence[Cell]) -> Json:
    hatching = {"shape": "/", "fillmode": "overlay", "fgcolor": "white", "fgopacity": 0.55}
    return {
        "type": "bar",
        "orientation": "h",
        "name": _plain(key.name),
        "x": [cell.value for cell in cells],
        # Bars sit at positions rather than at names, which two rows can share.
        "y": list(range(len(cells))),
        "text": [cell.value or "" for cell in cells],
        "customdata": [cell.url for cell in cells],
        "textposition": "inside",
        "textangle": 0,
        "insidetextanchor": "middle",
        "marker": {
            "color": key.colour,
            "line": {"color": "white", "width": 1},
            "pattern": hatching if key.is_hatched else {},
        },
        "hovertemplate": "%{fullData.name}: %{x}<extra></extra>",
    }


def _bar_layout(labels: Sequence[str], axis: str, height: int) -> Json:
    rows = {
        "tickvals": list(range(len(labels))),
        "ticktext": labels,
        "range": [len(labels) - 0.4, -0.6],
        "ticklabelstandoff": 8,
        "showgrid": False,
    }
    return _LAYOUT | {
        "height": 60 + height * len(labels),
        "xaxis": _AXIS | {"title": {"text": axis, "font": {"size": 14}}},
        "yaxis": _AXIS | rows,
    }


def _plain(label: str) -> str:
    """Plotly reads tags, links included, in its labels."""
    return html.escape(Truncator(label).chars(LABEL_CHARACTERS), quote=False)
