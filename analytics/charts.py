"""Plotly figures, as the JSON that static/charts.js draws."""

import html
from typing import Any

import plotly.graph_objects as go
from django.utils.text import Truncator

from analytics.counts import Breakdown, Count, Kind
from correction import ErrorType
from tutor.marking.outcomes import error_name

# Paul Tol's "muted" scheme, which stays distinct with colour blindness.
COLOURS: dict[Kind, str] = {
    ErrorType.COMPUTATIONAL: "#88CCEE",
    ErrorType.FORMULA_MISUSE: "#CC6677",
    ErrorType.LOGICAL: "#332288",
    ErrorType.BOUNDING: "#882255",
    ErrorType.MISREAD: "#DDCC77",
    ErrorType.UNITS: "#117733",
    ErrorType.FORM: "#AA4499",
    ErrorType.INCOMPLETE: "#44AA99",
    ErrorType.OTHER: "#999933",
    None: "#DDDDDD",
}
LABEL_CHARACTERS = 28


def stacked_bars(breakdown: Breakdown) -> dict[str, Any]:
    """A bar for each count, divided by type of mistake."""
    counts = breakdown.counts
    # Bars sit at positions rather than at names, which two students can share.
    positions = list(range(len(counts)))
    bars = [
        go.Bar(
            name=error_name(kind),
            orientation="h",
            x=[count.mistakes[kind] for count in counts],
            y=positions,
            text=[count.mistakes[kind] or "" for count in counts],
            textposition="inside",
            textangle=0,
            insidetextanchor="middle",
            marker={"color": COLOURS[kind], "line": {"color": "white", "width": 1}},
            hovertemplate="%{fullData.name}: %{x}<extra></extra>",
        )
        for kind in breakdown.kinds
    ]
    longest = max(count.wrong for count in counts)
    layout = go.Layout(
        template="none",
        barmode="stack",
        height=60 + 30 * len(counts),
        margin={"l": 10, "r": 10, "t": 10, "b": 50},
        font={"family": "system-ui, sans-serif", "size": 14, "color": "#1f2933"},
        # The page has its own legend. In a narrow window, Plotly's leaves the bars no room.
        showlegend=False,
        xaxis={
            "title": {"text": "Solutions with a mistake", "font": {"size": 14}},
            "dtick": 1 + longest // 12,
            "zeroline": False,
            "fixedrange": True,
        },
        yaxis={
            "tickvals": positions,
            "ticktext": [_caption(count) for count in counts],
            "range": [len(counts) - 0.4, -0.6],
            "ticklabelstandoff": 8,
            "automargin": True,
            "fixedrange": True,
            "showgrid": False,
            "zeroline": False,
        },
    )
    figure: dict[str, Any] = go.Figure(bars, layout).to_plotly_json()
    return figure


def _caption(count: Count) -> str:
    verb = "follows" if count.follow_ons == 1 else "follow"
    apart = f", {count.follow_ons} {verb} on" if count.follow_ons else ""
    return f"{_plain(count.label)}  ({count.wrong} of {count.judged}{apart})"


def _plain(label: str) -> str:
    """Plotly reads tags, links included, in its labels."""
    return html.escape(Truncator(label).chars(LABEL_CHARACTERS), quote=False)
